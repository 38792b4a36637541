"""Disputes over side pots that give only what each player put in, and how the hands ranked."""

from dataclasses import replace
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Doubts
from tallador.histories.notes.hand.kinds import ACTS, BOARDS
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.notes.language.vocabulary import folded
from tallador.histories.record_builder import UNIT

_BOARD: Final = ("2c", "3d", "7h", "8s", "4c")  # No straight or flush is made with the pairs below.
_PAIRS: Final = "AKQJT9"
_PLACES: Final = ("big", "small", "button", "co", "hj", "lj")  # From the last to act before the flop.
_TOTALS: Final = ACTS | {"in_for", "stack"}


def played_out(block: list[Statement], doubts: Doubts) -> list[Statement]:
    """With the largest all-in first, and the blinds among the players, so that no other chips are in the pot."""
    facts = [said for said in block if not said.mood]
    if not any(said.kind in ("win", "split") for said in facts):
        return block
    block = _with_cards(block, doubts)
    totals = _totals(facts)
    _pay_the_uncalled_bet(facts, totals)
    if totals is None or not _is_all_that_was_paid(facts, totals):
        totals = _from_the_pots(facts)
    if totals is None:
        return block
    first = next(said for said in facts if said.kind in _TOTALS)
    players = sorted(totals, key=lambda who: -totals[who])
    made = replace(first, amount=None, way="", all_in=False, carried=False, loose=False, count=0, text="totals")
    seats = [
        replace(made, kind="role", who=(who,), text=place) for who, place in zip(players[::-1], _PLACES, strict=False)
    ]
    stacks = [replace(made, kind="stack", who=(who,), amount=totals[who], way="start") for who in players]
    moves = [replace(made, kind="call" if n else "all_in", who=(who,)) for n, who in enumerate(players)]
    doubts.assume("pot", ask.ONLY_THE_TOTALS.of(), first.line)
    told = [
        said
        for said in block
        if said.mood or said.kind not in _TOTALS | {"count", "remain", "name", "role", "in_the_blinds"}
    ]
    rest = [said for said in told if said.kind not in BOARDS or said.cards]
    moves += [replace(made, kind="river", who=())] * (not any(said.kind in BOARDS for said in rest))
    return [*seats, *stacks, replace(made, kind="folds_to", who=(), other=(players[0],)), *moves, *rest]


def _pay_the_uncalled_bet(facts: list[Statement], totals: dict[Who, int] | None) -> None:
    """ "Le empujé todo, y me olvidé de devolver los 6.000": the payment is all that the two put in."""
    wins = [said for said in facts if said.kind == "win"]
    for said in facts:
        if said.kind != "unreturned":
            continue
        if any(each.amount for each in wins):  # The audit then finds it in what was paid.
            said.way = "paid"
            continue
        most, least = (max(totals.values()), min(totals.values())) if totals and len(totals) == 2 else (0, 0)
        winners = {_key(who): who for each in wins if _names(each) for who in each.who}
        only_that = not any(each.kind in ("pot", "rake") for each in facts)
        if most > least and len(winners) == 1 and only_that and said.amount in (None, most, most - least):
            wins[-1].who, wins[-1].carried, wins[-1].amount = tuple(winners.values()), False, most + least
            said.way = "paid"


def _key(who: Who) -> str:
    return folded(who.name or who.text).split(" ")[-1]


def _totals(facts: list[Statement]) -> dict[Who, int] | None:
    """None unless each player's chips are told once, and someone is all-in."""
    players: dict[str, Who] = {}
    totals: dict[Who, int] = {}
    highest = 0
    for said in facts:
        no_chips = said.kind == "check" or (said.kind == "fold" and not _names(said))
        if said.kind not in _TOTALS or no_chips or (said.kind == "all_in" and not said.amount and not _names(said)):
            continue
        if said.kind in ("fold", "say", "add") or not _names(said) or said.way in ("nameless", "behind", "by"):
            return None
        for who in said.who:
            who = players.setdefault(_key(who), replace(who, place=""))
            amount = said.amount or totals.get(who) or (highest if said.kind == "call" else 0)
            if totals.get(who) not in (None, 0, amount):
                return None
            totals[who], highest = amount, max(highest, amount)
    some_all_in = any(said.kind in ("all_in", "in_for") or said.all_in for said in facts)
    return totals if some_all_in and 2 <= len(totals) <= len(_PLACES) and all(totals.values()) else None


def _from_the_pots(facts: list[Statement]) -> dict[Who, int] | None:
    """Where the notes give the main pot, the side pot and the one player who is all-in."""
    sizes = {said.text: said.amount for said in reversed(facts) if said.kind in ("pot", "win") and said.amount}
    wagers = [said for said in facts if said.kind in _TOTALS]
    kinds = _TOTALS | {"win", "standing", "show", "hole", "remain"}
    players = {
        _key(who): replace(who, place="") for said in facts if said.kind in kinds and _names(said) for who in said.who
    }
    all_in = {_key(who) for said in wagers if said.kind == "all_in" and _names(said) for who in said.who}
    if len(all_in) != 1 or not 2 < len(players) <= len(_PLACES):
        return None
    short, odd = divmod(sizes.get("main") or 1, len(players) * UNIT)
    more, odd_more = divmod(sizes.get("side") or 1, (len(players) - 1) * UNIT)
    possible = (None, short * UNIT, more * UNIT, (short + more) * UNIT)
    if odd or odd_more or any(said.amount not in possible or said.kind == "fold" for said in wagers):
        return None
    return {who: (short + more * (key not in all_in)) * UNIT for key, who in players.items()}


def _names(said: Statement) -> bool:
    return bool(said.who) and all(who.name or who.seat for who in said.who)


def _is_all_that_was_paid(facts: list[Statement], totals: dict[Who, int]) -> bool:
    """Otherwise the pot held more, and the rest of the hand must be read as it is told."""
    most, next_most, *_ = sorted(totals.values(), reverse=True)
    whole = sum(totals.values())
    wins = {(_key(who), said.amount) for said in facts if said.kind == "win" and said.amount for who in said.who}
    paid = sum(amount or 0 for _, amount in wins) + sum(said.amount or 0 for said in facts if said.kind == "rake")
    pots = [said.amount for said in facts if said.kind == "pot" and not said.text]
    sums = [*pots, *[paid] * bool(wins)]
    if not sums:
        return not any(said.kind in ("blinds", "role") for said in facts)
    return all(each in (whole, whole - most + next_most) for each in sums)


def _with_cards(block: list[Statement], doubts: Doubts) -> list[Statement]:
    """Hands that are only said to be best or second get cards that rank so."""
    facts = [said for said in block if not said.mood]
    standings = [said for said in facts if said.kind == "standing" and _names(said)]
    if any(said.cards or (said.kind in ("show", "hole") and said.text) for said in facts):
        return [said for said in block if said not in standings]  # The cards speak.
    tie = next((said for said in facts if said.way == "tie" and _names(said)), None)
    if tie is not None and len(tie.who) == 2:
        return _shown(block, tie, list(tie.who), [("As", "Kh"), ("Ah", "Ks")], doubts)
    wins = [said for said in facts if said.kind == "win" and _names(said) and len(said.who) == 1]
    paid = [said for said in wins if said.way != "won" or said.amount]
    ranked = [(said.count, said) for said in standings]
    shared = [said for said in facts if said.kind == "split" and _names(said)]
    won = [said for said in wins if said not in paid and paid + shared]
    ranked += [(2 if said.text == "side" else place, said) for place, said in enumerate(won, 1)]
    in_the_pot = _TOTALS | {"win", "split", "remain"}
    players = {_key(who): who for said in facts if said.kind in in_the_pot and _names(said) for who in said.who}
    folded_ = {_key(who) for said in facts if said.kind == "fold" for who in said.who}
    places = {_key(said.who[0]): place for place, said in reversed(ranked)}
    unranked = [key for key in players if key not in places and key not in folded_]
    tied = len(set(places.values())) < len(places)
    if (
        not ranked
        or tied
        or len(unranked) > 1
        or len(places) >= len(_PAIRS)
        or (unranked and not {1, 9} & set(places.values()))
    ):
        return block
    players |= {_key(said.who[0]): said.who[0] for _, said in ranked}
    places |= dict.fromkeys(unranked, next(n for n in range(1, 9) if n not in places.values()))
    order = [players[key] for key in sorted(places, key=places.__getitem__)]
    pairs = [(f"{rank}s", f"{rank}h") for rank in _PAIRS]
    return _shown(
        [said for said in block if all(said is not each for _, each in ranked)], ranked[0][1], order, pairs, doubts
    )


def _shown(
    block: list[Statement], told: Statement, order: list[Who], hands: list[tuple[str, str]], doubts: Doubts
) -> list[Statement]:
    made = Statement("board", cards=_BOARD, span=told.span, sentence=told.sentence)
    shows = [replace(made, kind="show", who=(who,), cards=cards) for who, cards in zip(order, hands, strict=False)]
    doubts.assume("cards", ask.CARDS_BY_STANDING.of(text=ask.shortened(told.span.text)), made.line)
    paid = any(said.kind == "win" and not said.mood for said in block)
    rest = [said for said in block if said.kind != "show" and not (paid and said.way == "tie" and not said.amount)]
    end = max((n + 1 for n, said in enumerate(rest) if said.kind in ACTS | BOARDS and not said.mood), default=0)
    return [*rest[:end], made, *shows, *rest[end:]]
