"""Whose turn it was, and what the floor did."""

from tallador.histories.notes.language.statement import MOVES, Statement
from tallador.histories.notes.meanings.match import Match, Meaning, is_one_subject, size_in


def read_nobody_moved(match: Match) -> Meaning:
    return (
        [Statement("noticed")]
        if match.has("group.nobody", "noun", "verb", "move")
        or any(each.plain.startswith(("accion", "action")) for each in match.tokens)
        else None
    )


def read_waiting(match: Match) -> Meaning:
    who = match.who()
    if (
        len(who) > 1
        and match.first("who") is match.tokens[0]
        and not is_one_subject(match, match.tokens[-1])
        and not match.has("not")
    ):
        return None
    if match["due"] and not match.first("due").plain.endswith(("aba", "habla")):  # "Hablaba Pipi".
        return None
    if match.has("show"):
        return [Statement("mention", who)]
    if match.tokens[-1].kind == "not" and match.tokens[-1].plain != "tampoco":
        return None
    if any(each.group == "nobody" or (each.group in ("next", "rest") and not match["skipped"]) for each in who):
        return [Statement("noticed")]
    if len(who) > 1 and match.tokens[0].is_("waits.turn") and match.tokens[0].plain.startswith("le "):
        return None
    if len(who) > 1 and any(each.kind == "comma" for each in match["who"]) and not match.has("and"):
        return None
    skipped = match.first("skipped")
    if skipped.kind == "before" and match.first("who").kind == "pronoun":  # "Before she had acted".
        return [Statement("early", match.subject, carried=True)]
    now = skipped.plain.split(" ")[-1:] == ["toca"] or skipped.plain.startswith(("es ", "action is"))
    of_the_deal = any(each.is_("street", "dealer") and each.start > match.tokens[0].start for each in match.sentence)
    linked = match.before.is_("comma.when") or (match.before.is_("comma.but") and not of_the_deal)
    meanwhile = linked and bool(match.last(*MOVES, "say", "put", "manner"))  # "... cuando Ana no había hablado".
    return [
        match.by(
            "waiting", way="skipped" * ((bool(match["skipped"]) and not now) or meanwhile), early=match.has("skip")
        )
    ]


def read_ruled(match: Match) -> Meaning:
    signed = tuple(each.text[1:-1] for each in match["signed"])
    if match["remedy"]:
        kind, (amount, _) = match.first("remedy").key, size_in(match["size"])
        return [Statement("ruled", amount=amount, text=kind, cards=match.cards(), signed=signed)]
    kind = {"bet": "raise", "fold": "dead_hand"}.get(match.first("move").key, match.first("move").key)
    if kind not in ("call", "raise", "check", "dead_hand") or match.before.is_("name", "seat", "pos", "pronoun"):
        return None
    return [Statement("ruled", text=kind, amount=size_in(match["size"])[0], signed=signed)]
