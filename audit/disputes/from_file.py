"""Stores the session of one hand of a file, so that the hand can be disputed."""

from collections.abc import Iterable

from tallador.audit.evidence.identity import Identifier
from tallador.audit.hands.record_audit import RecordedSessions, books_for
from tallador.db.log.store import Store
from tallador.events.opening.rulebooks import Book
from tallador.histories.record import HandRecord, Logged, Unread, Unreadable
from tallador.text.errors import BadInput
from tallador.text.words import Text

_NO_RULING = Text("Only a hand that has a ruling can be stored.", "Solo se puede guardar una mano que tenga dictamen.")
_WHICH_RULEBOOK = Text(
    "The record names no rulebook. Choose the one that the hand was played under.",
    "El registro no indica el reglamento. Elegí con cuál se jugó la mano.",
)
_AN_EXPORT = Text(
    "This is an export of a whole session. Restore it with `tallador import`, and open the dispute from its replay.",
    "Esto es la exportación de una sesión entera. Restaurala con `tallador import` y abrí la disputa en su repetición.",
)


def store_hand(
    store: Store, records: Iterable[HandRecord | Unread | Logged], place: int, rulebook: Book | None
) -> tuple[str, int]:
    """The session's id and the hand's number in it. `place` counts the file's hands from 0.

    The session is the one that `import` makes, so storing it again adds nothing.
    """
    sessions, found = RecordedSessions(), None
    for number, hand in enumerate(records):
        if isinstance(hand, Logged):
            raise BadInput(_AN_EXPORT.of())
        if isinstance(hand, Unread):
            sessions.close_all()
            continue
        book, *others = books_for(hand, rulebook)
        if number == place and others:
            raise BadInput(_WHICH_RULEBOOK.of())
        try:
            audit, recorded = sessions.audit(hand, book)
        except Unreadable:
            sessions.close_all()
            continue
        if number == place and audit.first <= audit.last:
            found = recorded, recorded.table.clock.hand
    if found is None:
        raise BadInput(_NO_RULING.of())
    session = Identifier(store).identify(found[0]).made
    store.add([session])
    return session.session.id, found[1]
