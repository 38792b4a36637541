"""One seal for the whole room: its signature over the end of the room's chain. It shows no card and no name."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Final, NamedTuple

import msgspec
from msgspec import Meta

from tallador.audit.disputes.cases import utc_now
from tallador.audit.evidence.seals import SEAL_FORMAT, Digits, Signature, signed_seal_in
from tallador.db.log import room_chain
from tallador.db.log.room_chain import BrokenRoomChain, Entry
from tallador.db.log.side_rows import digest_of
from tallador.db.log.store import Store
from tallador.events.dispute import Moment
from tallador.text.errors import BadInput, Tampered
from tallador.text.words import Phrase, Text

ROOM: Final = "room"  # Stands for a session's id where the whole room is meant.
ROOM_SEAL_LINE: Final = re.compile(r'"tallador_room_seal"|"latest"\s*:\s*\[')

_LISTED: Final = 1000

_EMPTY = Text(
    "The room has no session yet, so there is nothing to seal.", "La sala todavía no tiene sesiones que sellar."
)
DIFFERS = Text(
    "The room is not as it was sealed: something was deleted, added, changed or moved, or the seal is another room's.",
    "La sala no está como se selló: se borró, agregó, cambió o movió algo, o el sello es de otra sala.",
)
_WHAT = {False: Text("Session {id}", "La sesión {id}"), True: Text("Dispute {id}", "La disputa {id}")}
_DELETED = Text("{what} was sealed, and is gone.", "{what} fue sellada y ya no está.")
_CHANGED = Text("{what} is not as it was sealed.", "{what} no está como se selló.")
_MOVED = Text("{what} is not in the place where it was sealed.", "{what} no está en el lugar en que se selló.")
_ADDED = Text("{what} was put in among the sealed ones.", "{what} fue intercalada entre las selladas.")


class Listed(NamedTuple):
    stream: str
    digest: str


class RoomSeal(msgspec.Struct, frozen=True, tag="tallador_room_seal", tag_field="type", forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1, le=SEAL_FORMAT)]
    entries: Annotated[int, Meta(ge=1, lt=2**31)]
    head: Digits
    sessions: int
    disputes: int
    sealed_at: Moment
    # The head vouches for all. These newest entries, a batch's apart, let a break be named.
    latest: Annotated[tuple[Listed, ...], Meta(max_length=_LISTED)]
    key: Digits
    signature: Signature


class Since(NamedTuple):
    """What was stored after a seal."""

    sessions: int
    disputes: int
    dated_before: list[str]  # Those of these sessions that say they opened before it.


class NotAsSealed(Tampered):
    def __init__(self, stream: str, how: Text) -> None:
        super().__init__(how.of(what=_what(stream)))
        self.session, dash, _ = stream.partition("-")
        self.dispute = stream if dash else None


def _what(stream: str) -> Phrase:
    return _WHAT["-" in stream].of(id=stream)


def room_seal_to_sign(store: Store, key: str) -> RoomSeal:
    """Covers the open tables as far as they have played. Raises `BrokenRoomChain`."""
    sealed_at, last = utc_now(), None
    room_chain.enter_open_tables(store.database)
    latest: deque[Entry] = deque(maxlen=_LISTED)
    for last in room_chain.followed_entries(store.database):
        if not last.of_a_batch:
            latest.append(last)
    if last is None:
        raise BadInput(_EMPTY.of())
    sessions, disputes = room_chain.streams_up_to(store.database, last.number)
    listed = tuple(map(_listed, latest))
    return RoomSeal(SEAL_FORMAT, last.number, last.hash, sessions, disputes, sealed_at, listed, key, "")


def read_room_seal(source: str, number: int, line: str, pinned: str | None) -> RoomSeal:
    """Raises `BadSeal` unless its signature holds, and is by the pinned key if there is one."""
    return signed_seal_in(source, number, line, pinned, RoomSeal, ROOM)


def room_seal_json(seal: RoomSeal) -> dict[str, Any]:
    return {name: getattr(seal, name) for name in ("entries", "head", "sessions", "disputes", "sealed_at", "key")}


def begins_as_sealed(store: Store, seal: RoomSeal) -> bool:
    with suppress(BrokenRoomChain):
        for entry in room_chain.followed_entries(store.database):
            if entry.number == seal.entries:
                return entry.hash == seal.head
    return False


def since(store: Store, seal: RoomSeal) -> Since:
    sessions, disputes = room_chain.streams_up_to(store.database)
    dates = room_chain.dates_of_sessions_after(store.database, seal.entries)
    early = [session for session, opened in dates if _is_before(opened, seal.sealed_at)]
    return Since(sessions - seal.sessions, disputes - seal.disputes, early)


def _is_before(opened: str, sealed_at: str) -> bool:
    try:
        return datetime.fromisoformat(opened).astimezone() < datetime.fromisoformat(sealed_at)
    except (TypeError, ValueError, OverflowError, OSError):  # Windows has no local time before 1970.
        return True


def differences(store: Store, seal: RoomSeal) -> Iterator[NotAsSealed]:
    """Of a room that does not begin as sealed: those that the seal's list can name."""
    found = (_listed(entry) for entry in room_chain.all_entries(store.database) if not entry.of_a_batch)
    places = {each: place for place, each in enumerate(dict.fromkeys(found))}
    streams, sealed = {each.stream for each in places}, list(dict.fromkeys(seal.latest))
    for each in sealed:
        if each not in places:
            yield NotAsSealed(each.stream, _CHANGED if each.stream in streams else _DELETED)
    kept = [each for each in sealed if each in places]
    now = sorted(kept, key=places.__getitem__)
    yield from (NotAsSealed(was.stream, _MOVED) for was, there in zip(kept, now, strict=True) if was != there)
    if now:
        start = places[now[0]] if len(seal.latest) == _LISTED else 0
        known = {each.stream for each in (*sealed, *list(places)[:start])}
        among = list(places)[start : places[now[-1]]]
        yield from (NotAsSealed(each.stream, _ADDED) for each in among if each.stream not in known)


def _listed(entry: Entry) -> Listed:
    """The digest leaves out its place, which moves when another is taken out."""
    return Listed(str(entry.stream), digest_of((entry.version, entry.head, *entry.digests, entry.no_deck))[:16])
