"""The OpenCL back end. It runs on a GPU where a driver offers one, and else on the PoCL of scripts/test."""

import functools
import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from harness import (
    PROGRAM,
    ROOT,
    c_library,
    csv_rows,
    differences,
    finish,
    need_cuda_build,
    refusal,
    rookery,
    solve,
    start,
    wait_until,
    write_script,
)
from samples import USUAL_CODE

POCL = PROGRAM.parent / "pocl"
BOX = "problem.source=model.cpp problem.dimensions=3 problem.lower=1 problem.upper=4"
OPENCL = "compute.backend=opencl"
SINGLE = "compute.precision=single"
ISLANDS = (
    "islands.count=3 algorithm.population=13 islands.interval=5 islands.topology=ring stop.iterations=23"
)
SWARM = f"problem.name=rastrigin problem.dimensions=7 problem.shift=random {ISLANDS}"
CLASSIC = (
    "sphere rosenbrock absolute quartic ellipsoid rastrigin ackley griewank schwefel schwefel12 schwefel221 "
    "sumcan weierstrass"
).split()


@pytest.fixture(autouse=True)
def own_driver(monkeypatch):
    """Only these tests see this PoCL, and only if the user has chosen no other driver."""
    if POCL.exists() and "OCL_ICD_VENDORS" not in os.environ:
        monkeypatch.setenv("OCL_ICD_VENDORS", str(POCL / "etc" / "OpenCL" / "vendors"))
        monkeypatch.setenv("POCL_CACHE_DIR", str(PROGRAM.parent / "tests" / "cache" / "pocl"))
        monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{POCL / 'bin'}")


@functools.cache
def listing():
    return json.loads(rookery("devices --json").stdout)["ranks"][0]


def usable_devices():
    return [device for device in listing()["opencl"] if not device["lacks"]]


def need_tool(name, variable):
    """Without root, scripts/test can install PoCL but not clang."""
    names = [name, *(f"{name}-{version}" for version in range(16, 25))]
    if not os.environ.get(variable) and not any(map(shutil.which, names)):
        pytest.skip(f"no {name}")


def need_device():
    if not usable_devices():
        pytest.skip("no OpenCL device")
    need_tool("clang", "ROOKERY_CLANG")
    if not any("NVIDIA" in device["platform"] for device in usable_devices()):
        need_tool("llvm-spirv", "ROOKERY_LLVM_SPIRV")


def need_opencl_build():
    if "this build" in listing()["why_no_opencl"]:
        pytest.skip("built without OpenCL")


def differences_from_the_cpu(*settings, ranks=None):
    need_device()
    assert solve(*settings, OPENCL, "output.file=opencl.h5", ranks=ranks)["backend"] == "opencl"
    solve(*settings, "compute.backend=cpu output.file=cpu.h5")
    return differences("opencl.h5", "cpu.h5")


def need_time_to_compile():
    """PoCL takes seconds to compile a run, so there a few cases stand for all, unless all are asked for."""
    is_quick = any(device["is_gpu"] for device in usable_devices())
    if not (is_quick or "ROOKERY_EVERY_OPENCL_CASE" in os.environ):
        pytest.skip("set ROOKERY_EVERY_OPENCL_CASE")


@pytest.mark.parametrize("precision", ["single", "double"])
@pytest.mark.parametrize("algorithm", ["pso", "de", "cma"])
@pytest.mark.parametrize("function", CLASSIC)
def test_every_number_equals_the_cpus(function, algorithm, precision):
    few = {
        ("weierstrass", "pso", "single"),
        ("griewank", "de", "double"),
        ("sumcan", "de", "single"),
        ("rosenbrock", "cma", "double"),
        ("ackley", "cma", "single"),
    }
    if (function, algorithm, precision) not in few:
        need_time_to_compile()
    run = f"problem.name={function} algorithm.name={algorithm} compute.precision={precision}"
    shift = "" if function == "schwefel" else "problem.shift=random"
    assert differences_from_the_cpu(run, "problem.dimensions=33", shift, ISLANDS) == []


@pytest.mark.parametrize("algorithm", ["auto", "cooperative", "coordinate", "decomposition"])
def test_the_other_algorithms_equal_the_cpus(algorithm):
    """The defaults depend on the back end, so both runs take those of one plan."""
    need_time_to_compile()
    search = f"problem.name=rastrigin problem.dimensions=7 problem.shift=random algorithm.name={algorithm}"
    Path("plan.toml").write_text(rookery("run --dry-run compute.backend=cpu", search).stdout)
    assert differences_from_the_cpu("plan.toml stop.iterations=40") == []


def test_islands_on_two_ranks_with_lag_equal_the_cpus():
    assert differences_from_the_cpu(SWARM, "islands.lag=1", ranks=2) == []


def test_slices_on_two_ranks_equal_the_cpus():
    run = f"problem.name=rosenbrock problem.dimensions=11003 algorithm.topology=global {SINGLE}"
    assert differences_from_the_cpu(run, ISLANDS, "islands.count=1", ranks=2) == []


OTHERS = {
    "a sort and a scan": (SWARM, "algorithm.name=cuckoo"),
    "a team's scratch": ("problem.knapsack=random problem.instance=333x30 algorithm.walk=3", ISLANDS),
    "a formula's scratch": (
        "problem.name=cec2013-f7 problem.dimensions=1000",
        ("problem.data", ROOT / "tests/data/made_up_cec2013"),
        ISLANDS,
    ),
    "teams that wait": ("problem.name=dtlz2 algorithm.name=nsga3 algorithm.variation=adaptive", ISLANDS),
    "a front of two objectives": (
        "problem.name=zdt3 problem.dimensions=31 algorithm.name=nsga2",
        ISLANDS,
    ),
    "gradients": (
        ROOT / "configs/welded_beam/run.toml",
        "algorithm.name=hopping islands.count=3 stop.iterations=60",
    ),
}


@pytest.mark.parametrize("case", OTHERS)
def test_the_other_launchers_equal_the_cpus(case):
    if case == "a team's scratch" and any("NVIDIA" in device["platform"] for device in usable_devices()):
        pytest.skip("repair is refused on NVIDIA's driver")
    assert differences_from_the_cpu(*OTHERS[case]) == []


def test_a_file_of_many_parts_equals_the_cpus():
    Path("model.cpp").write_text("""
        constexpr real local[] = {1, 2, 3};
        Index parts(Index, Table) { return 5003; }
        real part(Vector x, Index k, Table) {
            const real half = real(k) / 2;
            return square(x[k % 3] - local[k % 3]) / (1 + half);
        }""")
    assert differences_from_the_cpu(BOX, ISLANDS, "algorithm.name=de") == []


def test_a_file_may_use_the_usual_headers_and_functions():
    need_device()
    functions = "log(x[0]) + pow(x[1], k) + atan2(x[2], 2) + floor(x[1]) + ldexp(x[0], 3)"
    functions += " + lround(x[1]) + llrint(x[1]) + nearbyint(x[2]) + exp10(x[0])"
    Path("model.cpp").write_text("#include <math.h>" + USUAL_CODE.replace("expf(0)", functions))
    Path("point.txt").write_text("1.5 2.5 3.5\n")
    values = [
        json.loads(rookery("eval --at point.txt --json problem.constants.k=0.3", BOX, backend).stdout)[
            "value"
        ]
        for backend in (OPENCL, "compute.backend=cpu")
    ]
    assert values[0] == pytest.approx(values[1], rel=1e-14)


def test_a_fit_by_simulation_gives_the_cpus_answer_and_errors():
    """The `residuals` form calls through a pointer, which SPIR-V cannot do."""
    need_device()
    Path("data.csv").write_text("t,y\n0,1.1\n1,2.9\n2,5.2\n3,6.8\n")
    Path("model.cpp").write_text("""
        ROOKERY_FN void residuals(Vector x, Table data, Residuals& out) {
            for (Index row = 0; row < data.rows(); ++row)
                out.add(data(row, column::y), x[0] + x[1] * data(row, column::t));
        }""")
    fit = f"{BOX} problem.dimensions=2 problem.data=data.csv algorithm.name=hopping"
    fit += " islands.count=2 stop.iterations=30"
    ours, theirs = solve(fit, OPENCL), solve(fit, "compute.backend=cpu")
    assert ours["best_position"] == theirs["best_position"] == pytest.approx([1.09, 1.94])
    assert ours["standard_errors"] == theirs["standard_errors"]


def test_a_signal_saves_the_run_and_resuming_keeps_its_bits():
    """PoCL's own handler would swallow this signal."""
    need_device()
    endless = "stop.iterations=none stop.seconds=100 output.checkpoint_seconds=0.05 output.file=a.h5 --json"
    run = start("run", SWARM, OPENCL, endless)
    wait_until(Path("a.h5").exists)
    run.send_signal(signal.SIGUSR1)
    end = f"stop.iterations={json.loads(finish(run, 75).stdout)['iterations'] + 17}"
    rookery("resume a.h5", OPENCL, end)
    solve(SWARM, end, "compute.backend=cpu output.file=unbroken.h5")
    assert differences("a.h5", "unbroken.h5") == []


def test_the_study_of_back_ends_gets_one_answer_from_all():
    need_device()
    study = (ROOT / "configs/studies/de_jong_back_ends.toml").read_text()
    Path("s.toml").write_text(study.replace(', "rosenbrock", "absolute", "quartic"', ""))
    rookery("study s.toml study.seeds=1 stop.iterations=30")
    done = [row for row in csv_rows("s.csv") if row["status"] == "done"]
    assert {row["backend"] for row in done} >= {"cpu", "opencl"}
    assert len({row["best_value"] for row in done}) == 1


def test_a_device_is_picked_by_its_number():
    need_device()
    last = usable_devices()[-1]
    assert f"opencl {last['number']}  {last['name']}" in rookery("devices").stdout
    plan = rookery("run --dry-run", SWARM, OPENCL, f"compute.device={last['number']}")
    assert f"opencl on {last['name']}" in plan.stdout + plan.stderr
    assert "the last OpenCL device is number" in refusal("run", SWARM, OPENCL, "compute.device=99")


@pytest.fixture
def stub():
    """Returns the environment in which the program sees the devices of opencl_stub.c."""
    need_opencl_build()
    c_library(ROOT / "tests/cli/opencl_stub.c", "libOpenCL.so.1")
    return {"LD_LIBRARY_PATH": f"{Path.cwd()}{os.pathsep}{os.environ.get('LD_LIBRARY_PATH', '')}"}


def test_a_device_that_lacks_what_we_need_is_refused_with_the_reason(stub):
    board = "shared virtual memory, double precision, 64-bit atomics, IEEE 754 rounding in single precision"
    assert f"it lacks {board}\n" in rookery("devices", env=stub).stdout
    assert "Old card, lacks compute capability 7.0;" in refusal(
        "run", SWARM, OPENCL, "compute.device=0", env=stub
    )
    assert f"Plain board, lacks {board};" in refusal("run", SWARM, OPENCL, "compute.device=1", env=stub)


def test_ranks_share_out_a_devices_memory_only_if_it_is_the_same_card(stub):
    large = f"run {SWARM} problem.dimensions=1000 algorithm.population=1000000 {OPENCL}"
    assert "which has 512.0 MiB" in refusal(large, ranks=2, env=stub)
    assert "which has 1.0 GiB" in refusal(large, ranks=2, env=stub | {"STUB_CARD_OF_EACH_RANK": "1"})


def test_the_kernels_for_nvidias_driver_compile_without_a_card(stub):
    """The stub cannot start a kernel, so the run ends when they have been compiled."""
    need_cuda_build()
    need_tool("clang", "ROOKERY_CLANG")
    cache = {"ROOKERY_CACHE_DIR": str(Path("cache").resolve())}
    assert "libOpenCL.so.1 is too old" in refusal("run output.file=none", SWARM, OPENCL, env=stub | cache)
    (program,) = Path("cache").iterdir()
    assert ".entry resident_" in program.read_text()


def test_repair_is_refused_by_name_on_nvidias_driver(stub):
    assert "binary-pso with repair" in refusal(
        "run problem.knapsack=random problem.instance=9x2", OPENCL, env=stub
    )


@pytest.fixture
def no_driver(monkeypatch):
    """Returns the environment in which the program sees no OpenCL driver."""
    need_opencl_build()
    monkeypatch.delenv("OCL_ICD_FILENAMES", raising=False)
    Path("none").mkdir()
    return {"OCL_ICD_VENDORS": str(Path("none").resolve())}


def test_with_no_driver_a_run_is_refused_and_a_plan_is_made(no_driver):
    assert "no device can be used" in refusal("run", SWARM, OPENCL, env=no_driver)
    assert (
        json.loads(rookery("run --dry-run --json", SWARM, OPENCL, env=no_driver).stdout)["backend"]
        == "opencl"
    )


def test_a_missing_compiler_and_a_faulty_file_are_named():
    need_device()
    assert "ROOKERY_CLANG" in refusal("run", SWARM, OPENCL, env={"ROOKERY_CLANG": "absent-clang"})
    Path("model.cpp").write_text("real objective(Vector x, Table) {\n    return y;\n}")
    assert "model.cpp:2" in rookery("run output.file=none", BOX, OPENCL, status=2).stderr


def write_tool(name, version, command):
    write_script(name, f'[ "$1" = --version ] && exec echo version {version}\n{command}')


def test_a_compiler_may_have_a_relative_path_and_is_named_if_it_fails_in_silence():
    need_device()
    write_tool("mute", "16.0", "exit 1")
    done = rookery("run output.file=none", SWARM, OPENCL, env={"ROOKERY_CLANG": "./mute"}, status=1)
    assert "mute has failed without a message" in done.stderr


def test_a_clang_that_is_newer_than_llvm_spirv_is_passed_over(no_driver):
    write_tool("translator", "17.0", "exit 1")
    for version in (17, 18):
        write_tool(f"clang-{version}", version, "exit 1")
    Path("model.cpp").write_text("real objective(Vector x, Table) { return x[0]; }")
    tools = no_driver | {
        "PATH": f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}",
        "ROOKERY_CLANG": "",
        "ROOKERY_LLVM_SPIRV": "translator",
    }
    assert "clang-17 has failed" in rookery("run --dry-run", BOX, OPENCL, env=tools, status=2).stderr


def test_keys_that_contradict_the_back_end_are_refused():
    assert "compute.backend=opencl" in refusal("run", SWARM, "compute.device=0")
    command = "problem.command=true problem.dimensions=1 problem.lower=0 problem.upper=1"
    assert "opencl, but problem.command runs on the CPU" in refusal("run", command, OPENCL)
