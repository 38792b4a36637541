"""`serve` and `token`."""

import sys
from typing import TYPE_CHECKING

from tallador.cli.bilingual import OneOf, Whole, command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.language import say
from tallador.cli.output import print_error, print_json, print_line, print_table
from tallador.text.errors import BadInput
from tallador.text.words import Text, printable
from tallador.web.limits import RATE

if TYPE_CHECKING:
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
_LATER_LINK = Text(
    "For a new sign-in link, run `tallador token`.", "Para obtener otro enlace de acceso, ejecutá `tallador token`."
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
@db_option
@json_option
def serve(port: int, host: str, rate: int, db: str, as_json: bool) -> None:
    from ipaddress import ip_address

    from tallador.db.service.tokens import new_secret, token_for
    from tallador.web import server
    from tallador.web.app import create_app

    with server.listen(host, port) as listener:  # First, or a busy port would use up the one link.
        app = create_app(db, rate=rate)
        address, port = listener.getsockname()[:2]
        reach = ip_address(address)
        shown = "localhost" if reach.is_unspecified else f"[{address}]" if reach.version == 6 else address
        url, secret = f"http://{shown}:{port}", new_secret()
        token = token_for(secret, "manager")
        link = url + token.link(secret) if app.state.open_sessions.tokens.add_first(token) else None
        if not reach.is_loopback:
            print_error(say(_IN_THE_CLEAR, host=address))
        if as_json:
            print_json({"url": url, "token": link and secret, "link": link})
        else:
            print_line(say(_SERVING, url=url, place=app.state.open_sessions.store.database.place))
            print_line(say(_LATER_LINK) if link is None else f"{say(_FIRST_LINK)}\n\n  {link}\n")
        sys.stdout.flush()
        server.serve(app, listener)


@command(
    "token",
    "Make a sign-in link for the service, list the tokens, or revoke one.",
    "Crea un enlace de acceso al servicio, lista los tokens o revoca uno.",
)
@option(
    "--role", type=OneOf("manager", "dealer", "auditor", "spectator"), default="manager", en="Its role.", es="Su rol."
)
@option("--label", metavar="NAME", en="Whose it is.", es="De quién es.")
@option(
    "--url",
    default=f"http://127.0.0.1:{_PORT}",
    metavar="URL",
    en="Where the service is, for the link.",
    es="Dónde está el servicio, para el enlace.",
)
@option("--list", "listing", is_flag=True, en="List the tokens instead.", es="En cambio, lista los tokens.")
@option("--revoke", metavar="ID", en="Revoke this token instead.", es="En cambio, revoca este token.")
@db_option
@json_option
def token(role: "Role", label: str | None, url: str, listing: bool, revoke: str | None, db: str, as_json: bool) -> None:
    from tallador.db.service.tokens import Tokens

    with open_store(db, create=not listing and revoke is None) as store:
        tokens = Tokens(store.database)
        if revoke is not None:
            _revoke(tokens, printable(revoke), as_json)
        elif listing:
            _list(tokens.listed(), as_json)
        else:
            _make(tokens, role, label, url.rstrip("/"), as_json)


def _make(tokens: "Tokens", role: "Role", label: str | None, url: str, as_json: bool) -> None:
    from tallador.db.service.tokens import new_secret, token_for
    from tallador.events.limits import MAX_NAME

    if label is not None and not (0 < len(label) <= MAX_NAME and printable(label) == label):
        raise BadInput(_BAD_LABEL.of(most=MAX_NAME))
    secret = new_secret()
    made = token_for(secret, role, label=label)
    tokens.add(made)
    link = printable(url) + made.link(secret)
    if as_json:
        print_json(made.as_json() | {"token": secret, "link": link})
    else:
        print_line(f"{say(_MADE, id=made.id, role=role)}\n\n  {link}\n")


def _list(found: "list[Token]", as_json: bool) -> None:
    if as_json:
        for each in found:
            print_json(each.as_json())
        return
    rows = [(t.id, t.role, t.label or t.player or "", t.session or "", _YES if t.revoked_at else "") for t in found]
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
