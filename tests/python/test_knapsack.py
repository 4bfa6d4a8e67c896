"""knapsack(), and the rules of its items."""

import itertools

import numpy as np
import pytest
import rookery


def test_a_knapsack_equals_brute_force():
    random = np.random.default_rng(1)
    profits, weights, capacities = random.integers(1, 99, 12), random.integers(1, 50, (2, 12)), [120, 150]
    every = np.array(list(itertools.product([0, 1], repeat=12)))
    result = rookery.knapsack(profits, weights, capacities, options={"stop.iterations": 20})
    assert (
        result.fun
        == max(every[(every @ weights.T <= capacities).all(axis=1)] @ profits)
        == result.x @ profits
    )
    assert result.selected.tolist() == np.flatnonzero(result.x).tolist()
    assert result.loads.tolist() == (weights @ result.x).tolist()
    with pytest.raises(rookery.InputError, match="a row for each of the 2 capacities"):
        rookery.knapsack(profits, weights.T, capacities)


def test_a_knapsack_takes_a_sheets_rules():
    arguments = [10, 7, 12, 1], [3, 2, 3, 4], 17
    result = rookery.knapsack(
        *arguments, least=[0, 0, 0, 1], most=[np.inf, 2, 2, None], group=["a", None, "a", ""]
    )
    assert (result.quantities.tolist(), result.fun) == ([3, 2, 0, 1], 45)
    assert (result.proved_optimal, result.success, result.stop_reason) == (True, True, "optimal")
    with pytest.raises(rookery.Error, match="24 of the budget 0"):
        rookery.knapsack(*arguments, least=2)
    with pytest.raises(rookery.InputError, match="most has the shape"):
        rookery.knapsack(*arguments, most=[1, 2])


def test_options_that_are_no_dictionary_are_refused():
    with pytest.raises(rookery.InputError, match="options must be a dictionary"):
        rookery.knapsack([1], [1], 1, options=["stop.seconds=1"])


def test_a_printed_result_has_the_quantities_unless_they_are_all_one():
    arguments = [1, 1, 3], [1, 9, 2], 7
    assert "quantities: {0: 1, 2: 3}" in str(rookery.knapsack(*arguments, most=3))
    assert "quantities" not in str(rookery.knapsack(*arguments))
