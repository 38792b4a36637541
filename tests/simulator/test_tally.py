"""The tally against the plain way: two whole tables, one under each rulebook, asked at every event."""

from collections import Counter

import pytest
from msgspec.structs import replace

from support.sessions import played
from tallador.events import hand as h
from tallador.events import session as s
from tallador.projections.seat_order import clockwise
from tallador.projections.table import Table
from tallador.rules.commands import Act
from tallador.rules.hand.betting import judge_move
from tallador.rules.hand.options import Options
from tallador.rules.session.button import next_lineup
from tallador.simulator.session.other_rulebook import rival_terms
from tallador.simulator.session.tally import COUNTS, HABITS, POSITIONS

BUSY = {"stack": 24, "arrivals_per_hour": 12.0, "departures_per_hour": 0.5, "quiet_nights": 0.0}
MIX = {"coin": 2.0, "aggressive": 2.0, "calling": 2.0, "short-stack": 1.0}


def decided(table, other, event, seen):
    ours, theirs = Options(table, event.seat), Options(other, event.seat)
    right, minimum = (
        ours.may_raise != theirs.may_raise,
        ours.may_raise and theirs.may_raise and ours.least != theirs.least,
    )
    seen.update(decisions=1, other_right_to_raise=right, other_minimum=minimum)
    if isinstance(event, h.Bet | h.Raised):
        move = "bet" if isinstance(event, h.Bet) else "raise"
        seen["raises_refused"] += bool(judge_move(other, Act(event.seat, move, event.to), event.at))
    return right or minimum


def position_of(seat, table):
    button = table.button
    named = {button.seat: "button", button.small: "small_blind", button.big: "big_blind"}
    rest = [each for each in clockwise(table.turn.dealt_in, button.big) if each not in named]
    return named.get(seat) or (["cutoff", "middle", "middle"] + ["early"] * 4)[rest[::-1].index(seat)]


def plainly(log):
    table, other = Table(log[:1]), Table([replace(log[0], terms=rival_terms(log[0].terms))])
    seen, habits, differing, marks = Counter(), Counter(), set(), set()
    for place, event in enumerate(log[1:], 1):
        number = table.clock.hand
        if isinstance(event, h.HandStarted):
            began = event
            if next_lineup(table) != next_lineup(other):
                seen["other_lineup"] += 1
                differing.add(number + 1)
            moved = log[place + 1]
            seen.update(hands=1, dead_buttons=moved.seat == table.button.seat, dead_small_blinds=moved.small is None)
        elif isinstance(event, h.Folded | h.Checked | h.Wager) and event.seat not in table.seats.on_break:
            if decided(table, other, event, seen):
                differing.add(number)
            if isinstance(event, h.Wager) and table.turn.street == "preflop":
                marks |= {(event.seat, "played"), (event.seat, "raised" if isinstance(event, h.Raised) else "played")}
        elif isinstance(event, h.BoardDealt) and event.street == "flop":
            seen["flops"] += 1
            marks |= {(seat, "flops") for seat in table.turn.live}
        elif isinstance(event, h.CardsShown | h.CardsMucked):
            marks.add((event.seat, "showdowns"))
        elif isinstance(event, h.PotAwarded | h.RakeTaken):
            seen.update(pots=event.amount, rake=event.amount * isinstance(event, h.RakeTaken))
        elif isinstance(event, s.FeePaid):
            seen.update({"fees": event.amount, "half_fees" if event.half else "full_fees": 1})
        elif isinstance(event, h.HandEnded):
            style = {seat: table.seats.player(seat).partition("-")[2] for seat in began.seats}
            seen["showdowns"] += any(mark == "showdowns" for _, mark in marks)
            habits.update((style[seat], mark) for seat, mark in marks)
            marks = set()
            for seat, before, after in zip(began.seats, began.stacks, event.stacks, strict=True):
                habits[style[seat], position_of(seat, table), "hands"] += 1
                habits[style[seat], position_of(seat, table), "won"] += after - before
        table.apply(event)
        other.apply(event)
        seen["players"] += isinstance(event, s.PlayerSeated)
        if isinstance(event, h.Wager) and event.all_in:
            seen.update(all_ins=1, short_all_ins=table.reopen.short and not isinstance(event, h.Called))
    seen.update(milliseconds=log[-1].at, hands_that_differ=len(differing))
    return seen, habits


@pytest.mark.parametrize(
    ("rulebook", "never"),
    [
        ("caba", {"fees", "full_fees", "half_fees"}),
        ("pba", {"rake", "dead_buttons", "dead_small_blinds", "raises_refused"}),
    ],
)
def test_every_count_is_what_two_whole_tables_give(rulebook, never):
    totals = Counter()
    for index in range(1, 21):
        night = played(rulebook, index=index, mix=MIX, **BUSY)
        seen, habits = plainly(night.table.log)
        assert dict(zip(COUNTS, night.tally.counts(), strict=True)) == {name: seen[name] for name in COUNTS}
        for style, counted in night.tally.styles.items():
            by_position = [habits[style, position, what] for what in ("hands", "won") for position in POSITIONS]
            assert counted.counts() == [habits[style, name] for name in HABITS] + by_position
        totals.update(seen)
    assert {name for name in COUNTS if not totals[name]} == never


def test_heads_up_the_button_counts_as_the_small_blind():
    (habits,) = played("standard", players=2, steady=True, mix={"tight": 1.0}).tally.styles.values()
    assert [name for name, hands in zip(POSITIONS, habits.hands, strict=True) if hands] == ["small_blind", "big_blind"]
