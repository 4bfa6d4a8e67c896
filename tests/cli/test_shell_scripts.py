"""scripts/setup.sh and the Slurm batch scripts, with mocks of the programs that they call."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import ROOT

SLURM = ROOT / "scripts" / "slurm"


def mock(name: str, body: str) -> None:
    Path("bin").mkdir(exist_ok=True)
    Path("bin", name).write_text(f"#!/bin/sh\n{body}\n")
    Path("bin", name).chmod(0o755)


def bash(*words: str | Path, status: int = 0, **variables: str) -> tuple[list[str], str]:
    """The calls that the mocks have logged, and stderr. Only harmless real programs are on the path."""
    for name in ("bash", "dirname", "env", "grep", "true"):
        Path("bin", name).symlink_to(shutil.which(name))
    Path("calls").touch()
    environment = {"PATH": os.path.abspath("bin"), **variables}
    done = subprocess.run(["bash", *words], env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return Path("calls").read_text().splitlines(), done.stderr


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
    script: str, *words: str, gpus: int = 4, status: int = 0, last_rank: str = "cuda"
) -> tuple[list[str], str]:
    """The arguments of each start of the program in a batch script, and stderr."""
    mock("srun", 'while [ "${1#-}" != "$1" ]; do shift; done; exec "$@"')
    devices = f"echo 'rank 0 on a uses cuda'; echo 'rank 1 on b uses {last_rank}'"
    devices += "; echo '  no GPU: no driver'" if last_rank == "cpu" else ""
    mock("rookery", f'if [ "$1" = devices ]; then {devices}; else echo "$*" >> calls; fi')
    Path("site.sh").write_text(f'source "$scripts/site.sh"\ngpus_per_node={gpus} program=rookery\n')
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


def test_a_study_on_gpus_does_not_start_if_a_rank_has_none() -> None:
    calls, errors = job("study", "s.toml", last_rank="cpu", status=1)
    assert calls == []
    assert "rank 1 on b uses cpu" in errors
