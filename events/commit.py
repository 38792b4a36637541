"""A commit holds the events of one command or of one simulated hand. Here too is what can be wrong with one."""

import msgspec

from tallador.text.errors import Tampered
from tallador.text.words import Text

HASH_DIFFERS = Text("the stored bytes do not match their hash", "los bytes guardados no coinciden con su hash")
COMMIT_MISSING = Text("a commit is missing or out of place", "falta un commit o está fuera de lugar")
NOT_EVENTS = Text("the commit does not hold the events it should", "el commit no contiene los eventos que debería")
HEAD_DIFFERS = Text("the log does not end at its recorded head", "el registro no termina en el hash final anotado")
_BROKEN = Text(
    "Session {session} is broken at versions {first} to {last}: {why}.",
    "La sesión {session} está rota en las versiones {first} a {last}: {why}.",
)
_DISPUTE_BROKEN = Text(
    "Dispute {session} is broken at versions {first} to {last}: {why}.",
    "La disputa {session} está rota en las versiones {first} a {last}: {why}.",
)


class Commit(msgspec.Struct, frozen=True, gc=False):
    first: int  # The version of its first event. A session starts at 1.
    last: int
    format: int
    salt: str
    payload: bytes
    hash: str


class BrokenChain(Tampered):
    def __init__(self, stream: str, first: int, last: int, why: Text) -> None:
        self.session, dash, _ = stream.partition("-")  # A dispute's id is its session's, a dash and a number.
        self.dispute = stream if dash else None
        super().__init__((_DISPUTE_BROKEN if dash else _BROKEN).of(session=stream, first=first, last=last, why=why))
        self.args = (stream, first, last, why)
        self.first = first
        self.last = last
