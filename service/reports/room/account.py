"""A session's closing account as a paper, and a player's lines of several as a sheet."""

from collections.abc import Iterator, Sequence

from tallador.audit.room.account import ClosingAccount, PlayerAccount
from tallador.audit.room.player_nights import PlayerNight
from tallador.reports.room.paper import Cell, Figure, Link, Moment, Paper, Sheet, Words
from tallador.text.names import words_of
from tallador.text.words import Lang, Text, in_units
from tallador.views.wording.dispute_words import DEBT_SIGNS, HOUSE
from tallador.views.wording.session_words import TABLE, session_facts

_TITLE = Text("Closing account", "Liquidación de cierre")
_SO_FAR = Text("Account so far", "Liquidación parcial")
_COLUMNS = {
    "bought": Text("Bought", "Compró"),
    "played": Text("Won or lost", "Ganó o perdió"),
    "corrections": Text("Corrections", "Correcciones"),
    "unexplained": Text("Unexplained", "Sin explicar"),
    "in_the_pot": Text("In the pot", "En el pozo"),
    "left_with": Text("Left with", "Se llevó"),
    "fees": Text("Seat fees", "Derechos de asiento"),
    "debt": Text("Debt", "Deuda"),
    "net": Text("Net", "Neto"),
}
_ONLY_IF_ANY = ("corrections", "unexplained", "in_the_pot", "debt", "side_deals")
_OF_THE_HOUSE = {
    "rake": Text("Rake", "Comisión"),
    "side_deals": Text("Side deals on all-ins", "Acuerdos por all-in"),
    "corrections": _COLUMNS["corrections"],
    "fees": _COLUMNS["fees"],
    "debt": _COLUMNS["debt"],
    "take": Text("The house's take", "Recaudación"),
}
_PLAYERS = Text("Players", "Jugadores")
_FIRST_HEADINGS = (Text("Player", "Jugador"), Text("Hands", "Manos"))
_HOUSE_HEADINGS = (Text("Item", "Concepto"), Text("Amount", "Monto"))
_TOTAL = Text("Total", "Total")
_SESSION = Text("Session", "Sesión")
_HEAD = Text("Chain head", "Hash final")
_BALANCES = Text(
    "It balances: {bought:chips} in chips were sold. The players have {players:chips}{pot}, and the house "
    "{house:chips}.",
    "Cierra: se vendieron {bought:chips} en fichas. Los jugadores tienen {players:chips}{pot}, y la casa "
    "{house:chips}.",
)
_IN_THE_POT = Text(", the pot {chips:chips}", ", el pozo {chips:chips}")
_DOES_NOT = Text(
    "It does not balance (difference: {difference:chips}). Chips come or go with no purchase or pot to explain it, as "
    "when the record lacks some hands, or what was paid is not what a pot held.",
    "No cierra (diferencia: {difference:chips}). Aparecen o desaparecen fichas sin una compra o un pozo que lo "
    "explique, como pasa si al registro le faltan manos o si lo pagado no es lo que había en un pozo.",
)
_NOT_ENDED = Text(
    "The record has no end of the session. Whoever is still seated is shown with their stack.",
    "El registro no tiene el cierre de la sesión. Quien sigue sentado figura con las fichas que tiene.",
)
_DISPUTED = Text(
    "{disputes:# dispute is|# disputes are} still open, and may change this account: {disputes:and}.",
    "Hay {disputes:# disputa abierta|# disputas abiertas}, que {disputes:puede|pueden} cambiar esta liquidación: "
    "{disputes:and}.",
)
_APART = Text("Seat fees are paid apart from the chips.", "Los derechos de asiento se pagan aparte de las fichas.")
_NIGHTS = Text("Bought and left with", "Qué compró y qué se llevó")
_OPENED = Text("Opened", "Apertura")
_SOME_NOT_ENDED = Text(
    "{count:# session has|# sessions have} no end on record. Whoever is still seated is shown with their stack.",
    "Hay {count:# sesión|# sesiones} sin cierre en el registro. Quien sigue sentado figura con las fichas que tiene.",
)


def account_paper(account: ClosingAccount, lang: Lang) -> Paper:
    log = account.log
    title = _TITLE if account.table.clock.end_reason else _SO_FAR
    facts = [*session_facts(log.events, lang), (_SESSION, log.id), (_HEAD, log.head)]
    return Paper(title, facts, list(_warnings(account, lang)), [_players(account), _house(account, lang)])


def _warnings(account: ClosingAccount, lang: Lang) -> Iterator[Words]:
    if not account.balances:
        yield _DOES_NOT.say(lang, account.table.terms.scale, difference=account.difference)
    if account.open_disputes:
        yield _DISPUTED.of(disputes=account.open_disputes)
    if not account.table.clock.end_reason:
        yield _NOT_ENDED


def _players(account: ClosingAccount) -> Sheet:
    scale, players = account.table.terms.scale, account.players
    shown = _columns(list(players.values()))
    rows: list[list[Cell]] = [
        [player, each.hands, *(in_units(getattr(each, key), scale) for key in shown)]
        for player, each in players.items()
    ]
    rows.append([_TOTAL, "", *(in_units(account.total(key), scale) for key in shown)])
    notes = _notes(list(players.values()))
    return Sheet(_PLAYERS, [*_FIRST_HEADINGS, *(_COLUMNS[key] for key in shown)], rows, notes, total=True)


def _columns(accounts: Sequence[PlayerAccount]) -> list[str]:
    return [key for key in _COLUMNS if key not in _ONLY_IF_ANY or any(getattr(each, key) for each in accounts)]


def _notes(accounts: Sequence[PlayerAccount]) -> list[Words]:
    return [note for key, note in (("fees", _APART), ("debt", DEBT_SIGNS)) if any(getattr(p, key) for p in accounts)]


def nights_sheet(nights: Sequence[PlayerNight]) -> Sheet:
    """With a total only if they are all one player's: "Ana" may find two people."""
    accounts = [each.account for each in nights]
    shown = _columns(accounts)
    amounts = [[in_units(getattr(each.account, key), each.session.scale) for key in shown] for each in nights]
    rows = [[*_night(each), *own] for each, own in zip(nights, amounts, strict=True)]
    total = len(nights) > 1 and len({words_of(each.player) for each in nights}) == 1
    if total:
        rows.append([_TOTAL, "", "", sum(each.hands for each in accounts), *map(sum, zip(*amounts, strict=True))])
    not_ended = len({each.session.id for each in nights if not each.ended})
    notes = [*_notes(accounts), *([_SOME_NOT_ENDED.of(count=not_ended)] if not_ended else [])]
    return Sheet(_NIGHTS, [_OPENED, TABLE, *_FIRST_HEADINGS, *(_COLUMNS[key] for key in shown)], rows, notes, total)


def _night(night: PlayerNight) -> list[Cell]:
    session = night.session
    hands = Figure(night.account.hands, Link("replay", {"session": session.id}))
    return [Moment(session.opened) if session.opened else None, session.table, night.player, hands]


def _house(account: ClosingAccount, lang: Lang) -> Sheet:
    scale, house, pot = account.table.terms.scale, account.house, account.total("in_the_pot")
    shown = [key for key in _OF_THE_HOUSE if key not in _ONLY_IF_ANY or getattr(house, key)]
    rows: list[list[Cell]] = [[_OF_THE_HOUSE[key], in_units(getattr(house, key), scale)] for key in shown]
    sums = {"bought": account.total("bought"), "players": account.total("left_with"), "house": house.chips}
    proof = _BALANCES.say(lang, scale, **sums, pot=_IN_THE_POT.of(chips=pot) if pot else "")
    return Sheet(HOUSE, _HOUSE_HEADINGS, rows, [proof] if account.balances else [], total=True)
