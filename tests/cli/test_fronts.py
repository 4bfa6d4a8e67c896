"""Several objectives. The back end is the GPU where there is one."""

import csv
import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import (
    PROGRAM,
    ROOT,
    c_library,
    differences,
    finish,
    need_gpu,
    refusal,
    rookery,
    shown,
    solve,
    start,
    wait_until,
)

BEAM = ROOT / "configs" / "beam_front" / "run.toml"
SEVEN = "problem.name=dtlz7 problem.dimensions=5 islands.count=7 algorithm.population=13 islands.interval=5"
SEVEN += " output.front=9"
PLANE = "problem.lower=-1 problem.upper=3 problem.dimensions=2"
TWO = f"{PLANE} problem.objectives=near,far"

# Its values are NaN in one corner, it has many ties, and its second objective is maximised.
STEPS = """
ROOKERY_FN void objectives(Vector x, Table, Values& f, Constraints& c) {
    c.at_least(x[0] + x[1], 0.5, "room");
    f[0] = rint(8 * (square(x[0]) + square(x[1])));
    if (x[0] < 1.5 || x[1] < 0) f[1] = -rint(8 * (square(x[0] - 2) + square(x[1])));
}
"""


def source(text):
    Path("model.cpp").write_text(text)
    return "problem.source=model.cpp"


def front_of(result):
    return np.array(result["front"]["positions"]), np.array(result["front"]["values"])


def covers(values):
    """Counts for each point the points that are no worse, which include itself."""
    return (values[:, None] <= values).all(axis=2).sum(axis=0)


@pytest.mark.parametrize(
    ("name", "objectives"),
    [(f"zdt{k}", 2) for k in (1, 2, 3, 4, 6)]
    + [(name, count) for name in [*(f"dtlz{k}" for k in range(1, 8)), "wfg4"] for count in (2, 3, 5)],
)
def test_a_built_in_equals_pymoos_and_its_hypervolume_moocores(name, objectives):
    problems, moocore = pytest.importorskip("pymoo.problems"), pytest.importorskip("moocore")
    settings = f"problem.name={name} problem.objectives={objectives} islands.count=2 stop.iterations=3"
    result = solve(settings, "output.file=a.h5")
    positions, values = front_of(result)
    size = {} if name.startswith("zdt") else {"n_obj": objectives, "n_var": result["dimensions"]}
    theirs = problems.get_problem(name, **size)
    assert values == pytest.approx(theirs.evaluate(positions), rel=1e-11, abs=1e-13)
    assert (covers(values) == 1).all()
    volume = moocore.hypervolume(values, ref=result["front"]["reference"])
    assert result["best_value"] == result["front"]["hypervolume"] == pytest.approx(volume, rel=1e-12)
    with h5py.File("a.h5") as file:
        members = (file["state/position"][:].reshape(200, -1) - theirs.xl) / (theirs.xu - theirs.xl)
    assert 0 <= members.min() < 0.05
    assert 0.95 < members.max() <= 1


@pytest.mark.parametrize("algorithm", ["nsga2", "nsga3"])
def test_a_front_with_ties_and_nan_is_feasible_undominated_and_real(algorithm):
    search = f"algorithm.name={algorithm} problem.goal=minimize,maximize problem.reference=[40,-40]"
    result = solve(source(STEPS), TWO, search, "stop.iterations=33")
    positions, values = front_of(result)
    x, y = positions.T
    assert (x + y >= 0.5).all()
    assert ((x < 1.5) | (y < 0)).all()
    assert (values == np.rint(8 * np.column_stack([x**2 + y**2, -((x - 2) ** 2 + y**2)]))).all()
    assert (covers(values * [1, -1]) == 1).all()
    assert values[0, 0] == 1
    assert values[-1, 1] == 0
    assert result["best_position"] is None
    widths = np.diff([*values[:, 0], 40])
    assert result["best_value"] == pytest.approx(widths @ (values[:, 1] + 40))


@pytest.mark.parametrize(
    "search",
    ["algorithm.name=nsga2 compute.precision=single", "algorithm.name=nsga3 algorithm.variation=adaptive"],
)
def test_the_same_bits_on_1_2_and_3_ranks_and_across_resumes(search):
    solve(SEVEN, search, "stop.iterations=43 output.file=alone.h5")
    solve(SEVEN, search, "stop.iterations=43 output.file=three.h5 output.checkpoint_seconds=0", ranks=3)
    assert differences("alone.h5", "three.h5") == []
    solve(SEVEN, search, "stop.iterations=0 output.file=a.h5")
    for stop, ranks in ((13, 2), (30, None), (43, None)):
        rookery(f"resume a.h5 stop.iterations={stop}", ranks=ranks)
    assert differences("alone.h5", "a.h5") == []
    assert "output.front is 8 now" in refusal("resume a.h5 stop.iterations=50 output.front=8")


def test_migrants_travel_by_nccl():
    need_gpu()
    done = rookery(
        "run", SEVEN, "stop.iterations=43 output.file=two.h5", ranks=2, env={"NCCL_DEBUG": "TRACE"}
    )
    if "share a GPU" in done.stderr:
        pytest.skip("NCCL needs a GPU for each rank, or a ROOKERY_LAUNCHER that poses as several hosts")
    assert "Init COMPLETE" in done.stdout + done.stderr
    solve(SEVEN, "stop.iterations=43 output.file=alone.h5")
    assert differences("alone.h5", "two.h5") == []


@pytest.mark.parametrize(
    ("topology", "reached"), [("ring", [True, True, False]), ("none", [True, False, False])]
)
def test_a_good_start_is_on_the_front_and_migrates_to_the_next_island(topology, reached):
    best = [0.0] * 30
    Path("start.txt").write_text(" ".join(map(str, best)))
    search = f"problem.start=start.txt islands.count=3 islands.interval=1 islands.topology={topology}"
    positions, _ = front_of(solve("problem.name=zdt1", search, "stop.iterations=1 output.file=a.h5"))
    assert positions[0].tolist() == best
    with h5py.File("a.h5") as file:
        assert (file["state/position"][:] == best).all(axis=2).any(axis=1).tolist() == reached


def test_the_json_the_file_and_the_csv_hold_one_front():
    names = ("problem.names", '["=x", "kind"]'), ("problem.objectives", '["near, by", "+far"]')
    text = "ROOKERY_FN void objectives(Vector x, Table, Values& f) {"
    text += " f[0] = x[0] + x[1]; f[1] = -x[0] - 2 * x[1]; }"
    choices = ("problem.choices.kind", '["1+1", "=cmd"]')
    result = solve(
        source(text),
        "problem.lower=0 problem.upper=1",
        *names,
        choices,
        "stop.iterations=25 output.file=a.h5",
    )
    front = result["front"]
    assert shown("a.h5")["front"] == front
    with h5py.File("a.h5") as file:
        assert file["front/position"][:].tolist() == front["positions"]
        assert file["front/value"][:].tolist() == front["values"]
        assert file["history/best_value"][-1] == front["hypervolume"] > file["history/best_value"][0]
    header, *rows = csv.reader(io.StringIO(rookery("show a.h5 --front").stdout))
    assert header == ["'=x", "kind", "near, by", "'+far"]
    assert [[float(cell) for cell in row[2:]] for row in rows] == front["values"]
    assert [row[1].lstrip("'") for row in rows] == [words["kind"] for words in front["choices"]]
    assert {row[1] for row in rows} == {"1+1", "'=cmd"}
    assert "hypervolume" in rookery("show a.h5").stdout


def test_a_run_with_no_feasible_point_has_an_empty_front():
    text = STEPS.replace("0.5,", "7,")
    result = solve(source(text), TWO, "stop.iterations=60 output.file=a.h5", status=3)
    assert result["front"]["values"] == []
    assert result["violation"] == pytest.approx(7 - sum(result["best_position"]))
    assert result["constraints"][0]["name"] == "room"
    assert "No finite, feasible point" in rookery("show a.h5").stdout
    assert rookery("show a.h5 --front").stdout == "x0,x1,near,far\n"


def test_the_stall_rule_reads_the_hypervolume():
    settings = (
        "problem.name=zdt1 problem.dimensions=5 islands.count=1 islands.interval=10 stop.iterations=5000"
    )
    assert solve(settings, "stop.stall=30 stop.tolerance=1e-3 output.file=a.h5")["stop_reason"] == "stall"
    with h5py.File("a.h5") as file:
        volumes = file["history/best_value"][:]
    gains = np.maximum.accumulate(volumes)[3:] / volumes[:-3] - 1
    assert gains[-1] < 1e-3 <= gains[:-1].min()


def test_a_reference_that_no_point_beats_is_warned_of():
    done = rookery("run problem.name=zdt1 problem.reference=0 stop.iterations=1 output.file=none")
    assert "the hypervolume is 0" in done.stderr


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_few_feasible_members_do_not_fix_the_reference(seed):
    text = "ROOKERY_FN void objectives(Vector x, Table, Values& f, Constraints& c) {"
    text += ' c.at_most(x[1], 0.03, "low"); f[0] = x[0]; f[1] = 1 - x[0] + x[1]; }'
    settings = f"{TWO} problem.lower=0 problem.upper=1 islands.count=1 stop.iterations=60 seed={seed}"
    result = solve(source(text), settings)
    assert (front_of(result)[1] < result["front"]["reference"]).all()


def test_a_front_that_outgrows_the_automatic_reference_is_warned_of():
    settings = f"run output.file=none {source(STEPS)} {TWO} problem.goal=minimize,maximize stop.iterations=60"
    narrow = "problem.start_lower=0.3 problem.start_upper=1"
    assert "the automatic reference leaves" in rookery(settings, narrow).stderr
    assert "warning" not in rookery(settings).stderr


def test_a_study_of_fronts_needs_a_reference():
    Path("s.toml").write_text("stop.iterations = 1\n[sweep]\nalgorithm.population = [20, 30]\n")
    assert "needs problem.reference" in refusal("study s.toml problem.name=dtlz1")
    assert "needs problem.reference" in refusal("study s.toml", source(STEPS), TWO)
    rookery("study s.toml problem.name=dtlz1 problem.reference=500")


@pytest.mark.parametrize("space", ["", "problem.names=x,kind problem.choices.kind=a,@b,c"])
def test_a_saved_front_gives_the_starts_of_another_run(space):
    text = "ROOKERY_FN void objectives(Vector x, Table, Values& f) { f[0] = x[0] + x[1]; f[1] = -f[0]; }"
    settings = f"{source(text)} {TWO} {space}"
    saved = solve(settings, "stop.iterations=20 output.file=a.h5")["front"]["positions"]
    Path("starts.csv").write_text(rookery("show a.h5 --front").stdout)
    search = f"islands.count=1 algorithm.population={len(saved)} stop.iterations=0 seed=2"
    assert solve(settings, "problem.start=starts.csv", search)["front"]["positions"] == saved


def test_an_objective_that_is_never_set_is_named_as_a_likely_cause():
    model = source("ROOKERY_FN void objectives(Vector x, Table, Values& f) { f[0] = x[0]; f[2] = x[1]; }")
    done = rookery("run output.file=none problem.objectives=3 stop.iterations=1", model, PLANE, status=3)
    assert "never sets one of f[0] to f[2]" in done.stderr


def test_auto_settles_with_many_objectives_too():
    settings = "problem.name=dtlz2 problem.objectives=8 algorithm.name=auto stop.settled=true"
    assert (
        solve(settings, "stop.iterations=9000 compute.backend=cpu compute.threads=1")["stop_reason"]
        == "settled"
    )


def test_auto_settles_on_the_beams_front():
    """The cheapest beam costs 2.381, and the stiffest has the greatest height and width."""
    result = solve(BEAM)
    positions, values = front_of(result)
    assert result["stop_reason"] == "settled"
    assert len(values) == 100
    assert 2.38 < values[0, 0] < 3.3
    assert values[-1, 1] == pytest.approx(2.1952 / 5000, rel=1e-3)
    np.savetxt("point.txt", positions[50], fmt="%.17g")
    at = json.loads(rookery("eval --at point.txt --json", BEAM).stdout)
    assert (at["values"], at["feasible"]) == (values[50].tolist(), True)


def test_the_fronts_are_as_good_as_the_peers():
    """The peers are pygmo's NSGA-II and pymoo's NSGA-III, and `auto` is held to the better of them."""
    line = [
        sys.executable,
        ROOT / "scripts/bench/time_fronts.py",
        "quality",
        "--seeds=5",
        f"--program={PROGRAM}",
        "compute.backend=cpu",
        "compute.threads=1",
    ]
    table = subprocess.run(line, capture_output=True, text=True, check=True).stdout
    found = np.array([row.split()[2:] for row in table.splitlines()[2:]], float)
    peers = np.array([[0.00491, 0.00539, 0.0301, 0.0715, 0.289], [0.00401, 0.0161, 0.0206, 0.0543, 0.223]]).T
    assert (found <= np.column_stack([1.1 * peers, 1.05 * peers.min(axis=1)])).all(), table


LIBRARY = """
#include "rookery/host_objective.h"
int rookery_score(const struct rookery_batch* batch) {
    for (int64_t k = 0; k < batch->count; ++k) {
        const double x = batch->points[2 * k], y = batch->points[2 * k + 1];
        if (batch->objective_count != 2 || x > 2.5) return 1;
        batch->objectives[2 * k] = x * x + y * y;
        batch->objectives[2 * k + 1] = (x - 2) * (x - 2) + y * y;
        batch->constraints[k] = 0.5 - x;
    }
    return 0;
}
"""
FUNCTION = """
def both(point):
    x, y = point
    assert x <= 2.5
    return [x * x + y * y, (x - 2) * (x - 2) + y * y], 0.5 - x
"""


def worker():
    Path("both.py").write_text(FUNCTION)
    return ("problem.command", f"{sys.executable} {ROOT / 'scripts' / 'rookery_worker.py'} both.py both")


def test_a_library_and_a_command_find_the_same_front_over_ranks_and_a_resume():
    Path("both.c").write_text(LIBRARY)
    settings = f"{TWO} problem.inequalities=1 islands.count=2 algorithm.population=10 compute.threads=1"
    result = solve(c_library("both.c"), settings, "stop.iterations=12")
    positions, values = front_of(result)
    x, y = positions.T
    assert result["failed_evaluations"] > 0
    assert x.min() >= 0.5
    assert (values == np.column_stack([x * x + y * y, (x - 2) * (x - 2) + y * y])).all()

    logged = f"{settings} problem.cache=true output.evaluations=log.csv output.file=a.h5 --resume"
    solve(worker(), logged, "stop.iterations=5", ranks=2)
    Path("early.h5").write_bytes(Path("a.h5").read_bytes())
    assert solve(worker(), logged, "stop.iterations=12")["front"] == result["front"]
    log = Path("log.csv").read_text()
    assert log.startswith("call,x0,x1,near,far,violation,status,")
    Path("early.h5").replace("a.h5")
    assert solve(worker(), logged, "stop.iterations=12")["front"] == result["front"]
    assert Path("log.csv").read_text() == log


STALLING = """
import pathlib, sys, time
for calls, line in enumerate(sys.stdin):
    if calls == 105 and not pathlib.Path("stalled").exists():
        pathlib.Path("stalled").touch()
        time.sleep(60)
    x, y = map(float, line.split())
    print(x * x + y * y, -((x - 2) ** 2 + y * y), flush=True)
"""


def test_a_resume_keeps_the_points_of_an_iteration_that_was_cut_short():
    Path("stalling.py").write_text(STALLING)
    model = ("problem.command", f"{sys.executable} stalling.py")
    settings = f"{TWO} problem.goal=minimize,maximize algorithm.name=auto compute.threads=1 stop.iterations=4"
    run = start("run --json output.file=a.h5", model, settings)
    wait_until(Path("stalled").exists)
    run.send_signal(signal.SIGINT)
    saved = json.loads(finish(run, 75).stdout)
    assert saved["iterations"] == 1
    assert saved["best_value"] > solve(model, settings, "stop.iterations=1")["best_value"]
    rookery("resume a.h5 stop.iterations=1", model)
    assert shown("a.h5")["front"] == saved["front"]
    rookery("resume a.h5 stop.iterations=4", model)
    solve(model, settings, "output.file=whole.h5")
    assert differences("a.h5", "whole.h5") == []


def test_a_command_must_give_every_objective_and_no_more():
    done = rookery("run output.file=none", worker(), TWO, "problem.upper=2 compute.threads=1", status=1)
    assert "not one number for each of the 2 objectives. It wrote nothing to stderr" in done.stderr


@pytest.mark.parametrize(
    "form",
    [
        "ROOKERY_FN real objective(Vector x, Table d) {\n"
        "    real v[1]; Values f(v, 1); objectives(x, d, f); return square(v[0]); }",
        "ROOKERY_FN void residuals(Vector x, Table d, Residuals& out) {\n"
        "    real v[1]; Values f(v, 1); objectives(x, d, f); out.add(0, v[0]); out.add(0, 0); }",
    ],
    ids=["objective", "residuals"],
)
def test_a_helper_called_objectives_does_not_change_a_files_form(form):
    text = "ROOKERY_FN void objectives(Vector x, Table, Values& f) { f[0] = x[0] - 2; }\n" + form
    result = solve(source(text), "problem.lower=-1 problem.upper=3 problem.dimensions=1 stop.iterations=200")
    assert "front" not in result
    assert result["best_position"] == pytest.approx([2], abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (PLANE, "gives several objectives, so name them"),
        (f"{PLANE} problem.objectives=3", "names 3, but"),
    ],
)
def test_a_file_must_give_the_objectives_that_are_named(settings, cause):
    assert cause in refusal("run", source(STEPS), settings)


def test_a_file_may_not_give_more_objectives_or_only_one():
    assert "sets f[2], but problem.objectives names 2" in refusal(
        "run", source(STEPS.replace("f[0]", "f[2]")), TWO
    )
    assert "gives one value" in refusal(
        "run", source("real objective(Vector x, Table) { return x[0]; }"), TWO, "compute.backend=cpu"
    )


@pytest.mark.parametrize(
    "setting",
    [
        "stop.target=1",
        "stop.error=1",
        "algorithm.polish=true",
        "algorithm.name=de",
        "problem.derivatives=automatic",
        "problem.shift=random",
        "problem.goal=minimize,maximize",
        "problem.reference=[1,2]",
        "problem.objectives=a,a",
        "problem.objectives=a,x1",
        "problem.objectives=1",
        "problem.dimensions=2",
        "islands.lag=1",
        "islands.restart=5",
        "islands.topology=leader",
        "islands.mix.nsga3=1 islands.mix.nsga2=1",
        "algorithm.overhead=5 algorithm.name=auto",
        "algorithm.population=2 algorithm.name=nsga3",
        "output.front=2",
        "output.trace_every=1",
    ],
)
def test_a_key_that_makes_no_sense_for_a_front_is_refused_by_name(setting):
    assert setting.split("=")[0] in refusal("run problem.name=dtlz2", setting)


@pytest.mark.parametrize(
    "setting",
    [
        "output.front=10",
        "problem.reference=1",
        "problem.objectives=2",
        "problem.goal=minimize,maximize",
        "algorithm.name=nsga2",
    ],
)
def test_a_key_of_fronts_is_refused_for_one_objective(setting):
    assert setting.split("=")[0] in refusal("run problem.name=sphere problem.dimensions=2", setting)


def test_the_memory_of_a_large_population_grows_in_proportion():
    def memory(members):
        settings = f"problem.name=dtlz2 islands.count=1 algorithm.population={members}"
        return json.loads(rookery("run --dry-run --json", settings).stdout)["memory_bytes"]

    assert memory(10**6) < 101 * memory(10**4) < 2e9
