"""Reads one line that a filter is given."""

import json
from typing import Any

from coursemake.core.errors import InputError


class Digits(str):
    """A JSON number as it was written, so that `2.00` keeps its figures."""


def parse(line: str) -> Any:
    """The JSON on a line. Its numbers are `Digits`."""
    try:
        return json.loads(line, parse_float=Digits, parse_int=Digits, parse_constant=str)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not JSON: {error.msg} at column {error.colno}") from None
    except RecursionError:
        raise InputError("this JSON is nested too deeply") from None
