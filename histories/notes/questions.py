"""What the reader asks, and what it says that it assumed."""

from tallador.text.words import Phrase as Phrase
from tallador.text.words import Text

NOT_UNDERSTOOD = Text(
    '{text!r} is not understood.{hint} Write a move as "B calls" or "C raises to 20", and start a remark with #.',
    'No se entiende {text!r}.{hint} Escribí las jugadas como "B iguala" o "C sube a 20", y empezá los comentarios '
    "con #.",
)
DID_YOU_MEAN = Text(" Did you mean {word!r}?", " ¿Quisiste decir {word!r}?")
LONG = Text(
    "A line of notes has {most:count} characters at most.",
    "Una línea de notas tiene {most:count} caracteres como máximo.",
)
LONG_SENTENCE = Text(
    "A sentence of notes has {most:count} characters at most.",
    "Una oración de las notas tiene {most:count} caracteres como máximo.",
)
PAYS_OR_IS_PAID = Text(
    'This could mean that {name} calls or is paid. Write "{name} calls" or "{name} wins".',
    'Puede querer decir que {name} iguala o que cobra. Escribí "{name} iguala" o "{name} cobra".',
)
SPANISH_SUITS = Text(
    "The card {card} is unclear, since c is clubs here and could be corazones. Write suits as s (spades), h (hearts), "
    'd (diamonds) and c (clubs), or in words: "K of hearts".',
    "La carta {card} no es clara, porque acá c es trébol y podría ser corazones. Escribí los palos como s (picas), "
    'h (corazones), d (diamantes) y c (tréboles), o con palabras: "K de corazones".',
)
DID_IT_HAPPEN = Text(
    "{text!r} stands in a question or a complaint, and nowhere else in the notes. Did it happen?",
    "{text!r} figura en una pregunta o un reclamo, y en ningún otro lugar de las notas. ¿Pasó?",
)
WHO = Text(
    "Who is {text!r} about? Write the player's name.", "¿De quién se habla en {text!r}? Escribí el nombre del jugador."
)
HOW_MUCH = Text("How much was it in {text!r}? Write the amount.", "¿De cuánto fue en {text!r}? Escribí el monto.")


def not_understood(text: str) -> Phrase:
    """Cut at a word's end."""
    return NOT_UNDERSTOOD.of(text=shortened(text), hint="")


def shortened(text: str) -> str:
    return text if len(text) <= 160 else text[:160].rpartition(" ")[0] + " …"


# Questions about the hand

NO_BLINDS = Text(
    'The blinds are missing. Add a line such as "blinds 1/2".', 'Faltan las ciegas. Agregá una línea como "ciegas 1/2".'
)
NO_BUTTON = Text(
    'The button is missing. Add a line such as "button A".', 'Falta el botón. Agregá una línea como "botón A".'
)
NO_PLAYERS = Text(
    'The players are missing. List them clockwise with their stacks, before the first move: "A 200, B 200, C 150".',
    'Faltan los jugadores. Anotalos en sentido horario con sus fichas, antes de la primera jugada: "A 200, B 200, C '
    '150".',
)
NO_SEATING = Text(
    "The seats, the positions and the number of players do not fit together. List the players clockwise, with the "
    "button.",
    "Los asientos, las posiciones y la cantidad de jugadores no cierran. Anotá a los jugadores en sentido horario, con "
    "el botón.",
)
TWO_PLACES = Text(
    "{text!r} gives a seat or a position that the notes also give otherwise. Which is right?",
    "{text!r} indica un asiento o una posición que las notas también indican de otro modo. ¿Cuál vale?",
)
WHICH_STACKS = Text(
    'These could be the stacks at the end of the hand or at the start of the next. Write "final stacks:" or "hand '
    '2" before them.',
    'Pueden ser las fichas al final de la mano o al empezar la siguiente. Escribí antes "fichas finales:" o "mano 2".',
)
STRAY_PLAYER = Text(
    "{name!r} is read as a player, apart from the others, who never acts. List it with them, or start the line with #.",
    "{name!r} se lee como un jugador, aparte de los demás, que nunca juega. Anotalo con ellos o empezá la línea con #.",
)
BY_OR_TO = Text(
    'This raise could be by {amount:count} or to {amount:count}. Write "{name} raises by {amount:count}" if it adds '
    'that much to the bet, or "{name} raises to {amount:count}" if that is the total.',
    'Esta subida puede ser de {amount:count} más o hasta {amount:count}. Escribí "{name} sube {amount:count} más" si '
    'le agrega eso a la apuesta, o "{name} sube a {amount:count}" si ese es el total.',
)
ADDED_OR_TOTAL = Text(
    "{name} already had chips in front. Do the {amount:count} come on top of them, or are they the total?",
    "{name} ya tenía fichas adelante. ¿Los {amount:count} se suman a esas o son el total?",
)
BARE_AMOUNT = Text(
    '"{name} {amount:count}" could be a bet, a call or a raise. Write the move: "{name} bets {amount:count}".',
    '"{name} {amount:count}" puede ser una apuesta, un pago o una subida. Escribí la jugada: "{name} apuesta '
    '{amount:count}".',
)
FOLDS_OR_LEAVES = Text(
    'This could mean that {name} folds or leaves the table. Write "{name} folds" or "{name} leaves".',
    'Puede querer decir que {name} se retira de la mano o que deja la mesa. Escribí "{name} se tira" o "{name} se '
    'levanta".',
)
CHECKS_OR_FOLDS = Text(
    "{name} faces a bet here. Did {name} fold, or say check?",
    "{name} tiene una apuesta enfrente. ¿Se tiró o dijo paso?",
)
WHAT_BEFORE = Text(
    "It was {name}'s turn before {text!r}. What did {name} do?",
    "Antes de {text!r} le tocaba a {name}. ¿Qué hizo {name}?",
)
NOT_THEIR_TURN = Text(
    "{text!r} comes when {name} has nothing to decide. Is a move or a street missing before it?",
    "{text!r} aparece cuando {name} no tiene nada que decidir. ¿Falta antes una jugada o una calle?",
)
WHO_WAS_SKIPPED = Text(
    "{text!r} says that someone was skipped, and by the moves nobody was. Whose turn was it?",
    "{text!r} dice que alguien fue salteado, y según las jugadas nadie lo fue. ¿A quién le tocaba?",
)
EACH_MOTION = Text(
    "How much did {name} put in with the first motion, and how much after it?",
    "¿Cuánto puso {name} en el primer movimiento y cuánto después?",
)
TWO_CARDS = Text("A player holds two cards, and this gives {count}.", "Un jugador tiene dos cartas, y acá hay {count}.")
WHICH_CARD = Text(
    "Whose card was exposed, and was it their first or their second?",
    "¿De quién era la carta que se dio vuelta, y era su primera o su segunda?",
)
WHICH_MOVES = Text("Which moves were those: {text!r}?", "¿Qué jugadas fueron esas: {text!r}?")
WHICH_RULEBOOK = Text(
    "The notes name both rulebooks. Which is the table's?",
    "Las notas nombran los dos reglamentos. ¿Cuál es el de la mesa?",
)
WHICH_STREET = Text("Before which street was that: {text!r}?", "¿Antes de qué calle fue eso: {text!r}?")
WHICH_CARDS = Text(
    "The cards decide this pot, and {text!r} does not settle them. Write the board and each hand with their suits.",
    "Las cartas deciden este pozo, y {text!r} no alcanza. Escribí las comunitarias y cada mano con sus palos.",
)
ONE_BURN = Text(
    "Notes take one burned card before each street.", "Las notas admiten una sola carta quemada antes de cada calle."
)
OTHER_BOARD = Text(
    "This board does not go on from the cards given before, {cards:cards}.",
    "Estas comunitarias no siguen a las cartas indicadas antes, {cards:cards}.",
)
STREET_OUT_OF_PLACE = Text(
    "The {street} does not come next. Note the flop, the turn and the river once each, with or without their cards.",
    "Acá no sigue el {street}. Anotá el flop, el turn y el river una vez cada uno, con sus cartas o sin ellas.",
)
RUNS = Text('Say how many run-outs, from 2 to {most}: "runs 2".', 'Indicá cuántas tiradas, de 2 a {most}: "tiradas 2".')
EVERY_STACK = Text(
    "Finishing stacks are needed for every player, or else who was paid. {names:and}: missing.",
    "Hacen falta las fichas finales de todos, o si no a quién se le pagó. Faltan las de {names:and}.",
)
TOO_LATE = Text(
    'This belongs before the first move of a hand. To start the next one, write "hand 2".',
    'Esto va antes de la primera jugada de una mano. Para empezar la siguiente, escribí "mano 2".',
)
WHAT_POT = Text(
    'How much was in the pot when these notes begin? Add a line such as "starting pot 48,000".',
    '¿Cuánto había en el pozo cuando empiezan estas notas? Agregá una línea como "pozo inicial 48.000".',
)
POT_DIFFERS = Text(
    "The moves come to a pot of {pot:count}, and {paid:count} was paid. Some moves were filled in: write them all.",
    "Las jugadas dan un pozo de {pot:count}, y se pagaron {paid:count}. Hay jugadas supuestas: escribilas todas.",
)
WHO_TOOK = Text("Who was paid {pot}?", "¿Quién cobró {pot}?")
NOT_SAID_EARLY = Text(
    "{text!r} would come out of turn, and the notes do not say so. Who acted before it, and in what order?",
    "{text!r} quedaría fuera de turno, y las notas no lo dicen. ¿Quiénes hablaron antes, y en qué orden?",
)
STILL_BETTING = Text(
    "{text!r} comes while {name} has yet to act. Was the pot paid?",
    "{text!r} aparece cuando todavía falta que hable {name}. ¿Se pagó el pozo?",
)
WHAT_CARDS = Text(
    "The cards decide this pot. Write the board and each hand, or who had the best.",
    "Las cartas deciden este pozo. Escribí las comunitarias y cada mano, o quién tenía la mejor.",
)
TOLD_APART = Text(
    "Can {name}'s cards be told apart for certain?", "¿Se pueden identificar con certeza las cartas de {name}?"
)
ODD_CHIP = Text(
    "The odd chip goes to the first winner from the button's left. Where was the button?",
    "La ficha impar va al primer ganador desde la izquierda del botón. ¿Dónde estaba el botón?",
)
BUTTON_AFTER_LEAVING = Text(
    "A player left, and that can change where the button goes. Write both hands, each with its players and its button.",
    "Se fue un jugador, y eso puede cambiar adónde va el botón. Escribí las dos manos, cada una con sus "
    "jugadores y su botón.",
)
CHIPS_OR_WORDS = Text(
    'Which came first, the chips or {text!r}? Write "and then" between them, or "at the same time".',
    '¿Qué fue primero, las fichas o {text!r}? Escribí "y después" entre una cosa y la otra, o "al mismo tiempo".',
)
RESTS_ON_A_GUESS = Text(
    "A fault would rest on play that the notes leave out. Write the players' positions and each move.",
    "Una infracción dependería de jugadas que las notas no traen. Escribí las posiciones y cada jugada.",
)
SEVERAL = Text(
    'As they were read, these notes come to {count} separate incidents. If so, add the line "several incidents". If '
    "not, write each move on a line of its own.",
    'Tal como se leyeron, estas notas dan {count} incidentes distintos. Si es así, agregá la línea "varios '
    'incidentes". Si no, escribí cada jugada en su propia línea.',
)
POTS = (Text("the main pot", "el principal"), Text("the side pot", "el lateral"))

# Likely answers

SAME = Text("{text}", "{text}")
BLINDS = Text("blinds {small:count}/{big:count}", "ciegas {small:count}/{big:count}")
BUTTON = Text("button {name}", "botón {name}")
FOLDS = Text("{name} folds", "{name} se tira")
CHECKS = Text("{name} checks", "{name} pasa")
CALLS = Text("{name} calls", "{name} paga")
LEAVES = Text("{name} leaves", "{name} se levanta")
SKIPPED = Text("{name} was skipped", "{name} fue salteado")
SAYS_CHECK = Text('{name} says "check"', '{name} dice "paso"')
BETS = Text("{name} bets {amount:count}", "{name} apuesta {amount:count}")
RAISES_TO = Text("{name} raises to {amount:count}", "{name} sube a {amount:count}")
RAISES_BY = Text("{name} raises by {amount:count}", "{name} sube {amount:count} más")
PUTS_MORE = Text("{name} puts in {amount:count} more in silence", "{name} pone {amount:count} más sin hablar")
PUTS_IN_ALL = Text(
    "{name} puts in {amount:count} in total in silence", "{name} pone {amount:count} en total sin hablar"
)
WINS = Text("{name} wins {pot}", "{name} cobra {pot}")
NTH_CARD = (
    Text("the dealer exposes the first card of {name}", "al tallador se le da vuelta la primera carta de {name}"),
    Text("the dealer exposes the second card of {name}", "al tallador se le da vuelta la segunda carta de {name}"),
)
SEVERAL_INCIDENTS = Text("several incidents", "varios incidentes")
IDENTIFIABLE = (
    Text("they can be identified", "se pueden identificar"),
    Text("they cannot be identified", "no se pueden identificar"),
)
LEAVE_OUT = Text("(only a remark)", "(solo un comentario)")

# What was assumed

DEEP_STACKS = Text(
    "No stack is given for {names:and}: each is taken to cover every bet.",
    "No se indican las fichas de {names:and}: se supone que alcanzan para cualquier apuesta.",
)
STACK_FROM_PLAY = Text(
    "{name}'s stack is worked out from the play: {amount:count}.",
    "Las fichas de {name} se deducen de la jugada: {amount:count}.",
)
SEAT_ORDER = Text(
    "The order of the seats is taken from the order of the notes: {names:and}.",
    "El orden de los asientos se toma del orden de las notas: {names:and}.",
)
TABLE_SIZE = Text(
    "The number of players is not given, and is taken as {count}.",
    "No se indica cuántos jugaban, y se supone que eran {count}.",
)
MOVES_FILLED = {
    "fold": Text(
        "{names:and} {names:is|are} taken to have folded.", "Se supone que {names:and} se {names:tiró|tiraron}."
    ),
    "check": Text(
        "{names:and} {names:is|are} taken to have checked.", "Se supone que {names:and} {names:pasó|pasaron}."
    ),
    "call": Text("{names:and} {names:is|are} taken to have called.", "Se supone que {names:and} {names:pagó|pagaron}."),
}
EARLIER_PLAY = Text(
    "The notes begin on the {street}, with {names:and} in the hand. The play before it is made up, to a pot of "
    "{pot:count}.",
    "Las notas empiezan en el {street}, con {names:and} en la mano. Las jugadas anteriores son supuestas, hasta un "
    "pozo de {pot:count}.",
)
ANY_BLINDS = Text(
    "The blinds are not given, and no bet here depends on them. They are taken as {small:count}/{big:count}.",
    "No se indican las ciegas, y acá ninguna apuesta depende de ellas. Se toman de {small:count}/{big:count}.",
)
POT_FROM_PAYMENT = Text("The pot is taken to be what was paid out.", "Se supone que el pozo es lo que se pagó.")
CARDS_FILLED = Text(
    "{text!r} is taken as {cards:cards}. Any cards that fit those words give the same winner.",
    "{text!r} se toma como {cards:cards}. Con cualquier carta que encaje con eso gana el mismo.",
)
BOARD_FILLED = Text(
    "The board is not given, and is taken as {cards:cards}. The hands that are named rank the same on any other.",
    "No se indican las comunitarias, y se toman como {cards:cards}. Con otras, las manos nombradas quedan en el mismo "
    "orden.",
)
SUITS_FILLED = Text(
    "Suits that are not given are taken to make no flush.", "Se supone que los palos que no se indican no forman color."
)
TAKEN_AS = Text("{text!r} is taken as: {meaning}.", "{text!r} se toma como: {meaning}.")
DONE_BY = Text("{text!r} is taken to be about {name}.", "Se supone que {text!r} habla de {name}.")
DONE_BY_ANOTHER = Text(
    "{text!r} names nobody. That player is called {name} here.", "{text!r} no nombra a nadie. Acá se lo llama {name}."
)
IN_THOUSANDS = Text("The amount in {text!r} is taken to be in thousands.", "El monto de {text!r} se toma en miles.")
IN_SILENCE = Text("{name} is taken to have said nothing first.", "Se supone que {name} no dijo nada antes.")
NOT_IDENTIFIABLE = Text(
    "It is taken that {name}'s cards cannot be told apart.",
    "Se supone que las cartas de {name} no se pueden identificar.",
)
ONLY_A_CLAIM = Text(
    "{text!r} is taken as what someone says or asks, and not as a move.",
    "{text!r} se toma como lo que alguien dice o pregunta, y no como una jugada.",
)
ANY_AMOUNT = Text(
    "{text!r} gives no amount, and is taken as a lawful bet of {amount:count}.",
    "{text!r} no indica el monto, y se toma como una apuesta válida de {amount:count}.",
)
ONLY_THE_TOTALS = Text(
    "The notes give only what each player put in. It is played as one round with no other chips in the pot.",
    "Las notas solo dicen cuánto puso cada uno. Se juega como una sola ronda, sin otras fichas en el pozo.",
)
CARDS_BY_STANDING = Text(
    "No cards are given. Some are made up to rank the hands as the notes do: {text!r}.",
    "No se indican las cartas. Se suponen unas que ordenan las manos como dicen las notas: {text!r}.",
)
AS_IT_IS_TOLD = Text(
    "{text!r} is what someone says. The notes give no other account, so it is taken to have happened.",
    "{text!r} es lo que alguien cuenta. Las notas no dan otra versión, así que se toma como ocurrido.",
)
