"""The words of a ruling that the terminal and the printed report share."""

from tallador.audit.hands.findings import Finding, HandAudit
from tallador.text.words import Lang, Text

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

_STEP = Text("step {step}", "paso {step}")
_LINE = Text("line {line}", "línea {line}")
_OTHER_ALLOWS = Text(
    "{book} rules differently: it finds no violation.", "{book} resuelve distinto: no encuentra infracción."
)
_OTHER_FORBIDS = Text("{book} rules differently: {ruling}", "{book} resuelve distinto: {ruling}")


def place_of(finding: Finding, lang: Lang) -> str:
    places = [] if finding.step is None else [_STEP.say(lang, step=finding.step)]
    places += [] if finding.line is None else [_LINE.say(lang, line=finding.line)]
    return f" ({', '.join(places)})" if places else ""


def other_ruling(other: HandAudit, lang: Lang) -> str:
    book = str(other.rulebook).upper()
    if not other.violations:
        return _OTHER_ALLOWS.say(lang, book=book)
    return _OTHER_FORBIDS.say(lang, book=book, ruling=" ".join(each.citation.say(lang) for each in other.violations))
