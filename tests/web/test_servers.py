"""Real server processes on loopback: started, raced, killed and cut off from their database."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import httpx
import pytest

from support import ROOT
from support.room import Caller, Game, Server, in_process, manager_token, messages, serve_on, until
from tallador.db.log.store import Store
from tallador.web.server import listen

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")


def through(http, table):
    """The same table and tokens, at another server."""
    game = Game(Caller(http, table.dealer.token), table.id)
    game.players = {seat: Caller(http, player.token) for seat, player in table.players.items()}
    return game


def next_order(table, state):
    ask = state["ask"]
    if ask["to_act"] is None:
        return table.dealer, {"do": "start_hand"}
    return table.players[ask["to_act"]], {"do": "act", "move": ask["moves"][1]}


def following(caller, path, last=0):
    headers = {"Authorization": f"Bearer {caller.token}", "Last-Event-ID": str(last)}
    return caller.http.stream("GET", f"{path}/feed", headers=headers)


@posix
def test_the_first_start_prints_one_link_and_the_example_plays_a_session_to_its_extra_hand(db, cli):
    with Server(db) as server:
        token = server.greeting["token"]
        assert server.greeting["link"] == f"{server.url}/#token={token}" and "//127.0.0.1:" in server.url
        busy = cli("serve --db other.db --port", server.url.rpartition(":")[2])
        assert busy.code == 2 and "--port" in busy.err
        example = [sys.executable, "-I", "-S", ROOT / "examples" / "http_client.py", server.url, token, "3"]
        said = subprocess.run(example, capture_output=True, text=True, timeout=120, env={"no_proxy": "*"})
        assert "extra hand played, audit clean." in said.stdout, said.stderr
        audits = cli("audit last --json --db", db).lines
        assert {(audit["verdict"], *audit["unchecked"]) for audit in audits} == {("clean",)}
        assert cli("sessions --json --db", db).only["end_reason"] == "time"

        manager = Caller(server.http, token)
        with following(manager, manager.open().path) as feed:  # An open feed must not hold up Ctrl+C.
            server.process.send_signal(signal.SIGINT)
            assert [name for name, _, _ in messages(feed.iter_lines())][-1] == "state"
        assert b"Traceback" not in server.process.communicate(timeout=60)[1]
    with Server(db) as server:
        assert (server.greeting["token"], server.greeting["link"]) == (None, None)


def test_the_command_line_makes_lists_and_revokes_tokens(manager, db, cli):
    made = cli("token --role auditor --label Inspección --json --db", db).only
    auditor = Caller(manager.http, made["token"])
    assert auditor.get("/api/me")["role"] == "auditor"
    assert "Inspección" in cli("token --list --db", db).out
    assert cli("token --revoke", made["id"], "--db", db).code == 0
    auditor.get("/api/me", expect=401)
    assert cli("token --revoke nothing --db", db).code == 2


def test_of_clients_racing_through_two_servers_one_wins_each_version_and_no_feed_skips(postgres, cli):
    location, racers, rounds = postgres.new_database(), 8, 40
    with ThreadPoolExecutor(racers + 4) as threads:
        one, other = threads.map(Server, [location] * 2)
        with one, other:
            (token,) = [server.greeting["token"] for server in (one, other) if server.greeting["token"]]
            table = Caller(one.http, token).open("standard", chips=10_000)
            games, together = [table, through(other.http, table)], threading.Barrier(racers)

            def race(racer):
                game, won = games[racer % 2], []
                for turn in range(rounds):
                    together.wait(60)
                    state = game.state()
                    caller, order = next_order(game, state)
                    together.wait(60)
                    order["expected_version"] = state["version"]
                    answer = caller.send("POST", f"{game.path}/commands", order, key=f"{racer}/{turn}", expect="any")
                    assert answer.status_code in (200, 409), answer.text
                    won += [(state["version"], answer.json()["version"])] if answer.is_success else []
                return won

            def listen_to(first, patience):
                """Hangs up after so many messages, and resumes at the other server."""
                heard = []
                for turn in count(first):
                    game = games[turn % 2]
                    with following(game.dealer, game.path, heard[-1] if heard else 0) as feed:
                        for n, (name, version, _) in enumerate(messages(feed.iter_lines()), 1):
                            if name == "end":
                                return heard
                            heard += [version] if name is None else []
                            if n == patience:
                                break
                return None

            feeds = [threads.submit(listen_to, first, patience) for first in (0, 1) for patience in (7, None)]
            wins = sorted(win for won in threads.map(race, range(racers)) for win in won)
            assert len(wins) == rounds
            assert [before for before, _ in wins[1:]] == [after for _, after in wins[:-1]]
            table.call_down()
            last = table.do("end")["version"]
            assert [feed.result(60) for feed in feeds] == [list(range(1, last + 1))] * 4
    assert {(audit["verdict"], *audit["unchecked"]) for audit in cli("audit last --json --db", location).lines} == {
        ("clean",)
    }


@posix
def test_across_kills_every_acknowledged_command_is_there_once(location, cli):
    """Fifty on SQLite, where the server is also the database. Ten on PostgreSQL."""
    with in_process(location) as manager:
        opened = manager.open("standard", chips=10_000)
        state = opened.state()
    forks, chance = multiprocessing.get_context("forkserver"), Random(1)
    forks.set_forkserver_preload(["tallador.web.app", "tallador.web.server", "psycopg", "httpx", "pytest"])
    acknowledged, seated = [], state["version"]
    with listen("127.0.0.1", 0) as listener:
        http = httpx.Client(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=60, trust_env=False)
        table, playing, kills_left = through(http, opened), threading.Event(), [50 if "://" not in location else 10]

        def play(state):
            while kills_left[0] or state["ask"]["to_act"]:
                caller, order = next_order(table, state)
                try:  # With no expected version, only the key keeps a command from counting twice.
                    done = caller.post(f"{table.path}/commands", order, key=str(len(acknowledged)))
                except httpx.TransportError:
                    continue
                acknowledged.append((done["first_version"], done["version"]))
                state = done["state"]
                playing.set()

        with http, ThreadPoolExecutor(1) as threads:
            player = threads.submit(play, state)
            while not player.done():
                server = forks.Process(target=serve_on, args=(listener, location))
                server.start()
                try:
                    playing.clear()
                    until(lambda: playing.is_set() or player.done(), bool)
                    if kills_left[0]:
                        threading.Event().wait(chance.uniform(0, 0.03))  # Anywhere in a later command.
                    else:
                        player.exception(60)
                finally:
                    server.kill()
                    server.join()
                kills_left[0] = max(0, kills_left[0] - 1)
            player.result()
    with Store(location) as store:
        assert [(commit.first, commit.last) for commit in store.commits_after(table.id, seated)] == acknowledged
    assert not kills_left[0]
    assert {(audit["verdict"], *audit["unchecked"]) for audit in cli("audit last --json --db", location).lines} == {
        ("clean",)
    }


def test_with_the_database_down_the_answer_is_503_and_the_hand_goes_on_by_itself(postgres, cli):
    location = postgres.new_database()
    with in_process(location) as manager:
        table = manager.open()
        caller, order = next_order(table, table.do("start_hand")["state"])
        postgres.stop()
        try:
            refusal = caller.send("POST", f"{table.path}/commands", order, key="k", expect=503)
            assert refusal.headers["retry-after"] and str(postgres.port) not in refusal.text
            assert manager.http.get("/healthz").status_code == 503
            table.state(expect=503)
        finally:
            postgres.start()
        assert manager.http.get("/healthz").json() == {"status": "ok"}
        assert not caller.post(f"{table.path}/commands", order, key="k")["repeated"]
        table.call_down()
    assert cli("audit last --json --db", location).only["verdict"] == "clean"


def test_a_table_that_another_process_keeps_locked_answers_503_and_can_still_be_read(location, monkeypatch):
    with Store(location) as other:
        monkeypatch.setattr("tallador.db.database.BUSY_SECONDS", 1)
        with in_process(location) as manager:
            table = manager.open()
            with other.database.writing() as connection:
                other.database.lock(connection, table.id)
                table.do("start_hand", expect=503)
                assert table.state()["hand"] is None
            assert table.do("start_hand")["state"]["hand"] == 1


@pytest.mark.parametrize("stored", [False, True])
def test_a_commit_whose_fate_is_unknown_counts_once_when_sent_again(manager, monkeypatch, stored):
    import sqlalchemy as sa

    table, commit = manager.open(), sa.Connection.commit

    def lose_the_answer(connection):
        monkeypatch.undo()
        if stored:
            commit(connection)
        raise sa.exc.OperationalError("COMMIT", None, OSError("connection lost"))

    monkeypatch.setattr(sa.Connection, "commit", lose_the_answer)
    table.do("start_hand", key="k", expect=503)
    assert table.state()["hand"] == (1 if stored else None)
    assert table.do("start_hand", key="k")["repeated"] == stored
    table.call_down()
    (audit,) = manager.invite("auditor").get(f"{table.path}/audit")["hands"]
    assert (audit["verdict"], audit["unchecked"]) == ("clean", [])


def test_a_feed_ends_when_its_token_is_revoked(db):
    with Server(db) as server:
        manager = Caller(server.http, manager_token(db))
        table, spectator = manager.open(), manager.invite("spectator")
        with following(spectator, table.path, table.state()["version"]) as feed:
            heard = messages(feed.iter_lines())
            assert next(heard)[0] == "state"
            manager.send("DELETE", f"/api/tokens/{spectator.get('/api/me')['id']}")
            table.do("start_hand")
            assert list(heard) == []
