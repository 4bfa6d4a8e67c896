"""A GPU sorts a large population in several kernels, where a race shows only now and then."""

import pytest
from harness import differences, need_gpu, solve


@pytest.mark.parametrize(
    "search",
    [
        "problem.name=dtlz2 algorithm.name=nsga2 algorithm.population=100000 compute.precision=single",
        "problem.name=rastrigin problem.dimensions=4 algorithm.name=cuckoo algorithm.population=20000"
        " algorithm.first_population=20000",
    ],
    ids=["nsga2", "cuckoo"],
)
def test_every_run_on_the_gpu_equals_the_cpus(search):
    need_gpu()
    search += " islands.count=1 stop.iterations=30"
    solve(search, "compute.backend=cpu output.file=cpu.h5")
    for run in range(3):
        solve(search, f"compute.backend=cuda output.file={run}.h5")
        assert differences(f"{run}.h5", "cpu.h5") == []
