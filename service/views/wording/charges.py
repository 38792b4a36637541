"""What a table charges, in a few words for its heading."""

from tallador.events.opening.terms import Terms
from tallador.text.words import Lang, Text

_RAKE = Text("Rake {rate:percent}", "Comisión {rate:percent}")
_STEP = Text("in steps of {step:chips}", "por tramos de {step:chips}")
_CAP = Text("up to {most:chips}", "hasta {most:chips}")
_CAPS = Text("capped by players", "con tope según jugadores")
_SEAT_FEE = Text("Seat fee {fee:chips}", "Derecho de asiento {fee:chips}")
_BY_TIME = Text("{charge:chips} each half hour", "{charge:chips} por media hora")
_FREE = Text("No rake or fee", "Sin comisión ni derecho de asiento")


def charges(terms: Terms, lang: Lang) -> list[str]:
    found = [_rake(terms, lang)] if terms.rake_basis_points else []
    if terms.seat_fee:
        found.append(_SEAT_FEE.say(lang, terms.scale, fee=terms.seat_fee))
    if terms.time_charge:
        found.append(_BY_TIME.say(lang, terms.scale, charge=terms.time_charge))
    return found or [_FREE.say(lang)]


def _rake(terms: Terms, lang: Lang) -> str:
    parts = [_RAKE.of(rate=terms.rake_basis_points)]
    if terms.rake_step > 1:
        parts.append(_STEP.of(step=terms.rake_step))
    if terms.rake_caps is not None:
        parts.append(_CAPS.of())
    if terms.rake_cap is not None:
        parts.append(_CAP.of(most=terms.rake_cap))
    return ", ".join(part.say(lang, terms.scale) for part in parts)
