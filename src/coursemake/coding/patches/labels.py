"""The ways in which a model says which file a block is for."""

import re

FENCE = re.compile(r"([ \t]*+)(`{3,}+|~{3,}+)([^`]*+)$")
LEAD = re.compile(
    r"(?:(?:new|updated?|modified|full|create) )?(?:file ?(?:name|path)?|path)\W{0,3}:", re.I
)
BARE_NAME = re.compile(r"[A-Z][a-z]+file|LICENSE|README")
COMMENT = re.compile(r"(?:#|//|--|;|%|/\*|<!--)\s*+(.+?)(?:\*/|-->)?$")
# In a sentence, `math.sqrt` looks like a file too, so only these suffixes count there.
MENTION = re.compile(
    r"[\w./-]*\w\.(?:pyi?|md|txt|rst|toml|ya?ml|json|cfg|ini|csv|html|css|[jt]sx?|c|h|[ch]pp|rs|go"
    r"|java|kt|rb|php|sh|sql|xml|smk|tex)(?![\w(/-]|\.\w)"
)
WORD = re.compile(r"`([^`]+)`|([^\s`\u3000-\u303f，：；（）—–]+)")
OPENING = r"""</?\w+>|[(\[<*"'«‘“„]|[^\W\d_]{2,}:"""
"""What may stand before a name in a sentence, and be no part of it."""
RUNS_ON = r"[~\\@+$%&=^{]|[<>|!?;,*\[\]]\w(?!r>)"
ABOUT_RUNNING = re.compile(r"\b(run|running|output|usage|prints?|test it)\b(?![./]\w)", re.I)


def line_above(lines: list[str], at: int) -> str:
    """The nearest line of text, if it is close."""
    return next((x.strip() for x in reversed(lines[max(at - 3, 0) : at]) if x.strip()), "")


def above(lines: list[str], at: int) -> str:
    """The path that the line above gives, alone or as a sentence's one file."""
    line = line_above(lines, at)
    if name := named(line):
        return name
    if len(line) > 300 or FENCE.match(line) or ABOUT_RUNNING.search(line):
        return ""
    words = re.findall(r"[\w./(-]+", line)
    mentioned = {found[0] for word in words if (found := MENTION.match(word.lstrip("(")))}
    return _in_full(mentioned.pop(), line) if len(mentioned) == 1 else ""


def _in_full(name: str, line: str) -> str:
    """A mentioned name, or else the longer one that it is a part of, as in `a<b.md`."""
    words = [quoted or bare for quoted, bare in WORD.findall(line) if name in quoted + bare]
    alone = re.compile(rf"(?:{OPENING})*+{re.escape(name)}(?!{RUNS_ON})")
    return name if any(map(alone.match, words)) else words[0].strip("*:,.")


def named(line: str) -> str:
    """The path that is all this line says, under any heading, list mark, emphasis or `File:`."""
    if len(line) > 300 or FENCE.match(line):
        return ""
    text = re.sub(r"^(#+|[-*]|\d+[.)])\s+", "", line.strip()).strip("*")
    if lead := LEAD.match(text):
        text = text[lead.end() :]
    text = re.sub(r" \((new|updated|modified|fixed)[\w ]*\)(?=\W*$)", "", text)
    name = text.strip("*`\"': \t")
    if lead or f"`{name}`" == text.strip("*: "):
        fits = is_path(name.replace(" ", "_")) or (lead and re.fullmatch(r"[\w-]+", name))
        return name if fits else ""
    return name if is_path(name) else ""


def captioned(line: str) -> str:
    """The path that is all a comment says."""
    comment = COMMENT.match(line.strip()) if len(line) < 300 else None
    return named(comment[1]) if comment else ""


def in_info(info: str) -> str:
    """The path in what follows an opening fence."""
    if given := re.search(r"""\b(?:title|file|filename|path|name)=("[^"]+"|'[^']+'|\S+)""", info):
        return given[1].strip("\"'")
    words = re.split(r"[\s:]+", info if len(info) <= 300 else "")
    # Alone, `Makefile` is a language.
    return next(
        (w for w in words if is_path(w) and (w != words[0] or not BARE_NAME.fullmatch(w))), ""
    )


def is_path(text: str) -> bool:
    """Whether a word is surely a path, with nothing to say that it is one."""
    if not re.fullmatch(r"[\w./\\@+~\[\]-]+", text):
        return False
    return bool(BARE_NAME.fullmatch(text) or re.search(r"\.[A-Za-z][\w-]*$|/[\w-]+$", text))
