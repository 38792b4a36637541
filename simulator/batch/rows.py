"""A study's results as rows, and rows as CSV or Parquet."""

import csv
import io
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Final, NamedTuple

from tallador.db.log.store import Store
from tallador.simulator.batch.stored import stored_sessions
from tallador.simulator.session.tally import COUNTS
from tallador.simulator.study.definition import Study
from tallador.simulator.study.measures import MEASURES
from tallador.simulator.study.wording.sheets import Json
from tallador.text.errors import BadInput
from tallador.text.words import Text

_ROWS_AT_ONCE: Final = 10_000
_FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r")

_NO_PARQUET = Text(
    'Parquet needs an extra. In the folder you installed from, run: pip install ".[parquet]"',
    'Parquet necesita un extra. En la carpeta desde donde instalaste, ejecutá: pip install ".[parquet]"',
)


class Rows(NamedTuple):
    columns: dict[str, type]
    rows: Iterable[tuple[Any, ...]]


def figure_rows(results: Json) -> Rows:
    """A row for each figure. One with `against` is a paired difference from that set, or a fee that matches it."""

    def row(name: str, against: str | None, figure: Json) -> tuple[Any, ...]:
        unit = MEASURES[figure["measure"]].unit if figure["measure"] in MEASURES else "chips"
        about = (figure["measure"], figure.get("style"), figure.get("position"), unit)
        return name, against, *about, figure["value"], figure["low"], figure["high"]

    rows = [row(each["name"], None, figure) for each in results["sets"] for figure in each["figures"]]
    rows += [row(each["set"], each["against"], figure) for each in results["differences"] for figure in each["figures"]]
    rows += [row(fee["set"], fee["matches"], fee | {"measure": "break_even_fee"}) for fee in results["break_even_fees"]]
    words = dict.fromkeys(("set", "against", "measure", "style", "position", "unit"), str)
    return Rows({**words, "value": float, "low": float, "high": float}, rows)


def session_rows(store: Store, study: Study) -> Rows:
    """A row for each session, read from the store as it is needed. Rows of one `index` are a pair."""

    def rows() -> Iterator[tuple[Any, ...]]:
        for first, sessions in stored_sessions(store, study):
            for place, each in enumerate(sessions):
                later, variant = divmod(place, len(study.variants))
                row = each.session
                yield study.variants[variant].name, first + later, row.id, row.end_reason, *each.figures["counts"]

    return Rows({"set": str, "index": int, "session": str, "end_reason": str, **dict.fromkeys(COUNTS, int)}, rows())


def _pages(rows: Rows) -> Iterator[list[tuple[Any, ...]]]:
    left = iter(rows.rows)
    while page := list(islice(left, _ROWS_AT_ONCE)):
        yield page


def as_csv(rows: Rows) -> Iterator[str]:
    for place, page in enumerate(_pages(rows)):
        text = io.StringIO()
        csv.writer(text).writerows([_inert(cell) for cell in row] for row in page)
        if place == 0:  # Excel needs the mark to read accents. Every name is on the first page.
            yield ("" if text.getvalue().isascii() else "\ufeff") + ",".join(rows.columns) + "\r\n"
        yield text.getvalue()


def _inert(cell: Any) -> Any:
    """A name must not become a spreadsheet's formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def need_parquet() -> None:
    from importlib.util import find_spec

    if find_spec("pyarrow") is None:
        raise BadInput(_NO_PARQUET.of())


def as_parquet(rows: Rows) -> Iterator[bytes]:
    need_parquet()
    import pyarrow
    from pyarrow import parquet

    kinds = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64()}
    schema = pyarrow.schema([(name, kinds[kind]) for name, kind in rows.columns.items()])
    with tempfile.TemporaryFile() as file:
        with parquet.ParquetWriter(file, schema) as writer:
            for page in _pages(rows):
                writer.write_table(pyarrow.table(list(zip(*page, strict=True)), schema=schema))
        file.seek(0)
        yield from iter(lambda: file.read(2**20), b"")
