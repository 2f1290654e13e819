"""Whether a claim says of every case what its passage says only of some."""

from coursemake.core import text
from coursemake.lessons.language import Language, stem
from coursemake.lessons.sentences import masked, split

_HEDGED = r"(?P<hedge>(?:^|(?<=[,;:] ))(?:in )?<partial>|<hedging>)(?=(?P<rest>[^,;.]*))"


def widened(claim: str, evidence: str, language: Language) -> str:
    """The `most`, `usually` or `except` that the claim drops, as a clause, or nothing."""
    said = language.content(claim)
    sentences = [masked(one) for part in text.paragraphs(evidence) for one in split(part, language)]
    nearest = max(sentences, key=lambda one: len(said & language.content(one)), default="")
    if language.cue("<partial>|<hedging>|<excepting>|<able>").search(claim):
        return ""
    for found in language.cue(_HEDGED).finditer(nearest):
        word = next((one for one in text.words(found["rest"]) if one not in language.stop), "")
        if stem(word) in said or language.cue("<occasions>").fullmatch(word):
            return f"the passage says “{found['hedge']}” about “{word}”, and the claim does not"
    excepted = language.cue("<excepting>").search(nearest)
    return f"the passage makes an exception (“{excepted[0]}”)" if excepted else ""
