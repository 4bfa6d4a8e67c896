"""Rookery, a global optimiser for one GPU or a cluster.

`minimize` and `Search` optimise a function, `fit` fits a formula to data, and `knapsack` chooses items.
`run`, `resume` and `load` work with the command's files. The manual's page is docs/python.md.
"""

from . import _gpus
from ._core import version as __version__
from ._errors import Error, InputError, RookeryWarning, TraceError
from ._files import load, resume, run
from ._fit import fit
from ._front import Front
from ._gpus import Gpus, gpus
from ._knapsack import knapsack
from ._minimize import minimize
from ._result import Result
from ._search import Search

__all__ = [
    "Error",
    "Front",
    "Gpus",
    "InputError",
    "Result",
    "RookeryWarning",
    "Search",
    "TraceError",
    "__version__",
    "fit",
    "gpus",
    "knapsack",
    "load",
    "minimize",
    "resume",
    "run",
]

_gpus.offer_nvidia_wheels()
