"""When, where and by whom a hand of notes was played."""

import io
from datetime import date, time

import pytest
from openpyxl import Workbook

from support.rulings import audits, only
from tallador.events.session import DealerChanged, PlayerSeated
from tallador.histories.notes.csv_writer import write_csv
from tallador.histories.session_hands import hands_of_session

TABLE = "ciegas 1/2\nbotón A\nA 200, B 200, C 200, D 200\n"
FIRST, SECOND = "D, A y B se tiran\n", "mano 2\nA, B y C se tiran\n"
RESTATED = "mano 2\nbotón B\nA 200, B 199, C 201, D 200\nA, B y C se tiran\n"


def occasion(audit):
    assert audit.error is None, audit.error.say("en")
    dealers = [event.dealer for event in audit.log if isinstance(event, DealerChanged)]
    return audit.log[0].opened, audit.log[0].table, dealers


@pytest.mark.parametrize(
    ("heading", "told"),
    [
        ("mesa 3\nfecha 24/12/2026\ncroupier Carla", ("2026-12-24", "3", ["Carla"])),
        ("Mesa 03 - 1/2/26 23:15 hs - dealer Carla Gómez", ("2026-02-01T23:15:00", "3", ["Carla Gómez"])),
        ("Sábado 14 de marzo de 2026. La talladora era Romina. Mesa N° 7", ("2026-03-14", "7", ["Romina"])),
        ("Table 5, May 4, 2026, 9:30 pm\nDealer: Sam", ("2026-05-04T21:30:00", "5", ["Sam"])),
        ("24.12.2026\ninicio 20:00\nmesa VIP\ncrupier carla", ("2026-12-24T20:00:00", "VIP", ["carla"])),
        ("croupier CARLA", (None, None, ["CARLA"])),
        ("MESA 3, CROUPIER CARLA GOMEZ", (None, "3", ["CARLA GOMEZ"])),
        ("[24/12/26, 11:14:05 p. m.] Sol: mesa 4", ("2026-12-24T23:14:05", "4", [])),
        ("25/12/2026 00:10 - Sol: mesa 4, fecha 24/12/2026", ("2026-12-24", "4", [])),
        ("date 2026-12-24T21:00:00-03:00\ntable «Río #2»", ("2026-12-24T21:00:00-03:00", "Río #2", [])),
    ],
)
def test_a_heading_reaches_the_log_and_the_hand_as_read(heading, told):
    audit = only(f"{heading}\n{TABLE}{FIRST}", "pba")
    assert occasion(audit) == told
    assert [occasion(only(audit.read_as(lang), "pba")) for lang in ("es", "en")] == [told, told]


@pytest.mark.parametrize(
    "heading", ["fecha 24/12", "fecha 5/10", "14 de marzo", "[21/06 23:14] Sol: hola", "12/24/2026"]
)
def test_a_date_that_is_not_whole_is_not_guessed_and_the_ruling_says_so(heading):
    audit = only(f"{heading}\n{TABLE}{FIRST}", "pba")
    assert (occasion(audit)[0], [each.kind for each in audit.assumed], audit.terms.big_blind) == (None, ["date"], 2)


@pytest.mark.parametrize("change", ["croupier Luis", "cambio de croupier: entra Luis", "new dealer Luis"])
def test_a_change_of_dealer_holds_from_the_next_hand(change):
    first, second = audits(f"croupier Carla\n{TABLE}{FIRST}{change}\n{SECOND}", "pba")
    assert (first.noted.dealer, occasion(second)[2]) == ("Carla", ["Carla", "Luis"])


@pytest.mark.parametrize(
    ("later", "opened"), [("25/12/2026 00:20", "2026-12-24T23:50:00"), ("25/12/2026 22:00", "2026-12-25T22:00:00")]
)
def test_another_night_is_another_session_and_midnight_is_not(later, opened):
    _, second = audits(f"24/12/2026 23:50\n{TABLE}{FIRST}{later}\n{RESTATED}", "pba")
    assert occasion(second)[0] == opened


@pytest.mark.parametrize("lang", ["es", "en"])
def test_a_spreadsheet_export_keeps_them(lang):
    heading = "fecha 24/12/2026\nmesa «=Sur; 2»\ncroupier «Dan»\nsimulado 2 «tight»\n"
    log = audits(f"{heading}{TABLE}{FIRST}croupier Luis\n{SECOND}", "pba")[-1].log
    back = audits("".join(write_csv(hands_of_session("0" * 16, log), lang)).encode())[-1]
    assert occasion(back) == ("2026-12-24", "=Sur; 2", ["Dan", "Luis"])
    assert [event.style for event in back.log if isinstance(event, PlayerSeated)] == [None, "tight", None, None]


@pytest.mark.parametrize("in_columns", [True, False])
def test_a_workbook_gives_them_in_its_title_or_its_columns(in_columns):
    rows = [[name, "stack", 200] for name in "ABCD"] + [["A", "botón", None], ["B", "ciega chica", 1]]
    rows += [["C", "ciega grande", 2], *[[name, "se tira", None] for name in "DAB"]]
    book, stream = Workbook(), io.BytesIO()
    if in_columns:
        book.active.append(["Fecha", "Hora", "Mesa", "Croupier", "Asiento", "Jugada", "Monto"])
    else:
        book.active.append(["Mesa 3", "Fecha", date(2026, 2, 1), time(21, 30), "Croupier: Carla"])
        book.active.append(["Asiento", "Jugada", "Monto"])
    for row in rows:
        book.active.append([date(2026, 2, 1), time(21, 30), 3, "Carla"] * in_columns + row)
    book.save(stream)
    assert occasion(only(stream.getvalue(), "pba")) == ("2026-02-01T21:30:00", "3", ["Carla"])
