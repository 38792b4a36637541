"""`serve` and `token`."""

import sys
import threading
from typing import TYPE_CHECKING

from tallador.cli.bilingual import OneOf, Whole, command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.language import say
from tallador.cli.output import print_error, print_json, print_line, print_table
from tallador.text.errors import BadInput
from tallador.text.words import Text, printable
from tallador.web.limits import RATE

if TYPE_CHECKING:
    from tallador.db.database import Database
    from tallador.db.log.store import Store
    from tallador.db.service.tokens import Role, Token, Tokens

_PORT = 8000

_SERVING = Text(
    "Tallador is at {url} with the database {place}. Ctrl+C stops it.",
    "Tallador está en {url} con la base de datos {place}. Se detiene con Ctrl+C.",
)
_FIRST_LINK = Text(
    "Open this link to sign in as the manager. It works once, and is not shown again:",
    "Abrí este enlace para entrar como encargado. Sirve una sola vez y no se vuelve a mostrar:",
)
_OPENING = Text(
    "The browser opens signed in as the manager. If it does not, open this link, which works once:",
    "El navegador se abre con el acceso de encargado. Si no se abre, usá este enlace, que sirve una sola vez:",
)
_LATER_LINK = Text(
    "A manager gives access on the Staff page. If none can sign in, run `tallador token`.",
    "Un encargado da los accesos en la página Personal. Si ninguno puede entrar, ejecutá `tallador token`.",
)
_IN_THE_CLEAR = Text(
    "Warning: other computers can reach {host}, and tokens and cards travel unencrypted. Put a TLS proxy in front.",
    "Atención: otras computadoras pueden llegar a {host}, y los tokens y las cartas viajan sin cifrar. Poné adelante "
    "un proxy con TLS.",
)
_MADE = Text(
    "Token {id} ({role}). The link opens once. Until then, a program may send what follows `token=` as its bearer "
    "token:",
    "Token {id} ({role}). El enlace se abre una sola vez. Hasta entonces, un programa puede enviar como token lo que "
    "sigue a `token=`:",
)
_NO_ROOM = Text(
    "There is no database at {place}, and none was created. Run this in the folder where `tallador serve` runs, or "
    "name its database with --db. For a new room, add --create.",
    "No hay ninguna base de datos en {place}, y no se creó ninguna. Ejecutá esto en la carpeta donde corre `tallador "
    "serve`, o indicá su base con --db. Para una sala nueva, agregá --create.",
)
_REVOKED = Text("Token {id} is revoked.", "El token {id} quedó revocado.")
_NO_TOKEN = Text(
    "There is no token {id}. `tallador token --list` shows their ids.",
    "No hay ningún token {id}. `tallador token --list` muestra sus ids.",
)
_BAD_LABEL = Text(
    "--label takes 1 to {most} printable characters.", "--label lleva de 1 a {most} caracteres imprimibles."
)
_HEADINGS = (
    Text("Id", "Id"),
    Text("Role", "Rol"),
    Text("Whose", "De quién"),
    Text("Session", "Sesión"),
    Text("Revoked", "Revocado"),
)
_ROLES = {
    "manager": Text("manager", "encargado"),
    "dealer": Text("dealer", "tallador"),
    "auditor": Text("auditor", "auditor"),
    "spectator": Text("spectator", "espectador"),
}
_SEAT = Text("seat", "jugador")
_YES = Text("yes", "sí")


@command(
    "serve",
    "Run live tables, the web pages and the HTTP API. Several servers may share one PostgreSQL database.",
    "Pone en marcha las mesas en vivo, las páginas web y la API HTTP. Varios servidores pueden compartir una base "
    "PostgreSQL.",
)
@option("--port", type=Whole(0, 65535), default=_PORT, en="0 takes any free port.", es="Con 0, cualquier puerto libre.")
@option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    en="The address to listen on.",
    es="La dirección en la que escucha.",
)
@option(
    "--rate",
    type=Whole(1, 1_000_000),
    default=RATE,
    en="The requests a second that one token may make.",
    es="Los pedidos por segundo que puede hacer un token.",
)
@option(
    "--open",
    "open_browser",
    is_flag=True,
    en="Open the browser, signed in as the manager.",
    es="Abre el navegador, con el acceso de encargado.",
)
@db_option
@json_option
def serve(port: int, host: str, rate: int, open_browser: bool, db: str, as_json: bool) -> None:
    import webbrowser
    from ipaddress import ip_address

    from tallador.web import server
    from tallador.web.app import create_app

    with server.listen(host, port) as listener:  # First, or a busy port would use up the one link.
        app = create_app(db, rate=rate)
        database = app.state.open_sessions.store.database
        address, port = listener.getsockname()[:2]
        reach = ip_address(address)
        shown = "localhost" if reach.is_unspecified else f"[{address}]" if reach.version == 6 else address
        url = f"http://{shown}:{port}"
        secret, link = _start(database, url, open_browser)
        if not reach.is_loopback:
            print_error(say(_IN_THE_CLEAR, host=address))
        if as_json:
            print_json({"url": url, "token": secret, "link": link})
        else:
            print_line(say(_SERVING, url=url, place=database.place))
            about = say(_OPENING if open_browser else _FIRST_LINK)
            print_line(say(_LATER_LINK) if link is None else f"{about}\n\n  {link}\n")
        sys.stdout.flush()
        if open_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.serve(app, listener)


def _start(database: "Database", url: str, for_browser: bool) -> tuple[str, str] | tuple[None, None]:
    """Notes the start. Returns a manager's secret and link, if this start gives one."""
    from tallador.db.service import server_starts
    from tallador.db.service.tokens import Tokens, new_secret, token_for

    tokens, secret = Tokens(database), new_secret()
    made = token_for(secret, "manager")
    first = tokens.add_first(made)
    if for_browser and not first:  # The same access each time, or the staff list would gain a manager every night.
        earlier = tokens.named(server_starts.last_browser_token(database) or "")
        if earlier is not None and tokens.swap(earlier, secret, link_opened=False):
            made = earlier
        else:
            tokens.add(made)
    server_starts.note_start(database, url, made.id if for_browser else None)
    return (secret, url + made.link(secret)) if first or for_browser else (None, None)


@command(
    "token",
    "Make a sign-in link for the service, list the tokens, or revoke one.",
    "Crea un enlace de acceso al servicio, lista los tokens o revoca uno.",
)
@option(
    "--role",
    type=OneOf(*_ROLES, spanish={name.say("es"): role for role, name in _ROLES.items()}),
    default="manager",
    en="Its role.",
    es="Su rol. También se puede escribir encargado, tallador o espectador.",
)
@option("--label", metavar="NAME", en="Whose it is.", es="De quién es.")
@option(
    "--url",
    metavar="URL",
    en="Where the service is, for the link. By default, where it was last started.",
    es="Dónde está el servicio, para el enlace. Por defecto, donde se lo puso en marcha la última vez.",
)
@option("--create", is_flag=True, en="Create the database if there is none.", es="Crea la base de datos si no existe.")
@option("--list", "listing", is_flag=True, en="List the tokens instead.", es="En cambio, lista los tokens.")
@option("--revoke", metavar="ID", en="Revoke this token instead.", es="En cambio, revoca este token.")
@db_option
@json_option
def token(
    role: "Role",
    label: str | None,
    url: str | None,
    create: bool,
    listing: bool,
    revoke: str | None,
    db: str,
    as_json: bool,
) -> None:
    from tallador.db.service.server_starts import last_url
    from tallador.db.service.tokens import Tokens
    from tallador.events.limits import MAX_NAME

    if label is not None and not (0 < len(label) <= MAX_NAME and printable(label) == label):
        raise BadInput(_BAD_LABEL.of(most=MAX_NAME))
    with open_store(db) if listing or revoke is not None else _open_room(db, create) as store:
        tokens = Tokens(store.database)
        if revoke is not None:
            _revoke(tokens, printable(revoke), as_json)
        elif listing:
            _list(tokens.listed(), as_json)
        else:
            url = url or last_url(store.database) or f"http://127.0.0.1:{_PORT}"
            _make(tokens, role, label, url.rstrip("/"), as_json)


def _open_room(db: str, create: bool) -> "Store":
    """A link into a new file opens nothing. A PostgreSQL database was made on purpose, and only gains its tables."""
    from pathlib import Path

    from tallador.db.engines import url_of
    from tallador.db.errors import NoDatabase

    url = url_of(db)
    try:
        return open_store(db, create=create or url.get_backend_name() != "sqlite")
    except NoDatabase:
        raise BadInput(_NO_ROOM.of(place=str(Path(str(url.database)).absolute()))) from None


def _make(tokens: "Tokens", role: "Role", label: str | None, url: str, as_json: bool) -> None:
    from tallador.db.service.tokens import new_secret, token_for

    secret = new_secret()
    made = token_for(secret, role, label=label)
    tokens.add(made)
    link = printable(url) + made.link(secret)
    if as_json:
        print_json(made.as_json() | {"token": secret, "link": link})
    else:
        print_line(f"{say(_MADE, id=made.id, role=_ROLES[role])}\n\n  {link}\n")


def _list(found: "list[Token]", as_json: bool) -> None:
    if as_json:
        for each in found:
            print_json(each.as_json())
        return
    roles = _ROLES | {"seat": _SEAT}
    rows = [
        (t.id, roles[t.role], t.label or t.player or "", t.session or "", _YES if t.revoked_at else "") for t in found
    ]
    print_table(_HEADINGS, rows)


def _revoke(tokens: "Tokens", name: str, as_json: bool) -> None:
    tokens.revoke(name)
    revoked = tokens.named(name)
    if revoked is None:
        raise BadInput(_NO_TOKEN.of(id=name[:40]))
    if as_json:
        print_json(revoked.as_json())
    else:
        print_line(say(_REVOKED, id=name))


COMMANDS = (serve, token)
