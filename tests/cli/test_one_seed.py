"""Promise 1: the same bits on any number of ranks. The back end is the GPU where there is one."""

import h5py
import pytest
from harness import differences, need_gpu, refusal, rookery, solve

SEVEN = "islands.count=7 algorithm.population=13 islands.interval=5 stop.iterations=43 problem.shift=random"
CASES = {
    "leader": "problem.name=rastrigin problem.dimensions=33 islands.restart=5 islands.migrants=2",
    "ring": "problem.name=rosenbrock problem.dimensions=1025 islands.topology=ring compute.precision=single",
    "de": "problem.name=ackley problem.dimensions=9 algorithm.name=de islands.topology=leader",
    "none": "problem.name=sumcan problem.dimensions=3 islands.topology=none algorithm.boundary=fly",
}


@pytest.mark.parametrize("case", CASES)
def test_seven_islands_give_the_same_bits_on_1_2_and_3_ranks(case):
    solve(SEVEN, CASES[case], "output.file=alone.h5")
    for ranks in (2, 3):
        assert solve(SEVEN, CASES[case], f"output.file={ranks}.h5", ranks=ranks)["ranks"] == ranks
        assert differences("alone.h5", f"{ranks}.h5") == []
    with h5py.File("alone.h5") as alone, h5py.File("3.h5") as spread:
        assert alone.attrs["config"] == spread.attrs["config"]


def test_another_seed_gives_another_answer():
    assert solve(SEVEN, CASES["none"])["best_value"] != solve(SEVEN, CASES["none"], "seed=2")["best_value"]


def test_checkpoints_leave_the_course_of_a_run_alone():
    solve(SEVEN, CASES["leader"], "output.file=once.h5")
    solve(SEVEN, CASES["leader"], "output.file=often.h5 output.checkpoint_seconds=0")
    assert differences("once.h5", "often.h5") == []


def test_leaders_travel_by_nccl():
    need_gpu()
    done = rookery("run output.file=none", SEVEN, CASES["leader"], ranks=2, env={"NCCL_DEBUG": "TRACE"})
    if "share a GPU" in done.stderr:
        pytest.skip("NCCL needs a GPU for each rank, or a ROOKERY_LAUNCHER that poses as several hosts")
    assert "Init COMPLETE" in done.stdout + done.stderr


def test_more_ranks_than_work_is_an_error():
    message = refusal("run problem.name=sphere problem.dimensions=5 islands.count=2", ranks=3)
    assert "3 ranks" in message
    assert "islands.count = 2" in message
