"""Coordinates that are one of some words or numbers, or a multiple of a step."""

import json
from pathlib import Path

import pytest
from harness import ROOT, csv_rows, refusal, rookery, solve

SPACE = """
[problem]
names = ["gauge", "metal", "depth"]
lower = [0, 0, 0.05]
upper = [0, 0, 0.72]
choices = { gauge = [2.5, 0.8, 10], metal = ["tin", "=cast iron", "$(lead)"] }
steps = { depth = 0.1 }
"""


def simulator():
    Path("deck.tpl").write_text("{gauge}|{metal}|{depth}")
    Path("sim.sh").write_text(
        'cat deck >> "$ROOKERY_FOLDER/decks"; echo >> "$ROOKERY_FOLDER/decks"\n'
        "awk -F'|' '{print ($1 - 2)^2 + ($2 != \"=cast iron\") + ($3 - 0.33)^2}' deck\n"
    )
    Path("run.toml").write_text(SPACE + 'command = ["sh", "sim.sh"]\ntemplate = "deck.tpl"\n')
    return "run.toml compute.threads=1"


def test_a_simulator_gets_every_word_and_value_exactly_and_the_result_gives_the_word():
    result = solve(
        simulator(), "algorithm.name=de problem.cache=true islands.restart=1 stop.seconds=60 output.file=a.h5"
    )
    assert sorted(Path("decks").read_text().splitlines()) == sorted(
        f"{gauge}|{metal}|0.{tenths}"
        for gauge in ("0.8", "2.5", "10")
        for metal in ("tin", "=cast iron", "$(lead)")
        for tenths in range(1, 8)
    )
    assert (result["stop_reason"], result["at_bounds"]) == ("exhausted", [])
    assert (result["best_position"], result["choices"]) == ([2.5, 1, 0.3], {"metal": "=cast iron"})
    assert "  metal        =cast iron\n" in rookery("show a.h5").stdout


def test_starts_and_single_points_are_given_as_values():
    Path("start.txt").write_text("2.5 1 0.3\n")
    result = solve(simulator(), "problem.start=start.txt algorithm.population=2 stop.iterations=0")
    assert result["best_position"] == [2.5, 1, 0.3]
    assert (
        json.loads(rookery("eval --json --at start.txt", simulator()).stdout)["value"] == result["best_value"]
    )
    Path("start.txt").write_text("2.5 1 0.33\n")
    assert "start.txt:1: depth cannot be 0.33" in refusal("run", simulator(), "problem.start=start.txt")
    Path("start.txt").write_text("2.5 1 0.3\n2.5 brass 0.3\n")
    assert 'start.txt:2: "brass" in column 1' in refusal("run", simulator(), "problem.start=start.txt")
    Path("start.txt").write_text("gauge,metal,depth\n2.5,=cast iron,0.3\n")
    assert (
        json.loads(rookery("eval --json --at start.txt", simulator()).stdout)["value"] == result["best_value"]
    )


def test_bounds_that_leave_out_the_choices_are_refused():
    cause = "problem.lower has 2 numbers, but problem.names has 3 names"
    assert cause in refusal("run", simulator(), "problem.lower=[0,0]")


def test_a_study_writes_the_word_as_text():
    simulator()
    Path("start.txt").write_text("2.5 1 0.3\n")
    rookery(
        "study run.toml study.seeds=1 study.output=s.csv",
        "problem.start=start.txt algorithm.population=2 stop.iterations=0",
    )
    (row,) = csv_rows("s.csv")
    assert (row["gauge"], row["metal"], row["depth"]) == ("2.5", "'=cast iron", "0.3")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("problem.choices.width=1,2", "not in problem.names"),
        ("problem.choices.metal=tin,tin", "comes twice"),
        ("problem.choices.gauge=[1,nan]", "finite"),
        ("problem.steps.gauge=1", "has choices too"),
        ("problem.steps.depth=0", "above 0"),
        ("problem.steps.depth=0.8", "hold no multiple"),
        ("problem.steps.depth=1e-300", "too fine"),
        ("problem.integers=gauge", "problem.integers too"),
    ],
)
def test_a_faulty_list_or_step_is_refused(setting, cause):
    assert cause in refusal("run", simulator(), setting)


def test_the_welded_beam_is_found_whatever_the_place_of_its_material():
    folder = ROOT / "configs" / "welded_beam"
    result = solve(folder / "run.toml", "compute.threads=1")
    assert (result["choices"], result["best_position"][2:4]) == ({"material": "steel"}, [8.25, 0.25])
    Path("model.cpp").write_text(
        (folder / "model.cpp").read_text().replace("[int(x[4])]", "[int(x[4] + 2) % 4]")
    )
    moved = solve(folder / "run.toml", "problem.source=model.cpp compute.threads=1")
    assert moved["best_position"][4] == 2
    assert moved["best_value"] == pytest.approx(result["best_value"], rel=1e-9)
