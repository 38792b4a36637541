"""Finds who "él" or "el asiento 3" is, where it cannot be the player who was named last."""

from dataclasses import replace
from itertools import pairwise
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Doubts
from tallador.histories.notes.hand.kinds import ACTS, WAGERS
from tallador.histories.notes.language.statement import RIVAL, Statement, Who

PERSONAL: Final = ("el", "ella", "he", "she")


def give_names_their_seats(block: list[Statement]) -> None:
    """After "Ana, del asiento 3", either word stands for both."""
    for told in [said for said in block if said.kind == "seated"]:
        (known,), told.kind, told.who = told.who, "stage", ()
        for said in block:
            said.who, said.other = _known_as(known, said.who), _known_as(known, said.other)


def _known_as(known: Who, whos: tuple[Who, ...]) -> tuple[Who, ...]:
    halves = ((known.name, None), ("", known.seat))
    return tuple(replace(known, place=who.place) if (who.name, who.seat) in halves else who for who in whos)


def give_pronouns_their_players(block: list[Statement], doubts: Doubts) -> None:
    _give_the_turn_back(block)
    _tell_the_two_apart(block, doubts)
    _look_further_back(block, doubts)
    _give_the_answer_to_the_other(block, doubts)


def _give_the_turn_back(block: list[Statement]) -> None:
    """In "le devolví el turno y pasó", the one who checks is the one who was waiting."""
    waiting: tuple[Who, ...] = ()
    for place, said in enumerate(block):
        if said.kind in ("waiting", "opens") and len(said.who) == 1:
            waiting = said.who
        elif said.kind == "back" and not said.who and waiting:
            following = next((each for each in block[place:] if each.kind in ACTS), said)
            said.who = waiting
            if following.carried and following.sentence == said.sentence:
                following.who, following.carried, following.count = said.who, False, 0


def _tell_the_two_apart(block: list[Statement], doubts: Doubts) -> None:
    """After "quedaban Ricardo y Ana", "ella" is the one whose name ends in a."""
    for place, said in enumerate(block):
        hers = tuple(who for who in said.who if who.name.endswith("a"))
        if said.pronoun and len(said.who) == 2 and len(hers) == 1 and all(who.name for who in said.who):
            meant = hers if said.pronoun in ("ella", "she") else tuple(who for who in said.who if who not in hers)
            doubts.assume("wording", ask.DONE_BY.of(text=said.span.text, name=meant[0].name), said.line)
            hand_over([each for each in block[place:] if each.sentence == said.sentence], said.who, meant)


def _look_further_back(block: list[Statement], doubts: Doubts) -> None:
    """In "Ana apostó, otro pagó y ella subió", the one who raises has a name."""
    meant: dict[tuple[int, str], tuple[Who, ...]] = {}
    for place, said in enumerate(block):
        if said.kind not in ACTS or said.mood or said.pronoun not in PERSONAL:
            continue
        named = {who.name: who for each in block[:place] for who in each.who if who.name and who != RIVAL}
        hers = said.pronoun in ("ella", "she")
        fitting = [who for name, who in named.items() if len(named) == 1 or name.endswith("a") == hers]
        found = meant.get((said.sentence, said.pronoun))
        if not found and len(fitting) == 1 and all(who.group for who in said.who):
            found = meant[said.sentence, said.pronoun] = (Who(fitting[0].name, fitting[0].name),)
        if found:
            doubts.assume("wording", ask.DONE_BY.of(text=said.span.text, name=found[0].name), said.line)
            hand_over(block[place:], said.who, found)
            said.carried, said.count = False, 0


def _give_the_answer_to_the_other(block: list[Statement], doubts: Doubts) -> None:
    """In "Otra vez Beto. Ana apuesta 4.000 y él pone 4.000" the chips answer the bet, and are no part of it."""
    acts = [said for said in block if said.kind in ACTS and not said.mood]
    for bet, said in pairwise(acts):
        wagered = bet.kind in WAGERS and bet.amount and not (bet.carried and not bet.pronoun)
        if not (wagered and said.carried and said.who == bet.who and _is_another_turn(bet, said)):
            continue
        place = block.index(said)
        others = {who.name: who for each in block[:place] for who in each.who if who.name and who not in bet.who}
        if len(others) == 1:
            (name,) = others
            doubts.assume("wording", ask.DONE_BY.of(text=said.span.text, name=name), said.line)
            hand_over(block[place:], bet.who, (Who(name, name),))
            said.carried, said.count = False, 0
        elif (bet.pronoun, said.pronoun) == ("el", "ella") and all(who.name.endswith("a") for who in said.who):
            bet.who, bet.carried, bet.pronoun, bet.count = (RIVAL,), False, "", 0
        elif bet.pronoun and bet.pronoun != said.pronoun:
            said.way = "nameless"


def _is_another_turn(bet: Statement, said: Statement) -> bool:
    """Spanish uses a pronoun only to change the subject."""
    answers = said.kind in ("call", "raise", "fold") or (said.kind == "put" and said.amount != bet.amount)
    if said.pronoun and bet.pronoun:
        return said.pronoun != bet.pronoun
    return said.pronoun in ("el", "ella") or (bool(said.pronoun) and answers and not said.later)


def hand_over(rest: list[Statement], old: tuple[Who, ...], new: tuple[Who, ...]) -> None:
    for said in rest:
        if said.who and not said.carried:
            return
        said.who = new if said.who == old else said.who
