"""An objective's own headers, which are written into its source."""

from pathlib import Path

import h5py
import pytest
from harness import evaluate, refusal, solve

MODEL = "problem.source=model.cpp problem.lower=0 problem.upper=1 problem.dimensions=1"
PADDING = "// " + "padding " * 500 + "\n"

GUARDS = {
    "pragma": "#pragma once\n{body}",
    "ifndef": "/* A licence,\n#include nothing */\n#ifndef H{k}\n#define H{k}\n{body}#endif  // H{k}\n",
    "defined": "#if !defined(H{k})\n#  define H{k} 1\n#pragma once\n{body}#endif\n",
}


def write_model(top: str, value: str, guard: str = GUARDS["pragma"]) -> None:
    """Each of 18 headers includes all before it, which would make 2^17 copies of the first."""
    for k in range(18):
        includes = "".join(f'#include "h{earlier}.hpp"\n' for earlier in reversed(range(k)))
        body = f"{PADDING}{includes}constexpr int c{k} = {f'c{k - 1} + 1' if k else 1};\n"
        Path(f"h{k}.hpp").write_text(guard.format(k=k, body=body))
    objective = f"ROOKERY_FN real objective(Vector, Table) {{ return {value}; }}\n"
    Path("model.cpp").write_text(f'#include "h17.hpp"\n{top}{objective}')


@pytest.mark.parametrize("guard", GUARDS)
def test_guarded_headers_that_include_each_other_count_once(guard: str) -> None:
    write_model("", "c17", GUARDS[guard])
    assert evaluate([0], MODEL) == 18


def test_a_header_is_still_read_again_wherever_that_can_matter() -> None:
    headers = {
        "branch": "#pragma once\nconstexpr int branch = 1;\n",
        "unguarded": "+ 1\n",
        "tail": "#ifndef TAIL\n#define TAIL\n#endif\n+ 10\n",
        "otherwise": "#ifndef OTHERWISE\n#define OTHERWISE\n#else\n+ 100\n#endif\n",
        "undone": "#ifndef UNDONE\n#define UNDONE\n+ 1000\n#endif\n",
        "hidden": '#ifndef HIDDEN\n#define HIDDEN\n#include "inner.hpp"\n#endif\n',
        "inner": "#pragma once\n+ 10000\n",
    }
    for name, text in headers.items():
        Path(f"{name}.hpp").write_text(text)
    top = """#if 0
        #include "branch.hpp"
        #else
        #include "branch.hpp"
        #endif
        constexpr int total = branch
        #include "unguarded.hpp"
        #include "unguarded.hpp"
        #include "tail.hpp"
        #include "tail.hpp"
        #include "otherwise.hpp"
        #include "otherwise.hpp"
        #include "undone.hpp"
        #undef UNDONE
        #include "undone.hpp"
        #define HIDDEN
        #include "hidden.hpp"
        #include "inner.hpp"
        ;
    """
    write_model(top, "total")
    assert evaluate([0], MODEL) == 12123


def test_headers_without_guards_are_refused_at_the_limit() -> None:
    write_model("", "0", guard="{body}")
    assert "model.cpp and its headers are over 16 MiB" in refusal("run", MODEL)


def test_a_source_within_the_limit_has_the_text_that_saved_runs_are_compared_with() -> None:
    objective = "ROOKERY_FN real objective(Vector, Table) { return k; }"
    Path("k.hpp").write_text("#pragma once\nconstexpr int k = 1;\n")
    Path("model.cpp").write_text(f'#include "k.hpp"\n#include "k.hpp"\n{objective}\n')
    solve(MODEL, "stop.iterations=1 output.file=a.h5")
    with h5py.File("a.h5") as file:
        lines = file.attrs["problem.source"].decode().splitlines()
    header = ["#ifndef ROOKERY_ONCE_0", "#define ROOKERY_ONCE_0", "constexpr int k = 1;", "#endif"]
    assert [line for line in lines if not line.startswith("#line ")] == [*header, *header, objective]
