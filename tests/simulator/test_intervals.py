from fractions import Fraction
from random import Random
from statistics import mean, stdev

import pytest

from tallador.simulator.study.intervals import Sums, student_t


def sums_of(*columns):
    sums = Sums(len(columns))
    sums.add([column[:2] for column in columns])
    sums.add([column[2:] for column in columns])
    return sums


@pytest.mark.parametrize(("freedom", "quantile"), [(1, 12.706), (9, 2.262), (10, 2.228), (30, 2.042), (1000, 1.962)])
def test_the_quantiles_are_students(freedom, quantile):
    assert student_t(freedom) == pytest.approx(quantile, abs=0.001)


def test_a_mean_has_the_textbook_interval():
    takes = [120, 95, 210, 160, 40]
    reach = 2.7764 * stdev(takes) / 5**0.5
    assert sums_of(takes, [1] * 5).ratio() == pytest.approx((125, 125 - reach, 125 + reach))


def test_a_paired_difference_is_the_interval_of_the_differences():
    ours, theirs, ones = [120, 95, 210, 160, 40], [110, 90, 190, 158, 31], [1] * 5
    gaps = [left - right for left, right in zip(ours, theirs, strict=True)]
    reach = 2.7764 * stdev(gaps) / 5**0.5
    found = sums_of(ours, ones, theirs, ones).difference(Fraction(1), Fraction(1))
    assert found == pytest.approx((mean(gaps), mean(gaps) - reach, mean(gaps) + reach))


def test_a_share_of_sessions_has_wilsons_interval():
    assert sums_of([1] * 8 + [0] * 2).share_of_sessions() == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert sums_of([0] * 10).share_of_sessions() == pytest.approx((0, 0, 0.2775), abs=1e-4)


def test_shares_that_never_differed_are_not_called_equal():
    broke, ones = [1] * 3 + [0] * 15, [1] * 18
    assert sums_of(broke, ones, broke, ones).difference_of_shares() == pytest.approx((0, -0.1386, 0.1386), abs=1e-4)
    more = [1] * 12 + [0] * 6
    assert sums_of(more, ones, broke, ones).difference_of_shares() == pytest.approx((0.5, 0.1917, 0.7083), abs=1e-4)


def test_what_was_never_seen_is_not_called_impossible():
    assert sums_of([0] * 4, [50] * 4).rate() == pytest.approx((0, 0, 0.0184), abs=1e-4)


def test_one_session_gives_no_interval_and_nothing_gives_no_value():
    assert sums_of([7], [2]).ratio() == (3.5, None, None)
    assert sums_of([0, 0], [0, 0]).ratio() == (None, None, None)


def test_the_interval_of_a_rate_covers_it_95_times_in_100_though_sessions_differ():
    draw, covered = Random(1), 0
    for _ in range(1000):
        hands = [draw.randint(20, 80) for _ in range(40)]
        flops = [round(count * draw.uniform(0.2, 0.8)) for count in hands]
        _, low, high = sums_of(flops, hands).ratio()
        covered += low <= 0.5 <= high
    assert 930 <= covered <= 970
