"""PHH's optional fields for when and where a hand was played. One that makes no date or name is left out."""

from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from tallador.histories.dates import in_zone
from tallador.histories.values import name_in
from tallador.text.dates import stored_moment


def date_in(fields: dict[str, Any]) -> str | None:
    if "day" not in fields:
        return None
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        day, clock = date(fields["year"], fields["month"], fields["day"]), fields.get("time")
        if not isinstance(clock, time):
            return day.isoformat()
        zone = fields.get("time_zone") or fields.get("time_zone_abbreviation") or ""
        return stored_moment(in_zone(datetime.combine(day, clock), str(zone)))
    return None


def table_in(fields: dict[str, Any]) -> str | None:
    table = fields.get("table")
    return name_in(str(table)) if isinstance(table, int | str) else None
