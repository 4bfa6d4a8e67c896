"""The result of a run with several objectives."""

from dataclasses import dataclass
from typing import Any

from ._types import Array


@dataclass(eq=False)
class Front:
    """The best trade-offs. No point dominates another, and the best in the first objective comes first.

    As in a `Result`, a field is both an attribute and a key.
    """

    positions: Array  # These two have a row for each point.
    values: Array
    objectives: list[str]
    goals: list[str]
    hypervolume: float
    reference: Array
    choices: list[dict[str, str]]  # Each point's words, if any coordinate is a choice of words.

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        names = ", ".join(self.objectives)
        return f"{len(self)} points in {names}, with a hypervolume of {self.hypervolume:.8g}"
