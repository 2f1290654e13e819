"""Keeps keys out of what is stored, and personal details out of what is shared."""

import os
import re
from collections.abc import Callable
from typing import Any

HIDDEN = "[redacted]"
_SHORTEST = 8
_SECRET_NAME = re.compile(
    r"(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(?:$|_)", re.IGNORECASE
)
KEYS = re.compile(
    r"""(?:(?<![\w-]) | (?<=\\[nrt]))(?:  # In JSON, a key may follow an escaped line end.
        (?:sk|pk|rk|gsk|xai|hf|gh[pousr]|github_pat|glpat|xox[abprs])[-_]
            (?=[\w-]{0,200}[A-Z0-9])[\w-]{20,}
        | (?:AKIA|ASIA)[A-Z0-9]{16} | AIza[\w-]{30,}
        | eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,})
    | (?<=[Bb]earer\ )[\w.~+/=-]{16,}
    | (?<=://)[^\s/:@]{1,200}:[^\s/@]{1,200}(?=@)
    | -----BEGIN\ [A-Z ]{0,20}PRIVATE\ KEY-----[\w\s+/=\\]*(?:-----END[A-Z ]{0,40}-----)?""",
    re.VERBOSE | re.ASCII,
)
EMAIL, PHONE, _USER = "[email]", "[phone]", "[user]"
MARKS = (HIDDEN, EMAIL, PHONE, _USER)
# A number counts only in a form that no sum or result has.
PHONES = re.compile(
    r"""(?a)(?<![\w.,^*/=+)-])(?:
        \+[1-9](?:[ .-]?\(?\d\)?){9,14}
        | \(\d{2,5}\)\ ?\d{3,4}[ .-]\d{4} | (?:1-)?\d{3}(?P<gap>[.-])\d{3}(?P=gap)\d{4}
        | 0(?![01 .-]{9})(?:[1-9]\d{8,10} | [1-9]\d{1,3}[ /-]\d{3,4}[ -]?\d{3,4}
            | [1-9](?:[ .-]\d\d){4})
        )(?!\w|[.,-]\d)""",
    re.VERBOSE,
)
_PERSONAL = [
    (re.compile(pattern, re.VERBOSE), mark)
    for pattern, mark in (
        (r"\b(?:teacher|[0-9a-f]{16})\.[0-9a-f]{32}\b", HIDDEN),
        (r"""(?i)\b((?:https?://|www\.|[a-z0-9-]{1,63}\.[a-z]{2,10}/)[^\s?\#<>"]{0,2000})
            (?:\?|\#(?=\w{1,50}=))[^\s<>"`]*[^\s<>"`.,;:!?)\]'”]""", r"\1"),
        # Not a product of matrices, as `a@b.T` or `a@np.ones(3)`, nor a remote of Git's.
        (r"""(?a)(?<![\w.+%-])(?!git@)[\w.+%-]{1,64}@(?:[\w-]{1,63}\.){1,8}[A-Za-z]{2,24}
            (?![\w(]|\.\w)""", EMAIL),
        (PHONES.pattern, PHONE),
        (r"""((?<![\w.])/(?:home|Users)/ | (?i:[a-z]:[\\/]{1,2}users[\\/]{1,2}))
            (?:\w+\ \w+(?=\\) | [\w.-]*\w)""", rf"\1{_USER}"),
    )
]  # fmt: skip
_TYPED = [
    (re.compile(pattern, re.VERBOSE | re.IGNORECASE), mark)
    for pattern, mark in (
        (r"""(\b(?:(?:tele)?phone|tel|mobile|whatsapp|(?:call|text|ring|reach)\ (?:me|us)
                | my\ (?:cell|number) | tel[eé]fono?e? | téléphone | телефон\w*)\b[^\d\n]{0,20}?
              | (?:电话|手机)[^\d\n]{0,6})
            \+?\(?\d(?:[ .()-]{0,2}\d){6,14}(?!\d)""", rf"\1{PHONE}"),
        (r"(?<![\d.,]\ )(?<![\w.,])\d{3}\ \d{3}\ \d{4}(?![\w]|[ .,]\d)", PHONE),
        (r"""(\b(?:password|passwd|passcode)\b["']?\ ?(?:is\b:?|[:=])\ ?
              | (?:api[ _-]?key|token|secret)\b["']?\ ?(?:is\b:?|[:=])\ ?(?=\S{8})(?=\S{0,200}\d))
            \S+""", rf"\1{HIDDEN}"),
        (r"(?a)(?<![a-z0-9])(?=\d{0,200}[a-z])(?=[a-z]{0,200}\d)[a-z0-9]{28,}", HIDDEN),
    )
]  # fmt: skip


def own_secrets() -> list[str]:
    """The values of this process's secret variables, the longest first."""
    secrets = {value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)}
    return sorted((one for one in secrets if len(one) >= _SHORTEST), key=len, reverse=True)


def hide_own(text: str) -> str:
    """The text without the values of this process's secret variables."""
    for secret in own_secrets():
        text = text.replace(secret, HIDDEN)
    return text


def redact(text: str) -> str:
    """The text without this process's secrets, or anything else that has the form of a key."""
    return KEYS.sub(HIDDEN, hide_own(text))


def impersonal(text: str) -> str:
    """The text without keys, e-mail addresses, phone numbers, URL parameters and home folders."""
    text = redact(text)
    for pattern, mark in _PERSONAL:
        text = pattern.sub(mark, text)
    return text


def typed(text: str) -> str:
    """The same for what a person typed, where a cue such as `my password is` counts too."""
    text = impersonal(text)
    for pattern, mark in _TYPED:
        text = pattern.sub(mark, text)
    return text


def throughout(data: Any, change: Callable[[str], str]) -> Any:
    """JSON data with every text value changed."""
    if isinstance(data, dict):
        return {key: throughout(value, change) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [throughout(value, change) for value in data]
    return change(data) if isinstance(data, str) else data
