"""Solves a knapsack."""

from typing import Any

import numpy as np

from ._cells import is_missing, one_line
from ._display import Display
from ._errors import InputError
from ._job import Job
from ._result import Result
from ._scipy import seed_of, step_callback
from ._solving import solve
from ._types import Function, Options


def set_rules(job: Job, items: int, least: Any, most: Any, group: Any) -> None:
    """Passes the columns of a sheet, in which None and NaN stand for blank cells."""

    def cells(name: str, column: Any) -> list[Any]:
        given = np.asarray(column, object)
        if given.shape not in ((), (items,)):
            raise InputError(f"{name} has the shape {given.shape}, but there are {items} items")
        return [None if is_missing(cell) else cell for cell in np.broadcast_to(given, items)]

    def numbers(name: str, column: Any, if_blank: Any) -> Any:
        listed = cells(name, column)
        try:
            given = np.array(listed, float)
        except (TypeError, ValueError) as error:
            raise InputError(f"{name} must hold numbers: {error}") from None
        return np.where(np.isnan(given), if_blank, given)

    fewest = numbers("least", least, 0)
    places: dict[str, int] = {}
    labels = ["" if cell is None else one_line(cell).lower() for cell in cells("group", group)]
    groups = [places.setdefault(label, len(places)) if label else -1 for label in labels]
    job.numbers["problem.knapsack.rules"] = np.column_stack(
        [fewest, numbers("most", most, np.maximum(fewest, 1)), groups]
    )
    job.texts |= {"problem.knapsack.groups": "\n".join(places)} if places else {}


def knapsack(
    profits: Any,
    weights: Any,
    capacities: Any,
    *,
    least: Any = None,
    most: Any = None,
    group: Any = None,
    method: str = "auto",
    callback: Function | None = None,
    seed: Any = 1,
    comm: Any = None,
    options: Options | None = None,
    disp: bool | None = None,
    overwrite: bool = False,
) -> Result:
    """Chooses the items with the most profit whose weights fit every capacity.

    Args:
        profits: A number for each item.
        weights: A row for each capacity, with a number for each item. With one capacity it may be one list.
        capacities: A number, or a list of them.
        least: The least quantity of each item, or of all. It is 0 by default, and 1 requires an item.
        most: The largest quantity, which may be infinite. It is 1 by default, or `least` if that is more.
        group: A label for each item, or None. At most one item of each is selected. Case is ignored.
        method: "auto", which proves the optimum where it can and stops by itself, or "binary-pso".

    The other arguments are those of `minimize`.

    Returns:
        A result whose `fun` is the profit, `selected` the indices of the items, and `x` and `quantities` how
        many of each. No selection makes more than its `bound`, and `proved_optimal` says if that is reached.

    Raises:
        Error: The required items do not fit.
    """
    profits = np.asarray(profits, float)
    weights = np.atleast_2d(np.asarray(weights, float))
    capacities = np.atleast_1d(np.asarray(capacities, float))
    if profits.ndim != 1 or capacities.ndim != 1 or weights.shape != (capacities.size, profits.size):
        raise InputError(
            f"weights must have a row for each of the {capacities.size} capacities and a column for each "
            f"of the {profits.size} profits, but the shapes are {profits.shape}, {weights.shape} and "
            f"{capacities.shape}"
        )
    if profits.size == 0 or not np.isfinite(profits).all():
        raise InputError("profits must be one or more finite numbers")
    for name, numbers in (("weights", weights), ("capacities", capacities)):
        if numbers.size == 0 or not (np.isfinite(numbers) & (numbers >= 0)).all():
            raise InputError(f"{name} must be one or more finite numbers, none of which is negative")

    job = Job(Display(disp), comm, overwrite, callback=step_callback(callback))
    job.pass_in_memory("problem.knapsack", np.vstack([np.c_[profits, weights.T], np.r_[0, capacities]]))
    if not (least is None and most is None and group is None):
        set_rules(job, profits.size, least, most, group)
    job.set({"algorithm.name": method, "seed": seed_of(seed)})
    job.set(options)
    return solve(job)
