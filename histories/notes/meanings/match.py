"""The tokens that a rule of the grammar took, and the players and amounts among them."""

from dataclasses import dataclass
from typing import Final

from tallador.histories.notes.language.neighbours import BREAKS, at
from tallador.histories.notes.language.statement import MOVES, Mood, Statement, Who
from tallador.histories.notes.language.tokens import NOTHING, Token

Meaning = list[Statement] | None
SO_MANY: Final = {"two": 2, "three": 3, "four": 4}
_OVER: Final = frozenset(("by", "en"))


@dataclass(slots=True)
class Match:
    tokens: list[Token]
    parts: dict[str, slice]
    sentence: list[Token]  # With its fillers.
    line: str
    subject: tuple[Who, ...]
    said: list[Statement]  # So far in the sentence.
    before: Token
    mood: Mood

    def __getitem__(self, label: str) -> list[Token]:
        return self.tokens[self.parts[label]] if label in self.parts else []

    def first(self, label: str) -> Token:
        return at(self[label], 0)

    def has(self, *classes: str) -> bool:
        return any(each.is_(*classes) for each in self.tokens)

    def sum(self, label: str = "sum") -> int | None:
        return next((each.amount for each in self[label] if each.kind == "num"), None)

    def who(self, label: str = "who") -> tuple[Who, ...]:
        return who_in(self[label], self.line)

    def cards(self, label: str = "cards") -> tuple[str, ...]:
        return tuple(card for each in self[label] if each.kind == "card" for card in each.cards)

    def between(self, first: Token, last: Token) -> list[Token]:
        return [each for each in self.sentence if first.end <= each.start < last.start]

    @property
    def clause(self) -> list[Token]:
        """With its fillers and the words that are not known."""
        cuts = [each.start for each in self.sentence if each.is_(*BREAKS)]
        start = max((cut for cut in cuts if cut < self.tokens[0].start), default=-1)
        end = min((cut for cut in cuts if cut >= self.tokens[-1].end), default=len(self.line))
        return [each for each in self.sentence if start < each.start < end]

    @property
    def is_torn(self) -> bool:
        """Several words that are not known stand between the verb and an amount, which may then be about anything."""
        amount = next((each for each in self["size"] + self["piles"] if each.kind == "num"), None)
        return amount is not None and sum(each.kind == "word" for each in self.between(self.first("verb"), amount)) > 2

    def by(self, kind: str, **more: object) -> Statement:
        """A statement about whoever is named, or else whoever was named last."""
        who = self.who()
        said = Statement(kind, who or self.subject, carried=not who, **more)  # type: ignore[arg-type]
        said.count = said.count or int(self.first("who").kind == "pronoun" and kind in MOVES)
        said.pronoun = self.first("who").plain if not who else ""
        return said

    def last(self, *kinds: str) -> Statement | None:
        facts = [said for said in self.said if said.kind not in ("mention", "claim")]
        return facts[-1] if facts and facts[-1].kind in kinds else None

    @property
    def by_dealer(self) -> bool:
        return self.has("dealer") or (not self["who"] and bool(self.subject) and self.subject[0].group == "dealer")


def who_in(tokens: list[Token], line: str) -> tuple[Who, ...]:
    found: list[Who] = []
    piece: list[Token] = []
    for place, token in enumerate([*tokens, Token("and", "", 0, 0, "", "")]):
        aside = token.kind == "comma" and len(tokens) == 4 and tokens[2].kind == "pos" and tokens[3].kind == "comma"
        if token.kind not in ("comma", "and"):
            piece.append(token)
        elif piece and not (aside and place == 1):
            found += _one(piece, line)
            piece = []
    return tuple(found)


def _one(tokens: list[Token], line: str) -> list[Who]:
    kinds = {each.kind: each for each in tokens}
    text = line[tokens[0].start : tokens[-1].end]
    if named := kinds.get("name") or kinds.get("seat") or kinds.get("pos"):
        name = kinds["name"].text if "name" in kinds else ""
        seat = int(kinds["seat"].key) if "seat" in kinds else None
        place = kinds["pos"].key if "pos" in kinds else ""
        return [Who(kinds["pos"].text if place and not name else named.text, name, seat, place)]
    if "pronoun" in kinds:
        return []
    group = kinds.get("group", NOTHING).key
    count = kinds.get("num", NOTHING).count or SO_MANY.get(group, 0)
    if "more" in kinds:
        return [Who(text, group="some", count=count)]
    if "ordinal" in kinds or "then" in kinds:
        return [Who(text, group="first", count=count)]
    return [Who(text, group="all" if group in SO_MANY else group, count=count)]


def is_one_subject(match: Match, verb: Token) -> bool:
    """Names side by side share a verb only if it is plural, and nothing else comes between them."""
    tokens, who = match["who"], match.who()
    if len(who) < 2:
        return True
    words = verb.plain.split()
    plural = any(word.endswith(("an", "en", "on")) for word in words)
    english = (
        verb.kind == "verb"
        or words[0].endswith("ed")
        or words[0]
        in (
            "go",
            "went",
            "bet",
            "are",
            "were",
            "had",
            "have",
            "show",
            "split",
            "chop",
            "muck",
            "get",
            "win",
            "got",
            "all",
            "allin",
        )
    )
    between = match.between(tokens[0], tokens[-1])
    apart = any(each.kind == "word" or each.plain in ("was", "is", "era", "es", "estaba") for each in between)
    introduced = (
        bool(who[0].place and (who[0].name or who[0].seat))
        and not who[1].place
        and not any(each.kind == "open" for each in between)
    )
    return (plural or english) and not apart and not introduced and match.before.kind != "to"


def size_in(tokens: list[Token]) -> tuple[int | None, str]:
    """The amount, and whether it is the total (`to`) or comes on top (`by`)."""
    sums = [each for each in tokens if each.kind == "num"]
    if not sums:
        return None, ""
    if len(sums) > 1 or any(each.kind == "total" for each in tokens):
        return sums[-1].amount, "to"
    if any(each.is_("more", "and.plus") for each in tokens):
        return sums[0].amount, "by"
    return sums[0].amount, "to" if any(each.kind == "to" for each in tokens) else "by" * (sums[0].after in _OVER)
