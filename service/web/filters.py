"""The query parameters that pick sessions by date, table, dealer and player."""

from typing import Annotated

from fastapi import Depends, Query

from tallador.db.log.search import Filters, typed_filters
from tallador.events.limits import MAX_NAME

_DAY = "Included. 2026-12-24, 24/12/2026, or a month such as 12/2026."
_NAME = "Whole words, or the whole name in double quotes. Case and accents do not matter."
Name = Annotated[str | None, Query(max_length=MAX_NAME + 2, description=_NAME)]
Names = Annotated[str | None, Query(max_length=4 * MAX_NAME, description=f"{_NAME} Commas separate several.")]


async def _filters(
    since: Annotated[str | None, Query(alias="from", max_length=40, description=_DAY)] = None,
    until: Annotated[str | None, Query(alias="to", max_length=40, description=_DAY)] = None,
    table: Name = None,
    dealer: Name = None,
    player: Names = None,
) -> Filters:
    return typed_filters(since, until, table=table, dealer=dealer, player=player)


Filtered = Annotated[Filters, Depends(_filters)]
