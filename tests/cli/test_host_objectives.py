"""Objectives in a shared library or another program."""

import json
import os
import re
import signal
import sys
import time
from pathlib import Path

import pytest
from harness import ROOT, c_library, differences, evaluate, finish, refusal, rookery, solve, start, wait_until

BOX = "problem.lower=-2 problem.upper=2 problem.dimensions=2 compute.threads=2"

LIBRARY = """#include <rookery/host_objective.h>
int rookery_score(const struct rookery_batch* b) {
    for (int64_t k = 0; k < b->count; ++k) {
        const double* x = b->points + 2 * k;
        b->values[k] = x[0] * x[0] + x[1] * x[1] + (b->table_rows ? b->table[1] : 0);
        b->violations[k] = 1 - x[0];
    }
    return 0;
}"""


def worker(body):
    """It never flushes, and logs each point that it is given."""
    Path("worker.py").write_text(
        "import os, sys, time\n"
        "log = os.open('points.log', os.O_WRONLY | os.O_APPEND | os.O_CREAT)\n"
        "for line in sys.stdin:\n"
        "    os.write(log, line.encode())\n"
        "    x, y = map(float, line.split())\n"
        f"    {body}\n"
    )
    return ("problem.command", json.dumps([sys.executable, "-ES", "worker.py"]))


def logged():
    return Path("points.log").read_text().splitlines() if Path("points.log").exists() else []


def library():
    Path("objective.c").write_text(LIBRARY)
    return c_library("objective.c")


def test_a_library_and_a_worker_give_the_same_bits_on_any_ranks():
    solve(library(), BOX, "stop.iterations=30 output.file=library.h5")
    result = solve(
        worker("print(x * x + y * y, 1 - x)"), BOX, "stop.iterations=30 output.file=worker.h5", ranks=3
    )
    assert differences("library.h5", "worker.h5") == []
    assert result["evaluations"] == len(logged()) == 20 * 31
    assert result["backend"] == "cpu"


def test_a_failing_batch_spoils_only_its_failing_points():
    Path("objective.c").write_text(LIBRARY.replace("b->violations[k] = 1 - x[0];", "if (x[0] < 0) return 1;"))
    for threads in (1, 3):
        result = solve(
            c_library("objective.c"),
            BOX,
            f"compute.threads={threads} stop.iterations=30 output.file={threads}.h5",
        )
    assert 0 < result["failed_evaluations"] < 400
    assert differences("1.h5", "3.h5") == []


def test_a_stop_before_the_first_answer_still_exits_75_and_a_kill_ends_the_workers():
    model = worker("open('worker.id', 'w').write(str(os.getpid())); time.sleep(60)")
    assert "has not answered" in rookery("run stop.job_seconds=0.5", model, BOX, status=75).stderr
    Path("worker.id").write_text("")
    run = start("run", model, BOX, "compute.threads=1")
    wait_until(Path("worker.id").read_text)
    command_line = Path(f"/proc/{Path('worker.id').read_text()}/cmdline")
    run.kill()
    run.communicate()
    wait_until(lambda: not command_line.exists() or not command_line.read_bytes(), seconds=20)


def test_a_library_meets_its_constraint_and_sees_the_table():
    Path("table.csv").write_text("a,b\n0.5,10\n")
    result = solve(library(), BOX, "algorithm.name=de stop.iterations=200 problem.data=table.csv")
    assert result["best_value"] == pytest.approx(11, abs=1e-6)
    assert evaluate([1, 2], library(), BOX) == 5


def test_a_worker_sees_natural_units_inside_the_bounds():
    box = (
        "problem.lower=[1,1e-3] problem.upper=[5,1e3] problem.integers=0 problem.log=1 algorithm.boundary=fly"
    )
    result = solve(worker("print(x + y)"), box, "problem.goal=maximize stop.iterations=20")
    points = [tuple(map(float, line.split())) for line in logged()]
    assert all(x in (1, 2, 3, 4, 5) and 1e-3 <= y <= 1e3 for x, y in points)
    assert result["evaluations"] == len(points)
    assert result["best_value"] == max(x + y for x, y in points)


@pytest.mark.parametrize("fault", ["os.abort()", "time.sleep(60)", "print('oops')"])
def test_a_fault_scores_nan_is_counted_and_restarts_the_worker(fault):
    model = worker(f"{fault} if x > 1.5 else print(x * x + y * y)")
    done = rookery("run --json output.file=none stop.iterations=6 problem.timeout=1", model, BOX)
    result = json.loads(done.stdout)
    assert result["failed_evaluations"] == sum(float(line.split()[0]) > 1.5 for line in logged()) > 0
    assert result["best_value"] < 0.5
    assert f"{result['failed_evaluations']} evaluation" in done.stderr


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("sys.exit('no licence')", ""),
        ("sys.stderr.write('no licence\\n'); time.sleep(60)", "problem.timeout=0.5"),
    ],
)
def test_a_worker_that_never_answers_ends_the_run_with_its_stderr(body, limit):
    errors = rookery("run algorithm.population=4", worker(body), BOX, limit, status=1, ranks=2).stderr
    assert errors.count("rookery: error:") == 1
    assert "no licence" in errors
    assert not list(Path().glob("*.h5"))


def test_a_slow_objective_reports_progress_and_stops_on_time():
    began = time.monotonic()
    done = rookery("run --json stop.seconds=2.5", worker("time.sleep(1); print(x)"), BOX)
    result = json.loads(done.stdout)
    assert time.monotonic() - began < 8  # A whole iteration takes 10 s.
    assert result["solve_seconds"] < 3.5
    assert (result["stop_reason"], result["iterations"]) == ("seconds", 0)
    assert result["best_value"] in {float(line.split()[0]) for line in logged()}
    assert 0 < result["evaluations"] <= len(logged())
    assert " s an iteration" in done.stderr
    assert " of 20 points" in done.stderr


@pytest.mark.parametrize("after", [2, 11])
def test_an_iteration_that_is_cut_short_resumes_to_the_same_bits(after):
    model = worker(
        f"time.sleep(60 * (os.path.exists('slow') and len(list(open('points.log'))) > {after})); print(x)"
    )
    settings = f"{BOX} algorithm.population=4 stop.iterations=6"
    Path("slow").touch()
    run = start("run output.file=cut.h5", model, settings)
    wait_until(lambda: len(logged()) > after)
    time.sleep(0.3)
    run.send_signal(signal.SIGUSR1)
    finish(run, 75, timeout=30)
    Path("slow").unlink()

    assert "give it again" in refusal("resume cut.h5")
    assert "problem.command" in refusal("resume cut.h5 problem.command=true")
    rookery("resume cut.h5", model, ranks=2)
    solve(model, settings, "output.file=whole.h5")
    assert differences("cut.h5", "whole.h5") == []


def test_a_library_is_checked_by_its_hash_on_resume():
    solve(library(), BOX, "stop.iterations=3 output.file=a.h5")
    Path("objective.so").rename("moved.so")
    assert "objective.so" in refusal("resume a.h5 stop.iterations=5")
    assert "loading" in rookery("resume a.h5 stop.iterations=5 problem.library=moved.so").stderr
    with Path("moved.so").open("ab") as changed:
        changed.write(b"\0")
    assert "problem.library" in refusal("resume a.h5 stop.iterations=9")
    rookery("show a.h5")


def test_bad_host_objectives_are_refused():
    Path("empty.c").write_text("int other;")
    assert "rookery_score" in refusal("run", c_library("empty.c"), BOX)
    assert "cannot be loaded" in refusal("run problem.library=empty.c", BOX)
    assert "no-such-program" in refusal("run problem.command=no-such-program", BOX, ranks=2)
    assert "runs on the CPU" in refusal("run problem.command=cat compute.backend=cuda", BOX)


def test_a_job_too_short_for_one_iteration_still_makes_headway_and_never_loses_its_best():
    model = worker("time.sleep(0.1); print(x)")
    settings = f"{BOX} compute.threads=1 algorithm.population=10 stop.iterations=2"
    results = []
    while not results or results[-1]["stop_reason"] != "iterations":
        assert len(results) < 40
        limit = 0 if len(results) % 2 else 0.4
        run = start(f"run --json --resume output.file=a.h5 stop.job_seconds={limit}", model, settings)
        results.append(json.loads(run.communicate(timeout=60)[0]))
    for field, order in (("best_value", -1), ("evaluations", 1), ("solve_seconds", 1)):
        values = [result[field] for result in results if result[field] is not None]
        assert values == sorted(values)[::order]
    assert len(logged()) <= 30 + len(results)  # Only the point under way at each stop is scored again.
    solve(model, settings, "output.file=whole.h5")
    assert differences("a.h5", "whole.h5") == []


def test_the_starts_of_all_islands_are_scored_first():
    Path("starts.txt").write_text("1 1\n1.5 1\n-2 1\n")
    settings = "islands.count=3 problem.start=starts.txt problem.start_lower=0 stop.seconds=1"
    assert solve(worker("time.sleep(0.2); print(x)"), BOX, settings)["best_value"] == -2


@pytest.mark.parametrize(
    "body",
    [
        "print(-5); time.sleep(0.002); print(x * x)",
        "print(-5); time.sleep(0.002); print('working'); print(x * x)",
        "len(list(open('points.log'))) == 7 and print(-5); time.sleep(0.01); print(x * x)",
        "len(list(open('points.log'))) == 20 and print(-5); time.sleep(0.02); print(x * x)",
    ],
)
def test_a_stray_number_ends_the_run_with_no_result(body):
    done = rookery("run stop.iterations=0", worker(body), BOX, "compute.threads=1", status=1)
    assert "out of step" in done.stderr
    assert done.stdout == ""
    assert not list(Path().glob("*.h5"))


def test_a_stray_number_does_not_count_when_the_run_stops_before_the_true_one():
    model = worker("print(-5); time.sleep(60); print(x * x)")
    assert solve(model, BOX, "stop.seconds=1", status=3)["best_value"] is None


def test_a_stray_number_on_one_rank_gives_one_message():
    model = worker("x > 1.5 and print(-5); time.sleep(0.002); print(x * x)")
    assert rookery("run", model, BOX, status=1, ranks=2).stderr.count("out of step") == 1


@pytest.mark.parametrize(("last_words", "is_doubted"), [("print(-5)", True), ("pass", False)])
def test_a_number_that_a_worker_prints_as_it_fails_is_doubted(last_words, is_doubted):
    model = worker(f"if x > 1: {last_words}; time.sleep(0.01); sys.exit(3)\n    print(x * x)")
    done = rookery("run stop.iterations=0 output.file=none", model, BOX, "compute.threads=1")
    assert "exited with status 3" in done.stderr
    assert ("may have been a stray number" in done.stderr) == is_doubted


def test_a_number_that_a_worker_prints_as_it_fails_does_not_count():
    Path("starts.txt").write_text("1.5 0\n0.5 0\n0.25 0\n")
    model = worker("if x == 1.5: print(-5); time.sleep(0.01); sys.exit(3)\n    print(x * x)")
    result = solve(model, BOX, "problem.start=starts.txt stop.iterations=0 compute.threads=1")
    assert 0 <= result["best_value"] <= 0.0625


def test_a_library_may_start_and_end_mpi_itself():
    Path("own.c").write_text(
        "#include <stdlib.h>\n#include <rookery/host_objective.h>\n"
        "int MPI_Init(int*, char***);\nint MPI_Finalize(void);\n"
        "static void end(void) { MPI_Finalize(); }\n"
        "__attribute__((constructor)) static void begin(void) { MPI_Init(0, 0); atexit(end); }\n"
        + (ROOT / "configs/host_library/cannon.c").read_text()
    )
    assert (
        solve(ROOT / "configs/host_library/run.toml", c_library("own.c"), "stop.iterations=2")["iterations"]
        == 2
    )


def test_a_parting_word_is_no_answer():
    model = worker("print(x * x)\nprint('done')")
    assert solve(model, BOX, "stop.iterations=2")["failed_evaluations"] == 0


def test_a_python_exception_spoils_one_point_and_keeps_the_interpreter():
    Path("model.py").write_text(
        "open('starts.log', 'a').write('x')\n"
        "def partly(x): return x[0] ** 2 / (x[0] < 1)\n"
        "def never(x): return 1 / 0\n"
        "def leaves(x): raise SystemExit(3)\n"
    )

    def model(name):
        words = [sys.executable, str(ROOT / "scripts" / "rookery_worker.py"), "model.py", name]
        return ("problem.command", json.dumps(words))

    done = rookery("run --json output.file=none stop.iterations=3", model("partly"), BOX)
    assert json.loads(done.stdout)["failed_evaluations"] > 0
    assert "ZeroDivisionError" in done.stderr
    assert Path("starts.log").read_text() == "xx"
    errors = rookery("run algorithm.population=4", model("never"), BOX, status=1).stderr
    assert "it exited with status 1" in errors
    assert "Traceback" in errors
    assert (
        "it exited with status 3"
        in rookery("run algorithm.population=4", model("leaves"), BOX, status=1).stderr
    )


@pytest.mark.parametrize("name", ["SIGUSR1", "SIGTERM"])
def test_a_signal_to_the_workers_too_spoils_no_point(name):
    model = worker("open('worker.id', 'w').write(str(os.getpid())); time.sleep(0.02); print(x * x)")
    settings = f"{BOX} compute.threads=1 stop.iterations=3"
    run = start("run --json output.file=a.h5", model, settings)
    wait_until(lambda: len(logged()) > 25)
    worker_id = []
    wait_until(lambda: worker_id.extend(Path("worker.id").read_text().split()) or worker_id)
    for process in (int(worker_id[0]), run.pid):
        os.kill(process, getattr(signal, name))
    assert json.loads(finish(run, 75).stdout)["failed_evaluations"] == 0
    rookery("resume a.h5", model)
    solve(model, settings, "output.file=whole.h5")
    assert differences("a.h5", "whole.h5") == []


def test_the_estimate_of_an_iteration_leaves_out_a_workers_start():
    model = worker("time.sleep(0.01); print(x)")
    Path("worker.py").write_text("import time; time.sleep(2)\n" + Path("worker.py").read_text())
    errors = rookery("run output.file=none stop.iterations=1", model, BOX).stderr
    assert 0.1 <= float(re.search(r"about (\S+) s an iteration", errors)[1]) < 2
