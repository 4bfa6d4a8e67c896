"""Different algorithms on different islands of one run. The back end is the GPU where there is one."""

import sys
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import algorithms, differences, evaluate, refusal, rookery, solve

PROBLEM = "problem.name=rastrigin problem.dimensions=9 problem.shift=random"
EVERY = " ".join(
    f"islands.mix.{name}={k % 3 + 1}" for k, name in enumerate(algorithms(knapsacks=False, fronts=False))
)
SHORT = "islands.interval=4 stop.iterations=22"


@pytest.mark.parametrize(
    "settings",
    ["islands.migrants=1", "islands.topology=leader islands.restart=4 compute.precision=single"],
)
def test_every_algorithm_mixes_to_the_same_bits_on_any_ranks_and_across_a_resume(settings):
    """On three ranks, some hold no island of some algorithms."""
    words = (PROBLEM, EVERY, SHORT, settings)
    result = solve(*words, "output.file=alone.h5")
    assert evaluate(result["best_position"], PROBLEM, settings.split()[-1]) == result["best_value"]
    solve(*words, "output.file=two.h5", ranks=2)
    assert differences("alone.h5", "two.h5") == []
    solve(*words, "stop.iterations=10 output.file=parts.h5", ranks=3)
    rookery("resume parts.h5 stop.iterations=15")
    rookery("run --resume output.file=parts.h5", *words, ranks=2)
    assert differences("alone.h5", "parts.h5") == []


def test_a_mix_can_be_sliced():
    words = ("problem.name=rosenbrock problem.dimensions=2100 islands.mix.pso=1 islands.mix.de=2", SHORT)
    solve(*words, "output.file=alone.h5")
    solve(*words, "compute.slices=2 output.file=sliced.h5", ranks=2)
    assert differences("alone.h5", "sliced.h5") == []


def test_without_migration_the_first_group_is_a_run_of_its_own():
    alone = "algorithm.name=de islands.count=3 algorithm.population=10 output.file=alone.h5"
    mixed = "islands.mix.pso=2 islands.mix.de=3 algorithm.de.population=10 output.file=mixed.h5"
    solve(PROBLEM, SHORT, alone, "islands.topology=none")
    result = solve(PROBLEM, SHORT, mixed, "islands.topology=none")
    assert result["evaluations"] == 23 * (3 * 10 + 2 * 50)
    with h5py.File("alone.h5") as one, h5py.File("mixed.h5") as mix:
        assert np.array_equal(one["state/best"], mix["state/de/best"])
        assert np.array_equal(one["islands/position"], mix["islands/position"][[0, 1, 3]])
        assert mix["state/pso/velocity"].shape == (2, 50, 9)


@pytest.mark.parametrize("topology", ["ring", "leader"])
def test_migrants_pass_between_algorithms(topology):
    def island_members(topology):
        words = "islands.mix.de=2 islands.mix.pso=2 algorithm.de.population=8 algorithm.pso.population=5"
        more = f"islands.topology={topology} islands.migrants=2 islands.interval=1 stop.iterations=1"
        solve(PROBLEM, words, more, f"output.file={topology}.h5")
        with h5py.File(f"{topology}.h5") as run:
            return [
                sorted(
                    zip(
                        run[f"state/{name}/best_value"][k],
                        map(tuple, run[f"state/{name}/best"][k]),
                        strict=True,
                    )
                )
                for k in (0, 1)
                for name in ("de", "pso")
            ]

    before = island_members("none")
    leader = min(range(4), key=lambda island: before[island][0])
    for island, after in enumerate(island_members(topology)):
        source = (island - 1) % 4 if topology == "ring" else leader
        expected = list(before[island])
        for k, migrant in enumerate(before[source][:2] if source != island else []):
            expected[-1 - k] = min(expected[-1 - k], migrant)
        assert after == sorted(expected), island


def test_the_budget_is_used_but_never_overdrawn():
    words = "islands.mix.de=1 islands.mix.pso=3 algorithm.de.population=100 algorithm.pso.population=4"
    assert solve(PROBLEM, words, "stop.evaluations=1000")["evaluations"] == 8 * 112


def test_a_start_and_a_command_reach_every_group():
    Path("start.txt").write_text("0.25 0.5\n")
    Path("model.py").write_text(
        "import sys\nfor line in sys.stdin: print(float(line.split()[0] != '0.25'), flush=True)\n"
    )
    words = "problem.dimensions=2 problem.lower=0 problem.upper=1 problem.start=start.txt stop.iterations=2"
    mix = "islands.mix.de=1 islands.mix.pso=1 islands.topology=none output.file=a.h5"
    result = solve(("problem.command", f"{sys.executable} model.py"), words, mix, ranks=2)
    assert result["evaluations"] == 3 * 40
    with h5py.File("a.h5") as run:
        assert list(run["islands/value"]) == [0, 0]


def test_the_plan_shows_the_mix_and_its_configuration_runs():
    Path("a.toml").write_text("[islands]\nmix = { pso = 4, de = 2 }\n[algorithm.pso]\npopulation = 7\n")
    text = rookery("run a.toml --dry-run", PROBLEM).stdout
    assert "de on 2 islands of 32, pso on 4 islands of 7" in text
    Path("b.toml").write_text(text)
    assert solve("b.toml", SHORT)["best_position"] == solve("a.toml", PROBLEM, SHORT)["best_position"]


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("islands.mix.annealing=2", "islands.mix.annealing names no algorithm"),
        ("islands.mix.binary-pso=2", "names no algorithm for real vectors"),
        ("islands.mix.pso=0", "islands.mix.pso"),
        ("algorithm.name=de", "algorithm.name and islands.mix are both set"),
        ("algorithm.population=9", "algorithm.NAME.population"),
        ("algorithm.cuckoo.population=9", "islands.mix has no cuckoo"),
        ("algorithm.de.turnament=3", "the nearest is algorithm.de.tournament"),
        ("algorithm.de.population=2", "for de in islands.mix, algorithm.population = 2 is too small"),
        ("islands.count=5", "adds up to 4"),
        ("output.trace_every=1", "does not go with islands.mix"),
    ],
)
def test_a_faulty_mix_is_refused(setting, complaint):
    assert complaint in refusal("run islands.mix.de=2 islands.mix.pso=2", PROBLEM, setting)


def test_a_mix_is_refused_where_it_does_not_apply():
    assert "without islands.mix" in refusal("run algorithm.de.population=9", PROBLEM)
    assert "leave it out" in refusal("knapsack random problem.instance=9x2 islands.mix.de=2")
    solve(PROBLEM, SHORT, "islands.mix.de=2 islands.mix.pso=2 output.file=a.h5")
    assert "islands." in refusal("resume a.h5 islands.mix.de=3")
