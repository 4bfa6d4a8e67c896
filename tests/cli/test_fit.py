"""`rookery fit`, its errors and its exports. It runs on the GPU if there is one."""

import csv
import json
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest
import time_formulas
from harness import PROGRAM, ROOT, Word, command, differences, public_data, refusal, rookery, shown, solve
from rookery_plot import fit as fit_plot

DECAY = "y = a * exp(-k * t) + c"
LINE = "y = a + b * t"
T = np.linspace(0, 8, 30)


def save(**columns):
    np.savetxt("d.csv", np.c_[tuple(columns.values())], delimiter=",", header=",".join(columns), comments="")


def noise(sigma, seed=1):
    return np.random.default_rng(seed).normal(0, sigma, T.size)


def words(formula, *more):
    return ("fit d.csv", Word(formula), "output.file=none --quiet", *more)


def fit(formula, *more, **options):
    done = rookery(*words(formula, "--json", *more), **options)
    return json.loads(done.stdout) | {"warnings": done.stderr}


def line_by_numpy(y, sigma):
    columns = np.c_[np.ones_like(T), T] / sigma[:, None]
    best = np.linalg.lstsq(columns, y / sigma, rcond=None)[0]
    return best, np.linalg.inv(columns.T @ columns), y - best[0] - best[1] * T


def test_a_line_has_the_errors_of_linear_least_squares_and_exports_them():
    y = 2 - 3 * T + noise(0.1)
    save(t=T, y=y)
    best, inverse, residuals = line_by_numpy(y, np.ones_like(T))
    covariance = inverse * (residuals @ residuals) / 28
    errors = np.sqrt(np.diag(covariance))
    result = fit(LINE, "output.file=f.h5")
    assert result["best_position"] == pytest.approx(best, rel=1e-7)
    assert result["standard_errors"] == pytest.approx(errors, rel=1e-7)
    assert result["correlations"][0][1] == pytest.approx(covariance[0, 1] / errors.prod())
    assert (result["residual_count"], result["stop_reason"], result["warnings"]) == (30, "settled", "")
    with h5py.File("f.h5") as file:
        assert file["fit/covariance"][:] == pytest.approx(covariance)
        assert file["fit/residuals"][:] == pytest.approx(residuals, abs=1e-6)
    assert shown("f.h5")["standard_errors"] == result["standard_errors"]
    assert f"± {errors[1]:.3g}" in rookery("show f.h5").stdout
    parameters = list(csv.DictReader(rookery("show f.h5 --parameters").stdout.splitlines()))
    assert [float(row["standard_error"]) for row in parameters] == result["standard_errors"]
    rows = list(csv.DictReader(rookery("show f.h5 --residuals").stdout.splitlines()))
    assert [float(row["modelled"]) for row in rows] == pytest.approx(y - residuals, abs=1e-6)

    above, below = fit_plot.draw(Path("f.h5"), None, False).axes
    assert above.lines[0].get_ydata() == pytest.approx(y)
    assert above.lines[-1].get_ydata() == pytest.approx(
        best[0] + best[1] * above.lines[-1].get_xdata(), abs=1e-6
    )
    assert below.lines[0].get_ydata() == pytest.approx(residuals, abs=1e-6)


def test_given_deviations_weigh_the_rows_and_set_the_errors():
    sigma = 0.1 + T
    y = 2 - 3 * T + sigma * noise(1)
    save(t=[*T, 1, 2], y=[*y, np.nan, 99], s=[*sigma, 1, np.nan])
    best, covariance, _ = line_by_numpy(y, sigma)
    result = fit(LINE, "problem.sigma=s")
    assert result["best_position"] == pytest.approx(best, rel=1e-6)
    assert result["standard_errors"] == pytest.approx(np.sqrt(np.diag(covariance)))
    assert result["residual_count"] == 30


def test_a_robust_loss_resists_an_outlier():
    y = 2 - 3 * T + noise(0.1) + 100 * (T == 8)
    save(t=T, y=y)
    result = fit(LINE, "problem.loss=cauchy problem.loss_scale=0.2")
    residuals = y - np.polyval(result["best_position"][::-1], T)
    assert result["best_value"] == pytest.approx(np.sum(0.04 * np.log1p(residuals**2 / 0.04)))
    assert result["best_position"] == pytest.approx([2, -3], abs=0.05)


def test_two_standard_errors_hold_the_truth_about_95_times_in_100():
    """The data sets are the series of one table, 10 to a run, since runs are slow to start."""
    truth = np.tile([5, 0.7, 1], 10)
    Path("model.cpp").write_text("""ROOKERY_FN real residual(Vector x, Index row, Table data) {
        const Index at = row / 30 * 3;
        return data(row, 1) - x[at] * exp(-x[at + 1] * data(row, 0)) - x[at + 2];
    }""")
    np.savetxt("start.txt", truth)
    settings = (
        "problem.source=model.cpp problem.data=d.csv problem.dimensions=30 problem.lower=0 problem.upper=9"
    )
    settings += " problem.start=start.txt algorithm.name=hopping islands.count=1 stop.iterations=12"
    held = []
    for run in range(20):
        y = [5 * np.exp(-0.7 * T) + 1 + noise(0.1, 10 * run + k) for k in range(10)]
        save(t=np.tile(T, 10), y=np.ravel(y))
        result = solve(settings)
        held += list(np.abs(result["best_position"] - truth) < 2 * np.array(result["standard_errors"]))
    assert 0.93 < np.mean(held) < 0.975


def test_a_redundant_parameter_is_flagged_and_gets_no_error():
    save(t=T, y=2 - 3 * T + noise(0.1))
    result = fit("y = a + b * c * t")
    assert result["standard_errors"] == [pytest.approx(fit(LINE)["standard_errors"][0]), None, None]
    assert "the data do not determine b, c" in result["warnings"]


def test_a_parameter_on_a_bound_is_flagged_and_gets_no_error():
    save(t=T, y=2 - 3 * T + noise(0.1))
    result = fit(LINE, "problem.upper.a=1")
    assert (result["best_position"][0], result["at_bounds"]) == (pytest.approx(1), [0])
    assert result["standard_errors"][0] is None
    assert "a ended on a bound" in result["warnings"]


@pytest.mark.parametrize("truth", [(-0.08, 0.03, 2), (3e9, 4e-7, -1e8), (2e-12, 5e5, 1e-13)])
def test_any_sizes_and_signs_are_found_with_no_start(truth):
    a, k, c = truth
    t = T * (1 if k == 0.03 else 1 / k)
    save(t=t, y=a * np.exp(-k * t) + c)
    assert fit(DECAY)["best_position"] == pytest.approx(truth, rel=1e-5)


def test_a_wave_is_not_taken_for_a_faster_one_that_meets_the_same_points():
    save(t=T, y=2 * np.sin(7 * T + 1) + noise(0.1))
    _, frequency, phase = fit("y = a * sin(w * t + p)")["best_position"]
    assert abs(frequency) == pytest.approx(7, rel=0.01)
    assert abs(phase) <= 2 * np.pi


@pytest.mark.parametrize(
    ("angle", "bound", "truth"),
    [
        ("w * t", "problem.lower.w=0", 7),
        ("w * t", "problem.upper.w=0", -7),
        ("w * t", "problem.lower=0", 7),
        ("t / w", "problem.lower.w=0", 1 / 7),
        ("t / w", "problem.upper.w=100", 1 / 7),
        ("t / w", "problem.lower=0", 1 / 7),
    ],
)
def test_a_bound_on_one_side_lets_in_no_faster_wave(angle, bound, truth):
    save(t=T, y=2 * np.sin(7 * T + 1) + noise(0.1))
    for seed in (1, 2):
        result = fit(f"y = a * sin({angle} + p)", bound, f"seed={seed}")
        assert result["best_position"][1] == pytest.approx(truth, rel=0.01)


def test_a_wave_past_the_limit_is_found_between_bounds():
    save(t=T, y=2 * np.sin(15 * T + 1) + noise(0.1))
    result = fit("y = a * sin(w * t + p)", "problem.lower.w=12 problem.upper.w=20")
    assert result["best_position"][1] == pytest.approx(15, rel=0.01)


@pytest.mark.parametrize(("units", "more"), [("(s),(V)", ""), ("s,V", "problem.lines=3..")])
def test_a_line_of_units_is_passed_over(units, more):
    Path("d.csv").write_text(f"t,y\n{units}\n0,1\n1,3\n2,5.1\n")
    result = fit(LINE, more)
    assert (result["residual_count"], result["warnings"]) == (3, "")


def test_a_large_error_is_printed_with_no_false_digit():
    save(t=T, y=noise(1000))
    error = fit(LINE)["standard_errors"][0]
    assert f"± {error:.0f}\n" in rookery(*words(LINE)).stdout


def test_the_certified_values_of_a_hard_regression_are_reached():
    problem = time_formulas.Regression("MGH17", public_data("nist").parent)
    assert time_formulas.digits(time_formulas.fit(PROGRAM, *problem.words)["best_value"], problem.squares) > 9
    assert problem.digits_of_errors(PROGRAM, Path.cwd()) > 6


def test_the_bits_are_the_same_on_any_ranks_and_across_a_resume():
    save(t=T, y=5 * np.exp(-0.7 * T) + 1 + noise(0.1))
    fit(DECAY, "stop.iterations=130 output.file=alone.h5")
    fit(DECAY, "stop.iterations=7 output.file=parts.h5", ranks=3)
    Path("d.csv").unlink()
    rookery("resume parts.h5 stop.iterations=130", ranks=2)
    assert differences("alone.h5", "parts.h5") == []


def test_the_printed_source_is_an_objective_file_for_the_same_fit():
    save(t=T, y=5 * np.exp(-0.7 * T) + 1 + noise(0.1))
    Path("model.cpp").write_text(rookery(*words(DECAY, "--source")).stdout)
    own = "problem.source=model.cpp problem.data=d.csv problem.names=a,k,c problem.lower.k=0"
    errors = solve(own, "algorithm.name=auto")["standard_errors"]
    assert errors == pytest.approx(fit(DECAY)["standard_errors"], rel=1e-5)


def test_a_header_is_never_code_and_a_slip_gets_a_warning():
    Path("d.csv").write_text('"signal */ #error (mV)",dose (mM),int,note\n1,0,1,x\n3,1,2,3 ml\n5.1,2,3,\n')
    done = rookery(*words("'signal */ #error (mV)' = a + b * dose + Int", "--source"))
    assert "data(row, 0) - modelled" in done.stdout
    assert "#error" not in done.stdout
    assert 'Int is fitted as a parameter; check that the column "int"' in done.stderr


@pytest.mark.parametrize(
    ("formula", "cause", "column"),
    [
        ("y = a t", "a product needs *", 6),
        ("y = a * (t + b", "never closed", 8),
        ("y = a * ex(t)", "is no function", 8),
        ("z = a * t", "the table has only", 0),
        ("y = a * t; exit(1)", "an operator should stand here", 9),
    ],
)
def test_a_mistake_is_pointed_at(formula, cause, column):
    save(t=T, y=T)
    done = subprocess.run(command(*words(formula)), capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert cause in done.stderr
    assert done.stderr.endswith(f"\n    {formula}\n    {' ' * column}^\n")


def test_bad_data_and_keys_are_refused():
    save(t=[1, 2, 3], y=[1, 2, np.nan], s=[1, 0, 1], gap=[np.nan] * 3, far=[1, np.inf, 3])
    assert '"gap", which has no value' in refusal(*words("y = a * gap"))
    assert '"far" is infinite in row 2' in rookery(*words("y = a / far", "--source")).stderr
    assert "3 free parameters but only 2 measurements" in refusal(*words(DECAY))
    assert "row 2 of the data" in refusal(*words(LINE, "problem.sigma=s"))
    assert "reads none of the columns" in refusal(*words("y = a * exp(-k * time)"))
    assert "names no parameter" in refusal(*words(LINE, "problem.lower.q=0"))
    assert '"b" needs a lower bound above 0' in refusal(*words(LINE, "problem.log=b"))
    assert "put the whole formula in quotes" in refusal("fit d.csv y = a*t")
    assert (
        "problem.constants.B has no effect" in rookery(*words(LINE, "problem.constants.B=1 --source")).stderr
    )
    assert "no effect" in refusal("run", ROOT / "tests/data/decay_by_parts.toml", "problem.loss=huber")
    Path("d.csv").write_text("t,y\n0,10%\n1,30%\n2,51%\n")
    assert "without its % signs" in refusal(*words(LINE))


def test_a_row_where_the_formula_is_never_finite_is_named():
    save(t=[2, 1, 0], y=[1, 2, 3])
    line = command(*words("y = a * log(t)", "stop.iterations=1"))
    said = subprocess.run(line, capture_output=True, text=True, check=False).stderr
    assert 'not finite in row 3 of the data, counted from 1, where "y" is 3 and "t" is 0' in said


def test_conditions_are_plotted_in_colours_against_the_most_varied_column_with_its_zero():
    rows = [
        f"{group},{t},{k + 2 * t}" for t in (0, 1, 10, 100) for k, group in enumerate(["control", "drug"])
    ]
    Path("d.csv").write_text("\n".join(["group,t,y", *rows]))
    fit("y = a * group + b * t", "output.file=f.h5")
    above, below = fit_plot.draw(Path("f.h5"), None, True).axes
    assert [text.get_text() for text in above.get_legend().get_texts()] == ["control", "drug"]
    assert above.containers[1].lines[0].get_ydata() == pytest.approx([1, 3, 21, 201])
    assert (below.get_xlabel(), below.get_xscale()) == ("t", "symlog")
    assert -1 < below.get_xlim()[0] < 0


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_slow_rise_is_not_taken_for_a_spike_through_its_first_point(seed):
    save(t=T, y=2 - 0.08 * np.exp(-0.03 * T) + noise(1e-4))
    box = "problem.lower=[-100,1e-3,-10] problem.upper=[100,1e3,10] algorithm.name=auto stop.stall=none"
    result = solve(ROOT / "tests/data/decay_by_parts.toml", "problem.data=d.csv", box, f"seed={seed}")
    assert result["best_value"] < np.sum(noise(1e-4) ** 2)


def test_a_parameter_may_have_choices_or_a_step_and_then_has_no_error():
    save(t=T, y=3 * T**1.5 + 0.5 + noise(0.1))
    levels = "problem.choices.n=[1,1.5,2] problem.steps.c=0.25"
    assert "c moves in steps, so it needs both" in refusal(*words("y = a * t^n + c", levels)).replace('"', "")
    result = fit("y = a * t^n + c", levels, "problem.lower.c=-5 problem.upper.c=5")
    assert result["best_position"] == [pytest.approx(3, rel=0.01), 1.5, 0.5]
    error = np.sqrt(result["best_value"] / result["degrees_of_freedom"] / np.sum(T**3))
    assert result["standard_errors"] == [pytest.approx(error), None, None]
