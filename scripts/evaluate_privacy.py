"""Print what the coach's privacy boundary misses, what it removes wrongly, and what it costs.

A planted secret has leaked if any six of its characters in a row are left.
"""

import argparse
import random
import re
import string
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from coursemake.coach.privacy import keyless, scrubbed

_B62 = string.ascii_letters + string.digits
ALPHABETS = {
    "b62": _B62, "b64": _B62 + "+/", "url": _B62 + "-_", "hex": "0123456789abcdef",
    "b36": string.ascii_lowercase + string.digits, "up": string.ascii_uppercase + string.digits,
    "az": string.ascii_lowercase, "AZ": string.ascii_uppercase, "d": string.digits,
}  # fmt: skip
REPEATED = (
    "a", "a.", "a.bc/", "a@", "a@b.cd ", "aB3", "(", "x://", "?a=", "a.bc/?a=(", "key", "key ",
    "pw: ", "pw ", "password is a ", "a:", "\\", "%40", "\u200b", "字", "-", "eyJ-", "npm_", " ",
    "-----BEGIN PRIVATE KEY-----", "curl ", "a.bc/reset/", "1", "key=", "a-", "x://a?b=c&",
)  # fmt: skip


class Case(NamedTuple):
    """A planted text."""

    set: str
    kind: str
    marked: str

    @property
    def text(self) -> str:
        """As a person would have it."""
        return re.sub("[«»]", "", self.marked)

    def leaks(self, given: str) -> bool:
        """Whether a part of a secret is in a text, and not for being in the words around it."""
        pieces = re.split("[«»]", self.marked)
        around, secrets = "\0".join(pieces[::2]), pieces[1::2]
        parts = (one[at : at + 6] for one in secrets for at in range(max(len(one) - 5, 1)))
        return any(given.count(part) > around.count(part) for part in parts)

    def is_right(self, name: str) -> bool:
        """Whether a filter does with it what it should."""
        given = (keyless if name == "keyless" else scrubbed)(self.text)
        stays = self.kind == "plain" or (self.kind, name) == ("private", "keyless")
        return given == self.text if stays else not self.leaks(given)


def planted(seed: int) -> Iterator[Case]:
    """The cases, with their random parts drawn afresh."""
    chance, heading = random.Random(seed), ["", ""]

    def drawn(found: re.Match[str]) -> str:
        if not found[1]:
            return str(uuid.UUID(int=chance.getrandbits(128)))
        if found[1] == "u":
            return chr(int(found[2], 16))
        return "".join(chance.choices(ALPHABETS[found[1]], k=int(found[2])))

    for line in Path(__file__).with_name("planted_secrets.txt").read_text("utf-8").splitlines():
        if re.fullmatch(r"\[\w+ \w+\]", line):
            heading = line[1:-1].split()
        elif line and line[0] != ";":
            yield Case(*heading, re.sub(r"\{(\w+):(\w+)\}|\{uuid\}", drawn, line))


def print_planted(draws: int) -> None:
    """A form counts once for each draw."""
    right, every, wrong = Counter(), Counter(), {}
    for seed in range(draws):
        for number, case in enumerate(planted(seed)):
            for name in ("scrubbed", "keyless"):
                every[case.set, case.kind, name] += 1
                right[case.set, case.kind, name] += (is_right := case.is_right(name))
                if not is_right:
                    wrong.setdefault((number, name), []).append(case.text)
    for (_, name), texts in sorted(wrong.items()):
        print(f"  {name}, in {len(texts)} of {draws} draws: {texts[0]!r}")
    for group, count in every.items():
        print(f"{' '.join(group)}: {right[group] / count:.1%} right, of {count // draws} forms")


def print_prose(folder: Path) -> None:
    """Each distinct line of the text files, and of CNXML without its tags."""
    lines = set()
    for path in folder.rglob("*"):
        if path.suffix in (".md", ".txt", ".cnxml"):
            text = path.read_text("utf-8", "replace")
            text = re.sub("<[^<>]*>", " ", text) if path.suffix == ".cnxml" else text
            lines |= {" ".join(line.split()) for line in text.splitlines()} - {""}
    for change in (scrubbed, keyless):
        changed = {one: given for one in sorted(lines) if (given := change(one)) != one}
        for one, given in changed.items():
            print(f"  {' '.join(word for word in one.split() if word not in given.split())[:200]}")
        size = f"{len(lines):,} lines ({sum(len(one.split()) for one in lines):,} words)"
        print(f"{change.__name__} changes {len(changed)} of {size}")


def print_cost() -> None:
    """Texts that make a careless pattern go back over them, at two lengths."""
    costs = {}
    for piece in REPEATED:
        for size in (10_000, 100_000):
            began = time.process_time()
            scrubbed(piece * (size // len(piece)))
            costs[piece, size] = time.process_time() - began
    for piece in sorted(REPEATED, key=lambda one: -costs[one, 100_000])[:6]:
        short, long = costs[piece, 10_000], costs[piece, 100_000]
        print(f"{piece!r} repeated: {short:.3f} s for 10,000 characters, {long:.2f} s for 100,000")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path, nargs="?", help="a folder of real prose")
    parser.add_argument("--draws", type=int, default=20)
    arguments = parser.parse_args()
    print_planted(arguments.draws)
    if arguments.notes:
        print_prose(arguments.notes)
    print_cost()
