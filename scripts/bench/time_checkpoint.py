#!/usr/bin/env python3
"""Times the saving of 4 GB of state in the current folder, beside a plain synced write of as many bytes.
It then measures how long a checkpoint in the background pauses the solver."""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from program import DEFAULT

SWARM = "problem.name=sphere problem.dimensions=1024 algorithm.population=163840 stop.iterations=1"


def run(program: str, settings: list[str]) -> tuple[float, int]:
    """The seconds spent saving, and the most bytes of host memory in use."""
    process = subprocess.Popen(
        [program, "run", "--json", "--quiet", *SWARM.split(), *settings], stdout=subprocess.PIPE
    )
    assert process.stdout is not None
    seconds = json.load(process.stdout)["timing"]["checkpoint"]
    return seconds, os.wait4(process.pid, 0)[2].ru_maxrss * 1024


def background_saves(program: str, settings: list[str], count: int) -> list[tuple[float, float]]:
    """For a run's first checkpoints in the background, the seconds that each took and paused the solver."""
    endless = ["stop.iterations=none", f"stop.seconds={100 * count}", "output.checkpoint_seconds=10"]
    line = [program, "run", *SWARM.split(), *endless, *settings]
    saves = []
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr is not None
        for note in process.stderr:
            if found := re.search(r"took (\S+) s, and paused the solver for (\S+) s", note):
                saves.append((float(found[1]), float(found[2])))
            if len(saves) == count or "cannot hold a copy" in note:
                break
        process.kill()
    return saves


def plain_seconds(path: Path, size: int) -> float:
    piece = os.urandom(1 << 22)
    began = time.perf_counter()
    with path.open("wb", buffering=0) as file:
        for _ in range(size // len(piece)):
            file.write(piece)
        os.fsync(file.fileno())
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides")
    parser.add_argument("--program", default=DEFAULT)
    parser.add_argument("--checkpoints", type=int, default=3, help="how many to time in the background")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:
        path = Path(folder) / "state.h5"
        _, without = run(arguments.program, [*arguments.settings, "output.file=none"])
        seconds, peak = run(arguments.program, [*arguments.settings, f"output.file={path}"])
        size = path.stat().st_size
        path.unlink()
        plain = plain_seconds(path, size)
        path.unlink()
        settings = [*arguments.settings, f"output.file={path}"]
        saves = background_saves(arguments.program, settings, arguments.checkpoints)
    print(
        f"{size / 1e9:.2f} GB saved at {size / seconds / 1e9:.2f} GB/s; plain {size / plain / 1e9:.2f} GB/s"
    )
    print(f"{(peak - without) / 1e6:.0f} MB of extra host memory")
    for took, paused in saves:
        print(f"a checkpoint took {took:.2f} s in the background, and paused the solver for {paused:.3f} s")
    if not saves:
        print("no checkpoint was saved in the background")


if __name__ == "__main__":
    main()
