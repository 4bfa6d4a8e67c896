"""The large-scale functions of CEC 2013. The back end is the GPU where there is one."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from harness import csv_rows, differences, evaluate, public_data, refusal, rookery, solve


def made_up_files(folder, function=7, sizes=(3, 17, 3, 100, 3, 17, 3)):
    """Files in the competition's form, so that these tests also run where its own are absent."""
    random = np.random.default_rng(5)
    Path(folder).mkdir()
    parts = {
        "xopt": random.uniform(-80, 80, (1000, 1)),
        "p": random.permutation(1000)[None] + 1,
        "s": np.array(sizes)[:, None],
        "w": random.uniform(0.1, 10, (len(sizes), 1)),
    } | {f"R{size}": np.linalg.qr(random.normal(size=(size, size)))[0] for size in set(sizes)}
    for name, numbers in parts.items():
        np.savetxt(f"{folder}/F{function}-{name}.txt", numbers, fmt="%.17g", delimiter=",")
    return parts


@pytest.mark.parametrize("function", range(1, 16))
def test_the_values_are_those_of_the_reference_code(function):
    folder = public_data("cec2013")
    row = csv_rows(folder / "check_values.csv")[function - 1]
    problem = (f"problem.name=cec2013-f{function}", ("problem.data", folder / "data"))
    n = int(row["dimensions"])
    shift = np.loadtxt(folder / "data" / f"F{function}-xopt.txt")[:n]
    points = {
        "at_zero": np.zeros(n),
        "at_ramp": (np.arange(n) % 7 - 3) / 2,
        "at_shift_plus_0.01": shift + 0.01,
    }
    for name, point in points.items():
        # The last point may lie just outside the usual box.
        value = evaluate(point, *problem, "problem.lower=-200 problem.upper=200")
        assert value == pytest.approx(float(row[name]), rel=1e-11), name
    listed = json.loads(rookery("list --json").stdout)["functions"]
    assert [one["upper"] for one in listed if one["name"] == f"cec2013-f{function}"] == [float(row["bound"])]


def test_a_function_follows_its_formula_and_is_0_at_its_shift():
    parts = made_up_files("data")
    shift, order = parts["xopt"][:, 0], parts["p"][0] - 1
    x = shift + np.random.default_rng(6).uniform(-2, 2, 1000)
    z, expected, first = (x - shift)[order], 0, 0
    for size, weight in zip(parts["s"][:, 0], parts["w"][:, 0], strict=True):
        v = parts[f"R{size}"] @ z[first : first + size]
        h = np.log(abs(v))
        u = v * np.exp(0.049 * (np.sin(np.where(v > 0, 10, 5.5) * h) + np.sin(np.where(v > 0, 7.9, 3.1) * h)))
        u = np.where(u > 0, abs(u) ** (1 + 0.2 * np.linspace(0, 1, size) * np.sqrt(abs(u))), u)
        expected += weight * np.sum(np.cumsum(u) ** 2)
        first += size
    expected += np.sum(z[first:] ** 2)
    problem = "problem.name=cec2013-f7 problem.data=data"
    assert evaluate(x, problem) == pytest.approx(expected, rel=1e-12)
    assert evaluate(x, problem, "compute.precision=single") == pytest.approx(expected, rel=1e-3)
    assert evaluate(shift, problem) == 0


def test_a_run_resumes_without_the_folder_and_knows_its_error():
    made_up_files("data")
    run = "problem.name=cec2013-f7 problem.data=data algorithm.name=de islands.count=2 algorithm.population=8"
    result = solve(run, "stop.iterations=9 output.file=a.h5")
    assert result["error"] == result["best_value"] > 0
    solve(run, "stop.iterations=4 output.file=b.h5", ranks=2)
    made_up_files("other", sizes=(3, 17, 3, 100, 3, 3, 17))
    assert "problem.data" in refusal("resume b.h5 stop.iterations=9 problem.data=other")
    shutil.rmtree("data")
    rookery("resume b.h5 stop.iterations=9")
    assert differences("a.h5", "b.h5") == []


@pytest.mark.parametrize(
    ("part", "text", "cause"),
    [
        ("p", "1," * 999 + "1", "each number from 1 to 1000 once"),
        ("s", "3\n" * 6 + "129\n", "whole numbers from 1 to 128"),
        ("s", "3\n" * 6 + "2.5\n", "whole numbers from 1 to 128"),
        ("w", "1\n2\n", "has 2 numbers, but it must have 7"),
        ("R3", "1,0,0\n0,1,0\n0,0,nan\n", "missing or not finite"),
    ],
)
def test_a_faulty_file_is_named(part, text, cause):
    made_up_files("data")
    Path(f"data/F7-{part}.txt").write_text(text)
    message = refusal("run problem.name=cec2013-f7 problem.data=data output.file=none")
    assert f"F7-{part}.txt" in message
    assert cause in message


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", "needs problem.data"),
        ("problem.data=.", "F7-xopt.txt"),
        ("problem.data=data problem.dimensions=30", "has 1000"),
        ("problem.data=data problem.shift=random", "does not apply"),
        ("problem.data=data problem.instance=2", "problem.instance"),
        ("problem.data=data problem.lines=2..", "problem.lines"),
    ],
)
def test_keys_that_do_not_fit_are_refused(keys, cause):
    made_up_files("data")
    assert cause in refusal("run problem.name=cec2013-f7 output.file=none", keys)
