import pytest

from support.browser import HOSTILE, Visitors, chromium
from support.felt import Felt
from support.room import Caller, Server, manager_token
from support.sessions import with_fresh_hashes
from tallador.db.log.store import Store
from tallador.rules.commands import Act, Leave

LONG = "María de los Ángeles Fernández de Irigoyen y Echeverría"


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright runs, this thread's event loop is taken."""
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser):
    visitors = Visitors(browser)
    yield visitors
    for context in visitors.contexts:
        context.close()
    assert visitors.faults == []


class Room:
    def __init__(self, db):
        self.db, self.server = db, Server(db)
        self.manager = Caller(self.server.http, manager_token(db))

    def link(self, path="/", role="manager", fragment=""):
        return f"{self.server.url}{path}#{fragment}&token={self.manager.invite(role).token}"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    opened = Room(str(tmp_path_factory.mktemp("room") / "room.db"))
    yield opened
    opened.server.kill()


@pytest.fixture
def night():
    """Three hands under CABA at ten seats, in tallador.db: a raise and folds, a dead small blind, and two all-ins."""
    stacks = {"A": 200, "B": 200, "C": 200, "D": 30, "E": 60, "F": 200, HOSTILE: 200, LONG: 200, "</script>": 200}
    felt = Felt("caba", stacks | {"J": 1_250_000}, seats=10)
    felt.deal(C="Qh Qd").play("C raises to 10").everyone("fold")
    felt.give(Leave(2))
    felt.at = 60_000
    felt.deal().everyone("fold")
    felt.at = 120_000
    felt.deal("2c 7d 9h Js 3s", D="As Ah", E="Ks Kh", F="8c 8d").play("E calls, F calls")
    while felt.to_act() != "D":
        felt.give(Act(felt.table.turn.to_act, "fold"))
    felt.play("D checks, D all-in, E all-in, F calls")
    with Store("tallador.db", create=True) as store:
        store.add([with_fresh_hashes("0123456789abcdef", felt.table.log)])
    return felt.table.log
