"""What shows, from its place in a line, that a word is a name."""

from collections import Counter
from typing import Final

from tallador.histories.notes.language.neighbours import BREAKS, DOINGS, at, solid
from tallador.histories.notes.language.tokens import Token
from tallador.histories.notes.language.vocabulary import single_words

# No move follows a word of these classes, so with a capital and before one, it is a surname.
_RARE: Final = (
    "claim._", "checked", "measure", "halt", "shift", "hidden", "identifiable", "take", "matter", "deal", "kill",
    "suit", "rank", "burn", "extra", "chore", "split", "term",
)  # fmt: skip
DESCRIBING: Final = ("el", "la", "un", "una", "de", "del", "the", "a", "an", "otro", "some")  # "El de gorra".
_AFTER_A_NAME: Final = (*DOINGS, "verb", "pos", "claim", "card", "waits", "early", "opens", "skip", "in_for", "wagered")
_BEFORE_A_VERB: Final = (
    "es",
    "era",
    "esta",
    "estaba",
    "se",
    "is",
    "was",
    "had",
    "todavia",
    "ya",
    "queda",
    "quedo",
    "venia",
    "viene",
)
TITLES: Final = ("sr", "sra", "srta", "don", "dona", "mr", "mrs", "ms")
_PAST: Final = ("ó", "aba", "ía")
_BEFORE_A_NAME: Final = ("pos", "seat", "roster", "remain", "opens", "waits", "skip", "back", "to.until")


def that_act(words: list[Token], lines: list[list[Token]]) -> set[str]:
    """With no capital to go by, a word that is seen only once is a name only beside a verb."""
    seen = Counter(token.plain for tokens in lines for token in tokens)
    beside = {
        token.plain
        for tokens in lines
        for place, token in enumerate(tokens)
        if token.kind == "word"
        and any(
            solid(tokens, place, step).is_(*DOINGS, "verb", "card", "waits", "speak", "claim", "to") for step in (-1, 1)
        )
    }
    placed = len(words) > 2  # As in a list of positions.
    return {token.plain for token in words if placed or seen[token.plain] > 1 or token.plain in beside}


def odd_names_listed(tokens: list[Token]) -> list[tuple[str, ...]]:
    """In a list of stacks such as "Ana 200, El Tano 200, Villain 1 200", all that is before each amount is a name."""
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        pieces.append([]) if token.is_("comma", "and") else pieces[-1].append(token)
    names = [piece[:-1] for piece in pieces if 1 < len(piece) < 6 and piece[-1].kind == "num"]
    plain = [name for name in names if len(name) == 1 and name[0].kind == "word"]
    odd = [
        name
        for name in names
        if all(each.is_("word", "num", "month", "filler._", "filler.article") for each in name)
        and name[0].kind != "num"
        and " " not in name[0].plain
        and (name[-1].kind != "filler" or (len(name) == 1 and name[0].text.istitle()))
        and any(each.kind != "word" for each in name) and any(each.text.istitle() for each in name)
        and not any(each.kind == "num" for each in name[:-1])
    ]  # fmt: skip
    return [tuple(each.plain for each in name) for name in odd] if len(plain) > 1 else []


def is_a_nickname(tokens: list[Token], place: int) -> bool:
    """ "El Tira manda 2k": a verb of the vocabulary, but with a capital and an article."""
    token = tokens[place]
    titled = token.text.istitle() and token.text.isalpha() and token.after in ("el", "la")
    return titled and token.is_(*DOINGS, "ranking", "cards", "chip", "wrong") and at(tokens, place + 1).is_(*DOINGS)


def has_a_title(tokens: list[Token], place: int) -> bool:
    """ "Don Julio", "el Sr. Obligado": words of the vocabulary."""
    token = tokens[place]
    listed = not token.is_("word", "filler", "dealer", "floor", "seat") and token.text.isalpha()
    return listed and token.text.istitle() and len(token.text) > 2 and at(tokens, place - 1).plain in TITLES


def is_described(tokens: list[Token], place: int) -> bool:
    """ "Un caballero apostó 2.000": the word stands for that player from then on."""
    token, verb = tokens[place], at(tokens, place + 1)
    new = token.is_("word._") and token.text.islower() and token.after in ("un", "una", "el", "la", "a", "an", "some")
    return (
        new
        and verb.is_("move.bet", "move.raise", "move.open", "move.all_in")
        and solid(tokens, place + 1, 1).is_("num", "to")
    )


def opens_the_play(tokens: list[Token], place: int) -> bool:
    """With no capital, but where a bet has nobody else to be its subject: "maya bets 1200", "apuesta nelida 1500"."""
    if not tokens[place].is_("word._") or tokens[place].after in DESCRIBING:
        return False
    before, after = at(tokens, place - 1), at(tokens, place + 1)
    wagers = ("move.bet", "move.open", "move.raise")
    leads = after.is_(*wagers) and solid(tokens, place + 1, 1).is_("num", "to") and before.is_(*BREAKS, "street")
    follows = before.is_(*wagers) and after.is_("num", "to")
    return (leads or follows) and not any(
        each.is_(*DOINGS) or (each.kind == "word" and each.text.istitle()) for each in tokens[: place - follows]
    )


def is_shouted(tokens: list[Token]) -> bool:
    return all(token.text.upper() == token.text for token in tokens)


def could_be_a_name(token: Token) -> bool:
    if token.kind == "word":
        return not token.key
    if len(token.plain) == 1:
        return token.plain.isalpha() and token.kind != "card"
    return token.text.istitle() and (
        token.plain in single_words("also") or (token.is_(*_RARE) and token.text.isalpha())
    )


def has_a_seat(tokens: list[Token], place: int, title: bool) -> bool:
    """As in "Ana 200" and "asiento 3 Juan Pérez 200"."""
    first = last = place
    if tokens[place].is_(*_RARE) and tokens[place].plain not in single_words("also"):
        return False
    if tokens[place].kind != "word" and not title and (place or tokens[place].plain != "a"):
        return False
    while at(tokens, first - 1).kind == "word" and tokens[place].kind == "word" and place - first < 3:
        first -= 1
    while at(tokens, last + 1).kind == "word" and tokens[place].kind == "word" and last - place < 3:
        last += 1
    before, stack = at(tokens, first - 1), last + 1 + (at(tokens, last + 1).plain in ("con", "tiene", "has", "with"))
    if not at(tokens, stack).is_("num", "has.unknown") or at(tokens, stack + 1).is_("slash", "roster", "percent"):
        return False
    opened = max((n for n in range(first) if tokens[n].kind == "stop"), default=0)
    if any(
        each.is_("move", "put", "throw", "say", "claim", "give") and each.key != "all_in"
        for each in tokens[opened:first]
    ):
        return False
    if len({each.text.islower() for each in tokens[first : last + 1]}) > 1 or (
        first < last and len(tokens[first].text) == 1
    ):
        return False
    ends = at(tokens, stack + 1).is_(*BREAKS, "card") or at(tokens, stack + 2).is_("num")
    return before.is_(*BREAKS, "seat", "roster", "chip", "num", "mark.finals", "remain") and (
        ends or (title and before.kind == "seat")
    )


def follows_staff(tokens: list[Token], place: int) -> bool:
    before = at(tokens, place - 1 - (at(tokens, place - 1).plain in ("(", "es", "era", "is", "was")))
    named = before is at(tokens, place - 1) or at(tokens, place - 1).kind == "open" or before.plain != "dealer"
    name = tokens[place]
    in_capitals = name.is_("word") and name.text.isupper() and len(name.text) > 2
    in_a_heading = at(tokens, place - 2).is_(*BREAKS, "num", "date", "clock") and any(
        at(tokens, place + step).is_(*BREAKS) for step in (1, 1 + at(tokens, place + 1).is_("word"))
    )
    shouted = in_capitals and (not is_shouted(tokens) or (in_a_heading and before.after not in DESCRIBING))
    return before.is_("dealer", "floor") and named and (name.text.istitle() or shouted)


def plays(lines: list[list[Token]], word: str) -> bool:
    """ "dealer Ana" gives the button, if Ana folds or bets."""
    return any(
        token.plain == word and at(tokens, place + 1).is_("move.fold", "move.check", "move.bet", "move.raise")
        for tokens in lines
        for place, token in enumerate(tokens)
    )


def stands_as_a_name(tokens: list[Token], place: int) -> bool:
    token, before, after = tokens[place], at(tokens, place - 1), solid(tokens, place, 1)
    if token.kind != "word":  # A letter, or a word with another sense, needs more than its capital.
        leads = (
            at(tokens, place + 1).is_(*DOINGS, "pos")
            or (len(token.plain) > 2 and at(tokens, place + 1).is_("waits", "early", "not"))
            or (len(token.plain) > 1 and at(tokens, place + 1).is_("card", "claim"))
            or (after.is_("pos") and len(token.plain) > 1)
        )
        listed = before.is_("pos", "roster", "comma", "and") and at(tokens, place + 1).is_(
            "comma", "and", "stop", "open"
        )
        within = (
            len(token.plain) > 2
            and (before.is_("to", "move", "give", "win", "waits", "back") or before.plain == "de")
            and not token.is_("month._")
        )
        if token.is_(*_RARE) and token.plain not in single_words("also"):
            verb = at(tokens, place + 1)
            return verb.is_("move", "put", "say", "show") and verb.start == token.end + 1
        return (leads and token.text != "I") or listed or within
    if not before.is_("stop", "asking", "comma.dash"):
        return True
    following = at(tokens, place + 1)
    if following.kind == "not" and solid(tokens, place + 1, 1).is_("claim"):
        return True
    if following.plain in ("faced", "faces", "'s") or _is_a_verb(following):
        return True
    if following.kind == "comma" and solid(tokens, place + 1, 1).is_(
        "manner", "pos", "early", "not", "seat", "opens", "has", "move.all_in"
    ):
        return True
    if following.kind == "comma" and any(
        each.kind == "comma" and solid(tokens, n, 1).is_(*DOINGS) and not tokens[n - 1].text.istitle()
        for n, each in enumerate(tokens[: place + 10])
        if n > place + 2 and not any(other.text.istitle() or other.is_(*DOINGS) for other in tokens[place + 2 : n])
    ):
        return True  # "Reed, headphones on, says".
    return after.is_(
        *_AFTER_A_NAME, "ranking", "standing", "speak", "back", "expose.turn", "manner", "spoken", "open", "seat"
    ) or (
        following.kind == "word"
        and following.text.istitle()
        and place + 2 < len(tokens)
        and not after.is_("stop")
        and solid(tokens, place + 1, 1).is_("pos", "num")
    )


def _is_a_verb(token: Token) -> bool:
    """One that has its subject straight before it, whether or not the vocabulary knows it."""
    first = token.plain.split(" ")[0]
    by_its_ending = token.is_("word._") and token.text.islower() and token.text.endswith(_PAST)
    return first in _BEFORE_A_VERB or by_its_ending or token.is_("kill", "deal", "shift", "take", "ruling", "hidden")


def stands_alone(tokens: list[Token], place: int) -> bool:
    """Where no name has a capital, one is a lone word between words that the vocabulary knows."""
    token, before, after = tokens[place], solid(tokens, place, -1), solid(tokens, place, 1)
    if token.kind != "word":
        return at(tokens, place - 1).is_(*BREAKS) and at(tokens, place + 1).is_("move") and token.plain == "a"
    if before.is_(*BREAKS, "street", "card", "mark", "num", "pos", "early", "manner") and after.is_(
        *DOINGS, "pos", "verb"
    ):
        return True
    if before.is_(*BREAKS, "street", "num") and after.is_(
        "early", "waits", "opens", "skip", "claim._", "claim.notice", "standing"
    ):
        return not token.after.startswith(("un", "el", "la"))
    if (
        before.is_("standing", "give", "waits", "speak", "early", "claim._")
        and after.is_(*BREAKS, "num")
        and at(tokens, place - 1) is before
    ):
        return token.text.isupper() or before.kind != "claim"
    if (
        before.kind == "to"
        and solid(tokens, place - 1, -1).is_("waits", "skip", "give")
        and at(tokens, place - 1) is before
    ):
        return True
    if at(tokens, place - 1).is_("chore.gone") and after.is_(*BREAKS):
        return token.text.isupper()
    if at(tokens, place - 1).plain in ("sr", "sra", "mr", "mrs", "ms"):
        return True
    if before.is_(*BREAKS, "card") and at(tokens, place + 1).kind == "card":
        return True
    verb = max((n for n in range(place) if tokens[n] is before), default=0)
    no_subject = before.is_("move", "win") and solid(tokens, verb, -1).is_(*BREAKS, "mark", "street", "card")
    return (no_subject or before.is_(*_BEFORE_A_NAME)) and after.is_(*BREAKS, "pos", "num", "to")


def is_a_word_here(tokens: list[Token], place: int) -> bool:
    """A player may be called A, and "a" is still a word."""
    token, before, after = tokens[place], at(tokens, place - 1), at(tokens, place + 1)
    if token.kind == "word":
        return False
    if len(token.plain) > 1:
        return (
            not token.text[0].isupper() or before.kind == "asking" or (token.kind == "month" and before.kind == "date")
        )
    if token.text.isupper() and not is_shouted(tokens):
        return before.kind == "stop" and after.kind == "word" and after.text.istitle()
    if before.is_(*BREAKS):
        return after.kind == "word"
    no_moves = not any(each.is_("move") for each in tokens)
    return not (
        after.is_(*BREAKS)
        or before.is_("to", "pos", "win", "filler.title")
        or (no_moves and after.is_("num") and token.text.isupper())
    )


def go_together(first: Token, second: Token, line: str) -> bool:
    """As the words of one name."""
    alike = first.text.islower() == second.text.islower() and len(first.text) > 1
    return alike and first.key != "literal" and line[first.end : second.start] in (" ", "-", ". ")
