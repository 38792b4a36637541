"""There is one fold, and nothing but events can change what it holds."""

import pytest

from support import invariants
from support.felt import Felt
from support.sessions import played
from tallador.events import session as s
from tallador.events.hand import Folded
from tallador.projections import state
from tallador.projections.retraction import standing
from tallador.projections.table import Table
from tallador.rules import commands as c
from tallador.rules.decide import decide, judge, record

BUSY = {"stack": 14, "move_seconds": 60.0, "arrivals_per_hour": 20.0, "departures_per_hour": 0.5, "players": 9}
BOOKS = [("caba", {}), ("pba", {}), ("standard", {"ante": 1, "big_blind_ante": 1, "cap": 12, "rake_basis_points": 900})]
interpreted = pytest.mark.skipif(not state.__file__.endswith(".py"), reason="a compiled class cannot be patched")


@pytest.mark.parametrize(("rulebook", "terms"), BOOKS)
def test_each_projection_alone_agrees_with_the_table_after_every_event(rulebook, terms):
    table, alone = Table(), Table()
    for event in played(rulebook, terms=terms, quiet_nights=0.0, **BUSY).table.log:
        table.apply(event)
        for name in invariants.PROJECTIONS:
            getattr(alone, name).apply(event)
        assert invariants.state_of(table) == invariants.state_of(alone)
        invariants.chips_are_conserved(table)
    assert table.clock.hand > 3
    assert s.PlayerLeft in map(type, table.log)


@interpreted
@pytest.mark.parametrize("name", invariants.PROJECTIONS)
def test_a_table_tells_every_event_to_each_projections_apply(name, monkeypatch):
    log, told = played("caba", **BUSY).table.log, []
    monkeypatch.setattr(type(getattr(Table(), name)), "apply", lambda self, event: told.append(event))
    Table(log)
    assert told == log


def spoil(value):
    if isinstance(value, list | set | dict):
        for each in list(value.values() if isinstance(value, dict) else value):
            spoil(each)
        value.clear()
    elif isinstance(value, tuple):
        for each in value:
            spoil(each)
    elif hasattr(value, "won"):
        value.won += 1


def test_nothing_that_a_projection_hands_out_can_change_it():
    felt = Felt("pba").deal().play("P3 all-in, P4 folds, P1 folds, P2 folds").deal().play("P4 calls, P1 calls")
    before = invariants.state_of(felt.table)
    for name in invariants.PROJECTIONS:
        projection = getattr(felt.table, name)
        for field in dir(projection):
            if not field.startswith("_"):
                spoil(getattr(projection, field))
    spoil([felt.table.pot.pots(), felt.table.seats.without_chips(), felt.table.cards.dealt_to(1)])
    assert invariants.state_of(felt.table) == before


def test_decide_is_judge_and_then_record_and_changes_nothing():
    felt = Felt("caba", rake_basis_points=500).deal().play("P3 raises to 9")
    commands = [felt.move(words) for words in ("P4 calls", "P4 raises to 10", "P1 folds", "P4 all-in")]
    for table in (felt.table, Felt("caba").deal().until("pay", "P3 all-in, P4 calls, P1 folds, P2 folds").table):
        before = (invariants.state_of(table), list(table.log), dir(table))
        for command in [*commands, c.PayPot(), c.Leave(1, inferred=True), c.StartHand()]:
            faults, decided = judge(table, command, 5), decide(table, command, 5)
            assert repr(decided) == repr(faults[0] if faults else record(table, command, 5))
        assert (invariants.state_of(table), table.log, dir(table)) == before


def with_a_slip_in_each_hand(hands):
    felt = Felt("pba", seat_fee=2)
    for _ in range(hands):
        version = felt.deal().table.version
        felt.give(c.Act(felt.table.turn.to_act, "call"))
        felt.give(c.TakeBreak(1))
        felt.give(c.Retract(version))
        felt.everyone("fold")
        version = felt.table.version
        felt.give(c.BuyChips(2, 50))
        felt.give(c.Retract(version))
    return felt.table


def test_after_slips_the_table_is_as_if_they_had_never_been():
    log = with_a_slip_in_each_hand(4).log
    forged = [*log, s.Retracted(0, 60), Folded(0, 1), s.Retracted(0, 20), s.Retracted(0, len(log))]
    table = Table()
    for event in forged:
        table.apply(event)
        assert invariants.state_of(table) == invariants.state_of(Table(standing(table.log)))


@interpreted
def test_taking_back_a_step_replays_only_its_hand(monkeypatch):
    log, folds, fold = with_a_slip_in_each_hand(60).log, [], state.State.fold
    monkeypatch.setattr(state.State, "fold", lambda self, event: folds.append(fold(self, event)))
    table = Table(log)
    assert len(folds) < 3 * len(log)
    folds.clear()
    table.extend([s.ChipsBought(0, 1, 5), s.Retracted(0, len(log))])
    assert len(folds) == 2
