"""A room's clientele: the same people night after night. They come in twos, and some of those are in league."""

from typing import Final

from tallador.events.limits import MAX_NAME
from tallador.events.session import SessionOpened
from tallador.projections.table import Table
from tallador.simulator.chance import one_of, stream, weighted
from tallador.simulator.players.accomplices import Part
from tallador.simulator.session.settings import Settings

_COME_TOGETHER: Final = 0.5  # Honest companions as often as the others, so that it gives nobody away.


class Regular:
    """Numbered from 1. The companion of 1 is 2, that of 3 is 4, and so on."""

    def __init__(self, settings: Settings, seed: int, number: int) -> None:
        self.number = number
        self.couple = (number + 1) // 2
        self.companion = number + 1 if number % 2 else number - 1
        self.style = weighted(settings.mix, stream(seed, number, "regular")())
        self.name = f"R{number}-{self.style}"[:MAX_NAME]
        self.part: Part | None = None
        if self.couple <= settings.dumping_pairs:
            self.part = "gives" if number % 2 else "takes"
        elif self.couple <= settings.dumping_pairs + settings.soft_pairs:
            self.part = "spares"


def next_to_come(table: Table, settings: Settings, with_company: float, who: float) -> Regular | None:
    """From two draws. Each comes once a night, so None when all have been."""
    came = [int(name[1:].partition("-")[0]) for name in table.ledger.accounts if name.startswith("R")]
    at_home = sorted(set(range(1, settings.regulars + 1)).difference(came))
    if not at_home:
        return None
    if came and with_company < _COME_TOGETHER:
        companion = companion_of(table, settings, Regular(settings, _seed_of(table), came[-1]))
        if companion.number in at_home:
            return companion
    return Regular(settings, _seed_of(table), one_of(at_home, who))


def companion_of(table: Table, settings: Settings, regular: Regular) -> Regular:
    return Regular(settings, _seed_of(table), regular.companion)


def _seed_of(table: Table) -> int:
    opening = table.log[0]
    assert isinstance(opening, SessionOpened) and opening.origin.details is not None
    return int(opening.origin.details["seed"])
