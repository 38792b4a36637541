"""OpenSpiel's `universal_poker` plays N nine-handed hands in the `coin` style, driven from Python."""

import sys
from random import Random

import pyspiel

FOLD, CALL = 0, 1  # Any other action is the total to raise to.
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
    for _ in range(hands):
        state = game.new_initial_state()
        while not state.is_terminal():
            actions = state.legal_actions()
            if state.is_chance_node():
                state.apply_action(actions[int(draw() * len(actions))])
                continue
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
