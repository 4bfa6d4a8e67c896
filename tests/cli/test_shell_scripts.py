"""scripts/setup.sh and the Slurm batch scripts, with mocks of the programs that they call."""

import os
import subprocess
from pathlib import Path

import pytest
from harness import PROGRAM, ROOT
from shell_mocks import SLURM, bash, mock


def install(user: int, sudo: str | None) -> tuple[list[str], str]:
    mock("id", f"echo {user}")
    mock("dpkg-query", 'case "$*" in *present) echo installed ;; esac')
    mock("apt-get", 'echo "${AS:-self} $1 ${DEBIAN_FRONTEND:-} ${5:-} ${6:-}" >> calls')
    if sudo is not None:
        mock("sudo", sudo)
    script = 'set -euo pipefail; source "$0"; install_packages present absent; install_packages other'
    calls, errors = bash("-c", script, ROOT / "scripts" / "setup.sh")
    return [call.strip() for call in calls], errors


@pytest.mark.parametrize(("user", "installer"), [(0, "self"), (1000, "sudo")])
def test_missing_packages_are_installed_with_sudo_except_by_root(user: int, installer: str) -> None:
    calls, _ = install(user, 'unset DEBIAN_FRONTEND; AS=sudo exec "$@"')
    assert calls == [
        f"{installer} update",
        f"{installer} install noninteractive absent",
        f"{installer} update",
        f"{installer} install noninteractive other",
    ]


def test_nothing_is_installed_without_root_or_sudo() -> None:
    assert install(1000, None) == ([], "")


def test_a_sudo_that_refuses_is_asked_once_and_stops_nothing() -> None:
    calls, errors = install(1000, "echo refused >> calls; exit 1")
    assert calls == ["refused"]
    assert "sudo was refused" in errors


def job(
    script: str, *words: str, gpus: int = 4, status: int = 0, last_rank: str = "cuda", site: str = ""
) -> tuple[list[str], str]:
    """The arguments of each start of the program in a batch script, and stderr."""
    mock("srun", 'while [ "${1#-}" != "$1" ]; do shift; done; exec "$@"')
    devices = f"echo 'rank 0 on a uses cuda'; echo 'rank 1 on b uses {last_rank}'"
    devices += "; echo '  no GPU: no driver'" if last_rank == "cpu" else ""
    mock("rookery", f'if [ "$1" = devices ]; then {devices}; else echo "$*" >> calls; fi')
    Path("site.sh").write_text(f'source "$scripts/site.sh"\ngpus_per_node={gpus} program=rookery {site}\n')
    variables = {"ROOKERY_SITE": os.path.abspath("site.sh"), "ROOKERY_SLURM_SCRIPTS": str(SLURM)}
    return bash(SLURM / f"{script}.sbatch", *words, status=status, **variables)


@pytest.mark.parametrize(
    ("script", "verb"), [("one_node", "run"), ("many_nodes", "run"), ("until_done", "run --resume")]
)
@pytest.mark.parametrize(("gpus", "added"), [(4, " compute.backend=cuda"), (0, "")])
def test_a_job_on_gpus_insists_on_them(script: str, verb: str, gpus: int, added: str) -> None:
    Path("run.toml").write_text('[compute]\n# backend = "cpu"\n')
    assert job(script, "run.toml", "seed=2", gpus=gpus)[0] == [f"{verb} run.toml seed=2{added}"]


@pytest.mark.parametrize(
    ("config", "word"),
    [
        ("", "compute.backend=auto"),
        ('[compute]\nbackend = "cpu"\n', "seed=2"),
        ('compute = { threads = 2, backend = "cpu" }\n', "seed=2"),
    ],
)
def test_a_job_keeps_the_back_end_that_the_user_chose(config: str, word: str) -> None:
    Path("run.toml").write_text(config)
    assert job("one_node", "run.toml", word)[0] == [f"run run.toml {word}"]


@pytest.mark.parametrize(("gpus", "last_rank"), [(4, "cuda"), (0, "cpu")])
def test_a_study_keeps_its_own_settings(gpus: int, last_rank: str) -> None:
    assert job("study", "s.toml", gpus=gpus, last_rank=last_rank)[0] == ["study s.toml"]


@pytest.mark.parametrize(
    ("script", "call"), [("one_node", "run a compute.backend=opencl"), ("study", "study a")]
)
def test_a_site_may_reach_its_gpus_by_opencl(script: str, call: str) -> None:
    assert job(script, "a", last_rank="cpu", site="gpu_backend=opencl")[0] == [call]


def test_a_study_on_gpus_does_not_start_if_a_rank_has_none() -> None:
    calls, errors = job("study", "s.toml", last_rank="cpu", status=1)
    assert calls == []
    assert "rank 1 on b uses cpu" in errors


@pytest.mark.parametrize("script", ["one_node", "many_nodes", "until_done"])
@pytest.mark.parametrize("verb", ["run", "resume", "fit", "knapsack"])
def test_a_job_takes_a_leading_command(script: str, verb: str) -> None:
    flag = " --resume" if script == "until_done" and verb != "resume" else ""
    assert job(script, verb, "a")[0] == [f"{verb}{flag} a compute.backend=cuda"]


def test_a_configuration_file_may_have_the_name_of_a_command() -> None:
    Path("fit").touch()
    assert job("one_node", "fit", gpus=0)[0] == ["run fit"]


def test_a_saved_file_is_not_searched_for_a_back_end() -> None:
    Path("a.h5").write_text('backend = "cpu"\n')
    assert job("one_node", "resume", "a.h5")[0] == ["resume a.h5 compute.backend=cuda"]


SPHERE = "problem.name=sphere problem.dimensions=10"


def submit(words: str, *more: str | Path, status: int = 0) -> tuple[list[str], str]:
    """The arguments of sbatch after the site's, and stderr. The program is real, and a node has 4 ranks."""
    mock("sbatch", 'shift 4; printf "%s\\n" "$@" >> calls')
    Path("site.sh").write_text(f'source "$scripts/site.sh"\nprogram="{PROGRAM}"\n')
    variables = {"ROOKERY_SITE": os.path.abspath("site.sh"), "ROOKERY_CACHE_DIR": os.path.abspath("cache")}
    calls, errors = bash(SLURM / "submit", *words.split(), *more, status=status, **variables)
    assert bool(calls) == (status == 0)
    return calls, errors


@pytest.mark.parametrize(
    "options", ["", "-p all", "--time 00:10:00", "--time=5 -N1 --exclusive", "-J study -p scaling"]
)
@pytest.mark.parametrize("name", ["one_node", "scripts/slurm/one_node.sbatch"])
def test_what_precedes_the_jobs_name_goes_to_sbatch(options: str, name: str) -> None:
    Path("a b;$x.toml").write_text('[problem]\nname = "sphere"\ndimensions = 10\n')
    expected = [*options.split(), str(SLURM / "one_node.sbatch"), "a b;$x.toml"]
    assert submit(f"{options} {name}", "a b;$x.toml") == (expected, "")


def test_submit_has_help() -> None:
    done = subprocess.run([SLURM / "submit", "--help"], capture_output=True, text=True, check=True)
    assert all(word in done.stdout for word in ("--check", "resume", "until_done"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "name one of"),
        ("-p all one_nod a.toml", "name one of"),
        ("a.toml one_node", "name one of"),
        ("one_node absent.toml", "cannot read absent.toml"),
        ("study absent.toml", "cannot read absent.toml"),
        ("one_node knapsack absent.csv", "absent.csv"),
        (f"one_node {SPHERE} stop.iteration=5", "unknown key"),
        (f"one_node {SPHERE} --time=5", "not expected"),
        (f"one_node {SPHERE} islands.count=3", "4 ranks are more"),
        (f"many_nodes {SPHERE} islands.count=4", "8 ranks are more"),
        (f"-N 3 many_nodes {SPHERE}", "12 ranks are more"),
        (f"--nodes=3 --ntasks-per-node 5 many_nodes {SPHERE}", "15 ranks are more"),
        (f"-N4 -n13 many_nodes {SPHERE}", "13 ranks are more"),
        (f"until_done {SPHERE}", "--resume needs output.file"),
        ("one_node resume a.h5", "needs a dry run"),
        ("until_done resume a.h5 output.file=b.h5", "leave out output.file"),
    ],
)
def test_bad_input_is_not_queued_after_a_check(words: str, message: str) -> None:
    assert message in submit(f"--check {words}", status=2)[1]


@pytest.mark.parametrize(
    "words",
    [
        "one_node absent.toml",
        f"--check one_node {SPHERE}",
        f"--check --nodes=2-4 many_nodes {SPHERE}",
        f"--check until_done {SPHERE} output.file=a.h5",
    ],
)
def test_a_job_is_queued_unless_a_check_fails(words: str) -> None:
    calls, errors = submit(words)
    assert (calls[-1], errors) == (words.split()[-1], "")
    assert "--check" not in calls
