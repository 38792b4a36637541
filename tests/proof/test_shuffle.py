"""Each card must be as likely as any other at each place. The same test must fail shuffles with classic faults."""

from collections import Counter
from itertools import pairwise, product
from math import sqrt
from random import Random

import pytest

from tallador.events.cards import DECK
from tallador.events.deck import deck_of
from tallador.simulator.chance import CARDS_USED, shuffled, stream

SHUFFLES = 12_000
# A fair shuffle passes each limit, at one place or in one cell, all but about once in ten million times.
MOST_CHI_SQUARED = 121  # With 51 degrees of freedom.
MOST_DEVIATIONS = 5.6


def is_uniform(decks, places):
    """By card at each place, and by how far each card was from its neighbour in a new deck."""
    numbers = {card: number for number, card in enumerate(DECK)}
    columns = [[numbers[card] for card in column] for column in list(zip(*decks, strict=True))[:places]]
    gaps = [[(card - before) % 52 for before, card in zip(*pair, strict=True)] for pair in pairwise(columns)]
    return all(is_even(column, range(52)) for column in columns) and all(is_even(each, range(1, 52)) for each in gaps)


def is_even(values, possible):
    counts, expected = Counter(values), len(values) / len(possible)
    deviations = [(counts[value] - expected) / sqrt(expected) for value in possible]
    return sum(each * each for each in deviations) < MOST_CHI_SQUARED and max(map(abs, deviations)) < MOST_DEVIATIONS


def test_the_simulators_shuffle_is_uniform_over_one_sessions_hands():
    draw = stream(1, 1, "cards")
    decks = [shuffled(draw) for _ in range(SHUFFLES)]
    assert all(sorted(deck) == sorted(DECK) for deck in decks[:100])
    assert is_uniform(decks, CARDS_USED)


def test_the_first_decks_of_neighbouring_seeds_and_sessions_are_uniform():
    firsts = [shuffled(stream(seed, index, "cards")) for seed, index in product(range(100), range(SHUFFLES // 100))]
    assert is_uniform(firsts, CARDS_USED)


def test_a_live_tables_deck_is_uniform_even_for_neighbouring_secrets():
    assert is_uniform([deck_of(f"{number:064x}") for number in range(SHUFFLES)], 52)


def test_a_deck_that_is_only_cut_has_even_places_and_still_fails():
    cuts = [DECK[at % 52 :] + DECK[: at % 52] for at in range(SHUFFLES)]
    assert is_uniform(cuts, 1)
    assert not is_uniform(cuts, 2)


SWAPS = {
    "fair": lambda place, draw: place + int(draw * (52 - place)),
    "swaps with any card": lambda place, draw: int(draw * 52),
    "never leaves a card in place": lambda place, draw: place + 1 + int(draw * (51 - place)),
    "never reaches the bottom card": lambda place, draw: place + int(draw * (51 - place)),
    "takes a byte modulo the cards left": lambda place, draw: place + int(draw * 256) % (52 - place),
    "rounds its draw": lambda place, draw: place + round(draw * (51 - place)),
}


@pytest.mark.parametrize("fault", SWAPS)
def test_the_test_fails_on_a_biased_shuffle(fault):
    draw, swap, decks = Random(1).random, SWAPS[fault], []
    for _ in range(SHUFFLES):
        deck = list(DECK)
        for place in range(CARDS_USED):
            other = swap(place, draw())
            deck[place], deck[other] = deck[other], deck[place]
        decks.append(deck)
    assert is_uniform(decks, CARDS_USED) == (fault == "fair")
