"""The body of each rule: load the inputs, call a pure function, validate and write the outputs.

Each step imports what it needs when it runs, so a build with nothing to do loads none of it.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from coursemake.core.errors import GateError, InputError
from coursemake.core.files import digest, write
from coursemake.core.stopping import GRACE_SECONDS, unless_stopped
from coursemake.publish.graph import Graph
from coursemake.publish.outline import Outline
from coursemake.workflow.course import Course

Value = TypeVar("Value")


def begin(course: Course, drafts: Iterable[str]) -> None:
    """Note the topics whose drafts are due, so that their pieces can run together."""
    if course.drafter:
        due = set(drafts)
        course.drafter.due = [topic for topic in course.topics if topic in due]


def conclude(course: Course) -> None:
    """Tell what the author and the judge did."""
    if course.drafter and course.drafter.is_used:
        from coursemake.workflow.account import account

        found = account(course)
        for line in (found.ran(), *found.troubles()):
            course.tasks.tell(line)


def draft(course: Course, topic: str, stored: str) -> None:
    """Have the author draft what one topic lacks."""
    drafter = course.drafter
    if not (drafter and course.inputs(topic).draft):
        raise GateError(f"A build drafts nothing for {topic}. Try `coursemake draft {topic}`.")
    _heeding_control_c(course, lambda: drafter.draft(topic)).save(stored)


def lesson(course: Course, topic: str, lesson: str, checklist: str) -> None:
    """Read, merge and check one topic."""
    from coursemake.lessons.drafting.draft import Draft
    from coursemake.workflow.lesson import make_lesson

    proven, withheld = [], []
    for job in course.tasks.exercises(topic):
        from coursemake.coding.proof import Proof

        if found := Proof.load(job.outcome).proven:
            proven.append(found)
        else:
            withheld.append(
                f"{job.name}: this exercise is withheld; {job.folder}/proof.md says why"
            )
    inputs = course.inputs(topic)
    if drafter := course.drafter:
        drafted = Draft.load(Path(lesson).with_name("draft.json")) if inputs.draft else None
        checked, passed = _heeding_control_c(
            course, lambda: drafter.lesson(inputs, proven, drafted)
        )
    else:
        books = course.excerpts(topic)
        checked, passed = make_lesson(inputs, course.library.document, proven, references=books)
    checked.replace(warnings=(*checked.warnings, *withheld)).save(checklist)
    passed.save(lesson)


def checklist(checklist: str, readable: str, page: str) -> None:
    """A topic's checklist, as Markdown and as the teacher's page."""
    from coursemake.lessons.checklist import Checklist
    from coursemake.publish.checklist_page import checklist_page
    from coursemake.publish.report import checklist_markdown

    loaded = Checklist.load(checklist)
    write(readable, checklist_markdown(loaded))
    write(page, checklist_page(loaded))


def questions(lesson: str, quiz: str, cards: str) -> None:
    """A topic's quiz and cards."""
    from coursemake.lessons.lesson import Lesson
    from coursemake.lessons.questions.cards import make_cards
    from coursemake.lessons.questions.quiz import make_quiz

    loaded = Lesson.load(lesson)
    make_quiz(loaded).save(quiz)
    make_cards(loaded).save(cards)


def topic_map(lesson: str, graph: str, mermaid: str, svg: str) -> None:
    """A topic's map."""
    from coursemake.lessons.lesson import Lesson
    from coursemake.publish.concepts import concept_map

    _draw(concept_map(Lesson.load(lesson)), graph, mermaid, svg)


def animation(
    lesson: str, graph: str, manifest: str, storyboard: str, scene: str, *players: str
) -> None:
    """A topic's animation. The site has its own copy of the player."""
    from coursemake.lessons.lesson import Lesson
    from coursemake.publish.animation import animate
    from coursemake.publish.report import storyboard_markdown

    bundle = animate(Lesson.load(lesson), Graph.load(graph))
    bundle.manifest.save(manifest)
    write(storyboard, storyboard_markdown(bundle.manifest))
    write(scene, bundle.scene)
    for path in players:
        write(path, bundle.player)


def plan(
    course: Course, lesson: str, checklist: str, quiz: str, graph: str, manifest: str, steps: str,
    readable: str,
) -> None:  # fmt: skip
    """A topic's plan. A topic that failed has none."""
    from coursemake.lessons.checklist import Checklist
    from coursemake.lessons.domain import Domain
    from coursemake.lessons.items import Quiz
    from coursemake.lessons.lesson import Lesson
    from coursemake.publish.manifest import Manifest
    from coursemake.publish.planner import Planner
    from coursemake.publish.report import plan_markdown

    checked = Checklist.load(checklist)
    if failures := checked.failures():
        raise GateError("\n".join(failures))
    material = (Lesson.load(lesson), checked, Quiz.load(quiz), Graph.load(graph))
    domain = Domain.model_validate(course.inputs(checked.topic).domain[1])
    planner = Planner(*material, Manifest.load(manifest), domain, course.settings.minutes)
    made = planner.plan(course.policy)
    made.save(steps)
    write(readable, plan_markdown(made))


def page(
    course: Course, lesson: str, quiz: str, cards: str, graph: str, svg: str, manifest: str,
    html: str, entry: str,
) -> None:  # fmt: skip
    """A topic's page, and its entry in the search index."""
    from coursemake.lessons.items import Cards, Quiz
    from coursemake.lessons.lesson import Lesson
    from coursemake.publish import site
    from coursemake.publish.manifest import Manifest

    loaded = Lesson.load(lesson)
    parts = (Quiz.load(quiz), Cards.load(cards), Graph.load(graph), Path(svg).read_text("utf-8"))
    animated = bool(Manifest.load(manifest).grammar)
    write(html, site.lesson_page(loaded, *parts, course.navigation(loaded.id), animated))
    site.search_entry(loaded).save(entry)


def image(course: Course, name: str, copy: str) -> None:
    """One image of the site."""
    from coursemake.sources.images import safe

    path = course.references.media[name]
    data = safe(path.read_bytes(), Path(name).suffix)
    if not digest(data).startswith(Path(name).stem):
        raise InputError(f"{course.shown(path)} changed during the build; build again")
    write(copy, data)


def course_map(course: Course, outline: str, graph: str, mermaid: str, svg: str) -> None:
    """The table of contents, and the map of the course."""
    from coursemake.publish.overview import course_map

    course.outline.save(outline)
    _draw(course_map(course.outline), graph, mermaid, svg)


def index(outline: str, graph: str, svg: str, html: str, *assets: str) -> None:
    """The site's first page, its style and its script."""
    from coursemake.publish import site

    drawn = Path(svg).read_text("utf-8")
    write(html, site.index_page(Outline.load(outline), Graph.load(graph), drawn))
    for path in assets:
        write(path, site.assets()[Path(path).name])


def search(entries: Sequence[str], script: str) -> None:
    """The search index."""
    from coursemake.publish.search import SearchEntry, search_script

    write(script, search_script(map(SearchEntry.load, entries)))


def credits(course: Course, stored: str) -> None:
    """The sources' licences and attributions."""
    course.credits.save(stored)


def credits_page(course: Course, stored: str, html: str) -> None:
    """The site's page of sources and licences."""
    from coursemake.publish.credits import Credits
    from coursemake.publish.site import credits_page

    write(html, credits_page(Credits.load(stored), course.outline.title, course.outline.language))


def export(course: Course, kind: str, package: str, report: str) -> None:
    """One export, and what it could not hold."""
    from coursemake.workflow.exports import make_export

    made = make_export(course, kind)
    write(package, made.data)
    made.report.save(report)


def task(course: Course, task: str, result: str, patch: str) -> None:
    """One code task's result and patch."""
    from coursemake.workflow.task_steps import code_task

    job = course.tasks.job(task)
    if job.is_cascade:
        from coursemake.workflow.task_cascade import built

        code_task(course.tasks, job, result, patch, built)
    else:
        code_task(course.tasks, job, result, patch)


def exercise(course: Course, task: str, proof: str) -> None:
    """One exercise's proof."""
    from coursemake.workflow import task_steps

    task_steps.exercise(course.tasks, course.tasks.job(task), proof)


def proof(proof: str, readable: str) -> None:
    """An exercise's proof, as Markdown."""
    from coursemake.workflow.task_records import write_proof

    write_proof(proof, readable)


def audit(course: Course, task: str, audit: str, story: str) -> None:
    """The audit and the story of one task's trace."""
    from coursemake.workflow.task_records import write_audit

    write_audit(course.root, course.tasks.job(task), audit, story)


def gate(course: Course, summary: str) -> None:
    """Fail if any topic or task did."""
    from coursemake.workflow.summary import summarise

    found = summarise(course.root, course.topics, course.found.errors, course.tasks.jobs.values())
    if failures := found.failures():
        raise GateError("\n".join(failures))
    if course.drafter and course.drafter.exit_code():
        raise GateError("A model's work is unfinished.")
    found.save(summary)


def _heeding_control_c(course: Course, work: Callable[[], Value]) -> Value:
    stopping = course.tasks.stopping
    try:
        value = unless_stopped(work, stopping, GRACE_SECONDS)
    except KeyboardInterrupt:
        stopping.set()
    if stopping.is_set():
        raise GateError("The work of a model was interrupted.")
    return value


def _draw(made: Graph, graph: str, mermaid_file: str, svg_file: str) -> None:
    from coursemake.publish.drawing import svg
    from coursemake.publish.mermaid import mermaid

    made.save(graph)
    write(mermaid_file, mermaid(made))
    write(svg_file, svg(made))
