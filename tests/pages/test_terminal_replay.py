import re

import pytest

from tallador.events.codec import EVENT_TYPES
from tallador.events.hand import CardBurned, HandStarted, HoleCardDealt, Raised
from tallador.views.narration import _CALLS


def version_of(log, kind, nth=0):
    return [version for version, event in enumerate(log, 1) if isinstance(event, kind)][nth]


def test_every_kind_of_event_has_its_call():
    assert set(_CALLS) == set(EVENT_TYPES)


def test_a_session_is_told_and_ends_with_the_ledger(cli, night):
    run = cli("replay last")
    assert run.code == 0
    for said in ("C (seat 3) is dealt Qh Qd.", "The small blind is dead.", "D (seat 4) wins 91 from the main pot."):
        assert said in run.out
    assert re.search(r"^D +3 +30 +0 +61 +61", run.out, re.MULTILINE)


def test_json_gives_each_event_with_the_projections_after_it(cli, night):
    lines = cli("replay 0123 --json").lines
    assert [line["version"] for line in lines] == list(range(1, len(night) + 1))
    raised = lines[version_of(night, Raised) - 1]
    assert (raised["event"]["type"], raised["event"]["to"]) == ("raised", 10)
    assert (raised["pot"]["total"], raised["turn"]["to_act"], raised["clock"]["time_left"]) == (13, 4, 7_200_000)
    assert [seat["seat"] for seat in raised["reopen"] if not seat["open"]] == [3]


def test_at_stops_at_a_version_or_a_time(cli, night):
    told = cli("replay last --at", version_of(night, Raised)).out
    assert "Turn: seat 4 (D), who may call 10, raise to between 12 and 30 or fold." in told
    assert "folds" not in told
    assert cli("replay last --json --at 0:01:59").lines[-1]["version"] == version_of(night, HandStarted, 2) - 1


def test_hand_gives_that_hand_alone(cli, night):
    lines = cli("replay last --hand 2 --json").lines
    assert {line["hand"] for line in lines} == {2}
    assert (lines[0]["event"]["type"], lines[-1]["event"]["type"]) == ("hand_started", "hand_ended")


@pytest.mark.parametrize("form", ["", "--json"])
def test_a_seat_sees_its_own_cards_and_those_shown(cli, night, form):
    hand = night[version_of(night, HandStarted, 2) :]
    hidden = {
        e.card for e in hand if isinstance(e, CardBurned | HoleCardDealt) and getattr(e, "seat", 0) not in (1, 4, 5, 6)
    }
    own = {e.card for e in hand if isinstance(e, HoleCardDealt) and e.seat == 1}
    seen, whole = (set(re.findall(r"\w+", cli(f"replay last --hand 3 {form} {seat}").out)) for seat in ("--seat 1", ""))
    assert len(hidden) == 13
    assert hidden <= whole
    assert not hidden & seen
    assert own | {"As", "Ks"} <= seen


def test_it_speaks_spanish(cli, night):
    told = cli("replay last --lang es --at", version_of(night, Raised)).out
    assert "C (asiento 3) sube a 10." in told
    assert "Turno: el asiento 4 (D)" in told
    assert "seat" not in told


def test_a_correction_shows_in_the_story_and_the_ledger(cli, night):
    assert cli("dispute open last --hand 3 --by Ana --why misdeal").code == 0
    assert cli("dispute resolve last-1 void --by Ana --why misdeal").code == 0
    told = cli("replay last").out
    assert "is settled in chips: seat 3 +1, seat 4 -61 and seat 6 +60" in told
    assert "hand 3: hand voided" in told


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--hand 4", "no hand 4"),
        ("--seat 11", "no seat 11"),
        ("--at soon", "is neither"),
        ("--at 9999", "out of range"),
        ("--html no/such.html", "cannot be written"),
    ],
)
def test_a_bad_choice_is_explained(cli, night, options, cause):
    run = cli(f"replay last {options}")
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
