"""CMA-ES: its formulas against NumPy, and what it promises on each kind of problem."""

from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import c_library, differences, rookery, solve

CMA = "algorithm.name=cma"
ONE = f"{CMA} islands.count=1 compute.threads=1"
SAMPLE_PURPOSE = 18


def state(path):
    """The saved state of a run, with the first island's row of each array."""
    with h5py.File(path) as file:
        arrays = [*file["state"].items(), *file["state/run"].items()]
        return {name: item[0] for name, item in arrays if isinstance(item, h5py.Dataset) and item.ndim > 0}


def normals(seed, iteration, size, n):
    """Philox4x32-7, and then Box and Muller's method."""
    packs = (n + 1) // 2
    mask, shift = np.uint64(2**32 - 1), np.uint64(32)
    counter = [np.arange(size * packs), 0, iteration, SAMPLE_PURPOSE << 24]
    a, b, c, d = (np.broadcast_to(word, size * packs).astype(np.uint64) for word in counter)
    for turn in range(7):
        keys = np.uint64((seed + turn * 0x9E3779B9) % 2**32), np.uint64(turn * 0xBB67AE85 % 2**32)
        low, high = a * np.uint64(0xD2511F53), c * np.uint64(0xCD9E8D57)
        a, b, c, d = high >> shift ^ b ^ keys[0], high & mask, low >> shift ^ d ^ keys[1], low & mask
    u, v = (((upper << shift | lower) >> np.uint64(12)) / 2.0**52 for lower, upper in ((a, b), (c, d)))
    pairs = np.sqrt(-2 * np.log(1 - u)) * np.array([np.cos(2 * np.pi * v), np.sin(2 * np.pi * v)])
    return pairs.T.reshape(size, -1)[:, :n]


def worked_generation(old, z, objective, lower, upper, is_full):
    size, n = z.shape
    raw = np.log((size + 1) / 2) - np.log(np.arange(1, size + 1))
    positive, negative = np.maximum(raw, 0), np.minimum(raw, 0)
    mu, mu_negative = (w.sum() ** 2 / (w @ w) for w in (positive, negative))
    c1 = 2 / ((n + 1.3) ** 2 + mu) if is_full else 0
    speed = 1.5 if is_full else (n + 2) / 30
    cmu = min(1 - c1, speed * 2 * (0.25 + mu + 1 / mu - 2) / ((n + 2) ** 2 + mu))
    alpha = min(1 + c1 / cmu, 1 + 2 * mu_negative / (mu + 2), 0.3 / cmu)
    cs = (mu + 2) / (n + mu + 5)
    cc = (4 + mu / n) / (n + 4 + 2 * mu / n) if is_full else min(size / n, 0.5)
    damping = 1 + cs + 2 * max(0, np.sqrt((mu - 1) / (n + 1)) - 1)

    factor = old["matrix"].T if is_full else np.eye(n)
    for j, direction in enumerate([] if is_full else old["matrix"]):
        share = 1 / (n + 1) / 1.5**j
        factor = ((1 - share) * np.eye(n) + share * np.outer(direction, direction)) @ factor
    steps = z @ factor.T
    samples = old["mean"] + old["scale"] * steps
    points = samples.clip(lower, upper)
    assert (points != samples).any(), "the penalty must take part"
    values = objective(points)
    deviations = old["scale"] * (np.linalg.norm(factor, axis=1) if is_full else 1)
    penalties = size / n * (((samples - points) / deviations) ** 2).sum(axis=1)
    order = np.argsort((values < values[:, None]).sum(axis=1) + penalties, kind="stable")
    z, steps = z[order], steps[order]

    for_mean = positive / positive.sum()
    for_shape = cmu * (for_mean - alpha * negative / negative.sum() * n / (z**2).sum(axis=1))
    decay = c1 + cmu * (1 - alpha)

    def moved(path, rate):
        return (1 - rate) * path + np.sqrt(rate * (2 - rate) * mu) * (for_mean @ z)

    new = {
        "mean": old["mean"] + old["scale"] * (for_mean @ steps),
        "sigma_path": moved(old["sigma_path"], cs),
    }
    length = np.linalg.norm(new["sigma_path"])
    usual_length = np.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n**2))
    new["sigma"] = old["sigma"] * np.exp(cs / damping * (length / usual_length - 1))
    is_short = length**2 / (1 - (1 - cs) ** (2 * old["age"] + 2)) < (2 + 4 / (n + 1)) * n
    new["shape_path"] = moved(old["shape_path"], cc) if is_short else (1 - cc) * old["shape_path"]
    if is_full:
        change = (
            c1 * np.outer(old["shape_path"], old["shape_path"]) + (z.T * for_shape) @ z - decay * np.eye(n)
        )
        new |= {"matrix": (factor @ (np.eye(n) + change / 2)).T, "unit": old["unit"]}
    else:
        new["matrix"] = np.array([moved(row, cc / 4**j) for j, row in enumerate(old["matrix"])])
        new["unit"] = old["unit"] * np.exp((for_shape @ z**2 - decay) / 2)
    return new | {"scale": new["sigma"] * new["unit"], "record_value": min(old["record_value"], values.min())}


@pytest.mark.parametrize(("n", "size", "memory"), [(5, 9, 0), (11, 150, 0), (37, 12, 3)])
def test_one_generation_is_the_one_worked_in_numpy(n, size, memory):
    settings = (
        f"{ONE} problem.name=rosenbrock problem.dimensions={n} problem.lower=-3 problem.upper=0.5 seed=5 "
        f"algorithm.population={size} algorithm.memory={memory}"
    )
    solve(settings, "stop.iterations=4 output.file=old.h5")
    solve(settings, "stop.iterations=5 output.file=new.h5")

    def rosenbrock(x):
        return (100 * (x[:, 1:] - x[:, :-1] ** 2) ** 2 + (1 - x[:, :-1]) ** 2).sum(axis=1)

    found = state("new.h5")
    worked = worked_generation(state("old.h5"), normals(5, 5, size, n), rosenbrock, -3, 0.5, memory == 0)
    for name, numbers in worked.items():
        np.testing.assert_allclose(found[name], numbers, rtol=1e-10, atol=1e-12, err_msg=name)


@pytest.mark.parametrize(
    "more",
    [
        "algorithm.staggered=4 islands.topology=ring problem.integers=1",
        "algorithm.memory=2 islands.topology=leader compute.precision=single",
    ],
)
def test_restarts_and_migrants_give_the_same_bits_on_any_ranks_and_across_resumes(more):
    settings = (
        f"{CMA} compute.threads=1 problem.name=rastrigin problem.dimensions=3 problem.shift=random "
        f"islands.count=5 algorithm.population=6 islands.interval=7 {more}"
    )
    solve(settings, "stop.iterations=500 output.file=alone.h5")
    with h5py.File("alone.h5") as file:
        assert file["state/run/small_evaluations"][()].all()
        assert (file["state/run/large_size"][()] > 6).all()
    solve(settings, "stop.iterations=7 output.file=a.h5", ranks=3)
    for stop, ranks in ((171, 2), (500, 3)):
        rookery(f"resume a.h5 stop.iterations={stop}", ranks=ranks)
    assert differences("alone.h5", "a.h5") == []


def model(body, more=""):
    Path("model.cpp").write_text(f"ROOKERY_FN real objective(Vector x, Table) {{ {body} }}\n{more}")
    return "problem.source=model.cpp"


# The squares of running sums, with weights from 1 to 1e6. The least value is 0, where every coordinate is 1.
COUPLED = """real sum = 0, total = 0;
    for (Index i = 0; i < x.size(); ++i) {
        sum += x[i] - 1;
        total += pow(real(1e6), real(i) / real(x.size() - 1)) * sum * sum;
    }
    return total;"""


@pytest.mark.parametrize(
    ("settings", "budget"),
    [
        ("problem.upper=5", 8000),
        ("problem.upper=5 compute.precision=single", 8000),
        ("problem.upper=[1,5,1,5,1,5,1,5,1,5]", 10_000),
    ],
)
def test_a_coupled_and_badly_scaled_problem_takes_few_evaluations(settings, budget):
    box = f"problem.dimensions=10 problem.lower=-5 {settings}"
    result = solve(ONE, model(COUPLED), box, f"stop.target=1e-6 stop.evaluations={budget}")
    assert result["stop_reason"] == "target"
    assert result["best_position"] == pytest.approx([1] * 10, abs=2e-3)


def test_integers_of_little_weight_do_not_stall():
    settings = f"{ONE} problem.name=ellipsoid problem.dimensions=20 problem.lower=-50 problem.upper=90"
    integers = ("problem.integers", str(list(range(10))))
    for seed in (1, 2, 3):
        result = solve(settings, integers, f"seed={seed} stop.target=1e-10 stop.evaluations=30000")
        assert result["best_position"][:10] == [0] * 10


def test_an_optimum_on_a_constraint_is_reached():
    ball = (
        "ROOKERY_FN real violation(Vector x, Table) { return x[0] * x[0] + x[1] * x[1] + x[2] * x[2] - 3; }"
    )
    box = "problem.dimensions=3 problem.lower=-100 problem.upper=100"
    result = solve(ONE, model("return x[0] + x[1] + x[2];", ball), box, "stop.evaluations=5000")
    assert result["best_value"] == pytest.approx(-3, abs=1e-9)


def test_the_first_run_begins_at_a_start_even_if_a_random_point_is_better():
    settings = (
        "problem.name=sphere problem.dimensions=2 problem.lower=-9 problem.upper=9 problem.start=start.txt"
    )
    Path("start.txt").write_text("8 -8.5\n")
    assert solve(ONE, settings, "stop.iterations=0 output.file=a.h5")["best_value"] < 100
    assert state("a.h5")["mean"].tolist() == [8, -8.5]


def test_the_limited_memory_form_is_the_default_past_300_dimensions():
    solve(ONE, "problem.name=sphere problem.dimensions=301 stop.iterations=1 output.file=a.h5")
    assert state("a.h5")["matrix"].shape == (21, 301)


def test_the_limited_memory_form_learns_the_scales_of_more_coordinates_than_it_has_directions():
    scaled = model(
        "real sum = 0; for (Index i = 0; i < 20; ++i) sum = 2 * sum + square(x[i] - 1); return sum;"
    )
    box = "problem.dimensions=20 problem.lower=-5 problem.upper=5 algorithm.memory=3"
    assert solve(ONE, scaled, box, "stop.target=1e-8 stop.evaluations=40000")["stop_reason"] == "target"


@pytest.mark.parametrize("more", ["", "islands.count=3 islands.restart=9 algorithm.staggered=3"])
def test_a_host_objective_is_called_as_often_as_is_reported_and_only_inside_the_bounds(more):
    Path("counted.c").write_text("""#include <stdio.h>
        #include <rookery/host_objective.h>
        int rookery_score(const struct rookery_batch* batch) {
            FILE* log = fopen("points.txt", "a");
            for (int64_t k = 0; k < batch->count; ++k) {
                const double* x = batch->points + 2 * k;
                fprintf(log, "%.17g %.17g\\n", x[0], x[1]);
                batch->values[k] = x[0] + (x[1] - 0.5) * (x[1] - 0.5);
            }
            return fclose(log);
        }""")
    box = "problem.dimensions=2 problem.lower=0 problem.upper=1 stop.evaluations=9000"
    result = solve(CMA, c_library("counted.c"), box, more)
    points = np.loadtxt("points.txt")
    assert 8000 < result["evaluations"] == len(points) <= 9000
    assert (points.min(), points.max()) == (0, 1)
    assert result["best_position"] == pytest.approx([0, 0.5], abs=1e-4)
