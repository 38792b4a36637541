"""What the rules say about the terms of a session."""

from tallador.rules.ruling import Message
from tallador.text.words import Text

TOO_FEW_TO_START = Message(
    "table.size/start",
    "A table needs at least {least} players to start, and this one has {players}.",
    "Una mesa necesita al menos {least} jugadores para empezar, y esta tiene {players}.",
)
TOO_MANY = Message(
    "table.size/most",
    "A table seats at most {most} players, not {players}.",
    "Una mesa admite como máximo {most} jugadores, no {players}.",
)
FIXED_LENGTH = Message(
    "session.duration/choice",
    "A session lasts {minutes:count} minutes under this rulebook, and no other length may be chosen.",
    "Con este reglamento la sesión dura {minutes:count} minutos y no se puede elegir otra duración.",
)
TOO_SHORT = Message(
    "session.duration/choice",
    "Management may announce another length, but never under {least:count} minutes. These terms say {minutes:count}.",
    "La sala puede anunciar otra duración, pero nunca menor a {least:count} minutos. Estas condiciones dicen "
    "{minutes:count}.",
)
NO_CLOCK = Message(
    "session.duration/length",
    "A session has a set length, normally {minutes:count} minutes, and these terms give none.",
    "La sesión tiene una duración fija, normalmente de {minutes:count} minutos, y estas condiciones no dan ninguna.",
)
BLINDS_OUT_OF_ORDER = Message(
    "blind.amounts/named",
    "The blinds are a small one and a big one, and {small:chips}/{big:chips} is no such pair.",
    "Las ciegas son una chica y una grande, y {small:chips}/{big:chips} no forman ese par.",
)
NOT_HALF = Message(
    "blind.amounts/half",
    "The small blind is exactly half the big blind, and {small:chips} is not half of {big:chips}.",
    "La ciega chica es exactamente la mitad de la grande, y {small:chips} no es la mitad de {big:chips}.",
)
LIMITS_CROSS = Message(
    "buy-in.limits/set",
    "The least first purchase, {least:chips}, is more than the most a player may buy, {most:chips}.",
    "La compra inicial mínima, {least:chips}, supera lo máximo que puede comprar un jugador, {most:chips}.",
)
RATE_TOO_HIGH = Message(
    "fee.rake/limit",
    "The rake is at most {most_basis_points:percent} of a pot, not {basis_points:percent}.",
    "La comisión es como máximo el {most_basis_points:percent} del pozo, no el {basis_points:percent}.",
)
NO_RAKE_RATE = Message(
    "fee.rake/none",
    "This rulebook provides for no rake, and these terms take {basis_points:percent}.",
    "Este reglamento no prevé comisión sobre el pozo, y estas condiciones cobran el {basis_points:percent}.",
)
NO_SEAT_FEE = Message(
    "fee.seat/none",
    "This rulebook provides for no seat fee, and these terms charge {fee:chips}.",
    "Este reglamento no prevé derecho de asiento, y estas condiciones cobran {fee:chips}.",
)
NO_TIME_CHARGE = Message(
    "fee.seat/no-time-charge",
    "This rulebook provides for no charge by the half hour, and these terms charge {fee:chips}. Use the standard "
    "rulebook, or a room's own that sets one.",
    "Este reglamento no prevé un cobro por media hora, y estas condiciones cobran {fee:chips}. Usá el reglamento "
    "standard, o el de una sala que lo fije.",
)
OTHER_FULL_RAISE = Message(
    "raise.minimum/size",
    "The rulebook sets how a full raise is measured, and these terms measure it another way.",
    "El reglamento fija cómo se mide una subida completa, y estas condiciones la miden de otra manera.",
)
OTHER_BUTTON = Message(
    "button.move/left",
    "The rulebook sets how the button moves, and these terms move it another way.",
    "El reglamento fija cómo se mueve el botón, y estas condiciones lo mueven de otra manera.",
)
NOT_DESCRIBED = Message(
    "feature.not-described/site",
    "This rulebook does not describe {feature}.",
    "Este reglamento no describe {feature}.",
)

ANTES = Text("antes", "los antes")
STRADDLES = Text("straddles", "los straddles")
EXTRA_BLINDS = Text("blinds posted out of turn", "las ciegas puestas fuera de turno")
CAPS = Text("a cap on the betting", "un tope a las apuestas")
RUNS = Text("dealing the board more than once", "repartir las comunitarias más de una vez")
CASH_OUTS = Text("cashing out of a hand", "el cobro anticipado de una mano")
OTHER_ODD_CHIPS = Text("another way to give out odd chips", "otra forma de repartir las fichas sobrantes")
BLINDS_NOT_WHOLE_CHIPS = Message(
    "bet.whole-chips/blinds",
    "The smallest chip in play is {chip:chips}, and blinds of {small:chips}/{big:chips} cannot be paid with it.",
    "La ficha más chica en juego es de {chip:chips}, y con ella no se pagan ciegas de {small:chips}/{big:chips}.",
)
