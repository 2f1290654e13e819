import pytest
from pydantic import ValidationError
from teaching import TIDES, TIDES_OVERLAY

from coursemake.lessons.lesson import Link
from coursemake.publish.concepts import concept_map
from coursemake.publish.graph import Edge, Graph, Node

TERMS = """
# Food

A **grazer** is an animal that crops living plants. A **hunter** is an animal that kills for meat.

## Summary

"""


def arrows(lesson):
    graph = concept_map(lesson)
    labels = {node.id: node.label for node in graph.nodes}
    return {(labels[edge.source], edge.label, labels[edge.target]) for edge in graph.edges}


def test_a_map_has_the_structure_the_meanings_and_the_hooks(teach):
    lesson = teach(TIDES, TIDES_OVERLAY).lesson
    assert arrows(lesson.replace(prerequisites=(Link(id="gravity", title="Gravity"),))) >= {
        ("Tides", "covers", "Currents"),
        ("Large and small", "defines", "neap tide"),
        ("ebb", "is a kind of", "Currents"),
        ("spring tide", "means", "a large swing of the sea that comes when Sun and Moon line up"),
        ("Gravity", "is needed for", "Tides"),
        ("Tides", "corrects the false belief", "Spring tides come in spring."),
        ("Tides", "is practised by", "Why does a lake have almost no tide?"),
        ("Tides", "carries over to", "Why is Io volcanic?"),
    }


def test_a_clause_that_joins_two_terms_is_an_arrow(teach):
    lesson = teach(TERMS + "- A hunter depends on a grazer.").lesson
    assert ("hunter", "depends on", "grazer") in arrows(lesson)


@pytest.mark.parametrize(
    "sentence",
    [
        "A hunter eats a grazer only in the winter.",
        "A hunter doesn't need a grazer.",
        "Some say that a hunter fears a grazer.",
        "A hunter weakens when only a grazer is left.",
    ],
)
def test_an_arrow_is_never_cut_from_a_sentence_that_says_more(teach, sentence):
    lesson = teach(f"{TERMS}- {sentence}").lesson
    assert sentence in [claim.text for claim in lesson.claims]
    assert not [arrow for arrow in arrows(lesson) if (arrow[0], arrow[2]) == ("hunter", "grazer")]


def test_a_list_stays_under_the_words_that_introduce_it(teach):
    notes = "# Bats\n\nFolk tales give bats two traits:\n\n- Bats are blind.\n- Bats are birds.\n"
    sources = {source for source, _, target in arrows(teach(notes).lesson) if "blind" in target}
    assert sources == {"Folk tales give bats two traits"}


def test_an_overlays_arrow_is_drawn_only_with_evidence(teach):
    overlay = """
        relations:
          - {from: Grass, label: feeds, to: every grazer}
          - {from: hunter, label: feeds, to: Grass}
    """
    found = arrows(teach(TERMS + "- Grass feeds every grazer.", overlay).lesson)
    assert [arrow for arrow in found if arrow[1] == "feeds"] == [("Grass", "feeds", "every grazer")]


def test_a_map_has_no_dangling_edge():
    with pytest.raises(ValidationError, match="does not join"):
        Graph(
            title="",
            nodes=[Node(id="n1", label="A", kind="topic")],
            edges=[Edge(source="n1", target="n2", label="to")],
        )
