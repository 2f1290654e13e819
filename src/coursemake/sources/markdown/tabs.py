"""Tabs of d2l-book, which say one thing once for each framework. One framework is kept."""

import re

_NAMES = r"^(?::begin_tab:`|#@tab |%%tab )([\w, ]+)"
_PROSE = re.compile(rf"{_NAMES}`[ \t]*((?:(?!:(?:begin|end)_tab:)[\s\S])*+):end_tab:", re.MULTILINE)
_CODE = re.compile(rf"{_NAMES}\n", re.MULTILINE)
_SLIDE_MARK = re.compile(r"\[\*\*([^*]++)\*\*\](?!\()|\(\*\*([^*]++)\*\*\)|\(~~[^~]++~~\)")


def one_variant(text: str) -> str:
    """The text with blank lines in place of the other frameworks' prose."""
    kept = chosen(text)

    def prose(match: re.Match[str]) -> str:
        is_forum = re.fullmatch(r"\s*\[Discussions\]\(\S+\)\s*", match[2])
        return match[2] if _shows(match[1], kept) and not is_forum else "\n" * match[2].count("\n")

    if ":label:`" in text:
        text = _SLIDE_MARK.sub(lambda m: m[1] or m[2] or "\n" * m[0].count("\n"), text)
    return _PROSE.sub(prose, text)


def chosen(text: str) -> str:
    """The framework to keep: the one that d2l-book opens on, or else the first."""
    listed = re.findall(_NAMES, text, re.MULTILINE)
    names = [name for each in listed for name in re.findall(r"\w+", each) if name != "all"]
    return "pytorch" if "pytorch" in names else next(iter(names), "")


def listing(code: str, kept: str) -> str:
    """Code without its tab's line, or nothing if it is for another framework."""
    found = _CODE.match(code)
    if not found:
        return code
    return code[found.end() :] if _shows(found[1], kept) else ""


def _shows(names: str, kept: str) -> bool:
    return not {kept, "all"}.isdisjoint(re.findall(r"\w+", names))
