import itertools
from concurrent.futures import ThreadPoolExecutor
from xml.etree.ElementTree import fromstring

import mermaidx
import pytest
from site_samples import HOSTILE, MAP, graph

from coursemake.publish.drawing import svg
from coursemake.publish.mermaid import mermaid

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = [
    'f(x) [approx] "slope"', "end", "C# #35; a|b", "a < b & c > d", "<b>x</b> &amp;",
    "a ` b", r"\N \n back\\", "*a* __init__", "1. first", "%% {x}", "direction TB",
    "style a:#f;", "fa:fa-car", "导数",
]  # fmt: skip


def awkward():
    kinds = itertools.cycle(
        dict.fromkeys(node.kind for node in MAP.nodes if node.kind != "misconception")
    )
    edges = [(0, label, n) for n, label in enumerate(AWKWARD) if n]
    return graph(list(zip(kinds, AWKWARD, strict=False)), edges)


def texts(drawn, tag="text"):
    return [" ".join("".join(t.itertext()).split()) for t in fromstring(drawn).iter(f"{SVG}{tag}")]


def boxes(drawn):
    rects = (rect for rect in fromstring(drawn).iter(f"{SVG}rect") if rect.get("x"))
    return [[float(rect.get(name)) for name in ("x", "y", "width", "height")] for rect in rects]


def test_mermaid_shows_awkward_labels_as_written():
    shown = texts(mermaidx.render(mermaid(awkward())).svg(), "foreignObject")
    assert sorted(filter(None, shown)) == sorted(AWKWARD + AWKWARD[1:])


def test_mermaid_is_readable_and_marks_a_false_belief():
    source = mermaid(
        graph([("concept", "Area: $x^2$"), ("misconception", "It doubles")], [(0, "not", 1)])
    )
    assert source.splitlines()[:4] == [
        "flowchart LR",
        '    n0("Area: x²"):::concept',
        '    n1{{"✗ It doubles"}}:::misconception',
        '    n0 -.->|"not"| n1',
    ]


def test_a_drawing_shows_awkward_labels_as_written():
    assert texts(svg(awkward())) == AWKWARD[1:] + AWKWARD


def test_a_drawing_is_named_and_holds_no_markup_of_the_users():
    root = fromstring(svg(graph([("topic", HOSTILE + "\x00", HOSTILE)], title=HOSTILE)))
    assert root.get("aria-label") == root.findtext(f"{SVG}title") == HOSTILE
    assert not [element for element in root.iter() if element.tag.endswith(("script", "img"))]


def test_drawing_is_deterministic_in_threads_and_silent(capfd):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(svg, [MAP] * 12))) == 1
    assert capfd.readouterr().err == ""


def test_cycles_and_parallel_arrows_point_at_their_targets():
    edges = [(0, "a", 1), (0, "b", 1), (1, "c", 2), (2, "d", 0)]
    drawn = svg(graph([("concept", name) for name in "xyz"], edges))
    for (_, _, target), head in zip(edges, fromstring(drawn).iter(f"{SVG}polygon"), strict=True):
        x, y = map(float, head.get("points").split()[0].split(","))
        left, top, width, height = boxes(drawn)[target]
        assert left - 3 <= x <= left + width + 3
        assert top - 3 <= y <= top + height + 3


def test_a_large_map_may_be_one_cycle():
    edges = [(n, "leads to", (n + 1) % 100) for n in range(100)]
    placed = boxes(svg(graph([("topic", "T")] * 100, edges)))
    assert len({box[0] for box in placed}) == 100


@pytest.mark.parametrize("count", [0, 1, 40, 2000])
def test_a_course_of_any_size_is_drawn_with_no_overlap(count):
    edges = [(0, "holds", n) for n in range(1, count)]
    edges += [(n, "comes before", n + 1) for n in range(1, count - 1)]
    drawn = svg(graph([("topic", f"Topic {n}") for n in range(count)], edges))
    placed = sorted(boxes(drawn), key=lambda box: box[1])
    assert len(placed) == count
    for n, (x, y, width, height) in enumerate(placed):
        for other in itertools.takewhile(lambda box, end=y + height: box[1] < end, placed[n + 1 :]):
            assert other[0] >= x + width or other[0] + other[2] <= x
