"""The words of a dispute that the terminal, the printed report and the replay share."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from tallador.audit.disputes.corrections import Balance, voided_by
from tallador.events.dispute import Dispute, DisputeEvent
from tallador.text.words import Lang, Text, chips_text
from tallador.views.wording.signatures import signer

STATUSES = {
    "open": Text("open", "abierta"),
    "upheld": Text("hand upheld", "mano confirmada"),
    "corrected": Text("payout corrected", "pago corregido"),
    "voided": Text("hand voided", "mano anulada"),
}
HOUSE = Text("The house", "La casa")
LEDGER_HEADINGS = (
    Text("Player", "Jugador"),
    Text("As played", "Según el juego"),
    Text("Corrected at the table", "Corregido en la mesa"),
    Text("Debt", "Deuda"),
    Text("Net", "Neto"),
)
DEBT_SIGNS = Text(
    "A debt above 0 is owed to the player, and one below 0 is owed by the player.",
    "Una deuda mayor que 0 se le debe al jugador; una menor que 0 la debe el jugador.",
)
SETTLEMENTS = {
    "table": Text(
        "Settled at the table: the stacks were changed before the next hand.",
        "Saldado en la mesa: se corrigieron las fichas antes de la mano siguiente.",
    ),
    "debt": Text(
        "Recorded as a debt in the ledger. No chip on the table was moved.",
        "Queda anotado como deuda en las cuentas. No se movió ninguna ficha de la mesa.",
    ),
}

_TITLE = Text("Dispute {id}, hand {hand}: {status}", "Disputa {id}, mano {hand}: {status}")
_OPENED = Text("Opened by {by} on {when}: {why}", "Abierta por {by} el {when}: {why}")
_RESOLVED = Text("Resolved by {by} on {when}: {why}", "Resuelta por {by} el {when}: {why}")
_IS_VOID = Text(
    "Dispute {id} voided this hand. Upholding it leaves it void.",
    "La disputa {id} anuló esta mano. Si se la confirma, sigue anulada.",
)
_STILL_VOID = Text("The hand is still void, by dispute {id}.", "La mano sigue anulada, por la disputa {id}.")


def title_of(dispute: Dispute, lang: Lang) -> str:
    return _TITLE.say(lang, id=dispute.id, hand=dispute.hand, status=STATUSES[dispute.status])


def history_of(dispute: Dispute, lang: Lang, others: Iterable[Dispute] = ()) -> Iterator[str]:
    """`others` are the session's disputes, one of which may have voided the hand."""
    yield _signed(_OPENED, dispute.opened, lang)
    if dispute.resolution is not None:
        yield _signed(_RESOLVED, dispute.resolution, lang)
    if dispute.status in ("open", "upheld") and (void := voided_by(others, dispute.hand)) is not None:
        yield (_IS_VOID if dispute.resolution is None else _STILL_VOID).say(lang, id=void.id)


def _signed(text: Text, event: DisputeEvent, lang: Lang) -> str:
    return text.say(lang, by=signer(event.by), when=readable_time(event.when, lang), why=event.why)


def readable_time(when: str, lang: Lang = "en") -> str:
    """A stored time, on this computer's clock. The offset lets a reader elsewhere place it."""
    try:
        local = datetime.fromisoformat(when).astimezone()
    except (ValueError, OverflowError, OSError):  # An imported file may hold anything here.
        return when
    day, offset = local.strftime("%d/%m/%Y" if lang == "es" else "%Y-%m-%d"), f"{local:%z}"
    return f"{day} {local:%H:%M:%S} (UTC{offset[:3]}:{offset[3:5]})"


def change_rows(dispute: Dispute, scale: int, lang: Lang) -> list[list[str]]:
    """Under `PAYOUT_HEADINGS`, with the house last if it gives or takes anything."""
    rows = [[str(each.seat), each.player, *payout_cells(each.paid, each.due, scale, lang)] for each in dispute.changes]
    returned = sum(each.difference for each in dispute.changes)
    return [*rows, ["", HOUSE.say(lang), "", "", signed(-returned, scale, lang)]] if returned else rows


def payout_cells(paid: int, due: int, scale: int, lang: Lang) -> list[str]:
    return [chips_text(paid, scale, lang), chips_text(due, scale, lang), signed(due - paid, scale, lang)]


def ledger_rows(balances: Iterable[Balance], scale: int, lang: Lang) -> list[list[str]]:
    """Under `LEDGER_HEADINGS`."""
    return [
        [
            HOUSE.say(lang) if each.player is None else each.player,
            *(signed(chips, scale, lang) for chips in (each.played, each.at_table, each.debt, each.net)),
        ]
        for each in balances
    ]


def signed(chips: int, scale: int, lang: Lang) -> str:
    return ("+" if chips > 0 else "") + chips_text(chips, scale, lang)
