"""The clauses of a sentence that tell one error of the dealer, and the people and cards in them."""

from itertools import pairwise
from typing import Final

from tallador.histories.notes.language.neighbours import CLAUSE_BREAKS, at, solid
from tallador.histories.notes.language.statement import Who
from tallador.histories.notes.language.tokens import Token

PEOPLE: Final = ("name", "seat", "pos")
# A clause with one of these says something of its own, and is no detail of the error.
BUSY: Final = (
    "move",
    "verb",
    "say",
    "put",
    "show",
    "win",
    "give",
    "blinds",
    "slash",
    "claim",
    "speak",
    "roster",
    "table",
    "burn",
    "identifiable",
    "remedy",
    "street",
    "matter",
    "waits",
    "rulebook",
    "split",
)


def _is_a_break(tokens: list[Token], place: int) -> bool:
    """Not the "then" of "a chip then found"."""
    return tokens[place].is_(*CLAUSE_BREAKS) and not (
        tokens[place].kind == "then" and at(tokens, place + 1).kind == "hidden"
    )


class Telling:
    """The clause that holds the telling word, and those beside it that add its details."""

    def __init__(self, tokens: list[Token], place: int, subject: tuple[Who, ...]) -> None:
        self.sentence, self.word, self.place, self.subject = tokens, tokens[place], place, subject
        cuts = [-1, *[n for n in range(len(tokens)) if _is_a_break(tokens, n)], len(tokens)]
        clauses = [tokens[start + 1 : end] for start, end in pairwise(cuts)]
        own = next(n for n, end in enumerate(cuts[1:]) if place < end)
        self.earlier = [each for clause in clauses[:own] for each in clause]
        self.clause = clauses[own]
        # In "Luli avisa que tiene tres", the words up to the claim are read as any others.
        opened = max(
            (
                n + 1
                for n, each in enumerate(self.clause)
                if each.is_("claim", "say", "asking", "comma") and each.start < self.word.start
            ),
            default=0,
        )
        self.earlier += self.clause[:opened]
        self.clause = self.clause[opened:]
        self.tokens = self.clause.copy()
        for clause in clauses[own + 1 :]:
            if any(each.is_(*BUSY) and each.plain not in ("ven", "ve", "la vio", "la vieron") for each in clause):
                break
            self.tokens += clause

    def reach_back(self) -> None:
        """For a subject that stands some clauses before its verb: "la segunda carta, la de Ana, se dio vuelta"."""
        start = max(n for n, each in enumerate(self.earlier) if each.kind == "cards")
        while start and self.earlier[start - 1].is_("filler", "ordinal", "word", "one", *PEOPLE):
            start -= 1
        if not any(each.is_("move", "say", "put", "win", "give", "street") for each in self.earlier[start:]):
            self.tokens = self.earlier[start:] + self.tokens

    def has(self, *classes: str) -> bool:
        return any(each.is_(*classes) for each in self.clause)

    def anywhere(self, *classes: str) -> bool:
        return any(each.is_(*classes) for each in self.sentence)

    @property
    def denied(self) -> bool:
        return any(each.is_("not", "group.nobody") and each.start < self.word.start for each in self.clause)

    @property
    def by_dealer(self) -> bool:
        actors = [
            each
            for each in self.sentence[: self.place]
            if each.is_("dealer", "floor", *PEOPLE) and each.after not in ("de", "of", "a", "del")
        ]
        return (
            actors[-1].kind == "dealer"
            if actors
            else self.has("dealer") or not self.subject or self.subject[0].group == "dealer"
        )

    def who(self, tokens: list[Token] | None = None, earlier: bool = False) -> tuple[Who, ...]:
        people = [each for each in (self.tokens if tokens is None else tokens) if each.is_(*PEOPLE)]
        if not people and earlier:
            people = [each for each in self.earlier if each.is_(*PEOPLE)][-1:]
            return _who(people[0]) if people else tuple(each for each in self.subject if not each.group)
        found = _who(people[0]) if people else ()
        beside = (
            people[1]
            if len(people) > 1 and people[1].kind != people[0].kind and self._are_side_by_side(*people[:2])
            else None
        )
        if beside is not None:
            (first,), (second,) = found, _who(beside)
            found = (
                Who(
                    first.name or second.name or first.text,
                    first.name or second.name,
                    first.seat or second.seat,
                    first.place or second.place,
                ),
            )
        return found

    def _are_side_by_side(self, first: Token, second: Token) -> bool:
        return second.start - first.end < 12 or solid(self.sentence, self.sentence.index(first), 1) is second

    def cards(self) -> tuple[str, ...]:
        return tuple(card for each in self.tokens if each.kind == "card" for card in each.cards)

    def count_of_cards(self) -> int:
        for place, token in enumerate(self.clause):
            if token.count and solid(self.clause, place, 1).kind == "cards":
                return token.count
        return 2 if self.has("group.two") else 0


def _who(token: Token) -> tuple[Who, ...]:
    if token.kind == "name":
        return (Who(token.text, token.text),)
    return (Who(token.text, seat=int(token.key)) if token.kind == "seat" else Who(token.text, place=token.key),)
