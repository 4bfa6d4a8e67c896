"""Users' objective files. The back end is the GPU where there is one."""

import json
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import (
    PROGRAM,
    ROOT,
    algorithms,
    differences,
    evaluate,
    finish,
    gpus,
    refusal,
    rookery,
    shown,
    solve,
    start,
)

BOX = "problem.lower=-2 problem.upper=2 problem.dimensions=3"
FEW = "algorithm.name=de islands.count=3 stop.iterations=200"


def source(text, name="model.cpp"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return ("problem.source", name)


def whole(body):
    return f"ROOKERY_FN real objective(Vector x, Table data) {{ {body} }}\n"


def test_a_term_file_has_the_bits_of_the_built_in():
    size = "problem.lower=-600 problem.upper=600 problem.dimensions=1025 islands.count=2 stop.iterations=9"
    solve(("problem.source", ROOT / "kernels/objective/builtin/griewank.hpp"), size, "output.file=file.h5")
    solve("problem.name=griewank", size, "output.file=builtin.h5")
    assert differences("file.h5", "builtin.h5") == []


def test_a_term_reaches_across_tiles_and_takes_a_finish_and_a_violation():
    terms = """constexpr int reach = 3;
        ROOKERY_FN real term(Window x, Index i, Table) { return x[0] * x[3] + real(i % 2); }
        ROOKERY_FN real finish(real sum, Index n, Table) { return sum / real(n); }\n"""
    x = np.arange(2050.0) % 5 - 2
    wanted = (x[:-3] @ x[3:] + 2047 // 2) / 2050
    assert evaluate(x, source(terms), BOX, "problem.dimensions=2050") == wanted
    bounded = source(terms + "ROOKERY_FN real violation(Vector x, Table) { return x[4] - 1; }")
    found = json.loads(rookery("eval --at point.txt --json", bounded, BOX, "problem.dimensions=2050").stdout)
    assert (found["value"], found["violation"], found["feasible"]) == (wanted, 1, False)


@pytest.mark.parametrize("rows", [1, 129, 8193])
def test_every_part_is_summed_once(rows):
    np.savetxt("table.csv", np.c_[np.zeros(rows), np.arange(rows)], fmt="%.1f", delimiter=";")
    model = ("problem.source", ROOT / "tests/data/decay_by_parts.cpp")
    assert evaluate([1, 0, 1], model, BOX, "problem.data=table.csv") == ((np.arange(rows) - 2) ** 2).sum()


@pytest.mark.parametrize("precision", ["single", "double"])
def test_the_usual_functions_and_headers_are_in_scope(precision):
    body = """return std::sqrt(x[0]) + pow(x[1], 2) + log(gamma) + fmax(0, x[2]) + min(x[0], 0.5) + abs(-2)
        + atan2(x[0], 1) + tanh(x[1]) + cospi(1) + M_PI - pi
        + erf(x[2]) * floor(0.5) + isnan(NAN) + exp(0);"""
    model = source("#include <cmath>\n#include <cstdint>\n" + whole(body))
    wanted = 1 + 4 + np.log(3) + 0 + 0.5 + 2 + np.pi / 4 + np.tanh(2) - 1 + 1 + 1
    found = evaluate([1, 2, -1], model, BOX, f"problem.constants.gamma=3 compute.precision={precision}")
    assert found == pytest.approx(wanted, rel=1e-6 if precision == "single" else 1e-15)


def test_odd_file_names_stay_file_names_and_a_changed_header_is_seen():
    folder = Path('it\'s a "folder" $(touch oops) `x`')
    model = source('#include "a b.hpp"\n#include "a b.hpp"\n' + whole("return k;"), f"{folder}/-m $HOME.cpp")
    for k in (1, 2):
        (folder / "a b.hpp").write_bytes(f"\ufeff#pragma once\r\nconstexpr real k = {k};\r\n".encode())
        assert evaluate([0, 0, 0], model, BOX) == k
    assert not Path("oops").exists()


def test_ranks_share_a_cache_and_an_unwritable_one_only_costs_time():
    model = source(whole("return square(x[0] - 1) + fabs(x[1]) + fabs(x[2]);"))
    cache = {"ROOKERY_CACHE_DIR": str(Path("cache").resolve())}
    solve(model, BOX, FEW, "output.file=3.h5", ranks=3, env=cache)
    entries = {path: path.stat().st_mtime_ns for path in Path("cache").iterdir()}
    assert all(path.suffix == "" for path in entries)
    solve(model, BOX, FEW, "output.file=2.h5", ranks=3, env=cache)
    assert entries == {path: path.stat().st_mtime_ns for path in Path("cache").iterdir()}
    solve(model, BOX, FEW, "output.file=1.h5 compute.threads=3", env={"ROOKERY_CACHE_DIR": "/proc/none"})
    assert differences("1.h5", "2.h5") == differences("1.h5", "3.h5") == []


def test_it_works_with_the_program_alone():
    moved = shutil.copy(PROGRAM, "rookery")
    done = finish(
        start("run output.file=none", source(whole("return 7;")), BOX, FEW, executable=f"./{moved}")
    )
    assert "best value     7\n" in done.stdout


def test_a_compile_error_shows_the_users_file_and_line():
    Path("parts.hpp").write_text("// one\n\nROOKERY_FN real f() { return oops; }\n")
    model = source('#include "parts.hpp"\n/* #include "absent.hpp" */\n' + whole("return y;"))
    errors = rookery("run", model, BOX, status=2, ranks=2).stderr
    assert errors.count("rookery: error:") == 1
    assert "parts.hpp:3:" in errors
    assert "model.cpp:3:" in errors
    assert not list(Path().glob("*.h5"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("// nothing\n", "must define one of objective, part and term"),
        ("ROOKERY_FN real objective(Vector x) { return x[0]; }", "real objective(Vector x, Table data)"),
        ('#include "absent.hpp"\n', "absent.hpp"),
    ],
)
def test_a_file_of_the_wrong_form_says_what_is_needed(text, cause):
    assert cause in rookery("run", source(text), BOX, status=2).stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (whole("return x[3];"), "reads x[3], but problem.dimensions = 3"),
        (whole("return data(Index(fabs(x[0])), 0);"), "reads data(2, 0)"),
        (whole("return data(1, 2);"), "reads data(1, 2), but the table has 2 rows and 2 columns"),
        (
            "ROOKERY_FN real term(Window x, Index, Table) { return x[1]; }",
            "x[1] in a term, but its reach is 0",
        ),
        (
            "ROOKERY_FN Index parts(Index, Table t) { return t.rows() + 1; }\n"
            "ROOKERY_FN real part(Vector, Index k, Table t) { return t(k, 0); }",
            "reads data(2, 0)",
        ),
    ],
)
def test_an_index_out_of_range_is_caught(text, cause):
    Path("table.csv").write_text("1 2\n3 4\n")
    Path("point.txt").write_text("0 0 0")
    assert cause in refusal("run", source(text), BOX, "problem.data=table.csv")
    assert cause in refusal("eval --at point.txt", source(text), BOX, "problem.data=table.csv")


@pytest.mark.parametrize("algorithm", algorithms(knapsacks=False, fronts=False))
def test_nan_on_half_the_box_is_solved_and_everywhere_exits_3(algorithm):
    model = source(whole("return square(sqrt(x[0] - edge) - 1) + square(x[1]) + square(x[2]);"))
    result = solve(
        model, BOX, FEW, f"algorithm.name={algorithm} problem.constants.edge=0 stop.iterations=600"
    )
    assert result["best_position"] == pytest.approx([1, 0, 0], abs=1e-6)
    assert (
        solve(model, BOX, FEW, f"algorithm.name={algorithm} problem.constants.edge=9", status=3)["best_value"]
        is None
    )


def test_a_problem_that_is_infeasible_everywhere_exits_3_with_the_least_violation():
    model = source(whole("return x[0];") + "ROOKERY_FN real violation(Vector x, Table) { return 3 - x[0]; }")
    result = solve(model, BOX, FEW, status=3)
    assert (result["feasible"], result["violation"]) == (False, pytest.approx(1))


@pytest.mark.parametrize("precision", ["single", "double"])
def test_integers_and_log_scales_stay_in_natural_units(precision):
    model = source(whole("return square(x[0] - 2.6) + fabs(x[1] / 3e-9 - 1);"))
    problem = (
        "problem.names=n,k problem.lower=[0.5,1e-12] problem.upper=[4.5,1e3] problem.integers=n problem.log=k"
    )
    problem += f" compute.precision={precision}"
    result = solve(model, problem, FEW, "output.file=a.h5")
    assert result["best_position"] == [3, pytest.approx(3e-9, rel=1e-5)]
    assert result["best_value"] == evaluate(result["best_position"], model, problem)
    assert "  n            3\n" in rookery("show a.h5").stdout

    solve(model, problem, FEW, "algorithm.population=4 islands.count=400 stop.iterations=0 output.file=b.h5")
    with h5py.File("b.h5") as file:
        assert set(file["islands/position"][:, 0]) == {1, 2, 3, 4}
        assert 0.2 < np.mean(file["state/best"][:, :, 1] < np.log(3e-8)) < 0.4

    Path("starts.txt").write_text("1 7e-9\n3 3e-9\n4 1e-9\n")
    given = solve(model, problem, FEW, "problem.start=starts.txt stop.iterations=0")
    assert given["best_value"] == evaluate([3, 3e-9], model, problem)


def test_a_costly_objective_stops_on_time_even_while_it_is_seeded():
    model = source(whole("real y = x[0]; for (int k = 0; k < 20000; ++k) y = sin(y + x[1]); return y;"))
    result = solve(
        model, BOX, "algorithm.name=de compute.backend=cpu stop.seconds=0.3 output.file=a.h5", ranks=2
    )
    assert result["stop_reason"] == "seconds"
    assert result["solve_seconds"] < 1.3
    assert result["best_value"] == evaluate(result["best_position"], model, BOX, "compute.backend=cpu")
    rookery("resume a.h5 stop.seconds=0.4 compute.backend=cpu")
    assert shown()["best_value"] <= result["best_value"]


def test_a_dry_run_knows_the_defaults_that_the_table_gives():
    def islands(rows):
        np.savetxt("table.csv", np.ones((rows, 2)), fmt="%.1f")
        plan = rookery(
            "run --dry-run", ROOT / "tests/data/decay_by_parts.toml", "problem.data=table.csv"
        ).stdout
        return int(plan.split("count = ")[1].split()[0])

    assert [islands(rows) for rows in (10, 1000, 100_000)] == [2048, 259, 8]


def test_the_cpu_names_the_compiler_that_it_lacks():
    words = ("run", source(whole("return 1;")), BOX, FEW, "output.file=none")
    assert "ROOKERY_CXX" in refusal(*words, "compute.backend=cpu", env={"ROOKERY_CXX": "no-such-compiler"})
    if gpus():
        rookery(*words, env={"ROOKERY_CXX": "no-such-compiler"})
