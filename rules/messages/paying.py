"""What the rules say about the showdown and the pot."""

from tallador.rules.ruling import Message
from tallador.text.words import Text

HAND_IS_WON = Message(
    "pot.award/all-fold",
    "The hand is over: everyone has folded to {winner_seat:seat}.",
    "La mano terminó: todos se retiraron ante {winner_seat:seat}.",
    "impossible",
)
NOT_RETURNED = Message(
    "pot.uncalled/returned",
    "Nobody matched {due:chips} of {seat:seat}'s bet, so that goes back first.",
    "Nadie igualó {due:chips} de la apuesta de {seat:seat}, así que primero se le devuelve.",
)
WRONG_RETURN = Message(
    "pot.uncalled/returned",
    "{seat:Seat} gets back {amount:chips}, but the part of the bet that nobody matched is {due:chips}.",
    "A {seat:seat} se le devuelve {amount:chips}, pero la parte de su apuesta que nadie igualó es {due:chips}.",
)
BETTING_NOT_OVER = Message(
    "turn.order/rest",
    "The betting is not over: it is {seat:seat}'s turn.",
    "Las apuestas no terminaron: es el turno de {seat:seat}.",
)
SHOWN_EARLY = Message(
    "showdown.order/when",
    "Cards are shown once the betting is over, and {seat:seat} shows before that.",
    "Las cartas se muestran cuando terminan las apuestas, y {seat:seat} las muestra antes.",
    "note",
)
MUCKED_EARLY = Message(
    "turn.order/rest",
    "{seat:Seat} may fold in turn, but not muck before the betting is over.",
    "{seat:Seat} puede retirarse en su turno, pero no descartar antes de que terminen las apuestas.",
)
SHOWN_OUT_OF_ORDER = Message(
    "showdown.order/first",
    "{due_seat:Seat} shows first, not {seat:seat}.",
    "Muestra primero {due_seat:seat}, no {seat:seat}.",
    "note",
)
ALL_IN_NOT_SHOWN = Message(
    "showdown.order/all-in",
    "With a player all-in, hands are shown once the betting is over, and {seat:seat}'s is not.",
    "Con un jugador all-in, las manos se muestran al terminar las apuestas, y la de {seat:seat} no se muestra.",
    "note",
)
NOT_SHOWN = Message(
    "showdown.order/all",
    "{seat:Seat} has neither shown nor mucked.",
    "{seat:Seat} no mostró ni descartó sus cartas.",
    "note",
)
NOTHING_TO_MUCK = Message(
    "record.order/muck",
    "{seat:Seat} has no live, unshown hand to muck.",
    "{seat:Seat} no tiene una mano viva y sin mostrar para descartar.",
    "impossible",
)
BOARD_NOT_DEALT = Message(
    "pot.award/best-hand",
    "The best five of seven cards win, so the pot is not paid until the board is complete.",
    "Ganan las mejores cinco cartas de siete, así que el pozo no se paga hasta completar las comunitarias.",
)
WINNER_UNKNOWN = Message(
    "pot.award/unknown",
    "Some cards are unknown, so the winner cannot be worked out. Enter the cards, or say who was paid.",
    "Hay cartas desconocidas, así que no se puede saber quién gana. Ingresá las cartas o indicá a quién se le pagó.",
    "impossible",
)
OTHER_POT_NOTED = Message(
    "record.value/pot",
    "The record gives the pot as {noted:chips}, which it never was: the moves bring it to {pot:chips}. A move may be "
    "missing or miscounted.",
    "El registro indica un pozo de {noted:chips}, y nunca fue así: las jugadas lo llevan a {pot:chips}. Puede faltar "
    "una jugada o estar mal contada.",
    "note",
)
RAKE_TOO_HIGH = Message(
    "fee.rake/limit",
    "The house takes {rake:chips} from a pot of {pot:chips}, and may take {most:chips} at most.",
    "La casa cobra {rake:chips} de un pozo de {pot:chips}, y puede cobrar como máximo {most:chips}.",
)
RAKE_OVER_THE_TERMS = Message(
    "fee.rake/terms",
    "The house takes {rake:chips} from a pot of {pot:chips}, and this table's own terms allow {most:chips} at most.",
    "La casa cobra {rake:chips} de un pozo de {pot:chips}, y las condiciones de esta mesa permiten {most:chips} como "
    "máximo.",
)
NO_RAKE = Message(
    "fee.rake/none",
    "This rulebook provides for no rake, and {rake:chips} is taken from the pot.",
    "Este reglamento no prevé comisión sobre el pozo, y se le descuenta {rake:chips}.",
)

PAID_AND_DUE = Text(
    "{seat:seat} is paid {paid:chips} and is due {due:chips}",
    "{seat:seat} cobra {paid:chips} y le corresponde {due:chips}",
)
WRONG_WINNER = Message(
    "pot.award/best-hand",
    "The pot goes to the best hand, but {shares:and}.",
    "El pozo es para la mejor mano, pero {shares:and}.",
)
WRONG_SURVIVOR = Message(
    "pot.award/all-fold",
    "The pot goes to the only player left, but {shares:and}.",
    "El pozo es para el único jugador que queda, pero {shares:and}.",
)
MUCKED_HAND_PAID = Message(
    "pot.award/mucked",
    "A mucked hand wins nothing, but {shares:and}.",
    "Una mano descartada no gana nada, pero {shares:and}.",
)
WRONG_AMOUNTS = Message(
    "pot.award/amount",
    "The payout does not match the pot: {shares:and}.",
    "El pago no coincide con el pozo: {shares:and}.",
)
WRONG_SIDE_POT = Message(
    "pot.side/closed",
    "An all-in player wins only the pots it paid into, but {shares:and}.",
    "Un jugador all-in solo gana los pozos a los que aportó, pero {shares:and}.",
)
WRONG_ODD_CHIP = Message(
    "pot.odd-chip/left",
    "Odd chips go to the winners starting left of the button, but {shares:and}.",
    "Las fichas sobrantes van a los ganadores desde la izquierda del botón, pero {shares:and}.",
)
SPLIT_CHIP = Message(
    "pot.odd-chip/left",
    "The record splits a chip between the winners. At a table it goes whole to the first winner left of the button.",
    "El registro parte una ficha entre los ganadores. En la mesa va entera al primer ganador a la izquierda del botón.",
    "note",
)
UNCALLED_BET_PAID = Message(
    "pot.uncalled/returned",
    "The part of a bet that nobody matched goes back to the bettor, but {shares:and}.",
    "La parte de una apuesta que nadie igualó vuelve a quien la hizo, pero {shares:and}.",
)
SPLIT_IN_CHIPS = Message(
    "pot.odd-chip/smallest",
    "The pot is split unevenly, as it must be if the smallest chip in play is {chip:chips}.",
    "El pozo se divide en partes desiguales, como corresponde si la ficha más chica en juego es de {chip:chips}.",
    "note",
)
FEES_SHARED_UNEVENLY = Message(
    "pot.award/uneven-fees",
    "The site shared its fees of {fees:chips} unevenly among the winners: {shares:and}.",
    "El sitio repartió sus comisiones de {fees:chips} en partes desiguales entre los ganadores: {shares:and}.",
    "note",
)
PAID_AND_EVEN = Text(
    "{seat:seat} is paid {paid:chips} rather than {due:chips}", "{seat:seat} cobra {paid:chips} en vez de {due:chips}"
)
RAKE_IN_CHIPS = Message(
    "fee.rake/whole-chips",
    "The house takes {rake:chips} rather than {exact:chips}, as it must if the smallest chip in play is {chip:chips}.",
    "La casa cobra {rake:chips} en vez de {exact:chips}, como corresponde si la ficha más chica en juego es de "
    "{chip:chips}.",
    "note",
)
RAKE_NOT_WHOLE_CHIPS = Message(
    "fee.rake/whole-chips",
    "Rake is rounded down to whole chips of {chip:chips}, so the house may take {most:chips}, not {rake:chips}.",
    "La comisión se redondea para abajo a fichas de {chip:chips}, así que la casa puede cobrar {most:chips}, no "
    "{rake:chips}.",
)
FITS_NO_WINNERS = Message(
    "pot.award/unseen",
    "Some cards were not seen, and whoever won, this payout does not come to the pots. After rake they hold "
    "{pots:and}, from the main pot up.",
    "Hay cartas que no se vieron, y gane quien gane, este pago no coincide con los pozos. Sin la comisión tienen "
    "{pots:and}, empezando por el principal.",
)
CHIPS = Text("{chips:chips}", "{chips:chips}")
WINNERS_FOR_EACH_POT = Message(
    "pot.award/unseen",
    "Name the winners of each pot. This hand has {pots:# pot|# pots}.",
    "Indicá los ganadores de cada pozo. Esta mano tiene {pots:# pozo|# pozos}.",
    "impossible",
)
WINNERS_DISAGREE = Message(
    "pot.award/unseen",
    "Those winners contradict each other: whoever wins a pot also wins each side pot that they are in.",
    "Esos ganadores se contradicen: quien gana un pozo gana también cada pozo secundario del que participa.",
    "impossible",
)
CANNOT_WIN_THAT_POT = Message(
    "pot.award/unseen",
    "{seat:Seat} cannot win pot {pot}, counting the main pot as 1: that hand is not in it, or a shown hand beats it.",
    "{seat:Seat} no puede ganar el pozo {pot}, contando el principal como 1: no participa de él, o una mano mostrada "
    "le gana.",
    "impossible",
)
