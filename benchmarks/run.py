"""`python benchmarks/run.py [NAME…]` runs each `bench_NAME.py`, or all of them, and prints one table."""

import os
import platform
import sys
from importlib import import_module

from harness import HERE


def main(names: list[str]) -> None:
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Tallador | Peer | Peer's figure | Ratio | Target |\n|---|--:|---|--:|--:|---|", flush=True)
    for name in names or sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py")):
        for figure in import_module(f"bench_{name}").figures():
            print(figure.row(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
