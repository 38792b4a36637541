"""What a drill can ask of a table. The right option is always read from the rules; only the wrong ones are made up."""

from collections.abc import Iterable

from tallador.practice.drill import Choice, Drill, distinct, elsewhere
from tallador.projections.seat_order import left_of
from tallador.projections.table import Table
from tallador.rules.commands import Act, Lineup
from tallador.rules.hand.betting import judge_move
from tallador.rules.hand.options import Options
from tallador.rules.hand.reasons import why_these_options, why_this_turn
from tallador.rules.ruling import Ruling
from tallador.rules.session.button import lineup_faults, next_lineup
from tallador.text.words import Text

_WHO_OPENS = Text("Who acts first in this round?", "¿Quién habla primero en esta ronda?")
_LEAST_BET = Text("What is the least you may bet?", "¿Cuánto es lo mínimo que podés apostar?")
_LEAST_RAISE = Text("You want to raise. What is the least total?", "Querés subir. ¿A cuánto, como mínimo?")
_MOST = Text("What is the highest total you may go to?", "¿Hasta qué total podés llegar, como máximo?")
_TO_CALL = Text("How many more chips does it take you to call?", "¿Cuántas fichas más necesitás para igualar?")
_WHICH_MOVES = Text("It is your turn. What is open to you?", "Es tu turno. ¿Qué jugadas tenés?")
_NEXT_HAND = Text(
    "The table shows the last hand's button and blinds. Where do they go in the next?",
    "La mesa muestra el botón y las ciegas de la última mano. ¿Adónde van en la próxima?",
)

_SEAT = Text("Seat {seat}", "El asiento {seat}")
_UNITS = Text("{chips:# unit|# units}", "{chips:# unidad|# unidades}")
_MOVES = {
    (True, True): Text(
        "Fold, call {call:chips}, or raise to {least:chips} or more",
        "Retirarme, igualar {call:chips} o subir a {least:chips} o más",
    ),
    (True, False): Text("Fold or call {call:chips}, with no raise", "Retirarme o igualar {call:chips}, sin subir"),
    (False, True): Text(
        "Fold, check, or raise to {least:chips} or more", "Retirarme, pasar o subir a {least:chips} o más"
    ),
    (False, False): Text("Fold or check, with no raise", "Retirarme o pasar, sin subir"),
}
_PLACES = Text(
    "Button on {button}, small blind on {small}, big blind on {big}",
    "Botón en el {button}, ciega chica en el {small}, ciega grande en el {big}",
)
_DEAD_PLACES = Text(
    "Button on {button}, no small blind, big blind on {big}",
    "Botón en el {button}, sin ciega chica, ciega grande en el {big}",
)
_PLACED = Text("{button} {blinds}", "{button} {blinds}")
_WHY_PLACED = {
    "button.move": Text("The button moves on by one player.", "El botón avanza un jugador."),
    "button.moving": Text(
        "The button is placed first, on the next player who is present.",
        "Primero se ubica el botón, en el siguiente jugador presente.",
    ),
    "button.dead": Text(
        "The last small blind is not there to take the button, so it stays, and nobody escapes a big blind.",
        "La última ciega chica no está para recibir el botón, así que no se mueve y nadie se salva de la grande.",
    ),
    "blind.post": Text("The next two players post the blinds.", "Los dos jugadores siguientes ponen las ciegas."),
    "blind.dead-small": Text(
        "The player who owed the small blind has gone, so this hand has only a big one.",
        "Quien debía la ciega chica se fue, así que esta mano tiene solo la grande.",
    ),
}
_WHY_CALL = Text(
    "The bet is {bet:chips} and you have {in_front:chips} in, so a call adds {call:chips}.",
    "La apuesta es {bet:chips} y ya pusiste {in_front:chips}, así que para igualar agregás {call:chips}.",
)
_WHY_MOST = Text(
    "Your only limit is your own chips, which reach {most:chips}.",
    "Tu único límite son tus fichas, que llegan a {most:chips}.",
)

Places = tuple[int, int | None, int]


def who_opens(table: Table) -> Drill:
    button, turn = table.button, table.turn
    assert button.seat and button.small and button.big
    if turn.street == "preflop":
        wrong = [(button.small, "flop_order_too_soon"), (button.big, "big_blind_first"), (button.seat, "button_first")]
    else:
        wrong = [(left_of(turn.live, button.big), "preflop_order_kept"), (button.seat, "button_first")]
        wrong += [(seat, "folded_seat") for seat in (button.small, button.big) if seat not in turn.live]
    right, *others = [Choice(seat, _SEAT.of(seat=seat), why) for seat, why in [(turn.queue[0], None), *wrong]]
    return Drill(table, "to_act", _WHO_OPENS.of(), distinct(right, others), [why_this_turn(table, turn.queue[0])])


def least(table: Table, last_round: int = 0) -> Drill:
    options, bet = _options(table), table.reopen.bet
    wrong = [(_options(elsewhere(table)).least, "other_rulebook")]
    if bet:
        wrong += [(2 * bet, "wrong_bet"), (bet + 1, "any_chip_more")]
    else:
        wrong += [(table.terms.small_blind, "from_small_blind"), (last_round or options.least, "last_round")]
    wrong.append((bet + table.pot.total, "pot_as_minimum"))
    question = _LEAST_RAISE if bet else _LEAST_BET
    return _yours(table, "least", question, _amounts(options.least, wrong), why_these_options(table, options))


def most(table: Table) -> Drill:
    options = _options(table)
    rivals = min(Options(table, seat).most for seat in table.turn.with_chips)
    wrong = [
        (table.seats.stack(options.seat), "front_left_out"),
        (table.pot.total, "cap_at_pot"),
        (rivals, "cap_at_rival"),
    ]
    too_much = Act(options.seat, options.moves[-1], options.most + 1)
    drill = _yours(table, "most", _MOST, _amounts(options.most, wrong), judge_move(table, too_much, 0))
    drill.explanation = _WHY_MOST.of(most=options.most)
    return drill


def to_call(table: Table) -> Drill:
    options, bet, terms = _options(table), table.reopen.bet, table.terms
    wrong = [(bet, "forgotten_blind"), (bet - terms.small_blind, "other_blind"), (bet - terms.big_blind, "other_blind")]
    rulings = judge_move(table, Act(options.seat, "call", bet + 1), 0)
    drill = _yours(table, "to_call", _TO_CALL, _amounts(options.to_call, wrong), rulings)
    drill.explanation = _WHY_CALL.of(call=options.to_call, **drill.numbers)
    return drill


def which_moves(table: Table, wrong: Iterable[tuple[int, int | None, str]]) -> Drill:
    """Each wrong option is the chips to call, the least raise if there is one, and its mistake."""
    options = _options(table)
    right, *others = [
        Choice((call, to), _MOVES[call > 0, to is not None].of(call=call, least=to), why)
        for call, to, why in [(*_moves(options), None), *wrong, (*_moves(_options(elsewhere(table))), "other_rulebook")]
    ]
    return _yours(table, "moves", _WHICH_MOVES, distinct(right, others), why_these_options(table, options))


def next_hand(table: Table) -> Drill:
    due, last, present = next_lineup(table), table.button, table.seats.occupied
    assert last.seat is not None

    def after(button: int) -> Places:
        return button, left_of(present, button), left_of(present, left_of(present, button))

    wrong: list[tuple[Places, str | None]] = [(_places(next_lineup(elsewhere(table))), "other_rulebook")]
    if last.small is not None and last.small not in present:
        wrong.append((after(last.small), "button_to_empty_seat"))
    if due.button != last.seat:
        wrong.append((after(last.seat), "button_stays"))
    wrong.append((after(left_of(present, due.button)), "button_jumps"))
    if due.small is not None:
        wrong.append(((due.button, None, due.small), "needless_dead_blind"))
    right, *others = [
        Choice(at, (_PLACES if at[1] else _DEAD_PLACES).of(button=at[0], small=at[1], big=at[2]), why)
        for at, why in [(_places(due), None), *wrong]
    ]
    # The rules give their reasons only when they object, so they are shown a wrong button, then wrong blinds.
    button = _objection(table, due, (due.big, due.small, due.big))
    blinds = _objection(table, due, (due.button, due.big, left_of(present, due.big)))
    why = _PLACED.of(button=_WHY_PLACED[button.rule], blinds=_WHY_PLACED[blinds.rule])
    return Drill(table, "lineup", _NEXT_HAND.of(), distinct(right, others), [button, blinds], explanation=why)


def _objection(table: Table, due: Lineup, places: Places) -> Ruling:
    return lineup_faults(table, Lineup(due.seats, due.stacks, *places))[0]


def _places(lineup: Lineup) -> Places:
    return lineup.button, lineup.small, lineup.big


def _options(table: Table) -> Options:
    return Options(table, table.turn.queue[0])


def _moves(options: Options) -> tuple[int, int | None]:
    return options.to_call, options.least if options.may_raise else None


def _amounts(right: int, wrong: Iterable[tuple[int, str]]) -> list[Choice]:
    first, *others = [Choice(chips, _UNITS.of(chips=chips), why) for chips, why in [(right, None), *wrong]]
    return distinct(first, others)


def _yours(table: Table, asks: str, question: Text, choices: list[Choice], rulings: list[Ruling]) -> Drill:
    seat, reopen = table.turn.queue[0], table.reopen
    numbers = {
        "bet": reopen.bet,
        "full": reopen.full_raise,
        "growth": reopen.growth_since_acting(seat),
        "in_front": table.pot.in_front(seat),
        "pot": table.pot.total,
        "big": table.terms.big_blind,
    }
    return Drill(table, asks, question.of(), choices, rulings, seat, numbers)
