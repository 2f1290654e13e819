"""The contract of an overlay: the YAML file that adds to, corrects or drops a topic's notes."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from coursemake.core.typed import Keyed, LanguageCode, Text, Texts, Typed, TypedFile, parts
from coursemake.lessons.posed.given import Question
from coursemake.lessons.scenes.given import Given
from coursemake.lessons.statements import Askables, Citation, Relation, Stated

_NOT_PROSE = {
    "domain", "language", "prerequisites", "id", "source", "equal", "assume", "run", "wrong", "use",
    "code_trace", "curve", "sweep", "formula", "measures", "compute", "kind", "form", "unit",
    "parameters", "where", "tolerance", "notation", "drafted",
}  # fmt: skip


class Term(Typed):
    """A definition. It replaces one of the same term that was read from the notes."""

    term: Text
    definition: Text
    cite: Citation | None = None


class Mistake(Typed):
    """A misconception."""

    belief: Text
    """What a learner wrongly believes."""
    correction: Stated


class Worked(Typed):
    """A worked example. It ships only when every step is verified."""

    problem: Text
    steps: tuple[Stated, ...] = Field(min_length=1)


class Situation(Typed):
    """A case, and statements about it of which learners pick the true one."""

    situation: Text
    answer: Text
    """A whole sentence, which the source must support."""
    wrong: Annotated[Texts, Field(min_length=1, max_length=5)]
    """Whole sentences, which the source must rule out."""
    hints: Annotated[Texts, Field(max_length=10)] = ()
    cite: Citation | None = None
    drafted: Text | None = None
    """The model that wrote it."""


class Suggestion(Typed):
    """A model's prompt. It waits for a sign-off, unless it is an intuition that is supported."""

    use: Text
    """`intuition`, `analogy`, or a key of the domain's material that takes prompts."""
    text: Text
    cite: Citation | None = None
    drafted: Text
    """The model that wrote it."""


class Correction(Typed):
    """New words for a claim that was read from the notes."""

    claim: Text
    """Its id, its term, or a part of its text."""
    text: Text
    cite: Citation | None = None


class Overlay(TypedFile):
    """What a teacher adds to a topic."""

    title: Text | None = None
    domain: Text | None = None
    """The subject, such as `law`. The default is the course's."""
    language: LanguageCode | None = None
    """A language code, such as `es`."""
    weight: float | None = Field(default=None, allow_inf_nan=False)
    """The topic's place in its unit: lower comes first."""
    draft: bool = True
    """Whether a build has the course's author model draft for this topic."""
    prerequisites: Texts = ()
    """Other topics of the course, by id or title."""
    objectives: Texts = ()
    openers: Texts = ()
    """Diagnostic questions to open the lesson with."""
    intuition: Texts = ()
    analogies: Texts = ()
    terms: tuple[Term, ...] = ()
    claims: tuple[Stated, ...] = ()
    relations: tuple[Relation, ...] = ()
    misconceptions: tuple[Mistake, ...] = ()
    examples: tuple[Worked, ...] = ()
    questions: tuple[Question, ...] = ()
    situations: tuple[Situation, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    exercises: Texts = ()
    """Open exercises, with no key."""
    reflections: Texts = ()
    transfer: Texts = ()
    material: Annotated[dict[str, Askables], Keyed] = Field(default_factory=dict)
    """What the domain asks for, by its keys."""
    scene: Given = Field(default_factory=Given)
    """The data of the topic's animation."""
    correct: tuple[Correction, ...] = ()
    drop: Texts = ()
    """What to leave out of all that was read from the notes: an id, a term, or a part of a text."""

    def citations(self) -> Iterator[Citation]:
        """Every citation."""
        return (part for _, part in parts(self) if isinstance(part, Citation))

    def prose(self) -> str:
        """What is written in the teacher's language: no keys, code or expressions."""
        return "\n\n".join(_prose(self.model_dump()))


def _prose(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _prose(tuple(part for key, part in value.items() if key not in _NOT_PROSE))
    elif isinstance(value, tuple):
        for part in value:
            yield from _prose(part)
