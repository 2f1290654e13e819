"""A course with its site, on a host, and Chromium on its pages."""

from contextlib import ExitStack

import pytest
import site_samples
from axe_playwright_python.sync_playwright import Axe
from hosting import serving
from site_samples import CARDS, HOSTILE, ITEMS, MAP, SLOPE, item
from tutoring import built

from coursemake.core import files
from coursemake.lessons.items import Cards, Option, Quiz
from coursemake.lessons.questions.quiz import coded
from coursemake.publish import site
from coursemake.publish.drawing import svg
from coursemake.publish.outline import Entry, Outline
from coursemake.tutor.catalogue import Catalogue

BELIEF = f"$x^2$ is an area {HOSTILE}"
CHOICE = ITEMS[0].replace(
    options=(
        Option(text="An area", correct=False, misconception=BELIEF),
        Option(text="A slope", correct=True),
    )
)
PATIENT = "AbortSignal.timeout = () => new AbortController().signal;"
"""Or the app would take a host on a busy machine to be offline."""
KINDS = (
    CHOICE,
    ITEMS[1].replace(hints=("It touches the curve.",)),
    ITEMS[3],
    item("e", "algebra", "Differentiate $x^2$.", answer="2*x"),
    coded(SLOPE.exercises[0]).replace(claims=("d",)),
)


def publish(root, topic="kinds", items=KINDS, **changes):
    """Build a lesson that has a question of each kind, or build it again."""
    lesson = SLOPE.replace(id=topic, **{"title": topic, "notes": (), "related": ()} | changes)
    folder = root / "build/lessons" / topic
    lesson.save(folder / "lesson.json")
    Quiz(topic=topic, items=items).save(folder / "quiz.json")
    Cards(topic=topic, cards=CARDS).save(folder / "cards.json")
    files.write(root / f"build/site/lessons/{topic}.html", site_samples.page(lesson, items, CARDS))
    outline = Outline.load(root / "build/outline.json")
    entries = (*(one for one in outline.topics if one.id != topic), Entry(id=topic, title=topic))
    outline.replace(topics=entries).save(root / "build/outline.json")


def course(folder):
    """The tutor's topics, with pages for `derivative`, `kinds` and `导数` (in Arabic)."""
    root = built(folder)
    found = Catalogue(root).material("derivative")
    page = site_samples.page(found.lesson, [*found.items.values()], [*found.cards.values()])
    publish(root)
    publish(root, "导数", language="ar")
    written = site.assets() | {
        "index.html": site.index_page(Catalogue(root).outline, MAP, svg(MAP)),
        "lessons/derivative.html": page,
        "media/a curve.svg": site_samples.PICTURE,
    }
    for name, content in written.items():
        files.write(root / "build/site" / name, content)
    return root


class Restartable:
    """A host that can be stopped and started again. It has the attributes of the running one."""

    def __init__(self, root):
        self._stack = ExitStack()
        self._served = self._stack.enter_context(serving(root))

    def __getattr__(self, name):
        return getattr(self._served, name)

    def stop(self):
        self._stack.close()

    def start(self):
        self.stop()
        self._served = self._stack.enter_context(serving(self.root, port=self.port))

    def responses(self, name):
        return self.tutor.record.responses(self.tutor.record.learner(name))


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    started = Restartable(course(tmp_path_factory.mktemp("web")))
    yield started
    started.stop()


@pytest.fixture
def visit(browser, host):
    """Opens a learner's link, or the teacher's. A script error or a policy violation fails."""
    contexts, faults = [], []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

    def visit(name, to="", width=390, service_workers="block", script="", **options):
        size = {"width": width, "height": 800}
        context = browser.new_context(viewport=size, service_workers=service_workers, **options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.add_init_script(PATIENT + script)
        context.on("page", watch)
        page = context.new_page()
        page.goto(host.link(name, to))
        page.wait_for_selector(".sections")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def shows(page, selector, text):
    """Wait for a visible element with this text."""
    page.locator(selector).filter(has_text=text).first.wait_for()


def submit(page, id, response):
    """Answer a question of the page's quiz. A number is an option's."""
    form = page.locator(f"form[data-id={id}]")
    if isinstance(response, int):
        form.locator("input").nth(response).check()
    else:
        form.locator("[name=answer]").fill(response)
    form.locator(".primary").click()
    return form


def barriers(page, within="html"):
    """What axe finds."""
    found = Axe().run(page, context=within, options={"preload": False}).response["violations"]
    return [(one["id"], one["nodes"][0]["html"]) for one in found]
