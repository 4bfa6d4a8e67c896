"""Gives a job its objective, in whichever form the user has it."""

import contextlib
import functools
import os
from dataclasses import dataclass
from typing import Any

from ._constraints import ByColumns, Constraints, listed
from ._errors import InputError
from ._functions import Gradient, HostFunction, Mapped, Objective, OnGpu, PointByPoint, ValueAndGradient
from ._job import IN_MEMORY, Job
from ._types import Array
from ._workers import Workers

DIFFERENCES = ("2-point", "3-point", "cs")


@dataclass
class Form:
    """The arguments of minimize() that describe its function."""

    fun: Any
    args: Any = ()
    jac: Any = None
    constraints: Any = ()
    batch: bool | str = False
    jit: bool = False
    workers: Any = 1
    by_columns: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.args, tuple | list):
            self.args = () if self.args is None else (self.args,)
        self.args = tuple(self.args)
        self.jac = None if self.jac is False or self.jac in DIFFERENCES else self.jac
        self.constraints = listed(self.constraints)
        if self.batch not in (True, False, "cuda"):
            raise InputError(f"batch must be False, True or 'cuda', not {self.batch!r}")
        if not (self.jac is None or self.jac is True or callable(self.jac)):
            raise InputError(f"jac must be a function or True, not {self.jac!r}")

    def allow_only(self, names: str, reason: str) -> None:
        given = {
            "args": bool(self.args),
            "jac": self.jac is not None,
            "constraints": bool(self.constraints),
            "batch": bool(self.batch),
            "jit": self.jit,
            "workers": self.workers != 1,
        }
        for name, is_given in given.items():
            if is_given and name not in names.split():
                raise InputError(f"{name} cannot be used {reason}")


def set_source(job: Job, text: str, name: str) -> None:
    job.keys["problem.source"] = IN_MEMORY
    job.texts["problem.source"] = f'#line 1 "{name}"\n{text}\n'


def process_count(workers: Any) -> int:
    if not hasattr(workers, "__index__") or not (workers == -1 or workers >= 1):
        raise InputError(
            f"workers must be a count, -1 for every core, or a function like map, not {workers!r}"
        )
    return len(os.sched_getaffinity(0)) if workers == -1 else int(workers)


def host_function(form: Form, objective: Objective, resources: contextlib.ExitStack) -> HostFunction:
    if form.batch:
        return HostFunction(objective.score_batch, objective.width)
    if callable(form.workers):
        return Mapped(objective, functools.partial(form.workers, objective))
    if (count := process_count(form.workers)) > 1:
        return Mapped(objective, resources.enter_context(Workers(objective, count)))
    return PointByPoint(objective)


def set_python_function(job: Job, form: Form, sample: Array, resources: contextlib.ExitStack) -> None:
    function = ByColumns(form.fun) if form.by_columns else form.fun
    gradient = form.jac
    if form.jac is True:
        function = ValueAndGradient(function)
        gradient = function.gradient
    constraints = Constraints(form.constraints, sample[None] if form.batch else sample, form.by_columns)
    has_constraints = constraints.inequalities + constraints.equalities > 0
    objective = Objective(function, form.args, constraints if has_constraints else None, job.value_count())
    if form.jit:
        from ._jit.tracing import trace

        traced = trace(objective, sample)
        set_source(job, traced.source, "traced function")
        job.check = traced.check
        job.set({"problem.data": traced.table})
        return
    job.function = host_function(form, objective, resources)
    job.gradient = gradient and Gradient(gradient, form.args)
    job.keys |= constraints.keys() | {"problem.function": "gradients" if gradient else "values"}


def set_objective(job: Job, form: Form, sample: Array | None, resources: contextlib.ExitStack) -> None:
    """`sample` is a point within the bounds, if they are known. `resources` must last for the run."""
    if isinstance(form.fun, str | os.PathLike):
        form.allow_only("jit", "with a built-in function or an objective file")
        if isinstance(form.fun, str) and "(" in form.fun:
            set_source(job, form.fun, "fun")
        elif isinstance(form.fun, os.PathLike) or "." in form.fun:  # No built-in's name has a dot.
            job.keys["problem.source"] = form.fun
        else:
            job.keys["problem.name"] = form.fun
    elif not callable(form.fun):
        raise InputError(f"fun must be a function, a built-in's name, or an objective file, not {form.fun!r}")
    elif sample is None:
        raise InputError("bounds are missing; give a (lower, upper) pair for each coordinate")
    elif form.batch == "cuda":
        form.allow_only("args batch", "with batch='cuda'; add a penalty to fun, or use jit=True")
        job.gpu_function = OnGpu(form.fun, form.args)
        job.keys["problem.gpu_function"] = True
    else:
        if job.value_count() > 1:
            form.allow_only("args constraints batch jit workers", "with several objectives")
        if form.jit:
            form.allow_only("args constraints jit", "with jit=True, which compiles and differentiates fun")
        elif form.batch:
            form.allow_only("args constraints batch" + " jac" * callable(form.jac), "with batch=True")
        set_python_function(job, form, sample, resources)
