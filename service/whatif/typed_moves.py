"""Reads a move such as "sube a 3.000", in the words that notes use."""

from typing import Final

from tallador.histories.notes.language.vocabulary import folded, phrase_at
from tallador.projections.table import Table
from tallador.rules.commands import Act
from tallador.rules.hand.betting import nearest_move
from tallador.rules.hand.options import Options
from tallador.text.amounts import read_amount
from tallador.text.errors import BadInput
from tallador.text.words import Text

_LONGEST: Final = 80
_NOT_A_MOVE = Text(
    '{typed!r} is not a move. Write "fold", "check", "call", "bet 2,000", "raise to 6,000" or "all-in".',
    '{typed!r} no es una jugada. Escribí "se retira", "pasa", "iguala", "apuesta 2.000", "sube a 6.000" o "all-in".',
)


def read_move(typed: str, scale: int) -> tuple[str, int | None]:
    """The move, and for a bet or a raise its total for the round."""
    words = folded(typed).replace("all-in", "all in").split() if len(typed) <= _LONGEST else []
    found = phrase_at(words, 0) if words else None
    if found is not None and found[0].kind in ("move", "verb"):
        move, rest = found[0].key, words[found[1] :]
        if move in ("fold", "check", "call", "all_in") and not rest:
            return move, None
        if move in ("bet", "raise") and rest and rest[0] not in ("by", "en"):
            return move, read_amount(" ".join(rest[1:] if rest[0] in ("to", "a") else rest), scale)
    raise BadInput(_NOT_A_MOVE.of(typed=typed[:_LONGEST]))


def act_for(table: Table, seat: int, move: str, to: int | None) -> Act:
    """Legal or not: the engine has the last word."""
    match move:
        case "fold" | "check" | "call" | "bet" | "raise":
            return Act(seat, move, to)
    return nearest_move(table, seat, Options(table, seat).most)
