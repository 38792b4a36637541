"""Each projection can be read by itself, from events alone."""

from support.felt import HOUR, Felt, on_the_flop
from support.sessions import played
from tallador.events.hand import CardsShown
from tallador.projections.clock import Clock
from tallador.projections.ledger import Ledger
from tallador.projections.retraction import standing
from tallador.projections.seat_view import SeatView
from tallador.projections.this_hand.pot import Pot
from tallador.projections.this_hand.reopen import Reopen
from tallador.projections.this_hand.turn import Turn
from tallador.rules.commands import Leave, Retract, SeatPlayer


def folded(projection, log):
    for event in standing(log):
        projection.apply(event)
    return projection


def disputed():
    felt = on_the_flop("pba", {"B": 200, "C": 200, "D": 25, "A": 200})
    return felt.play("B bets 10, C raises to 20, D all-in, A folds")


def test_pot():
    pot = folded(Pot(), disputed().play("B raises to 60").table.log)
    assert [(pile.amount, pile.eligible) for pile in pot.pots()] == [(78, (1, 2, 3)), (35, (1, 2))]
    assert pot.unmatched() == (1, 35)


def test_turn():
    turn = folded(Turn(), disputed().table.log)
    assert (turn.street, turn.queue, turn.live, turn.with_chips) == ("flop", (1, 2), (1, 2, 3), (1, 2))


def test_reopen_status_after_a_slip_is_taken_back():
    felt = disputed()
    felt.play("B raises to 60").give(Retract(felt.table.version - 1))
    reopen = folded(Reopen(), felt.table.log)
    assert [(reopen.status(seat), reopen.growth_since_acting(seat)) for seat in (1, 2)] == [
        ("reopened", 15),
        ("closed", 5),
    ]


def test_clock():
    felt = Felt("caba", minutes=90)
    felt.at = HOUR
    clock = folded(Clock(), felt.deal().table.log)
    assert (clock.time_left, clock.extra_hand, clock.hand, clock.end_reason) == (HOUR // 2, "not_due", 1, None)


def test_ledger_follows_a_player_who_leaves_and_returns():
    felt = Felt("pba", 5, seat_fee=10)
    felt.fold_a_hand()
    felt.give(Leave(1))
    felt.give(SeatPlayer(7, "P1", 50))
    account = folded(Ledger(), felt.table.log).accounts["P1"]
    assert (account.hands, account.bought, account.taken_away, account.won, account.net) == (1, 250, 199, -1, -21)


def test_a_seat_sees_its_own_cards_and_those_shown_and_no_seed():
    view, shown = SeatView(3), 0
    for event in played("caba").table.log:
        view.apply(event)
        cards = view.table.cards
        shown += isinstance(event, CardsShown)
        assert set(cards.burns) <= {"??"}
        assert all(cards.hole(seat) == ("??", "??") for seat in range(1, 11) if seat != 3 and seat not in cards.shown)
        assert "??" not in cards.dealt_to(3)
    assert shown
    assert view.table.log[0].origin.details is None
