"""Which grammar a lesson gets, and why."""

from typing import NamedTuple

from coursemake.core.text import counted
from coursemake.lessons.lesson import Lesson
from coursemake.lessons.scenes.given import Grammar
from coursemake.lessons.scenes.staged import Branch, Branches, Scene
from coursemake.publish.graph import Edge, Graph

_STANDINGS = ("given", "ample", "thin")


class Choice(NamedTuple):
    """The scene, if any grammar has data."""

    scene: Scene | None
    rationale: str
    others: dict[Grammar, str]


def choose(lesson: Lesson, graph: Graph) -> Choice:
    """The teacher's choice, else the one with most to show, else the one the domain prefers."""
    staging, domain = lesson.staging, lesson.domain
    scenes = [_mapped(s, lesson, graph) if s.grammar == "mind-map" else s for s in staging.scenes]

    def rank(scene: Scene) -> tuple[bool, int, bool, int]:
        preference = (*staging.prefers, scene.grammar).index(scene.grammar)
        standing = _STANDINGS.index(scene.standing)
        return scene.grammar != staging.use, standing, bool(scene.drafted), preference

    best = min((scene for scene in scenes if scene.data), key=rank, default=None)
    if not best:
        rationale = "No grammar has data in this lesson." if scenes else "The lesson has failed."
        return Choice(None, rationale, {scene.grammar: scene.basis for scene in scenes})

    def why_not(scene: Scene) -> str:
        reasons = (
            f"The overlay asks for {best.grammar}.",
            f"Data in {'a draft' if best.drafted else 'the overlay'} comes first."
            if best.standing == "given"
            else "That is too little.",
            "Your own data comes before a model's.",
            f"The domain {domain} prefers {best.grammar}.",
            f"Between equals, {best.grammar} comes first.",
        )
        ranks = zip((*rank(best), 0), (*rank(scene), 1), reasons, strict=True)
        beaten = next(reason for ours, theirs, reason in ranks if ours != theirs)
        return f"{scene.basis} {beaten}" if scene.data else scene.basis

    rationale = best.basis
    if staging.use == best.grammar:
        rationale += " The overlay asks for this grammar."
    elif staging.use:
        rationale += f" The overlay asks for {staging.use}, which has no data."
    elif best.standing == "thin":
        rationale += " No grammar has more to show."
    return Choice(best, rationale, {s.grammar: why_not(s) for s in scenes if s is not best})


def _mapped(scene: Scene, lesson: Lesson, graph: Graph) -> Scene:
    """A mind map with no links of its own is the concept map, less its tasks and mistakes."""
    if isinstance(scene.data, Branches) and scene.data.branches:
        return scene
    nodes = {n.id: n for n in graph.nodes if n.kind in ("topic", "section", "concept", "fact")}
    edges = [edge for edge in graph.edges if edge.source in nodes and edge.target in nodes]
    stated = sum(bool(edge.claim) and nodes[edge.target].kind != "fact" for edge in edges)
    basis = f"The concept map has {counted(len(edges), 'arrow')}, with {stated} between concepts."
    if scene.standing == "given" and not scene.data:
        basis = f"{scene.basis} {basis}"
    if len(edges) < 2 or not any(edge.claim for edge in edges):
        return Scene(grammar=scene.grammar, basis=basis)
    claims = lesson.by_id()

    def askable(edge: Edge) -> bool:
        """A term's meaning, or a link in the notes' own words. `is defined using` is neither."""
        if not (claim := claims.get(edge.claim)):
            return False
        if nodes[edge.target].kind == "fact":
            return claim.kind == "definition"
        return edge.label.casefold() in claim.text.casefold()

    branches = tuple(
        Branch(
            source=nodes[edge.source].label,
            label=edge.label,
            target=nodes[edge.target].label,
            claim=edge.claim,
            askable=askable(edge),
        )
        for edge in edges
    )
    centre = scene.data.centre if isinstance(scene.data, Branches) else ""
    data = Branches(centre=centre or graph.nodes[0].label, branches=branches)
    standing = "given" if scene.data else "ample" if stated >= 3 else "thin"
    return scene.replace(data=data, basis=basis, standing=standing)
