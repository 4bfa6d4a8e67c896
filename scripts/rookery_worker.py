#!/usr/bin/env python3
"""Serves a Python function to problem.command:  rookery_worker.py FILE.py FUNCTION

The function takes a list of floats, and returns the value, or (value, violation). A script of your own may
instead import this file and call serve().
"""

import os
import runpy
import sys
from collections.abc import Callable
from typing import TextIO

Objective = Callable[[list[float]], float | tuple[float, float]]


def take_stdout() -> TextIO:
    """From here on, whatever else is printed goes to stderr, where it cannot pass for an answer."""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    return answers


def serve(function: Objective, answers: TextIO | None = None) -> None:
    answers = answers or take_stdout()
    for line in sys.stdin:
        result = function([float(word) for word in line.split()])
        print(*map(float, result if isinstance(result, tuple | list) else [result]), file=answers, flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    stdout = take_stdout()
    sys.path.insert(0, os.path.dirname(os.path.abspath(sys.argv[1])))
    serve(runpy.run_path(sys.argv[1])[sys.argv[2]], stdout)
