"""The trace of a run's positions, and the picture that is drawn from it."""

import h5py
import numpy as np
import pytest
from harness import differences, plot, refusal, rookery, solve
from PIL import Image

FLAT = "problem.name=sphere problem.lower=[1,-2] problem.upper=[100,3] problem.log=[0]"
FLAT += " islands.count=3 islands.interval=4"


@pytest.mark.parametrize("algorithm", ["pso", "cuckoo"])
def test_a_trace_changes_nothing_and_is_the_same_over_ranks_and_resumes(algorithm):
    settings = f"{FLAT} algorithm.name={algorithm}"
    solve(settings, "stop.iterations=21 output.file=plain.h5")
    solve(settings, "stop.iterations=21 output.trace_every=3 output.file=a.h5")
    assert all(name.startswith("trace/") for name in differences("plain.h5", "a.h5"))
    solve(settings, "stop.iterations=9 output.trace_every=3 output.file=b.h5", ranks=2)
    rookery("resume b.h5 stop.iterations=21")
    assert differences("a.h5", "b.h5") == []
    with h5py.File("a.h5") as file:
        trace = file["trace"]
        assert list(trace["iteration"]) == list(range(0, 22, 3))
        last = file["state/position" if algorithm == "pso" else "state/best"][:]
        np.testing.assert_allclose(trace["position"][:, -1, :, 0], np.exp(last[..., 0]), rtol=1e-6)
        assert np.isfinite(trace["position"][0, 0, :, 0]).sum() == (50 if algorithm == "pso" else 5)
        np.testing.assert_allclose(trace["landscape"], trace["x"][:] ** 2 + trace["y"][:][:, None] ** 2)


def test_a_trace_ends_at_its_cap():
    frame = 3 * 50 * 2 * 4
    done = rookery("run", FLAT, f"output.trace_every=1 output.trace_bytes={5 * frame + 7} output.file=a.h5")
    assert "the trace ends at iteration 4" in done.stderr
    plot("swarm", "a.h5")
    assert Image.open("swarm.gif").n_frames == 5
    assert "cannot hold" in refusal("run", FLAT, f"output.trace_every=1 output.trace_bytes={frame - 1}")
