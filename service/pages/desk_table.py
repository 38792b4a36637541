"""The table on which the desk builds a hand by taps. It is not stored: the notes are all there is of it."""

from collections.abc import Sequence
from io import BytesIO
from typing import Final

from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.record_audit import audit_records
from tallador.events.hand import HandEnded, PotAwarded, RakeTaken
from tallador.events.incidents import ChipsAndWords
from tallador.events.opening.rulebooks import Rulebook
from tallador.histories.detect import read_stream
from tallador.histories.notes.from_log import notes_of_hand
from tallador.histories.notes.writer import write_notes
from tallador.histories.record import HandRecord, Player
from tallador.pages.console import console_view
from tallador.projections.table import Table
from tallador.rules.citation import Refused
from tallador.rules.commands import CallFloor, Command
from tallador.rules.decide import decide
from tallador.rules.floor.so_far import moves_among
from tallador.rules.ruling import Ruling
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text
from tallador.views.scene import Json

_ORDERS: Final = ("act", "deal", "board", "show", "muck", "pay", "call_floor", "apply_remedy")

_NOT_READ = Text(
    "The table comes back once the notes are understood. Press Audit to see what is missing.",
    "La mesa vuelve cuando se entiendan las notas. Tocá Auditar para ver qué falta.",
)
_ONE_HAND = Text("The table takes the notes of one hand.", "La mesa admite las notas de una sola mano.")
_WHICH_RULEBOOK = Text(
    "The notes name no rulebook. Choose one under Rulebook, to see the table.",
    "Las notas no indican el reglamento. Elegí uno en Reglamento para ver la mesa.",
)
_NOT_WRITTEN = Text(
    "That cannot be added to these notes by a tap. Write it in them.",
    "Eso no se puede agregar a estas notas con un toque. Escribilo en ellas.",
)


class NoTable(BadInput):
    """The notes do not come to one hand under one rulebook."""


def first_notes(
    rulebook: str, blinds: tuple[int, int], stacks: Sequence[tuple[str, int]], button: int, lang: Lang
) -> str:
    """`stacks` has each player's name and chips, clockwise from seat 1."""
    players = [Player(seat, name, chips) for seat, (name, chips) in enumerate(stacks, 1)]
    hand = HandRecord(
        source="", number=1, rulebook=rulebook, players=players, steps=[], button=button, small=None, big=None,
        terms={"small_blind": blinds[0], "big_blind": blinds[1]},
    )  # fmt: skip
    return write_notes(hand, lang)


class NotedTable:
    def __init__(self, notes: str, book: Rulebook | None) -> None:
        self.notes, self._book = notes, book
        self._audit = audit = _only_ruling(notes, book)
        log = audit.log[: audit.last]
        if "payout" in audit.unchecked:  # The audit paid a pot that the notes have yet to pay.
            paying = (n for n, event in enumerate(log) if isinstance(event, RakeTaken | PotAwarded | HandEnded))
            log = log[: next(paying, len(log))]
        self.table = _awaiting_the_floor(audit) or Table(log)

    def view(self, lang: Lang) -> Json:
        """As the console's, so that its controls serve."""
        view = console_view(self.table.log, lang)
        view["terms"] = view["terms"] | {"seats": max(self._audit.players)}  # Empty seats past the last are not drawn.
        return view | {"origin": "recorded", "table": {"may": _ORDERS}}

    def after(self, command: Command, lang: Lang) -> "NotedTable":
        """The new lines go under what was written. Only if that would read otherwise are the notes written anew."""
        before, wanted = notes_of_hand(self.table.log, lang), notes_of_hand(_played(self.table, command).log, lang)
        drafts = [] if self._audit.assumed else [wanted]  # Written out, an assumption would pass for a fact.
        if wanted.startswith(before):
            drafts.insert(0, f"{self.notes.rstrip()}\n{wanted.removeprefix(before)}")
        for draft in drafts if wanted != before else ():
            try:
                noted = NotedTable(draft, self._book)
            except NoTable:
                continue
            keeps_faults = len(noted._audit.violations) >= len(self._audit.violations)
            if notes_of_hand(noted.table.log, lang).startswith(wanted) and (keeps_faults or draft != wanted):
                return noted
        raise BadInput(_NOT_WRITTEN.of())


def _only_ruling(notes: str, book: Rulebook | None) -> HandAudit:
    audits = list(audit_records(read_stream("notes", BytesIO(notes.encode(errors="replace"))), book))
    if not audits or any(audit.unread or audit.first > audit.last for audit in audits):
        raise NoTable(_NOT_READ.of())
    if audits[0].noted is None or len({audit.line for audit in audits}) > 1:
        raise NoTable(_ONE_HAND.of())
    if len(audits) > 1:
        raise NoTable(_WHICH_RULEBOOK.of())
    return audits[0]


def _awaiting_the_floor(audit: HandAudit) -> Table | None:
    """The audit plays on through an incident that has no ruling. If the notes end with one, the table waits there."""
    if not audit.as_played:
        return None
    finding, incident = audit.as_played[-1]
    moves = moves_among(audit.log[finding.version : audit.last])
    if isinstance(incident, ChipsAndWords) or len(moves) > len(getattr(incident, "moves", ())):
        return None
    try:
        return _played(Table(audit.log[: finding.version]), CallFloor(incident))
    except Refused:
        return None


def _played(table: Table, command: Command) -> Table:
    """Without what the dealer then does unasked, which notes leave unsaid."""
    outcome = decide(table, command, table.clock.now)
    if isinstance(outcome, Ruling):
        raise Refused(outcome, table.terms)
    return Table([*table.log, *outcome])
