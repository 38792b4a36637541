"""PokerKit plays N nine-handed hands in the `coin` style, with blinds of 1/2 and stacks of 200."""

import random
import sys

from pokerkit import Automation, Mode, NoLimitTexasHoldem


def main(hands: int) -> None:
    random.seed(1)
    game = NoLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2, mode=Mode.CASH_GAME)
    for _ in range(hands):
        state = game((200,) * 9, 9)
        while state.status:
            toss = random.random()
            facing = bool(state.checking_or_calling_amount)
            if facing and toss < 0.55:
                state.fold()
            elif toss >= (0.90 if facing else 0.70) and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()


if __name__ == "__main__":
    main(int(sys.argv[1]))
