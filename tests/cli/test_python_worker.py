"""scripts/rookery_worker.py by itself, over pipes."""

import select
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ROOT

WORKER = [sys.executable, str(ROOT / "scripts" / "rookery_worker.py")]


def write_model(body: str) -> None:
    Path("model.py").write_text(f"import sys\nimport numpy as np\nseen = []\ndef cost(x):\n    {body}\n")


def serve(body: str, points: str, *flags: str) -> subprocess.CompletedProcess[str]:
    write_model(body)
    line = [*WORKER, *flags, "model.py", "cost"]
    return subprocess.run(line, input=points, capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize(("flags", "answer"), [([], "6.0\n"), (["--numpy"], "1.2\n")])
def test_the_point_is_a_list_unless_an_array_is_asked_for(flags: list[str], answer: str) -> None:
    done = serve("return len(2 * x) if type(x) is list else (2 * x).sum()", "0.1 0.25 0.25\n", *flags)
    assert (done.returncode, done.stdout) == (0, answer)


@pytest.mark.parametrize(
    ("result", "answer"),
    [
        ("np.array([0.1])", "0.1"),
        ("np.array([[3]])", "3.0"),
        ("np.array(2.5)", "2.5"),
        ("np.float32(0.5)", "0.5"),
        ("np.array([1.5]), np.array([2])", "1.5 2.0"),
        ("[1, 0]", "1.0 0.0"),
    ],
)
def test_an_array_of_one_element_is_a_number(result: str, answer: str) -> None:
    done = serve(f"return {result}", "1\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, answer + "\n", "")


def test_a_masked_number_is_not_taken_for_zero() -> None:
    assert serve("return np.ma.masked", "1\n").stdout == "nan\n"


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ("return np.array([1.0, 2.0])", "failed ValueError: the function returned an array of 2 elements"),
        ("return None", "failed TypeError: "),
        (r"raise RuntimeError('no mesh\n7\r8')", "failed RuntimeError: no mesh 7 8\n"),
        (r"raise OSError('\udcff')", "failed OSError: \\udcff\n"),
        ("raise KeyError", "failed KeyError\n"),
    ],
)
def test_a_failure_is_answered_in_one_line(body: str, answer: str) -> None:
    done = serve(body, "1\n")
    assert done.stdout.startswith(answer)
    assert (done.returncode, done.stdout.count("\n")) == (1, 1)


def test_the_interpreter_outlives_an_exception_and_its_traceback_precedes_the_answer() -> None:
    write_model("seen.append(x); return len(seen) / x[0]")
    pipe = subprocess.PIPE
    with subprocess.Popen([*WORKER, "model.py", "cost"], stdin=pipe, stdout=pipe, stderr=pipe) as worker:
        worker.stdin.write(b"0\n")
        worker.stdin.flush()
        assert worker.stdout.readline().startswith(b"failed ZeroDivisionError: ")
        assert select.select([worker.stderr], [], [], 0)[0]
        assert b'model.py", line 5, in cost' in worker.stderr.read1()
        assert worker.communicate(b"4\n", timeout=60)[0] == b"0.5\n"
    assert worker.returncode == 1


def test_sys_exit_ends_the_worker() -> None:
    done = serve("return x[0] or sys.exit(3)", "1\n0\n2\n")
    assert (done.returncode, done.stdout) == (3, "1.0\n")


def test_a_missing_function_is_named() -> None:
    write_model("return 0")
    done = subprocess.run(
        [*WORKER, "model.py", "price"], input="", capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (1, "rookery_worker.py: model.py has no function named price\n")


def test_a_script_may_call_serve_with_its_own_stream() -> None:
    script = "import sys, rookery_worker; rookery_worker.serve(sum, sys.stdout)"
    line = [sys.executable, "-B", "-c", script]
    assert subprocess.check_output(line, cwd=ROOT / "scripts", input="1 2\n", text=True) == "3.0\n"
