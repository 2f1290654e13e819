"""Failures that are told to the user as a message, never as a traceback."""


class InputError(Exception):
    """A file or an argument that can't be used. The message names the place and the cause."""


class LimitError(InputError):
    """A file that would take too much memory or time to use."""


class GateError(Exception):
    """A check failed."""


def fault(error: BaseException) -> str:
    """An exception that nothing expected, as a message."""
    return f"Coursemake has a fault: {type(error).__name__}: {error}"
