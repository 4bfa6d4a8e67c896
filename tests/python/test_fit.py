"""fit(), the tables that it takes, and its picture."""

import datetime
import json
import os

import harness
import numpy as np
import pandas as pd
import pytest
import rookery
from harness import ROOT, Word
from matplotlib.figure import Figure
from rookery._tables import as_table

DECAY = ROOT / "configs/curve_fit/decay.csv"
FORMULA = "y = amplitude * exp(-rate * t) + offset"


def test_a_fit_of_columns_equals_the_commands_and_draws_on_given_axes():
    command = json.loads(harness.rookery("fit", DECAY, Word(FORMULA), "--json output.file=none").stdout)
    frame = pd.read_csv(DECAY, comment="#", float_precision="round_trip")
    for data in (
        frame,
        {"t": frame.t.tolist(), "y": frame.y.to_numpy()},
        frame.to_records(index=False),
        DECAY,
    ):
        result = rookery.fit(FORMULA, data)
        assert result.parameters == dict(zip(command["names"], command["best_position"], strict=True))
        assert list(result.standard_errors.values()) == command["standard_errors"]
    assert os.listdir() == []

    axes = Figure().add_subplot()
    assert rookery.fit(FORMULA, frame[::-1]).plot(axes) is axes
    data, model = axes.lines
    assert data.get_xydata()[::-1] == pytest.approx(frame[["t", "y"]].to_numpy())
    assert np.interp(frame.t, *model.get_data()) == pytest.approx(result.modelled, abs=1e-4)
    assert result.plot(Figure().add_subplot()).get_xlabel() == "t"


def test_labels_dates_gaps_and_bounds():
    frame = pd.DataFrame(
        {
            "day": pd.date_range("2026-01-01", periods=6),
            "site": ["north", "south"] * 3,
            "y": pd.array([1, 13, 5, 17, None, 21], "Float64"),
        }
    )
    result = rookery.fit("y = a + b * day + c * site", frame, bounds={"b": (0, None), "c": (-np.inf, 50)})
    assert result.parameters == pytest.approx({"a": 1, "b": 2, "c": 10})
    assert result.residual_count == 5


def test_a_fit_is_drawn_as_its_file_is():
    frame = pd.DataFrame({"site": ["north", "south"] * 3, "y": [1, 13, 5, 17, 9, 22]}).rename_axis("t")
    options = {"output.file": "fit.h5", "stop.iterations": 20}
    result = rookery.fit("y = c * site + b * t", frame, sigma=[1, 2, 3] * 2, options=options)
    assert result.sigmas.tolist() == [1, 2, 3] * 2
    ours, files = (one.plot(Figure().add_subplot()) for one in (result, rookery.load("fit.h5")))
    assert ours.get_xlabel() == files.get_xlabel() == "t"
    assert [text.get_text() for text in ours.get_legend().texts] == ["north", "south"]
    for line, twin in zip(ours.lines, files.lines, strict=True):
        assert np.array_equal(line.get_xydata(), twin.get_xydata())
    with pytest.raises(rookery.InputError, match="no column time"):
        result.plot(Figure().add_subplot(), x="time")


@pytest.mark.parametrize(
    ("column", "numbers"),
    [
        (["2026-01-30", "", "2026-02-01T13:00:00+01:00"], [0, np.nan, 2.5]),
        ([datetime.date(2026, 1, 30), None, datetime.date(2026, 1, 1)], [29, np.nan, 0]),
        (pd.to_datetime(["2026-01-30", "2026-02-09"], utc=True), [0, 10]),
        (["08:15", "08:16:30.500"], [0, 90.5]),
        ([datetime.timedelta(minutes=1), None], [60, np.nan]),
        (["1.5", "N/A", "4"], [1.5, np.nan, 4]),
        (np.ma.array([1, 99], mask=[False, True]), [1, np.nan]),
    ],
)
def test_times_and_gaps_are_read_as_in_a_file(column, numbers):
    assert as_table({"t": column}).numbers[:, 0] == pytest.approx(numbers, nan_ok=True)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"t": [1, 2, 3], "y": [1, 2]}, "t has 3, y has 2"),
        ({}, "rows and columns"),
        (np.ones((5, 2)), "no header"),
    ],
)
def test_faulty_data_is_named(data, complaint):
    with pytest.raises(rookery.InputError, match=complaint):
        rookery.fit("y = a * t", data)


@pytest.mark.parametrize(
    ("column", "complaint"),
    [
        ([1, 2, "OVER"], r"'OVER' in the column 'Conc \(M\)' is not a number \(row 3,"),
        (["DMSO", "DMSO", "1e-9"], "'DMSO' .* not a number .*row 1,.*problem.missing"),
        (["950", "46,837", "42,700"], "'46,837' .*row 2,.*problem.decimal"),
        (["OVER", "46,837", "42,700"], "'OVER'"),
        ([None, "3 mM", "4 mM"], "'3 mM' .*row 2,"),
        (["24/12/2026"] * 3, "'24/12/2026'"),
        (["2026-01-30", "2026-01-31", "lost"], "'lost' .* not a date"),
    ],
)
def test_text_among_the_measurements_is_refused_only_where_it_is_read(column, complaint):
    frame = pd.DataFrame({"Conc (M)": column, "y": [1, 2, 3]})
    for formula in ("y = a * Conc", "y = a * `Conc (M)`", "log(Conc) ~ a * y"):
        with pytest.raises(rookery.InputError, match=complaint):
            rookery.fit(formula, frame)
    with pytest.raises(rookery.InputError, match=complaint):
        rookery.fit("y = a", frame, sigma="Conc")
    unread = {"Conc (M)": column, "exp": column, "e0": column, "z": [1j] * 3, "note": "run 3", "short": [1]}
    result = rookery.fit("y = a * t * exp(0e0)", unread | {"t": ["1", " 2", "3e0"], "y": [2, 4, 6]})
    assert result.parameters == pytest.approx({"a": 2})


@pytest.mark.parametrize(
    ("column", "options", "slope"),
    [
        ([0, "OVER", 2, -999.0], {"problem.missing": ["over", -999]}, 1),
        ([0, 1, 2, -999], {"problem": {"missing": "-999"}}, 1),
        (["0", "1,000", "2,000.0", 3000], {"problem.decimal": "point"}, 1e-3),
        (["0", "0,5", "1", 1.5], {"problem.decimal": "comma"}, 2),
        ([7, "7b", np.nan, None], {"problem.labels": "t"}, 1),
    ],
)
def test_the_keys_of_a_table_settle_its_text(column, options, slope):
    result = rookery.fit("y = a * t", {"t": column, "y": [0, 1, 2, 3]}, options=options)
    assert result.parameters == pytest.approx({"a": slope})


def test_a_fit_issues_its_warnings_at_the_callers_line():
    data = {"time": [1, 2, 3, 4], "y": [2, 4, 6, 9]}
    with pytest.warns(rookery.RookeryWarning) as caught:
        result = rookery.fit("y = a * time * tine", data)
    assert [str(one.message) for one in caught] == result.warnings
    assert {one.filename for one in caught} == {__file__}
    assert any("was not meant" in text for text in result.warnings)
    assert any("determine" in text for text in result.warnings)
    with pytest.warns(rookery.RookeryWarning, match="bound"):
        rookery.fit("y = a * time", data, bounds={"a": (0, 1)})
