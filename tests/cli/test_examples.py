"""Every example in configs/ runs, on fewer islands, to the answer that it was made from."""

import pytest
from harness import ROOT, c_library, public_data, solve

CONFIGS = ROOT / "configs"
FEW = "islands.count=4"
ANSWERS = {
    "curve_fit": (FEW, [5, 0.7, 1], 0.01),
    "tanks": (FEW, [0.045, 0.06, 0.05, 0.01, 5, 4], 0.02),
    "ode_fit": (FEW, [1.1, 0.4, 0.1, 0.4, 10, 5], 0.02),
    "pressure_vessel": (FEW, [13, 7, 42.098446, 176.636596], 1e-7),
    "python_function": ("", [3, 0.5], 1e-5),
    "host_library": ("", [0.557, 45.4], 0.01),
}


@pytest.mark.parametrize(
    "example",
    sorted({*CONFIGS.rglob("*.toml")} - {*CONFIGS.glob("studies/*")}),
    ids=lambda path: str(path.relative_to(CONFIGS)),
)
def test_each_example_runs(example):
    name = example.parent.name
    library = [c_library(example.with_name("cannon.c"))] if name == "host_library" else []
    if name not in ANSWERS:
        iterations = 0 if name == "simulator" else 3  # It starts an interpreter for each point.
        assert solve(example, f"stop.iterations={iterations}")["feasible"]
        return
    settings, answer, tolerance = ANSWERS[name]
    assert solve(example, settings, *library)["best_position"] == pytest.approx(answer, rel=tolerance)


def test_the_measured_tanks_are_fitted():
    data = ("problem.data", public_data("tanks/dataBenchmark.csv"))
    budget = "problem.constants.level_column=2 stop.target=0.40509 stop.iterations=3000 stop.stall=none"
    assert solve(CONFIGS / "tanks/run.toml", data, FEW, budget)["stop_reason"] == "target"
