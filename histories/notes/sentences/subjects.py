"""Whom the notes mean by "I", "the former" or "the complainant"."""

from itertools import pairwise, takewhile
from typing import Final

from tallador.histories.notes.language.neighbours import BREAKS, DOINGS, at, solid
from tallador.histories.notes.language.statement import RIVAL, Who
from tallador.histories.notes.language.tokens import Token

DEALER: Final = Who("", group="dealer")

_INTRODUCTIONS: Final = ("soy", "me llamo", "my name is", "im", "i am")
_CLOSINGS: Final = ("firma", "firmado", "saludos", "atentamente", "atte", "sincerely", "regards", "gracias", "thanks")
_OF_A_DEALER: Final = ("deal", "burn", "give", "forget", "expose._", "kill", "shift", "starts_deal", "bad_deal", "skip")
_OF_A_PLAYER: Final = (
    *DOINGS,
    "verb",
    "spoken",
    "pos",
    "seat",
    "in_for",
    "waits",
    "early",
    "manner",
    "opens",
    "to",
    "speak",
)


class Subjects:
    def __init__(self) -> None:
        self.last: tuple[Who, ...] = ()  # The subject of the last statement.
        self._narrator = ""
        self._claimant = self._latest = ""
        self._named: list[str] = []  # In the last sentence that named more than one.

    @property
    def narrator(self) -> Who:
        return Who(self._narrator or "Yo", self._narrator or "Yo")

    def find_the_writer(self, lines: list[list[Token]]) -> None:
        """By "soy Bruno" anywhere, or by a name that ends a letter and is nowhere else in it."""
        tokens = [each for line in lines[-40:] for each in line]
        for token, following in pairwise(tokens):
            if token.kind == "narrator" and token.plain in _INTRODUCTIONS and _is_titled(following):
                self._narrator = self._narrator or following.text
        name = _signature(lines[-1]) if lines else []
        once = all(sum(each.plain == word.plain for each in tokens) == 1 for word in name)
        if name and once and any(each.kind == "narrator" or each.first_person for each in tokens):
            self._narrator = self._narrator or " ".join(each.text for each in name)
            for each in name:
                each.kind = "filler"

    def sign(self, sender: str, tokens: list[Token], line: str) -> None:
        """In a chat, "I" is whoever sends the line. With no stamp, that is a name and a colon before other talk."""
        first, rest = at(tokens, 0), [each for each in tokens[1:] if each.kind != "filler"]
        talks = len(rest) > 3 and (
            rest[0].is_("word", "name", "narrator", "table", "street") or rest[1].kind == "slash"
        )
        if not sender and first.is_("name._", "word") and line[first.end :].startswith(":") and talks:
            first.kind, first.key = "word", "no_name"
            return
        self._narrator = sender or self._narrator

    def settle(self, tokens: list[Token]) -> None:
        """Makes a name, or the dealer, of each word of a sentence that stands for one."""
        names: list[str] = []
        for place, token in enumerate(tokens):
            own = token.kind == "name"
            if token.kind == "narrator":
                self._settle_the_narrator(tokens, place)
            elif token.is_("spoken.raise", "spoken.all_in") and not token.quoted:
                spoken = any(each.is_("say", "claim") for each in tokens[:place]) or solid(tokens, place, -1).is_(
                    "name"
                )
                token.kind, token.first_person = token.kind if spoken else "move", True
            elif token.is_("referent.previous"):
                token.kind, token.key, token.text, own = "name", "", RIVAL.name, True
            elif token.is_("group.other") and at(tokens, place + 2).kind == "name" and tokens[place + 1].plain == "de":
                token.kind, token.key, token.text = "name", "", RIVAL.name  # "El rival de Ana" is not Ana.
                tokens[place + 2].kind = "filler"
            elif token.kind == "referent":
                self._settle_a_referent(tokens, place, names if len(names) > 1 else self._named)
            if token.kind == "name" and token.text not in names:
                names.append(token.text)
            self._latest = token.text if own else self._latest
        self._named = names if len(names) > 1 else self._named
        if names and not self._claimant and any(each.is_("claim._") for each in tokens):
            self._claimant = names[0]

    def speaking(self, taken: list[Token], sentence: list[Token]) -> tuple[Who, ...]:
        """The writer, where a verb in the first person has no other subject."""
        verb = next((each for each in taken if each.first_person and not each.quoted and each.kind != "spoken"), None)
        if verb is None:
            return ()
        return (DEALER if _is_dealing(sentence, sentence.index(verb)) else self.narrator,)

    def _settle_the_narrator(self, tokens: list[Token], place: int) -> None:
        token = tokens[place]
        name = at(tokens, place + 1 + (at(tokens, place + 1).kind == "open" or _is_set_off(tokens, place + 2)))
        if name.kind == "name" and token.key != "mine":  # "Soy Bruno", "yo (Maxi)".
            self._narrator, token.kind = name.text, "filler"
            return
        verb = next((n for n in range(place + 1, len(tokens)) if not tokens[n].is_("filler", "word", "not")), -1)
        if token.key == "mine" or token.quoted:
            token.kind, token.key = "filler", "mine"
            self._narrator = self._narrator or ("Me" if token.plain in ("my", "mine") else "")
        elif _is_dealing(tokens, verb):
            token.kind, token.key = "dealer", ""
        elif (
            at(tokens, verb).is_(*_OF_A_PLAYER)
            or _ends_a_list(tokens, place)
            or at(tokens, place - 1).is_("to", "speak", "waits")
        ):
            self._narrator = self._narrator or ("Yo" if token.plain in ("yo", "soy") else "Me")
            token.kind, token.key, token.text = "name", "", self._narrator
            if at(tokens, verb).kind == "spoken" and not tokens[verb].quoted:
                tokens[verb].kind = "move"
        else:
            token.kind = "filler"

    def _settle_a_referent(self, tokens: list[Token], place: int, named: list[str]) -> None:
        token = tokens[place]
        names = {
            "former": named[:1],
            "latter": [self._latest] * bool(self._latest),
            "claimant": [self._claimant] * bool(self._claimant),
        }
        is_subject = solid(tokens, place, 1).is_(*DOINGS, "claim", "and", "to") and not at(tokens, place - 1).is_(
            "has", "deal"
        )
        if names[token.key] and (
            is_subject or token.key == "claimant" or (at(tokens, place - 1).is_("to") and "primer" not in token.plain)
        ):
            token.kind, token.key, token.text = "name", "", names[token.key][0]
        elif token.key == "former" and "primer" in token.plain:
            token.kind, token.key = "ordinal", "1"
        else:
            token.kind, token.key = "pronoun" if is_subject else "filler", ""


def _ends_a_list(tokens: list[Token], place: int) -> bool:
    """ "Pagamos Ana y yo"."""
    before = [at(tokens, place - back).kind for back in (2, 1)]
    return before == ["name", "and"] and at(tokens, place + 1).is_(*BREAKS)


def _is_titled(token: Token) -> bool:
    return token.is_("word._") and token.text.istitle()


def _signature(line: list[Token]) -> list[Token]:
    end = len(line) - at(line, len(line) - 1).is_("stop._")
    name = list(takewhile(_is_titled, reversed(line[:end])))[::-1]
    before = [at(line, end - len(name) - back) for back in (1, 2)]
    set_apart = before[0].kind == "stop" or any(each.plain in _CLOSINGS for each in before)
    return name if set_apart and len(name) < 4 else []


def _is_set_off(tokens: list[Token], place: int) -> bool:
    return at(tokens, place - 1).text == at(tokens, place + 1).text == ","


def _is_dealing(tokens: list[Token], place: int) -> bool:
    """Whether the verb there is something that a dealer does."""
    verb = at(tokens, place)
    end = next((n for n in range(place + 1, len(tokens)) if tokens[n].is_(*BREAKS)), len(tokens))
    rest = tokens[place + 1 : end]
    deals = any(each.kind == "street" for each in rest) and not any(each.key == "money" for each in rest)
    pays = any(each.kind == "to" and solid(rest, n, 1).is_("name", "seat") for n, each in enumerate(rest))
    if verb.kind == "early" and not rest and at(tokens, end).kind == "and":  # "Me apuré y tiré el river".
        return _is_dealing(tokens, end + 1)
    return (
        verb.is_(*_OF_A_DEALER)
        or (
            verb.is_("throw", "put", "move.open", "expose") and deals and not solid(tokens, place, 1).is_("num._", "to")
        )
        or (verb.is_("throw", "move.open", "put") and deals and 0 < solid(tokens, place, 1).count < 5)
        or (verb.is_("put", "move.call", "move.check") and pays)
        or (verb.is_("split", "win") and any(each.kind == "rake" for each in rest))
    )
