"""A session's closing account."""

from pathlib import Path

import pytest

from support.nights import noted
from support.room import in_process
from support.sessions import played
from tallador.audit.room.account import closing_account
from tallador.db.log.integrity import Log


def column(account, key):
    return {each["player"]: each[key] for each in account["players"]}


@pytest.mark.parametrize(("rulebook", "terms"), [("caba", {"rake_basis_points": 500}), ("pba", {"seat_fee": 7})])
def test_it_balances_to_the_chip_at_any_moment_of_a_night(rulebook, terms):
    night = played(rulebook, 3, terms=terms)
    log = night.table.log
    ends = [version for version, event in enumerate(log, 1) if type(event).__name__ in ("Called", "HandEnded")]
    for version in [*ends[::40], len(log)]:
        account = closing_account(Log("", log[:version], night.commits))
        assert account.balances
        assert account.total("net") + account.house.take == 0
    assert list(account.players) == [guest.name for guest in night.guests]
    assert len(account.players) > len(night.table.seats.occupied) and account.house.take > 0


def test_it_has_those_who_left_their_rebuys_fees_corrections_and_debts(cli):
    with in_process("tallador.db") as manager:
        table = manager.open("standard", kind="recorded", terms={"seat_fee": 10})
        for hand in (1, 2):
            table.do("start_hand", **({"button": 1} if hand == 1 else {}))
            table.do("deal")
            for _ in range(3):
                table.move("fold")
            table.do("pay", expect="any")
        for number, hand in enumerate((2, 1), 1):  # The last hand is settled in chips, and an earlier one as a debt.
            manager.post(f"{table.path}/disputes", {"hand": hand, "why": "No."})
            manager.post(f"{table.path}/disputes/{number}/resolution", {"outcome": "void", "why": "No."})
        table.do("buy", seat=1, chips=50)
        table.do("leave", seat=2)
        assert manager.get(f"{table.path}/account")["ended"] is False
        table.do("end")
        account = manager.get(f"{table.path}/account")
        manager.invite("spectator", session=manager.open().id).get(f"{table.path}/account", 403)
    assert column(account, "bought") == {"Ana": 250, "Beto": 200, "Caro": 200, "Dani": 200}
    assert column(account, "left_with") == {"Ana": 250, "Beto": 199, "Caro": 201, "Dani": 200}
    assert column(account, "corrections") == {"Ana": 0, "Beto": 0, "Caro": 1, "Dani": -1}
    assert column(account, "debt") == {"Ana": 0, "Beto": 1, "Caro": -1, "Dani": 0}
    assert set(column(account, "net").values()) == {-10}
    assert (account["house"]["take"], account["balances"], account["ended"]) == (40, True, True)
    assert cli("account --json", table.id).only == account


def test_it_prints_with_the_date_and_the_terms(cli):
    cli("import", noted()[0])
    said = cli("account last --lang es").out
    for words in (
        "Apertura: 24/12/2026",
        "Tallador: Carla",
        "ciegas 500/1.000",
        "se vendieron 400.000",
        "la casa 2.000",
    ):
        assert words in said
    assert cli("account last --html account.html --xlsx account.xlsx").code == 0
    assert "It balances" in Path("account.html").read_text("utf-8")


def test_chips_that_the_record_does_not_explain_are_shown(cli):
    Path("short.txt").write_text(
        "reglamento PBA\nciegas 1/2\nbotón A\nA 200, B 200, C 200, D 200\nD, A y B se tiran\n"
        "mano 2\nbotón B\nA 150, B 199, C 201, D 200\nA, B y C se tiran\n",
        "utf-8",
    )
    cli("import short.txt")
    account = cli("account last --json").only
    assert (account["balances"], account["difference"], column(account, "unexplained")["A"]) == (False, -50, -50)
    assert "does not balance" in cli("account last").out
