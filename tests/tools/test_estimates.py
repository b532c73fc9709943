import random

import pytest

from fedwarp_tools.estimates import critical_t, mean_of, ratio_of


@pytest.mark.parametrize("freedom, tabled", [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (9, 2.262), (30, 2.042),
                                             (1000, 1.962)])
def test_t_is_as_in_the_tables(freedom, tabled):
    assert critical_t(freedom) == pytest.approx(tabled, abs=5e-4)


def test_one_value_has_no_interval():
    assert mean_of([3]) == (1, 3, None, None, None)
    assert ratio_of(mean_of([3]), mean_of([1, 2])) == (2, 2, None, None, None)
    assert ratio_of(mean_of([4, 4]), mean_of([2, 2]))[3:] == (2, 2)


def test_intervals_cover_the_truth_95_times_in_100():
    draw = random.Random(1)
    pairs = [(mean_of([draw.gauss(10, 1) for _ in range(5)]), mean_of([draw.gauss(4, 0.2) for _ in range(8)]))
             for _ in range(2000)]
    assert sum(first.low < 10 < first.high for first, _ in pairs) == pytest.approx(1900, abs=35)
    assert sum(each.low < 2.5 < each.high for each in map(ratio_of, *zip(*pairs))) == pytest.approx(1900, abs=35)
