import re
from hashlib import sha256

import msgspec
import pytest

from support import ROOT
from support.sessions import played
from tallador.events import codec
from tallador.events.hand import Folded
from tallador.text.errors import TalladorError


def test_the_manual_lists_every_event_with_its_fields():
    rows = re.findall(r"^\| (`.*?) \|(.*?)\|", (ROOT / "docs" / "events.md").read_text("utf-8"), re.MULTILINE)
    listed = {name: re.findall(r"`(\w+)`", fields) for names, fields in rows for name in re.findall(r"`(\w+)`", names)}
    for kind in codec.EVENT_TYPES:
        fields = [name for name in kind.__struct_fields__ if name not in ("at", "inferred")]
        assert listed[kind.__struct_config__.tag] == fields


def test_the_head_is_worked_out_as_the_manual_says():
    night = played("caba")
    head = "0" * 64
    for commit in night.commits:
        parts = [head, night.recipe.session_id, str(commit.first), "1", commit.salt, commit.payload.decode()]
        head = sha256("\n".join(parts).encode()).hexdigest()
    assert head == night.commits[-1].hash


def test_an_event_cannot_be_changed():
    with pytest.raises(AttributeError):
        Folded(0, 1).seat = 2


@pytest.mark.parametrize(
    "event",
    [
        '{"type":"danced","at":0}',
        '{"type":"folded","at":0,"seat":11}',
        '{"type":"folded","at":0,"seat":1,"why":1}',
        '{"type":"card_burned","at":0,"card":"1x"}',
        '{"type":"bet","at":0,"seat":1,"to":2.5,"added":2}',
    ],
)
def test_only_well_formed_events_are_read(event):
    with pytest.raises(msgspec.DecodeError):
        codec.decode(f"[{event}]".encode())


def test_an_older_format_is_upgraded_on_read_and_a_newer_one_is_refused(monkeypatch):
    monkeypatch.setitem(codec.UPGRADES, 0, lambda old: {"type": "folded", "at": 0, "seat": old["place"]})
    assert codec.decode(b'[{"place":3}]', 0) == [Folded(0, 3)]
    with pytest.raises(TalladorError, match="Install a newer Tallador"):
        codec.decode(b"[]", codec.FORMAT + 1)
