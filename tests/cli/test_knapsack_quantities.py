"""Sheets with quantities and groups, and knapsacks under `auto`."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from harness import ROOT, differences, evaluate, refusal, rookery, shown, solve
from time_exact_knapsack import Sheet

AUTO = "algorithm.name=auto"
OFFICE = ROOT / "configs/knapsack/office.csv"
HARD = "problem.knapsack=random problem.instance=120x10 problem.exact_steps=200000000"
FEW = "islands.count=1 algorithm.population=2 algorithm.swaps=4"


def sheet_file(text):
    Path("k.csv").write_text(text)
    return "problem.knapsack=k.csv"


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_exact_search_and_the_swarm_equal_brute_force(seed):
    sheet = Sheet.drawn(seed, items=7, budgets=seed % 3 + 1)
    sheet.most = sheet.most.clip(max=3)
    sheet.capacities = sheet.weights @ (sheet.least + sheet.most) // 2
    sheet.groups[:3] = sheet.least[:3] == 0
    every = np.array(list(itertools.product(*(range(most + 1) for most in sheet.most))))
    best = max(sheet.profits @ quantities for quantities in every if sheet.allows(quantities))
    for method in (AUTO, "stop.iterations=20 islands.count=4"):
        result = solve(sheet_file(sheet.text()), method)
        quantities = np.array(result["quantities"])
        assert sheet.allows(quantities)
        assert result["best_value"] == sheet.profits @ quantities == best <= result["bound"]
        assert result["loads"] == (sheet.weights @ quantities).tolist()
        assert result["best_position"] == result["quantities"]
        assert result["selected"] == np.flatnonzero(quantities).tolist()


def test_an_answer_prints_its_quantities_and_its_proof_and_keeps_them():
    printed = rookery("knapsack", OFFICE, AUTO, "output.file=a.h5").stdout
    assert "  Laptop \N{MULTIPLICATION SIGN} 7\n" in printed
    assert "proved" in printed
    assert rookery("show a.h5").stdout.startswith(printed[: printed.index("iterations")])
    assert "proved optimal, and is left" in rookery("resume a.h5 stop.iterations=9").stderr
    result = shown("a.h5")
    assert (result["stop_reason"], result["proved_optimal"], result["iterations"]) == ("optimal", True, 0)
    assert evaluate(result["quantities"], ("problem.knapsack", OFFICE)) == result["best_value"]
    assert AUTO in rookery("knapsack", OFFICE, "output.file=none stop.iterations=1").stderr


def test_a_start_holds_quantities():
    Path("start.txt").write_text("5 1")
    sheet = sheet_file("name,profit,kg,least,most\na,3,2,1,9\nb,1,1,,\ncapacity,,11,,\n")
    words = "problem.start=start.txt algorithm.constraints=penalty islands.count=1 algorithm.population=1"
    assert solve(sheet, words, "stop.iterations=0")["quantities"] == [5, 1]
    Path("start.txt").write_text("0 1")
    assert "outside its bounds" in refusal("run", sheet, words)


@pytest.mark.parametrize(
    ("rows", "status", "cause"),
    [
        ("a,5,1,6,2,,\nb,5,1,6,,,", 3, '12 of the budget "kg", whose capacity is 10'),
        ("a,5,1,1,1,,x\nb,5,1,1,1,,X", 3, 'the items "a" and "b" are both required, but the group "x"'),
        ("a,5,1,1,3,2,", 2, '"a" has least = 3, which is above most = 2'),
        ("a,5,1,1,,2.5,", 2, '"a" has most = 2.5, but a quantity is a whole number'),
        ("a,5,1,1,-1,,", 2, '"a" has least = -1'),
        ("a,5,1,1,,many,", 2, '"many" in column 5 "most" is not a number'),
        ("a,5,0,,,inf,", 2, '"a" could be taken over'),
        ("a,5,0,,,5000,x\nb,5,1,1,,,x", 2, '"a" shares a group'),
    ],
)
def test_rules_that_cannot_be_met_are_named(rows, status, cause):
    sheet = sheet_file(f"name,profit,cost,kg,least,most,group\n{rows}\ncapacity,,99,10,,,\n")
    assert cause in rookery("run output.file=none", sheet, status=status).stderr


@pytest.mark.parametrize(
    ("rows", "quantities"),
    [("a,-5,1,2,4\nb,3,1,1,1", [2, 1]), ("a,5,3,,inf\nb,3,2,,inf", [2, 2]), ("a,0.1,0.1,3,inf", [100])],
    ids=["nothing to decide", "no limit", "decimals"],
)
def test_edge_cases_are_proved(rows, quantities):
    result = solve(sheet_file(f"name,profit,kg,least,most\n{rows}\ncapacity,,10\n"), AUTO)
    assert (result["quantities"], result["stop_reason"]) == (quantities, "optimal")


def test_without_a_proof_the_swarm_goes_on_from_the_exact_search_and_settles():
    first = solve(HARD, AUTO, FEW, "stop.iterations=0")
    assert (
        first["best_value"] > solve(HARD, AUTO, FEW, "stop.iterations=0 problem.exact_steps=0")["best_value"]
    )
    result = solve(HARD, AUTO, FEW)
    assert (result["stop_reason"], result["proved_optimal"]) == ("settled", False)
    assert first["best_value"] <= result["best_value"] < result["bound"]
    assert "algorithm.name = auto" in refusal("run", HARD)


def test_auto_keeps_its_bits_on_any_ranks_and_across_a_resume():
    words = [sheet_file(Sheet.drawn(1).text()), AUTO, "problem.exact_steps=50000000"]
    solve(*words, "stop.iterations=40 output.file=whole.h5")
    solve(*words, "stop.iterations=13 output.file=parts.h5", ranks=3)
    solve(*words, "stop.iterations=21 output.file=parts.h5 --resume")
    Path("k.csv").unlink()
    rookery("resume parts.h5 stop.iterations=40", ranks=2)
    assert differences("whole.h5", "parts.h5") == []
