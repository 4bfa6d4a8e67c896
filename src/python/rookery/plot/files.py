"""Reads a run's HDF5 file and the CSV files."""

import csv
import io
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import h5py

Row = dict[str, str]


class BadInput(Exception):
    """Its message names the cause."""


def open_run(path: Path) -> Any:
    if not path.is_file():
        raise BadInput(f"there is no file {path}")
    run = h5py.File(path) if h5py.is_hdf5(path) else None
    if run is None or "format_version" not in run.attrs:
        raise BadInput(f"{path} is not a run's HDF5 file")
    return run


def run_names(paths: Sequence[Path]) -> list[str]:
    stems = [path.stem for path in paths]
    return stems if len(set(stems)) == len(stems) else list(map(str, paths))


def setting(run: Any, key: str) -> str:
    """A key's value in the run's configuration, as TOML without its outer quotes; empty if it is not set."""
    table, name = key.split(".")
    found = re.search(
        rf"^\[{table}\]\n(?:(?!\[).*\n)*?{name} = (.*)", run.attrs["config"].decode(), re.MULTILINE
    )
    return found[1].strip('"') if found else ""


def read_rows(path: Path, needed: Sequence[str]) -> list[Row]:
    """Also as a spreadsheet saves it again."""
    raw = path.read_bytes()
    text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")
    separator = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.DictReader(io.StringIO(text, newline=None), delimiter=separator, restval="")
    rows = [row for row in reader if any(row.values())]
    for column in needed:
        if column not in (reader.fieldnames or []):
            raise BadInput(
                f"{path} has no column {column}; it has {', '.join(reader.fieldnames or [])[:600]}"
            )
    if not rows:
        raise BadInput(f"{path} has no rows")
    return rows


def number(cell: str) -> float:
    """NaN for a cell that holds none."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def grouped(rows: list[Row], keys: list[str]) -> dict[str, list[Row]]:
    """The rows that agree in these keys, under the name that a legend gives them."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        parts = (
            row[key] if math.isnan(number(row[key])) else f"{key.split('.')[-1]} {row[key]}" for key in keys
        )
        groups.setdefault(", ".join(parts), []).append(row)
    return groups
