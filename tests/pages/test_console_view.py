"""What the console is given to draw, with no browser."""

import time

import pytest

from support.room import in_process
from tallador.db.log.store import Store

BLINDS = {"small_blind": 500, "big_blind": 1000}


@pytest.fixture(scope="module")
def manager(tmp_path_factory):
    location = str(tmp_path_factory.mktemp("console") / "room.db")
    Store(location, create=True).close()
    with in_process(location) as caller:
        yield caller


def recorded(manager, rulebook="pba", **terms):
    return manager.open(rulebook, chips=100_000, kind="recorded", terms=BLINDS | terms)


def view(table, by=None):
    return (by or table.dealer).get(f"{table.path}/console", lang="es")


def undo(table, by=None, **fields):
    table.do("retract", **fields)
    return view(table, by)["lines"][-1]["text"]


def test_taking_back_names_what_it_undid_and_no_hidden_card(manager):
    table, rail = recorded(manager, seat_fee=5000), manager.invite("spectator")
    table.seat("Eli", seat=5, chips=100_000)
    assert undo(table) == "Se deshace: Eli ocupa el asiento 5."
    table.do("leave", seat=2)
    assert undo(table) == "Se deshace: la salida del asiento 2."
    table.do("start_hand", button=1)
    assert undo(table) == "Se deshace: el comienzo de la mano 1."
    table.do("start_hand", button=1)
    table.do("deal", cards={"1": ["As", "Ah"]})
    assert undo(table, rail) == "Se deshace: el reparto."
    dealt = table.do("deal")["version"]
    table.move("raise", to=3000)
    assert undo(table) == "Se deshace: Dani (asiento 4) sube a 3.000."
    table.do("call_floor", incident={"kind": "duplicate_card"})
    assert undo(table) == "Se deshace: el llamado al jefe de sala."
    table.call_down()
    table.do("board", cards=["2c", "7d", "9h"])
    assert undo(table) == "Se deshace: Flop: 2c 7d 9h. El pozo es 4.000."
    assert undo(table, to_version=dealt) == "Se deshace, con todo lo que siguió: Dani (asiento 4) iguala 1.000."


def test_the_payout_leaves_out_cards_that_were_taken_back(manager):
    table = recorded(manager)
    table.do("start_hand", button=1)
    table.do("deal")
    for cards in (["2c", "7d", "9h"], ["Js"], ["3s"]):
        table.call_down()
        table.do("board", cards=cards)
    table.call_down()
    table.do("show", seat=2, cards=["As", "Ah"])
    table.do("retract")
    table.do("show", seat=2, cards=["4s", "4h"])
    table.do("show", seat=3, cards=["Ks", "Kh"])
    table.do("muck", seat=4)
    table.do("muck", seat=1)
    table.do("pay")
    paid = view(table)
    assert [line["text"] for line in paid["paid"]] == [
        "Beto (asiento 2) muestra 4s 4h: par.",
        "Caro (asiento 3) muestra Ks Kh: par.",
        "Caro (asiento 3) gana 4.000 del pozo.",
    ]
    assert paid["scene"]["total"] is None  # "Pozo 0" would read as a wrong payout too.


@pytest.mark.parametrize(
    ("rulebook", "terms", "said"),
    [
        ("caba", {"rake_basis_points": 250, "rake_cap": 5000}, ["Comisión 2,5%, hasta 5.000"]),
        ("pba", {"seat_fee": 5000}, ["Derecho de asiento 5.000"]),
        ("standard", {"rake_basis_points": 500, "seat_fee": 500}, ["Comisión 5%", "Derecho de asiento 500"]),
        ("standard", {"time_charge": 2000}, ["2.000 por media hora"]),
        (
            "caba",
            {"rake_basis_points": 500, "rake_step": 10_000, "rake_caps": "3:1000"},
            ["Comisión 5%, por tramos de 10.000, con tope según jugadores"],
        ),
        ("pba", {}, ["Sin comisión ni derecho de asiento"]),
    ],
)
def test_the_heading_has_the_charges(manager, rulebook, terms, said):
    assert view(recorded(manager, rulebook, **terms))["charges"] == said


@pytest.mark.parametrize(("rulebook", "by_the_clock"), [("pba", 1), ("standard", 0)])
def test_a_session_that_cannot_end_says_why(manager, rulebook, by_the_clock):
    table = recorded(manager, rulebook, minutes=120)
    assert view(table)["end_barred"] == []
    table.do("start_hand", button=1)
    in_play, *others = [reason["text"] for reason in view(table)["end_barred"]]
    assert in_play == "La mano 1 todavía está en juego."
    assert [text[:26] for text in others] == ["A la sesión le quedan 1:59"] * by_the_clock
    table.do("deal")
    for _ in range(3):
        table.move("fold")
    table.do("pay")
    assert len(view(table)["end_barred"]) == by_the_clock


def test_the_pulse_waits_only_while_nothing_is_new_and_only_for_those_who_may_look(manager):
    table, other = recorded(manager), recorded(manager)
    version, began = table.state()["version"], time.monotonic()
    assert manager.get(f"{table.path}/pulse", after=version, wait=200) == {"version": version}
    assert time.monotonic() - began >= 0.15
    assert manager.get(f"{table.path}/pulse", after=version + 5, wait=1000) == {"version": version}
    manager.get(f"{table.path}/pulse", expect=422, wait=1001)
    manager.invite("spectator", session=other.id).get(f"{table.path}/pulse", expect=403)
