"""Whose turn it is, how much, whether this seat may raise, and why."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from tallador.audit.floor.mended import Mended, mended
from tallador.audit.hands.findings import options_json, remedy_json
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.floor.calls import floor_awaited
from tallador.rules.hand.options import Options
from tallador.rules.hand.reasons import why_these_options, why_this_turn
from tallador.rules.procedure import waiting_for
from tallador.text.words import Lang, in_units

Amount = int | Decimal


def pots_json(table: Table) -> list[dict[str, Any]]:
    scale = table.terms.scale
    return [{"amount": in_units(pot.amount, scale), "eligible": list(pot.eligible)} for pot in table.pot.pots()]


def reopen_json(table: Table) -> list[dict[str, Any]]:
    """For each seat that can still bet. `open` says only that no short all-in bars it."""
    reopen, scale = table.reopen, table.terms.scale
    seats = []
    for seat in table.turn.with_chips:
        status, growth = reopen.status(seat), reopen.growth_since_acting(seat)
        seats.append(
            {
                "seat": seat,
                "status": status,
                "open": status != "closed",
                "growth": None if growth is None else in_units(growth, scale),
                "full_raise": in_units(reopen.full_raise, scale),
            }
        )
    return seats


class Answer:
    """The state of play at one moment. Amounts are in the source's units.

    Where the floor has a `remedy` to apply, the turn and the pots are those that follow it. While the floor has yet to
    choose one, nobody is to act.
    """

    def __init__(
        self, table: Table, seat_names: Mapping[int, str] | None = None, mending: Mended | None = None
    ) -> None:
        self.version = table.version
        awaited, self._seat_names = floor_awaited(table), seat_names
        self._players = {seat: table.seats.player(seat) for seat in table.seats.occupied}
        self._terms = terms = table.terms
        table, self.remedy, settled = mending or mended(table)
        undecided = not settled and (awaited or bool(self.remedy and self.remedy.choices))
        seat = None if undecided else table.turn.to_act
        self.options = None if seat is None else Options(table, seat)
        self._offered = options_json(self.options, terms.scale)
        self.rulebook = terms.rulebook
        self.waiting_for: str = "floor" if awaited or undecided else waiting_for(table)
        self.to_act = seat
        self.to_call: Amount = self._offered["to_call"]
        self.moves: list[str] = self._offered["moves"]
        self.min_raise_to: Amount | None = self._offered["min_raise_to"]
        self.max_raise_to: Amount | None = self._offered["max_raise_to"]
        self.pots = pots_json(table)
        self.reopen = reopen_json(table)
        self.reasons: list[Citation] = []
        if self.options is not None:
            rulings = [*why_these_options(table, self.options), why_this_turn(table, self.options.seat)]
            self.reasons = [Citation(ruling, terms, seat_names) for ruling in rulings]

    def as_json(self, lang: Lang = "en") -> dict[str, Any]:
        return {
            **self._offered,
            "pots": self.pots,
            "reopen": self.reopen,
            "reasons": [reason.as_json(lang) for reason in self.reasons],
            "rulebook": self.rulebook,
            "waiting_for": self.waiting_for,
            "remedy": self._remedy_json(lang),
        }

    def _remedy_json(self, lang: Lang) -> dict[str, Any] | None:
        if self.remedy is None:
            return None
        cited = Citation(self.remedy.words, self._terms, self._seat_names)
        return remedy_json(self.remedy, cited, self._players, lang)

    def __repr__(self) -> str:
        return f"Answer({', '.join(f'{key}={value!r}' for key, value in self._offered.items())})"
