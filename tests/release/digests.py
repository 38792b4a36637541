"""Prints the digest of a batch under each rulebook. Every build and every Python must print the same."""

import tempfile
from pathlib import Path

import tallador

BATCHES = [
    ("caba", {}, {}),
    ("pba", {}, {}),
    ("pba", {"short_all_ins_add_up": False}, {"stack": 11}),
    ("caba", {"rake_cap": 3}, {"mix": {"coin": 1.0}, "players": 10}),
    ("standard", {"ante": 1, "cap": 60}, {"players": 3}),
]


def digests(folder):
    db = Path(folder, "digests.db")
    return [
        tallador.simulate(rulebook, sessions=20, keep="summary", db=db, terms=terms, settings=settings).digest
        for rulebook, terms, settings in BATCHES
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(*digests(folder), sep="\n")
