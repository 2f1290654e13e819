"""The private parts of links, and e-mail addresses."""

import re
from collections.abc import Iterator

from coursemake.coach.privacy.cues import looks_secret
from coursemake.coach.privacy.forms import UUID, is_random
from coursemake.coach.privacy.view import Span
from coursemake.core.redaction import EMAIL, HIDDEN
from coursemake.core.text import UNSPACED

_IN = r"""[^\s<>"`“”，；。、「」【】]"""
_QUOTED = r'(?<==)"[^"\n]{1,200}"'
_TAIL = rf"(?:\((?:(?![()]){_IN}){{0,200}}\) | {_QUOTED} | \)(?=[&=%+]) | (?!\)){_IN})*+"
_LINK = re.compile(
    rf"""(?P<host> (?<![A-Za-z0-9+.-])[A-Za-z][A-Za-z0-9+.-]{{0,30}}+://(?:(?![/?\#)]){_IN})*+
        | \b(?:mailto|magnet|sms|tel):(?:(?![?)]){_IN})*+
        | (?<![\w.-])(?:(?:[\w-]++\.)++[^\W\d_]{{2,24}}+ | \d{{1,3}}(?:\.\d{{1,3}}){{3}} | localhost
            | \[[0-9a-f:]{{2,40}}\] | [A-Za-z][\w-]*+(?=:\d{{2,5}}[/?]))(?::\d{{1,5}})?
            (?=/|[?\#][\w.%-]{{1,60}}=|\#/))
    (?P<path>(?:\((?:(?![()?\#]){_IN}){{0,200}}\) | (?![?\#)]|;\w{{1,40}}=){_IN})*+)
    (?P<rest>(?:[?\#;]{_TAIL})?)""",
    re.VERBOSE,
)
_QUERY = re.compile(
    rf"(?<=[A-Za-z0-9/])(?<![ =+^].)\?[A-Za-z_][\w.%\[\]-]{{0,60}}={_TAIL}", re.VERBOSE
)
_PARAMETER = re.compile(r"[?&#;]([\w.\[\]-]{1,60})=(?=([^&#;?]*))")
_SECRET_NAME = re.compile(
    r"token|secret|passw|signature|credential|api.?key|(?:^|[_.-])(?:sig|pwd?|pass|auth|jwt|otp)$"
)
_DOUBTFUL_NAME = re.compile(r"(?:key|code|ticket|sid|session|sess(?:ion)?_?id|appid|hmac|nonce)$")
_SECRET_PATH = re.compile(
    r"(?i)(?:hook\w{0,3}|reset|recover|verif(?:y|ication)|confirm(?:ation)?|activat(?:e|ion)|magic"
    r"|invit(?:e|ation)s?|unsubscribe|token|secret|password|/auth|login|signin|/key|/ical|ping)\b"
)
_LOGIN = re.compile(
    r"""(?:(?<=://)(?P<name>[^\s/:@]{0,200}+) | (?<![\w.:/@-])(?P<bare>[\w.-]{1,64}+)(?=:[^/]))
    (?::(?!\d{1,5}[/?\#])(?P<password>\S{1,200}))?@(?P<host>[\w.\[-]{1,200}+(?::\d|/)?)""",
    re.VERBOSE | re.ASCII,
)
_LABELS = r"(?i).*(?:mail|mailto|to|from|cc|contact|sip|xmpp|user|login|id|address|account)"
_SIGNS = r"\s!-,/:-@\[-^`{-\xbf\u2000-\u206f\u3000-\u303f\uff00-\uff20\U0001f000-\U0001faff"
_LETTER, _UNSPACED = f"[^{_SIGNS}.{UNSPACED}]", f"[{UNSPACED}]"
_LOCAL = re.compile(
    rf"""(?:"[^"\n]{{1,64}}" | (?:{_LETTER}|[.+%]|(?<=\w)['’=&])++ | {_UNSPACED}++)$""", re.VERBOSE
)
_AT = re.compile(
    r"""[*_]{0,2}@\*{0,2} | \ ?[\[({<]\ ?(?i:at|@)\ ?[\])}>]\ ?
    | \ (?:@|AT)\ (?=[\w.-]{1,60}\.(?:com|org|net|edu)\b) | \ (?i:at\ (?=[\w-]{1,60}\ dot\ ))""",
    re.VERBOSE,
)
_DOMAIN = re.compile(
    rf"""(?!(?:np|numpy|torch|tf|jnp|self)\.|[1-4]x\.)
    (?:(?:{_LETTER}{{1,63}}+|{_UNSPACED}{{1,20}}+)(?:\.|\ ?[\[({{](?i:dot|\.)[\])}}]\ ?
        |\ (?i:dot)\ )){{1,8}}
        (?:(?!\d){_LETTER}{{2,24}}|{_UNSPACED}{{2,4}})
    | [a-z][\w.-]{{0,63}}(?:…|(?<=\.\.\.)) | \[\d[\d.]{{6,14}}\]""",
    re.VERBOSE,
)


def links(text: str) -> list[re.Match[str]]:
    """Addresses, with a scheme or without."""
    return list(_LINK.finditer(text))


def secrets(text: str, found: list[re.Match[str]]) -> Iterator[Span]:
    """What lets its holder in: a password, a token among the parameters, a webhook's path."""
    yield from _logins(text) if "@" in text else ()
    for link in found:
        if cue := _SECRET_PATH.search(text, link.start(), link.end("path")):
            for step in _steps(text, max(cue.end(), link.start("path")), link.end("path")):
                if _is_token(step[0]):
                    yield Span(*step.span(), HIDDEN)
        for pair in _PARAMETER.finditer(text, link.start("rest"), _end(text, link)):
            name, value = pair[1].lower(), pair[2]
            is_doubtful = _DOUBTFUL_NAME.search(name) and looks_secret(value, 10)
            if value and (_SECRET_NAME.search(name) or is_doubtful):
                yield Span(*pair.span(2), HIDDEN)


def particulars(text: str, found: list[re.Match[str]]) -> Iterator[Span]:
    """Parameters, fragments, and ids in paths."""
    for link in found:
        if (end := _end(text, link)) > link.start("rest") + 1:
            yield Span(link.start("rest"), end, "")
        for step in _steps(text, *link.span("path")):
            if is_random(step[0], 10) or UUID.search(step[0]):
                yield Span(*step.span(), HIDDEN)
    yield from (Span(one.start(), _end(text, one), "") for one in _QUERY.finditer(text))


def emails(text: str) -> Iterator[Span]:
    """In any script. Not a product of matrices, as `a@b.T`, nor a remote of Git's."""
    for at in _AT.finditer(text):
        if domain := _DOMAIN.match(text, at.end()):
            before = text[max(at.start() - 80, 0) : at.start()]
            if (local := _LOCAL.search(before)) and local[0] != "git":
                yield Span(at.start() - len(local[0]), domain.end(), EMAIL)


def _logins(text: str) -> Iterator[Span]:
    """With no scheme, `Ana:ana@example.com` is a name and an address."""
    for found in _LOGIN.finditer(text):
        if not (password := found["password"]):
            if _is_token(found["name"] or "") and len(found["name"]) >= 16:
                yield Span(*found.span("name"), HIDDEN)
        elif not found["bare"]:
            yield Span(found.start(), found.end("password"), HIDDEN)
        elif not re.fullmatch(_LABELS, found["bare"]) or found["bare"] == "user":
            is_server = re.fullmatch(r"localhost|[\d.]+|.*(?::\d|/)", found["host"])
            is_account = found["bare"] in ("root", "admin", "user")
            if is_server or is_account or re.search(r"[!#$%*]|^[^.]*[A-Z][^.]*\d", password):
                yield Span(*found.span("password"), HIDDEN)


def _is_token(step: str) -> bool:
    """A page's title, as `in-10-easy-steps`, is none."""
    longest = max(re.split(r"[_.-]", step), key=len)
    return bool(UUID.search(step)) or looks_secret(longest) or is_random(step, 16)


def _steps(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    return re.compile(r"[\w=~+-]++(?:\.[\w=~+-]{6,})*", re.ASCII).finditer(text, start, end)


def _end(text: str, found: re.Match[str]) -> int:
    """Without the sentence's own punctuation."""
    end = found.start() + len(found[0].rstrip(".,;:!?'*]"))
    return end + text.endswith(HIDDEN, 0, end + 1)
