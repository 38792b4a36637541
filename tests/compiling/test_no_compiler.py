"""Most users have no C compiler."""

import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT, missing

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not choose its compiler by CC")


def test_the_build_gives_up_before_it_trains_or_translates_anything(tmp_path):
    command = [sys.executable, "setup.py", "build_ext", "--build-lib", tmp_path / "lib", "--build-temp", tmp_path]
    environment = os.environ | {"CC": str(tmp_path / "no-such-cc"), "TALLADOR_COMPILE": ""}
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=600)
    assert (run.returncode, "will run interpreted" in run.stderr) == (0, True), run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["trial"]


def test_a_compiler_that_is_there_passes_the_trial(tmp_path):
    if not shutil.which("cc"):
        missing("A C compiler")
    trial = "import pathlib, sys, compiling.build as build; build._try_the_compiler(pathlib.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", trial, tmp_path], cwd=ROOT, check=True, timeout=600)
    assert list(tmp_path.glob("trial*.so"))
