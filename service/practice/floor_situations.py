"""What goes wrong at the practice table, whose chips are of 1, 5 and 25."""

from random import Random
from typing import Final, Literal

from tallador.events.incidents import BadDeal, ChipsAndWords, EarlyMove, EarlyStreet, ExposedCard, OutOfTurn
from tallador.events.opening.rulebooks import Book
from tallador.practice.drill import Drill, elsewhere
from tallador.practice.drill_table import DrillTable
from tallador.practice.floor_questions import Outcome, about, outcome_of, ruled
from tallador.practice.situations import BIG, FIRST, SMALL
from tallador.rules.commands import ApplyRemedy, CallFloor
from tallador.rules.floor.calls import ruling_due, ruling_on
from tallador.text.words import Text

_CALL: Final = ("call", None)
_ASKED: Final = (("ask", None), "asked_afterwards")
_KILLED: Final = (("dead_hand", None), "hand_killed")

_FACING = Text(
    "Facing a bet of {bet:chips}, {seat:seat} {act}.", "Frente a una apuesta de {bet:chips}, {seat:seat} {act}."
)
_ONE_CHIP = Text("puts out one chip of 25 in silence", "pone una sola ficha de 25 sin hablar")
_TWO_CHIPS = Text("puts out two chips of 25 together, in silence", "pone dos fichas de 25 juntas, sin hablar")
_FIVES = Text("puts out {fives} chips of 5 together, in silence", "pone {fives} fichas de 5 juntas, sin hablar")
_FIVES_AND_ONE = Text(
    "puts out {fives} chips of 5 and one of 1 together, in silence",
    "pone {fives} fichas de 5 y una de 1 juntas, sin hablar",
)
_TWO_MOTIONS = Text(
    "puts out {first:chips} in silence, goes back to the stack, and adds {more:chips}",
    "pone {first:chips} sin hablar, vuelve a su pila y agrega {more:chips}",
)
_WORDS_FIRST = Text(
    'says "call", and then puts out {fives} chips of 5', "dice «pago», y después pone {fives} fichas de 5"
)
_CHIPS_FIRST = Text(
    'puts out {fives} chips of 5, and only then says "call"', "pone {fives} fichas de 5, y recién después dice «pago»"
)
_EARLY = Text(
    "It is the turn of {skipped:seat}, and {seat:seat} raises to {to:chips} out of turn.",
    "Habla {skipped:seat}, y {seat:seat} sube a {to:chips} fuera de turno.",
)
_WAS_EARLY = Text(
    "Facing a bet of {bet:chips}, {seat:seat} raised to {to:chips} out of turn. The turn went back to {skipped:seat}, "
    "who {move}.",
    "Frente a una apuesta de {bet:chips}, {seat:seat} subió a {to:chips} fuera de turno. El turno volvió a "
    "{skipped:seat}, que {move}.",
)
_CALLED = Text("called", "igualó")
_RAISED = Text("raised to {to:chips}", "subió a {to:chips}")
_EXPOSED = Text(
    "While dealing, the dealer turns over the {nth} card of {seat:seat}. Nobody has acted.",
    "Al repartir, el tallador da vuelta la {nth} carta de {seat:seat}. Todavía no jugó nadie.",
)
_NTH = {1: Text("first", "primera"), 2: Text("second", "segunda")}
_WRONG_SEAT = Text(
    "After {moves:# move|# moves}, it comes out that the first card went to the wrong seat.",
    "Después de {moves:# jugada|# jugadas}, se advierte que la primera carta fue al asiento equivocado.",
)
_EARLY_TURN = Text(
    "The dealer burns and deals the turn while {seat:seat} is still to act. It is noticed at once.",
    "El tallador quema y da el turn cuando todavía falta que hable {seat:seat}. Se advierte enseguida.",
)


def _facing(book: Book, luck: Random, bet: int) -> DrillTable:
    """Four see the flop, and the first of them bets."""
    play = DrillTable(book, luck)
    play.see_the_flop([SMALL, BIG, FIRST, FIRST + 1])
    play.add(bet)
    return play


def _act(play: DrillTable, act: ChipsAndWords, told: Text, wrong: list[tuple[Outcome, str]]) -> Drill:
    done = told.of(fives=act.chips.count(5), first=act.pushed, more=act.more)
    return about(play.table, act, _FACING.of(bet=play.table.reopen.bet, seat=act.seat, act=done), wrong)


def _pushes(play: DrillTable, *chips: int) -> ChipsAndWords:
    return ChipsAndWords(seat=play.options.seat, pushed=sum(chips), chips=chips)


def one_chip(book: Book, luck: Random) -> Drill:
    play = _facing(book, luck, luck.randint(4, 12))
    wrong = [(("raise", 25), "chip_at_its_value"), (("raise", play.options.least), "change_taken_for_a_raise"), _ASKED]
    return _act(play, _pushes(play, 25), _ONE_CHIP, wrong)


def every_chip_needed(book: Book, luck: Random) -> Drill:
    play = _facing(book, luck, luck.randint(26, 33))
    wrong = [(("raise", 50), "chips_only_added"), (("raise", play.options.least), "change_taken_for_a_raise"), _ASKED]
    return _act(play, _pushes(play, 25, 25), _TWO_CHIPS, wrong)


def _short_raise(play: DrillTable, act: ChipsAndWords, told: Text) -> Drill:
    has_half_rule = play.table.rulebook.conventions.half_rule
    wrong: list[tuple[Outcome, str]] = [(outcome_of(ruling_on(elsewhere(play.table), act)), "other_full_raise")]
    if act.pushed < play.options.least:
        wrong.append((("raise", play.options.least), "under_half" if has_half_rule else "no_half_rule_here"))
        wrong += [(("raise", act.pushed), "short_raise_left"), (_CALL, "half_rule_forgotten")]
    else:
        wrong += [(_CALL, "full_raise_cut"), (("raise", play.options.least), "full_raise_cut")]
    return _act(play, act, told, [*wrong, _ASKED])


def half_as_much_again(book: Book, luck: Random) -> Drill:
    bet = luck.choice((10, 20, 30))
    play = _facing(book, luck, bet)
    return _short_raise(play, _pushes(play, *[5] * (3 * bet // 10)), _FIVES)


def one_chip_over(book: Book, luck: Random) -> Drill:
    fives = luck.randint(2, 5)
    play = _facing(book, luck, 5 * fives)
    return _short_raise(play, _pushes(play, *[5] * fives, 1), _FIVES_AND_ONE)


def string_bet(book: Book, luck: Random) -> Drill:
    bet, more = luck.choice((10, 15, 20)), luck.choice((25, 30, 50))
    play = _facing(book, luck, bet)
    wrong = [(("raise", bet + more), "both_motions"), (("raise", play.options.least), "second_motion_raises"), _KILLED]
    return _act(play, ChipsAndWords(seat=play.options.seat, pushed=bet, more=more), _TWO_MOTIONS, wrong)


def words_against_chips(book: Book, luck: Random) -> Drill:
    bet, chips_first = luck.choice((10, 15)), luck.random() < 0.5
    play, chips = _facing(book, luck, bet), (5,) * luck.randint(7, 10)
    act = ChipsAndWords(seat=play.options.seat, said="call", pushed=sum(chips), chips=chips, chips_first=chips_first)
    wrong = [(_CALL, "the_later_counts"), (("raise", act.pushed), "the_later_counts"), _ASKED, _KILLED]
    return _act(play, act, _CHIPS_FIRST if chips_first else _WORDS_FIRST, wrong)


def out_of_turn(book: Book, luck: Random) -> Drill:
    bet = luck.randint(4, 12)
    play = _facing(book, luck, bet)
    skipped, seat = play.table.turn.queue[:2]
    early, facts = (
        OutOfTurn(moves=(EarlyMove(seat, "raise", 4 * bet),)),
        {"skipped": skipped, "seat": seat, "to": 4 * bet},
    )
    wrong = [(_CALL, "early_raise_cut"), _KILLED]
    if ruling_on(play.table, early).remedy.kind != "back_up":
        return about(play.table, early, _EARLY.of(**facts), [(("binding", None), "never_binds_here"), *wrong])
    play.give(CallFloor(early))
    play.give(ApplyRemedy())
    raises = luck.random() < 0.5
    if raises:
        play.add(bet)
    else:
        play.stay()
    due = ruling_due(play.table)
    assert due is not None
    told = _WAS_EARLY.of(bet=bet, move=_RAISED.of(to=2 * bet) if raises else _CALLED, **facts)
    return ruled(
        play.table, due, told, [(("binding", None), "always_binds"), (("released", None), "never_binds"), *wrong]
    )


def exposed_card(book: Book, luck: Random) -> Drill:
    play = DrillTable(book, luck)
    nth: Literal[1, 2] = 1 if luck.random() < 0.7 else 2
    seat = play.seat_at(luck.randint(SMALL, FIRST + 1))
    wrong = [(("misdeal", None), "any_card_misdeals"), (("replace_card", None), "first_cards_replaced")]
    wrong += [(("stands", None), "seen_card_kept"), _KILLED]
    return about(play.table, ExposedCard(seat=seat, nth=nth), _EXPOSED.of(nth=_NTH[nth], seat=seat), wrong)


def first_card_to_the_wrong_seat(book: Book, luck: Random) -> Drill:
    play, moves = DrillTable(book, luck), luck.randint(1, 3)
    for _ in range(moves):
        luck.choice((play.stay, play.fold))()
    wrong = [
        (("misdeal", None), "misdeal_too_late"),
        (("stands", None), "too_late_too_soon"),
        (("void", None), "voided"),
    ]
    return about(play.table, BadDeal(fault="first_card"), _WRONG_SEAT.of(moves=moves), wrong)


def early_turn(book: Book, luck: Random) -> Drill:
    play = _facing(book, luck, luck.randint(4, 12))
    play.stay()
    luck.choice((play.stay, play.fold))()
    wrong = [
        (("stands", None), "early_card_kept"),
        (("dead_hand", None), "skipped_player_blamed"),
        (("void", None), "voided"),
    ]
    return about(play.table, EarlyStreet(), _EARLY_TURN.of(seat=play.options.seat), wrong)
