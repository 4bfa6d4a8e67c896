"""Calls the program, for the other scripts."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# In a checkout or, failing that, as installed.
_BUILT = Path(__file__).resolve().parents[2] / "build" / "rookery"
DEFAULT = str(_BUILT if _BUILT.exists() else (_BUILT.parent / "../../../bin/rookery").resolve())


def json_of(
    program: str, command: str, *words: object, launcher: Sequence[str] = (), statuses: Sequence[int] = (0,)
) -> Any:
    line = [*launcher, program, command, "--json", *map(str, words)]
    done = subprocess.run(line, check=False, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode not in statuses:
        done.check_returncode()
    return json.loads(done.stdout)


def solve(program: str, *words: object, **options: Any) -> Any:
    """The result of a quiet run that writes no file. The options are those of json_of()."""
    return json_of(program, "run", "--quiet", "output.file=none", *words, **options)
