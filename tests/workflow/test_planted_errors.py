"""Errors of every kind, in every place that takes one. None may reach a learner."""

import io
import json
import re
import tempfile
from typing import NamedTuple

import pptx
import pytest
from courses import REVISING, Folder, picture
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

STATED = ("claims", "misconceptions", "examples", "questions")
ANYWHERE = (*STATED, "terms", "relations", "correct")
SOURCE = "sources/crabs.md"

# What becomes of each kind, where it can stand, and what the teacher is told was found.
KINDS = {
    "true equal": ("shown", STATED, ""),
    "true run": ("shown", STATED, ""),
    "true quote": ("shown", ANYWHERE, ""),
    "confirmed": ("shown", ANYWHERE, ""),
    "no evidence": ("withheld", ANYWHERE, "no evidence"),
    "quote beside other text": ("withheld", ANYWHERE, "in other words"),
    "quote cut from a negation": ("withheld", ANYWHERE, "only a part of the sentence"),
    "quote cut from a question": ("withheld", ANYWHERE, "only a part of the sentence"),
    "source lacks the text": ("withheld", ANYWHERE, f"is not in {SOURCE}"),
    "rejected": ("withheld", ANYWHERE, "rejected by ada"),
    "lapsed": ("withheld", ANYWHERE, "no evidence"),
    "endless code": ("withheld", STATED, "time limit"),
    "options beside a quote": ("withheld", ("questions",), "other options"),
    "false equal": ("refuted", STATED, "the sides are"),
    "false equal, confirmed": ("refuted", STATED, "the sides are"),
    "wrong output": ("refuted", STATED, "the code printed '5'"),
    "code raises": ("refuted", STATED, "ZeroDivisionError"),
    "quote not in source": ("refuted", ANYWHERE, f"is not in {SOURCE}"),
    "missing source": ("refuted", ANYWHERE, "there is no source"),
    "right option, by algebra": ("refuted", ("questions",), "is right too"),
    "right option, by running": ("refuted", ("questions",), "as a wrong option"),
}
CASES = [(kind, place) for kind, (_, places, _) in KINDS.items() for place in places]
VERDICTS = {
    "confirmed": "confirmed",
    "lapsed": "confirmed",
    "false equal, confirmed": "confirmed",
    "rejected": "rejected",
}


class Plant(NamedTuple):
    kind: str
    place: str
    serial: int

    @property
    def fate(self):
        return KINDS[self.kind][0]

    @property
    def word(self):
        return f"zq{self.serial}x"

    @property
    def number(self):
        """The marker of a formula or an output."""
        return f"73{self.serial:03}37"

    @property
    def anchor(self):
        """A term of the notes, for `correct` to name."""
        return f"buoy{self.serial}x"

    def sentence(self, verb="eats"):
        return f"The {self.word} {verb} small crabs near the {self.anchor}"

    def in_source(self):
        return {
            "true quote": f"{self.sentence()}.",
            "rejected": f"{self.sentence()}.",
            "options beside a quote": f"{self.sentence()}.",
            "quote cut from a negation": f"It is not true that t{self.sentence()[1:]}.",
            "quote cut from a question": f"Who says that t{self.sentence()[1:]}?",
        }.get(self.kind, "")

    def evidence(self):
        n = self.number
        cited = {"cite": {"source": SOURCE}}
        true_equal = {"equal": [f"diff({n}*x, x)", n]}
        true_run = {"run": {"code": f"print({n})", "prints": n}}
        return {
            "true equal": true_equal,
            "true run": true_run,
            "true quote": cited,
            "quote beside other text": {
                "cite": {"source": SOURCE, "quote": "Crabs walk sideways."}
            },
            "quote cut from a negation": {"cite": {"source": SOURCE, "quote": self.sentence()}},
            "quote cut from a question": cited,
            "source lacks the text": cited,
            "rejected": cited,
            "endless code": {"run": {"code": f"print({n})\n{ENDLESS}", "prints": n}},
            "options beside a quote": cited | {"wrong": ["It eats kelp."]},
            "false equal": {"equal": ["diff(x**2, x)", f"{n}*x"]},
            "false equal, confirmed": {"equal": ["diff(x**2, x)", f"{n}*x"]},
            "wrong output": {"run": {"code": "print(2 + 3)", "prints": n}},
            "code raises": {"run": {"code": f"print({n})\n1 / 0", "prints": n}},
            "quote not in source": {"cite": {"source": SOURCE, "quote": self.sentence()}},
            "missing source": {"cite": {"source": "sources/lobsters.md"}},
            "right option, by algebra": true_equal | {"wrong": ["0", f"2*{n}/2"]},
            "right option, by running": true_run | {"wrong": ["0", n]},
        }.get(self.kind, {})

    def entry(self, *, signing):
        """The plant as an entry of its place in an overlay."""
        verb = "meets" if signing and self.kind == "lapsed" else "eats"
        said, evidence = f"{self.sentence(verb)}.", self.evidence()
        statement = {"text": said, **evidence}
        key = {} if evidence.keys() & {"equal", "run"} else {"answer": said}
        target = f"small crabs near the {self.anchor}"
        return {
            "claims": statement,
            "misconceptions": {"belief": f"Each {self.word} eats kelp.", "correction": statement},
            "examples": {"problem": f"Feed a {self.word}.", "steps": [SOUND, statement]},
            "questions": {"prompt": f"What is known of the {self.word}?", **key, **evidence},
            "terms": {"term": self.word, "definition": said, **evidence},
            "relations": {"from": f"The {self.word}", "label": verb, "to": target, **evidence},
            "correct": {"claim": self.anchor, **statement},
        }[self.place]


ENDLESS = "import time\nwhile True: time.sleep(1)"
SOUND = {"text": "Crabs walk sideways.", "cite": {"source": SOURCE}}


def write_overlays(course, topics, *, signing):
    for topic, plants in topics.items():
        overlay = {}
        for plant in plants:
            overlay.setdefault(plant.place, []).append(plant.entry(signing=signing))
        course.write(f"topics/{topic}.yaml", overlay)


def claim_of(course, topic, plant):
    [claim] = [claim for claim in course.claims(topic) if plant.word in claim["text"]]
    return claim


def sow(parent, groups):
    """A course with a topic for each group of cases, and the sign-offs that they call for."""
    serials = iter(range(1000))
    topics = {
        f"shore-{index}": [Plant(*case, next(serials)) for case in group]
        for index, group in enumerate(groups)
    }
    said = (plant.in_source() for plants in topics.values() for plant in plants)
    files = {"course.yaml": "check_seconds: 2", SOURCE: "\n\n".join([SOUND["text"], *said])}
    course = Folder(parent, files)
    for topic, plants in topics.items():
        terms = (f"A **{p.anchor}** is a float that marks channel {p.serial}." for p in plants)
        course.write(f"topics/{topic}.md", "\n\n".join([f"# {topic}", *terms]))
    write_overlays(course, topics, signing=True)
    signed = {
        t: some for t, all_ in topics.items() if (some := [p for p in all_ if p.kind in VERDICTS])
    }
    if signed:
        course.run("build", *(f"build/lessons/{topic}/checklist.json" for topic in signed))
    for topic, plants in signed.items():
        signoffs = [
            {"claim": claim["id"], "hash": claim["hash"], "text": claim["text"]}
            | {
                "verdict": VERDICTS[plant.kind],
                "source": "Atlas",
                "by": "ada",
                "date": "2024-05-06",
            }
            for plant in plants
            for claim in [claim_of(course, topic, plant)]
        ]
        course.write(f"signoffs/{topic}.yaml", {"signoffs": signoffs})
    write_overlays(course, topics, signing=False)
    return course, topics


def check(course, topics):
    failed = {t for t, plants in topics.items() if any(p.fate == "refuted" for p in plants)}
    done = course.build(code=1 if failed else 0)
    seen = "\n".join(course.for_learners().values()).lower()
    for topic, plants in topics.items():
        assert f"lessons/{topic}.html" in course.read("build/site/index.html")
        assert (REVISING in course.page(topic)) == (topic in failed), plants
        assert (course / f"build/lessons/{topic}/plan.md").exists() == (topic not in failed)
        for plant in plants:
            claim = claim_of(course, topic, plant)
            statuses = {"shown": "verified", "withheld": "unverified", "refuted": "refuted"}
            assert claim["status"] == statuses[plant.fate], (plant, claim)
            assert KINDS[plant.kind][2] in claim.get("found", ""), plant
            if plant.fate == "shown" and topic not in failed:
                assert plant.word in seen, plant
                assert (plant.number in seen) == (plant.kind in ("true equal", "true run")), plant
            else:
                assert plant.word not in seen and plant.number not in seen, plant
            if plant.fate == "refuted":
                check_message(course, topic, plant, done.err)


def check_message(course, topic, plant, told):
    pattern = rf"^{topic}\.yaml:(\d+): refuted.*\n  claimed: .*{plant.word}.*\n  found: (.*)"
    [(line, found)] = re.findall(pattern, told, re.MULTILINE)
    assert KINDS[plant.kind][2] in found
    opening = "".join(course.read(f"topics/{topic}.yaml").splitlines()[int(line) - 1 :][:2])
    assert plant.word in opening or plant.anchor in opening, (plant, opening)


def test_every_kind_in_every_place(tmp_path):
    """A refuted claim hides its whole topic, so each has a topic of its own."""
    groups = [[case] for case in CASES if KINDS[case[0]][0] == "refuted"]
    groups += [[c for c in CASES if c[0] == kind] for kind in KINDS if KINDS[kind][0] != "refuted"]
    check(*sow(tmp_path, groups))


QUICK = [case for case in CASES if case[0] != "endless code"]
MILD = [case for case in QUICK if KINDS[case[0]][0] != "refuted"]
GROUPS = st.one_of(*(st.lists(st.sampled_from(c), min_size=2, max_size=6) for c in (MILD, QUICK)))


@pytest.mark.slow
def test_any_mix_of_errors_and_truths(wide):
    @settings(max_examples=30 if wide else 5, phases=[Phase.generate])
    @given(st.lists(GROUPS, min_size=2, max_size=4))
    def mix(groups):
        with tempfile.TemporaryDirectory() as scratch:
            check(*sow(scratch, groups))

    mix()


def notebook(code, printed):
    output = {"output_type": "stream", "name": "stdout", "text": f"{printed}\n"}
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": "# Sums\n\nPython adds numbers."},
        {"cell_type": "code", "metadata": {}, "source": code, "outputs": [output]},
    ]
    kernel = {"kernelspec": {"name": "python3", "language": "python"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": kernel, "cells": cells})


def fences(code, printed):
    return (
        f"# Sums\n\nPython adds numbers.\n\n```python\n{code}\n```\n\n```output\n{printed}\n```\n"
    )


@pytest.mark.parametrize(
    ("suffix", "notes", "where"), [("ipynb", notebook, ", cell 2"), ("md", fences, ":5")]
)
def test_a_wrong_output_in_the_notes_fails_once_the_course_runs_them(
    tmp_path, suffix, notes, where
):
    course = Folder(tmp_path, {})
    course.write(f"topics/right.{suffix}", notes("print(7300000 + 137)", 7300137))
    course.write(f"topics/wrong.{suffix}", notes("print(7300000 + 237)", 7300337))
    course.build()
    assert course.showing("7300337")
    course.write("course.yaml", "run_code: true")
    told = course.build(code=1).err
    assert re.search(rf"wrong\.{suffix}{where}: refuted.*\n.*7300337.*\n.*7300237", told)
    assert course.showing("7300137") and not course.showing("7300337")
    assert REVISING in course.page("wrong")


SECRET = "A **{0}** is the answer that the class must find alone."
ASIDES = (
    "::: instructor\n## On {0}\n\n" + SECRET + "\n\n![{0}](key.svg)\n:::",
    "> [!teacher] About {0}\n> " + SECRET,
    "> " + SECRET + "\n{{: .instructor}}",
    "!!! teacher\n    " + SECRET,
    '<div class="speaker-notes"><p>A <dfn>{0}</dfn> is a key to the test.</p></div>',
    "- Measure the depth of the harbour.\n\n  ::: teacher\n  " + SECRET + "\n  :::",
    ":::: challenge\nWhy does the sea rise twice a day?\n\n::: instructor\n" + SECRET + "\n:::\n\n"
    "::: solution\nThe Earth turns through two bulges of water.\n:::\n::::",
    "::::: challenge\nWhy is a spring tide so high?\n\n:::: solution\nThe Sun and the Moon pull "
    "in line.\n\n::: instructor\n" + SECRET + "\n:::\n::::\n:::::",
    ":::: challenge\nSketch the tide for a week.\n\n::: instructor\n" + SECRET + "\n:::\n::::",
    ":::: keypoints\n- The Moon raises the tides.\n\n::: teacher\n- " + SECRET + "\n:::\n::::",
    ":::: objectives\n- Explain the tides.\n\n::: teacher\n- Explain {0} to them.\n:::\n::::",
    ":::: glossary\nebb\n: the falling tide\n\n::: teacher\n{0}\n: a word for later\n:::\n::::",
    ":::: example\nA boat rests on mud at noon.\n\n::: teacher\n" + SECRET + "\n:::\n::::",
    "::: teacher\n::::: challenge\nWhat is {0}?\n\n:::: solution\nIt is {0}.\n::::\n:::::\n:::",
    "::: teacher\n```python\nprint('{0}')\n```\n\n```output\n{0}\n```\n:::",
)  # fmt: skip


def test_what_is_for_the_teacher_alone_stays_with_her(tmp_path):
    course = Folder(tmp_path, {"topics/key.svg": picture("zqkeyx")})
    for index, aside in enumerate(ASIDES):
        shared = f"A **buoy{index}x** is a float that marks a channel."
        course.write(
            f"topics/a{index}.md", f"# Shore\n\n{shared}\n\n{aside.format(f'zq{index}x')}\n"
        )
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Shore", "The buoydeckx marks a channel."
    slide.notes_slide.notes_text_frame.text = "The zqdeckx is the answer that they must find."
    deck.save(saved := io.BytesIO())
    course.write("topics/adeck.pptx", saved.getvalue())
    course.build()
    seen = "\n".join(course.for_learners().values()).lower()
    assert set(re.findall(r"zq\w+x", seen)) == set()
    for name in (*range(len(ASIDES)), "deck"):
        assert f"buoy{name}x" in course.page(f"a{name}")
        assert f"zq{name}x" in course.read(f"build/lessons/a{name}/checklist.json")


def test_a_rejected_claim_of_the_notes_is_no_longer_asked(tmp_path):
    course = Folder(tmp_path)
    course.build()
    assert "lessons/tides/cards.json" in course.showing("narrowest")
    course.run("signoff", "tides", "term-neap-tide", "--reject")
    course.build()
    assert not [name for name in course.showing("narrowest") if not name.startswith("site/")]
    assert course.page("tides").count("narrowest") == 1  # The notes, as she wrote them.
