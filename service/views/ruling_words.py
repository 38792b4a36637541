"""The words of a ruling that the terminal and the printed report share."""

from tallador.audit.hands.findings import Finding, HandAudit
from tallador.text.words import Lang, Text
from tallador.views.remedy_words import remedy_words

VERDICTS = {
    "clean": Text("clean", "sin infracciones"),
    "violation": Text("violation", "infracción"),
    "incomplete": Text("incomplete, and legal as far as it goes", "incompleta, y legal hasta donde llega"),
    "unsupported": Text("unsupported", "no admitida"),
    "unreadable": Text("unreadable", "ilegible"),
}
SEVERITIES = {"violation": Text("Violation", "Infracción"), "note": Text("Note", "Observación")}
PAYOUT_HEADINGS = (
    Text("Seat", "Asiento"),
    Text("Player", "Jugador"),
    Text("Paid", "Cobró"),
    Text("Due", "Le corresponde"),
    Text("Difference", "Diferencia"),
)
OPTIONS_THEN = Text("At that moment, {seat:seat} could {ways:or}.", "En ese momento, {seat:seat} podía {ways:or}.")
AT_STAKE = Text("Chips at stake: {chips:chips}.", "Fichas en juego: {chips:chips}.")

_NOT_COVERED = Text(
    "not covered: it raises a matter that Tallador does not rule on",
    "no cubierta: plantea algo que Tallador no resuelve",
)
_ALSO_NOT_COVERED = Text(
    "{verdict}, and a matter that Tallador does not rule on", "{verdict}, y algo que Tallador no resuelve"
)
_STEP = Text("step {step}", "paso {step}")
_LINE = Text("line {line}", "línea {line}")
_OTHER_ALLOWS = Text(
    "{book} rules differently: it finds no violation.", "{book} resuelve distinto: no encuentra infracción."
)
_OTHER_FORBIDS = Text("{book} rules differently: {ruling}", "{book} resuelve distinto: {ruling}")


def headline(audit: HandAudit, lang: Lang) -> str:
    verdict = VERDICTS[audit.verdict]
    if not audit.not_covered:
        return verdict.say(lang)
    return (_ALSO_NOT_COVERED if audit.violations else _NOT_COVERED).say(lang, verdict=verdict)


def place_of(finding: Finding, lang: Lang) -> str:
    places = [] if finding.step is None else [_STEP.say(lang, step=finding.step)]
    places += [] if finding.line is None else [_LINE.say(lang, line=finding.line)]
    return f" ({', '.join(places)})" if places else ""


def other_ruling(other: HandAudit, lang: Lang) -> str:
    book = str(other.rulebook).upper()
    if not other.ruled_on:
        return _OTHER_ALLOWS.say(lang, book=book)
    return _OTHER_FORBIDS.say(lang, book=book, ruling=" ".join(_in_brief(each, lang) for each in other.ruled_on))


def _in_brief(finding: Finding, lang: Lang) -> str:
    remedy, found = remedy_words(finding, lang), finding.citation.say(lang)
    return found if remedy is None else f"{found} {remedy.label}: {remedy.text} [{remedy.source}]"
