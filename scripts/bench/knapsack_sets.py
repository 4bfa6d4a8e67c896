"""Reads the public knapsacks, and checks answers exactly, with none of Rookery's code."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

Number = int | Fraction


@dataclass
class Knapsack:
    profits: list[Number]
    weights: list[list[Number]]  # A row for each constraint.
    capacities: list[Number]

    def check(self, result: Any) -> None:
        """Raises ValueError unless the result's items fit, and its sums and bound are right."""
        chosen = result["selected"]
        loads = [sum(row[item] for item in chosen) for row in self.weights]
        facts = {
            "items": chosen == sorted(set(chosen)) and all(0 <= item < len(self.profits) for item in chosen),
            "fit": all(load <= capacity for load, capacity in zip(loads, self.capacities, strict=True)),
            "profit": result["best_value"] == float(sum(self.profits[item] for item in chosen)),
            "loads": result["loads"] == [float(load) for load in loads],
            "capacities": result["capacities"] == [float(capacity) for capacity in self.capacities],
            "bound": result["bound"] >= result["best_value"],
        }
        if wrong := [name for name, holds in facts.items() if not holds]:
            raise ValueError(f"the answer is wrong in: {', '.join(wrong)}")


@dataclass
class Case:
    settings: list[str]
    knapsack: Knapsack
    best_known: float


def numbers_in(text: str) -> Iterator[Number]:
    return (int(word) if word.isdigit() else Fraction(word) for word in text.split())


def take(numbers: Iterator[Number], count: Number) -> list[Number]:
    return [next(numbers) for _ in range(int(count))]


def read_single(numbers: Iterator[Number]) -> Knapsack:
    items, constraints, _ = take(numbers, 3)
    profits = take(numbers, items)
    return Knapsack(
        profits, [take(numbers, items) for _ in range(int(constraints))], take(numbers, constraints)
    )


def read_sac94(numbers: Iterator[Number]) -> Knapsack:
    constraints, items = take(numbers, 2)
    profits, capacities = take(numbers, items), take(numbers, constraints)
    return Knapsack(profits, [take(numbers, items) for _ in range(int(constraints))], capacities)


def public_set(folder: Path, name: str) -> dict[str, Case]:
    """`name` is gk, or a file of the OR-Library such as mknapcb1. `folder` holds best_known.csv."""
    with (folder / "best_known.csv").open() as file:
        best = {row["instance"]: float(row["best_known"]) for row in csv.DictReader(file)}
    if name == "gk":
        return {
            path.stem: Case(
                [f"problem.knapsack={path}"], read_single(numbers_in(path.read_text())), best[path.stem]
            )
            for path in sorted((folder / "gk").iterdir())
        }
    path = folder / "orlib" / f"{name}.txt"
    found = []
    if name == "mknap2":
        for title, block in re.findall(r"problem (\w+)\.DAT\s+\++([\d\s]+)", path.read_text()):
            found.append((title.lower(), read_sac94(numbers_in(block))))
    else:
        numbers = numbers_in(path.read_text())
        for k in range(int(next(numbers))):
            knapsack = read_single(numbers)
            title = (
                f"OR{len(knapsack.weights)}x{len(knapsack.profits)}-{0.25 * (k // 10 + 1):.2f}_{k % 10 + 1}"
            )
            found.append((f"mknap1#{k}" if name == "mknap1" else title, knapsack))
    return {
        f"{name}#{k}": Case([f"problem.knapsack={path}", f"problem.instance={k}"], knapsack, best[title])
        for k, (title, knapsack) in enumerate(found)
    }
