"""Gives each player whom a story does not name a name of their own, so that they are seated as they play."""

from collections.abc import Iterator
from dataclasses import replace
from string import digits
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Doubts
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, ERRORS, MOVES, WAGERS
from tallador.histories.notes.hand.pronouns import PERSONAL
from tallador.histories.notes.language.statement import RIVAL, Statement, Who

_OF_THE_DEAL: Final = ERRORS - {"hidden"}  # Then it matters only how many have acted.


def is_a_stand_in(name: str) -> bool:
    return name.rstrip(digits) == RIVAL.name


def with_everyone_named(block: list[Statement], doubts: Doubts) -> list[Statement]:
    """ "Abren a 3.000, resuben a 7.000 y pagan dos" is four players, unless the notes give the table."""
    if _gives_the_table(block) or any(said.kind in _OF_THE_DEAL for said in block):
        return block
    return list(_Strangers(doubts).named_in(block))


class _Strangers:
    def __init__(self, doubts: Doubts) -> None:
        self._doubts = doubts
        self._latest: tuple[Who, ...] = ()  # While no other player has been spoken of since.
        self._waiting: set[Who] = set()
        self._new_round()

    def _new_round(self) -> None:
        self._count = 0
        self._with_chips: list[Who] = []
        self._acted: list[tuple[Who, ...]] = []
        self._came_round = False  # Someone has acted twice, so no one new is left to act.

    def named_in(self, block: list[Statement]) -> Iterator[Statement]:
        for said in block:
            if said.kind in BOARDS and not said.mood:
                self._new_round()
            if said.kind in ACTS and not said.mood and self._is_nameless(said):
                several = said.who and said.who[0].group == "some"
                yield from (self._by_a_stranger(said) for _ in range(said.who[0].count if several else 1))
            else:
                self._follow(said)
                yield said

    def _is_nameless(self, said: Statement) -> bool:
        if said.pronoun in PERSONAL:
            return False
        if said.carried and said.count and said.kind in MOVES:  # "Bet, call, call".
            listed = said.span.source[: said.span.start].endswith(": ") and self._waiting.issuperset(said.who)
            return bool(self._latest) or not said.who or listed or said.way == "nameless"
        if said.way == "nameless":
            return False  # A word that is not known may be the name.
        if not said.who:
            return said.kind in WAGERS and not self._latest
        who, *others = said.who
        anyone = who == RIVAL or who.group == "next" or (who.group, said.kind) == ("some", "call")
        return anyone and not (others or said.carried)

    def _by_a_stranger(self, said: Statement) -> Statement:
        if self._with_chips and (self._came_round or said.pronoun == "el primero"):
            who = self._with_chips.pop(0)
        else:
            self._count += 1
            name = f"{RIVAL.name}{self._count}" if self._count > 1 else RIVAL.name
            who = Who(name, name)
        self._latest = (who,)
        self._with_chips += [who] * (said.kind not in ("fold", "all_in") and not said.all_in)
        self._doubts.assume("wording", ask.DONE_BY_ANOTHER.of(text=said.span.text, name=who.name), said.line)
        count = said.count * (said.kind not in MOVES)
        return replace(said, who=(who,), carried=False, count=count, way=said.way.replace("nameless", ""))

    def _follow(self, said: Statement) -> None:
        goes_on = said.carried and not said.pronoun and not (said.kind in ACTS and said.amount)
        if self._latest and goes_on and all(who.group in ("next", "some") for who in said.who):
            said.who = self._latest
        elif said.who:
            self._latest = ()
        if said.kind == "waiting":
            self._waiting.update(said.who)
        elif said.kind in ACTS and not said.mood and not self._latest:
            self._came_round |= said.who in self._acted and not said.carried
            self._acted.append(said.who)


def _gives_the_table(block: list[Statement]) -> bool:
    """Then who is next follows from the seats."""
    facts = [said for said in block if not said.mood]
    return (
        any(who.seat or who.place for said in facts if said.kind in ACTS for who in said.who)
        or sum(said.kind == "stack" and not said.way for said in facts) > 1
        or any(said.kind in ("role", "seat_list", "hand", "in_the_blinds") for said in facts)
        or any(said.kind == "remain" and len(said.who) > 1 for said in facts)
    )
