"""Looking left and right in a line's tokens."""

from dataclasses import replace
from typing import Final

from tallador.histories.notes.language.tokens import NOTHING, Token

BREAKS: Final = ("stop", "comma", "and", "then", "asking", "open", "close")
CLAUSE_BREAKS: Final = ("comma", "and", "then")
DOINGS: Final = ("move", "put", "throw", "say", "show", "muck", "win", "has", "receives", "chore", "stake", "add")


def at(tokens: list[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else NOTHING


def solid(tokens: list[Token], place: int, step: int) -> Token:
    """The next token in that direction that is no filler."""
    place += step
    while at(tokens, place).kind == "filler":
        place += step
    return at(tokens, place)


def joined(tokens: list[Token], line: str, **changes: object) -> Token:
    first, last = tokens[0], tokens[-1]
    whole = replace(first, end=last.end, text=line[first.start : last.end], plain=" ".join(t.plain for t in tokens))
    return replace(whole, **changes)  # type: ignore[arg-type]
