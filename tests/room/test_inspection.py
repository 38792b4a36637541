"""A period's inspection, and the search for the hands behind its figures."""

import re
import shutil
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest
from openpyxl import load_workbook

from support import ROOT
from support.meddling import meddle, query
from support.nights import NIGHTS, noted, raked
from support.room import in_process, until
from tallador.db.schema import BOOKS
from tallador.rules.messages.titles import RULE_TITLES
from tallador.rules.ruling import MESSAGES
from tallador.web.background import bookkeeper

DECEMBER = "--from 12/2026 --to 12/2026"
FORMULA = '=HYPERLINK("x","<b>")'


@pytest.fixture
def room(cli):
    assert cli("import", *noted()).code == 0


def picked(found, *keys):
    return tuple(found[key] for key in keys)


def hands(cli, *filters):
    return [((each["opened"] or "")[5:], each["hand"]) for each in cli("hands --json", *filters).lines]


def test_a_month_adds_up_and_notes_under_both_rulebooks_count_once(location, cli):
    cli("import --db", location, *noted())
    month = cli(f"inspect {DECEMBER} --json --db", location).only
    assert picked(month, "sessions", "hands", "rake", "fees", "violations") == (3, 5, 3500, 0, 2)
    assert picked(month, "rake_limit", "rake_excess", "hands_over_limit") == (3325, 950, 1)
    assert month["rake_percent"] == round(Decimal(3500) * 100 / month["pots"], 2)
    assert [
        picked(each, "dealer", "hands", "violations", "dealer_errors_per_100_hands") for each in month["by_dealer"]
    ] == [
        ("Carla", 3, 2, Decimal("33.33")),
        ("Carla Ruiz", 1, 0, 0),
        ("Omar", 1, 0, 0),
    ]
    assert [picked(each, "table", "sessions", "rake") for each in month["by_table"]] == [
        ("3", 2, 2500),
        ("10", 1, 1000),
    ]
    assert [picked(each, "rule", "violations_per_100_hands") for each in month["by_rule"]] == [
        ("fee.rake", 20),
        ("raise.minimum", 20),
    ]
    assert (month["left_out"]["undated"], len(month["left_out"]["repeats"])) == (1, 1)
    assert hands(cli, "--player", "inigo", "--finding", "violation", "--db", location) == [("12-24", 1), ("12-24", 2)]
    assert cli("verify --db", location).code == 0


def test_a_dealer_answers_only_for_her_own_hands(cli, room):
    assert picked(cli("inspect --json --dealer omar").only, "sessions", "hands", "rake") == (1, 1, 0)
    assert [cli("inspect --json --dealer", name).only["hands"] for name in ("carla", '"carla"', "-")] == [4, 3, 2]
    assert picked(cli(f"inspect {DECEMBER} --json --rulebook pba").only, "rake", "rake_excess") == (500, 500)


def test_hands_are_found_by_players_pot_and_finding(cli, room):
    assert hands(cli, "--min-pot", "21 mil", "--from", "25/12/2026") == [("12-26", 1), ("12-25", 1)]
    assert hands(cli, "--max-pot", "20.999,5", "--table", "3") == [("12-24", 2), ("11-30", 1)]
    assert hands(cli, "--finding", "raise") == hands(cli, "--finding", "violation,raise.minimum") == [("12-24", 2)]
    assert hands(cli, "--finding", "dealer-error") == hands(cli, "--finding", "over-rake") == [("12-24", 1)]
    assert len(hands(cli, "--player", "ANA", "--player", "beto")) == 7
    assert hands(cli, "--player", "Nadie", "--player", "Ana") == hands(cli, "--finding", "floor-call") == []
    cut = cli("hands --limit 2 --json")
    assert (len(cut.lines), "More hands" in cut.err) == (2, True)
    (hand,) = cli("hands --json --finding fee").lines
    assert dict(zip(hand["players"], hand["won"], strict=True)) == {
        "Ana": 0,
        "Beto": 9000,
        "Íñigo": -1000,
        "Dani": -10000,
    }


@pytest.mark.parametrize(
    ("words", "accepted"),
    [
        ("hands --finding trampa", "floor-call"),
        ("hands --min-pot mucho", "mucho"),
        ("hands --min-pot 5k --max-pot 1k", "No pot"),
        ("inspect --from navidad", "24/12/2026"),
        ("inspect --html same --xlsx same", "file of its own"),
    ],
)
def test_a_bad_filter_is_refused_with_what_is_accepted(cli, words, accepted):
    run = cli(words)
    assert (run.code, accepted in run.err) == (2, True)


def test_every_linked_figure_on_the_page_counts_the_hands_that_it_leads_to(room):
    with in_process("tallador.db") as manager:
        filters = {"from": "12/2026", "simulated": "false"}
        checked = 0
        for sheet in manager.get("/api/inspection/paper", **filters)["sheets"]:
            for heading, cell in (each for row in sheet["rows"] for each in zip(sheet["headings"], row, strict=True)):
                if cell["link"] and cell["link"]["to"] in ("hands", "findings"):
                    tags = cell["link"]["tags"]
                    finding = ",".join(filter(None, (tags.get("finding"), tags.pop("rule", None))))
                    found = manager.get("/api/hands", **filters | tags | {"finding": finding})["hands"]
                    sums = {"Rake": "rake", "Pots": "pot", "Most allowed": "rake_limit"}
                    total = sum(each[sums[heading]] for each in found) if heading in sums else len(found)
                    assert heading in ("% of the pots", "Taken in excess") or f"{total:,}" == cell["text"], heading
                    checked += 1
        assert checked > 20
        manager.invite("dealer").get("/api/inspection", 403)
        manager.invite("spectator").get("/api/hands", 403)


def test_real_play_is_never_mixed_with_simulated(cli, room):
    real = cli("inspect --json").only
    cli("simulate --rulebook caba --players 4 --workers 1")
    with in_process("tallador.db") as manager:
        table = manager.open("caba", players=0)
        for number in range(4):
            table.seat(f"Robot {number}", style="tight")
        table.do("start_hand")
    after, simulated = (cli(f"inspect --json {flag}").only for flag in ("", "--simulated"))
    assert picked(after.pop("left_out"), "other_kind", "batches") == (1, 1)
    assert after == {key: real[key] for key in after}
    assert picked(simulated, "sessions", "hands") == (1, 1)
    assert "1 table with simulated play" in cli("inspect").out


def test_floor_calls_disputes_and_debts_are_reported_with_names_as_text(cli):
    with in_process("tallador.db") as manager:
        terms = {"small_blind": 500, "big_blind": 1000, "seat_fee": 300}
        table = manager.open(kind="recorded", chips=50_000, terms=terms, name="#N/A", dealer=FORMULA)
        table.do("start_hand", button=1)
        table.do("deal")
        table.do("call_floor", incident={"kind": "chips_and_words", "seat": 4, "pushed": 5000, "chips": [5000]})
        table.do("apply_remedy")
        for _ in range(3):
            table.move("fold")
        table.do("pay", expect="any")
        table.do("start_hand")
        for why in ("@first", "+second"):
            manager.post(f"{table.path}/disputes", {"hand": 1, "why": why})
        manager.post(f"{table.path}/disputes/1/resolution", {"outcome": "void", "why": "No."})
    found = cli("inspect --json --html report.html --xlsx report.xlsx").only
    assert picked(found, "floor_calls", "fees", "unchecked") == (1, 1200, 1)
    assert [each["id"] for each in found["open_disputes"]] == [f"{table.id}-2"]
    assert {each["player"]: each["amount"] for each in found["debts"]} == {"Beto": 500, "Caro": 1000, "Dani": -1500}

    book = load_workbook("report.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value in (FORMULA, "#N/A", "+second")} == {"s"}
    assert [cell.value for cell in book["By dealer"][2]][:2] == [FORMULA, 2]
    assert isinstance(book["Sessions"]["A2"].value, datetime)
    assert book["Summary"]["G2"].hyperlink.location == "'Findings'!A2"
    page = Path("report.html").read_text("utf-8")
    assert "<b>&#34;" not in page and "&lt;b&gt;" in page
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))


@pytest.mark.parametrize(
    "edit",
    [
        "DELETE FROM findings",
        "UPDATE hand_details SET dealer = 'Omar', rake_excess = 0",
        "UPDATE hand_players SET won = 0",
        "UPDATE session_books SET play = 'one'",
    ],
)
def test_doctored_books_fail_verify_and_rebuild_writes_them_again(cli, edit):
    cli("import", noted()[0])
    before = cli("inspect --json").only
    meddle("tallador.db", edit)
    assert [cli(words).code for words in ("verify", "rebuild", "verify")] == [1, 0, 0]
    assert cli("inspect --json").only == before


def test_a_session_that_cannot_be_read_is_named_and_not_counted(cli, room):
    broken = cli("sessions --json --table 10").only["id"]
    edit = "UPDATE commits SET payload = replace(payload, 'Omar', 'Olga') WHERE stream = :id"
    meddle("tallador.db", edit, *(f"DELETE FROM {model.name}" for model in BOOKS), id=broken)
    run = cli(f"inspect {DECEMBER}")
    assert (run.code, broken in run.out, cli(f"inspect {DECEMBER} --json").only["sessions"]) == (1, True, 2)
    assert broken in cli("hands").err


def test_a_grown_file_is_counted_once(cli):
    Path("night.txt").write_text(NIGHTS["two.txt"].partition("mano 2")[0], "utf-8")
    cli("import night.txt")
    Path("night.txt").write_text(NIGHTS["two.txt"], "utf-8")
    cli("import night.txt")
    assert picked(cli("inspect --json").only, "sessions", "hands", "rake") == (1, 2, 1000)


def test_the_first_releases_room_is_inspected_with_its_heads_unchanged(cli):
    shutil.copy(ROOT / "tests" / "release" / "format1" / "room.sqlite", "tallador.db")
    listed = cli("sessions --json").lines
    real = [each for each in listed if not each["simulated"]]
    assert picked(cli("inspect --json").only, "sessions", "hands") == (len(real), sum(each["hands"] for each in real))
    assert (cli("sessions --json").lines, cli("verify").code) == (listed, 0)


def test_the_service_writes_an_ended_tables_books_unasked(monkeypatch):
    monkeypatch.setattr(bookkeeper, "ROUND_SECONDS", 0.05)
    with in_process("tallador.db") as manager:
        manager.open("standard")  # One in play is left alone.
        ended = manager.open("standard")
        ended.do("end")
        assert until(lambda: query("tallador.db", "SELECT session FROM session_books"), bool) == [(ended.id,)]


def test_every_rule_has_a_title():
    assert {message.rule for message in MESSAGES} == RULE_TITLES.keys()


def test_the_manuals_queries_run(location, cli):
    cli("import --db", location, *noted())
    queries = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / "books.md").read_text("utf-8"), re.DOTALL)
    assert queries and all(query(location, each) for each in queries)


def test_a_player_has_a_line_for_each_night_and_a_total(cli, room):
    nights = cli(f"inspect {DECEMBER} --json --player dani").only["nights"]
    assert [picked(each, "opened", "bought", "left_with") for each in nights] == [
        ("2026-12-24", 100_000, 89_000),
        ("2026-12-25", 100_000, 90_500),
        ("2026-12-26", 100_000, 90_000),
    ]
    assert re.search(r"Total +5 +300,000 +-30,500 +269,500", cli(f"inspect {DECEMBER} --player dani").out)
    assert "Total" not in cli(f"inspect {DECEMBER} --player dani --player ana").out
    assert cli(f"inspect {DECEMBER} --json").only["nights"] == []


@pytest.mark.parametrize("command", ["account", "replay last", "audit last"])
def test_a_person_given_as_a_programmed_player_is_not_ignored(cli, room, command):
    run = cli(command, "--player", "Beto")
    assert (run.code, run.out, 'inspect --player "Beto"' in run.err) == (2, "", True)


def test_sessions_are_listed_by_date_however_they_were_stored(cli, room):
    days = re.findall(r"\d\d/\d\d(?=/2026)", cli("sessions --lang es").out)
    assert days == ["30/11", "24/12", "25/12", "26/12", "26/12"]


def test_a_backup_is_verified_by_its_name(cli, room):
    assert cli("backup copy.db").code == 0
    assert "6 of 6 sessions whole" in cli("verify copy.db").out
    meddle("copy.db", "UPDATE results SET bought = 1")
    assert (cli("verify copy.db").code, cli("verify").code) == (1, 0)


def test_a_role_may_be_given_and_is_shown_in_spanish(cli, room):
    assert cli("token --json --role Tallador").only["role"] == "dealer"
    assert "tallador" in cli("token --list --lang es").out


def test_notes_loaded_again_without_their_violation_are_pointed_out(cli, room):
    assert "loaded again" not in cli("inspect").out
    earlier = cli("hands --json --finding over-rake").only["session"]
    Path("one.txt").write_text(NIGHTS["one.txt"].replace(raked(2000), raked(1000)), "utf-8")
    assert cli("import one.txt").code == 0
    assert f"The earlier one is still stored: {earlier}." in cli("inspect").out
