"""Joins the statements that a story spreads about, so that each move and payment has its player and its amount."""

from dataclasses import replace
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand import totals
from tallador.histories.notes.hand.doubts import Doubts
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, MISHAPS
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.record_builder import UNIT

_SIZED: Final = ACTS | {"win", "split", "pot", "stack", "rake", "return", "in_for"}
_TALK: Final = ("mention", "claim", "unsure", "idle", "stage", "name", "checked", "account")
_THOUSAND: Final = 1000 * UNIT


def mended(block: list[Statement], doubts: Doubts) -> list[Statement]:
    _doubt_what_was_checked(block)
    _take_the_street_of_the_notice(block)
    _set_talk_aside(block)
    _set_a_headline_aside(block)
    _give_loose_amounts(block)
    _read_short_amounts(block, doubts)
    _tell_the_pot_from_the_payment(block)
    block = totals.played_out(_with_a_winner(_with_the_bet_before_the_street(_with_the_setting_first(block))), doubts)
    for said in block:
        if said.kind in ("sum", "in_for", "standing") and not said.mood:
            said.kind = "doubt"
    return block


def _doubt_what_was_checked(block: list[Statement]) -> None:
    """An error that is only alleged, and then looked into, may have been found not to have happened."""
    accounts = {said.sentence for said in block if said.kind == "account"}
    noticed = {said.sentence for said in block if said.kind == "claim" and said.way == "notice"}
    errors = [said for said in block if said.kind in MISHAPS | {"no_burn", "waiting", "early"} and not said.is_unreal]
    alleged = [said for said in errors if (said.mood and said.sentence not in noticed) or said.sentence in accounts]
    if alleged and alleged == errors and not any(said.early for said in block):
        first = alleged[0]
        if any(said.kind == "checked" and said.span > first.span for said in block):
            first.kind, first.mood, first.problem = "doubt", "", ask.DID_IT_HAPPEN.of(text=first.span.text)


def _take_the_street_of_the_notice(block: list[Statement]) -> None:
    """An error in the deal that "was noticed on the turn" came before all the play up to there."""
    noticed = {said.sentence for said in block if said.kind == "claim" and said.way == "notice"}
    errors = {said.sentence for said in block if said.kind in MISHAPS | {"no_burn"} and not said.is_unreal}
    for said in block if errors else ():
        if said.kind in BOARDS and said.mood == "claimed" and said.sentence in noticed | errors:
            said.mood = ""


def _set_talk_aside(block: list[Statement]) -> None:
    facts = [said for said in block if not said.mood]
    void = any(said.kind == "duplicate" and not said.is_unreal for said in block)  # Whatever the action was.
    for place, said in enumerate(facts):
        vague = said.kind in ("doubt", "sum") or (
            said.kind in ACTS and (said.carried or not said.who or said.who[0].group)
        )
        # "Yo canté 'sube'", after another's chips, is the dealer's reading of them.
        announced = (
            said.kind == "say"
            and said.first_person
            and any(each.kind in ("put", "say") and each.who != said.who for each in facts[:place])
        )
        of_the_exposed = (
            said.kind == "show" and not (said.cards or said.text) and any(each.kind == "exposed" for each in facts)
        )
        announced |= of_the_exposed
        if (void and vague and not any(each.kind == "stack" for each in facts)) or announced:
            said.kind, said.mood, said.who, said.amount, said.all_in = "claim", "asked", (), None, False


def _set_a_headline_aside(block: list[Statement]) -> None:
    """ "Olga pasó y después subió", before the same is told with its amounts."""
    acts = [said for said in block if said.kind in ACTS and not said.mood]
    first = [said for said in acts if said.sentence == acts[0].sentence]
    wagers = [said for said in first if said.kind in ("bet", "raise", "open", "all_in")]
    later = {(said.kind, said.who) for said in acts[len(first) :] if said.amount}
    if wagers and not any(said.amount for said in first) and all((said.kind, said.who) in later for said in wagers):
        for said in block:
            if said.sentence == first[0].sentence and said.kind in ACTS | BOARDS and not said.cards:
                said.mood = "claimed"


def _with_the_setting_first(block: list[Statement]) -> list[Statement]:
    """The board after the hands that were shown on it, or "fue en el river" after it is all told."""
    streets = [said for said in block if said.kind in BOARDS and not said.mood]
    show = next(
        (n for n, said in enumerate(block) if said.kind in ("show", "win", "split") and not said.mood), len(block)
    )
    if (
        len(streets) == 1
        and streets[0].kind == "board"
        and not any(said.kind in ACTS for said in block[show:] if not said.mood)
    ):
        rest = [said for said in block if said is not streets[0]]
        told_late = show < block.index(streets[0]) and not any(said.kind == "stack" for said in block[:show])
        return [*rest[:show], streets[0], *rest[show:]] if told_late else block
    if (
        len(streets) != 1
        or streets[0].way != "setting"
        or any(said.kind == "stage" and "pre" in said.text for said in block)
    ):
        return block
    later = block[block.index(streets[0]) :]
    if any(said.kind in ACTS and not said.mood for said in later):
        return block
    return [streets[0], *[said for said in block if said is not streets[0]]]


def _give_loose_amounts(block: list[Statement]) -> None:
    """ "Foster all-in, counted 18,000", or "le dio el pozo a Dani. 70 lucas"."""
    facts = [said for said in block if not said.mood and said.kind not in _TALK]
    for place, said in enumerate(facts):
        if said.kind != "sum" or not place:
            continue
        last, wins = facts[place - 1], [each for each in facts if each.kind in ("win", "split", "pot")]
        if last.kind == "manner" and last.text == "last" and place > 1:
            last = facts[place - 2]
        owner = last if last.kind in ACTS - {"fold", "check"} and last.sentence >= said.sentence - 1 else None
        owner = owner or _only_payment([each for each in wins if each in facts[:place]])
        if owner is not None and owner.kind != "add" and owner.amount in (None, said.amount):
            owner.amount, said.kind = said.amount, "stage"
        elif any(each.kind in ("put", "add", "piles", "say") for each in facts[max(0, place - 4) : place]):
            said.kind, said.carried = "total", True


def _only_payment(wins: list[Statement]) -> Statement | None:
    unsized = [said for said in wins if said.amount is None]
    paid = [said for said in unsized if said.way != "won"] or unsized or wins[-1:]
    return paid[0] if len(paid) == 1 else None


def _tell_the_pot_from_the_payment(block: list[Statement]) -> None:
    """In "ganó un pozo de 150.000 y cobró 141.000", the first amount is not paid as well."""
    wins = [said for said in block if said.kind == "win" and said.amount and not said.mood]
    raked = any(said.kind == "rake" and said.amount for said in block)
    for said in wins:
        others = [each for each in wins if each is not said and (each.carried or each.who == said.who)]
        if said.count and said.text not in ("main", "side") and (others or (raked and said.way == "won")):
            pot = replace(said, kind="pot", who=(), text="", way="")
            said.amount = None
            block.insert(block.index(said), pot)


def _with_the_bet_before_the_street(block: list[Statement]) -> list[Statement]:
    """ "Salió el flop y Ana no había respondido a una subida a 3.000": the raise came first."""
    for street in [said for said in block if said.kind in BOARDS and said.way == "dealt"][:4]:
        sentence = [said for said in block[block.index(street) :] if said.sentence == street.sentence]
        waiting = next((n for n, said in enumerate(sentence) if said.kind == "waiting"), len(sentence))
        bets = [said for said in sentence[waiting:] if said.kind in ACTS and said.text.startswith(("noun", "habia"))]
        earlier = [said for said in sentence if said.kind in BOARDS and said.kind != street.kind] * bool(bets)
        rest = [said for said in block if said not in earlier + bets]
        place = rest.index(street) - (rest[rest.index(street) - 1].kind == "burn" and rest.index(street) > 0)
        block = [*rest[:place], *earlier, *bets, *rest[place:]]
    return block


def _read_short_amounts(block: list[Statement], doubts: Doubts) -> None:
    """With no blinds to go by, "un pozo de 40" beside "38 lucas" is in thousands."""
    sized = [said for said in block if said.kind in _SIZED and said.amount and not said.chips]
    largest = max((said.amount or 0 for said in sized), default=0)
    if any(said.kind in ("blinds", "big_blind", "role") for said in block) or largest < 2 * _THOUSAND:
        return
    for said in sized:
        if said.kind != "rake" and said.amount and said.amount * 50 < largest and said.amount < 200 * UNIT:
            said.amount *= 1000
            doubts.assume("wording", ask.IN_THOUSANDS.of(text=said.span.text), said.line)


def _with_a_winner(block: list[Statement]) -> list[Statement]:
    """Notes about the rake need not say who won, or may name only the one who complains."""
    facts = [said for said in block if not said.mood]
    rakes = [said for said in facts if said.kind == "rake" and (said.amount or said.text)]
    wins = [said for said in facts if said.kind in ("win", "split")]
    sized = any(said.amount for said in facts if said.kind in ("rake", "pot"))
    if not rakes or not sized or any(said.kind in ACTS | {"show", "hole", "split"} for said in facts):
        return block
    named = {who.name or who.text: who for said in wins for who in said.who if not who.group}
    named = named or {who.name: who for said in block for who in said.who if who.name}
    if len(named) > 1:
        return block
    winner = (next(iter(named.values()), None) or Who("Ganador", "Ganador"),)
    for said in wins:
        said.who, said.carried, said.way = winner, False, said.way.replace("nameless", "")
    end = block.index(rakes[-1]) + 1
    return (
        block
        if wins
        else [*block[:end], replace(rakes[-1], kind="win", who=winner, amount=None, text=""), *block[end:]]
    )
