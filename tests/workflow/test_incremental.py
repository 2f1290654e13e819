"""An incremental build equals a clean one, and does no more than it must."""

import os
import re
import shutil
from random import Random
from unittest import mock

import pytest
from courses import CHECKOUT, FALSE, NOTES, TIDES, WAVES, Folder, picture, tree

from coursemake.workflow import library, run
from coursemake.workflow.library import STORE
from coursemake.workflow.run import LOG

PER_TOPIC = {"animation", "lesson", "checklist", "questions", "map", "plan", "page"}
FIRST = {
    "topics/tides.md": TIDES + "\nSee [the waves](waves.md).\n\n![A chart](chart.svg)\n",
    "topics/tides.yaml": "claims:\n- text: Crabs walk sideways.\n  cite: {source: crabs.md}\n"
    "- Gulls follow the ebb.\n",
    "topics/waves.md": WAVES + "\nSee [[tides]] and [[reefs]].\n",
    "topics/chart.svg": picture("first"),
    "crabs.md": "Crabs walk sideways.",
}
PAST = 1_000_000_000


class Editor:
    """What a teacher does between two builds."""

    def __init__(self, course, random):
        self.course, self.random = course, random

    def pick(self, pattern="topics/**/*.md"):
        paths = sorted(p for p in self.course.root.glob(pattern) if p.name != "SUMMARY.md")
        return self.random.choice(paths) if paths else self.course / "topics/none.md"

    def word(self):
        return f"kelp{self.random.randrange(1000)}"

    def toggle(self, name, content):
        path = self.course / name
        path.unlink() if path.exists() else self.course.write(name, content)

    def edit_notes(self):
        with self.pick().open("a") as file:
            file.write(f"\nA **{self.word()}** is a weed that grows in cold water.\n")

    def edit_notes_and_keep_their_size_and_an_old_date(self):
        path = self.pick()
        path.write_text(path.read_text().replace(" the ", " one ", 1))
        os.utime(path, (PAST, PAST))

    def edit_a_title(self):
        path = self.pick()
        path.write_text(re.sub("# .*", f"# {self.word()}", path.read_text(), count=1))

    def edit_a_link(self):
        with self.pick().open("a") as file:
            file.write(f"\nCompare [[{self.pick().stem}]].\n")

    def edit_in_a_topic(self):
        name = self.random.choice(["reefs", "coast/reefs", "Tides!", "coast/index"])
        self.course.write(f"topics/{name}.md", WAVES.replace("Waves", self.word()))

    def edit_out_a_topic(self):
        if len(list(self.course.root.glob("topics/**/[!S]*.md"))) > 1:
            self.pick().unlink()

    def edit_a_file_name(self):
        (self.course / "topics/coast").mkdir(exist_ok=True)
        folder = self.random.choice(["topics", "topics/coast"])
        self.pick().rename(self.course / folder / f"{self.word()}.md")

    def edit_the_contents(self):
        self.toggle("topics/SUMMARY.md", f"# Shore\n\n- [First]({self.pick().name})\n")

    def edit_an_overlay(self):
        overlay = {"weight": self.random.randrange(3), "claims": [f"The {self.word()} is brown."]}
        overlay |= {"prerequisites": self.pick().stem, "reflections": "Why does it matter?"}
        self.course.write(self.pick().with_suffix(".yaml"), overlay)

    def edit_out_an_overlay(self):
        self.pick("topics/**/*.yaml").unlink(missing_ok=True)

    def edit_a_source(self):
        self.toggle("crabs.md", "Crabs walk sideways.")

    def edit_an_image(self):
        self.course.write("topics/chart.svg", picture(self.word()))

    def edit_out_an_image(self):
        self.toggle("topics/chart.svg", picture("again"))

    def edit_the_settings(self):
        choices = ["title: Shore", "minutes: 25", "language: es", "exclude: coast/reefs.md"]
        self.course.write("course.yaml", "\n".join(self.random.sample(choices, 2)))

    def edit_a_licence(self):
        self.toggle(self.random.choice(["LICENSE", "topics/NOTICE"]), f"© 2020 {self.word()}")

    def edit_the_policy(self):
        self.toggle("policies/teaching.yaml", "exercise_count: 0\nretrieval_practice: 0")

    def edit_a_signoff(self):
        topic = self.random.choice(sorted(self.course.root.glob("build/lessons/*"))).name
        replies = self.random.choice(["c\nAtlas\n", "r\n", "e\nKelp is brown.\nAtlas\n"])
        for claim in self.course.claims(topic)[-1:]:
            assert self.course.run("signoff", topic, claim["id"], typed=replies).code in (0, 2)

    def edit_out_a_signoff(self):
        self.pick("signoffs/*").unlink(missing_ok=True)

    def edit_in_a_fault_and_mend_it(self):
        path = self.pick().with_suffix(".yaml")
        before = path.read_text() if path.exists() else ""
        path.write_text(self.random.choice([FALSE, "claims: [", "clams: []"]))
        self.compare()
        path.write_text(before)

    def edit_an_output(self):
        self.pick("build/**/*.*").write_text("By hand.")
        self.pick("build/**/*.*").unlink()

    def edit_and_build_a_part(self):
        self.edit_notes()
        topic = self.random.choice(sorted(self.course.root.glob("build/lessons/*"))).name
        self.course.run(self.random.choice(["verify", "quiz", "map", "plan"]), topic)

    def compare(self):
        ours = self.course.run("build", "--json")
        clean = self.course.assert_equals_a_clean_build()
        assert (ours.code, ours.err) == (clean.code, clean.err)
        assert ours.json["topics"] == clean.json["topics"]


EDITS = [name for name in vars(Editor) if name.startswith("edit_")]


def test_after_any_edits_the_build_equals_a_clean_one(tmp_path, wide):
    """Each round makes every kind of edit, in an order of its own."""
    for seed in range(6) if wide else [3]:  # In that order, few edits find nothing to change.
        random = Random(seed)
        editor = Editor(Folder(tmp_path / str(seed), FIRST), random)
        editor.course.build()
        for edit in random.sample(EDITS, len(EDITS)):
            print(seed, edit)
            getattr(editor, edit)()
            editor.compare()


def test_an_edit_reruns_only_what_depends_on_it(tmp_path):
    course = Folder(tmp_path, FIRST)
    course.build()

    def after(name, content):
        course.write(name, content)
        course.build()
        return {job for job in course.ran() if job[1]}

    def both(*rules):
        return {(rule, topic) for rule in rules for topic in ("tides", "waves")}

    tides = {(rule, "tides") for rule in PER_TOPIC}
    assert after("topics/tides.md", FIRST["topics/tides.md"]) == course.ran() == set()
    assert after("topics/tides.md", FIRST["topics/tides.md"] + "\nThe sea is salt.\n") == tides
    assert after("topics/tides.yaml", FIRST["topics/tides.yaml"] + "- Fish swim.\n") == tides
    assert after("topics/chart.svg", picture("second")) == tides
    assert after("crabs.md", "Crabs walk sideways. They hide.") == tides
    assert after("policies/teaching.yaml", "formalism: 1") == both("plan")
    assert after("course.yaml", "title: Shore") == both("page")
    assert {rule for rule, topic in after("topics/sand.md", WAVES) if topic != "sand"} == {"page"}


@pytest.mark.slow
def test_an_edit_to_the_product_reruns_what_uses_it(tmp_path):
    copy = tmp_path / "product"
    for name in ("src", "rules", "profiles", "policies", "domains"):
        shutil.copytree(CHECKOUT / name, copy / name)
    shutil.copy(CHECKOUT / "Snakefile", copy)
    course = Folder(tmp_path, {"topics/tides.md": TIDES})

    def edit(name, addition="\n# An edit.\n"):
        with (copy / "src/coursemake" / name).open("a") as file:
            file.write(addition)

    def after(*change):
        edit(*change)
        done = course.call("coursemake", "build", PYTHONPATH=str(copy / "src"))
        assert done.code == 0, done.err
        return {rule for rule, _ in course.ran()}

    assert after("cli/build.py") >= PER_TOPIC
    plans = after("publish/templates/teacher/plan.md.j2", "Take a bucket.")
    assert "plan" in plans and not plans & {"lesson", "questions", "map"}
    assert "Take a bucket." in course.read("build/lessons/tides/plan.md")
    edit("cli/build.py")  # No rule uses it.
    styled = after("publish/templates/site/print.css", ".bucket {}")
    assert styled == {"page", "index", "search", "credits_page"}
    assert ".bucket {}" in course.read("build/site/site.css")
    scenes = after("publish/templates/animation/player.css", ".bucket {}")
    assert "animation" in scenes and not scenes & {"lesson", "questions", "map", "checklist"}
    assert ".bucket {}" in course.read("build/site/animations/tides.html")
    questions = after("lessons/questions/cards.py")
    assert "questions" in questions and not questions & {"lesson", "map", "course_map"}
    assert after("lessons/algebra/equality.py") >= PER_TOPIC  # Only a worker process imports it.


def test_a_build_killed_after_the_lesson_leaves_no_stale_artifact(tmp_path):
    course = Folder(tmp_path, {"topics/tides.md": TIDES})
    course.build()
    ledger = course.read(STORE / "built.json")
    course.write("topics/tides.md", TIDES.replace("neap", "slack"))
    course.build("build/lessons/tides/lesson.json")
    course.write(STORE / "built.json", ledger)  # A killed build does not record its outputs.
    made = ["build/lessons/tides/cards.json", "build/lessons/tides/map.mmd"]
    assert course.call("snakemake", *made, "--snakefile", CHECKOUT / "Snakefile").code == 0
    assert all("slack" in course.read(name) for name in made)


def test_losing_any_cache_changes_nothing(tmp_path):
    course = Folder(tmp_path, NOTES)
    course.build()
    for index, lost in enumerate([STORE / "library", STORE, ".snakemake/metadata", ".snakemake"]):
        shutil.rmtree(course / lost)
        course.write("topics/tides.md", f"{TIDES}\nA **bore{index}** is a tide that runs upriver.")
        course.build()
        assert f"bore{index}" in course.read("build/lessons/tides/cards.json")
    course.assert_equals_a_clean_build()


def test_a_settled_topic_is_not_put_to_snakemake_until_something_changes(tmp_path):
    def asked():
        course.build()
        return set(re.findall(r"build/lessons/([\w-]+)/lesson.json", course.read(LOG)))

    course = Folder(tmp_path, {"topics/tides.md": TIDES, "topics/waves.md": TIDES})
    assert asked() == {"tides", "waves"}
    course.write("topics/tides.md", TIDES.replace("neap", "slack"))
    assert asked() == {"tides"}
    course.write("build/lessons/waves/plan.md", "By hand.")
    assert asked() == {"waves"} and "By hand" not in course.read("build/lessons/waves/plan.md")
    course.write("topics/waves.md", TIDES.replace("neap", "slack"))
    course.build("build/lessons/waves/quiz.json")
    course.build()
    assert "slack" in course.read("build/site/lessons/waves.html")


def test_batches_give_the_same_files_and_go_on_after_a_failed_topic(tmp_path, monkeypatch):
    notes = {f"topics/t{number}.md": TIDES for number in range(3)} | {"topics/t0.yaml": "x: ["}
    whole, batched = Folder(tmp_path / "whole", notes), Folder(tmp_path / "batched", notes)
    whole.build(code=2)
    monkeypatch.setattr(run, "BATCH", 2)
    batched.build(code=2)
    assert batched.read(LOG).count("Building DAG") == 3
    assert tree(batched / "build") == tree(whole / "build")


def test_notes_that_are_saved_while_they_are_read_leave_no_trace_after_an_undo(tmp_path):
    def saving(path, name):
        course.write("topics/tides.md", TIDES.replace("neap", "slack"))
        return read(path, name)

    course, read = Folder(tmp_path, {"topics/tides.md": TIDES}), library.read
    with mock.patch.object(library, "read", saving):
        course.run("outputs")
    course.write("topics/tides.md", TIDES)
    assert "slack" not in course.run("cards", "tides").out
