"""batch="cuda" with PyTorch, CuPy and JAX, where there is a GPU and they are installed."""

import numpy as np
import pytest
import rookery

BOX = [(-3, 4)] * 3
needs_gpu = pytest.mark.skipif(not rookery.gpus().names, reason="no GPU")


def valley(x):
    a, b, c = x[:, 0], x[:, 1], x[:, 2]
    return 100 * (b - a * a) * (b - a * a) + (1 - a) * (1 - a) + (c - 2) * (c - 2)


@pytest.mark.skipif(bool(rookery.gpus().names), reason="there is a GPU")
def test_without_a_gpu_the_reason_is_given():
    assert rookery.minimize("sphere", BOX).why_cpu == rookery.gpus().why_none != ""
    with pytest.raises(rookery.InputError, match="there is no GPU: "):
        rookery.minimize(valley, BOX, batch="cuda")


@needs_gpu
@pytest.mark.parametrize("library", ["torch", "cupy", "jax.numpy"])
def test_each_library_gets_the_points_on_the_gpu(library, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    from_dlpack = pytest.importorskip(library).from_dlpack
    options = {"compute.precision": "single", "stop.iterations": 200, "islands.count": 4}
    result = rookery.minimize(
        lambda x: valley(from_dlpack(x)), BOX, method="de", batch="cuda", options=options
    )
    assert result.backend == "cuda"
    assert result.x == pytest.approx([1, 1, 2], abs=1e-3)


@needs_gpu
@pytest.mark.parametrize(
    ("method", "keys"),
    [("pso", {"algorithm.boundary": "fly"}), ("cma", {}), ("cuckoo", {}), ("hopping", {}), ("auto", {})],
)
def test_it_takes_the_course_of_the_same_function_on_the_host(method, keys):
    torch = pytest.importorskip("torch")
    rows = []

    def on_gpu(points):
        x = torch.from_dlpack(points)
        rows.append(x)
        return torch.stack([valley(x), x[:, 0]], dim=1)[:, 0]

    options = keys | {"stop.iterations": 40, "islands.interval": 5, "islands.count": 4}
    options |= {"algorithm.population": 12} if method in ("pso", "cuckoo") else {}
    common = {"method": method, "integrality": [0, 0, 1], "options": options}
    result = rookery.minimize(on_gpu, BOX, batch="cuda", **common)
    assert result.nfev == sum(map(len, rows))
    assert result.fun == valley(result.x[None])[0]
    assert torch.isfinite(rows[0]).all(), "points that were kept outlive the run"
    if method != "auto":  # Its mix for a GPU is another.
        assert result.x.tolist() == rookery.minimize(valley, BOX, batch=True, **common).x.tolist()


@needs_gpu
def test_faults_and_ctrl_c():
    torch = pytest.importorskip("torch")
    common = {"bounds": BOX, "method": "de", "batch": "cuda", "options": {"islands.count": 4}}
    for function, complaint in [
        (torch.from_dlpack, "a value for each"),
        (lambda x: np.ones(9), "on the GPU"),
    ]:
        with pytest.raises(rookery.InputError, match=complaint):
            rookery.minimize(function, **common)
    with pytest.raises(ZeroDivisionError):
        rookery.minimize(lambda x: 1 / 0, **common)
    calls = []

    def interrupted(points):
        calls.append(points)
        if len(calls) == 9:
            raise KeyboardInterrupt
        return valley(torch.from_dlpack(points))

    result = rookery.minimize(interrupted, **common)
    assert (result.stop_reason, result.fun) == ("interrupt", valley(result.x[None])[0])


@needs_gpu
def test_several_objectives_come_in_columns():
    torch = pytest.importorskip("torch")

    def both(points):
        x = torch.from_dlpack(points)
        return torch.stack([(x * x).sum(1), ((x - 2) * (x - 2)).sum(1)]).T

    options = {"problem.objectives": 2, "stop.iterations": 50}
    front = rookery.minimize(both, BOX, batch="cuda", options=options).front
    expected = [(front.positions**2).sum(axis=1), ((front.positions - 2) ** 2).sum(axis=1)]
    assert front.values == pytest.approx(np.transpose(expected))
    assert front.values.min(axis=0) == pytest.approx([0, 0], abs=0.05)
