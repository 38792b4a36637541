"""Sorts a room's players into a few styles, by how many hands they play and how many of those they raise."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from tallador.simulator.fit.observed import Play
from tallador.text.words import Text

_AS_IF_SEEN: Final = 30  # Everyone starts with this many hands played as the room does, since a few show little.
_LEAST_FOR_A_STYLE: Final = 300  # Hands dealt to its players.

_EVERYONE = Text("room", "sala")
_BY_HANDS = (Text("tighter", "cerrado"), Text("looser", "abierto"))
_BY_RAISES = (Text("calling", "pasivo"), Text("raising", "agresivo"))


class Group(NamedTuple):
    words: tuple[Text, ...]  # Of its name.
    players: list[str]
    dealt: int
    played: float  # Shares of the hands dealt.
    raised: float


def groups_in(play: Play) -> list[Group]:
    """From one to four. Weighted by their hands, their shares come to the room's."""
    room = play.habits
    played, raised = (_shares(play.players, habit, room) for habit in ("played", "raised"))

    def halves(players: list[str], score: Callable[[str], float]) -> list[list[str]]:
        return _halves(sorted(players, key=lambda name: (score(name), name)), play.players)

    def group(words: tuple[Text, ...], players: list[str]) -> Group:
        hands = {name: play.players[name]["dealt"] for name in players}
        dealt = sum(hands.values())
        shares = (sum(each[name] * hands[name] for name in players) / dealt for each in (played, raised))
        return Group(words or (_EVERYONE,), players, dealt, *shares)

    groups = []
    by_hands = halves(list(played), played.__getitem__)
    for first, players in zip(_BY_HANDS, by_hands, strict=False):
        by_raises = halves(players, lambda name: raised[name] / (played[name] or 1))
        for second, alike in zip(_BY_RAISES, by_raises, strict=False):
            groups.append(group((first,) * (len(by_hands) > 1) + (second,) * (len(by_raises) > 1), alike))
    return groups


def _shares(players: Mapping[str, Counter[str]], habit: str, room: Counter[str]) -> dict[str, float]:
    usual = room[habit] / room["dealt"]
    drawn_in = {
        name: (own[habit] + _AS_IF_SEEN * usual) / (own["dealt"] + _AS_IF_SEEN)
        for name, own in players.items()
        if own["dealt"]
    }
    total = sum(share * players[name]["dealt"] for name, share in drawn_in.items())
    return {name: share * room[habit] / (total or 1) for name, share in drawn_in.items()}


def _halves(in_order: list[str], counts: Mapping[str, Counter[str]]) -> list[list[str]]:
    """Cut where the hands divide most evenly, or left whole if either side would have too few."""
    total, so_far, smaller_side = sum(counts[name]["dealt"] for name in in_order), 0, []
    for name in in_order:
        so_far += counts[name]["dealt"]
        smaller_side.append(min(so_far, total - so_far))
    if max(smaller_side) < _LEAST_FOR_A_STYLE:
        return [in_order]
    cut = smaller_side.index(max(smaller_side)) + 1
    return [in_order[:cut], in_order[cut:]]
