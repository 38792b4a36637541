"""Works out the incidents and the rulings that a record only shows, by the way that its play goes on."""

from typing import Final

from msgspec.structs import replace

from tallador.audit.records.floor_stated import StatedFloor
from tallador.audit.records.moves import act_for
from tallador.events.floor import RemedyKind
from tallador.events.incidents import (
    BadStreet,
    ChipsAndWords,
    EarlyMove,
    EarlyStreet,
    Incident,
    LostCards,
    OutOfTurn,
)
from tallador.histories.record import MOVES, Step
from tallador.rules.commands import Act, ApplyRemedy, CallFloor, Move
from tallador.rules.decide import judge, record
from tallador.rules.floor.as_played import incident_in
from tallador.rules.floor.calls import ruling_due, ruling_on
from tallador.rules.floor.out_of_turn import ripe_move
from tallador.rules.floor.so_far import is_substantial
from tallador.rules.hand.dealing import next_street

_WITHIN_A_ROUND: Final = MOVES | {"noticed"}
_TAKEN_FOR: Final[dict[Move, RemedyKind]] = {
    "fold": "dead_hand",
    "check": "check",
    "call": "call",
    "bet": "raise",
    "raise": "raise",
}


class ShownFloor(StatedFloor):
    def before(self, step: Step | None) -> bool:
        """Applies what is waiting for a ruling, so that this step can be played. True if that used the step up."""
        table = self._table
        if step is not None and step.kind in ("noticed", "ruled", "not_covered"):
            return False
        if step is not None and table.floor.incident is not None and self._go_on(table.floor.incident, step):
            return True
        while table.floor.incident is None and (held := ripe_move(table)) is not None:
            due = ruling_due(table)
            assert due is not None
            if step is None or step.kind not in MOVES or step.seat != held.seat or due.remedy.kind == "released":
                self._give(ApplyRemedy(inferred=True), None)
                continue
            made = act_for(table, held.seat, step)
            same = made.move == held.move and (made.move == "call" or made.to in (held.to, due.remedy.to))
            self._give(ApplyRemedy("binding" if same else "released"), step)
            return same
        return False

    def _go_on(self, incident: Incident, step: Step) -> bool:
        remedy = ruling_on(self._table, incident).remedy
        if isinstance(incident, ChipsAndWords) and step.kind in MOVES and step.seat == incident.seat:
            move = act_for(self._table, incident.seat, step)
            kind = _TAKEN_FOR[move.move]
            self._give(ApplyRemedy(kind, move.to if kind == "raise" else None), step)
            return True
        if isinstance(incident, BadStreet) and step.kind == "board" and self._repeats(incident.street, step):
            self._ahead.insert(0, step)
            self._apply("redeal", replace(step, cards=()))
            return True
        if not isinstance(incident, ChipsAndWords | LostCards):
            self._leave_as_it_is()
        elif remedy.choices:
            self.lost_track = True
        else:
            self._give(ApplyRemedy(inferred=True), None)
            self._make_up_calls(incident)
        return False

    def _make_up_calls(self, incident: Incident) -> None:
        """Whoever called the wrong amount calls the right one."""
        if isinstance(incident, ChipsAndWords) and not incident.too_late:
            for step in self._until(lambda step: step.kind not in _WITHIN_A_ROUND)[0]:
                if step.kind == "call" and incident.called:
                    step.amount = step.added = None

    def finish(self, paid: bool) -> None:
        """The record has no more steps."""
        self.before(None)
        self.noticed(None)
        incident = self._table.floor.incident
        if incident is not None and (paid or isinstance(incident, LostCards)):
            self._go_on(incident, Step("pot"))
            self.before(None)

    def takes_move(self, move: Act, step: Step) -> bool:
        """True if the move is irregular and the record shows what the floor did about it."""
        if move.seat != self._table.turn.to_act:
            return self._takes_early_move(move, step)
        if not self._has_rulings:
            return False
        between, ruling = self._until(lambda each: each.kind not in _WITHIN_A_ROUND)
        if ruling is None or ruling.kind != "ruled":
            return False
        faults = judge(self._table, move, self._at)
        incident = incident_in(self._table, move, faults[0]) if faults else None
        if not isinstance(incident, ChipsAndWords) or not self._possible(incident):
            return False
        incident = replace(incident, called=any(each.kind == "call" for each in between))
        self._give(CallFloor(incident), step)
        self._apply(self._take(ruling).remedy, ruling)
        for each in between:
            if each.kind == "call" and ruling.remedy != "stands":
                each.amount = each.added = None
        return True

    def _takes_early_move(self, move: Act, step: Step) -> bool:
        table, queue = self._table, self._table.turn.queue
        if move.seat not in queue:
            return False
        skipped = (0, *queue[: queue.index(move.seat)])
        between, end = self._until(
            lambda each: each.kind != "noticed" and (each.kind not in MOVES or each.seat in skipped)
        )
        if end is None or (end.kind not in MOVES and end.kind != "ruled"):
            return False
        later = [each for each in between if each.kind in MOVES]
        played = table.copy()
        moves: list[EarlyMove] = []
        for each in (step, *later):
            made = act_for(played, each.seat or move.seat, each)
            moves.append(EarlyMove(made.seat, made.move, made.to))
            if not self._possible(OutOfTurn(moves=tuple(moves))):
                return False
            played.extend(record(played, made, self._at))
        incident = OutOfTurn(moves=tuple(moves))
        self._give(CallFloor(incident), step)
        for each in between:
            self._take(each)
        if end.kind == "ruled":
            self._apply(self._take(end).remedy, end)
        else:
            self._give(ApplyRemedy("back_up" if ruling_on(table, incident).remedy.choices else None), end)
        return True

    def takes_board(self, step: Step) -> bool:
        """True if this street is early and was taken back, or is a bad one dealt again."""
        table, remedies = self._table, self._examiner.remedies
        wrong = [each.incident for each in remedies.as_played] + [each.incident for each in self._unnoticed]
        bad = [each for each in wrong if isinstance(each, BadStreet) and each.street == table.turn.street]
        if bad and self._repeats(table.turn.street, step):
            self.noticed(None)
            if table.floor.incident is None:
                self._give(CallFloor(bad[-1]), step)
            self._ahead.insert(0, step)
            return True
        return bool(table.turn.queue) and self._takes_early_street(step)

    def _repeats(self, street: str, step: Step) -> bool:
        return step.street == street if step.street else street == "flop" and len(step.cards) >= 3

    def _takes_early_street(self, step: Step) -> bool:
        table = self._table
        street = next_street(table)
        between, end = self._until(lambda each: each.kind in ("ruled", "board"))
        if end is None or (end.kind == "board" and not self._repeats(street, end)):
            return False
        on_it = [each for each in between if each.kind in MOVES]
        if end.kind == "board" or (on_it and on_it[0].seat == table.turn.to_act):
            # The round is taken up again where the skipped player acts.
            on_it = on_it[
                : next((n for n, each in enumerate(on_it) if each.seat in (0, table.turn.to_act)), len(on_it))
            ]
        with_chips = any(each.kind not in ("fold", "check") for each in on_it)
        too_late = is_substantial(table.rulebook.conventions, len(on_it), with_chips)
        incident = EarlyStreet(cards=step.cards[:4], too_late=too_late)
        if not self._possible(incident) or (end.kind == "ruled" and end.remedy == "stands"):
            return False
        self._give(CallFloor(incident), step)
        for each in on_it:
            self._take(each)
        if end.kind == "ruled":
            self._apply(self._take(end).remedy, end)
        else:
            self._give(ApplyRemedy("redeal"), end)
        return True
