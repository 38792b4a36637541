from support.felt import Felt
from tallador.events import hand as h
from tallador.events import session as s
from tallador.projections.hand_entry import HandEntry
from tallador.projections.hands import hands_in
from tallador.projections.retraction import standing
from tallador.projections.seat_order import clockwise, distance, including, left_of, right_of, without
from tallador.projections.table import Table
from tallador.projections.this_hand.pot import Pot
from tallador.rules import commands as c
from tallador.rules.decide import judge
from tallador.rules.procedure import waiting_for


def test_a_table_that_has_not_opened_is_empty():
    table = Table()
    turn, clock, pot, ledger = table.turn, table.clock, table.pot, table.ledger
    assert (table.version, table.hand_began, turn.in_hand, turn.to_act, turn.undealt, turn.moves) == (
        0,
        0,
        False,
        None,
        0,
        0,
    )
    assert (clock.opened, clock.now, clock.time_left, clock.time_up, clock.hand) == (False, 0, None, False, 0)
    assert (pot.total, pot.pots(), pot.unmatched(), pot.unfolded, pot.most_in_front, pot.dead) == (
        0,
        [],
        (0, 0),
        (),
        0,
        0,
    )
    assert (ledger.rake, ledger.fees, ledger.cash_outs, ledger.bought_by("nobody"), table.seats.stack(1)) == (0,) * 5
    assert (table.reopen.bet, table.cards.seen("2c"), table.cards.run_to_deal) == (0, False, 1)


def test_between_hands_nothing_of_the_last_one_is_in_play():
    table = Felt("pba").deal().play("P3 raises to 9, P4 folds, P1 folds, P2 folds").table
    assert (table.turn.dealt_in, table.turn.live, table.turn.undealt, table.reopen.bet) == ((), (), 0, 0)
    assert (table.pot.total, table.pot.most_in_front, table.reopen.growth_since_acting(3)) == (0, 0, None)


def test_a_table_that_forgets_keeps_its_opening_and_its_version():
    table = Felt("pba").deal().play("P3 folds, P4 folds, P1 folds").table
    opening, version = table.log[0], table.version
    table.forget()
    table.forget()
    table.apply(bought := s.ChipsBought(table.clock.now, 1, 5))
    assert (table.log, table.version) == ([opening, bought], version + 1)


def test_going_round_the_table():
    seats = (2, 5, 10)
    assert [clockwise(seats, after) for after in (1, 2, 9, 10)] == [(2, 5, 10), (5, 10, 2), (10, 2, 5), (2, 5, 10)]
    assert [(left_of(seats, seat), right_of(seats, seat)) for seat in (2, 3, 6, 10)] == [
        (5, 10),
        (5, 2),
        (10, 5),
        (2, 5),
    ]
    assert (distance(9, 2), distance(2, 9), distance(4, 4)) == (3, 7, 0)
    assert (without(seats, 5), without(seats, 6), including(seats, 1), including(seats, 5)) == (
        (2, 10),
        seats,
        (2, 5, 10, 1),
        seats,
    )


def test_the_pot_alone_knows_who_mucked_and_starts_each_hand_matched():
    pot = Pot()
    for event in (h.HandStarted(0, 1, (1, 2), (9, 9)), h.Bet(0, 1, 5, 5), h.CardsMucked(0, 2)):
        pot.apply(event)
    assert (pot.unmatched(), pot.pots()[0].eligible) == ((1, 5), (1,))
    pot.apply(h.HandStarted(0, 2, (1, 2), (9, 9)))
    assert (pot.unmatched(), pot.mucked) == ((0, 0), ())


def test_where_each_hand_lies_in_the_log_and_what_it_paid():
    felt = Felt("caba", rake_basis_points=500)
    felt.at = 5
    felt.deal().play("P3 raises to 20, P4 calls, P1 folds, P2 folds, P3 bets 2, P4 folds").deal()
    hands = [HandEntry(1, 15, 38, 5, 4, 43, 2), HandEntry(2, 39, None, 5, 4, 0, 0)]
    assert (hands_in(felt.table.log), hands_in(felt.table.log, 15), hands_in(felt.table.log, 16)) == (
        hands,
        hands,
        hands[1:],
    )


def test_what_stands_after_slips_and_after_a_retraction_is_itself_taken_back():
    a, b, d = h.Folded(0, 1), h.Folded(0, 2), h.Folded(0, 3)
    assert standing([a, b, s.TimeUp(0), s.Retracted(0, 1), d]) == [a, s.TimeUp(0), d]
    assert standing([a, b, s.Retracted(0, 1), d, s.Retracted(0, 2)]) == [a, b]


def test_the_dealers_steps_in_order():
    felt, seen = Felt("pba"), []
    felt.give(c.StartHand())
    moves = iter(["P3 all-in", "P4 folds", "P1 folds", "P2 calls"])
    while felt.table.turn.in_hand:
        seen.append(step := waiting_for(felt.table))
        felt.give(felt.move(next(moves)) if step == "move" else felt.dealers_command(step))
    assert seen == ["post", "post", "deal", *["move"] * 4, "show", "show", *["board"] * 3, "pay"]


def test_cards_shown_fill_in_only_what_was_unknown():
    felt = (
        Felt("pba").deal(P3=" ".join(["??", "Ah"]), P4="?? ??").until("show", "P3 all-in, P4 calls, P1 folds, P2 folds")
    )
    cards = felt.table.cards
    felt.give(c.Show(3, ("??", "Kh")))
    felt.give(c.Show(4, ("Qs", "??")))
    felt.give(c.Show(4, ("Qs", "??")))
    assert (cards.hole(3), cards.hole(4), cards.shown, cards.hole(9)) == (
        ("Kh", "Ah"),
        ("Qs", "??"),
        (3, 4),
        ("??", "??"),
    )
    assert [cards.seen(card) for card in ("Kh", "Qs", "Ah", "Js", "??")] == [True, True, True, False, False]
    assert not cards.all_known([3])
    felt.run_dealer("pay")
    assert (cards.all_known([3]), cards.all_known([3, 4]), len(cards.burns), len(cards.board)) == (True, False, 3, 5)


def test_a_cash_out_is_paid_by_the_house():
    felt = Felt("standard").deal("2c 7d 9h Js 3s", P3="Ah Ad", P4="Kh Kd")
    felt.until("pay", "P3 all-in, P4 calls, P1 folds, P2 folds").give(c.PayPot(cash_outs={4: 70}))
    assert (felt.stacks()["P4"], felt.table.ledger.cash_outs, felt.table.ledger.accounts["P4"].won) == (70, 70, -130)


def test_nobody_is_to_act_until_the_last_hole_card_is_out():
    log = Felt("pba").deal().table.log
    last_three = [Table(log[:-2]), Table(log[:-1]), Table(log)]
    assert [(table.turn.to_act, table.turn.undealt) for table in last_three] == [(None, 2), (None, 1), (3, 0)]
    assert [waiting_for(table) for table in last_three] == ["deal", "deal", "move"]
    assert judge(last_three[1], c.Show(1), 0)[0].rule == "deal.order"


def test_a_new_hand_starts_before_the_flop_with_no_bets_or_moves():
    felt = Felt("pba").deal().everyone("check", "call").play("P1 bets 50, P2 folds, P3 folds")
    assert (felt.table.turn.moves, felt.table.turn.aggressor) == (3, 1)
    turn = felt.play("P4 folds").deal().table.turn
    assert (turn.street, turn.moves, turn.aggressor) == ("preflop", 0, None)


def test_a_fold_recorded_twice_or_by_an_all_in_seat_counts_once():
    table = Felt("pba").deal().play("P3 all-in, P4 folds").table
    table.extend([h.Folded(0, 4), h.Folded(0, 3)])
    turn = table.turn
    assert turn.live == turn.with_chips == (1, 2)


def test_the_last_player_with_chips_is_asked_for_a_single_chip_and_an_ante_is_no_bet():
    felt = Felt("pba", {"B": 200, "C": 3, "D": 200, "A": 200}).deal().play("D folds, A folds, B calls, C checks")
    assert felt.play("B checks, C all-in").options().to_call == 1
    felt = Felt("standard", {"B": 200, "C": 3}, button=1, ante=1).deal()
    assert (felt.to_act(), felt.options().to_call) == ("B", 1)
    felt = Felt("standard", {"B": 200, "C": 1}, button=1, ante=1).deal()
    assert (felt.to_act(), felt.table.turn.in_hand) == (None, False)
    felt = Felt("standard", {"B": 200, "C": 2}, button=1)
    felt.give(c.StartHand())
    felt.give(c.Post(1, "dead", 1))
    assert felt.run_dealer().to_act() == "B"


def test_a_pot_nobody_can_win_joins_the_one_below_it():
    felt = Felt("pba", {"B": 200, "C": 200, "D": 10, "A": 20, "E": 30}).deal()
    felt.play("D all-in, A all-in, E all-in, B raises to 50, C calls").table.extend([h.Folded(0, 1), h.Folded(0, 2)])
    assert [pot.amount for pot in felt.table.pot.pots()] == [50, 40, 70]


def test_a_second_board_is_dealt_to_its_own_run_out():
    felt = Felt("standard").deal().until("board", "P3 all-in, P4 calls, P1 folds, P2 folds")
    felt.give(c.AgreeRuns(3))
    felt.table.extend([h.BoardDealt(0, "flop", ("As", "Ks", "Qs"), run) for run in (2, 4)])
    assert [len(board) for board in felt.table.cards.boards] == [0, 3, 3]
    felt.table.extend(
        [h.BoardDealt(0, "turn", ("??", "??"), run) for run in (1, 2, 3)]
        + [h.BoardDealt(0, "flop", ("9s", "8s", "7s"))]
    )
    assert felt.table.cards.run_to_deal is None
    assert not felt.table.cards.all_known([3, 4])
