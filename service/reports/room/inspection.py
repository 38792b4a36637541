"""A period's inspection, as a paper whose figures lead to their hands."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from tallador.audit.room.inspection import Case, Count, Inspection, Noted, Totals, per_hundred
from tallador.audit.room.tellings import Telling
from tallador.db.log.search import NOT_STATED
from tallador.events.opening.rulebooks import RULEBOOKS
from tallador.reports.room import inspection_words as words
from tallador.reports.room.account import nights_sheet
from tallador.reports.room.paper import (
    PER_100_HANDS,
    Cell,
    Figure,
    Link,
    Listing,
    Moment,
    Paper,
    Sheet,
    Tags,
    Value,
    Words,
)
from tallador.rules.messages.titles import rule_title
from tallador.text.words import Lang, Text, in_units
from tallador.views.wording.dispute_words import DEBT_SIGNS, HOUSE
from tallador.views.wording.session_words import DEALER, RULEBOOK, TABLE, rulebook_title
from tallador.views.wording.signatures import signer

TITLE = Text("Inspection report", "Informe de inspección")

_SESSIONS = Text("Sessions", "Sesiones")
_SESSION = Text("Session", "Sesión")
_OPENED = Text("Opened", "Apertura")
_HANDS = Text("Hands", "Manos")
_HAND = Text("Hand", "Mano")
_PLAYER = Text("Player", "Jugador")
_RULE = Text("Rule", "Regla")
_AUTHORITY = Text("Authority", "Fundamento")
_RAKE = Text("Rake", "Comisión")
_FEES = Text("Seat fees", "Derechos de asiento")
_EXCESS = Text("Taken in excess", "Cobrado de más")
_VIOLATIONS = Text("Violations", "Infracciones")
_ERRORS = Text("Dealer's errors", "Errores del tallador")
_CALLS = Text("Floor calls", "Llamadas al jefe de sala")
_UNCHECKED = Text("Hands not fully checked", "Manos sin comprobar del todo")
_DISPUTE = Text("Dispute", "Disputa")
_OPEN_DISPUTES = Text("Open disputes", "Disputas abiertas")
_COUNTS = (_VIOLATIONS, PER_100_HANDS, _ERRORS, PER_100_HANDS, _CALLS, PER_100_HANDS)
_YES_OR_NO = (Text("no", "no"), Text("yes", "sí"))

_SUMMARY = Text("Summary", "Resumen")
_SUMMARY_HEADINGS = (
    Text("Play", "Juego"),
    _SESSIONS,
    _HANDS,
    _RAKE,
    _FEES,
    _VIOLATIONS,
    _CALLS,
    _UNCHECKED,
    _OPEN_DISPUTES,
)
_WHAT_IS_UNCHECKED = Text(
    "A hand is not fully checked if its record stops short, or lacks the cards or the payout that say who won what.",
    "Una mano queda sin comprobar del todo si su registro se corta, o le faltan las cartas o el pago que dicen quién "
    "ganó qué.",
)
_RAKE_TITLE = Text("Rake against its limit", "Comisión y su límite")
_RAKE_HEADINGS = (
    RULEBOOK,
    Text("Pots", "Pozos"),
    _RAKE,
    Text("% of the pots", "% de los pozos"),
    Text("Rulebook's most, %", "Máximo del reglamento, %"),
    Text("Most allowed", "Máximo permitido"),
    Text("Hands over it", "Manos que lo superan"),
    _EXCESS,
)
_NO_RAKE = Text("provides for none", "no la prevé")
_POT_BY_POT = Text(
    "The limit holds pot by pot, at each table's own rate and cap, so a low average does not excuse a hand.",
    "El límite rige pozo por pozo, con el porcentaje y el tope de cada mesa: un promedio bajo no excusa una mano.",
)
_RETURNED = Text(
    "Of that rake, disputes gave {amount:count} back to the players.",
    "De esa comisión, las disputas devolvieron {amount:count} a los jugadores.",
)
_SIZE_TITLE = Text("Length, size and fees", "Duración, tamaño y derechos")
_SIZE_HEADINGS = (
    RULEBOOK,
    _SESSIONS,
    Text("Shortest", "Más corta"),
    Text("Mean", "Promedio"),
    Text("Longest", "Más larga"),
    Text("Fewest dealt in", "Mínimo de jugadores"),
    Text("Most dealt in", "Máximo de jugadores"),
    _FEES,
)
_UNTIMED = Text(
    "{count:# session gives|# sessions give} no times, and {count:has|have} no length here.",
    "Hay {count:# sesión|# sesiones} sin horarios, que no {count:entra|entran} en las duraciones.",
)
_BY_RULE = Text("By rule", "Por regla")
_BY_DEALER = Text("By dealer", "Por tallador")
_BY_TABLE = Text("By table", "Por mesa")
_WHOSE = Text(
    "A dealer's errors are the violations other than a player's own moves and cards.",
    "Los errores del tallador son las infracciones que no son jugadas o cartas propias de un jugador.",
)
_DISPUTE_HEADINGS = (_DISPUTE, _OPENED, TABLE, _HAND, Text("Opened by", "La abrió"), Text("Why", "Motivo"))
_DEBTS = Text("Debts", "Deudas")
_DEBT_HEADINGS = (_DISPUTE, _OPENED, TABLE, _HAND, _PLAYER, Text("Debt", "Deuda"))
_UNPAID = Text("Tallador does not record whether a debt was paid.", "Tallador no registra si una deuda se pagó.")
_FINDINGS = Text("Findings", "Hallazgos")
_FINDING_HEADINGS = (
    *(_OPENED, TABLE, _SESSION, _HAND, DEALER, _RULE, _AUTHORITY),
    *(Text("Violation", "Infracción"), Text("Floor called", "Con jefe de sala"), Text("Fault of", "Responsable")),
    Text("Chips at stake", "Fichas en juego"),
)
_SESSION_HEADINGS = (
    *(_OPENED, TABLE, _SESSION, DEALER, RULEBOOK, Text("Length", "Duración"), _HANDS),
    *(_RAKE, _EXCESS, _FEES, _VIOLATIONS, _UNCHECKED),
)


def inspection_paper(inspection: Inspection, lang: Lang) -> Paper:
    books = inspection.by_rulebook()
    sheets = [
        nights_sheet(inspection.nights),
        _summary(inspection),
        _rake(inspection, books),
        _sizes(inspection, books),
        _by_rule(inspection),
        _by_name(_BY_DEALER, DEALER, "dealer", inspection.by_dealer())._replace(notes=[_WHOSE]),
        _by_name(_BY_TABLE, TABLE, "table", inspection.by_table()),
        _disputes(inspection),
        _debts(inspection),
    ]
    facts, warnings = words.scope(inspection.filters, lang), list(words.warnings(inspection))
    return Paper(TITLE, facts, warnings, [sheet for sheet in sheets if sheet.rows], words.LIMITS)


def _linked(value: Value, link: Link) -> Cell:
    """Nothing lies behind a zero."""
    return Figure(value, link) if value else value


def _found(value: Value, kind: str, tags: Tags) -> Cell:
    return _linked(value, Link("findings", {**tags, "finding": kind}))


def _summary(inspection: Inspection) -> Sheet:
    totals, sessions, hands = inspection.totals, Link("sessions", {}), Link("hands", {})
    row = [
        words.KINDS[bool(inspection.filters.simulated)],
        _linked(len(totals.sessions), sessions),
        _linked(totals.hands, hands),
        _linked(totals.rake, hands),
        _linked(totals.fees, sessions),
        _found(totals.violations, "violation", {}),
        _found(totals.floor_calls, "floor-call", {}),
        _linked(totals.unchecked, Link("hands", {"finding": "unchecked"})),
        _linked(len(inspection.open_disputes), Link("sessions", {"disputed": "true"})),
    ]
    return Sheet(_SUMMARY, _SUMMARY_HEADINGS, [row], [_WHAT_IS_UNCHECKED] if totals.unchecked else [], upright=True)


def _rake(inspection: Inspection, books: Mapping[str, Totals]) -> Sheet:
    rows = []
    for name, totals in books.items():
        tags, book = {"counted_under": name}, RULEBOOKS[name]
        hands = Link("hands", tags)
        rows.append(
            [
                rulebook_title(name),
                *(_linked(value, hands) for value in (totals.pots, totals.rake, totals.rake_percent)),
                None if book.any_rake else in_units(book.max_rake_basis_points, 2) or _NO_RAKE,
                _linked(totals.rake_limit, hands),
                *(_found(value, "over-rake", tags) for value in (totals.hands_over_limit, totals.rake_excess)),
            ]
        )
    returned = [_RETURNED.of(amount=inspection.rake_returned)] if inspection.rake_returned else []
    return Sheet(_RAKE_TITLE, _RAKE_HEADINGS, rows, [_POT_BY_POT, *returned], upright=True)


def _sizes(inspection: Inspection, books: Mapping[str, Totals]) -> Sheet:
    rows = []
    for name, totals in books.items():
        lengths = min(totals.lengths, default=None), totals.mean_length, max(totals.lengths, default=None)
        values = len(totals.sessions), *map(_length, lengths), totals.fewest_players, totals.most_players, totals.fees
        link = Link("sessions", {"counted_under": name})
        rows.append([rulebook_title(name), *(_linked(value, link) for value in values)])
    untimed = len(inspection.totals.sessions) - len(inspection.totals.lengths)
    return Sheet(_SIZE_TITLE, _SIZE_HEADINGS, rows, [_UNTIMED.of(count=untimed)] if untimed else [], upright=True)


def _length(milliseconds: int | None) -> timedelta | None:
    return timedelta(seconds=milliseconds // 1000) if milliseconds else None


def _counts(count: Count, tags: Tags) -> Iterator[Cell]:
    kinds = {"violation": count.violations, "dealer-error": count.dealer_errors, "floor-call": count.floor_calls}
    for kind, number in kinds.items():
        yield _found(number, kind, tags)
        yield per_hundred(number, count.hands)


def _by_rule(inspection: Inspection) -> Sheet:
    rows = [
        [rule_title(rule), _authorities(count), *_counts(count, {"rule": rule})]
        for rule, count in inspection.by_rule().items()
    ]
    return Sheet(_BY_RULE, (_RULE, _AUTHORITY, *_COUNTS), rows)


def _authorities(count: Count) -> Words:
    return Text("{them:and}", "{them:and}").of(them=[words.AUTHORITIES.get(each, each) for each in count.authorities])


def _by_name(title: Text, heading: Text, key: str, groups: Mapping[str | None, Totals]) -> Sheet:
    rows = []
    for name, totals in groups.items():
        tags = {key: _exactly(name)}
        played = [_linked(value, Link("hands", tags)) for value in (totals.hands, totals.rake)]
        rows.append([name or words.UNNAMED, *played, *_counts(totals, tags)])
    return Sheet(title, (heading, _HANDS, _RAKE, *_COUNTS), rows)


def _exactly(name: str | None) -> str:
    """As a filter takes it."""
    return NOT_STATED if name is None else f'"{name}"'


def _when(session: Telling) -> Moment | None:
    return Moment(session.opened) if session.opened else None


def _case(case: Case) -> list[Cell]:
    session, dispute = case
    hand = Figure(dispute.hand, Link("replay", {"session": session.id, "hand": str(dispute.hand)}))
    return [dispute.id, _when(session), session.table, hand]


def _disputes(inspection: Inspection) -> Sheet:
    rows = [
        [*_case(each), signer(each.dispute.opened.by), each.dispute.opened.why] for each in inspection.open_disputes
    ]
    return Sheet(_OPEN_DISPUTES, _DISPUTE_HEADINGS, rows)


def _debts(inspection: Inspection) -> Sheet:
    rows = [[*_case(case), HOUSE if player is None else player, owed] for case, player, owed in inspection.debts]
    return Sheet(_DEBTS, _DEBT_HEADINGS, rows, [DEBT_SIGNS, _UNPAID])


# The lists at the end of a file


def inspection_listings(inspection: Inspection) -> list[Listing]:
    noted, sessions = inspection.totals.findings, inspection.by_session()
    disputed = inspection.disputed
    return [
        Listing(
            ("findings",),
            Sheet(_FINDINGS, _FINDING_HEADINGS, [_finding_row(inspection, each) for each in noted]),
            [_finding_tags(inspection, each) for each in noted],
        ),
        Listing(
            ("sessions", "hands"),
            Sheet(_SESSIONS, _SESSION_HEADINGS, [_session_row(inspection, each) for each in sessions]),
            [_session_tags(inspection, each, each.sessions[0].id in disputed) for each in sessions],
        ),
    ]


def _where(inspection: Inspection, session: Telling) -> list[Cell]:
    return [_when(session), inspection.table_names[session.table], session.id]


def _tags(inspection: Inspection, session: Telling, dealer: str | None) -> set[tuple[str, str]]:
    table, dealer = inspection.table_names[session.table], inspection.dealer_names[dealer]
    return {("counted_under", session.rulebook), ("table", _exactly(table)), ("dealer", _exactly(dealer))}


def _finding_row(inspection: Inspection, noted: Noted) -> list[Cell]:
    row = noted.row
    return [
        *_where(inspection, noted.session),
        *(row.hand, inspection.dealer_names[noted.dealer], rule_title(row.rule)),
        words.AUTHORITIES.get(row.authority, row.authority),
        *(_YES_OR_NO[bool(row.violation)], _YES_OR_NO[bool(row.floor_call)]),
        DEALER if row.fault == "dealer" else row.player or _PLAYER,
        in_units(row.at_stake, noted.session.scale),
    ]


def _finding_tags(inspection: Inspection, noted: Noted) -> set[tuple[str, str]]:
    row = noted.row
    kinds = {"violation": row.violation, "dealer-error": noted.dealer_error}
    kinds |= {"floor-call": row.floor_call, "over-rake": noted.over_rake}
    own = {("rule", row.rule), *(("finding", kind) for kind, holds in kinds.items() if holds)}
    return own | _tags(inspection, noted.session, noted.dealer)


def _session_row(inspection: Inspection, totals: Totals) -> list[Cell]:
    (session,) = totals.sessions
    dealers = dict.fromkeys(filter(None, (inspection.dealer_names[shift.dealer] for shift in totals.shifts)))
    return [
        *_where(inspection, session),
        *(", ".join(dealers) or None, rulebook_title(session.rulebook), _length(session.clock), totals.hands),
        *(totals.rake, totals.rake_excess, totals.fees, totals.violations, totals.unchecked),
    ]


def _session_tags(inspection: Inspection, totals: Totals, disputed: bool) -> set[tuple[str, str]]:
    marks = {("finding", "unchecked"): totals.unchecked, ("disputed", "true"): disputed}
    of_shifts = {tag for shift in totals.shifts for tag in _tags(inspection, shift.session, shift.dealer)}
    return of_shifts | {tag for tag, holds in marks.items() if holds}
