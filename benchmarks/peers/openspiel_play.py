"""OpenSpiel's `universal_poker` plays N nine-handed hands in the `coin` style, driven from Python.

Its cards come from a deck shuffled beforehand. Asking it which cards are left, at each one, would slow it by a fifth.
"""

import sys
from random import Random

import pyspiel

FOLD, CALL = 0, 1  # Any other action is the total to raise to.
CARDS_USED = 9 * 2 + 5
RULES = {
    "betting": "nolimit",
    "bettingAbstraction": "fullgame",
    "numPlayers": 9,
    "numRounds": 4,
    "blind": "1 2 0 0 0 0 0 0 0",
    "firstPlayer": "3 1 1 1",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
    "stack": " ".join(["200"] * 9),
}


def main(hands: int) -> None:
    draw = Random(1).random
    game = pyspiel.load_game("universal_poker", RULES)
    deck = list(range(52))
    for _ in range(hands):
        for place in range(CARDS_USED):  # Only as far down as a hand can reach.
            other = place + int(draw() * (52 - place))
            deck[place], deck[other] = deck[other], deck[place]
        cards = iter(deck)
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(next(cards))
                continue
            actions = state.legal_actions()
            toss = draw()
            facing = actions[0] == FOLD
            if facing and toss < 0.55:
                state.apply_action(FOLD)
            elif toss >= (0.90 if facing else 0.70) and actions[-1] > CALL:
                state.apply_action(actions[2 if facing else 1])
            else:
                state.apply_action(CALL)
        state.returns()


if __name__ == "__main__":
    main(int(sys.argv[1]))
