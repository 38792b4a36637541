"""Tells what a sentence gives as fact from what it gives as a complaint, a wish or a question."""

from itertools import takewhile
from typing import Final

from tallador.histories.notes.language.neighbours import CLAUSE_BREAKS, at, solid
from tallador.histories.notes.language.statement import Mood
from tallador.histories.notes.language.tokens import Token

_UNREAD: Final = ("checked", "filler", "word", "date", "clock", "month", "open", "close")
_THAT: Final = ("que", "q", "that", "k")
_BECAUSE: Final = ("porque", "because", "ya que", "since", "xq", "pq", "pues", "por cuanto")
_FINITE: Final = ("move", "put", "throw", "say", "show", "muck", "win", "give", "expose", "burn", "add", "card")


def moods_of(tokens: list[Token]) -> dict[int, Mood]:
    """By where each token starts. A mood runs to the end of its sentence, or to a "but"."""
    for place in range(len(tokens)):
        _mark_talk(tokens, place)
    moods: dict[int, Mood] = {}
    mood: Mood = ""
    brief = reported = noticed = wished = False
    for place, token in enumerate(tokens):
        rest = [each for each in tokens[place + 1 : place + 12] if not each.is_(*_UNREAD)]
        if token.kind == "asking" or token.is_("claim.wish", "claim.may", "claim.if", "claim.ask"):
            brief = (brief or not mood) and token.is_("claim.if") and place > 0
            wished = token.is_("claim.wish") and not mood and at(tokens, place + 1).plain not in _THAT
            if token.is_("claim.may") and not mood:
                moods |= {each.start: "asked" for each in _its_subject(tokens, place)}
            mood = "supposed" if token.is_("claim.if") or mood == "supposed" else "asked"
        elif not mood and token.is_("claim.belief"):
            mood, brief = "denied", True
        elif brief and mood == "claimed" and (_is_already(tokens, place) or token.is_("move", "put", "throw")):
            mood, brief = "", False  # "Cuando me avisaron ya habían pagado dos", "Ana que no lo vio pone 3.000".
        elif not mood and (token.kind == "claim" or (token.kind == "say" and _reports(tokens, place))):
            reported = any(each.plain in _THAT for each in tokens[place + 1 : place + 3]) or token.plain.endswith(_THAT)
            bare = (
                not rest
                or rest[0].is_(*CLAUSE_BREAKS, "ranking")
                or token.plain.split()[0].endswith("ndo")
                or token.key == "notice"
            )
            mood, brief, noticed = "claimed", bare and not reported, token.key == "notice"
        elif (
            token.is_("comma.but")
            or (brief and token.is_(*CLAUSE_BREAKS) and not (mood == "denied" and token.plain in _BECAUSE))
            or (token.is_("comma.when", "to.until") and mood == "claimed" and (noticed or not reported))
        ):
            mood, brief = "", False
        elif wished and token.kind == "and" and rest and rest[0].is_("put", "throw", "say", "add", "move", "num"):
            mood, wished = "", False  # "Quiere subir y pone 15.000".
        elif token.kind == "and" and _goes_back_to_the_facts(tokens, place, mood, reported):
            mood, brief = "", False
        elif mood == "supposed" and token.kind == "comma":
            mood = "asked"
        elif mood and token.plain in _BECAUSE:
            mood = "claimed"
        moods[token.start] = mood
    return moods


def _is_already(tokens: list[Token], place: int) -> bool:
    """Not that of "con el river ya dado"."""
    return tokens[place].plain in ("ya", "already", "wed had") and at(tokens, place - 1).kind != "street"


def _goes_back_to_the_facts(tokens: list[Token], place: int, mood: Mood, reported: bool) -> bool:
    """ "Escuchó escalera y tiró las cartas", "pregunté si podía subir, y pagué"."""
    verb = solid(tokens, place, 1)
    if not verb.is_("move", "put", "throw", "muck", "give") or any(each.kind == "asking" for each in tokens[:place]):
        return False
    set_off = at(tokens, place - 1).kind == "comma" and verb.first_person
    only_verb = not any(each.is_(*_FINITE) and each.kind != "say" for each in tokens[:place])
    return (mood == "claimed" and not reported and only_verb) or (mood == "asked" and set_off)


def _mark_talk(tokens: list[Token], place: int) -> None:
    token, following, words = tokens[place], at(tokens, place + 1), solid(tokens, place, 1)
    if token.is_("claim.may") and any(each.kind == "before" for each in tokens[max(0, place - 4) : place]):
        token.kind = "filler"  # "Before she could act".
    elif token.plain in ("what", "how", "cuanto", "cuantas") and solid(tokens, place, -1).is_(
        *_FINITE, "street", "num"
    ):
        token.kind = "filler"  # "For what was counted as 40k".
    elif token.is_("claim._") and words.quoted and not token.quoted and words.is_("move", "verb", "spoken"):
        token.kind = "say"
    elif token.is_("word._") and following.plain in _THAT and _is_about_the_rules(tokens[place + 2 :]):
        token.kind = "claim"  # A verb that is not known: "Ana llora que no puede subir".
    elif token.kind == "least":
        clause = _clause_before(tokens, place)
        if not any(each.is_(*_FINITE, "chip") for each in clause) and (clause or not following.is_("move", "verb")):
            token.kind, token.key = "claim", "may"


def _is_about_the_rules(tokens: list[Token]) -> bool:
    end = next((n for n, each in enumerate(tokens) if each.is_("comma")), len(tokens))
    return any(each.is_("claim.may", "claim.if", "least") for each in tokens[:end])


def _states_a_rule(tokens: list[Token]) -> bool:
    """ "Says a raise has to be double"."""
    clause = list(takewhile(lambda each: not each.is_(*CLAUSE_BREAKS, "asking", "num"), tokens))
    return any(each.is_("claim.may") for each in clause) and not any(each.quoted for each in clause)


def _clause_before(tokens: list[Token], place: int) -> list[Token]:
    start = max((n + 1 for n in range(place) if tokens[n].is_(*CLAUSE_BREAKS)), default=0)
    return tokens[start:place]


def _its_subject(tokens: list[Token], place: int) -> list[Token]:
    """What stands before "has to" or "puede" in its clause, unless it tells something by itself."""
    clause = _clause_before(tokens, place)
    return [] if any(each.is_(*_FINITE, "slash", "bad_deal", "has", "deal") for each in clause) else clause


def _reports(tokens: list[Token], place: int) -> bool:
    """ "dice que era a 1.500" is a claim, and "dice pago" is a move."""
    after, second = at(tokens, place + 1), at(tokens, place + 2)
    if after.quoted:
        return False
    if after.plain.split(" ")[0] in _THAT:
        past = "ó" in second.text or not {"fue", "estaba", "hizo", "habia"}.isdisjoint(second.plain.split())
        announced = second.kind == "move" and not past
        return not (announced and at(tokens, place + 3).plain not in ("de", "mal"))
    if solid(tokens, place, 1).is_("not", "claim", "ranking") or _states_a_rule(tokens[place + 1 :]):
        return True
    return after.is_("name", "pronoun", "seat", "pos", "dealer") or after.plain.split(" ")[0] in (
        "it", "its", "the", "his", "her", "they", "there", "this", "i", "haber", "hes", "shes",
    )  # fmt: skip
