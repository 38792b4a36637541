"""The printed report: one page that needs no other file, for an inspector to read and sign."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Final

from tallador.audit.disputes.cases import terms_of, utc_now
from tallador.audit.disputes.corrections import balances
from tallador.audit.hands.findings import HandAudit
from tallador.db.log.integrity import Log
from tallador.events.dispute import Dispute
from tallador.projections.table import Table
from tallador.reports.audit_hand import HandPage, book_of
from tallador.reports.markup import Html, facts, grid, joined, page, tag
from tallador.text.words import Lang, Text
from tallador.views import dispute_words as words
from tallador.views.ruling_words import PAYOUT_HEADINGS, VERDICTS

FEW_HANDS: Final = 10  # Up to this many, all are set out. Past it, only those with something to say.
MOST_HANDS: Final = 200
MOST_FILES: Final = 50

_TITLE = Text("Audit report", "Informe de auditoría")
_MADE = Text("Made by Tallador {version} on {when}.", "Emitido por Tallador {version} el {when}.")
_RECORD = Text("The record", "El registro")
_FILE = Text("File", "Archivo")
_MORE_FILES = Text("And {count:# more file|# more files}.", "Y {count:# archivo|# archivos} más.")
_SESSION = Text("Session", "Sesión")
_CHAIN = Text(
    "{id}: {events:# event|# events}, with a whole chain", "{id}: {events:# evento|# eventos}, con la cadena íntegra"
)
_HEAD = Text("Chain head", "Hash final")
_SUMMARY = Text("Summary", "Resumen")
_SUMMARY_HEADINGS = (Text("Rulebook", "Reglamento"), Text("Verdict", "Dictamen"), Text("Hands", "Manos"))
_INDEX_HEADINGS = (Text("Hand", "Mano"), Text("Verdict", "Dictamen"), Text("Rules", "Reglas"))
_ONLY_NOTABLE = Text(
    "{count:# hand|# hands} with no finding and no dispute {count:is|are} counted above and not set out. --hand N "
    "reports on any one.",
    "Hay {count:# mano|# manos} sin hallazgos ni disputas, que arriba {count:se cuenta|se cuentan} sin detalle. Con "
    "--hand N se obtiene el "
    "informe de cualquiera.",
)
_LEFT_OUT = Text(
    "{count:# more hand has|# more hands have} findings or could not be read, and {count:is|are} not set out: a "
    "report holds {most:count}.",
    "Hay {count:# mano|# manos} más con hallazgos o que no se {count:pudo|pudieron} leer, y no se "
    "{count:detalla|detallan}: un informe admite {most:count}.",
)
_HAND = Text("{source}, hand {hand}", "{source}, mano {hand}")
_TERMS = Text(
    "No-limit Texas Hold'em, {players} players, blinds of {small:chips}/{big:chips}.",
    "Texas Hold'em sin límite, {players} jugadores, ciegas de {small:chips}/{big:chips}.",
)
_LABEL = Text(" The record's own id for it is {label}.", " En el registro figura como {label}.")
_DISPUTES = Text("Disputes", "Disputas")
_ANCHOR = Text("Hash of the hand", "Hash de la mano")
_DISPUTE_HEAD = Text("Head of the dispute", "Hash final de la disputa")
_LEDGER = Text("The corrected ledger of session {id}", "Las cuentas corregidas de la sesión {id}")
_LIMITS = Text(
    "Each finding names its authority: a rulebook's text, a reading of it, or a house convention, which is not law. "
    "The CABA and PBA rulebooks are known to Tallador only through excerpts, and no regulator has certified it. This "
    "report judges the record, and cannot tell whether the record is true.",
    "Cada hallazgo indica su fundamento: el texto de un reglamento, una interpretación de ese texto o una convención "
    "de la casa, que no es norma. Tallador conoce los reglamentos de CABA y PBA solo por extractos, y ningún organismo "
    "lo certificó. Este informe juzga el registro, y no puede saber si el registro es fiel.",
)
_SIGNATURES = (Text("Signature", "Firma"), Text("Name and position", "Aclaración y cargo"), Text("Date", "Fecha"))


def report_html(audits: Iterable[HandAudit], lang: Lang = "en", logs: Sequence[Log] = ()) -> str:
    """`logs` are the stored sessions among the audits, with their disputes."""
    report = Report(lang, logs)
    for audit in audits:
        report.add(audit)
    return report.html()


class Report:
    """Takes rulings as they stream by, and keeps only what it will print."""

    def __init__(self, lang: Lang, logs: Sequence[Log] = ()) -> None:
        self._lang: Lang = lang
        self._logs = {log.id: log for log in logs}
        self._verdicts: Counter[tuple[str, str]] = Counter()
        self._hand: list[HandAudit] = []  # The rulings on the latest hand, one for each rulebook.
        self._sections: list[tuple[bool, list[str], Html]] = []  # Whether it is notable, its index row, and itself.
        self._hands = self._notable = self._left_out = 0
        self._files: dict[str, None] = {}
        self._last_file: str | None = None
        self._more_files = 0

    @property
    def files(self) -> list[str]:
        """Those that the report names."""
        return list(self._files)

    def add(self, audit: HandAudit) -> None:
        if self._hand and not _same_hand(self._hand, audit):
            self._close_hand()
        self._hand.append(audit)
        self._verdicts[book_of(audit) if audit.unread is None else "-", audit.verdict] += 1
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
        shown = [(row, section) for notable, row, section in self._sections if notable or self._hands <= FEW_HANDS]
        made = self._say(_MADE, version=version("tallador"), when=words.readable_time(utc_now()))
        signatures = tag("div", *(tag("p", self._say(each)) for each in _SIGNATURES), kind="signatures")
        return page(
            self._say(_TITLE),
            self._lang,
            tag("header", tag("h1", self._say(_TITLE)), tag("p", made, kind="soft")),
            tag(
                "main",
                *self._record(digests or {}),
                *self._summary([row for row, _ in shown]),
                *(section for _, section in shown),
                *(part for log in self._logs.values() for part in self._ledger(log)),
            ),
            tag("footer", signatures, tag("p", self._say(_LIMITS), kind="soft")),
        )

    def _say(self, text: Text, scale: int = 0, /, **values: object) -> str:
        return text.say(self._lang, scale, **values)

    def _grid(self, headings: Sequence[Text], rows: Iterable[Sequence[str]], numbers: Sequence[int] = ()) -> Html:
        return grid([self._say(heading) for heading in headings], rows, numbers)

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
            self._sections.append((notable, self._index_row(audits, disputes), self._section(audits, disputes)))

    def _title(self, audit: HandAudit) -> str:
        return audit.source if audit.hand is None else self._say(_HAND, source=audit.source, hand=audit.hand)

    def _index_row(self, audits: list[HandAudit], disputes: list[Dispute]) -> list[str]:
        verdicts = [
            ("" if audit.unread else f"{book_of(audit)}: ") + self._say(VERDICTS[audit.verdict]) for audit in audits
        ]
        verdicts += [f"{dispute.id}: {self._say(words.STATUSES[dispute.status])}" for dispute in disputes]
        rules = dict.fromkeys(finding.rule for audit in audits for finding in audit.findings)
        link = tag("a", self._title(audits[0]), href=f"#hand-{self._hands}")
        return [link, joined(tag("div", verdict) for verdict in verdicts), ", ".join(rules)]

    def _section(self, audits: list[HandAudit], disputes: list[Dispute]) -> Html:
        first, terms = audits[0], audits[0].terms
        title, anchor = tag("h2", self._title(first)), f"hand-{self._hands}"
        if first.error is not None:
            problem = f"{first.error.say(self._lang)} [{self._say(VERDICTS[first.verdict])}]"
            return tag("section", title, tag("p", problem), id=anchor)
        about = self._say(_TERMS, terms.scale, players=len(first.players), small=terms.small_blind, big=terms.big_blind)
        about += "" if first.label is None else self._say(_LABEL, label=first.label)
        parts = [title, tag("p", about, kind="soft"), HandPage(audits, self._lang).html()]
        if disputes:
            parts += [tag("h3", self._say(_DISPUTES)), *(self._dispute(each, terms.scale) for each in disputes)]
        return tag("section", *parts, id=anchor, kind="hand")

    def _dispute(self, dispute: Dispute, scale: int) -> Html:
        lang = self._lang
        parts = [
            tag("h4", words.title_of(dispute, lang)),
            *(tag("p", step) for step in words.history_of(dispute, lang)),
        ]
        if dispute.settlement is not None:
            parts.append(self._grid(PAYOUT_HEADINGS, words.change_rows(dispute, scale, lang), (2, 3, 4)))
            parts.append(tag("p", self._say(words.SETTLEMENTS[dispute.settlement])))
        hashes = ((_ANCHOR, dispute.opened.anchor), (_DISPUTE_HEAD, dispute.head))
        parts.append(facts((self._say(name), tag("code", digest)) for name, digest in hashes))
        return tag("div", *parts, kind="dispute")

    def _record(self, digests: Mapping[str, str]) -> Iterator[Html]:
        yield tag("h2", self._say(_RECORD))
        for log in self._logs.values():
            chain = self._say(_CHAIN, id=log.id, events=len(log.events))
            yield facts([(self._say(_SESSION), chain), (self._say(_HEAD), tag("code", log.head))])
        for name in self._files:
            digest = [("SHA-256", tag("code", digests[name]))] if name in digests else []
            yield facts([(self._say(_FILE), name), *digest])
        if self._more_files:
            yield tag("p", self._say(_MORE_FILES, count=self._more_files))

    def _summary(self, index: list[list[str]]) -> Iterator[Html]:
        if self._hands < 2:
            return
        yield tag("h2", self._say(_SUMMARY))
        counts = [[book, self._say(VERDICTS[verdict]), str(n)] for (book, verdict), n in sorted(self._verdicts.items())]
        yield self._grid(_SUMMARY_HEADINGS, counts, (2,))
        if index:
            yield self._grid(_INDEX_HEADINGS, index)
        if self._left_out:
            yield tag("p", tag("strong", self._say(_LEFT_OUT, count=self._left_out, most=MOST_HANDS)))
        if plain := self._hands - len(index) - self._left_out:
            yield tag("p", self._say(_ONLY_NOTABLE, count=plain), kind="soft")

    def _ledger(self, log: Log) -> Iterator[Html]:
        if any(dispute.settlement for dispute in log.disputes):
            rows = words.ledger_rows(balances(Table(log.events), log.disputes), terms_of(log).scale, self._lang)
            title, signs = tag("h2", self._say(_LEDGER, id=log.id)), tag("p", self._say(words.DEBT_SIGNS), kind="soft")
            yield tag("section", title, self._grid(words.LEDGER_HEADINGS, rows, (1, 2, 3, 4)), signs, kind="together")


def _same_hand(rulings: list[HandAudit], audit: HandAudit) -> bool:
    first = rulings[0]
    same_place = (first.source, first.hand, first.line) == (audit.source, audit.hand, audit.line)
    return same_place and audit.unread is None and all(each.rulebook != audit.rulebook for each in rulings)
