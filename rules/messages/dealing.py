"""What the rules say about the cards."""

from tallador.rules.ruling import Message

FIRST_CARD = Message(
    "deal.order/first",
    "The first card goes left of the button, to {due_seat:seat}, not to {seat:seat}.",
    "La primera carta va a la izquierda del botón, a {due_seat:seat}, no a {seat:seat}.",
)
ONE_AT_A_TIME = Message(
    "deal.order/rest",
    "Cards go round one at a time. Card {position} belongs to {due_seat:seat}, not to {seat:seat}.",
    "Las cartas se dan de a una, en ronda. La carta {position} le corresponde a {due_seat:seat}, no a {seat:seat}.",
)
TWO_EACH = Message(
    "deal.order/rest",
    "Each of the {players} players gets two cards, and this deal of {cards} does not do that.",
    "Cada uno de los {players} jugadores recibe dos cartas, y este reparto de {cards} no cumple con eso.",
    "impossible",
)
DEALT_ALREADY = Message(
    "deal.order/rest",
    "The hole cards have already been dealt.",
    "Las cartas propias ya se repartieron.",
    "impossible",
)
NOT_DEALT_YET = Message(
    "deal.order/rest",
    "The hole cards have not been dealt yet.",
    "Todavía no se repartieron las cartas propias.",
    "impossible",
)
NOT_DEALT_IN = Message(
    "turn.order/rest",
    "{seat:Seat} was not dealt into this hand.",
    "{seat:Seat} no juega esta mano.",
    "impossible",
)
NO_BURN = Message(
    "deal.burn/streets",
    "One card is burned before the {street}, and none was.",
    "Antes del {street} se quema una carta, y no se quemó ninguna.",
)
WRONG_CARD_COUNT = Message(
    "deal.burn/streets",
    "The {street} is {due:# card|# cards}, not {cards}.",
    "El {street} lleva {due:# carta|# cartas}, no {cards}.",
)
BOARD_FULL = Message(
    "deal.burn/streets",
    "The board already has its five cards.",
    "Ya están las cinco cartas comunitarias.",
    "impossible",
)
DUPLICATE = Message(
    "card.duplicate/once",
    "The card {card} appears twice in this hand.",
    "La carta {card} aparece dos veces en esta mano.",
)
OTHER_CARDS_SHOWN = Message(
    "record.value/cards",
    "{seat:Seat} shows {shown:cards}, which are not the cards that were dealt.",
    "{seat:Seat} muestra {shown:cards}, que no son las cartas que recibió.",
)
CARD_TOO_EARLY = Message(
    "turn.order/rest",
    "No card comes while someone is still to act, and it is {seat:seat}'s turn.",
    "No sale ninguna carta mientras alguien deba hablar, y es el turno de {seat:seat}.",
)
RUNS_OUT_OF_PLACE = Message(
    "record.order/runs",
    "Several run-outs are agreed once, when the betting is over and cards are still to come.",
    "Los repartos múltiples se acuerdan una vez, cuando ya no hay apuestas y faltan cartas.",
    "impossible",
)
COMMITTED_LATE = Message(
    "deal.commitment/once",
    "The deck is committed to once in a hand, before the first card.",
    "El mazo se compromete una sola vez por mano, antes de la primera carta.",
)
NOT_THE_COMMITTED_DECK = Message(
    "deal.commitment/kept",
    "Card {position} of this hand is not the one that the committed deck holds in that place.",
    "La carta {position} de esta mano no es la que el mazo comprometido tiene en ese lugar.",
)
WRONG_DECK_SECRET = Message(
    "deal.commitment/kept",
    "The stored secret of this hand's deck does not match the commitment made before the deal.",
    "El secreto guardado del mazo de esta mano no coincide con el compromiso hecho antes del reparto.",
)
