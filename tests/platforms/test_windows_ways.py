"""What Windows does differently, tried on every system."""

import os
import subprocess
import sys
from pathlib import Path

NOTES = "reglamento PBA\nciegas 500/1.000\nbotón Łukasz\nŁukasz 9.000, B 9.000, C 9.000, D 9.000\nD paga, Łukasz pasa\n"


def redirected(*words, **environment):
    """With an encoding that lacks most letters, as a Windows code page does."""
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    command = [sys.executable, "-m", "tallador", *words]
    return subprocess.run(command, capture_output=True, env=os.environ | narrow | environment, timeout=120)


def test_redirected_output_keeps_every_letter_unless_an_encoding_is_asked_for():
    Path("mano.txt").write_text(NOTES, "utf-8")
    assert "Łukasz".encode() in redirected("audit", "mano.txt").stdout
    assert "Mirá".encode() in redirected("sessions", "--nada", "--lang", "es").stderr
    assert b"?ukasz" in redirected("audit", "mano.txt", PYTHONIOENCODING="cp1252").stdout
