import csv
from html.parser import HTMLParser
from pathlib import Path
from statistics import mean

import pytest

from support import missing
from support.meddling import query
from support.sessions import played
from tallador.db.log.store import Store
from tallador.events import hand as h
from tallador.events import session as s
from tallador.reports.study import report_html
from tallador.simulator.batch.runner import run_study
from tallador.simulator.study.definition import study_from
from tallador.simulator.study.measures import OF_THE_TABLE, Key
from tallador.simulator.study.wording.sheets import by_key

HOSTILE = "=1+1 <script>{x}</script>"


def run(values, db="tallador.db"):
    with Store(db) as store:
        return run_study(store, study_from(values)).as_json()


def value(of, *key):
    return by_key(of["figures"])[Key(*key)]["value"]


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    db = str(tmp_path_factory.mktemp("compared") / "store.db")
    sets = [{"rulebook": "caba"}, {"rulebook": "pba", "name": HOSTILE}]
    terms = {"small_blind": 500, "big_blind": 1000}
    values = {"title": HOSTILE, "sessions": 16, "seed": 3, "terms": terms, "compare": sets}
    return values, db, run(values, db)


def test_the_figures_are_those_of_the_stored_sessions(compared):
    _, db, results = compared
    for each in results["sets"]:
        rows = query(
            db, f"SELECT rake + fees, hands, clock, end_reason FROM sessions WHERE rulebook = '{each['rulebook']}'"
        )
        takes, hands, clocks, endings = zip(*rows, strict=True)
        assert value(each, "house_take") == pytest.approx(mean(takes))
        assert value(each, "hands_per_hour") == pytest.approx(3_600_000 * sum(hands) / sum(clocks))
        assert value(each, "ended_by_time") == 100 * endings.count("time") / 16
        assert 0 < value(each, "broke_early") == 100 * sum(clock < 7_200_000 for clock in clocks) / 16
        assert each["still_playing"][-1]["value"] == 100 - value(each, "broke_early")
        assert all(figure["low"] <= figure["value"] <= figure["high"] for figure in each["figures"] if figure["value"])
    ((won, hands),) = query(
        db,
        "SELECT sum(won), sum(r.hands) FROM results r JOIN sessions ON id = session WHERE rulebook = 'pba' AND "
        "player LIKE '%-tight'",
    )
    assert value(results["sets"][1], "win_rate", "tight") == pytest.approx(100 * won / hands / 1000)


def test_differences_are_paired_and_so_narrower(compared):
    (caba, pba), (difference,) = compared[2]["sets"], compared[2]["differences"]
    for name in OF_THE_TABLE:
        assert value(difference, name) == pytest.approx(value(pba, name) - value(caba, name), abs=1e-3)
    apart, paired = (by_key(each["figures"])[Key("hands")] for each in (caba, difference))
    assert paired["high"] - paired["low"] < apart["high"] - apart["low"]


def test_charging_the_break_even_fee_matches_the_rake(compared):
    values, db, results = compared
    (fee,) = results["break_even_fees"]
    assert (fee["set"], fee["matches"]) == (HOSTILE, "CABA")
    again = run(values | {"compare": [{"rulebook": "pba", "seat_fee": round(fee["value"])}, {"rulebook": "caba"}]}, db)
    assert value(again["sets"][0], "house_take") == pytest.approx(value(results["sets"][0], "house_take"), rel=2e-4)
    assert again["break_even_fees"][0]["value"] == fee["value"]


def test_other_terms_meet_the_same_people_and_are_dealt_the_same_cards():
    def dealt(log):
        number, cards = 0, {}
        for event in log:
            number += isinstance(event, h.HandStarted)
            if isinstance(event, h.HoleCardDealt | h.BoardDealt):
                where = (number, getattr(event, "seat", None) or event.street)
                cards[where] = cards.get(where, ()) + (getattr(event, "cards", None) or (event.card,))
        return cards

    logs = [played(book, seed=2, arrivals_per_hour=10.0, quiet_nights=0.0).table.log for book in ("caba", "pba")]
    ours, theirs = map(dealt, logs)
    both = ours.keys() & theirs.keys()
    assert len(both) > 400 and all(ours[where] == theirs[where] for where in both)
    first, second = ([(e.seat, e.player) for e in log if isinstance(e, s.PlayerSeated)] for log in logs)
    assert first[:9] == second[:9]
    people = dict(name.split("-", 1) for _, name in first)
    assert all(people.get(number, style) == style for number, style in (name.split("-", 1) for _, name in second))


def test_amounts_are_in_the_tables_own_units():
    terms = {"small_blind": 50, "big_blind": 100, "seat_fee": 250, "scale": 2}
    (only,) = run({"rulebook": "pba", "terms": terms, "settings": {"steady": True}})["sets"]
    assert value(only, "house_take") == 22.5


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(("lang", "caveat"), [("en", "depend on the assumed"), ("es", "dependen de los estilos")])
def test_the_report_stands_alone_and_keeps_names_as_text(compared, lang, caveat):
    page = Page(report_html(compared[2], lang))
    assert page.tags.count("svg") == 11 + 1  # The curves lie in a box within their chart.
    assert not {"script", "link", "img"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert HOSTILE in page.text and caveat in page.text and compared[2]["digest"] in page.text


def test_a_single_session_makes_a_report_and_a_table(cli):
    run = cli("simulate --rulebook standard --players 2 --all --lang es --html one.html")
    assert run.code == 0 and "Manos por hora" in run.out
    assert "None" not in run.out + Path("one.html").read_text("utf-8")


def test_csv_and_parquet_hold_the_figures_of_the_json(cli):
    try:
        from pyarrow import parquet
    except ImportError:
        missing("pyarrow")
    sets = ["--terms", "caba,name==SUM(A1)", "--terms", "pba seat_fee=20"]
    results = cli("compare --sessions 3 --json --csv f.csv --parquet f.parquet", *sets).only
    rows, table = (
        list(csv.DictReader(Path("f.csv").read_text("utf-8-sig").splitlines())),
        parquet.read_table("f.parquet"),
    )
    assert [float(row["value"]) if row["value"] else None for row in rows] == table["value"].to_pylist()
    assert (rows[0]["set"], table["set"][0].as_py()) == ("'=SUM(A1)", "=SUM(A1)")
    assert (rows[0]["measure"], rows[0]["value"]) == ("house_take", str(value(results["sets"][0], "house_take")))
    assert (rows[-1]["measure"], rows[-1]["value"]) == ("break_even_fee", str(results["break_even_fees"][0]["value"]))

    assert cli("compare --sessions 3 --rows sessions --parquet s.parquet", *sets).code == 0
    sessions = parquet.read_table("s.parquet").to_pydict()
    assert sessions["index"] == [1, 1, 2, 2, 3, 3] and sessions["session"][-1] == results["last"]
    assert (sum(sessions["rake"]), sum(sessions["hands"])) == (results["rake"], results["hands"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate", "A rulebook is missing"),
        ("simulate nowhere.toml", "nowhere.toml: There is no such file."),
        ("simulate --rulebook pba --rake 5", "fee.rake"),
        ("simulate --rulebook pba --html no/where.html", "--html needs a file of its own"),
        ("simulate --rulebook pba --csv tallador.db", "--csv needs a file of its own"),
        ("compare --terms caba", "only one set of terms"),
        ("compare --terms caba --terms pba,20", "--terms is a rulebook and any changes"),
        ("compare --terms caba --terms pba,seatfee=20", "Did you mean seat_fee?"),
        ("compare --terms caba --terms caba,tope=20 --lang es", "rake (comisión), rake_step (comisión por tramos de)"),
        ("compare --terms caba --terms caba,rake=4,rake_basis_points=300", "gives rake_basis_points twice"),
        ("compare --terms caba --terms caba,rake=much", "not a percentage"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_played(cli, words, message):
    run = cli(words)
    assert run.code == 2 and message in run.err
    assert not Path("tallador.db").exists()


def test_terms_take_a_percentage_and_the_commas_of_numbers(cli):
    typed = "--terms caba,rake=2,5%,rake_cap=4,000,move_seconds=300,5 --terms caba,rake=4,move_seconds=300"
    first, second = cli(f"compare {typed} --blinds 500/1.000 --sessions 1 --workers 1 --json").only["sets"]
    assert (first["terms"]["rake_basis_points"], first["terms"]["rake_cap"]) == (250, 4000)
    assert (first["settings"]["move_seconds"], second["terms"]["rake_basis_points"]) == (300.5, 400)
