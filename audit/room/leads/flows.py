"""Who lost most to whom. It is a plain sum, which luck alone can make large, so it is never a lead."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tallador.audit.room.leads.lead import Pair, Units, Where
from tallador.audit.room.leads.played_hands import PlayedHand


class Flow(NamedTuple):
    players: Pair  # The loser first.
    chips: Units  # Less what came back.
    hands_lost: int
    hands_won: int


class Flows:
    def __init__(self) -> None:
        self._chips: defaultdict[Pair, Units] = defaultdict(int)
        self._hands: Counter[Pair] = Counter()

    def watch(self, hand: PlayedHand, where: Where) -> None:
        """Each gain comes from the losers in proportion to what they lost. The rake reaches nobody."""
        losses = [(hand.names[seat], -chips) for seat, chips in hand.net.items() if chips < 0]
        gains = [(hand.names[seat], chips) for seat, chips in hand.net.items() if chips > 0]
        whole = max(sum(chips for _, chips in losses), sum(chips for _, chips in gains))
        for winner, gain in gains:
            for loser, loss in losses:
                self._chips[loser, winner] += where.units(loss * gain // whole)
                self._hands[loser, winner] += 1

    def largest_first(self) -> list[Flow]:
        flows = [
            Flow((loser, winner), net, self._hands[loser, winner], self._hands[winner, loser])
            for (loser, winner), chips in self._chips.items()
            if (net := chips - self._chips.get((winner, loser), 0)) > 0
        ]
        return sorted(flows, key=lambda flow: (-flow.chips, flow.players))
