"""Bad input exits 2 with one message, on any number of ranks, and harms no file."""

from pathlib import Path

import pytest
from harness import refusal, rookery, solve

SPHERE = "run problem.name=sphere problem.dimensions=3"

CASES = [
    (f"{SPHERE} stop.iteration=5", "stop.iterations"),
    (f"{SPHERE} islands.count=few", "islands.count"),
    (f"{SPHERE} problem.lower=200", "problem.lower = 200 is above"),
    (f"{SPHERE} problem.upper=[1,2]", "problem.upper has 2 numbers"),
    (f"{SPHERE} problem.upper=[.5,,.5]", "is not a list like"),
    (f"{SPHERE} problem.upper=.5,.5,.5", "is not a list like"),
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


def test_a_list_on_the_command_line_takes_numbers_as_a_single_value_does() -> None:
    box = "[-.5,+.25,2.,1_0,1d1,]"
    result = solve("problem.name=sphere stop.iterations=1", ("problem.lower", box), ("problem.upper", box))
    assert result["best_value"] == 0.25 + 0.0625 + 4 + 100 + 100


DEEP_KEY = "a." * 300_000 + "a"
TOO_DEEP = {
    "key": (f"{DEEP_KEY} = 1", "a key has more than 16 dotted parts"),
    "quoted_parts": ('"#" . ' * 300_000 + "a = 1", "a key has more than 16 dotted parts"),
    "table": (f"[{DEEP_KEY}]", "a key has more than 16 dotted parts"),
    "inline": (f"x = {{ y = '''it's'''', {DEEP_KEY} = 1 }}", "a key has more than 16 dotted parts"),
    "in_all": ("a." * 10 + "a = {" + "a." * 10 + "a = 1}", "a key has more than 16 dotted parts"),
    "long_key": ("a" * 1025 + " = 1", "is longer than 1024 bytes"),
    "lists": ("x = " + "[" * 17 + "]" * 17, "a value is nested more than 16 deep"),
    "tables": ("x = " + "{a = " * 100_000, "a value is nested more than 16 deep"),
}


@pytest.mark.parametrize("verb", ["run", "study"])
@pytest.mark.parametrize("kind", TOO_DEEP)
def test_a_file_that_is_too_deep_is_refused_by_its_line(verb: str, kind: str) -> None:
    text, cause = TOO_DEEP[kind]
    Path("deep.toml").write_text(f"seed = 1\n{text}\n")
    message = refusal(verb, "deep.toml")
    assert "deep.toml:2: " in message
    assert cause in message


def test_an_override_that_is_too_deep_is_refused() -> None:
    key = "a." * 60_000 + "a"
    assert "more than 16 dotted parts" in refusal(SPHERE, f"problem.constants.{key}=1")
    assert "is not a number" in refusal(SPHERE, f"stop.target={{{key}=1}}")


def test_dots_and_brackets_in_strings_comments_and_numbers_are_no_depth() -> None:
    marks = ".[{" * 20
    names = [
        f'"a\\"{marks}"',
        f"'b{marks}\\'",
        f'"""c"{marks}""""',
        f"'''d'{marks}'''",
        *(f'"{k}.x"' for k in range(16)),
    ]
    lower = ", ".join(["-1.5"] * 20)
    Path("run.toml").write_text(
        f"# {marks}\n[problem]\nname = 'sphere'\nlower = [{lower}]\nnames = [{', '.join(names)}]\n"
    )
    rookery("run run.toml --dry-run")
