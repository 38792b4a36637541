"""What a seal vouches for, as the terminal and the pages say it."""

from collections.abc import Iterator
from typing import Final

from tallador.audit.evidence.verification import Check
from tallador.text.words import Lang, Phrase, Text
from tallador.views.wording.dispute_words import readable_time

_MOST_NAMED: Final = 20

_COVERS = Text(
    "The room's seal covers {sessions:# session|# sessions} and {disputes:# dispute|# disputes}. It is dated {when}, "
    "and signed with key {key}.",
    "El sello de la sala cubre {sessions:# sesión|# sesiones} y {disputes:# disputa|# disputas}. Lleva fecha {when} y "
    "está firmado con la clave {key}.",
)
_LISTED_AS_SEALED = Text(
    "The room's chain lists them all, in the order in which they were sealed.",
    "En la cadena de la sala figuran todas, en el orden en que se sellaron.",
)
_SINCE = Text(
    "Stored after the seal, which does not vouch for them: {sessions:# session|# sessions} and "
    "{disputes:# dispute|# disputes}.",
    "Se guardaron después del sello, que no las avala: {sessions:# sesión|# sesiones} y "
    "{disputes:# disputa|# disputas}.",
)
_DATED_BEFORE = Text(
    "Of those, {count:# is dated|# are dated} before the seal, as an imported history may be: {ids}.",
    "De esas, {count:# tiene|# tienen} fecha anterior al sello, como puede pasar con un historial importado: {ids}.",
)
_AND_DISPUTES = Text(" and {count:# dispute|# disputes}", " y {count:# disputa|# disputas}")
_SEALED = Text(
    "The seal covers {events:# event|# events}{disputes}, {state}. It is dated {when}, and signed with key {key}.",
    "El sello cubre {events:# evento|# eventos}{disputes}, {state}. "
    "Lleva fecha {when} y está firmado con la clave {key}.",
)
_STATES = {
    True: Text("to the session's end", "hasta el final de la sesión"),
    False: Text("of a session that had not ended", "de una sesión que no había terminado"),
}
_AFTER_THE_SEAL = Text(
    "{count:# event|# events} came later, and the seal does not vouch for {count:it|them}.",
    "Hay {count:# evento posterior|# eventos posteriores}, que el sello no avala.",
)


def and_disputes(count: int | None) -> Phrase | str:
    return _AND_DISPUTES.of(count=count) if count else ""


def session_seal_told(check: Check, lang: Lang) -> Iterator[str]:
    seal = check.seal
    if seal is None:
        return
    when, disputes = readable_time(seal.sealed_at, lang), and_disputes(len(seal.disputes))
    yield _SEALED.of(when=when, events=seal.events, disputes=disputes, state=_STATES[seal.ended], key=seal.key).say(
        lang
    )
    if check.events is not None and check.events > seal.events:
        yield _AFTER_THE_SEAL.of(count=check.events - seal.events).say(lang)


def room_seal_told(check: Check, lang: Lang) -> Iterator[str]:
    seal, since = check.room_seal, check.since
    if seal is None:
        return
    when = readable_time(seal.sealed_at, lang)
    yield _COVERS.of(sessions=seal.sessions, disputes=seal.disputes, when=when, key=seal.key).say(lang)
    if since is None:
        return
    yield _LISTED_AS_SEALED.of().say(lang)
    if since.sessions or since.disputes:
        yield _SINCE.of(sessions=since.sessions, disputes=since.disputes).say(lang)
    if early := since.dated_before:
        ids = ", ".join(early[:_MOST_NAMED]) + ("…" if len(early) > _MOST_NAMED else "")
        yield _DATED_BEFORE.of(count=len(early), ids=ids).say(lang)
