"""The words of a poker table, in Spanish and English. They are written here without capitals or accents."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from tallador.events.rulebooks import RULEBOOKS

_SIGNS: Final = str.maketrans("’´`‘–—‐‑−\t", "''''----- ")  # noqa: RUF001


def folded(text: str) -> str:
    """Without case or accents, and of the same length, so that a place in it is a place in the original."""
    return (text.lower() if text.isascii() else "".join(map(_plain, text))).translate(_SIGNS)


@lru_cache(maxsize=1024)
def _plain(letter: str) -> str:
    return " " if letter.isspace() else unicodedata.normalize("NFD", letter)[0].lower()[0]


def _phrases(kinds: dict[str, str]) -> dict[str, str]:
    return {phrase.strip(): kind for kind, phrases in kinds.items() for phrase in phrases.split(",")}


def any_of(phrases: dict[str, str]) -> re.Pattern[str]:
    """Matches the longest phrase that a text starts with."""
    return re.compile(f"(?:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})(?![a-z'])")


# What a player does. It follows a name.
VERBS: Final = _phrases(
    {
        "fold": """fold, folds, folded, foldea, foldean, foldeo, foldear, se tira, se tiran, se tiro, tira, tiran,
            tiro, tirarse, se retira, se retiran, se retiro, retira, retiro, retirarse, no va, no van, no ve,
            no paga, se va al mazo, se van al mazo, al mazo, abandona, se baja""",
        "check": """check, checks, checked, chequea, chequean, chequeo, chequear, checkea, checkean, checa, pasa,
            pasan, paso, pasar, pasaron, toca la mesa, hace check""",
        "call": """call, calls, called, limp, limps, limped, flats, completes, paga, pagan, pago, pagar, pagaron,
            iguala, igualan, igualo, igualar, ve, ven, lo ve, limpea, limpean, completa, callea, hace call""",
        "puts": "puts, puts in, pone, puso, mete",
        "makes": "makes it, make it, made it",
        "bet": "bet, bets, leads, leads out, apuesta, aposto, apostar, betea, lidera",
        "open": "opens, open, opened, abre, abrio",
        "raise": """raise, raises, raised, reraise, reraises, re-raise, re-raises, reraised, 3bets, 3-bets, 4bets,
            4-bets, check-raises, sube, subio, subir, subida, resube, resubio, re-sube, vuelve a subir, revira,
            reviro, aumenta, raisea, reraisea, hace raise""",
        "all_in": """all-in, all in, allin, goes all-in, goes all in, went all-in, went all in, is all-in,
            is all in, moves all-in, moves all in, shoves, shoved, jams, pushes, va el resto, va al resto,
            va con el resto, el resto, resto, va su resto, va por el resto, se juega el resto, juega el resto,
            echa el resto, pone el resto, tira el resto, manda el resto, va all-in, va all in, va allin,
            se va all-in, se va all in, fue all-in, fue all in, queda all-in, queda all in, esta all-in,
            esta all in, hace all-in, hace all in, va con todo, va todo, pushea, se juega todo, van all-in,
            van all in, van el resto, go all-in, go all in""",
        "small": """small blind, small, sb, posts small blind, posts the small blind, posts sb, is the small blind,
            ciega chica, ciega pequena, chica, pone la ciega chica, pone ciega chica, pone la chica,
            pone la ciega pequena, es la ciega chica, es ciega chica, paga la ciega chica""",
        "big": """big blind, big, bb, posts big blind, posts the big blind, posts bb, is the big blind,
            ciega grande, grande, pone la ciega grande, pone ciega grande, pone la grande, es la ciega grande,
            es ciega grande, paga la ciega grande""",
        "ante": "ante, antes, posts ante, posts the ante, pone el ante, pone ante",
        "table_ante": "table ante, big blind ante, ante de la mesa, ante de ciega grande",
        "straddle": "straddle, straddles, posts straddle, posts a straddle, pone straddle, hace straddle",
        "live": "live blind, posts a live blind, ciega viva, pone ciega viva",
        "dead": "dead blind, posts a dead blind, ciega muerta, pone ciega muerta",
        "has": "has, had, holds, with, starts with, tiene, tenia, con, lleva, empieza con",
        "hole": "cards, hole cards, is dealt, dealt, receives, cartas, recibe, recibio, mano",
        "stack": "stack, stacks, chips, fichas, pila",
        "button": "button, btn, dealer, has the button, is the button, on the button, boton, es el boton, tiene el "
        "boton",
        "show": """shows, show, showed, tables, turns over, muestra, muestran, mostro, ensena, da vuelta, revela,
            descubre""",
        "muck": """mucks, muck, mucked, mucks hand, does not show, doesn't show, muckea, no muestra, descarta,
            tira las cartas, tira sin mostrar, se tira sin mostrar, descarta sin mostrar""",
        "win": """wins, win, won, collects, collected, is paid, was paid, paid, gets, takes, is awarded, split,
            splits, chop, gana, ganan, gano, cobra, cobran, cobro, se lleva, se llevo, se llevan, se le paga,
            se le pago, se le pagan, se le pagaron, dividen, reparten, empatan""",
        "return": """gets back, takes back, is returned, returned, return, recupera, se le devuelve,
            se le devuelven, se le devolvio, devolucion, devuelve""",
        "final": "ends with, finishes with, final stack, termina con, termino con, queda con, stack final, fichas "
        "finales",
        "cash_out": "cash out, cash-out, cashes out",
        "buy": """buys, buy, rebuys, rebuy, buys in, adds, adds on, tops up, bought, compra, recompra, compro,
            recompro, recarga, agrega""",
        "join": "sits down, sits, joins, arrives, se sienta, se sento, entra, llega, se suma",
        "wait": "waits, waiting, sits out, espera, en espera, no juega",
        "leave": """leaves, leaves the table, left, stands up, is eliminated, busts, se levanta, se levanto,
            deja la mesa, se va de la mesa, se fue de la mesa, se retira de la mesa, abandona la mesa,
            queda eliminado, eliminado""",
        "gone": "se va, se van, se fue, sale",
        "empty": "empty, is empty, vacant, vacio, esta vacio, libre, vacante",
        "fee": """seat fee, fee, pays seat fee, pays a seat fee, pays fee, derecho de asiento, derecho,
            paga derecho, paga derecho de asiento, paga el derecho de asiento""",
    }
)

# What is said of the table. It opens a statement.
HEADINGS: Final = _phrases(
    {
        "hand": "hand, next hand, new hand, mano, nueva mano, otra mano, siguiente mano, mano siguiente",
        "table": "table, new table, session, new session, mesa, nueva mesa, otra mesa, sesion, nueva sesion",
        "rulebook": "rulebook, rules, reglamento, reglas",
        "blinds": "blinds, stakes, ciegas, ciega, luces",
        "ante": "ante, antes",
        "button": "button, btn, dealer, dealer button, boton, el boton, the button, dead button, boton muerto",
        "small": "small blind, sb, ciega chica, ciega pequena",
        "big": "big blind, bb, ciega grande",
        "no_small": """no small blind, dead small blind, dead small, small blind dead, sin ciega chica,
            ciega chica muerta, no hay ciega chica""",
        "roster": "stacks, stack, players, seats, chips, fichas, jugadores, asientos, starting stacks, fichas "
        "iniciales",
        "finals": "final stacks, finishing stacks, fichas finales, stacks finales, al final, quedan",
        "stage": "preflop, pre-flop, pre flop, antes del flop, showdown, show down, fin, end, reparto, deal",
        "flop": "flop, sale el flop, el flop, the flop",
        "turn": "turn, cuarta, cuarta carta, sale el turn, el turn, the turn",
        "river": "river, quinta, quinta carta, sale el river, el river, the river",
        "board": "board, comunitarias, cartas comunitarias, community cards",
        "burn": """burn a card, burns a card, se quema una carta, quema una carta, se quema una, burn, burns,
            burned, burn card, quema, se quema, quemada, carta quemada""",
        "no_burn": """no burn, without a burn, without burn, no card burned, sin quemar, sin quema, no se quema,
            no se quemo, no quema""",
        "runs": "runs, run it, run-outs, tiradas",
        "hole": "cards, cartas, cartas de, dealt to",
        "no_rake": "no rake, sin comision, sin rake",
        "win": """se le paga el pozo a, se paga el pozo a, el pozo es para, el pozo va a, pagado, pot paid to,
            paga a, el tallador paga a, se paga, se pago, paid, paid to, pot to, pot goes to, winner, winners,
            payout, pago a, se paga a, se le paga a, se pago a, se le pago a, pagado a, pozo para, el pozo para,
            bote para, ganador, ganadora, ganadores""",
        "return": "returned to, return to, se devuelve a, se le devuelve a, devuelto a, devolucion a",
        "rake": "rake, the house takes, house takes, comision, la casa cobra, la casa retiene, casa",
        "min_buy_in": "minimum buy-in, min buy-in, minimum buy in, min buy in, compra minima",
        "min_rebuy": "minimum rebuy, min rebuy, recompra minima",
        "max_buy_in": "maximum buy-in, max buy-in, maximum buy in, max buy in, compra maxima",
        "seat_fee": "seat fee, derecho de asiento, derecho de mesa",
        "minutes": "duration, length, duracion",
        "start": "start, started, session start, inicio, comienzo, inicio de la sesion, apertura",
        "time": "time, clock, hora",
        "terms": "terms, condiciones",
        "gap": "gap, hands missing, salto, faltan manos",
        "pot": "pot, total pot, pozo, bote, pozo total",
        "remark": """note, notes, comment, date, room, casino, nota, notas, comentario, observacion, observaciones,
            obs, fecha, sala, croupier, crupier, tallador, supervisor, reclamo, disputa, dispute""",
    }
)

EVERYONE: Final = frozenset(
    _phrases(
        {
            "": """all, everyone, everybody, both, everyone else, the rest, the others, all others, rest, todos, todas,
            ambos, los dos, el resto, resto, los demas, todos los demas"""
        }
    )
)

RULEBOOK_NAMES: Final = _phrases(
    {
        **{name: name for name in RULEBOOKS},
        "caba": "caba, ciudad, city, capital",
        "pba": "pba, provincia, province, iplyc",
        "standard": "standard, estandar",
        "": "both, ambos",
    }
)

RANKS: Final = _phrases(
    {
        "A": "a, as, ace", "K": "k, rey, king", "Q": "q, dama, reina, queen", "J": "j, jota, jack",
        "T": "t, 10, diez, ten", "9": "9, nueve, nine", "8": "8, ocho, eight", "7": "7, siete, seven",
        "6": "6, seis, six", "5": "5, cinco, five", "4": "4, cuatro, four", "3": "3, tres, three", "2": "2, dos, two",
    }
)  # fmt: skip
SUITS: Final = _phrases(
    {
        "s": "picas, pica, pique, piques, spades",
        "h": "corazones, corazon, hearts",
        "d": "diamantes, diamante, rombos, diamonds",
        "c": "treboles, trebol, clubs",
    }
)
