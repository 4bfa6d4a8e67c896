"""The check that holds the folders to their layers."""

import subprocess
import sys
from pathlib import Path

import pytest
from harness import ROOT


def check(root):
    words = [sys.executable, ROOT / "scripts/check_layers", root]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def test_the_tree_keeps_to_its_layers():
    done = check(ROOT)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "line", "complaint"),
    [
        ("kernels/core/a.hpp", '#include "kernels/cpu/b.hpp"', "kernels/core may not include kernels/cpu"),
        ("kernels/cpu/a.hpp", '#include "kernels/cuda/b.hpp"', "kernels/cpu may not include kernels/cuda"),
        ("kernels/islands/a.hpp", '#include "mpi/grid.hpp"', "kernels/islands may not include mpi"),
        ("mpi/a.cpp", '#include "kernels/core/b.hpp"', "mpi may not include kernels/core"),
        ("src/solver/a.cpp", '#include "src/store/b.hpp"', "src/solver may not include src/store"),
        ("src/solver/a.cpp", '#include "../store/b.hpp"', "from the top of the tree"),
        ("src/solver/a.cpp", "// A Knapsack has items.", "may not mention Knapsack"),
        ("src/driver/a.cpp", "#include <mpi.h>", "may include mpi.h"),
        ("src/new/a.cpp", "", "in no layer"),
    ],
)
def test_a_breach_is_named(name, line, complaint):
    Path(name).parent.mkdir(parents=True)
    Path(name).write_text(line)
    done = check(".")
    assert done.returncode == 1
    assert done.stderr.startswith(name)
    assert complaint in done.stderr
