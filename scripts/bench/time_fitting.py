#!/usr/bin/env python3
"""Times `auto`, with its defaults, to known optima: NIST's regressions, the cascaded tanks and a design."""

import argparse
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import program
from regressions import certified_squares, write_million_rows

CONFIGS = Path(__file__).resolve().parents[2] / "configs"
CUBICS = "(b[0] + t * (b[1] + t * (b[2] + t * b[3]))) / (1 + t * (b[4] + t * (b[5] + t * b[6])))"
NIST_MODELS = {
    "BoxBOD": "b[0] * (1 - exp(-b[1] * t))",
    "Chwirut2": "exp(-b[0] * t) / (b[1] + b[2] * t)",
    "DanWood": "b[0] * pow(t, b[1])",
    "ENSO": "b[0] + b[1] * cospi(t / 6) + b[2] * sinpi(t / 6) + b[4] * cospi(2 * t / b[3])"
    " + b[5] * sinpi(2 * t / b[3]) + b[7] * cospi(2 * t / b[6]) + b[8] * sinpi(2 * t / b[6])",
    "Gauss1": "b[0] * exp(-b[1] * t) + b[2] * exp(-square((t - b[3]) / b[4]))"
    " + b[5] * exp(-square((t - b[6]) / b[7]))",
    "Hahn1": CUBICS,
    "Kirby2": "(b[0] + t * (b[1] + t * b[2])) / (1 + t * (b[3] + t * b[4]))",
    "MGH09": "b[0] * t * (t + b[1]) / (t * (t + b[2]) + b[3])",
    "MGH17": "b[0] + b[1] * exp(-t * b[3]) + b[2] * exp(-t * b[4])",
    "Misra1a": "b[0] * (1 - exp(-b[1] * t))",
    "Rat42": "b[0] / (1 + exp(b[1] - b[2] * t))",
    "Thurber": CUBICS,
}
LEAST_SQUARES = """ROOKERY_FN real objective(Vector b, Table data) {{
    real sum = 0;
    for (Index row = 0; row < data.rows(); ++row) {{
        const real t = data(row, 1);
        sum += square(data(row, 0) - ({}));
    }}
    return sum;
}}
"""

Case = tuple[str, float, list[str]]  # A name, the value to reach, and the settings.


def nist_case(name: str, data: Path, folder: Path) -> Case:
    """Each parameter within 10 times its larger start; the certified sum of squares to 6 digits."""
    path = data / "nist" / f"{name}.dat"
    text = path.read_text()
    upper = [10 * max(abs(float(a)), abs(float(b))) for a, b in re.findall(r"b\d = +(\S+) +(\S+)", text)]
    certified = certified_squares(text)
    source = folder / f"{name}.cpp"
    source.write_text(LEAST_SQUARES.format(NIST_MODELS[name]))
    bounds = [f"problem.lower={[-x for x in upper]}", f"problem.upper={upper}"]
    return name, certified * (1 + 5e-7), [f"problem.source={source}", f"problem.data={path}", *bounds]


def million_rows(folder: Path) -> Case:
    squares, _ = write_million_rows(folder / "rows.csv")
    settings = [str(CONFIGS / "curve_fit/run.toml"), f"problem.data={folder / 'rows.csv'}"]
    return "million_rows", squares * (1 + 1e-9), settings


def cases(data: Path, folder: Path, only: list[str]) -> Iterator[Case]:
    measured = [f"problem.data={data / 'tanks/dataBenchmark.csv'}", "problem.constants.level_column=2"]
    found = [
        *(nist_case(name, data, folder) for name in NIST_MODELS),
        ("tanks", 0.40509, [str(CONFIGS / "tanks/run.toml"), *measured]),
        ("vessel", 6059.7144, [str(CONFIGS / "pressure_vessel/run.toml")]),
    ]
    yield from (case for case in found if not only or case[0] in only)
    if not only or "million_rows" in only:
        yield million_rows(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds nist/ and tanks/")
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides, such as compute.backend=cpu")
    parser.add_argument("--program", default=program.DEFAULT)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", action="append", default=[])
    arguments = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, target, settings in cases(arguments.data.resolve(), Path(folder), arguments.only):
            cells = []
            for seed in range(1, arguments.seeds + 1):
                stop = [f"stop.target={target}", "stop.seconds=10", "stop.stall=none", f"seed={seed}"]
                result = program.solve(
                    arguments.program, *settings, "algorithm.name=auto", *stop, *arguments.settings
                )
                reached = result["stop_reason"] == "target"
                cells.append(
                    f"{result['solve_seconds']:.3f} s" if reached else f"missed: {result['best_value']:.7g}"
                )
            print(f"{name:13}{target:<14.7g}" + "".join(f"{cell:22}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
