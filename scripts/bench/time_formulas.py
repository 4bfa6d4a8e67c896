#!/usr/bin/env python3
"""Times `rookery fit`, with no bounds and no starts, on NIST's regressions and on a million rows.

Each run stops by itself. For NIST it gives the digits of the certified sum of squares that are reached, and
the digits of the certified standard errors that are reproduced at the certified point.
"""

import argparse
import re
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import program
from regressions import certified_squares, write_million_rows

CUBICS = "(b1 + b2*x + b3*x^2 + b4*x^3) / (1 + b5*x + b6*x^2 + b7*x^3)"
NIST = {
    "BoxBOD": "b1 * (1 - exp(-b2*x))",
    "Chwirut2": "exp(-b1*x) / (b2 + b3*x)",
    "DanWood": "b1 * x^b2",
    "ENSO": "b1 + b2*cos(2*pi*x/12) + b3*sin(2*pi*x/12) + b5*cos(2*pi*x/b4) + b6*sin(2*pi*x/b4)"
    " + b8*cos(2*pi*x/b7) + b9*sin(2*pi*x/b7)",
    "Gauss1": "b1*exp(-b2*x) + b3*exp(-(x - b4)^2 / b5^2) + b6*exp(-(x - b7)^2 / b8^2)",
    "Hahn1": CUBICS,
    "Kirby2": "(b1 + b2*x + b3*x^2) / (1 + b4*x + b5*x^2)",
    "MGH09": "b1 * (x^2 + x*b2) / (x^2 + x*b3 + b4)",
    "MGH17": "b1 + b2*exp(-x*b4) + b3*exp(-x*b5)",
    "Misra1a": "b1 * (1 - exp(-b2*x))",
    "Rat42": "b1 / (1 + exp(b2 - b3*x))",
    "Thurber": CUBICS,
}


def digits(found: Any, certified: Any) -> float:
    """The fewest digits that agree, of the 11 that are certified."""
    errors = np.abs(np.array(found, dtype=float) / certified - 1)
    return float(-np.log10(np.max(np.nan_to_num(errors, nan=1), initial=1e-11)))


class Regression:
    def __init__(self, name: str, data: Path) -> None:
        path = data / "nist" / f"{name}.dat"
        text = path.read_text()
        self.words = [path, f"y = {NIST[name]}", "problem.header=y,x", "problem.lines=61.."]
        self.squares = certified_squares(text)
        rows = re.findall(r"(b\d) = +\S+ +\S+ +(\S+) +(\S+)", text)
        self.values = {parameter: value for parameter, value, _ in rows}
        self.errors = {parameter: float(error) for parameter, _, error in rows}

    def digits_of_errors(self, rookery: str, folder: Path, *settings: str) -> float:
        names = list(dict.fromkeys(re.findall(r"b\d", str(self.words[1]))))
        (folder / "start.txt").write_text(" ".join(self.values[name] for name in names))
        there = ["algorithm.name=hopping", "islands.count=1", "stop.iterations=0"]
        result = fit(rookery, *self.words, f"problem.start={folder / 'start.txt'}", *there, *settings)
        return digits(result["standard_errors"], [self.errors[name] for name in names])


def fit(rookery: str, *words: object) -> Any:
    return program.json_of(rookery, "fit", "--quiet", *words, "output.file=none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds nist/")
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides, such as compute.backend=cpu")
    parser.add_argument("--program", default=program.DEFAULT)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", action="append", choices=[*NIST, "million_rows"])
    arguments = parser.parse_intermixed_args()

    def report(name: str, words: list[Any], squares: float) -> Any:
        print(f"{name:13}", end="")
        for seed in range(1, arguments.seeds + 1):
            result = fit(arguments.program, *words, f"seed={seed}", *arguments.settings)
            print(
                f"{digits(result['best_value'], squares):4.1f} digits in {result['solve_seconds']:6.3f} s   ",
                end="",
            )
        return result

    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.only or [*NIST, "million_rows"]:
            if name in NIST:
                problem = Regression(name, arguments.data.resolve())
                report(name, problem.words, problem.squares)
                agreed = problem.digits_of_errors(arguments.program, Path(folder), *arguments.settings)
            else:
                path = Path(folder, "rows.csv")
                squares, errors = write_million_rows(path)
                words = [path, "y = amplitude * exp(-rate * t) + offset"]
                agreed = digits(report(name, words, squares)["standard_errors"], errors)
            print(f"errors to {agreed:.1f} digits", flush=True)


if __name__ == "__main__":
    main()
