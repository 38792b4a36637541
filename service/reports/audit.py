"""The printed report: one page that needs no other file, for an inspector to read and sign."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Final

from msgspec.structs import replace

from tallador.audit.disputes.cases import terms_of, utc_now
from tallador.audit.disputes.corrections import balances
from tallador.audit.hands.findings import HandAudit
from tallador.db.log.integrity import Log
from tallador.events.dispute import Dispute
from tallador.projections.table import Table
from tallador.reports.audit_hand import HandPage, Rows, Shown, gist_of
from tallador.templates.rendering import render
from tallador.text.words import Lang, Text, number_text
from tallador.views.wording import dispute_words as words
from tallador.views.wording.reading_words import QUESTIONS, READ_AS, assumed_and_ignored, questions_in_words
from tallador.views.wording.remedy_words import with_names
from tallador.views.wording.ruling_words import PAYOUT_HEADINGS, VERDICTS, book_name, headline, tone
from tallador.views.wording.session_words import session_facts

FEW_HANDS: Final = 10  # Up to this many, all are set out. Past it, only those with something to say.
MOST_HANDS: Final = 200
MOST_FILES: Final = 50

_TITLE = Text("Audit report", "Informe de auditoría")
_RECORD = Text("Record of dispute {id}", "Acta de la disputa {id}")
_MADE = Text("Made by Tallador {version} on {when}.", "Emitido por Tallador {version} el {when}.")
_MORE_FILES = Text("And {count:# more file|# more files}.", "Y {count:# archivo|# archivos} más.")
_CHAIN = Text(
    "{id}: {events:# event|# events}, with a whole chain", "{id}: {events:# evento|# eventos}, con la cadena íntegra"
)
_ONLY_NOTABLE = Text(
    "{count:# hand|# hands} with no finding and no dispute {count:is|are} counted above and not set out. "
    "Any one of them can have a report of its own.",
    "Hay {count:# mano|# manos} sin hallazgos ni disputas, {count:contada|contadas} arriba y no "
    "{count:detallada|detalladas}. Se puede pedir el informe de cualquiera por separado.",
)
_LEFT_OUT = Text(
    "{count:# more hand has|# more hands have} findings or could not be read, and {count:is|are} not set out: "
    "a report holds {most:count}.",
    "Hay {count:# mano|# manos} más con hallazgos o que no se {count:pudo|pudieron} leer, y no se "
    "{count:detalla|detallan}: un informe admite {most:count}.",
)
_HAND = Text("{source}, hand {hand}", "{source}, mano {hand}")
_TERMS = Text(
    "No-limit Texas Hold'em, {players} players, blinds of {small:chips}/{big:chips}.",
    "Texas Hold'em sin límite, {players} jugadores, ciegas de {small:chips}/{big:chips}.",
)
_LABEL = Text(" The record's own id for it is {label}.", " En el registro figura como {label}.")
_LEDGER = Text("The corrected ledger of session {id}", "Las cuentas corregidas de la sesión {id}")
_LIMITS = Text(
    "Each finding names its authority: a rulebook's text, a reading of it, or a house convention, which is not law. "
    "The CABA and PBA rulebooks are known to Tallador only through excerpts, and no regulator has certified it. This "
    "report judges the record, and cannot tell whether the record is true.",
    "Cada hallazgo indica su fundamento: el texto de un reglamento, una interpretación de ese texto o una convención "
    "de la casa, que no es norma. Tallador conoce los reglamentos de CABA y PBA solo por extractos, y ningún organismo "
    "lo certificó. Este informe juzga el registro, y no puede saber si el registro es fiel.",
)
_COUNTED = VERDICTS | {
    "unchecked": Text("the winner or the payout could not be checked", "no se pudo comprobar el ganador o el pago")
}
_WORDS = {
    "questions": QUESTIONS,
    "read_as": READ_AS,
    "sources": Text("The record", "El registro"),
    "file": Text("File", "Archivo"),
    "session": Text("Session", "Sesión"),
    "head": Text("Chain head", "Hash final"),
    "summary": Text("Summary", "Resumen"),
    "summary_headings": (Text("Rulebook", "Reglamento"), Text("Verdict", "Dictamen"), Text("Hands", "Manos")),
    "index_headings": (Text("Hand", "Mano"), Text("Verdict", "Dictamen"), Text("Findings", "Hallazgos")),
    "disputes": Text("Disputes", "Disputas"),
    "anchor": Text("Hash of the hand", "Hash de la mano"),
    "dispute_head": Text("Head of the dispute", "Hash final de la disputa"),
    "signatures": (Text("Signature", "Firma"), Text("Name and position", "Aclaración y cargo"), Text("Date", "Fecha")),
    "payout_headings": PAYOUT_HEADINGS,
    "ledger_headings": words.LEDGER_HEADINGS,
    "debt_signs": words.DEBT_SIGNS,
    "limits": _LIMITS,
}


def report_html(audits: Iterable[HandAudit], lang: Lang = "en", logs: Sequence[Log] = ()) -> str:
    """`logs` are the stored sessions among the audits, with their disputes."""
    report = Report(lang, logs)
    for audit in audits:
        report.add(audit)
    return report.html()


class Report:
    """Takes rulings as they stream by, and keeps only what it will print."""

    def __init__(self, lang: Lang, logs: Sequence[Log] = (), dispute: str | None = None) -> None:
        """With a dispute's id, it is the record of that dispute."""
        self._heading = _TITLE.of() if dispute is None else _RECORD.of(id=dispute)
        self._lang: Lang = lang
        self._logs = {log.id: log for log in logs}
        self._verdicts: Counter[tuple[str, str]] = Counter()
        self._hand: list[HandAudit] = []  # The rulings on the latest hand, one for each rulebook.
        self._sections: list[tuple[bool, Shown]] = []  # Each with whether it is notable.
        self._hands = self._notable = self._left_out = 0
        self._files: dict[str, None] = {}
        self._last_file: str | None = None
        self._more_files = 0

    @property
    def files(self) -> list[str]:
        """Those that the report names."""
        return list(self._files)

    def add(self, audit: HandAudit) -> None:
        if self._hand and not same_hand(self._hand, audit):
            self._close_hand()
        self._hand.append(audit)
        self._verdicts[book_name(audit, self._lang) if audit.unread is None else "-", tone(audit)] += 1
        if audit.source not in (self._last_file, *self._logs) and audit.source not in self._files:
            self._last_file = audit.source
            if len(self._files) < MOST_FILES:
                self._files[audit.source] = None
            else:
                self._more_files += 1

    def html(self, digests: Mapping[str, str] | None = None) -> str:
        """`digests` are the SHA-256 of the files, where they are known."""
        if self._hand:
            self._close_hand()
        sections = [section for notable, section in self._sections if notable or self._hands <= FEW_HANDS]
        only_counted = self._hands - len(sections) - self._left_out
        return render(
            "reports/audit.html",
            self._lang,
            title=self._heading,
            words=_WORDS,
            made=_MADE.of(version=version("tallador"), when=words.readable_time(utc_now(), self._lang)),
            logs=[(_CHAIN.of(id=log.id, events=len(log.events)), log.head) for log in self._logs.values()],
            files=[(name, (digests or {}).get(name)) for name in self._files],
            more_files=self._more_files and _MORE_FILES.of(count=self._more_files),
            counts=self._counts() if self._hands > 1 else [],
            left_out=self._left_out and _LEFT_OUT.of(count=self._left_out, most=MOST_HANDS),
            only_counted=only_counted and _ONLY_NOTABLE.of(count=only_counted),
            sections=sections,
            ledgers=list(self._ledgers()),
        )

    def _say(self, text: Text, scale: int = 0, /, **values: object) -> str:
        return text.say(self._lang, scale, **values)

    def _close_hand(self) -> None:
        audits, self._hand = self._hand, []
        first = audits[0]
        log = self._logs.get(first.source)
        disputes = [] if log is None else [each for each in log.disputes if each.hand == first.hand]
        notable = bool(disputes) or any(audit.findings or audit.unread or audit.other for audit in audits)
        self._hands += 1
        if notable and not disputes and self._notable >= MOST_HANDS:
            self._left_out += 1
        elif notable or self._hands <= FEW_HANDS:
            self._notable += notable
            self._sections.append((notable, self._section(audits, disputes)))

    def _title(self, audit: HandAudit) -> str:
        return audit.source if audit.hand is None else self._say(_HAND, source=audit.source, hand=audit.hand)

    def _section(self, audits: list[HandAudit], disputes: list[Dispute]) -> Shown:
        audits = [_named(audit) for audit in audits] if disputes else audits
        first = audits[0]
        verdicts = [
            ("" if audit.unread else f"{book_name(audit, self._lang)}: ") + headline(audit, self._lang)
            for audit in audits
        ]
        verdicts += [f"{dispute.id}: {self._say(words.STATUSES[dispute.status])}" for dispute in disputes]
        return {
            "place": self._hands,
            "title": self._title(first),
            "verdicts": verdicts,
            "gists": list(dict.fromkeys(gist_of(each, self._lang) for audit in audits for each in audit.findings)),
            "questions": questions_in_words(first, self._lang),
            "lists": assumed_and_ignored(first, self._lang),
            "read_as": list(filter(None, (first.read_as(self._lang) or "").splitlines())),
            "about": self._about(first) + (self._occasion(first) if disputes else ""),
            "hand": HandPage(audits, self._lang).shown() if first.error is None else None,
            "disputes": [self._dispute(dispute, disputes, first.terms.scale) for dispute in disputes],
        }

    def _about(self, audit: HandAudit) -> str:
        if audit.questions:
            return f"{headline(audit, self._lang).capitalize()}."
        if audit.error is not None:
            return f"{audit.error.say(self._lang)} [{self._say(VERDICTS[audit.verdict])}]"
        terms = audit.terms
        about = self._say(_TERMS, terms.scale, players=len(audit.players), small=terms.small_blind, big=terms.big_blind)
        return about if audit.label is None else about + self._say(_LABEL, label=audit.label)

    def _occasion(self, audit: HandAudit) -> str:
        """Whoever signs a dispute's record knows the table, the night and the dealer, and not the session's id."""
        facts = session_facts(audit.log[: audit.last], self._lang)
        return "".join(f" {self._say(label)}: {value}." for label, value in facts)

    def _dispute(self, dispute: Dispute, others: list[Dispute], scale: int) -> Shown:
        return {
            "title": words.title_of(dispute, self._lang),
            "history": list(words.history_of(dispute, self._lang, others)),
            "changes": words.change_rows(dispute, scale, self._lang),
            "settlement": None if dispute.settlement is None else words.SETTLEMENTS[dispute.settlement],
            "anchor": dispute.opened.anchor,
            "head": dispute.head,
        }

    def _counts(self) -> Rows:
        return [
            [book, self._say(_COUNTED[verdict]), number_text(hands, self._lang)]
            for (book, verdict), hands in sorted(self._verdicts.items())
        ]

    def _ledgers(self) -> Iterator[tuple[str, Rows]]:
        for log in self._logs.values():
            if any(dispute.settlement for dispute in log.disputes):
                rows = words.ledger_rows(balances(Table(log.events), log.disputes), terms_of(log).scale, self._lang)
                yield self._say(_LEDGER, id=log.id), rows


def _named(audit: HandAudit) -> HandAudit:
    other = None if audit.other is None else _named(audit.other)
    return replace(audit, findings=[with_names(finding) for finding in audit.findings], other=other)


def same_hand(rulings: list[HandAudit], audit: HandAudit) -> bool:
    first = rulings[0]
    same_place = (first.source, first.hand, first.line) == (audit.source, audit.hand, audit.line)
    return same_place and audit.unread is None and all(each.rulebook != audit.rulebook for each in rulings)
