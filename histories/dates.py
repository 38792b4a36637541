"""The dates that sites and formats write, as a session stores them."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from typing import Final

from tallador.text.dates import stored_moment

# Sites write one abbreviation all year, and mean that region's clock.
_ZONES: Final = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "ART": "America/Argentina/Buenos_Aires",
    "BRT": "America/Sao_Paulo",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "CEST": "Europe/Paris",
    "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow",
    "UTC": "UTC",
    "GMT": "UTC",
}


def in_zone(moment: datetime, zone: str) -> datetime:
    """A time on that zone's clock. If the zone is not known, the time is left with none."""
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return moment.replace(tzinfo=ZoneInfo(_ZONES.get(zone, zone)))
    return moment


def in_eastern_time(moment: datetime) -> datetime:
    """What PokerStars' clock would have shown."""
    return moment.astimezone(in_zone(moment, "ET").tzinfo) if moment.tzinfo else moment


def site_date(at: int, zone: str) -> str:
    """`at` is what the site's clock showed, in milliseconds."""
    return stored_moment(in_zone(datetime(1970, 1, 1) + timedelta(milliseconds=at), zone))


def iso_date(text: str) -> str | None:
    """For formats whose times are in UTC unless they say otherwise."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.strip())
        offset = moment.utcoffset()
        zone = UTC if offset is None else timezone(offset // timedelta(minutes=1) * timedelta(minutes=1))
        return stored_moment(moment.replace(tzinfo=zone))
    return None
