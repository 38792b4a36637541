import pytest

from support.batches import Following
from support.meddling import query
from tallador.db.log.store import Store
from tallador.simulator.batch.runner import run_study
from tallador.simulator.study.definition import study_from

SHORT = {"rulebook": "caba", "settings": {"move_seconds": 300, "players": 5}, "mix": {"coin": 1}}
SIMULATE = "simulate --rulebook standard --minutes 2 --players 3 --keep summary --workers 1"


def test_play_stops_once_the_interval_is_that_narrow_and_is_the_study_of_that_size():
    watcher = Following()
    with Store("store.db") as store, Store("other.db") as other:
        results = run_study(store, study_from(SHORT | {"show": ["pot"], "precision": 8}), watcher=watcher)
        sessions = results.study.sessions
        fixed = run_study(other, study_from(SHORT | {"show": ["pot"], "sessions": sessions}))
    ((value, low, high),) = results.leading
    assert 0.06 < (high - low) / 2 / value <= 0.08 and sessions > 100
    assert results.batches == fixed.batches and results.resumed == 0
    assert query("store.db", "SELECT count(*) FROM sessions") == [(sessions,)]
    assert watcher.progress[0][1] == 100 and watcher.progress[-1] == (sessions, sessions)
    assert results.as_json()["precision"] == {
        "measure": "pot",
        "asked": 8,
        "reached": pytest.approx(100 * (high - low) / 2 / value, rel=0.01),
        "met": True,
    }


def test_a_precision_that_the_most_sessions_do_not_give_is_said_to_be_missed(cli):
    run = cli(
        "--lang es simulate --rulebook caba --blinds 500/1.000 --minutes 60 --players 4 --precision 0,5% --sessions 20"
    )
    assert "y no del 0,5% pedido" in " ".join(run.out.split()) and "20 sesiones" in run.out


def test_a_measure_that_is_zero_does_not_play_for_ever(cli):
    results = cli(f"{SIMULATE} --precision 2% --json").only
    assert (results["sessions"], results["precision"]["reached"], results["precision"]["met"]) == (100, None, False)


@pytest.mark.parametrize("written", ["0", "150%", "mucha"])
def test_a_precision_that_cannot_be_is_refused(cli, written):
    run = cli(f"{SIMULATE} --precision", written)
    assert run.code == 2 and "precision" in run.err
