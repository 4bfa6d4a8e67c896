"""Knapsacks as users give them. scripts/bench/knapsack_sets.py checks the answers, with sums of its own."""

import json
from pathlib import Path

import h5py
import pytest
from harness import ROOT, differences, public_data, refusal, rookery, solve
from knapsack_sets import numbers_in, public_set, read_single

PROJECTS = ROOT / "configs" / "knapsack" / "projects.csv"


def pack(*words, **options):
    return json.loads(rookery("knapsack", *words, "output.file=none --json --quiet", **options).stdout)


def saved(text, name="k.txt"):
    Path(name).write_text(text)
    return Path(name)


@pytest.mark.parametrize("name", ["mknap1", "mknap2", "mknapcb1"])
def test_small_public_knapsacks_are_solved(name):
    for title, case in public_set(public_data("knapsack"), name).items():
        result = solve(*case.settings, f"stop.target={case.best_known}")
        case.knapsack.check(result)
        assert result["best_value"] == case.best_known, title


@pytest.mark.parametrize(
    ("name", "title"), [("mknapcb5", "mknapcb5#5"), ("mknapcb9", "mknapcb9#20"), ("gk", "gk11")]
)
def test_large_public_knapsacks_come_close_quickly(name, title):
    case = public_set(public_data("knapsack"), name)[title]
    result = solve(*case.settings, "islands.count=4 stop.iterations=50")
    case.knapsack.check(result)
    assert result["best_value"] > 0.999 * case.best_known
    assert case.best_known <= result["bound"] < 1.01 * case.best_known


def test_the_selection_that_the_manual_cites_fits():
    knapsack = public_set(public_data("knapsack"), "mknapcb9")["mknapcb9#10"].knapsack
    items = set(numbers_in((ROOT / "tests/data/mknapcb9_10_items.txt").read_text()))
    assert sum(knapsack.profits[item] for item in items) == 218108
    for row, capacity in zip(knapsack.weights, knapsack.capacities, strict=True):
        assert sum(row[item] for item in items) <= capacity


def test_every_public_file_of_one_knapsack_is_read_as_it_is():
    folder = public_data("knapsack")
    for path in [*folder.glob("sac94/*"), *folder.glob("single/w*"), folder / "variants/WEING8.DAT"]:
        result = pack(path, "stop.stall=30")
        assert (result["best_value"], result["error"]) == (result["stated_optimum"], 0), path
    for one, other in (("variants/mk_gk01.txt", "gk/gk01.dat"), ("variants/mk_gk03.prb", "gk/gk03.dat")):
        assert pack(folder / one, "-m 2")["selected"] == pack(folder / other, "-m 2")["selected"]


@pytest.mark.parametrize("method", ["repair", "penalty"])
@pytest.mark.parametrize(
    ("text", "selected"),
    [
        ("3 1 0\n4 5 6\n7 8 9\n6\n", []),
        ("3 2 0\n4 5 6\n1 2 3\n3 2 1\n6 99\n", [0, 1, 2]),
        ("1 1 0\n4\n2\n2\n", [0]),
        ("3 1 0\n4 5 6\n0 1 0\n0\n", [0, 2]),
        ("3 1 0\n4 -5 6\n0 0 0\n0\n", [0, 2]),
        ("3 1 0\n1.1 2.2 3.2\n0.1 0.2 0.3\n0.3\n", [0, 1]),
        ("3 1 0\n3000000000000001 3e15 3e15\n3000000000000001 3e15 3e15\n6e15\n", [1, 2]),
    ],
    ids=["nothing fits", "all fit", "one item", "no capacity", "no weights", "decimals", "huge"],
)
def test_edge_cases(text, selected, method):
    result = pack(saved(text), f"algorithm.constraints={method} -m 20")
    read_single(numbers_in(text)).check(result)
    assert result["selected"] == selected


def test_a_stated_optimum_is_reported_and_steers_nothing():
    rookery("generate-knapsack -n 60 -m 4 -o k.txt")
    text = Path("k.txt").read_text()
    low, high = (saved(text.replace(" 0\n", f" {optimum}\n", 1), f"{optimum}.txt") for optimum in (5, 99999))
    results = [pack(path, "-m 3") for path in (low, high)]
    assert results[0]["selected"] == results[1]["selected"]
    assert [result["error"] for result in results] == [None, 99999 - results[1]["best_value"]]
    assert "stated optimum 5 (the profit is" in rookery("knapsack", low, "-m 3 output.file=none").stdout


def test_a_sheets_answer_names_its_items_also_when_the_file_is_gone():
    sheet = saved(PROJECTS.read_text(), "a sheet.csv")
    first = rookery("knapsack", sheet, "-m 20 output.file=a.h5").stdout
    sheet.unlink()
    assert "  Training\n" in first
    assert "  lab space    " in first
    assert rookery("show a.h5").stdout == first
    result = json.loads(rookery("resume a.h5 stop.iterations=30 --json").stdout)
    assert result["selected_names"] == [result["names"][item] for item in result["selected"]]
    with h5py.File("a.h5") as file:
        assert list(file["best/loads"]) == result["loads"]
        assert list(file["best/position"][:].nonzero()[0]) == result["selected"]


def test_the_mkp_flags_set_their_keys():
    flags = "-n 256 -m 2000 -s 70 -w 0.9 -1 1.5 -2 2.5 -v 10"
    for penalty in ("-p 500", "-P500"):
        plan = rookery("knapsack --dry-run", flags, penalty, PROJECTS).stdout
        for line in (
            "population = 256, iterations = 2000, stall = 70, inertia = 0.9, c1 = 1.5, c2 = 2.5, "
            'penalty = 500.0, velocity_limit = 10.0, constraints = "penalty", count = 1'
        ).split(", "):
            assert f"\n{line}" in plan
    stalled = pack(PROJECTS, "-p 500 -s 7")
    assert (stalled["stop_reason"], stalled["iterations"]) == ("stall", stalled["found_by_iteration"] + 7)
    assert pack(PROJECTS, "-p 500 -s 0 -m 50")["stop_reason"] == "iterations"
    assert "evaluations a second" in rookery("knapsack -V -m 5", PROJECTS, "output.file=none").stdout


def test_the_penalty_answers_with_a_feasible_selection_even_where_overload_pays():
    rookery("generate-knapsack -n 12 -m 2 --tightness 0.5 -o k.txt")
    result = pack("k.txt -p 0.001 -m 50")
    read_single(numbers_in(Path("k.txt").read_text())).check(result)
    assert result["selected"]


@pytest.mark.parametrize("method", ["repair algorithm.walk=3 algorithm.core=70", "penalty"])
@pytest.mark.parametrize("topology", ["ring islands.topology=leader", "global islands.topology=ring"])
def test_one_seed_gives_one_answer_over_ranks_and_resumes(method, topology):
    settings = (
        f"problem.knapsack=random problem.instance=99x7 algorithm.constraints={method} "
        f"algorithm.topology={topology} algorithm.population=5 islands.count=5 islands.restart=10"
    )
    solve(settings, "stop.iterations=45 output.file=alone.h5")
    solve(settings, "stop.iterations=14 output.file=a.h5", ranks=3)
    rookery("resume a.h5 stop.iterations=45", ranks=2)
    assert differences("alone.h5", "a.h5") == []


def test_the_answer_is_no_worse_than_a_start_outside_the_core():
    problem = "problem.knapsack=random problem.instance=80x5"
    good = solve(problem, "stop.iterations=30")
    saved(" ".join(map(str, good["best_position"])), "start.txt")
    weak = "algorithm.core=2 stop.iterations=0"
    assert solve(problem, weak)["best_value"] < good["best_value"]
    assert solve(problem, weak, "problem.start=start.txt")["best_value"] >= good["best_value"]
    assert json.loads(rookery("eval --json --at start.txt", problem).stdout)["value"] == good["best_value"]


def test_generated_knapsacks_follow_the_recipe():
    text = rookery("generate-knapsack --items 400 --constraints 3 --tightness 0.5 --seed 7").stdout
    assert text != rookery("generate-knapsack -n 400 -m 3 --tightness 0.5").stdout
    assert text == rookery("generate-knapsack -n 400 -m 3 --tightness 0.5 --seed 7").stdout
    knapsack = read_single(numbers_in(text))
    assert knapsack.capacities == [(sum(row) + 1) // 2 for row in knapsack.weights]
    assert all(1 <= min(row) < 20 and 980 < max(row) <= 1000 for row in knapsack.weights)
    extras = [p - sum(column) / 3 for p, *column in zip(knapsack.profits, *knapsack.weights, strict=True)]
    assert -1 < min(extras) < 10
    assert 490 < max(extras) < 500
    assert "--overwrite" in refusal("generate-knapsack -n 4 -m 3 -o", saved("mine"))
    assert Path("k.txt").read_text() == "mine"


def test_small_items_stand_in_for_a_large_one():
    """The relaxation takes a large item and most of another, and none of the small ones that fill the gap."""
    weights = [20000, 20000] + [5] * 6000
    profits = [40000, 39999] + [9] * 6000
    text = f"{len(weights)} 1 0\n{' '.join(map(str, profits + weights))} 39995\n"
    assert pack(saved(text), "algorithm.core=100 -m 4")["best_value"] == 40000 + 9 * 3999


def test_many_items_and_many_constraints():
    for items, constraints, share in ((20000, 10, 0.9999), (40, 3000, 0.7)):
        text = rookery(f"generate-knapsack -n {items} -m {constraints}").stdout
        result = pack(saved(text), "islands.count=2 -m 10")
        read_single(numbers_in(text)).check(result)
        assert result["best_value"] > share * result["bound"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("algorithm.name=pso", "searches real vectors"),
        ("algorithm.penalty=5", "no effect without algorithm.constraints = penalty"),
        ("problem.dimensions=5", "does not go with problem.knapsack"),
        ("problem.goal=minimize", "maximised"),
        ("problem.layout=single", "projects.csv"),
        ("-n many", "algorithm.population"),
    ],
)
def test_settings_that_do_not_suit_a_knapsack_are_refused(words, cause):
    assert cause in refusal("knapsack", PROJECTS, words)
