"""Running a study from the terminal: the disk it needs, its progress, its results and its files."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Final

import msgspec

from tallador.cli.common import db_flag, open_store
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import amount, print_error, print_json, print_line, print_table, write_file
from tallador.db.log.read_models import Kept
from tallador.db.log.store import Store
from tallador.events.opening.rulebooks import rulebook_of
from tallador.events.opening.terms import Terms
from tallador.reports.study_terms import StudyTerms
from tallador.simulator.batch import rows
from tallador.simulator.batch.pool import all_cores
from tallador.simulator.batch.runner import Watcher, run_study
from tallador.simulator.players.custom import own_in
from tallador.simulator.study.definition import Study
from tallador.simulator.study.measures import OF_THE_TABLE
from tallador.simulator.study.precision import sessions_at_first
from tallador.simulator.study.wording import price_sheets, sheets
from tallador.simulator.study.wording.oddities import warnings_for
from tallador.simulator.study.wording.sheets import Json, Sheet
from tallador.text.errors import BadInput
from tallador.text.words import Phrase, Text

LARGE_SESSIONS: Final = 1000
LARGE_BYTES: Final = 100 * 10**6
_FILES: Final = ("html", "csv", "parquet")

_DISK = Text(
    "{sessions:# session|# sessions} to play, which will take about {need} in {place}.",
    "{sessions:# sesión|# sesiones} por jugar. {sessions:Va|Van} a ocupar cerca de {need} en {place}.",
)
_FREE = Text("The disk has {free} free.", "El disco tiene {free} libres.")
_NO_ROOM = Text(
    "The disk has only {free} free. When it fills, the batch stops and can be resumed.",
    "El disco tiene solo {free} libres. Cuando se llene, el lote se detiene y se puede retomar.",
)
_SMALLER = Text("--keep summary takes far less.", "--keep summary ocupa mucho menos.")
_SESSIONS = Text("sessions", "sesiones")
_LEFT = Text("left:", "faltan:")
_RESUME = Text("Run the same command again to go on.", "Volvé a ejecutar el mismo comando para seguir.")
_NOT_A_FILE = Text(
    "--{option} needs a file of its own, in a folder that exists, not {name!r}.",
    "--{option} necesita un archivo propio, en una carpeta que exista, no {name!r}.",
)
_PLAYED = Text(
    "Played {sessions:# session|# sessions} under {books:and}: {hands:# hand|# hands}, {events:# event|# events}.",
    "{sessions:Se jugó # sesión|Se jugaron # sesiones} con {books:and}: "
    "{hands:# mano|# manos}, {events:# evento|# eventos}.",
)
_RESUMED = Text(
    "{resumed:# of them was|# of them were} stored already.",
    "{resumed:# de ellas ya estaba guardada|# de ellas ya estaban guardadas}.",
)
_ONE_SET = Text(
    "Ended by time: {by_time:count}. For lack of players: {short:count}.\n"
    "The house took {rake} in rake and {fees} in seat fees.",
    "Terminadas por tiempo: {by_time:count}. Por falta de jugadores: {short:count}.\n"
    "La casa cobró {rake} de comisión y {fees} de derechos de asiento.",
)
_MORE = Text("For every figure, add --all or --html FILE.", "Para ver todas las cifras, agregá --all o --html ARCHIVO.")
_WROTE = Text("Wrote {names:and}.", "{names:Se escribió|Se escribieron} {names:and}.")
_CLOSING = Text(
    "Digest: {digest}\nTo see a hand: tallador replay {last} --hand 1{more}",
    "Huella: {digest}\nPara ver una mano: tallador replay {last} --hand 1{more}",
)


def run_and_tell(study: Study, keep: Kept, flags: dict[str, Any]) -> None:
    _check_files(flags)
    for warning in warnings_for(((each.plan.terms, each.plan.settings) for each in study.variants), LANGUAGE.get()):
        print_error(warning)
    with open_store(flags["db"], create=True) as store:
        try:
            with _progress(study.of_size(sessions_at_first(study)).total) as show:
                watcher = _Terminal(store, keep, show)
                run = run_study(store, study, keep, flags["workers"] or all_cores(), watcher, flags["scheduler"])
        except KeyboardInterrupt:
            print_error(say(_RESUME))
            raise
        results = run.as_json()
        _write_files(store, run.study, results, flags)
    if flags["as_json"]:
        print_json(results)
        return
    _tell(StudyTerms(results, LANGUAGE.get()).in_words(results), run.resumed, flags["everything"])
    if written := [flags[option] for option in _FILES if flags[option] is not None]:
        print_line(say(_WROTE, names=written))
    players = own_in(study.variants[-1].plan.settings.mix) if keep == "summary" else []
    trust = "".join(f" --player {name}" for name in players)
    some_never_opened = "closed" in results["end_reasons"]
    example = results["sets"][0]["notable"]["highest_take"] if some_never_opened else results["last"]
    print_line(say(_CLOSING, digest=results["digest"], last=example, more=db_flag(flags["db"], store) + trust))


def _check_files(flags: dict[str, Any]) -> None:
    """Before the sessions are played, and not after."""
    taken = [Path(name).resolve() for name in (flags["study"], flags["db"]) if name]
    for option in _FILES:
        if (name := flags[option]) is not None:
            path = Path(name).resolve()
            if name == "-" or path in taken or path.is_dir() or not path.parent.is_dir():
                raise BadInput(_NOT_A_FILE.of(option=option, name=name))
            taken.append(path)
    if flags["parquet"] is not None:
        rows.need_parquet()


def _write_files(store: Store, study: Study, results: Json, flags: dict[str, Any]) -> None:
    def chosen() -> rows.Rows:
        return rows.session_rows(store, study) if flags["rows"] == "sessions" else rows.figure_rows(results)

    if flags["html"] is not None:
        from tallador.reports.study import report_html

        write_file(flags["html"], [report_html(results, LANGUAGE.get())])
    if flags["csv"] is not None:
        write_file(flags["csv"], rows.as_csv(chosen()))
    if flags["parquet"] is not None:
        write_file(flags["parquet"], rows.as_parquet(chosen()))


@contextmanager
def _progress(total: int) -> Iterator[Callable[..., None]]:
    if not sys.stderr.isatty():
        yield lambda **_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), say(_SESSIONS) + ",", say(_LEFT), TimeRemainingColumn())
    console = Console(stderr=True, markup=False, highlight=False)
    with Progress(*columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False) as bar:
        yield partial(bar.update, bar.add_task("", total=total))


class _Terminal(Watcher):
    def __init__(self, store: Store, keep: Kept, show: Callable[..., None]) -> None:
        self._store, self._keep, self._show = store, keep, show

    def advance(self, done: int, total: int) -> None:
        self._show(completed=done, total=total)

    def forecast(self, sessions: int, size: int) -> None:
        _say_disk(self._store, self._keep, sessions, size)

    def notice(self, said: Phrase) -> None:
        print_error(said.say(LANGUAGE.get()))


def _say_disk(store: Store, keep: Kept, sessions: int, need: int) -> None:
    place = store.database.place
    free = shutil.disk_usage(Path(place).resolve().parent).free if store.database.is_sqlite else None
    tight = free is not None and need > free
    if sessions < LARGE_SESSIONS and need < LARGE_BYTES and not tight:
        return
    words = [say(_DISK, sessions=sessions, need=_size(need), place=place)]
    if free is not None:
        words.append(say(_NO_ROOM if tight else _FREE, free=_size(free)))
    if keep == "events":
        words.append(say(_SMALLER))
    print_error(" ".join(words))


def _size(count: int) -> str:
    return f"{amount(round(count / 10**8), 1)} GB" if count >= 10**9 else f"{max(1, round(count / 10**6))} MB"


def _tell(results: Json, resumed: int, everything: bool) -> None:
    lang, sets = LANGUAGE.get(), results["sets"]
    if results["title"]:
        print_line(results["title"], "bold")
    books = list(dict.fromkeys(rulebook_of(msgspec.convert(each["terms"], Terms)).title for each in sets))
    print_line(say(_PLAYED, books=books, **results) + (" " + say(_RESUMED, resumed=resumed) if resumed else ""))
    if len(sets) == 1:
        by_time = results["end_reasons"].get("time", 0)
        money = {key: amount(results[key], sets[0]["terms"]["scale"]) for key in ("rake", "fees")}
        print_line(say(_ONE_SET, by_time=by_time, short=results["sessions"] - by_time, **money))
    if results["sessions"] == 1 and not everything:
        return
    measures = list(OF_THE_TABLE) if everything else results["show"]
    _print_sheet(sheets.narrowed(sheets.measured(results, measures, lang)))
    for sheet in price_sheets.dependence_sheets(results, lang):
        _print_sheet(sheet)
    for each in sets if everything else ():
        _print_sheet(sheets.by_style(each, lang))
        _print_sheet(sheets.by_position(each, lang, each_style=False))
    print_line()
    for line in sheets.break_even_lines(results, lang):
        print_line(line, "bold")
    for line in (*price_sheets.price_lines(results, lang), *sheets.precision_lines(results, lang)):
        print_line(line)
    print_line(say(sheets.ASSUMPTIONS) + ("" if everything else " " + say(_MORE)))


def _print_sheet(sheet: Sheet) -> None:
    print_line()
    if sheet.title:
        print_line(sheet.title, "bold")
    headings = [Text(heading, heading) for heading in sheet.headings]
    print_table(headings, sheet.rows, range(sheet.labels, len(headings)))
