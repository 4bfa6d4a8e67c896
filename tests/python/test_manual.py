"""The manual's Python and its notebook run."""

import nbclient
import nbformat
import pytest
from harness import ROOT, code_blocks


def test_the_notebook_runs_and_shows_progress_and_pictures():
    notebook = nbformat.read(ROOT / "docs/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("iteration" in output.get("text", "") for output in outputs)
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
    assert not any(output.get("name") == "stderr" and "rookery" in output.text for output in outputs)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_python_runs(page):
    names = {}
    for block in code_blocks(ROOT / page, "python"):
        if "torch" not in block and "mpi4py" not in block:
            exec(block, names)
    assert names["result"].success
