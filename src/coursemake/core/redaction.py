"""Keeps keys out of what is stored."""

import os
import re
from collections.abc import Callable
from typing import Any

HIDDEN = "[redacted]"
_SHORTEST = 8
_SECRET_NAME = re.compile(
    r"(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(?:$|_)", re.IGNORECASE
)
_KEYS = re.compile(
    r"""(?<![\w-])(?:
        (?:sk|pk|rk|gsk|xai|hf|gh[pousr]|github_pat|glpat|xox[abprs])[-_]
            (?=[\w-]{0,200}[A-Z0-9])[\w-]{20,}
        | (?:AKIA|ASIA)[A-Z0-9]{16} | AIza[\w-]{30,}
        | eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,})
    | (?<=[Bb]earer\ )[\w.~+/=-]{16,}
    | (?<=://)[^\s/:@]{1,200}:[^\s/@]{1,200}(?=@)
    | -----BEGIN\ [A-Z ]{0,20}PRIVATE\ KEY-----[\w\s+/=\\]*(?:-----END[A-Z ]{0,40}-----)?""",
    re.VERBOSE | re.ASCII,
)


def hide_own(text: str) -> str:
    """The text without the values of this process's secret variables."""
    secrets = {value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)}
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, HIDDEN)
    return text


def redact(text: str) -> str:
    """The text without this process's secrets, or anything else that has the form of a key."""
    return _KEYS.sub(HIDDEN, hide_own(text))


def throughout(data: Any, change: Callable[[str], str]) -> Any:
    """JSON data with every text value changed."""
    if isinstance(data, dict):
        return {key: throughout(value, change) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [throughout(value, change) for value in data]
    return change(data) if isinstance(data, str) else data
