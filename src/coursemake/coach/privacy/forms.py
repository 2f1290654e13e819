"""What is a key by its form alone: a vendor's prefix, a PEM block, or random characters."""

import re
from collections.abc import Iterator

from coursemake.coach.privacy.view import Span
from coursemake.core.redaction import HIDDEN, KEYS

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_VENDORS = re.compile(
    r"""(?<![A-Za-z0-9])(?:
        (?:[srp]k_(?:live|test)|whsec|npm|gh[pousr]|github_pat|hf|gsk|do[opr]_v1|shp(?:at|ss|ca)
            |lin_api|ntn|sbp|r8)_(?=[\w-]{0,99}[A-Z0-9])[A-Za-z0-9]{8}[\w-]*+
        | (?:sk-(?:ant|proj|or)|xox[a-z]|xapp|gl(?:pat|rt|dt|ptt|cbt)|GOCSPX|tskey|AGE-SECRET-KEY)
            -[\w.-]{7,}\w
        | sk[-_](?=[\w-]{0,99}[A-Z0-9])[\w-]{10,}+
        | (?:pypi-Ag|AIza|ya29\.|1//0)[\w.-]{15,}\w | SG\.[\w-]{16,99}\.[\w-]{16,}
        | (?:AKIA|ASIA)[A-Z0-9]{8,} | eyJ[\w-]{10}[\w.-]*\w
        | (?:teacher|[0-9a-f]{16})\.[0-9a-f]{32}\b)
    | (?<!\d)\d{6,12}:[\w-]{34,} | (?<![\w-])(?=[\w-]{0,27}\d)[\w-]{24,28}\.[\w-]{6}\.[\w-]{27,}
    | \$(?:2[aby]|argon2i?d?|[56y])\$[\w$=,./+]{20,}
    | -----\ ?BEGIN\ [A-Z0-9 ]{0,20}PRIVATE\ KEY(?:\ BLOCK)?-----
        (?:(?:(?!-----)[\s\S])*+-----END[A-Z0-9 ]{0,40}----- | (?:\s*+[\w+/=]{16,})*)
    | (?<![\w+/])[\w+/=]{1,80}+\s{1,9}-----END\ [A-Z0-9 ]{0,20}PRIVATE\ KEY""",
    re.VERBOSE | re.ASCII,
)
_RUN = re.compile(r"(?<![\w+/-])[\w+/-]{6,}+={0,2}", re.ASCII)
_HEAD = re.compile(r"(?=[\w-]*[a-z][A-Z0-9])[\w-]{8,}\.$", re.ASCII)
_TAIL = re.compile(r"(?:(?<==)[\w-]{4,99}+|\.(?=.?.?.?.?.?.?[A-Z0-9])[\w-]{6,99}+){1,3}", re.ASCII)
"""A key may have several parts."""
_PASSWORD = re.compile(
    r"""(?<![^\s("':=])(?=[!-~]{0,30}[A-Z])(?=[!-~]{0,30}[a-z]{3})(?=[!-~]{0,30}\d)
    (?=[\w-]{1,30}[!\#%&*])[\w!\#$%&*-]{8,32}+(?![^\s)"',.])""",
    re.VERBOSE | re.ASCII,
)
_CHOSEN = re.compile(
    r"""(?<![^\s("':=,])(?=[\w!-]{8})(?![A-Z]{4}\d{4}\b)(?:
        [A-Za-z]{4,24}\d{2,4} | [A-Za-z]{8,24}\d | (?:[A-Za-z]{4,24}\d{1,4}){2,3}
        | [A-Z][a-z]{3,20}\d{1,4}[A-Z][a-z]{3,20} | (?:[A-Z][a-z]{2,20}-){2,3}\d{2,4}
    )!?(?=[.,;:)"']*(?:\s|$))""",
    re.VERBOSE | re.ASCII,
)
"""Words and a number, as people make passwords."""
_NUMBERED = re.compile(
    r"""(?:chapter|section|lecture|lesson|week|unit|part|page|question|exercise|problem|quiz|test
        |exam|work|sheet|assignment|term|semester|module|paper|year|grade|class|room|group|level
        |figure|table|slide|version|draft|project|report|python|windows|net|covid)s?-?\d""",
    re.VERBOSE | re.IGNORECASE,
)
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_WORD = re.compile(
    r"""(?=.{4})(?=.?[aeiouy] | [bcfgps]l | [bcdfgptw]r | [cpstw]h | s[ckmnpqtw] | kn | ps | tw)
    (?!.*(?:[^aeiouy]{5} | q[^ul] | [jvz][^aeiouy]))[a-z]+""",
    re.VERBOSE,
)
_HEX = re.compile(r"[0-9a-f]+|[0-9A-F]+")
_SCIENCE = re.compile(r"(?:[CHONSP][0-9]{0,2}|Cl|Br|Na)+|[0-9]+[eE][0-9]+")
_ID_CUE = re.compile(
    r"(?i)(?:\b|_)(?:commit|sha\w*|md5|hash|digest|checksum|rev\w*|id|doc\w*|sheet)\W{1,4}$|\b10\.$"
)


def keys(text: str) -> Iterator[Span]:
    """Those whose form names their kind."""
    for pattern in (KEYS, _VENDORS):
        yield from (Span(*found.span(), HIDDEN) for found in pattern.finditer(text))


def blobs(text: str) -> Iterator[tuple[Span, bool]]:
    """Runs of random characters, each with whether it may be a commit or a document's id."""
    for found in _RUN.finditer(text):
        run, start = found[0], found.start()
        is_padded = run[-1] == "=" and len(run) % 4 == 0
        is_padded &= not re.match(r" ?[\w(\[{\"'$\\-]", text[found.end() : found.end() + 1])
        is_line = len(run) % 4 == 0 and len(run) >= 12 and run == text
        if is_random(run) or ((is_padded or is_line) and _is_base64(run)):
            is_commit = len(run) == 40 and _HEX.fullmatch(run)
            is_id = is_commit or _ID_CUE.search(text[max(start - 20, 0) : start])
            head = _HEAD.search(text, max(start - 40, 0), start)
            tail = _TAIL.match(text, found.end())
            span = Span(head.start() if head else start, (tail or found).end(), HIDDEN)
            yield span, bool(is_id)


def passwords(text: str) -> Iterator[Span]:
    """Words of the shapes that sites ask for. Some are no password."""
    chosen = (one for one in _CHOSEN.finditer(text) if not _NUMBERED.search(one[0]))
    return (Span(*found.span(), HIDDEN) for found in (*_PASSWORD.finditer(text), *chosen))


def is_random(run: str, shortest: int = 20) -> bool:
    """Words and numbers are long stretches of one kind of character, and a key has few."""
    if len(run) < shortest:
        return False
    parts = re.findall(r"[A-Za-z0-9]{7,}", UUID.sub(" ", run))
    parts = [one for one in parts if not (one.isdigit() or _SCIENCE.fullmatch(one))]
    if any(len(one) >= shortest and _HEX.fullmatch(one) and not one.isalpha() for one in parts):
        return True
    if len(re.findall("[a-z][A-Z]", run)) >= max(len(run) / 12, 3) and _worded(run) < 0.35:
        return True
    mixed = [one for one in parts if len(_PIECE.findall(one)) >= max(len(one) / 6, 3)]
    return sum(map(len, mixed)) >= 0.8 * shortest and _worded(" ".join(mixed)) < 0.5


def _is_base64(run: str) -> bool:
    """The last line of a PEM key, which may be short."""
    has_both_cases = run not in (run.lower(), run.upper())
    is_mixed = len(_PIECE.findall(run)) >= len(run) / 4 and _worded(run) < 0.4
    return has_both_cases and is_mixed and not re.search("[_-]", run)


def _worded(run: str) -> float:
    """The share of its characters that are in words that could be said, or in years."""
    pieces = [one.lower() for one in _PIECE.findall(run)]
    said = (one for one in pieces if _WORD.fullmatch(one[:40]) or re.fullmatch(r"20\d\d", one))
    return sum(map(len, said)) / max(sum(map(len, pieces)), 1)
