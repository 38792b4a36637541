"""The situations that the drills stop at. Each is played afresh from the seed, with its own seats and amounts."""

from random import Random

from tallador.events.opening.rulebooks import Book
from tallador.practice import questions as ask
from tallador.practice.drill import Drill
from tallador.practice.drill_table import DrillTable
from tallador.rules.commands import Leave

SMALL, BIG, FIRST = 1, 2, 3  # Places, counted from the button's left.
LIMP = 2  # What it costs to see a flop at the practice table's blinds.


def first_before_the_flop(book: Book, luck: Random) -> Drill:
    return ask.who_opens(DrillTable(book, luck).table)


def first_raise(book: Book, luck: Random) -> Drill:
    play = DrillTable(book, luck)
    for _ in range(luck.randint(0, 2)):
        luck.choice((play.stay, play.fold))()
    return ask.least(play.table)


def second_raise(book: Book, luck: Random) -> Drill:
    play = DrillTable(book, luck)
    play.add(luck.randint(3, 10))
    luck.choice((play.stay, play.fold))()
    return ask.least(play.table)


def _blind_facing_a_raise(book: Book, luck: Random) -> DrillTable:
    play = DrillTable(book, luck)
    play.add(luck.randint(3, 10))
    play.fold_to(luck.choice((SMALL, BIG)))
    return play


def blind_calls(book: Book, luck: Random) -> Drill:
    return ask.to_call(_blind_facing_a_raise(book, luck).table)


def blind_goes_all_in(book: Book, luck: Random) -> Drill:
    return ask.most(_blind_facing_a_raise(book, luck).table)


def big_blind_only_called(book: Book, luck: Random) -> Drill:
    play = DrillTable(book, luck)
    play.stay()
    while len(play.table.turn.queue) > 1:
        luck.choice((play.stay, play.fold))()
    bet, least = play.table.reopen.bet, play.options.least
    return ask.which_moves(play.table, [(bet, least, "blind_pays_again"), (0, None, "blind_has_acted")])


def _after_the_flop(book: Book, luck: Random, small_blind_in: bool = True) -> DrillTable:
    play = DrillTable(book, luck)
    play.see_the_flop([*([SMALL] if small_blind_in else []), BIG, luck.randint(FIRST, play.players - 1), play.players])
    for _ in range(luck.randint(0, 2)):
        play.next_card()
    return play


def first_after_the_flop(book: Book, luck: Random) -> Drill:
    return ask.who_opens(_after_the_flop(book, luck, luck.random() < 0.4).table)


def first_bet(book: Book, luck: Random) -> Drill:
    play, bet = DrillTable(book, luck), luck.randint(5, 15)
    play.see_the_flop([SMALL, BIG, play.players])
    play.add(bet)
    play.next_card()
    return ask.least(play.table, last_round=bet)


def facing_a_bet(book: Book, luck: Random) -> Drill:
    play = _after_the_flop(book, luck)
    play.add(luck.randint(4, 20))
    call, least = play.options.to_call, play.options.least
    return ask.which_moves(play.table, [(0, least, "check_facing_bet"), (call, call + 1, "any_chip_more")])


def raise_of_a_raise(book: Book, luck: Random) -> Drill:
    play, bet = _after_the_flop(book, luck), luck.randint(4, 12)
    play.add(bet)
    play.add(bet + luck.randint(1, 12))
    return ask.least(play.table)


def biggest_bet(book: Book, luck: Random) -> Drill:
    play = DrillTable(book, luck, {FIRST: luck.randrange(40, 100, 5)})
    play.see_the_flop([SMALL, BIG, FIRST])
    return ask.most(play.table)


def _bet_and_all_ins(book: Book, luck: Random, bet: int, growths: list[int]) -> DrillTable:
    """On the flop the small blind bets, and the next players go all-in. Then it is the button's turn."""
    stacks = {BIG + n: LIMP + bet + sum(growths[: n + 1]) for n in range(len(growths))}
    play = DrillTable(book, luck, stacks)
    play.see_the_flop([SMALL, *stacks, play.players])
    play.add(bet)
    for _ in growths:
        play.all_in()
    return play


def _sizes(book: Book, luck: Random) -> tuple[int, int]:
    """A bet on the flop, and what a full raise over it adds under this rulebook."""
    bet, play = luck.randrange(6, 21, 2), DrillTable(book, luck)
    play.see_the_flop([SMALL, BIG])
    play.add(bet)
    return bet, play.table.reopen.full_raise


def short_all_in_after_acting(book: Book, luck: Random) -> Drill:
    bet, full = _sizes(book, luck)
    short = luck.randint(1, full - 1)
    play = _bet_and_all_ins(book, luck, bet, [short])
    play.stay()
    wrong = [(short, bet + short + full, "short_as_full"), (short, bet + 2 * short, "short_sets_size")]
    return ask.which_moves(play.table, wrong)


def short_all_in_before_acting(book: Book, luck: Random) -> Drill:
    bet, full = _sizes(book, luck)
    short = luck.randint(1, full - 1)
    play, call = _bet_and_all_ins(book, luck, bet, [short]), bet + short
    wrong = [
        (call, None, "closed_for_all"),
        (call, call + short, "short_sets_size"),
        (bet, bet + full, "short_left_out"),
    ]
    return ask.which_moves(play.table, wrong)


def full_all_in(book: Book, luck: Random) -> Drill:
    bet, full = _sizes(book, luck)
    growth = full + luck.randint(0, 4)
    play = _bet_and_all_ins(book, luck, bet, [growth])
    play.stay()
    return ask.which_moves(play.table, [(growth, None, "full_as_short"), (growth, 2 * (bet + growth), "wrong_bet")])


def lone_opponent_all_in(book: Book, luck: Random) -> Drill:
    bet = luck.randint(6, 20)
    growth = bet + luck.randint(2, 12)
    play = _bet_and_all_ins(book, luck, bet, [growth])
    play.fold()
    return ask.which_moves(play.table, [(growth, play.options.least, "nobody_to_raise"), (0, None, "check_facing_bet")])


def short_all_ins_add_up(book: Book, luck: Random) -> Drill:
    bet, full = _sizes(book, luck)
    first = luck.randint(1, full - 1)
    second = luck.randint(full - first, full - 1)
    play, growth = _bet_and_all_ins(book, luck, bet, [first, second]), first + second
    play.stay()
    return ask.which_moves(
        play.table, [(growth, None, "not_added_up"), (growth, bet + growth + second, "short_sets_size")]
    )


def _gone(book: Book, luck: Random, *places: int) -> DrillTable:
    play = DrillTable(book, luck, players=luck.randint(6, 9))
    play.fold_the_hand()
    for place in places:
        play.give(Leave(play.seat_at(place)))
    return play


def small_blind_leaves(book: Book, luck: Random) -> Drill:
    return ask.next_hand(_gone(book, luck, SMALL).table)


def big_blind_leaves(book: Book, luck: Random) -> Drill:
    return ask.next_hand(_gone(book, luck, BIG).table)


def another_leaves(book: Book, luck: Random) -> Drill:
    return ask.next_hand(_gone(book, luck, luck.choice((0, FIRST))).table)


def both_blinds_leave(book: Book, luck: Random) -> Drill:
    return ask.next_hand(_gone(book, luck, SMALL, BIG).table)


def hand_after_the_big_blind_left(book: Book, luck: Random) -> Drill:
    play = _gone(book, luck, BIG)
    play.deal()
    play.fold_the_hand()
    return ask.next_hand(play.table)
