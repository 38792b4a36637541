"""Turns the rules' objections to each command into the findings of one hand, without their echoes."""

from tallador.audit.floor.remedies import Remedies
from tallador.audit.hands.findings import Finding, HandAudit, Owed, Severity
from tallador.events.cards import UNKNOWN
from tallador.events.hand import HandStarted
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.commands import (
    Act,
    ApplyRemedy,
    CallFloor,
    Command,
    DealBoard,
    DealHoleCards,
    Notice,
    PayPot,
    Post,
    ReturnBet,
    StartHand,
)
from tallador.rules.decide import judge, record
from tallador.rules.floor.as_played import whose_fault
from tallador.rules.floor.calls import ruling_due, ruling_on
from tallador.rules.floor.so_far import substantial_among
from tallador.rules.hand.options import Options
from tallador.rules.messages.dealing import CARD_TOO_EARLY
from tallador.rules.messages.paying import BETTING_NOT_OVER
from tallador.rules.pot.paying import is_guesswork
from tallador.rules.pot.rake import rake_allowed
from tallador.rules.pot.reckoning import lawful, reckon
from tallador.rules.ruling import Ruling


class Examiner:
    def __init__(self, table: Table, audit: HandAudit) -> None:
        self.table = table
        self.audit = audit
        self.remedies = Remedies(table, audit)
        self._said: set[object] = set()
        self._skipped: int | None = None  # A seat whose turn was taken by another, and who has not acted since.
        self._skipped_at = 0  # The version before that.
        self.set_aside: list[tuple[int, Command]] = []  # What had no events, and the version at which it came.

    def carry_out(self, command: Command, at: int, step: int | None = None, line: int | None = None) -> bool:
        """Judges the command, and records it whatever the ruling. False if it has no events."""
        table = self.table
        if not self.examine(command, at, step, line):
            self.set_aside.append((table.version, command))
            return False
        table.extend(record(table, command, at))
        return True

    def examine(self, command: Command, at: int, step: int | None = None, line: int | None = None) -> bool:
        """Notes what is wrong with the command. False if it cannot even be recorded."""
        faults = judge(self.table, command, at)
        recordable = True
        for ruling in faults:
            recordable = recordable and ruling.message.weight != "impossible"
            if not self._is_echo(ruling, command):
                self.report(ruling, step, line, command)
        if isinstance(command, Act):
            if command.seat == self._skipped:
                self._skipped = None
        elif recordable:
            self._follow_the_floor(command, step, line)
            self._note_limits(command, faults)
        return recordable

    def _follow_the_floor(self, command: Command, step: int | None, line: int | None) -> None:
        match command:
            case CallFloor():
                ruling = ruling_on(self.table, command.incident)
                finding = self.remedies.already_found(command.incident)
                finding = finding or self._add(ruling.finding, step, line, command, None)
                self.remedies.floor_called(finding, command.incident, ruling)
            case ApplyRemedy():
                self.remedies.applying(command)
                due = ruling_due(self.table)
                if (command.kind or (due and due.remedy.kind)) == "void":
                    started = self.table.log[self.table.hand_began - 1]
                    assert isinstance(started, HandStarted)
                    stacks = dict(zip(started.seats, started.stacks, strict=False))
                    self.audit.stacks = [stacks.get(seat) for seat in self.audit.players]
            case Notice():
                self.remedies.notice()

    def report(
        self,
        ruling: Ruling,
        step: int | None = None,
        line: int | None = None,
        command: Command | None = None,
        severity: Severity | None = None,
    ) -> Finding:
        finding = self._add(ruling, step, line, command, severity)
        self.remedies.found(finding, command)
        return finding

    def _add(
        self, ruling: Ruling, step: int | None, line: int | None, command: Command | None, severity: Severity | None
    ) -> Finding:
        table, audit = self.table, self.audit
        to_act = table.turn.to_act
        # A player whom the dealer passed over is named in the ruling, and is not at fault.
        passed_over = ruling.message in (CARD_TOO_EARLY, BETTING_NOT_OVER)
        finding = Finding(
            citation=Citation(ruling, audit.terms, audit.seat_names),
            severity=severity or ("note" if ruling.message.weight == "note" else "violation"),
            seat=None if passed_over else ruling.seat or getattr(command, "seat", None),
            step=step,
            line=line,
            version=table.version,
            options=None if to_act is None else Options(table, to_act),
            at_stake=_at_stake(table, ruling, command),
            by=whose_fault(command, ruling),
            players={seat: table.seats.player(seat) for seat in table.seats.occupied},
        )
        audit.findings.append(finding)
        return finding

    def _is_echo(self, ruling: Ruling, command: Command) -> bool:
        rule, numbers = ruling.rule, ruling.numbers
        if rule == "floor.remedy" and command.inferred:  # The record does not say that the floor ruled at all.
            return True
        if rule == "turn.order" and self.table.turn.queue:
            return self._is_the_same_skip(ruling)
        if rule == "feature.not-described":
            return self._said_before(numbers["feature"])
        if rule.startswith("pot.") and "shares" in numbers:  # Off by just the chips that were miscounted before.
            return numbers["at_stake"] in self._miscounts()
        if rule == "fee.rake" and type(command) is PayPot and isinstance(command.rake, int) and self._miscounts():
            # Those chips can make a lawful rake look as if it came from the wrong pot.
            return command.rake <= sum(rake_allowed(self.table, self.table.pot.pots()))
        if rule == "card.duplicate":
            return self._said_before(numbers["card"])
        if ruling.message.weight == "impossible":
            return self._said_before(ruling.message)
        return rule in ("showdown.order", "pot.uncalled", "table.size") and self._said_before(rule)

    def _is_the_same_skip(self, ruling: Ruling) -> bool:
        table, waiting = self.table, self.table.turn.queue[0]
        if waiting == self._skipped and waiting == ruling.numbers.get("due_seat", ruling.seat):
            # Short of substantial action the round could still be finished, so a card is a fault of its own.
            went_by = table.log[self._skipped_at :]
            return ruling.message is not CARD_TOO_EARLY or substantial_among(table.rulebook.conventions, went_by)
        if "due_seat" in ruling.numbers:
            self._skipped, self._skipped_at = waiting, table.version
        return False

    def _miscounts(self) -> list[int]:
        return [finding.at_stake for finding in self.audit.findings if _is_miscount(finding.citation.ruling)]

    def _said_before(self, subject: object) -> bool:
        said = subject in self._said
        self._said.add(subject)
        return said

    def _note_limits(self, command: Command, faults: list[Ruling]) -> None:
        if type(command) is DealBoard:
            self._skipped = None
            if command.inferred:
                self.unchecked("burns")
            if UNKNOWN in command.cards:
                self.unchecked("unknown_cards")
        elif type(command) is DealHoleCards:
            if command.inferred:
                self.unchecked("deal_order")
            if UNKNOWN in command.cards:
                self.unchecked("unknown_cards")
        elif type(command) is StartHand and command.inferred:
            self.unchecked("previous_hand")
        elif type(command) is PayPot:
            self._settle(command, any(ruling.message.weight != "note" for ruling in faults))

    def unchecked(self, what: str) -> None:
        if what not in self.audit.unchecked:
            self.audit.unchecked.append(what)

    def _settle(self, command: PayPot, faulty: bool) -> None:
        table, audit = self.table, self.audit
        live = table.turn.live
        if command.awards is not None and not faulty and (len(live) < 2 or table.cards.all_known(live)):
            self._note_stacks(command, command.awards)
            return
        payout = lawful(table, command) if faulty else reckon(table, command)
        paid = payout.due if command.awards is None else command.awards
        due = payout.due if faulty else paid
        if payout.unknown_cards:
            self.unchecked("winner")
        if faulty and payout.differences(paid) and not is_guesswork(payout):
            audit.payout = [
                Owed(seat, name, paid.get(seat, 0), due.get(seat, 0)) for seat, name in audit.players.items()
            ]
        self._note_stacks(command, due)

    def _note_stacks(self, command: PayPot, due: dict[int, int]) -> None:
        stack, side_deals = self.table.seats.stack, command.cash_outs or {}
        if command.inferred:
            self.unchecked("payout")
        self.audit.stacks = [stack(seat) + due.get(seat, 0) + side_deals.get(seat, 0) for seat in self.audit.players]


def _is_miscount(ruling: Ruling) -> bool:
    """A call or a returned bet of the wrong amount."""
    return ruling.rule in ("pot.uncalled", "move.available") and "due" in ruling.numbers


def _at_stake(table: Table, ruling: Ruling, command: Command | None) -> int:
    """The chips that the fault moved or mispaid; failing that, the pot that it bears on."""
    numbers = ruling.numbers
    if "at_stake" in numbers:
        return int(numbers["at_stake"])
    if ruling.rule == "fee.rake" and "rake" in numbers:
        return int(numbers["rake"] - numbers.get("most", 0))
    for given in ("amount", "stack", "paid", "to"):
        if given in numbers and "due" in numbers:
            return abs(int(numbers[given] - numbers["due"]))
    if isinstance(command, Act) and command.to is not None:
        return max(0, command.to - table.pot.in_front(command.seat))
    if isinstance(command, Post | ReturnBet) and command.amount is not None:
        return command.amount
    return table.pot.total
