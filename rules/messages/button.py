"""What the rules say about the button, the blinds and newcomers."""

from tallador.rules.ruling import Message

BUTTON_MOVES_LEFT = Message(
    "button.move/left",
    "The button goes one player to the left, to {due_seat:seat}. It is on {seat:place}.",
    "El botón pasa al jugador de la izquierda, {due_seat:seat}. Está en {seat:place}.",
)
BUTTON_TO_PLAYER_PRESENT = Message(
    "button.moving/present",
    "The button goes to the next player present, {due_seat:seat}. It is on {seat:place}.",
    "El botón pasa al siguiente jugador presente, {due_seat:seat}. Está en {seat:place}.",
)
BUTTON_ON_EMPTY_SEAT = Message(
    "button.moving/present",
    "The button never rests on an empty seat, and it is on {seat:place}.",
    "El botón nunca queda en un asiento vacío, y está en {seat:place}.",
)
# Why the button stays, by clause.
BUTTON_STAYS = {
    "eliminated": Message(
        "button.dead/eliminated",
        "The player due the button was eliminated, so it stays on {due_seat:place}.",
        "El jugador al que le tocaba el botón quedó eliminado, así que sigue en {due_seat:place}.",
    ),
    "walked-away": Message(
        "button.dead/walked-away",
        "The player due the button has left, so it stays on {due_seat:place}.",
        "El jugador al que le tocaba el botón se fue, así que sigue en {due_seat:place}.",
    ),
    "after-dead-small": Message(
        "button.dead/after-dead-small",
        "The last small blind was dead, so the button stays on {due_seat:place}.",
        "La última ciega chica quedó muerta, así que el botón sigue en {due_seat:place}.",
    ),
}
BUTTON_DID_NOT_STAY = {
    why: Message(stays.clause, f"{stays.text.en} It is on {{seat:place}}.", f"{stays.text.es} Está en {{seat:place}}.")
    for why, stays in BUTTON_STAYS.items()
}
BUTTON_BEFORE_THE_BLINDS = Message(
    "table.newcomer/nobody-waits",
    "Nobody waits this hand, so the button goes just right of the blinds, to {due_seat:seat}. It is on {seat:place}.",
    "En esta mano nadie espera, así que el botón va a la derecha de las ciegas, a {due_seat:seat}. Está en "
    "{seat:place}.",
)
DEAD_SMALL_ELIMINATED = Message(
    "blind.dead-small/eliminated",
    "The player due the small blind was eliminated, so nobody posts it, and {big_seat:seat} posts the big blind.",
    "Quien debía la ciega chica quedó eliminado, así que nadie la pone y {big_seat:seat} pone la grande.",
)
DEAD_SMALL_WALKED_AWAY = Message(
    "blind.dead-small/walked-away",
    "The player due the small blind has left, so nobody posts it, and {big_seat:seat} posts the big blind.",
    "Quien debía la ciega chica se fue, así que nadie la pone y {big_seat:seat} pone la grande.",
)
BIG_BLIND_AGAIN = Message(
    "blind.post/again",
    "{seat:Seat} posts the big blind twice running, though the same players are dealt in.",
    "{seat:Seat} pone la ciega grande dos veces seguidas, aunque juegan los mismos.",
)
WRONG_BLIND_SEATS = Message(
    "blind.post/who",
    "The blinds belong to {due_seats:seat}, and the hand has them on {seats:seat}.",
    "Las ciegas les corresponden a {due_seats:seat}, y la mano se las da a {seats:seat}.",
)
NOT_THIS_SEATS_BLIND = Message(
    "blind.post/who",
    "This blind belongs to {due_seat:seat}, not to {seat:seat}.",
    "Esta ciega le corresponde a {due_seat:seat}, no a {seat:seat}.",
)
POSTED_TWICE = Message(
    "blind.post/who",
    "{seat:Seat} has already posted this.",
    "{seat:Seat} ya hizo esta puesta.",
)
NOT_POSTED = Message(
    "blind.post/before-cards",
    "{seat:Seat} must post before any card is dealt.",
    "{seat:Seat} debe hacer su puesta obligatoria antes de que se reparta ninguna carta.",
)
POSTED_LATE = Message(
    "blind.post/before-cards",
    "Blinds are posted before any card, and {seat:seat} posts after the deal.",
    "Las ciegas se ponen antes de las cartas, y {seat:seat} pone después del reparto.",
)
WRONG_BLIND_AMOUNT = Message(
    "blind.amounts/fixed",
    "The amounts are fixed for the session. {seat:Seat} must post {due:chips}, not {amount:chips}.",
    "Los montos son fijos en toda la sesión. {seat:Seat} debe poner {due:chips}, no {amount:chips}.",
)
NEWCOMER_WAITS = Message(
    "table.newcomer/waits",
    "{seat:Seat} is new at the table, sits between the button and the big blind, and waits out this hand.",
    "{seat:Seat} acaba de llegar, está entre el botón y la ciega grande, y espera esta mano.",
)
NEWCOMER_PLAYS = Message(
    "table.newcomer/plays",
    "{seat:Seat} is new at the table, and is due to be dealt into this hand.",
    "{seat:Seat} acaba de llegar, y le corresponde jugar esta mano.",
)
LEFT_OUT = Message(
    "deal.order/rest",
    "Every seated player gets cards, and {seat:seat} was left out.",
    "Todo jugador sentado recibe cartas, y se salteó a {seat:seat}.",
)
