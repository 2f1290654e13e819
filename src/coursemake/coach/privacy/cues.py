"""What is a secret by the words before it: `DB_PASS=…`, `pw: …`, `my password is …`."""

import re
from collections.abc import Iterator

from coursemake.coach.privacy.forms import is_random
from coursemake.coach.privacy.view import Span
from coursemake.core.redaction import HIDDEN

_CUE = re.compile(
    r"""(?P<password>pass[ _-]?(?:word|phrase|code)s?|passwd|passwort|kennwort|wachtwoord|lösenord
            |contraseña|mot\ de\ passe|hasło|şifre|парол[ья]|(?:recovery|seed|mnemonic)[ _-]phrase
            |parola\ d'accesso|mật\ khẩu|kata\ sandi|salasana|passord|adgangskode|jelszó|heslo
            |كلمة\ (?:المرور|السر)|סיסמה|पासवर्ड|(?<![a-z])(?:p/?w|pswd|senha|psk))(?![a-z])
    | (?P<unspaced>密码|密碼|口令|パスワード|비밀번호|暗証番号)
    | (?P<code>(?<![a-z])(?:pin(?:[ _-]?(?:code|number))?|otp|cvv
            |(?:2fa|mfa|door|gate|alarm|lock|login|access|backup|recovery|security|verification)
            [ _-]codes?))
        (?![a-z])
    | (?P<key>key|token|secret|credentials?|bearer|密钥|令牌|トークン|токен|ключ
            |(?<![a-z])(?:pass|pwd|auth|clave|creds|login|jwt|pat|sid)|sess(?:ion)?_?id)(?![a-z])""",
    re.VERBOSE,
)
_QUALIFIED = re.compile(
    r"""(?:(?:api|access|secret|private|licen[cs]e|product|encryption|signing|master|auth|app
            |client|account|subscription|recovery)[_.-]?key
        | (?:api|access|refresh|auth|bot|session|csrf|id)[ _.-]?token | api\ key | sess(?:ion)?_?id
        | (?:[a-z0-9][_.]|client[ -]?|app-?|api[ -]?)(?:secret|pwd)
        | (?:db|smtp|mail|ftp|ssh|user|admin|root|wifi|sql)[ _.-]?pass)$""",
    re.VERBOSE,
)
_GAP = re.compile(
    r"""(?P<suffix>(?:[_.-][a-z0-9]{1,12}){0,2}|\d)(?P<shut>["'*`_\]]{0,3})
    (?:\ ?\([^()\n]{1,30}\) | (?P<of>\ (?:for|to|of|on|at|del?|du|für)(?:\ [\w.@'-]{1,40}){1,4}?))??
    (?: \ {0,20}(?P<sign>:=|=>|[-=]?>|=(?!=)|:|[|→]|(?<=\ )[-–—](?=\ ))
        (?:[*_]{1,2}(?=\s))?\s{0,20}(?:[|>]-?\n\ {1,20})?
      | \ (?P<verb>is|was|ist|es|est|é)(?:\ (?:now|still|just))?:?\ {1,3}
      | (?P<particle>[是为為は는])\ ?)""",
    re.VERBOSE,
)
_VALUE = re.compile(
    r"""["“](?P<a>[^"”\n]{1,300})["”](?!\w) | ['‘](?P<b>[^'’\n]{1,300})['’](?!\w)
    | `(?P<c>[^`\n]{1,300})`
    | (?P<bare>(?:(?!</|[&;][a-z_ ]{1,30}=)[^\s，；。、]){1,300})""",
    re.VERBOSE,
)
_NEAR = re.compile(r"[!-~]{6,300}")
_REST = re.compile(r"[^\s，；。、]*")
_PHRASE = re.compile(r"(?: [^\W\d]{2,20}){1,23}(?= *(?:$|[\n.,;]))")
_PLACEHOLDER = re.compile(
    r"""\[(?:redacted|email|phone)\]\W* | [\W_]+ | \$\{?[a-z_]+\}? | <[a-z_ -]+>? | \{\{.*
    | (?:os\.|process\.env|getpass|input\().* | none | null | true | false | str""",
    re.VERBOSE,
)
_TERM = re.compile(
    r"""(?:sha|md|aes|rsa|argon|pbkdf|base|utf|ed|x|oauth|wpa|ipv|[her]s|python|fido|rfc|chapter
        |section|lecture|lesson|week|unit|part|page|question|exercise)[-.]?\d{1,5}[a-z]{0,2}
    | \d[\d.,]{0,4}-?[a-z]{1,10} | (?:[a-z]{3,}|ch|no|p|v)[.-]\d{1,4} | .*(?:://|[()\[\]{}\\^]).*
    | [\w.+-]+@[\w-]+\.[a-z.]{2,} | [\w./-]+\.(?:md|txt|pdf|py|com|org|pem)""",
    re.VERBOSE,
)
_ORDINARY = re.compile(
    r"""a|an|the|not|no|too|very|so|in|on|at|to|for|of|and|or|my|your|it|its|this|that|what|how|why
    |as|by|with|be|is|are|also|only|now|still|just|always|never|often|must|should|can|use|see|ask
    |same|one|like|more|less|long|short|weak|strong|wrong|right|(?:in)?correct|(?:in)?valid|safe
    |(?:in)?secure|bad|good|easy|hard|old|new|empty|blank|set|reset|sent|kept|lost|known|shown
    |case-?(?:in)?sensitive|different|missing|mandatory|necessary|simple|complex|ok|okay|fine
    |unique|random|secret|hidden|written|stolen|due|there|here|change|check|update
    |(?:requir|stor|hash|sav|chang|expir
    |us|need|protect|salt|encrypt|leak|enter|compar|check|shar|accept|reject|compromis)(?:ed|ing)""",
    re.VERBOSE,
)
_QUALITY = re.compile(r"(?:[a-z]+-)*[a-z]{2,}(?:ed|ing|[^e]en|ive|[ai]ble|al|ous|less|ful|ly|ory)")
"""After `is`, such a word more likely describes a password than gives it."""
_ACCOUNT = r"""\b(?:log[ -]?[io]n|sign[ -]?in|creds|credentials|user(?:name)?|account)\b
    (?:\ (?:details|info|is|as|with|(?:for|to)\ \S{1,40})){0,3}[:=]?\ """
_PAIR = re.compile(
    _ACCOUNT
    + r"""(?P<name>[\w.@+-]{2,99})(?P<gap>\ ?[/|]\ ?|,?\ (?:and\ )?|:)
    (?P<value>[^\s/"]{4,99})(?![^\s"])""",
    re.VERBOSE,
)
_NO_NAME = re.compile(
    r"page|form|screen|flow|button|link|system|settings?|name|details|\w+(?:ing|tion|ment)s?"
)
_CLOSING = re.compile(r"""["'»]+[.,;:!?)]*$""")
_PLACES = [
    re.compile(pattern, re.VERBOSE)
    for pattern in (
        r"""authorization["']?\ ?[:=,]\ ?["']?(?:(?:bearer|basic|token|bot|apikey)\ {1,3}([^\s"']+)
            | digest\ ([^\n]+) | ((?=[a-z]{0,99}[\d_])[\w.~+/=-]{8,}))""",
        r"""\bcookie["']?:\ ?["']?([\w.-]{1,99}=[^\s;"']*+(?:;\ ?[\w.-]{1,99}=[^\s;"']*+)*)""",
        r"""(?:\bcurl\b[^\n]{0,200}?\ -u|--user)[ =]?["']?[^\s:]{0,64}:([^\s"']+)""",
        r"""\b(?:(?:mysql\w{0,9}|mariadb)\b[^\n]{0,99}?\ -p|sshpass\ -p\ ?|redis-cli\ -a\ )(\S+)""",
        r"""(?<!\S)--(?:[a-z]{1,20}-){0,3}(?:password|passwd|pass|token|secret|api-?key)
            \ (?![-$<])(\S+)""",
        r"""(?:\blogin\b[^\n]{0,99}?\ -p\ | -pass(?:in|out)?\ pass:)(\S+)""",
        r"""\b(?:u|un|user(?:name)?):\ ?\S{1,99}\ (?:/\ )?(?:p|pass):\ ?(\S+)""",
        r"""\b(?:(?:login|user(?:name)?):?\ (?!and|or|name)\S{1,99}|admin|root)(?:\ and)?\s{1,9}
            (?:password|pw|pass)\ (?![-:=]|(?:is|was|for|to|reset|change)\b)(\S+)(?=\ *(?:$|\n))""",
        r"""\b(?:login|creds|credentials|user/pass(?:word)?):\ ?\S{1,99}?\ ?/\ ?
            (?<!:/)([^\s/]+)(?!\S)""",
        r"""\b(?:(?:un)?zip\b[^\n]{0,99}?\ -p\ (?=\S+\ \S)
            | (?:7za?|rar)\ [^\n]{0,99}?\ -p)(\S+)""",
        r"""\becho\ ["']?([^\s"']+)["']?\ ?\|\ ?sudo\ -s\b""",
        r"""auth\ ?[=(]\ ?\(?["'][^"'\n]{1,99}["'],\ ?["']([^"'\n]{1,300})["']\)""",
        r"""\b(?:(?:lock(?:er)?|safe)\ combination|passcode|pin\ to):?\ (\d{4,8}|\d\d(?:-\d\d){2,3})
            (?![\w-])""",
        r"""\bapp\ password:?\ ((?:[a-z]{4}[ -]){3}[a-z]{4})\b""",
        r"""(?<!\S)(?=\S{0,99}\d)(\S{6,99})\ is\ (?:my|the|our)\ (?:\w{1,20}\ ){0,2}
            (?:password|pw|passcode|api\ key|token)(?!\w|\ (?!for|now)\w)""",
        r"""[a-z]_(?:password|passwd|pass|secret|token|api_key)
            (?:["'],\ ?["']([^"'\n]{1,300})["']\) | \ ([\w@!\#%-]{8,})$)""",
    )
]  # fmt: skip


def named(text: str, *, is_wary: bool) -> Iterator[Span]:
    """The values that follow a secret's name. If `is_wary`, so do plain words that may be one."""
    low = text.replace("İ", "i").lower()
    for pattern in _PLACES:
        for found in pattern.finditer(low):
            start, end = found.span(found.lastindex or 0)
            closing = _CLOSING.search(low, start + 1, end)
            yield Span(start, closing.start() if closing else end, HIDDEN)
    for pair in _PAIR.finditer(low):
        word = text[slice(*pair.span("value"))].rstrip(".,;:)'")
        is_named = not (_ORDINARY.fullmatch(pair["name"]) or _NO_NAME.fullmatch(pair["name"]))
        is_likely = looks_secret(word) or (is_wary and "/" in pair["gap"] and word.isalpha())
        if is_named and is_likely:
            yield Span(pair.start("value"), pair.start("value") + len(word), HIDDEN)
    at = 0
    while cue := _CUE.search(low, at):
        at = cue.end()
        if place := _given(text, low, cue, is_wary) or _near(text, cue):
            start, end = place
            rest = _REST.match(low, end) if end - start > 250 else None
            at = rest.end() if rest else end
            yield Span(start, at, HIDDEN)


def looks_secret(word: str, shortest: int = 6) -> bool:
    """It mixes letters with digits or signs, as no word, measure or name of a standard does."""
    is_term = _TERM.fullmatch(word[:300].lower()) or re.fullmatch(r"[A-Z]{2,4}\d{3,4}", word)
    if len(word) < shortest or (is_term and not is_random(word, 16)):
        return False
    is_mixed = re.search(r"[0-9]|[A-Za-z][!#$%&*@][A-Za-z]", word) and re.search(r"[^\W\d_]", word)
    is_unsaid = len(word) >= 12 and re.search(r"[b-df-hj-np-tv-xz]{6}|abcdef", word)
    return bool(is_mixed or is_unsaid or is_random(word, 10))


def _given(text: str, low: str, cue: re.Match[str], is_wary: bool) -> tuple[int, int] | None:
    """A value after a sign, such as `=`, or after `is`."""
    if not ((gap := _GAP.match(low, cue.end())) and (value := _VALUE.match(low, gap.end()))):
        return None
    start, end = value.span(value.lastgroup or 0)
    if value["bare"]:
        end = start + len(low[start:end].rstrip(".,;:)}\"'*|") or low[start:end])
        if gap["particle"] and (ascii_ := re.match(r"[!-~]+", low[start:end])):
            end = start + ascii_.end()
    word, said = text[start:end], low[start:end]
    if _PLACEHOLDER.fullmatch(said) and not re.fullmatch(r"\$[a-z]+", word):
        return None
    if cue["code"]:
        digits = re.match(r"\d{3,}(?:[ -]\d{3,}){0,9}\b", text[start : start + 80])
        if digits and digits.end() > 3:
            return start, start + digits.end()
        return (start, end) if looks_secret(word) else None
    if cue["key"]:
        return (start, end) if _is_key(text, low, cue, gap, word, not value["bare"]) else None
    is_about = gap["suffix"] and not re.match(r"\d|.(?:prod|dev|hash|conf)", gap["suffix"])
    if is_about or cue[0].endswith("s"):
        return (start, end) if looks_secret(word) else None
    is_loose = gap["sign"] not in (":", "=", ":=", "=>", ">") or gap["of"]
    if not value["bare"] or gap["sign"] == "=":
        return start, end
    if word.isalpha() and not gap["verb"] and (more := _PHRASE.match(low, end)):
        is_phrase = not any(map(_ORDINARY.fullmatch, more[0].split()))
        if is_phrase and (not is_loose or "phrase" in cue[0]):
            return start, more.end()
    if _ORDINARY.fullmatch(said) or (gap["particle"] and not word.isascii()):
        return None
    if gap["verb"] and not is_wary and _QUALITY.fullmatch(word):
        return None
    goes_on = re.match(r" [^\W\d]", low[end : end + 2]) and not gap["verb"]
    return None if is_loose and goes_on and not looks_secret(word) else (start, end)


def _is_key(
    text: str, low: str, cue: re.Match[str], gap: re.Match[str], word: str, is_quoted: bool
) -> bool:
    """`key` and `token` are everyday words, so the name or the value must show more."""
    before, sign = max(cue.start() - 20, 0), gap["sign"]
    if sign in (":", "=", ":=", "=>", ">") and not gap["of"] and not _ORDINARY.fullmatch(word):
        is_variable = sign == "=" and text[cue.start() : cue.end()].isupper()
        is_variable &= cue[0] != "key" or low[before : cue.start()].endswith("_")
        is_set = is_quoted or low[gap.start() : gap.end()] == "="
        is_set &= cue[0] in ("token", "secret", "pwd", "pass") and len(word) > 3
        is_named = is_variable or _QUALIFIED.search(low[before : cue.end()])
        if not gap["suffix"] and (is_named or is_set):
            return True
    is_inner = re.search(r"(?:mon|don|tur|hoc|whis|hot)key$", low[before : cue.end()])
    is_long = word.isdigit() and len(word) >= 8
    return not is_inner and (is_long or looks_secret(word, 6 if sign else 8))


def _near(text: str, cue: re.Match[str]) -> tuple[int, int] | None:
    """With nothing but a space between, or for a password a few words, it must look the part."""
    start = cue.end()
    if cue["code"]:
        found = re.match(r" (?!20\d\d \w)(\d{4,8}|\d{3} \d{3})\b", text[start : start + 12])
        return (start + 1, start + found.end()) if found else None
    if cue["key"] and not text.startswith(" ", start):
        return None
    if cue["password"] and re.match(r"[\w/.-]", text[start : start + 1]):
        return None
    is_everyday = cue["key"] and cue[0] != "pwd"
    for found in _NEAR.finditer(text, start, start + 400):
        between = text[start : found.start()]
        if len(between) > 40 or between.count(" ") > (1 if is_everyday else 5) or ". " in between:
            break
        word = found[0].strip(".,;:()\"'`*")
        is_digits = word.isdigit() and not cue["key"] and len(between) < 2
        if is_digits or looks_secret(word, 8 if is_everyday else 6):
            first = found.start() + found[0].index(word)
            return first, first + len(word)
    return None
