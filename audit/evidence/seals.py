"""A seal: the room's signature over where a session and its disputes stood. An evidence file adds the events."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Final, TypeVar

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta
from msgspec.structs import replace

from tallador.audit.disputes.cases import utc_now
from tallador.audit.evidence.keys import digits_of
from tallador.db.log.integrity import Log
from tallador.events.commit import BrokenChain, Commit
from tallador.events.dispute import MAX_DISPUTES, Moment, dispute_id
from tallador.events.session import SessionEnded
from tallador.histories.event_log.json_lines import End, SessionId, ends_of, json_line, session_in, write_event_log
from tallador.histories.record import Unreadable
from tallador.text.errors import Tampered, located
from tallador.text.words import Phrase, Text

if TYPE_CHECKING:
    from tallador.audit.evidence.room_seals import RoomSeal

SEAL_FORMAT: Final = 1

Digits = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Signature = Annotated[str, Meta(pattern=r"^[0-9a-f]{128}\Z")]
_Sealed = TypeVar("_Sealed", "Seal", "RoomSeal")

_FORMAT: Final = re.compile(r'"tallador_(?:room_)?seal"\s*,\s*"format"\s*:\s*([0-9]{1,9})\s*,')

_NEWER = Text(
    "This seal is in format {found}, and this Tallador reads up to format {known}. Install a newer Tallador.",
    "Este sello está en el formato {found} y este Tallador lee hasta el {known}. Instalá un Tallador más nuevo.",
)
_OF_A_SESSION = Text("The seal of session {session}", "El sello de la sesión {session}")
_OF_THE_ROOM = Text("The room's seal", "El sello de la sala")
_FORGED = Text(
    "{seal} was changed after it was signed, or is damaged.", "{seal} fue alterado después de la firma, o está dañado."
)
_OTHER_KEY = Text(
    "{seal} was signed with key {key}, which is not the key that you gave.",
    "{seal} se firmó con la clave {key}, que no es la que indicaste.",
)
_CUT = Text("these events were sealed, and are gone", "estos eventos fueron sellados y ya no están")
_REWRITTEN = Text("these are not the events that were sealed", "estos no son los eventos que se sellaron")
_ADDED = Text(
    "these events were added to the file after it was sealed", "estos eventos se agregaron al archivo ya sellado"
)


class Seal(msgspec.Struct, frozen=True, tag="tallador_seal", tag_field="type", forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1, le=SEAL_FORMAT)]
    session: SessionId
    events: Annotated[int, Meta(ge=1, le=2**53)]
    head: Digits
    ended: bool
    with_events: bool  # Signed too, so that an evidence file cut down to its first line is caught.
    sealed_at: Moment
    disputes: Annotated[tuple[End, ...], Meta(max_length=MAX_DISPUTES)]
    key: Digits
    signature: Signature


class BadSeal(Tampered):
    def __init__(self, source: str, line: int, session: str, cause: Phrase) -> None:
        super().__init__(located(source, line, cause))
        self.session = session
        self.line = line


def make_seal(log: Log, key: Ed25519PrivateKey, *, with_events: bool = True) -> Seal:
    ended = any(type(event) is SessionEnded for event in reversed(log.events))
    ends, public = ends_of(log.disputes), digits_of(key.public_key())
    unsigned = Seal(SEAL_FORMAT, log.id, len(log.events), log.head, ended, with_events, utc_now(), ends, public, "")
    return signed(unsigned, key)


def signed(seal: _Sealed, key: Ed25519PrivateKey) -> _Sealed:
    return replace(seal, signature=key.sign(statement_of(seal)).hex())


def statement_of(seal: _Sealed) -> bytes:
    """What is signed: the seal's own line, with an empty signature."""
    return msgspec.json.encode(replace(seal, signature=""))


def write_evidence(seal: Seal, log: Log) -> Iterator[str]:
    yield json_line(seal)
    if seal.with_events:
        yield from write_event_log(log)


def read_seal(source: str, number: int, line: str, pinned: str | None) -> Seal:
    """Raises `BadSeal` unless its signature holds, and is by the pinned key if there is one."""
    return signed_seal_in(source, number, line, pinned, Seal, session_in(line))


def signed_seal_in(source: str, number: int, line: str, pinned: str | None, kind: type[_Sealed], of: str) -> _Sealed:
    which = _OF_A_SESSION.of(session=of) if kind is Seal else _OF_THE_ROOM.of()
    stated = _FORMAT.search(line)
    if stated is not None and int(stated[1]) > SEAL_FORMAT:
        raise Unreadable(_NEWER.of(found=int(stated[1]), known=SEAL_FORMAT), number)
    try:
        seal = msgspec.json.decode(line, type=kind)
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(seal.key))
        key.verify(bytes.fromhex(seal.signature), statement_of(seal))
    except (msgspec.DecodeError, RecursionError, InvalidSignature, ValueError):
        raise BadSeal(source, number, of, _FORGED.of(seal=which)) from None
    if pinned not in (None, seal.key):
        raise BadSeal(source, number, of, _OTHER_KEY.of(seal=which, key=seal.key))
    return seal


def hold_to(seal: Seal, log: Log | None, *, exactly: bool = False) -> None:
    """Raises `BrokenChain` unless the log begins with all that was sealed. It may go on, unless `exactly`."""
    _stream_holds(seal.session, [] if log is None else log.commits, End(seal.events, seal.head), exactly)
    assert log is not None
    for place, end in enumerate(seal.disputes):
        commits = log.disputes[place].commits if place < len(log.disputes) else []
        _stream_holds(dispute_id(seal.session, place + 1), commits, end, exactly)
    if exactly and len(log.disputes) > len(seal.disputes):
        extra = log.disputes[len(seal.disputes)]
        raise BrokenChain(extra.id, 1, len(extra.commits), _ADDED)


def _stream_holds(stream: str, commits: Sequence[Commit], sealed: End, exactly: bool) -> None:
    last = commits[-1].last if commits else 0
    if last < sealed.events:
        raise BrokenChain(stream, last + 1, sealed.events, _CUT)
    if not any((commit.last, commit.hash) == (sealed.events, sealed.head) for commit in commits):
        raise BrokenChain(stream, 1, sealed.events, _REWRITTEN)  # A head cannot say where.
    if exactly and last > sealed.events:
        raise BrokenChain(stream, sealed.events + 1, last, _ADDED)
