"""Loads every `.phhs` file of a folder with PokerKit and replays each hand. Prints how many."""

import sys
import warnings
from pathlib import Path

from pokerkit import HandHistory

warnings.simplefilter("ignore")
hands = 0
for path in sorted(Path(sys.argv[1]).glob("*.phhs")):
    with path.open("rb") as file:
        for history in HandHistory.load_all(file):
            *_, state = history
            hands += not state.status
print(hands)
