"""Reads a floor manager's notes: cuts their statements into hands, which follow one another at one table."""

from collections.abc import Iterable, Iterator
from typing import Final

from tallador.histories.notes.hand import occasion, settings
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, MISHAPS, PLAY
from tallador.histories.notes.hand.noted_hand import NotedHand
from tallador.histories.notes.hand.noted_table import NotedTable
from tallador.histories.notes.language.lines import MAX_NOTES_LINE
from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.language.tokens import tokens_in
from tallador.histories.notes.sentences.reading import statements_in
from tallador.histories.record import Records
from tallador.histories.source import MAX_STEPS, Lines, too_long

# After the play of a hand whose table was listed, these can only open the next.
_OPENS: Final = frozenset(("hand", "role", "roster", "empty", "gap", "no_small", "small", "big", "blinds", "table"))
# These go with the next hand if one follows, and else with the one in play.
_BETWEEN: Final = settings.KINDS | {"buy", "leave", "join", "wait", "fee", "time", "rule", "stack", "idle"}
_TELLING: Final = (
    ACTS | MISHAPS | BOARDS | {"blinds", "role", "no_burn", "show", "pot", "rake", "not_covered", "standing"}
)
_OF_POKER: Final = frozenset(
    (
        "street",
        "blinds",
        "dealer",
        "pos",
        "rake",
        "burn",
        "pot",
        "card",
        "cards",
        "chip",
        "move",
        "split",
        "deal",
        "ranking",
        "hand",
        "table",
        "deck",
        "muck",
        "noun",
        "say",
        "term",
        "waits",
        "win",
        "identifiable",
    )
)
_A_FEW_LINES: Final = 8
_NOT_READ: Final = ("idle", "doubt", "unsure", "mention", "name", "date")


def read_notes(source: str, lines: Lines) -> Records:
    return hands_from(source, statements_in(lines))


def share_of_notes(start: str) -> float:
    """How much of a text reads as notes. Nought unless something in it could only be about poker."""
    lines = [line for line in start.splitlines()[:60] if line.strip() and not line.lstrip().startswith("#")]
    read = [said for said in statements_in(enumerate(lines, 1)) if said.kind not in _NOT_READ]
    telling = any(
        said.kind in _TELLING and not (said.kind in ACTS and (said.loose or said.carried) and not _is_a_wager(said))
        for said in read
    )
    if telling:
        return len({said.line for said in read}) / len(lines)
    words = {token.kind for line in lines[:_A_FEW_LINES] for token in tokens_in(line[:MAX_NOTES_LINE])}
    return float(len(lines) <= _A_FEW_LINES and len(words & _OF_POKER) > 2)  # Its questions say more than a refusal.


def _is_a_wager(said: Statement) -> bool:
    return said.kind == "all_in" or (said.kind == "bet" and bool(said.amount))


def hands_from(source: str, statements: Iterable[Statement]) -> Records:
    table = NotedTable()
    for place, block in enumerate(_Blocks().of(statements), 1):
        hand = NotedHand(table, source, place, block)
        yield too_long().at(source, hand.number, hand.line) if len(block) > MAX_STEPS else hand.record()


class _Blocks:
    def __init__(self) -> None:
        self._block: list[Statement] = []
        self._between: list[Statement] = []
        self._played = self._listed = False
        self._kinds: set[str] = set()  # In the block.
        self._line = 0  # Of its last move.

    def of(self, statements: Iterable[Statement]) -> Iterator[list[Statement]]:
        for said in statements:
            if (
                said.kind == "add"
                and self._listed
                and not said.carried
                and self._block
                and self._block[-1].who != said.who
            ):
                said.kind = "buy"
            if self._opens_a_hand(said):
                yield self._block
                self._block, self._between, self._played, self._kinds = self._between, [], False, set()
            waits = said.kind in _BETWEEN and not said.mood and not (said.kind == "ante" and said.who) and not said.way
            waits = said.kind in occasion.KINDS or (self._listed and waits and (said.kind != "idle" or self._in_a_gap))
            if self._played and waits:
                self._between += [said] * (len(self._between) <= MAX_STEPS)
            elif len(self._block) <= MAX_STEPS:
                self._add(said)
        yield [
            *self._block,
            Statement("end", span=self._block[-1].span) if self._block else Statement("end"),
            *self._between,
        ]

    @property
    def _in_a_gap(self) -> bool:
        return any(said.way != "stamp" for said in self._between[-20:])

    def _add(self, said: Statement) -> None:
        plays = said.kind in PLAY and not said.mood
        if plays and not self._played:
            stacks = sum(each.kind == "stack" for each in self._block)
            told = any(each.kind in ("count", "remain", "seat_list") for each in self._block)
            placed = any(each.kind == "role" or any(who.place == "button" for who in each.who) for each in self._block)
            self._listed = (self._listed or (stacks > 1 and placed)) and not told
        self._block += [*self._between, said]
        self._between = []
        self._kinds.add(said.kind)
        self._played, self._line = self._played or plays, said.line if plays else self._line

    def _opens_a_hand(self, said: Statement) -> bool:
        kind, block = said.kind, self._block
        if said.mood:
            return False
        if kind == "hand" and "hand" in self._kinds:
            return self._played or "stack" in self._kinds
        if not self._played:
            return False
        if not self._listed:  # A story may come to its blinds or its players at any point.
            again = (
                kind in ("blinds", "table") and kind in self._kinds and "blinds" in self._kinds and said.way != "date"
            )
            return said.line != block[-1].line and (again or (kind == "hand" and "blinds" in self._kinds))
        stacks = sum(each.kind == "stack" for each in self._between[-20:]) + (kind == "stack" and not said.way)
        paid = any(each.kind in ("win", "final") for each in block[-20:])
        ruled_off = kind in PLAY and paid and any(each.kind == "rule" for each in self._between[-20:])
        return (kind in _OPENS and not (kind == "role" and said.line == self._line)) or stacks > 1 or ruled_off
