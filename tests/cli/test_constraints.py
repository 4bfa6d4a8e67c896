"""Constraints that are given one by one, in a file, a command or a library."""

import json
import sys
from pathlib import Path

import h5py
import pytest
from harness import ROOT, c_library, csv_rows, differences, refusal, rookery, shown, solve

AUTO = "algorithm.name=auto compute.threads=1"

# Problem 71 of Hock and Schittkowski (1981), whose minimum lies on a bound, an inequality and an equality.
BOX = "problem.dimensions=4 problem.lower=1 problem.upper=5"
LISTED = f"{BOX} problem.inequalities=2 problem.equalities=1"
MINIMUM = 17.0140173
SOURCE = """
ROOKERY_FN real objective(Vector x, Table, Constraints& c) {
    c.at_least(x[0] * x[1] * x[2] * x[3], 25, "product");
    c.equal(square(x[0]) + square(x[1]) + square(x[2]) + square(x[3]), 40);
    c.at_most(x[0] + x[3], most, "sum");
    return x[0] * x[3] * (x[0] + x[1] + x[2]) + x[2];
}
"""
ROUNDING = """
import sys
for line in sys.stdin:
    a, b, c, d = map(float, line.split())
    rest = [25 - a * b * c * d, a + d - 9, a * a + b * b + c * c + d * d - 40]
    print(f"{a * d * (a + b + c) + c:.{sys.argv[1]}g}", *(f"{g:.{sys.argv[2]}f}" for g in rest), flush=True)
"""
FUNCTION = """
def model(x):
    open("calls.log", "a").write("call\\n")
    g = [25 - x[0] * x[1] * x[2] * x[3], x[0] + x[3] - 9]
    return x[0] * x[3] * (x[0] + x[1] + x[2]) + x[2], g, sum(a * a for a in x) - 40
"""
LIBRARY = """
#include <rookery/host_objective.h>
int rookery_score(const struct rookery_batch* batch) {
    for (int64_t k = 0; k < batch->count; ++k) {
        const double* x = batch->points + k * batch->dimensions;
        double* c = batch->constraints + k * (batch->inequalities + batch->equalities);
        c[0] = 25 - x[0] * x[1] * x[2] * x[3];
        c[1] = x[0] + x[3] - 9;
        c[2] = x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x[3] * x[3] - 40;
        batch->values[k] = x[0] * x[3] * (x[0] + x[1] + x[2]) + x[2];
    }
    return 0;
}
"""


def source(text=SOURCE, most=9):
    Path("model.cpp").write_text(text)
    return f"problem.source=model.cpp problem.constants.most={most} {BOX}"


def function():
    Path("model.py").write_text(FUNCTION)
    words = [sys.executable, "-ES", str(ROOT / "scripts" / "rookery_worker.py"), "model.py", "model"]
    return ("problem.command", json.dumps(words))


def test_a_file_is_solved_to_its_last_digits_and_its_constraints_are_reported_and_saved():
    result = solve(source(), AUTO, "problem.tolerance=1e-9 stop.iterations=100 output.file=a.h5")
    assert result["best_value"] == pytest.approx(MINIMUM, abs=1e-7)
    a, b, c, d = result["best_position"]
    squares = a * a + b * b + c * c + d * d
    assert result["constraints"] == [
        {"name": "product", "value": a * b * c * d, "slack": a * b * c * d - 25},
        {"name": "c1", "value": squares, "slack": 1e-9 - abs(squares - 40)},
        {"name": "sum", "value": a + d, "slack": 9 - (a + d)},
    ]
    assert min(one["slack"] for one in result["constraints"]) >= 0
    assert shown("a.h5")["constraints"] == result["constraints"]
    with h5py.File("a.h5") as saved:
        assert saved["best/constraints"][()].tolist() == [
            [one["value"], one["slack"]] for one in result["constraints"]
        ]


def test_single_precision_keeps_a_tolerance_that_it_can_resolve():
    result = solve(source(), AUTO, "compute.precision=single problem.tolerance=1e-4 stop.iterations=100")
    assert result["best_value"] == pytest.approx(MINIMUM, abs=2e-4)


def test_a_violation_alone_is_followed_along_an_equality():
    text = """
    ROOKERY_FN real objective(Vector x, Table) { return x[0] * x[3] * (x[0] + x[1] + x[2]) + x[2]; }
    ROOKERY_FN real violation(Vector x, Table) {
        const real squares = square(x[0]) + square(x[1]) + square(x[2]) + square(x[3]);
        return max(25 - x[0] * x[1] * x[2] * x[3], 0) + max(fabs(squares - 40) - most, 0);
    }
    """
    # A GPU's many islands would spend this budget in a few iterations.
    result = solve(source(text, most=1e-6), AUTO, "stop.evaluations=300000 compute.backend=cpu")
    assert result["best_value"] == pytest.approx(MINIMUM, abs=1e-3)
    assert "constraints" not in result


def test_an_infeasible_result_names_what_fails():
    done = rookery("run output.file=none stop.iterations=100", source(most=1.5), AUTO, status=3)
    assert "fails these constraints: " in done.stderr
    assert "sum by " in done.stderr
    assert next(line for line in done.stdout.splitlines() if line.startswith("  sum ")).endswith("fails")


def test_descents_keep_their_bits_on_any_ranks_and_across_a_resume():
    settings = f"{source()} algorithm.name=hopping islands.count=3 islands.interval=2 problem.tolerance=1e-9"
    solve(settings, "stop.iterations=60 output.file=whole.h5")
    rookery("run", settings, "stop.iterations=7 output.file=parts.h5", status=3)
    rookery("resume parts.h5 stop.iterations=60", ranks=2)
    assert differences("whole.h5", "parts.h5") == []


def test_a_command_is_called_once_for_each_point_and_its_log_serves_a_resume():
    run = f"run --json --resume {LISTED} {AUTO} output.file=a.h5 output.evaluations=log.csv"
    rookery(run, function(), "stop.evaluations=60", status=3)
    Path("a.h5").unlink()
    result = json.loads(rookery(run, function(), "stop.evaluations=400", ranks=2).stdout)
    assert result["best_value"] == pytest.approx(MINIMUM, abs=1e-6)
    rows = csv_rows("log.csv")
    assert len(rows) == result["calls"] == len(Path("calls.log").read_text().split())
    best = next(row for row in rows if [float(row[f"x{i}"]) for i in range(4)] == result["best_position"])
    assert {one["name"]: one["value"] for one in result["constraints"]} == {
        name: float(best[name]) for name in ("g0", "g1", "h0")
    }
    rookery(run, function(), "stop.evaluations=450", "output.file=b.h5 output.evaluations=none")
    rookery(run, function(), "stop.evaluations=450")
    assert differences("a.h5", "b.h5") == []


@pytest.mark.parametrize("digits", [(6, 17), (17, 4), (6, 6)])
def test_descents_see_through_a_simulator_that_prints_few_digits(digits):
    Path("rounding.py").write_text(ROUNDING)
    command = ("problem.command", json.dumps([sys.executable, "rounding.py", *map(str, digits)]))
    stop = f"stop.evaluations=1000 stop.target={MINIMUM + 1e-4}"
    result = solve(command, LISTED, AUTO, "problem.tolerance=1e-4", stop)
    assert result["best_value"] == pytest.approx(MINIMUM, abs=1e-4)


@pytest.mark.parametrize("once", [False, True])
def test_an_answer_may_hold_thousands_of_constraints(once):
    Path("answer.txt").write_text("12345" + " -0.12345678901234567" * 5000 + "\n")
    command = (
        "problem.command",
        json.dumps(["sh", "-c", "while read x; do cat $ROOKERY_FOLDER/answer.txt; done"]),
    )
    settings = (
        f"problem.inequalities=5000 problem.once={json.dumps(once)} algorithm.population=4 stop.iterations=1"
    )
    result = solve(command, BOX, settings)
    assert (result["best_value"], result["failed_evaluations"], len(result["constraints"])) == (
        12345,
        0,
        5000,
    )


def test_a_constraint_that_is_no_number_is_named_as_such():
    command = ("problem.command", json.dumps(["sh", "-c", "while read x; do echo 1 nan -1 0; done"]))
    assert (
        "constraints: g0 (NaN)\n"
        in rookery("run output.file=none stop.iterations=1", command, LISTED, status=3).stderr
    )


def test_a_library_gives_its_constraints_in_the_batch():
    Path("model.c").write_text(LIBRARY)
    result = solve(c_library("model.c"), LISTED, AUTO, "stop.evaluations=400")
    assert result["best_value"] == pytest.approx(MINIMUM, abs=1e-6)
    assert [one["name"] for one in result["constraints"]] == ["g0", "g1", "h0"]


def test_constraints_that_would_be_lost_are_refused():
    assert (
        "not 5 numbers"
        in rookery("run output.file=none", function(), LISTED, "problem.equalities=2", status=1).stderr
    )
    assert "problem.equalities" in refusal("run", function(), BOX, "problem.tolerance=0.1")
    assert "problem.command" in refusal("run", source(), "problem.equalities=1")
    assert (
        "Constraints& c"
        in rookery("run", source(SOURCE.replace("Constraints&", "Constraints")), status=2).stderr
    )


def test_a_file_keeps_its_own_helpers_of_these_names():
    own = """
    struct Constraints { real least; };
    ROOKERY_FN real objective(Vector x, Table, Constraints& c) { return x[0] + c.least; }
    ROOKERY_FN real objective(Vector x, Table data) { Constraints c{most}; return objective(x, data, c); }
    """
    result = solve(source(own), "algorithm.name=de compute.threads=1 stop.iterations=200")
    assert result["best_value"] == pytest.approx(10)
    assert "constraints" not in result
    assert "Constraints&" in refusal("run", source(own), "problem.tolerance=0.1")
