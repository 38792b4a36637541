"""The moves that are told by their names."""

from dataclasses import replace
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.language.neighbours import at
from tallador.histories.notes.language.statement import MOVES, RIVAL, Statement, Who
from tallador.histories.notes.language.tokens import NOTHING
from tallador.histories.notes.meanings.match import SO_MANY, Match, Meaning, is_one_subject, size_in

_FROM: Final = frozenset(("en", "desde", "from", "in", "on", "de"))
_THERE_WAS: Final = ("hubo", "habia", "hay", "there", "thered", "ya", "already")


def read_folds_to(match: Match) -> Meaning:
    who = match.who() + match.who("after")
    target = match.who("target") if match.first("target").kind != "blinds" else (Who("", group="blinds"),)
    if any(not each.group for each in who) or not target:
        return None
    return [Statement("folds_to", other=target)]


def read_checks_to(match: Match) -> Meaning:
    """The checks are filled in when that player acts."""
    if any(not each.group for each in match.who() + match.who("after")) or match.by_dealer:
        return None
    return [Statement("remain", match.who("target"))]


def read_all_in_together(match: Match) -> Meaning:
    count = match.first("count").count or SO_MANY.get(match.first("count").key, 0)
    if not 1 < count < 7 or match.first("count").key == "money" or match.before.is_("name", "seat", "pos"):
        return None
    if match.tokens[0].is_("move", "noun") and match.first("count").key != "words":
        return None
    return [Statement("all_in", (Who(match.first("count").text, group="some", count=count),))]


def read_folds_of(match: Match) -> Meaning:
    count = match.first("count").count
    verb = match.first("verb")
    if verb.key == "check":
        plain = 0 < count < 10 and match.first("count").key == "words" and not match.before.is_("name", "seat", "pos")
        return [Statement("check", (Who(match.first("count").text, group="first", count=count),))] if plain else None
    calls = verb.key != "fold"
    if (
        calls
        and not (
            verb.plain.startswith("limp") and (match.first("count").start < verb.start or verb.plain.endswith("n"))
        )
        and not (
            (verb.plain.split()[0].endswith(("n", "ed", "call")) or verb.plain.endswith((" por", " by")))
            and (match.first("count").key == "words" or match.has("roster"))
        )
        and not verb.is_("noun.call")
    ):
        return None
    who = Who(match.first("count").text, group="some", count=count)
    return (
        [Statement("call" if calls else "fold", (who,), match.sum(), text=verb.plain)]
        if 0 < count < 10 and not match.before.is_("name", "seat", "pos")
        else None
    )


def read_move(match: Match) -> Meaning:
    verb, who = match.first("verb"), match.who()
    kind, (amount, way) = "all_in" if verb.kind == "group" else verb.key, size_in(match["size"])
    if any(each.group == "nobody" for each in who) or match.is_torn:
        return None
    inverted = bool(who) and verb.start < match.first("who").start
    if not who and match.before is NOTHING and verb.key == "call" and match.has("to"):  # "Paga a Beto" opens a line.
        return None
    if (match.by_dealer and verb.key == "call") or not (inverted or is_one_subject(match, verb)):
        return None
    if kind == "call" and not who and amount and match.last("rake"):  # "Saqué 3.000 de rake y pagué 57.000".
        return None
    if kind in ("bet", "raise") and not who and amount and verb.after == "se" and not verb.plain.startswith("se "):
        return [Statement(kind, (Who(verb.text, group="next"),), amount, "to" * (kind == "raise"), text="noun")]
    plural = verb.kind == "move" and (
        verb.plain.endswith(("ben", "bren"))
        or any(word.endswith(("an", "aron", "ieron")) for word in verb.plain.split())
    )
    if plural and not who and len(match.subject) < 2 and not any(each.group for each in match.subject):
        if kind in ("bet", "raise") and amount and verb.after in ("le", "me"):  # "Le habían apostado 6.000".
            return [Statement(kind, (RIVAL,), amount, "to", text="noun")]
        if kind in ("bet", "raise", "open") or (kind == "call" and match.last("open")):  # "Apostaron y pagaron".
            return [Statement(kind if kind == "call" else "open", (Who(verb.text, group="next"),), amount, text="noun")]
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
            or (spanish and verb.plain.endswith("r") and not match["size"])  # "La dejé pasar".
            or (verb.plain.endswith("ing") and not match["size"])
            or (not who and (spanish or not bare or match.before.is_("to", "not", "before")))
        ):
            return None
    if inverted and (
        (verb.after == "le" and match.first("who").after == "a")
        or (len(who) > 1 and not verb.plain.endswith(("n", "mos", " por", " by")))
    ):
        return None
    if inverted and match["size"] and match.first("size").start < match.first("who").start:
        whose = any(
            each.plain in ("de", "del", "of", "a") for each in match.between(match["size"][-1], match.first("who"))
        )
        if (
            whose
            or not match.before.is_("stop", "comma", "and", "street")
            or (match.said and not verb.plain.endswith("n"))
        ):
            return None  # "Pagó los 2.000 de Pablo".
    if inverted and (verb.plain.endswith(("s", "ed")) or match.before.is_("name", "pronoun")):  # "calls Ana" is whom.
        return None
    if inverted and verb.text.lower() == "pago" and amount is not None:
        return [Statement("doubt", problem=ask.PAYS_OR_IS_PAID.of(name=who[0].text))]
    if amount is not None and kind in ("fold", "check"):
        return None
    if verb.plain == "paso" and (verb.after in ("que", "esto", "eso") or match.before.is_("claim.ask", "asking")):
        return []
    if kind == "same":
        last = next((said for said in reversed(match.said) if said.kind in MOVES), None)
        if last is None or not who or last.kind not in ("fold", "check", "call", "all_in"):
            return None
        kind = last.kind
    shoved = bool(match["shove"] or match["shoved"] or match.has("ordinal.last")) and not (
        (kind == "call" and match.has("noun.all_in")) or (kind in ("check", "fold") and match.has("manner.last"))
    )
    if kind == "makes":
        kind, way = "raise", "to"
    elif way == "by" and kind != "raise" and not match.has("more"):
        way = ""
    kind = "all_in" if shoved and amount is None and kind != "call" else kind
    said = match.by(kind, amount=amount, way=way, all_in=shoved, early=match.has("early"), text=verb.plain)
    said.count = said.count or int(
        (verb.kind == "verb" or verb.plain == "bet") and not who and not match.before.is_("and", "then", "pronoun")
    )
    place = match.first("from") if match["from"] else match.first("at")
    if place.kind == "pos":
        link = [each.plain for each in match.sentence if each.start < place.start][-2:]
        if len(who) != 1 or who[0].place or not (_FROM & set(link) or place.key == "utg"):
            return None
        said.who = (replace(who[0], place=place.key),)
    return [said, *[match.by("manner", text="silent")] * bool(match["manner"])]


def read_called(match: Match) -> Meaning:
    """ "Y se lo pagaron", "la pagaron tres", "he got called"."""
    count = match.first("count")
    if match["count"] and not 0 < count.count < 10:
        return None
    return [Statement("call", (Who(match.tokens[-1].text, group="some", count=count.count or 1),))]


def read_bet_faced(match: Match) -> Meaning:
    """ "Hay una apuesta de 6.000", by someone who may have no name."""
    kind = match.first("noun").key or "bet"
    if match.tokens[0].is_("name", "seat", "pos") and not any(each.plain == "'s" for each in match.clause):
        return None
    verb = match.first("noun")
    if verb.kind != "noun" and match.tokens[0].kind == "num" and verb.after != "que":  # "Los 800 que apostó Ana".
        return None
    if verb is match.tokens[0] and verb.kind != "noun" and match.first("who").after != "by":
        return None
    if match["who"] and any(each.plain == "in front of" for each in match.clause):  # That player faces it.
        return None
    if kind == "raise" and (match.mood or not (match.has("one", "to") or match["who"])):
        return None
    nobody = Who(verb.text, group="next") if kind == "all_in" else RIVAL
    return [Statement(kind, match.who() or (nobody,), match.sum(), "to" * (kind == "raise"), text="noun")]


def read_goes_to(match: Match) -> Meaning:
    """ "Leo a 1.200, Cami a 3.000"."""
    of_the_pot = any(each.is_("win", "give", "pot", "rake", "standing") for each in match.sentence)
    if of_the_pot or match.before.is_("to") or any(each.kind == "word" for each in match.between(*match.tokens[:2])):
        return None
    said = match.by("raise", amount=match.sum(), way="to")
    if match["from"] and match["who"] and said.who:
        said.who = (replace(said.who[0], place=match.first("from").key),)
    return [said]


def read_comes_out(match: Match) -> Meaning:
    """ "Sale Ana con 4.000"."""
    bets = match.first("verb").plain in ("sale", "salio") and match.first("sum").after == "con"
    return [match.by("open", amount=match.sum())] if bets else None


def read_action_so_far(match: Match) -> Meaning:
    """ "Ya hubo una subida y dos pagos", by players who are not named."""
    moves: list[Statement] = []
    for place, token in enumerate(match.tokens):
        if token.is_("noun", "verb", "move"):
            count, size = at(match.tokens, place - 1).count or 1, size_in(match.tokens[place + 1 : place + 3])[0]
            kind = token.key if token.key in ("fold", "check", "call") else "open"
            sized = kind == "open" and not at(match.tokens, place + 1).is_("comma", "and", "then")
            who = (Who(token.text, group="next"),)
            moves += [Statement(kind, who, size if sized else None, text="noun") for _ in range(min(count, 9))]
    first = match.tokens[0]
    told = any(each.plain.split(" ")[0] in _THERE_WAS and each.start < first.start for each in match.clause)
    nouns = (
        first.is_("noun", "one", "to", "num")
        and not match.has("noun.all_in")
        and not any(each.plain == "jugada" for each in match.tokens)
    )
    named = match.before.is_("name", "seat", "pos", "pronoun", "say", "move", "put", "throw") or first.quoted
    named |= any(each.kind == "verb" and at(match.tokens, n - 1).kind == "comma" for n, each in enumerate(match.tokens))
    if first.kind == "num" and not first.count:  # "4.000 de apuesta".
        return None
    alone = len(moves) == 1 and (not told or bool(moves[0].amount) or first.plain == "para")
    return None if named or alone or not (nouns or told) or match.mood else moves


def read_toss(match: Match) -> Meaning:
    verb = match.first("verb")
    if match.by_dealer or not is_one_subject(match, verb):
        return None
    if any(each.kind == "move" and each.plain != "al mazo" for each in match.tokens):
        return None
    if match["slip"]:
        return [match.by("lost", way="player")]
    as_fold = verb.kind == "throw" and not match.has("cards", "hand", "muck.unshown", "deck")
    return [match.by("fold" if as_fold else "muck", cards=match.cards(), text=verb.plain)]
