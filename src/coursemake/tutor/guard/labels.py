"""Finds where a text points at an option or a step, by its letter or by its place."""

import re
from string import ascii_uppercase

from coursemake.tutor.guard.cues import cue, listed, whole


def lettered(said: str, count: int, taken: set[str], code: str) -> list[tuple[int, int]]:
    """Where each letter stands, and its place. A word, a variable or a unit is no label."""
    found = []
    for one in re.finditer(r"(?<![A-Za-zÀ-ÿ\d°'^_+*/=])[A-Za-z](?![A-Za-zÀ-ÿ\d'^_+*/=(])", said):
        at, before, after = (
            ascii_uppercase.index(one[0].upper()),
            said[: one.start()],
            said[one.end() :],
        )
        if at >= count:
            continue
        ends = bool(re.match(r" ?(?:[.,;:!?)\"。>→-]|$)", after))
        is_called = cue(r"(?:<option>|<choosing>|<answer>|<numbering>) ?\(?$", code).search(
            before[-40:]
        )
        if one[0].islower() or one[0] in taken:
            is_label = (is_called and (ends or one[0] not in "ae")) or (
                before[-2:] in ("(", " (") and after[:1] == ")"
            )
        else:
            opens = one[0] in "AE" and not re.search(r"[\w,] $", before)
            is_label = (
                not opens
                or ends
                or cue(r" (?:<copula>|<before>|and|or|then|comes|goes|first,)", code).match(after)
            )
        if is_label:
            found.append((one.start(), at))
    return found


def placed(said: str, count: int, code: str) -> set[int]:
    """The options that a plain text names as in `the second one`."""
    names = [pair for line in listed("places", code) for pair in enumerate(line.split())]
    names += [(at, f"{at + 1}(?:st|nd|rd|th)") for at in range(count)]
    names += [(count // 2, "<middle>")] * (count % 2)
    found = set()
    for at, name in (*names, (0, "<first>"), (count - 1, "<last>")):
        for one in cue(whole(name), code).finditer(said):
            before, after = said[: one.start()][-40:], said[one.end() :]
            noun = cue(r" ?(?!number|letter)<option>(?! of)| (?:and|or) the \w+ <option>", code)
            lone = re.match(r" ?(?:[.,!]|$)| (?:is|and|or|nor)\b", after)
            if before.lower().endswith("your ") or one[0] + after[:7] == "final answer":
                continue
            if noun.match(after) or (lone and cue("<filler> $", code).search(before)):
                found.add(at)
    return found
