"""Leads on collusion: pairs in league are found, honest ones are not, and only managers and auditors are told."""

from math import comb
from pathlib import Path

import pytest
from msgspec.structs import replace

from support import real_data
from support.felt import Felt
from support.nights import TABLE, raked
from support.room import in_process
from support.sessions import with_fresh_hashes
from tallador.audit.room.leads import chance, single_hands
from tallador.audit.room.leads.lead import Where
from tallador.audit.room.leads.review import Gathered
from tallador.audit.room.leads.stored import take_in
from tallador.db.log.store import Store
from tallador.events.visibility import as_seen
from tallador.rules.commands import EndSession
from tallador.simulator.session.play import SimulatedSession
from tallador.simulator.study.plan import plan_batch

FOUR_ACES = """ciegas 500/1.000, botón Ana, Ana 200.000, Beto 200.000, Caro 200.000, Dani 200.000
Ana tiene As Ah
Dani sube a 50.000, Ana paga, Beto se tira, Caro se tira
flop Ad Ac 7h
Dani apuesta 1.000, Ana {move}
"""


def notes(move="se tira", name="mano.txt"):
    Path(name).write_text(FOUR_ACES.format(move=move), "utf-8")
    return name


def store_four_aces(location="tallador.db", ended=True):
    felt = Felt("standard", {"Ana": 400, "Beto": 400, "Caro": 400, "Dani": 400})
    felt.deal("Ad Ac 7h 2s 3s", Ana="As Ah").play("Caro folds, Dani raises to 100, Ana calls, Beto folds")
    felt.play("Ana checks, Dani bets 2, Ana folds")
    if ended:
        felt.give(EndSession())
    opening, *rest = felt.table.log
    with Store(location, create=True) as store:
        store.add([with_fresh_hashes("0123456789abcdef", [replace(opening, opened="2026-12-24", table="3"), *rest])])


def small_room(**pairs):
    plan = plan_batch("caba", 60, 3, {}, {"regulars": 20, **pairs})
    sessions = [SimulatedSession(plan.recipe(index)) for index in range(1, plan.sessions + 1)]
    for session in sessions:
        session.play()
    return [session.table.log for session in sessions]


def accused(logs):
    gathered = Gathered(simulated=True)
    for log in logs:
        take_in(gathered, log, Where(None, None, 0, None, None, 0))
    assert gathered.survey.unfinished == 0
    return {(lead.kind, *(name.partition("-")[0] for name in lead.players)) for lead in gathered.survey.leads()}


def test_the_pairs_in_league_are_found_and_nobody_else():
    logs = small_room(dumping_pairs=1, soft_pairs=1)
    assert accused(logs) == {("chip_dumping", "R1", "R2"), ("soft_play", "R3", "R4")}
    assert ("chip_dumping", "R1", "R2") in accused([as_seen(event, None) for event in log] for log in logs)


def test_the_same_people_playing_honestly_raise_no_lead():
    assert accused(small_room()) == set()


def test_folding_four_aces_to_a_tiny_bet_is_a_lead_and_no_violation(cli):
    run = cli("leads --json", notes())
    lead = run.only
    assert (run.code, lead["kind"], lead["players"], lead["chips"]) == (0, "chip_dumping", ["Ana", "Dani"], 102_500)
    assert [(hand["source"], hand["hand"]) for hand in lead["hands"]] == [("mano.txt", 1)]
    assert "not a violation" in lead["text"]
    assert "no una infracción" in cli("leads --lang es mano.txt").out
    assert cli("leads --json", notes("paga")).lines == []


def test_among_many_hands_one_hopeless_call_is_no_lead_and_a_folded_monster_still_is(cli, monkeypatch):
    call = FOUR_ACES.format(move="paga").replace("As Ah", "3c 2d").replace("Ad Ac 7h", "Kd Qc 9h")
    call += "turn 7s\nDani pasa, Ana pasa\nriver 5s\nDani apuesta 60.000, Ana paga\nDani muestra Ks Kh\n"
    Path("pago.txt").write_text(call, "utf-8")
    assert cli("leads --json pago.txt").only["chips"] == 60_000
    monkeypatch.setattr(single_hands, "HANDS_FOR_ONE_CALL", 0)
    run = cli("leads --json pago.txt")
    assert (run.lines, "1 hopeless call" in run.err) == ([], True)
    assert cli("leads --json", notes()).only["players"] == ["Ana", "Dani"]


@pytest.mark.parametrize("source", ["night.jsonl", ""])
@pytest.mark.parametrize(
    ("filters", "found"),
    [("--from 12/2026 --table 3 --player ana", 1), ("--to 23/12/2026", 0), ("--table 4", 0), ("--player Beto", 0)],
)
def test_files_and_stored_sessions_take_the_same_filters(cli, source, filters, found):
    store_four_aces()
    assert cli("export last --format jsonl -o night.jsonl").code == 0
    assert len(cli(f"leads --json {source} {filters}").lines) == found


def test_a_copy_of_a_hand_counts_once_and_is_said_to(cli):
    run = cli("leads --json", notes(), notes(name="copia.txt"))
    assert len(run.only["hands"]) == 1
    assert "1 hand that repeats another" in run.err


def test_what_cannot_be_read_is_named(cli):
    Path("roto.txt").write_text("ciegas 500/1.000\nAna baila un tango\n", "utf-8")
    run = cli("leads roto.txt")
    assert (run.code, "roto.txt" in run.err) == (2, True)
    assert "24/12/2026" in cli("leads --from navidad").err


def test_only_managers_and_auditors_see_leads(location):
    store_four_aces(location)
    with in_process(location) as manager:
        for reader in (manager, manager.invite("auditor")):
            assert [lead["players"] for lead in reader.get("/api/leads", table="3")["leads"]] == [["Ana", "Dani"]]
        for role in ("dealer", "spectator"):
            manager.invite(role).get("/api/leads", 403)
        manager.invite("auditor", session=manager.open().id).get("/api/leads", 403)


def test_a_table_still_in_play_gives_away_no_card(cli):
    store_four_aces("open.db", ended=False)
    run = cli("leads --json --db open.db")
    assert (run.lines, "has not ended" in run.err) == ([], True)


def test_the_pluribus_hands_raise_no_lead(cli):
    run = cli("leads --json", real_data("phh", "pluribus"))
    assert (run.code, run.lines) == (0, [])
    assert "0 leads in 7,238 hands" in run.err


@pytest.mark.parametrize("hits", [0, 1, 4, 9, 20])
def test_the_tail_is_the_binomial_one(hits):
    exact = sum(comb(20, n) * 0.25**n * 0.75 ** (20 - n) for n in range(hits, 21))
    assert chance._tail(20, hits, 1 / 3) == pytest.approx(exact)


def test_the_same_count_means_less_among_more_pairs():
    def figure(others):
        odd = chance.Tested(("A", "B"), chance.Count(40, 20, 4.0, 0.01))
        usual = [chance.Tested(("C", str(n)), chance.Count(40, 4, 4.0, 0.01)) for n in range(others)]
        ((found, how_often),) = chance.among_many([odd, *usual], 2.0, 1.0)
        assert found == odd
        return how_often

    assert figure(999) == pytest.approx(1000 * figure(0))


@pytest.mark.parametrize(("players", "found"), [("ana, dani", 1), ("ana, beto, dani", 1), ("ana, beto", 0)])
def test_several_players_pick_the_pairs_among_them(cli, players, found):
    store_four_aces()
    assert len(cli("leads --json --player", players).lines) == found


def test_who_lost_most_to_whom_is_net_and_without_the_rake(cli):
    def losses(*filters):
        return [line.strip() for line in cli("leads", *filters).out.splitlines() if line.startswith("  ")]

    back = raked(0).replace("Beto apuesta 5.000, Dani se tira", "Beto pasa, Dani apuesta 5.000, Beto se tira")
    back = back.replace("Beto cobra 21000", "").replace("10.000", "4.000")
    for name, hand in (("a.txt", raked(1050)), ("b.txt", back)):
        Path(name).write_text(f"reglamento CABA\n{TABLE}{hand}", "utf-8")
    # Beto gains 9.950 of the 11.000 that were lost, so 9.045 of Dani's 10.000. Then Dani takes 4.000 back.
    assert losses("a.txt", "b.txt") == [
        "Dani lost 5,045 to Beto: 1 hand lost and 1 won.",
        "Íñigo lost 1,000 to Dani: 1 hand lost and 0 won.",
        "Íñigo lost 904 to Beto: 1 hand lost and 0 won.",
    ]
    assert losses("a.txt", "b.txt", "--player", "inigo, beto") == ["Íñigo lost 904 to Beto: 1 hand lost and 0 won."]
