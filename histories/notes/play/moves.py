"""One player's act, as a step: a plain move, or chips and words for the floor to read."""

import re
from dataclasses import replace

from tallador.events.incidents import ChipsAndWords
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Unclear, in_units
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, ERRORS
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.play.acts import Act, comes_to, is_unremarkable
from tallador.histories.record import Step


class Moves:
    def __init__(self, story: Story) -> None:
        self._story, self._betting = story, story.betting

    def make(self, act: Act) -> None:
        if act.is_plain and act.move is not None:
            self._plain(act, act.move)
        else:
            self._chips_and_words(act)

    def _plain(self, act: Act, said: Statement) -> None:
        story, betting, seat = self._story, self._betting, act.seat
        kind, amount, way, all_in = said.kind, said.amount, said.way, said.all_in or "last" in act.manners
        name, owed = story.name(seat), betting.owed(seat)
        if kind == "raise" and amount is not None and way not in ("to", "by"):
            kind, way = ("all_in", "") if all_in else (kind, self._by_or_to(said, name))
        if kind in ("bet", "raise", "open") and amount is None:
            kind, amount, way = ("all_in", None, way) if all_in else (kind, self._any_wager(said), "to")
        if not story.literal:
            if kind == "check" and owed > 0 and seat == betting.to_act and not self._is_disputed(seat):
                raise Unclear(
                    ask.CHECKS_OR_FOLDS.of(name=name), (ask.FOLDS.of(name=name), ask.SAYS_CHECK.of(name=name))
                )
            unmade = (amount or 0) > betting.bet and not any(street == betting.street for street, _ in story.made)
            if (
                kind == "call"
                and ((owed <= 0 and betting.street) or unmade)
                and not (story.skipped or story.doubts.questions)
            ):
                raise Unclear(ask.NOT_THEIR_TURN.of(text=said.span.text, name=name))  # A bet is missing.
            over_nothing = kind == "raise" and betting.street and not betting.bet and story.seating.begins_later
            if over_nothing and not (story.made or story.skipped or story.doubts.questions or said.text == "noun"):
                raise Unclear(ask.NOT_THEIR_TURN.of(text=said.span.text, name=name))  # The street may be misread.
            kind = "check" if kind == "call" and owed <= 0 and not betting.street else kind
            if kind in ("bet", "raise") and way != "by":
                kind = "raise" if betting.bet else "bet"
            amount = None if kind == "check" else amount
            # The rest of a bet goes back only where its caller had no more.
            all_in |= kind == "call" and 0 < (amount or 0) < owed and story.tells("return", "unreturned")
        total = (
            betting.bet
            if kind == "call"
            else (amount or 0) + (betting.bet if kind == "raise" else betting.in_front[seat]) * (way == "by")
        )
        if kind == "all_in" or all_in:
            total = self._all_in(act, said, total if amount is not None or kind == "call" else None)
        step = story.add(said, "bet_or_raise" if kind == "open" else kind, seat, amount)
        step.all_in = kind == "all_in" or (all_in and kind != "call")  # "Calls the all-in" says nothing of its stack.
        if way == "by" and kind == "raise":
            step.amount, step.over = None, amount
        elif way == "by":
            step.amount, step.added = None, amount
        elif way != "to" and kind in ("call", "all_in"):
            step.added = amount
        self._story.made.append((betting.street, step))
        betting.move(seat, kind if kind in ("fold", "check", "call") else "raise", total)

    def _any_wager(self, said: Statement) -> int:
        """Where the dispute is over the deal or the order of play, a lawful bet of any size will do."""
        story = self._story
        if story.literal:
            raise Unclear(ask.not_understood(said.span.text))
        facts = [each for each in story.block if not each.is_unreal]
        elsewhere = any(each.kind in ERRORS | {"early", "waiting"} or each.early for each in facts)
        later = [each for each in story.ahead() if not each.mood]
        sized = [each for each in later if each.kind in ACTS and each.amount]
        in_a_later_round = bool(sized) and any(each.kind in BOARDS for each in later[: later.index(sized[0])])
        if any(each.kind in ("win", "split") for each in later) or not (in_a_later_round or (elsewhere and not sized)):
            raise Unclear(ask.HOW_MUCH.of(text=said.span.text))
        amount = max(3 * self._betting.bet, 2 * story.big_blind, *[3 * to for _, to, _ in self._betting.early.values()])
        story.doubts.assume("move", ask.ANY_AMOUNT.of(text=said.span.text, amount=in_units(amount)), said.line)
        return amount

    def _is_disputed(self, seat: int) -> bool:
        """Nothing is played after it, so it is what the notes are about."""
        return self._story.skipped or self._story.next_play() is None

    def _by_or_to(self, said: Statement, name: str) -> str:
        story, bet, amount = self._story, self._betting.bet, said.amount or 0
        values = {"name": name, "amount": in_units(amount)}
        in_english = bool(re.search("rais|bet|pop", said.text))  # Where the amount is the total, unless it is "by".
        if story.literal or (bet < amount < 2 * bet and not in_english):
            raise Unclear(ask.BY_OR_TO.of(**values), (ask.RAISES_TO.of(**values), ask.RAISES_BY.of(**values)))
        meaning = (ask.RAISES_BY if amount <= bet else ask.RAISES_TO).of(**values)
        story.doubts.assume("wording", ask.TAKEN_AS.of(text=said.span.text, meaning=meaning), said.line)
        return "by" if amount <= bet else "to"

    def _all_in(self, act: Act, said: Statement, total: int | None) -> int:
        """The total for the round. Where no stack was given, this tells it."""
        betting, seat = self._betting, act.seat
        if (most := betting.most(seat)) is not None or (
            self._story.literal and seat not in self._story.seating.unstacked
        ):
            return most or total or betting.bet
        told = [each for each in act.meanwhile if each.kind == "stack" and seat in self._story.seats_in(each.who)]
        before_the_chips = bool(told and act.motions) and told[0].span < act.motions[0].span
        if told and (total is None or said.kind == "call" or before_the_chips):
            total = told[0].amount
            act.meanwhile.remove(told[0])
        if total is None and not self._story.literal and self._story.tells("early", "waiting", "hidden"):
            total = self._any_wager(said)
        if total is None or (told and act.motions and not before_the_chips and told[0].amount != total):
            raise Unclear(ask.HOW_MUCH.of(text=said.span.text))
        if said.kind == "call" and said.amount is None and not told:
            return total
        total = said.amount if said.kind == "call" and said.amount else total
        betting.stacks[seat] = betting.put[seat] - betting.in_front[seat] + total
        self._story.seating.worked_out.add(seat)
        return total

    def _announced_and_called(self, told: ChipsAndWords) -> int | None:
        """The total of a bet whose words and chips agree, if the next player called it as it was."""
        story = self._story
        pushed = self._betting.in_front[told.seat] + told.pushed if told.pushed else None
        totals = {told.said_to, pushed} - {None}
        answer = story.next_play()
        if story.literal or told.more or len(totals) != 1 or not (told.said == "raise" or told.said_to):
            return None
        (total,) = totals
        called = answer is not None and answer.kind == "call" and answer.amount in (None, total)
        return total if called and (total or 0) > self._betting.bet else None

    def _chips_and_words(self, act: Act) -> None:
        story, betting, said, seat = self._story, self._betting, act.first, act.seat
        name = story.name(seat)
        unspoken = act.words is None and not act.manners and len(act.motions) == 1 and not act.motions[0].chips
        if unspoken and story.literal and act.move is None and said.text == "pushes":  # A push is an all-in.
            self._plain(act, replace(said, kind="all_in"))
            return
        if unspoken and story.literal and act.move is None:
            raise bare_amount(name, act.motions[0].amount)
        told = act.told(betting, name)
        calls = told.said == "call" or (act.move is not None and act.move.kind == "call")
        no_bet = calls and told.pushed and betting.owed(seat) <= 0 and not story.literal
        if no_bet and not story.tells("noticed", "opens", "check") and not story.doubts.questions:
            raise Unclear(ask.NOT_THEIR_TURN.of(text=said.span.text, name=name))  # A bet may be missing.
        total = betting.in_front[seat] + told.pushed + told.more
        if "last" in act.manners or (act.move and act.move.kind == "all_in") or told.said == "all_in":
            spoken = act.words.amount if act.words else None
            self._all_in(act, said, spoken or (total if told.pushed else None))
        kind, to = comes_to(told, betting)
        goes_on = any(
            each.kind in ACTS | BOARDS and not each.mood and seat not in story.seats_in(each.who)[:1]
            for each in story.ahead()
        )
        disputed = bool(told.chips) and any(
            each.kind == "claim" and story.seats_in(each.who) == [seat] and each.sentence == said.sentence
            for each in story.ahead()
        )
        if (called := self._announced_and_called(told)) is not None:
            kind, to = "raise", called
            step = story.add(said, "raise" if betting.bet else "bet", seat, to)
        elif (
            not (story.literal or disputed)
            and (goes_on or unspoken or act.early)
            and is_unremarkable(told, betting, story.big_blind)
            and (goes_on or kind != "raise" or not act.words)
        ):
            move = "bet" if kind == "raise" and not betting.bet else "all_in" if to == betting.most(seat) else kind
            step = story.add(said, move, seat, to if kind == "raise" else None)
        else:
            step = Step("incident", seat)
            # "Raise to 6,000" or "bet 6,000" leaves no doubt, as "raise 6,000" does.
            as_a_total = act.words is not None and (act.words.way == "to" or not betting.bet)
            story.add(said, "incident", 0, told.said_to if as_a_total else None, incident=told)
            story.irregular = True
            if act.words is None and "silent" not in act.manners and not story.literal:
                story.doubts.assume("wording", ask.IN_SILENCE.of(name=name), said.line)
        self._story.made.append((betting.street, step))
        story.seating.out_in_front[seat] = betting.put[seat] + told.pushed + told.more
        betting.move(seat, kind, to)


def bare_amount(name: str, amount: int | None) -> Unclear:
    values = {"name": name, "amount": in_units(amount)}
    likely = (ask.BETS, ask.CALLS, ask.RAISES_TO, ask.PUTS_MORE)
    return Unclear(ask.BARE_AMOUNT.of(**values), tuple(each.of(**values) for each in likely))
