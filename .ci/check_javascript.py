"""Runs Biome and `tsc --checkJs` on each JavaScript file under this folder that the first release did not have.

Usage: check_javascript.py NODE_MODULES [--write]. With `--write`, Biome first mends what it safely can.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
UNCHECKED = set((HERE / "unchecked-javascript.txt").read_text("utf-8").splitlines())
NOT_OURS = {"node_modules", "build", "dist"}
TSC = "--allowJs --checkJs --strict --noEmit --skipLibCheck --pretty false --target es2023 --module preserve"


def new_files() -> Iterator[str]:
    for folder, folders, names in os.walk("."):
        folders[:] = [name for name in folders if name not in NOT_OURS and not name.startswith(".")]
        paths = (Path(folder, name).as_posix() for name in names if name.endswith((".js", ".mjs", ".cjs")))
        yield from (path for path in paths if path not in UNCHECKED)


def passes_biome(tools: Path, files: list[str], flags: list[str]) -> bool:
    biome = ["node", str(tools / "@biomejs/biome/bin/biome"), "check", "--error-on-warnings"]
    return subprocess.run([*biome, *flags, *files]).returncode == 0


def passes_tsc(tools: Path, files: list[str]) -> bool:
    """tsc has no way to read an imported file without checking it, so what it says of the old ones is dropped."""
    tsc = ["node", str(tools / "typescript/bin/tsc"), *TSC.split()]
    ran = subprocess.run([*tsc, *files], stdout=subprocess.PIPE, encoding="utf-8")
    errors = re.findall(r"^\S.*\n(?: .*\n)*", ran.stdout, re.MULTILINE)
    ours = [error for error in errors if error.partition("(")[0] not in UNCHECKED]
    print(*ours, sep="", end="")
    return not ours and (ran.returncode == 0 or bool(errors))


if __name__ == "__main__":
    tools, files = Path(sys.argv[1]), sorted(new_files())
    print(f"JavaScript files to check: {len(files)}", flush=True)
    sys.exit(bool(files) and not all([passes_biome(tools, files, sys.argv[2:]), passes_tsc(tools, files)]))
