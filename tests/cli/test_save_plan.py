"""The plan gives the size of a save, and warns if a job leaves too little time for it."""

import re
import time
from pathlib import Path

import pytest
from harness import algorithms, need_cuda_build, refusal, rookery, solve
from shell_mocks import SLURM, bash, mock

# Its state is three arrays of 100 x 100 x 10^6 doubles, and its positions add 0.8 GB.
HUGE = "run --dry-run problem.name=sphere problem.dimensions=1e6 islands.count=100 algorithm.population=100"
WARNING = "warning: a job may be killed before it is saved"


@pytest.fixture(autouse=True)
def outside_any_job(monkeypatch):
    for name in ("ROOKERY_SAVE_RATE", "ROOKERY_SECONDS_TO_SAVE", "SLURM_JOB_END_TIME"):
        monkeypatch.delenv(name, raising=False)


def planned_bytes(plan, qualifier):
    amount, unit = re.search(rf"saves     {qualifier} (\S+) (.)iB", plan).groups()
    return float(amount) * 1024 ** ("KMG".index(unit) + 1)


@pytest.mark.parametrize(
    "settings",
    [
        *(
            f"problem.name=sphere problem.dimensions=900 algorithm.name={name}"
            for name in [*algorithms(knapsacks=False, fronts=False), "auto"]
        ),
        "problem.name=sphere problem.dimensions=900 compute.precision=single algorithm.polish=true",
        "problem.name=sphere problem.dimensions=900 output.trace_every=1",
        "problem.name=sphere problem.dimensions=900 islands.lag=9 islands.migrants=5 islands.topology=ring",
        "problem.knapsack=random problem.instance=500x30",
    ],
)
def test_a_run_gives_the_files_size_and_a_dry_run_a_bound(settings):
    run = f"run {settings} islands.count=24 stop.iterations=0 compute.backend=cpu output.file=a.h5"
    plans = [rookery(run, "--dry-run --ranks", ranks).stdout for ranks in ("1", "5")]
    done = rookery(run)
    size = Path("a.h5").stat().st_size
    assert planned_bytes(done.stderr, "about") == pytest.approx(size, rel=0.1)
    assert WARNING not in done.stderr
    for plan in plans:
        assert planned_bytes(plan, "at most") >= size


@pytest.mark.parametrize("grid", ["", "--ranks 8 compute.slices=4", "--ranks 8 compute.backend=cuda"])
def test_a_dry_run_bounds_a_state_that_it_could_not_hold(grid):
    if "cuda" in grid:
        need_cuda_build()
    done = rookery(HUGE, grid)
    assert 240.8e9 < planned_bytes(done.stdout, "at most") < 1.1 * 240.8e9
    assert re.search(r"every 600 s; that takes 2[4-6]\d s at an estimated 1 GB/s", done.stdout)
    assert re.search(r"so allow [45]\d\d s. But the time to save is 120 s by default", done.stderr)


@pytest.mark.parametrize("name", [*algorithms(knapsacks=False, fronts=False), "auto"])
def test_counting_the_state_does_not_change_the_run(name):
    run = f"problem.name=rastrigin problem.dimensions=9 algorithm.name={name} islands.count=24"
    counted, uncounted = (solve(run, f"stop.iterations=9 output.file={file}") for file in ("a.h5", "none"))
    for field in ("best_position", "evaluations", "traffic"):
        assert counted[field] == uncounted[field]


def test_a_run_without_a_file_plans_no_save():
    done = rookery(HUGE, "output.file=none")
    assert "saves" not in done.stdout
    assert WARNING not in done.stderr


@pytest.mark.parametrize(
    ("variable", "too_little", "enough"),
    [("ROOKERY_SECONDS_TO_SAVE", "480", "500"), ("ROOKERY_SAVE_RATE", "4", "4.2")],
)
def test_more_time_or_a_faster_disk_lifts_the_warning(variable, too_little, enough):
    assert WARNING in rookery(HUGE, env={variable: too_little}).stderr
    assert WARNING not in rookery(HUGE, env={variable: enough}).stderr
    for bad in ("0", "fast", "inf"):
        assert variable in refusal(HUGE, env={variable: bad})


def test_the_time_after_job_seconds_counts_where_the_jobs_end_is_known():
    job = {"SLURM_JOB_END_TIME": str(int(time.time()) + 10_000)}
    assert "stop.job_seconds leaves" in rookery(HUGE, "stop.job_seconds=9700", env=job).stderr
    assert WARNING not in rookery(HUGE, "stop.job_seconds=9000", env=job).stderr
    signalled_sooner = job | {"ROOKERY_SECONDS_TO_SAVE": "600"}
    assert WARNING not in rookery(HUGE, "stop.job_seconds=9700", env=signalled_sooner).stderr


def test_a_run_warns_too():
    run = "run problem.name=sphere problem.dimensions=2 stop.iterations=1"
    assert rookery(run, ranks=2, env={"ROOKERY_SAVE_RATE": "1e-9"}).stderr.count(WARNING) == 1
    assert "ROOKERY_SAVE_RATE" in refusal(run, env={"ROOKERY_SAVE_RATE": "fast"})


def test_the_slurm_scripts_tell_the_run_its_time_to_save():
    mock("srun", 'echo "$ROOKERY_SECONDS_TO_SAVE" >> calls')
    Path("site.sh").write_text('source "$scripts/site.sh"\nseconds_to_save=900\n')
    site = {"ROOKERY_SITE": str(Path("site.sh").resolve()), "ROOKERY_SLURM_SCRIPTS": str(SLURM)}
    assert bash(SLURM / "until_done.sbatch", **site)[0] == ["900"]
