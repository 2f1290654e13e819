"""What the references say of a topic's notes, put on its checklist."""

from coursemake.core.model import ProviderError
from coursemake.core.text import counted
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.entailment.comparing import compare
from coursemake.lessons.entailment.judging import Judging
from coursemake.lessons.language import Language
from coursemake.sources.document import Document


def beside_references(
    checklist: Checklist, notes: Document, judging: Judging, language: Language
) -> Checklist:
    """A disagreement changes no verdict, and all of them together get one warning."""
    if not judging.references:
        return checklist
    try:
        compared, unmatched = compare(notes, language, judging.references, judging.judge)
    except ProviderError as error:
        judging.unfinished = judging.unfinished or str(error)
        return checklist
    checklist = checklist.replace(compared=compared, unmatched=unmatched)
    if not (doubted := [one for one in compared if one.verdict == "disagrees"]):
        return checklist
    first = doubted[0]
    warning = (
        f"{first.where}: the references seem to disagree with {counted(len(doubted), 'sentence')} "
        f"of the notes, such as “{first.text}” ({first.excerpt.where}). See the checklist."
    )
    return checklist.replace(warnings=(*checklist.warnings, warning))
