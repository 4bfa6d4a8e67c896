"""Points from the names of SciPy's options and methods to ours, where the nearest spelling would mislead."""

from typing import Any

from ._errors import InputError

ADVICE_FOR_OPTIONS = {
    "maxiter": "give minimize the keyword maxiter, or set the key stop.iterations",
    "popsize": "give minimize the keyword popsize, or set the key algorithm.population",
    "polish": "give minimize the keyword polish, or set the key algorithm.polish",
    "disp": "give the keyword disp",
    **dict.fromkeys(("maxfev", "maxfun", "max_nfev"), "set the key stop.evaluations"),
    **dict.fromkeys(
        ("tol", "ftol", "xtol", "gtol", "fatol", "xatol"), "leave it out, or give minimize the keyword tol"
    ),
}
METHODS = {
    *("nelder-mead", "powell", "cg", "bfgs", "newton-cg", "l-bfgs-b", "tnc", "cobyla", "cobyqa", "slsqp"),
    *("trust-constr", "dogleg", "trust-ncg", "trust-exact", "trust-krylov", "lm", "trf", "dogbox"),
}


def refuse_scipy_name(key: str, value: Any) -> None:
    if key in ADVICE_FOR_OPTIONS:
        raise InputError(f"{key} is an option of SciPy's, and no key of Rookery's; {ADVICE_FOR_OPTIONS[key]}")
    if key == "algorithm.name" and isinstance(value, str) and value.lower() in METHODS:
        raise InputError(
            f"{value!r} is a local method of SciPy's; leave method out to get 'auto', which searches "
            "globally and has local descents of its own"
        )
