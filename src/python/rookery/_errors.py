"""The package's exceptions, and the category of its warnings."""


class Error(Exception):
    """A run has failed. The message names the cause."""


class InputError(Error, ValueError):
    """An argument, a key or a file is at fault."""


class TraceError(InputError):
    """`jit=True` cannot turn the function into an objective file."""


class RookeryWarning(UserWarning):
    """A run goes on or has a result, but that may not be what was meant."""
