"""The voice tool: a turn as lines of `[voice voice=… tags=… pace=… affect=…] text`."""

import re
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, ValidationError, field_validator

from coursemake.core import text
from coursemake.core.contract import Contract
from coursemake.core.errors import InputError
from coursemake.tutor.speakable import option, speakable
from coursemake.tutor.turn import Move, Question, Turn

Tag = Literal["explain", "question", "verify", "redirect", "encourage", "pause", "recap"]
Pace = Literal["slow", "normal", "fast"]
Affect = Literal["neutral", "curious", "warm", "calm"]

_NAME = r"[A-Za-z0-9_-]{1,64}"
_HEADER = re.compile(r"\[voice(?=[ \]])([^\]]{0,300})\]")
# Square brackets would open a header here, and raw phonemes in piper.
_BRACKETS = str.maketrans("[]［］", "()()")


class Utterance(Contract):
    """Something to say, and how."""

    voice: Annotated[str, Field(pattern=f"^{_NAME}$")]
    """A language's code, or the name of one of piper's voices."""
    tags: tuple[Tag, ...] = ("explain",)
    """`pause` asks for a silence afterwards."""
    pace: Pace = "normal"
    affect: Affect = "neutral"
    text: str
    """Plain words on one line, with no square bracket."""

    @field_validator("text", mode="before")
    @classmethod
    def _inert(cls, value: str) -> str:
        kept = (c for c in value if c.isprintable() or c.isspace())
        return " ".join("".join(kept).translate(_BRACKETS).split())

    def line(self) -> str:
        """The line that `parse` reads."""
        how = f"voice={self.voice} tags={','.join(self.tags)} pace={self.pace} affect={self.affect}"
        return f"[voice {how}] {self.text}"


class _Manner(NamedTuple):
    tags: tuple[Tag, ...]
    pace: Pace = "normal"
    affect: Affect = "neutral"


_PLAIN = _Manner(("explain",))
_PRAISE = _Manner(("verify", "encourage"), affect="warm")
_TURN_BACK = _Manner(("redirect",), affect="calm")
_LEADS: dict[Move, _Manner] = {
    "hint": _Manner(("redirect", "encourage", "pause"), "slow", "warm"),
    "repair": _Manner(("redirect", "explain", "pause"), "slow", "calm"),
    "solution": _Manner(("explain", "pause"), "slow", "calm"),
    "self_check": _Manner(("verify", "recap", "pause"), "slow"),
    "reward": _Manner(("encourage",), affect="warm"),
    "apply": _TURN_BACK, "reword": _TURN_BACK, "retry": _TURN_BACK, "outside": _TURN_BACK,
}  # fmt: skip


def voiced(turn: Turn, language: str) -> list[Utterance]:
    """What to say of a turn, in the order in which it is read."""
    voice = language if re.fullmatch(_NAME, language) else "en"
    body = _Manner(("recap",), affect="warm") if turn.done else _Manner(("explain", "pause"))
    parts = [
        (speakable(paragraph, language), _slowed(manner, paragraph))
        for part, manner in ((turn.lead, _lead(turn)), (turn.remark, _PLAIN), (turn.body, body))
        for paragraph in text.paragraphs(part)
    ]
    if turn.question:
        parts += _asked(turn.question, turn, language)
    return [
        Utterance(voice=voice, text=said, **manner._asdict())
        for said, manner in parts
        if re.search(r"\w", said)
    ]


def _lead(turn: Turn) -> _Manner:
    if turn.verdict == "correct":
        return _PRAISE
    if turn.verdict == "incorrect":
        return _LEADS.get(turn.move, _Manner(("verify", "redirect"), affect="calm"))
    return _LEADS.get(turn.move, _PLAIN)


def _slowed(manner: _Manner, value: str) -> _Manner:
    """A formula needs more time than prose."""
    is_dense = any(p.kind in ("math", "display") and len(p.text) > 8 for p in text.pieces(value))
    return manner._replace(pace="slow") if is_dense else manner


def _asked(question: Question, turn: Turn, language: str) -> list[tuple[str, _Manner]]:
    checks = turn.item or turn.move in ("self_check", "apply")
    tag: Tag = "recap" if turn.move in ("reconstruct", "card") else "verify"
    tags: tuple[Tag, ...] = ("question", tag) if checks or tag == "recap" else ("question",)
    prompt = _slowed(_Manner(tags, affect="curious"), question.prompt)
    return [
        (speakable(question.prompt, language), prompt),
        *(
            (option(letter, one, language), _slowed(_Manner(("question", "pause")), one))
            for letter, one in zip(ascii_uppercase, question.options, strict=False)
        ),
        (speakable(question.instruction, language), _Manner(("explain",), "fast")),
    ]


def parse(line: str, language: str = "en") -> Utterance:
    """A voice line, or else plain text in a language. Only a header at the start counts."""
    line = line.strip()
    header = _HEADER.match(line)
    if header is None and re.match(r"\[voice\b", line):
        raise InputError("a voice line starts as `[voice tags=explain pace=normal] `")
    pairs = (field.partition("=") for field in (header[1].split() if header else ()))
    given = {k: tuple(filter(None, v.split(","))) if k == "tags" else v for k, _, v in pairs}
    said = line[header.end() :] if header else speakable(line, language)
    try:
        return Utterance.model_validate({"voice": language, **given, "text": said})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"in the voice header, `{first['loc'][0]}`: {first['msg']}") from None
