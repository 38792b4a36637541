"""Cuts one line of notes into statements, each of which says one thing."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Final

from tallador.events.limits import MAX_SCALE
from tallador.histories.notes.vocabulary import HEADINGS, RANKS, SUITS, VERBS, any_of, folded
from tallador.histories.record import Unreadable
from tallador.histories.values import cards_in
from tallador.text.amounts import AMOUNT, BadAmount, read_amount
from tallador.text.words import Phrase, Text

MAX_NOTES_LINE: Final = 1_000
_MOST_WORDS: Final = 70  # In one statement.


@dataclass(slots=True)
class Statement:
    kind: str
    who: tuple[str, ...] = ()
    amount: int | None = None  # In millionths.
    way: str = ""  # For a raise, `to` or `by`.
    all_in: bool = False
    cards: tuple[str, ...] = ()
    text: str = ""  # What follows a heading, or a player's name where `who` is a seat.
    line: int = 0
    problem: Phrase | None = None


_NOT_UNDERSTOOD = Text(
    '{text!r} is not understood.{hint} Write a move as "B calls" or "C raises to 20", and start a remark with #.',
    'No se entiende {text!r}.{hint} Escribí las jugadas como "B iguala" o "C sube a 20", y empezá los comentarios '
    "con #.",
)
_DID_YOU_MEAN = Text(" Did you mean {word!r}?", " ¿Quisiste decir {word!r}?")
_LONG = Text(
    "A line of notes has {most:count} characters at most.",
    "Una línea de notas tiene {most:count} caracteres como máximo.",
)
_PAYS_OR_IS_PAID = Text(
    'This could mean that {name} calls or is paid. Write "{name} calls" or "{name} wins".',
    'Puede querer decir que {name} iguala o que cobra. Escribí "{name} iguala" o "{name} cobra".',
)
_SPANISH_SUITS = Text(
    "The card {card} is unclear, since c is clubs here and could be corazones. Write suits as s (spades), h (hearts), "
    'd (diamonds) and c (clubs), or in words: "K of hearts".',
    "La carta {card} no es clara, porque acá c es trébol y podría ser corazones. Escribí los palos como s (picas), "
    'h (corazones), d (diamantes) y c (tréboles), o con palabras: "K de corazones".',
)

_VERB: Final = any_of(VERBS)
_HEADING: Final = any_of(HEADINGS)
_AMOUNT: Final = re.compile(AMOUNT)
_SIZE: Final = re.compile(
    r"(?:(?P<to>(?:it )?(?:up )?to|a|hasta|al total de)|(?P<by>by|en|another|otr[oa]s|\+)"
    r"|for|por|con|with|de|of|l[oa]s|the|sus)?"
    rf" ?(?P<sum>{AMOUNT})(?: (?:(?P<more>mas|more)|(?P<total>(?:en |in )?total)|(?:to|a|hasta) (?P<end>{AMOUNT})))?"
)
_ALL_IN: Final = re.compile(
    r"(?:\b(?:y|and) )?(?:\b(?:va|queda|esta|is|goes|al|el|the) )?(?:\ball[ -]?in\b|\bresto\b|\btodo\b)"
)
_CARD: Final = r"(?:(?:10|[2-9tjqka]) ?[♣♦♥♠♧♢♡♤]|(?:10|[2-9tjqka?])[cdhs?]|xx)"
_CARDS: Final = re.compile(rf"(?:{_CARD}[ -]*)+(?![a-z0-9])")
_BETWEEN_CARDS: Final = re.compile(rf"(?<![a-z0-9])({_CARD}) ?(?:,|;|/| y | and ) ?(?={_CARD}(?![a-z0-9]))")
_SPANISH_CARD: Final = re.compile(r"\b(?:10|[2-9jqka])[pt]\b")
_IN_WORDS: Final = re.compile(rf"\b({'|'.join(RANKS)}) (?:de |of )?({'|'.join(SUITS)})\b")
_REMARK: Final = re.compile(r"(?:^|\s)(?:#(?! ?[0-9])|//).*|^#.*")
_BULLET: Final = re.compile(r"(?:[-*•·>]+|[0-9]{1,3}[.)]|\[?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?\]?) +")
_RULE: Final = re.compile(r"[-=_]{3,}")
_ORNAMENT: Final = re.compile(r"^[-*=_ ]+| ?(?:[*=_]{1,80}|-{2,80}|\.-)$")
_ASIDE: Final = re.compile(r"\(([^()]*)\)")
_ROLE: Final = re.compile(r"button|btn|dealer|boton|sb|bb|small blind|big blind|ciega chica|ciega grande")
_BREAK: Final = re.compile(
    r";|(?<![0-9]),|,(?![0-9])|(?<!\b[smd]r)(?<!\b[sd]ra)(?<!\bmrs)(?<!\bnro)\.(?= |$)"
    r"|\|| - |->|→| (?:y|and|then|luego|despues) (?!(?:\w+ )?all[ -]?in\b)(?=.)"
)
_ENTRY: Final = re.compile(rf" ?((?:(?:asiento|seat) )?\S.*?) (?:= )?({AMOUNT})(?= |$)")
_FILLER: Final = re.compile(
    r"\b(?:el|del|la|the|from the|from) (?:pozo|bote|pot|mano|hand)\b|\b(?:pozo|bote|pot|principal|lateral|secundario|"
    r"main|side|cada uno|each|todo)\b| (?:con|with) [a-z].*"
)
_ASIDES: Final = re.compile(
    r"^(?:l[oa]|tambien|also|then) | (?:fuera de turno|out of turn|tambien|too)$"
    r"| (?:la|the) (?:apuesta|subida|bet|raise)$"
)
_RANKING: Final = re.compile(
    r"(?:\b(?:con|with|for) )?(?:\b(?:un|una|a) )?\b(?:par|pareja|pares|doble|trio|pierna|escalera|color|full|"
    r"poker|carta alta|pair|two pair|three|trips|set|straight|flush|four|quads|high card)\b.*"
)
_SEAT_NUMBER: Final = re.compile(r"(?:el )?(?:asiento|seat|silla|jugador|player) [0-9]+")
_WITH_TEXT: Final = frozenset(("table", "rulebook", "terms", "remark", "blinds"))
_NO_MORE: Final = frozenset(("fold", "check", "muck", "button", "leave", "gone", "empty"))
_SIZED: Final = frozenset(("call", "bet", "open", "raise", "all_in", "small", "big", "ante", "table_ante", "straddle"))
_MAY_OMIT: Final = frozenset(("call", "all_in", "small", "big", "straddle", "win", "wait", "live", "dead"))


def amount_in(text: str) -> int | None:
    """None if the folded text is no amount."""
    try:
        return read_amount(text, MAX_SCALE) if _AMOUNT.fullmatch(text.strip()) else None
    except BadAmount as error:
        raise Unreadable(error.cause) from None


@lru_cache(maxsize=1024)
def tidy(text: str) -> str:
    """One space between words, and cards in words as their short form."""
    text = " ".join(
        unicodedata.normalize("NFKC", text).replace("**", "").replace("\ufe0f", "").replace("\u200b", "").split()
    )
    text = re.sub(r"(?<=[0-9]) (?=0[0-9]{2}\b)", "", text)  # No amount starts with 0, so 10 000 is one.
    for found in reversed(list(_IN_WORDS.finditer(folded(text)))):
        text = text[: found.start()] + RANKS[found[1]] + SUITS[found[2]] + text[found.end() :]
    while joined := _BETWEEN_CARDS.search(folded(text)):
        text = f"{text[: joined.end(1)]} {text[joined.end() :]}"
    return text


def statements_in(line: str) -> list[Statement]:
    """Raises `Unreadable` where any part of the line is not understood."""
    text = _REMARK.sub("", line[: MAX_NOTES_LINE + 1].strip())
    if len(line) > MAX_NOTES_LINE and len(text) > MAX_NOTES_LINE // 2:
        raise Unreadable(_LONG.of(most=MAX_NOTES_LINE))
    text = tidy(text)
    if text.startswith("```"):
        return []
    if _RULE.fullmatch(text):
        return [Statement("rule")]
    if text.startswith("¿") or re.search(r"[^?\s]{2}\?$| \w\?$", text):  # What the floor wants to know.
        return []
    text = re.sub(r"^pagos?:", "pago a ", text, flags=re.IGNORECASE)
    bullet = _BULLET.match(text)
    text = _ASIDE.sub(_aside, _ORNAMENT.sub("", text[bullet.end() if bullet else 0 :]))
    heading = _HEADING.match(folded(text))
    if heading and HEADINGS[heading[0]] == "remark" and predicate(folded(text[heading.end() :]).strip()) is None:
        return []
    said: list[Statement] = []
    names: list[str] = []  # Waiting for what they do, as in "A, B and C fold".
    for piece in _pieces(text):
        bare = _bare(piece)
        if bare.count(" ") > _MOST_WORDS:
            raise not_understood(bare)
        if names and predicate(folded(bare)) is not None:  # "B - bets 10".
            bare = f"{names.pop()} {bare}"
        found = _statements(bare, said[-1] if said else None) if bare else []
        if found and said and found[0].kind in ("burn", "no_burn") and said[-1].kind in ("flop", "turn", "river"):
            found.append(said.pop())
        if found is None and said and said[-1].kind in ("roster", "name") and len(bare.split()) < 4:
            found = [Statement("name", (bare,))]
        if found is None:
            names.append(bare)
            continue
        if names and found and found[0].who and found[0].kind != "stack":
            found[0].who, names = (*names, *found[0].who), []
        roles = [VERBS[role] for role in re.findall(r"\{([^{}]*)\}", piece) if role in VERBS]
        owner = next((each.who for each in reversed(said + found) if each.who), ())
        said += found + [Statement(role, owner, way="role") for role in roles]
    if len(names) < 3 and said and said[-1].kind == "win" and said[-1].amount is None:
        said[-1].who, names = (*said[-1].who, *names), []
    if names:
        raise not_understood(names[0])
    return said


def not_understood(text: str) -> Unreadable:
    plain = folded(text)
    card = _SPANISH_CARD.search(plain)
    if card:
        return Unreadable(_SPANISH_SUITS.of(card=text[card.start() : card.end()]))
    return Unreadable(_NOT_UNDERSTOOD.of(text=text[:80], hint=""))


def with_hint(cause: Phrase) -> Phrase:
    """Looking for the word that was meant is slow, so it is done only for the error that is reported."""
    if cause.text is not _NOT_UNDERSTOOD:
        return cause
    known = [*VERBS, *HEADINGS]
    words = [word for word in folded(cause.values["text"]).split()[:6] if len(word) > 3 and word not in known]
    near = next((match for word in words for match in get_close_matches(word, known, 1, 0.8)), None)
    return cause if near is None else _NOT_UNDERSTOOD.of(text=cause.values["text"], hint=_DID_YOU_MEAN.of(word=near))


def _aside(found: re.Match[str]) -> str:
    """In brackets: a seat's role, something that bears on the move, or else a remark."""
    plain = folded(found[1]).strip()
    if _ROLE.fullmatch(plain):
        return f" {{{plain}}} "
    bears = _SIZE.fullmatch(plain) or _CARDS.fullmatch(plain) or re.fullmatch(r"[0-9:]+", plain)
    return f" {found[1]} " if bears or VERBS.get(plain) or HEADINGS.get(plain) == "no_burn" else " "


def _pieces(text: str) -> list[str]:
    blinds = re.match(rf"(?:ciegas|blinds):? (?:de )?{AMOUNT}(?: y | and | - |, ){AMOUNT}(?![^,;.])", folded(text))
    breaks = _BREAK.finditer(folded(text), blinds.end() if blinds else 0)
    cuts = [found.span() for found in breaks if text[found.start() : found.end()] != " Y " or text.isupper()]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _bare(piece: str) -> str:
    return " ".join(re.sub(r"\{[^{}]*\}|[\[\]\"!=]|:(?![0-9]{2}\b)|(?<![0-9]):", " ", piece).split())


def _statements(text: str, last: Statement | None) -> list[Statement] | None:
    """None if the text says nothing that is known, and so may be a name."""
    plain = folded(text)
    if last is not None and last.who and (more := predicate(plain)) is not None:
        if more.kind == "all_in" and more.amount is None and last.kind in ("bet", "raise", "open", "call"):
            last.all_in = True
            return []
        if more.kind in ("win", "show", "muck", "hole", "return", "button"):  # "A shows As Kd and wins 50".
            more.who = last.who
            return [more]
    if VERBS.get(plain) == "empty" or plain.endswith(" -") or plain == "-":
        return [Statement("empty", (text[:-1].strip() if plain.endswith("-") else "",))]
    if last is not None and last.kind in ("show", "win") and _RANKING.match(plain):
        return []
    found = headed(text) or _acted(text)
    if found is not None:
        return found
    carried_on = last.kind if last is not None and last.kind in ("final", "win") else "stack"
    return _entries(text, carried_on) or None


def _acted(text: str) -> list[Statement] | None:
    plain = folded(text)
    for gap in re.finditer(" ", plain):
        said = predicate(plain[gap.end() :])
        if said is None or (said.kind == "hole" and VERBS.get(plain.split()[0]) == "show"):
            continue
        said.who = (text[: gap.start()],)
        seated = (
            _entries(said.who[0], "stack")
            if said.kind == "hole" and not _SEAT_NUMBER.fullmatch(plain[: gap.start()])
            else []
        )
        said.who = seated[-1].who if seated else said.who  # "A 200 As Kd".
        return [*seated, said]
    verb = _VERB.match(plain)  # Spanish may put the verb first: "sube B a 20".
    if verb is None or VERBS[verb[0]] in ("small", "big", "button", "stack", "has", "hole"):
        return None
    if VERBS[verb[0]] == "raise" and predicate(plain) is not None:  # In "sube a 20", a is nobody's name.
        return None
    for gap in re.finditer(" |$", plain):
        if gap.start() > verb.end() and (said := predicate(verb[0] + plain[gap.start() :])) is not None:
            said.who = (text[verb.end() : gap.start()].strip(),)
            if text.lower().startswith("pago ") and said.amount is not None:
                raise Unreadable(_PAYS_OR_IS_PAID.of(name=said.who[0]))
            return [said]
    return None


def predicate(plain: str) -> Statement | None:
    """What a player is said to do, from the folded words after the name."""
    cards = _cards(plain)
    if cards:
        return Statement("hole", cards=cards)
    plain = _ASIDES.sub("", plain)
    verb = _VERB.match(plain)
    if verb is None:
        return None
    kind, rest = VERBS[verb[0]], plain[verb.end() :].strip()
    if kind == "makes":
        kind, rest = "raise", f"to {rest}"
    elif kind == "hole" and verb[0].startswith("rec") and amount_in(rest) is not None:
        kind = "win"
    elif kind == "show":
        rest = _RANKING.sub("", rest).strip()
    if kind in ("has", "hole", "show", "muck") and (cards := _cards(rest)):
        return Statement("hole" if kind == "has" else kind, cards=cards)
    if kind == "win":
        rest = " ".join(_FILLER.sub(" ", f" {rest}").split())
    said = Statement("stack" if kind == "has" else kind)
    if kind in _SIZED and _ALL_IN.search(rest):
        rest, said.all_in = " ".join(_ALL_IN.sub(" ", rest).split()), True
    if not rest:
        if said.all_in and kind in ("bet", "raise", "open"):
            said.kind = "all_in"
        elif not (kind in _NO_MORE or kind in _MAY_OMIT or kind == "show"):
            return None
        return said
    negative = kind in ("cash_out", "win") and rest.startswith("-")
    size = None if kind in _NO_MORE or kind in ("show", "hole") else _SIZE.fullmatch(rest[negative:])
    if size is None:
        return None
    said.amount = (amount_in(size["end"] or size["sum"]) or 0) * (-1 if negative else 1)
    said.way = "to" if size["to"] or size["total"] or size["end"] else "by" if size["by"] or size["more"] else ""
    return None if size["to"] and (size["more"] or kind not in _SIZED) else said


def _cards(plain: str) -> tuple[str, ...]:
    return cards_in(plain.replace("xx", "??").replace("-", "")) if _CARDS.fullmatch(plain) else ()


def _entries(text: str, kind: str) -> list[Statement]:
    """Names with their chips: "A 200", or several with no commas between."""
    plain, place, entries = folded(text), 0, []
    whole = re.fullmatch(rf"(.+?) ({AMOUNT})", plain)
    while (entry := _ENTRY.match(plain, place)) is not None:
        entries.append(Statement(kind, (text[entry.start(1) : entry.end(1)],), amount_in(entry[2])))
        place = entry.end()
    if place == len(plain) and not any(re.fullmatch("asiento|seat|silla", folded(each.who[0])) for each in entries):
        return entries
    return [] if whole is None else [Statement(kind, (text[: whole.end(1)],), amount_in(whole[2]))]


def headed(text: str) -> list[Statement] | None:
    """A statement about the table, and any that run on from it."""
    plain = folded(text)
    heading = _HEADING.match(plain)
    if heading is None:
        if plain in ("caba", "pba"):
            return [Statement("rulebook", text=plain)]
        return [Statement("blinds", text=plain)] if re.fullmatch(rf"{AMOUNT} ?/ ?{AMOUNT}", plain) else None
    kind, rest = HEADINGS[heading[0]], text[heading.end() :].strip()
    words = folded(rest)
    if kind in ("flop", "turn", "river", "board", "burn") or (kind == "table" and _cards(words)):
        return _dealt("board" if kind == "table" else kind, rest)
    if kind == "no_rake":
        return None if rest else [Statement("rake", amount=0)]
    if kind == "blinds" and (button := re.search(r" (?=(?:el )?(?:boton|button)\b)", words)):
        more = headed(rest[button.end() :])
        return None if more is None else [Statement(kind, text=words[: button.start()]), *more]
    if kind in ("stage", "no_burn", "no_small", "gap", "roster", "finals"):
        more = _run_on(kind, rest)
        return None if more is None else [Statement("final" if kind == "finals" else kind), *more]
    if kind in ("button", "small", "big", "win", "return", "hole"):
        return _named_after(kind, heading[0], rest)
    if kind in _WITH_TEXT or kind in ("hand", "start", "time", "minutes", "runs") or (kind == "rake" and "%" in rest):
        return None if kind != "blinds" and predicate(words) else [Statement(kind, text=words)]
    amount = amount_in(re.sub(r"^(?:de|of|total) ", "", words))
    return None if amount is None else [Statement(kind, amount=amount)]


def _run_on(kind: str, rest: str) -> list[Statement] | None:
    if not rest:
        return []
    if kind == "finals":
        return _entries(rest, "final") or None
    if kind == "roster" and (amount := amount_in(folded(rest))) is not None:
        return [Statement("stack", ("all",), amount)]
    found = _statements(rest, None)
    return [Statement("name", (rest,))] if found is None and kind == "roster" else found


def _dealt(kind: str, rest: str) -> list[Statement] | None:
    """ "flop As Ks Qs", which may go on with "no burn" or with the first move."""
    said = [Statement(kind)]
    unburned = next((found for found in _HEADING.finditer(folded(rest)) if HEADINGS[found[0]] == "no_burn"), None)
    if unburned is not None:
        said.insert(0, Statement("no_burn"))
        rest = f"{rest[: unburned.start()]} {rest[unburned.end() :]}".strip()
    cards = _CARDS.match(folded(rest))
    if cards is not None:
        said[-1].cards, rest = _cards(cards[0].strip()), rest[cards.end() :].strip()
    more = _statements(rest, None) if rest else []
    return None if more is None or (more and more[0].kind in ("stack", "hole")) else said + more


def _named_after(kind: str, heading: str, rest: str) -> list[Statement] | None:
    """ "button A", "small blind B 1", "paid to A 50"."""
    words = folded(rest)
    amount = amount_in(words)
    if kind in ("win", "return") and (paid := re.fullmatch(rf"({AMOUNT}) (?:a|to) (?P<name>.+)", words)):
        return [Statement(kind, (rest[paid.start("name") :],), amount_in(paid[1]))]
    if not rest or predicate(words) is not None or (amount is not None and heading in ("sb", "bb", "btn")):
        return None  # The heading is a player's name.
    if amount is not None and kind in ("small", "big"):
        return [Statement(f"{kind}_blind", amount=amount)]
    if kind == "button":
        place = re.match(r"(?:(?:is|esta|es) )?(?:(?:en el|en|on|at|in|para) )?", words)
        return [Statement(kind, (rest[place.end() if place else 0 :],))]
    if kind == "hole":
        found = _acted(rest)
        return found if found and found[0].kind == "hole" else None
    return _entries(rest, kind) or ([Statement(kind, (rest,))] if kind != "return" else None)
