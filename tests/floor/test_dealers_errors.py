import pytest

from support.felt import HOUR, Felt
from tallador.events import incidents as i
from tallador.events.hand import CardBurned
from tallador.events.visibility import as_seen
from tallador.projections.hands import hands_in
from tallador.projections.table import Table
from tallador.rules import commands as c
from tallador.rules.floor.calls import ruling_due
from tallador.rules.procedure import waiting_for

pytestmark = pytest.mark.parametrize("book", ["caba", "pba"])
B, C, D, A = range(1, 5)
TO_THE_FLOP = "D calls, A calls, B calls, C checks"
CHECKS = "B checks, C checks, D checks, A checks"


def table_of(book):
    return Felt(book, dict.fromkeys("BCDA", 200))


def dealt(book, moves=""):
    felt = table_of(book).deal("2c 7d 9h Js 3s", B="Ah Ad", C="Kh Kd", D="Qh Qd", A="Th Td")
    return felt.play(moves) if moves else felt


def floor(felt, incident, **remedy):
    felt.give(c.CallFloor(incident))
    ruling = ruling_due(felt.table)
    felt.give(c.ApplyRemedy(**remedy))
    assert ruling.by == "dealer"
    return ruling.finding.rule, ruling.remedy.kind, ruling.remedy.source


MISDEALS = [
    i.BadDeal(fault="first_card"),
    i.BadDeal(fault="dealt_in"),
    i.BadDeal(fault="dealt_out"),
    i.BadDeal(fault="card_count", seat=B),
    i.BadDeal(fault="face_up_in_deck"),
    i.ExposedCard(seat=B, nth=1),
    i.ExposedCard(seat=C, nth=1),
    i.ExposedCard(seat=A, nth=2, another=True),
]


@pytest.mark.parametrize("incident", MISDEALS, ids=str)
@pytest.mark.parametrize("moves", ["", "D raises to 9", "D folds, A folds"])
def test_a_misdeal_before_substantial_action_starts_the_same_hand_over(book, incident, moves):
    felt = dealt(book, moves)
    assert floor(felt, incident) == ("deal.misdeal", "misdeal", "TDA 2024, 35, 38")
    table = felt.table
    assert (set(felt.stacks().values()), table.pot.total, table.cards.seen("Ah")) == ({200}, 0, False)
    felt.run_dealer()
    assert (table.clock.hand, table.button.seat, table.turn.live, felt.to_act()) == (1, A, (B, C, D, A), "D")
    felt.everyone("fold")
    assert (felt.fold_a_hand(), [hand.number for hand in hands_in(table.log)]) == ((B, C, D), [1, 2])


@pytest.mark.parametrize("incident", MISDEALS, ids=str)
def test_after_it_the_deal_stands_but_a_wrong_number_of_cards_is_a_dead_hand(book, incident):
    felt = dealt(book, "D calls, A folds")
    dead = getattr(incident, "fault", "") == "card_count"
    assert floor(felt, incident)[1] == ("dead_hand" if dead else "stands")
    assert (felt.table.pot.total, felt.to_act()) == (5, "C" if dead else "B")


def test_a_misdeal_does_not_use_up_the_extra_hand(book):
    felt = table_of(book)
    felt.at = 2 * HOUR
    floor(felt.deal(), i.BadDeal(fault="first_card"))
    assert (felt.table.clock.extra_hand, felt.run_dealer().to_act()) == ("in_play", "D")
    assert waiting_for(felt.everyone("fold").table) == "end"


def test_a_later_exposed_card_is_replaced_and_is_the_first_burn(book):
    felt = dealt(book)
    felt.give(c.CallFloor(i.ExposedCard(seat=D, nth=1, card="Qh")))
    assert felt.refusal(c.ApplyRemedy(cards=("Ah",))).rule == "card.duplicate"
    felt.give(c.Retract(felt.table.version - 1))
    assert floor(felt, i.ExposedCard(seat=D, nth=1, card="Qh"), cards=("5s",)) == (
        "deal.exposed",
        "replace_card",
        "WSOP 2023, 120",
    )
    assert (felt.table.cards.hole(D), felt.table.cards.burns) == (("Qd", "5s"), ("Qh",))
    rival = Table(as_seen(event, A) for event in felt.table.log)
    assert (rival.cards.hole(D), rival.cards.burns) == (("??", "??"), ("Qh",))
    felt.until("board", TO_THE_FLOP)
    assert felt.refusal(c.DealBoard(("2c", "7d", "9h"), "4c")).rule == "deal.burn"
    felt.give(c.DealBoard(("2c", "7d", "9h")))
    assert felt.table.cards.burns == ("Qh",)


def test_a_second_exposed_card_makes_it_a_misdeal(book):
    felt = dealt(book)
    floor(felt, i.ExposedCard(seat=D, nth=1))
    assert floor(felt, i.ExposedCard(seat=A, nth=2))[1] == "misdeal"


def test_a_card_twice_in_the_deck_voids_the_hand_whatever_the_action(book):
    felt = dealt(book, f"{TO_THE_FLOP}, B bets 50, C raises to 150")
    assert floor(felt, i.DuplicateCard(card="7d")) == ("card.duplicate", "void", "TDA 2024, 35-E")
    assert (set(felt.stacks().values()), waiting_for(felt.table)) == ({200}, "start")


def test_an_early_street_goes_back_and_comes_again_with_no_new_burn(book):
    felt = dealt(book, f"{TO_THE_FLOP}, B bets 10, C calls")
    assert floor(felt, i.EarlyStreet(cards=("Js",))) == ("turn.order", "redeal", "TDA 2024, RP-5")
    assert (felt.table.turn.street, felt.to_act(), felt.options().to_call, felt.options().least) == (
        "flop",
        "D",
        10,
        {"pba": 20, "caba": 12}[book],
    )
    felt.until("board", "D calls, A folds").give(c.DealBoard(("Js",)))
    assert (felt.table.cards.board, len(felt.events(CardBurned))) == (("2c", "7d", "9h", "Js"), 2)


def test_one_of_four_flop_cards_is_the_next_burn(book):
    felt, four = dealt(book).until("board", TO_THE_FLOP), ("2c", "7d", "9h", "4s")
    felt.give(c.CallFloor(i.BadStreet(street="flop", fault="four_cards", cards=four)))
    assert felt.refusal(c.ApplyRemedy(cards=("2c", "7d", "5s"))).rule == "floor.remedy"
    assert ruling_due(felt.table).remedy.source == "TDA 2024, 39-A"
    felt.give(c.ApplyRemedy(cards=("4s", "2c", "9h")))
    assert (felt.table.cards.board, felt.table.cards.burn_lying, felt.to_act()) == (("4s", "2c", "9h"), "7d", "B")


def test_a_flop_with_no_burn_is_scrambled_until_someone_moves(book):
    felt, incident = (
        dealt(book).until("board", TO_THE_FLOP),
        i.BadStreet(street="flop", fault="no_burn", cards=("2c", "7d", "9h")),
    )
    assert floor(felt, incident, cards=("2c", "9h", "5s")) == ("deal.burn", "scramble", "TDA 2024, 39-B")
    assert (felt.table.cards.board, felt.table.cards.burns) == (("2c", "9h", "5s"), ("7d",))
    felt = dealt(book, f"{TO_THE_FLOP}, B checks")
    assert (floor(felt, incident)[1], felt.to_act()) == ("stands", "C")


@pytest.mark.parametrize("fault", ["no_burn", "two_burns"])
def test_a_wrongly_burned_turn_is_dealt_again_until_someone_moves(book, fault):
    felt, incident = dealt(book, f"{TO_THE_FLOP}, {CHECKS}"), i.BadStreet(street="turn", fault=fault)
    assert floor(felt, incident) == ("deal.burn", "redeal", "WSOP 2023, 165")
    assert (len(felt.table.cards.board), waiting_for(felt.table)) == (3, "board")
    felt = dealt(book, f"{TO_THE_FLOP}, {CHECKS}, B checks")
    assert (floor(felt, incident)[1], len(felt.table.cards.board)) == ("stands", 4)


def test_a_misplaced_button_is_put_right_until_substantial_action_and_then_never_moved_back(book):
    felt = dealt(book)
    assert floor(felt, i.MisplacedButton(seat=B, due=A)) == ("button.move", "misdeal", "TDA 2024, 34-A")
    assert felt.run_dealer().table.button.seat == A
    felt = dealt(book)
    assert floor(felt, i.MisplacedButton(seat=B, due=A, too_late=True))[1] == "stands"
    assert (felt.run_dealer().table.button.seat, felt.to_act()) == (B, "A")
    assert felt.everyone("fold").fold_a_hand() == (C, D, A)


def test_a_killed_hand_gets_back_only_an_uncalled_bet(book):
    felt = dealt(book, f"{TO_THE_FLOP}, B bets 10, C raises to 40, D folds")
    felt.give(c.CallFloor(i.LostCards(seat=C, by="dealer")))
    assert ruling_due(felt.table).remedy.returned == 30
    felt.give(c.ApplyRemedy())
    assert (felt.stacks()["C"], felt.table.turn.live, felt.to_act(), felt.options().to_call) == (188, (B, A), "A", 10)
    felt = dealt(book, f"{TO_THE_FLOP}, B bets 10, C calls")
    assert floor(felt, i.LostCards(seat=B, by="dealer")) == ("hand.killed", "dead_hand", "TDA 2024, 13-B, 14, 65")
    assert (felt.stacks()["B"], felt.options().to_call) == (188, 10)


def test_the_floor_may_give_back_cards_that_can_be_told_apart(book):
    felt = dealt(book)
    incident = i.LostCards(seat=B, by="dealer", identifiable=True)
    assert floor(felt, incident, kind="stands", by="Marta", why="quedaron arriba")[1] == "floor_decides"
    assert B in felt.table.turn.live


def test_a_shown_hand_stays_live(book):
    felt = dealt(book).until("pay", "D all-in, A folds, B calls, C folds")
    assert floor(felt, i.LostCards(seat=B, by="dealer")) == ("pot.award", "stands", "TDA 2024, 12, 13-C")
    assert felt.run_dealer().stacks()["B"] == 402


@pytest.mark.parametrize(
    "incident",
    [
        i.BadStreet(street="flop", fault="no_burn"),
        i.BadStreet(street="turn", fault="four_cards"),
        i.BadDeal(fault="card_count"),
        i.ExposedCard(seat=B, nth=1, card="2s"),
        i.EarlyStreet(cards=("Ah", "2c", "3c")),
        i.EarlyStreet(cards=("2c",)),
        i.MisplacedButton(seat=B, due=C),
        i.HiddenChip(seat=B, amount=1),
        i.LostCards(seat=9, by="dealer"),
    ],
    ids=str,
)
def test_an_incident_that_cannot_be_is_refused(book, incident):
    assert dealt(book).refusal(c.CallFloor(incident)).rule == "floor.call"


def test_there_is_no_floor_call_between_hands_and_no_ruling_without_one(book):
    assert table_of(book).refusal(c.CallFloor(i.DuplicateCard())).rule == "record.order"
    assert dealt(book).refusal(c.ApplyRemedy("misdeal")).rule == "floor.remedy"


def test_a_ruling_is_taken_back_whole(book):
    felt = dealt(book, "D calls")
    felt.give(c.CallFloor(i.BadDeal(fault="first_card")))
    called = felt.table.version
    felt.give(c.ApplyRemedy())
    assert [felt.refusal(c.Retract(called + part)).rule for part in (1, 2)] == ["record.retraction"] * 2
    felt.give(c.Retract(called))
    assert (waiting_for(felt.table), felt.table.pot.total, felt.table.cards.hole(B)) == ("floor", 5, ("Ah", "Ad"))


def test_a_hand_and_its_first_button_can_be_taken_back_until_the_first_card(book):
    felt = table_of(book)
    seated = felt.table.version - 1
    felt.give(c.StartHand())
    felt.run_dealer("deal").give(c.Retract(seated))
    felt.give(c.DrawButton(B))
    assert (felt.fold_a_hand(), [hand.number for hand in hands_in(felt.table.log)]) == ((B, C, D), [1])
    ended = felt.table.version
    assert felt.deal().refusal(c.Retract(ended)).rule == "record.retraction"
