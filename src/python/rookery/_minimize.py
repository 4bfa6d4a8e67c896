"""Minimises a function."""

import contextlib
from typing import Any

from . import _scipy
from ._display import Display
from ._errors import InputError
from ._job import Job, flattened
from ._objective import Form, set_objective
from ._result import Result
from ._solving import solve
from ._space import space_of
from ._types import FileName, Function, Options


def minimize(
    fun: Function | FileName | None = None,
    bounds: Any = None,
    args: Any = (),
    *scipy_positional: Any,
    x0: Any = None,
    method: str = "auto",
    jac: Function | bool | str | None = None,
    constraints: Any = (),
    integrality: Any = None,
    batch: bool | str = False,
    jit: bool = False,
    workers: int | Function = 1,
    callback: Function | None = None,
    seed: Any = 1,
    comm: Any = None,
    options: Options | None = None,
    disp: bool | None = None,
    overwrite: bool = False,
    **scipy_keywords: Any,
) -> Result:
    """Finds the least value of `fun` within `bounds`.

    Args:
        fun: `fun(x, *args)` returns a number; NaN counts as the worst. It may also be the name of a built-in
            function, the text of an objective file, or the path of one. If `options` names several
            objectives under `problem.objectives`, it returns a number for each.
        bounds: A finite (lower, upper) pair for each coordinate, or a `scipy.optimize.Bounds`.
        args: Further arguments of `fun` and `jac`.
        *scipy_positional: SciPy's `strategy`, `maxiter`, `popsize` and so on, in its order.
        x0: A point, or rows of points, to start from. The result is no worse than any of them.
        method: The algorithm, such as "auto", "cma", "de" or "pso".
        jac: A function that returns the gradient, or True if `fun` returns it after its value.
        constraints: SciPy's `NonlinearConstraint`, `LinearConstraint`, `Bounds` or dictionary, or a list.
        integrality: A flag for each coordinate, which is true if it takes only whole values.
        batch: With True, `fun` gets an array with a point in each row, and returns a value for each. With
            "cuda", that array stays on the GPU, and `fun` takes it with its library's `from_dlpack`.
        jit: Traces `fun`, which must be in NumPy's style, and compiles it into Rookery's kernels.
        workers: The number of processes that call `fun`, -1 for one on each core, or a function like `map`.
        callback: `callback(intermediate_result)` or `callback(x)` follows the run, and stops it by returning
            True or raising `StopIteration`.
        seed: The same seed gives the same result. It may also be a generator of NumPy's.
        comm: An mpi4py communicator, all of whose ranks make this call and share the work.
        options: Any keys of the manual, such as `{"stop.seconds": 5}`.
        disp: True prints the plan, the progress and the result, and False nothing. By default only a terminal
            or a notebook shows the progress.
        overwrite: Lets the file in `options["output.file"]` be replaced.
        **scipy_keywords: Those of `scipy.optimize.differential_evolution`, such as `maxiter` and `tol`.

    Returns:
        The best point, or with several objectives a `front`. Ctrl-C returns the best so far, with `success`
        false.

    Raises:
        InputError: An argument is at fault. An exception in `fun` is raised as it is.
    """
    scipy_keywords = _scipy.by_name(scipy_positional, scipy_keywords)
    fun = scipy_keywords.pop("func", fun)
    by_columns = bool(scipy_keywords.pop("vectorized", False))
    form = Form(fun, args, jac, constraints, batch or by_columns, jit, workers, by_columns)
    if bounds is None and integrality is not None:
        raise InputError("integrality needs bounds")
    space = None if bounds is None else space_of(bounds, integrality)

    job = Job(Display(disp), comm, overwrite, callback=_scipy.step_callback(callback))
    job.set({"algorithm.name": method, "seed": _scipy.seed_of(seed), **(space.keys() if space else {})})
    job.set(_scipy.keys_of(scipy_keywords, method, x0, space))
    job.set(options)
    if job.value_count() > 1 and "algorithm.together" not in dict(flattened(options or {})):
        job.set({"algorithm.together": None})  # SciPy's keywords set it, and a front has one algorithm.

    sample = space.inner_point(job.keys) if space else None
    if sample is not None and job.starts is not None and job.starts[0].shape == sample.shape:
        sample = job.starts[0]
    with contextlib.ExitStack() as resources:
        set_objective(job, form, sample, resources)
        result = solve(job)
    _scipy.judge_maxiter(result, scipy_keywords)
    return result
