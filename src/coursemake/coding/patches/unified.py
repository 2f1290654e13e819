"""Unified diffs. Their counts are evidence for where a hunk ends, but are never required.

So a diff with no fence that was cut off looks like one with wrong counts, and is applied.
"""

import re

from coursemake.coding.patches.edits import Edit, Hunk, PatchError, refuse_other_form, shown
from coursemake.coding.patches.headers import Section, git_section, header_path, names_a_file
from coursemake.coding.patches.labels import above
from coursemake.coding.patches.lines import align, split

RANGES = re.compile(r"@@ ?-(\d{1,9})(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))?")
BAR = re.compile(r"(`{3,}+|~{3,}+)\s*+(\w*+)\s*$")
BULLET = re.compile(r"- \S|-{2,3}\s*$")
MARKS = (" ", "-", "+", "\\")
CONTEXT = 3


def read_unified(lines: list[str]) -> list[Edit]:
    """The edits of a diff, with any fences and prose around and between its parts."""
    sections = [Section()]
    fenced = False
    at = 0
    while at < len(lines):
        line, section = lines[at], sections[-1]
        at += 1
        starts_hunk = line.startswith("@@")
        if bar := BAR.match(line):
            fenced = bool(bar[2]) or not fenced
            starts_hunk = bar[2] in ("diff", "udiff", "patch") and _headless(lines, at)
            if fenced and (starts_hunk or _is(lines, at, "@@")) and (path := above(lines, at - 1)):
                sections.append(section := Section(path, path))
        elif line.startswith("diff --git "):
            sections.append(git_section(line))
        elif _is_pair(lines, at - 1) or (line.startswith("+++ ") and _is(lines, at, "@@")):
            if section.paired or section.hunks or not section.git:
                sections.append(section := Section())
            if line.startswith("---"):
                section.old, line, at = header_path(line), lines[at], at + 1
            section.new, section.paired = header_path(line), True
            starts_hunk = _headless(lines, at)
        elif not starts_hunk:
            if line.startswith("+") and not line.startswith("+ "):
                raise PatchError(f"`{shown(line)}` is outside any hunk. Start a hunk with `@@`.")
            refuse_other_form(line, "unified")
            section.note(line)
        if starts_hunk:
            name = f"hunk {len(section.hunks) + 1}"
            hunk, at = _hunk(name, lines, at, fenced)
            if hunk.lines:
                section.hunks.append(hunk)
    return [section.edit() for section in sections if section.new or section.hunks]


def _is(lines: list[str], at: int, start: str) -> bool:
    return at < len(lines) and lines[at].startswith(start)


def _is_pair(lines: list[str], at: int) -> bool:
    return _is(lines, at, "--- ") and _is(lines, at + 1, "+++ ")


def _headless(lines: list[str], at: int) -> bool:
    """Whether a hunk starts here without an `@@` line."""
    for i in range(at, len(lines)):
        if lines[i].startswith(("@@", "diff ", "+++ ", "```", "~~~")) or _is_pair(lines, i):
            return False
        if lines[i].startswith(("+", "-")):
            return True
    return False


def _hunk(name: str, lines: list[str], start: int, fenced: bool) -> tuple[Hunk, int]:
    """The hunk whose body starts here, and the index of the line after it."""
    ranges = RANGES.match(lines[start - 1])
    counted = _counted(lines, start, int(ranges[2] or 1), int(ranges[3] or 1)) if ranges else None
    limit = _limit(lines, start, counted or start)
    end = limit if fenced else _before_prose(lines, start, limit, counted)
    while end > (counted or start) and not lines[end - 1]:
        end -= 1
    if fenced and limit == len(lines) and end != counted:
        raise PatchError(f"The diff is cut off in {name}: its fence is never closed.")
    hunk = Hunk(name, [])
    for line in lines[start:end]:
        if line.startswith("\\ ") and hunk.lines:
            hunk.old_open |= hunk.lines[-1][0] != "+"
            hunk.new_open |= hunk.lines[-1][0] != "-"
        else:
            refuse_other_form(line, "unified")
            hunk.lines.append((line[0], line[1:]) if line[:1] in MARKS[:3] else (" ", line))
    if ranges and hunk.old:
        hunk.start = max(int(ranges[1]) - 1, 0)
        hunk.heading = ranges.string[ranges.end() :].partition("@@")[2].strip()
    elif ranges and ranges[2] == "0":
        hunk.start = int(ranges[1])
    return hunk, end


def _counted(lines: list[str], at: int, old: int, new: int) -> int | None:
    """Where the hunk ends, if its counts can be right."""
    while old > 0 or new > 0:
        if at == len(lines) or lines[at][:1] not in (*MARKS, "", "\r"):
            return None
        if _is_pair(lines, at) and _is(lines, at + 2, "@@") and names_a_file(*lines[at : at + 2]):
            return None
        old -= lines[at][:1] not in ("+", "\\")
        new -= lines[at][:1] not in ("-", "\\")
        at += 1
    return at + _is(lines, at, "\\ ") if old == new == 0 else None


def _limit(lines: list[str], start: int, counted: int) -> int:
    """The next line that can't be a part of this hunk."""
    for at in range(max(start, counted), len(lines)):
        if lines[at].startswith(("@@", "diff -", "Index: ", "Binary files ")) or BAR.match(
            lines[at]
        ):
            return at
        if _is_pair(lines, at) and (_is(lines, at + 2, "@@") or names_a_file(*lines[at : at + 2])):
            return at
    return len(lines)


def _before_prose(lines: list[str], start: int, limit: int, counted: int | None) -> int:
    """Where prose starts. A line with no mark that has changes after it is context."""
    changes = [at for at in range(start, limit) if lines[at].startswith(("+", "-"))]
    last = max((at for at in changes if not BULLET.match(lines[at])), default=start - 1)
    if counted and last < counted < limit:
        signature = (
            lines[counted] == "-- " and counted + 1 < limit and lines[counted + 1][:1].isdigit()
        )
        if signature or not lines[counted]:
            return counted
    for at in range(max(last + 1, counted or start), limit):
        unmarked = lines[at].strip() and not lines[at].startswith(MARKS)
        introduces = not lines[at - 1] or lines[at].rstrip().endswith(":")
        if unmarked and (not changes or at > changes[-1] or (introduces and last >= start)):
            return at
    return limit


def write_unified(path: str, old: str, new: str) -> str:
    """The diff between two texts, exact in every character. It is empty if they are the same."""
    a, b = ([line + "\n" for line in split(text)] for text in (old, new))
    for side, text in ((a, old), (b, new)):
        if side and not text.endswith("\n"):
            side[-1] += "\\ No newline at end of file\n"
    marked = align(a, b)
    spans: list[list[int]] = []
    for at, (mark, _) in enumerate(marked):
        if mark != " " and spans and at - CONTEXT <= spans[-1][1]:
            spans[-1][1] = at + CONTEXT + 1
        elif mark != " ":
            spans.append([max(at - CONTEXT, 0), at + CONTEXT + 1])
    out = [f"--- {_quoted('a/' + path)}\n+++ {_quoted('b/' + path)}\n"] if spans else []
    x = y = done = 0
    for first, last in spans:
        x, y, body = x + first - done, y + first - done, marked[first:last]
        olds, news = (sum(mark != other for mark, _ in body) for other in "+-")
        out.append(f"@@ -{x + bool(olds)},{olds} +{y + bool(news)},{news} @@\n")
        out += [mark + line for mark, line in body]
        x, y, done = x + olds, y + news, last
    return "".join(out)


def _quoted(path: str) -> str:
    if re.fullmatch(r"[\w./-]+", path):
        return path
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):03o}", path) + '"'
