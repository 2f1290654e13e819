"""A stand-in judge that reads, and a topic to try it on."""

import re

from coursemake.core.judge import Score
from coursemake.core.model import ProviderError

NOTES = """
# Heat

## Conduction

Metals conduct heat quickly. Wood conducts heat slowly.

## Expansion

Warm air rises above cold air. Steel expands when it is heated.

**Convection** is the transfer of heat by the movement of a fluid.

In 1714 Fahrenheit built the mercury thermometer.

## Myths

- Blankets produce their own warmth.
"""
_IDLE = {"a", "an", "the", "is", "it", "in", "when", "by", "of", "was", "so", "this", "her", "doe"}
_SAME = {"carry": "conduct", "carrie": "conduct", "fast": "quickly", "made": "built"}
_SAME |= {"grow": "expand", "climb": "rise"}
_OPPOSED = [{"quickly", "slowly"}, {"expand", "shrink"}, {"rise", "sink"}]


def _words(text):
    stems = (word.removesuffix("s") for word in re.findall(r"\w+", text.lower()) if word not in _IDLE)
    return {_SAME.get(stem, stem) for stem in stems}


class Reader:
    """Evidence supports what it has every word for, given a few synonyms, and contradicts what
    it has every word for but an opposite one. It knows `recorded` pairs even while it is `broken`.
    """

    name, threshold = "reader", 0.8

    def __init__(self, broken=False, recorded=()):
        self.asked, self.failed = [], 0
        self.broken, self.known = broken, set(recorded)

    def __call__(self, pairs):
        if self.broken and not self.known.issuperset(pairs):
            self.failed += 1
            raise ProviderError("the verify extra is missing")
        self.asked += pairs
        return [self.score(*pair) for pair in pairs]

    def score(self, evidence, claim):
        has, says = _words(evidence), _words(claim)
        lacks = says - has
        opposed = any(lacks < pair and pair - lacks <= has for pair in _OPPOSED if lacks)
        return Score(supports=0.05 if lacks else 0.95, contradicts=0.95 if opposed else 0.02)
