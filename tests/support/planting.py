"""Plants one fault in a legal hand, by editing its rows in a spreadsheet.

Each planter changes a `Sheet` and returns the row at fault, or None where the hand offers no place for its fault.
"""

import csv
import io
from functools import cache

from support.sessions import played
from tallador.events import hand as h
from tallador.histories.notes.csv_writer import write_csv
from tallador.histories.session_hands import hands_of_session
from tallador.projections.table import Table
from tallador.rules.hand.options import Options

SEAT, MOVE, AMOUNT, CARDS = range(4)
MOVES = ("folds", "checks", "calls", "bets", "raises to")
STREETS = ("flop", "turn", "river")
STEPS = (*MOVES, *STREETS, "cards", "burn", "no burn", "shows", "mucks", "gets back")
PAYMENT = "payment"
OPENING = "opening"


class Hand:
    """A legal hand, with the options before each of its moves."""

    def __init__(self, hand, options, before):
        self.played, self.options, self.before = hand, options, before
        self.terms = hand.terms
        self.rows = rows_of([hand])
        self.awards = [event for event in hand.events if isinstance(event, h.PotAwarded)]


def rows_of(hands):
    return list(csv.reader(io.StringIO("".join(write_csv(hands)))))


@cache
def legal_hands(rulebook):
    terms = {"rake_basis_points": 500} if rulebook == "caba" else {"seat_fee": 10}
    hands = []
    for index in range(1, 19):
        mix = {"coin": 1.0} if index % 2 else {"loose": 1.0, "aggressive": 2.0, "calling": 2.0, "short-stack": 2.0}
        log = played(
            rulebook, 11, index, terms, players=6, stack=9 if index % 2 else 50, mix=mix, most_buy_ins=30
        ).table.log
        table, options = Table(), []
        for event in log:
            if isinstance(event, h.HandStarted):
                options.append([])
            elif isinstance(event, h.Wager | h.Checked | h.Folded):
                options[-1].append(Options(table, event.seat))
            table.apply(event)
        night = list(hands_of_session("0" * 16, log))
        hands += map(Hand, night, options, [None, *night])
    return hands


class Sheet:
    def __init__(self, hand, random):
        self.hand, self.random = hand, random
        self.rows = [row.copy() for row in hand.rows]
        self.moves = list(zip(self.where(*MOVES), hand.options, strict=True))

    def where(self, *moves):
        return [row for row in self.rows if row[MOVE] in moves]

    def pick(self, choices):
        return self.random.choice(choices) if choices else None

    def place(self, row):
        return next(place for place, each in enumerate(self.rows) if each is row)

    def instead(self, wanted, move, amount=lambda options: ""):
        """The hand stops at the new move, since what followed was an answer to the old one."""
        row, options = self.pick([pair for pair in self.moves if wanted(pair[1])]) or (None, None)
        if row is not None:
            row[MOVE], row[AMOUNT] = move, amount(options)
            del self.rows[self.place(row) + 1 :]
        return row

    def pay(self, seat, chips):
        self.rows.append([seat, "wins", chips, "", ""])

    def with_the_hand_before(self):
        """Returns the rows of this hand."""
        if self.hand.before is None:
            return []
        self.rows = rows_of([self.hand.before, self.hand.played])
        return self.rows[self.place(self.where("hand")[1]) :]

    def text(self):
        text = io.StringIO()
        csv.writer(text).writerows(self.rows)
        return text.getvalue().encode()

    def step_of(self, row):
        if row == OPENING:
            return None
        return sum(each[MOVE] in STEPS for each in self.rows[: None if row == PAYMENT else self.place(row)])


def out_of_turn(sheet):
    """Two folds or checks change places, and the hand goes on."""
    pairs = zip(sheet.rows, sheet.rows[1:], sheet.rows[2:], strict=False)
    first = sheet.pick([a for a, b, c in pairs if a[MOVE] == b[MOVE] in ("folds", "checks") and c[MOVE] in MOVES])
    if first is not None:
        place = sheet.place(first)
        sheet.rows[place : place + 2] = sheet.rows[place + 1], first
        return sheet.rows[place]
    return None


def card_too_early(sheet):
    pairs = zip(sheet.rows, sheet.rows[1:], sheet.rows[2:], sheet.rows[3:], strict=False)
    street = sheet.pick(
        [(a, c) for a, _, c, d in pairs if a[MOVE] == "checks" and c[MOVE] in STREETS and d[MOVE] in MOVES]
    )
    if street is not None:
        del sheet.rows[sheet.place(street[0])]
        return street[1]
    return None


def check_facing_a_bet(sheet):
    return sheet.instead(lambda options: options.to_call, "checks")


def call_of_no_bet(sheet):
    return sheet.instead(lambda options: "bet" in options.moves, "calls")


def small_bet(sheet):
    return sheet.instead(lambda options: "bet" in options.moves and options.most > 1, "bets", lambda options: 1)


def small_raise(sheet):
    return sheet.instead(lambda o: "raise" in o.moves and o.least < o.most, "raises to", lambda o: o.least - 1)


def bet_past_the_stack(sheet):
    return sheet.instead(lambda options: "bet" in options.moves, "bets", lambda options: options.most + 1)


def raise_not_reopened(sheet):
    return sheet.instead(
        lambda o: o.not_reopened and not o.no_opponent and not o.too_short, "raises to", lambda o: o.most
    )


def raise_against_all_ins(sheet):
    return sheet.instead(lambda o: o.no_opponent and o.least < o.most, "raises to", lambda o: o.least)


def deal_from_the_wrong_seat(sheet):
    holes = sheet.where("cards")
    place = sheet.place(holes[0])
    singles = [[row[SEAT], "cards", "", row[CARDS].split()[n], ""] for n in (0, 1) for row in holes[1:] + holes[:1]]
    sheet.rows[place : place + len(holes)] = singles
    return singles[0]


def no_burn(sheet):
    burn = sheet.pick(sheet.where("burn"))
    if burn is not None:
        burn[MOVE], burn[CARDS] = "no burn", ""
        return sheet.rows[sheet.place(burn) + 1]
    return None


def card_twice(sheet):
    """A folded card comes again on the board. It may change who should win, so the hand stops there."""
    street, fold = sheet.pick(sheet.where("turn", "river")), sheet.pick(sheet.where("folds"))
    if street is None or fold is None:
        return None
    street[CARDS] = next(row for row in sheet.where("cards") if row[SEAT] == fold[SEAT])[CARDS][:2]
    del sheet.rows[sheet.place(street) + 1 :]
    return street


def short_return(sheet):
    """The chip that stays in the pot goes to a winner."""
    row = sheet.pick([row for row in sheet.where("gets back") if int(row[AMOUNT]) > 1 and sheet.hand.awards])
    if row is not None:
        row[AMOUNT] = int(row[AMOUNT]) - 1
        sheet.pay(sheet.hand.awards[-1].seat, 1)
    return row


def wrong_winner(sheet):
    losers = {row[SEAT] for row in sheet.where("stack")} - {row[SEAT] for row in sheet.where("wins", "waits")}
    if len(sheet.hand.awards) != 1:
        return None
    sheet.where("wins")[0][SEAT] = sheet.pick(sorted(losers))
    return PAYMENT


def side_pot_to_the_short_stack(sheet):
    awards = sheet.hand.awards
    if len(awards) != 2 or awards[0].pot == awards[1].pot or awards[0].seat == awards[1].seat or awards[0].amount < 3:
        return None
    sheet.where("wins")[0][SEAT] = awards[1].seat
    return PAYMENT


def odd_chip_to_the_other(sheet):
    awards = sheet.hand.awards
    if len(awards) != 2 or awards[0].pot != awards[1].pot or awards[0].amount == awards[1].amount:
        return None
    first, second = sheet.where("wins")
    first[AMOUNT], second[AMOUNT] = second[AMOUNT], first[AMOUNT]
    return PAYMENT


def one_more_chip_of_rake(sheet):
    if len(sheet.hand.awards) != 1:
        return None
    row = sheet.where("wins")[0]
    row[AMOUNT] = int(row[AMOUNT]) - 1
    sheet.rows.append(["", "rake", 1, "", ""])
    return PAYMENT


def wrong_blind(sheet):
    row = sheet.where("big blind")[-1]
    if int(row[AMOUNT]) < 2:
        return None
    row[AMOUNT] = 1
    del sheet.rows[sheet.place(row) + 1 :]
    return OPENING


def _seating(sheet, rows):
    """Cuts the hand down to its table."""
    del sheet.rows[sheet.place(next(row for row in rows if row[MOVE] == "button")) + 1 :]
    return OPENING


def _same_players(sheet):
    before, hand = sheet.hand.before, sheet.hand.played
    names = [sorted((p.seat, p.name) for p in each.players + each.waiting) for each in (before or hand, hand)]
    return (
        before is not None and names[0] == names[1] and not before.waiting and before.button.small == hand.button.seat
    )


def button_stays(sheet):
    if not _same_players(sheet):
        return None
    rows = sheet.with_the_hand_before()
    next(row for row in rows if row[MOVE] == "button")[SEAT] = sheet.hand.before.button.seat
    return _seating(sheet, rows)


def stack_jumps(sheet):
    rows = _same_players(sheet) and sheet.with_the_hand_before()
    if not rows:
        return None
    row = sheet.pick([row for row in rows if row[MOVE] == "stack"])
    row[AMOUNT] = int(row[AMOUNT]) + 7
    return _seating(sheet, rows)


def small_rebuy(sheet):
    rows = _same_players(sheet) and sheet.with_the_hand_before()
    purchases = [row for row in rows or () if row[MOVE] == "buys"]
    if len(purchases) != 1 or sheet.hand.before.started.number == 1 or len(sheet.where("buys")) > 1:
        return None
    terms = sheet.where("terms")[0]
    terms[AMOUNT] += f" min_rebuy {int(purchases[0][AMOUNT]) + 1}"
    return OPENING


def wrong_seat_fee(sheet):
    row = sheet.pick([row for row in sheet.with_the_hand_before() if row[MOVE] == "seat fee"])
    if row is not None:
        row[AMOUNT] = 7
        return OPENING
    return None


def hand_after_the_extra_one(sheet):
    if not _same_players(sheet) or sheet.hand.before.fees:
        return None
    sheet.with_the_hand_before()
    for row, time in zip(sheet.where("time"), ("2:00:00", "2:01:00"), strict=True):
        row[AMOUNT] = time
    return OPENING


def three_players(sheet):
    extra = sheet.where("stack")[3:]
    kept = [row for row in sheet.rows[: sheet.place(sheet.where("stack")[3])] if row not in extra]
    sheet.rows = [*kept, [kept[-1][SEAT], "button", "", "", ""]]
    return OPENING


PLANTERS = {
    out_of_turn: "turn.order",
    card_too_early: "turn.order",
    check_facing_a_bet: "move.available",
    call_of_no_bet: "move.available",
    small_bet: "bet.minimum",
    small_raise: "raise.minimum",
    bet_past_the_stack: "bet.maximum",
    raise_not_reopened: "raise.not-reopened",
    raise_against_all_ins: "raise.no-opponent",
    deal_from_the_wrong_seat: "deal.order",
    no_burn: "deal.burn",
    card_twice: "card.duplicate",
    short_return: "pot.uncalled",
    wrong_winner: "pot.award",
    side_pot_to_the_short_stack: "pot.side",
    odd_chip_to_the_other: "pot.odd-chip",
    one_more_chip_of_rake: "fee.rake",
    wrong_blind: "blind.amounts",
    button_stays: "button.move",
    stack_jumps: "stack.continuity",
    small_rebuy: "buy-in.limits",
    wrong_seat_fee: "fee.seat",
    hand_after_the_extra_one: "session.extra-hand",
    three_players: "table.size",
}
