"""What a player said, and the chips that were pushed."""

from typing import Final

from tallador.histories.notes.language.neighbours import at
from tallador.histories.notes.language.statement import MOVES, Statement
from tallador.histories.notes.language.tokens import Token
from tallador.histories.notes.meanings.match import Match, Meaning, size_in

_ONCE: Final = ("cuando", "ya", "when", "once", "after", "already", "una vez que")
_MOST_CHIPS: Final = 200


def read_speech(match: Match) -> Meaning:
    keys = [each.key for each in match["words"] if each.kind not in ("comma", "and", "then", "one", "to")]
    keys = [
        {"bet": "raise", "open": "raise", "makes": "raise", "rest": "all_in", "all": "all_in"}.get(key, key)
        for key in keys
    ]
    word = "call_and_raise" if keys == ["call", "raise"] else keys[0] if keys else ""
    amount, way = size_in(match["size"])
    if match.by_dealer or not (match.has("say") or (match.first("words").quoted and (match["who"] or not match.mood))):
        return None
    if not word and any(each.kind == "word" for each in match.between(match.tokens[-2], match.tokens[-1])):
        return None
    chips = max((said.span.end for said in match.said if said.kind == "put"), default=0)
    between = [each for each in match.sentence if chips <= each.start < match.tokens[-1].start]
    before_them = any(each.kind == "say" and each.plain.startswith(("habia", "saying", "dici")) for each in between)
    landed = any(each.is_("chip", "deal") for each in between) and any(each.plain in _ONCE for each in between)
    afterwards = not before_them and (landed or any(each.is_("then", "filler.then") for each in between))
    said = match.by("say", text=word, amount=amount, way=way, count=int(afterwards), early=match.has("early"))
    return [said, *[Statement("role", said.who, text="utg")] * bool(match["from"] and said.who)]


def _chips_in(tokens: list[Token]) -> tuple[int, ...] | None:
    """Each chip of "una de 5k y dos de 1k", "two 500 chips" or "6.000 en fichas de mil"."""
    chips: list[int] = []
    plus = next((n for n, each in enumerate(tokens) if each.is_("and.plus")), None)
    if plus is not None:  # "1.000 + 500 + two of 100".
        sides = [
            _chips_in(side) if len(side) > 1 else (side[0].amount,)
            for side in (tokens[:plus], tokens[plus + 1 :])
            if side
        ]
        return None if None in sides else tuple(chip for side in sides for chip in side or ())
    parts = [each for each in tokens if each.is_("num", "one", "to", "chip")]
    while parts:
        first = parts.pop(0)
        if first.is_("chip.one") or (
            first.kind == "num" and at(parts, 0).is_("chip.one") and at(parts, 1).kind != "num"
        ):
            count, value = 1, first if first.kind == "num" else parts.pop(0)
        else:
            between = parts.pop(0) if at(parts, 0).kind == "chip" else None
            if not parts:
                return None
            value = parts.pop(0)
            count = 1 if first.kind == "to" else first.count
            if between and value.amount and (not count or count > 20) and first.amount % value.amount == 0:
                count = first.amount // value.amount
        if not 0 < count <= _MOST_CHIPS - len(chips) or not value.amount:
            return None
        chips += [value.amount] * count
        if at(parts, 0).kind == "chip" and (at(parts, 1).kind != "num" or at(parts, 0).start < value.end + 2):
            parts.pop(0)
    return tuple(chips)


def read_push(match: Match) -> Meaning:
    verb = match.first("verb")
    if match.by_dealer or match.is_torn or verb.plain.startswith("retir"):
        return None
    if not match["piles"] and not match["size"]:  # "Says 25.000, and puts it in".
        if verb.plain == "pushes" and match["who"] and not match["same"]:
            return [match.by("all_in")]
        spoken = match.last("say")
        return [] if spoken and (spoken.amount or spoken.text in ("call", "all_in")) else None
    if any(each.key == "words" and 0 < each.count <= 20 for each in match["size"]) and match.tokens[-1].kind == "chip":
        return None  # "Dos fichas" is no amount.
    chips = _chips_in(match["piles"]) if match["piles"] else ()
    if chips is None:
        return None
    amount, way = (sum(chips), "by") if chips else size_in(match["size"])
    way = (
        "" if way == "to" and not match.has("total") and verb.kind != "add" and match.first("size").text == "a" else way
    )
    said = match.by("add" if verb.kind == "add" else "put", amount=amount, way=way, chips=chips, text=verb.plain)
    said.all_in, said.count = match.has("manner.last", "ordinal.last"), int(match.has("more"))
    return [said, *[match.by("manner", text=each.key) for each in match.tokens if each.kind == "manner"]]


def read_piles(match: Match) -> Meaning:
    chips = _chips_in(match["piles"])
    if match["who"]:  # "Ibarra 1x5000", "Ana una ficha de 5.000".
        counted = match.has("chip") or any(each.plain == "x" for each in match.clause)
        unread = any(each.kind == "word" for each in match.clause)
        return [match.by("put", chips=chips, amount=sum(chips), way="by")] if chips and counted and not unread else None
    if not chips or not (match.has("chip") or match.last("put", "add", "manner", "piles", "say", *MOVES)):
        return None
    return [match.by("piles", chips=chips, amount=sum(chips), count=int(match.before.kind == "then"))]


def read_last_chips(match: Match) -> Meaning:
    chips = _chips_in(match["piles"])
    return [match.by("stack", amount=sum(chips), chips=chips, way="behind")] if chips else None


def read_motion(match: Match) -> Meaning:
    amount, way = size_in(match["size"])
    if not match.last("put", "add", "manner", "say", *MOVES):
        return None
    return [match.by("put" if match["first"] else "add", amount=amount, way=way)]


def read_manner(match: Match) -> Meaning:
    return [match.by("manner", text=match.first("manner").key)]
