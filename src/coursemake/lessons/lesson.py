"""The gate's output: the one input of everything that a learner sees."""

from typing import Literal, Self

from pydantic import Field, model_validator

from coursemake.core.contract import Contract, Stored
from coursemake.core.exercise import Program
from coursemake.core.text import fenced
from coursemake.lessons.posed.version import Version
from coursemake.lessons.scenes.staged import Staging
from coursemake.sources.document import Block

Method = Literal["quote", "algebra", "run", "entailment", "signoff"]
Kind = Literal[
    "statement", "definition", "formula", "code", "event", "answer", "relation", "exercise",
    "prompt", "notes",
]  # fmt: skip
"""A `prompt` or `notes` is a model's text that needs a verdict, and is no claim of a lesson."""


class Link(Contract):
    """Another topic of the course."""

    id: str
    title: str


class Claim(Contract):
    """Something that the course asserts. Every string is lesson text."""

    id: str
    kind: Kind
    text: str
    """The assertion. Beside a checked `formula` or `code` it is only the caption."""
    origin: Literal["notes", "overlay"]
    where: str
    """The file and the line, page or slide that it came from."""
    method: Method | None = None
    """How it was verified."""
    support: str = ""
    """The document, or the source named in a sign-off, that supports it."""
    drafted: str = ""
    """The model that wrote it, if one did."""
    section: str = ""
    """The heading that it stands under."""
    central: bool = False
    """Whether the author set it apart: in a glossary, a summary or the overlay."""
    term: str = ""
    """What a definition defines, a formula's name, an event's date, a relation's subject, or a
    prompt's use."""
    meaning: str = ""
    """The words of `text` that define the term, if they stand alone; a relation's label; the
    situation that a question is about."""
    target: str = ""
    """A relation's object."""
    marked: tuple[str, ...] = ()
    """The words of `text` that the author stressed."""
    formula: str = ""
    """LaTeX."""
    code: str = ""
    language: str = ""
    """The language of `code`."""
    output: str = ""
    standalone: bool = False
    """Whether `code` can be followed without the code before it."""
    question: str = ""
    """The exercise that an answer belongs to."""
    key: str = ""
    """The answer itself, or the right option."""
    wrong: tuple[str, ...] = ()
    """The exercise's other options, or the belief that a drafted correction is to rule out."""
    place: int = 0
    """The right option's place, from 1, if the options refer to each other and can't be moved."""
    explanation: str = ""
    """The author's reasons for the key."""
    versions: tuple[Version, ...] = ()
    """An overlay's question as it is asked, once for each variant."""

    def shown(self) -> str:
        """The claim as a learner sees it: its words, and the formula or code that was checked."""
        if self.origin == "overlay" and self.formula:
            return f"{self.text}\n\n$${self.formula}$$"
        if self.origin == "overlay" and self.code:
            return "\n\n".join((self.text, fenced(self.code, self.language), fenced(self.output)))
        row = self.kind == "definition" and self.text.startswith(f"{self.term} | ")
        if self.meaning and (row or self.text == f"{self.term} {self.meaning}"):
            return f"{self.term}: {self.meaning}"
        return self.text


class Misconception(Contract):
    """A false belief, and the claim that corrects it."""

    belief: str
    correction: str
    """A claim's id."""


class Example(Contract):
    """A worked example, each step of which is a claim."""

    problem: str
    steps: tuple[str, ...]
    """Claims' ids."""


class Entry(Contract):
    """A piece of the material that the domain asks for."""

    text: str
    claim: Claim | None = None
    """None for a prompt."""
    ask: str = ""
    """A question that it answers."""


class Material(Contract):
    """One kind of the domain's material."""

    key: str
    label: str
    entries: tuple[Entry, ...]


class CodingExercise(Contract):
    """A coding exercise that was proven."""

    id: str
    """Its item's id. It follows the name of the task's file, and nothing in it."""
    claim: Claim
    """It is not in the lesson's list, so that no card, map or question is made of it."""
    title: str
    statement: tuple[Block, ...]
    prompt: str
    """The statement as lesson text."""
    hints: tuple[str, ...] = ()
    program: Program
    solution: str
    """The text of a Python file. Empty if learners don't get it, so that no output can leak it."""
    to_write: int
    """How many lines of the solution the starter lacks."""


class Section(Contract):
    """A heading of the notes that has teaching under it."""

    title: str
    parent: str = ""
    where: str
    words: int


class Pointer(Contract):
    """A passage of the notes that a teacher can use as it is, such as a figure or an example."""

    text: str
    where: str
    section: str = ""


class Prompts(Contract):
    """The teacher's material that asserts nothing, or that is her notes as written."""

    objectives: tuple[str, ...] = ()
    openers: tuple[str, ...] = ()
    """Questions that the lesson sets out to answer."""
    intuition: tuple[str, ...] = ()
    analogies: tuple[str, ...] = ()
    exercises: tuple[str, ...] = ()
    """Exercises that come with no solution."""
    reflections: tuple[str, ...] = ()
    transfer: tuple[str, ...] = ()
    figures: tuple[Pointer, ...] = ()
    illustrations: tuple[Pointer, ...] = ()
    """Examples that the notes give in prose."""
    cautions: tuple[Pointer, ...] = ()
    """Places where the notes warn of a mistake."""


class Lesson(Stored):
    """A topic's notes as written, its prompts, and of its claims only the verified ones."""

    id: str
    title: str
    status: Literal["ready", "revising"]
    """A topic that failed is `revising`, and holds nothing but its name."""
    language: str
    domain: str = "general"
    source: str = ""
    notes: tuple[Block, ...] = ()
    notes_drafted: str = ""
    """The model that wrote the notes, if one did. They are here only after a sign-off."""
    notes_withheld: bool = False
    """Whether such notes are left out, for want of a sign-off."""
    drafted: dict[str, str] = Field(default_factory=dict)
    """For each prompt, and each prompt of the material, that a model wrote: that model."""
    sections: tuple[Section, ...] = ()
    prompts: Prompts = Field(default_factory=Prompts)
    claims: tuple[Claim, ...] = ()
    misconceptions: tuple[Misconception, ...] = ()
    examples: tuple[Example, ...] = ()
    material: tuple[Material, ...] = ()
    exercises: tuple[CodingExercise, ...] = ()
    staging: Staging = Field(default_factory=Staging)
    prerequisites: tuple[Link, ...] = ()
    related: tuple[Link, ...] = ()
    """The topics that the notes link to."""

    @model_validator(mode="after")
    def _holds_only_what_is_verified(self) -> Self:
        ids = {claim.id for claim in self.claims if claim.method}
        if len(ids) != len(self.claims):
            raise ValueError("a lesson's claims are verified and have distinct ids")
        if any(e.claim and not e.claim.method for kind in self.material for e in kind.entries):
            raise ValueError("the claims of a lesson's material are verified")
        if any(exercise.claim.method != "run" for exercise in self.exercises):
            raise ValueError("a lesson's coding exercises are verified by running them")
        cited = {entry.correction for entry in self.misconceptions}
        cited.update(step for example in self.examples for step in example.steps)
        if cited - ids:
            raise ValueError(f"not verified claims of this lesson: {sorted(cited - ids)}")
        if self.status == "revising" and (self.notes or self.claims or self.exercises):
            raise ValueError("a lesson that is being revised holds no content")
        return self

    def by_id(self) -> dict[str, Claim]:
        """The claims, by id, with those of the coding exercises."""
        proven = (exercise.claim for exercise in self.exercises)
        return {claim.id: claim for claim in (*self.claims, *proven)}
