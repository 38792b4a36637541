"""`seal`."""

import os
import sys
from pathlib import Path

import click

from tallador.cli.bilingual import command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.language import say
from tallador.cli.output import print_json, print_line, write_file
from tallador.text.errors import BadInput
from tallador.text.words import Text

_PASSPHRASE = "TALLADOR_KEY_PASSPHRASE"

_WHAT_TO_DO = Text(
    "Give a session and its key (`tallador seal last --key room.key`), or make a key first and on its own (`tallador "
    "seal --new-key room.key`).",
    "Indicá una sesión y su clave (`tallador seal last --key sala.key`), o antes creá una clave, sin nada más "
    "(`tallador seal --new-key sala.key`).",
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
    "Sign a session with the room's key and write an evidence file. `verify FILE` checks it with no database.",
    "Firma una sesión con la clave de la sala y escribe un archivo de prueba. `verify ARCHIVO` lo comprueba sin base "
    "de datos.",
)
@click.argument("session", required=False)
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
    key: str | None,
    new_key: str | None,
    head_only: bool,
    output: str | None,
    db: str,
    as_json: bool,
) -> None:
    if new_key is not None and session is None:
        _make_key(new_key, as_json)
    elif new_key is None and session is not None and key:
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
    from tallador.audit.evidence.verification import seal_json
    from tallador.text.words import printable

    private = read_private_key(key, _passphrase)
    with open_store(db) as store:
        log = load_with_disputes(store, session)
    made = make_seal(log, private, with_events=with_events)
    path = output or f"{log.id}-{made.sealed_at.replace('-', '').replace(':', '')}.seal"
    if path != "-" and Path(path).is_file():
        raise BadInput(_EXISTS.of(path=path))
    write_file(path, write_evidence(made, log))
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


def _passphrase() -> str:
    from getpass import getpass

    return os.environ.get(_PASSPHRASE) or (getpass(say(_ASK_PASSPHRASE)) if sys.stdin.isatty() else "")


COMMANDS = (seal,)
