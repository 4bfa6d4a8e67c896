"""Every kernel variant under compute-sanitizer."""

import os
import shutil
import subprocess

import pytest
from harness import PROGRAM, need_gpu


@pytest.mark.parametrize("tool", ["memcheck", "racecheck", "synccheck"])
def test_the_kernels_are_clean(tool):
    need_gpu()
    sanitizer = shutil.which("compute-sanitizer") or pytest.skip("compute-sanitizer is not on the PATH")
    tests = os.environ.get("ROOKERY_UNIT_TESTS", PROGRAM.parent / "tests" / "unit_tests")
    # NCCL probes for kernels with calls that fail. Every status of our own calls is checked in the code.
    options = ["--tool", tool, "--error-exitcode", "9", "--report-api-errors", "no"]
    # synccheck's table of barriers overflows on the clusters' kernels, also with --num-cuda-barriers.
    left_out = ":-*/cluster_*" if tool == "synccheck" else ""
    line = [sanitizer, *options, tests, f"--gtest_filter=*EqualsTheCpu*{left_out}"]
    done = subprocess.run(line, capture_output=True, text=True, timeout=800, check=False)
    assert done.returncode == 0, done.stdout[-4000:]
    assert "[       OK ]" in done.stdout
