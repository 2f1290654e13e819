"""The learners' site: static pages that work from `file://` and ask nothing of the network."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby

from jinja2 import Environment

from coursemake.core import files
from coursemake.lessons.grading.key import shown_file
from coursemake.lessons.items import Cards, Quiz
from coursemake.lessons.lesson import Lesson
from coursemake.publish import coding, drawing, grading, markup, pages, site_content
from coursemake.publish.credits import Credits
from coursemake.publish.graph import Edge, Graph, Node
from coursemake.publish.outline import Navigation, Outline
from coursemake.publish.search import search_entry, search_script
from coursemake.sources.document import line

__all__ = ["assets", "credits_page", "index_page", "lesson_page", "search_entry", "search_script"]

_TEMPLATES = files.resource("publish/templates/site")
_ASSETS = {
    "site.css": ("frame.css", "notes.css", "practice.css", "map.css", "print.css"),
    "site.js": ("page.js", "quiz.js", "cards.js", "search.js"),
}


def lesson_page(
    lesson: Lesson, quiz: Quiz, cards: Cards, graph: Graph, drawn: str, navigation: Navigation,
    animated: bool,
) -> str:  # fmt: skip
    """The page of one topic, for `lessons/<id>.html`."""
    topics = navigation.topics
    here = [topic for topic, _, _ in topics].index(lesson.id)
    aims, parts = site_content.opening(lesson)
    return _render(
        "lesson.html",
        lesson.language,
        root="../",
        course=navigation.course,
        lesson=lesson,
        animated=animated,
        unit=topics[here][2],
        units=_units(topics),
        whole=navigation.whole,
        previous=topics[here - 1] if here else None,
        next=topics[here + 1] if here + 1 < len(topics) else None,
        aims=aims,
        parts=parts,
        prompts=site_content.added_prompts(lesson),
        points=site_content.added_claims(lesson),
        claims=lesson.by_id(),
        items=[item for item in quiz.items if item.kind != "code"],
        cards=cards.cards,
        graph=graph,
        picture=drawing.embedded(drawn, lambda to: "" if to == lesson.id else markup.page(to)),
    )


def index_page(outline: Outline, graph: Graph, drawn: str) -> str:
    """The course's front page, for `index.html`."""
    return _render(
        "index.html",
        outline.language,
        root="",
        course=outline.title,
        topics=outline.topics,
        units=_units((entry.id, entry.title, entry.unit) for entry in outline.topics),
        graph=graph,
        picture=drawing.embedded(drawn, lambda to: "lessons/" + markup.page(to)),
    )


def credits_page(credits: Credits, course: str, language: str) -> str:
    """The sources and their licences, for `credits.html`."""
    return _render("credits.html", language, root="", course=course, credits=credits.credits)


def assets() -> dict[str, str]:
    """The style sheet and the script that every page shares, by file name."""
    made = {name: "\n".join(map(_read, sources)) for name, sources in _ASSETS.items()}
    return made | {"site.js": made["site.js"] + grading.script()}


def _read(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _units(topics: Iterable[tuple[str, str, str]]) -> list[tuple[str, list[tuple[str, str]]]]:
    runs = groupby(topics, lambda topic: topic[2])
    return [(unit, [(topic, title) for topic, title, _ in run]) for unit, run in runs]


def _relations(graph: Graph) -> list[tuple[Node, list[tuple[Edge, Node]]]]:
    """Each box that arrows leave, with those and their targets."""
    nodes = {node.id: node for node in graph.nodes}
    leaving: dict[str, list[tuple[Edge, Node]]] = {node: [] for node in nodes}
    for edge in graph.edges:
        leaving[edge.source].append((edge, nodes[edge.target]))
    return [(nodes[source], arrows) for source, arrows in leaving.items() if arrows]


def _render(template: str, language: str, **values: object) -> str:
    page = _environment(language).get_template(template)
    return page.render(**pages.attributes(language), **values)


@cache
def _environment(language: str) -> Environment:
    """The templates, with the interface's words in one language."""
    say, environment = pages.words(language), pages.environment(_TEMPLATES, language)
    environment.globals.update(
        icons=drawing.ICONS, graded_kinds=grading.KINDS, reasons=grading.reasons(language)
    )
    environment.filters.update(
        spans=lambda run: markup.spans(run, say["image"]),
        line=line,
        formula=markup.formula,
        code=markup.code,
        page=markup.page,
        asked=site_content.asked,
        for_browser=grading.for_browser,
        relations=_relations,
        shown_file=shown_file,
        tests_file=coding.tests_file,
        instructions=coding.instructions,
        download=coding.download,
    )
    return environment
