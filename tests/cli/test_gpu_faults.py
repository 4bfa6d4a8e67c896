"""An objective that faults or hangs on a GPU ends the whole job, with one message."""

from pathlib import Path

import pytest
from harness import finish, need_gpu, start

BOX = "problem.dimensions=1 problem.lower=0 problem.upper=1 compute.backend=cuda output.file=none"


def run_with(body, *words, ranks=None):
    need_gpu()
    Path("model.cpp").write_text(f"ROOKERY_FN real objective(Vector x, Table) {{ {body} return x[0]; }}\n")
    return start("run problem.source=model.cpp", BOX, *words, ranks=ranks)


def errors_of(done):
    return [line for line in done.stderr.splitlines() if line.startswith("rookery: error:")]


@pytest.mark.parametrize("ranks", [2, 3])
def test_a_fault_on_one_rank_ends_them_all(ranks):
    """The second start goes to rank 1, and only the first one is tried before the run."""
    Path("starts.txt").write_text("0.5\n0.123456\n")
    run = run_with(
        "if (x[0] == 0.123456) __trap();", f"problem.start=starts.txt islands.count={ranks}", ranks=ranks
    )
    (message,) = errors_of(finish(run, 1, timeout=60))
    assert "on rank 1" in message


def test_an_objective_that_hangs_at_a_corner_is_named_and_ended():
    """The loop ends after about half a minute, so that a failing test leaves no kernel behind."""
    body = "for (const long long t = clock64(); x[0] == 0 && clock64() - t < 50'000'000'000;) {}"
    (message,) = errors_of(finish(run_with(body, "stop.seconds=0.1"), 1, timeout=60))
    assert "model.cpp, tried at the lower corner of the box, has not returned" in message
