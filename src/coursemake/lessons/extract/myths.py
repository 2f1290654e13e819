"""The misconceptions that the author set out as `Myth: … Fact: …` or `Many think … In fact …`."""

from collections.abc import Iterator
from itertools import pairwise

from coursemake.lessons.extract.doubts import FACT, MYTH
from coursemake.lessons.extract.notes import TEACHING, Notes, lines, paragraphs
from coursemake.lessons.lesson import Claim, Misconception
from coursemake.lessons.sentences import capital
from coursemake.sources.document import line


def myths(notes: Notes) -> Iterator[tuple[Misconception, Claim]]:
    """Each pair, with the claim that corrects the belief."""
    cue = notes.language.cue
    for first_said, then in pairwise(notes.sentences):
        belief = cue("<hearsay> (.+)").match(first_said.text)
        truth = cue("<in_fact>,? (?!<pronoun>|<pointing>)").match(then.text)
        if belief and truth and then.before == first_said.text:
            claim = notes.claim("statement", then.text, then.block, then.stretch)
            yield Misconception(belief=capital(belief[1]), correction=claim.id), claim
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
