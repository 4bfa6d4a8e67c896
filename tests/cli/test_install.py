"""The installed program, its packages, and a project that uses the library."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from build_tools import call, source_repository
from harness import PROGRAM, ROOT, code_blocks, solve

BUILD = PROGRAM.parent
SPHERE = "problem.name=sphere problem.dimensions=4 stop.iterations=20 compute.backend=cpu output.file=none"

pytestmark = pytest.mark.skipif(
    not (BUILD / "cmake_install.cmake").exists(), reason="it needs the build folder"
)


def consumer_agrees_with_the_program(*options):
    call("cmake", "-S", ROOT / "tests" / "consumer", "-B", "consumer", *options)
    call("cmake", "--build", "consumer", "--parallel", 2)
    call("consumer/consumer", "problem.name=none", status=2)
    return float(call("consumer/consumer", *SPHERE.split())) == solve(SPHERE)["best_value"]


@pytest.fixture
def prefix():
    call("cmake", "--install", BUILD, "--prefix", Path("first").resolve())
    return Path("first").rename("moved on").resolve()


def test_an_install_stands_alone_wherever_it_is_moved(prefix):
    for file in [*prefix.rglob("*.cmake"), *prefix.rglob("*.sh")]:
        assert str(ROOT) not in file.read_text(), file
    assert str(ROOT) not in call("readelf", "--dynamic", prefix / "bin" / "rookery")

    example = prefix / "share/rookery/configs/curve_fit/run.toml"
    words = [prefix / "bin/rookery", "run", example, "islands.count=4", "output.file=a.h5", "--json"]
    result = json.loads(call(*words, env=os.environ | {"ROOKERY_CACHE_DIR": "empty"}))
    assert result["best_position"] == pytest.approx([5, 0.7, 1], rel=0.01)
    call(sys.executable, prefix / "bin/rookery-plot", "convergence", "a.h5")
    call(
        sys.executable,
        prefix / "share/rookery/scripts/scaling",
        "--ranks=1",
        "--launcher=",
        "stop.iterations=1",
    )
    assert consumer_agrees_with_the_program(f"-DCMAKE_PREFIX_PATH={prefix}")


def test_the_manuals_c_runs_without_mpi(prefix):
    page = ROOT / "docs" / "c-and-matlab.md"
    program, loop = code_blocks(page, "c")
    (command,) = code_blocks(page, "bash")
    answer = "0.0000 at (1.0000, 1.0000)\n"
    Path("example.c").write_text(program)
    call("bash", "-c", command, env=os.environ | {"prefix": str(prefix)})
    assert call("./example") == answer
    assert "libmpi" not in call("ldd", "example")
    exported = call("nm", "--dynamic", "--defined-only", "--just-symbols", prefix / "lib/librookery_c.so")
    header = (prefix / "include/rookery/rookery.h").read_text()
    assert set(exported.split()) == set(re.findall(r"(rookery_\w+)\(", header))

    asking, replaced = re.subn(r".*rookery_minimize.*\n", loop, program)
    assert replaced == 1
    Path("asking.c").write_text(asking)
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DSOURCE={Path('asking.c').resolve()}"]
    call("cmake", "-S", ROOT / "tests/consumer/c", "-B", "consumer", *options)
    call("cmake", "--build", "consumer")
    assert call("consumer/consumer") == answer


@pytest.mark.skipif(not shutil.which("gfortran"), reason="it needs gfortran")
def test_fortran_asks_and_tells(prefix):
    library = [f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lrookery_c"]
    call("gfortran", "-std=f2008", ROOT / "tests/consumer/ask_and_tell.f90", *library)
    assert call("./a.out") == "3.0000\n"


@pytest.mark.skipif(
    not (BUILD / "src/matlab/rookery_minimize.mex").exists(), reason="it needs ROOKERY_OCTAVE"
)
def test_the_installed_mex_function_uses_the_installed_library(prefix):
    folder = prefix / "lib/rookery"
    assert f"{folder}/../librookery_c" in call("ldd", folder / "rookery_minimize.mex")
    code = "assert(rookery_minimize(@sumsq, 2, 1, 2), [1 1], 1e-6)"
    call("octave-cli", "--norc", "--no-history", "--path", folder, "--eval", code)


def test_the_packages_hold_a_program_that_runs():
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packages")
    with tarfile.open(next(Path("packages").glob("*.tar.gz"))) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert {"bin/rookery", "include/rookery/rookery.hpp", "share/doc/rookery/LICENSE"} <= names
    if not shutil.which("dpkg-shlibdeps"):
        pytest.skip("the .deb needs dpkg-dev")
    (deb,) = Path("packages").glob("*.deb")
    assert "libhdf5" in call("dpkg-deb", "--field", deb, "Depends")
    call("dpkg-deb", "--extract", deb, "root")
    assert call("root/usr/bin/rookery", "--version") == call(PROGRAM, "--version")


def test_a_project_fetches_the_library_from_git():
    """It is unoptimised, and has no CUDA, OpenCL, MPI or HDF5. That is quick, and must change no bit."""
    options = [f"-DROOKERY_{part}=OFF" for part in ("CUDA", "OPENCL", "MPI", "HDF5")]
    options += ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0"]
    assert consumer_agrees_with_the_program(f"-DROOKERY_URL={source_repository()}", *options)

    call("cmake", "--build", "consumer", "--parallel", 2, "--target", "rookery_cli", "rookery_c")
    (program,) = (path for path in Path("consumer").rglob("rookery") if path.is_file())
    assert not re.search("lib(mpi|hdf5|cuda|nccl)", call("readelf", "--dynamic", program))
    assert (
        json.loads(call(program, "run", *SPHERE.split(), "--json"))["best_value"]
        == solve(SPHERE)["best_value"]
    )
    for words, environment, part in [(["output.file=a.h5"], {}, "HDF5"), ([], {"PMI_SIZE": "2"}, "MPI")]:
        done = subprocess.run(
            [program, "run", *SPHERE.split(), *words],
            capture_output=True,
            text=True,
            check=False,
            env=os.environ | environment,
        )
        assert done.returncode == 2
        assert f"built with ROOKERY_{part}=OFF" in done.stderr
