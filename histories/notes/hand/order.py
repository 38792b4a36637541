"""Puts what a story tells out of order into the order in which it was played."""

from dataclasses import replace
from itertools import pairwise
from typing import Final

from tallador.histories.notes.hand.betting import STREETS
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, ERRORS, WAGERS
from tallador.histories.notes.language.statement import RIVAL, Statement
from tallador.histories.notes.language.vocabulary import folded

_TOO_SOON: Final = ("early", "waiting")


def as_played(block: list[Statement]) -> list[Statement]:
    for arrange in (
        _with_the_bet_before_the_street,
        _with_the_bet_before_its_answer,
        _with_the_bet_before_the_wait,
        _with_the_setting_first,
        _with_the_street_first,
        _with_the_street_before_the_killing,
        _with_the_round_before_its_end,
        _with_a_street_for_the_bet,
        _with_a_bet_for_the_call,
        _with_the_all_in_before_the_hidden_chip,
    ):
        block = arrange(block)
    return block


def first_move(block: list[Statement]) -> int:
    kinds = (ACTS - {"add"}) | {"folds_to", "show", "win", "split"}
    return next((n for n, said in enumerate(block) if said.kind in kinds and not said.mood), len(block))


def _with_the_bet_before_its_answer(block: list[Statement]) -> list[Statement]:
    """ "Ana tiró una ficha contra los 4.000 de Beto en el flop", or "... cuando Beto ya había apostado"."""
    acts = [said for said in block if said.kind in ACTS and not said.mood]
    bet = next((said for said in acts[1:] if said.kind in WAGERS and said.amount and said.looks_back), None)
    if bet is None:
        return block
    answer = acts[: acts.index(bet)]
    if any(said.who == bet.who or said.kind in ("bet", "open") or said.looks_back for said in answer):
        return block
    if len({said.who for said in answer}) > 1:
        return block
    start = block.index(answer[0])
    streets = [
        said
        for said in block[start:]
        if said.kind in STREETS and said.way != "dealt" and not said.mood and said.sentence <= bet.sentence
    ]
    if len(streets) > 1:
        return block
    rest = [said for said in block[start:] if said is not bet and said not in streets]
    return [*block[:start], *streets, bet, *rest]


def _with_the_bet_before_the_wait(block: list[Statement]) -> list[Statement]:
    """ "Le tocaba a Ana, con 600 apostados por Beto"."""
    start = first_move(block)
    if start == len(block) or block[start].text != "noun":
        return block
    waits = [said for said in block[:start] if said.kind == "waiting" and said.sentence == block[start].sentence]
    return [*[said for said in block[: start + 1] if said not in waits], *waits, *block[start + 1 :]]


def _with_the_setting_first(block: list[Statement]) -> list[Statement]:
    """The board after the hands that were shown on it, or "fue en el river" after it is all told."""
    streets = [said for said in block if said.kind in BOARDS and not said.mood]
    show = next(
        (n for n, said in enumerate(block) if said.kind in ("show", "win", "split") and not said.mood), len(block)
    )
    if (
        len(streets) == 1
        and streets[0].kind == "board"
        and not any(said.kind in ACTS for said in block[show:] if not said.mood)
    ):
        rest = [said for said in block if said is not streets[0]]
        told_late = show < block.index(streets[0]) and not any(said.kind == "stack" for said in block[:show])
        return [*rest[:show], streets[0], *rest[show:]] if told_late else block
    if (
        len(streets) != 1
        or not _is_the_setting(streets[0], block)
        or any(said.kind == "stage" and "pre" in said.text for said in block)
    ):
        return block
    later = block[block.index(streets[0]) :]
    if any(said.kind in ACTS and not said.mood for said in later):
        return block
    return [streets[0], *[said for said in block if said is not streets[0]]]


def _is_the_setting(street: Statement, block: list[Statement]) -> bool:
    """ "..., en el flop" ends the sentence of the only moves."""
    facts = [said for said in block if not said.mood]
    acts = [said for said in facts if said.kind in ACTS]
    placed = folded(street.span.source[: street.span.start]).endswith(("en el ", "on the "))
    plain = not (street.way or street.cards or any(said.kind in ERRORS | {*_TOO_SOON} for said in facts))
    with_them = bool(acts) and all(said.sentence == street.sentence for said in acts)
    return street.way == "setting" or (placed and plain and with_them and any(said.kind == "bet" for said in acts))


def _with_the_bet_before_the_street(block: list[Statement]) -> list[Statement]:
    """ "Salió el flop y Ana no había respondido a una subida a 3.000": the raise came first."""
    for street in [said for said in block if said.kind in BOARDS and said.way == "dealt"][:4]:
        sentence = [said for said in block[block.index(street) :] if said.sentence == street.sentence]
        waiting = next((n for n, said in enumerate(sentence) if said.kind == "waiting"), len(sentence))
        bets = [said for said in sentence[waiting:] if said.kind in ACTS and said.text.startswith(("noun", "habia"))]
        others = [said for said in sentence if said.kind in BOARDS and said.kind != street.kind]
        cut_short = waiting < len(sentence) and first_move(block) > block.index(street)
        earlier = others if bets else [said for said in others if cut_short and _comes_before(said, street)]
        rest = [said for said in block if said not in earlier + bets]
        place = rest.index(street) - (rest[rest.index(street) - 1].kind == "burn" and rest.index(street) > 0)
        block = [*rest[:place], *earlier, *bets, *rest[place:]]
    return block


def _comes_before(one: Statement, other: Statement) -> bool:
    return (one.kind, other.kind) in pairwise(STREETS)


def _with_the_street_first(block: list[Statement]) -> list[Statement]:
    """ "Ana apuesta 5.000 en el turn": the street follows its move with nothing between but "en el"."""
    block = block.copy()
    for place, (move, street) in enumerate(pairwise(block.copy())):
        link = folded(street.span.source[move.span.end : street.span.start]).strip('"').split()
        beside = (
            (move.kind in ACTS or move.way == "skipped") and street.kind in STREETS and move.sentence == street.sentence
        )
        if beside and link in (["en", "el"], ["on", "the"]) and street.way != "dealt":
            block[place : place + 2] = street, move
    for place, (early, street, move) in enumerate(zip(block.copy(), block[1:], block[2:], strict=False)):
        if early.kind == "early" and street.kind in STREETS and not street.way and move.kind in ACTS and move.carried:
            block[place : place + 2] = street, early  # "Ana se apuró y apostó en el river".
    return block


def _with_the_street_before_the_killing(block: list[Statement]) -> list[Statement]:
    """ "Le recogí las cartas a Ana. Era el flop"."""
    facts = [
        said for said in block if not said.mood and (said.kind in ACTS | BOARDS or (said.kind == "lost" and said.who))
    ]
    if len(facts) != 2 or facts[0].kind != "lost" or facts[1].kind not in STREETS or facts[1].way == "dealt":
        return block
    rest = [said for said in block if said is not facts[1]]
    return [*rest[: rest.index(facts[0])], facts[1], *rest[rest.index(facts[0]) :]]


def _with_the_round_before_its_end(block: list[Statement]) -> list[Statement]:
    """Notes that open with a street dealt too soon go on to the round that it cut short."""
    start = first_move(block)
    board = next((said for said in reversed(block[:start]) if said.kind in STREETS and not said.mood), None)
    if board is None or start == len(block) or block[start].sentence == board.sentence:
        return block
    headline = [said for said in block if said.sentence == board.sentence and said.kind in STREETS + _TOO_SOON]
    too_soon = board.early or any(said.kind == "early" or said.way == "skipped" for said in headline)
    if not too_soon or (not block[start].text.startswith("habia") and not block[start].text.endswith("ed")):
        return block
    before = STREETS[STREETS.index(board.kind) - 1]
    rest = [
        replace(said, kind=before.replace("preflop", "stage"), cards=(), early=False) if said is board else said
        for said in block
        if said is board or not any(said is each for each in headline)
    ]
    end = max(n for n, said in enumerate(rest) if said.kind in ACTS | {"folds_to"} and not said.mood) + 1
    return rest[:end] + headline + rest[end:]


def _with_a_street_for_the_bet(block: list[Statement]) -> list[Statement]:
    """A story that names no street, and opens with a bet, is not of the first round: that one opens with a raise."""
    start = first_move(block)
    placed = BOARDS | ERRORS | {"role", "stack", "hand", "in_the_blinds", "win", "split", "straddle"}
    two_left = any(said.kind == "remain" and said.count == 2 for said in block[:start])
    if start == len(block) or not (block[start].kind == "bet" or (block[start].kind == "all_in" and two_left)):
        return block
    if any(said.kind in placed or said.text == "preflop" or any(who.place for who in said.who) for said in block):
        return block
    return [*block[:start], Statement("flop", span=block[start].span, sentence=block[start].sentence), *block[start:]]


def _with_a_bet_for_the_call(block: list[Statement]) -> list[Statement]:
    """ "Ana había pagado 6.000 cuando le mataron la mano": it does not matter whose bet that was."""
    start = first_move(block)
    if start == len(block) or block[start].kind != "call" or not block[start].amount:
        return block
    if not any(said.kind == "lost" for said in block) or not any(said.kind in STREETS for said in block[:start]):
        return block
    bet = replace(block[start], kind="bet", who=(RIVAL,), carried=False, text="noun")
    return [*block[:start], bet, *block[start:]]


def _with_the_all_in_before_the_hidden_chip(block: list[Statement]) -> list[Statement]:
    """ "Pagado el all in de Ana, apareció una ficha": neither the street nor who called bears on the ruling."""
    acts = [said for said in block if said.kind in ACTS and not said.mood]
    by_kind = {said.kind: said for said in acts}
    placed = any(said.kind in BOARDS | {"role", "blinds"} or said.text == "preflop" for said in block)
    if placed or len(acts) != 2 or set(by_kind) != {"all_in", "call"} or all(said.kind != "hidden" for said in block):
        return block
    river = Statement("river", span=acts[0].span, sentence=acts[0].sentence)
    start = block.index(acts[0])
    return [
        *block[:start],
        river,
        by_kind["all_in"],
        by_kind["call"],
        *[said for said in block[start:] if said not in acts],
    ]
