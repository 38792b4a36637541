"""The words of a ruling that the terminal and the printed report share."""

from collections.abc import Iterator

from tallador.audit.hands.findings import Finding, HandAudit
from tallador.events.hand import CardsShown, PotAwarded
from tallador.projections.retraction import standing
from tallador.rules.hand.reasons import ways_on
from tallador.text.words import Lang, Phrase, Text, printable
from tallador.views.wording.reading_words import rests_on
from tallador.views.wording.remedy_words import remedy_words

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
_OPTIONS_THEN = Text("At that moment, {seat:seat} could {ways:or}.", "En ese momento, {seat:seat} podía {ways:or}.")
_AT_STAKE = Text("Chips at stake: {chips:chips}.", "Fichas en juego: {chips:chips}.")

_NOT_COVERED = Text(
    "not covered: it raises a matter that Tallador does not rule on",
    "no cubierta: plantea algo que Tallador no resuelve",
)
_ALSO_NOT_COVERED = Text(
    "{verdict}, and a matter that Tallador does not rule on", "{verdict}, y algo que Tallador no resuelve"
)
_NOT_CHECKED = {
    "winner": Text("who won could not be checked", "no se pudo comprobar quién ganó"),
    "payout": Text("the payout could not be checked", "no se pudo comprobar el pago"),
    "amounts": Text("the amounts paid could not be checked", "no se pudo comprobar cuánto se pagó"),
}
_NONE_FOUND = Text("{doubt}; the rest is legal", "{doubt}; lo demás es legal")
_ALSO = Text("{verdict}; {doubt}", "{verdict}; {doubt}")
_BY_THE_CARDS = Text("{said}. By the cards, {pots:and}", "{said}. Por las cartas, {pots:and}")
_THE_POT = Text("the pot goes to {names:and}", "el pozo es para {names:and}")
_MAIN_POT = Text("the main pot goes to {names:and}", "el principal es para {names:and}")
_SIDE_POT = Text("side pot {number} goes to {names:and}", "el lateral {number} es para {names:and}")
_TO_ANSWER = Text(
    "no ruling yet: {count:# question|# questions} to answer",
    "todavía sin dictamen: {count:# pregunta|# preguntas} por responder",
)
_STANDARD = Text("Standard", "Estándar")
_STEP = Text("step {step}", "paso {step}")
_LINE = Text("line {line}", "línea {line}")
_OTHER_ALLOWS = Text(
    "{book} rules differently: it finds no violation.", "{book} resuelve distinto: no encuentra infracción."
)
_OTHER_FORBIDS = Text("{book} rules differently: {ruling}", "{book} resuelve distinto: {ruling}")


def headline(audit: HandAudit, lang: Lang) -> str:
    if audit.questions:
        return _TO_ANSWER.say(lang, count=len(audit.questions))
    verdict, doubt = VERDICTS[audit.verdict].of(), _NOT_CHECKED.get(audit.doubt or "")
    if audit.not_covered:
        verdict = _ALSO_NOT_COVERED.of(verdict=verdict) if audit.violations else _NOT_COVERED.of()
    if doubt is None:
        return verdict.say(lang)
    said = (_NONE_FOUND if audit.verdict == "clean" else _ALSO).say(lang, verdict=verdict, doubt=doubt)
    pots = _winners_by_the_cards(audit)
    return _BY_THE_CARDS.say(lang, said=said, pots=pots) if pots else said


def _winners_by_the_cards(audit: HandAudit) -> list[Phrase]:
    """Notes that end at the showdown ask who wins. Their pot may be made up, so no amount is given."""
    if audit.noted is None or audit.doubt != "payout" or audit.violations:
        return []
    events = standing(audit.log, audit.first - 1, audit.last)
    if not any(isinstance(event, CardsShown) for event in events):
        return []
    winners: dict[int, dict[str, None]] = {}
    for event in events:
        if isinstance(event, PotAwarded):
            winners.setdefault(event.pot, {})[printable(audit.players[event.seat])] = None
    words = [_THE_POT] if len(winners) == 1 else [_MAIN_POT, *[_SIDE_POT] * (len(winners) - 1)]
    return [each.of(number=pot, names=list(winners[pot])) for each, pot in zip(words, sorted(winners), strict=False)]


def tone(audit: HandAudit) -> str:
    """It picks the colour."""
    return audit.tone


def book_name(audit: HandAudit, lang: Lang) -> str:
    before, standard, after = audit.book_title.rpartition("STANDARD")
    return before + _STANDARD.say(lang) + after if standard and audit.rulebook == "standard" else audit.book_title


def remarks(audit: HandAudit, finding: Finding, lang: Lang) -> Iterator[str]:
    """What was open at that moment, the chips at stake, and what the finding takes for granted."""
    scale, options = audit.terms.scale, finding.options
    if finding.severity == "violation":
        if options is not None and "ways" not in finding.citation.ruling.numbers:  # Some rulings list them already.
            seat = (audit.seat_names or {}).get(options.seat, options.seat)
            yield _OPTIONS_THEN.say(lang, scale, seat=seat, ways=ways_on(options))
        if finding.at_stake:
            yield _AT_STAKE.say(lang, scale, chips=finding.at_stake)
    yield from rests_on(finding, lang)


def place_of(finding: Finding, lang: Lang) -> str:
    places = [] if finding.step is None else [_STEP.say(lang, step=finding.step)]
    places += [] if finding.line is None else [_LINE.say(lang, line=finding.line)]
    return f" ({', '.join(places)})" if places else ""


def other_ruling(other: HandAudit, lang: Lang) -> str:
    book = book_name(other, lang)
    if not other.ruled_on:
        return _OTHER_ALLOWS.say(lang, book=book)
    return _OTHER_FORBIDS.say(lang, book=book, ruling=" ".join(_in_brief(each, lang) for each in other.ruled_on))


def _in_brief(finding: Finding, lang: Lang) -> str:
    remedy, found = remedy_words(finding, lang), finding.citation.say(lang)
    return found if remedy is None else f"{found} {remedy.label}: {remedy.text} [{remedy.source}]"
