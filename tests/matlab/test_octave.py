"""Runs rookery_minimize under Octave."""

import signal
import subprocess
from pathlib import Path

import pytest
from harness import PROGRAM, ROOT, code_blocks, differences, wait_until

OCTAVE = ["octave-cli", "--norc", "--no-history", "--quiet", "--path", PROGRAM.parent / "src" / "matlab"]


def octave(code):
    done = subprocess.run([*OCTAVE, "--eval", code], capture_output=True, text=True, check=False, timeout=500)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_function():
    tests = Path(__file__).with_name("minimize_test.m")
    octave(f"[passed, total] = test('{tests}', 'quiet', stdout); exit(total == 0 || passed < total)")


def test_the_manuals_examples_run():
    (examples,) = code_blocks(ROOT / "docs" / "c-and-matlab.md", "matlab")
    octave(examples + "assert([fval, exitflag, x], [0, 1, -1, -1], 1e-4)")


def test_the_help_has_an_example_that_runs():
    example = octave("help rookery_minimize").split("Example:\n")[1].splitlines()[0]
    octave(example + "; assert(x, [1 2], 1e-6)")


def press_ctrl_c(call, has_begun, afterwards):
    """Interrupts a call at the prompt, and returns what the session prints from the next line on."""
    with open("printed.txt", "w") as printed:
        process = subprocess.Popen(
            [*OCTAVE, "--interactive", "--no-line-editing"],
            stdin=subprocess.PIPE,
            stdout=printed,
            stderr=subprocess.STDOUT,
            text=True,
        )
    try:
        process.stdin.write(f"{call}; disp(['not ' 'interrupted'])\n")
        process.stdin.flush()
        wait_until(has_begun)
        process.send_signal(signal.SIGINT)
        process.communicate(f"{afterwards}\nexit\n", timeout=120)
    finally:
        process.kill()
    text = Path("printed.txt").read_text()
    assert process.returncode == 0, text
    assert "not interrupted" not in text
    return text


def test_ctrl_c_in_fun_saves_a_run_that_goes_on():
    Path("hanging.m").write_text("""
        function value = hanging(x)
          persistent calls = 0;
          if ++calls == 150
            fclose(fopen('hangs', 'w'));
            while true, end
          end
          value = sumsq(x);
        end""")
    call = "rookery_minimize(@{}, 3, -4, 5, struct('MaxIterations', 30, 'Resume', true, 'output.file', '{}'))"
    saved = "copyfile('broken.h5', 'first.h5'); "
    afterwards = saved + call.format("sumsq", "broken.h5") + "; " + call.format("sumsq", "unbroken.h5")
    press_ctrl_c(call.format("hanging", "broken.h5"), Path("hangs").exists, afterwards)
    assert "iterations" in differences("first.h5", "unbroken.h5")
    assert differences("broken.h5", "unbroken.h5") == []


@pytest.mark.parametrize(
    "form", ["@sumsq, 2", "@(x) sum(x .^ 2), 2", "@abs, 1"], ids=["built in", "anonymous", "vectorised"]
)
def test_ctrl_c_ends_a_search_that_runs_no_interpreted_code(form):
    keys = "'stop.seconds', 60, 'output.evaluations', 'points.csv'"
    call = f"rookery_minimize({form}, -4, 5, struct({keys}, 'UseVectorized', {int('abs' in form)}))"
    log = Path("points.csv")
    afterwards = "printf('found %.3f\\n', rookery_minimize(@(x) (x - 2) ^ 2, 1, -4, 5))"
    printed = press_ctrl_c(call, lambda: log.exists() and log.stat().st_size > 1e4, afterwards)
    assert "found 2.000" in printed
    assert "time limit" not in printed
