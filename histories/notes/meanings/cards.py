"""The board, its burns and the players' hands."""

from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.meanings.match import Match, Meaning, is_one_subject


def read_burn(match: Match) -> Meaning:
    street, many = match.first("street").key, match.first("many")
    if match["missed"]:
        return [Statement("no_burn", text=street)]
    if many.count > 2:
        return None
    if many.count == 2 or match.has("extra", "group.two"):
        return [Statement("two_burns", text=street)]
    return [Statement("burn", cards=match.cards(), text=street)]


def read_street(match: Match) -> Meaning:
    street = match.first("street")
    if (match["negated"] and match.has("deal")) or (
        match["negated"] and match.tokens[-1].kind == "not" and match.tokens[-1] is match.sentence[-1]
    ):
        return []
    if match["negated"]:
        return None
    kind = "board" if street.kind == "table" else street.key
    dealt = "dealt" if match.has("deal", "expose", "put", "table") else ""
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
    shown = verb.is_("show", "expose", "move", "put")
    return holding_in(match, "show" if shown else "hole", match.by("hole"))
