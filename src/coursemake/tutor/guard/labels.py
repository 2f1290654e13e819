"""Finds where a text points at an option or a step, by its letter or by its place."""

import re
from string import ascii_uppercase

from coursemake.tutor.guard.cues import cue, listed, whole

_LONE = re.compile(r"(?<![A-Za-zÀ-ÿ\d°'^_+*/=])[A-Za-z](?![A-Za-zÀ-ÿ\d'^_+*/=(])")
_CALLED = r"(?:<option>|<choosing>|<answer>|<numbering>) ?\(?$"
_SUBJECT = r" (?:<copula>|<before>|and|or|then|comes|goes|first,)"


def lettered(said: str, count: int, taken: set[str], code: str) -> list[int]:
    """The places that a plain text names by letter, in turn. Those in `taken` are variables."""
    places = ((ascii_uppercase.index(one[0].upper()), one) for one in _LONE.finditer(said))
    return [at for at, one in places if at < count and _is_label(one, taken, code)]


def _is_label(found: re.Match[str], taken: set[str], code: str) -> bool:
    """`A` and `E` are words too, and a small letter is more often a variable."""
    letter, said = found[0], found.string
    before, after = said[: found.start()][-40:], said[found.end() :][:40]
    ends = bool(re.match(r" ?(?:[.,;:!?)\"。>→-]|$)", after))
    if letter.islower() or letter in taken:
        is_bracketed = before[-2:] in ("(", " (") and after[:1] == ")"
        is_called = bool(cue(_CALLED, code).search(before))
        return is_bracketed or (is_called and (ends or letter not in "ae"))
    opens = letter in "AE" and not re.search(r"[\w,] $", before)
    return not opens or ends or bool(cue(_SUBJECT, code).match(after))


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
