"""The options that pick sessions by date, table, dealer and player."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from tallador.cli.bilingual import OneOf, option

_OPTIONS = (
    option(
        "--from",
        "since",
        metavar="DATE",
        en="Sessions opened on this day or later: 24/12/2026, or a month such as 12/2026.",
        es="Sesiones abiertas ese día o después: 24/12/2026, o un mes como 12/2026.",
    ),
    option(
        "--to",
        "until",
        metavar="DATE",
        en="Sessions opened on this day or earlier.",
        es="Sesiones abiertas ese día o antes.",
    ),
    option("--table", metavar="NAME", en="Sessions at this table.", es="Sesiones de esta mesa."),
    option("--dealer", metavar="NAME", en="Sessions with this dealer.", es="Sesiones con este tallador."),
    option(
        "--player",
        "players",
        metavar="NAME",
        multiple=True,
        en="Sessions with this player. Repeat it for several together.",
        es="Sesiones con este jugador. Repetila para buscar a varios juntos.",
    ),
)
rulebook_filter = option(
    "--rulebook",
    type=OneOf("caba", "pba", "standard"),
    en="Sessions under this rulebook.",
    es="Sesiones con este reglamento.",
)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command gets them as one argument, `filters`."""

    @wraps(command)
    def filtered(since: str, until: str, table: str, dealer: str, players: tuple[str, ...], **others: Any) -> Any:
        from tallador.db.log.search import typed_filters

        filters = typed_filters(since, until, table=table, dealer=dealer, player=", ".join(players))
        return command(filters=filters, **others)

    decorated: Callable[..., Any] = filtered
    for add in reversed(_OPTIONS):
        decorated = add(decorated)
    return decorated
