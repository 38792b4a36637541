"""Who was paid, however the notes put it."""

from collections import Counter
from typing import Final

from tallador.events.cards import UNKNOWN
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Unclear, in_units
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement
from tallador.histories.record import Step, Unreadable

_NUMBERS: Final = {"main": 0, "side": 1, "second_side": 2}


class Payout:
    def __init__(self, story: Story) -> None:
        self._story, self._hand = story, story.hand
        self._wins: list[tuple[int, Statement]] = []
        self._sizes: dict[str, int] = {}  # Of the pots that are named.
        self.pot_before: int | None = None  # What the first mention of the pot leaves for the play that is not told.

    def take(self, said: Statement) -> None:
        story, hand, kind = self._story, self._hand, said.kind
        if kind == "rake":
            if not said.text and (story.literal or said.amount != hand.rake):
                hand.rake = (hand.rake or 0) + (said.amount or 0)
            return
        if kind == "pot":
            self._pot(said)
            return
        hand.end_line = hand.end_line or said.line
        if kind == "final":
            hand.finishing_stacks = {**(hand.finishing_stacks or {}), story.seat_of(said): said.amount or 0}
        elif kind == "cash_out":
            hand.cash_outs = {**(hand.cash_outs or {}), story.seat_of(said): said.amount or 0}
        else:
            self._win(said)

    def _pot(self, said: Statement) -> None:
        betting, amount = self._story.betting, said.amount or 0
        if said.text in _NUMBERS:
            self._sizes[said.text] = amount
            return
        self._hand.afterwards.append(Step("pot", 0, amount, line=said.line))
        if said.text == "start" or (self.pot_before is None and amount < betting.pot):  # Before these bets.
            self.pot_before = amount
        elif self.pot_before is None:
            still_betting = bool(betting.queue) or said.text == "before"
            self.pot_before = amount - (
                betting.put.total() - betting.in_front.total() if still_betting else betting.pot
            )

    def _win(self, said: Statement) -> None:
        story = self._story
        named = [story.seating.seat_of(who) for who in said.who if not who.group]
        to_the_winner = said.kind == "win" and (said.carried or said.who[0].group == "winner") and not named
        if to_the_winner and (self._wins or len(story.betting.live) == 1):
            seats = [self._wins[-1][0]] if self._wins else story.betting.live
        elif said.kind == "win" and said.who and said.who[0].group in ("all", "") and said.way != "nameless":
            seats = named or story.betting.live
        elif said.kind == "split":
            seats = named or [seat for seat, _ in self._wins] or story.betting.live
            to_a_stranger = said.amount and said.way == "each" and not story.seating.unnamed.isdisjoint(seats)
            if (
                len(seats) < 2
                or to_a_stranger
                or (
                    not named
                    and len(seats) > 2
                    and not self._wins
                    and not any(each.kind == "win" for each in story.ahead())
                )
            ):
                raise Unclear(ask.WHO.of(text=said.span.text))
        else:
            raise Unclear(ask.WHO.of(text=said.span.text))
        if said.kind == "split" and said.way != "each" and said.amount is not None:
            self._pot(said)
            said.amount = None
        said.carried = said.kind == "split" and not named
        self._wins += [(seat, said) for seat in seats]

    @property
    def paid(self) -> int | None:
        """With the rake, where every amount is given."""
        hand = self._hand
        return (
            None
            if hand.awards is None or hand.winners or hand.pot_winners
            else sum(hand.awards.values()) + (hand.rake or 0)
        )

    def finish(self, at_a_rate: bool) -> None:
        story, hand, wins = self._story, self._hand, self._without_repeats()
        awards: Counter[int] = Counter()
        pots: dict[int, list[int]] = {}
        sides = range(1, 2 if any(said.text == "second_side" for _, said in wins) else 9)
        for seat, said in wins:
            alone = sum(each.text == said.text for _, each in wins) == 1
            amount = self._sizes.get(said.text) if said.amount is None and alone else said.amount
            if amount is not None:
                awards[seat] += amount
                hand.awards = dict(awards)
            elif said.text in _NUMBERS or (said.text == "all" and story.betting.pots > 1):
                for number in {"all": range(9), "side": sides}.get(said.text) or [_NUMBERS[said.text]]:
                    pots.setdefault(number, []).append(seat)
            elif seat not in hand.winners:
                hand.winners.append(seat)
        hand.pot_winners = {number: seats for number, seats in pots.items() if number < story.betting.pots}
        self._check_every_pot_is_paid(wins)
        self._check_the_odd_chip(awards)
        self._check_the_winner_is_known()
        if hand.finishing_stacks is not None:
            missing = [player.name for player in hand.players if player.seat not in hand.finishing_stacks]
            if missing and not wins:
                raise Unreadable(ask.EVERY_STACK.of(names=missing), hand.end_line)
        if hand.awards is not None and hand.rake is None and not at_a_rate:
            hand.rake = 0

    def _without_repeats(self) -> list[tuple[int, Statement]]:
        """A story may say who won, then who was paid, then how much."""
        wins = self._wins
        if self._story.literal and not any(said.kind == "split" for _, said in wins):
            return wins
        if any(said.way != "won" for _, said in wins) and self._story.betting.pots == 1:
            wins = [(seat, said) for seat, said in wins if said.way != "won" or said.amount is not None]
        counted = {seat for seat, said in wins if said.amount is not None}
        named = {(seat, said.text) for seat, said in wins if said.amount is not None}
        kept: dict[tuple[int, int | None, str], tuple[int, Statement]] = {}
        for seat, said in wins:
            vague = said.amount is None and (
                (seat in counted and said.text not in _NUMBERS)
                or (seat, said.text) in named
                or (said.carried and len(counted) > 1)
            )
            if not vague:
                kept.setdefault((seat, said.amount, said.text if said.text in _NUMBERS else ""), (seat, said))
        return list(kept.values())

    def _check_every_pot_is_paid(self, wins: list[tuple[int, Statement]]) -> None:
        story, named = self._story, {said.text for _, said in wins}
        if story.betting.pots > 1 and named in ({"main"}, {"side"}):
            pot, span = ask.POTS[named == {"main"}], wins[0][1].span
            likely = tuple(ask.WINS.of(name=story.name(seat), pot=pot) for seat in story.betting.live)
            story.doubts.ask(span, Unclear(ask.WHO_TOOK.of(pot=pot), before=likely))

    def _check_the_winner_is_known(self) -> None:
        """A story of a showdown is about its cards, unless it is about the rake or says who won."""
        story = self._story
        told = {step.seat for _, step in story.holdings if step.cards} | {
            step.seat for step in self._hand.steps if step.kind == "muck"
        }
        unread = any(step.kind == "show" and step.seat not in told for _, step in story.holdings)
        unread |= len(told) > 1 and any(seat not in told for seat, _ in self._wins)
        winners = {seat for seat, said in self._wins if said.way in ("won", "tie")}
        said_to_win = winners and (story.betting.pots > 1 or all(seat in winners for seat, _ in self._wins))
        board = [card for step in self._hand.steps if step.kind == "board" for card in step.cards]
        unseen = not told.issuperset(story.betting.live) or UNKNOWN in board
        in_doubt = self._wins and len(story.betting.live) > 1 and unseen
        if (
            in_doubt
            and self._hand.one_incident
            and not (said_to_win or (story.irregular and not unread) or story.tells("rake", "return"))
        ):
            raise Unreadable(ask.WHAT_CARDS.of(), self._hand.end_line)

    def _check_the_odd_chip(self, awards: Counter[int]) -> None:
        story, least = self._story, min(awards.values(), default=0)
        uneven = len(awards) > 1 and 0 < max(awards.values()) - least <= least // 5 and story.betting.pots == 1
        if uneven and story.seating.guessed and not story.tells("opens", "role"):
            raise Unreadable(ask.ODD_CHIP.of(), self._hand.end_line)

    def check_it_adds_up(self, pot: int, rate: int) -> None:
        """A payment is not held against a pot that was partly made up."""
        paid, story = self.paid, self._story
        guessed = "call" in story.filled or (
            story.seating.guessed and story.betting.put.total() and not story.seating.begins_later
        )
        untaken = pot * rate // 10_000 if self._hand.rake is None else 0
        if paid is not None and guessed and not pot - untaken <= paid <= pot and paid != story.betting.put.total():
            raise Unreadable(ask.POT_DIFFERS.of(pot=in_units(pot), paid=in_units(paid)), self._hand.end_line)
