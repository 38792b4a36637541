"""Every way in which players can leave and arrive between hands, and where the button and the blinds then go."""

from collections import deque
from copy import copy
from typing import NamedTuple

from support import invariants
from support.felt import Felt
from tallador.projections.table import Table
from tallador.rules import commands


def walk(rulebook, players, seats, most_changes=None):
    """From `players` in the first seats, until no new arrangement of the table turns up.

    Each step is one departure, one arrival or one hand. Counts the arrangements, each of which is dealt a hand.
    """
    first = Felt(rulebook, players, seats=seats)
    first.fold_a_hand()
    waiting, seen = deque([(first, None, 0)]), set()
    while waiting:
        felt, seat, changes = waiting.popleft()
        arrangement = _arrangement(felt.table, seat)
        if arrangement in seen or len(arrangement.present) < 4:  # With three, the session ends.
            continue
        seen.add(arrangement)
        if seat is not None:
            felt = _changed(felt, seat)
            assert _arrangement(felt.table) == arrangement
        # A hand goes first, so that each arrangement is met by its fewest changes.
        waiting.appendleft((_deal(felt, CHECKS[rulebook]), None, changes))
        if changes != most_changes:
            waiting += [(felt, seat, changes + 1) for seat in range(1, seats + 1)]
    return len(seen)


class Arrangement(NamedTuple):
    """All that the next hand's positions can depend on."""

    last: tuple  # The button, the small blind and the big blind.
    present: frozenset
    newcomers: frozenset


def _arrangement(table, changing=None):
    """As it will be once the seat `changing` is emptied or filled."""
    button, flip = table.button, {changing} - {None}
    present = frozenset(table.seats.occupied) ^ flip
    return Arrangement((button.seat, button.small, button.big), present, present & {*table.seats.newcomers, *flip})


def _copied(felt):
    later = copy(felt)
    later.table = Table(felt.table.log)
    return later


def _changed(felt, seat):
    later, leaves = _copied(felt), seat in felt.table.seats.occupied
    later.give(commands.Leave(seat) if leaves else commands.SeatPlayer(seat, f"N{felt.table.version}", 200))
    return later


def _deal(felt, check):
    later = _copied(felt)
    placed = later.fold_a_hand()
    invariants.chips_are_conserved(later.table)
    last, present, newcomers = _arrangement(felt.table)
    try:
        check(last, placed, present, present - newcomers, set(later.dealt_in))
    except AssertionError as error:
        error.add_note(f"after {last}, with {sorted(present)}, of whom {sorted(newcomers)} new: {placed}")
        raise
    return later


def _between(start, end):
    """The seats passed going clockwise, without the two ends."""
    return {seat for seat in range(1, 11) if 0 < (seat - start) % 10 < (end - start) % 10}


def _the_blinds_keep_their_order(last, placed, present, stayed, dealt_in):
    (last_button, last_small, last_big), (button, small, big) = last, placed
    # The big blind moves on, and passes nobody. So whoever stays posts it once in each of its rounds.
    assert big != last_big
    assert not _between(last_big, big) & present
    assert small == (last_big if last_big in stayed else None)
    assert stayed | {big} <= dealt_in <= present
    assert len(dealt_in) >= 4
    assert button not in (small, big)
    assert small is None or small in _between(button, big)
    if dealt_in != present:  # Someone waits, so the button is where the plain rule puts it.
        assert present - dealt_in <= {button} | _between(button, big)
        assert button == (last_small if last_small in stayed else last_button)
    assert _between(button, small or big).isdisjoint(dealt_in)


def _the_button_is_never_on_an_empty_seat(last, placed, present, stayed, dealt_in):
    assert dealt_in == present
    assert set(placed) <= present
    for before, after in zip((last[0], *placed), placed, strict=False):
        assert before != after
        assert not _between(before, after) & present


CHECKS = {"caba": _the_blinds_keep_their_order, "pba": _the_button_is_never_on_an_empty_seat}
