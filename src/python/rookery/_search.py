"""Ask and tell, for those who must score the points themselves."""

import weakref
from typing import Any

import numpy as np

from ._display import Display
from ._errors import InputError
from ._functions import HostFunction, as_rows
from ._job import Job
from ._result import Result, progress_of
from ._scipy import seed_of, starts_of
from ._solving import Background, Outcome, conclude
from ._space import space_of
from ._types import Array, Options


class Search:
    """A search whose points you score yourself. With the same seed it takes the same course as `minimize`.

        search = rookery.Search(bounds)
        while not search.done:
            search.tell([fun(x) for x in search.ask()])
        print(search.result().x)

    The arguments are those of `minimize`. For constraints, set `problem.inequalities` and
    `problem.equalities` in `options`, and for several objectives `problem.objectives`.
    """

    def __init__(
        self,
        bounds: Any,
        method: str = "auto",
        seed: Any = 1,
        options: Options | None = None,
        *,
        x0: Any = None,
        integrality: Any = None,
        overwrite: bool = False,
    ) -> None:
        space = space_of(bounds, integrality)
        self._job = job = Job(Display(False), overwrite=overwrite)
        job.set({"algorithm.name": method, "seed": seed_of(seed), **space.keys()})
        job.set({"problem.start": starts_of(x0, None, space)})
        job.set({"problem.function": "values"})
        job.set(options)
        self._width = job.value_count() + sum(
            int(job.keys.get(f"problem.{kind}") or 0) for kind in ("inequalities", "equalities")
        )
        self._points: Array = np.empty((0, len(space.lower)))
        self._result: Result | None = None
        self._is_waiting = True
        self._tells = 0

        # The run's thread must not refer to this object, so that dropping it ends the run.
        self._background = background = Background()
        job.function = HostFunction(background.ask_owner, self._width)
        background.start(job)
        self._end = weakref.finalize(self, background.end)
        self._await_points()

    @property
    def done(self) -> bool:
        """Whether a rule for stopping has ended the search."""
        self._await_points()
        return self._result is not None

    def ask(self) -> Array:
        """Returns the points to score next, one in each row. Their number varies, and is 0 at the end."""
        self._await_points()
        return self._points.copy()

    def tell(self, values: Any) -> None:
        """Takes a value for each point of `ask`, in order. NaN marks a point that has failed.

        With constraints or several objectives, each point has a row: its values, then each g <= 0, and then
        each h = 0.
        """
        if self.done:
            if np.size(values) > 0:
                raise InputError("the search is done, and has asked for no points")
            return
        rows = as_rows(values, len(self._points), self._width, "tell()")
        self._is_waiting = True
        self._tells += 1
        self._background.reply(rows.copy())
        self._await_points()

    def result(self) -> Result:
        """Returns the best point so far. Until the search is done, `nit` counts the calls of `tell`."""
        self._await_points()
        if self._result is None and self._job.value_count() > 1:
            raise InputError(
                "a front is known only once the search is done; close() ends it, and returns the front"
            )
        return self._best_so_far() if self._result is None else self._result

    def close(self) -> Result:
        """Ends the search, writes its output file if it has one, and returns the whole result."""
        if not self.done:
            self._background.stop()
            self._finish(self._background.outcome())
        return self.result()

    def __enter__(self) -> "Search":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _best_so_far(self) -> Result:
        best = self._background.session.best_answer()
        result = progress_of(
            best["best_position"], best["best_value"], best["feasible"], self._tells, best["evaluations"]
        )
        result.update(best)
        return result

    def _await_points(self) -> None:
        if not self._is_waiting:
            return
        request = self._background.next_request()
        self._is_waiting = False
        if isinstance(request, Outcome):
            self._finish(request)
        else:
            (self._points,) = request

    def _finish(self, outcome: Outcome) -> None:
        self._end()
        self._points = self._points[:0]
        # If the run has failed, this stays, and the exception is raised once.
        self._result = self._best_so_far()
        self._result = conclude(self._job, outcome)
