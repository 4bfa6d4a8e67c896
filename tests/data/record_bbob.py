"""Prints bbob_values.txt, from the package coco-experiment."""

import random
from importlib.metadata import version

import cocoex

# Each is an instance, the dimensions, and how far from 0 the point may lie. The box ends at 5.
CASES = [(1, 2, 5), (2, 3, 7), (15, 9, 5), (76, 40, 5)]

draws = random.Random(1)
print(f"# Values of coco-experiment {version('coco-experiment')}, written by record_bbob.py.")
print("# function, instance, dimensions, optimum, value, point")
for function in range(1, 25):
    for instance, dimensions, reach in CASES:
        problem = cocoex.BareProblem("bbob", function, dimensions, instance)
        point = [round(draws.uniform(-reach, reach), 2) for _ in range(dimensions)]
        print(function, instance, dimensions, problem.best_value(), problem(point), *point)
    problem = cocoex.BareProblem("bbob", function, 5, 3)
    near_optimum = [round(float(x) + draws.uniform(-0.03, 0.03), 4) for x in problem.best_parameter()]
    print(function, 3, 5, problem.best_value(), problem(near_optimum), *near_optimum)
