"""When each table next needs the server unasked. Until then, or until it changes, a table costs nothing."""

import time
from collections.abc import Collection, Mapping
from math import inf
from typing import NamedTuple

from tallador.db.service.tables import Opening
from tallador.db.service.tokens import wall_clock
from tallador.projections.table import Table


class _Alarm(NamedTuple):
    """A session's clock follows whichever of the two clocks is ahead, so either may ring."""

    version: int
    wall: float = inf  # Milliseconds since 1970.
    monotonic: float = inf


class Alarms:
    def __init__(self) -> None:
        self._set: dict[str, _Alarm] = {}

    def set(self, opening: Opening, table: Table, now: int) -> None:
        """For a table at which nothing is due `now`. Only the end of its time or of a pause can change that."""
        clock, speed = table.clock, opening.clock_speed
        moments = [] if clock.limit is None else [clock.limit]
        if opening.auto_deal is not None and not table.turn.in_hand:
            moments.append(clock.now + 1000 * opening.auto_deal)
        moment = min((each for each in moments if each > now and clock.end_reason is None), default=inf)
        self._set[opening.session] = _Alarm(
            table.version, opening.opened_at + moment / speed, time.monotonic() + (moment - now) / speed / 1000
        )

    def cancel(self, session: str) -> None:
        self._set.pop(session, None)

    def ringing(self) -> list[str]:
        wall, monotonic = wall_clock(), time.monotonic()
        return [session for session, alarm in self._set.items() if wall >= alarm.wall or monotonic >= alarm.monotonic]

    def outdated(self, versions: Mapping[str, int]) -> list[str]:
        """Those that have no alarm, or have changed since it was set."""
        alarms = self._set
        return [each for each, version in versions.items() if each not in alarms or alarms[each].version != version]

    def forget_silent(self, but: Collection[str]) -> None:
        self._set = {each: alarm for each, alarm in self._set.items() if alarm.wall < inf or each in but}
