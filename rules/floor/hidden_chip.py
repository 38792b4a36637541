"""Chips that turn up behind an all-in, once it has been called."""

from tallador.events.base import Event
from tallador.events.floor import ChipsSetAside
from tallador.events.incidents import HiddenChip
from tallador.projections.table import Table
from tallador.rules.commands import ApplyRemedy
from tallador.rules.floor.remedy import FloorRuling, Remedy, tda
from tallador.rules.hand.stage import not_in_play
from tallador.rules.messages import floor as say
from tallador.rules.messages import remedies
from tallador.rules.ruling import Ruling


def faults(table: Table, incident: HiddenChip) -> list[Ruling]:
    seat, put = incident.seat, table.pot.put(incident.seat)
    if (fault := not_in_play(table)) is not None:
        return [fault]
    called = any(table.pot.put(other) >= put for other in table.turn.live if other != seat)
    if seat not in table.pot.all_in or seat not in table.turn.live or not called:
        return [say.NO_CALLED_ALL_IN.of(seat=seat)]
    if incident.counted and table.turn.queue:
        return [say.FINISH_THE_ROUND.of(seat=table.turn.to_act)]
    if not incident.amount or (incident.counted and incident.amount >= put):
        return [say.CHIPS_NOT_HELD.of(seat=seat, pushed=incident.amount, held=put)]
    return []


def ruling(table: Table, incident: HiddenChip) -> FloorRuling:
    seat, amount, source = incident.seat, incident.amount, tda("62")
    to = table.pot.in_front(seat) + (0 if incident.counted else amount)
    plays = Remedy("raise", remedies.CHIP_PLAYS.of(seat=seat, amount=amount), source, seat, to, added=amount)
    aside = Remedy("stands", remedies.CHIP_WINS_NOTHING.of(seat=seat, amount=amount), source, seat)
    choice = Remedy("floor_decides", remedies.HIDDEN_CHIP.of(seat=seat), source, seat, choices=(plays, aside))
    return FloorRuling(say.HIDDEN_CHIP.of(seat=seat, amount=amount), "player", choice)


def carry_out(table: Table, incident: HiddenChip, remedy: ApplyRemedy, at: int) -> list[Event]:
    set_aside = remedy.kind == "stands" and incident.counted
    return [ChipsSetAside(at, incident.seat, incident.amount)] if set_aside else []
