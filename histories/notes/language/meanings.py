"""What each rule of the grammar says. A meaning of None turns the rule down, and the next best is tried."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.language.context import at
from tallador.histories.notes.language.statement import Mood, Statement, Who
from tallador.histories.notes.language.tokens import NOTHING, Token
from tallador.histories.record_builder import UNIT

Meaning = list[Statement] | None

_SO_MANY: Final = {"two": 2, "three": 3, "four": 4}
_OVER: Final = frozenset(("by", "en"))
_POSTED: Final = frozenset(("pone", "puso", "posts", "posted", "post", "paga", "pago", "puts", "put"))
_TAKEN_OUT: Final = frozenset(("saco", "saca", "sacaron", "retiro", "retiraron", "descuenta", "desconto", "retuvo"))
_MOST_CHIPS: Final = 200


@dataclass(slots=True)
class Match:
    tokens: list[Token]
    parts: dict[str, slice]
    sentence: list[Token]  # With its fillers.
    line: str
    subject: tuple[Who, ...]
    said: list[Statement]  # So far in the sentence.
    before: Token
    mood: Mood

    def __getitem__(self, label: str) -> list[Token]:
        return self.tokens[self.parts[label]] if label in self.parts else []

    def first(self, label: str) -> Token:
        return at(self[label], 0)

    def has(self, *classes: str) -> bool:
        return any(each.is_(*classes) for each in self.tokens)

    def sum(self, label: str = "sum") -> int | None:
        return next((each.amount for each in self[label] if each.kind == "num"), None)

    def who(self, label: str = "who") -> tuple[Who, ...]:
        return who_in(self[label], self.line)

    def cards(self, label: str = "cards") -> tuple[str, ...]:
        return tuple(card for each in self[label] if each.kind == "card" for card in each.cards)

    def between(self, first: Token, last: Token) -> list[Token]:
        return [each for each in self.sentence if first.end <= each.start < last.start]

    def by(self, kind: str, **more: object) -> Statement:
        """A statement about whoever is named, or else whoever was named last."""
        who = self.who()
        said = Statement(kind, who or self.subject, carried=not who, **more)  # type: ignore[arg-type]
        said.count = said.count or int(self.first("who").kind == "pronoun" and kind in MOVES)
        return said

    def last(self, *kinds: str) -> Statement | None:
        facts = [said for said in self.said if said.kind not in ("mention", "claim")]
        return facts[-1] if facts and facts[-1].kind in kinds else None

    @property
    def by_dealer(self) -> bool:
        return self.has("dealer") or (not self["who"] and bool(self.subject) and self.subject[0].group == "dealer")


MOVES: Final = frozenset(("fold", "check", "call", "bet", "open", "raise", "all_in"))


def who_in(tokens: list[Token], line: str) -> tuple[Who, ...]:
    found: list[Who] = []
    piece: list[Token] = []
    for place, token in enumerate([*tokens, Token("and", "", 0, 0, "", "")]):
        aside = token.kind == "comma" and len(tokens) == 4 and tokens[2].kind == "pos" and tokens[3].kind == "comma"
        if token.kind not in ("comma", "and"):
            piece.append(token)
        elif piece and not (aside and place == 1):
            found += _one(piece, line)
            piece = []
    return tuple(found)


def _one(tokens: list[Token], line: str) -> list[Who]:
    kinds = {each.kind: each for each in tokens}
    text = line[tokens[0].start : tokens[-1].end]
    if named := kinds.get("name") or kinds.get("seat") or kinds.get("pos"):
        name = kinds["name"].text if "name" in kinds else ""
        seat = int(kinds["seat"].key) if "seat" in kinds else None
        place = kinds["pos"].key if "pos" in kinds else ""
        return [Who(kinds["pos"].text if place and not name else named.text, name, seat, place)]
    if "pronoun" in kinds:
        return []
    group = kinds.get("group", NOTHING).key
    count = kinds.get("num", NOTHING).count or _SO_MANY.get(group, 0)
    if "ordinal" in kinds or "then" in kinds:
        return [Who(text, group="first", count=count)]
    return [Who(text, group="all" if group in _SO_MANY else group, count=count)]


def _is_one_subject(match: Match, verb: Token) -> bool:
    """Names side by side share a verb only if it is plural, and nothing else comes between them."""
    tokens, who = match["who"], match.who()
    if len(who) < 2:
        return True
    words = verb.plain.split()
    plural = any(word.endswith(("an", "en", "on")) for word in words)
    english = (
        verb.kind == "verb"
        or words[0].endswith("ed")
        or words[0]
        in (
            "go",
            "went",
            "bet",
            "are",
            "were",
            "had",
            "have",
            "show",
            "split",
            "chop",
            "muck",
            "get",
            "win",
            "got",
            "all",
            "allin",
        )
    )
    between = match.between(tokens[0], tokens[-1])
    apart = any(each.kind == "word" or each.plain in ("was", "is", "era", "es", "estaba") for each in between)
    introduced = (
        bool(who[0].place and (who[0].name or who[0].seat))
        and not who[1].place
        and not any(each.kind == "open" for each in between)
    )
    return (plural or english) and not apart and not introduced and match.before.kind != "to"


def _size(tokens: list[Token]) -> tuple[int | None, str]:
    """The amount, and whether it is the total (`to`) or comes on top (`by`)."""
    sums = [each for each in tokens if each.kind == "num"]
    if not sums:
        return None, ""
    if len(sums) > 1 or any(each.kind == "total" for each in tokens):
        return sums[-1].amount, "to"
    if any(each.is_("more", "and.plus") for each in tokens):
        return sums[0].amount, "by"
    return sums[0].amount, "to" if any(each.kind == "to" for each in tokens) else "by" if sums[0].after in _OVER else ""


# The table


def _blinds(match: Match) -> Meaning:
    small, big = match.first("small"), match.first("big")
    low, high = small.amount, big.amount
    if not small.key and big.key and low * 1000 <= high <= low * 5000:  # 1/2k.
        low *= 1000
    if match["third"]:
        return None
    if not match.has("blinds") and not low <= high <= 3 * low:
        return [Statement("idle")] if small.count and big.count else None
    could_be_a_date = not match.has("blinds") and 0 < small.count <= 31 and 0 < big.count <= 31
    said = [Statement("blinds", chips=(low, high), way="date" if could_be_a_date else "")]
    return said + ([Statement("ante", amount=match.sum("ante"))] if match["ante"] else [])


def _term(match: Match) -> Meaning:
    key = match.first("term").key
    return [Statement("seat_fee" if key == "fee" else key, amount=match.sum())]


def _rulebook(match: Match) -> Meaning:
    if match.before.kind == "deal":  # "Viene de Capital".
        return []
    return [Statement("rulebook", text=" ".join(each.key for each in match.tokens if each.kind == "rulebook"))]


def _count(match: Match) -> Meaning:
    count = match.first("count")
    numbers_the_table = match.tokens[0].kind == "table" and count.after != "de"
    return [Statement("count", count=count.count)] if 2 <= count.count <= 10 and not numbers_the_table else None


def _table(match: Match) -> Meaning:
    number = match.first("number")
    if number.after in ("de", "of") and 2 <= number.count <= 10:
        return [Statement("count", count=number.count)]
    return [Statement("table", text=number.plain)]


def _seat_list(match: Match) -> Meaning:
    seats: list[int] = []
    for before, token in pairwise([NOTHING, *match["seats"]]):
        if token.kind in ("num", "seat"):
            seat = token.count or int(token.key if token.kind == "seat" else 0)
            seats += range(seats[-1] + 1, seat + 1) if before.is_("to", "slash") and seats else [seat]
    return [Statement("seat_list", chips=tuple(seats))] if all(1 <= seat <= 10 for seat in seats) else None


def _all_stacks(match: Match) -> Meaning:
    if match.tokens[0].is_("roster._") and 2 <= match.first("sum").count <= 10:
        return [Statement("count", count=match.first("sum").count)]
    if match.last("win", "split"):
        return None
    return [Statement("stack", (Who("", group="all"),), match.sum() or match.sum("each"))]


def _remain(match: Match) -> Meaning:
    count = 2 if match["two"] else match.first("count").count or _SO_MANY.get(match.first("count").key, 0)
    who = tuple(each for each in match.who() if not each.group)
    if match["count"] and not 2 <= count <= 10:
        return None
    if (
        match["count"]
        and match.tokens[-1].is_("hand", "pot", "street")
        and match.tokens[-1].after not in ("la", "el", "the")
    ):
        return None
    return [Statement("remain", who, count=count), *[Statement("flop")] * match.has("street")]


def _roster(match: Match) -> Meaning:
    return [Statement("roster"), *[Statement("name", match.who())] * bool(match.who())]


def _role(match: Match) -> Meaning:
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


def _stake(match: Match) -> Meaning:
    return [match.by(match.first("stake").key, amount=match.sum())]


def _stack(match: Match) -> Meaning:
    has, amount, who = match.first("has"), match.sum(), match.who()
    if len(who) > 1 and not match["each"] and not (match["has"] and _is_one_subject(match, has)):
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
    way = (
        "behind"
        if match["behind"] or has.key == "behind"
        else "start"
        if has.key == "start"
        else "has"
        if match["has"]
        else ""
    )
    said = [match.by("stack", amount=amount, way=way)]
    at_least = match.first("sum").after in ("de", "than", "over", "como", "about", "unos", "unas", "around", "least")
    said[0].loose = at_least and not match.has("roster.stacks")
    said += [Statement("role", who, text=match.first("place").key)] if match["place"] else []
    return said + ([match.by("hole", cards=match.cards())] if match["cards"] else [])


# Moves


def _folds_to(match: Match) -> Meaning:
    who = match.who() + match.who("after")
    target = match.who("target") if match.first("target").kind != "blinds" else (Who("", group="blinds"),)
    if any(not each.group for each in who) or not target:
        return None
    return [Statement("folds_to", other=target)]


def _folds_of(match: Match) -> Meaning:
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


def _speech(match: Match) -> Meaning:
    keys = [each.key for each in match["words"] if each.kind not in ("comma", "and", "then")]
    keys = [
        {"bet": "raise", "open": "raise", "makes": "raise", "rest": "all_in", "all": "all_in"}.get(key, key)
        for key in keys
    ]
    word = "call_and_raise" if keys == ["call", "raise"] else keys[0] if keys else ""
    amount, way = _size(match["size"])
    if match.by_dealer or (not match.has("say") and not match.first("words").quoted):
        return None
    afterwards = any(
        each.kind == "then"
        for each in match.sentence
        if each.start < match.tokens[-1].start
        and each.start > max((said.span.start for said in match.said if said.kind == "put"), default=0)
    )
    return [match.by("say", text=word, amount=amount, way=way, count=int(afterwards))]


def _chips_in(tokens: list[Token]) -> tuple[int, ...] | None:
    """Each chip of "una de 5k y dos de 1k", "two 500 chips" or "6.000 en fichas de mil"."""
    chips: list[int] = []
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


def _push(match: Match) -> Meaning:
    verb = match.first("verb")
    if match.by_dealer:
        return None
    if not match["piles"] and not match["size"]:  # "Says 25.000, and puts it in".
        if verb.plain == "pushes" and match["who"] and not match["same"]:
            return [match.by("all_in")]
        spoken = match.last("say")
        return [] if spoken and (spoken.amount or spoken.text in ("call", "all_in")) else None
    chips = _chips_in(match["piles"]) if match["piles"] else ()
    if chips is None:
        return None
    amount, way = (sum(chips), "by") if chips else _size(match["size"])
    way = (
        "" if way == "to" and not match.has("total") and verb.kind != "add" and match.first("size").text == "a" else way
    )
    said = match.by("add" if verb.kind == "add" else "put", amount=amount, way=way, chips=chips, text=verb.plain)
    said.all_in, said.count = match.has("manner.last"), int(match.has("more"))
    return [said, *[match.by("manner", text=each.key) for each in match.tokens if each.kind == "manner"]]


def _piles(match: Match) -> Meaning:
    chips = _chips_in(match["piles"])
    if not chips or not (match.has("chip") or match.last("put", "add", "manner", "piles", *MOVES)):
        return None
    return [match.by("piles", chips=chips, amount=sum(chips), count=int(match.before.kind == "then"))]


def _motion(match: Match) -> Meaning:
    amount, way = _size(match["size"])
    if not match.last("put", "add", "manner", "say", *MOVES):
        return None
    return [match.by("put" if match["first"] else "add", amount=amount, way=way)]


def _move(match: Match) -> Meaning:
    verb, who = match.first("verb"), match.who()
    kind, (amount, way) = "all_in" if verb.kind == "group" else verb.key, _size(match["size"])
    inverted = bool(who) and verb.start < match.first("who").start
    if not who and match.before is NOTHING and verb.key == "call" and match.has("to"):  # "Paga a Beto" opens a line.
        return None
    if (match.by_dealer and verb.key == "call") or not (inverted or _is_one_subject(match, verb)):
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


def _bet_faced(match: Match) -> Meaning:
    """ "Hay una apuesta de 6.000", by someone who may have no name."""
    return [Statement("bet", match.who() or (Who("Rival", "Rival"),), match.sum(), text="noun")]


def _toss(match: Match) -> Meaning:
    verb = match.first("verb")
    if match.by_dealer or not _is_one_subject(match, verb):
        return None
    if match["slip"]:
        return [match.by("lost", way="player")]
    as_fold = verb.kind == "throw" and not match.has("cards", "hand", "muck.unshown", "deck")
    return [match.by("fold" if as_fold else "muck", cards=match.cards(), text=verb.plain)]


def _manner(match: Match) -> Meaning:
    return [match.by("manner", text=match.first("manner").key)]


def _nobody_moved(match: Match) -> Meaning:
    return (
        [Statement("noticed")] if match.has("group.nobody") or match.tokens[-1].plain in ("accion", "action") else None
    )


def _waiting(match: Match) -> Meaning:
    who = match.who()
    if (
        len(who) > 1
        and match.first("who") is match.tokens[0]
        and not _is_one_subject(match, match.tokens[-1])
        and not match.has("not")
    ):
        return None
    if match.has("show"):
        return [Statement("mention", who)]
    if match.tokens[-1].kind == "not" and match.tokens[-1].plain != "tampoco":
        return None
    if any(each.group == "nobody" for each in who):
        return [Statement("noticed")]
    if len(who) > 1 and any(each.kind == "comma" for each in match["who"]) and not match.has("and"):
        return None
    skipped = match.first("skipped")
    now = skipped.plain.split(" ")[-1:] == ["toca"] or skipped.plain.startswith(("es ", "action is"))
    return [match.by("waiting", way="skipped" if match["skipped"] and not now else "", early=match.has("skip"))]


# Cards


def _burn(match: Match) -> Meaning:
    street, many = match.first("street").key, match.first("many")
    if match["missed"]:
        return [Statement("no_burn", text=street)]
    if many.count > 2:
        return None
    if many.count == 2 or match.has("extra", "group.two"):
        return [Statement("two_burns", text=street)]
    return [Statement("burn", cards=match.cards(), text=street)]


def _street(match: Match) -> Meaning:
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


def _holding(match: Match, kind: str, who: Statement) -> list[Statement]:
    cards = match.cards("holding")
    ranking = next((each for each in match["holding"] if each.kind == "ranking"), None)
    who.kind, who.cards = kind, cards
    who.all_in = ranking is not None and "flush" in ranking.key  # Then the suits matter.
    if ranking is not None and not cards:
        who.text, who.signed = ranking.key, ranking.cards
    return [who]


def _show(match: Match) -> Meaning:
    verb = match.first("verb")
    if match.by_dealer or not _is_one_subject(match, verb if match["verb"] else match.tokens[-1]):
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
    return _holding(match, "show" if shown else "hole", match.by("hole"))


# The pot


def _rake(match: Match) -> Meaning:
    if match["taken"] and not (
        match.first("taken").plain.split()[-1] in _TAKEN_OUT and not match.before.is_("name", "seat", "pos")
    ):
        return None
    if match["rate"]:
        return [Statement("rake", text=match.first("rate").plain)]
    return [Statement("rake", amount=match.sum())]


def _shares(match: Match, who: Statement) -> list[Statement]:
    """One statement for each pot or amount that is named."""
    tokens, said = match["shares"] + match["more"], []
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        pieces.append([]) if token.kind == "and" else pieces[-1].append(token)
    verb = next((each for each in match.tokens if each.is_("win", "give", "move", "receives")), NOTHING)
    way = "won" if verb.plain.startswith(("gan", "win", "won")) else "paid" if verb.is_("give", "move") else ""
    for piece in pieces:
        pot = next((each.key for each in piece if each.kind == "pot"), "")
        amount = next((each.amount for each in piece if each.kind == "num"), None)
        shared = len(who.who) > 1 and amount is not None and not match["each"]
        said.append(Statement("split" if shared else "win", who.who, amount, way, text=pot, carried=who.carried))
    if match["holding"]:
        said[:0] = _holding(match, "hole", Statement("hole", who.who, way="why"))
    return said


def _win(match: Match) -> Meaning:
    verb = next(each for each in match.tokens if each.is_("win", "give", "receives"))
    inverted = bool(match["who"]) and verb.start < match.first("who").start
    if (match.by_dealer and not inverted) or not (inverted or _is_one_subject(match, verb)):
        return None
    needs_an_object = verb.is_("receives", "give") or verb.plain in ("gets", "got", "takes", "took")
    if needs_an_object and not (match["shares"] or match["more"] or (verb.kind == "give" and match["who"])):
        return None
    if inverted and match.first("who").kind == "pronoun":
        return None
    return _shares(match, match.by("win"))


def _paid(match: Match) -> Meaning:
    verb, said = match.first("verb"), match.by("win")
    if match["to_winner"]:  # "Le dio 76.000", to whoever won.
        verb = match.first("to_winner")
        by_dealer = match.by_dealer or match.last("rake") or verb.plain.startswith("le ")
        return _shares(match, Statement("win", (Who("", group="winner"),))) if by_dealer else None
    named_before = match.before.is_("name", "seat", "pos", "pronoun") or (
        match.before.is_("and", "then") and match.last(*MOVES, "say", "put")
    )
    to_first = match.tokens[0].kind == "to"
    of_pot = match.has("pot")
    if not match["payer"] and not verb.is_("give") and not match.last("win", "split", "rake", "return"):
        if (named_before and not match.by_dealer) or not (of_pot or match["verb"] or match.by_dealer or not match.said):
            return None
        if verb.is_("put", "deal", "kill", "move.check") and not (of_pot or match["shares"]):
            return None
    if verb.is_("put", "deal", "kill", "move.check") and not (match["shares"] or match["more"]):
        return None
    if to_first and verb.after != "le" and verb.kind != "give":
        return None
    if match["each"] and not match["who"]:
        return [Statement("split", amount=match.sum("shares"), way="each")]
    return _shares(match, said)


def _split(match: Match) -> Meaning:
    who = match.who() + match.who("between")
    if match["who"] and not _is_one_subject(match, next(each for each in match.tokens if each.kind == "split")):
        return None
    pot = next((each.key for each in match.tokens if each.kind == "pot"), "")
    if match["who"] and len(who) == 1 and not who[0].group:
        return [Statement("win", who, match.sum("total"), text=pot)]
    return [
        Statement("split", tuple(each for each in who if not each.group), match.sum() or match.sum("total"), text=pot)
    ]


def _pot(match: Match) -> Meaning:
    return [Statement("pot", amount=match.sum(), text=match.first("pot").key)]


def _chore(match: Match) -> Meaning:
    kind, amount, chore = match.first("chore").key, match.sum(), match.first("chore")
    kind = "final" if kind == "finals" else kind
    if not _is_one_subject(match, chore) and chore.start > match.first("who").start:
        return None
    if amount is None and kind in ("return", "final", "cash_out", "buy", "fee"):
        return None
    if amount is not None and kind in ("leave", "gone", "empty"):
        return None
    if kind == "empty":
        return [Statement(kind, match.who() or (Who(""),))]
    return [match.by(kind, amount=-amount if amount and match["minus"] else amount)]


def _ruled(match: Match) -> Meaning:
    signed = tuple(each.text[1:-1] for each in match["signed"])
    if match["remedy"]:
        return [Statement("ruled", text=match.first("remedy").key, cards=match.cards(), signed=signed)]
    kind = {"bet": "raise", "fold": "dead_hand"}.get(match.first("move").key, match.first("move").key)
    if kind not in ("call", "raise", "check", "dead_hand") or match.before.is_("name", "seat", "pos", "pronoun"):
        return None
    return [Statement("ruled", text=kind, amount=_size(match["size"])[0], signed=signed)]


def _mark(match: Match) -> Meaning:
    key = match.first("mark").key
    return [Statement("rake", amount=0) if key == "no_rake" else Statement(key, text=match.first("mark").plain)]


def _hand(match: Match) -> Meaning:
    number = match.first("number")
    return (
        [Statement("hand", text=number.plain)]
        if match["number"] and number.amount % UNIT == 0 and not number.key
        else []
    )


_MEANINGS: Final[dict[str, Callable[[Match], Meaning]]] = {
    "blinds": _blinds,
    "blinds_posted": lambda match: [Statement("stage")],
    "term": _term,
    "rulebook": _rulebook,
    "count": _count,
    "table": _table,
    "seat_list": _seat_list,
    "all_stacks": _all_stacks,
    "remain": _remain,
    "opens": lambda match: [match.by("opens")],
    "roster": _roster,
    "role": _role,
    "dealer_button": lambda match: (
        [Statement("role", match.who(), text="button")]
        if any(each.plain == "dealer" for each in match.tokens)
        and not match.between(match.tokens[0], match.tokens[1])
        and not any(each.kind == "word" for each in match.sentence)
        else None
    ),
    "stake": _stake,
    "stack": _stack,
    "folds_to": _folds_to,
    "folds_of": _folds_of,
    "speech": _speech,
    "push": _push,
    "move": _move,
    "bet_faced": _bet_faced,
    "toss": _toss,
    "piles": _piles,
    "motion": _motion,
    "manner": _manner,
    "nobody_moved": _nobody_moved,
    "waiting": _waiting,
    "early": lambda match: [match.by("early")],
    "back": lambda match: [match.by("back")],
    "burn": _burn,
    "street": _street,
    "reference": lambda match: [],
    "show": _show,
    "rake": _rake,
    "return": lambda match: [match.by("return", amount=match.sum())],
    "win": _win,
    "paid": _paid,
    "split": _split,
    "pot": _pot,
    "chore": _chore,
    "ruled": _ruled,
    "matter": lambda match: [Statement("not_covered", text=match.first("matter").key)],
    "identifiable": lambda match: [Statement("identifiable", text=match.first("known").key)],
    "mark": _mark,
    "hand": _hand,
    "card": lambda match: [Statement("card", cards=match.cards() or (match.first("rank").key + "?",))],
    "mention": lambda match: [Statement("mention", match.who())] if match.who() else [],
}


def meaning_of(rule: str, match: Match) -> Meaning:
    return _MEANINGS[rule](match)
