"""`verify` and `rebuild`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import command, option
from tallador.cli.common import db_option, json_option, names_a_session, open_store
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import is_a_database, print_json, print_line
from tallador.text.errors import BadInput
from tallador.text.words import Text, printable

if TYPE_CHECKING:
    from tallador.audit.evidence.verification import Check

_WHOLE = Text(
    "{id}  whole: {events:# event|# events}{disputes}, head {head}",
    "{id}  íntegra: {events:# evento|# eventos}{disputes}, hash final {head}",
)
_HEAD_ONLY = Text(
    "{id}  the signature holds. This seal has no events: check a database or an export against it with --seal.",
    "{id}  la firma es válida. Este sello no tiene eventos: comprobá una base de datos o una exportación contra él "
    "con --seal.",
)
_PINNED = Text("  That is the key that you gave.", "  Esa es la clave que indicaste.")
_NOT_PINNED = Text(
    "  Whose key that is has NOT been checked, and anyone can make one. Add --key with the room's public key.",
    "  NO se comprobó de quién es esa clave, y cualquiera puede crear una. Agregá --key con la clave pública de la "
    "sala.",
)
_KEY_WITHOUT_SEAL = Text(
    "--key checks a seal's signature. Name the seal's file, or add --seal FILE.",
    "--key comprueba la firma de un sello. Indicá el archivo del sello, o agregá --seal ARCHIVO.",
)
_ONE_AGAINST_A_SEAL = Text(
    "--seal takes one seal, and checks one session or file against it. To check many seals, name them without --seal.",
    "--seal lleva un solo sello, y comprueba contra él una sesión o un archivo. Para comprobar varios sellos, "
    "indicalos sin --seal.",
)
_SUMMARIES = Text(
    "{count:# session is kept as a summary|# sessions are kept as summaries}. Name one to play it again from its seed.",
    "{count:# sesión se guarda|# sesiones se guardan} como resumen. Indicá una para jugarla de nuevo desde su semilla.",
)
_VERIFIED = Text(
    "{whole:count} of {count:# session|# sessions} whole.",
    "{whole:count} de {count:# sesión íntegra|# sesiones íntegras}.",
)
_ROOM_BROKEN = Text(
    "The room's record as a whole does NOT hold.", "El registro de la sala en conjunto NO está íntegro."
)
_NO_DATABASE_CHECKED = Text(
    "  No session was checked. Check the room's database against this seal with --seal.",
    "  No se comprobó ninguna sesión. Comprobá la base de datos de la sala contra este sello con --seal.",
)
_REBUILT = Text(
    "Read models rebuilt for {count:# session|# sessions}.",
    "Se reconstruyeron los modelos de lectura de {count:# sesión|# sesiones}.",
)
_WHOLE_ONES_SHOWN = 20


@command(
    "verify",
    "Check that sessions and their disputes have not been changed. Name sessions, exported files, seals or a "
    "backup, or nothing to check the whole database.",
    "Comprueba que las sesiones y sus disputas no fueron alteradas. Indicá sesiones, archivos exportados, "
    "sellos o una copia de seguridad, o nada para comprobar toda la base de datos.",
)
@click.argument("targets", nargs=-1, metavar="[SESSION|FILE]...")
@option(
    "--seal",
    metavar="FILE",
    en="Also check that all that this seal vouches for is still there.",
    es="Comprueba además que siga estando todo lo que avala este sello.",
)
@option(
    "--key",
    metavar="FILE",
    en="The room's public key, or its 64 digits. The seal must be signed with it.",
    es="La clave pública de la sala, o sus 64 dígitos. El sello debe estar firmado con ella.",
)
@db_option
@json_option
def verify(targets: tuple[str, ...], seal: str | None, key: str | None, db: str, as_json: bool) -> int:
    from tallador.audit.evidence.room_seals import ROOM

    count = whole = summaries = 0
    of_the_room: list[bool] = []
    for check in _checks_of_each(targets, seal, key, db):
        if check.id == ROOM:
            of_the_room.append(check.ok)
        else:
            count, whole, summaries = count + 1, whole + check.ok, summaries + check.summary_only
        if as_json:
            print_json(check.as_json(LANGUAGE.get()))
        elif check.cause is not None:
            print_line(check.cause.say(LANGUAGE.get()), "bold red")
        elif check.room_seal is not None:
            _print_room_seal(check)
        elif count <= _WHOLE_ONES_SHOWN:
            _print_whole(check)
    if not as_json and (count or not of_the_room):
        if summaries:
            print_line(say(_SUMMARIES, count=summaries))
        print_line(say(_VERIFIED, whole=whole, count=count), "bold")
        if not all(of_the_room):
            print_line(say(_ROOM_BROKEN), "bold red")
    return int(whole < count or not all(of_the_room))


def _checks_of_each(targets: tuple[str, ...], seal: str | None, key: str | None, db: str) -> "Iterator[Check]":
    from tallador.histories.files.walking import matching

    named = [name for target in targets for name in matching(target)]
    if seal is not None and len(named) > 1:
        raise BadInput(_ONE_AGAINST_A_SEAL.of())
    for target in named or (None,):
        yield from _checks(target, seal, key, db)


def _checks(target: str | None, seal: str | None, key: str | None, db: str) -> "Iterator[Check]":
    from tallador.audit.evidence import verification
    from tallador.audit.evidence.keys import read_public_key

    pinned = None if key is None else read_public_key(key)
    with suppress(OSError):  # It is said below, when the file is opened.
        if target is not None and is_a_database(Path(target)):
            db, target = target, None
    if target is not None and not names_a_session(target):
        if seal is None:
            yield from verification.check_file(target, pinned)
        else:
            yield verification.check_file_against(target, seal, pinned)
        return
    if seal is None and pinned is not None:
        raise BadInput(_KEY_WITHOUT_SEAL.of())
    with open_store(db) as store:
        if seal is None:
            yield from verification.check_stored(store, target)
        else:
            yield from verification.check_stored_against(store, target, seal, pinned)


def _print_whole(check: "Check") -> None:
    from tallador.views.wording.seal_words import and_disputes, session_seal_told

    if check.events is None:
        print_line(say(_HEAD_ONLY, id=check.id))
    else:
        disputes = and_disputes(check.disputes)
        print_line(say(_WHOLE, id=check.id, events=check.events, disputes=disputes, head=check.head))
    if check.seal is None:
        return
    for line in session_seal_told(check, LANGUAGE.get()):
        print_line(f"  {line}")
    _print_whose_key(check)


def _print_room_seal(check: "Check") -> None:
    from tallador.views.wording.seal_words import room_seal_told

    for line in room_seal_told(check, LANGUAGE.get()):
        print_line(line)
    if check.since is None:
        print_line(say(_NO_DATABASE_CHECKED))
    _print_whose_key(check)


def _print_whose_key(check: "Check") -> None:
    if check.pinned:
        print_line(say(_PINNED))
    else:
        print_line(say(_NOT_PINNED), "yellow")


@command(
    "rebuild",
    "Rebuild the lists of sessions, hands and results from the events.",
    "Reconstruye las listas de sesiones, manos y resultados a partir de los eventos.",
)
@db_option
@json_option
def rebuild(db: str, as_json: bool) -> int:
    from tallador.audit.room.catch_up import catch_up
    from tallador.cli.output import print_error
    from tallador.db.log import integrity, strays
    from tallador.events.commit import BrokenChain

    count, broken = 0, []
    with open_store(db) as store:
        strays.drop_strays(store)
        for session in store.stream_ids():
            try:
                integrity.rebuild(store, session)
                count += 1
            except BrokenChain as error:
                broken.append(session)
                print_error(error.say(LANGUAGE.get()))
        for session, failure in catch_up(store).items():
            if session not in broken:
                broken.append(session)
                print_error(failure.say(LANGUAGE.get()))
        for lost in strays.unlisted(store):
            broken.append(lost)
            print_error(integrity.not_listed(lost).say(LANGUAGE.get()))
    if as_json:
        print_json({"sessions": count, "broken": [printable(each) for each in broken]})
    else:
        print_line(say(_REBUILT, count=count))
    return int(bool(broken))


COMMANDS = (verify, rebuild)
