"""The SCORM package against ADL's schemas, and against scorm-again as the LMS."""

import random
from html import unescape
from urllib.parse import unquote

import pytest
from browsers import browser  # noqa: F401
from lxml import etree
from scorm_learner import learner, unzipped  # noqa: F401

from coursemake.publish.credits import Credits

START = """
function start(cmi) {
  window.API = new Scorm12API({ autocommit: false, lmsCommitUrl: false, logLevel: 5 });
  API.loadFromJSON(cmi, "cmi");
  window.lms = { calls: [], errors: [] };
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const call = API[name].bind(API);
    API[name] = (...request) => {
      const reply = call(...request);
      lms.calls.push(name);
      if (API.lastErrorCode != 0) lms.errors.push([name, ...request, API.lastErrorCode]);
      return reply;
    };
  }
}
"""


def test_the_manifest_is_valid_and_lists_every_file(course, data):
    content = unzipped(course.export("scorm")[0].read_bytes())
    manifest = etree.fromstring(content.pop("imsmanifest.xml"))
    etree.XMLSchema(file=data / "formats/scorm-1.2/all.xsd").assertValid(manifest)
    listed = [unquote(file.get("href")) for file in manifest.iterfind(".//{*}file")]
    assert sorted(listed) == sorted(content)
    credits = Credits.load(course.root / "build/credits.json")
    assert credits.credits and credits.text() in content["credits.txt"].decode()
    assert credits.credits[0].licence in unescape(content["site/credits.html"].decode())


def test_the_score_is_reported_over_two_sessions(course, learner, node_modules):  # noqa: F811
    path, report = course.export("scorm")
    api = (node_modules / "scorm-again/dist/scorm12.js").read_bytes() + START.encode()
    learner.upload(path.read_bytes(), api)
    remarked = {(remark.topic, remark.item) for remark in report.remarks}
    quizzes = sorted(course.quizzes().values(), key=lambda quiz: quiz.topic)
    total = sum((quiz.topic, item.id) not in remarked for quiz in quizzes for item in quiz.items)
    assert total == report.counts["scored question"] > 0
    chance, right = random.Random(1), 0
    cmi = {"core": {"student_id": "17"}}
    for session in (quizzes[:1], quizzes[1:]):
        learner.launch(cmi)
        if location := cmi["core"].get("lesson_location"):
            assert learner.site.url.endswith(f"/{location}.html")
        for quiz in session:
            learner.open(quiz.topic)
            for item in quiz.items:
                counts = (quiz.topic, item.id) not in remarked
                knows = chance.random() < 0.7
                if item.kind == "code":
                    learner.site.click(f'.coding[data-id="{item.id}"] .help > summary')
                else:
                    learner.answer(item, knows and counts)
                right += knows and counts
        learner.leave()
        told = learner.page.evaluate("lms")
        assert told["errors"] == [] and told["calls"].count("LMSFinish") == 1
        kept = learner.page.evaluate("JSON.parse(JSON.stringify(API.cmi))")
        core = kept["core"]
        assert float(core["score"]["raw"] or 0) == pytest.approx(100 * right / total, abs=0.005)
        resumed = ("student_id", "lesson_location", "lesson_status")
        cmi = {"core": {key: core[key] for key in resumed}, "suspend_data": kept["suspend_data"]}
    assert (core["lesson_status"], core["score"]["min"], core["score"]["max"]) == (
        "completed", "0", "100",
    )  # fmt: skip
    print(f"{right} of {total} right; the LMS has {core['score']['raw']}")
