"""A job is everything that one run is given. The extension module reads its attributes."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._display import Display
from ._errors import InputError
from ._functions import HostFunction
from ._scipy_names import refuse_scipy_name
from ._table_options import table_options
from ._tables import as_table
from ._types import Array, Options

# It stands where the name of a file would, for numbers or text that are passed in memory.
IN_MEMORY = "(in memory)"

# Longer lists are passed as arrays, so that the saved configuration stays short.
MOST_LISTED = 1000
COORDINATE_KEYS = {f"problem.{name}" for name in ("lower", "upper", "start_lower", "start_upper", "shift")}

# It takes the best point, its value, whether it is feasible, and the iterations and evaluations so far.
StepCallback = Callable[[Array, float, bool, int, int], bool]


def as_toml(key: str, value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, str | os.PathLike):
        return json.dumps(os.fspath(value), ensure_ascii=False)
    if isinstance(value, list | tuple | range):
        return f"[{', '.join(as_toml(key, item) for item in value)}]"
    raise InputError(f"{key} cannot be {value!r:.200}; give a number, a string, a flag or a list")


def as_starts(given: Any) -> Array:
    with contextlib.suppress(TypeError, ValueError):
        starts = np.ascontiguousarray(np.atleast_2d(given), float)
        if starts.ndim == 2 and starts.size > 0:
            return starts
    raise InputError(f"the starts must be a point or rows of points, not {given!r:.200}")


def flattened(options: Options, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested dictionaries stand for dotted keys, as tables do in TOML."""
    if not isinstance(options, Mapping):
        raise InputError(f"options must be a dictionary, as in {{'stop.seconds': 5}}, not {options!r:.200}")
    for name, value in options.items():
        key = f"{prefix}{name}"
        if "=" in key:
            raise InputError(f"{key!r} is no key; give its value apart, as in {{'stop.seconds': 5}}")
        if isinstance(value, Mapping) and key != "problem.data":
            yield from flattened(value, key + ".")
        else:
            yield key, value


@dataclass
class Job:
    display: Display
    comm: Any = None
    overwrite: bool = False
    resume: bool = False
    config_file: str = ""
    saved_file: str = ""
    saved_value_count: int = 1

    keys: dict[str, Any] = field(default_factory=dict)
    numbers: dict[str, Array] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    starts: Array | None = None

    function: HostFunction | None = None
    gradient: Callable[[Array], Array] | None = None
    gpu_function: Callable[[Any, int], Any] | None = None
    check: Callable[[Array, Array, float, bool], None] | None = None
    callback: StepCallback | None = None

    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.comm is not None and not hasattr(self.comm, "py2f"):
            raise InputError(f"comm must be a communicator of mpi4py's, not {self.comm!r:.200}")

    def set(self, options: Options | None) -> None:
        """Sets keys of the manual. Where a key names a file of numbers, it also takes the numbers."""
        # The table comes last, since other keys say how to read it.
        for key, value in sorted(flattened(options or {}), key=lambda entry: entry[0] == "problem.data"):
            refuse_scipy_name(key, value)
            self.numbers.pop(key, None)
            self.keys[key] = value
            if value is None or isinstance(value, str | os.PathLike):
                continue
            if key == "problem.data":
                table = as_table(value, table_options(self.keys))
                self.pass_in_memory(key, table.numbers)
                self.texts |= table.texts(key)
            elif key == "problem.start":
                self.keys[key] = IN_MEMORY
                self.starts = as_starts(value)
            elif key in COORDINATE_KEYS and np.size(value) > MOST_LISTED and np.isfinite(value).all():
                self.pass_in_memory(key, np.reshape(value, (1, -1)))

    def pass_in_memory(self, key: str, rows: Any) -> None:
        self.keys[key] = IN_MEMORY
        self.numbers[key] = np.ascontiguousarray(rows, float)

    def overrides(self) -> list[str]:
        """Returns the keys as the command line has them. None lifts a rule for stopping, or unsets a key."""
        return [
            f"{key}={'none' if value is None or is_none_word(value) else as_toml(key, value)}"
            for key, value in self.keys.items()
            if value is not None or key.startswith("stop.") or key == "output.file"
        ]

    def value_count(self) -> int:
        """Returns the number of objectives. The key holds their names, or just that number."""
        given = self.keys.get("problem.objectives", 1)
        names = given.replace(",", " ").split() if isinstance(given, str) else np.ravel(given).tolist()
        return max(
            int(names[0]) if len(names) == 1 and str(names[0]).isdecimal() else len(names),
            self.saved_value_count,
        )

    def has_ranks(self) -> bool:
        return self.comm is not None and self.comm.Get_size() > 1

    def communicator_handle(self) -> int | None:
        return int(self.comm.py2f()) if self.has_ranks() else None


def is_none_word(value: Any) -> bool:
    return isinstance(value, str) and value == "none"
