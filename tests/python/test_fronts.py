"""Several objectives, from each form of Python function."""

import numpy as np
import pytest
import rookery
from matplotlib.figure import Figure

BOUNDS = [(-1, 3), (-1, 1)]
OPTIONS = {
    "problem.objectives": ["near", "far"],
    "problem.goal": ["minimize", "maximize"],
    "stop.iterations": 30,
    "output.front": 12,
}
AT_LEAST_A_HALF = {"type": "ineq", "fun": lambda x: x[..., 0] - 0.5}


def both(point):
    x, y = point[..., 0], point[..., 1]
    return [x * x + y * y, -((x - 2) * (x - 2) + y * y)]


def both_in_rows(points):
    return np.column_stack(both(points))


@pytest.mark.parametrize(
    ("fun", "form"),
    [(both, {}), (both, {"workers": 2}), (both_in_rows, {"batch": True}), (both, {"jit": True})],
)
def test_each_form_finds_the_front(fun, form):
    result = rookery.minimize(fun, BOUNDS, constraints=AT_LEAST_A_HALF, options=OPTIONS, **form)
    front = result.front
    assert result.success
    assert front.values.shape == (12, 2)
    assert front["values"] == pytest.approx(both_in_rows(front.positions), rel=1e-14)
    assert 0.5 <= front.positions[:, 0].min() < 0.52
    assert front.positions[:, 0].max() == pytest.approx(2, abs=0.05)
    assert (result.x == front.positions[0]).all()
    assert (result.fun == front.values[0]).all()
    assert result.history["best_value"][-1] == front.hypervolume
    assert "12 points in near, far" in repr(result)


def test_ask_and_tell_and_a_resume_take_the_course_of_minimize(tmp_path):
    expected = rookery.minimize(both, BOUNDS, options=OPTIONS).front.values
    search = rookery.Search(BOUNDS, options=OPTIONS)
    with pytest.raises(rookery.InputError, match="close"):
        search.result()
    while not search.done:
        search.tell(both_in_rows(search.ask()))
    assert (search.result().front.values == expected).all()

    path = tmp_path / "a.h5"
    rookery.minimize(both, BOUNDS, options=OPTIONS | {"stop.iterations": 11, "output.file": path})
    assert (rookery.resume(path, {"stop.iterations": 30}, fun=both).front.values == expected).all()
    loaded = rookery.load(path)
    assert (loaded.front.values == expected).all()
    assert loaded.plot(Figure().add_subplot()).get_ylabel() == "far (maximised)"


@pytest.mark.parametrize("calls", [7, 55])
def test_ctrl_c_within_a_generation_keeps_what_has_been_scored(calls):
    scored = []

    def on_a_line(point):
        if len(scored) == calls:
            raise KeyboardInterrupt
        scored.append(point[0])
        return [point[0], -point[0]]

    result = rookery.minimize(on_a_line, BOUNDS, options={"problem.objectives": 2})
    assert result.stop_reason == "interrupt"
    assert result.front.values[[0, -1], 0].tolist() == [min(scored), max(scored)]
    in_whole_generations = scored[: calls // 40 * 40]
    assert set(result.front.values[:, 0]) - set(in_whole_generations)


def test_the_number_of_values_must_be_that_of_the_objectives():
    with pytest.raises(rookery.InputError, match=r"problem\.objectives"):
        rookery.minimize(both, BOUNDS)
    with pytest.raises(rookery.InputError, match="each of the 3 objectives"):
        rookery.minimize(both, BOUNDS, options={"problem.objectives": 3})
    with pytest.raises(rookery.InputError, match="jac cannot be used with several objectives"):
        rookery.minimize(both, BOUNDS, jac=both, options=OPTIONS)


def test_the_message_speaks_of_the_front():
    result = rookery.minimize(both, BOUNDS, options=OPTIONS | {"stop.stall": 1, "stop.tolerance": 0.5})
    assert result.message == "The front has stopped improving."


def test_scipys_maxiter_suits_a_front_but_the_users_own_together_is_refused():
    options = {"problem.objectives": 2}
    assert rookery.minimize(both, BOUNDS, maxiter=3, options=options).nit == 3
    for own in ({"algorithm.together": True}, {"algorithm": {"together": True}}):
        with pytest.raises(rookery.InputError, match="together does not go with several objectives"):
            rookery.minimize(both, BOUNDS, maxiter=3, options=options | own)


def test_three_objectives_are_drawn_in_pairs():
    options = {"problem.objectives": ["a", "b", "c"], "stop.iterations": 3}
    result = rookery.minimize(lambda x: [x[0], x[1], -x.sum()], BOUNDS, options=options)
    for given in (None, Figure().subplots(1, 3)):
        pairs = result.plot(given).figure.axes[:3]
        assert [axes.get_xlabel() + axes.get_ylabel() for axes in pairs] == ["ab", "ac", "bc"]
    assert result.plot(Figure().add_subplot(projection="3d")).get_zlabel() == "c"
