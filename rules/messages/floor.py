"""What the floor finds, and why a call to it cannot be taken."""

from tallador.rules.ruling import Message
from tallador.text.words import Text

# Chips and words

WORDS_COUNT = Message(
    "bet.spoken/first",
    "{seat:Seat} spoke before the chips or with them, so the words count.",
    "{seat:Seat} habló antes de poner las fichas o al mismo tiempo, así que vale lo que dijo.",
    "note",
)
CALL_CAME_FIRST = Message(
    "bet.spoken/first",
    '{seat:Seat} said "call and raise". The first word binds, and it was "call".',
    '{seat:Seat} dijo "pago y subo". Obliga la primera palabra, que fue "pago".',
    "note",
)
CHIPS_CAME_FIRST = Message(
    "bet.spoken/first",
    "{seat:Seat} pushed the chips before speaking, so the chips count.",
    "{seat:Seat} puso las fichas antes de hablar, así que valen las fichas.",
    "note",
)
AMOUNT_SAID = Message(
    "bet.spoken/amount",
    "{seat:Seat} announced {to:chips}, and the amount spoken is the total.",
    "{seat:Seat} cantó {to:chips}, y el monto cantado es el total.",
    "note",
)
RAISE_SAID = Message(
    "bet.spoken/raise",
    '{seat:Seat} said "raise" with no amount, which binds to the least allowed, or to a larger first motion.',
    '{seat:Seat} dijo "subo" sin monto, y eso obliga al mínimo, o a lo del primer movimiento si es más.',
    "note",
)
CALLED_NO_BET = Message(
    "bet.spoken/no-bet",
    '{seat:Seat} said "call" with no bet to call.',
    '{seat:Seat} dijo "pago" sin ninguna apuesta que igualar.',
    "note",
)
CHECKED_A_BET = Message(
    "bet.spoken/facing",
    '{seat:Seat} said "check" facing a bet of {bet:chips}.',
    '{seat:Seat} dijo "paso" frente a una apuesta de {bet:chips}.',
)
ONE_CHIP_CALLS = Message(
    "bet.one-chip/facing",
    "{seat:Seat} put out one chip of {chip:chips} in silence. Facing a bet, one chip is only a call.",
    "{seat:Seat} puso una sola ficha de {chip:chips} sin hablar. Frente a una apuesta, una sola ficha solo iguala.",
    "note",
)
ONE_CHIP_BETS = Message(
    "bet.one-chip/no-bet",
    "{seat:Seat} put out one chip of {chip:chips} in silence. With no bet to face, it is a bet of its value.",
    "{seat:Seat} puso una sola ficha de {chip:chips} sin hablar. Sin apuesta previa, apuesta lo que vale la ficha.",
    "note",
)
ONE_CHIP_AFTER_RAISE = Message(
    "bet.one-chip/raise",
    '{seat:Seat} said "raise" with no amount and put out one chip of {chip:chips}, which counts for its whole value.',
    '{seat:Seat} dijo "subo" sin monto y puso una sola ficha de {chip:chips}, que cuenta por todo su valor.',
    "note",
)
EVERY_CHIP_NEEDED = Message(
    "bet.several-chips/needed",
    "{seat:Seat} put out several chips in silence. Without one of {smallest:chips} they would not make the call.",
    "{seat:Seat} puso varias fichas sin hablar. Sin una de {smallest:chips} no alcanzaban para igualar.",
    "note",
)
LAST_CHIPS = Message(
    "bet.several-chips/last",
    "{seat:Seat} put out the last chips in silence, and not all were needed to call.",
    "{seat:Seat} puso sus últimas fichas sin hablar, y no hacían falta todas para igualar.",
    "note",
)
SEVERAL_CHIPS = Message(
    "bet.several-chips/size",
    "{seat:Seat} put out several chips in silence, {growth:chips} over the bet. A full raise is {full_raise:chips}.",
    "{seat:Seat} puso varias fichas sin hablar, {growth:chips} por encima de la apuesta. Una subida completa es "
    "{full_raise:chips}.",
    "note",
)
PUSHED = Message(
    "bet.several-chips/amount",
    "{seat:Seat} put out {pushed:chips} in silence.",
    "{seat:Seat} puso {pushed:chips} sin hablar.",
    "note",
)
STRING_BET = Message(
    "bet.string/motions",
    "{seat:Seat} put out {first:chips} and then {more:chips} more, with no amount said first. Only the first motion "
    "counts.",
    "{seat:Seat} puso {first:chips} y después {more:chips} más, sin cantar antes el monto. Solo vale el primer "
    "movimiento.",
)
SHORT_CALL = Message(
    "call.short/chips",
    "{seat:Seat} reached {to:chips}, and the call is {call:chips}.",
    "{seat:Seat} llegó a {to:chips}, y para igualar hacen falta {call:chips}.",
)
HIDDEN_CHIP = Message(
    "bet.hidden-chip/all-in",
    "{seat:Seat} was all-in and called, and then {amount:chips} in chips turned up behind.",
    "{seat:Seat} estaba all-in y ya le habían pagado cuando le aparecieron {amount:chips} en fichas.",
    "note",
)
MOVED_EARLY = Message("turn.order/rest", "{seat:Seat} acted out of turn.", "{seat:Seat} habló fuera de turno.")
SKIPPED_MAY_NOT_RAISE = Message(
    "turn.order/skipped",
    "{seat:Seat} let substantial action go by, and by the floor's ruling may not raise. The choices are to {ways:or}.",
    "{seat:Seat} dejó pasar acción sustancial, y por decisión del jefe de sala no puede subir. Puede {ways:or}.",
)

# The dealer's errors

BAD_DEAL = {
    "first_card": Message(
        "deal.misdeal/first-card",
        "The first card went to the wrong seat.",
        "La primera carta fue al asiento equivocado.",
    ),
    "dealt_in": Message(
        "deal.misdeal/seats",
        "Cards were dealt to a seat that had no right to them.",
        "Se le repartió a un asiento que no debía recibir cartas.",
    ),
    "dealt_out": Message(
        "deal.misdeal/seats",
        "A player who had a right to cards was dealt out.",
        "No se le repartió a un jugador que debía recibir cartas.",
    ),
    "card_count": Message(
        "deal.misdeal/count",
        "{seat:Seat} was dealt the wrong number of cards.",
        "{seat:Seat} recibió una cantidad equivocada de cartas.",
    ),
    "face_up_in_deck": Message(
        "deal.misdeal/face-up", "Two cards were face up in the deck.", "Había dos cartas boca arriba en el mazo."
    ),
}
FIRST_CARDS_EXPOSED = Message(
    "deal.misdeal/exposed",
    "The dealer exposed the card of {seat:seat}, one of the first two of the deal.",
    "El tallador expuso la carta de {seat:seat}, una de las dos primeras del reparto.",
)
TWO_EXPOSED = Message(
    "deal.misdeal/exposed", "The dealer exposed two cards of the deal.", "El tallador expuso dos cartas del reparto."
)
EXPOSED = Message(
    "deal.exposed/one",
    "The dealer exposed one hole card of {seat:seat}.",
    "El tallador expuso una de las cartas de {seat:seat}.",
)
SOME_CARD_TWICE = Message(
    "card.duplicate/once", "The deck holds the same card twice.", "El mazo tiene una carta repetida."
)
BUTTON_MISPLACED = Message(
    "button.move/left",
    "The button was due on {due_seat:place}, and was put on {seat:place}.",
    "El botón iba en {due_seat:place}, y se puso en {seat:place}.",
)
TWO_BURNS = Message(
    "deal.burn/streets",
    "One card is burned before the {street}, and two were.",
    "Antes del {street} se quema una carta, y se quemaron dos.",
)
BURNED_AGAIN = Message(
    "deal.burn/stays",
    "The burn for the {street} is already out, so no other card is burned.",
    "La quemada del {street} ya está afuera, así que no se quema otra carta.",
)
HAND_LOST = {
    "player": Message(
        "hand.killed/unshown",
        "{seat:Seat} threw the cards away without showing them.",
        "{seat:Seat} tiró sus cartas sin mostrarlas.",
        "note",
    ),
    "dealer": Message(
        "hand.killed/unshown",
        "The dealer mucked the cards of {seat:seat}, which had not been shown.",
        "El tallador mandó al descarte las cartas de {seat:seat}, que no se habían mostrado.",
    ),
}
SHOWN_THEN_LOST = Message(
    "pot.award/shown",
    "The cards of {seat:seat} went into the muck after they were shown. A shown hand stays live.",
    "Las cartas de {seat:seat} fueron al descarte después de mostrarse. Una mano mostrada sigue viva.",
    "note",
)
LOST_AFTER_WINNING = Message(
    "hand.killed/won",
    "The cards of {seat:seat} went into the muck when no other hand was left.",
    "Las cartas de {seat:seat} fueron al descarte cuando ya no quedaba otra mano.",
    "note",
)

# The remedy

REMEDY_NAMES = {
    "call": Text("a call", "igualar"),
    "raise": Text("a bet or a raise", "apuesta o subida"),
    "check": Text("a check", "pasar"),
    "back_up": Text("the turn goes back", "el turno vuelve atrás"),
    "binding": Text("the early move stands", "la jugada adelantada vale"),
    "released": Text("the early move does not bind", "la jugada adelantada no obliga"),
    "misdeal": Text("a misdeal", "repartir de nuevo"),
    "replace_card": Text("the card is replaced", "reemplazar la carta"),
    "dead_hand": Text("a dead hand", "mano muerta"),
    "redeal": Text("the street is dealt again", "volver a dar la calle"),
    "scramble": Text("the flop is made again", "rearmar el flop"),
    "void": Text("a void hand", "anular la mano"),
    "stands": Text("play stands", "queda como está"),
    "repay": Text("the payout is corrected", "corregir el pago"),
    "floor_decides": Text("the floor decides", "decide el jefe de sala"),
}
RAISE_TO = Text("a raise to {to:chips}", "subida a {to:chips}")
WRONG_REMEDY = Message(
    "floor.remedy/wrong",
    "The floor's ruling ({applied}) is not the one that was due. {due}",
    "Lo que resolvió la sala ({applied}) no es lo que correspondía. {due}",
)
REMEDY_DOES_NOT_FIT = Message(
    "floor.remedy/fit",
    "That ruling ({applied}) is no answer to this incident.",
    "Esa decisión ({applied}) no responde a este incidente.",
    "impossible",
)
NOTHING_TO_RULE_ON = Message(
    "floor.remedy/none",
    "No incident is waiting for a ruling.",
    "No hay ningún incidente a la espera de una decisión.",
    "impossible",
)
FLOOR_MUST_CHOOSE = Message(
    "floor.remedy/choice",
    "Here the floor decides. Say which of the remedies it chose.",
    "Acá decide el jefe de sala. Indicá cuál de las soluciones eligió.",
    "impossible",
)
FLOOR_MUST_SIGN = Message(
    "floor.remedy/choice",
    "A choice of the floor is recorded with who made it and why.",
    "Una decisión del jefe de sala se registra con quién la tomó y por qué.",
)
SIGNATURE_TOO_LONG = Message(
    "floor.remedy/choice",
    "A name is printable and has at most {name} characters, and a reason at most {reason:count}.",
    "Un nombre es imprimible y tiene como máximo {name} caracteres, y un motivo, {reason:count}.",
    "impossible",
)
NOT_THOSE_CARDS = Message(
    "floor.remedy/cards",
    "The new flop is not made from the cards that were on the table, {cards:cards}, with one of them burned.",
    "El nuevo flop no sale de las cartas que estaban en la mesa, {cards:cards}, con una de ellas quemada.",
)
SO_MANY_CARDS = Message(
    "floor.remedy/cards",
    "That takes {due:# card|# different cards}, not {cards}.",
    "Eso lleva {due:# carta|# cartas distintas}, no {cards}.",
    "impossible",
)
FLOOR_AWAITED = Message(
    "floor.remedy/awaited",
    "Play waits until the floor's ruling is applied.",
    "El juego espera a que se aplique la decisión del jefe de sala.",
    "impossible",
)
NOT_COVERED = Message(
    "floor.not-covered/matter",
    "The record raises {matter}, which Tallador does not rule on. That is for the room's own rules.",
    "El registro plantea {matter}, y Tallador no resuelve eso. Lo definen las reglas de la sala.",
    "note",
)
MATTERS = {
    "missed_blind": Text("a missed blind or a returning player", "una ciega salteada o un jugador que vuelve"),
    "earlier_chips": Text("chips left out from an earlier bet", "fichas que quedaron de una apuesta anterior"),
    "gesture": Text("a gesture", "un gesto"),
    "conduct": Text("conduct or a penalty", "una cuestión de conducta o una sanción"),
}

# A call that cannot be taken

CANNOT_BE = Message(
    "floor.call/possible", "That cannot have happened. {cause}", "Eso no puede haber pasado. {cause}", "impossible"
)
DEALT_BY_TALLADOR = Message(
    "floor.call/real-table",
    "The floor is called at a real table. Here Tallador deals, and takes only legal moves.",
    "Al jefe de sala se lo llama en una mesa real. Acá reparte Tallador, que solo acepta jugadas legales.",
    "impossible",
)


def _cause(en: str, es: str) -> Message:
    return Message("floor.call/possible", en, es, "impossible")


NO_ACT = _cause("Say what {seat:seat} said or pushed.", "Indicá qué dijo o qué puso {seat:seat}.")
CHIPS_DO_NOT_ADD_UP = _cause(
    "The chips listed come to {chips:chips}, not {pushed:chips}.",
    "Las fichas indicadas suman {chips:chips}, no {pushed:chips}.",
)
CHIPS_NOT_HELD = _cause(
    "{seat:Seat} had {held:chips} in chips, which leaves no room for {pushed:chips}.",
    "{seat:Seat} tenía {held:chips} en fichas, y no pueden ser {pushed:chips}.",
)
NOT_EARLY = _cause(
    "{seat:Seat} is not waiting behind another player's turn.",
    "{seat:Seat} no está esperando detrás del turno de otro.",
)
WHOSE_CARDS = _cause("Say who got the wrong number of cards.", "Indicá quién recibió mal la cantidad de cartas.")
NOT_THAT_SEATS_CARD = _cause("{card} is not a card of {seat:seat}.", "{card} no es una carta de {seat:seat}.")
BUTTON_NOT_MISPLACED = _cause(
    "In the log the button is on {seat:place}. Give the other seat, where it was put or where it was due.",
    "En el registro el botón está en {seat:place}. Indicá el otro asiento, donde se puso o donde iba.",
)
NO_SUCH_PLACE = _cause("The table has {size} seats.", "La mesa tiene {size} asientos.")
MOVES_FOLLOWED_THE_BUTTON = _cause(
    "The moves entered so far follow a button on {seat:place}. Take them back first.",
    "Las jugadas ingresadas siguen un botón en {seat:place}. Deshacelas primero.",
)
STREET_NOT_EARLY = _cause(
    "Nobody is still to act, so the card is not early.", "No falta hablar nadie, así que la carta no se adelantó."
)
STREET_NOT_OUT = _cause("The {street} is not due yet.", "Todavía no corresponde el {street}.")
ONLY_A_FLOP_OF_FOUR = _cause("Only a flop can have four cards.", "Solo un flop puede salir con cuatro cartas.")
NO_LIVE_HAND = _cause("{seat:Seat} has no live hand.", "{seat:Seat} no tiene una mano viva.")
NO_CALLED_ALL_IN = _cause(
    "{seat:Seat} has no all-in that was called.", "{seat:Seat} no tiene un all-in que alguien haya pagado."
)
FINISH_THE_ROUND = _cause(
    "Enter the rest of the round first: {seat:seat} is still to act.",
    "Ingresá primero el resto de la ronda: falta que hable {seat:seat}.",
)
