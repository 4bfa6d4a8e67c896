"""The keys that say how to read a table which is in memory."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._cells import one_line
from ._errors import InputError
from .plot.column_names import columns_named

# A number and a function's name are matched too, so that neither is taken for a column.
FORMULA_TOKEN = re.compile(r"""(["'`])(.*?)\1|[\d.]+(?:[eE][-+]?\d+)?|\w+\s*[(\[]|([\w.]+)""")


@dataclass
class TableOptions:
    used_names: list[str] | None = None  # With no formula, any column may be read.
    labels: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    decimal: str | None = None

    def used_columns(self, names: list[str]) -> set[int]:
        if self.used_names is None:
            return set(range(len(names)))
        return {k for name in self.used_names for k in columns_named(name, names)}

    def label_columns(self, names: list[str]) -> set[int]:
        columns = set()
        for label in self.labels:
            found = (
                columns_named(label, names)
                or [k for k, name in enumerate(names) if name.lower() == label.lower()]
                or [k for k in range(len(names)) if str(k) == label]
            )
            if not found:
                raise InputError(f"problem.labels holds {label!r}, but the data has only {names!r:.600}")
            columns.add(found[0])
        return columns


def words_of(value: Any) -> list[str]:
    """As on the command line, one string may hold a list."""
    if value is None:
        return []
    return [one_line(word) for word in (value.split(",") if isinstance(value, str) else np.ravel(value))]


def table_options(keys: Mapping[str, Any]) -> TableOptions:
    options = TableOptions(
        labels=words_of(keys.get("problem.labels")),
        missing=words_of(keys.get("problem.missing")),
        decimal={"point": ".", ".": ".", "comma": ",", ",": ","}.get(str(keys.get("problem.decimal"))),
    )
    if isinstance(formula := keys.get("problem.formula"), str):
        names = [quoted or bare for _, quoted, bare in FORMULA_TOKEN.findall(formula)]
        options.used_names = [one_line(name) for name in [*names, keys.get("problem.sigma")] if name]
    return options
