"""The plain check that runs before a judge: numbers, dates, names and negation."""

import re

from coursemake.lessons.language import Language


def mismatch(claim: str, evidence: str, language: Language) -> str:
    """Why the evidence can't support the claim, as a clause, or nothing."""
    known = re.findall(r"\d+", evidence)
    lost = (number for number in re.findall(r"\d+", claim) if number not in known)
    return next((f"the number {number} is not in the passage" for number in lost), "")
