"""Chips that a story tells apart from the move that pushed them."""

from itertools import pairwise
from typing import Final

from tallador.histories.notes.hand.pronouns import hand_over
from tallador.histories.notes.language.statement import RIVAL, Statement

_THROWS: Final = ("tira", "tiro", "throws", "threw")


def throw_the_last_chips(block: list[Statement]) -> None:
    """ "A Ana le queda una ficha de 5.000. Beto apuesta 1.500 y ella la tira sin hablar"."""
    stack = next((said for said in block if said.kind == "stack" and said.chips and not said.mood), None)
    for said, manner in pairwise(block):
        thrown = (said.kind == "fold" and said.text in _THROWS) or (stack is not None and _is_an_unsized_push(said))
        if not thrown or manner.kind != "manner" or said.mood:
            continue
        if any(each.kind == "piles" and each.sentence == said.sentence for each in block):
            said.kind = "name"
        elif stack is None or not (said.carried or said.who in ((), stack.who)):
            said.kind = "doubt"  # Chips may be what was thrown.
        else:
            hand_over(block[block.index(said) :], said.who, stack.who)
            said.kind, said.who, said.carried, said.count = "put", stack.who, False, 0
            said.amount, said.chips, said.way = stack.amount, stack.chips, "by"


def _is_an_unsized_push(said: Statement) -> bool:
    return (said.kind, said.text) == ("unsure", "incident")


def count_what_was_pushed(block: list[Statement]) -> None:
    """ "Ana mete lo último que tenía, tres de mil", or "... su última ficha, de 5.000"."""
    for place, said in enumerate(block):
        if not (_is_an_unsized_push(said) and said.who):
            continue
        rest = [each for each in block[place + 1 :] if each.sentence == said.sentence and not each.mood]
        told = next((each for each in rest if each.kind in ("piles", "sum")), None)
        last = next((each for each in rest if (each.kind, each.text) == ("manner", "last")), None)
        if told is not None and told.kind == "piles":
            said.kind = "name"
        elif told is not None and told.amount and last is not None:
            single = "ficha" in last.span.text.lower().split()
            said.kind, said.way, said.text, told.kind = "put", "by", "", "stage"
            said.amount, said.chips = told.amount, (told.amount,) * single


def size_the_opening(block: list[Statement]) -> None:
    """ "Ana abrió el turn con una apuesta de 500" is one move."""
    for said, bet in pairwise([each for each in block if each.kind in ("open", "bet") and not each.mood]):
        if said.kind == "open" and not said.amount and bet.who == (RIVAL,) and bet.sentence == said.sentence:
            said.amount, bet.kind, bet.who = bet.amount, "stage", ()
