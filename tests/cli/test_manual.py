"""The manual says what the program does."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ENVIRONMENT, LAUNCHER, PROGRAM, ROOT, code_blocks, rookery

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# These build, install or submit. test_install.py and test_slurm.py run their like.
RUN_ELSEWHERE = ("scripts/quickstart", "scripts/test", "cmake ", "cpack ", "scripts/slurm/submit")


def test_the_page_of_keys_is_the_parsers():
    assert (ROOT / "docs" / "keys.md").read_text() == rookery("list --markdown").stdout


@pytest.mark.parametrize(
    "page", [page for page in PAGES if code_blocks(page, "sh")], ids=lambda page: page.name
)
def test_the_commands_run(page):
    Path("build").mkdir()
    Path("build/rookery").symlink_to(PROGRAM)
    Path("build/rookery-plot").symlink_to(ROOT / "scripts" / "rookery-plot")
    for name in ("configs", "scripts"):
        Path(name).symlink_to(ROOT / name)
    path = [str(Path("build").resolve()), str(Path(sys.executable).parent), os.environ["PATH"]]
    for line in "".join(code_blocks(page, "sh")).replace("\\\n", "").splitlines():
        if line.startswith(RUN_ELSEWHERE):
            continue
        line = line.replace("mpirun", " ".join(LAUNCHER))
        line = line.replace(
            "scripts/scaling",
            f"scripts/scaling --program rookery --launcher '{' '.join(LAUNCHER)} -np {{ranks}}'",
        )
        environment = os.environ | ENVIRONMENT | {"PATH": os.pathsep.join(path)}
        done = subprocess.run(
            ["bash", "-c", line], env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, f"{line}\n{done.stderr}"


def test_the_study_and_the_reading_of_a_file_run():
    Path("a.toml").write_text(code_blocks(ROOT / "docs" / "studies.md", "toml")[0])
    assert "evolution" in rookery("study a.toml study.seeds=1 stop.iterations=10").stdout
    rookery("run problem.name=sphere problem.dimensions=2 output.file=run.h5")
    subprocess.run(
        [sys.executable, "-c", code_blocks(ROOT / "docs" / "file-format.md", "python")[0]], check=True
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text()
    for link in re.findall(r"\]\(([^)#]+)", re.sub(r"```.*?```", "", text, flags=re.DOTALL)):
        assert (page.parent / link).exists(), link
    for name in re.findall(r"`((?:configs|scripts|kernels|tests|cmake)/[\w./-]+)`", text):
        assert (ROOT / name).exists(), name


@pytest.mark.parametrize(
    ("algorithm", "topology", "restart", "words"),
    [
        ("pso", "leader", 0, ("(leader;", "(0;")),
        ("cuckoo", "ring", 1000, ("ring for cuckoo", "1000 for cuckoo")),
        ("de", "none", 20 * 7, ("none for de", "for de, 20 a dimension")),
    ],
)
def test_the_listed_island_defaults_are_the_algorithms(algorithm, topology, restart, words):
    plan = rookery(
        f"run --dry-run problem.name=sphere problem.dimensions=7 algorithm.name={algorithm}"
    ).stdout
    islands = plan.split("[islands]")[1].split("\n[")[0] + "\n"
    assert f'topology = "{topology}"\n' in islands
    assert f"restart = {restart}\n" in islands
    listed = rookery("list").stdout
    assert all(phrase in listed for phrase in words)
