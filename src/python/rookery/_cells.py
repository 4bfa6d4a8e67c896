"""Reads single cells as the command does in src/readers/table."""

import datetime
import re
from typing import Any

import numpy as np

MISSING_WORDS = ("", "na", "n/a", "#n/a", "null")


def one_line(name: object) -> str:
    return " ".join(str(name).split())


def is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell.strip().lower() in MISSING_WORDS
    # pandas' NA is neither equal nor unequal to itself, and its NaT and NaN are unequal.
    equals_itself = cell == cell
    return cell is None or not (isinstance(equals_itself, bool | np.bool_) and equals_itself)


def as_time(cell: Any) -> Any:
    """Returns a date, a clock's time or a duration as NumPy has them. Anything else is a ValueError."""
    if isinstance(cell, str):
        cell = re.sub(r"^(?=\d:)", "0", cell.strip())
    if isinstance(cell, str) and re.match(r"\d{4}-\d\d-\d\d|\d\d:\d\d", cell):
        parse = datetime.time.fromisoformat if cell[2] == ":" else datetime.datetime.fromisoformat
        cell = parse(cell.replace("Z", "+00:00"))
    if isinstance(cell, datetime.datetime):
        cell = cell.replace(tzinfo=None) - (cell.utcoffset() or datetime.timedelta())
    if isinstance(cell, datetime.date):
        return np.datetime64(cell.isoformat(), "us")
    if isinstance(cell, datetime.time):
        cell = datetime.datetime.combine(datetime.date.min, cell, None) - datetime.datetime.min
    if isinstance(cell, datetime.timedelta):
        return np.timedelta64(cell)
    raise ValueError(f"{cell!r} is no time")


def number_in(cell: Any, decimal: str | None = None) -> float | None:
    """If the decimal mark is given, the other mark may stand between thousands."""
    if isinstance(cell, str):
        # Python would read the label 1_2 as twelve.
        if "_" in cell:
            return None
        if decimal is not None:
            thousands = "." if decimal == "," else ","
            if thousands in cell and not re.fullmatch(
                rf"[-+]?[1-9]\d{{0,2}}([{thousands}]\d{{3}})+([{decimal}]\d*)?", cell.strip()
            ):
                return None
            cell = cell.replace(thousands, "").replace(decimal, ".")
    try:
        return float(cell)
    except (TypeError, ValueError):
        return None


def may_be_a_number(cell: Any) -> bool:
    return any(number_in(cell, decimal) is not None for decimal in ".,")


def time_kind(cell: Any) -> str | None:
    """Returns NumPy's letter for a date or for a duration, or None if the cell is neither."""
    try:
        return str(as_time(cell).dtype.kind)
    except ValueError:
        return None


def is_word(cell: Any) -> bool:
    """A word has a letter before any digit. Other text, such as 3 mM or <LOD, may be a measurement."""
    return re.match(r"(?![<>])\D*[^\W\d_]", one_line(cell)) is not None
