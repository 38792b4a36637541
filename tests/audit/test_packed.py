"""Zip archives and Excel workbooks."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

import tallador
from support import CASES
from support.rulings import audits, error, faults, only, stacks

NOTES = (CASES / "notes" / "corto.txt").read_text("utf-8")
STARS = (CASES / "histories" / "pokerbros-header.txt").read_text("utf-8")
ROWS = [
    ["Asiento", "Jugada", "Monto"],
    [None, "ciegas", "500/1.000"],
    ["A", "botón"],
    *[[seat, "fichas", 50_000] for seat in "ABCD"],
    [],
    ["D", "sube a", 3000.0],
    *[[seat, "se tira"] for seat in "ABC"],
]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def with_raise(amount):
    return workbook(Mano=[["D", "sube a", amount] if "sube a" in row else row for row in ROWS])


def test_rows_are_read_as_spreadsheet_notes():
    assert stacks(only(workbook(Mano=ROWS), "caba")) == {"A": "50000", "B": "49500", "C": "49000", "D": "51500"}


def test_a_finding_gives_its_row():
    (finding,) = only(with_raise(1500), "caba").violations
    assert (finding.rule, finding.line) == ("raise.minimum", 9)


@pytest.mark.parametrize("rows", [[[None, line] for line in NOTES.splitlines()], [[NOTES]]], ids=["rows", "one cell"])
def test_a_sheet_of_free_text_is_read_as_notes(rows):
    assert faults(only(workbook(Notas=rows), "pba")) == ["raise.not-reopened"]


def test_three_decimal_places_are_not_thousands():
    rows = [[None, "ciegas", "0,25/0,50"] if "ciegas" in row else row for row in ROWS]
    audit = only(workbook(Mano=[["D", "sube a", 1.125] if "sube a" in row else row for row in rows]), "standard")
    assert (audit.verdict, audit.terms.scale) == ("clean", 3)


def test_a_pokernow_log_that_was_opened_in_excel():
    log = (CASES / "histories" / "pokernow-call-logged-as-raise.csv").read_text("utf-8")
    assert stacks(only(workbook(Log=list(csv.reader(log.splitlines()))))) == {"Ana": "1300", "Beto": "0"}


@pytest.mark.parametrize("amount", ["=1000*3", "#REF!"])
def test_a_cell_with_no_value_is_not_taken_for_blank(amount):
    line, words = error(only(with_raise(amount), "caba"))
    assert (line, "Cell C9" in words) == (9, True)


FILES = {
    "10.txt": STARS,
    "2.txt": STARS.encode("utf-16"),
    "foto.jpg": b"",
    "__MACOSX/._2.txt": b"\0",
    "sala/libro.xlsx": workbook(Lunes=ROWS, Precios=[["café", 2]], Martes=ROWS),
}
READ = ["m.zip/2.txt", "m.zip/10.txt", "m.zip/sala/libro.xlsx/Lunes", "m.zip/sala/libro.xlsx/Martes"]
SKIPPED = ["m.zip/__MACOSX/._2.txt", "m.zip/foto.jpg", "m.zip/sala/libro.xlsx/Precios"]


@pytest.mark.parametrize("command", ["audit", "import"])
def test_an_archive_is_read_like_a_folder(cli, command):
    Path("m.zip").write_bytes(zipped(FILES))
    run = cli(f"{command} --json --rulebook standard m.zip")
    assert (run.code, [each["source"] for each in run.lines]) == (0, READ)
    assert sorted(line.partition(": Skipped")[0] for line in run.err.splitlines()) == SKIPPED


def test_python_and_uploads_are_told_what_was_skipped(caplog):
    Path("m.zip").write_bytes(zipped(FILES))
    assert [each.source for each in tallador.audit_file("m.zip", rulebook="standard")] == READ
    assert sorted(line.partition(": Skipped")[0] for line in caplog.messages) == SKIPPED
    uploaded = audits(zipped(FILES), "standard", "m.zip")
    assert [each.source for each in uploaded if each.verdict == "clean"] == READ
    assert sorted(each.source for each in uploaded if each.verdict == "unsupported") == SKIPPED


def stating(size, data):
    """The archive, with its last file's unpacked size changed."""
    place = data.rindex(b"PK\x01\x02") + 24
    return data[:place] + size.to_bytes(4, "little") + data[place + 4 :]


def far_apart():
    book, data = Workbook(), io.BytesIO()
    book.active["A1"] = book.active["A1000000"] = "ciegas 1/2"
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: stating(200_000_001, zipped({"a.txt": STARS})), "over 200 MB"),
        (lambda: stating(10_000_001, workbook(Mano=ROWS)), "over 10 MB"),
        (lambda: stating(10, zipped({"a.txt": STARS})), "damaged"),
        (far_apart, "over 500,000 cells"),
        (lambda: zipped({"a.txt": STARS})[:-30], "damaged"),
        (lambda: zipped({"a.txt": STARS}, zipfile.ZIP_BZIP2), "unusual compression"),
        (lambda: zipped({"a.zip": zipped({"a.txt": STARS})}), "not inside another"),
        (lambda: zipped({"xl/workbook.xml": "<"}), "damaged"),
        (lambda: zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "a document as text"),
        (lambda: zipped({}), "Nothing in it holds hands"),
        (workbook, "empty"),
    ],
)
def test_what_is_refused(make, words):
    assert words in error(only(make()))[1]
