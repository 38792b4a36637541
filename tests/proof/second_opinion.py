"""Short-stack hands played move for move in Tallador and in PokerKit. A difference must have a known, exact cause."""

from collections import Counter
from functools import cache, lru_cache
from itertools import groupby, takewhile
from random import Random
from typing import NamedTuple

from pokerkit import Automation, Mode, NoLimitTexasHoldem, StandardHighHand

from support.felt import Felt
from tallador.events.cards import DECK
from tallador.events.hand import PotAwarded
from tallador.projections.table import Table
from tallador.rules.commands import Act

_BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)


class Unexplained(AssertionError):
    pass


class Offer(NamedTuple):
    to_call: int
    least: int | None  # None where the seat may not bet or raise.
    most: int | None


class _RankedOnce(StandardHighHand):
    """PokerKit's own ranking, remembered: it ranks the same seven cards many times in one showdown."""

    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return _ranked(tuple(hole_cards), tuple(board_cards))


_ranked = lru_cache(64)(StandardHighHand.from_game)


class _Holdem(NoLimitTexasHoldem):
    hand_types = (_RankedOnce,)


@cache
def _game(big_blind):
    automatic = tuple(step for step in Automation if step not in _BY_HAND)
    return _Holdem(automatic, True, 0, (big_blind // 2, big_blind), big_blind, mode=Mode.CASH_GAME)


def compare(seeds, **terms):
    """Counts the hands, the decisions, and the hands in which each known difference shows."""
    tally = Counter()
    for seed in seeds:
        hand = TwinHand(seed, terms)
        finished = hand.play()
        tally.update(hand.differences)
        tally.update({"hands": 1, "hands compared to the last chip": finished, "decisions": len(hand.moves)})
    return tally


class TwinHand:
    def __init__(self, seed, terms):
        self.seed, self.chance = seed, Random(seed)
        self.big_blind = self._pick((2, 4, 10))
        players, depth = self._pick(range(2, 10)), self._pick((3, 6, 12))
        least = 1 if self.chance.random() < 0.15 else self.big_blind
        self.stacks = [self._pick(range(least, depth * self.big_blind + 1)) for _ in range(players)]
        if self.chance.random() < 0.2:  # Stacks a few chips apart make runs of short all-ins.
            self.stacks = [self._pick(range(2 * self.big_blind, 7 * self.big_blind // 2 + 1)) for _ in range(players)]
            self.stacks[self._pick(range(players))] = self.stacks[self._pick(range(players))] = 8 * self.big_blind
        deck = DECK[-28:] if self.chance.random() < 0.5 else DECK  # Few ranks make for many split pots.
        cards = sorted(deck, key=lambda _: self.chance.random())
        names = [f"P{seat}" for seat in range(1, players + 1)]
        self.board, holes = cards[-5:], [cards[2 * place : 2 * place + 2] for place in range(players)]

        blinds = {"small_blind": self.big_blind // 2, "big_blind": self.big_blind}
        self.ours = Felt(
            "pba" if players >= 4 else "standard", dict(zip(names, self.stacks, strict=True)), **blinds, **terms
        )
        self.ours.deal(" ".join(self.board), **{name: " ".join(hole) for name, hole in zip(names, holes, strict=True)})
        self.theirs = _game(self.big_blind)(self.stacks, players)
        for place, hole in enumerate(holes):
            self.theirs.deal_hole("".join(hole), place)

        self.moves, self.differences = [], set()
        self._new_round()

    def _pick(self, choices):
        return choices[int(self.chance.random() * len(choices))]

    def _new_round(self):
        self.lifts = []  # By how much each bet or raise of this round lifted the bet.
        self.lifts_when_acted = {}

    def play(self):
        """False if the two engines price a call differently, after which their chips cannot be compared."""
        while self._their_turn() is not None or self.ours.table.turn.to_act is not None:
            seat = self.ours.table.turn.to_act
            if self._their_turn() != seat:
                self._known(self._why_the_turn_differs(), (seat, self._their_turn()))
                self.theirs.check_or_call()
                continue
            ours, theirs = self._our_offer(), self._their_offer()
            if ours != theirs:
                cause = self._known(self._why_the_offers_differ(seat, ours, theirs), (ours, theirs))
                if cause == "short big blind":
                    return False
            self._move(seat, ours if ours == theirs else Offer(ours.to_call, None, None))
        if list(self.ours.stacks().values()) != self.theirs.stacks:
            self._known(self._why_the_stacks_differ(), (self.ours.stacks(), self.theirs.stacks))
        return True

    def _known(self, cause, found):
        if cause is None:
            raise Unexplained(f"seed {self.seed}: blind {self.big_blind}, {self.stacks}, {self.moves}: {found}")
        self.differences.add(cause)
        return cause

    def _their_turn(self):
        theirs = self.theirs
        while theirs.status and theirs.actor_index is None:
            dealt = len(theirs.board_cards)
            theirs.burn_card("??")
            theirs.deal_board("".join(self.board[dealt : max(3, dealt + 1)]))
            self._new_round()
        return theirs.actor_index + 1 if theirs.status else None

    def _our_offer(self):
        options = self.ours.options()
        return Offer(options.to_call, *((options.least, options.most) if options.may_raise else (None, None)))

    def _their_offer(self):
        theirs = self.theirs
        sizes = theirs.min_completion_betting_or_raising_to_amount, theirs.max_completion_betting_or_raising_to_amount
        return Offer(theirs.checking_or_calling_amount, *sizes)

    def _move(self, seat, offer):
        toss, bet = self.chance.random(), max(self.theirs.bets)
        short_all_in = offer.least is not None and offer.least == offer.most
        if offer.least is not None and toss < (0.7 if short_all_in else 0.4):
            to = self._pick((offer.least, offer.least, offer.most, self._pick(range(offer.least, offer.most + 1))))
            move = Act(seat, "raise" if bet else "bet", to)
            self.lifts.append(to - bet)
            self.theirs.complete_bet_or_raise_to(to)
        elif offer.to_call and toss > 0.82:
            move = Act(seat, "fold")
            self.theirs.fold()
        else:
            move = Act(seat, "call" if offer.to_call else "check")
            self.theirs.check_or_call()
        self.lifts_when_acted[seat] = len(self.lifts)
        self.moves.append((seat, move.move, move.to))
        self.ours.give(move)
        self.ours.run_dealer()

    # Each cause is told from the chips and the moves, and says just what both engines must then answer.

    def _rivals(self, seat):
        """For each other player in the hand: the chips in front, and those behind."""
        theirs = self.theirs
        return [
            (theirs.bets[i], theirs.stacks[i]) for i in theirs.player_indices if theirs.statuses[i] and i != seat - 1
        ]

    def _why_the_turn_differs(self):
        seat = self._their_turn()
        if seat is None or self.ours.table.turn.in_hand or self.theirs.checking_or_calling_amount:
            return None
        return None if any(behind for _, behind in self._rivals(seat)) else "asks the last player with chips to check"

    def _why_the_offers_differ(self, seat, ours, theirs):
        state, big = self.theirs, self.big_blind
        bet, in_front, behind = max(state.bets), state.bets[seat - 1], state.stacks[seat - 1]
        most, full = in_front + behind, max([big, *self.lifts])
        if state.street_index == 0 and bet < big:
            rivals = self._rivals(seat)
            price = big if any(chips for _, chips in rivals) else bet
            sizes = (min(most, 2 * big), most) if price == big and most > big else (None, None)
            lowered = theirs.to_call == min(behind, bet - in_front) and theirs.least in (None, min(most, bet + big))
            return "short big blind" if lowered and ours == (min(behind, price - in_front), *sizes) else None

        shut, opened = Offer(min(behind, bet - in_front), None, None), (min(most, bet + full), most)
        since = self.lifts[self.lifts_when_acted[seat] :] if seat in self.lifts_when_acted else None
        may_raise = since is None or sum(since) >= full
        if ours == shut and theirs == (shut.to_call, *opened) and not may_raise and max(self.lifts, default=big) < big:
            return "reopens after an all-in under one big blind"
        if theirs != shut or ours != (shut.to_call, *opened) or not may_raise or most <= bet:
            return None
        rivals = self._rivals(seat)
        if any(chips for _, chips in rivals) and all(sum(rival) <= bet for rival in rivals):
            return "refuses a raise that no opponent could match"
        return "three short all-ins close its betting" if since and self._counts_anew(full) else None

    def _counts_anew(self, full):
        """PokerKit keeps one count of short all-ins for the whole table, and restarts it at each full raise's worth."""
        shorts = list(takewhile(lambda lift: lift < full, reversed(self.lifts)))
        count = 0
        for lift in reversed(shorts):
            count = 0 if count + lift >= full else count + lift
        return len(shorts) >= 3 and count > 0

    def _why_the_stacks_differ(self):
        """Pays our pots to our winners in PokerKit's way, and must then arrive at its stacks."""
        log = self.ours.table.log
        awards = [event for event in log if isinstance(event, PotAwarded)]
        unpaid = Table(log[: log.index(awards[0])])
        piles, stacks = unpaid.pot.pots(), list(map(unpaid.seats.stack, range(1, len(self.stacks) + 1)))
        winners = [sorted(award.seat for award in awards if award.pot == number) for number in range(len(piles))]
        everyone = {award.seat for award in awards}
        for _, merged in groupby(range(len(piles)), key=lambda number: everyone & set(piles[number].eligible)):
            numbers = list(merged)
            sharing = sorted({seat for number in numbers for seat in winners[number]})
            each, odd = divmod(sum(piles[number].amount for number in numbers), len(sharing))
            for seat in sharing:
                stacks[seat - 1] += each + odd * (seat == sharing[0])
        return "odd chips" if stacks == self.theirs.stacks else None
