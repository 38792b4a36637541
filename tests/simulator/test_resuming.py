import os
import signal
import subprocess
import sys
from multiprocessing import active_children, connection, get_context
from pathlib import Path

import pytest
import sqlalchemy as sa

import tallador
from support.batches import Following
from support.meddling import meddle, query
from tallador.cli import batch_run
from tallador.db.errors import Unavailable
from tallador.db.log.store import Store
from tallador.simulator.batch import pool, tasks
from tallador.simulator.batch.runner import Cancelled, run_study
from tallador.simulator.study.definition import study_from
from tallador.text.errors import Conflict, TalladorError

# Slow players make sessions of few hands.
STUDY = study_from({"sessions": 100, "settings": {"move_seconds": 120}, "sweep": {"rulebook": ["caba", "pba"]}})


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("unbroken") / "store.db") as store:
        return run_study(store, STUDY).as_json()


def assert_it_resumes(db, keep, unbroken):
    ((stored,),) = query(db, "SELECT count(*) FROM sessions")
    assert 0 < stored < STUDY.total
    with Store(db) as store:
        results = run_study(store, STUDY, keep)
    assert (results.resumed, results.as_json()) == (stored, unbroken)
    assert [check.ok for check in tallador.verify(db=db)] == [True] * STUDY.total


def test_a_cancelled_batch_goes_on_where_it_stopped(location, unbroken):
    with Store(location) as store, pytest.raises(Cancelled):
        run_study(store, STUDY, "summary", 1, Following(cancel_after=2))
    assert_it_resumes(location, "summary", unbroken)


def test_a_batch_goes_on_after_a_worker_is_killed(unbroken):
    others = set(active_children())

    def kill_a_worker(_):
        for worker in list(set(active_children()) - others)[:1]:
            worker.kill()
            worker.join()

    with Store("store.db") as store, pytest.raises(TalladorError, match="worker process was killed"):
        run_study(store, STUDY, "events", 2, Following(kill_a_worker))
    assert set(active_children()) == others
    assert_it_resumes("store.db", "events", unbroken)


def test_a_worker_that_dies_while_starting_stops_the_batch_though_its_pipe_never_ends(monkeypatch):
    context, held = get_context("spawn"), []

    def pipe_as_on_windows(duplex=True):
        ours, theirs = connection.Pipe(duplex)
        held.append(theirs)
        theirs.close = lambda: None
        return ours, theirs

    monkeypatch.setattr(context, "Pipe", pipe_as_on_windows)
    monkeypatch.setattr(pool, "_work", id)  # It returns without a word.
    with Store("store.db") as store, pytest.raises(TalladorError, match="worker process was killed"):
        run_study(store, STUDY, "summary", 2)


def test_a_batch_goes_on_after_the_disk_fills(unbroken):
    with Store("store.db") as store, pytest.raises(Unavailable, match="is full"):
        sa.event.listen(store.database.engine, "checkout", lambda db, *_: db.execute("PRAGMA max_page_count=500"))
        run_study(store, STUDY, "events")
    assert_it_resumes("store.db", "events", unbroken)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_every_worker_with_no_traceback(cli):
    Path("patient.py").write_text(
        "import os, sys, time\ndef play(spot):\n"
        "    while os.path.exists('wait'):\n        print('waiting', flush=True)\n        time.sleep(60)\n"
        "    return 'fold'\n"
    )
    Path("wait").touch()
    command = "simulate --rulebook pba --style patient:play --sessions 60 --workers 2 --keep summary"
    with subprocess.Popen(
        [sys.executable, "-m", "tallador", *command.split()],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits it ignored.
    ) as process:
        assert "waiting" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=50)[1]  # The workers hold the pipe too, so this waits for them.
    assert process.returncode == 130 and "same command again" in said and "Traceback" not in said


def test_a_finished_batch_is_not_played_again_but_for_a_proof(monkeypatch, unbroken):
    with Store("store.db") as store:
        run_study(store, STUDY)
        asked = []
        monkeypatch.setattr(tasks, "play_session", lambda recipe, _: asked.append(recipe))
        assert (run_study(store, STUDY).as_json(), asked) == (unbroken, [])


def test_sessions_of_another_engine_are_not_added_to_this_ones():
    tallador.simulate("pba", keep="summary")
    ((head,),) = query("tallador.db", "SELECT head FROM sessions")
    edits = ("UPDATE summaries SET body = replace(body, :head, :other)", "UPDATE sessions SET head = :other")
    meddle("tallador.db", *edits, head=head, other="f" * 64)
    with pytest.raises(Conflict, match="now leads to another head"):
        tallador.simulate("pba", sessions=2, keep="summary")


@pytest.mark.parametrize(("keep", "sessions"), [("events", 30), ("summary", 100)])
def test_the_disk_needed_is_told_beforehand_and_is_about_right(keep, sessions):
    Store("empty.db").close()
    told = []
    with Store("store.db") as store:

        def forecast(left, need):
            told.append((left, need, query("store.db", "SELECT count(*) FROM sessions")))

        study = study_from({"rulebook": "pba", "sessions": sessions, "mix": {"coin": 1}})
        watcher = Following()
        watcher.forecast = forecast
        run_study(store, study, keep, watcher=watcher)
    taken = Path("store.db").stat().st_size - Path("empty.db").stat().st_size
    assert told == [(sessions, pytest.approx(taken, rel=0.2), [(0,)])]


def test_only_a_large_run_speaks_of_the_disk_and_not_on_standard_output(cli, monkeypatch):
    monkeypatch.setattr(batch_run, "LARGE_SESSIONS", 3)
    assert cli("simulate --rulebook pba --sessions 2 --json").err == ""
    run = cli("simulate --rulebook caba --sessions 3 --json")
    assert run.only["sessions"] == 3 and "will take about 1 MB in tallador.db" in run.err
