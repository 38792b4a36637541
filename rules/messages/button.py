"""What the rules say about the button, the blinds and newcomers."""

from tallador.rules.ruling import Message

BUTTON_MOVES_LEFT = Message(
    "button.move/left",
    "The button goes one player to the left, to seat {due_seat}. It is on seat {seat}.",
    "El botón pasa al jugador de la izquierda, el asiento {due_seat}. Está en el asiento {seat}.",
)
BUTTON_TO_PLAYER_PRESENT = Message(
    "button.moving/present",
    "The button goes to the next player present, seat {due_seat}. It is on seat {seat}.",
    "El botón pasa al siguiente jugador presente, el asiento {due_seat}. Está en el asiento {seat}.",
)
BUTTON_ON_EMPTY_SEAT = Message(
    "button.moving/present",
    "The button never rests on an empty seat, and it is on seat {seat}.",
    "El botón nunca queda en un asiento vacío, y está en el asiento {seat}.",
)
BUTTON_STAYS_ELIMINATED = Message(
    "button.dead/eliminated",
    "The player due the button was eliminated, so it stays on seat {due_seat}. It is on seat {seat}.",
    "El jugador al que le tocaba el botón quedó eliminado, así que sigue en el asiento {due_seat}. Está en el {seat}.",
)
BUTTON_STAYS_WALKED_AWAY = Message(
    "button.dead/walked-away",
    "The player due the button has left, so it stays on seat {due_seat}. It is on seat {seat}.",
    "El jugador al que le tocaba el botón se fue, así que sigue en el asiento {due_seat}. Está en el {seat}.",
)
BUTTON_STAYS_AFTER_DEAD_SMALL = Message(
    "button.dead/after-dead-small",
    "The last small blind was dead, so the button stays on seat {due_seat}. It is on seat {seat}.",
    "La última ciega chica quedó muerta, así que el botón sigue en el asiento {due_seat}. Está en el {seat}.",
)
BUTTON_BEFORE_THE_BLINDS = Message(
    "table.newcomer/nobody-waits",
    "Nobody waits this hand, so the button goes just right of the blinds, to seat {due_seat}. It is on seat {seat}.",
    "En esta mano nadie espera, así que el botón va a la derecha de las ciegas, al asiento {due_seat}. Está en el "
    "{seat}.",
)
DEAD_SMALL_ELIMINATED = Message(
    "blind.dead-small/eliminated",
    "The player due the small blind was eliminated, so nobody posts it, and seat {big_seat} posts the big blind.",
    "Quien debía la ciega chica quedó eliminado, así que nadie la pone y el asiento {big_seat} pone la grande.",
)
DEAD_SMALL_WALKED_AWAY = Message(
    "blind.dead-small/walked-away",
    "The player due the small blind has left, so nobody posts it, and seat {big_seat} posts the big blind.",
    "Quien debía la ciega chica se fue, así que nadie la pone y el asiento {big_seat} pone la grande.",
)
WRONG_BLIND_SEATS = Message(
    "blind.post/who",
    "The blinds belong to seats {due_seats:and}, and the hand has them on {seats:and}.",
    "Las ciegas les corresponden a los asientos {due_seats:and}, y la mano las tiene en {seats:and}.",
)
NOT_THIS_SEATS_BLIND = Message(
    "blind.post/who",
    "This blind belongs to seat {due_seat}, not to seat {seat}.",
    "Esta ciega le corresponde al asiento {due_seat}, no al {seat}.",
)
POSTED_TWICE = Message(
    "blind.post/who",
    "Seat {seat} has already posted this.",
    "El asiento {seat} ya hizo esta puesta.",
)
NOT_POSTED = Message(
    "blind.post/before-cards",
    "Seat {seat} must post before any card is dealt.",
    "El asiento {seat} debe hacer su puesta obligatoria antes de que se reparta ninguna carta.",
)
POSTED_LATE = Message(
    "blind.post/before-cards",
    "Blinds are posted before any card, and seat {seat} posts after the deal.",
    "Las ciegas se ponen antes de las cartas, y el asiento {seat} pone después del reparto.",
)
WRONG_BLIND_AMOUNT = Message(
    "blind.amounts/fixed",
    "The amounts are fixed for the session. Seat {seat} must post {due:chips}, not {amount:chips}.",
    "Los montos son fijos en toda la sesión. El asiento {seat} debe poner {due:chips}, no {amount:chips}.",
)
NEWCOMER_WAITS = Message(
    "table.newcomer/waits",
    "The newcomer in seat {seat} sits between the button and the big blind, and waits out this hand.",
    "El recién llegado del asiento {seat} está entre el botón y la ciega grande, y espera esta mano.",
)
NEWCOMER_PLAYS = Message(
    "table.newcomer/plays",
    "The newcomer in seat {seat} is due to be dealt into this hand.",
    "Al recién llegado del asiento {seat} le corresponde jugar esta mano.",
)
LEFT_OUT = Message(
    "deal.order/rest",
    "Every seated player gets cards, and seat {seat} was left out.",
    "Todo jugador sentado recibe cartas, y al asiento {seat} se lo salteó.",
)
