"""`sessions`, `verify` and `rebuild`."""

from itertools import islice

import click

from tallador.cli.bilingual import command
from tallador.cli.common import db_option, json_option, names_a_session, open_store
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import amount, print_json, print_line, print_table
from tallador.events.words import Text, clock_text, in_units

_HEADINGS = (
    Text("Session", "Sesión"),
    Text("Rulebook", "Reglamento"),
    Text("Hands", "Manos"),
    Text("Length", "Duración"),
    Text("House", "Casa"),
    Text("Ended by", "Final"),
    Text("Head", "Hash final"),
)
ENDINGS = {
    "time": Text("time", "tiempo"),
    "three_players": Text("three players", "tres jugadores"),
    "closed": Text("closing", "cierre"),
}
_NONE_YET = Text("There are no sessions yet.", "Todavía no hay sesiones.")
_WHOLE = Text("{id}  whole: {events} events, head {head}", "{id}  íntegra: {events} eventos, hash final {head}")
_VERIFIED = Text("{whole} of {count} session(s) whole.", "{whole} de {count} sesión(es) íntegra(s).")
_REBUILT = Text(
    "Read models rebuilt for {count} session(s).", "Se reconstruyeron los modelos de lectura de {count} sesión(es)."
)
_ROWS_PER_TABLE = 1000
_WHOLE_ONES_SHOWN = 20


@command(
    "sessions",
    "List the stored sessions, oldest first.",
    "Lista las sesiones guardadas, de la más vieja a la más nueva.",
)
@db_option
@json_option
def sessions(db: str, as_json: bool) -> None:
    from msgspec.structs import asdict

    from tallador.db.errors import NoDatabase

    try:
        store = open_store(db)
    except NoDatabase as none:
        if not as_json:
            print_line(none.say(LANGUAGE.get()))
        return
    with store:
        rows = store.sessions()
        if as_json:
            for row in rows:
                print_json(asdict(row) | {"rake": in_units(row.rake, row.scale), "fees": in_units(row.fees, row.scale)})
            return
        page = list(islice(rows, _ROWS_PER_TABLE))
        if not page:
            print_line(say(_NONE_YET))
        while page:
            cells = [
                (
                    r.id,
                    r.rulebook,
                    r.hands,
                    clock_text(r.clock),
                    amount(r.rake + r.fees, r.scale),
                    ENDINGS.get(r.end_reason or "", "-"),
                    r.head[:12],
                )
                for r in page
            ]
            print_table(_HEADINGS, cells, right=(2, 3, 4))
            page = list(islice(rows, _ROWS_PER_TABLE))


@command(
    "verify",
    "Check that stored sessions have not been changed. Name one session or an exported file, or nothing to check all.",
    "Comprueba que las sesiones guardadas no fueron alteradas. Indicá una sesión o un archivo exportado, o nada para "
    "comprobar todas.",
)
@click.argument("target", required=False, metavar="[SESSION|FILE]")
@db_option
@json_option
def verify(target: str | None, db: str, as_json: bool) -> int:
    from contextlib import ExitStack

    from tallador.verification import check_file, check_stored

    count = whole = 0
    with ExitStack() as stack:
        if target is None or names_a_session(target):
            checks = check_stored(stack.enter_context(open_store(db)), target)
        else:
            checks = check_file(target)
        for check in checks:
            count += 1
            whole += check.ok
            if as_json:
                print_json(check.as_json(LANGUAGE.get()))
            elif check.cause is not None:
                print_line(check.cause.say(LANGUAGE.get()), "bold red")
            elif count <= _WHOLE_ONES_SHOWN:
                print_line(say(_WHOLE, id=check.id, events=check.events, head=check.head))
    if not as_json:
        print_line(say(_VERIFIED, whole=whole, count=count), "bold")
    return int(whole < count)


@command(
    "rebuild",
    "Rebuild the lists of sessions, hands and results from the events.",
    "Reconstruye las listas de sesiones, manos y resultados a partir de los eventos.",
)
@db_option
@json_option
def rebuild(db: str, as_json: bool) -> int:
    from tallador.cli.output import print_error
    from tallador.db import integrity
    from tallador.events.chain import BrokenChain

    count, broken = 0, []
    with open_store(db) as store:
        integrity.drop_strays(store)
        for session in store.stream_ids():
            try:
                integrity.rebuild(store, session)
                count += 1
            except BrokenChain as error:
                broken.append(session)
                print_error(error.say(LANGUAGE.get()))
    if as_json:
        print_json({"sessions": count, "broken": broken})
    else:
        print_line(say(_REBUILT, count=count))
    return int(bool(broken))


COMMANDS = (sessions, verify, rebuild)
