"""The data of each grammar once it is checked and computed. Every string is lesson text."""

import math
from typing import Literal

from pydantic import Field

from coursemake.core.contract import Contract
from coursemake.lessons.scenes.given import Grammar, Measure

Range = tuple[float, float]
Exactness = Literal["age", "year", "month", "day"]
"""How closely an event is dated, the vaguest first. An age is in years before the present."""


def floored(time: float, exact: Exactness) -> float:
    """The start of a time's year, month or day."""
    per_year = {"month": 12, "day": 12 * 31}.get(exact, 1)
    return math.floor(time * per_year + 1e-6) / per_year


class Said(Contract):
    """A verified claim, as a scene shows it."""

    text: str
    claim: str
    """Its id on the checklist."""
    ask: str = ""
    """A question that it answers."""


class Curve(Contract):
    """An expression, and what to call it."""

    expression: str
    latex: str
    label: str = ""


class Stop(Contract):
    """One stage of a graph's motion."""

    at: float
    """A secant's step, the area's right edge, the parameter's value, or the point's place."""
    value: float | None = None
    """The secant's slope, the area so far, or the point's height."""
    crossing: Range | None = None


class Plot(Contract):
    """A function's graph."""

    curves: tuple[Curve, ...]
    """The first is the one that is studied."""
    name: str
    """LaTeX for its left side."""
    variable: str
    parameter: str = ""
    x_range: Range
    y_range: Range
    x_label: str = ""
    y_label: str = ""
    motion: Literal["tangent", "area", "sweep", "point"]
    start: float = 0
    """Where the tangent touches, or the area begins."""
    stops: tuple[Stop, ...]
    """A tangent is the last of its secants, with a step of 0."""


class Distribution(Contract):
    """The bars in one state."""

    name: str
    values: tuple[float, ...]
    measures: dict[Measure, float] = Field(default_factory=dict)


class Bars(Contract):
    """Bars and their states."""

    bars: tuple[str, ...]
    places: tuple[float, ...] = ()
    """Their numbers, if they are numbers."""
    grouped: bool = False
    """Whether the bars are classes such as 10–20, and `places` their midpoints."""
    states: tuple[Distribution, ...]
    probabilities: bool
    unit: str = ""
    axis: str = ""


class Update(Contract):
    """One use of Bayes' rule. Each list has an entry for each hypothesis."""

    evidence: str
    prior: tuple[float, ...]
    likelihoods: tuple[float, ...]
    posterior: tuple[float, ...]
    expected: tuple[float, ...] = ()
    """How many of the population would show this evidence, and all before it."""


class Beliefs(Contract):
    """Hypotheses, and what the evidence does to them."""

    hypotheses: tuple[str, ...]
    updates: tuple[Update, ...]
    population: int = 0


class Variable(Contract):
    """A name and its value."""

    name: str
    value: str
    changed: bool = False
    shared: int = 0
    """Names with the same number above 0 are of one object."""


class Call(Contract):
    """A frame of the call stack."""

    name: str
    """Empty for the program's top level."""
    depth: int
    line: int
    variables: tuple[Variable, ...] = ()
    more: int = 0
    """How many variables are left out."""


class TraceStep(Contract):
    """The state just after a line has acted."""

    event: Literal["line", "call", "resume", "return", "yield", "raise"]
    line: int
    value: str = ""
    """What is returned, yielded or raised."""
    printed: str = ""
    following: int = 0
    """The line that runs next in the same call."""
    stack: tuple[Call, ...]
    """The outermost call first. The middle of a deep stack is left out."""


class Trace(Contract):
    """A recorded run."""

    code: str
    steps: tuple[TraceStep, ...]


class Dated(Contract):
    """An event on a line on which 1 BCE is 0."""

    date: str
    start: float
    end: float
    exact: Exactness = "year"
    label: str
    said: Said


class Events(Contract):
    """Events, in order of time."""

    events: tuple[Dated, ...]


class Act(Contract):
    """A fact of a case, or a check."""

    said: Said
    ends: tuple[int, int] | None = None
    """The parties that its arrow joins."""
    label: str = ""


class Case(Contract):
    """A case, or a set of institutions."""

    parties: tuple[tuple[str, str], ...]
    """Each name and role."""
    acts: tuple[Act, ...]
    institutional: bool
    issue: str = ""
    rule: Said | None = None
    holding: Said | None = None


class Branch(Contract):
    """A relation. One with no claim only shows the notes' structure."""

    source: str
    label: str
    target: str
    claim: str = ""
    askable: bool = True
    """Whether a learner could name its target from its source and its label."""


class Branches(Contract):
    """A mind map. With no branches, it stands for the lesson's concept map."""

    centre: str
    branches: tuple[Branch, ...]


class Concept(Contract):
    """One card."""

    term: str
    definition: Said
    examples: tuple[Said, ...] = ()
    counter_examples: tuple[Said, ...] = ()


class Concepts(Contract):
    """Cards, shown in turn."""

    cards: tuple[Concept, ...]


Data = Plot | Bars | Beliefs | Trace | Events | Case | Branches | Concepts


class Scene(Contract):
    """A grammar's data, or why the lesson has none."""

    grammar: Grammar
    data: Data | None = None
    basis: str
    """For the teacher: what it is made from, or what is missing."""
    standing: Literal["given", "ample", "thin"] = "thin"
    setup: str = ""
    predict: str = ""
    conclusion: Said | None = None
    drafted: str = ""
    """The model that wrote some of the data that an overlay or a draft gives."""


class Staging(Contract):
    """What a lesson's animation can be made from."""

    scenes: tuple[Scene, ...] = ()
    use: Grammar | None = None
    """The teacher's choice."""
    prefers: tuple[Grammar, ...] = ()
    """The domain's."""
