"""Existing C and C++ in an objective file, on the CPU and through the GPU's compiler."""

import json
import math
from pathlib import Path

import pytest
from harness import ROOT, csv_rows, evaluate, need_cuda_build, need_gpu, refusal, rookery, solve, write_script
from samples import USUAL_CODE

BOX = "problem.source=model.cpp problem.dimensions=3 problem.lower=1 problem.upper=4"
FOR_A_GPU = "run --dry-run compute.backend=cuda algorithm.name=de"


def test_usual_headers_and_a_pointer_give_the_right_value():
    Path("model.cpp").write_text(USUAL_CODE)
    assert evaluate([1, 2, 4], BOX) == 16 + 2**-23
    # A log scale and a cooperative search each keep the coordinates apart until they are read.
    result = solve(BOX, "problem.log=[1] algorithm.name=cooperative stop.iterations=3")
    assert result["best_value"] == pytest.approx(math.fsum(result["best_position"]) + 9 + 2**-23, abs=1e-12)
    assert "x.data()" in refusal("run", BOX, "problem.dimensions=5000")


def test_a_dry_run_compiles_for_the_gpu_without_one():
    need_cuda_build()
    Path("model.cpp").write_text(USUAL_CODE)
    assert json.loads(rookery(FOR_A_GPU, BOX, "--json").stdout)["backend"] == "cuda"
    Path("model.cpp").write_text(
        "#include <vector>\nreal objective(Vector, Table) { return std::vector{1.0}[0]; }"
    )
    assert "model.cpp:1" in rookery(FOR_A_GPU, BOX, status=2).stderr


def swept(text, *settings):
    """Returns how many programs a sweep of k compiles, once each of its runs has matched a lone run."""
    Path("model.cpp").write_text(text)
    Path("s.toml").write_text("[sweep]\nproblem.constants.k = [2, 3.1, 3.3]\n")
    run = f"{BOX} algorithm.name=de algorithm.population=8 islands.count=1 stop.iterations=5"
    rookery("study s.toml", run, *settings, env={"ROOKERY_CACHE_DIR": str(Path("cache").resolve())})
    rows = csv_rows("s.csv")
    assert len({row["best_value"] for row in rows}) == 3
    assert float(rows[-1]["best_value"]) == solve(run, *settings, "problem.constants.k=3.3")["best_value"]
    return len(list(Path("cache").iterdir()))


@pytest.mark.parametrize(("backend", "precision"), [("cpu", "single"), ("cuda", "double")])
def test_a_sweep_of_a_constant_compiles_once(backend, precision):
    if backend == "cuda":
        need_gpu()
    text = "ROOKERY_FN real objective(Vector x, Table) { return square(x[0] - k) + log(k * x[1]) * exp(k); }"
    # On a GPU, the trial of the file is a program by itself, and so is the kernel of de.
    assert swept(text, f"compute.backend={backend} compute.precision={precision}") == (
        1 if backend == "cpu" else 3
    )


def test_a_sweep_of_a_constant_that_the_compiler_needs_still_runs():
    text = """
    #include <array>
    ROOKERY_FN real objective(Vector x, Table) { return x[0] * k + std::array<int, int(k)>{}.size(); }
    """
    assert swept(text, "compute.backend=cpu") == 3


def test_a_long_file_gives_the_same_value_on_both_back_ends():
    need_gpu()
    tour = f"problem.source={ROOT}/tests/data/trajectory.cpp problem.dimensions=26"
    tour += " problem.lower=0.01 problem.upper=0.99"
    result = solve(tour, "compute.backend=cuda algorithm.name=de islands.count=8 stop.iterations=20")
    assert evaluate(result["best_position"], tour, "compute.backend=cpu") == pytest.approx(
        result["best_value"], rel=1e-6
    )


def test_a_slow_compiler_of_derivatives_is_not_taken_for_an_endless_objective():
    Path("model.cpp").write_text("ROOKERY_FN real objective(Vector x, Table) { return square(x[0] - 2); }")
    compiler = 'if grep -qs Differentiable objective.cpp; then sleep 7; exit 1; fi\nexec c++ "$@"'
    paths = {"ROOKERY_CXX": write_script("cxx", compiler)}
    done = rookery("run output.file=none compute.backend=cpu algorithm.name=hopping", BOX, env=paths)
    assert "finite differences" in done.stderr
    assert "has not returned" not in done.stderr
