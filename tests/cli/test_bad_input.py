"""Bad input exits 2 with one message, on any number of ranks, and harms no file."""

from pathlib import Path

import pytest
from harness import refusal, rookery

SPHERE = "run problem.name=sphere problem.dimensions=3"

CASES = [
    (f"{SPHERE} stop.iteration=5", "stop.iterations"),
    (f"{SPHERE} islands.count=few", "islands.count"),
    (f"{SPHERE} problem.lower=200", "problem.lower = 200 is above"),
    (f"{SPHERE} problem.upper=[1,2]", "problem.upper has 2 numbers"),
    (f"{SPHERE} algorithm.population=1", "algorithm.population"),
    (f"{SPHERE} problem.dimensions=1e11 islands.count=3", "bytes"),
    (f"{SPHERE} islands.count=1e12", "islands.count"),
    (f"{SPHERE} problem.dimensions=1e18", "64-bit"),
    (f"{SPHERE} problem.shift=absent.txt", "absent.txt"),
    (f"{SPHERE} problem.start=empty.txt", "empty.txt is empty"),
    (f"{SPHERE} problem.start=outside.txt", "outside.txt:2: coordinate 1"),
    (f"{SPHERE} output.file=no/folder.h5", "output.file"),
    (f"{SPHERE} output.file=.", "output.file"),
    (f"{SPHERE} compute.backend=cuda", "compute.backend"),
    (f"{SPHERE} --no-such-flag", "--no-such-flag"),
    ("run absent.toml", "absent.toml"),
    ("run empty.txt", "empty.txt is empty"),
    ("run problem.name=sphere", "problem.dimensions"),
    ("run", "problem.name"),
]


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("ranks", [None, 3])
@pytest.mark.parametrize(("words", "cause"), CASES, ids=[words.split()[-1] for words, _ in CASES])
def test_a_run_is_refused(words, cause, ranks):
    Path("precious.h5").write_text("kept")
    Path("empty.txt").touch()
    Path("outside.txt").write_text("0 0 0\n0 101 0\n")
    before = folder()
    verb, *rest = words.split()
    output = "output.file=precious.h5 --overwrite"
    assert cause in refusal(verb, output, *rest, ranks=ranks, env={"CUDA_VISIBLE_DEVICES": ""})
    assert folder() == before


def test_a_file_is_replaced_only_when_asked():
    Path("precious.h5").write_text("kept")
    assert "--overwrite" in refusal(SPHERE, "output.file=precious.h5", ranks=2)
    assert folder() == {"precious.h5": b"kept"}
    rookery(SPHERE, "output.file=precious.h5 --overwrite")
    assert folder()["precious.h5"].startswith(b"\x89HDF")


def test_the_other_commands_refuse_too():
    Path("two.txt").write_text("1 2\n3 4\n")
    assert "not a Rookery file" in refusal("show two.txt")
    assert "absent.h5" in refusal("show absent.h5")
    assert "two.txt:2" in refusal("eval problem.name=sphere problem.dimensions=2 --at two.txt")
    assert "1024x1000" in refusal("bench --only 5x5")
    assert "--mpi=pmix" in refusal(SPHERE, env={"SLURM_STEP_NUM_TASKS": "4"})
    assert "fly" in refusal("fly")
