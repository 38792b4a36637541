"""Where phevaluator has no wheel, Python ranks the hands, and every rank must be the same."""

import sys
from itertools import combinations, combinations_with_replacement

import pytest

from tallador.rules.hand.evaluator import evaluate, evaluators


def every_kind_of_hand(size):
    """Each choice of values with the suits spread out, and each flush with each choice of values beside it."""
    for values in combinations_with_replacement(range(13), size):
        if max(map(values.count, values)) <= 4:
            yield [4 * value + place % 4 for place, value in enumerate(values)]
    for suited in range(5, size + 1):
        for turn, flush in enumerate(combinations(range(13), suited)):
            for rest in combinations_with_replacement(range(13), size - suited):
                others = [4 * value + (turn + place) % 4 for place, value in enumerate(rest, 1)]
                yield [4 * value + turn % 4 for value in flush] + others


@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_kind_of_hand_has_phevaluators_rank(size):
    theirs = getattr(pytest.importorskip("phevaluator._pheval"), f"evaluate_{size}cards")
    assert evaluators()[size] is theirs
    assert [hand for hand in every_kind_of_hand(size) if evaluate(*hand) != theirs(*hand)] == []


def test_without_phevaluator_five_cards_take_all_7462_ranks(monkeypatch):
    monkeypatch.setitem(sys.modules, "phevaluator._pheval", None)
    assert evaluators() == dict.fromkeys((5, 6, 7), evaluate)
    assert sorted(evaluate(*hand) for hand in every_kind_of_hand(5)) == list(range(1, 7463))
