"""The four projections and the seats, drawn for a terminal."""

from collections.abc import Mapping, Sequence

from tallador.audit.disputes.corrections import balances
from tallador.audit.floor.mended import Mended, mended
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import amount, print_line, print_table
from tallador.cli.rulings import print_remedy
from tallador.events.dispute import Dispute
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.hand.reasons import ways_on
from tallador.rules.procedure import waiting_for
from tallador.text.words import Text
from tallador.views.answer import Answer
from tallador.views.floor_state import DEAD_HAND, dead_seats, held_moves
from tallador.views.narration import ENDINGS, WAITING, pot_title
from tallador.views.snapshot import snapshot
from tallador.views.wording import dispute_words
from tallador.views.wording.remedy_words import words_of

_SEAT_HEADINGS = (
    Text("Seat", "Asiento"),
    Text("Player", "Jugador"),
    Text("Stack", "Fichas"),
    Text("Bet", "Apuesta"),
    Text("Cards", "Cartas"),
    Text("Betting reopened?", "¿Apuestas reabiertas?"),
)
_LEDGER_HEADINGS = (
    Text("Player", "Jugador"),
    Text("Hands", "Manos"),
    Text("Bought", "Compró"),
    Text("Fees", "Derechos"),
    Text("Won", "Ganó"),
    Text("Net", "Neto"),
)
_OUT = {
    "waiting": Text("-", "-"),
    "folded": Text("folded", "se retiró"),
    "mucked": Text("mucked", "descartó"),
    "all_in": Text("all-in", "all-in"),
}
_REOPEN = {
    "not_acted": Text("yes: has not acted", "sí: todavía no habló"),
    "reopened": Text("yes: a full raise since acting", "sí: hubo una subida completa desde que habló"),
    "added_up": Text("yes: short all-ins add up to {growth:chips}", "sí: los all-in cortos suman {growth:chips}"),
    "closed": Text(
        "no: grown {growth:chips}, full raise {full:chips}", "no: creció {growth:chips}, subida completa {full:chips}"
    ),
}
_POT = Text("Pot: {total:chips}.", "Pozo: {total:chips}.")
_PILE = Text("  {name}: {amount:chips}, for {seats:seat}.", "  {name}: {amount:chips}, para {seats:seat}.")
_BOARD = Text("Board: {cards:cards}.", "Comunitarias: {cards:cards}.")
_TURN = Text("Turn: {seat:seat}{name}, who may {ways:or}.", "Turno: {seat:seat}{name}, que puede {ways:or}.")
_NOBODY = Text("Turn: nobody. {why}", "Turno: nadie. {why}")
_ONCE_APPLIED = Text("Once the remedy is applied:", "Una vez aplicada la solución:")
_AS_PLAYED = Text(
    "Play went on in a way that the remedy does not settle. As it was played:",
    "Se siguió jugando de un modo que la solución no resuelve. Tal como se jugó:",
)
_CLOCK = Text("Clock: {now:clock}{left}{extra}{ended}.", "Reloj: {now:clock}{left}{extra}{ended}.")
_LEFT = Text(", {left:clock} left", ", quedan {left:clock}")
_ENDED = Text("; ended, since {why}", "; terminó porque {why}")
_EXTRA = {
    "owed": Text("; the extra hand is owed", "; falta la mano extra"),
    "in_play": Text("; the extra hand is in play", "; se juega la mano extra"),
}
_HOUSE = Text(
    "The house: {rake:chips} in rake, {fees:chips} in seat fees.",
    "La casa: {rake:chips} de comisión, {fees:chips} de derechos de asiento.",
)


def print_remedy_due(mending: Mended, seat_names: Mapping[int, str] | None = None) -> None:
    if (remedy := mending.remedy) is not None:
        print_remedy(words_of(remedy, Citation(remedy.words, mending.table.terms, seat_names), LANGUAGE.get()))


def print_turn(asked: Table, mending: Mended, seat_names: Mapping[int, str] | None = None) -> None:
    answer, table = Answer(asked, seat_names, mending), mending.table
    if table is not asked:
        print_line(say(_ONCE_APPLIED))
    elif not mending.settled and answer.waiting_for != "floor":
        print_line(say(_AS_PLAYED))
    if answer.options is None:
        print_line(say(_NOBODY, why=WAITING[answer.waiting_for if table is asked else waiting_for(table)]), "bold")
        return
    seat = answer.options.seat
    who = (
        {"seat": seat_names[seat], "name": ""}
        if seat_names
        else {"seat": seat, "name": f" ({table.seats.player(seat)})"}
    )
    print_line(say(_TURN, table.terms.scale, ways=ways_on(answer.options), **who), "bold")
    for reason in answer.reasons:
        print_line(f"  {reason.say(LANGUAGE.get())}")


def print_pot(table: Table, seat_names: Mapping[int, str] | None = None) -> None:
    scale, pots = table.terms.scale, table.pot.pots()
    boards = [say(_BOARD, cards=board) for board in table.cards.boards if board and table.turn.in_hand]
    print_line(" ".join([say(_POT, scale, total=table.pot.total), *boards]))
    for number, pot in enumerate(pots if len(pots) > 1 else []):
        seats = [(seat_names or {}).get(seat, seat) for seat in pot.eligible]
        name = pot_title(number, len(pots), LANGUAGE.get())
        print_line(say(_PILE, scale, name=name, amount=pot.amount, seats=seats))


def print_clock(table: Table) -> None:
    clock = table.clock
    left = "" if clock.time_left is None or clock.end_reason else _LEFT.of(left=clock.time_left)
    ended = "" if clock.end_reason is None else _ENDED.of(why=ENDINGS[clock.end_reason])
    print_line(
        say(_CLOCK, now=clock.now, left=left, extra="" if ended else _EXTRA.get(clock.extra_hand, ""), ended=ended)
    )


def print_seats(table: Table) -> None:
    reopen, button = table.reopen, table.button.seat
    rows, dead, held = [], dead_seats(table), held_moves(table, LANGUAGE.get())
    for seat in snapshot(table)["seats"]:
        number = seat["seat"]
        sizes = {"growth": reopen.growth_since_acting(number), "full": reopen.full_raise}
        status = _OUT.get(seat["status"]) or say(_REOPEN[reopen.status(number)], table.terms.scale, **sizes)
        status = DEAD_HAND if number in dead else held.get(number, status)
        place = f"{number} (B)" if number == button else number
        rows.append(
            (place, seat["player"], amount(seat["stack"]), amount(seat["bet"]), " ".join(seat["cards"]), status)
        )
    print_table(_SEAT_HEADINGS, rows, right=(2, 3))


def print_projections(table: Table) -> None:
    print_seats(table)
    print_line()
    print_pot(table)
    mending = mended(table)
    print_remedy_due(mending)
    print_turn(table, mending)
    print_clock(table)


def print_ledger(table: Table, disputes: Sequence[Dispute] = ()) -> None:
    scale, ledger = table.terms.scale, table.ledger
    rows = [
        (
            each.player,
            amount(each.hands),
            *(amount(chips, scale) for chips in (each.bought, each.fees, each.won, each.net)),
        )
        for each in ledger.accounts.values()
    ]
    print_table(_LEDGER_HEADINGS, rows, right=range(1, 6))
    print_line(say(_HOUSE, scale, rake=ledger.rake, fees=ledger.fees))
    if disputes:
        _print_corrections(table, disputes)


def _print_corrections(table: Table, disputes: Sequence[Dispute]) -> None:
    lang, corrected = LANGUAGE.get(), balances(table, disputes)
    print_line()
    for dispute in disputes:
        print_line(dispute_words.title_of(dispute, lang), "bold")
    if any(each.at_table or each.debt for each in corrected):
        rows = dispute_words.ledger_rows(corrected, table.terms.scale, lang)
        print_table(dispute_words.LEDGER_HEADINGS, rows, right=range(1, 5))
    if any(each.debt for each in corrected):
        print_line(say(dispute_words.DEBT_SIGNS))
