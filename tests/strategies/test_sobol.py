from collections import Counter

import pytest
from scipy import stats

from tests.strategies.lab import Lab, number, space_of


def test_the_points_are_scipys_sequence_whatever_the_batch_sizes():
    lab = Lab(space_of([number(name) for name in "abc"], strategy="sobol"))
    for count in (1, 7, 130, 3, 115):
        lab.run(count)
    assert lab.space.values(lab.done) == pytest.approx(stats.qmc.Sobol(3, rng=7).random(256))


@pytest.mark.parametrize("constraint", ["a + b + c == 1", "a * b <= 0.1", "a * b * c >= 0.9"])
@pytest.mark.parametrize("state", [None, {}, {"sobol": {"position": "lost"}}])
def test_a_constrained_sequence_continues_with_or_without_its_state(constraint, state):
    whole, cut = (Lab(space_of([number(name) for name in "abc"], [constraint], strategy="sobol")) for _ in range(2))
    whole.run(20)
    cut.run(7)
    cut.states = cut.states if state is None else state
    cut.run(13)
    assert cut.space.values(cut.done) == pytest.approx(whole.space.values(whole.done))


def test_a_small_corner_is_filled_evenly():
    lab = Lab(space_of([number(name) for name in "abcde"], ["a + b + c + d + e <= 1"]))
    values = lab.space.values(lab.ask(256))
    assert stats.kstest(values[:, 0], stats.beta(1, 5).cdf).pvalue > 0.05
    assert stats.kstest(values.sum(axis=1), stats.beta(5, 1).cdf).pvalue > 0.05


def test_every_choice_of_ingredients_gets_its_turn():
    lab = Lab(space_of([number(name) for name in "abcde"], ["nonzero(a, b, c, d, e) <= 2", "a + b + c + d + e == 1"]))
    used = Counter(tuple(name for name, value in recipe.items() if value) for recipe in lab.ask(100))
    assert len(used) == 10
    assert min(used.values()) >= 5
