"""The pot, the rake and who was paid."""

from typing import Final

from tallador.histories.notes.language.neighbours import BREAKS
from tallador.histories.notes.language.statement import MOVES, Statement, Who
from tallador.histories.notes.language.tokens import NOTHING, Token
from tallador.histories.notes.meanings.cards import holding_in
from tallador.histories.notes.meanings.match import Match, Meaning, is_one_subject

_OF_THE_POT: Final = ("win", "split", "rake", "return")
_TAKEN_OUT: Final = ("sac", "retir", "took", "taken", "pulled")


def read_rake(match: Match) -> Meaning:
    taken = match.first("taken")
    of_a_pot = taken.kind == "take" or taken.plain.split(" ")[-1].startswith(_TAKEN_OUT)
    if match["taken"] and (not of_a_pot or (match.before.is_("name", "seat", "pos") and taken.after != "le")):
        return None
    if match["rate"]:
        return [
            Statement(
                "rake",
                text=match.first("rate").plain if not match.first("rate").count else str(match.first("rate").count),
            )
        ]
    return [Statement("rake", amount=match.sum())]


def _shares(match: Match, who: Statement) -> list[Statement]:
    """One statement for each pot or amount that is named."""
    tokens, said = match["shares"] + match["more"], []
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        pieces.append([]) if token.kind == "and" else pieces[-1].append(token)
    verb = next((each for each in match.tokens if each.is_("win", "give", "move", "receives")), NOTHING)
    won = verb.key == "beats" or any(word.startswith(("gan", "win", "won")) for word in verb.plain.split())
    way = "won" if won else "paid" * verb.is_("give", "move")
    for piece in pieces:
        pot = next((each.key for each in piece if each.kind == "pot"), "")
        amount = next((each.amount for each in piece if each.kind == "num"), None)
        shared = len(who.who) > 1 and amount is not None and not match["each"]
        said.append(Statement("split" if shared else "win", who.who, amount, way, text=pot, carried=who.carried))
        said[-1].count = any(each.kind == "pot" for each in piece)  # The amount is said to be the pot's.
    if match["holding"]:
        said[:0] = holding_in(match, "hole", Statement("hole", who.who, way="why"))
    return said


def read_win(match: Match) -> Meaning:
    verb = next(each for each in match.tokens if each.is_("win", "give", "receives"))
    inverted = bool(match["who"]) and verb.start < match.first("who").start
    if (match.by_dealer and not inverted) or not (inverted or is_one_subject(match, verb)):
        return None
    if verb.plain in ("took", "takes") and not match["who"] and match["more"]:  # "They took 1,500 out of a 30k pot".
        return None
    if (
        verb.plain == "pagado" and match.before.kind == "and" and match.last(*MOVES)
    ):  # "Había subido Ana y pagado Beto".
        return [match.by("call")]
    if verb.kind == "receives" and match.first("shares").key == "words":  # "Todos recibieron dos".
        return []
    needs_an_object = verb.is_("receives", "give") or verb.plain in ("gets", "got", "takes", "took")
    if needs_an_object and not (match["shares"] or match["more"] or (verb.kind == "give" and match["who"])):
        return None
    if inverted and match.first("who").kind == "pronoun":
        return None
    if match["each"] and not match["who"] and len(match.subject) < 2:
        return [Statement("split", amount=match.sum("shares") or match.sum("more"), way="each")]
    return _shares(match, match.by("win"))


def read_paid(match: Match) -> Meaning:
    verb, said = match.first("verb"), match.by("win")
    if match["to_winner"]:  # "Le dio 76.000", to whoever won.
        verb = match.first("to_winner")
        if verb.plain.startswith("drop"):  # Into the house's box.
            return [Statement("rake", amount=match.sum("shares"))]
        by_dealer = match.by_dealer or match.last("rake") or verb.plain.startswith("le ")
        return _shares(match, Statement("win", (Who("", group="winner"),))) if by_dealer else None
    named_before = match.before.is_("name", "seat", "pos", "pronoun") or (
        match.before.is_("and", "then") and match.last(*MOVES, "say", "put")
    )
    to_first = match.tokens[0].kind == "to"
    of_pot = match.has("pot")
    if not match["payer"] and not verb.is_("give") and not any(said.kind in _OF_THE_POT for said in match.said):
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


def read_split(match: Match) -> Meaning:
    who = match.who() + match.who("between")
    if match["who"] and not is_one_subject(match, next(each for each in match.tokens if each.kind == "split")):
        return None
    if match["half"]:  # "Dividió: 7.000 y 7.000".
        half, total = match.sum("half") or 0, match.sum("total")
        even = half == match.sum("other_half") and total in (None, 2 * half)
        return [Statement("split", amount=2 * half)] if even else [Statement("doubt")]
    pot = next((each.key for each in match.tokens if each.kind == "pot"), "")
    if match["who"] and len(who) == 1 and not who[0].group:
        return [Statement("win", who, match.sum("total"), text=pot)]
    named = tuple(each for each in who if not each.group)
    amount, way = match.sum() or match.sum("total"), "tie" * match.has("split.tie")
    return [Statement("split", named if len(named) > 1 else (), amount, way, text=pot)]


def read_sum(match: Match) -> Meaning:
    """An amount by itself, which may belong to what was told just before."""
    if match["bare"] and (
        match.mood or not match.before.is_(*BREAKS, "net", "manner.last") or match.first("bare").key == "words"
    ):
        return None
    if match["bare"] and any(each.kind == "word" for each in match.clause):
        return None
    if match.has("remain") or any(each.plain.endswith(("medio", "middle", "centro")) for each in match.clause):
        return [Statement("pot", amount=match.sum("bare"))]
    return [Statement("sum", amount=match.sum() or match.sum("bare"))]


def read_pot(match: Match) -> Meaning:
    pot = Statement("pot", amount=match.sum(), text=match.first("pot").key)
    return [pot, *[Statement("remain", match.who("between"))] * bool(match["between"])]


def read_in_for(match: Match) -> Meaning:
    if match.by_dealer or (match.has("put") and not match["who"] and len(match.subject) < 2):
        return None
    return [match.by("in_for", amount=match.sum(), way="by" * match.has("more"))]
