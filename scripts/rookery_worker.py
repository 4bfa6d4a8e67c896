#!/usr/bin/env python3
"""Serves a Python function to problem.command:  rookery_worker.py [--numpy] FILE.py FUNCTION

The function takes a list of floats, or with --numpy a NumPy array. It returns the value, or
(value, violation); either number may be an array of one element. If it raises an exception, that point
fails and the next one is served. A script of your own may instead import this file and call serve().
With problem.inequalities or problem.equalities it returns (value, g, h), where g and h may be lists.
With problem.objectives it returns a list of their values in place of the one value.

A further parameter of the function that has the name of one of problem.constants gets that number, and
one that is called `table` gets the path of problem.data.
"""

import functools
import inspect
import os
import runpy
import sys
import traceback
from collections.abc import Callable
from typing import Any, TextIO

Objective = Callable[[Any], Any]

LONGEST_REASON = 200


def take_stdout() -> TextIO:
    """From here on, whatever else is printed goes to stderr, where it cannot pass for an answer."""
    answers = os.fdopen(os.dup(1), "w", errors="backslashreplace")
    os.dup2(2, 1)
    return answers


def as_number(result: Any) -> float:
    if not hasattr(result, "flat"):
        return float(result)
    if result.size != 1:
        raise ValueError(f"the function returned an array of {result.size} elements in place of one number")
    return float(result.flat[0])


def numbers_in(part: Any) -> list[Any]:
    return list(part) if isinstance(part, tuple | list) else list(getattr(part, "flat", [part]))


def with_settings(function: Objective) -> Objective:
    """Binds the constants and the table's path to the parameters that ask for them."""
    prefix = "ROOKERY_CONSTANT_"
    settings: dict[str, Any] = {"table": os.environ["ROOKERY_TABLE"]} if "ROOKERY_TABLE" in os.environ else {}
    settings |= {
        key.removeprefix(prefix): float(os.environ[key]) for key in os.environ if key.startswith(prefix)
    }
    if not settings:
        return function
    try:
        names = list(inspect.signature(function).parameters)[1:]
    except ValueError:  # A compiled function may have no signature.
        return function
    return functools.partial(function, **{name: settings[name] for name in names if name in settings})


def answer_to(function: Objective, point: Any) -> str:
    result = function(point)
    parts = result if isinstance(result, tuple | list) else [result]
    if "ROOKERY_CONSTRAINTS" in os.environ or "ROOKERY_OBJECTIVES" in os.environ:
        parts = [number for part in parts for number in numbers_in(part)]
    return " ".join(str(as_number(part)) for part in parts)


def serve(function: Objective, answers: TextIO | None = None, *, numpy: bool = False) -> None:
    """Answers each line of stdin. At the end of the input it exits with status 1 if any point has failed."""
    answers = answers or take_stdout()
    function = with_settings(function)
    make_point: Callable[[list[float]], Any] = list
    if numpy:
        from numpy import array

        make_point = array
    has_failed = False
    for line in sys.stdin:
        point = make_point([float(word) for word in line.split()])
        try:
            answer = answer_to(function, point)
        except Exception as error:
            has_failed = True
            # Rookery reads the end of stderr as soon as it has the answer, so the traceback goes out first.
            traceback.print_exc()
            sys.stderr.flush()
            reason = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
            answer = f"failed {reason[:LONGEST_REASON]}"
        print(answer, file=answers, flush=True)
    if has_failed:
        sys.exit(1)


def main() -> None:
    words = [word for word in sys.argv[1:] if word != "--numpy"]
    if len(words) != 2:
        sys.exit(__doc__)
    numpy = "--numpy" in sys.argv[1:]
    path, name = words
    answers = take_stdout()
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    function = runpy.run_path(path).get(name)
    if not callable(function):
        sys.exit(f"rookery_worker.py: {path} has no function named {name}")
    serve(function, answers, numpy=numpy)


if __name__ == "__main__":
    main()
