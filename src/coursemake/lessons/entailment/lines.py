"""A line of `coursemake check`: a claim and its evidence in, and a status out."""

import unicodedata
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.core.json_lines import parse
from coursemake.core.judge import Judge
from coursemake.core.typed import LanguageCode, fold
from coursemake.lessons.entailment.weigh import LONGEST_CLAIM, LONGEST_PASSAGE, weigh
from coursemake.lessons.language import detect, language

_LONGEST = {"claim": LONGEST_CLAIM, "evidence": LONGEST_PASSAGE}
_CODE = TypeAdapter(LanguageCode)


class Question(NamedTuple):
    """What one line asks."""

    claim: str
    evidence: str
    language: str


def read(line: str, usual: str | None = None) -> Question:
    """The question on a line, in the `usual` language unless it names one."""
    data = parse(line)
    if not isinstance(data, dict):
        raise InputError('expected an object such as {"claim": "…", "evidence": "…"}')
    data = {fold(key): value for key, value in data.items()} | data
    claim, evidence = _text(data, "claim"), _text(data, "evidence")
    if not claim:
        raise InputError("claim is empty")
    if not data.get("language"):
        found = usual or detect(f"{claim} {evidence}")
        return Question(claim, evidence, "en" if found in ("", "und") else found)
    try:
        return Question(claim, evidence, _CODE.validate_python(data["language"]))
    except ValidationError:
        raise InputError("language should be a code, such as es or pt-BR") from None


def answer(question: Question, judge: Judge) -> dict[str, object]:
    """What the plain check and the judge make of it. Raises ProviderError."""
    claim, evidence, code = question
    found = weigh(claim, [evidence], judge, language(code), against=True, on_subject=True)
    return {
        "status": "verified" if found.verdict == "supported" else "unverified",
        "reason": found.reason,
        "score": found.supports,
        "disagrees": found.verdict == "contradicted",
        "judge": judge.name,
    }


def _text(data: dict[str, object], name: str) -> str:
    if (value := data.get(name)) is None:
        raise InputError(f"{name} is missing")
    parts = value if name == "evidence" and isinstance(value, list) else [value]
    if not all(isinstance(part, str) for part in parts):
        raise InputError(f"{name} should be text{', or a list of texts' * (name == 'evidence')}")
    whole = text.joined(*filter(None, (" ".join(str(part).split()) for part in parts)))
    if len(whole) > _LONGEST[name]:
        raise InputError(f"{name} may have {_LONGEST[name]:,} characters at most")
    try:
        whole.encode()
    except UnicodeEncodeError:
        raise InputError(f"{name} holds half of a surrogate pair") from None
    return unicodedata.normalize("NFC", whole)
