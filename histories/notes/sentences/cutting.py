"""Cuts a line into sentences, and a sentence into clauses."""

from collections.abc import Iterator
from typing import Final

from tallador.histories.notes.language.neighbours import CLAUSE_BREAKS
from tallador.histories.notes.language.tokens import Token

_IN_PLACE: Final = (
    "chip",
    "one",
    "and",
    "pos",
    "num",
    "card",
    "seat",
    "has",
    "behind",
    "move.all_in",
    "comma",
    "filler",
    "pot",
    "name",
)


def sentences_in(tokens: list[Token]) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for token in _with_brackets_read(tokens):
        if token.kind != "stop":
            sentence.append(token)
            continue
        if token.key == "question" and sentence and not any(each.kind == "asking" for each in sentence):
            start = max((n + 1 for n, each in enumerate(sentence[:-1]) if each.is_("comma._")), default=0)
            if not any(
                each.is_("claim.may", "claim.ask") for each in sentence[-4:] if each.start > sentence[start].end
            ):
                sentence.insert(start, Token("asking", "", sentence[start].start, sentence[start].start, "", ""))
        if sentence:
            yield sentence
        sentence = []
    if sentence:
        yield sentence


def _with_brackets_read(tokens: list[Token]) -> Iterator[Token]:
    """A role, an amount or cards in brackets belong to the words around them. Anything else is a clause apart."""
    inside: list[Token] | None = None
    for token in tokens:
        if token.kind == "open" and inside is None:
            inside = [token]
        elif inside is None:
            yield token
        elif token.kind != "close":
            inside.append(token)
        elif all(each.is_(*_IN_PLACE) for each in inside[1:]):
            names = sum(each.kind == "name" for each in inside)
            yield from (each for each in [*inside, token] if each.kind != "comma" or names)
            inside = None
        else:
            inside[0].kind, token.kind, token.key = "comma", "comma", "but"
            yield from [*inside, token]
            inside = None
    yield from inside or ()


def clauses_in(tokens: list[Token]) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for token in tokens:
        if not token.is_(*CLAUSE_BREAKS):
            clause.append(token)
        elif clause:
            yield clause
            clause = []
    if clause:
        yield clause
