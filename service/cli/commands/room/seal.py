"""`seal`."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from tallador.cli.bilingual import command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.language import say
from tallador.cli.output import print_json, print_line, write_file
from tallador.text.errors import BadInput, Tampered
from tallador.text.words import Text

_PASSPHRASE = "TALLADOR_KEY_PASSPHRASE"

_WHAT_TO_DO = Text(
    "Give a session and its key (`tallador seal last --key room.key`), or --room in the session's place. Or make a key "
    "first and on its own (`tallador seal --new-key room.key`).",
    "Indicá una sesión y su clave (`tallador seal last --key sala.key`), o --room en lugar de la sesión. O antes creá "
    "una clave, sin nada más (`tallador seal --new-key sala.key`).",
)
_ROOM_NEEDS_A_KEY = Text(
    "Add the room's private key: `tallador seal --room --key room.key`. If the room has none yet, make it first with "
    "`tallador seal --new-key room.key`.",
    "Falta la clave privada de la sala: `tallador seal --room --key sala.key`. Si la sala todavía no tiene una, creala "
    "antes con `tallador seal --new-key sala.key`.",
)
_KEY_MADE = Text(
    "The private key is in {private}. Keep it secret, and away from the database.\n"
    "The public key is in {public}. Give it now to whoever will check your seals:\n{key}",
    "La clave privada está en {private}. Guardala en secreto y lejos de la base de datos.\n"
    "La clave pública está en {public}. Dásela ahora a quien vaya a comprobar tus sellos:\n{key}",
)
_ASK_PASSPHRASE = Text("The key's passphrase: ", "Contraseña de la clave: ")
_EXISTS = Text(
    "{path} already exists, and a seal never replaces a file.",
    "{path} ya existe, y un sello nunca reemplaza un archivo.",
)
_SEALED = Text(
    "Session {id} is sealed in {path}: {events:# event|# events}, {disputes:# dispute|# disputes}, head {head}.",
    "La sesión {id} quedó sellada en {path}: {events:# evento|# eventos}, "
    "{disputes:# disputa|# disputas}, hash final {head}.",
)
_ROOM_SEALED = Text(
    "The room is sealed in {path}: {sessions:# session|# sessions} and {disputes:# dispute|# disputes}. The file "
    "shows no card and no name. Hand it over today.",
    "La sala quedó sellada en {path}: {sessions:# sesión|# sesiones} y {disputes:# disputa|# disputas}. El archivo no "
    "muestra cartas ni nombres. Entregalo hoy mismo.",
)
_SO_FAR = Text(
    "The session has not ended, so the seal vouches for its log so far.",
    "La sesión no terminó, así que el sello avala su registro hasta ahora.",
)
_SHOWS_CARDS = Text(
    "The file shows every card dealt. --head-only writes a seal that shows none.",
    "El archivo muestra todas las cartas repartidas. Con --head-only se escribe un sello que no muestra ninguna.",
)


@command(
    "seal",
    "Sign a session with the room's key and write an evidence file, which `verify FILE` checks with no database. Or "
    "seal the whole room.",
    "Firma una sesión con la clave de la sala y escribe un archivo de prueba, que `verify ARCHIVO` comprueba sin base "
    "de datos. O sella toda la sala.",
)
@click.argument("session", required=False)
@option(
    "--room",
    is_flag=True,
    en="One seal for the day: it covers every session and dispute so far, and their order.",
    es="Un solo sello para el día: cubre todas las sesiones y disputas hasta ahora, y su orden.",
)
@option(
    "--key",
    envvar="TALLADOR_KEY",
    metavar="FILE",
    en="The room's private key. Also TALLADOR_KEY.",
    es="La clave privada de la sala. También TALLADOR_KEY.",
)
@option(
    "--new-key",
    metavar="FILE",
    en=f"Make a key pair and seal nothing. {_PASSPHRASE} locks it, if set.",
    es=f"Crea un par de claves y no sella nada. Si definís {_PASSPHRASE}, queda protegida con esa contraseña.",
)
@option(
    "--head-only",
    is_flag=True,
    en="Leave the events out, so that the seal shows no card.",
    es="Deja afuera los eventos, para que el sello no muestre ninguna carta.",
)
@option(
    "-o",
    "--output",
    metavar="FILE",
    en="The evidence file. By default, SESSION-TIME.seal.",
    es="El archivo de prueba. Por defecto, SESIÓN-HORA.seal.",
)
@db_option
@json_option
def seal(
    session: str | None,
    room: bool,
    key: str | None,
    new_key: str | None,
    head_only: bool,
    output: str | None,
    db: str,
    as_json: bool,
) -> None:
    if new_key is not None and session is None and not room:
        _make_key(new_key, as_json)
    elif new_key is None and session is None and room:
        if not key:
            raise BadInput(_ROOM_NEEDS_A_KEY.of())
        _seal_the_room(key, output, db, as_json)
    elif new_key is None and session is not None and not room and key:
        _seal(session, key, not head_only, output, db, as_json)
    else:
        raise BadInput(_WHAT_TO_DO.of())


def _make_key(name: str, as_json: bool) -> None:
    from tallador.audit.evidence.keys import create_key
    from tallador.text.words import printable

    public, digits = create_key(name, os.environ.get(_PASSPHRASE, ""))
    if as_json:
        print_json({"private_key_file": printable(name), "public_key_file": printable(str(public)), "key": digits})
    else:
        print_line(say(_KEY_MADE, private=name, public=str(public), key=digits))


def _seal(session: str, key: str, with_events: bool, output: str | None, db: str, as_json: bool) -> None:
    from tallador.audit.disputes.cases import load_with_disputes
    from tallador.audit.evidence.keys import read_private_key
    from tallador.audit.evidence.seals import make_seal, write_evidence
    from tallador.audit.evidence.verification import check_stored, seal_json
    from tallador.text.words import printable

    private = read_private_key(key, _passphrase)
    with open_store(db) as store:
        log = load_with_disputes(store, session)
        if (fault := next(check_stored(store, log.id)).cause) is not None:
            raise Tampered(fault)
    made = make_seal(log, private, with_events=with_events)
    path = _written(output, log.id, made.sealed_at, write_evidence(made, log))
    if path == "-":
        return
    if as_json:
        print_json({"id": log.id, "file": printable(path), "disputes": len(made.disputes), **seal_json(made)})
        return
    print_line(say(_SEALED, id=log.id, path=path, events=made.events, disputes=len(made.disputes), head=made.head))
    if not made.ended:
        print_line(say(_SO_FAR))
    if with_events:
        print_line(say(_SHOWS_CARDS))


def _seal_the_room(key: str, output: str | None, db: str, as_json: bool) -> None:
    from tallador.audit.evidence.keys import digits_of, read_private_key
    from tallador.audit.evidence.room_seals import ROOM, room_seal_json, room_seal_to_sign
    from tallador.audit.evidence.seals import signed
    from tallador.histories.event_log.json_lines import json_line
    from tallador.text.words import printable

    private = read_private_key(key, _passphrase)
    with open_store(db) as store:
        made = signed(room_seal_to_sign(store, digits_of(private.public_key())), private)
    path = _written(output, ROOM, made.sealed_at, [json_line(made)])
    if path == "-":
        return
    if as_json:
        print_json({"id": ROOM, "file": printable(path), **room_seal_json(made)})
    else:
        print_line(say(_ROOM_SEALED, path=path, sessions=made.sessions, disputes=made.disputes))


def _written(output: str | None, of: str, sealed_at: str, lines: Iterable[str]) -> str:
    path = output or f"{of}-{sealed_at.replace('-', '').replace(':', '')}.seal"
    if path != "-" and Path(path).is_file():
        raise BadInput(_EXISTS.of(path=path))
    write_file(path, lines)
    return path


def _passphrase() -> str:
    from getpass import getpass

    return os.environ.get(_PASSPHRASE) or (getpass(say(_ASK_PASSPHRASE)) if sys.stdin.isatty() else "")


COMMANDS = (seal,)
