"""pip builds a wheel from a git URL, and it works by itself, away from the checkout."""

import json
import os
import shutil
import sys
from pathlib import Path

import rookery
from build_tools import call, source_repository

SCRIPT = """
import json, ssl, sys, h5py, rookery
box = [(-3, 4)] * 3
saving, cpu = {"stop.iterations": 30, "output.file": "a.h5"}, {"compute.backend": "cpu"}
found = {"x": rookery.minimize(lambda x: sum(x * x), box, options=saving).x.tolist()}
found["saved"] = h5py.File("a.h5")["best/position"][:].tolist()
found["built-in"] = rookery.minimize("ackley", box, method="pso", options=cpu).x.tolist()
for name, call in {
    "fit": lambda: rookery.fit("y = a * t", {"t": [1, 2], "y": [2, 4]}, options=cpu),
    "jit": lambda: rookery.minimize(lambda x: x @ x, box, jit=True, options=cpu),
}.items():
    try:
        call()
    except rookery.InputError as error:
        found[name] = str(error)
print(json.dumps(found))
"""


def test_a_wheel_from_git_needs_no_mpi_cuda_hdf5_or_compiler():
    url = "git+" + source_repository("pyproject.toml", "README.md", "LICENSE", "NOTICE")
    # An unoptimised build is quick, and must change no bit.
    settings = [
        "build-type=Debug",
        "define.CMAKE_CXX_FLAGS_DEBUG=-O0",
        "define.ROOKERY_CUDA_ARCHITECTURES=75",
    ]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    call(sys.executable, "-m", "venv", "fresh")
    call(
        "fresh/bin/pip",
        "install",
        url,
        *(f"--config-settings=cmake.{one}" for one in settings),
        env=environment,
    )
    shutil.rmtree("origin")

    (package,) = Path("fresh").glob("lib/*/site-packages/rookery")
    for binary in (*package.glob("_core*.so"), package / "bin/rookery"):
        outside = [line for line in call("ldd", binary).splitlines() if "site-packages" not in line]
        assert not [
            line
            for line in outside
            for name in ("mpi", "cuda", "nvrtc", "hdf5", "gomp", "fmt")
            if name in line
        ]

    environment |= {"ROOKERY_CXX": "absent++"}
    found = json.loads(call("fresh/bin/python", "-c", SCRIPT, env=environment))
    box = [(-3, 4)] * 3
    expected = rookery.minimize(lambda x: sum(x * x), box, options={"stop.iterations": 30})
    assert found["x"] == found["saved"] == expected.x.tolist()
    assert found["built-in"] == rookery.minimize("ackley", box, method="pso").x.tolist()
    assert all("needs a C++ compiler" in found[name] and "absent++" in found[name] for name in ("fit", "jit"))

    assert (
        json.loads(call("fresh/bin/rookery", "show", "a.h5", "--json", env=environment))["best_position"]
        == found["x"]
    )
    call("fresh/bin/rookery-plot", "convergence", "a.h5", env=environment)
    assert Path("convergence.png").exists()
