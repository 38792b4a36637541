"""What is said of the table, its players and their chips."""

from dataclasses import replace
from itertools import pairwise
from typing import Final

from tallador.histories.notes.language.neighbours import at
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.notes.language.tokens import NOTHING
from tallador.histories.notes.meanings.match import SO_MANY, Match, Meaning, is_one_subject
from tallador.histories.record_builder import UNIT

_AMONG: Final = ("de", "entre")
_POSTED: Final = frozenset(("pone", "puso", "posts", "posted", "post", "paga", "pago", "puts", "put"))


def read_blinds(match: Match) -> Meaning:
    small, big = match.first("small"), match.first("big")
    low, high = small.amount, big.amount
    if not small.key and big.key and low * 1000 <= high <= low * 5000:  # 1/2k.
        low *= 1000
    if match["third"] or (match["by_table"] and (high != 2 * low or small.after not in ("de", "of"))):
        return None
    if not match.has("blinds") and not low <= high <= 3 * low:
        return [Statement("idle")] if small.count and big.count else None
    could_be_a_date = not match.has("blinds") and 0 < small.count <= 31 and 0 < big.count <= 31
    said = [Statement("blinds", chips=(low, high), way="date" if could_be_a_date else "")]
    return said + ([Statement("ante", amount=match.sum("ante"))] if match["ante"] else [])


def read_term(match: Match) -> Meaning:
    key = match.first("term").key
    return [Statement("seat_fee" if key == "fee" else key, amount=match.sum())]


def read_rulebook(match: Match) -> Meaning:
    if match.before.kind == "deal":  # "Viene de Capital".
        return []
    return [Statement("rulebook", text=" ".join(each.key for each in match.tokens if each.kind == "rulebook"))]


def read_count(match: Match) -> Meaning:
    count = match.first("count")
    numbers_the_table = match.tokens[0].kind == "table" and count.after != "de"
    return [Statement("count", count=count.count)] if 2 <= count.count <= 10 and not numbers_the_table else None


def read_table(match: Match) -> Meaning:
    number = match.first("number")
    if number.after in ("de", "of") and 2 <= number.count <= 10:
        return [Statement("count", count=number.count)]
    return [Statement("table", text=number.plain)]


def read_seat_list(match: Match) -> Meaning:
    seats: list[int] = []
    for before, token in pairwise([NOTHING, *match["seats"]]):
        if token.kind in ("num", "seat"):
            seat = token.count or int(token.key if token.kind == "seat" else 0)
            seats += range(seats[-1] + 1, seat + 1) if before.is_("to", "slash") and seats else [seat]
    return [Statement("seat_list", chips=tuple(seats))] if all(1 <= seat <= 10 for seat in seats) else None


def read_all_stacks(match: Match) -> Meaning:
    if match.tokens[0].is_("roster._") and 2 <= match.first("sum").count <= 10:
        return [Statement("count", count=match.first("sum").count)]
    someones = match.tokens[0].plain in ("pila", "stack") and match.subject and not match.has("group.all", "each")
    if someones or match.last("win", "split"):
        return None
    return [Statement("stack", (Who("", group="all"),), match.sum() or match.sum("each"))]


def read_remain(match: Match) -> Meaning:
    count = 2 if match["two"] else match.first("count").count or SO_MANY.get(match.first("count").key, 0)
    who = tuple(each for each in match.who() if not each.group)
    if (match["count"] and not 2 <= count <= 10) or (match["flop"] and match.first("count").after not in _AMONG):
        return None
    if (
        match["count"]
        and match.tokens[-1].is_("hand", "pot", "street")
        and match.tokens[-1].after not in ("la", "el", "the")
    ):
        return None
    on_the_flop = any(each.plain.endswith("flop") for each in match.tokens) or match.has("street")
    return [Statement("remain", who, count=count), *[Statement("flop")] * on_the_flop]


def read_roster(match: Match) -> Meaning:
    if match.tokens[0].kind == "chip" and match.before is not NOTHING:
        return None
    return [Statement("roster"), *[Statement("name", match.who())] * bool(match.who())]


def read_role(match: Match) -> Meaning:
    place, (who,) = match.first("place"), match.who()
    posted = match.first("role").plain.split(" ")[0] in _POSTED
    if match["role"] and not posted and not match.has("has"):
        return None
    if who.place:
        return [Statement(place.key, (who,), match.sum())] if place.key in ("small", "big") else None
    if match["sum"] and who.seat is not None and not who.name and not posted and place.key not in ("small", "big"):
        return [Statement("stack", (replace(who, place=place.key, text=place.text),), match.sum())]
    bracketed = any(
        each.kind == "open" and each.end >= place.start - 1 for each in match.between(match.tokens[0], place)
    )
    way = "posted" if posted else "stack" if bracketed or match.has("has") else ""
    said = [Statement("role", (who,), match.sum(), way, text=place.key, other=())]
    if who.seat is not None and not who.name:
        said[0].signed = (place.text,)
    return said + ([Statement("hole", (who,), cards=match.cards())] if match["cards"] else [])


def read_in_position(match: Match) -> Meaning:
    """ "... faltaba Lisandro, que estaba en el botón"."""
    relative = match.before.kind == "comma" and at(match.clause, 0).plain in ("que", "q", "who", "quien")
    named = len(match.subject) == 1 and match.subject[0].name and not match.subject[0].place and match.said
    if not (relative and named) or any(each.kind == "word" for each in match.clause):
        return None
    return [Statement("role", match.subject, text=match.first("place").key)]


def read_stake(match: Match) -> Meaning:
    return [match.by(match.first("stake").key, amount=match.sum())]


def read_stack(match: Match) -> Meaning:
    has, amount, who = match.first("has"), match.sum(), match.who()
    if match.first("who").plain == "resto" and match.subject:  # "Ana sube a 9.000 (resto 40.000)".
        return [Statement("stack", match.subject, amount, "behind", carried=True)]
    if len(who) > 1 and not match["each"] and not (match["has"] and is_one_subject(match, has)):
        return None
    if match.tokens[0].is_("group.rest", "roster") and match["behind"] and match.first("who").after not in ("de", "of"):
        return None
    if any(each.group and each.group not in ("all", "rest") for each in who):
        return None
    if not match["has"] and not match["behind"]:
        if any(each.kind == "word" for each in match.between(match.tokens[0], match.first("sum"))):
            return None
        if match.last("win") or match.last("split"):
            return [Statement("win", who, amount)]
        if match.last("final") or match.last("finals"):
            return [Statement("final", who, amount)]
        if len(who) == 1 and who[0].place in ("small", "big") and not who[0].name and " " in who[0].text:
            return [Statement(f"{who[0].place}_blind", amount=amount)]
    aside = match.has("comma") and match.first("sum").after in ("con", "with")  # "Ana, con 60.000, sube".
    way = has.key if has.key in ("behind", "start") else "has" * (bool(match["has"]) or aside)
    way = "behind" if match["behind"] else way
    said = [match.by("stack", amount=amount, way=way)]
    at_least = match.first("sum").after in ("de", "than", "over", "como", "about", "unos", "unas", "around", "least")
    said[0].loose = at_least and not match.has("roster.stacks")
    said += [Statement("role", who, text=match.first("place").key)] if match["place"] else []
    return said + ([match.by("hole", cards=match.cards())] if match["cards"] else [])


def read_chore(match: Match) -> Meaning:
    kind, amount, chore = match.first("chore").key, match.sum(), match.first("chore")
    kind = "final" if kind == "finals" else kind
    if not is_one_subject(match, chore) and chore.start > match.first("who").start:
        return None
    if amount is None and kind in ("return", "final", "cash_out", "buy", "fee"):
        return None
    if amount is not None and kind in ("leave", "gone", "empty"):
        return None
    if kind == "empty" and not match["who"] and len(match.clause) > 2:  # "No hay nadie que pueda pagar".
        return []
    if kind == "empty":
        return [Statement(kind, match.who() or (Who(""),))]
    return [match.by(kind, amount=-amount if amount and match["minus"] else amount)]


def read_mark(match: Match) -> Meaning:
    key = match.first("mark").key
    return [Statement("rake", amount=0) if key == "no_rake" else Statement(key, text=match.first("mark").plain)]


def read_hand(match: Match) -> Meaning:
    number = match.first("number")
    return (
        [Statement("hand", text=number.plain)]
        if match["number"] and number.amount % UNIT == 0 and not number.key
        else []
    )
