"""The build trains the engine in an environment that holds only its own requirements."""

import json
import re
import subprocess
import sys
import tomllib

from support import ROOT

WITH_MYPY = {"mypy_extensions", "typing_extensions"}
RUN = """
import json, runpy, sys
before = set(sys.modules)
clean = runpy.run_path(sys.argv[1])["train"](rounds=1, hands=10)
print(json.dumps([clean, sorted({name.partition(".")[0] for name in set(sys.modules) - before})]))
"""


def test_training_plays_and_audits_with_only_what_the_build_installs():
    done = subprocess.check_output([sys.executable, "-c", RUN, ROOT / "compiling" / "training.py"])
    clean, imported = json.loads(done)
    requires = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
    installed = {re.match(r"\w+", each)[0] for each in requires} | WITH_MYPY
    assert clean > 150
    made_with_python = {name for name in imported if name.startswith("_sysconfigdata")}  # Its list leaves these out.
    assert set(imported) - sys.stdlib_module_names - made_with_python - installed == {"tallador"}
