"""Phrases that stand inside a clause without being part of it. They are read first, and the clause reads on."""

from collections.abc import Iterator
from typing import Final

from tallador.histories.notes.language.neighbours import BREAKS, DOINGS, at, solid
from tallador.histories.notes.language.statement import RIVAL, Statement, Who
from tallador.histories.notes.language.tokens import Token
from tallador.histories.record_builder import UNIT

_WHERE: Final = frozenset(("en", "desde", "on", "in", "from", "era", "es", "estaba", "esta"))
_FACING: Final = frozenset(("sobre", "ante", "frente a", "contra", "against", "facing", "faced with"))
_LONGEST_DATE: Final = 31 * UNIT

Aside = tuple[Statement, list[Token]]


def without_commas_of_apposition(tokens: list[Token]) -> list[Token]:
    """ "Ana, en el botón, ..." and "La ciega grande, Ana, ..." name one player."""
    kept = [each for each in tokens if each.kind != "filler"]
    spare: list[Token] = []
    for place, comma in enumerate(kept):
        before, first, second, end = (at(kept, place + step) for step in (-2, -1, 1, 2))
        if comma.text != "," or not end.is_("comma._", "stop"):
            continue
        link = {each.plain for each in tokens if comma.start < each.start < second.start}
        placed = first.kind == "name" and second.kind == "pos" and link & _WHERE
        named = first.is_("seat", "pos") and second.kind == "name" and before.is_(*BREAKS, "claim.belief")
        goes_on = not at(kept, place + 3).is_("name", "seat", "pos", "and", "stop")
        if placed or (named and goes_on):
            spare += [comma, end] if goes_on else [comma]
    return [each for each in tokens if not any(each is comma for comma in spare)]


def asides_in(tokens: list[Token], writer: Who) -> Iterator[Aside]:
    for place, token in enumerate(tokens):
        if aside := _seat_of_a_name(tokens, place) or _bet_that_is_faced(tokens, place, writer):
            yield aside
        elif token.kind == "beside" and solid(tokens, place, 1).kind == "name":
            yield Statement("idle"), [token, solid(tokens, place, 1)]
        elif _opens_the_blinds(tokens, place):
            big = tokens[place + 2]
            beside = [each for each in (solid(tokens, place, -1), at(tokens, place + 3)) if each.is_("table", "blinds")]
            named = [
                each
                for each in beside
                if not solid(tokens, tokens.index(each), 1).is_("num") or each.end <= token.start
            ]
            yield Statement("blinds", chips=(token.amount, big.amount)), [*named, *tokens[place : place + 3]]
        elif token.kind == "mark" and token.plain.startswith("pre"):
            yield Statement("stage", text="preflop"), [token]
        elif token.kind == "before" and solid(tokens, place, 1).is_("street.flop") and _is_in_a_move(tokens, place):
            yield Statement("stage", text="preflop"), [token, solid(tokens, place, 1)]


def _seat_of_a_name(tokens: list[Token], place: int) -> Aside | None:
    """ "Ana, en el asiento 1, ..." and "Ana (asiento 1) ..."."""
    if tokens[place].kind != "name":
        return None
    name, rest = tokens[place].text, [each for each in tokens[place + 1 : place + 12] if each.kind != "filler"]
    if at(rest, 0).kind == "seat" and at(tokens, place + 1).plain in _WHERE | {"del"}:
        listed = at(rest, 1).is_("stop", "comma", "num", "pos", "has", "card", "name") or at(rest, 2).kind == "name"
        return None if listed else (Statement("seated", (Who(name, name, int(rest[0].key)),)), rest[:1])
    if not at(tokens, place + 1).is_("comma._", "open"):
        return None
    opening, seat, closing, following = (at(rest, n) for n in range(4))
    if seat.kind != "seat" or not closing.is_("comma._", "close"):
        return None
    placed = any(each.plain in _WHERE | {"del"} for each in tokens if opening.start < each.start < seat.start)
    listed = following.is_("name", "seat", "and", "stop") and opening.kind == "comma" and not placed
    if listed or following.is_("num", "pos"):
        return None
    goes_on = not following.is_("name", "seat", "and", "stop")
    return Statement("seated", (Who(name, name, int(seat.key)),)), [opening, seat, *[closing] * goes_on]


def _bet_that_is_faced(tokens: list[Token], place: int, writer: Who) -> Aside | None:
    """ "Sobre los 3.000 de Ana", "con 3.000 apostados por Ana", "pagué los 3.000 de Ana"."""
    amount = tokens[place]
    if amount.kind != "num" or amount.problem or amount.count:
        return None
    before, after = solid(tokens, place, -1), solid(tokens, place, 1)
    wagered = [each for each in (before, after) if each.kind == "wagered"]
    whose = solid(tokens, place + 1, 1) if after.kind == "wagered" else after
    link = {each.plain for each in tokens if amount.start < each.start < whose.start}
    lead = [each for each in tokens[max(0, place - 2) : place] if each.plain in _FACING]
    mine = at(tokens, place - 1).is_("filler.mine")
    named = whose.kind == "name" and bool(link & {"de", "del", "por"})
    who = writer if mine else Who(whose.text, whose.text) if named else RIVAL
    faces = any(each.plain in ("frente a", "facing") for each in lead) and not after.is_("noun", "move", "chip", "pot")
    there_was = named and amount.after == "habia" and "por" not in link
    if wagered or faces or there_was or (lead and (mine or named)):
        return Statement("bet", (who,), amount.amount, text="noun"), [*lead, *wagered, amount, *[whose] * named]
    of_the_pot = any(each.is_("win", "give", "pot", "chore.return") for each in tokens)
    verb = solid(tokens, tokens.index(before), -1) if before.kind == "to" else before  # "Dijo pago a los 4.000 de Ana".
    if named and "por" not in link and verb.is_("move.call", "verb.call", "speak") and not of_the_pot:
        said = Statement("bet", (who,), amount.amount, "answered", text="noun")
        return said, [whose, *[amount] * (before.kind == "speak")]
    return None


def _opens_the_blinds(tokens: list[Token], place: int) -> bool:
    """Two amounts that could be no date, and that an ante or a straddle does not follow."""
    small, slash, big, after = (at(tokens, place + step) for step in range(4))
    alone = not (at(tokens, place - 1).kind == "slash" or after.is_("slash", "stake", "blinds"))
    figures = (small.kind, slash.text, big.kind) == ("num", "/", "num") and solid(tokens, place, -1).kind != "blinds"
    return figures and alone and _LONGEST_DATE < small.amount < big.amount <= 3 * small.amount


def _is_in_a_move(tokens: list[Token], place: int) -> bool:
    """ "Subió antes del flop a 1.500"."""
    after = [each for each in tokens[place + 1 :] if each.kind != "filler"]
    return solid(tokens, place, -1).is_(*DOINGS) and at(after, 1).is_("to", "num")
