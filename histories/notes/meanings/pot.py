"""The pot, the rake and who was paid."""

from typing import Final

from tallador.histories.notes.language.statement import MOVES, Statement, Who
from tallador.histories.notes.language.tokens import NOTHING, Token
from tallador.histories.notes.meanings.cards import holding_in
from tallador.histories.notes.meanings.match import Match, Meaning, is_one_subject

_TAKEN_OUT: Final = frozenset(("saco", "saca", "sacaron", "retiro", "retiraron", "descuenta", "desconto", "retuvo"))


def read_rake(match: Match) -> Meaning:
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
        said[:0] = holding_in(match, "hole", Statement("hole", who.who, way="why"))
    return said


def read_win(match: Match) -> Meaning:
    verb = next(each for each in match.tokens if each.is_("win", "give", "receives"))
    inverted = bool(match["who"]) and verb.start < match.first("who").start
    if (match.by_dealer and not inverted) or not (inverted or is_one_subject(match, verb)):
        return None
    needs_an_object = verb.is_("receives", "give") or verb.plain in ("gets", "got", "takes", "took")
    if needs_an_object and not (match["shares"] or match["more"] or (verb.kind == "give" and match["who"])):
        return None
    if inverted and match.first("who").kind == "pronoun":
        return None
    return _shares(match, match.by("win"))


def read_paid(match: Match) -> Meaning:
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


def read_split(match: Match) -> Meaning:
    who = match.who() + match.who("between")
    if match["who"] and not is_one_subject(match, next(each for each in match.tokens if each.kind == "split")):
        return None
    pot = next((each.key for each in match.tokens if each.kind == "pot"), "")
    if match["who"] and len(who) == 1 and not who[0].group:
        return [Statement("win", who, match.sum("total"), text=pot)]
    return [
        Statement("split", tuple(each for each in who if not each.group), match.sum() or match.sum("total"), text=pot)
    ]


def read_pot(match: Match) -> Meaning:
    return [Statement("pot", amount=match.sum(), text=match.first("pot").key)]
