"""What the rules say about turns and bets."""

from tallador.rules.ruling import Message
from tallador.text.words import Text

_TURN = ("It is seat {due_seat}'s turn, not seat {seat}'s.", "Es el turno del asiento {due_seat}, no del {seat}.")
OPENS_OUT_OF_TURN = Message("turn.order/opens", *_TURN)
OUT_OF_TURN = Message("turn.order/rest", *_TURN)
NOBODY_TO_ACT = Message(
    "turn.order/rest",
    "Seat {seat} may not act: this round of betting is over.",
    "El asiento {seat} no puede hablar: esta ronda de apuestas terminó.",
)
NEEDLESS_CHECK = Message(
    "turn.order/needless-check",
    "Seat {seat} is not asked to act, since it owes nothing and nobody else has chips. Its check changes nothing.",
    "El asiento {seat} no tiene que hablar, porque no debe nada y nadie más tiene fichas. Que pase no cambia nada.",
    "note",
)
FOLDED_ALL_IN = Message(
    "turn.order/forced-all-in",
    "Seat {seat} is all-in on a forced bet, and has no turn. Its hand is folded, as sites do to one who sits out.",
    "El asiento {seat} está all-in por una apuesta obligatoria y no tiene turno. Se le retira la mano, como hacen los "
    "sitios con quien está ausente.",
    "note",
)
OUT_OF_THE_BETTING = Message(
    "turn.order/rest",
    "Seat {seat} may not act: it has folded or is all-in.",
    "El asiento {seat} no puede hablar: ya se retiró o está all-in.",
    "impossible",
)
OPENS_PREFLOP = Message(
    "turn.order/opens",
    "Seat {seat} opens: before the flop, the first to act is left of the big blind.",
    "Abre el asiento {seat}: antes del flop habla primero quien está a la izquierda de la ciega grande.",
)
_OPENS = (
    "Seat {seat} opens: it is the first player still betting, left of the button.",
    "Abre el asiento {seat}: es el primero a la izquierda del botón que sigue apostando.",
)
OPENS_FLOP = Message("turn.order/opens", *_OPENS)
OPENS_LATER = Message("turn.order/rest", *_OPENS)
NEXT_IN_TURN = Message(
    "turn.order/rest",
    "Seat {seat} is the next player, clockwise, who has still to act.",
    "El asiento {seat} es el siguiente, en sentido horario, que todavía debe hablar.",
)

MUST_ANSWER_BET = Message(
    "move.available/facing",
    "Seat {seat} faces a bet of {bet:chips}, so may not check or open the betting. It may {ways:or}.",
    "El asiento {seat} enfrenta una apuesta de {bet:chips}, así que no puede pasar ni abrir. Puede {ways:or}.",
)
NO_BET_TO_ANSWER = Message(
    "move.available/facing",
    "Seat {seat} has no bet to call or raise. It may {ways:or}.",
    "El asiento {seat} no tiene ninguna apuesta que igualar ni subir. Puede {ways:or}.",
)
BLIND_IS_A_BET = Message(
    "move.available/big-blind-check",
    "Seat {seat}'s blind counts as a bet, and nobody has raised it. It may {ways:or}.",
    "La ciega del asiento {seat} cuenta como apuesta, y nadie la subió. Puede {ways:or}.",
)
BLIND_MAY_RAISE = Message(
    "move.available/big-blind-raise",
    "Seat {seat}'s blind has only been called, so it may check or raise.",
    "La ciega del asiento {seat} solo fue igualada, así que puede pasar o subir.",
)
WRONG_CALL = Message(
    "move.available/facing",
    "A call takes seat {seat} to {due:chips}, not to {to:chips}.",
    "Al igualar, el asiento {seat} llega a {due:chips}, no a {to:chips}.",
)
NO_AMOUNT = Message(
    "record.value/amount",
    "A bet or raise needs its total for the round, and a check or fold takes none.",
    "Una apuesta o subida necesita su total de la ronda; pasar o retirarse no lleva monto.",
    "impossible",
)
NOT_REALLY_ALL_IN = Message(
    "record.value/all-in",
    "Seat {seat} is said to be all-in at {to:chips}, and its chips reach {most:chips}.",
    "El registro dice que el asiento {seat} está all-in con {to:chips}, y sus fichas llegan a {most:chips}.",
    "note",
)
ON_A_BREAK = Message(
    "move.available/absent",
    "Seat {seat} is on a break, so only checks or folds.",
    "El asiento {seat} está en una pausa, así que solo pasa o se retira.",
)
LEAVING = Message(
    "move.available/absent",
    "Seat {seat} has left the table, so folds at its turn.",
    "El asiento {seat} se levantó de la mesa, así que se retira en su turno.",
)

BET_TOO_SMALL = Message(
    "bet.minimum/big-blind",
    "Seat {seat} may not bet {to:chips}. A bet is at least the big blind, {least:chips}, unless it is all-in.",
    "El asiento {seat} no puede apostar {to:chips}. La apuesta mínima es la ciega grande, {least:chips}, salvo all-in.",
)
LEAST_BET = Message(
    "bet.minimum/big-blind",
    "A bet is at least the big blind, {least:chips}, unless it is all-in.",
    "La apuesta mínima es la ciega grande, {least:chips}, salvo all-in.",
)

_TOO_SMALL = (
    "Seat {seat} may not raise to {to:chips}. The bet is {bet:chips} and a full raise adds {full_raise:chips}, "
    "so the least is {least:chips}, unless it is all-in.",
    "El asiento {seat} no puede subir a {to:chips}. La apuesta es {bet:chips} y una subida completa agrega "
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
    "Seat {seat} can reach {most:chips} at most with its chips, not {to:chips}.",
    "Con sus fichas, el asiento {seat} llega como máximo a {most:chips}, no a {to:chips}.",
)
TOO_SHORT_TO_RAISE = Message(
    "bet.maximum/stack",
    "Seat {seat} may not raise. Its chips reach {most:chips} and the bet is {bet:chips}. It may {ways:or}.",
    "El asiento {seat} no puede subir. Sus fichas llegan a {most:chips} y la apuesta es {bet:chips}. Puede {ways:or}.",
)

_CLOSED = (
    "Seat {seat} may not raise. The bet has grown by {growth:chips} since it acted, and a full raise is "
    "{full_raise:chips}. It may {ways:or}.",
    "El asiento {seat} no puede subir. La apuesta creció {growth:chips} desde que habló, y una subida completa es "
    "{full_raise:chips}. Puede {ways:or}.",
)
NOT_REOPENED = Message("raise.not-reopened/acted", *_CLOSED)
NOT_REOPENED_AFTER_CHECK = Message("raise.not-reopened/checked", *_CLOSED)
NOT_ADDED_UP = Message(
    "raise.not-reopened/add-up",
    "Seat {seat} may not raise. Short all-ins have added {growth:chips} since it acted, but at this table only one "
    "full raise of {full_raise:chips} reopens the betting. Neither rulebook settles this. It may {ways:or}.",
    "El asiento {seat} no puede subir. Varios all-in cortos sumaron {growth:chips} desde que habló, pero en esta mesa "
    "solo reabre una subida completa de {full_raise:chips}. Ningún reglamento lo resuelve. Puede {ways:or}.",
)
ADDED_UP = Message(
    "raise.not-reopened/add-up",
    "Seat {seat} may raise only because short all-ins add up: {growth:chips} since it acted, and a full raise is "
    "{full_raise:chips}. Neither rulebook settles this.",
    "El asiento {seat} puede subir solo porque los all-in cortos se suman: {growth:chips} desde que habló, y una "
    "subida completa es {full_raise:chips}. Ningún reglamento lo resuelve.",
    "note",
)
_ALONE = (
    "Seat {seat} may not raise: every other player in the hand is all-in. It may {ways:or}.",
    "El asiento {seat} no puede subir: todos los demás en la mano están all-in. Puede {ways:or}.",
)
ONE_OPPONENT_ALL_IN = Message("raise.no-opponent/one", *_ALONE)
ALL_OPPONENTS_ALL_IN = Message("raise.no-opponent/several", *_ALONE)

WAYS = {
    "fold": Text("fold", "retirarse"),
    "check": Text("check", "pasar"),
    "call": Text("call {to_call:chips}", "igualar {to_call:chips}"),
    "bet": Text("bet {least:chips} to {most:chips}", "apostar de {least:chips} a {most:chips}"),
    "raise": Text("raise to between {least:chips} and {most:chips}", "subir a entre {least:chips} y {most:chips}"),
}
