"""Which stored session a file's hands are: a new one, one that they extend, or one that is there already."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain, islice, pairwise
from typing import Final, NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from tallador.audit.hands.set_aside import with_set_aside
from tallador.audit.records.recorded_session import RecordedSession
from tallador.db.log.integrity import Log
from tallador.db.log.read_models import WholeSession, whole_session
from tallador.db.log.store import Store
from tallador.db.schema import streams
from tallador.events import codec
from tallador.events.base import Event
from tallador.events.chain import Chain, derived_salts
from tallador.events.commit import BrokenChain, Commit
from tallador.events.session import DealerChanged, PlayerSeated, SessionOpened
from tallador.projections.table import Table
from tallador.text.words import Text

_ID_LENGTH: Final = 16
_BY_ITS_FIRST_HANDS: Final = b"first hands\n"  # Keeps today's ids apart from the first release's.

_NOT_FROM_ITS_FILE = Text(
    "these events were added after it was imported, and did not come from its file",
    "estos eventos se agregaron después de importarla, y no vienen de su archivo",
)


class Identified(NamedTuple):
    made: WholeSession
    lost_its_details: bool = False  # The first release stored it, with no date, table or dealer.


class Identifier:
    """A session's id comes from its opening and its first hand, so a file that has grown keeps it.

    Where that id is taken by a session that goes on differently, more hands are counted in.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unstored: dict[str, list[Commit]] = {}

    def identify(self, recorded: RecordedSession) -> Identified:
        log = with_set_aside(recorded.table.log, recorded.set_aside)
        hands = _cut(log, recorded.hand_ends)
        bare = _as_the_first_release_made_them(recorded)
        for secret in self._stored_among(list(_secrets(b"", map(codec.encode, bare)))):
            commits = _chained(secret, bare)
            if self._agrees(secret, commits):
                table = Table(chain.from_iterable(bare))
                return Identified(whole_session(secret[:_ID_LENGTH], table, commits), bare != hands)
        for secret in _secrets(_BY_ITS_FIRST_HANDS, map(codec.encode, hands)):
            commits = _chained(secret, hands)
            if self._agrees(secret, commits):
                break
        session = secret[:_ID_LENGTH]
        self._unstored[session] = max(commits, self._unstored.get(session, []), key=len)
        return Identified(whole_session(session, recorded.table, commits))

    def all_stored(self) -> None:
        self._unstored.clear()

    def _stored_among(self, secrets: list[str]) -> list[str]:
        """The longest first."""
        ids = [secret[:_ID_LENGTH] for secret in secrets]
        with self._store.database.reading() as connection:
            known = set(connection.scalars(sa.select(streams.c.id).where(streams.c.id.in_(ids))))
        return [secret for secret in reversed(secrets) if secret[:_ID_LENGTH] in known]

    def _agrees(self, secret: str, commits: list[Commit]) -> bool:
        session = secret[:_ID_LENGTH]
        rivals = (self._store.commits_after(session, 0), self._unstored.get(session, []))
        return all(ours.hash == theirs.hash for rival in rivals for ours, theirs in zip(commits, rival, strict=False))


def check_it_came_from_its_file(log: Log) -> None:
    """Raises `BrokenChain` at moves that the first release let someone add to an imported session.

    An import's id comes from its first hands, and so do the salts of any that its file gained later. A command's salt
    is drawn at random.
    """
    if log.opening.origin.kind != "imported":
        return
    payloads = [commit.payload for commit in log.commits]
    candidates = chain(*(enumerate(_secrets(prefix, payloads), 1) for prefix in (_BY_ITS_FIRST_HANDS, b"")))
    named_by, secret = next((each for each in candidates if each[1][:_ID_LENGTH] == log.id), (len(payloads), ""))
    for commit, salt in islice(zip(log.commits, derived_salts(secret), strict=False), named_by, None):
        if commit.salt != salt:
            raise BrokenChain(log.id, commit.first, len(log.events), _NOT_FROM_ITS_FILE)


def _cut(log: Sequence[Event], ends: Sequence[int]) -> list[list[Event]]:
    return [list(log[start:end]) for start, end in pairwise([0, *ends]) if end > start]


def _secrets(prefix: bytes, hands: Iterable[bytes]) -> Iterator[str]:
    """The hash of the log up to the end of each hand."""
    so_far, joint = sha256(prefix), b"["
    for hand in hands:
        so_far.update(joint + hand[1:-1])
        whole, joint = so_far.copy(), b","
        whole.update(b"]")
        yield whole.hexdigest()


def _chained(secret: str, hands: list[list[Event]]) -> list[Commit]:
    links = Chain(secret[:_ID_LENGTH])
    return [links.commit(hand, salt) for hand, salt in zip(hands, derived_salts(secret), strict=False)]


def _as_the_first_release_made_them(recorded: RecordedSession) -> list[list[Event]]:
    log = recorded.table.log
    changes = [version for version, event in enumerate(log, 1) if isinstance(event, DealerChanged)]

    def earlier(version: int) -> int:
        return version - sum(change <= version for change in changes)

    bare = [_without_details(event) for event in log if not isinstance(event, DealerChanged)]
    aside = [(earlier(version), command) for version, command in recorded.set_aside]
    return _cut(with_set_aside(bare, aside), [earlier(end) for end in recorded.hand_ends])


def _without_details(event: Event) -> Event:
    match event:
        case SessionOpened():
            return replace(event, opened=None, table=None)
        case PlayerSeated():
            return replace(event, style=None)
    return event
