"""The contract of a map, of one topic or of the course."""

from typing import Literal, Self

from pydantic import Field, model_validator

from coursemake.core.contract import Contract, Stored

STAR = "*"


class Node(Contract):
    """A box on a map."""

    id: str = Field(pattern=r"^n[0-9a-f]+$")
    label: str = Field(min_length=1)
    """Lesson text."""
    kind: Literal[
        "topic", "unit", "section", "concept", "fact", "prerequisite", "misconception", "practice",
        "transfer",
    ]  # fmt: skip
    topic: str = ""
    """The id of the topic that this box leads to."""


class Edge(Contract):
    """An arrow that reads as a phrase: source, label, target."""

    source: str
    target: str
    label: str = Field(min_length=1)
    claim: str = ""
    """The claim that states the relation. An arrow without one only shows the notes' structure."""
    drafted: str = ""
    """The model that wrote what the arrow states or points to."""

    def shown(self) -> str:
        """The label as it is drawn. The map's footnote explains a star."""
        return f"{self.label}{STAR}" if self.drafted else self.label


class Graph(Stored):
    """A map."""

    title: str
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    footnote: str = ""
    """What a star on an arrow means, if one has it."""

    @model_validator(mode="after")
    def _has_no_dangling_edge(self) -> Self:
        ids = {node.id for node in self.nodes}
        if len(ids) < len(self.nodes):
            raise ValueError("two nodes have one id")
        for edge in self.edges:
            if not {edge.source, edge.target} <= ids or edge.source == edge.target:
                raise ValueError(f"the edge {edge.label!r} does not join two nodes")
        return self
