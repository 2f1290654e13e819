"""What goes on the map of the course: units, topics, prerequisites and links."""

from coursemake.core.files import digest
from coursemake.lessons.language import language
from coursemake.publish.graph import Edge, Graph, Node
from coursemake.publish.outline import Outline


def course_map(outline: Outline) -> Graph:
    """Each topic hangs from its unit, unless a prerequisite in that unit leads to it."""
    say = language(outline.language).say
    root = _id("course")
    nodes = {root: Node(id=root, label=outline.title, kind="unit")}
    edges = []
    units = {entry.id: entry.unit for entry in outline.topics}
    for entry in outline.topics:
        own, above = _id("topic", entry.id), root
        if entry.unit:
            above = _id("unit", entry.unit)
            nodes[above] = Node(id=above, label=entry.unit, kind="unit")
            edges.append(Edge(source=root, target=above, label=say("covers")))
        nodes[own] = Node(id=own, label=entry.title, kind="topic", topic=entry.id)
        earlier = [other for other in entry.prerequisites if other != entry.id]
        if not any(units[other] == entry.unit for other in earlier):
            edges.append(Edge(source=above, target=own, label=say("covers")))
        edges += [Edge(source=_id("topic", n), target=own, label=say("leads_to")) for n in earlier]
        linked = [other for other in entry.related if other not in earlier][:2]
        edges += [Edge(source=own, target=_id("topic", n), label=say("links_to")) for n in linked]
    return Graph(
        title=outline.title, nodes=tuple(nodes.values()), edges=tuple(dict.fromkeys(edges))
    )


def _id(*name: str) -> str:
    return f"n{digest(name)[:12]}"
