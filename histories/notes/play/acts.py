"""Puts together what one player said and pushed at one turn, which notes may spread over several sentences."""

from dataclasses import dataclass, field
from typing import Any

from tallador.events.incidents import ChipsAndWords
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.betting import Betting
from tallador.histories.notes.hand.doubts import Unclear, in_units
from tallador.histories.notes.hand.kinds import MOVES
from tallador.histories.notes.language.statement import Statement
from tallador.histories.record_builder import UNIT


@dataclass
class Act:
    seat: int
    first: Statement
    place: int  # Of its first statement in the hand.
    move: Statement | None = None  # As the writer sums it up.
    words: Statement | None = None
    motions: list[Statement] = field(default_factory=list)
    manners: set[str] = field(default_factory=set)
    total: Statement | None = None  # What the chips are said to come to.
    early: bool = False
    chips_first: bool = False
    meanwhile: list[Statement] = field(default_factory=list)  # What is read once the act is whole.

    def takes(self, said: Statement) -> bool:
        """Adds a statement by the same player, unless it starts another turn."""
        kind, same_sentence = said.kind, said.sentence == self.first.sentence
        wager = self.move is None or self.move.kind not in ("fold", "check")
        if kind == "manner":
            self.manners.add(said.text)
        elif kind == "total" and (self.motions or self.words):
            self.total = said
        elif kind == "early":
            self.early = True
        elif kind == "say" and self.words is None and (self.move is None or same_sentence):
            self.words = said
            self.chips_first = bool(self.motions) and (bool(said.count) or not same_sentence)
            if self.motions and said.loose and not self.chips_first and "together" not in self.manners:
                raise Unclear(ask.CHIPS_OR_WORDS.of(text=said.span.text))  # A word that is not known may say.
        elif kind == "say" and self.words is not None:
            self._more_words(said)
        elif kind in ("put", "add", "piles") and wager:
            self._more_chips(said)
        elif kind in MOVES and self.move is None and (self.words or self.motions or self.manners or self.early):
            if not (same_sentence or not (self.words or self.motions)):
                return False
            self.move = said
        elif kind == "all_in" and self.move is not None and wager and same_sentence:
            if self.move.amount and said.amount not in (None, self.move.amount):
                raise Unclear(ask.WHO.of(text=said.span.text))
            self.manners.add("last")
            self.move.amount = self.move.amount or said.amount
        else:
            return False
        self.early |= said.early
        return True

    def _more_words(self, said: Statement) -> None:
        assert self.words is not None
        if self.words.text == "call" and said.text == "raise":
            self.words.text = "call_and_raise"
        elif self.words.text == "raise" and self.words.amount is None and not self.motions:
            self.words.amount, self.words.way = said.amount, said.way

    def _more_chips(self, said: Statement) -> None:
        last = self.motions[-1] if self.motions else None
        self.manners |= {"last"} if said.all_in else set()
        if (
            last is not None
            and len(set(self.motions[0].chips)) == 1
            and said.amount
            and said.amount < 20 * UNIT < self.motions[0].chips[0]
        ):
            said.amount = said.amount // UNIT * self.motions[0].chips[0]  # "Pone dos de mil, y después otras dos".
        if last is not None and said.chips and not last.chips and said.amount == last.amount and said.kind != "add":
            last.chips = said.chips  # The same chips, told one by one.
        elif (
            last is not None and said.kind == "piles" and last.chips and "again" not in self.manners and not said.count
        ):
            last.chips, last.amount = last.chips + said.chips, (last.amount or 0) + (said.amount or 0)
        elif last is not None and said.kind == "piles" and "again" not in self.manners and not said.count:
            raise Unclear(ask.HOW_MUCH.of(text=said.span.text))
        elif last is not None and said.kind == "put" and not (said.later or said.way or "again" in self.manners):
            raise Unclear(ask.WHO.of(text=said.span.text))  # Nothing says that it is a second motion.
        else:
            self.motions.append(said)

    @property
    def is_plain(self) -> bool:
        return self.words is None and not self.motions and "again" not in self.manners

    def told(self, betting: Betting, name: str) -> ChipsAndWords:
        in_front, motions, move, words = betting.in_front[self.seat], self.motions, self.move, self.words
        said: Any = (words.text or None) if words else None
        said_to = words.amount if words and said in (None, "raise") else None
        if said_to is not None and words is not None and words.way == "by":
            said_to += betting.bet
        if move is not None and (not motions or motions[0].kind == "add") and (move.amount or move.kind == "call"):
            whole_call = move.kind == "call" and not (move.amount and said == "all_in")
            total = betting.bet if whole_call else (move.amount or 0) + betting.bet * (move.way == "by")
            motions = [Statement("put", amount=total, way="to"), *motions]
        amounts = [each.amount or 0 for each in motions]
        if motions and not motions[0].chips and motions[0].way != "by" and in_front:
            amounts[0] -= in_front * self._is_a_total(motions[0], betting, name, said_to)
        for place, each in enumerate(motions):
            if place and each.way == "to":
                amounts[place] -= in_front + sum(amounts[:place])
        if min(amounts, default=1) <= 0 or ("again" in self.manners and len(amounts) < 2 and said_to is None):
            raise Unclear(ask.EACH_MOTION.of(name=name))
        if "one_motion" in self.manners and "again" not in self.manners and len(motions) > 1:
            raise Unclear(ask.EACH_MOTION.of(name=name))
        sums = {
            each + start for each in (sum(amounts), *amounts[:1]) for start in (0, in_front, in_front - betting.bet)
        }
        if move is not None and move.amount and amounts and move.amount not in sums | {said_to}:
            raise Unclear(ask.HOW_MUCH.of(text=move.span.text))  # The move and the chips do not agree.
        if self.total is not None and self.total.amount not in (sum(amounts) or said_to, in_front + sum(amounts)):
            raise Unclear(ask.EACH_MOTION.of(name=name))
        return ChipsAndWords(
            seat=self.seat, said=said, said_to=said_to, pushed=sum(amounts[:1]), more=sum(amounts[1:]),
            chips=motions[0].chips if motions else (), chips_first=self.chips_first and "together" not in self.manners,
        )  # fmt: skip

    def _is_a_total(self, motion: Statement, betting: Betting, name: str, said_to: int | None) -> bool:
        """Whether an amount takes in the chips that were already in front."""
        amount, spoken = motion.amount or 0, self.words is not None and self.words.text != "raise"
        if motion.way == "to" or amount in (betting.bet, said_to):
            return True
        if amount == betting.owed(self.seat) or amount <= betting.in_front[self.seat] or spoken or said_to:
            return False
        if (
            not self.manners - {"plenty"}
            and self.words is None
            and len(self.motions) == 1
            and amount >= 2 * betting.bet
        ):
            return True  # A full raise either way, and amounts are told as totals.
        values = {"name": name, "amount": in_units(amount)}
        instead = () if self.words else (ask.PUTS_MORE.of(**values), ask.PUTS_IN_ALL.of(**values))
        raise Unclear(ask.ADDED_OR_TOTAL.of(**values), instead)


def comes_to(act: ChipsAndWords, betting: Betting) -> tuple[str, int]:
    """Roughly the move that it makes: enough to follow whose turn it is. The floor's rules say what it really is."""
    total = betting.in_front[act.seat] + act.pushed
    if act.said in ("fold", "check"):
        return act.said, 0
    if act.said == "all_in":
        return "raise", betting.most(act.seat) or total
    if act.said == "raise" or act.said_to:
        return "raise", act.said_to or max(total, 2 * betting.bet)
    calls = act.said is not None or total <= betting.bet or (betting.owed(act.seat) and len(act.chips) == 1)
    return ("call", betting.bet) if calls else ("raise", total)


def is_unremarkable(act: ChipsAndWords, betting: Betting, big_blind: int) -> bool:
    """Words and chips that agree on an ordinary move."""
    kind, to = comes_to(act, betting)
    total, owed = betting.in_front[act.seat] + act.pushed, betting.owed(act.seat)
    if (
        act.more
        or act.said == "call_and_raise"
        or (act.pushed and total != to)
        or (act.said == "raise" and not act.said_to and not act.pushed)
    ):
        return False
    return {"fold": True, "check": not owed, "call": bool(owed)}.get(
        kind, to >= max(2 * betting.bet, big_blind) or to == betting.most(act.seat)
    )
