"""What no rule took from a clause: it is asked about, held in doubt until the hand is read, or set aside as idle."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.language.neighbours import DOINGS
from tallador.histories.notes.language.statement import Mood, Span, Statement
from tallador.histories.notes.language.tokens import Token

# Left over, these mean that something happened which was not understood.
_TELLING: Final = ("move", "add", "num", "card", "spanish_card", "muck._", "stake", "spoken", "ruling", "minus")
# These may only say again what the notes tell elsewhere, if they do tell something of the kind.
_TOPICS: Final = {
    "turn": ("early", "skip"),
    "payout": ("win", "give", "split", "chore.return"),
    "exposed": ("expose",),
    "burn": ("burn",),
    "duplicate": ("duplicate",),
    "hidden": ("hidden",),
    "street": ("street.flop", "street.turn", "street.river"),
    "action": ("verb", "noun"),
    "incident": ("put", "throw"),
    "": (
        "show", "street", "cards", "deck", "chip", "wrong", "forget", "shift", "take", "extra", "kill", "due", "speak",
        "starts_deal", "pot", "rake", "ranking", "rank", "suit", "blinds", "chore",
    ),
}  # fmt: skip
_LIGHT: Final = ("gets", "got", "jugada", "move")
_PEOPLE: Final = ("name", "seat", "pos")


@dataclass
class Clause:
    tokens: list[Token]
    span: Span
    inside: list[Statement]  # What was read in it.
    left: list[Token]
    moods: Mapping[int, Mood]
    amounts: Set[int]  # That were read before it.
    in_a_remark: bool

    def __post_init__(self) -> None:
        self._plain = [each for each in self.left if not self.moods[each.start]]
        self._unknown = [each for each in self._plain if each.kind == "word" and each.key != "earlier"]
        self._facts = [said for said in self.inside if said.kind not in ("mention", "claim")]
        self._subject = next((said.who for said in self.inside if said.kind == "mention" and not said.mood), ())

    def _has(self, *classes: str) -> bool:
        return any(each.is_(*classes) for each in self.tokens)

    def doubt(self) -> Statement | None:
        """A question, which takes the place of whatever was read in the clause."""
        problem = next((each.problem for each in self.tokens if each.problem and not self.moods[each.start]), None)
        telling = [each for each in self._plain if self._is_telling(each)]
        quoted = [each for each in self.tokens if each.quoted]
        unknown_word = self._has("say") and 0 < len(quoted) < 3 and all(each.kind == "word" for each in quoted)
        if not (telling or problem or (unknown_word and self._subject)):
            return None
        card = next((each for each in telling if each.kind == "spanish_card"), None)
        why = ask.not_understood(self.span.text) if card is None else ask.SPANISH_SUITS.of(card=card.text)
        return Statement("doubt", self._subject, span=self.span, problem=problem or why)

    def _is_telling(self, token: Token) -> bool:
        if token.kind == "num":
            return not (self._is_a_label(token) or self._is_a_count(token) or self._is_an_echo(token))
        if token.plain in ("quiero", "voy", "veo") and not token.quoted:
            return self._has("say")
        with_its_subject = token.is_("verb", "throw", "early", "skip") and bool(self._subject) and not self._unknown
        return token.is_(*_TELLING) or with_its_subject

    def _is_a_label(self, token: Token) -> bool:
        """A number in a title, such as a report's."""
        titled = self.in_a_remark or token.after in ("n", "nro", "numero")
        return titled and not token.key and not self._has(*_PEOPLE)

    def _is_a_count(self, token: Token) -> bool:
        """ "Dos minutos", "53 naipes": a small number of something that is not chips."""
        counted = next((each for each in self.tokens if each.start >= token.end), None)
        in_words = token.key == "words" and token.count < 10
        if counted is None or not token.count:
            return False
        if counted.is_("cards._") and token.count == 2:  # As it should be.
            return not self._has("dealer", "deal", "burn")
        return (
            counted.kind == "measure"
            or counted.plain == "pegadas"
            or (in_words and counted.is_("word", "roster") and not self._has("put", "throw"))
        )

    def _is_an_echo(self, token: Token) -> bool:
        by_someone = self._subject or any(each.text.istitle() or each.end + 1 == token.start for each in self._unknown)
        return token.amount in self.amounts and not by_someone and not self._has("more", "put", "throw", "and.plus")

    def _topic(self) -> str | None:
        """None if nothing that is left over could matter."""
        left = [each for each in self._plain if each.plain not in _LIGHT]
        found = [topic for topic, classes in _TOPICS.items() if any(each.is_(*classes) for each in left)]
        dealt = next((each.end for each in left if each.kind == "deal"), self.span.end)
        what = [each for each in self.tokens if each.start > dealt and each.is_("word", "group.next", "ordinal")]
        if what and not any(found) and not self._has(*_PEOPLE):
            return "dealt"  # "Salió la siguiente" may be a street.
        if found[:1] == ["street"]:
            return next(each.key for each in left if each.is_(*_TOPICS["street"]))
        if found == ["action"] and self._facts and not self._unknown:
            return None
        if any(each.kind == "num" and self._is_an_echo(each) for each in self._plain):
            found.append("")
        if any(each.kind == "has" for each in self._plain) and self._subject:
            found.append("")
        if found[:1] == ["hidden"] and not self._has("chip", "num"):
            found[0] = ""
        if found and found[0]:
            return found[0]
        mistake = any(each.is_("wrong", "extra") for each in self._plain)
        only_dealing = any(each.kind == "deal" for each in self.left) and not self._has("wrong", "extra", "not")
        if self.in_a_remark or (not self._unknown and (only_dealing or (self._facts and not mistake))):
            return None
        of_cards = any(each.is_("cards", "deck") for each in self.left) and self._has("dealer", "not", "claim.notice")
        return "" if found or of_cards else None

    def rest(self) -> list[Statement]:
        """Where there is no question."""
        if not self.left and self._facts:
            return []
        topic, by_dealer = self._topic(), self._has("dealer")
        if topic is not None:
            self._loosen()
            return [Statement("unsure", self._subject, way="alarm", text=topic, span=self.span)]
        about_someone = by_dealer or (self._subject and not self._has("not"))
        explained = self.in_a_remark or self._has("halt", "claim.notice")
        if self._unknown and not self._facts and about_someone and not explained:
            return [Statement("unsure", self._subject, way="dealer" if by_dealer else "player", span=self.span)]
        if not self._facts and not any(said.kind == "claim" for said in self.inside):
            return self._nothing_told()
        self._loosen()
        return [Statement("idle", span=self.span._replace(start=each.start, end=each.end)) for each in self._unknown]

    def _nothing_told(self) -> list[Statement]:
        if self._subject and all(each.is_("filler", "roster.are", "order", "open", "close") for each in self.left):
            for said in self.inside:
                said.kind = "name"
            return []
        idle = any(not (each.is_("filler", "order", "open", "close") or each.called) for each in self.left)
        return [Statement("idle", span=self.span)] * idle

    def _loosen(self) -> None:
        """A word that is not known, before a verb with no subject, may be that subject."""
        for said in self._facts if self._unknown else ():
            said.loose = True
            verbs = [
                each.start
                for each in self.tokens
                if each.is_(*DOINGS) and said.span.start <= each.start < said.span.end
            ]
            verb = min(verbs, default=said.span.start)
            if said.carried and any(each.start < verb and each.key != "no_name" for each in self._unknown):
                said.way = "nameless"
