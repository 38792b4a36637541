"""Turning what a player said and pushed into a move."""

from dataclasses import replace

from tallador.events.base import Event
from tallador.events.floor import HandKilled
from tallador.events.hand import Raised
from tallador.events.incidents import ChipsAndWords
from tallador.projections.table import Table
from tallador.rules.commands import Act, ApplyRemedy
from tallador.rules.floor.remedy import FloorRuling, Remedy, tda
from tallador.rules.floor.so_far import this_round
from tallador.rules.hand.betting import judge_move, nearest_move, record_move
from tallador.rules.hand.options import Options
from tallador.rules.hand.reasons import absence, bet_too_small, raise_barred, raise_clause, raise_sizes
from tallador.rules.messages import betting, remedies
from tallador.rules.messages import floor as say
from tallador.rules.ruling import Ruling


def faults(table: Table, act: ChipsAndWords) -> list[Ruling]:
    seat, chip = act.seat, table.terms.chip
    wrong_moment = judge_move(table, Act(seat, "fold"), table.clock.now) or absence(table, seat)
    if wrong_moment:
        return wrong_moment
    options, pushed = Options(table, seat), act.pushed + act.more
    if act.said is None and act.said_to is None and not act.pushed:
        return [say.NO_ACT.of(seat=seat)]
    if act.chips and (sum(act.chips) != act.pushed or min(act.chips) < 1):
        return [say.CHIPS_DO_NOT_ADD_UP.of(chips=sum(act.chips), pushed=act.pushed)]
    if options.in_front + pushed > options.most:
        return [say.CHIPS_NOT_HELD.of(seat=seat, pushed=pushed, held=options.most - options.in_front)]
    if options.in_front + pushed < options.most and any(each % chip for each in (act.pushed, act.more, *act.chips)):
        return [betting.NOT_WHOLE_CHIPS.of(seat=seat, to=pushed, chip=chip)]
    return []


def ruling(table: Table, act: ChipsAndWords) -> FloorRuling:
    return _Reading(table, act).ruling()


def carry_out(table: Table, act: ChipsAndWords, remedy: ApplyRemedy, at: int) -> list[Event]:
    options = Options(table, act.seat)
    match remedy.kind:
        case "dead_hand":
            return [HandKilled(at, act.seat, min(act.pushed, options.to_call) if act.said is None else 0)]
        case "call" | "check":
            move = nearest_move(table, act.seat, options.in_front + options.to_call)
        case "raise":
            move = nearest_move(table, act.seat, remedy.to or max(_as_played(act, options), options.least))
        case _:
            move = nearest_move(table, act.seat, _as_played(act, options))
    return record_move(table, move, at)


def _as_played(act: ChipsAndWords, options: Options) -> int:
    return min(options.most, options.in_front + act.pushed + act.more if act.pushed else act.said_to or 0)


class _Reading:
    def __init__(self, table: Table, act: ChipsAndWords) -> None:
        self.table, self.act, self.seat = table, act, act.seat
        self.options = Options(table, act.seat)
        self.bet = table.reopen.bet
        self.call = self.options.in_front + self.options.to_call
        self.first_motion = self.options.in_front + act.pushed

    def ruling(self) -> FloorRuling:
        act = self.act
        spoke = act.said is not None or act.said_to is not None
        words_count = spoke and not (act.chips_first and act.pushed)
        finding, remedy = self._words() if words_count else self._chips()
        amount_said = words_count and (act.said != "raise" or act.said_to is not None)
        if act.more and not amount_said and self.first_motion + act.more > self.call:
            finding = say.STRING_BET.of(seat=self.seat, first=act.pushed, more=act.more)
            remedy = replace(remedy, source=None)  # TDA 42 and 56 forbid it, and give no remedy.
        elif spoke and not words_count and finding.message.weight == "note":
            finding, remedy = say.CHIPS_CAME_FIRST.of(seat=self.seat), replace(remedy, source=tda("40"))
        if act.too_late and finding.message is not betting.ONLY_A_CALL:
            source = tda("52-A") if finding.rule in ("raise.minimum", "bet.minimum") else None
            remedy = Remedy("stands", remedies.STANDS_AFTER_THE_CARD.of(), source)
        return FloorRuling(finding, "player", remedy)

    # Words

    def _words(self) -> tuple[Ruling, Remedy]:
        act, spoken = self.act, say.WORDS_COUNT.of(seat=self.seat)
        match act.said:
            case "fold":
                return spoken, self._fold(tda("40"))
            case "check" if self.options.to_call:
                return say.CHECKED_A_BET.of(seat=self.seat, bet=self.bet), self._call_or_fold(tda("55"))
            case "check":
                return spoken, self._call(tda("40"))
            case "call" | "call_and_raise" if not self.options.to_call:
                return say.CALLED_NO_BET.of(seat=self.seat), self._call(tda("55"))
            case "call" if 0 < act.pushed + act.more < self.options.to_call:
                return self._short_call_finding(), self._call(tda("51"))
            case "call":
                return spoken, self._call(tda("40, 51-A"))
            case "call_and_raise":
                return say.CALL_CAME_FIRST.of(seat=self.seat), self._call(tda("40, 51-A"))
            case "all_in":
                return self._lift(self.options.most, spoken, tda("40"))
            case "raise":
                return self._said_raise()
        return self._amount(min(act.said_to or 0, self.options.most), spoken, tda("40"))

    def _said_raise(self) -> tuple[Ruling, Remedy]:
        act, options = self.act, self.options
        if act.said_to is not None:
            to, finding, source = act.said_to, say.AMOUNT_SAID.of(seat=self.seat, to=act.said_to), tda("43-B")
        elif len(act.chips) == 1:
            to, finding, source = act.pushed, say.ONE_CHIP_AFTER_RAISE.of(seat=self.seat, chip=act.pushed), tda("44")
        else:
            to, finding, source = self.first_motion, say.RAISE_SAID.of(seat=self.seat), tda("43" if self.bet else "55")
        if act.said_to is not None and to < options.least and options.may_raise:
            finding, source = self._too_small(to), tda("43-A" if self.bet else "52-A")
        return self._lift(max(to, options.least), finding, source)

    # Chips

    def _chips(self) -> tuple[Ruling, Remedy]:
        act, total = self.act, self.first_motion
        if act.more and total + act.more <= self.call:  # A call may take several motions.
            total += act.more
        if len(act.chips) == 1 and self.options.to_call and total >= self.call:
            return say.ONE_CHIP_CALLS.of(seat=self.seat, chip=act.pushed), self._call(tda("44"))
        if len(act.chips) == 1 and not self.bet:
            return self._amount(total, say.ONE_CHIP_BETS.of(seat=self.seat, chip=act.pushed), tda("44"))
        if len(act.chips) > 1 and total > self.call > self.options.in_front:
            return self._several_chips(total)
        return self._amount(total, say.PUSHED.of(seat=self.seat, pushed=act.pushed), tda("45"))

    def _several_chips(self, total: int) -> tuple[Ruling, Remedy]:
        seat, smallest = self.seat, min(self.act.chips)
        if total - smallest < self.call:
            return say.EVERY_CHIP_NEEDED.of(seat=seat, smallest=smallest), self._call(tda("45"))
        if total == self.options.most:
            return self._lift(total, say.LAST_CHIPS.of(seat=seat), tda("45"))
        finding = say.SEVERAL_CHIPS.of(seat=seat, growth=total - self.bet, full_raise=self.table.reopen.full_raise)
        if total >= self.options.least or self._half_a_raise(total):
            return self._lift(max(total, self.options.least), finding, self._half_rule_source("45"))
        return finding, self._call(self._half_rule_source("45"))

    # An amount alone

    def _amount(self, to: int, finding: Ruling, source: str) -> tuple[Ruling, Remedy]:
        options = self.options
        if to < self.call:
            return self._short_call_finding(), self._short_call()
        if to == self.call:
            return finding, self._call(source)
        if to >= options.least or not options.may_raise:
            return self._lift(to, finding, source)
        if self.act.called or not self.bet:
            return self._too_small(to), self._raise(options.least, tda("52-A"))
        source_of_half = self._half_rule_source("43-A")
        if self._half_a_raise(to):
            return self._too_small(to), self._raise(options.least, source_of_half)
        return self._too_small(to), self._call(source_of_half)

    def _half_a_raise(self, to: int) -> bool:
        return self.table.rulebook.conventions.half_rule and 2 * (to - self.bet) >= self.table.reopen.full_raise

    def _half_rule_source(self, rule: str) -> str | None:
        return tda(rule) if self.table.rulebook.conventions.half_rule else None

    def _too_small(self, to: int) -> Ruling:
        if not self.bet:
            return bet_too_small(self.table, self.seat, to)
        return betting.RAISE_TOO_SMALL[raise_clause(self.table)].of(seat=self.seat, to=to, **raise_sizes(self.table))

    def _lift(self, to: int, finding: Ruling, source: str | None) -> tuple[Ruling, Remedy]:
        """A bet or a raise, unless one is barred."""
        options, said = self.options, self.act.said
        if options.may_raise:
            return finding, self._raise(to, source)
        if options.most <= self.call:
            return finding, self._call(source)
        if options.no_opponent and (said != "raise" or to >= options.most):
            return betting.ONLY_A_CALL.of(seat=self.seat, call=self.call), self._call(None)
        return raise_barred(self.table, options)[0], self._call(None)

    def _short_call_finding(self) -> Ruling:
        return say.SHORT_CALL.of(seat=self.seat, to=self.first_motion + self.act.more, call=self.call)

    def _short_call(self) -> Remedy:
        raised = any(isinstance(event, Raised) for event in this_round(self.table))
        if len(self.table.turn.live) == 2 or not raised:
            return self._call(tda("51"))
        return self._call_or_fold(tda("51"))

    # Remedies

    def _call(self, source: str | None) -> Remedy:
        returned, added = self._difference(self.call)
        if not self.options.to_call:
            words = remedies.CHECKS.of(seat=self.seat, chips=remedies.chips_to_move(returned, 0))
            return Remedy("check", words, source, self.seat, returned=returned)
        words = remedies.CALLS.of(seat=self.seat, to=self.call, chips=remedies.chips_to_move(returned, added))
        return Remedy("call", words, source, self.seat, self.call, returned, added)

    def _raise(self, to: int, source: str | None) -> Remedy:
        options = self.options
        to = options.most if to >= options.most else max(options.least, to - to % self.table.terms.chip)
        returned, added = self._difference(to)
        words = (remedies.RAISES if self.bet else remedies.BETS).of(
            seat=self.seat,
            to=to,
            all_in=remedies.ALL_IN if to == options.most else "",
            chips=remedies.chips_to_move(returned, added),
            callers=remedies.CALLERS_MAKE_IT_UP if self.act.called and added else "",
        )
        return Remedy("raise", words, source, self.seat, to, returned, added)

    def _fold(self, source: str) -> Remedy:
        pushed = self.act.pushed + self.act.more
        left = min(self.act.pushed, self.options.to_call) if self.act.said is None else 0
        words = remedies.FOLDS_LEAVING if left else remedies.FOLDS
        return Remedy("dead_hand", words.of(seat=self.seat, left=left), source, self.seat, returned=pushed - left)

    def _call_or_fold(self, source: str) -> Remedy:
        choices = (self._call(source), self._fold(source))
        words = remedies.CALL_OR_FOLD.of(seat=self.seat, to=self.call)
        return Remedy("floor_decides", words, source, self.seat, choices=choices)

    def _difference(self, to: int) -> tuple[int, int]:
        """What comes back, and what must be added."""
        out = self.first_motion + self.act.more
        return max(0, out - to), max(0, to - out)
