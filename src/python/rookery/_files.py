"""Runs, resumes and loads the files of the `rookery` command."""

import contextlib
import os
from typing import Any

import numpy as np

from . import _core
from ._display import Display
from ._errors import InputError
from ._job import Job
from ._objective import Form, set_objective
from ._result import Result, result_of
from ._scipy import step_callback
from ._solving import solve
from ._types import FileName, Function, Options


def run(
    config: FileName | None = None,
    options: Options | None = None,
    *,
    callback: Function | None = None,
    comm: Any = None,
    disp: bool | None = None,
    overwrite: bool = False,
    resume: bool = False,
) -> Result:
    """Does what `rookery run` does, but writes a file only if `output.file` is set.

    Args:
        config: A TOML file, or None if `options` holds every key.
        resume: Goes on from `output.file` if that exists.

    The other arguments are those of `minimize`.
    """
    job = Job(
        Display(disp), comm, overwrite, resume, os.fspath(config or ""), callback=step_callback(callback)
    )
    job.set(options)
    return solve(job)


def resume(
    path: FileName,
    options: Options | None = None,
    *,
    fun: Function | None = None,
    args: Any = (),
    jac: Function | bool | None = None,
    constraints: Any = (),
    batch: bool | str = False,
    workers: int | Function = 1,
    callback: Function | None = None,
    comm: Any = None,
    disp: bool | None = None,
    overwrite: bool = False,
) -> Result:
    """Goes on with a saved run, and saves it again.

    `options` may change its `stop`, `compute` and `output` keys. A file holds its objective, even one that
    was traced, unless that is a Python function. Then pass `fun` again, with the arguments that
    `minimize` had for it.
    """
    job = Job(Display(disp), comm, overwrite, saved_file=os.fspath(path), callback=step_callback(callback))
    job.set(options)
    if job.numbers or job.starts is not None:
        raise InputError(
            "a saved run goes on with its own data, bounds and starts; leave them out of options"
        )
    with contextlib.ExitStack() as resources:
        if fun is not None:
            saved = load(path)
            sample = np.asarray(saved.x, float)
            if "front" in saved:
                job.saved_value_count = len(saved.front.objectives)
            set_objective(job, Form(fun, args, jac, constraints, batch, workers=workers), sample, resources)
        return solve(job)


def load(path: FileName) -> Result:
    """Returns the result in a saved run's file. It runs none of the code that the file holds."""
    return result_of(_core.load(os.fspath(path)), [])
