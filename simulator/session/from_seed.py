"""A stored session with all its events. One kept as a summary is played again from its seed."""

from collections.abc import Collection

import msgspec

from tallador.db.log.integrity import Log, checked
from tallador.db.log.store import Store
from tallador.events.session import SessionOpened
from tallador.text.errors import BadInput, TalladorError
from tallador.text.words import Text

_PLAYS_DIFFERENTLY = Text(
    "Only a summary of session {session} was kept, and its seed no longer leads to its stored head. The simulator has "
    "changed since, or the summary has. Open it with the Tallador that made it.",
    "De la sesión {session} solo se guardó un resumen, y su semilla ya no lleva al hash final guardado. Cambió el "
    "simulador, o cambió el resumen. Abrila con el Tallador que la creó.",
)
_NOT_FROM_A_PAGE = Text(
    "This session was played by someone's own program. Only whoever runs Tallador can open it, on that computer.",
    "Esta sesión la jugó un programa propio de alguien. Solo puede abrirla quien maneja Tallador, en esa computadora.",
)
_NEEDS_CODE = Text(
    "Only a summary of session {session} was kept, and playing it again would run the Python code {names:and}. If you "
    "trust that code, name it on the command line: --player {first}",
    "De la sesión {session} solo se guardó un resumen, y para volver a jugarla hay que ejecutar el código Python "
    "{names:and}. Si confiás en ese código, nombralo en la línea de comandos: --player {first}",
)
_PLAYER_CHANGED = Text(
    "Only a summary of session {session} was kept, and its seed no longer leads to its stored head. The code of "
    "{names:or} has changed since. Open it with the code that made it.",
    "De la sesión {session} solo se guardó un resumen, y su semilla ya no lleva al hash final guardado. Cambió el "
    "código de {names:or}. Abrila con el código que la creó.",
)
_PLAYER_KEEPS_STATE = Text(
    "Only a summary of session {session} was kept, and its seed does not lead to its stored head. Most likely "
    "{names:or} remembers something between calls, or has chance of its own. Play the batch with --keep events.",
    "De la sesión {session} solo se guardó un resumen, y su semilla no lleva al hash final guardado. Lo más probable "
    "es que {names:or} recuerde algo entre llamadas o tenga azar propio. Jugá el lote con --keep events.",
)


def load(store: Store, name: str, players: Collection[str] = ()) -> Log:
    """By id, prefix or `last`. Raises `BrokenChain` if the log has been tampered with.

    A `module:name` player is imported only if it is among `players`, or the caller is `trusting` it.
    """
    log = checked(store.read(store.resolve(name)))
    return log if log.summary is None else _played_again(log, log.summary.session.head, players)


def _played_again(log: Log, head: str, players: Collection[str]) -> Log:
    from tallador.simulator.players.custom import TRUSTED, code_of, own_in, styles_for, talking_aside
    from tallador.simulator.session.play import SimulatedSession
    from tallador.simulator.session.settings import recipe_of

    opening = log.events[0]
    assert isinstance(opening, SessionOpened)
    try:
        recipe = recipe_of(opening.terms, opening.origin)
        mix = recipe.settings.mix
        strangers = [name for name in own_in(mix) if name not in players and name not in TRUSTED.get()]
        if strangers:
            refusal = BadInput(_NEEDS_CODE.of(session=log.id, names=strangers, first=strangers[0]))
            raise refusal.in_plain_words(_NOT_FROM_A_PAGE.of())
        session = SimulatedSession(recipe, styles_for(mix))
        with talking_aside(mix):
            session.play()
    except (msgspec.ValidationError, LookupError):
        raise TalladorError(_PLAYS_DIFFERENTLY.of(session=log.id)) from None
    if session.commits[-1].hash != head:
        if not own_in(mix):
            raise TalladorError(_PLAYS_DIFFERENTLY.of(session=log.id))
        why = _PLAYER_KEEPS_STATE if code_of(mix) == recipe.code else _PLAYER_CHANGED
        raise TalladorError(why.of(session=log.id, names=own_in(mix)))
    return Log(log.id, session.table.log, session.commits, log.summary)
