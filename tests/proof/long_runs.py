"""The checks that are too long for every test run. From tests/: `python -m proof.long_runs [NAME...]`."""

import sys
from collections import Counter

from proof import comings_and_goings, every_line, second_opinion

POKERKIT_HANDS = 105_000  # So that over 100,000 are compared to the last chip.

# Blinds of 1/2. By rulebook and stacks: the decisions, and the finished hands.
LINES = {
    ("caba", (8, 3, 4, 8)): (14_070, 22_747),
    ("pba", (8, 3, 4, 8)): (13_253, 21_429),
}

# By rulebook, players at the start, seats and any limit on the changes: the arrangements.
ARRANGEMENTS = {
    ("caba", 5, 6): 15_840,
    ("pba", 5, 6): 9_936,
    ("caba", 7, 7): 85_848,
    ("pba", 7, 7): 56_840,
    ("caba", 7, 10, 3): 5_813,
    ("pba", 7, 10, 3): 5_025,
}


def pokerkit():
    tally = Counter()
    for seed in range(POKERKIT_HANDS):
        try:
            tally += second_opinion.compare([seed])
        except second_opinion.Unexplained as difference:
            tally["unexplained"] += 1
            print(difference, flush=True)
    for name, count in tally.most_common():
        print(f"{count:>9}  {name}")
    return not tally["unexplained"]


def lines():
    return _counts_hold(every_line.walk, LINES)


def arrangements():
    return _counts_hold(comings_and_goings.walk, ARRANGEMENTS)


def _counts_hold(walk, expected):
    found = {}
    for case, counts in expected.items():
        found[case] = walk(*case)
        print(case, found[case], "" if found[case] == counts else f"but expected {counts}", flush=True)
    return found == expected


RUNS = {run.__name__: run for run in (lines, arrangements, pokerkit)}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(RUNS):
        sys.exit(f"The runs are: {', '.join(RUNS)}.")
    passed = [RUNS[name]() for name in sys.argv[1:] or RUNS]
    sys.exit(not all(passed))
