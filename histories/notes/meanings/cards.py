"""The board, its burns and the players' hands."""

from typing import Final

from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.meanings.match import Match, Meaning, is_one_subject

_NOT_YET: Final = ("todavia", "aun", "yet")
_IT_WAS: Final = ("era", "fue", "was", "en", "on")


def read_burn(match: Match) -> Meaning:
    street, many = match.first("street").key, match.first("many")
    later = [each for each in match.sentence if each.kind == "street" and each.start > match.tokens[-1].start]
    if (
        not street
        and len(later) == 1
        and any(each.kind == "before" for each in match.between(match.tokens[-1], later[0]))
    ):
        street = later[0].key
    earlier = [each for each in match.sentence if each.kind == "street" and each.start < match.tokens[0].start]
    if not street and not later and len(earlier) == 1 and match.before is earlier[0] and earlier[0].after == "del":
        street = earlier[0].key  # "Antes del river se quemaron dos".
    if match["missed"]:
        return [] if any(each.plain in _NOT_YET for each in match.clause) else [Statement("no_burn", text=street)]
    if match.has("burn.again") and (first := match.last("burn")):
        first.kind = "two_burns"
        return []
    if many.count > 2:
        return None
    if many.count == 2 or match.has("extra", "group.two"):
        return [Statement("two_burns", text=street)]
    return [Statement("burn", cards=match.cards(), text=street)]


def read_street(match: Match) -> Meaning:
    street = match.first("street")
    last = [each for each in match.sentence if each.kind != "filler"][-1]
    if match["negated"] and (match.has("deal") or (last.kind == "not" and last is match.tokens[-1])):
        return []
    if match["negated"]:
        return None
    kind = "board" if street.kind == "table" else street.key
    dealt = "dealt" if match.has("deal", "expose", "put", "throw", "show", "move.open", "table") else ""
    dealt = "dealt" if street.plain in ("turns", "turned", "rivers", "rivered") else dealt
    was = any(each.plain in _IT_WAS for each in match.clause) and not dealt and not match["cards"]
    with_the_blinds = any(each.kind == "slash" for each in match.sentence) and not dealt and not match["cards"]
    alone = all(
        each.is_("filler", "street", "blinds", "num", "slash", "comma", "table", "roster", "hand._", "remain")
        for each in match.sentence
    )
    dealt = "setting" if (was or with_the_blinds) and alone else dealt
    return [Statement(kind, cards=match.cards(), early=match.has("early"), way=dealt)]


def holding_in(match: Match, kind: str, who: Statement) -> list[Statement]:
    cards = match.cards("holding")
    ranking = next((each for each in match["holding"] if each.kind == "ranking"), None)
    who.kind, who.cards = kind, cards
    who.all_in = ranking is not None and "flush" in ranking.key  # Then the suits matter.
    if ranking is not None and not cards:
        who.text, who.signed = ranking.key, ranking.cards
    return [who]


def read_show(match: Match) -> Meaning:
    verb = match.first("verb")
    if match.by_dealer or not is_one_subject(match, verb if match["verb"] else match.tokens[-1]):
        return None
    if verb.kind == "deal" and not (match["who"] and verb.plain.startswith("dealt")):
        return None
    held = [each for each in match["holding"] if each.kind == "card"]
    if held and any(each.kind == "word" for each in match.between(held[0], held[-1])):
        return None
    if match.has("cards") and not match["who"] and verb.kind != "show":
        return None
    if not match["who"] and not match.subject:
        return None
    if match["gapped"] and not match.last("show", "hole") and len(match.cards("holding")) != 2:
        return None
    shown = verb.is_("show", "expose", "move", "put") or (not match["verb"] and bool(match.last("show")))
    return holding_in(match, "show" if shown else "hole", match.by("hole"))


def read_standing(match: Match) -> Meaning:
    """ "Sam best hand, Nina second, Joe worst"."""
    rank, last = match.first("rank"), match.last("standing")
    if match["next"]:
        return None if last is None else [match.by("standing", count=last.count + 1)]
    if rank.kind == "ordinal" and not (match.last("standing", "win") or match.has("hand", "standing")):
        return None
    return [match.by("standing", count={"best": 1, "worst": 9}.get(rank.key) or int(rank.key))]


def _held_with(match: Match) -> Statement | None:
    """ "Ana va all-in con Jh Js", or "Ana tiene 50.000, con Jh Js"."""
    told = match.last("bet", "raise", "call", "all_in", "stack")
    if told is None or len(told.who) != 1 or told.who[0].group or len(match.cards()) != 2:
        return None
    if match.tokens[0].after not in ("con", "with") or match.clause[-1].end > match.tokens[-1].end:
        return None  # "Con Kh 7c en la mesa".
    if not match.before.is_("move", "num", "chip", "comma", "noun.all_in", "name"):
        return None
    return Statement("hole", told.who, cards=match.cards())


def read_card(match: Match) -> Meaning:
    if held := _held_with(match):
        return [held]
    number = match.first("number").count
    if match["number"] and not 2 <= number <= 10:
        return None
    rank = match.first("rank").key or str(number).replace("10", "T")
    return [Statement("card", cards=match.cards() or (f"{rank}?",))]
