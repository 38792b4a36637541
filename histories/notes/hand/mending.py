"""Joins the statements that a story spreads about, so that each move and payment has its player and its amount."""

from dataclasses import replace
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand import chips, totals
from tallador.histories.notes.hand.doubts import Doubts, in_units
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, ERRORS, WAGERS
from tallador.histories.notes.hand.nameless import with_everyone_named
from tallador.histories.notes.hand.order import as_played, first_move
from tallador.histories.notes.hand.pronouns import give_names_their_seats, give_pronouns_their_players
from tallador.histories.notes.language.statement import RIVAL, Statement, Who
from tallador.histories.record_builder import UNIT

_SIZED: Final = ACTS | {"win", "split", "pot", "stack", "rake", "return", "in_for"}
_TALK: Final = ("mention", "claim", "unsure", "idle", "stage", "name", "checked", "account")
_THOUSAND: Final = 1000 * UNIT


def mended(block: list[Statement], doubts: Doubts, follows_a_list: bool) -> list[Statement]:
    give_names_their_seats(block)
    _doubt_what_was_checked(block)
    _doubt_the_button_after_a_departure(block)
    _take_the_street_of_the_notice(block)
    _take_the_street_of_the_facts(block)
    give_pronouns_their_players(block, doubts)
    _set_talk_aside(block)
    _set_a_turn_that_was_taken_aside(block)
    _take_a_rate_that_is_alleged(block, doubts)
    _take_a_large_ante_as_the_bet_faced(block)
    chips.throw_the_last_chips(block)
    chips.count_what_was_pushed(block)
    chips.size_the_opening(block)
    block = _with_the_raise_that_is_wanted(block, doubts)
    _take_unmade_checks_as_waiting(block)
    _set_a_headline_aside(block)
    _give_loose_amounts(block)
    _read_short_amounts(block, doubts)
    _tell_the_pot_from_the_payment(block)
    block = as_played(block)
    block = block if follows_a_list else with_everyone_named(block, doubts)
    block = totals.played_out(_with_a_winner(block), doubts)
    for said in block:
        unused = said.kind in ("sum", "in_for", "standing") or (said.kind == "unreturned" and not said.way)
        if unused and not said.mood:
            said.kind = "doubt"
    return block


def _doubt_what_was_checked(block: list[Statement]) -> None:
    """An error that is only alleged, and then looked into, may have been found not to have happened."""
    accounts = {said.sentence for said in block if said.kind == "account"}
    noticed = {said.sentence for said in block if said.kind == "claim" and said.way == "notice"}
    errors = [said for said in block if said.kind in ERRORS | {"waiting", "early"} and not said.is_unreal]
    alleged = [said for said in errors if (said.mood and said.sentence not in noticed) or said.sentence in accounts]
    if alleged and alleged == errors and not any(said.early for said in block):
        first = alleged[0]
        checks = [said for said in block if said.kind == "checked" and said.span > first.span]
        if checks and not any(said.text == "confirmed" for said in checks):
            first.kind, first.mood, first.problem = "doubt", "", ask.DID_IT_HAPPEN.of(text=first.span.text)


def _doubt_the_button_after_a_departure(block: list[Statement]) -> None:
    """It may rightly stay where it was, or pass a seat."""
    left = any(said.text == "departure" for said in block)
    for said in block:
        left |= said.kind in ("leave", "gone") and said.mood != "denied"
        if said.kind == "misplaced" and left and not said.other:
            said.kind, said.mood, said.problem = "doubt", "", ask.BUTTON_AFTER_LEAVING.of()


def _take_the_street_of_the_notice(block: list[Statement]) -> None:
    """An error in the deal that "was noticed on the turn" came before all the play up to there."""
    noticed = {said.sentence for said in block if said.way == "notice" or said.kind == "too_late"}
    errors = {said.sentence for said in block if said.kind in ERRORS and not said.is_unreal}
    for said in block:
        placed = said.sentence in noticed | errors and (bool(errors) or said.way == "dealt")
        if said.kind in BOARDS and said.mood == "claimed" and placed:
            said.mood = ""


def _take_the_street_of_the_facts(block: list[Statement]) -> None:
    """One that stands in a question still places the moves after it, or the bet that it follows."""
    streets = [said for said in block if said.kind in BOARDS or said.text == "preflop"]
    start = first_move(block)
    for place, said in enumerate(block):
        if said.kind in BOARDS and said.mood not in ("", "denied") and said.way != "dealt":
            leads = len(streets) == 1 and place < start < len(block) and block[start].kind in ACTS
            of_a_bet = place > 0 and block[place - 1].text == "noun" and not block[place - 1].mood
            said.mood = "" if leads or of_a_bet else said.mood


def _set_talk_aside(block: list[Statement]) -> None:
    facts = [said for said in block if not said.mood]
    void = any(said.kind == "duplicate" and not said.is_unreal for said in block)  # Whatever the action was.
    void = void and not any(said.kind == "stack" for said in facts)
    for place, said in enumerate(facts):
        if (void and _is_vague(said)) or _is_only_talk(said, facts, place):
            said.kind, said.mood, said.who, said.amount, said.all_in = "claim", "asked", (), None, False


def _is_vague(said: Statement) -> bool:
    if said.kind not in ACTS:
        return said.kind in ("doubt", "sum", "too_late")
    nameless = said.carried or not said.who or said.who[0].group not in ("", "all")
    return nameless or (said.kind == "all_in" and not said.amount)


def _is_only_talk(said: Statement, facts: list[Statement], place: int) -> bool:
    if said.kind == "say":  # "Yo canté 'sube'", after another's chips, is the dealer's reading of them.
        return said.first_person and any(each.kind in ("put", "say") and each.who != said.who for each in facts[:place])
    if said.kind == "show":  # Of a card that was exposed.
        return not (said.cards or said.text) and any(each.kind == "exposed" for each in facts)
    if said.kind == "exposed" and not (said.who or said.text or said.count > 1):  # Of a street that is out.
        return any(each.kind in ("no_burn", "two_burns", "four_cards") for each in facts[:place])
    if said.kind == "hole" and any(who.group for who in said.who):  # "Los dos tienen par de ases", after their cards.
        return sum(each.kind in ("show", "hole") and bool(each.cards) for each in facts) > 1
    won = said.kind == "win" and not said.amount
    return (won or said.kind == "standing") and any(each.kind == "hidden" for each in facts)


def _set_a_turn_that_was_taken_aside(block: list[Statement]) -> None:
    """In "Ana, a quien le tocaba, dice paso" nobody was skipped."""
    if any(said.kind in ("early", "back") or said.early for said in block):
        return
    told = [said for said in block if said.kind != "idle"]
    for name, turn, act in zip(told, told[1:], told[2:], strict=False):
        own = name.who == turn.who == act.who and name.sentence == act.sentence and not act.later
        if own and name.kind in ("name", "mention") and turn.kind == "waiting" and act.kind in ACTS:
            turn.kind = "stage"


def _take_a_rate_that_is_alleged(block: list[Statement], doubts: Doubts) -> None:
    rakes = [said for said in block if said.kind == "rake"]
    if len(rakes) == 1 and rakes[0].mood == "claimed" and rakes[0].text:
        rakes[0].mood = ""
        doubts.assume("pot", ask.AS_IT_IS_TOLD.of(text=rakes[0].span.text), rakes[0].line)


def _take_a_large_ante_as_the_bet_faced(block: list[Statement]) -> None:
    """ "Ana, ante 6.000, dijo subo"."""
    big = max((said.chips[1] for said in block if said.kind == "blinds"), default=0)
    for said in block:
        if said.kind != "ante" or said.who or not 0 < big < (said.amount or 0):
            continue
        answer = next((each for each in block if each.kind in ACTS and each.sentence == said.sentence), None)
        if answer is not None:
            said.kind, said.who, said.text, said.mood = "bet", (RIVAL,), "noun", answer.mood


def _with_the_raise_that_is_wanted(block: list[Statement], doubts: Doubts) -> list[Statement]:
    """After an all-in, "Ana quiere subir a 20.000" asks for the ruling on that raise. No chips have moved."""
    acts = [said for said in block if said.kind in ACTS and not said.mood]
    if not any(said.kind == "all_in" or said.all_in for said in acts):
        return block
    last = block.index(acts[-1])
    for said in block[last:]:
        wanted = said.kind == "claim" and said.way == "wish" and said.all_in and said.amount
        if wanted and said.who and said.who != acts[-1].who and all(each.amount != said.amount for each in acts):
            meaning = ask.RAISES_TO.of(name=said.who[0].text, amount=in_units(said.amount))
            doubts.assume("wording", ask.TAKEN_AS.of(text=said.span.text, meaning=meaning), said.line)
            spoken = Statement("say", said.who, said.amount, "to", text="raise", span=said.span, sentence=said.sentence)
            return [spoken if each is said else each for each in block]
    return block


def _take_unmade_checks_as_waiting(block: list[Statement]) -> None:
    """ "Ana no había pasado", or "creyendo que Ana había pasado"."""
    for said in block:
        named = len(said.who) == 1 and said.who[0].name and not said.carried
        if said.kind == "check" and said.mood == "denied" and named and said.text.startswith(("habia", "had", "paso")):
            said.kind, said.mood = "waiting", ""


def _set_a_headline_aside(block: list[Statement]) -> None:
    """ "Olga pasó y después subió", before the same is told with its amounts."""
    acts = [said for said in block if said.kind in ACTS and not said.mood]
    first = [said for said in acts if said.sentence == acts[0].sentence]
    wagers = [said for said in first if said.kind in WAGERS]
    later = {(said.kind, said.who) for said in acts[len(first) :] if said.amount}
    if wagers and not any(said.amount for said in first) and all((said.kind, said.who) in later for said in wagers):
        for said in block:
            if said.sentence == first[0].sentence and said.kind in ACTS | BOARDS and not said.cards:
                said.mood = "claimed"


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
        if last.kind == "put" and last.amount and said.later and said.sentence == last.sentence:
            said.kind, said.who, said.carried, said.way = "add", last.who, True, "by"  # "Puso 3.000 y después 7.000".
        elif owner is not None and owner.kind != "add" and owner.amount in (None, said.amount):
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
