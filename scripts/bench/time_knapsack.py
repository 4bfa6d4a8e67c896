#!/usr/bin/env python3
"""Runs `binary-pso`, with its defaults, on public knapsacks until their best known values."""

import argparse
import statistics
from pathlib import Path

import program
from knapsack_sets import Case, Knapsack, public_set

SECONDS = {"mknap1": 1, "mknap2": 1, "mknapcb1": 1, "mknapcb5": 10, "mknapcb9": 10, "gk": 10}


def highs_profit(knapsack: Knapsack, seconds: float) -> float:
    import highspy

    highs = highspy.Highs()
    for option, value in {
        "output_flag": False,
        "threads": 1,
        "time_limit": seconds,
        "mip_rel_gap": 0.0,
    }.items():
        highs.setOptionValue(option, value)
    taken = [highs.addBinary(obj=-float(profit)) for profit in knapsack.profits]
    for row, capacity in zip(knapsack.weights, knapsack.capacities, strict=True):
        highs.addRow(0, float(capacity), len(taken), range(len(taken)), [float(weight) for weight in row])
    highs.run()
    return -float(highs.getObjectiveValue())


def per_cent_below(case: Case, profit: float) -> float:
    return 100 * (case.best_known - profit) / case.best_known


def run_set(name: str, arguments: argparse.Namespace) -> None:
    cases = public_set(arguments.data / "knapsack", name)
    every = 5 if name in ("mknapcb5", "mknapcb9") else 1
    seconds = float(SECONDS[name])
    gaps, times = [], []
    for title, case in list(cases.items())[::every]:
        if arguments.instances and title not in arguments.instances:
            continue
        line = f"{title:14}"
        for seed in range(1, arguments.seeds + 1):
            rules = f"seed={seed} stop.seconds={seconds} stop.target={case.best_known}".split()
            result = program.solve(arguments.program, *case.settings, *rules, *arguments.settings)
            case.knapsack.check(result)
            gaps.append(per_cent_below(case, result["best_value"]))
            times.append(result["solve_seconds"])
            line += f"{gaps[-1]:10.4f} % in {times[-1]:6.3f} s"
        if arguments.highs:
            line += f"    HiGHS {per_cent_below(case, highs_profit(case.knapsack, seconds)):.4f} %"
        print(line, flush=True)
    if gaps:
        reached = f"{sum(gap <= 0 for gap in gaps)} of {len(gaps)} reached"
        print(f"{name}: mean {statistics.mean(gaps):.4f} %, {reached}, longest {max(times):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds knapsack/")
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides, such as compute.backend=cpu")
    parser.add_argument("--program", default=program.DEFAULT)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--sets", nargs="+", choices=SECONDS, default=SECONDS)
    parser.add_argument("--instances", nargs="+", help="only these, such as gk11 or mknapcb9#10")
    parser.add_argument("--highs", action="store_true", help="give HiGHS the same time, on one thread")
    arguments = parser.parse_intermixed_args()
    for name in arguments.sets:
        run_set(name, arguments)


if __name__ == "__main__":
    main()
