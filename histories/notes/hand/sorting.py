"""Looks over a hand's statements before they are read: what kind of notes they are, and what each refers to."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand import mending
from tallador.histories.notes.hand.betting import STREETS
from tallador.histories.notes.hand.doubts import Doubts, Unclear
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, ERRORS, MOVES, STORY, TALK
from tallador.histories.notes.hand.order import first_move
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.notes.language.vocabulary import folded
from tallador.histories.record_builder import UNIT

_FEWEST: Final = 4
_BLINDS_AND_BUTTON: Final = ("small", "big", "button")
_IN_THE_HAND: Final = ACTS | {"show", "muck", "hole", "win", "split", "lost", "waiting", "opens", "back", "early"}


def _facts(block: list[Statement]) -> list[Statement]:
    return [said for said in block if not said.mood and said.kind not in TALK]


def tidied(block: list[Statement], doubts: Doubts, follows_a_list: bool) -> list[Statement]:
    """Without what a title says, and with the blinds however they are given."""
    dated = [said for said in block if said.kind == "blinds" and said.way == "date"]
    if any(said.kind == "blinds" and not said.way for said in block):
        idle = dated
    else:
        idle = dated[:-1] if len(dated) < 2 or dated[-1].chips[1] == 2 * dated[-1].chips[0] else dated[1:]
    start, facts = first_move(block), _facts(block)
    opens_preflop = start < len(block) and (block[start].kind in ("call", "raise", "open", "fold", "folds_to"))
    for place, said in enumerate(block[:start]):
        later = [each for each in block[place + 1 :] if not each.mood]
        again = [
            each
            for each in later
            if each.kind in STREETS and said.kind in STREETS and STREETS.index(each.kind) <= STREETS.index(said.kind)
        ]
        cut_short = said.way == "dealt" and any(
            each.kind in ("waiting", "no_burn", "two_burns") and each.sentence == said.sentence for each in later
        )
        if (
            said.kind in STREETS
            and not (said.cards or cut_short)
            and again
            and (opens_preflop or again[0].kind != said.kind)
        ):
            idle = [*idle, said]
    books = [said for said in block if said.kind == "rulebook"]
    if len({said.text for said in books}) == 1 and all(said.mood == "asked" for said in books):
        books[0].mood = ""  # "¿Vale en Provincia?"
    stated = [said for said in books if not said.mood]
    if len({said.text for said in stated}) > 1 and is_a_story(block):
        doubts.ask(stated[-1].span, Unclear(ask.WHICH_RULEBOOK.of(), (ask.LEAVE_OUT.of(),)))
    named = Counter(folded(who.text) for said in facts for who in said.who + said.other if not said.carried)
    lists = {
        said.sentence
        for said in facts
        if said.kind in ("role", "roster", "order") or (said.kind == "name" and named[folded(said.who[0].text)] > 1)
    }
    idle = idle + [
        said
        for said in facts
        if said.kind == "name" and said.sentence not in lists and not any(each.kind == "roster" for each in facts)
    ]
    few = [said for said in facts if said.kind == "count" and said.count < _FEWEST]
    idle += [said for said in few if said.loose or start == len(block)]
    idle += [said for said in facts if said.kind == "bet" and said.text == "noun" and _was_told(said, facts)]
    for said in idle:
        said.kind = "idle"
    blinds = {said.who[0].place: said for said in facts if said.kind == "stack" and said.who and not said.who[0].name}
    small, big = blinds.get("small"), blinds.get("big")
    if (
        small
        and big
        and not any(said.kind in ("blinds", "big_blind") for said in block)
        and big.amount == 2 * (small.amount or 0)
    ):
        small.kind, small.who, big.kind, big.who = "small_blind", (), "big_blind", ()
    return mending.mended(block, doubts, follows_a_list)


def _was_told(bet: Statement, facts: list[Statement]) -> bool:
    """Of a bet that is named as the one that someone faces."""
    earlier = [said for said in facts if said.kind in ACTS and said is not bet and said.span < bet.span]
    if bet.way == "answered":  # The answer has the same amount.
        return any(_same(who, bet.who[0]) for said in earlier for who in said.who) or any(
            said.amount == bet.amount and said.kind != "call" for said in earlier
        )
    return any(said.amount == bet.amount for said in earlier)


def with_roles_read(block: list[Statement], big_blind: int) -> list[Statement]:
    """An amount beside a position is a blind or a stack. A position beside a name is a statement of its own."""
    blinds = {said.text: said.amount or 0 for said in block if said.kind == "role" and said.way != "stack"}
    if not big_blind and blinds.get("big", 0) == 2 * blinds.get("small", 0):
        big_blind = blinds.get("big", 0)
    stacked = {folded(who.name or who.text) for said in block if said.kind == "stack" for who in said.who}
    read: list[Statement] = []
    preflop = not any(said.kind in BOARDS and not said.mood for said in block) and not begins_later(block)
    placed = {who for said in block if said.kind == "role" for who in said.who}
    for said in block:
        if said.kind == "opens" and preflop and said.who and said.who[0].name and not placed & set(said.who):
            read.append(replace(said, kind="role", text="utg"))  # Before the flop, that is who speaks first.
        if said.kind == "role" and said.amount is not None and said.way != "posted":
            (who,) = said.who
            posted = said.text in ("small", "big") and (
                said.amount <= big_blind
                or folded(who.name or who.text) in stacked
                or (who.seat is not None and not big_blind)
            )
            if said.way == "stack" or not posted:
                read.append(replace(said, kind="stack", way="", text=""))
                said.amount = None
        for who in said.who if said.kind != "role" and not said.carried and not said.mood else ():
            if who.place and (who.name or (who.seat and said.kind != "stack")):
                read.append(
                    Statement("role", (replace(who, place=""),), text=who.place, span=said.span, sentence=said.sentence)
                )
        read.append(said)
    return read


def _same(who: Who, other: Who) -> bool:
    mine, theirs = set(folded(who.name or who.text).split()), set(folded(other.name or other.text).split())
    return (
        mine <= theirs
        or (who.seat is not None and who.seat == other.seat)
        or (bool(who.place) and who.place == other.place)
    )


def lists_everyone(block: list[Statement], head: list[Statement], follows_a_list: bool) -> bool:
    """Whether the players are listed clockwise with their stacks, here or in the hand before."""
    facts = _facts(block)
    stacks = [who for said in head if said.kind in ("stack", "empty") for who in said.who]
    names = [who for said in head if said.kind == "name" for who in said.who]
    roles = [said for said in facts if said.kind == "role"]
    if any(
        said.kind in ("seat_list", "remain", "opens") or (said.kind == "role" and said.text not in _BLINDS_AND_BUTTON)
        for said in facts
    ):
        return False
    for_all = any(who.group for who in stacks)
    listed = [who for who in stacks + names * for_all if not who.group]
    if not listed:
        return follows_a_list and not any(said.kind == "count" for said in facts)
    if any(said.count > len(listed) for said in facts if said.kind == "count") or (
        len(listed) < 2 and not follows_a_list
    ):
        return False
    if is_a_story(block) and (
        len(listed) < _FEWEST or begins_later(block) or (names and not any(said.kind == "roster" for said in head))
    ):
        return False
    introduced = [who for said in roles for who in said.who] + names
    strangers = [who for who in introduced if who.seat is None and not any(_same(who, each) for each in listed)]
    movers = [who for said in facts if said.kind in ACTS for who in said.who if not who.group]
    numbered = all(who.seat for who in listed)
    unlisted = [
        who for who in movers if not any(_same(who, each) for each in listed) and (who.seat is None or numbered)
    ]
    if follows_a_list and not is_a_story(block):
        return True
    if any(len(who.name) > 1 for who in strangers) or (
        unlisted
        and (len(listed) < _FEWEST or (any(who.place for who in unlisted) and any(who.place for who in listed)))
    ):
        return False
    if len(listed) < _FEWEST and (
        begins_later(block) or (not roles and not any(who.place == "button" for who in listed))
    ):
        return False
    return _in_the_order_of_their_roles(listed, roles, head)


def _in_the_order_of_their_roles(listed: list[Who], roles: list[Statement], head: list[Statement]) -> bool:
    """Blinds that are named first, and do not follow the button in the list of stacks, show that it is in no order."""
    first_stack = next(n for n, said in enumerate(head) if said.kind in ("stack", "empty"))
    early = {
        said.text: said.who[0]
        for said in roles
        if said.amount is None and any(said is each for each in head[:first_stack])
    }
    early |= {who.place: who for who in listed if who.place and not who.seat}
    places = [
        next((n for n, each in enumerate(listed) if _same(early[place], each)), None)
        for place in ("button", "small", "big")
        if place in early
    ]
    if len(early) < 2 or None in places or len(listed) < 3 or all(who.seat for who in listed):
        return True
    steps = [((b or 0) - (a or 0)) % len(listed) for a, b in pairwise(places)]
    ranked = [who.place for who in listed if who.place]
    return steps in ([1, 1], [1], [2] if "small" not in early else [1]) and (
        len(ranked) < len(listed) or "button" in ranked
    )


def is_a_story(block: list[Statement]) -> bool:
    """Someone tells what happened, and takes the obvious for granted."""
    return any(
        said.kind in STORY
        or (said.kind == "claim" and not said.text)
        or (said.kind == "gone" and len(said.who) > 1)
        or any(who.group == "first" for who in said.who)
        for said in block
    )


def bare_bet(block: list[Statement]) -> Statement | None:
    """In "river, Tito 6000, Vera dice pago" the only name with an amount is a bet, and no stack."""
    head = _facts(block[: first_move(block)])
    stacks = [said for said in head if said.kind == "stack"]
    after_a_street = len(head) > 1 and any(said.kind in STREETS for said in head) and head[-1].kind == "stack"
    return (
        stacks[0] if after_a_street and len(stacks) == 1 and not stacks[0].way and not stacks[0].who[0].group else None
    )


def says_who_played(block: list[Statement]) -> bool:
    """Letters stand for seats in a list, and mean nothing without it."""
    whos = [who for said in _facts(block) for who in said.who if not who.group]
    lettered = bool(whos) and all(len(who.name) == 1 for who in whos)
    placed = sum(said.kind in ("role", "count", "remain", "name") for said in block) > 1
    return (placed or not lettered) and (
        bool(whos) or any(said.kind in ERRORS | {"count", "not_covered", "rake"} for said in block)
    )


def begins_later(block: list[Statement]) -> bool:
    """Whether the first thing that happens comes after the flop."""
    start = first_move(block)
    head = [said for said in block[:start] if not said.mood or (said.kind not in BOARDS and not said.is_unreal)]
    if any(said.text == "totals" for said in block):
        return False
    dealt = any(
        said.kind in BOARDS | {"four_cards", "showdown"} or (said.kind in ("no_burn", "two_burns") and said.text)
        for said in head
    )
    only_the_pot = any(said.kind in ("win", "split") and not said.mood for said in block) and not any(
        said.kind in ACTS and not said.mood for said in block
    )
    return (
        dealt
        or only_the_pot
        or any(said.kind == "card" and len(said.cards) > 2 and not said.mood for said in head)
        or (start < len(block) and block[start].kind == "show")
    )


def still_in(story: Story) -> list[int]:
    """Those in the hand when the notes begin."""
    block, ring = story.block, story.betting.ring
    facts = [said for said in block if not said.mood or said.kind == "waiting"]
    live = {seat for said in facts if said.kind in _IN_THE_HAND | {"remain"} for seat in story.seats_in(said.who)}
    live |= {seat for said in facts if said.text == "card_count" for seat in story.seats_in(said.who)}
    counts = [said.count for said in facts if said.kind == "remain" or (said.kind == "count" and said.count < _FEWEST)]
    counts += [who.count for said in facts if said.kind in MOVES for who in said.who if who.group == "all"]
    anyone = [who for said in facts if said.kind in MOVES for who in said.who if who.group in ("next", "some", "first")]
    if story.tells("early", "waiting") and any("fold" in (said.kind, said.text) for said in facts):
        counts.append(3)  # Or the hand would be over.
    counts.append(len(live) + sum(who.count or 1 for who in anyone))
    others = sorted((seat for seat in ring if seat not in live), key=lambda seat: seat in story.seating.unnamed)
    live |= set(others[: max(0, max([2, *counts]) - len(live))])
    return [seat for seat in ring if seat in live]


def read_as_a_story(block: list[Statement], big_blind: int, doubts: Doubts) -> None:
    """In a story "se va" is a fold, and "sube a 15" at blinds of 500/1.000 is in thousands."""
    for said in block:
        if said.kind == "gone":
            said.kind = "fold"
        sized = said.kind in ACTS | {"win", "split", "pot", "stack", "return"} and not said.chips
        if sized and said.amount and big_blind >= 500 * UNIT and said.amount * 10 < big_blind:
            said.amount *= 1000
            if not said.mood:
                doubts.assume("wording", ask.IN_THOUSANDS.of(text=said.span.text), said.line)


def any_blinds(block: list[Statement]) -> int | None:
    """A big blind for notes that give none, where the dispute is over the cards or the pot and any would do."""
    facts = [said for said in block if not said.is_unreal]
    told = [said for said in facts if not said.mood]
    of_the_pot = any(said.kind in ("win", "split", "rake", "return") for said in told)
    of_the_deal = any(
        said.kind in ERRORS | {"early", "waiting", "not_covered", "identifiable"} or said.early for said in facts
    )
    only_totals = any(said.text == "totals" for said in told)
    if of_the_pot and not (begins_later(block) or only_totals) and any(said.kind in ACTS for said in told):
        return None  # The blinds are in that pot.
    in_turn = not any(said.kind in ("early", "waiting") or said.early for said in facts)
    of_a_word = begins_later(block) and _is_about_a_word(told)
    by_chips = any(
        said.kind == "add" or said.chips or (said.kind == "say" and in_turn and not of_a_word)
        for said in told
        if said.kind in ACTS
    )
    if by_chips or not (of_the_pot or of_the_deal or of_a_word):
        return None
    sums = [said.amount for said in facts if said.amount and said.kind in ACTS | {"pot", "win", "split"}]
    largest, least = max(sums, default=10**5 * UNIT), min(sums, default=10**5 * UNIT)
    least = least if any(said.amount == least and said.kind in ACTS | {"pot"} for said in facts) else largest
    chip = next((said.amount for said in facts if said.kind == "chip" and said.amount), 0)
    return 2 * chip or next((big * UNIT for big in (1000, 100, 10) if big * UNIT * 8 <= least), 2 * UNIT)


def _is_about_a_word(facts: list[Statement]) -> bool:
    """ "Pago" or "paso", with no chips pushed and no raise whose size is to be judged."""
    acts = [said for said in facts if said.kind in ACTS and said.kind not in ("check", "call", "fold")]
    spoken = bool(acts) and acts[-1].kind == "say" and acts[-1].text in ("call", "check")
    return spoken and [said.kind for said in acts[:-1]] in ([], ["bet"])
