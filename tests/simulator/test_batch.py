from collections import Counter

import pytest

import tallador
from support.meddling import meddle, query
from support.sessions import ordinary_logs, played
from tallador.events import hand as h
from tallador.events import session as s
from tallador.projections.table import Table


def test_one_seed_gives_one_digest_whatever_the_workers_the_keep_or_the_database(location):
    first = tallador.simulate("caba", sessions=30, seed=5, db="one.db")
    assert tallador.simulate("caba", sessions=30, seed=5, workers=2, keep="summary", db=location) == first
    assert tallador.simulate("caba", sessions=30, seed=6, keep="summary", db="one.db").digest != first.digest


def test_running_a_batch_again_adds_nothing():
    assert tallador.simulate("pba", sessions=2) == tallador.simulate("pba", sessions=2)
    assert query("tallador.db", "SELECT count(*) FROM sessions") == [(2,)]


def test_a_summary_replays_from_its_seed_and_can_be_filled_in_later(location):
    batch = tallador.simulate("pba", keep="summary", db=location)
    assert query(location, "SELECT count(*) FROM events") == [(1,)]
    from_seed = [frame.event for frame in tallador.replay("last", hand=3, db=location)]
    tallador.simulate("pba", db=location)
    assert query(location, "SELECT count(*) FROM events") == [(batch.events,)]
    assert [frame.event for frame in tallador.replay("last", hand=3, db=location)] == from_seed


def test_a_summary_that_its_seed_no_longer_leads_to_is_not_replayed():
    tallador.simulate("pba", keep="summary")
    ((head,),) = query("tallador.db", "SELECT head FROM sessions")
    edits = ("UPDATE summaries SET body = replace(body, :head, :other)", "UPDATE sessions SET head = :other")
    meddle("tallador.db", *edits, head=head, other="f" * 64)
    with pytest.raises(tallador.TalladorError, match="no longer leads to its stored head"):
        tallador.replay("last")


@pytest.mark.parametrize("rulebook", ["caba", "pba"])
def test_ordinary_runs_have_everything_that_happens_at_a_table(rulebook):
    seen = Counter()
    for log in ordinary_logs(rulebook):
        table = Table()
        for event in log:
            if isinstance(event, h.ButtonMoved):
                seen["dead small"] += event.small is None
                seen["dead button"] += event.seat == table.button.seat
            seen["rebuy"] += isinstance(event, s.ChipsBought) and event.seat not in table.seats.newcomers
            seen["half fee"] += getattr(event, "half", False)
            seen[getattr(event, "reason", None) or getattr(event, "how", None) or type(event)] += 1
            table.apply(event)
    always = ["rebuy", "time", "three_players", "eliminated", "walked_away", h.CardsMucked, s.BreakStarted]
    assert all(seen[what] for what in always), seen
    caba = rulebook == "caba"
    assert [bool(seen[what]) for what in ("dead small", "dead button", h.RakeTaken, "half fee")] == [
        caba,
        caba,
        caba,
        not caba,
    ]


def test_nine_seats_play_about_thirty_hands_an_hour():
    clocks = [played("pba", index=index, steady=True).table.clock for index in range(1, 6)]
    assert 27 < sum(clock.hand for clock in clocks) / sum(clock.now for clock in clocks) * 3_600_000 < 35


def test_coin_players_move_as_often_as_they_are_said_to():
    moves = Counter()
    for index in range(1, 11):
        table = Table()
        for event in played("pba", index=index, mix={"coin": 1.0}, steady=True).table.log:
            if isinstance(event, h.Folded | h.Checked | h.Wager):
                moves[table.pot.in_front(event.seat) < table.reopen.bet, type(event)] += 1
            table.apply(event)
    facing = sum(count for (faces, _), count in moves.items() if faces)
    assert [moves[True, kind] / facing for kind in (h.Folded, h.Called, h.Raised)] == pytest.approx(
        [0.55, 0.35, 0.10], abs=0.02
    )
    assert moves[False, h.Checked] / (moves.total() - facing) == pytest.approx(0.70, abs=0.03)
