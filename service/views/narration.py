"""Each event as a dealer would call it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from msgspec.structs import asdict, replace

from tallador.events import hand as h
from tallador.events import session as s
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.opening.rulebooks import rulebook_of
from tallador.projections.table import Table
from tallador.rules.hand.ranking import kind_of, rank
from tallador.text.words import Lang, Phrase, Text
from tallador.views.floor_narration import FLOOR_CALLS, floor_particulars
from tallador.views.wording.session_words import where_and_when
from tallador.views.wording.undone import undone

_CALLS: Final[dict[type[Event], Text]] = {
    s.SessionOpened: Text(
        "The table opens under {book}, with blinds of {small:chips}/{big:chips}.{where_and_when}",
        "Se abre la mesa con el reglamento {book} y ciegas de {small:chips}/{big:chips}.{where_and_when}",
    ),
    s.DealerChanged: Text("{dealer} is now the dealer.", "Desde ahora talla {dealer}."),
    s.SeatDrawn: Text("{player} draws seat {seat}.", "A {player} le toca el asiento {seat} en el sorteo."),
    s.PlayerSeated: Text("{player}{simulated} takes seat {seat}.", "{player}{simulated} ocupa el asiento {seat}."),
    s.FeePaid: Text(
        "{who} pays {amount:chips} for the seat{which}.", "{who} paga {amount:chips} por el asiento{which}."
    ),
    s.ChipsBought: Text("{who} buys {amount:chips} in chips.", "{who} compra {amount:chips} en fichas."),
    s.ButtonDrawn: Text("{who} draws the first button.", "{who} saca el primer botón en el sorteo."),
    s.BreakStarted: Text("{who} takes a break.", "{who} se toma una pausa."),
    s.BreakEnded: Text("{who} is back.", "{who} vuelve a la mesa."),
    s.DepartureAnnounced: Text(
        "{who} gets up, and goes when the hand ends.", "{who} se levanta y se va al terminar la mano."
    ),
    s.PlayerLeft: Text("{who} leaves with {chips:chips}.", "{who} se va con {chips:chips}."),
    s.StacksCorrected: Text(
        "Dispute {dispute} is settled in chips: {changes:and}.",
        "La disputa {dispute} se salda en fichas: {changes:and}.",
    ),
    s.TimeUp: Text("Time is up. One more hand will be dealt.", "Se cumplió el tiempo. Se reparte una mano más."),
    s.SessionEnded: Text("The session ends: {why}.", "Termina la sesión: {why}."),
    s.Retracted: Text("{undone}", "{undone}"),
    h.HandStarted: Text(
        "Hand {number}{extra_hand}, with {players} players.", "Mano {number}{extra_hand}, con {players} jugadores."
    ),
    h.ButtonMoved: Text(
        "The button {moves} seat {seat}{empty}.{dead_small}", "El botón {moves} asiento {seat}{empty}.{dead_small}"
    ),
    h.BlindPosted: Text(
        "{who} posts the {size} blind, {amount:chips}{shove}.", "{who} pone la ciega {size}, {amount:chips}{shove}."
    ),
    h.StraddlePosted: Text("{who} straddles to {to:chips}{shove}.", "{who} pone un straddle de {to:chips}{shove}."),
    h.LiveBlindPosted: Text(
        "{who} posts {amount:chips} to play{shove}.", "{who} pone {amount:chips} para entrar{shove}."
    ),
    h.AntePosted: Text("{who} posts an ante of {amount:chips}{shove}.", "{who} pone un ante de {amount:chips}{shove}."),
    h.TableAntePosted: Text(
        "{who} posts the table's ante, {amount:chips}{shove}.", "{who} pone el ante de la mesa, {amount:chips}{shove}."
    ),
    h.DeadBlindPosted: Text(
        "{who} posts a dead blind of {amount:chips}{shove}.", "{who} pone una ciega muerta de {amount:chips}{shove}."
    ),
    h.DeckCommitted: Text("The deck is shuffled and sealed.", "El mazo queda mezclado y sellado."),
    h.HoleCardDealt: Text("{who} is dealt {card}.", "{who} recibe {card}."),
    h.CardBurned: Text("The dealer burns {card}.", "El tallador quema {card}."),
    h.BoardDealt: Text(
        "{title}{of_run}: {cards:cards}. The pot is {total:chips}.",
        "{title}{of_run}: {cards:cards}. El pozo es {total:chips}.",
    ),
    h.RunsAgreed: Text(
        "The rest of the board is dealt {runs} times.", "Las cartas que faltan se reparten {runs} veces."
    ),
    h.Folded: Text("{who} folds.", "{who} se retira."),
    h.Checked: Text("{who} checks.", "{who} pasa."),
    h.Called: Text("{who} calls {added:chips}{shove}.", "{who} iguala {added:chips}{shove}."),
    h.Bet: Text("{who} bets {to:chips}{shove}.", "{who} apuesta {to:chips}{shove}."),
    h.Raised: Text("{who} raises to {to:chips}{shove}.", "{who} sube a {to:chips}{shove}."),
    h.BetReturned: Text(
        "{who} takes back {amount:chips} that nobody called.", "{who} recupera {amount:chips} que nadie igualó."
    ),
    h.CardsShown: Text("{who} shows {cards:cards}{holding}.", "{who} muestra {cards:cards}{holding}."),
    h.CardsMucked: Text("{who} mucks.", "{who} descarta sin mostrar."),
    h.RakeTaken: Text("The house takes {amount:chips} from {pile}.", "La casa cobra {amount:chips} del {pile}."),
    h.PotAwarded: Text(
        "{who} wins {amount:chips} from {pile}{of_run}.", "{who} gana {amount:chips} del {pile}{of_run}."
    ),
    h.CashedOut: Text(
        "{who} settles a cash-out for {amount:chips}.", "{who} liquida un cobro anticipado por {amount:chips}."
    ),
    h.HandEnded: Text("Hand {number} is over.", "Termina la mano {number}."),
    **FLOOR_CALLS,
}

ENDINGS: Final = {
    "time": Text("time is up and the extra hand was played", "se cumplió el tiempo y se jugó la mano extra"),
    "three_players": Text("only three players remain", "quedan solo tres jugadores"),
    "closed": Text("the table was closed", "se cerró la mesa"),
}
WAITING: Final = {
    "let_go": Text("A player is leaving.", "Un jugador se está yendo."),
    "end": Text("The session must end.", "La sesión debe terminar."),
    "rebuy": Text("A player must buy chips or leave.", "Un jugador debe comprar fichas o irse."),
    "start": Text("No hand is in play.", "No hay ninguna mano en juego."),
    "post": Text("The blinds come next.", "Siguen las ciegas."),
    "deal": Text("The hole cards come next.", "Sigue el reparto."),
    "return": Text("An uncalled bet goes back next.", "Sigue la devolución de una apuesta no igualada."),
    "show": Text("The betting is over, and hands are shown.", "Terminaron las apuestas y se muestran las manos."),
    "board": Text("The round is over, and a card comes next.", "Terminó la ronda y sale la próxima carta."),
    "pay": Text("The pot is paid next.", "Sigue el pago del pozo."),
    "floor": Text("Play waits for the floor's ruling.", "El juego espera la decisión del jefe de sala."),
    "nothing": Text("The session has ended.", "La sesión terminó."),
}
_WHO = Text("{name} (seat {seat})", "{name} (asiento {seat})")
_SEAT = Text("Seat {seat}", "El asiento {seat}")
_ELIMINATED = Text("{who} is out of chips, and leaves.", "{who} se queda sin fichas y se va.")
_IMPLIED = Text("{call} (implied)", "{call} (implícito)")
_SIMULATED = Text(" (simulated)", " (simulado)")
_ALL_IN = Text(", all-in", ", all-in")
_BY_TIME = Text(", for half hour {number}", ", por la media hora n.º {number}")
_HALVED = Text(", half price after the first hour", ", media tarifa pasada la primera hora")
_EXTRA = Text(", the extra hand", ", la mano extra")
_BUTTON = {True: Text("stays on", "sigue en el"), False: Text("is on", "está en el")}
_EMPTY = Text(", where nobody plays", ", donde no juega nadie")
_DEAD_SMALL = Text(" The small blind is dead.", " La ciega chica queda muerta.")
_SIZES = {"small": Text("small", "chica"), "big": Text("big", "grande")}
_RUN = Text(" (run-out {run})", " (reparto {run})")
_HOLDING = Text(": {kind}", ": {kind}")
_CHANGE = Text("seat {seat} {sign}{chips:chips}", "asiento {seat} {sign}{chips:chips}")
_A_CARD = Text("a card", "una carta")
_ONLY_POT = Text("the pot", "pozo")
_MAIN_POT = Text("the main pot", "pozo principal")
_SIDE_POT = Text("side pot {number}", "pozo secundario {number}")


def pot_name(number: int, pots: int) -> Phrase:
    return _SIDE_POT.of(number=number) if number else (_MAIN_POT if pots > 1 else _ONLY_POT).of()


def _paid_from(award: h.PotAwarded, left: list[int]) -> Phrase:
    """The log puts whatever was not due in the main pot, even once that is empty."""
    if award.pot or len(left) < 2 or left[0] > 0:
        return pot_name(award.pot, len(left))
    unpaid = [number for number, chips in enumerate(left) if chips > 0]
    whole = [number for number in unpaid if left[number] == award.amount] or unpaid
    return pot_name(whole[0], len(left)) if len(whole) == 1 else _ONLY_POT.of()


def pot_title(number: int, pots: int, lang: Lang) -> str:
    return pot_name(number, pots).say(lang).removeprefix("the ").capitalize()


def tell(event: Event, before: Table, lang: Lang, seat_names: Mapping[int, str] | None = None) -> str:
    """`before` is the table just before the event."""
    values = asdict(event)
    if "seat" in values:
        values["who"] = _who(values["seat"] or 0, before, seat_names)
    if type(event) in FLOOR_CALLS:
        named = {seat: _WHO.say(lang, name=before.seats.player(seat), seat=seat) for seat in before.seats.occupied}
        values |= floor_particulars(event, before, lang, seat_names or named)
    if isinstance(event, s.Retracted):
        values["undone"] = undone(event, before, lang, lambda entry: tell(entry, before, lang, seat_names))
    values["shove"] = _ALL_IN if values.get("all_in") else ""
    values["of_run"] = _RUN.of(run=values["run"]) if "run" in values and len(before.cards.boards) > 1 else ""
    call = _ELIMINATED if values.get("how") == "eliminated" else _CALLS[type(event)]
    scale = event.terms.scale if isinstance(event, s.SessionOpened) else before.terms.scale
    said = call.of(**values | _particulars(event, before, lang))
    return (_IMPLIED.of(call=said) if event.inferred else said).say(lang, scale)


def _who(seat: int, table: Table, seat_names: Mapping[int, str] | None) -> Phrase | str:
    name = table.seats.player(seat)
    noted = (seat_names or {}).get(seat) or (_WHO if name else _SEAT).of(name=name, seat=seat)
    return _SEAT.of(seat=seat) if noted == str(seat) else noted


def worth_telling(event: Event, before: Table) -> Event | None:
    """The event as a written hand has it. A seat's two cards are one call, and cards nobody saw are passed over."""
    if isinstance(event, h.HoleCardDealt):
        held = before.cards.dealt_to(event.seat)
        if not held or held[0] == event.card == UNKNOWN:
            return None
        return replace(event, card=f"{held[0]} {event.card}", inferred=False)
    return None if isinstance(event, h.CardBurned) and event.inferred else event


def story(
    table: Table, events: Sequence[Event], lang: Lang, seat_names: Mapping[int, str] | None = None
) -> Iterator[tuple[Event, str]]:
    """Applies the events, and calls those worth telling and the last."""
    for place, event in enumerate(events, 1):
        told = worth_telling(event, table)
        text = tell(told or event, table, lang, seat_names)
        table.apply(event)
        if told is not None or place == len(events):
            yield event, text


def _particulars(event: Event, before: Table, lang: Lang) -> dict[str, Any]:
    match event:
        case s.SessionOpened(terms=terms):
            known = where_and_when(event.table, event.opened, lang)
            blinds = {"small": terms.small_blind, "big": terms.big_blind}
            return {"book": rulebook_of(terms).title, "where_and_when": known and f" {known}.", **blinds}
        case s.PlayerSeated():
            return {"simulated": _SIMULATED if event.style else ""}
        case s.FeePaid():
            halved = _HALVED if event.half else ""
            return {"which": _BY_TIME.of(number=event.half_hour) if event.half_hour else halved}
        case s.StacksCorrected():
            changes = zip(event.seats, event.amounts, strict=False)
            return {"changes": [_CHANGE.of(seat=seat, sign="+" * (n > 0), chips=n) for seat, n in changes]}
        case s.SessionEnded():
            return {"why": ENDINGS[event.reason]}
        case h.HandStarted():
            return {"extra_hand": _EXTRA if event.extra else "", "players": len(event.seats)}
        case h.ButtonMoved():
            return {
                "moves": _BUTTON[event.seat == before.button.seat],
                "empty": "" if event.seat in before.turn.dealt_in else _EMPTY,
                "dead_small": _DEAD_SMALL if event.small is None else "",
            }
        case h.HoleCardDealt() | h.CardBurned() if event.card == UNKNOWN:
            return {"card": _A_CARD}
        case h.BlindPosted():
            return {"size": _SIZES[event.blind]}
        case h.BoardDealt():
            return {"title": event.street.capitalize(), "total": before.pot.total}
        case h.CardsShown():
            strength = rank([*event.cards, *before.cards.board]) if len(before.cards.boards) == 1 else None
            return {"holding": "" if strength is None else _HOLDING.of(kind=kind_of(strength))}
        case h.RakeTaken():
            return {"pile": pot_name(event.pot, len(before.pot.pots()))}
        case h.PotAwarded():
            return {"pile": _paid_from(event, [pile.amount for pile in before.pot.pots()])}
    return {}
