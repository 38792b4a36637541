"""Input past a limit is refused by a process that could not hold it."""

import json
import subprocess
import sys

import pytest

MEGABYTE = 2**20
CAP = 250 * MEGABYTE
PHH = 'variant = "NT"\nstarting_stacks = [9, 9]\nblinds_or_straddles = [1, 2]\n'
NOTES = "blinds 1/2\nbutton A\nA 200, B 200, C 200, D 200\n"

# A start, and a piece that is repeated.
PAST_A_LIMIT = {
    "one line": (NOTES, "x", 300 * MEGABYTE),
    "one PHH hand": (PHH + "actions = [\n", f'"p1 cc # {"x" * 1000}",\n', 300 * MEGABYTE),
    "nested TOML": (PHH + "actions = ", "[", MEGABYTE // 2),
    "nested JSON": ('{"ohh": {"spec_version": "1.4.6", "players": ', "[", MEGABYTE // 2),
    "an amount": (PHH + 'actions = ["p2 cbr 1e999999999"]\n', "\n", 1),
    "steps in notes": (NOTES, "D calls\n", MEGABYTE // 4),
}


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_it_is_unreadable_and_names_its_line(tmp_path, what):
    start, piece, size = PAST_A_LIMIT[what]
    path = tmp_path / "large.txt"
    with path.open("w", encoding="utf-8") as file:
        file.write(start)
        for written in range(0, size, MEGABYTE):
            file.write(piece * (min(MEGABYTE, size - written) // len(piece)))
    command = [sys.executable, "-m", "tallador", "audit", "--json", path]
    run = subprocess.run(command, capture_output=True, text=True, preexec_fn=capped)
    path.unlink()
    assert (run.returncode, run.stderr) == (2, "")
    (ruling,) = map(json.loads, run.stdout.splitlines())
    assert (ruling["verdict"], ", line " in ruling["error"]) == ("unreadable", True)
