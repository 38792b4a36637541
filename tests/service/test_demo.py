import shlex
import subprocess
import sys
from datetime import date
from pathlib import Path

from support import ROOT


def test_the_demo_room_has_a_few_nights_and_a_dispute_and_says_how_to_open_it(cli):
    said = subprocess.check_output([sys.executable, "-m", "tallador", "demo", "mi sala.db"], encoding="utf-8")
    words = [word.strip('"') for word in shlex.split(said.strip().splitlines()[-1], posix=False)]
    assert words == [sys.executable, "-m", "tallador", "serve", "--open", "--db", "mi sala.db"]
    nights = cli("sessions --json --db", "mi sala.db").lines
    assert len({night["opened"][:10] for night in nights if night["opened"][:10] < str(date.today())}) == 3
    assert {name for night in nights for name in night["dealers"]} == {"Carla", "Julián"}
    verdicts = [
        {hand["verdict"] for hand in cli("audit --json", night["id"], "--db", "mi sala.db").lines} for night in nights
    ]
    assert verdicts == [{"clean"}] * 3 + [{"violation"}]
    assert cli("dispute list --json --db", "mi sala.db").only["status"] == "open"
    assert cli("verify --db", "mi sala.db").code == 0


def test_made_up_nights_never_enter_a_real_room(cli):
    cli("import", ROOT / "examples" / "pozo-lateral.txt")
    before = Path("tallador.db").read_bytes()
    for name in ("tallador.db", "sqlite:///tallador.db"):
        run = cli("demo", name)
        assert (run.code, "only goes into a new file" in run.err) == (2, True)
    assert Path("tallador.db").read_bytes() == before
