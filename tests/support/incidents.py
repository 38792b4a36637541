"""Seeded hands at a recorded table, each with one incident and its remedy."""

from random import Random

from support.felt import Felt
from tallador.events import incidents as i
from tallador.events.cards import DECK
from tallador.rules import commands as c
from tallador.rules.decide import judge
from tallador.rules.floor.calls import ruling_due
from tallador.rules.hand.dealing import cards_on, next_street
from tallador.rules.hand.options import Options
from tallador.rules.procedure import dealers_command, waiting_for

CHIP = 100


class Hand:
    """Plays at random, and calls `watch` with the table after every command."""

    def __init__(self, seed, watch=lambda table: None):
        self.luck = luck = Random(seed)
        book = luck.choice(["caba", "pba"])
        names = ["Ana", "Beto", "Caro", "Dani", "Eva", "Fede", "Gabi"][: luck.randint(4, 7)]
        stacks = {name: luck.choice([2_500, 7_300, 20_000, 50_000, 100_000]) for name in names}
        rake = {"rake_basis_points": 500} if book == "caba" else {}
        self.felt = Felt(book, stacks, small_blind=500, big_blind=1000, chip=CHIP, **rake)
        self.table, self.watch = self.felt.table, watch
        self.incident = None

    def give(self, command):
        self.felt.give(command)
        self.watch(self.table)

    def fresh(self, count, but=()):
        return tuple(
            self.luck.sample([card for card in DECK if not self.table.cards.seen(card) and card not in but], count)
        )

    def hole_cards(self, seats):
        return self.fresh(len(seats))

    def burn_and_board(self, street):
        cards = self.fresh(1 + cards_on(street))
        return cards if self.table.cards.burn_lying is None else ("??", *cards[1:])

    def some_move(self, seat):
        options = Options(self.table, seat)
        move = self.luck.choices(options.moves, [1, 6, 2][: len(options.moves)])[0]
        to = min(options.most, options.least + CHIP * self.luck.choice([0, 0, 7, 30, 1000]))
        return c.Act(seat, move, to if move in ("bet", "raise") else None)

    def play(self, kind):
        """One hand. The incident comes at the first moment when it can, after a few commands."""
        table, wait = self.table, self.luck.randint(0, 14)
        self.give(c.StartHand())
        for _ in range(500):
            if not table.turn.in_hand:
                return self
            wait -= 1
            incident = KINDS[kind](self) if wait < 0 and self.incident is None else None
            if incident is not None and not judge(table, c.CallFloor(incident), 0):
                self.incident = incident
                self.give(c.CallFloor(incident))
                self.apply_the_remedy()
            else:
                self.give(dealers_command(table, self) or self.some_move(table.turn.to_act))
        raise AssertionError("the hand cannot be finished")

    def apply_the_remedy(self):
        self.ruling = ruling_due(self.table)
        self.remedy = remedy = self.luck.choice(self.ruling.remedy.ways)
        cards, told = (), getattr(self.incident, "cards", ()) or self.table.cards.board
        if remedy.kind == "replace_card" and self.table.turn.undealt <= 0:
            cards = self.fresh(1, [self.incident.card])
        elif remedy.kind == "scramble":
            cards = (*self.luck.sample(told, len(told) - 1), *self.fresh(4 - len(told), told))
        self.give(c.ApplyRemedy(remedy.kind, cards=cards, by="Marta", why="lo vi"))

    def seat(self):
        return self.luck.choice(self.table.turn.live)


def _act(hand):
    luck, seat = hand.luck, hand.table.turn.to_act
    if seat is None:
        return None
    chips = tuple(luck.choice([100, 500, 1000, 5000]) for _ in range(luck.choice([0, 1, 1, 2, 3, 5])))
    said = luck.choice([None, None, None, "call", "raise", "check", "call_and_raise", "all_in", "fold"])
    return i.ChipsAndWords(
        seat=seat,
        said=said,
        said_to=luck.choice([None, CHIP * luck.randint(5, 90)]) if said in (None, "raise") else None,
        pushed=sum(chips),
        chips=luck.choice([chips, chips, ()]),
        more=luck.choice([0, 0, 2000]) if chips else 0,
        chips_first=luck.random() < 0.2,
        called=luck.random() < 0.1,
    )


def _out_of_turn(hand):
    queue = hand.table.turn.queue
    if len(queue) < 2:
        return None
    first = hand.luck.randint(1, len(queue) - 1)
    moves = [hand.some_move(seat) for seat in queue[first : first + hand.luck.choice([1, 1, 2, 3])]]
    return i.OutOfTurn(moves=tuple(i.EarlyMove(move.seat, move.move, move.to) for move in moves))


def _exposed(hand):
    seat, nth = hand.seat(), hand.luck.choice([1, 2])
    return i.ExposedCard(
        seat=seat, nth=nth, card=hand.table.cards.hole(seat)[nth - 1], another=hand.luck.random() < 0.1
    )


def _button(hand):
    due = hand.table.button.seat
    return i.MisplacedButton(seat=hand.seat(), due=due, too_late=hand.luck.random() < 0.5)


def _early_street(hand):
    return i.EarlyStreet(cards=hand.fresh(cards_on(next_street(hand.table))))


def _bad_street(hand):
    table, fault = hand.table, hand.luck.choice(["four_cards", "no_burn", "two_burns"])
    if waiting_for(table) == "board":
        street = next_street(table)
        return i.BadStreet(
            street=street, fault=fault, cards=hand.fresh(4 if fault == "four_cards" else cards_on(street))
        )
    if table.turn.street == "preflop" or fault == "four_cards":
        return None
    return i.BadStreet(street=table.turn.street, fault=fault)


KINDS = {
    "chips_and_words": _act,
    "out_of_turn": _out_of_turn,
    "bad_deal": lambda hand: i.BadDeal(
        fault=hand.luck.choice(["first_card", "card_count", "dealt_out"]), seat=hand.seat()
    ),
    "exposed_card": _exposed,
    "duplicate_card": lambda hand: i.DuplicateCard(card="8s"),
    "misplaced_button": _button,
    "early_street": _early_street,
    "bad_street": _bad_street,
    "lost_cards": lambda hand: i.LostCards(seat=hand.seat(), by="dealer", identifiable=hand.luck.random() < 0.3),
    "hidden_chip": lambda hand: i.HiddenChip(seat=hand.seat(), amount=500),
}


def with_an_incident(kind, remedy=None):
    """The first seeded hand in which that kind of incident got that remedy."""
    hands = (Hand(seed).play(kind) for seed in range(2000))
    return next(hand for hand in hands if hand.incident is not None and remedy in (None, hand.remedy.kind))
