"""The SCORM package: its manifest, and what a strict LMS is told as a learner works."""

import json
import random
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from browsers import browser  # noqa: F401
from export_samples import CREDITS, ITEMS, package, taught
from lxml import etree
from scorm_learner import learner, unzipped  # noqa: F401
from site_samples import HOSTILE, MAP, PICTURE, page

from coursemake.core.files import resource
from coursemake.lessons.items import Quiz
from coursemake.publish import site
from coursemake.publish.drawing import svg
from coursemake.publish.exports import scorm
from coursemake.publish.exports.scorm_progress import MAX_QUESTIONS
from coursemake.publish.outline import Entry, Outline, navigation

# ruff: noqa: F811
API = Path(__file__).with_name("test_scorm_api.js").read_bytes()
PROGRESS = resource("publish/templates/scorm/progress.js").read_text("utf-8")
ASKED = {item.id: item for item in ITEMS}
POWER, TERM, FALL, PHASES, WHY = map(ASKED.get, ("power", "term", "fall", "phases", "why"))
TOPICS = {"slope": [POWER, TERM, FALL, PHASES, WHY], "again": [TERM, POWER]}


def exported(topics=TOPICS):
    topics = [taught(topic, items=items, notes=()) for topic, items in topics.items()]
    entries = [Entry(id=one.lesson.id, title=one.lesson.id) for one in topics]
    outline = Outline(title="Calculus", language="en", topics=entries)
    pages = site.assets() | {"index.html": site.index_page(outline, MAP, svg(MAP))}
    for place, one in enumerate(topics):
        around = navigation(outline, place)
        pages[f"lessons/{one.lesson.id}.html"] = page(one.lesson, one.quiz.items, around=around)
    files = {path: text.encode() for path, text in pages.items()}
    return scorm.export(package(*topics, site=files)).data


def lms(learner):
    found = learner.page.evaluate("lms")
    assert found["breaches"] == []
    return found


def kept(learner):
    values = lms(learner)["kept"]
    return values["core.lesson_status"], values.get("core.score.raw")


def begin(learner, values=None, topics=TOPICS, **options):
    learner.upload(exported(topics), API)
    learner.launch(values or {}, **options)


def test_the_manifest_lists_every_file_and_the_credits_travel():
    files = {"index.html": b"front", "site.js": b"own();", "media/a curve.svg": PICTURE.encode()}
    course = package(title=HOSTILE * 5 + "\x01", site=files)
    made = scorm.export(course)
    content = unzipped(made.data)
    manifest = etree.fromstring(content.pop("imsmanifest.xml"))
    [resource] = manifest.iterfind(".//{*}resource")
    assert sorted(unquote(file.get("href")) for file in resource) == sorted(content)
    assert resource.get("href") in content
    assert manifest.find(".//{*}item").get("identifierref") == resource.get("identifier")
    assert manifest.findtext(".//{*}title") == (HOSTILE * 5)[:200]
    assert b"<script>" not in content["index.html"]
    assert content["site/media/a curve.svg"] == PICTURE.encode()
    assert content["site/site.js"].endswith(b"own();")
    assert CREDITS.text() in content["credits.txt"].decode()
    assert [remark.item for remark in made.report.remarks] == ["factor", "why", "code-leap"]
    assert made.report.counts["scored question"] == len(ITEMS) - 3 + 1
    assert scorm.export(course) == made


def test_a_coding_exercise_is_downloaded_inside_the_lms_and_not_scored(learner):
    coding = ASKED["code-leap"]
    begin(learner, topics={"slope": [POWER, coding]})
    learner.open("slope")
    with learner.page.expect_download() as got:
        learner.site.click('[download="leap.py"]')
    assert got.value.path().read_text("utf-8") == coding.program.starter
    learner.answer(POWER, True)
    assert kept(learner) == ("completed", "100")


def test_only_first_answers_count_across_pages_and_sessions(learner):
    begin(learner, {"core.student_id": "17"})
    assert kept(learner) == ("incomplete", None)
    learner.site.click("#contents a")
    learner.site.wait_for_url("**/slope.html")
    assert learner.site.get_attribute("html", "data-learner") == "17"
    learner.answer(POWER, True)
    assert kept(learner) == ("incomplete", "16.67")
    learner.answer(TERM, False)
    learner.answer(WHY, True)
    learner.site.click("#quiz .score button")
    learner.answer(TERM, True)
    learner.open("slope")
    learner.answer(POWER, False)
    learner.open("again")
    learner.answer(TERM, True)
    assert learner.told("score") == "Score: 33.33% · 2 of 3 correct · 3 to go"
    learner.leave()
    first = lms(learner)
    assert first["calls"].count("LMSFinish") == 1
    assert {"core.exit": "suspend", "core.score.min": "0", "core.score.max": "100"}.items() <= (
        first["kept"].items()
    )
    assert first["kept"]["core.session_time"].startswith("00:0")

    learner.launch(first["kept"])
    assert learner.site.url.endswith("/lessons/again.html")
    assert learner.site.locator(".counted").all_text_contents() == ["First answer: Correct"]
    learner.answer(POWER, False)
    learner.launcher.click("#open")
    learner.site.wait_for_selector("form[data-id=fall]:focus-within")
    learner.answer(TERM, True)
    learner.answer(FALL, True)
    assert kept(learner) == ("incomplete", "50")
    learner.answer(PHASES, True)
    assert kept(learner) == ("completed", "66.67")


@pytest.mark.parametrize(("mastery", "status"), [("50", "passed"), ("50.5", "failed")])
def test_a_mastery_score_decides_the_result(learner, mastery, status):
    values = {"student_data.mastery_score": mastery, "core.lesson_location": "again"}
    begin(learner, values, {"again": [TERM, POWER]})
    learner.answer(TERM, True)
    assert kept(learner) == ("incomplete", "50")
    learner.answer(POWER, False)
    assert kept(learner) == (status, "50")


@pytest.mark.parametrize("mode", ["browse", "review"])
def test_a_preview_records_nothing(learner, mode):
    begin(learner, {"core.lesson_mode": mode, "core.lesson_location": "again"})
    learner.answer(TERM, True)
    assert "Nothing is recorded" in learner.told("recording")
    learner.leave()
    assert set(lms(learner)["calls"]) == {"LMSInitialize", "LMSGetValue", "LMSFinish"}


def test_a_window_finds_the_api_of_its_opener_and_says_when_a_save_fails(learner):
    begin(learner, {"core.lesson_location": "again"}, window=True)
    learner.page.evaluate("lms.offline = true")
    learner.answer(TERM, True)
    assert "could not be saved" in learner.told("recording")
    learner.page.evaluate("lms.offline = false")
    learner.answer(POWER, True)
    assert "could not be saved" not in learner.told("recording")
    assert kept(learner) == ("incomplete", "33.33")


def test_with_no_lms_the_course_works_and_says_that_nothing_is_recorded(learner, tmp_path):
    for name, content in unzipped(exported()).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    learner.page.goto((tmp_path / "index.html").as_uri())
    learner.enter(learner.page.main_frame)
    learner.open("again")
    learner.answer(TERM, True)
    learner.launcher.wait_for_selector("text=Score: 16.67%")
    assert "Nothing is recorded" in learner.told("recording")
    learner.page.goto(learner.site.url)  # As in a new tab.
    assert "Nothing is recorded" in learner.page.text_content("#quiz")


def test_an_edited_course_keeps_the_answers_to_unchanged_questions(learner):
    begin(learner, {"core.lesson_location": "slope"})
    learner.answer(POWER, True)
    learner.answer(TERM, True)
    learner.answer(FALL, False)
    edited = {"renamed": [POWER], "slope": [PHASES, FALL, TERM.replace(answer="secant"), POWER]}
    begin(learner, lms(learner)["kept"] | {"core.lesson_location": "../gone"}, edited)
    assert learner.site.url.endswith("/site/index.html")
    assert learner.told("score") == "Score: 20% · 1 of 2 correct · 3 to go"
    assert "has changed" in learner.told("recording")
    assert kept(learner) == ("incomplete", "20")


def test_opening_a_course_that_has_grown_keeps_an_earned_result(learner):
    begin(learner, {"core.lesson_location": "again"}, {"again": [TERM]})
    learner.answer(TERM, True)
    begin(learner, lms(learner)["kept"])
    learner.leave()
    assert kept(learner) == ("completed", "100")


def test_a_course_with_nothing_to_grade_is_completed_at_its_last_lesson(learner):
    begin(learner, topics={"slope": [WHY], "again": []})
    learner.open("slope")
    assert kept(learner) == ("incomplete", None)
    learner.open("again")
    assert kept(learner) == ("completed", None)
    [remark] = scorm.export(package()._replace(topics=[])).report.remarks
    assert "no score" in remark.why


@pytest.mark.parametrize(("topics", "most_lost"), [(100, 8), (MAX_QUESTIONS // 8, 600)])
def test_thousands_of_answers_fit_and_are_not_misread_after_an_edit(learner, topics, most_lost):
    model = taught(items=[], notes=())
    items = [TERM.replace(id=f"q{n}") for n in range(8)]

    def course(first):
        every = [
            model._replace(
                lesson=model.lesson.replace(id=f"t{n}"),
                quiz=Quiz.model_construct(items=items if n else first),
            )
            for n in range(topics)
        ]
        made = scorm.export(package(*every, site={"index.html": b"<html class=live>"}))
        learner.upload(made.data, API)
        return made.report

    def recalled():
        ask = "JSON.parse(all).map(([topic, item]) => coursemake.result(topic, item)).join()"
        return learner.launcher.evaluate(f"(all) => {ask}", json.dumps(given)).split(",")

    chance = random.Random(1)
    asked = [(f"t{n}", item.id) for n in range(topics) for item in items]
    given = [[*question, chance.choice(["right", "wrong"])] for question in asked]
    results = [result for _, _, result in given]
    assert course(items).remarks == ()
    # Answering each would take minutes, so the launcher's own code packs all but the last.
    constants = re.search(r"const course = .*", learner.served["sco/launcher.js"].decode())[0]
    packing = f"(answers) => {{ {constants} {PROGRESS}; return pack(JSON.parse(answers)); }}"
    earlier = [{"wrong": 1, "right": 2}[result] for result in results[:-1]]
    learner.launch({"suspend_data": learner.page.evaluate(packing, json.dumps([*earlier, 0]))})
    last = dict(zip(("topic", "item", "result"), given[-1], strict=True))
    learner.launcher.evaluate("(answer) => coursemake.hear(answer)", last)
    assert kept(learner)[0] == "completed"
    saved = lms(learner)["kept"]
    assert float(saved["core.score.raw"]) == pytest.approx(
        100 * results.count("right") / len(results), abs=0.005
    )
    learner.launch(saved)
    assert recalled() == results
    course([*items[1:], TERM.replace(id="q0", answer="secant")])
    learner.launch(saved)
    now = recalled()
    assert all(one in ("", before) for one, before in zip(now, results, strict=True))
    assert now[0] == "" and now.count("") <= most_lost
