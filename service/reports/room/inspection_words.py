"""What an inspection covers and what it leaves out, in words."""

from collections.abc import Iterator

from tallador.audit.room.inspection import Inspection
from tallador.audit.room.selection import Selection
from tallador.db.log.search import NOT_STATED, Filters
from tallador.reports.room.paper import Words
from tallador.text.dates import date_text
from tallador.text.words import Lang, Text
from tallador.views.wording.session_words import DEALER, RULEBOOK, TABLE, rulebook_title

UNNAMED = Text("not stated", "sin indicar")
AUTHORITIES = {
    "text": Text("rulebook's text", "texto del reglamento"),
    "reading": Text("reading of the rulebook", "interpretación del reglamento"),
    "house": Text("house convention", "convención de la casa"),
}
LIMITS = (
    Text(
        "A session belongs to the day on which it opened. Findings are counted as they were played, also where a "
        "dispute or the floor put them right. A house convention is not law.",
        "Cada sesión pertenece al día en que abrió. Los hallazgos se cuentan como se jugaron, aunque después los haya "
        "corregido una disputa o el jefe de sala. Una convención de la casa no es norma.",
    ),
    Text(
        "This report adds up the stored record. It does not check the record's chains or seals, and cannot tell "
        "whether the record is true or whole.",
        "Este informe suma el registro guardado. No verifica sus cadenas ni sus sellos, y no puede saber si el "
        "registro es fiel ni si está completo.",
    ),
)

_PERIOD = Text("Period", "Período")
_PERIODS = {
    (False, False): Text("all that is stored", "todo lo guardado"),
    (True, False): Text("from {first}", "desde el {first}"),
    (False, True): Text("up to {last}", "hasta el {last}"),
    (True, True): Text("{first} to {last}", "del {first} al {last}"),
}
_PLAY = Text("Play", "Juego")
KINDS = {
    False: Text("real", "real"),
    True: Text("simulated, in whole or in part", "simulado, en todo o en parte"),
}
_PLAYER = Text("Player", "Jugador")
_NONE = Text("No session fits these filters.", "Ninguna sesión cumple con estos filtros.")
_THEIR_HANDS = Text(
    "Hands, rake and findings are only those of the hands with the dealer or players asked for. Fees, lengths and "
    "disputes are those of their whole sessions.",
    "Las manos, la comisión y los hallazgos son solo los de las manos con el tallador o los jugadores pedidos. Los "
    "derechos de asiento, las duraciones y las disputas son los de sus sesiones enteras.",
)
_UNREADABLE = Text("Left out, since it cannot be read: {cause}", "Queda afuera porque no se puede leer: {cause}")
_UNDATED = Text(
    "{count:# session has|# sessions have} no date, so {count:it is|they are} in no period and not counted.",
    "Hay {count:# sesión|# sesiones} sin fecha, que no {count:entra|entran} en ningún período y no se "
    "{count:cuenta|cuentan}.",
)
_OTHER_KIND = {
    False: Text(
        "Left out: {count:# table|# tables} with simulated play.",
        "Afuera: {count:# mesa|# mesas} con juego simulado.",
    ),
    True: Text(
        "Left out: {count:# session|# sessions} of real play.", "Afuera: {count:# sesión|# sesiones} de juego real."
    ),
}
_OF_BATCHES = Text(
    "Left out: {count:# session|# sessions} of simulations and studies, which have their own report.",
    "Afuera: {count:# sesión|# sesiones} de simulaciones y estudios, que tienen su propio informe.",
)
_SET_ASIDE = Text(
    "{count:# stored session repeats|# stored sessions repeat} the play of another, as notes do that name no "
    "rulebook. The play counts once, by its fullest record and the rulebook that it breaks least.",
    "Hay {count:# sesión guardada que repite|# sesiones guardadas que repiten} el juego de otra, como pasa con las "
    "notas que no indican reglamento. Ese juego se cuenta una sola vez, según su registro más completo y el reglamento "
    "que menos infringe.",
)
_SINCE_EDITED = Text(
    "{ids:# session was|# sessions were} loaded again with changes and fewer violations. Only the new version is "
    "counted here. The earlier {ids:one is|ones are} still stored: {ids:and}.",
    "{ids:# sesión se volvió|# sesiones se volvieron} a cargar con cambios y con menos infracciones. Acá se cuenta "
    "solo la versión nueva. {ids:La anterior sigue guardada|Las anteriores siguen guardadas}: {ids:and}.",
)
_SITES = Text(
    "{count:# session comes|# sessions come} from a poker site. Amounts are added as they stand, in whatever currency.",
    "Hay {count:# sesión|# sesiones} de un sitio de póker. Los montos se suman tal como están, en la moneda que sea.",
)


def scope(filters: Filters, lang: Lang) -> list[tuple[Text, Words]]:
    first, last = (day and date_text(day.isoformat(), lang) for day in (filters.first_day, filters.last_day))
    named = ((TABLE, filters.table), (DEALER, filters.dealer), (_PLAYER, filters.player))
    facts: list[tuple[Text, Words]] = [(_PERIOD, _PERIODS[bool(first), bool(last)].of(first=first, last=last))]
    facts += [(label, UNNAMED if name == NOT_STATED else name) for label, name in named if name]
    facts += [(RULEBOOK, rulebook_title(filters.rulebook))] if filters.rulebook else []
    return [*facts, (_PLAY, KINDS[bool(filters.simulated)])]


def unreadable(selection: Selection) -> list[Words]:
    return [_UNREADABLE.of(cause=error.cause) for error in selection.unreadable.values()]


def warnings(inspection: Inspection) -> Iterator[Words]:
    filters, left_out, sessions = inspection.filters, inspection.left_out, inspection.totals.sessions
    yield from unreadable(inspection.selection)
    if not sessions:
        yield _NONE
    elif filters.dealer or filters.player:
        yield _THEIR_HANDS
    counts = (
        (_UNDATED, len(left_out.undated)),
        (_OTHER_KIND[bool(filters.simulated)], left_out.other_kind),
        (_OF_BATCHES, left_out.of_batches),
        (_SET_ASIDE, len(inspection.selection.set_aside)),
        (_SITES, sum(each.site for each in sessions)),
    )
    yield from (words.of(count=count) for words, count in counts if count)
    if edited := _since_edited(inspection.selection):
        yield _SINCE_EDITED.of(ids=edited)


def _since_edited(selection: Selection) -> list[str]:
    """Loading corrected notes must not take a violation out of sight."""
    return [
        aside.id
        for aside, counted in selection.set_aside
        if aside.rulebook == counted.rulebook
        and aside.position < counted.position
        and aside.violations > counted.violations
    ]
