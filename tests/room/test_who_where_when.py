"""A session's date, table, dealers and simulated seats: in its log, its exports and its identity."""

import shutil
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

import tallador
from support import ROOT
from support.room import in_process
from tallador.db.log.store import Store
from tallador.histories.phh.occasion import date_in
from tallador.simulator.session.from_seed import load
from tallador.text.dates import date_text, read_days

FORMAT_1 = ROOT / "tests" / "release" / "format1"
NIGHT = (FORMAT_1 / "night.txt").read_text("utf-8")


def history(hands=3, table="Aldebaran II", day="2026/12/24", name="night.txt"):
    text = "\n\n".join(NIGHT.split("\n\n")[:hands]) + "\n"
    Path(name).write_text(text.replace("Aldebaran II", table).replace("2026/12/24", day), "utf-8")
    return name


def known(cli, words="", *more):
    rows = cli(f"sessions --json {words}", *more).lines
    return [(row["opened"], row["table"], row["dealers"], row["simulated"]) for row in rows]


def test_a_served_table_logs_its_date_name_dealers_and_simulated_seats(location, cli):
    with in_process(location) as manager:
        carla = manager.invite("dealer", label="Carla")
        table = carla.open(players=3, name="Mesa 3")
        table.seat("Robot", style="tight")
        table.do("change_dealer", dealer="Íñigo")
        table.do("start_hand")
        if table.state()["ask"]["to_act"]:
            table.do("change_dealer", dealer="Nadie", expect=422)
        assert table.state()["table"]["dealer"] == "Íñigo"
        (listed,) = manager.get("/api/sessions", dealer="inigo", table="3", **{"from": "hoy"})["sessions"]
        assert manager.get("/api/sessions", dealer="Car")["sessions"] == []
        assert "24/12/2026" in manager.get("/api/sessions", 422, to="navidad")["detail"]
    assert (listed["table"], listed["dealers"], listed["simulated"]) == ("Mesa 3", ["Carla", "Íñigo"], True)
    assert abs((datetime.now(UTC) - datetime.fromisoformat(listed["opened"])).total_seconds()) < 600
    with Store(location) as store:
        log = load(store, table.id).events
        assert store.tags_after(table.id, 0) == {}
    assert (log[0].opened, log[0].table, log[1].dealer) == (listed["opened"], "Mesa 3", "Carla")
    assert [event.player for event in log if getattr(event, "style", None)] == ["Robot"]
    assert cli("verify --db", location).code == cli("audit last --db", location).code == 0


def test_a_dealer_named_by_a_slip_is_taken_off_the_list(location):
    with in_process(location) as manager:
        table = manager.open(kind="recorded", dealer="Carla")
        table.do("change_dealer", dealer="Calra")
        table.do("retract")
        assert manager.get("/api/sessions")["sessions"][0]["dealers"] == ["Carla"]


@pytest.mark.parametrize("form", ["phh", "ohh", "pokerstars", "jsonl"])
def test_an_export_keeps_them(cli, form):
    with in_process("tallador.db") as manager:
        table = manager.open(players=3, name="L'Étoile", dealer="Carla")
        table.seat("Robot", style="tight")
        for dealer in ("Carla", "Beto"):
            table.do("change_dealer", dealer=dealer)
            table.do("start_hand")
            while table.state()["ask"]["to_act"]:
                table.move("fold")
    assert cli("export last -o night --format", form).code == cli("import night --db copy.db").code == 0
    assert known(cli, "--db copy.db") == known(cli)
    assert known(cli)[0][1:] == ("L'Étoile", ["Carla", "Beto"], True)


@pytest.mark.parametrize("form", ["phh", "ohh", "pokerstars"])
def test_a_simulated_session_does_not_come_back_from_an_export_as_real_play(cli, form):
    cli("simulate --rulebook pba --players 4 --workers 1")
    assert cli("export last -o night --format", form).code == cli("import night --db copy.db").code == 0
    assert known(cli, "--db copy.db") == [(None, None, [], True)]


def test_a_sites_history_gives_its_table_and_its_clock_with_the_zone(cli):
    cli("import", history(), history(day="2026/07/01", name="july.txt"))
    assert known(cli) == [
        ("2026-12-24T21:00:00-05:00", "Aldebaran II", [], False),
        ("2026-07-01T21:00:00-04:00", "Aldebaran II", [], False),
    ]
    assert (
        "Aldebaran II, 24/12/2026 21:00 (UTC-05:00)"
        in cli("replay --lang es", cli("sessions --json").lines[0]["id"]).out
    )


def test_phh_gives_as_much_of_a_date_as_it_has():
    day = {"day": 22, "month": 6, "year": 2023}
    clock = {"time": datetime(1, 1, 1, 20, 5).time(), "time_zone": "America/Toronto"}
    assert [date_in(each) for each in (day, day | clock, day | {"month": 13}, {"year": 2023})] == [
        "2023-06-22",
        "2023-06-22T20:05:00-04:00",
        None,
        None,
    ]


def test_the_same_hands_at_another_table_or_on_another_night_are_another_session(cli):
    for table, day in [("A", "2026/12/24"), ("B", "2026/12/24"), ("A", "2026/12/25"), ("A", "2026/12/24")]:
        cli("import", history(table=table, day=day))
    assert len(known(cli)) == 3


def test_a_file_that_has_grown_extends_its_session(location, cli):
    runs = [cli("import --json --db", location, history(hands)).only for hands in (1, 3, 2, 3)]
    assert [run["added"] for run in runs] == [True, True, False, False]
    assert [(row["id"], row["hands"]) for row in cli("sessions --json --db", location).lines] == [(runs[0]["id"], 3)]
    assert cli("verify --db", location).code == 0


def test_a_file_that_goes_on_differently_is_kept_beside_the_first(cli):
    first, second, _ = NIGHT.split("\n\n")[:3]
    Path("other.txt").write_text(f"{first}\n\n{second.replace('21:0', '21:5')}\n", "utf-8")
    for _ in range(2):
        assert cli("import", history(), "other.txt").code == 0
    assert [row["hands"] for row in cli("sessions --json").lines] == [3, 2]


def test_the_first_releases_sessions_show_what_is_known_and_their_files_are_recognised(cli):
    shutil.copy(FORMAT_1 / "room.sqlite", "tallador.db")
    before = [
        (None, None, [], False),
        (None, None, [], False),
        ("2026-12-25T16:38:06-03:00", "Mesa 7", [], True),
        ("2026-12-25T16:38:07-03:00", "Mesa 8", [], False),
    ]
    assert known(cli) == before
    assert cli("verify").code == cli("rebuild").code == 0
    runs = [cli("import --json", name) for name in (ROOT / "examples" / "short-all-in.phh", history(2))]
    assert [(run.only["id"], run.only["added"]) for run in runs] == [
        ("95a1a287099a89d0", False),
        ("6a3ec976774c57f6", False),
    ]
    assert ["has no date" in run.err for run in runs] == [False, True]
    grown = cli("import --json", history(3)).only
    assert (grown["id"], grown["hands"], grown["added"]) == ("6a3ec976774c57f6", 3, True)
    assert (known(cli), cli("verify").code) == (before, 0)
    with in_process("tallador.db") as manager:
        assert list(manager.get("/api/sessions/75f07079aa64229a")["table"]["simulated"].values()) == ["tight"]


@pytest.mark.parametrize("made", ["import night.txt", "simulate --rulebook pba --players 4 --workers 1"])
def test_imported_and_simulated_sessions_take_no_commands(cli, made):
    history()
    cli(made)
    with pytest.raises(tallador.Conflict, match="takes no commands"):
        tallador.resume_table("last")


def test_sessions_are_found_by_what_people_know_of_them(location, cli):
    cli("import --db", location, history(table="Mesa 03"), history(table="13", day="2026/11/30", name="b.txt"))
    with tallador.open_table("caba", db=location, name="Salón Dorado") as table:
        table.change_dealer("María José")
        table.seat("Łukasz Peña", 200)
    cli("dispute open --hand 1 --by Ana --why No --db", location, cli("sessions --json --db", location).lines[1]["id"])

    def tables(*filters):
        return [table for _, table, _, _ in known(cli, "--db", location, *filters)]

    assert tables("--table", "mesa n.º 3") == tables("--from", "24/12/2026", "--to", "24-12-26") == ["Mesa 03"]
    assert tables("--to", "11/2026", "--from", "2026-11") == tables("--disputed") == ["13"]
    assert tables("--dealer", "MARIA") == tables("--player", "pena") == tables("--rulebook", "caba") == ["Salón Dorado"]
    assert tables("--player", "p4 tight") == ["Mesa 03", "13"]
    assert tables("--dealer", "Mar") == tables("--table", "%") == []
    assert "No session fits" in cli("sessions --dealer Nadie --db", location).out


@pytest.mark.parametrize("typed", ["31/02/2026", "12/24/2026", "24/12", "navidad", "0/1/2026", "1/1/0000"])
def test_a_bad_date_is_refused_with_the_forms_that_are_accepted(cli, typed):
    run = cli("sessions --lang es --from", typed)
    assert (run.code, "24/12/2026" in run.err, typed in run.err) == (2, True, True)


def test_dates_are_day_first(cli):
    assert read_days("1/2/2026") == (date(2026, 2, 1),) * 2
    assert read_days("02/2028") == (date(2028, 2, 1), date(2028, 2, 29))
    assert [date_text("2026-02-01", lang) for lang in ("es", "en")] == ["01/02/2026", "1 Feb 2026"]
    assert "ends before" in cli("sessions --from 2/1/2026 --to 1/1/2026").err


def test_a_month_by_its_name_is_the_latest_that_has_begun():
    assert read_days("Febrero de 2028") == read_days("february 2028") == read_days("2/2028")
    assert read_days("3 de setiembre del 2026") == read_days("3/9/2026")
    today = date.today()
    for typed in ("enero", "diciembre", "31 de diciembre"):
        assert 0 <= (today - read_days(typed)[0]).days <= 366
