"""`auto` chooses a mix, shares out its effort, and stops by itself. It runs on the GPU if there is one."""

import sys
from pathlib import Path

import pytest
from harness import ROOT, differences, evaluate, need_cuda_build, refusal, rookery, solve

AUTO = "algorithm.name=auto"
RUGGED = "problem.name=bbob-f15 problem.dimensions=5"


def test_two_ranks_solve_a_rotated_ellipsoid_with_no_other_setting():
    result = solve("problem.name=bbob-f10 problem.dimensions=10", AUTO, "stop.error=1e-8", ranks=2)
    assert result["stop_reason"] == "target"
    assert result["found_by"] in ("cma", "hopping")


@pytest.mark.parametrize(
    "settings",
    [
        f"{RUGGED} {AUTO}",
        f"{ROOT / 'configs/pressure_vessel/run.toml'} islands.topology=ring compute.precision=single",
        f"{RUGGED} algorithm.name=de algorithm.polish=true algorithm.population=300 islands.count=3",
    ],
    ids=["auto", "constrained", "polished"],
)
def test_the_bits_are_the_same_on_any_ranks_and_across_a_resume(settings):
    words = (settings, "islands.interval=4 stop.iterations=42")
    solve(*words, "output.file=alone.h5")
    solve(*words, "output.file=two.h5", ranks=2)
    assert differences("alone.h5", "two.h5") == []
    solve(*words, "stop.iterations=13 output.file=parts.h5", ranks=3)
    rookery("resume parts.h5 stop.iterations=20")
    rookery("resume parts.h5 stop.iterations=42", ranks=2)
    assert differences("alone.h5", "parts.h5") == []


def test_with_no_budget_it_stops_once_the_best_has_settled():
    problem = "problem.name=rosenbrock problem.dimensions=4"
    result = solve(problem, AUTO)
    assert result["stop_reason"] == "settled"
    assert result["error"] < 1e-15
    assert evaluate(result["best_position"], problem) == result["best_value"]


def test_a_budget_is_spent_but_not_overdrawn():
    result = solve(
        "problem.name=sphere problem.dimensions=2 compute.backend=cpu", AUTO, "stop.evaluations=1e6"
    )
    assert result["stop_reason"] == "evaluations"
    assert 0.9e6 < result["evaluations"] <= 1e6


def test_the_plan_shows_the_mix_and_its_configuration_is_the_same_run():
    plan = rookery("run --dry-run", RUGGED, AUTO).stdout
    assert "auto, by turns: cma on " in plan
    Path("plan.toml").write_text(plan)
    expected = solve(RUGGED, AUTO, "stop.iterations=200")
    result = solve("plan.toml stop.iterations=200")
    assert (result["best_position"], result["evaluations"]) == (
        expected["best_position"],
        expected["evaluations"],
    )


@pytest.mark.parametrize(("first", "second"), [("cuda", "cpu"), ("cpu", "cuda")])
def test_a_mix_that_was_chosen_for_one_back_end_gains_no_key_on_another(first, second):
    def keys(*words):
        lines = rookery("run --dry-run", *words).stdout.splitlines()
        return [line for line in lines if not line.startswith(("#", "backend ="))]

    need_cuda_build()
    chosen = keys(RUGGED, AUTO, f"compute.backend={first}")
    Path("plan.toml").write_text("\n".join(chosen))
    assert keys("plan.toml", f"compute.backend={second}") == chosen


def test_a_run_goes_on_with_its_mix_at_a_lower_concurrency():
    Path("model.py").write_text("import sys\nfor line in sys.stdin: print(line.split()[0], flush=True)\n")
    command = ("problem.command", f"{sys.executable} model.py")
    box = "problem.dimensions=2 problem.lower=-1 problem.upper=2 problem.concurrency=9"
    solve(command, box, AUTO, "stop.iterations=3 output.file=a.h5")
    rookery("resume a.h5 problem.concurrency=2 stop.iterations=6", command)
    solve(command, box, AUTO, "stop.iterations=6 output.file=b.h5")
    assert differences("a.h5", "b.h5") == []


def test_the_mix_follows_the_back_end_and_the_form():
    def mix(*words):
        lines = rookery("run --dry-run", AUTO, *words).stdout.splitlines()
        return next(line for line in lines if "by turns" in line)

    assert mix(RUGGED, "compute.backend=cpu compute.threads=1") == mix(
        RUGGED, "compute.backend=cpu compute.threads=3"
    )
    assert "hopping" not in mix(RUGGED, "problem.derivatives=none")
    assert "cooperative" in mix("problem.name=rastrigin problem.dimensions=5000")
    host = mix(("problem.command", "cat"), "problem.dimensions=3 problem.lower=0 problem.upper=1")
    assert host.count(" on 1 island ") == 4


def test_a_command_is_spared_and_every_call_is_counted():
    Path("model.py").write_text(
        "import sys\n"
        "with open('calls.txt', 'a') as calls:\n"
        "    for line in sys.stdin:\n"
        "        x, y, z = map(float, line.split())\n"
        "        print(line, end='', file=calls, flush=True)\n"
        "        print((x + y - 1) ** 2 + 1e4 * (x - y) ** 2 + (z - x) ** 2, flush=True)\n"
    )
    box = "problem.dimensions=3 problem.lower=-5 problem.upper=5 problem.cache=false stop.target=1e-10"
    result = solve(("problem.command", f"{sys.executable} model.py"), box, AUTO)
    assert result["stop_reason"] == "target"
    assert result["evaluations"] == len(Path("calls.txt").read_text().splitlines())
    assert result["evaluations"] < 1500
    assert result["gradient_evaluations"] == 0


def test_effort_goes_to_the_algorithm_that_gains():
    """Only hopping takes gradients here, so their count shows its share."""
    words = f"{AUTO} algorithm.polish=false compute.backend=cpu stop.evaluations=4e4"
    atoms = solve(ROOT / "configs/lennard_jones/run.toml", words, "problem.dimensions=60 stop.target=none")
    funnel = solve("problem.name=ackley problem.dimensions=60 problem.shift=random", words)
    assert atoms["found_by"] == "hopping"
    assert funnel["found_by"] != "hopping"
    assert atoms["gradient_evaluations"] > 2 * funnel["gradient_evaluations"]


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("algorithm.population=9", "algorithm.NAME.population"),
        ("algorithm.cma.effort=0", "algorithm.cma.effort"),
        ("algorithm.polish=true problem.derivatives=none", "problem.derivatives = none"),
    ],
)
def test_a_faulty_setting_is_refused(setting, complaint):
    assert complaint in refusal("run", RUGGED, AUTO, setting)


@pytest.mark.parametrize(
    "problem",
    [
        ("problem.name=rastrigin compute.backend=cpu",),
        (("problem.command", f"{sys.executable} model.py"), "problem.lower=-5 problem.upper=5"),
    ],
    ids=["built_in", "command"],
)
def test_every_start_is_scored_though_some_algorithms_hold_fewer(problem):
    Path("model.py").write_text(
        "import sys\nfor line in sys.stdin: print(sum(float(x) ** 2 for x in line.split()), flush=True)\n"
    )
    Path("starts.txt").write_text("".join(f"{1 + k / 100} 2\n" for k in range(300)) + "0 0\n")
    words = (*problem, AUTO, "problem.dimensions=2 problem.start=starts.txt")
    assert solve(*words, "stop.iterations=0 output.file=parts.h5")["best_position"] == [0, 0]
    rookery("resume parts.h5 stop.iterations=45", *problem)
    solve(*words, "stop.iterations=45 output.file=whole.h5", ranks=2)
    assert differences("parts.h5", "whole.h5") == []
    assert "problem.start has 301 points" in refusal("run", *words, "islands.count=4")


def test_advancing_together_gives_each_algorithm_as_long_to_settle():
    """With four algorithms, the 100 + 20 * 3 turns of 20 iterations are 40 epochs."""
    words = f"problem.name=sphere problem.dimensions=3 {AUTO} algorithm.together=true compute.backend=cpu"
    assert "auto, together: cma on " in rookery("run --dry-run", words).stdout
    result = solve(words)
    assert result["stop_reason"] == "settled"
    assert result["iterations"] >= 40 * 20


def test_the_list_has_the_keys_of_a_mix_and_a_run_with_no_algorithm_recommends_auto():
    assert "algorithm.NAME.effort" in rookery("list").stdout
    words = "run problem.name=sphere problem.dimensions=2 stop.iterations=1 output.file=none"
    assert AUTO in rookery(words).stderr
    assert AUTO not in rookery(words, "algorithm.name=pso").stderr
