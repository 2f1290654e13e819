"""The slips that people make in YAML, named in their own terms."""

import re
from itertools import pairwise

import yaml

_QUOTE = "put single quotes around"
_CAUSES = (
    (r"^\s*```", "remove the ``` lines, which are Markdown"),
    (r"^ *\t", "indent with spaces, not tabs"),
    ("^[ -]*\u00a0|:\u00a0", "a no-break space stands where a plain space is needed; retype it"),
    (r"^---\s*$", "remove this line: the file is one document"),
    (r"^[ -]*\w+:[^\s/]", "put a space after the colon"),
    (r"^[ -]*\w+ *= ", "write `key: value`, with a colon"),
    (r"(?:^ *- |: )\"[^\"]*\\", f"{_QUOTE} text that holds a backslash"),
    (r"(?:^ *- |: )[*`@%]", f"{_QUOTE} text that starts with *, `, @ or %"),
    (r"^[ -]*\w+: [^\"'{\[].*:(?: |$)", f"{_QUOTE} text that holds a colon"),
)
_LATEX = re.compile(r"\\[abefrvLNP][a-z]+|\$[^$]*?(\\[nt][a-z]+)[^$]*\$")
_SETTING = re.compile(r"[\d.]+|true|false|yes|no", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?: (?:the|an|of|with|by|and|or|each|every)|[a-z]{4} a)$")


def cause(text: str, *lines: int) -> str:
    """The likely cause of an error on one of these lines, after a semicolon; or nothing."""
    rows = text.split("\n")
    found = (
        advice
        for line in lines
        for pattern, advice in _CAUSES
        if 0 < line <= len(rows) and re.search(pattern, rows[line - 1][:2000])
    )
    return next((f"; {advice}" for advice in found), "")


def misread(node: yaml.ScalarNode, text: str) -> str:
    """Why YAML would lose a part of this text without an error, if it would."""
    start, end = node.start_mark.index, node.end_mark.index
    if node.tag.startswith("!"):
        return f"{_QUOTE} text that starts with !"
    if node.style == '"' and (command := _LATEX.search(text[start:end].replace("\\\\", ""))):
        return f"between double quotes {command[1] or command[0]} is an escape; use single quotes"
    cut = re.match(r" #[^\s#]", text[end : end + 3])
    if cut and not node.style and node.value and not _SETTING.fullmatch(node.value):
        return f"{_QUOTE} text that holds a #, or start a comment with `# `"
    is_sentence = not node.style and " " in node.value and text[end : end + 3] == " # "
    if is_sentence and (_UNFINISHED.search(node.value[-9:]) or text[end : end + 6] == " # of "):
        return f"{_QUOTE} text that holds a #, or put two spaces before a comment"
    return ""


def split_at_comma(node: yaml.SequenceNode) -> str:
    """Why a list in brackets seems to have cut a sentence or a number in two, if it does."""
    for left, right in pairwise(node.value) if node.flow_style else ():
        if all(isinstance(one, yaml.ScalarNode) and not one.style for one in (left, right)):
            close = right.start_mark.index == left.end_mark.index + 1
            number = close and re.fullmatch(r"\d{1,2},\d{3}", f"{left.value},{right.value}")
            opened = re.fullmatch(r"\S+ .*[^.?!]", left.value) and left.value[0].isupper()
            if number:
                return (
                    f"“{left.value},{right.value}” may be one number or two: for two, put a space "
                    "after the comma; for one, leave it out, or quote text that holds a comma"
                )
            if opened and right.value[:1].islower() and right.value[-1] in ".?!":
                return f"{_QUOTE} text that holds a comma, as “{left.value}, …” seems to"
    return ""


def is_tight(node: yaml.SequenceNode) -> bool:
    """Whether a list has no spaces or quotes, and no entry such as the 000 of `1,000`."""
    return all(
        isinstance(one, yaml.ScalarNode) and not one.style and not re.match(r"0\d", one.value)
        for one in node.value
    ) and all(b.start_mark.index == a.end_mark.index + 1 for a, b in pairwise(node.value))
