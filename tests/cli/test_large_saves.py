"""Each rank writes and reads its own share of a large state. The back end is the CPU, for the many ranks."""

import contextlib
import lzma
import os
import random
import re
import shutil
import signal
import time
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import (
    ON_ONE_CORE,
    ROOT,
    c_library,
    differences,
    ranks_of,
    refusal,
    rookery,
    solve,
    start,
    through_shell,
    wait_until,
)
from samples import AS_IF_ON_NFS, FIRST_COORDINATE, LARGE


def bytes_moved(counter, *words, ranks=8, first=":"):
    """For each rank, the kernel's count of the bytes that it read (rchar) or wrote (wchar)."""
    if not Path("/proc/self/io").exists():
        pytest.skip("the kernel counts no bytes")
    through_shell(f'{first}; "$@" && cat /proc/$$/io > io.$rank', *words, ranks=ranks)
    counts = (Path(f"io.{rank}").read_text() for rank in range(ranks))
    return np.array([int(re.search(rf"{counter}: (\d+)", text)[1]) for text in counts])


def flip_a_bit(path, name, places):
    with h5py.File(path) as file:
        place = file["state"][name].id.get_offset() + places.randrange(file["state"][name].nbytes)
    flipped = bytearray(Path(path).read_bytes())
    flipped[place] ^= 1 << places.randrange(8)
    Path(path).write_bytes(flipped)


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "problem.goal=maximize compute.precision=single algorithm.population=27",
        "algorithm.name=cooperative islands.count=4 problem.dimensions=600001",
    ],
)
def test_any_grid_resumes_what_another_has_saved(settings):
    solve(LARGE, settings, "stop.iterations=4 output.file=unbroken.h5")
    solve(LARGE, settings, "stop.iterations=1 output.file=a.h5 compute.slices=2", ranks=4)
    for stop, ranks, slices in ((2, 3, 1), (3, None, 1), (4, 3, 3)):
        rookery(f"resume a.h5 stop.iterations={stop} compute.slices={slices}", ON_ONE_CORE, ranks=ranks)
    assert differences("a.h5", "unbroken.h5") == []
    with h5py.File("a.h5") as file:
        assert file.attrs["format_version"] == 2
        words = file["state/best"][:].view(np.uint32).ravel()
        assert file.attrs["word_sum/state/best"] == words @ np.arange(1, 2 * words.size, 2, dtype=np.uint64)


def test_a_mix_resumes_on_ranks_that_hold_no_island_of_an_algorithm():
    mix = f"problem.name=sphere problem.dimensions=20001 islands.mix.pso=2 islands.mix.de=1 {ON_ONE_CORE}"
    solve(mix, "stop.iterations=2 output.file=unbroken.h5")
    solve(mix, "stop.iterations=1 output.file=a.h5 compute.slices=1", ranks=3)
    rookery("resume a.h5 stop.iterations=2 compute.slices=2", ON_ONE_CORE, ranks=4)
    assert differences("a.h5", "unbroken.h5") == []
    with h5py.File("a.h5") as file:
        assert {"word_sum/state/de/best", "word_sum/state/pso/best"} <= set(file.attrs)


def test_replicas_each_check_their_own_copy_of_the_file():
    Path("objective.c").write_text(FIRST_COORDINATE)
    library = "problem.library={1}".format(*c_library("objective.c"))
    box = "problem.lower=0 problem.upper=1 problem.dimensions=9001"
    swarm = f"{library} {box} algorithm.name=pso islands.count=1 algorithm.population=64 {ON_ONE_CORE}"
    solve(swarm, "stop.iterations=2 output.file=unbroken.h5")
    solve(swarm, "stop.iterations=1 output.file=a.h5", ranks=3)
    rookery("resume a.h5 stop.iterations=2 output.file=b.h5", ON_ONE_CORE, ranks=2)
    assert differences("b.h5", "unbroken.h5") == []
    for rank in range(2):
        Path(f"node{rank}").mkdir()
        shutil.copy("a.h5", f"node{rank}")
    flip_a_bit("node1/a.h5", "velocity", random.Random(3))
    resume = "resume a.h5 stop.iterations=2 output.file=none"
    done = through_shell('cd node$rank && "$@"', resume, ON_ONE_CORE, ranks=2, status=2)
    assert "/state/velocity does not match its checksum" in done.stderr
    assert "MPI_ABORT" not in done.stderr


@pytest.mark.parametrize("slices", [1, 8])
def test_each_of_eight_ranks_moves_only_its_share(slices):
    settings = "problem.name=sphere problem.dimensions=8192 islands.count=8 algorithm.population=128"
    grid = f"compute.slices={slices} {ON_ONE_CORE}"
    share = 3 * 128 * 8192 * 8
    # One save is written in the background, and one at the end.
    twice = "run stop.iterations=2 output.checkpoint_seconds=0 output.file=a.h5"
    written = bytes_moved("wchar", twice, settings, grid) / 2
    read = bytes_moved("rchar", "resume a.h5 stop.iterations=3 output.file=none", grid)
    # MPI reads files of its own as it starts.
    read -= bytes_moved("rchar", "run stop.iterations=1 output.file=none", settings, grid)
    assert written / share == pytest.approx(1, abs=0.1)
    assert read / share == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("slices", [1, 3])
def test_ranks_with_disks_of_their_own_save_through_rank_0(slices):
    """Under /proc/self/cwd, one path names another file on each rank."""
    for rank in range(3):
        Path(f"node{rank}").mkdir()
    solve(LARGE, "stop.iterations=1 output.file=unbroken.h5")
    shutil.copy("unbroken.h5", "node1/.a.h5.tmp")
    if slices > 1:
        shutil.copy("unbroken.h5", "node2/.a.h5.tmp")
    run = f"run stop.iterations=1 output.file=/proc/self/cwd/a.h5 compute.slices={slices}"
    through_shell('cd node$rank && "$@"', run, LARGE, ranks=3)
    assert differences("node0/a.h5", "unbroken.h5") == []
    assert Path("node1/.a.h5.tmp").read_bytes() == Path("unbroken.h5").read_bytes()


@pytest.mark.parametrize("client", [0, 1])
def test_one_rank_on_nfs_makes_all_save_through_rank_0(client):
    """The other rank stands for one on the server, to which the same file is local."""
    Path("nfs.c").write_text(AS_IF_ON_NFS)
    preload = f"((rank != {client})) || export LD_PRELOAD={c_library('nfs.c')[1]}"
    written = bytes_moved("wchar", "run stop.iterations=1 output.file=a.h5", LARGE, ranks=2, first=preload)
    assert written[1] < written[0] / 100


@pytest.mark.parametrize(("rank", "cause"), [(0, "File too large;"), (1, "File too large on rank 1;")])
def test_a_write_that_fails_on_one_rank_keeps_the_old_file(rank, cause):
    solve(LARGE, "stop.iterations=1 output.file=a.h5")
    before = Path("a.h5").read_bytes()
    # The limit, in KiB, leaves room for MPI's shared memory.
    limit = f'if ((rank == {rank})); then ulimit -f 8192; fi; "$@"'
    assert (
        cause in through_shell(limit, "resume a.h5 stop.iterations=2", ON_ONE_CORE, ranks=2, status=1).stderr
    )
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"a.h5": before}


def test_a_flipped_bit_in_a_large_array_is_refused():
    solve(LARGE, "stop.iterations=1 output.file=a.h5")
    saved = Path("a.h5").read_bytes()
    places = random.Random(2)
    for name, ranks, slices in (("best", None, 1), ("position", 3, 1), ("velocity", 4, 2)):
        Path("a.h5").write_bytes(saved)
        flip_a_bit("a.h5", name, places)
        message = refusal(f"resume a.h5 stop.iterations=2 compute.slices={slices}", ON_ONE_CORE, ranks=ranks)
        assert f"/state/{name} does not match its checksum" in message


def test_a_large_state_of_version_1_resumes_on_slices():
    solve(LARGE, "stop.iterations=3 output.file=unbroken.h5")
    solve(LARGE, "stop.iterations=1 output.file=a.h5")
    with h5py.File("a.h5", "r+") as file:
        file.attrs["format_version"] = 1
        for name in ("best", "position", "velocity"):
            numbers = file["state"].pop(name)[:]
            file["state"].create_dataset(name, data=numbers, chunks=(3, 13, 9001), fletcher32=True)
            del file.attrs[f"word_sum/state/{name}"]
    rookery("resume a.h5 stop.iterations=3 compute.slices=2", ON_ONE_CORE, ranks=4)
    assert differences("a.h5", "unbroken.h5") == []


def test_a_stored_version_2_file_opens_and_resumes():
    """It was written by the command in tests/data/README.md, and must never be written again."""
    stored = lzma.decompress((ROOT / "tests/data/version2_pso.h5.xz").read_bytes())
    Path("a.h5").write_bytes(stored)
    Path("same.toml").write_text(rookery("show a.h5 --config").stdout)
    assert "from iteration 13" in rookery("resume a.h5 stop.iterations=20", ON_ONE_CORE, ranks=2).stderr
    solve("same.toml stop.iterations=20 output.file=unbroken.h5", ON_ONE_CORE)
    assert differences("a.h5", "unbroken.h5") == []
    Path("a.h5").write_bytes(stored)
    flip_a_bit("a.h5", "best", random.Random(7))
    assert "/state/best does not match its checksum" in refusal("resume a.h5 stop.iterations=20", ON_ONE_CORE)


@pytest.mark.parametrize("command", [f"run {LARGE}", "resume finished.h5"], ids=["save", "copy"])
def test_a_killed_jobs_draft_is_not_written_into(command):
    solve(LARGE, "stop.iterations=1 output.file=finished.h5")
    Path(".a.h5.tmp").write_text("old")
    with Path(".a.h5.tmp").open("r+b", buffering=0) as still_open:
        rookery(command, "stop.iterations=1 output.file=a.h5")
        still_open.write(bytes(1000))
    rookery("resume a.h5 stop.iterations=2", ON_ONE_CORE)


def test_kills_during_the_ranks_writes_lose_nothing():
    moments = random.Random(5)
    solve(LARGE, "stop.iterations=0 output.file=a.h5")
    for _ in range(10):
        Path(".a.h5.tmp").unlink(missing_ok=True)
        run = start("resume a.h5 stop.iterations=1e9 output.checkpoint_seconds=0", ON_ONE_CORE, ranks=2)
        wait_until(Path(".a.h5.tmp").exists)
        time.sleep(moments.uniform(0, 0.1))
        for rank in moments.sample(ranks_of(run), 2):
            with contextlib.suppress(ProcessLookupError):
                os.kill(rank, signal.SIGKILL)
        run.communicate(timeout=30)
    with h5py.File("a.h5") as file:
        end = f"stop.iterations={file.attrs['iterations'] + 1}"
    rookery("resume a.h5", end, ON_ONE_CORE)
    solve(LARGE, end, "output.file=unbroken.h5")
    assert differences("a.h5", "unbroken.h5") == []
