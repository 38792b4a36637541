"""Whether a stored session and its disputes are as the room's chain has them."""

from datetime import datetime
from typing import Final, NamedTuple

import sqlalchemy as sa

from tallador.db.log.deck_secrets import check_deck_secrets
from tallador.db.log.disputes import count_disputes
from tallador.db.log.integrity import SUMMARY_DIFFERS, Log
from tallador.db.log.room_chain import Entry, entries_of
from tallador.db.log.side_rows import Row, SideRows, side_rows
from tallador.db.log.store import Store
from tallador.events.commit import BrokenChain
from tallador.events.dispute import dispute_id
from tallador.events.session import SessionEnded
from tallador.text.words import Text

NOT_ENTERED = Text(
    "it was put into the database without an entry in the room's chain",
    "se agregó a la base de datos sin su anotación en la cadena de la sala",
)
GONE = Text(
    "the room's chain has it, and it was deleted from the database",
    "figura en la cadena de la sala, y fue borrada de la base de datos",
)
_CUT = Text(
    "the room's chain has these events, and they are gone",
    "estos eventos figuran en la cadena de la sala, y ya no están",
)
_REWRITTEN = Text(
    "these are not the events that the room's chain has", "estos no son los eventos que figuran en la cadena de la sala"
)
_ADDED = Text(
    "these events were added without an entry in the room's chain",
    "estos eventos se agregaron sin su anotación en la cadena de la sala",
)
_MOVED = Text(
    "it is out of its place in the database's list of streams",
    "está fuera de su lugar en la lista de registros de la base de datos",
)
_TABLE_DIFFERS = Text(
    "its table's date, name or settings are not those that it was opened with",
    "la fecha, el nombre o los ajustes de su mesa no son los que tenía al abrirse",
)
_TAGS_DIFFER = Text(
    "the marks of its simulated players, or of who entered its cards, were changed",
    "se cambiaron las marcas de sus jugadores simulados, o de quién ingresó sus cartas",
)
_REFUSALS_DIFFER = Text("its refused attempts were changed", "se cambiaron sus intentos rechazados")
_WHY: Final = (SUMMARY_DIFFERS, _TABLE_DIFFERS, _TAGS_DIFFER, _REFUSALS_DIFFER)  # In the order of `Digests`.

_SECRETS: Final = "SELECT hand, secret FROM deck_secrets WHERE session = ?"
_HASHES: Final = "SELECT last_version, hash FROM commits WHERE stream = ?"


class InTheRoom(NamedTuple):
    """All that the check needs, read at the same moment as the log."""

    entries: list[Entry]
    rows: dict[str, SideRows]  # By stream.
    dispute_hashes: dict[str, dict[int, str]]  # By dispute, and then by version.
    deck_secrets: dict[int, str]


def in_the_room(store: Store, connection: sa.Connection, session: str, *, find_disputes: bool) -> InTheRoom:
    """Without `find_disputes`, it reads only those that have an entry."""
    entries = entries_of(connection, session)
    found = range(1, count_disputes(connection, session) + 1) if find_disputes else ()
    ids = {*(dispute_id(session, number) for number in found), *(each.dispute for each in entries if each.dispute)}
    hashes = {each: dict(store.database.run(connection, _HASHES, (each,))) for each in ids}
    secrets = {hand: str(secret) for hand, secret in store.database.run(connection, _SECRETS, (session,))}
    return InTheRoom(entries, side_rows(connection, [session, *ids]), hashes, secrets)


def hold_to_the_room(log: Log, room: InTheRoom) -> None:
    """Raises `BrokenChain` unless the session, its disputes and the rows beside them are as they were entered."""
    is_open = log.is_live and not any(type(event) is SessionEnded for event in reversed(log.events))
    hashes = {log.id: {commit.last: commit.hash for commit in log.commits}, **room.dispute_hashes}
    for entry in room.entries:
        if entry.stream not in room.rows:
            raise BrokenChain(str(entry.stream), 1, 1, GONE)
    for stream, rows in room.rows.items():
        entries = [entry for entry in room.entries if entry.stream == stream]
        _hold(stream, hashes[stream], rows, entries, may_go_on=is_open and stream == log.id)
    if (table := room.rows[log.id].live_table) is not None and not _opened_so(log, table):
        raise BrokenChain(log.id, 1, 1, _TABLE_DIFFERS)
    came_without = {hand for entry in room.entries for hand in str(entry.no_deck).split()}
    check_deck_secrets(log, room.deck_secrets, {int(hand) for hand in came_without if hand.isdecimal()})


def _hold(stream: str, hashes: dict[int, str], rows: SideRows, entries: list[Entry], *, may_go_on: bool) -> None:
    if not entries:
        raise BrokenChain(stream, 1, rows.version, NOT_ENTERED)
    for entry in entries:
        if isinstance(entry.version, int) and entry.version > rows.version:
            raise BrokenChain(stream, rows.version + 1, entry.version, _CUT)
        if hashes.get(entry.version) != entry.head:
            raise BrokenChain(stream, 1, rows.version, _REWRITTEN)
        if entry.position != rows.position or rows.position < 1:
            raise BrokenChain(stream, 1, rows.version, _MOVED)
        for ours, entered, why in zip(rows.digests(entry.version, entry.refusals), entry.digests, _WHY, strict=True):
            if ours != entered:
                raise BrokenChain(stream, 1, entry.version, why)
    if entries[-1].version < rows.version and not may_go_on:
        raise BrokenChain(stream, entries[-1].version + 1, rows.version, _ADDED)
    if entries[-1].refusals != len(rows.refusals) and not may_go_on:
        raise BrokenChain(stream, 1, rows.version, _REFUSALS_DIFFER)
    if any(not isinstance(version, int) or version > rows.version for version, _ in rows.tags):
        raise BrokenChain(stream, 1, rows.version, _TAGS_DIFFER)


def _opened_so(log: Log, table: Row) -> bool:
    """The first release's opening event has the clock's speed, and neither date nor name."""
    name, opened_at, clock_speed, _ = table
    opening = log.opening
    if not log.is_live or clock_speed != (opening.origin.details or {}).get("clock_speed", 1):
        return False
    if opening.opened is None:
        return True
    try:
        return (name, opened_at // 1000) == (opening.table, datetime.fromisoformat(opening.opened).timestamp())
    except (TypeError, ValueError):
        return False
