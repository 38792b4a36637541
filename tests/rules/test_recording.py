"""What is judged and recorded when a record strays from the rules."""

import pytest
from msgspec.structs import replace

from support.felt import Felt, on_the_flop
from tallador.events import hand as h
from tallador.events import session as s
from tallador.events.cards import DECK
from tallador.events.opening.rulebooks import CABA, PBA, STANDARD
from tallador.projections.table import Table
from tallador.rules import commands as c
from tallador.rules.citation import Citation
from tallador.rules.decide import decide, judge, record
from tallador.rules.hand.betting import all_in_label_faults
from tallador.rules.messages.dealing import DEALT_ALREADY
from tallador.rules.messages.paying import PAID_AND_DUE, WRONG_WINNER
from tallador.rules.messages.terms import NOT_HALF
from tallador.rules.session.validation import terms_from

DEEP = {"B": 200, "C": 200, "D": 200, "A": 200}
SEATS = (1, 2, 3, 4)
STACKS = (200,) * 4


def faults(felt, command):
    """Each broken clause with its numbers, but for the list of ways on."""
    found = judge(felt.table, felt.move(command) if isinstance(command, str) else command, felt.at)
    return [(each.message.clause, {k: v for k, v in each.numbers.items() if k != "ways"}) for each in found]


def clauses(felt, command):
    return [clause for clause, _ in faults(felt, command)]


def force(felt, command):
    events = record(felt.table, felt.move(command) if isinstance(command, str) else command, felt.at)
    felt.table.extend(events)
    return events


def started(rulebook="pba", stacks=DEEP, **terms):
    felt = Felt(rulebook, stacks, **terms)
    felt.give(c.StartHand())
    return felt


def test_nothing_comes_before_the_opening_and_it_comes_once():
    opening = c.OpenSession(terms_from("pba", {}), s.Origin("recorded"))
    assert decide(Table(), c.Tick(), 0).rule == Felt("pba").refusal(opening).rule == "record.order"
    assert Felt("pba").refusal(opening).text("en") == "The session is already open."


@pytest.mark.parametrize(
    "command",
    [
        c.Post(1, "small"),
        c.DealHoleCards(DECK[:8]),
        c.DealBoard(DECK[:3]),
        c.Show(1),
        c.Muck(1),
        c.AgreeRuns(2),
        c.ReturnBet(1, 1),
        c.CommitDeck("0" * 64),
    ],
)
def test_a_hands_commands_need_a_hand(command):
    assert clauses(Felt("standard"), command) == ["record.order/hand"]


@pytest.mark.parametrize(
    "command", [c.Act(3, "fold"), c.DealBoard(DECK[:3]), c.Show(1), c.Muck(1), c.PayPot(), c.ReturnBet(2, 1)]
)
def test_nothing_is_played_before_the_hole_cards(command):
    assert clauses(started().run_dealer("deal"), command) == ["deal.order/rest"]


@pytest.mark.parametrize(
    "command",
    [c.Act(5, "fold"), c.Post(5, "big"), c.Show(5), c.ReturnBet(5, 1), c.PayPot(0, {5: 3}), c.PayPot(cash_outs={5: 1})],
)
def test_a_seat_that_is_not_in_the_hand(command):
    assert faults(Felt("standard").deal(), command) == [("turn.order/rest", {"seat": 5})]


def test_a_hand_in_play_is_not_started_again_nor_the_session_ended():
    felt = Felt("standard").deal()
    assert faults(felt, c.StartHand()) == faults(felt, c.EndSession()) == [("record.order/hand", {"hand": 1})]
    assert clauses(felt, c.DealHoleCards(DECK[:8])) == ["deal.order/rest"]


def test_a_hand_that_is_won_takes_no_more_cards_or_moves():
    felt = Felt("standard", DEEP).deal().until("pay", "D folds, A folds, B folds")
    for command in (c.DealBoard(DECK[-3:]), c.Act(2, "check"), c.Muck(2), c.AgreeRuns(2)):
        assert faults(felt, command) == [("pot.award/all-fold", {"winner_seat": 2})]
    assert faults(felt, c.Show(2)) == faults(felt, c.Show(3)) == []


def test_a_move_after_the_round_is_over_or_by_a_player_who_is_out():
    felt = Felt("pba", DEEP).deal().until("board", "D folds, A calls, B calls, C checks")
    assert faults(felt, "B folds") == faults(felt, "B checks") == [("turn.order/rest", {"seat": 1})]
    assert [each.message.weight for each in judge(felt.table, felt.move("D bets 999"), 0)] == ["impossible"]


def test_the_numbers_of_betting_refusals():
    felt = on_the_flop("pba", DEEP)
    assert faults(felt, "B bets 1") == [("bet.minimum/big-blind", {"seat": 1, "to": 1, "least": 2})]
    felt.play("B bets 10, C raises to 25, D folds, A folds")
    assert faults(felt, "B calls 20") == [("move.available/facing", {"seat": 1, "to": 20, "due": 25})]
    assert faults(felt, "B calls 25") == faults(felt, "B raises to 40") == faults(felt, "B raises to 200") == []
    sizes = {"seat": 1, "to": 39, "bet": 25, "full_raise": 15, "least": 40}
    assert faults(felt, "B raises to 39") == [("raise.minimum/size", sizes)]
    assert felt.refusal("B checks").text("en").endswith("Seat 1 may call 15, raise to between 40 and 200 or fold.")
    assert [each.numbers["most"] for each in all_in_label_faults(felt.table, 1, 199)] == [200]
    assert all_in_label_faults(felt.table, 1, 200) == []


def test_an_undersized_raise_with_chips_behind_does_not_bar_the_others():
    felt = on_the_flop("pba", DEEP).play("B bets 10")
    force(felt, "C raises to 12")
    assert (felt.play("D folds, A folds").options().moves, felt.options().least) == (("fold", "call", "raise"), 22)


def test_an_all_in_of_exactly_a_full_raise_reopens_even_where_short_ones_do_not_add_up():
    felt = on_the_flop("pba", DEEP | {"C": 20}, short_all_ins_add_up=False).play(
        "B bets 10, C all-in, D calls, A folds"
    )
    assert felt.options().may_raise


def test_a_raise_that_does_not_pass_the_bet_is_recorded_and_reopens_nothing():
    felt = on_the_flop("pba", DEEP).play("B bets 10")
    assert force(felt, "C raises to 10") == [h.Raised(0, 2, 10, 10)]
    assert (felt.table.turn.queue, felt.table.reopen.status(1), felt.table.turn.aggressor) == ((3, 4), "closed", 1)
    assert force(felt, "B raises to 4") == [h.Raised(0, 1, 4, 0)]


def test_after_a_move_out_of_turn_the_skipped_player_is_still_to_act():
    felt = on_the_flop("pba", DEEP)
    force(felt, "C checks")
    assert felt.table.turn.queue == (1, 3, 4)


def test_what_is_wrong_with_a_post():
    felt = started(stacks=DEEP | {"C": 1})
    assert faults(felt, c.Post(2, "big", 2)) == [("bet.maximum/stack", {"seat": 2, "to": 2, "most": 1})]
    assert faults(felt, c.Post(2, "big", 1)) == faults(felt, c.Post(1, "small", 1)) == []
    assert faults(felt, c.Post(3, "big")) == [("blind.post/who", {"seat": 3, "due_seat": 2})]
    assert felt.give(c.Post(2, "big")) == [h.BlindPosted(0, 2, 1, True, "big")]
    assert clauses(felt, c.Post(2, "big")) == ["turn.order/rest"]
    force(felt, c.DealHoleCards(DECK[:8]))
    assert faults(felt, c.Post(1, "small")) == [("blind.post/before-cards", {"seat": 1})]
    felt = started().run_dealer("deal")
    assert clauses(felt, c.Post(1, "small")) == clauses(felt, c.Post(2, "big")) == ["blind.post/who"]


def test_antes_are_posted_once_at_their_amount_and_the_big_blinds_ante_after_its_blind():
    felt = started("standard", ante=2, big_blind_ante=5)
    for kind, due in (("ante", 2), ("table_ante", 5)):
        assert faults(felt, c.Post(2, kind, 1)) == [("blind.amounts/fixed", {"seat": 2, "amount": 1, "due": due})]
    felt.run_dealer("deal")
    posted = [(type(event), event.seat, event.amount) for event in felt.events(h.Posted)]
    blinds = [(h.BlindPosted, 1, 1), (h.BlindPosted, 2, 2), (h.TableAntePosted, 2, 5)]
    assert posted == [(h.AntePosted, seat, 2) for seat in SEATS] + blinds
    assert (clauses(felt, c.Post(3, "ante")), felt.table.pot.dead) == (["blind.post/who"], 5)
    assert faults(started("standard"), c.Post(2, "ante", 1)) == faults(felt, c.Post(3, "straddle", 7)) == []
    assert len(started("standard", big_blind_ante=1).run_dealer("deal").events(h.Posted)) == 3


def test_a_straddle_counts_what_the_seat_has_already_posted_and_a_short_one_sets_no_raise():
    felt = started("standard", DEEP | {"D": 3}).run_dealer("deal")
    assert felt.give(c.Post(3, "straddle")) == [h.StraddlePosted(0, 3, 3, True, 3)]
    assert (felt.table.reopen.bet, felt.table.reopen.full_raise) == (3, 2)
    assert felt.give(c.Post(1, "straddle", 5)) == [h.StraddlePosted(0, 1, 5, False, 6)]


@pytest.mark.parametrize(("kind", "feature"), [("straddle", "straddles"), ("dead", "out of turn"), ("ante", "antes")])
def test_the_feature_that_is_not_described_is_named(kind, feature):
    assert feature in started().refusal(c.Post(3, kind, 4)).text("en")


def test_a_deal_gives_two_cards_to_each_and_is_committed_to_once_beforehand():
    felt = started().run_dealer("deal")
    assert faults(felt, c.DealHoleCards(DECK[:7])) == [("deal.order/rest", {"players": 4, "cards": 7})]
    assert faults(felt, c.DealHoleCards(DECK[:8], (1, 1, 1, 2, 3, 3, 4, 4))) == [
        ("deal.order/rest", {"players": 4, "cards": 8})
    ]
    assert faults(felt, c.DealHoleCards(DECK[:8], SEATS * 2)) == []
    swapped = c.DealHoleCards(DECK[:8], (1, 2, 4, 3, *SEATS))
    assert faults(felt, swapped) == [("deal.order/rest", {"seat": 4, "due_seat": 3, "position": 3})]
    assert [event.seat for event in record(felt.table, swapped, 0)] == [1, 2, 4, 3, *SEATS]
    commitment = c.CommitDeck("0" * 64)
    felt.give(commitment)
    assert clauses(felt, commitment) == clauses(Felt("pba").deal(), commitment) == ["deal.commitment/once"]


def test_a_board_card_too_early_or_too_many():
    felt = Felt("pba", DEEP).deal()
    assert faults(felt, c.DealBoard(("??", "??", "??"))) == [("turn.order/rest", {"seat": 3})]
    felt.until("return", "D raises to 9, A folds, B folds").give(c.Act(2, "call"))
    assert force(felt, c.DealBoard(DECK[-3:], None)) == [h.BoardDealt(0, "flop", DECK[-3:])]
    felt.until("show", "C checks, D checks, C checks, D checks, C checks, D checks")
    assert clauses(felt, c.DealBoard(("??",))) == ["deal.burn/streets"]
    assert [event.street for event in felt.events(h.BoardDealt)] == ["flop", "turn", "river"]


def test_several_run_outs_are_agreed_once_when_only_cards_are_to_come():
    felt = Felt("standard", DEEP).deal()
    assert clauses(felt, c.AgreeRuns(2)) == ["record.order/runs"]
    felt.until("board", "D all-in, A calls, B folds, C folds")
    assert clauses(felt, c.AgreeRuns(1)) == ["record.order/runs"]
    felt.give(c.AgreeRuns(3))
    assert clauses(felt, c.AgreeRuns(2)) == ["record.order/runs"]
    felt.run_dealer("pay")
    assert [len(board) for board in felt.table.cards.boards] == [5, 5, 5]
    river = Felt("standard", DEEP).deal().until("pay", "D all-in, A calls, B folds, C folds")
    assert clauses(river, c.AgreeRuns(2)) == ["record.order/runs"]
    pba = Felt("pba", DEEP).deal().until("board", "D all-in, A calls, B folds, C folds")
    assert clauses(pba, c.AgreeRuns(2)) == ["feature.not-described/site"]
    assert clauses(pba.run_dealer("pay"), c.PayPot(cash_outs={3: 5})) == ["feature.not-described/site"]


def test_what_is_wrong_with_a_show_or_a_muck():
    felt = Felt("pba", DEEP).deal("2c 7d 9h Js 3s", B="?? ??", C="Ah ??", D="Kh Kd")
    assert (clauses(felt, c.Show(3)), clauses(felt, c.Muck(3))) == (["showdown.order/when"], ["turn.order/rest"])
    felt.play("D calls, A folds, B calls, C checks" + ", B checks, C checks, D checks" * 2)
    felt.until("show", "B checks, C checks, D checks")
    assert faults(felt, c.Show(1, ("Kh", "4c"))) == [("card.duplicate/once", {"seat": 1, "card": "Kh"})]
    assert faults(felt, c.Show(1, ("8s", "8s"))) == [("card.duplicate/once", {"seat": 1, "card": "8s"})]
    assert faults(felt, c.Show(4)) == faults(felt, c.Muck(1)) == []
    felt.give(c.Show(4))
    assert faults(felt, c.Show(3)) == [("showdown.order/first", {"seat": 3, "due_seat": 1})]
    assert felt.give(c.Show(1, ("8s", "8c"))) == [h.CardsShown(0, 1, ("8s", "8c"))]
    assert clauses(felt, c.Muck(1)) == clauses(felt, c.Muck(4)) == ["record.order/muck"]
    assert (clauses(felt, c.Show(2, ("Qs", "Qc"))), clauses(felt, c.Show(2, ("Qs", "Ah")))) == (
        ["record.value/cards"],
        [],
    )
    assert felt.give(c.Show(3)) == [h.CardsShown(0, 3, ("Kh", "Kd"))]
    assert faults(felt, c.PayPot(0, {3: 6})) == [("showdown.order/all", {"seat": 2})]


@pytest.mark.parametrize(
    "lineup",
    [
        c.Lineup((2, 1, 3, 4), STACKS, 4, 1, 2),
        c.Lineup((1, 2, 3, 5), STACKS, 5, 1, 2),
        c.Lineup(SEATS, STACKS[:3], 4, 1, 2),
        c.Lineup(SEATS, STACKS, 4, 1, 5),
        c.Lineup(SEATS, STACKS, 4, 5, 2),
    ],
)
def test_a_lineup_that_makes_no_sense(lineup):
    assert clauses(Felt("pba"), c.StartHand(lineup)) == ["record.value/lineup"]


@pytest.mark.parametrize(
    ("rulebook", "placed", "broken"),
    [
        ("pba", (2, 3, 4), []),
        ("pba", (7, 1, 2), ["button.moving/present"]),
        ("pba", (2, None, 3), ["blind.post/who"]),
        ("pba", (2, 4, 1), ["blind.post/who"]),
        ("caba", (7, 1, 2), []),
        ("caba", (2, None, 3), []),
        ("caba", (2, None, 4), ["blind.post/who"]),
    ],
)
def test_a_hand_that_follows_no_known_hand_is_judged_by_itself(rulebook, placed, broken):
    felt, start = Felt(rulebook), c.StartHand(c.Lineup(SEATS, (7, 8, 9, 10), *placed), inferred=True)
    assert clauses(felt, start) == broken
    assert [event.inferred for event in force(felt, start)] == [True, False]
    assert list(felt.stacks().values()) == [7, 8, 9, 10]


def test_who_must_be_dealt_in_and_with_how_many():
    felt = Felt("pba", 5, button=1)
    assert faults(felt, c.StartHand(c.Lineup(SEATS, STACKS, 1, 2, 3))) == [("table.newcomer/plays", {"seat": 5})]
    felt.fold_a_hand()
    assert faults(felt, c.StartHand(c.Lineup(SEATS, (200, 199, 201, 200), 2, 3, 4))) == [
        ("deal.order/rest", {"seat": 5})
    ]
    three = c.StartHand(c.Lineup((1, 2, 3), STACKS[:3], 2, 3, 1), inferred=True)
    assert faults(felt, three) == [("table.size/go-on", {"least": 4, "players": 3})]
    assert clauses(Felt("standard", 1), c.StartHand()) == ["table.size/start"]
    assert Felt("caba", 10, seats=10).fold_a_hand() == (10, 1, 2)


def test_a_drawn_button_lapses_if_its_player_goes_and_a_seat_needs_chips():
    felt = Felt("pba", 5)
    felt.give(c.Leave(5))
    assert (clauses(felt, c.StartHand()), clauses(felt, c.DrawButton(5))) == (
        ["table.seating/button"],
        ["table.seating/place"],
    )
    felt.give(c.DrawButton(4))
    felt.give(c.SeatPlayer(5, "E"))
    assert faults(felt, c.StartHand(c.Lineup((*SEATS, 5), (*STACKS, 0), 4, 5, 1))) == [
        ("buy-in.timing/no-chips", {"seat": 5})
    ]
    assert felt.give(c.Leave(5)) == [s.PlayerLeft(0, 5, 0, "walked_away")]


def test_an_inferred_arrival_is_judged_only_on_its_purchase():
    felt = Felt("caba", min_buy_in=50, seats=5)
    assert clauses(felt, c.SeatPlayer(5, "E", 50, by_lot=False)) == ["table.seating/lot"]
    felt.fold_a_hand()
    assert clauses(felt, c.SeatPlayer(5, "E", 50, by_lot=False)) == ["table.seating/latecomer"]
    assert clauses(felt, c.SeatPlayer(5, "E", 49, by_lot=False, inferred=True)) == ["buy-in.limits/set"]
    assert clauses(Felt("standard"), c.SeatPlayer(5, "E" * 80, 1, by_lot=False)) == []
    felt.give(c.SeatPlayer(5, "E"))
    assert (felt.refusal(c.BuyChips(5, 49)).numbers["least"], clauses(felt, c.BuyChips(1, 1))) == (50, [])


def test_breaks_and_departures_happen_once():
    felt = Felt("pba", 5)
    felt.give(c.TakeBreak(1))
    assert clauses(felt, c.TakeBreak(1)) == ["record.order/seat"]
    felt.give(c.EndBreak(1))
    felt.deal().give(c.Leave(1))
    assert clauses(felt, c.Leave(1)) == clauses(felt, c.BuyChips(1, 5)) == ["record.order/seat"]
    assert felt.table.seats.on_break == ()


def test_how_a_session_may_be_closed():
    assert Felt("caba").give(c.EndSession()) == [s.SessionEnded(0, "closed")]
    felt = Felt("standard", 3, minutes=30)
    felt.fold_a_hand()
    assert (clauses(felt, c.EndSession("closed")), clauses(felt, c.EndSession("time"))) == ([], ["record.value/ending"])
    felt = Felt("caba")
    felt.fold_a_hand()
    felt.at = 200_000
    assert faults(felt, c.EndSession()) == [("session.duration/length", {"left": 7_000_000})]


def test_a_citation_uses_the_records_names_and_units():
    terms = terms_from("pba", {"scale": 2})
    shares = [PAID_AND_DUE.of(seat=2, paid=150, due=0)]
    cited = Citation(WRONG_WINNER.of(seat=2, shares=shares), terms, {2: "C"})
    assert (cited.text("es"), cited.numbers) == (
        "El pozo es para la mejor mano, pero el asiento C cobra 1,50 y le corresponde 0,00.",
        {"seat": 2},
    )
    assert [str(number) for number in Citation(NOT_HALF.of(small=5, big=250), terms).numbers.values()] == [
        "0.05",
        "2.50",
    ]


def test_a_lone_hand_that_is_legal_under_pba_is_legal_under_caba_and_not_the_other_way():
    books = (CABA, PBA, STANDARD)
    pairs = {(one.name, other.name) for one in books for other in books if one.allows_all_of(other)}
    assert pairs == {("caba", "pba"), ("standard", "pba"), *((book.name, book.name) for book in books)}


def test_only_a_check_by_the_last_player_with_chips_is_harmless():
    felt = on_the_flop("pba", DEEP | {"D": 0}).until("show", "B folds, C folds")
    assert [clauses(felt, move) for move in ("A checks", "A folds")] == [
        ["turn.order/needless-check"],
        ["turn.order/rest"],
    ]
    assert felt.refusal("A checks").rule == "turn.order"
    others_have_chips = on_the_flop("pba", DEEP).until("board", "B checks, C checks, D checks, A checks")
    assert clauses(others_have_chips, "A checks") == ["turn.order/rest"]


def test_a_site_may_fold_only_a_hand_that_a_forced_bet_put_all_in_and_only_before_the_flop():
    felt = Felt("standard", DEEP | {"C": 1, "D": 2}, button=4)
    site = Table(
        [replace(felt.table.log[0], terms=replace(felt.table.terms, button="as_recorded")), *felt.table.log[1:]]
    )
    assert clauses(felt.deal(), "C folds") == ["turn.order/rest"]
    felt.table = site
    felt.deal().play("D calls")
    found = [clauses(felt, move) for move in ("C folds", "C checks", "D folds", "B folds")]
    assert found == [["turn.order/forced-all-in"], *[["turn.order/rest"]] * 3]
    assert clauses(felt.play("A calls, B calls"), "C folds") == ["turn.order/rest"]


def test_a_raise_to_the_same_amount_reopens_nothing():
    felt = on_the_flop("pba", DEEP | {"D": 25}).play("B bets 10, C raises to 20, D all-in")
    force(felt, "A raises to 25")
    assert felt.table.reopen.status(felt.seat_of("C")) == "closed"


def test_the_deal_starts_left_of_the_button_and_comes_once():
    felt = Felt("pba", DEEP, button=2).deal()
    assert [event.seat for event in felt.events(h.HoleCardDealt)] == [3, 4, 1, 2] * 2
    assert judge(felt.table, c.DealHoleCards(DECK[:8]), 0)[0].message is DEALT_ALREADY


def test_with_nobody_to_act_seat_zero_has_no_turn():
    assert clauses(Felt("pba", DEEP), c.Act(0, "fold")) != []


def test_an_ante_that_the_terms_do_not_ask_for_is_nothing():
    assert record(started("standard").table, c.Post(3, "ante"), 0)[0].amount == 0


def test_a_second_player_in_a_seat_does_not_get_the_first_ones_chips():
    felt = Felt("pba", DEEP)
    force(felt, c.SeatPlayer(2, "E", 50))
    assert (felt.table.seats.occupied, felt.table.seats.stack(2)) == ((1, 2, 3, 4), 50)


def test_chips_that_go_to_an_emptied_seat_are_nobodys():
    felt = Felt("pba", DEEP)
    felt.give(c.Leave(2))
    force(felt, c.BuyChips(2, 50))
    assert [account.bought for account in felt.table.ledger.accounts.values()] == [200] * 4
