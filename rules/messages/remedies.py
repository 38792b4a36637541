"""Each remedy, as the floor would announce it."""

from tallador.rules.ruling import Message
from tallador.text.words import Phrase, Text


def _remedy(en: str, es: str) -> Message:
    return Message("floor.remedy/due", en, es, "note")


_RETURNED = Text(" Give back {chips:chips}.", " Se le devuelven {chips:chips}.")
_ADDED = Text(" That takes {chips:chips} more than is out.", " Para llegar a ese total le faltan {chips:chips}.")


def chips_to_move(returned: int, added: int) -> Phrase | str:
    if returned:
        return _RETURNED.of(chips=returned)
    return _ADDED.of(chips=added) if added else ""


# Chips and words

ALL_IN = Text(", all-in", ", all-in")
CALLERS_MAKE_IT_UP = Text(" Everyone who called makes it up.", " Los que ya igualaron completan.")
CHECKS = _remedy("It is a check by {seat:seat}.{chips}", "{seat:Seat} pasa.{chips}")
CALLS = _remedy(
    "It is a call: {seat:seat} is in for {to:chips}.{chips}", "{seat:Seat} solo iguala, y queda en {to:chips}.{chips}"
)
BETS = _remedy(
    "{seat:Seat} bets {to:chips}{all_in}.{chips}{callers}", "{seat:Seat} apuesta {to:chips}{all_in}.{chips}{callers}"
)
RAISES = _remedy(
    "{seat:Seat} raises to {to:chips}{all_in}.{chips}{callers}",
    "{seat:Seat} sube a {to:chips}{all_in}.{chips}{callers}",
)
FOLDS = _remedy("{seat:Seat} folds.", "{seat:Seat} se retira.")
FOLDS_LEAVING = _remedy(
    "{seat:Seat} folds. All those chips stay in the pot, with the last {left:chips}.",
    "{seat:Seat} se retira. Todo lo que puso queda en el pozo, también los últimos {left:chips}.",
)
CALL_OR_FOLD = _remedy(
    "The floor decides: {seat:seat} calls {to:chips} in all, or folds. A raise is not open.",
    "Decide el jefe de sala: {seat:seat} iguala hasta {to:chips} o se retira. No puede subir.",
)
HIDDEN_CHIP = _remedy(
    "The floor decides whether the chips of {seat:seat} were part of the all-in.",
    "El jefe de sala decide si esas fichas de {seat:seat} eran parte del all-in.",
)
CHIP_PLAYS = _remedy(
    "The {amount:chips} were part of the all-in of {seat:seat}, and whoever called matches them.",
    "Los {amount:chips} eran parte del all-in de {seat:seat}, y quien pagó los iguala.",
)
CHIP_WINS_NOTHING = _remedy(
    "Nobody has to match the {amount:chips}. They win nothing for {seat:seat}, and are lost with the pot.",
    "Nadie tiene que igualar los {amount:chips}. No le hacen ganar nada a {seat:seat}, y se pierden con el pozo.",
)

# Out of turn

BACK_UP = _remedy(
    "The turn goes back to {seat:seat}. The early move by {early_seats:seat} binds after a check, a call or a fold, "
    "and is released by a bet or a raise.",
    "El turno vuelve a {seat:seat}. La jugada adelantada de {early_seats:seat} obliga si antes pasan, igualan o se "
    "retiran, y queda sin efecto si alguien apuesta o sube.",
)
EARLY_MOVES = {
    "fold": Text("folds", "se retira"),
    "check": Text("checks", "pasa"),
    "call": Text("calls, for {to:chips} in all", "iguala y queda en {to:chips}"),
    "bet": Text("bets {to:chips}", "apuesta {to:chips}"),
    "raise": Text("raises to {to:chips}", "sube a {to:chips}"),
}
BINDS = _remedy(
    "The bet has not changed, so the early move binds: {seat:seat} {move}.",
    "La apuesta no cambió, así que la jugada adelantada vale: {seat:seat} {move}.",
)
RELEASED = _remedy(
    "The bet has changed, so the early move does not bind, and {seat:seat} has every option.{chips}",
    "La apuesta cambió, así que la jugada adelantada no obliga, y {seat:seat} tiene todas sus opciones.{chips}",
)
NEVER_BINDS = _remedy(
    "In this room an early move does not bind. {early_seats:Seat} {early_seats:takes|take} it back, with any chips, "
    "and it is the turn of {due_seat:seat}.",
    "En esta sala una jugada adelantada no obliga. {early_seats:Seat} la {early_seats:retira|retiran}, con las fichas "
    "que haya, y habla {due_seat:seat}.",
)
FOLD_BINDS = _remedy(
    "A fold out of turn always stands: {seat:seat} is out, and it is the turn of {due_seat:seat}.",
    "Retirarse fuera de turno vale siempre: {seat:seat} queda afuera, y habla {due_seat:seat}.",
)
SKIPPED = _remedy(
    "Substantial action went by {seat:seat}, so those moves bind. The floor decides whether the skipped hand is dead, "
    "or may only call or fold.",
    "Hubo acción sustancial después de saltear a {seat:seat}, así que esas jugadas valen. El jefe de sala decide si su "
    "mano queda muerta o si solo puede igualar o retirarse.",
)
SKIPPED_HAND_DEAD = _remedy(
    "The moves stand, and the hand of {seat:seat} is dead.", "Las jugadas valen, y la mano de {seat:seat} queda muerta."
)
SKIPPED_MAY_CALL = _remedy(
    "The moves stand, and {seat:seat} may only call or fold.",
    "Las jugadas valen, y {seat:seat} solo puede igualar o retirarse.",
)

# The dealer's errors

MISDEAL = _remedy(
    "Misdeal. Bets go back, and the hand is dealt again with the same button, blinds and players.",
    "Se reparte de nuevo. Se devuelven las apuestas, con el mismo botón, las mismas ciegas y los mismos jugadores.",
)
MISDEAL_WITH_BUTTON = _remedy(
    "Misdeal. Bets go back, the button goes to {due_seat:place}, and the hand is dealt again.",
    "Se reparte de nuevo. Se devuelven las apuestas, y el botón va a {due_seat:place}.",
)
BUTTON_STANDS = _remedy(
    "There has been substantial action, so the hand stands, and the button is not moved back.",
    "Ya hubo acción sustancial, así que la mano vale y el botón no se vuelve atrás.",
)
WRONG_COUNT_IS_DEAD = _remedy(
    "There has been substantial action, so play goes on. The hand of {seat:seat} is dead, and its chips stay in.",
    "Ya hubo acción sustancial, así que se sigue. La mano de {seat:seat} queda muerta, y sus fichas quedan en el pozo.",
)
REPLACE_CARD = _remedy(
    "{seat:Seat} may not keep the card. It is replaced once the deal is done, and is the burn for the flop.",
    "{seat:Seat} no puede quedarse con la carta. Se reemplaza al terminar el reparto, y es la quemada del flop.",
)
VOID = _remedy("The hand is void, and every bet goes back.", "La mano se anula, y se devuelven todas las apuestas.")
REDEAL_EARLY = _remedy(
    "The {street} goes back, and the round is finished, starting with {due_seat:seat}. Then the burn stays, the stub "
    "is shuffled with what came up, and the {street} is dealt with no new burn.",
    "Se levanta el {street} y se termina la ronda, empezando por {due_seat:seat}. Después queda la quemada, se mezcla "
    "el resto del mazo con lo levantado y se da el {street} sin volver a quemar.",
)
REDEAL_UNBURNED = _remedy(
    "That card is the burn, and the next one is the {street}.",
    "Esa carta pasa a ser la quemada, y la siguiente es el {street}.",
)
REDEAL_OVERBURNED = _remedy(
    "The {street} is dealt again, starting with the second burn, which was its card.",
    "Se vuelve a dar el {street}, empezando por la segunda quemada, que era su carta.",
)
SCRAMBLE_FOUR = _remedy(
    "The four cards are mixed face down. One, by lot, is the next burn, and the other three are the flop.",
    "Se mezclan las cuatro cartas boca abajo. Una, al azar, es la próxima quemada, y las otras tres son el flop.",
)
SCRAMBLE_THREE = _remedy(
    "The three cards are mixed face down. One, by lot, is the burn, and the next card of the deck completes the flop.",
    "Se mezclan las tres cartas boca abajo. Una, al azar, es la quemada, y la siguiente del mazo completa el flop.",
)
STREET_STANDS = _remedy(
    "Play has gone on, so the {street} stands as it is.", "Ya se siguió jugando, así que el {street} queda como está."
)

# Cards in the muck

DEAD_HAND = _remedy(
    "The hand of {seat:seat} is dead, and play goes on. Its chips stay in, but for a bet that nobody called.{chips}",
    "La mano de {seat:seat} queda muerta, y se sigue. Sus fichas quedan en el pozo, salvo una apuesta que nadie "
    "igualó.{chips}",
)
IDENTIFIABLE = _remedy(
    "The cards can be told apart for certain, so the floor decides whether {seat:seat} gets them back.",
    "Las cartas se pueden identificar con certeza, así que el jefe de sala decide si vuelven a {seat:seat}.",
)
HAND_GOES_BACK = _remedy(
    "The cards go back to {seat:seat}, and the hand is live.", "Las cartas vuelven a {seat:seat}, y la mano sigue viva."
)
STAYS_LIVE = _remedy(
    "The cards speak: the hand of {seat:seat} plays for the pot.",
    "Las cartas hablan: la mano de {seat:seat} juega por el pozo.",
)
HAD_WON = _remedy("{seat:Seat} had already won, and is paid.", "{seat:Seat} ya había ganado, y cobra.")

# The pot, and what cannot be mended

GETS = Text("{seat:seat} gets {chips:chips}", "{seat:seat} recibe {chips:chips}")
GIVES_BACK = Text("{seat:seat} gives back {chips:chips}", "{seat:seat} devuelve {chips:chips}")
HOUSE_GIVES_BACK = Text("the house gives back {chips:chips}", "la casa devuelve {chips:chips}")
HOUSE_GETS = Text("the house gets {chips:chips}", "la casa recibe {chips:chips}")
NEXT_HAND_BEGAN = Text(
    " The next hand had begun. TDA 22 bars a claim made after that; whoever resolves the dispute decides.",
    " Ya había empezado la mano siguiente. La regla 22 de la TDA no admite un reclamo posterior; lo decide quien "
    "resuelva la disputa.",
)
REPAY = _remedy("The payout is corrected: {changes:and}.{late}", "Se corrige el pago: {changes:and}.{late}")
REPAY_UNSEEN = _remedy(
    "The payout is made again, each pot to its winner.{late}", "Se rehace el pago, cada pozo a su ganador.{late}"
)
STANDS_AFTER_THE_CARD = _remedy(
    "The round is over, so it is too late: the bets stand as they were played.",
    "La ronda ya terminó, así que es tarde: las apuestas quedan como se jugaron.",
)
STANDS_AFTER_ACTION = _remedy(
    "There has been substantial action, so it is too late: play stands as it is.",
    "Ya hubo acción sustancial, así que es tarde: el juego queda como está.",
)
NO_REMEDY = _remedy(
    "No remedy at the table is laid down for this: play stands as it is.",
    "Para esto no hay una solución prevista en la mesa: el juego queda como está.",
)
