"""Settles the class of a word that has several, mostly by `senses.toml`."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from tallador.histories.notes.language.neighbours import BREAKS, at, solid
from tallador.histories.notes.language.tokens import Token

_NEIGHBOURS: Final[dict[str, Callable[[list[Token], int], Token]]] = {
    "left": lambda tokens, place: at(tokens, place - 1),
    "right": lambda tokens, place: at(tokens, place + 1),
    "right2": lambda tokens, place: at(tokens, place + 2),
    "before": lambda tokens, place: solid(tokens, place, -1),
    "before2": lambda tokens, place: solid(tokens, place - 1, -1),
    "after": lambda tokens, place: solid(tokens, place, 1),
}
_ALSO_NOUNS: Final = ("apuesta", "bet", "all in", "allin", "pago", "calls", "bets")
_BEFORE_A_NOUN: Final = frozenset(
    (
        "la",
        "una",
        "su",
        "esa",
        "ninguna",
        "un",
        "del",
        "the",
        "a",
        "an",
        "his",
        "her",
        "that",
        "no",
        "any",
        "'s",
        "sin",
        "hay",
        "habia",
    )
)
_SENDS: Final = ("adelant", "avanz", "mand", "mov", "mueve", "corr", "brought", "brings", "baj")


class _Sense(NamedTuple):
    word: frozenset[str]
    neighbours: list[tuple[str, frozenset[str], bool]]  # Which one, its choices, and whether one must fit.
    kind: str
    key: str


@cache
def _senses() -> list[_Sense]:
    written = tomllib.loads(files(__package__).joinpath("senses.toml").read_text("utf-8"))

    def choices(text: str) -> frozenset[str]:
        return frozenset(each for word in text.split() for each in written["parts"].get(word, word).split())

    return [
        _Sense(
            choices(sense["word"]),
            [(side, choices(sense[side]), "!" not in sense[side]) for side in _NEIGHBOURS if side in sense],
            *sense["is"].partition(".")[::2],
        )
        for sense in written["senses"].values()
    ]


@cache
def _words_with_senses() -> frozenset[str]:
    return frozenset().union(*(sense.word for sense in _senses()))


def _ways_to_name(token: Token) -> tuple[str, ...]:
    return (
        token.kind,
        f"{token.kind}.{token.key or '_'}",
        f"={token.plain.replace(' ', '_')}",
        f"=={token.text.replace(' ', '_')}",
    )


def settle_class(tokens: list[Token], place: int, line: str) -> None:
    token, after = tokens[place], solid(tokens, place, 1)
    if _is_a_noun(tokens, place):
        token.kind = "noun"
    elif token.is_("shift._", "kill", "deal") and token.plain.startswith(_SENDS) and _moves_chips(tokens, place):
        token.kind, token.key = "put", ""
    elif token.kind == "light" or (token.plain in ("decide", "decidio") and after.kind == "verb"):
        token.kind, token.key = "filler", ""  # "Se limita a pagar" is "paga".
        after.kind = "move" if after.kind == "verb" else after.kind
    elif token.plain in ("pago", "pagos") and line[token.end :].startswith(":"):  # "pago: A 8".
        token.kind, token.key = "give", ""
    elif token.plain in ("cuarta", "quinta") and place == 0 and not any(each.is_("expose") for each in tokens):
        token.kind, token.key = "street", "turn" if token.plain == "cuarta" else "river"
    elif (sense := _sense_at(tokens, place)) is not None:
        token.kind, token.key = sense.kind, sense.key


def _sense_at(tokens: list[Token], place: int) -> _Sense | None:
    names = _ways_to_name(tokens[place])
    for sense in () if _words_with_senses().isdisjoint(names) else _senses():
        if not sense.word.isdisjoint(names) and all(
            choices.isdisjoint(_ways_to_name(_NEIGHBOURS[side](tokens, place))) != must_fit
            for side, choices, must_fit in sense.neighbours
        ):
            return sense
    return None


def _is_a_noun(tokens: list[Token], place: int) -> bool:
    """ "La apuesta", "a raise", "two calls"."""
    token, before = tokens[place], at(tokens, place - 1)
    infinitive = token.kind == "verb" and token.plain.endswith(("ar", "ir", "rse"))
    if infinitive or token.quoted or not (token.kind == "verb" or token.plain in _ALSO_NOUNS):
        return False
    if token.after == "el":
        return before.text != "él"
    player_a = before.text == "A" or (
        token.after == "a" and at(tokens, place - 2).is_(*BREAKS) and token.plain != "bet"
    )
    counted = before.key == "words" and token.plain in ("calls", "bets")
    return (token.after in _BEFORE_A_NOUN or counted) and not player_a and not before.is_("say", "seat")


def _moves_chips(tokens: list[Token], place: int) -> bool:
    rest = [each for each in tokens[place + 1 : place + 8] if not each.is_("filler", "manner", "one", "more")]
    return at(rest, 0).is_("chip", "noun") or (at(rest, 0).kind == "num" and not at(rest, 1).is_("cards", "measure"))
