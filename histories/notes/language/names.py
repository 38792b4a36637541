"""Finds the players' names. A word that the vocabulary lacks is a name if it stands, anywhere, where one would."""

from collections.abc import Iterable
from typing import Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.notes.language import name_clues as clues
from tallador.histories.notes.language.neighbours import BREAKS, DOINGS, at, joined, solid
from tallador.histories.notes.language.tokens import Token

_MOST_NAMES: Final = 400  # Words remembered from one stretch of a file to the next.


class Names:
    def __init__(self) -> None:
        self._players: dict[str, None] = {}
        self._staff: set[str] = set()
        self._capitals = False  # Names are written with them.
        self._listed: dict[tuple[str, ...], None] = {}  # Names of several words, or with words of the vocabulary.

    def learn(self, lines: Iterable[list[Token]]) -> None:
        """From a stretch of lines, before any of them is read."""
        lines = list(lines)
        self._players = dict.fromkeys(list(self._players)[-_MOST_NAMES:])
        self._listed = dict.fromkeys(list(self._listed)[-MAX_SEATS:])
        seated: set[str] = set()
        staff: set[str] = set()
        lower: list[Token] = []
        capitals = False
        for tokens in lines:
            shouted = clues.is_shouted(tokens)
            self._listed |= dict.fromkeys(clues.odd_names_listed(tokens))
            for place, token in enumerate(tokens):
                if clues.is_a_nickname(tokens, place) or clues.has_a_title(tokens, place):
                    self._listed[token.plain,] = None
                if clues.is_described(tokens, place) or clues.opens_the_play(tokens, place):
                    self._players[token.plain] = None
                if not clues.could_be_a_name(token):
                    continue
                title = token.text[0].isupper() and not (shouted and len(token.text) > 1)
                if clues.has_a_seat(tokens, place, title):
                    seated.add(token.plain)
                elif clues.follows_staff(tokens, place):
                    staff.add(token.plain)
                elif title and clues.stands_as_a_name(tokens, place):
                    self._players[token.plain] = None
                    acts = solid(tokens, place, 1).is_(*DOINGS, "pos", "close", "claim")
                    capitals = capitals or (not shouted and (acts or at(tokens, place - 1).plain in clues.TITLES))
                elif not title and clues.stands_alone(tokens, place):
                    lower.append(token)
        self._capitals = capitals
        self._players |= dict.fromkeys(seated | (set() if capitals else clues.that_act(lower, lines)))
        self._staff = {word for word in staff - seated if len(word) > 1 and not clues.plays(lines, word)}
        for tokens in lines:
            self._learn_neighbours(tokens)

    def _learn_neighbours(self, tokens: list[Token]) -> None:
        """In a list of names, each is one."""
        for place, token in [*enumerate(tokens), *reversed(list(enumerate(tokens)))]:
            before, after = solid(tokens, place, -1), at(tokens, place + 1)
            if token.kind == "word" and before.is_(*BREAKS, "roster", "remain") and after.is_(*BREAKS, "move", "order"):
                beside = [
                    at(tokens, place + 2 * step) for step in (-1, 1) if at(tokens, place + step).is_("comma", "and")
                ]
                if any(self._is_name(each) and each.text.islower() == token.text.islower() for each in beside):
                    self._players[token.plain] = None

    def _is_name(self, token: Token) -> bool:
        return token.plain in self._players and clues.could_be_a_name(token)

    def _dealers_name(self, tokens: list[Token], place: int) -> list[Token]:
        """ "Croupier: Carla Gómez", "el tallador (Luis)", or in a heading with no capitals, "crupier carla"."""
        start = place + 1 + (at(tokens, place + 1).plain in ("(", "es", "era", "is", "was"))
        first, second = at(tokens, start), at(tokens, start + 1)
        if first.kind != "word" or first.key:
            return []
        if first.plain in self._staff:
            surname = second.kind == "word" and second.text[0].isupper() and at(tokens, start + 2).is_(*BREAKS)
            return [first, second] if surname else [first]
        alone = start == place + 1 and at(tokens, place - 1).is_(*BREAKS, "num", "date") and second.is_(*BREAKS)
        titled = tokens[place].plain.endswith("pier") or any(each.is_("table", "date", "blinds") for each in tokens)
        return [first] if alone and titled and not self._is_name(first) else []

    def marked(self, tokens: list[Token], line: str) -> list[Token]:
        """With each name as one token."""
        marked: list[Token] = []
        for place, token in enumerate(tokens):
            last = at(marked, len(marked) - 1)
            size = (
                next(
                    (
                        n
                        for n in (4, 3, 2, 1)
                        if tuple(each.plain for each in tokens[place : place + n]) in self._listed
                    ),
                    0,
                )
                if self._listed
                else 0
            )
            if token.start < last.end:
                continue
            if size and last.plain in clues.TITLES and last.text[0].isupper():
                marked[-1] = joined([last, *tokens[place : place + size]], line, kind="name", key="")
            elif size:
                marked.append(joined(tokens[place : place + size], line, kind="name", key="literal"))
            elif token.kind == "literal" and not any(each.kind == "ruling" for each in marked):
                marked.append(joined([token], line, kind="name", key="literal", text=token.text[1:-1]))
            elif token.kind == "dealer" and (name := self._dealers_name(tokens, place)):
                marked.append(
                    joined([token, *name], line, plain=token.plain, called=line[name[0].start : name[-1].end])
                )
            elif token.plain in self._staff and token.kind == "word":
                marked += [] if last.is_("dealer", "floor") else [joined([token], line, kind="dealer")]
            elif not self._is_name(token) or clues.is_a_word_here(tokens, place):
                if (
                    self._capitals
                    and token.is_("word._")
                    and token.text.islower()
                    and token.after not in clues.DESCRIBING
                ):
                    token.key = "no_name"
                marked.append(token)
            elif last.kind == "name" and clues.go_together(last, token, line):
                marked[-1] = joined([last, token], line)
            elif last.plain in clues.TITLES and last.text[0].isupper():
                marked[-1] = joined([last, token], line, kind="name", key="")
            else:
                marked.append(joined([token], line, kind="name", key=""))
        return marked
