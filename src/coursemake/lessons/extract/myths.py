"""The misconceptions that the author set out as `Myth: …` and then `Fact: …`."""

from collections.abc import Iterator
from itertools import pairwise

from coursemake.lessons.extract.doubts import FACT, MYTH
from coursemake.lessons.extract.notes import TEACHING, Notes, lines, paragraphs
from coursemake.lessons.lesson import Claim, Misconception
from coursemake.sources.document import line


def myths(notes: Notes) -> Iterator[tuple[Misconception, Claim]]:
    """Each pair, with the claim that corrects the belief."""
    cue = notes.language.cue
    for at in notes.having(*TEACHING):
        rows = [
            (block, part.strip())
            for block, _ in paragraphs(at.blocks)
            for spans in lines(block)
            for part in cue(rf"(?<=[.!。] )(?={FACT})").split(line(spans))
        ]
        for (_, first), (block, second) in pairwise(rows):
            myth, fact = cue(f"{MYTH}(.+)").match(first), cue(f"{FACT}(.+)").match(second)
            if myth and fact and not cue("<pointing>").search(myth[1]):
                claim = notes.claim("statement", fact[1], block, at)
                yield Misconception(belief=myth[1], correction=claim.id), claim
