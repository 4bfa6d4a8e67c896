"""Runs our shell scripts among mocks of the programs that they call."""

import os
import shutil
import subprocess
from pathlib import Path

from harness import ROOT, write_script

SLURM = ROOT / "scripts" / "slurm"


def mock(name: str, body: str) -> None:
    Path("bin").mkdir(exist_ok=True)
    write_script(f"bin/{name}", body)


def bash(*words: str | Path, status: int = 0, **variables: str) -> tuple[list[str], str]:
    """The calls that the mocks have logged, and stderr. Only harmless real programs are on the path."""
    for name in ("bash", "dirname", "env", "grep", "true"):
        Path("bin", name).symlink_to(shutil.which(name))
    Path("calls").touch()
    environment = {"PATH": os.path.abspath("bin"), **variables}
    done = subprocess.run(["bash", *words], env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return Path("calls").read_text().splitlines(), done.stderr
