"""Who signed a ruling or a dispute at the service: as the record keeps it, and as a person reads it."""

import re
from typing import TYPE_CHECKING, Final

from tallador.events.limits import MAX_NAME
from tallador.text.words import Lang, Phrase, Text

if TYPE_CHECKING:
    from tallador.db.service.tokens import Token

_ROLES: Final = {
    "manager": Text("manager", "encargado"),
    "dealer": Text("dealer", "tallador"),
    "auditor": Text("auditor", "auditor"),
    "seat": Text("player", "jugador"),
}

_SIGNED: Final = re.compile(rf"(.*)\(({'|'.join(_ROLES)}) [0-9a-f]{{16}}\)")
_NAMED = Text("{name} ({role})", "{name} ({role})")
_NAMELESS = Text("an unnamed {role}", "un {role} sin nombre")


def signature(caller: "Token", named: str | None) -> str:
    """A typed name can be made up, so the name that the token was given goes beside it, and then the token."""
    token = f"({caller.role} {caller.id})"
    room = MAX_NAME - len(token) - 1
    own, typed = (caller.player or caller.label or "").strip(), "" if caller.player else (named or "").strip()
    if own and typed and typed.casefold() != own.casefold():
        own = own[: max(room // 2, room - len(typed) - 3)]
        return f"{typed[: room - len(own) - 3]} / {own} {token}"
    return f"{(own or typed)[:room]} {token}"


def signer(by: str) -> str | Phrase:
    """Name and role. The token's id stays in the record, and a name from notes or a terminal is left as typed."""
    signed = _SIGNED.fullmatch(by)
    if signed is None:
        return by
    name = signed[1].strip()
    return (_NAMED if name else _NAMELESS).of(name=name, role=_ROLES[signed[2]])


def signer_text(by: str, lang: Lang) -> str:
    who = signer(by)
    return who if isinstance(who, str) else who.say(lang)
