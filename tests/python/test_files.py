"""run(), resume() and load()."""

import os
from pathlib import Path

import numpy as np
import pytest
import rookery
from harness import ROOT
from matplotlib.figure import Figure


def test_a_run_is_saved_resumed_and_loaded():
    config = ROOT / "configs/rastrigin.toml"
    whole = rookery.run(config, {"stop.iterations": 300, "stop.target": None})
    assert os.listdir() == []
    options = {"stop.iterations": 100, "stop.target": None, "output.file": Path("a b.h5")}
    rookery.run(config, options)
    with pytest.raises(rookery.InputError, match="exists"):
        rookery.run(config, options)
    for result in (
        rookery.resume("a b.h5", {"stop.iterations": 300}),
        rookery.resume("a b.h5"),
        rookery.load("a b.h5"),
    ):
        assert result.x.tolist() == whole.x.tolist()
        assert result.history["best_value"].tolist() == whole.history["best_value"].tolist()
    assert (
        whole.plot(Figure().add_subplot()).lines[0].get_ydata().tolist()
        == whole.history["best_value"].tolist()
    )
    with pytest.raises(rookery.InputError, match="none.h5"):
        rookery.load("none.h5")


def test_long_bounds_pass_as_arrays_and_are_saved():
    lower = np.linspace(1, 2, 1500)
    options = {"stop.iterations": 2, "output.file": "long.h5"}
    rookery.minimize("sphere", np.c_[lower, lower + 1], method="cooperative", options=options)
    assert rookery.resume("long.h5", {"stop.iterations": 60}).x == pytest.approx(lower, abs=1e-3)
