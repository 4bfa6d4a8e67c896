"""Starts the program as a user would, and reads its files with h5py."""

import csv
import functools
import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import h5py
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("ROOKERY", ROOT / "build" / "rookery")).resolve()
DATA = Path(os.environ.get("ROOKERY_DATA", ROOT.parent / "shared" / "data")).resolve()
LAUNCHER = shlex.split(os.environ.get("ROOKERY_LAUNCHER", "mpirun --oversubscribe --bind-to none"))
ON_ONE_CORE = "compute.backend=cpu compute.threads=1"
ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    # Otherwise mpirun loads every OpenCL driver, and PoCL's replaces the handlers that forward signals.
    "HWLOC_COMPONENTS": "-opencl",
}


class Word:
    """Text that stays one word of a command, such as a formula. A string would be split at its spaces."""

    def __init__(self, text):
        self.text = text

    def __str__(self):
        return self.text


def command(*words, ranks=None):
    """A string is split at spaces; a tuple is KEY=VALUE, kept as one word; a path is one word."""
    line = [*LAUNCHER, "-np", str(ranks), str(PROGRAM)] if ranks else [str(PROGRAM)]
    for word in words:
        if isinstance(word, tuple):
            line.append(f"{word[0]}={word[1]}")
        else:
            line += word.split() if isinstance(word, str) else [str(word)]
    return line


def start(*words, ranks=None, env=None, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | ENVIRONMENT | (env or {})
    return subprocess.Popen(command(*words, ranks=ranks), env=environment, **(pipes | options))


def finish(process, status=0, timeout=300):
    try:
        out, err = process.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        process.terminate()
        raise
    assert process.returncode == status, err
    return subprocess.CompletedProcess(process.args, status, out, err)


def through_shell(script, *words, ranks, status=0):
    """Each rank runs a script that has its rank in $rank, and the program's command line in "$@"."""
    shell = ["bash", "-c", f"rank=${{OMPI_COMM_WORLD_RANK:-$PMI_RANK}}; {script}", "bash"]
    line = [*LAUNCHER, "-np", str(ranks), *shell, PROGRAM, *" ".join(words).split()]
    done = subprocess.run(
        line, env=os.environ | ENVIRONMENT, capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == status, done.stderr
    return done


def ranks_of(launcher):
    """The process ids of a launcher's children."""
    tasks = Path(f"/proc/{launcher.pid}/task").iterdir()
    return sorted(int(child) for task in tasks for child in (task / "children").read_text().split())


def rookery(*words, status=0, **options):
    return finish(start(*words, **options), status)


def solve(*words, **options):
    """The JSON of a run, which writes no file unless it is told to."""
    return json.loads(rookery("run output.file=none --json --quiet", *words, **options).stdout)


def refusal(*words, **options):
    """The one message with which bad input is refused."""
    done = rookery(*words, status=2, **options)
    messages = [line for line in done.stderr.splitlines() if line.startswith("rookery: error:")]
    assert len(messages) == 1, done.stderr
    assert done.stdout == ""
    return messages[0]


def plot(*words, status=0):
    line = [sys.executable, ROOT / "scripts" / "rookery-plot", *words]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stderr


def shown(path="a.h5"):
    """The JSON of a saved run."""
    return json.loads(rookery("show --json", path).stdout)


def csv_rows(path):
    with Path(path).open() as file:
        return list(csv.DictReader(file))


def evaluate(point, *words):
    np.savetxt("point.txt", point, fmt="%.17g")
    return json.loads(rookery("eval --at point.txt --json", *words).stdout)["value"]


def contents(path):
    """All of a file that one seed fixes, as bytes."""
    found = {}

    def add(name, item):
        if isinstance(item, h5py.Dataset) and name != "history/seconds":
            found[name] = (item.shape, item.dtype, item[()].tobytes())

    with h5py.File(path) as file:
        file.visititems(add)
        return found | {name: file.attrs[name] for name in ("iterations", "evaluations", "seed")}


def differences(a, b):
    a, b = contents(a), contents(b)
    return sorted(name for name in a.keys() | b.keys() if a.get(name) != b.get(name))


@functools.cache
def gpus():
    return json.loads(rookery("devices --json").stdout)["ranks"][0]["gpus"]


def need_gpu():
    if not gpus():
        pytest.skip("no GPU")


def need_cuda_build():
    if "without CUDA" in rookery("--version").stdout:
        pytest.skip("built without CUDA")


def algorithms(**facts):
    """The names of those of which `rookery list` states the facts, such as slices=True."""
    listed = json.loads(rookery("list --json").stdout)["algorithms"]
    return [algorithm["name"] for algorithm in listed if facts.items() <= algorithm.items()]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def write_script(name, text):
    """Writes a shell script that can be started, and returns its absolute path."""
    Path(name).write_text(f"#!/bin/sh\n{text}\n")
    Path(name).chmod(0o755)
    return str(Path(name).resolve())


def c_library(source, name="objective.so"):
    words = ["cc", "-O1", "-shared", "-fPIC", f"-I{ROOT / 'src' / 'api'}", source, "-o", name, "-lm"]
    subprocess.run(words, check=True)
    return ("problem.library", Path(name).resolve())


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def public_data(name):
    if not (DATA / name).exists():
        pytest.skip(f"{DATA / name} is absent; set ROOKERY_DATA")
    return DATA / name
