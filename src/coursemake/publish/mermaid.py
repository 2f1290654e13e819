"""A map as a Mermaid flowchart that a teacher can edit."""

import re

from coursemake.publish.graph import Graph
from coursemake.publish.readable import readable

_SHAPES = {
    "topic": '(["{}"])',
    "unit": '[["{}"]]',
    "section": '["{}"]',
    "concept": '("{}")',
    "fact": '["{}"]',
    "prerequisite": '>"{}"]',
    "misconception": '{{{{"✗ {}"}}}}',
    "practice": '[/"{}"/]',
    "transfer": '[\\"{}"\\]',
}
_STYLES = {
    "topic": "fill:#1d5c8f,stroke:#1d5c8f,color:#fff",
    "unit": "fill:#dcebf7,stroke:#1d5c8f,color:#1c2430",
    "section": "fill:#dcebf7,stroke:#1d5c8f,color:#1c2430",
    "concept": "fill:#fff,stroke:#1d5c8f,color:#1c2430",
    "fact": "fill:#f3f2ee,stroke:#b5b8bd,color:#1c2430",
    "prerequisite": "fill:#f3f2ee,stroke:#66707d,color:#1c2430",
    "misconception": "fill:#fdeeec,stroke:#b3362b,color:#1c2430,stroke-dasharray:5 3",
    "practice": "fill:#e8f5ec,stroke:#1f7143,color:#1c2430",
    "transfer": "fill:#f2edfb,stroke:#6b46b0,color:#1c2430",
}
_NAMED = {'"': "quot", "<": "lt", ">": "gt", "&": "amp"}
_SPECIAL = re.compile(
    r"""["#<>&|`\\*$~]"""
    r"|%(?=%)|:(?=\S)"  # comments and icons
    r"|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(|^[-+]|(?<=\d)[.)](?= )"  # Markdown
    r"|(?<=direction) "  # a keyword even between quotes
)


def mermaid(graph: Graph) -> str:
    """The flowchart's source. An arrow that only shows the notes' structure is dotted."""
    lines = [
        f"{node.id}{_SHAPES[node.kind].format(_quoted(node.label))}:::{node.kind}"
        for node in graph.nodes
    ]
    lines += [
        f'{edge.source} {"-->" if edge.claim else "-.->"}|"{_quoted(edge.shown())}"| {edge.target}'
        for edge in graph.edges
    ]
    if graph.footnote:
        lines += [f'footnote["{_quoted(graph.footnote)}"]', "style footnote fill:none,stroke:none"]
    kinds = {node.kind for node in graph.nodes}
    lines += [f"classDef {kind} {style}" for kind, style in _STYLES.items() if kind in kinds]
    return "flowchart LR\n" + "".join(f"    {line}\n" for line in lines)


def _quoted(label: str) -> str:
    shown = readable(label) or " "
    return _SPECIAL.sub(lambda found: f"#{_NAMED.get(found[0], ord(found[0]))};", shown)
