"""Cuts a line into tokens: phrases of the vocabulary, amounts, cards, marks, and words that are not known."""

import re
from dataclasses import dataclass
from typing import Final

from tallador.events.limits import MAX_SCALE
from tallador.histories.notes.language.inflection import listed_form
from tallador.histories.notes.language.vocabulary import Entry, folded, is_listed, phrase_at, stem_of
from tallador.histories.record_builder import UNIT
from tallador.histories.values import cards_in
from tallador.text.amounts import BadAmount, amount_in_words, read_amount
from tallador.text.words import Phrase


@dataclass(slots=True)
class Token:
    kind: str
    key: str
    start: int
    end: int
    text: str  # As it was written.
    plain: str
    amount: int = 0  # In millionths.
    cards: tuple[str, ...] = ()  # A card of unknown suit is its rank and a question mark.
    after: str = ""  # The word before it.
    quoted: bool = False
    first_person: bool = False
    called: str = ""  # A dealer's name.
    problem: Phrase | None = None

    @property
    def count(self) -> int:
        """The number, if it is small enough to count players, cards or chips."""
        if self.kind == "one":
            return 1
        whole = self.kind == "num" and self.key != "money" and self.amount % UNIT == 0
        return self.amount // UNIT if whole and self.amount <= 200 * UNIT else 0

    def is_(self, *classes: str) -> bool:
        return self.kind in classes or f"{self.kind}.{self.key or '_'}" in classes


NOTHING: Final = Token("stop", "", 0, 0, "", "")  # What lies beyond either end of a line.

_CARD: Final = r"(?:(?:10|[2-9tjqka]) ?[♣♦♥♠♧♢♡♤]|(?:10|[2-9tjqka?])[cdhs?]|xx)"
_PIECES: Final = re.compile(
    rf"""(?P<literal>«[^»]*»)
    |(?P<clock>[0-9]{{1,3}}:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{{3}})?)?(?![0-9])(?:\ ?(?:hs?|[ap]\.?m)\b)?
        |[0-9]{{1,2}}(?:\.[0-5][0-9])?\ ?(?:hs|[ap]m)\b)
    |(?P<date>(?<!ciegas\ )(?<!blinds\ )(?:[0-3]?[0-9](?P<bar>[/-])[0-3]?[0-9](?P=bar)(?:20)?[0-9]{{2}}
        |[0-3]?[0-9]\.[01]?[0-9]\.(?:20)?[0-9]{{2}}
        |[12][0-9]{{3}}-[01][0-9]-[0-3][0-9](?:t[0-9:]{{5,8}}(?:[+-][0-9:]{{5,8}})?)?
        |0[0-9]/[0-3]?[0-9]|[0-3]?[0-9]/0[0-9])(?![0-9]|[.,][0-9]))
    |(?P<odd>out\ of\ (?:turn|order)\b|[345]-?bet[a-z]*|c-bet[a-z]*|utg\ ?\+\ ?[12]|mp\+1
        |[1-5](?:st|nd|rd|th|ra|era|da|ta)\b|'s\b|&|c/u\b|[xc]/r\b
        |(?<=[0-9])x(?=[0-9$])|s/(?=[a-z])|por\ ciento\b|per\ ?cent\b)
    |(?P<item>(?<![^\ ])[0-9]{{1,2}}\)(?=\ )(?<=[:;,.]\ ..))
    |(?P<marks>(?<=[^\W\d_]{{3}})\?{{2,}}|(?<=[0-9]{{2}})\?{{2,}}|\?{{3}}(?!\?))
    |(?P<emoji>[\U0001f300-\U0001faff]+)
    |(?P<card>(?!(?<=\ o\ ).\?|(?<=\ de\ ).\?){_CARD}{{1,7}}(?![^\W_]))
    |(?P<spanish_card>(?:10|[2-9jqk])[pt]\b)
    |(?P<num>(?:(?:ar|us|u)?\$\ ?|[€£]\ ?)?(?:(?:[0-9]+[.,'])*[0-9]+|(?<![^\ ])[.,][0-9]+)(?:\ 0[0-9]{{2}}\b)*
        (?:\ ?(?:k|mil|lucas?|millon(?:es)?|million|palos?|grand|thousand)\b)?(?:\ ?[$€](?!\ ?[0-9]))?(?:\.-)?)
    |(?P<word>[^\W\d_](?:\w|'(?!s\b)(?=\w))*)
    |(?P<mark>\.{{2,}}|->|=>|[-.,;!?¿()|/%+"→]|(?<!\w)'|'(?!\w))""",
    re.VERBOSE,
)
_MARKS: Final = {
    ".": "stop", "!": "stop", "?": "stop.question", "¿": "asking", "(": "open", ")": "close", "/": "slash",
    "%": "percent", "+": "and.plus", '"': "quote", "'": "quote", "-": "comma.dash",
}  # fmt: skip
_ABBREVIATIONS: Final = frozenset(
    ("sr", "sres", "sras", "sra", "srta", "dr", "dra", "mr", "mrs", "ms", "nro", "n", "vs", "aprox", "pcia")
)
# Elsewhere these marks hold a name.
_SPEECH: Final = re.compile(
    r"(?i)(\b(?:dice|dijo|canta|cantó|anuncia|anunció|declaró|expresó|says|said):? "
    r"|[^\W\d]{2},? (?=«(?:pago|paso|subo|resubo|voy|veo|igualo|apuesto|me tiro|all.?in|call|raise|check|bet)\b))"
    r"«([^»]*)»"
)
_SHORTHAND: Final = {"'s": "'s", "c/u": "each", "s/": "sin", "x/r": "xr", "c/r": "xr"}
_ALSO_WORDS: Final = frozenset(("as", "ah", "ad", "ts", "th", "xx"))


def tokens_in(line: str) -> list[Token]:
    pieces = _pieces(_SPEECH.sub(r'\1"\2"', line))
    lookup = _Lookup(pieces)
    words = lookup.words
    tokens: list[Token] = []
    place, quoted = 0, False
    while place < len(pieces):
        token, end = _token_at(pieces, lookup, place)
        token.end = pieces[end - 1].end
        token.text, token.after = line[token.start : token.end], words[place - 1] if place else ""
        token.plain, token.quoted = " ".join(words[place:end]), quoted
        if token.kind == "quote":
            quoted = not quoted and any(later.kind == "quote" for later in pieces[end:])
        elif quoted and token.kind in ("stop", "asking"):
            token.kind, token.key = "comma", ""
        if token.kind != "quote":
            tokens.append(token)
        place = end
    return tokens


class _Lookup:
    """A line's words as they are written, in their listed forms, and by their stems."""

    def __init__(self, pieces: list[Token]) -> None:
        self.words = [piece.plain for piece in pieces]
        forms = [
            listed_form(each.plain, each.text, last) for each, last in zip(pieces, ["", *self.words], strict=False)
        ]
        self._mine = [form.first_person for form in forms]
        self._accented = [piece.text.endswith(("é", "í")) for piece in pieces]
        self._listed = [
            "se" if self.words[n] == "me" and any(self._mine[n + 1 : n + 2]) else form.word
            for n, form in enumerate(forms)
        ]
        others = (self._listed, list(map(stem_of, self.words)))
        self._spellings = [self.words, *[each for each in others if each != self.words]]

    def phrase(self, place: int) -> tuple[Entry, int, bool] | None:
        """The longest that starts here, where it ends, and whether its verb is in the first person."""
        best = None
        for words in self._spellings:
            if (found := phrase_at(words, place)) is not None:
                mine = words is self._listed and any(self._mine[place : found[1]])
                if best is None or found[1] + (mine and any(self._accented[place : found[1]])) > best[1]:
                    best = (*found, mine)
        return best


def _token_at(pieces: list[Token], lookup: _Lookup, place: int) -> tuple[Token, int]:
    token = pieces[place]
    if token.kind != "word":
        return token, place + 1
    found = lookup.phrase(place)
    number, length = amount_in_words(lookup.words[place : place + 12])
    if length and (found is None or place + length > found[1]):
        token.kind, token.key, token.amount = "num", "words" if number < 1000 else "money", number * UNIT
        return token, place + length
    if found is None:
        adverb = token.plain.endswith("mente") or (token.plain.endswith("ly") and len(token.plain) > 6)
        token.kind = "filler" if adverb and token.text.islower() else "word"
        return token, place + 1
    token.kind, token.key = found[0].kind, found[0].key
    words = lookup.words[place : found[1]]
    token.first_person = found[2] or (token.is_("win", "has", "waits") and bool({"me", "mi"} & set(words)))
    return token, found[1]


def _pieces(line: str) -> list[Token]:
    plain = folded(line)
    pieces: list[Token] = []
    for found in _PIECES.finditer(plain):
        kind, start, end = found.lastgroup or "", *found.span()
        token = Token(kind, "", start, end, line[start:end], found[0])
        before = pieces[-1] if pieces else NOTHING
        if kind == "odd" and found[0].startswith(("por", "per")):
            token.kind = "percent"
        elif kind in ("word", "odd"):
            token.kind = "word"
            token.plain = _SHORTHAND.get(found[0]) or re.sub("[' -]", "", found[0])
        elif kind == "num":
            _read_number(token)
        elif kind == "card":
            token.cards = _cards(found[0])
        elif kind in ("emoji", "item"):
            token.kind = "stop"
        elif kind == "marks":
            token.kind, token.key = "stop", "question"
        elif kind == "mark":
            joined = start == before.end and plain[end : end + 1].strip() != ""
            if found[0] == "." and (before.plain in _ABBREVIATIONS or (joined and len(before.plain) == 1)):
                continue
            between_amounts = before.kind == "num" and re.match(r"[0-9$]", plain[end:])
            if found[0] == "-" and joined and not between_amounts:
                continue
            if found[0] == "/" and not _joins_figures(plain, start):
                token.kind = "comma"
            elif found[0] == "-" and not joined and plain[end : end + 1].isdigit() and pieces:
                token.kind = "minus"
            else:
                name = "slash" if found[0] == "-" and joined else _MARKS.get(found[0], "comma")
                token.kind, _, token.key = name.partition(".")
        pieces.append(token)
    _words_that_look_like_cards(pieces)
    return pieces


def _joins_figures(plain: str, place: int) -> bool:
    """A slash with a space on each side parts two headings, unless it stands between amounts or cards."""
    left, right = plain[:place].split()[-1:], plain[place + 1 :].split()[:1]
    return plain[max(0, place - 1) : place + 2] != " / " or all(re.match(r"[0-9$]|..$", each) for each in left + right)


def _read_number(token: Token) -> None:
    token.key = "" if token.plain.isdigit() else "money"
    try:
        token.amount = read_amount(token.plain, MAX_SCALE)
    except BadAmount as error:
        token.problem = error.cause


def _cards(plain: str) -> tuple[str, ...]:
    return cards_in(plain.replace("xx", "??"))


def _words_that_look_like_cards(pieces: list[Token]) -> None:
    """ "As" is a card beside other cards, or where it ends a phrase as cards are written. Otherwise it is a word."""
    solid = [piece for piece in pieces if piece.kind not in ("comma", "slash") and piece.plain not in ("y", "and")]
    for place, piece in enumerate(solid):
        if (
            len(piece.cards) > 1
            and piece.text[1:] in (piece.plain[1:], piece.plain[1:].upper())
            and is_listed(piece.plain)
        ):  # "Asks".
            piece.kind, piece.cards = "word", ()
        elif piece.kind == "card" and piece.plain in _ALSO_WORDS:
            before, after = solid[place - 1] if place else NOTHING, (*solid, NOTHING)[place + 1]
            by_itself = (
                before.kind != "stop" and before.plain not in ("al", "el", "un") and after.plain not in ("de", "of")
            )
            written_so = piece.text.istitle() or (after.kind == "stop" and after.key != "question")
            beside = any(each.cards and each is not piece for each in (before, after))
            if not (beside or (by_itself and written_so)):
                piece.kind, piece.cards = "word", ()
