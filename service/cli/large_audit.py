"""An audit on every core. Each worker prints its share to a temporary file, and these are passed on in order."""

import os
import signal
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from shutil import copyfileobj
from typing import TYPE_CHECKING, Final, NamedTuple

from tallador.audit.hands.record_audit import audit_records
from tallador.cli.hands import say_skipped
from tallador.cli.language import LANGUAGE, say
from tallador.histories.detect import read_files
from tallador.histories.phh.pieces import Piece, pieces_of
from tallador.text.errors import TalladorError
from tallador.text.words import Lang, Text

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from tallador.audit.hands.findings import HandAudit
    from tallador.events.opening.rulebooks import Book

LARGE_BYTES: Final = 8_000_000  # Below this, starting workers takes about as long as they save.
SHARE_BYTES: Final = 250_000

_AUDITING = Text("Auditing", "Auditando")
_WORKER_DIED = Text(
    "A worker process was killed, so the audit is not complete.",
    "Un proceso de trabajo fue interrumpido, así que la auditoría no está completa.",
)

Printer = Callable[[Iterable["HandAudit"]], Counter[str]]  # Prints rulings, and counts their verdicts.


class Share(NamedTuple):
    parts: list[str | Piece]
    size: int


def shares_of(files: Sequence[str]) -> list[Share]:
    """Empty for a small audit. A file's hands may lean on one another, so only PHH files are ever cut."""
    if "-" in files or not all(map(os.path.isfile, files)):
        return []
    sizes = [Path(name).stat().st_size for name in files]
    if sum(sizes) < LARGE_BYTES:
        return []
    shares: list[Share] = []
    for name, size in zip(files, sizes, strict=True):
        parts: list[tuple[str | Piece, int]] = []
        if size > 2 * SHARE_BYTES and name.lower().endswith(".phhs"):
            with suppress(OSError):  # Its reader will say why.
                parts = [(piece, piece.size) for piece in pieces_of(name, SHARE_BYTES)]
        for part, part_size in parts or [(name, size)]:
            last = shares.pop() if shares and shares[-1].size + part_size <= SHARE_BYTES else Share([], 0)
            shares.append(Share([*last.parts, part], last.size + part_size))
    return shares


def audit_shares(shares: list[Share], rulebook: "Book | None", printer: Printer, as_json: bool) -> Counter[str]:
    from tempfile import TemporaryDirectory

    from tallador.simulator.batch.pool import all_cores

    work = partial(_audit, rulebook, printer)
    workers = min(all_cores(), len(shares))
    verdicts: Counter[str] = Counter()
    with TemporaryDirectory(prefix="tallador-") as folder, _progress(sum(each.size for each in shares)) as step:
        if workers < 2:
            for share in shares:
                with step(share.size):
                    verdicts += work(share)
            return verdicts
        with _pool(workers) as pool:
            spools = [Path(folder, str(place)) for place in range(len(shares))]
            jobs = (pool.submit(_spooled, work, LANGUAGE.get(), share, spools[n]) for n, share in enumerate(shares))
            ahead = deque(islice(jobs, 4 * workers))
            for share, spool in zip(shares, spools, strict=True):
                counted = ahead.popleft().result()
                ahead.extend(islice(jobs, 1))
                with step(share.size):
                    # What stopped a worker stops this process too, after the same rulings and in the same words.
                    if counted is None:
                        counted = work(share)
                    else:
                        _pass_on(spool, as_json)
                verdicts += counted
    return verdicts


def _audit(rulebook: "Book | None", printer: Printer, share: Share) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    for part in share.parts:
        records = part.records() if isinstance(part, Piece) else read_files([part], say_skipped)
        verdicts += printer(audit_records(records, rulebook))
    return verdicts


def _pass_on(spool: Path, as_json: bool) -> None:
    if as_json:
        with spool.open("rb") as lines:
            copyfileobj(lines, sys.stdout.buffer)
    else:
        with spool.open(encoding="utf-8") as text:
            copyfileobj(text, sys.stdout)
    spool.unlink()


def _spooled(work: Callable[[Share], Counter[str]], lang: Lang, share: Share, spool: Path) -> Counter[str] | None:
    LANGUAGE.set(lang)
    with suppress(Exception), spool.open("w", encoding="utf-8", errors="replace") as text, redirect_stdout(text):
        return work(share)
    return None


@contextmanager
def _pool(workers: int) -> Iterator["Executor"]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    others = set(active_children())
    with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise TalladorError(_WORKER_DIED.of()) from None
        finally:
            for worker in set(active_children()) - others:  # Or Ctrl-C would wait for the file in hand.
                worker.kill()


def _start_worker() -> None:
    import gc
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(20_000)  # As `main.run` does.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], AbstractContextManager[None]]]:
    """Gives a context in which to print a share of that size. The bar steps aside if the rulings go to its screen."""
    if not sys.stderr.isatty():
        yield lambda size: nullcontext()
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = (say(_AUDITING), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    console = Console(stderr=True, markup=False, highlight=False)
    with Progress(*columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)

        @contextmanager
        def step(size: int) -> Iterator[None]:
            if sys.stdout.isatty():
                bar.stop()
            yield
            sys.stdout.flush()
            bar.advance(task, size)
            bar.start()

        yield step
