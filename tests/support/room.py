"""The service as its callers meet it: in this process, or as a server of its own on loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
from fastapi.testclient import TestClient

from tallador.db.log.store import Store
from tallador.db.service.tokens import Tokens, new_secret, token_for
from tallador.web.app import create_app
from tallador.web.server import serve

NAMES = ("Ana", "Beto", "Caro", "Dani", "Eli", "Fede")
PATIENCE = 240  # Seconds. A study runs at a low priority, so on a busy machine it gets little time.


def manager_token(location):
    secret = new_secret()
    with Store(location) as store:
        Tokens(store.database).add(token_for(secret, "manager"))
    return secret


class Caller:
    """One token. Each call checks the status, which is a success unless `expect` says otherwise."""

    def __init__(self, http, token):
        self.http, self.token = http, token

    def send(self, method, path, body=None, *, expect=None, key=None, headers=None, **more):
        sent = {"Authorization": f"Bearer {self.token}", **({"Idempotency-Key": key} if key else {}), **(headers or {})}
        response = self.http.request(method, path, json=body, headers=sent, **more)
        if expect != "any":
            assert response.status_code == expect if expect else response.is_success, (path, response.text)
        return response

    def get(self, path, expect=None, **params):
        return self.send("GET", path, expect=expect, params=params).json()

    def post(self, path, body=None, **more):
        return self.send("POST", path, body, **more).json()

    def invite(self, role, **more):
        return Caller(self.http, self.post("/api/tokens", {"role": role, **more})["token"])

    def open(self, rulebook="pba", players=4, chips=200, **more):
        table = Game(self, self.post("/api/sessions", {"rulebook": rulebook, **more})["id"])
        for place, name in enumerate(NAMES[:players], 1):
            table.seat(name, chips=chips, **({"seat": place} if more.get("kind") == "recorded" else {}))
        return table


class Game:
    def __init__(self, dealer, session):
        self.dealer, self.id, self.path = dealer, session, f"/api/sessions/{session}"
        self.players = {}  # By seat.

    def do(self, what, by=None, expect=None, key=None, **fields):
        return (by or self.dealer).post(f"{self.path}/commands", {"do": what, **fields}, expect=expect, key=key)

    def seat(self, name, **fields):
        invite = self.do("seat", player=name, **fields)["invite"]
        if invite:
            self.players[invite["seat"]] = Caller(self.dealer.http, invite["token"])
        return invite

    def state(self, by=None, **params):
        return (by or self.dealer).get(self.path, **params)

    def events(self, by=None):
        entries, after = [], 0
        while after is not None:
            page = (by or self.dealer).get(f"{self.path}/events", after=after, limit=1000)
            entries, after = entries + page["events"], page["next"]
        return entries

    def move(self, move=None, **fields):
        """By whoever is to act. Left out, a check or a call."""
        ask = self.state()["ask"]
        seat = ask["to_act"]
        return self.do("act", self.players.get(seat), seat=seat, move=move or ask["moves"][1], **fields)

    def call_down(self):
        while self.state()["ask"]["to_act"]:
            self.move()


@contextmanager
def in_process(location, rate=100_000):
    """Yields the manager."""
    with TestClient(create_app(location, rate=rate)) as http:
        yield Caller(http, manager_token(location))


class Server:
    """`tallador serve` in a process of its own."""

    def __init__(self, location, port=0):
        command = [sys.executable, "-m", "tallador", "serve", "--json", "--db", location, "--port", str(port)]
        self.process = subprocess.Popen([*command, "--rate", "100000"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.greeting = json.loads(self.process.stdout.readline() or self.process.stderr.read())
        self.url = self.greeting["url"]
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        """Returns what it logged."""
        self.process.kill()
        self.http.close()
        return self.process.communicate()[1].decode() if self.process.returncode is None else ""


def until(ask, holds):
    deadline = time.monotonic() + PATIENCE
    while not holds(found := ask()):
        assert time.monotonic() < deadline, found
        time.sleep(0.05)
    return found


def serve_on(listener, location):
    """For a forked process, which starts far sooner than `tallador serve` does."""
    serve(create_app(location, rate=100_000), listener)


def messages(lines):
    """Server-sent events, as (name, id, data)."""
    fields = {}
    for line in lines:
        if line and not line.startswith(":"):
            name, _, value = line.partition(": ")
            fields[name] = value
        elif not line and fields:
            yield fields.get("event"), int(fields["id"]) if "id" in fields else None, json.loads(fields["data"])
            fields = {}
