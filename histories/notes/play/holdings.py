"""Hands that are told by rank. Cards are made up for them only where any that fit would give the same winner."""

from collections import Counter
from itertools import combinations
from typing import Final

from tallador.events.cards import CARDS, UNKNOWN
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Unclear
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement
from tallador.histories.record import Step
from tallador.rules.hand.ranking import kind_of, rank

_KINDS: Final = {
    "straight_flush": "a straight flush", "quads": "four of a kind", "full": "a full house", "flush": "a flush",
    "straight": "a straight", "trips": "three of a kind", "two_pair": "two pair", "pair": "a pair", "high": "high card",
}  # fmt: skip
_BOARDS: Final = (("Ks", "2d", "9h", "8h", "5h"), ("Ks", "9h", "8h", "5h", "5c"), ("Ks", "9h", "6d", "4c", "2s"))

Pair = tuple[str, ...]


def _is_suitless(card: str) -> bool:
    return card != UNKNOWN and card[1] == "?"


def fill_in_cards(story: Story, told: list[tuple[Statement, Step]]) -> None:
    """`told` has each statement of a player's cards, with its step."""
    steps = story.hand.steps
    vague = [(said, step) for said, step in told if said.text or any(map(_is_suitless, step.cards))]
    board_steps = [step for step in steps if step.kind == "board"]
    if not vague and not any(_is_suitless(card) for step in steps for card in step.cards):
        return
    used = {card for step in steps for card in step.cards}
    no_suits = _give_the_board_suits(board_steps, used)
    if len(board_steps) == 3 and not any(card != UNKNOWN for step in steps for card in step.cards):
        _make_up_a_board(
            story, board_steps, [said for said, _ in {step.seat: (said, step) for said, step in vague}.values()]
        )
        used = {card for step in steps for card in step.cards}
    board = tuple(card for step in {step.street: step for step in board_steps}.values() for card in step.cards)
    whole: dict[int, Pair] = {
        step.seat: step.cards for _, step in told if len(step.cards) == 2 and "?" not in "".join(step.cards)
    }
    fitting: dict[int, list[Pair]] = {seat: [cards] for seat, cards in whole.items()}
    for said, step in sorted(vague, key=lambda each: bool(each[0].text)):
        if step.seat not in fitting:
            fitting[step.seat] = _fitting(said, step.cards, board, sorted(CARDS - used - {UNKNOWN}), no_suits)
    contenders = {seat: pairs for seat, pairs in fitting.items() if seat in story.betting.live}
    decides = (len(contenders) > 1 and any(step.kind == "show" for step in steps)) or (
        bool(story.hand.end_line) and len(contenders) > 1
    )
    flushed = no_suits and any("flush" in said.text or said.all_in for said, _ in told)
    if vague and decides and (flushed or not _settle_it(list(contenders.values()), board)):
        story.doubts.ask(vague[0][0].span, Unclear(ask.WHICH_CARDS.of(text=vague[0][0].span.text)))
    if no_suits:
        story.doubts.assume("cards", ask.SUITS_FILLED.of())
    for said, step in vague:
        if step.seat not in whole:
            free = [pair for pair in fitting[step.seat] if not used & set(pair)]
            whole[step.seat] = free[0] if free and (decides or not said.text) else ()
            used |= set(whole[step.seat])
            if whole[step.seat]:
                story.doubts.assume(
                    "cards", ask.CARDS_FILLED.of(text=said.span.text, cards=whole[step.seat]), said.line
                )
        step.cards = whole[step.seat]
    holes = [step for step in steps if step.kind == "hole"]
    again = [
        step
        for n, step in enumerate(holes)
        if any(step is each for _, each in vague)
        and (
            not step.cards
            or any(
                other.seat == step.seat and other is not step and (m < n or not any(other is each for _, each in vague))
                for m, other in enumerate(holes)
            )
        )
    ]
    steps[:] = [step for step in steps if not any(step is each for each in again)]
    for step in steps:
        step.cards = tuple(UNKNOWN if "?" in card else card for card in step.cards)


def _make_up_a_board(story: Story, steps: list[Step], hands: list[Statement]) -> None:
    """Hands of different kinds, or of different ranks, come in the same order on any board that allows them."""
    different = {
        (said.text, said.signed * (said.text in ("pair", "two_pair", "trips"))) for said in hands if said.text in _KINDS
    }
    if len(different) < max(2, len(hands)):
        return
    named = list(
        dict.fromkeys(each for said in hands if said.text in ("trips", "two_pair", "full") for each in said.signed)
    )
    for pattern in _BOARDS:
        board = tuple(
            new + card[1]
            for new, card in zip([*named, *[card[0] for card in pattern[len(named) :]]], pattern, strict=False)
        )
        fitting = [_fitting(said, (), board, sorted(CARDS - {UNKNOWN, *board}), False) for said in hands]
        kinds = [{kind_of(rank((*pair, *board)) or 1).en for pair in pairs} for pairs in fitting]
        if len(set(board)) == 5 and kinds == [{_KINDS[said.text]} for said in hands]:
            steps[0].cards, steps[1].cards, steps[2].cards = board[:3], board[3:4], board[4:]
            story.doubts.assume("cards", ask.BOARD_FILLED.of(cards=board))
            return


def _give_the_board_suits(boards: list[Step], used: set[str]) -> bool:
    suits = Counter(card[1] for step in boards for card in step.cards)
    any_missing = False
    for step in boards:
        cards = list(step.cards)
        for place, card in enumerate(cards):
            if _is_suitless(card):
                suit = min("shdc", key=lambda suit: (card[0] + suit in used, suits[suit]))
                cards[place], any_missing = card[0] + suit, True
                suits[suit] += 1
                used.add(cards[place])
        step.cards = tuple(cards)
    return any_missing


def _fitting(said: Statement, cards: Pair, board: Pair, deck: list[str], no_suits: bool) -> list[Pair]:
    ranks = [card[0] for card in cards] or list(said.signed)
    in_hand = said.text == "pocket" or (
        said.text == "pair" and len(ranks) == 1 and all(card[0] != ranks[0] for card in board)
    )
    if cards or in_hand:
        wanted = cards or (ranks[0] + "?",) * 2 if ranks else ()
        choices = [[card for card in deck if card[0] == each[0]] if _is_suitless(each) else [each] for each in wanted]
        return [(a, b) for a in choices[0] for b in choices[1] if a != b] if len(choices) == 2 else []
    found: list[Pair] = []
    for pair in combinations(deck, 2):
        strength, held = rank((*pair, *board)), Counter(card[0] for card in (*pair, *board))
        named = said.text in ("flush", "straight", "straight_flush", "high") or all(held[each] > 1 for each in ranks)
        if strength is not None and named and kind_of(strength).en == _KINDS.get(said.text):
            found.append(pair)
    return found


def _settle_it(hands: list[list[Pair]], board: Pair) -> bool:
    """Whether the hands come in the same order whichever of the cards that fit they were."""
    if len(board) != 5 or UNKNOWN in board:
        return all(hands) and not any(len(pairs) > 16 for pairs in hands)
    spans = [sorted({rank((*pair, *board)) or 0 for pair in pairs}) for pairs in hands]
    return all(spans) and all(a[-1] < b[0] or b[-1] < a[0] or len({*a, *b}) == 1 for a, b in combinations(spans, 2))
