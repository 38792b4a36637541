"""Settles what a token is from its neighbours: a number may be a seat or a card, and "apuesta" a verb or a noun."""

import re
from dataclasses import replace
from typing import Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.notes.language.tokens import NOTHING, Token
from tallador.histories.record_builder import UNIT

BREAKS: Final = ("stop", "comma", "and", "then", "asking", "open", "close")
DOINGS: Final = ("move", "put", "throw", "say", "show", "muck", "win", "has", "receives", "chore", "stake", "add")

_BEFORE_A_NOUN: Final = frozenset(
    [
        "la",
        "una",
        "su",
        "esa",
        "ninguna",
        "un",
        "del",
        "the",
        "a",
        "an",
        "his",
        "her",
        "that",
        "no",
        "any",
        "'s",
        "sin",
        "hay",
        "habia",
    ]
)
_SENDS: Final = ("adelant", "avanz", "mand", "mov", "mueve", "corr", "brought", "brings", "baj")
_RANKS: Final = re.compile(r"(?:10|[2-9tjqka]){1,5}")
_LEADS_TO_CARDS: Final = ("street", "show", "has", "expose.turn", "receives")


def at(tokens: list[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else NOTHING


def solid(tokens: list[Token], place: int, step: int) -> Token:
    """The next token in that direction that is no filler."""
    place += step
    while at(tokens, place).kind == "filler":
        place += step
    return at(tokens, place)


def joined(tokens: list[Token], line: str, **changes: object) -> Token:
    first, last = tokens[0], tokens[-1]
    whole = replace(first, end=last.end, text=line[first.start : last.end], plain=" ".join(t.plain for t in tokens))
    return replace(whole, **changes)  # type: ignore[arg-type]


def in_context(tokens: list[Token], line: str) -> list[Token]:
    for settle in (_cards_in_words, _rankings, _cards_by_rank, _hands_by_rank, _labels, _seats, _dates):
        place = 0
        while place < len(tokens):
            settle(tokens, place, line)
            place += 1
    for place, token in enumerate(tokens):
        _word_class(tokens, place, token, line)
    return tokens


def in_big_blinds(lines: list[list[Token]]) -> None:
    """Works out "3bb" and "100 bb" from the blinds before them."""
    big = 0
    for tokens in lines:
        for place, token in enumerate(tokens):
            unit, other = at(tokens, place + 1), at(tokens, place + 2)
            if token.kind == "num" and unit.kind == "slash" and token.amount <= other.amount <= 3 * token.amount:
                big = other.amount if big == 0 or solid(tokens, place, -1).kind == "blinds" else big
            elif (
                token.kind == "num"
                and big
                and (unit.plain == "bbs" or (unit.plain == "bb" and unit.start == token.end))
            ):
                token.amount, token.key, unit.kind, unit.key = token.amount * big // UNIT, "money", "filler", ""


def _rank(token: Token) -> str:
    if token.is_("rank", "ranks"):
        return token.key
    if 2 <= token.count <= 10:
        return "T" if token.count == 10 else str(token.count)
    return token.plain.upper() if token.plain in ("a", "k", "q", "j", "t") else ""


def _cards_in_words(tokens: list[Token], place: int, line: str) -> None:
    """ "rey de picas"."""
    rank = _rank(tokens[place])
    end = place + 1 + (at(tokens, place + 1).plain in ("de", "of"))
    if rank and at(tokens, end).kind == "suit" and (end > place + 1 or tokens[place].text != "a"):
        key = "several" if tokens[place].kind == "ranks" else ""
        card = (rank + tokens[end].key,)
        tokens[place : end + 1] = [joined(tokens[place : end + 1], line, kind="card", key=key, cards=card)]


def _rankings(tokens: list[Token], place: int, line: str) -> None:
    """ "par de ases" and "three kings", with the ranks that they name as their cards."""
    token, end = tokens[place], place + 1
    if token.kind == "ranks" or (token.count in (2, 3, 4) and at(tokens, end).kind == "ranks" and token.key == "words"):
        key = {3: "trips", 4: "quads"}.get(token.count, "pair")
    elif token.kind == "ranking":
        key = token.key
    else:
        return
    ranks = [token.key] if token.kind == "ranks" else []
    while True:
        linked = at(tokens, end).plain in ("de", "of", "al", "to", "con", "over", "y", "and", "full")
        named = at(tokens, end + linked)
        plain_rank = _rank(named) and named.text != "a" and at(tokens, end).plain in ("de", "of", "al")
        if not (named.is_("rank", "ranks", "suit") or plain_rank):
            break
        ranks += [_rank(named)] if named.kind != "suit" else []
        end += 1 + linked
    key = "two_pair" if key == "pair" and len(ranks) > 1 else key
    tokens[place:end] = [joined(tokens[place:end], line, kind="ranking", key=key, cards=tuple(ranks))]


def _ranks_in(token: Token) -> tuple[str, ...]:
    """ "AK", "K94", "rey"."""
    if token.kind == "card":
        return token.cards
    if token.kind == "rank" or (token.key == "words" and _rank(token)):
        return (_rank(token) + "?",)
    if token.kind == "word" and re.fullmatch("[2-9TJQKA]{2}[so]", token.text):
        return tuple(f"{rank}?" for rank in token.text[:2])
    plain = token.plain
    written_so = token.kind == "word" or token.text.isupper() or token.text[:1].isdigit()
    if written_so and _RANKS.fullmatch(plain) and (len(plain) < 3 or not token.text.istitle() or not plain.isalpha()):
        return tuple(f"{rank.upper()}?" for rank in plain.replace("10", "t"))
    return ()


def _cards_by_rank(tokens: list[Token], place: int, line: str) -> None:
    """Cards with no suits are taken for cards only where as many are due."""
    lead = tokens[place]
    if not lead.is_(*_LEADS_TO_CARDS, "table"):
        return
    start = place + 1
    while at(tokens, start).is_("filler", "narrator", "group.two", "deal", "one", "open") and not _ranks_in(
        tokens[start]
    ):
        start += 1
    start += at(tokens, start).text == "a" and bool(_ranks_in(at(tokens, start + 1)))
    due = {"flop": (3, 4), "turn": (1,), "river": (1,), "board": (3, 4, 5)}.get(lead.key, (2,))
    due = {"street": due, "table": (4, 5)}.get(lead.kind, (2,))
    cards: tuple[str, ...] = ()
    end = reach = start
    while len(cards) < max(due) and (more := _ranks_in(at(tokens, reach))):
        if (
            solid(tokens, reach, 1).is_("move", "cards", "chip", "roster", "remain", "verb", *DOINGS)
            and tokens[reach].kind != "card"
        ):
            break
        cards, end = cards + more, reach + 1
        reach = end + at(tokens, end).is_("comma", "and", "slash")
        reach += at(tokens, reach).kind == "one"
    only_numbers = all(each.kind in ("num", "slash", "comma", "and") for each in tokens[start:end])
    beside = any(each.kind == "card" for each in tokens[:place]) and not at(tokens, end).is_("chip", "behind")
    a_stack = only_numbers and (lead.kind == "table" or (lead.is_("has", "receives") and not beside))
    if len(cards) in due and any(card[1] == "?" != card[0] for card in cards) and not a_stack:
        tokens[start:end] = [joined(tokens[start:end], line, kind="card", key="", cards=cards)]


def _hands_by_rank(tokens: list[Token], place: int, line: str) -> None:
    """ "Ana AK, Beto 99". A number is a hand only after another that is."""
    token, before, after = tokens[place], at(tokens, place - 1), at(tokens, place + 1)
    if (
        token.kind not in ("word", "num")
        or not before.is_("word", "filler", "seat", "pos")
        or after.is_(*DOINGS, "num", "pos")
    ):
        return
    cards = _ranks_in(token)
    in_letters = token.kind == "word" and token.text[:2].isupper()
    beside = any(each.kind == "card" and len(each.cards) == 2 and "?" in each.cards[0] for each in tokens[:place])
    if len(cards) == 2 and (in_letters or (beside and before.kind == "word")):
        token.kind, token.key, token.cards = "card", "", cards


def _labels(tokens: list[Token], place: int, line: str) -> None:
    """ "CAM 14", "folio n° 203"."""
    if tokens[place].is_("label", "checked"):
        number = solid(tokens, place, 1)
        if (
            number.is_("num._")
            and (tokens[place].kind == "label" or number is at(tokens, place + 1))
            and len(number.plain) < 9
        ):
            number.kind = "word"
        tokens[place].kind = tokens[place].kind.replace("label", "word")
        for each in (tokens[place], number):
            each.key = "no_name" if each.kind == "word" and not each.text.istitle() else each.key


def _seats(tokens: list[Token], place: int, line: str) -> None:
    """ "asiento 3", "el 3", and a number that does what players do."""
    token, before, after = tokens[place], at(tokens, place - 1), at(tokens, place + 1)
    if token.kind == "seat" and not token.amount:
        end = place + 1 + (after.plain in ("n", "no", "nro", "numero", "del"))
        number = at(tokens, end)
        if number.count and (number.kind == "num" or number.plain in ("uno", "one")):
            amount = number.amount or number.count * 10**6
            tokens[place : end + 1] = [joined(tokens[place : end + 1], line, key=str(number.count), amount=amount)]
        else:
            token.kind, token.key = "filler", "title"
    elif token.kind == "word" and re.fullmatch("s(?:10|[1-9])", token.plain):
        token.kind, token.key = "seat", token.plain[1:]
    elif token.kind == "num" and 0 < token.count <= MAX_SEATS and not after.is_("percent", "slash", "cards", "chip"):
        by_article = (
            token.after in ("el", "del", "al") and after.kind != "month" and at(tokens, place + 2).kind != "month"
        )
        opens = before.is_(*BREAKS) and not token.key and not at(tokens, place - 2).is_("group.rest", "ordinal")
        acts = after.is_(*DOINGS, "verb", "pos") or (after.kind == "num" and at(tokens, place + 2).is_("stop", "comma"))
        named = after.kind == "word" or (after.text.isupper() and len(after.text) == 1)
        listed = named and at(tokens, place + 2).is_("num", "pos", "open", "has")
        placed = (
            solid(tokens, place, -1).is_("pos.button") and not solid(tokens, place, -2).is_("word") and _is_bare(tokens)
        )
        if by_article or (opens and (acts or listed) and not _in_a_pile(tokens, place)) or (placed and not token.key):
            token.kind, token.key = "seat", str(token.count)


def _is_bare(tokens: list[Token]) -> bool:
    return not any(each.is_("move", "put") for each in tokens)


def _in_a_pile(tokens: list[Token], place: int) -> bool:
    return at(tokens, place + 1).kind == "num" and any(each.is_("put", "throw", "chip") for each in tokens[:place])


def _is_a_day(token: Token) -> bool:
    return token.is_("num._", "date._") and token.plain.isdigit() and 0 < int(token.plain[:3]) < 32


def _dates(tokens: list[Token], place: int, line: str) -> None:
    """ "14 de marzo de 2025", and a table called by its number alone."""
    token = tokens[place]
    if token.text == "May" and _is_a_day(at(tokens, place + 1)):
        token.kind, token.key = "month", "5"
    if token.kind == "month" and token.key:
        day = next((each for step in (-1, 1) if _is_a_day(each := solid(tokens, place, step))), None)
        later = [each for each in tokens[place + 1 : place + 5] if each is not day and not each.is_("filler", "comma")]
        year = later[:1] if later and re.fullmatch("20[0-9]{2}", later[0].plain) else []
        for each in [token, day, *year] if day is not None else ():
            each.kind = "date"
    elif token.is_("month._") and _is_a_day(at(tokens, place + 1)) and at(tokens, place + 2).kind != "slash":
        tokens[place + 1].kind = "date"  # "Sábado 14".
    elif token.kind == "num" and token.count and token.after == "la" and not at(tokens, place + 1).is_("slash"):
        token.kind = "date"


def _is_of_chips(tokens: list[Token], place: int) -> bool:
    """Whether what the verb there moves is an amount."""
    rest = [each for each in tokens[place + 1 : place + 8] if not each.is_("filler", "manner", "one", "more")]
    return at(rest, 0).is_("chip", "noun") or (at(rest, 0).kind == "num" and not at(rest, 1).is_("cards", "measure"))


def _word_class(tokens: list[Token], place: int, token: Token, line: str) -> None:
    before, after = at(tokens, place - 1), solid(tokens, place, 1)
    could_be_noun = token.kind == "verb" or token.plain in (
        "apuesta",
        "bet",
        "all in",
        "allin",
        "pago",
        "calls",
        "bets",
    )
    article = (
        (token.after in _BEFORE_A_NOUN or (before.key == "words" and token.plain in ("calls", "bets")))
        and before.text != "A"
        and not before.is_("say", "seat")
    )
    infinitive = token.kind == "verb" and token.plain.endswith(("ar", "ir", "rse"))
    if (
        could_be_noun
        and not infinitive
        and not token.quoted
        and (article or (token.after == "el" and before.text != "él"))
    ):
        if not (token.after == "a" and at(tokens, place - 2).is_(*BREAKS) and token.plain != "bet"):
            token.kind = "noun"
    elif token.plain in ("no fue", "no fueron", "no ve") and not at(tokens, place + 1).is_(*BREAKS):
        token.kind, token.key = "not", ""
    elif token.is_("shift._", "kill", "deal") and token.plain.startswith(_SENDS) and _is_of_chips(tokens, place):
        token.kind, token.key = "put", ""
    elif token.text in ("éste", "Éste", "ésta", "Ésta"):
        token.kind, token.key = "referent", "latter"
    elif token.plain == "as" and token.kind == "rank" and token.after not in ("el", "un", "al", "de", "del", "con"):
        token.kind, token.key = "filler", ""
    elif token.plain == "afuera" and token.after == "de":
        token.kind, token.key = "word", ""
    elif token.plain in ("que", "q", "who", "quien") and after.is_(*DOINGS) and solid(tokens, place - 1, -1).is_("to"):
        token.kind = "comma"  # "Le pagó a Dani que mostró ...".
    elif token.kind == "then" and before.kind == "pronoun" and after.is_(*DOINGS):
        token.kind, token.key = "filler", "then"
    elif token.plain in ("uno", "otro", "otra", "one", "another") and solid(tokens, place, 1).is_("move"):
        token.kind, token.key = "group", "next"
    elif token.text in ("quien", "cual", "cuanto") and not before.is_("stop", "asking"):
        token.kind, token.key = "filler", ""
    elif (
        token.plain in ("hace", "hizo")
        and after.kind == "num"
        and not after.count
        and at(tokens, place + 2).kind != "measure"
    ):
        token.kind, token.key = "move", "makes"
    elif (
        (
            token.plain.startswith("complet")
            and (after.kind == "ranking" or before.is_("deal", "table", "hand", "street"))
        )
        or (
            token.plain == "called"
            and after.text.istitle()
            and at(tokens, place + 2).is_(*DOINGS)
            and before.text.islower()
        )
        or (token.plain == "all" and at(tokens, place + 1).kind == "num" and not before.is_(*BREAKS))
        or (token.text in ("big", "small") and at(tokens, place + 1).kind == "word" and token.after in ("a", "very"))
    ):
        token.kind, token.key = "filler", ""
    elif token.kind == "light" or (token.plain in ("decide", "decidio") and after.kind == "verb"):
        token.kind, token.key = "filler", ""
        after.kind = "move" if after.kind == "verb" else after.kind
    elif token.plain == "apuesta" and at(tokens, place + 1).plain == "de" and before.is_(*BREAKS, "word", "street"):
        token.kind = "noun" if not before.text.istitle() or line[before.end : token.start].strip() else "move"
    elif token.plain == "left" and after.is_("cards", "hand"):
        token.kind, token.key = "filler", ""
    elif token.plain in ("un", "una") and at(tokens, place + 1).plain.startswith("senor") and after.is_("move"):
        token.kind, token.key = "group", "next"
    elif token.is_("take") and not any(each.is_("num") for each in tokens):
        token.kind = "kill"
    elif token.plain in ("pago", "pagos") and line[token.end :].startswith(":"):  # "pago: A 8".
        token.kind, token.key = "give", ""
    elif token.plain == "reparten" and before.kind != "filler" and after.is_("stop", "num", "pot") and place:
        token.kind = "split"
    elif token.plain == "bet" and before.is_("to", "claim"):
        token.kind = "verb"
    elif token.text in ("sí", "Sí"):
        token.kind, token.key = "filler", ""
    elif token.text in ("él", "Él"):
        token.kind, token.key = "pronoun", ""
    elif token.plain == "ante" and after.kind != "num" and at(tokens, place + 1).is_("one", "filler.article"):
        token.kind, token.key = "filler", ""
    elif token.plain == "antes" and after.kind != "num":
        token.kind, token.key = "word", "earlier"
    elif token.is_("blinds") and (
        after.is_("move", "verb", "not", "chore.gone") or solid(tokens, place, -1).is_("move")
    ):
        token.kind, token.key = (
            ("group", "blinds") if token.plain in ("ciegas", "blinds") and after.kind != "num" else ("blinds", "")
        )
    elif token.is_("pos.big", "pos.small") and before.kind == "chip":
        token.kind, token.key = "filler", ""
    elif token.plain in ("cuarta", "quinta") and place == 0 and not any(each.is_("expose") for each in tokens):
        token.kind, token.key = "street", "turn" if token.plain == "cuarta" else "river"
