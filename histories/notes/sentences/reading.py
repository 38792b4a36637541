"""Reads lines into statements, sentence by sentence, and keeps what one sentence needs of those before it."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.kinds import ACTS, ERRORS
from tallador.histories.notes.language.context import doubt_the_letter_c, in_big_blinds, in_context
from tallador.histories.notes.language.lines import MAX_NOTES_LINE, Line, line_of
from tallador.histories.notes.language.names import Names
from tallador.histories.notes.language.statement import Span, Statement
from tallador.histories.notes.language.tokens import Token, tokens_in
from tallador.histories.notes.sentences.cutting import sentences_in
from tallador.histories.notes.sentences.occasion import occasion_in
from tallador.histories.notes.sentences.sentence import Sentence
from tallador.histories.notes.sentences.subjects import Subjects
from tallador.histories.source import Lines

_STRETCH: Final = 300  # Lines that are searched for names together.
_LONGEST_SENTENCE: Final = 1_000
_OF_THE_POT: Final = frozenset(("win", "split", "rake"))
_HAPPENINGS: Final = ACTS | ERRORS | _OF_THE_POT


def statements_in(lines: Lines) -> Iterator[Statement]:
    reader = Reader()
    while stretch := list(islice(lines, _STRETCH)):
        yield from reader.read(stretch)


class Reader:
    def __init__(self) -> None:
        self.subjects = Subjects()
        self.amounts: set[int] = set()  # Read so far in this stretch.
        self.sentences = 0
        self.accounts: dict[int, int] = {}  # For each sentence that is taken at its word, where the account starts.
        self._names = Names()

    def read(self, stretch: Iterable[tuple[int, str]]) -> list[Statement]:
        """Where the notes give the play only as someone tells it or supposes it, that is what there is to rule on."""
        lines = [line_of(number, text) for number, text in stretch if text.strip()]
        before, self.accounts = (copy(self.subjects), self.sentences), {}
        read = list(self._read(lines))
        if self.sentences > before[1] == 0:
            self.accounts = {said.sentence: said.span.start for said in reversed(_only_told(read))}
        if not self.accounts:
            return read
        self.subjects, self.sentences = before
        return list(self._read(lines))

    def _read(self, lines: list[Line]) -> Iterator[Statement]:
        tokens = [
            [] if len(line.words) > MAX_NOTES_LINE else in_context(tokens_in(line.words), line.words) for line in lines
        ]
        self.subjects.find_the_writer(tokens)
        self._names.learn(tokens)
        self.amounts = set()
        in_big_blinds(tokens)
        doubt_the_letter_c(tokens)
        for line, found in zip(lines, tokens, strict=True):
            yield from self.line(line, self._names.marked(found, line.words))

    def line(self, line: Line, tokens: list[Token]) -> Iterator[Statement]:
        whole = Span(line.number, line.source, 0, len(line.source))
        if len(line.words) > MAX_NOTES_LINE:
            yield Statement("doubt", span=whole, problem=ask.LONG.of(most=MAX_NOTES_LINE))
        elif line.is_rule:
            yield Statement("rule", span=whole)
        yield from occasion_in(line, tokens)
        self.subjects.sign(line.sender, tokens, line.words)
        for sentence in sentences_in(tokens):
            self.sentences += 1
            if sentence[-1].end - sentence[0].start > _LONGEST_SENTENCE:
                yield Statement("doubt", span=whole, problem=ask.LONG_SENTENCE.of(most=_LONGEST_SENTENCE))
            else:
                yield from Sentence(self, line, sentence).statements()
        if line.remark:
            yield Statement("idle", span=whole._replace(start=len(line.source) - len(line.remark)))


def _only_told(read: list[Statement]) -> list[Statement]:
    """What someone tells, where the notes give nothing of its kind as a fact, or take the play up from there."""
    noticed = {said.sentence for said in read if said.kind == "claim" and said.way == "notice"}
    facts = [said for said in read if _is_a_fact(said, noticed)]
    told = [said for said in read if said.mood not in ("", "denied") and _is_definite(said)]
    if all(said.kind in _OF_THE_POT for said in facts):
        return [said for said in told if not facts or said.kind not in _OF_THE_POT]
    known = {each for said in facts for each in (*said.who, said.amount)}
    earlier = [
        said for said in told if said.kind in ACTS and said.mood == "claimed" and said.sentence < facts[0].sentence
    ]
    return [said for said in earlier if said.who and said.amount and known.isdisjoint((*said.who, said.amount))]


def _is_a_fact(said: Statement, noticed: set[int]) -> bool:
    of_an_error = said.kind in ERRORS | {"waiting", "early"}
    definite = bool(said.amount) or any(who.name or who.seat or who.place for who in said.who)
    if of_an_error:
        return not said.mood or (said.mood == "claimed" and said.sentence in noticed)
    return not said.mood and said.kind in _HAPPENINGS and definite and said.text != "noun"


def _is_definite(said: Statement) -> bool:
    if said.kind == "say":
        return bool(said.text)
    return said.kind in ERRORS | {"split", "muck"} or (said.kind in _HAPPENINGS and bool(said.amount))
