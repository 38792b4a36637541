import pytest

import tallador

# Dani is all-in for 27 with the best hand, and is paid the side pot as well. Ana is due its 70.
WRONG_SIDE_POT = """
variant = "NT"
antes = [0, 0, 0, 0]
blinds_or_straddles = [1, 2, 0, 0]
min_bet = 2
players = ["Ana", "Beto", "Caro", "Dani"]
starting_stacks = [200, 200, 200, 27]
actions = [
  "d dh p1 KcKd", "d dh p2 QdQh", "d dh p3 2h3s", "d dh p4 AcAd", "p3 cc", "p4 cc", "p1 cc", "p2 cc",
  "d db Ts7c4h", "p1 cbr 10", "p2 cbr 20", "p3 f", "p4 cbr 25", "p1 cc", "p2 cbr 60", "p1 cc",
  "d db 9d", "p1 cc", "p2 cc", "d db 2c", "p1 cc", "p2 cc", "p1 sm KcKd", "p2 sm QdQh", "p4 sm AcAd",
]
finishing_stacks = [138, 138, 198, 153]
"""


@pytest.fixture
def wrong_hand(tmp_path):
    path = tmp_path / "wrong.phh"
    path.write_text(WRONG_SIDE_POT, "utf-8")
    return path


@pytest.fixture
def wrong_session(cli, wrong_hand):
    return cli("import --rulebook caba --json", wrong_hand).only["id"]


@pytest.fixture
def dispute(cli):
    """`dispute(1, "void")` opens a dispute on hand 1 of the last session, resolves it, and gives its JSON."""

    def run(hand, outcome=None, *more):
        opened = cli("dispute open last --by Rita --why Claimed --json --hand", hand).only
        if outcome is None:
            return opened
        return cli("dispute resolve --by Omar --why Decided --json", opened["id"], outcome, *more).only

    return run


class Game:
    """A live table of four, with 200 each."""

    def __init__(self, rulebook="pba", **terms):
        self.table = tallador.open_table(rulebook, seed=1, clock=lambda: 0, **terms)
        self.id = self.table.id
        for seat, name in enumerate(("Ana", "Beto", "Caro", "Dani"), 1):
            self.table.seat(name, 200, seat=seat)

    def resumed(self):
        self.table.close()
        self.table = tallador.resume_table(self.id, seed=self.table.version, clock=lambda: 0)
        return self.table

    def hand(self, *preferred):
        """Each player makes the first of these moves that is open."""
        self.resumed().start_hand()
        while (answer := self.table.ask()).to_act:
            self.table.act(answer.to_act, next(move for move in (*preferred, "fold") if move in answer.moves))


@pytest.fixture
def game():
    games = []

    def opened(*arguments, **terms):
        games.append(Game(*arguments, **terms))
        return games[-1]

    yield opened
    for each in games:
        each.table.close()


@pytest.fixture
def either_database(location, monkeypatch):
    monkeypatch.setenv("TALLADOR_DB", location)
    return location
