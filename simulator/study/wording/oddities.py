"""Terms that the rules allow and that no room would offer. They are most often a slip of three zeros."""

from collections.abc import Iterable, Iterator
from typing import Final

from tallador.events.opening.terms import Terms
from tallador.simulator.session.settings import Settings
from tallador.text.words import Lang, Phrase, Text

_LEAST_STACK: Final = 10  # In big blinds, as is the next.
_MOST_STACK: Final = 2000
_MOST_BLIND: Final = 10  # In small blinds.
_TRIFLE: Final = 20  # A charge under this part of a big blind.

_SHALLOW = Text(
    "The usual buy-in of {stack:chips} is under {least} big blinds of {blind:chips}, so most hands are all-ins.",
    "La compra habitual de {stack:chips} no llega a {least} ciegas grandes de {blind:chips}, así que casi toda mano es "
    "un all-in.",
)
_DEEP = Text(
    "The usual buy-in of {stack:chips} is over {most:count} big blinds of {blind:chips}.",
    "La compra habitual de {stack:chips} supera las {most:count} ciegas grandes de {blind:chips}.",
)
_BLINDS_APART = Text(
    "The blinds of {small:chips} and {blind:chips} are unusually far apart.",
    "Las ciegas de {small:chips} y {blind:chips} están muy separadas.",
)
_DEAR = Text(
    "The {what} of {amount:chips} is over half the usual buy-in of {stack:chips}.",
    "El {what} de {amount:chips} supera la mitad de la compra habitual de {stack:chips}.",
)
_TRIFLING = Text(
    "The {what} of {amount:chips} is next to nothing beside a big blind of {blind:chips}.",
    "El {what} de {amount:chips} es casi nada al lado de una ciega grande de {blind:chips}.",
)
_CHARGES: Final = {
    "seat_fee": Text("seat fee", "derecho de asiento"),
    "time_charge": Text("half-hour charge", "cobro por media hora"),
    "rake_cap": Text("rake cap", "tope de comisión"),
}


def warnings_for(sets: Iterable[tuple[Terms, Settings]], lang: Lang) -> list[str]:
    said = (each.say(lang, terms.scale) for terms, settings in sets for each in _oddities(terms, settings.stack))
    return list(dict.fromkeys(said))


def _oddities(terms: Terms, stack: int) -> Iterator[Phrase]:
    blind = terms.big_blind
    if stack < _LEAST_STACK * blind:
        yield _SHALLOW.of(stack=stack, least=_LEAST_STACK, blind=blind)
    if stack > _MOST_STACK * blind:
        yield _DEEP.of(stack=stack, most=_MOST_STACK, blind=blind)
    if 0 < _MOST_BLIND * terms.small_blind <= blind:
        yield _BLINDS_APART.of(small=terms.small_blind, blind=blind)
    for key, what in _CHARGES.items():
        amount = getattr(terms, key) or 0
        if 2 * amount > stack and key != "rake_cap":
            yield _DEAR.of(what=what, amount=amount, stack=stack)
        if 0 < _TRIFLE * amount < blind:
            yield _TRIFLING.of(what=what, amount=amount, blind=blind)
