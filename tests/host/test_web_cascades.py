"""The cascades' pages, in Chromium, on a real host whose model plays a script."""

import threading
from collections import defaultdict

import cascading
import pytest
from browsers import browser  # noqa: F401
from cascading import THREE_GENERATIONS, Played, delegate
from site_samples import HOSTILE
from web_visits import Restartable, barriers, shows, visit  # noqa: F401

from coursemake.core import files
from coursemake.publish import site
from coursemake.publish.outline import Outline
from coursemake.workflow import cascades

MODEL = "openai/played"
CHECK = "grep -q upper words.py"
CROSSINGS = """() => {
  const origin = document.querySelector(".graph").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(".node")].map((one) => [one.dataset.id, one.getBoundingClientRect()]);
  const at = ({ x, y }, slack) => boxes.find(([, box]) =>
    Math.abs(x + origin.x - box.x - box.width / 2) < box.width / 2 + slack &&
    Math.abs(y + origin.y - box.y - box.height / 2) < box.height / 2 + slack)?.[0];
  return [...document.querySelectorAll(".edges path")].map((path) => {
    const length = path.getTotalLength(), over = new Set();
    for (let gone = 0; gone < length; gone += 60) over.add(at(path.getPointAtLength(gone), -2));
    return [at(path.getPointAtLength(0), 2), at(path.getPointAtLength(length), 8), ...over].filter(Boolean).join(" ");
  });
}"""  # noqa: E501
"""For each edge as it is drawn: the node at its start, the one at its end, and any in its way."""


class Held(Played):
    """A conversation that is in `holds` gives its last reply only when that is set."""

    def __init__(self, script, cost):
        super().__init__(script, cost)
        self.holds = defaultdict(threading.Event)

    def __call__(self, request, seconds):
        name, reply = cascading.line(self.script, [(m.role, m.text) for m in request.messages])
        if name in self.holds and isinstance(reply, str):
            self.holds[name].wait(60)
        return super().__call__(request, seconds)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A course with no lessons."""
    root = tmp_path_factory.mktemp("cascades")
    Outline(title="Course", language="en", topics=()).save(root / "build/outline.json")
    for name, content in (site.assets() | {"index.html": ""}).items():
        files.write(root / "build/site" / name, content)
    started = Restartable(root)
    yield started
    started.stop()


@pytest.fixture
def play(monkeypatch):
    models = []

    def play(script, *held, cost=0.01):
        models.append(model := Held(script, cost))
        for name in held:
            model.holds[name].clear()
        monkeypatch.setattr(cascades, "_adapter", lambda _: model)
        return model

    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    yield play
    for model in models:
        for hold in model.holds.values():
            hold.set()


def wish(host, tmp_path, **more):
    given = {"goal": cascading.GOAL, "repo": str(cascading.repo(tmp_path)), "model": MODEL} | more
    return host.teacher.post("/api/cascades", json=given).raise_for_status().json()["id"]


def node(page, id):
    return page.locator(f'.node[data-id="{id}"]')


def reaches(page, id, words):
    node(page, id).filter(has_text=words).wait_for()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_proposal_is_approved_and_followed_to_its_patch_across_a_restart(
    host, visit, play, tmp_path  # noqa: F811
):  # fmt: skip
    model = play(THREE_GENERATIONS, "worker-2.1")
    terms = {"write": ["*.py", "*.md", "*.txt"], "commands": [["ls", "a b"]], "verify": CHECK}
    id = wish(host, tmp_path, propose=True, budget={"cost": 3}, **terms)
    wish(host, tmp_path, propose=True, goal=f"Unwanted {HOSTILE}")
    page = visit(None, "/app/teacher", width=1300)
    page.get_by_role("link", name="All cascades").click()
    unwanted = page.locator("li", has_text=f"Unwanted {HOSTILE}")
    unwanted.get_by_role("button", name="Decline").click()
    unwanted.get_by_text("Declined").wait_for()
    offered = page.locator(".facts").inner_text()
    for term in (str(tmp_path / "repo"), "*.txt", 'ls "a b"', CHECK, MODEL, "$3.00"):
        assert term in offered
    assert barriers(page) == []
    assert model.asked == {}
    press(page, "Approve")

    reaches(page, "worker-2.1", "Turns: 1")
    reaches(page, "worker-1.3", "Provider error")
    reaches(page, "successor-3", "Waiting")
    reaches(page, "worker-1.1", "$0.03 · Turns: 3")
    first = ["worker-1.1", "worker-1.2", "worker-1.3", "researcher-1.4"]
    edges = [f"root {one}" for one in first] + [f"{one} successor-2" for one in first]
    edges += ["successor-2 worker-2.1", "worker-2.1 successor-3"]
    assert sorted(page.evaluate(CROSSINGS)) == sorted(edges)
    assert len({node(page, one).bounding_box()["y"] for one in first}) == 1

    node(page, "worker-2.1").click()
    shows(page, ".entry", "Tool: apply_patch")
    page.get_by_label("Your message").fill("half a thou")
    page.evaluate("scrollTo(0, 300)")
    height = node(page, "worker-2.1").bounding_box()["y"]
    host.stop()
    shows(page, ".trouble", "connection was lost")
    model.holds["worker-2.1"].set()
    host.start()
    shows(page, ".outcome", f"It passed its check. {CHECK}")
    page.keyboard.type("ght")
    assert page.get_by_label("Your message").input_value() == "half a thought"
    assert node(page, "worker-2.1").bounding_box()["y"] == pytest.approx(height, abs=1)
    told = host.teacher.get(f"/api/cascades/{id}/conversations/worker-2.1").json()["entries"]
    shown = page.locator("[role=log] .entry").evaluate_all("all => all.map(e => e.dataset.kind)")
    assert shown == [one["kind"] for one in told]

    press(page, "Changes")
    shows(page, ".diff ins", "+    return text.upper()")
    assert page.locator(".diff del").all_text_contents() == ["-    return text\n"]
    assert barriers(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the patch").click()
    assert "+    return a + b" in download.value.path().read_text()


def test_on_a_phone_the_teacher_starts_steers_interrupts_asks_and_forks(
    host, visit, play, tmp_path  # noqa: F811
):  # fmt: skip
    path = "<img src=x onerror=alert(1)>.md"
    patch = f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+++ {HOSTILE}\u202e\n"
    script = {
        "root": [[delegate(HOSTILE)], "Handed on."],
        "worker-1.1": [[("apply_patch", {"patch": patch})], "Slow."],
        "ask worker-1.1": [f"Because {HOSTILE}"],
    }
    model = play(lambda name: script.get(name, [f"Done {HOSTILE}"]), "worker-1.1", cost=None)
    assert host.learner("curious").get("/app/cascades").status_code == 403
    page = visit(None, "/app/cascades", color_scheme="dark")
    page.get_by_label("Goal").fill(HOSTILE)
    page.get_by_label("Folder").fill(str(tmp_path / "repo"))
    page.get_by_text("Permissions, model").click()
    page.get_by_label("Model", exact=True).fill(MODEL)
    press(page, "Start")
    shows(page, ".unread", "repo")
    cascading.repo(tmp_path)
    press(page, "Start")

    reaches(page, "worker-1.1", "Cost unknown · Turns: 1")
    assert "$0" not in page.locator(".watch").inner_text()
    reaches(page, "worker-1.1", "± Changes")
    node(page, "worker-1.1").click()
    message = page.get_by_label("Your message")
    message.fill("Be brief.")
    press(page, "Steer")
    shows(page, ".entry[data-kind=unheard]", "Be brief.")
    press(page, "Interrupt")
    shows(page, ".entry[data-kind=end]", "Stopped")
    message.fill("Why?")
    press(page, "Ask")
    shows(page, ".entry[data-kind=answer]", f"Because {HOSTILE}")
    press(page, "Changes")
    shows(page, ".paths", path)
    assert page.locator(".diff ins").text_content() == f"+++ {HOSTILE}\\u202e\n"
    assert barriers(page) == []

    press(page, "Transcript")
    press(page, "Fork after turn 1")
    page.get_by_label("What should it do").fill("Try again.")
    press(page, "Fork")
    shows(page, ".inspector h2", "fork-1")
    page.keyboard.press("Escape")
    shows(page, ".node:focus", "Fork of worker-1.1")
    shows(page, ".outcome", "Nothing checked this result.")
    assert "Try again." in model.prompt("fork-1")
    assert page.locator("#view :is(img, script)").count() == 0
    assert fits(page)


def test_the_largest_cascade_fits_and_the_keyboard_reaches_all_of_it(
    host, visit, play, tmp_path  # noqa: F811
):  # fmt: skip
    play({})
    id = wish(host, tmp_path, propose=True)
    seen, every, edges = host.teacher.get(f"/api/cascades/{id}").json(), [], []

    def line(first, role, source, broods, depth):
        name, children = first, []
        for number, size in enumerate([*broods, 0], 1):
            every.append({
                "id": name, "role": role, "state": "completed", "line": first, "source": source,
                "waits_for": children, "generation": number, "depth": depth, "model": MODEL,
                "spent": {"cost": 0.01, "turns": 1},
            })  # fmt: skip
            source, role, name = name, "successor", f"{first}-{number + 1}"
            children = [f"w{len(every)}.{n}" for n in range(size)]
            for child in children:
                last = line(child, "worker", source, [3] * (child == "w1.1"), depth + 1)
                edges.extend([f"{source} {child}", f"{last} {name}"])
        return source

    line("root", "root", "", [34] + [1] * 23, 0)
    page = visit(None, "/app/cascades")
    large = seen | {"state": "running", "conversations": every}
    page.route(f"**/api/cascades/{id}", lambda route: route.fulfill(json=large))
    page.route("**/events", lambda route: route.abort())
    page.goto(f"{host.url}/app/cascades?id={id}")
    shows(page, ".spending", "60 of 60")
    shows(page, ".spending", "25 of 25")
    assert sorted(page.evaluate(CROSSINGS)) == sorted(edges)
    assert fits(page)
    assert page.locator(".node[tabindex='0']").count() == 1
    node(page, "root").focus()
    for key, reached in (("ArrowDown", "w1.0"), ("End", "root-25"), ("ArrowLeft", every[-2]["id"])):
        page.keyboard.press(key)
        assert page.locator(".node:focus").get_attribute("data-id") == reached
