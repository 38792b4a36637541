"""Terms, settings and events can be added, and a log from a later Tallador says so."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import ClassVar

import msgspec
import pytest
from msgspec import Struct
from msgspec.structs import replace

from support import ROOT
from support.felt import Felt
from tallador import TalladorError
from tallador.events import codec
from tallador.events.base import Event
from tallador.events.cards import Card
from tallador.events.chain import Chain
from tallador.events.hand import BoardDealt, CardBurned, CardsShown, HoleCardDealt
from tallador.events.opening import terms
from tallador.events.opening.stored_settings import StoredSettings, always_stored
from tallador.events.opening.terms import Terms
from tallador.events.session import PlayerSeated
from tallador.events.visibility import as_seen
from tallador.projections.table import Table

PROMISES = ROOT / "tests" / "release" / "test_promises.py"


def test_a_new_term_and_a_new_setting_change_no_id_salt_or_head(tmp_path):
    package = tmp_path / "grown" / "tallador"
    source_only = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "service", package, ignore=source_only)
    for folder in ("text", "events", "projections", "rules", "db", "histories", "simulator", "audit"):
        shutil.copytree(ROOT / folder, package / folder, ignore=source_only)
    for file, before, field in [
        ("events/opening/terms.py", "    seats: int", "    jackpot: int = 5000\n"),
        ("simulator/session/settings.py", "    move_seconds:", "    tips: float = 0.5\n"),
    ]:
        text = (package / file).read_text("utf-8")
        assert before in text
        (package / file).write_text(text.replace(before, field + before, 1), "utf-8")
    script = f"""
import sys; sys.path.insert(0, {str(package.parent)!r})
import pytest
from tallador.events.opening.terms import Terms
assert Terms(rulebook="pba").jackpot == 5000
sys.exit(pytest.main([{str(PROMISES)!r}, "-q", "-p", "no:cacheprovider", "-k", "format_1 or same_session or bytes"]))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=600)
    assert (run.returncode, "5 passed" in run.stdout) == (0, True), run.stdout + run.stderr


class Grown(StoredSettings, frozen=True):
    old: int = always_stored(1)
    new: int = 5000


def test_a_later_field_is_stored_only_once_it_differs_however_its_value_came():
    same = [Grown(), Grown(new=int("5000")), msgspec.json.decode(b'{"new":5000}', type=Grown)]
    same.append(replace(Grown(new=7), new=int("5000")))
    assert {msgspec.json.encode(each) for each in same} == {b'{"old":1}'}
    assert msgspec.json.encode(Grown(new=7)) == b'{"old":1,"new":7}'


def test_a_sites_history_is_a_term_of_its_own_and_format_1_logs_keep_their_bytes():
    of_format_1 = Terms(rulebook="standard", button="as_recorded")
    assert of_format_1.from_a_site
    assert msgspec.json.encode(replace(of_format_1, site_history=True)) == msgspec.json.encode(of_format_1)
    for button, from_a_site in [("as_recorded", False), ("dead", True)]:
        stored = msgspec.json.encode(Terms(rulebook="standard", button=button, site_history=from_a_site))
        assert msgspec.json.decode(stored, type=Terms).from_a_site is from_a_site


@pytest.mark.parametrize(
    ("old", "new", "english", "spanish"),
    [
        (b'"rules_version":1', b'"rules_version":99', "version 99 of the rules", "versión 99 de las reglas"),
        (b'"rules_version":1', b'"rules_version":99,"wild_cards":2', "Install a newer", "Tallador más nuevo"),
        (b'"rulebook":"pba"', b'"rulebook":"cordoba"', "the rulebook 'cordoba'", "el reglamento 'cordoba'"),
    ],
)
def test_a_log_from_newer_rules_or_an_unknown_rulebook_says_so(old, new, english, spanish):
    payload = codec.encode(Felt("pba").table.log[:1]).replace(old, new)
    with pytest.raises(TalladorError, match=english) as refused:
        Table(Chain("a").follow(Chain("a").link(payload, 1, "salt")))
    assert spanish in refused.value.say("es")


@pytest.mark.parametrize("command", ["audit last", "replay last", "ask last", "verify", "export last --format phh"])
def test_no_command_passes_a_stored_session_of_newer_rules(cli, monkeypatch, command):
    with monkeypatch.context() as later:
        for module in ("tallador.events.opening.rulebooks", "tallador.rules.session.validation"):
            later.setattr(f"{module}.RULES_VERSION", terms.RULES_VERSION + 98)
        assert cli("simulate --rulebook pba --players 4 --workers 1").code == 0
    run = cli(command)
    assert (run.code, "version 99 of the rules" in run.err) == (3, True), run
    assert Path("tallador.db").exists()


class Pair(Struct, frozen=True):
    cards: tuple[Card, ...]


class Peeked(Event, frozen=True):
    seat: int
    player: str
    card: Card | None
    pairs: tuple[Pair, ...]


class Offered(Peeked, frozen=True):
    cards_seen_by: ClassVar = "its_seat"


def test_a_new_events_cards_are_hidden_until_it_says_who_sees_them():
    fields, hidden = (1, "As", "Kd", (Pair(("2c", "3c")),)), (1, "As", "??", (Pair(("??", "??")),))
    assert as_seen(Peeked(0, *fields), 1) == as_seen(Peeked(0, *fields), None) == Peeked(0, *hidden)
    assert [as_seen(Offered(0, *fields), seat) for seat in (1, 2)] == [Offered(0, *fields), Offered(0, *hidden)]


def test_who_sees_the_cards_of_a_hand():
    dealt, burned = HoleCardDealt(0, 1, "As"), CardBurned(0, "Kd")
    assert [as_seen(dealt, seat).card for seat in (1, 2, None)] == ["As", "??", "??"]
    assert as_seen(burned, 1).card == "??"
    for public in (BoardDealt(0, "turn", ("As",)), CardsShown(0, 1, ("As", "Kd")), PlayerSeated(0, 1, "As")):
        assert as_seen(public, None) is public
