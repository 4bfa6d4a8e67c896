"""Regressions with known answers, for time_fitting.py and time_formulas.py."""

from pathlib import Path
from typing import Any

import numpy as np


def certified_squares(text: str) -> float:
    """Returns the residual sum of squares that one of NIST's files certifies."""
    return float(text.split("Residual Sum of Squares:")[1].split()[0])


def write_million_rows(path: Path) -> tuple[float, Any]:
    """Writes a noisy decay, and returns its least sum of squares and its standard errors.

    They come from Gauss-Newton steps that start at the true parameters.
    """
    t = np.linspace(0, 8, 1_000_000).round(6)
    y = (5 * np.exp(-0.7 * t) + 1 + np.random.default_rng(1).normal(0, 0.05, t.size)).round(6)
    np.savetxt(path, np.c_[t, y], fmt="%.6f", delimiter=",", header="t,y", comments="")
    x = np.array([5, 0.7, 1])
    for _ in range(5):
        decay = np.exp(-x[1] * t)
        residuals = y - x[0] * decay - x[2]
        jacobian = np.c_[decay, -x[0] * t * decay, np.ones_like(t)]
        x += np.linalg.lstsq(jacobian, residuals, rcond=None)[0]
    squares = float(residuals @ residuals)
    return squares, np.sqrt(np.diag(np.linalg.inv(jacobian.T @ jacobian)) * squares / (t.size - 3))
