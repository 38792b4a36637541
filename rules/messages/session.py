"""What the rules say about seats, purchases, the clock and the record itself."""

from tallador.rules.ruling import Message

NOT_BY_LOT = Message(
    "table.seating/lot",
    "Seats are drawn by lot, and {seat:place} was not.",
    "Los asientos se sortean, y {seat:place} no se sorteó.",
)
LATECOMER_NOT_BY_LOT = Message(
    "table.seating/latecomer",
    "A latecomer's seat is drawn by lot, and {seat:place} was not.",
    "El asiento de quien llega tarde se sortea, y {seat:place} no se sorteó.",
)
NO_SUCH_SEAT = Message(
    "table.seating/place",
    "This table has {size} seats, so there is no seat {seat}.",
    "Esta mesa tiene {size} asientos, así que no hay asiento {seat}.",
    "impossible",
)
TABLE_FULL = Message(
    "table.size/most",
    "All {size} seats are taken.",
    "Los {size} asientos están ocupados.",
    "impossible",
)
SEAT_TAKEN = Message("table.seating/place", "{seat:Place} is taken.", "{seat:Place} está ocupado.", "impossible")
SEAT_EMPTY = Message("table.seating/place", "{seat:Place} is empty.", "{seat:Place} está vacío.", "impossible")
ALREADY_SEATED = Message(
    "table.seating/place",
    "{player} is already in {seat:place}.",
    "{player} ya está en {seat:place}.",
    "impossible",
)
BUTTON_NOT_DRAWN = Message(
    "table.seating/button",
    "The first button is drawn by lot among those seated, before the first hand.",
    "El primer botón se sortea entre quienes están sentados, antes de la primera mano.",
    "impossible",
)
BUTTON_DRAWN_AGAIN = Message(
    "table.seating/button",
    "The button has already been drawn.",
    "El botón ya se sorteó.",
    "impossible",
)
TOO_FEW_TO_GO_ON = Message(
    "table.size/go-on",
    "A table needs at least {least} players to go on, and this hand has {players}.",
    "Una mesa necesita al menos {least} jugadores para seguir, y esta mano tiene {players}.",
)
NOBODY_TO_DEAL_TO = Message(
    "table.size/start",
    "A hand cannot be dealt to {players:# player|# players}. This table needs at least {least}.",
    "No se puede repartir una mano a {players:# jugador|# jugadores}. Esta mesa necesita al menos {least}.",
    "impossible",
)

FIRST_PURCHASE_LOW = Message(
    "buy-in.limits/set",
    "{seat:Seat}'s first purchase must be at least {least:chips}, not {amount:chips}.",
    "La compra inicial de {seat:seat} debe ser de al menos {least:chips}, no de {amount:chips}.",
)
REBUY_LOW = Message(
    "buy-in.limits/set",
    "{seat:Seat}'s rebuy must be at least {least:chips}, not {amount:chips}.",
    "La recompra de {seat:seat} debe ser de al menos {least:chips}, no de {amount:chips}.",
)
BOUGHT_TOO_MUCH = Message(
    "buy-in.limits/set",
    "{seat:Seat} has bought {bought:chips}. Another {amount:chips} would pass the session's limit of {most:chips}.",
    "{seat:Seat} ya compró {bought:chips}. Con {amount:chips} más superaría el máximo de la sesión, {most:chips}.",
)
BUYING_IN_A_HAND = Message(
    "buy-in.timing/between-hands",
    "Chips are bought between hands. {seat:Seat} may buy when this hand ends.",
    "Las fichas se compran entre manos. {seat:Seat} puede comprar cuando termine esta mano.",
)
NO_CHIPS = Message(
    "buy-in.timing/no-chips",
    "{seat:Seat} has no chips, and must buy some or leave before the next hand.",
    "{seat:Seat} no tiene fichas, y debe comprar o irse antes de la próxima mano.",
)
STACK_JUMPED = Message(
    "stack.continuity/carried",
    "{seat:Seat} starts the hand with {stack:chips}, but had {due:chips} after the last hand and any purchase.",
    "{seat:Seat} empieza la mano con {stack:chips}, pero tenía {due:chips} tras la mano anterior y sus compras.",
)
CANNOT_CORRECT = Message(
    "stack.continuity/correction",
    "{seat:Seat}'s stack cannot be corrected: the player has gone, or has too few chips.",
    "No se pueden corregir las fichas de {seat:seat}: ya se fue o no tiene suficientes.",
)
BAD_CORRECTION = Message(
    "record.value/correction",
    "A correction names each seat once, with one amount for each.",
    "Una corrección nombra cada asiento una vez, con un monto para cada uno.",
    "impossible",
)
WRONG_SEAT_FEE = Message(
    "fee.seat/paid",
    "{seat:Seat} was charged {paid:chips} for the seat, and the fee due is {due:chips}.",
    "A {seat:seat} se le cobró {paid:chips} de derecho de asiento, y corresponde {due:chips}.",
)

EXTRA_HAND_PLAYED = Message(
    "session.extra-hand/one-more",
    "Time is up and the extra hand has been played, so the session ends.",
    "Se cumplió el tiempo y ya se jugó la mano extra, así que la sesión termina.",
)
EXTRA_HAND_OWED = Message(
    "session.extra-hand/one-more",
    "Time is up, but one more hand is played before the session ends.",
    "Se cumplió el tiempo, pero antes de terminar la sesión se juega una mano más.",
)
THREE_LEFT = Message(
    "session.three-players/end",
    "Only {players:# player remains|# players remain}, so the session ends.",
    "Solo {players:queda # jugador|quedan # jugadores}, así que la sesión termina.",
)
TIME_NOT_UP = Message(
    "session.duration/length",
    "The session has {left:clock} still to run, and enough players to go on.",
    "A la sesión le quedan {left:clock} y hay jugadores suficientes para seguir.",
)

NOT_OPEN = Message("record.order/session", "The session has not been opened.", "La sesión no se abrió.", "impossible")
OPEN_ALREADY = Message(
    "record.order/session", "The session is already open.", "La sesión ya está abierta.", "impossible"
)
ENDED = Message("record.order/session", "The session has ended.", "La sesión terminó.", "impossible")
NO_HAND = Message("record.order/hand", "No hand is in play.", "No hay ninguna mano en juego.", "impossible")
HAND_IN_PLAY = Message(
    "record.order/hand",
    "Hand {hand} is still in play.",
    "La mano {hand} todavía está en juego.",
    "impossible",
)
CLOCK_BACKWARDS = Message(
    "record.order/clock",
    "The clock does not run backwards: it reads {now:clock}, and this comes at {at:clock}.",
    "El reloj no retrocede: marca {now:clock}, y esto llega a las {at:clock}.",
    "impossible",
)
STILL_LEAVING = Message(
    "record.order/seat",
    "{seat:Seat} got up during the last hand, and goes before the next.",
    "{seat:Seat} se levantó durante la mano anterior y se va antes de la próxima.",
)
LEAVING_ALREADY = Message(
    "record.order/seat",
    "{seat:Seat} is already leaving.",
    "{seat:Seat} ya se está yendo.",
    "impossible",
)
ON_BREAK_ALREADY = Message(
    "record.order/seat",
    "{seat:Seat} is already on a break.",
    "{seat:Seat} ya está en una pausa.",
    "impossible",
)
NOT_ON_BREAK = Message(
    "record.order/seat",
    "{seat:Seat} is not on a break.",
    "{seat:Seat} no está en una pausa.",
    "impossible",
)
BAD_NAME = Message(
    "record.value/name",
    "A name has 1 to {most} characters, and no control codes.",
    "Un nombre tiene de 1 a {most} caracteres, sin códigos de control.",
    "impossible",
)
TOO_MANY_CHIPS = Message(
    "record.value/chips",
    "One player can buy at most {most:chips} in a session.",
    "Un jugador puede comprar como máximo {most:chips} en una sesión.",
    "impossible",
)
BAD_LINEUP = Message(
    "record.value/lineup",
    "The hand must list each seat dealt in once, lowest first, with a player and a stack for each.",
    "La mano debe nombrar una vez cada asiento que juega, de menor a mayor, con su jugador y sus fichas.",
    "impossible",
)
NO_SUCH_ENDING = Message(
    "record.value/ending",
    "The session does not end for the reason given ({reason}).",
    "La sesión no termina por el motivo indicado ({reason}).",
)
EVENT_DIFFERS = Message(
    "record.value/event",
    "The log holds {found} where the rules give {due}.",
    "El registro tiene {found} donde las reglas dan {due}.",
)
EVENT_OUT_OF_PLACE = Message(
    "record.order/event",
    "Nothing at the table leads to this event ({event}).",
    "Nada en la mesa da lugar a este evento ({event}).",
)
RETRACT_TOO_FAR = Message(
    "record.retraction/this-hand",
    "A slip is taken back within its hand, or within its pause between hands: to a version from {first} to {last}, "
    "not {version}.",
    "Un error se deshace dentro de su mano, o de su pausa entre manos: hasta una versión de la {first} a la {last}, "
    "no la {version}.",
    "impossible",
)
NOTHING_TO_RETRACT = Message(
    "record.retraction/this-hand",
    "There is nothing to take back. The start of a hand and its payment both stand.",
    "No hay nada para deshacer. El inicio de una mano y su pago quedan firmes.",
    "impossible",
)
RETRACT_IN_PART = Message(
    "record.retraction/whole-step",
    "Version {version} is in the middle of one step. Take back the whole step.",
    "La versión {version} está en medio de un paso. Deshacé el paso entero.",
    "impossible",
)
