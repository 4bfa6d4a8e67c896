"""Rank 0 reads the input files, and the other ranks receive them. Each rank runs in a folder of its own."""

import shutil
from pathlib import Path

import pytest
from harness import ON_ONE_CORE, ROOT, c_library, differences, solve, through_shell
from samples import FIRST_COORDINATE

IN_OWN_FOLDER = 'mkdir -p node$rank && cd node$rank && "$@"'
SHORT = f"islands.count=3 stop.iterations=3 {ON_ONE_CORE}"


@pytest.mark.parametrize(
    ("example", "settings"),
    [
        ("curve_fit", "run.toml problem.lower=lower.txt problem.start=start.txt"),
        ("knapsack", "run.toml"),
        ("knapsack", "problem.knapsack=office.csv algorithm.name=binary-pso"),
    ],
)
def test_only_rank_0_needs_the_files(example, settings, monkeypatch):
    shutil.copytree(ROOT / "configs" / example, "node0")
    Path("node0/lower.txt").write_text("0.01\n0.02\n0.03\n")
    Path("node0/start.txt").write_text("1 0.5 0.25\n")
    through_shell(IN_OWN_FOLDER, "run output.file=shared.h5", settings, SHORT, ranks=3)
    monkeypatch.chdir("node0")
    solve(settings, SHORT, "output.file=alone.h5")
    assert differences("shared.h5", "alone.h5") == []


@pytest.mark.parametrize("setting", ["absent.toml", "problem.knapsack=absent.csv"])
def test_a_file_that_rank_0_lacks_ends_all_ranks_with_one_message(setting):
    errors = through_shell(IN_OWN_FOLDER, "run output.file=none", setting, ranks=2, status=2).stderr
    assert errors.count("cannot read") == 1
    assert "MPI_ABORT" not in errors


def test_a_rank_that_names_another_configuration_reads_it():
    for rank in range(2):
        Path(f"run{rank}.toml").write_text(f'seed = {rank}\n[problem]\nname = "sphere"\ndimensions = 2\n')
    errors = through_shell('"$@" run$rank.toml', "run output.file=none", ranks=2, status=2).stderr
    assert "seed = 1, and rank 0 has seed = 0" in errors


@pytest.mark.parametrize("setting", ["problem.data=node$rank/table.csv", "node$rank/run.toml"])
def test_a_rank_that_names_another_table_reads_it_and_must_agree(setting):
    Path("f.hpp").write_text("ROOKERY_FN real objective(Vector x, Table data) { return x[0] * data(0, 0); }")
    for rank in range(2):
        Path(f"node{rank}").mkdir()
        Path(f"node{rank}/run.toml").write_text('problem.data = "table.csv"\n')
        Path(f"node{rank}/table.csv").write_text("1\n2\n")
    run = (
        f"problem.source=f.hpp problem.lower=0 problem.upper=1 problem.dimensions=1 {SHORT} output.file=none"
    )
    through_shell(f'"$@" {setting}', "run", run, ranks=2)
    Path("node1/table.csv").write_text("3\n4\n")
    errors = through_shell(f'"$@" {setting}', "run", run, ranks=2, status=2).stderr
    assert "this one has problem.data" in errors


def test_each_rank_still_checks_its_own_copy_of_a_library():
    for rank in range(2):
        Path(f"node{rank}").mkdir()
        Path("objective.c").write_text(f"{FIRST_COORDINATE}\nint version = {rank};")
        c_library("objective.c", f"node{rank}/objective.so")
    run = "run problem.library=objective.so problem.lower=0 problem.upper=1 problem.dimensions=2"
    errors = through_shell(IN_OWN_FOLDER, run, "output.file=none", ranks=2, status=2).stderr
    assert "this one has problem.library" in errors
