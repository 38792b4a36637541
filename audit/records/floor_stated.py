"""Follows the incidents and the rulings that a record states."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from tallador.audit.hands.examiner import Examiner
from tallador.events.floor import RemedyKind
from tallador.events.incidents import (
    BadStreet,
    ChipsAndWords,
    EarlyStreet,
    HiddenChip,
    Incident,
    LostCards,
    OutOfTurn,
)
from tallador.histories.record import MOVES, Kind, Step
from tallador.rules.commands import Act, ApplyRemedy, CallFloor, Command, Notice
from tallador.rules.decide import judge
from tallador.rules.floor.calls import ruling_due, ruling_on
from tallador.rules.messages import floor as say

_WORDS_TO_MOVES: Final[dict[str, Kind]] = {
    "fold": "fold",
    "check": "check",
    "call": "call",
    "call_and_raise": "call",
    "all_in": "all_in",
}


class StatedFloor:
    """`ahead` holds the steps still to be played. What a ruling accounts for is taken out of it."""

    def __init__(self, examiner: Examiner, ahead: list[Step], at: int) -> None:
        self.lost_track = False  # The record goes on in a way that cannot be followed.
        self._examiner = examiner
        self._table = examiner.table
        self._ahead = ahead
        self._at = at
        self._has_rulings = any(step.kind == "ruled" for step in ahead)
        self._unnoticed: list[Step] = []  # The dealer's errors, which change nothing until someone speaks up.

    def _give(self, command: Command, step: Step | None) -> bool:
        return self._examiner.carry_out(command, self._at, step.index if step else None, step.line if step else None)

    def _possible(self, incident: Incident) -> bool:
        return not judge(self._table, CallFloor(incident), self._at)

    def _take(self, step: Step) -> Step:
        self._ahead[:] = [each for each in self._ahead if each is not step]
        return step

    def _until(self, stop: Callable[[Step], bool]) -> tuple[list[Step], Step | None]:
        """The steps before the first that stops, and that one."""
        for place, step in enumerate(self._ahead):
            if stop(step):
                return self._ahead[:place], step
        return self._ahead.copy(), None

    def incident(self, step: Step) -> None:
        incident = step.incident
        assert incident is not None
        if (isinstance(incident, ChipsAndWords) and incident.seat != self._table.turn.to_act) or (
            isinstance(incident, ChipsAndWords) and step.amount and self._is_a_plain_raise(incident)
        ):
            self._ahead.insert(0, self._as_a_move(step, incident))
        elif isinstance(incident, ChipsAndWords):
            self._give(CallFloor(self._with_what_followed(incident)), step)
        elif isinstance(incident, LostCards | HiddenChip):
            self._give(CallFloor(incident), step)
        else:
            self._unnoticed.append(step)

    def _is_a_plain_raise(self, act: ChipsAndWords) -> bool:
        """A lawful total was announced as one, no chips say otherwise, and the floor was not asked."""
        table = self._table
        total = table.pot.in_front(act.seat) + act.pushed + act.more
        agrees = not act.pushed or (total == act.said_to and not act.chips_first)
        if self._has_rulings or act.said != "raise" or act.said_to is None or not agrees:
            return False
        return not judge(table, Act(act.seat, "raise" if table.reopen.bet else "bet", act.said_to), self._at)

    def _as_a_move(self, step: Step, act: ChipsAndWords) -> Step:
        """Out of turn, all that matters yet is which move was meant."""
        table = self._table
        total = table.pot.in_front(act.seat) + act.pushed
        kind = _WORDS_TO_MOVES.get(act.said or "")
        if (
            kind is None
            and act.said is None
            and table.reopen.bet
            and (len(act.chips) == 1 or total <= table.reopen.bet)
        ):
            kind = "call"
        to = None if kind else act.said_to or max(total, table.reopen.bet + table.reopen.full_raise)
        return replace(step, kind=kind or "bet_or_raise", seat=act.seat, amount=to, incident=None)

    def _with_what_followed(self, act: ChipsAndWords) -> ChipsAndWords:
        """Unless the floor came at once, the record may show that it was played as it was pushed."""
        if not self._possible(act):
            return act
        unnoticed, _ = self._until(lambda step: step.kind in ("noticed", "ruled"))
        round_left = next((place for place, step in enumerate(unnoticed) if step.kind in ("board", "show")), None)
        ruling, total = ruling_on(self._table, act), self._table.pot.in_front(act.seat) + act.pushed + act.more
        calls = [step for step in unnoticed[:round_left] if step.kind == "call" and step.seat != act.seat]
        if ruling.finding.message.weight == "note":
            as_pushed = any(step.amount == total != ruling.remedy.to for step in calls)
        else:
            as_pushed = not any(step.amount == ruling.remedy.to for step in calls) and not self._restated(act.seat)
        as_pushed = as_pushed and bool(act.pushed)
        return replace(act, called=as_pushed and bool(calls), too_late=as_pushed and round_left is not None)

    def _restated(self, seat: int) -> Step | None:
        """The same player's move straight after an act says what it was taken for."""
        _, step = self._until(lambda step: step.kind != "noticed")
        return step if step is not None and step.kind in MOVES and step.seat == seat else None

    def noticed(self, step: Step | None) -> None:
        """With no step, the record is about to end."""
        while self._unnoticed and self._table.turn.in_hand:
            self._leave_as_it_is()
            told = self._unnoticed.pop(0)
            assert told.incident is not None
            self._give(CallFloor(told.incident), told)
        if step is not None and step.kind == "noticed":
            self._give(Notice(), step)

    def ruled(self, step: Step) -> None:
        self.noticed(step)
        remedies = self._examiner.remedies
        if ruling_due(self._table) is None and remedies.as_played:
            incident = remedies.as_played[-1].incident
            if isinstance(incident, ChipsAndWords | OutOfTurn | EarlyStreet) or not self._possible(incident):
                self._ruled_afterwards(step)
                return
            self._give(CallFloor(incident), step)
        if ruling_due(self._table) is None and step.remedy in ("stands", "repay", "back_up"):
            return  # It only confirms what the steps show.
        self._apply(step.remedy, step)

    def _ruled_afterwards(self, step: Step) -> None:
        kind = step.remedy or "stands"
        self._give(Notice(), step)
        due = self._examiner.remedies.told_afterwards(kind, step.by, step.why)
        if due is not None:
            wrong = say.WRONG_REMEDY.of(applied=say.REMEDY_NAMES[kind], due=due.words.phrase)
            self._examiner.report(wrong, step.index, step.line).remedy = due
        self.lost_track = kind != "stands"

    def _apply(self, kind: RemedyKind | None, step: Step) -> None:
        incident, cards = self._table.floor.incident, step.cards
        if kind == "redeal" and isinstance(incident, BadStreet) and incident.street == "flop":
            due = ruling_on(self._table, incident).remedy.kind
            kind = "scramble" if due == "scramble" and self._shares_cards(incident) else kind
        if kind == "scramble" and not cards:
            _, following = self._until(lambda step: step.kind != "noticed")
            cards = self._take(following).cards if following is not None and following.kind == "board" else ()
        to = step.amount if kind == "raise" else None
        if not self._give(ApplyRemedy(kind, to, cards, step.by, step.why), step):
            self.lost_track = ruling_due(self._table) is not None
        elif isinstance(incident, HiddenChip) and not incident.counted:
            self.lost_track = True  # The record's stacks leave those chips out.

    def _shares_cards(self, incident: BadStreet) -> bool:
        """A flop that is "dealt again" from the same cards was scrambled."""
        _, flop = self._until(lambda step: step.kind == "board")
        return flop is not None and len(set(flop.cards) & set(incident.cards or self._table.cards.board)) >= 2

    def _leave_as_it_is(self) -> None:
        if self._table.floor.incident is not None:
            self._give(ApplyRemedy("stands", inferred=True), None)
