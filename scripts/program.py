"""Calls the program, for the timing scripts."""

import json
import subprocess
from typing import Any

DEFAULT = "build/rookery"


def json_of(program: str, command: str, *words: object) -> Any:
    line = [program, command, "--json", *map(str, words)]
    return json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)


def solve(program: str, *words: object) -> Any:
    """The result of a quiet run that writes no file."""
    return json_of(program, "run", "--quiet", "output.file=none", *words)
