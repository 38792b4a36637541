"""Giving and withdrawing access, by the API and at the command line."""

import queue
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from support.meddling import query
from support.room import Caller, in_process
from tallador.db.log.store import Store
from tallador.db.service.tokens import Tokens, new_secret, token_for


def id_of(caller):
    return caller.get("/api/me")["id"]


@pytest.fixture
def serve(cli, db, monkeypatch):
    """`tallador serve` up to the moment at which it would take requests. Returns its greeting."""
    monkeypatch.setattr("tallador.web.server.serve", lambda app, _: app.state.open_sessions.close())
    return lambda *more: cli("serve --port 0 --json --db", db, *more).only


def test_the_staff_list_leaves_out_a_tables_people_and_says_whose_link_was_opened(location):
    with in_process(location) as manager:
        table = manager.open()
        manager.invite("spectator", session=table.id)
        manager.invite("auditor", label="Inés", session=table.id)
        assert manager.invite("dealer", label="Carla").post("/api/sign-in")["me"]["link_opened"] is True
        listed = {each["label"]: each["link_opened"] for each in manager.get("/api/tokens", staff=True)["tokens"]}
        assert listed == {None: False, "Inés": False, "Carla": True}
        assert len(manager.get("/api/tokens", staff=True)["tokens"]) == 3
        assert len(manager.get("/api/tokens")["tokens"]) == 8


def test_the_last_manager_cannot_be_revoked_until_there_is_another(manager):
    mine = f"/api/tokens/{id_of(manager)}"
    manager.invite("auditor")
    assert "only manager" in manager.send("DELETE", mine, expect=409).json()["detail"]
    other = manager.invite("manager")
    manager.send("DELETE", mine, expect=204)
    other.send("DELETE", f"/api/tokens/{id_of(other)}", expect=409)


def test_of_two_managers_who_revoke_each_other_at_once_one_stays(location):
    with Store(location) as store, ThreadPoolExecutor(2) as threads:
        tokens, together = Tokens(store.database), Barrier(2)

        def revoke(token):
            together.wait(60)
            return tokens.revoke_unless_last_manager(token.id)

        tokens.add(token_for(new_secret(), "manager"))
        for _ in range(10):
            tokens.add(token_for(new_secret(), "manager"))
            standing = [token for token in tokens.listed() if token.revoked_at is None]
            assert sorted(threads.map(revoke, standing)) == [False, True]


def test_a_manager_names_an_access_that_has_no_name_and_no_other(manager):
    path = f"/api/tokens/{id_of(manager)}/label"
    manager.invite("dealer").post(path, {"label": "Yo"}, expect=403)
    manager.post(path, {"label": ""}, expect=422)
    manager.send("POST", path, {"label": "Marta"}, expect=204)
    manager.post(path, {"label": "Otra"}, expect=409)
    manager.post(f"/api/tokens/{'0' * 16}/label", {"label": "Nadie"}, expect=404)
    assert manager.get("/api/me")["label"] == "Marta"


def test_a_spent_link_is_refused_in_plain_words(manager):
    link = manager.invite("dealer")
    link.post("/api/sign-in")
    detail = link.post("/api/sign-in?lang=es", expect=401)["detail"]
    assert "ya se había abierto" in detail and "Bearer" not in detail


def test_token_creates_no_database_unless_it_is_told_to(cli):
    run = cli("token")
    assert (run.code, str(Path("tallador.db").absolute()) in run.err, "--create" in run.err) == (2, True, True)
    assert cli("token --create --label", "").code == 2
    assert list(Path().iterdir()) == []
    assert cli("token --create --json").only["link"].startswith("http://127.0.0.1:8000/#token=")


def test_token_links_to_where_the_service_was_last_started(serve, db, cli):
    serve()
    url = serve()["url"]
    assert cli("token --json --db", db).only["link"].startswith(f"{url}/#token=")
    given = cli("token --json --url https://sala.example/ --db", db).only["link"]
    assert given.startswith("https://sala.example/#token=")


def test_serve_opens_the_browser_signed_in_as_the_same_manager_until_that_access_is_withdrawn(
    serve, db, cli, monkeypatch
):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)

    def open_and_sign_in():
        greeting = serve("--open")
        assert opened.get(timeout=60) == f"{greeting['url']}/#token={greeting['token']}"
        with in_process(db) as other:
            me = Caller(other.http, greeting["token"]).post("/api/sign-in")["me"]
        assert me["role"] == "manager"
        return me["id"]

    first = open_and_sign_in()
    assert serve()["link"] is None and opened.empty()
    assert open_and_sign_in() == first
    cli("token --revoke", first, "--db", db)
    assert open_and_sign_in() != first
    assert query(db, "SELECT id FROM tokens WHERE revoked_at IS NOT NULL") == [(first,)]
