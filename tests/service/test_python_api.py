import re
import shutil

import pytest

import tallador
from support import ROOT


@pytest.fixture
def table():
    with tallador.open_table("caba", seed=1, seats=5) as table:
        for name in "ABCDE":
            table.seat(name, 200)
        table.start_hand()
        yield table


def test_the_manuals_examples_run(capsys, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.DOTALL)
    exec("\n".join(blocks), {})
    said = capsys.readouterr().out
    assert "raises to 6" in said
    assert "no puede subir a 3" in said


def test_every_exported_name_exists_and_no_other():
    assert all(callable(getattr(tallador, name)) for name in tallador.__all__)
    with pytest.raises(AttributeError):
        _ = tallador.LiveTable


def test_a_refusal_appends_nothing(table):
    version = table.version
    with pytest.raises(tallador.Refused) as refusal:
        table.act(table.ask().to_act, "check")
    assert (refusal.value.rule, table.version, tallador.verify()[0].events) == ("move.available", version, version)


@pytest.mark.parametrize(
    "arguments", [(0, "fold"), (11, "fold"), ("1", "fold"), (1, "dance"), (1, "raise", 4.5), (1, "raise", -4)]
)
def test_arguments_of_the_wrong_kind_are_bad_input(table, arguments):
    with pytest.raises(tallador.BadInput):
        table.act(*arguments)


def test_a_move_sent_again_with_its_id_counts_once(table):
    seat, version = table.ask().to_act, table.version
    for _ in range(2):
        table.act(seat, "call", command_id="one", expected_version=version)
    assert table.version == version + 1
    with pytest.raises(tallador.Conflict):
        table.act(seat, "fold", command_id="one")
    with pytest.raises(tallador.Conflict):
        table.act(table.ask().to_act, "fold", expected_version=version)


def test_of_two_handles_on_one_table_the_stale_one_is_told_and_catches_up(table):
    with tallador.resume_table("last") as other:
        seat = table.ask().to_act
        table.act(seat, "call")
        with pytest.raises(tallador.Conflict):
            other.act(seat, "fold")
        assert other.state() == table.state()


def test_the_dealer_acts_for_the_absent_and_ends_the_session_with_three_left(table):
    table.leave(table.ask().to_act)
    table.leave(table.ask().to_act)
    while table.ask().to_act:
        table.act(table.ask().to_act, "fold")
    assert table.state()["clock"]["end_reason"] == "three_players"
    assert [audit.verdict for audit in tallador.audit_session(table.id)] == ["clean"]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"big_blinds": 4}, "Did you mean big_blind?"),
        ({"big_blind": 2.5}, "big_blind must be a whole number, not 2.5."),
        ({"seat_fee": -1}, "seat_fee must be at least 0, not -1."),
        ({"seats": 11}, "at most 10 players"),
    ],
)
def test_bad_terms_are_named_and_create_no_database(tmp_path, terms, message):
    with pytest.raises(tallador.BadInput, match=re.escape(message)):
        tallador.open_table("pba", **terms)
    assert not list(tmp_path.iterdir())
