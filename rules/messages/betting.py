"""What the rules say about turns and bets."""

from tallador.rules.ruling import Message
from tallador.text.words import Text

_TURN = ("It is {due_seat:seat}'s turn, not {seat:seat}'s.", "Es el turno de {due_seat:seat}, no de {seat:seat}.")
OPENS_OUT_OF_TURN = Message("turn.order/opens", *_TURN)
OUT_OF_TURN = Message("turn.order/rest", *_TURN)
NOBODY_TO_ACT = Message(
    "turn.order/rest",
    "{seat:Seat} may not act: this round of betting is over.",
    "{seat:Seat} no puede hablar: esta ronda de apuestas terminó.",
)
NEEDLESS_CHECK = Message(
    "turn.order/needless-check",
    "{seat:Seat} owes nothing and nobody else has chips, so is not asked to act. The check changes nothing.",
    "{seat:Seat} no tiene que hablar, porque no debe nada y nadie más tiene fichas. Que pase no cambia nada.",
    "note",
)
FOLDED_ALL_IN = Message(
    "turn.order/forced-all-in",
    "{seat:Seat} is all-in on a forced bet, and has no turn. The hand is folded, as sites do to one who sits out.",
    "{seat:Seat} está all-in por una apuesta obligatoria y no tiene turno. Se le retira la mano, como hacen los "
    "sitios con quien está ausente.",
    "note",
)
OUT_OF_THE_BETTING = Message(
    "turn.order/rest",
    "{seat:Seat} has folded or is all-in, so may not act.",
    "{seat:Seat} no puede hablar: ya se retiró o está all-in.",
    "impossible",
)
OPENS_PREFLOP = Message(
    "turn.order/opens",
    "{seat:Seat} opens: before the flop, the first to act is left of the big blind.",
    "Abre {seat:seat}: antes del flop habla primero quien está a la izquierda de la ciega grande.",
)
_OPENS = (
    "{seat:Seat} opens, as the first player still betting, left of the button.",
    "Abre {seat:seat}: es quien sigue apostando más cerca del botón, por su izquierda.",
)
OPENS_FLOP = Message("turn.order/opens", *_OPENS)
OPENS_LATER = Message("turn.order/rest", *_OPENS)
NEXT_IN_TURN = Message(
    "turn.order/rest",
    "{seat:Seat} is the next player, clockwise, who has still to act.",
    "{seat:Seat} es quien sigue, en sentido horario, entre quienes deben hablar.",
)

MUST_ANSWER_BET = Message(
    "move.available/facing",
    "{seat:Seat} faces a bet of {bet:chips}, so may not check or open the betting. {seat:Seat} may {ways:or}.",
    "{seat:Seat} enfrenta una apuesta de {bet:chips}, así que no puede pasar ni abrir. Puede {ways:or}.",
)
NO_BET_TO_ANSWER = Message(
    "move.available/facing",
    "{seat:Seat} has no bet to call or raise. {seat:Seat} may {ways:or}.",
    "{seat:Seat} no tiene ninguna apuesta que igualar ni subir. Puede {ways:or}.",
)
BLIND_IS_A_BET = Message(
    "move.available/big-blind-check",
    "{seat:Seat}'s blind counts as a bet, and nobody has raised it. {seat:Seat} may {ways:or}.",
    "La ciega de {seat:seat} cuenta como apuesta, y nadie la subió. Puede {ways:or}.",
)
BLIND_MAY_RAISE = Message(
    "move.available/big-blind-raise",
    "{seat:Seat}'s blind has only been called, so {seat:seat} may check or raise.",
    "La ciega de {seat:seat} solo fue igualada, así que puede pasar o subir.",
)
WRONG_CALL = Message(
    "move.available/facing",
    "A call takes {seat:seat} to {due:chips}, not to {to:chips}.",
    "Al igualar, {seat:seat} llega a {due:chips}, no a {to:chips}.",
)
NO_AMOUNT = Message(
    "record.value/amount",
    "A bet or raise needs its total for the round, and a check or fold takes none.",
    "Una apuesta o subida necesita su total de la ronda; pasar o retirarse no lleva monto.",
    "impossible",
)
NOT_REALLY_ALL_IN = Message(
    "record.value/all-in",
    "{seat:Seat} is said to be all-in at {to:chips}, and has chips to reach {most:chips}.",
    "El registro dice que {seat:seat} está all-in con {to:chips}, y sus fichas llegan a {most:chips}.",
    "note",
)
ON_A_BREAK = Message(
    "move.available/absent",
    "{seat:Seat} is on a break, so only checks or folds.",
    "{seat:Seat} está en una pausa, así que solo pasa o se retira.",
)
LEAVING = Message(
    "move.available/absent",
    "{seat:Seat} has left the table, so folds in turn.",
    "{seat:Seat} se levantó de la mesa, así que se retira en su turno.",
)

BET_TOO_SMALL = Message(
    "bet.minimum/big-blind",
    "{seat:Seat} may not bet {to:chips}. A bet is at least the big blind, {least:chips}, unless it is all-in.",
    "{seat:Seat} no puede apostar {to:chips}. La apuesta mínima es la ciega grande, {least:chips}, salvo all-in.",
)
_COVERS = (
    "{seat:Seat} goes to {to:chips}, which is under the minimum. The site allows it, since no opponent has more.",
    "{seat:Seat} va a {to:chips}, que es menos que el mínimo. El sitio lo permite, porque ningún rival tiene más.",
)
SHORT_BET_COVERS = Message("bet.minimum/covers", *_COVERS, "note")
SHORT_RAISE_COVERS = Message("raise.minimum/covers", *_COVERS, "note")
BET_UNDER_THE_STATED = Message(
    "bet.minimum/stated",
    "{seat:Seat} may not bet {to:chips}. The table's minimum bet is {least:chips}, unless it is all-in.",
    "{seat:Seat} no puede apostar {to:chips}. La apuesta mínima de la mesa es {least:chips}, salvo all-in.",
)
LEAST_BET = Message(
    "bet.minimum/big-blind",
    "A bet is at least the big blind, {least:chips}, unless it is all-in.",
    "La apuesta mínima es la ciega grande, {least:chips}, salvo all-in.",
)

_TOO_SMALL = (
    "{seat:Seat} may not raise to {to:chips}. The bet is {bet:chips} and a full raise adds {full_raise:chips}, "
    "so the least is {least:chips}, unless it is all-in.",
    "{seat:Seat} no puede subir a {to:chips}. La apuesta es {bet:chips} y una subida completa agrega "
    "{full_raise:chips}, así que el mínimo es {least:chips}, salvo all-in.",
)
_LEAST = (
    "The bet is {bet:chips} and a full raise adds {full_raise:chips}, so a raise is to {least:chips} or more, "
    "unless it is all-in.",
    "La apuesta es {bet:chips} y una subida completa agrega {full_raise:chips}, así que se sube a {least:chips} o más, "
    "salvo all-in.",
)
_RAISE_CLAUSES = ("size", "after-short", "after-small-bet", "short-blind")
RAISE_TOO_SMALL = {clause: Message(f"raise.minimum/{clause}", *_TOO_SMALL) for clause in _RAISE_CLAUSES}
LEAST_RAISE = {clause: Message(f"raise.minimum/{clause}", *_LEAST) for clause in _RAISE_CLAUSES}

OVER_THE_STACK = Message(
    "bet.maximum/stack",
    "{seat:Seat} has chips to reach {most:chips} at most, not {to:chips}.",
    "Con sus fichas, {seat:seat} llega como máximo a {most:chips}, no a {to:chips}.",
)
TOO_SHORT_TO_RAISE = Message(
    "bet.maximum/stack",
    "{seat:Seat} may not raise, with chips to reach only {most:chips} when the bet is {bet:chips}. {seat:Seat} may "
    "{ways:or}.",
    "{seat:Seat} no puede subir. Sus fichas llegan a {most:chips} y la apuesta es {bet:chips}. Puede {ways:or}.",
)

_CLOSED = (
    "{seat:Seat} may not raise. The bet has grown by {growth:chips} since {seat:seat} acted, and a full raise is "
    "{full_raise:chips}. {seat:Seat} may {ways:or}.",
    "{seat:Seat} no puede subir. La apuesta creció {growth:chips} desde que habló, y una subida completa es "
    "{full_raise:chips}. Puede {ways:or}.",
)
NOT_REOPENED = Message("raise.not-reopened/acted", *_CLOSED)
NOT_REOPENED_AFTER_CHECK = Message("raise.not-reopened/checked", *_CLOSED)
NOT_ADDED_UP = Message(
    "raise.not-reopened/add-up",
    "{seat:Seat} may not raise. Short all-ins have added {growth:chips} since {seat:seat} acted, but at this table "
    "only one "
    "full raise of {full_raise:chips} reopens the betting. Neither rulebook settles this. {seat:Seat} may {ways:or}.",
    "{seat:Seat} no puede subir. Varios all-in cortos sumaron {growth:chips} desde que habló, pero en esta mesa "
    "solo reabre una subida completa de {full_raise:chips}. Ningún reglamento lo resuelve. Puede {ways:or}.",
)
ADDED_UP = Message(
    "raise.not-reopened/add-up",
    "{seat:Seat} may raise only because short all-ins add up: {growth:chips} since {seat:seat} acted, and a full "
    "raise is "
    "{full_raise:chips}. Neither rulebook settles this.",
    "{seat:Seat} puede subir solo porque los all-in cortos se suman: {growth:chips} desde que habló, y una "
    "subida completa es {full_raise:chips}. Ningún reglamento lo resuelve.",
    "note",
)
REOPENED = Message(
    "raise.not-reopened/acted",
    "{seat:Seat} may raise: the bet has grown by {growth:chips} since {seat:seat} acted, and here a full raise is "
    "{full_raise:chips}.",
    "{seat:Seat} puede subir: la apuesta creció {growth:chips} desde que habló, y acá una subida completa es "
    "{full_raise:chips}.",
)
_ALONE = (
    "{seat:Seat} may not raise: every other player in the hand is all-in. {seat:Seat} may {ways:or}.",
    "{seat:Seat} no puede subir: todos los demás en la mano están all-in. Puede {ways:or}.",
)
ONE_OPPONENT_ALL_IN = Message("raise.no-opponent/one", *_ALONE)
ALL_OPPONENTS_ALL_IN = Message("raise.no-opponent/several", *_ALONE)

ONLY_A_CALL = Message(
    "raise.no-opponent/only-a-call",
    "Every other player in the hand is all-in, so what {seat:seat} pushes is only a call, for {call:chips} in all.",
    "Todos los demás en la mano están all-in, así que lo que pone {seat:seat} solo iguala, hasta {call:chips}.",
    "note",
)
NOT_WHOLE_CHIPS = Message(
    "bet.whole-chips/smallest",
    "The smallest chip in play is {chip:chips}, so {to:chips} cannot be bet, unless it is all-in.",
    "La ficha más chica en juego es de {chip:chips}, así que no se puede apostar {to:chips}, salvo all-in.",
)

WAYS = {
    "fold": Text("fold", "retirarse"),
    "check": Text("check", "pasar"),
    "call": Text("call {to_call:chips}", "igualar {to_call:chips}"),
    "bet": Text("bet {least:chips} to {most:chips}", "apostar de {least:chips} a {most:chips}"),
    "raise": Text(
        "raise to between {least:chips} and {most:chips}", "subir a un total de entre {least:chips} y {most:chips}"
    ),
}
