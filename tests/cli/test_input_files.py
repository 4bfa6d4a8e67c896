"""Tables, starts and sheets as users export them: the keys that read them, and their warnings."""

import json
from pathlib import Path

import h5py
import pytest
from harness import ROOT, code_blocks, differences, refusal, rookery, shown, solve

# Its value shows the shape of the table, and the products of its first two columns.
MODEL = """
ROOKERY_FN real objective(Vector x, Table data) {
    real sum = 1000 * data.rows() + 100 * data.columns();
    for (Index row = 0; row < data.rows(); ++row)
        if (!isnan(data(row, 1))) sum += x[0] * data(row, 0) * data(row, 1);
    return sum;
}
"""
BOX = "problem.lower=[0] problem.upper=[1] compute.backend=cpu"


def table(text):
    Path("model.cpp").write_text(MODEL)
    Path("table.csv").write_text(text)
    Path("one.txt").write_text("1\n")
    return f"problem.source=model.cpp problem.data=table.csv {BOX}"


def warnings(done):
    return [line for line in done.stderr.splitlines() if line.startswith("rookery: warning:")]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("when,a,b\n2025-01-30 08:00,2,3\n2025-01-31 08:00,4,5\n", "problem.columns=a,b"),
        ('"a" "b"\n"x" 2 3\n"y" 4 5\n', "problem.columns=1,2"),
        ("b,id,a\n3,x,2\n5,y,4\n", "problem.columns=a,0"),
        ("Scan\n9,9,9\n2\n2,3\n4,5\nDone\n", "problem.lines=4..5 problem.decimal=."),
        ("a\tb\n2,000\t0.003\n4\t5\n", "problem.decimal=point"),
        ("a;b\n2.000;0,003\n4;5\n", "problem.decimal=,"),
    ],
)
def test_the_keys_read_an_export(text, keys):
    done = rookery("eval --at one.txt", table(text), keys)
    assert (float(done.stdout), warnings(done)) == (2200 + 2 * 3 + 4 * 5, [])


def test_the_manuals_export_reads_as_it_says():
    blocks = code_blocks(ROOT / "docs/input-files.md", r"\w+")
    table("")
    Path("plate.csv").write_text(blocks[1])
    Path("run.toml").write_text(blocks[2])
    words = f"run.toml problem.source=model.cpp {BOX}"
    assert float(rookery("eval --at one.txt", words).stdout) == 2200 + 1.5 * 1204.5
    assert '2 rows of 2 columns: "dose (mM)", "signal"\n' in rookery("run --dry-run", words).stdout


@pytest.mark.parametrize("command", ["run --quiet stop.iterations=1", "run --dry-run", "eval --at one.txt"])
def test_every_command_shows_a_tables_warning(command):
    done = rookery(command, table("a\tb\n1\t45,678\n"), "output.file=none")
    (warning,) = [line for line in warnings(done) if "table.csv:2:" in line]
    assert "problem.decimal" in warning


def test_a_run_with_the_keys_goes_on_with_or_without_its_table():
    keys = "problem.columns=a,b problem.lines=..4 problem.decimal=comma problem.missing=lost islands.count=2"
    words = (table("id;b;a\nx;-1,5;2\ny;lost;3\nz;0,5;4\nEnd\n"), keys)
    solve(*words, "stop.iterations=9 output.file=whole.h5")
    solve(*words, "stop.iterations=3 output.file=a.h5")
    solve(*words, "stop.iterations=6 output.file=a.h5 --resume")
    Path("table.csv").unlink()
    assert "problem.columns is" in refusal("resume a.h5 problem.columns=b,a")
    assert '3 rows of 2 columns: "a", "b"' in rookery("resume a.h5 stop.iterations=9").stderr
    assert differences("whole.h5", "a.h5") == []


def test_a_run_saved_without_column_names_goes_on():
    words = (table("a,b\n2,3\n"), "islands.count=2 output.file=a.h5")
    solve(*words, "stop.iterations=3")
    with h5py.File("a.h5", "r+") as file:
        del file.attrs["problem.data.names"]
    assert solve(*words, "stop.iterations=6 --resume")["iterations"] == 6


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("problem.lines=7", "like 5..120"),
        ("problem.lines=0..3", "counted from 1"),
        ("problem.lines=3..2", "not a range"),
        ("problem.columns=-1", "a whole number from 0"),
        ("problem.columns=[]", "is empty"),
        ("problem.columns=a,c", 'holds "c", but the header has only "a", "b"'),
        ("problem.decimal=dot", "point, comma"),
    ],
)
def test_a_bad_key_is_refused(keys, cause):
    assert cause in refusal("run", table("a,b\n2,3\n"), keys)


def test_the_keys_need_a_table():
    assert "problem.data" in refusal("run problem.name=sphere problem.dimensions=2 problem.lines=2..")
    assert "spreadsheet" in refusal("knapsack random problem.instance=9x2 problem.decimal=point")


def test_a_points_header_gives_the_order_of_its_coordinates():
    words = "problem.name=ellipsoid problem.names=p,q problem.lower=-9 problem.upper=9"
    Path("plain.csv").write_text("0.001,0\n")
    Path("turned.csv").write_text("q,p\n0,0.001\n")
    Path("partly.csv").write_text("q,r\n0,0.001\n")
    result = solve(words, "problem.start=turned.csv stop.iterations=0 islands.count=1")
    assert result["best_position"] == [0.001, 0]
    plain, turned, partly = (
        rookery(f"eval --at {name}.csv", words) for name in ("plain", "turned", "partly")
    )
    assert plain.stdout == turned.stdout != partly.stdout
    assert '"q" in another place' in warnings(partly)[0]


@pytest.mark.parametrize("flag", ["--quiet", "--dry-run"])
def test_a_knapsack_shows_its_sheets_warning(flag):
    Path("k.csv").write_text("item,profit,kg\ntent,7,4\nrope,2,9\nAlles,9,13\ncapacity,,14\n")
    (warning,) = warnings(rookery("knapsack k.csv -m 2 output.file=none", flag))
    assert '"Alles" on line 4' in warning


def test_a_knapsack_with_its_weights_first_reaches_its_bound():
    Path("k.csv").write_text("item,weight,value\ntent,3,70.1\nrope,4,20.3\nkettle,7,1.9\ncapacity,7,\n")
    text = rookery("knapsack k.csv -m 20 output.file=a.h5").stdout
    assert text.startswith("profit         90.4\nupper bound    90.4 (reached)\n")
    assert shown("a.h5")["selected_names"] == ["tent", "rope"]


def test_150_000_names_are_all_found():
    names = json.dumps([f"coordinate{k:06}" for k in range(150_000)])
    Path("run.toml").write_text(f'[problem]\nname = "sphere"\nnames = {names}\nintegers = {names}\n')
    assert "in 150000 dimensions" in rookery("run run.toml --dry-run compute.backend=cpu").stdout


def test_a_whole_limit_is_printed_whole():
    assert f"greatest value, {2**55}" in refusal("run problem.name=sphere stop.iterations=1e17")
