"""Calls the tools that build, install and package Rookery."""

import shutil
import subprocess
from pathlib import Path

from harness import ROOT


def call(*words, status=0, **options):
    done = subprocess.run([*map(str, words)], capture_output=True, text=True, check=False, **options)
    assert done.returncode == status, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def source_repository(*more_files):
    """Commits what a build needs to a new git repository in origin/, and returns its URL."""
    for name in ("cmake", "kernels", "mpi", "src"):
        shutil.copytree(ROOT / name, Path("origin") / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("CMakeLists.txt", *more_files):
        shutil.copy(ROOT / name, "origin")
    git = ["git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in (["init", "--initial-branch=main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        call(*git, *words)
    return Path("origin").resolve().as_uri()
