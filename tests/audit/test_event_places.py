"""Each event has its place in each export, and the table of places tells the truth."""

from dataclasses import replace

import pytest

from tallador.events import hand as h
from tallador.events.codec import EVENT_TYPES
from tallador.events.opening.terms import Terms
from tallador.histories import formats
from tallador.histories.event_places import AROUND_THE_HANDS, IN_A_HAND, OF_THE_FLOOR, TOLD, WRITTEN, Places, place_of
from tallador.histories.record import Player
from tallador.histories.session_hands import SessionHand

# One of each, though no table would deal them so.
EVENTS = [
    h.DeckCommitted(0, "0" * 64),
    h.AntePosted(0, 1, 1, False),
    h.TableAntePosted(0, 2, 4, False),
    h.DeadBlindPosted(0, 4, 1, False),
    h.BlindPosted(0, 1, 3, False, "small"),
    h.StraddlePosted(0, 3, 4, False, 4),
    h.LiveBlindPosted(0, 4, 2, False),
    h.HoleCardDealt(0, 1, "As"),
    h.Raised(0, 4, 9, 7),
    h.Called(0, 1, 9, 6),
    h.Folded(0, 2),
    h.RunsAgreed(0, 2),
    h.CardBurned(0, "9d"),
    h.BoardDealt(0, "flop", ("2c", "3c", "4c")),
    h.Checked(0, 1),
    h.Bet(0, 4, 5, 5),
    h.BetReturned(0, 4, 5),
    h.CardsShown(0, 1, ("As", "Kd")),
    h.CardsMucked(0, 4),
    h.RakeTaken(0, 0, 1),
    h.PotAwarded(0, 0, 1, 20),
    h.CashedOut(0, 1, 3),
    h.HandEnded(0, 1, (60, 40, 50, 50)),
]
HAND = SessionHand(
    "0" * 16,
    Terms(rulebook="standard"),
    h.HandStarted(0, 1, (1, 2, 3, 4), (50,) * 4),
    h.ButtonMoved(0, 4, 1, 2),
    [Player(seat, name, 50) for seat, name in enumerate("ABCD", 1)],
    [],
    {},
)


def test_every_event_has_its_row_and_every_export_its_column():
    assert sorted([*IN_A_HAND, *OF_THE_FLOOR, *AROUND_THE_HANDS], key=str) == sorted(EVENT_TYPES, key=str)
    assert ("jsonl", *Places._fields) == tuple(formats.EXPORTS)
    assert {type(event) for event in (HAND.started, HAND.button, *EVENTS)} == set(IN_A_HAND)


@pytest.mark.parametrize("export", Places._fields)
def test_a_writer_writes_just_the_events_that_the_table_says(export):
    def text(events):
        holes = {event.seat: ("As", "Kd") for event in events if isinstance(event, h.HoleCardDealt)}
        return "".join(formats.EXPORTS[export].write(None, [replace(HAND, events=events, holes=holes)], "en"))

    written = {type(one) for one in EVENTS if text([each for each in EVENTS if each is not one]) != text(EVENTS)}
    assert written == {type(event) for event in EVENTS if place_of(type(event), export) is WRITTEN}


@pytest.mark.parametrize("export", Places._fields)
def test_every_writer_has_a_place_for_the_words_that_tell_the_floors_events(export):
    assert {place_of(kind, export) for kind in OF_THE_FLOOR} == {TOLD}
    hand = replace(HAND, events=EVENTS, remarks=["The floor rules: a call."])
    assert "The floor rules: a call." in "".join(formats.EXPORTS[export].write(None, [hand], "en"))
