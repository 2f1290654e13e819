"""The phase of a plan that works with the animation, the figures and the map."""

from coursemake.lessons.lesson import Lesson
from coursemake.publish.graph import Graph
from coursemake.publish.manifest import Manifest
from coursemake.publish.moves import Drafted, pointed, some
from coursemake.publish.plan import Move

_PLAYER = "animation/player.html"


def diagram(lesson: Lesson, graph: Graph, manifest: Manifest, bias: float, room: float) -> Drafted:
    """`room` is the lesson's length, as a share of the usual one."""
    claims = lesson.by_id()
    figures = some(lesson.prompts.figures, bias, 4 * room)
    moves = [pointed(figure, "Show the figure, and have them describe it") for figure in figures]
    labels = {node.id: node.label for node in graph.nodes}
    concepts = {node.id for node in graph.nodes if node.kind == "concept"}
    stated = [edge for edge in graph.edges if edge.claim and {edge.source, edge.target} <= concepts]
    stated.sort(key=lambda edge: bool(edge.drafted))
    for edge in some(stated, bias, 5 * room):
        moves.append(
            Move(
                kind="ask",
                cue="On the map, cover this arrow's label and ask for the link",
                text=f"{labels[edge.source]} → {labels[edge.target]}",
                expect=claims[edge.claim].text,
                claims=(edge.claim,),
            )
        )
    if bias and not stated and len(concepts) > 2:
        named = [node.label for node in graph.nodes if node.id in concepts]
        listed = ", ".join(named[: 3 + round(6 * bias)])
        cue = "Have pairs join these with labelled arrows, then show map.svg"
        moves.append(Move(kind="set", cue=cue, text=listed))
    needs = (1 + 0.8 * len(moves)) * (0.7 + 0.6 * bias)
    beats = manifest.beats
    if bias and beats:
        move = Move(kind="show", cue="Play the animation", text=beats[0].caption, where=_PLAYER)
        if pause := next((beat for beat in beats if beat.kind == "predict"), None):
            cue = "Play the animation, and take predictions at its pause"
            move = move.replace(kind="ask", cue=cue, text=pause.caption)
        moves.insert(0, move.replace(drafted=manifest.drafted))
        needs += 1 + min(beats[-1].end / 60, 4)
    return Drafted("diagram", moves, needs)
