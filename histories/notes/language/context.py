"""Settles what a token is from its neighbours: a number may be a seat, a card or a date."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.notes.language.neighbours import BREAKS, DOINGS, at, joined, solid
from tallador.histories.notes.language.senses import settle_class
from tallador.histories.notes.language.tokens import Token
from tallador.histories.record_builder import UNIT
from tallador.text.amounts import amount_in_words

_RANKS: Final = re.compile(r"(?:10|[2-9tjqka]){1,5}")
_LEADS_TO_CARDS: Final = ("street", "show", "has", "expose.turn", "receives")


def in_context(tokens: list[Token], line: str) -> list[Token]:
    for settle in (
        _cards_in_words,
        _rankings,
        _cards_by_rank,
        _hands_by_rank,
        _blinds_in_words,
        _labels,
        _seats,
        _dates,
    ):
        place = 0
        while place < len(tokens):
            settle(tokens, place, line)
            place += 1
    for place in range(len(tokens)):
        settle_class(tokens, place, line)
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


def doubt_the_letter_c(lines: list[list[Token]]) -> None:
    """Beside "corazones" in words, and with no s or h to show that the letters are English, Kc may be a heart."""
    cards = [token for tokens in lines for token in tokens if token.kind == "card"]
    lettered = [token for token in cards if re.fullmatch("(?:(?:10|[2-9tjqka])[cdhs])+", token.plain)]
    letters = {card[1] for token in lettered for card in token.cards}
    if any("corazon" in token.plain for token in cards) and letters.isdisjoint("sh"):
        for token in lettered:
            token.kind = "spanish_card" if "c" in token.plain else token.kind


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
    counts_them = end == place + 1 and (tokens[place].text == "a" or tokens[place].key == "words")  # "Tres corazones".
    if rank and at(tokens, end).kind == "suit" and not counts_them:
        key = "several" if tokens[place].kind == "ranks" else ""
        card = (rank + tokens[end].key,)
        tokens[place : end + 1] = [joined(tokens[place : end + 1], line, kind="card", key=key, cards=card)]
        while at(tokens, place - 1).plain in ("y", "and", ",", "e") and (rank := _lone_rank(at(tokens, place - 2))):
            place -= 2  # "2, 7 y J de picas".
            tokens[place] = replace(tokens[place], kind="card", key="", cards=(rank + card[0][1],))


def _lone_rank(token: Token) -> str:
    return _rank(token) if token.text != "a" and not token.is_("ranks", "one") else ""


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
        return () if token.key == "several" else token.cards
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
    a_stack = only_numbers and (
        (lead.kind == "table" and len(cards) < 5) or (lead.is_("has", "receives") and not beside)
    )
    if len(cards) in due and any(card[1] == "?" != card[0] for card in cards) and not a_stack:
        tokens[start:end] = [joined(tokens[start:end], line, kind="card", key="", cards=cards)]


def _hands_by_rank(tokens: list[Token], place: int, line: str) -> None:
    """ "Ana AK, Beto 99". A number is a hand only after another that is."""
    token, before, after = tokens[place], at(tokens, place - 1), at(tokens, place + 1)
    end = place + 1 + (after.kind == "slash")
    pair = (_lone_rank(token), _lone_rank(at(tokens, end)))
    dashed = all(pair) and line[token.end : tokens[end].start] == "-" and at(tokens, end + 1).kind != "slash"
    if (
        dashed
        and before.is_("word", "filler", "seat", "pos", "has", "comma")
        and (token.text.isalpha() or _follows_ranks(tokens, place))
    ):
        cards = tuple(f"{rank}?" for rank in pair)
        tokens[place : end + 1] = [joined(tokens[place : end + 1], line, kind="card", key="", cards=cards)]
        return
    if (
        token.kind not in ("word", "num")
        or not before.is_("word", "filler", "seat", "pos")
        or after.is_(*DOINGS, "num", "pos")
    ):
        return
    cards = _ranks_in(token)
    in_letters = token.kind == "word" and token.text[:2].isupper()
    if len(cards) == 2 and (in_letters or (before.kind == "word" and _follows_ranks(tokens, place))):
        token.kind, token.key, token.cards = "card", "", cards


def _follows_ranks(tokens: list[Token], place: int) -> bool:
    return any(each.kind == "card" and len(each.cards) > 1 and "?" in each.cards[0] for each in tokens[:place])


def _blinds_in_words(tokens: list[Token], place: int, line: str) -> None:
    """Dictated, "ciegas quinientos mil" is two amounts."""
    amounts = list(takewhile(lambda each: each.kind == "num" and each.plain[0].isalpha(), tokens[place : place + 2]))
    if (
        not amounts
        or at(tokens, place - 1).kind == "num"
        or solid(tokens, place, -1).kind != "blinds"
        or at(tokens, place + len(amounts)).is_("and", "slash")
    ):
        return
    whole = joined(amounts, line)
    words = whole.plain.split()
    for cut in range(1, len(words)):
        (small, first), (big, second) = amount_in_words(words[:cut]), amount_in_words(words[cut:])
        if first + second == len(words) and big == 2 * small:
            halves = [
                replace(whole, amount=small * UNIT, end=whole.start + 1),
                replace(whole, amount=big * UNIT, start=whole.start + 1),
            ]
            tokens[place : place + len(amounts)] = halves
            return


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
