"""What version 0.2 stored. Its commits are still of format 1, with new events, terms and tables around them."""

import json
import shutil

from support import ROOT
from tallador.db.log.store import Store
from tallador.simulator.session.from_seed import load

FROZEN = ROOT / "tests" / "release" / "v0.2"


def test_a_room_opens_whole_under_its_seal_and_its_summaries_play_again(cli):
    shutil.copy(FROZEN / "room.sqlite", "tallador.db")
    heads = json.loads((FROZEN / "heads.json").read_text("utf-8"))
    assert {row["id"]: row["head"] for row in cli("sessions --json").lines} == heads
    assert cli("verify --seal", FROZEN / "room.seal", "--key", FROZEN / "room.pub").code == 0
    with Store("tallador.db") as store:
        assert {session: load(store, session).commits[-1].hash for session in heads} == heads
    (night,) = cli("sessions --json --from 24/12/2026 --dealer carla").lines
    assert [dispute["status"] for dispute in cli("dispute list --json", night["id"]).lines] == ["open"]
