"""Who may call the service. Only a token's SHA-256 is stored: with 256 random bits, that cannot be searched."""

import secrets
import time
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, Final, Literal, NamedTuple

import sqlalchemy as sa

from tallador.db.database import Database
from tallador.db.schema import tokens

Role = Literal["manager", "dealer", "auditor", "seat", "spectator"]

_STANDING: Final = f"SELECT {', '.join(tokens.c.keys())} FROM tokens WHERE hash = ? AND revoked_at IS NULL"


class Token(NamedTuple):
    id: str
    hash: str
    role: Role
    issued_at: int  # Milliseconds since 1970, as is `revoked_at`.
    issued_by: str | None = None
    label: str | None = None
    session: str | None = None  # The only one that it reaches.
    seat: int | None = None
    player: str | None = None
    stay: int | None = None  # The version at which that player sat down.
    since: int | None = None  # It shows the cards dealt to them after this version.
    revoked_at: int | None = None
    link_opened: bool | None = False  # None: an older Tallador made it, and did not note that.

    def link(self, secret: str) -> str:
        """The secret goes in the fragment, which a browser never sends to a server or a proxy."""
        return f"/#token={secret}" if self.session is None else f"/console#session={self.session}&token={secret}"

    def as_json(self) -> dict[str, Any]:
        shown = {
            name: getattr(self, name) for name in ("id", "role", "label", "session", "seat", "player", "issued_by")
        }
        return shown | {
            "issued_at": moment(self.issued_at),
            "revoked_at": moment(self.revoked_at),
            "link_opened": None if self.link_opened is None else bool(self.link_opened),  # SQLite gives 0 or 1.
        }


def moment(milliseconds: int | None) -> datetime | None:
    return None if milliseconds is None else datetime.fromtimestamp(milliseconds // 1000, UTC)


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


def new_secret() -> str:
    return secrets.token_hex(32)


def hash_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def token_for(secret: str, role: Role, issued_by: str | None = None, label: str | None = None) -> Token:
    return Token(secrets.token_hex(8), hash_of(secret), role, wall_clock(), issued_by, label)


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, digest: str) -> Token | None:
        """By its hash, unless it was revoked."""
        rows = self._database.query(_STANDING, (digest,))
        return Token(*rows[0]) if rows else None

    def named(self, name: str) -> Token | None:
        with self._database.reading() as connection:
            row = connection.execute(sa.select(tokens).where(tokens.c.id == name)).first()
        return None if row is None else Token(*row)

    def listed(
        self, session: str | None = None, skip: int = 0, limit: int | None = None, staff: bool = False
    ) -> list[Token]:
        """Newest first. `staff` leaves out the players and spectators of single tables."""
        query = sa.select(tokens).order_by(tokens.c.issued_at.desc(), tokens.c.id).offset(skip).limit(limit)
        if session is not None:
            query = query.where(tokens.c.session == session)
        if staff:
            query = query.where(sa.or_(tokens.c.session.is_(None), tokens.c.role.not_in(("seat", "spectator"))))
        with self._database.reading() as connection:
            return [Token(*row) for row in connection.execute(query)]

    def add(self, token: Token, connection: sa.Connection | None = None) -> None:
        """A player has one token: a new one for their seat revokes the old."""
        if connection is None:
            with self._database.writing() as own:
                return self.add(token, own)
        if token.session is not None and token.stay is not None:
            self._database.lock(connection, token.session)
            _revoke(connection, tokens.c.session == token.session, tokens.c.stay == token.stay)
        return self._database.insert(connection, tokens, [token])

    def add_first(self, token: Token) -> bool:
        """Only if there has never been one, however many servers start at once."""
        with self._database.writing() as connection:
            self._database.lock(connection, "tokens")
            first = connection.scalar(sa.select(tokens.c.id).limit(1)) is None
            if first:
                self.add(token, connection)
            return first

    def swap(self, token: Token, secret: str, link_opened: bool = True) -> bool:
        """Gives it a new secret. False if another caller did so first, or revoked it."""
        swap = sa.update(tokens).where(tokens.c.hash == token.hash, tokens.c.revoked_at.is_(None))
        with self._database.writing() as connection:
            return bool(connection.execute(swap.values(hash=hash_of(secret), link_opened=link_opened)).rowcount)

    def give_label(self, name: str, label: str) -> bool:
        """Only to one that has none: what was signed under one name must not pass to another."""
        nameless = sa.update(tokens).where(tokens.c.id == name, tokens.c.label.is_(None), tokens.c.player.is_(None))
        with self._database.writing() as connection:
            return bool(connection.execute(nameless.values(label=label)).rowcount)

    def revoke(self, name: str) -> None:
        with self._database.writing() as connection:
            _revoke(connection, tokens.c.id == name)

    def revoke_unless_last_manager(self, name: str) -> bool:
        """Of two managers who revoke each other at once, one stays."""
        managers = sa.select(tokens.c.id).where(tokens.c.role == "manager", tokens.c.revoked_at.is_(None))
        with self._database.writing() as connection:
            self._database.lock(connection, "tokens")
            if list(connection.scalars(managers.limit(2))) == [name]:
                return False
            _revoke(connection, tokens.c.id == name)
            return True


def _revoke(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    connection.execute(sa.update(tokens).where(*which, tokens.c.revoked_at.is_(None)).values(revoked_at=wall_clock()))
