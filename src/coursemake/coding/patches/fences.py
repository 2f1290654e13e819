"""Fenced blocks in a model's text, and the paths that label them.

A Markdown parser won't do: models nest fences of one length, and a parser changes line ends.
"""

import re
from dataclasses import dataclass

from coursemake.coding.patches.lines import indent

FENCE = re.compile(r"([ \t]*+)(`{3,}+|~{3,}+)([^`]*+)$")
LEAD = re.compile(
    r"(?:(?:new|updated?|modified|full|create) )?(?:file ?(?:name|path)?|path)\W{0,3}:", re.I
)
BARE_NAMES = {"Makefile", "Dockerfile", "Snakefile", "LICENSE", "README", "Gemfile", "Justfile"}
COMMENT = re.compile(r"(?:#|//|--|;|%|/\*|<!--)\s*+(.+?)(?:\*/|-->)?$")
PROSE_FILES = (".md", ".markdown", ".mdx", ".rst", ".txt", ".qmd")
SESSIONS = {"bash", "sh", "shell", "zsh", "console", "output", "text", "plaintext", "pycon", "cmd"}


@dataclass
class Fence:
    """One block. `start` and `end` are the indexes of its opening and closing lines."""

    start: int
    end: int
    info: str
    lines: list[str]
    closed: bool
    path: str
    """From the info string or the line above."""

    @property
    def language(self) -> str:
        return re.split(r"[\s:]", self.info)[0].lower()


def fences(lines: list[str], path: str = "") -> list[Fence]:
    """The outermost blocks. `path` is the file that a block without a name would be."""
    found: list[Fence] = []
    at = 0
    while at < len(lines):
        if opening := FENCE.match(lines[at]):
            info = opening[3].strip()
            name = _in_info(info) or above(lines, at)
            end = _closing(lines, at, (name or path).endswith(PROSE_FILES))
            body = lines[at + 1 : end]
            if all(line.startswith(opening[1]) for line in body if line.strip()):
                body = [line.removeprefix(opening[1]) for line in body]
            found.append(Fence(at, end, info, body, end < len(lines), name))
            at = end
        at += 1
    return found


def _closing(lines: list[str], start: int, prose: bool) -> int:
    margin = len(indent(lines[start]))
    opening = lines[start].strip()
    bar = opening[: len(opening) - len(opening.lstrip(opening[0]))]
    depth = quotes = 0
    quoted = None
    for at in range(start + 1, len(lines)):
        if not _is_bar(lines[at], bar, margin):
            quotes += lines[at].count('"""')
        elif quotes % 2 and not prose and _quote_closes(lines, at):
            quoted = at if quoted is None else quoted
        elif lines[at].strip().strip(bar[0]):
            depth += 1
        elif depth:
            depth -= 1
        elif prose and _opens_inner(lines, at, bar, margin):
            depth += 1
        else:
            return at
    return len(lines) if quoted is None else quoted


def _is_bar(line: str, bar: str, margin: int) -> bool:
    match = FENCE.match(line)
    return bool(match and len(match[1]) <= margin and match[2].startswith(bar))


def _quote_closes(lines: list[str], at: int) -> bool:
    """Whether a fence seems to lie in a docstring: the next triple quote stands at a line's end."""
    line = next((line for line in lines[at : at + 60] if '"""' in line), "")
    return line.count('"""') == 1 and line.strip() == '"""'


def _opens_inner(lines: list[str], at: int, bar: str, margin: int) -> bool:
    """In a Markdown file, a bare fence opens a block if a bare one that starts no file is next."""
    after = next((i for i in range(at + 1, len(lines)) if _is_bar(lines[i], bar, margin)), None)
    if after is None or lines[after].strip().strip(bar[0]) or len(bar) > 3:
        return False
    return bool(lines[at + 1].strip()) and not above(lines, after)


def above(lines: list[str], at: int) -> str:
    """The path that the nearest line of text above gives, alone or as a sentence's one file."""
    line = next((x.strip() for x in reversed(lines[max(at - 3, 0) : at]) if x.strip()), "")
    if name := named(line):
        return name
    if not line.rstrip("*").endswith(":") or len(line) > 300:
        return ""
    if re.search(r"\b(run|running|output|usage|prints?|test it)\b(?![./])", line, re.I):
        return ""
    spans = {span for span in re.findall(r"(?:`|\*\*)([^`*\s]+)(?:`|\*\*)", line) if _is_path(span)}
    last = line.rstrip("*:").rpartition(" ")[2]
    return spans.pop() if len(spans) == 1 else last if not spans and _is_path(last) else ""


def named(line: str) -> str:
    """The path that is all this line says, under any heading, list mark, emphasis or `File:`."""
    if len(line) > 300 or FENCE.match(line):
        return ""
    text = re.sub(r"^(#+|[-*]|\d+[.)])\s+", "", line.strip()).strip("*")
    if lead := LEAD.match(text):
        text = text[lead.end() :]
    text = re.sub(r" \((new|updated|modified|fixed)[\w ]*\)", "", text)
    name = text.strip("*`\"': \t")
    if lead or f"`{name}`" == text.strip("*: "):
        fits = _is_path(name.replace(" ", "_")) or (lead and re.fullmatch(r"[\w-]+", name))
        return name if fits else ""
    return name if _is_path(name) else ""


def captioned(line: str) -> str:
    """The path that is all a comment says."""
    comment = COMMENT.match(line.strip()) if len(line) < 300 else None
    return named(comment[1]) if comment else ""


def _in_info(info: str) -> str:
    if given := re.search(r"""\b(?:title|file|filename|path|name)=("[^"]+"|'[^']+'|\S+)""", info):
        return given[1].strip("\"'")
    words = re.split(r"[\s:]+", info[:300])
    # Alone, `Makefile` is a language.
    return next((w for w in words if _is_path(w) and (w != words[0] or w not in BARE_NAMES)), "")


def _is_path(text: str) -> bool:
    if not re.fullmatch(r"[\w./\\@+~\[\]-]+", text):
        return False
    return text in BARE_NAMES or bool(re.search(r"\.[A-Za-z][\w-]*$|/[\w-]+$", text))
