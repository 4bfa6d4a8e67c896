"""Finds a column by a name, as a formula does. It needs no Matplotlib, since tables are read with it too."""

import re
from collections.abc import Sequence


def bare_name(name: str) -> str:
    """Returns the name without its unit, and with `_` for each space."""
    return re.sub(r"[(\[].*[)\]]$", "", name).strip().replace(" ", "_")


def columns_named(name: str, names: Sequence[str]) -> list[int]:
    """A name need not repeat its column's unit, so it may stand for several columns."""
    exact = [k for k, one in enumerate(names) if one == name]
    return exact or [k for k, one in enumerate(names) if bare_name(one) == name]
