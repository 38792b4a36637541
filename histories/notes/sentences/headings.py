"""Tells a heading, such as "mano 2" or "Consulta:", from the same words in a story."""

import re

from tallador.histories.notes.language.neighbours import at, solid
from tallador.histories.notes.language.tokens import Token


def gives_final_stacks(token: Token, tokens: list[Token], place: int) -> bool:
    """ "al final: A 180, B 220, C 200"."""
    rest = tokens[place + 1 :]
    listed = sum(each.kind == "num" for each in rest) > 2 and all(
        each.is_("name", "seat", "num", "comma", "and") for each in rest
    )
    return not place and token.plain in ("al final", "quedan") and listed


def is_a_title(tokens: list[Token], place: int, line: str) -> bool:
    """As in "Consulta: ..." and "una duda de la mesa 4"."""
    token, after = tokens[place], solid(tokens, place, 1)
    opens = all(each.is_("filler", "word", "one", "name", "comma", "to", "has") for each in tokens[:place])
    by_itself = line[token.end : token.end + 1] == ":" or at(tokens, place + 1).plain in (
        "de",
        "del",
        ",",
        "from",
        "on",
    )
    titled = by_itself or token.after in ("una", "a", "quick") or (opens and after.is_("word", "comma", "table", "num"))
    return token.plain in ("consulta", "duda", "question", "pregunta", "ruling") and titled


def heading_of(token: Token, rest: list[Token], first: bool, alone: bool) -> str:
    following = rest[0] if rest else None
    if token.is_("heading.rulebook"):
        known = any(each.kind == "rulebook" for each in rest)
        return "rulebook" if first and rest and not known and len(rest) < 3 else ""
    if token.is_("heading.terms"):
        return (
            "terms" if rest and re.fullmatch(r"\w+", rest[0].text) and any(each.kind == "num" for each in rest) else ""
        )
    if token.is_("heading.start", "heading.time"):
        return token.key if following and following.is_("clock") and len(rest) == 1 else ""
    if token.is_("heading.minutes", "heading.runs"):
        return token.key if following and len(rest) < 5 and not following.is_("cards", "street") else ""
    if token.is_("hand._", "hand.next") and first:
        return (
            "hand"
            if all(each.is_("num", "clock", "date", "filler", "slash") for each in rest) and (rest or alone)
            else ""
        )
    if token.is_("mark.new_table") and first:
        return "table" if all(each.is_("word", "num") for each in rest) else ""
    if token.kind == "table" and first and alone:
        return "table" if all(each.is_("word", "name") for each in rest) and len(rest) < 3 else ""
    return ""
