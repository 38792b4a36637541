"""The moves that are told by their names."""

from dataclasses import replace

from tallador.histories.notes import questions as ask
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.notes.language.tokens import NOTHING
from tallador.histories.notes.meanings.match import Match, Meaning, is_one_subject, size_in


def read_folds_to(match: Match) -> Meaning:
    who = match.who() + match.who("after")
    target = match.who("target") if match.first("target").kind != "blinds" else (Who("", group="blinds"),)
    if any(not each.group for each in who) or not target:
        return None
    return [Statement("folds_to", other=target)]


def read_folds_of(match: Match) -> Meaning:
    count = match.first("count").count
    verb = match.first("verb")
    calls = verb.key != "fold"
    if (
        calls
        and not (
            verb.plain.startswith("limp") and (match.first("count").start < verb.start or verb.plain.endswith("n"))
        )
        and not (verb.plain.endswith("n") and match.first("count").key == "words")
    ):
        return None
    who = Who(match.first("count").text, group="some", count=count)
    return (
        [Statement("call" if calls else "fold", (who,))]
        if 0 < count < 10 and not match.before.is_("name", "seat", "pos")
        else None
    )


def read_move(match: Match) -> Meaning:
    verb, who = match.first("verb"), match.who()
    kind, (amount, way) = "all_in" if verb.kind == "group" else verb.key, size_in(match["size"])
    inverted = bool(who) and verb.start < match.first("who").start
    if not who and match.before is NOTHING and verb.key == "call" and match.has("to"):  # "Paga a Beto" opens a line.
        return None
    if (match.by_dealer and verb.key == "call") or not (inverted or is_one_subject(match, verb)):
        return None
    plural = verb.plain.split()[-1].endswith(("an", "aron")) and verb.kind == "move"
    if plural and not who and len(match.subject) < 2 and not any(each.group for each in match.subject):
        nobody_named = match.before.is_("street", "card", "comma", "stop") and not match["size"] and kind == "check"
        return [Statement(kind, (Who(verb.text, group="all"),))] if nobody_named else None
    if verb.kind == "verb":
        bare = " " not in verb.plain or verb.plain == "check raise"
        spanish = verb.plain.endswith(("r", "rse", "e", "a")) and verb.plain not in (
            "raise",
            "reraise",
            "complete",
            "shove",
        )
        if (
            match.mood
            or verb.plain.endswith("ing")
            or (not who and (spanish or not bare or match.before.is_("to", "not", "before")))
        ):
            return None
    if inverted and (
        (verb.after == "le" and match.first("who").after == "a") or (len(who) > 1 and not verb.plain.endswith("n"))
    ):
        return None
    if inverted and (verb.plain.endswith(("s", "ed")) or match.before.is_("name", "pronoun")):  # "calls Ana" is whom.
        return None
    if inverted and verb.text.lower() == "pago" and amount is not None:
        return [Statement("doubt", problem=ask.PAYS_OR_IS_PAID.of(name=who[0].text))]
    if amount is not None and kind in ("fold", "check"):
        return None
    if verb.plain == "paso" and (verb.after in ("que", "esto", "eso") or match.before.is_("claim.ask", "asking")):
        return []
    shoved = bool(match["shove"] or match["shoved"]) and not (kind == "call" and match.has("noun.all_in"))
    kind, way = (
        ("raise", "to")
        if kind == "makes"
        else (kind, "" if way == "by" and kind != "raise" and not match.has("more") else way)
    )
    kind = "all_in" if shoved and amount is None and kind != "call" else kind
    said = match.by(kind, amount=amount, way=way, all_in=shoved, early=match.has("early"), text=verb.plain)
    said.count = said.count or int(verb.kind == "verb" and not who)
    place = match.first("from") if match["from"] else match.first("at")
    if place.kind == "pos":
        link = [each.plain for each in match.sentence if each.start < place.start][-2:]
        if len(who) != 1 or who[0].place or not {"en", "desde", "from", "in", "on", "de"} & set(link):
            return None
        said.who = (replace(who[0], place=place.key),)
    return [said, *[match.by("manner", text="silent")] * bool(match["manner"])]


def read_bet_faced(match: Match) -> Meaning:
    """ "Hay una apuesta de 6.000", by someone who may have no name."""
    return [Statement("bet", match.who() or (Who("Rival", "Rival"),), match.sum(), text="noun")]


def read_toss(match: Match) -> Meaning:
    verb = match.first("verb")
    if match.by_dealer or not is_one_subject(match, verb):
        return None
    if match["slip"]:
        return [match.by("lost", way="player")]
    as_fold = verb.kind == "throw" and not match.has("cards", "hand", "muck.unshown", "deck")
    return [match.by("fold" if as_fold else "muck", cards=match.cards(), text=verb.plain)]
