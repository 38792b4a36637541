"""A stored session with all its events. One kept as a summary is played again from its seed."""

import msgspec

from tallador.db.integrity import Log, checked
from tallador.db.store import Store
from tallador.events.errors import TalladorError
from tallador.events.session import SessionOpened
from tallador.events.words import Text

_PLAYS_DIFFERENTLY = Text(
    "Only a summary of session {session} was kept, and its seed no longer leads to its stored head. The simulator has "
    "changed since, or the summary has. Open it with the Tallador that made it.",
    "De la sesión {session} solo se guardó un resumen, y su semilla ya no lleva al hash final guardado. Cambió el "
    "simulador, o cambió el resumen. Abrila con el Tallador que la creó.",
)


def load(store: Store, name: str) -> Log:
    """By id, prefix or `last`. Raises `BrokenChain` if the log has been tampered with."""
    log = checked(store.read(store.resolve(name)))
    return log if log.summary is None else _played_again(log, log.summary.session.head)


def _played_again(log: Log, head: str) -> Log:
    from tallador.simulator.night import Night
    from tallador.simulator.settings import recipe_of

    opening = log.events[0]
    assert isinstance(opening, SessionOpened)
    try:
        night = Night(recipe_of(opening.terms, opening.origin))
        night.play()
    except (msgspec.ValidationError, LookupError):
        raise TalladorError(_PLAYS_DIFFERENTLY.of(session=log.id)) from None
    if night.commits[-1].hash != head:
        raise TalladorError(_PLAYS_DIFFERENTLY.of(session=log.id))
    return Log(log.id, night.table.log, night.commits, log.summary)
