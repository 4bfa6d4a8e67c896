"""Turns a mapping of columns, a DataFrame or an array into a table of numbers."""

import datetime
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._cells import as_time, is_missing, is_word, may_be_a_number, number_in, one_line, time_kind
from ._errors import InputError
from ._table_options import TableOptions
from ._types import Array, as_array


@dataclass
class Table:
    numbers: Array
    names: list[str] = field(default_factory=list)
    labels: dict[int, list[str]] = field(default_factory=dict)
    units: dict[int, str] = field(default_factory=dict)

    def texts(self, key: str) -> dict[str, str]:
        """Returns what a run keeps beside the numbers, as it would for a file under this key."""
        texts = {f"{key}.names": "\n".join(self.names)} if self.names else {}
        texts |= {f"{key}.labels.{column}": "\n".join(labels) for column, labels in self.labels.items()}
        return texts | {f"{key}.unit.{column}": unit for column, unit in self.units.items()}


def times_of(cells: list[Any]) -> Any:
    """Returns the cells as an array of dates or of durations, or None if they are not all one of those."""
    try:
        times = [None if cell is None else as_time(cell) for cell in cells]
        (kind,) = {time.dtype for time in times if time is not None}
    except ValueError:
        return None
    array = np.array(times, kind)
    has_clock_times = kind.kind == "m" and not any(isinstance(cell, datetime.timedelta) for cell in cells)
    return array - array[~np.isnat(array)].min() if has_clock_times else array


def code_times(times: Any, place: int, table: Table) -> Array:
    known = times[~np.isnat(times)]
    if times.dtype.kind == "m" or known.size == 0:
        table.units[place] = "seconds"
        return np.asarray(times.astype("m8[us]") / np.timedelta64(1, "s"), float)
    table.units[place] = f"days since {np.datetime_as_string(known.min(), 'auto')}"
    return np.asarray((times - known.min()).astype("m8[us]") / np.timedelta64(1, "D"), float)


def code_labels(cells: list[Any], place: int, table: Table) -> Array:
    """Labels are coded from 0, in the order in which they first appear."""
    codes: dict[str, int] = {}
    numbers = [np.nan if cell is None else codes.setdefault(one_line(cell), len(codes)) for cell in cells]
    table.labels[place] = list(codes)
    return np.array(numbers, float)


def present_cells(cells: Any, options: TableOptions) -> list[Any]:
    """Returns the cells, with None for each that has no value."""
    words = {"nan", *(word.lower() for word in options.missing)}
    numbers = {number_in(word) for word in options.missing} - {None}

    def has_no_value(cell: Any) -> bool:
        if is_missing(cell) or (isinstance(cell, str) and cell.strip().lower() in words):
            return True
        return bool(numbers) and number_in(cell, options.decimal) in numbers

    return [None if has_no_value(cell) else cell for cell in cells.tolist()]


def require_labels(name: str, cells: list[Any], decimal: str | None) -> None:
    """Refuses a column that holds measurements beside its text, since their codes would give a wrong fit."""
    rows = {row: cell for row, cell in enumerate(cells, 1) if cell is not None}
    has_numbers = any(map(may_be_a_number, rows.values()))
    kinds = [] if has_numbers else [kind for cell in rows.values() if (kind := time_kind(cell))]
    words = sum(map(is_word, rows.values()))
    if len(kinds) > words:
        wanted = "a date" if kinds[0] == "M" else "a time"
        row = next(row for row, cell in rows.items() if time_kind(cell) != kinds[0])
    elif has_numbers or words == 0:
        wanted = "a number"
        row = next(row for row, cell in rows.items() if number_in(cell, decimal) is None)
    else:
        return
    text = one_line(rows[row])
    advice = (
        "give the decimal mark, as options={'problem.decimal': 'point'} for 1,234.5 or 'comma' for 1.234,5"
        if wanted == "a number" and may_be_a_number(rows[row])
        else f"correct it, or pass options={{'problem.missing': [{text!r:.60}]}} if it means no value, or "
        f"options={{'problem.labels': [{name!r}]}} if the column holds labels"
    )
    raise InputError(
        f"{text!r:.60} in the column {name!r} is not {wanted} (row {row}, counted from 1); {advice}"
    )


def as_numbers(cells: Any, place: int, table: Table, options: TableOptions, is_used: bool) -> Array:
    if cells.dtype.kind in "mM":
        return code_times(cells, place, table)
    if cells.dtype.kind in "biuf" and not options.missing:
        return np.asarray(cells, float)
    present = present_cells(cells, options)
    numbers = [np.nan if cell is None else number_in(cell, options.decimal) for cell in present]
    if None not in numbers:
        return np.array(numbers, float)
    if (times := times_of(present)) is not None:
        return code_times(times, place, table)
    if is_used:
        require_labels(table.names[place], present, options.decimal)
    return code_labels(present, place, table)


def cells_of(column: Any) -> Any:
    """Returns the column as an array, or None if it is not one list of real numbers, times or labels."""
    try:
        cells = as_array(column)
    except ValueError:
        return None
    if cells.dtype.kind == "U":
        # NumPy has turned any numbers among the strings into text, whose point could be taken for thousands.
        cells = np.asarray(column, object)
    return cells if cells.ndim == 1 and cells.dtype.kind != "c" else None


def table_of_columns(named: dict[Any, Any], options: TableOptions) -> Table:
    """A column that is not read may hold anything. It keeps its place, so that a misspelling is noticed."""
    names = [one_line(name) for name in named]
    columns = [cells_of(column) for column in named.values()]
    used, labelled = options.used_columns(names), options.label_columns(names)
    for place in sorted(used):
        if columns[place] is None:
            raise InputError(f"the column {names[place]!r} must be one list of real numbers, times or labels")
    lengths = {
        k: len(cells) for k, cells in enumerate(columns) if cells is not None and (k in used or not used)
    }
    if len(set(lengths.values())) > 1:
        listed = ", ".join(f"{names[place]} has {length}" for place, length in lengths.items())
        raise InputError(f"the columns of the data differ in length: {listed}")
    table = Table(np.full((max(lengths.values(), default=0), len(names)), np.nan), names)
    for place, cells in enumerate(columns):
        if cells is None or len(cells) != len(table.numbers):
            continue
        table.numbers[:, place] = (
            code_labels(present_cells(cells, options), place, table)
            if place in labelled
            else as_numbers(cells, place, table, options, place in used)
        )
    return table


def columns_of(data: Any) -> dict[Any, Any] | None:
    """Returns the columns by name, if they have names. A DataFrame's index is one too, if it has a name."""
    names = (
        list(data.keys()) if hasattr(data, "keys") else getattr(getattr(data, "dtype", None), "names", None)
    )
    if names is None:
        return None
    levels = getattr(getattr(data, "index", None), "names", ())
    return {name: data[name] for name in names} | {
        level: data.index.get_level_values(level)
        for level in levels
        if level is not None and level not in names
    }


def as_table(data: Any, options: TableOptions | None = None) -> Table:
    named = columns_of(data)
    if named is None:
        try:
            table = Table(np.ascontiguousarray(as_array(data), float))
        except (TypeError, ValueError):
            raise InputError(
                f"the data must be a dictionary of columns, a DataFrame or numbers, not {data!r:.200}"
            ) from None
        table.numbers = table.numbers[:, None] if table.numbers.ndim == 1 else table.numbers
    else:
        table = table_of_columns(named, options or TableOptions())
    if table.numbers.ndim != 2 or table.numbers.size == 0:
        raise InputError(f"the data must have rows and columns, but its shape is {table.numbers.shape}")
    return table
