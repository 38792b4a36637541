"""When a hand was played and who dealt it, from the stamp of a chat or from anywhere in a line."""

import re
from collections.abc import Iterator
from typing import Final

from tallador.histories.notes.language.lines import Line
from tallador.histories.notes.language.neighbours import at, solid
from tallador.histories.notes.language.statement import Span, Statement, Who
from tallador.histories.notes.language.tokens import Token

_OPENERS: Final = ("date", "heading", "table", "dealer")

Found = tuple[Statement, list[Token]] | None


def occasion_in(line: Line, tokens: list[Token]) -> Iterator[Statement]:
    """The tokens that these take are left as fillers."""
    if line.stamp is not None:
        day, clock = line.stamp
        yield Statement("date", text=day, way="stamp", signed=(clock,), span=Span(line.number, f"{day} {clock}", 0, 40))
    for place in [n for n, each in enumerate(tokens) if each.kind in _OPENERS]:
        found = _date(tokens, place) or _named(tokens, place) or _simulated(tokens, place)
        if found is not None:
            said, taken = found
            said.span = Span(line.number, line.source, tokens[place].start, max(each.end for each in taken))
            for each in taken:
                each.kind, each.key = "filler", ""
            yield said
        elif tokens[place].kind == "dealer" and tokens[place].called:
            token = tokens[place]
            yield Statement("dealer", text=token.called, span=Span(line.number, line.source, token.start, token.end))


def _date(tokens: list[Token], place: int) -> Found:
    token = tokens[place]
    labelled = token.is_("heading.date")
    start = place + labelled
    found = _in_figures(tokens, start, labelled) or _in_words(tokens, start)
    if found is None:
        return None
    text, end = found
    clocks = [each for n, each in enumerate(tokens) if each.kind == "clock" and at(tokens, n - 1).kind != "heading"][:1]
    return Statement("date", text=text, signed=tuple(each.plain for each in clocks)), tokens[place:end] + clocks


def _in_figures(tokens: list[Token], place: int, labelled: bool) -> tuple[str, int] | None:
    token = at(tokens, place)
    if token.is_("date._") and not token.plain.isalnum():
        return token.plain, place + 1
    if labelled and [each.kind for each in tokens[place : place + 3]] == ["num", "slash", "num"]:
        return f"{token.plain}/{tokens[place + 2].plain}", place + 3
    return None


def _in_words(tokens: list[Token], place: int) -> tuple[str, int] | None:
    """ "14 de marzo de 2025" or "March 14, 2025"."""
    parts: list[Token] = []
    end = place
    for n in range(place, min(place + 6, len(tokens))):
        if tokens[n].kind == "date":
            parts, end = [*parts, tokens[n]], n + 1
        elif not parts or not tokens[n].is_("filler", "comma"):
            break
    month = next((each.key for each in parts if each.key.isdigit()), "")
    numbers = [each.plain for each in parts if each.plain.isdigit()]
    return ("/".join([numbers[0], month, *numbers[1:]]), end) if month and numbers else None


def _named(tokens: list[Token], place: int) -> Found:
    """A table or a dealer whose name is between « and »."""
    token, name = tokens[place], at(tokens, place + 1)
    if place or len(tokens) != 2 or not name.is_("name.literal") or token.plain == "dealer":
        return None
    return (Statement(token.kind, text=name.text, way="named"), tokens) if token.is_("table", "dealer") else None


def _simulated(tokens: list[Token], place: int) -> Found:
    """As Tallador's own spreadsheets mark a player whom it played: the seat, and the style."""
    if not tokens[place].is_("heading.simulated"):
        return None
    seat, style = solid(tokens, place, 1), at(tokens, place + 2)
    if not re.fullmatch("[0-9]{1,2}", seat.plain) or not style.is_("name.literal"):
        return None
    return Statement("style", (Who("", seat=int(seat.plain)),), text=style.text), tokens[place : place + 3]
