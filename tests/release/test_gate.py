import hashlib
import json
import shutil
from xml.etree import ElementTree

import pytest
from courses import CHECKOUT, FALSE, TIDES, WAVES, Folder, tree
from provider import serving

from coursemake.workflow import targets
from coursemake.workflow.release import gate, report
from coursemake.workflow.release.standing import JUNIT, MANIFEST, REPORT
from coursemake.workflow.release.verdict import Case, Verdict
from coursemake.workflow.session import session

SNAKEMAKE = ("release", "--snakefile", CHECKOUT / "Snakefile")
OPEN = "claims: [Gulls follow the waves.]\n"
EXERCISE = {
    "topic": "tides",
    "statement": "Sum two heights.",
    "starter": "def add(a, b):\n    return 0\n",
    "tests": "from calc import add\n\n\ndef test_add():\n    assert add(2, 3) == 5 < add(1, 8)\n",
    "solution": "sum.py",
}


def failures(course):
    """The failed cases of the XML, which the report and the lack of a manifest agree with."""
    cases = ElementTree.parse(course / JUNIT).iter("testcase")
    failed = [(one.get("classname"), one.get("name")) for one in cases if one.findall("failure")]
    assert ("is not released" in course.read(REPORT)) == bool(failed)
    assert (course / MANIFEST).exists() != bool(failed)
    for content in tree(course / "build/release").values():
        assert str(course.root.parent).encode() not in content
    return [f"{check.removeprefix('release.')} {name}" for check, name in failed]


def test_the_manifest_leads_from_each_source_to_each_artifact(released):
    assert not failures(released)
    manifest = json.loads(released.read(MANIFEST))
    parts = {part["id"]: part for part in manifest["parts"]}
    tides = ["atlas.md", "chart.svg", "tides.md", "tides.yaml"]
    assert parts["tides"]["sources"] == [f"topics/{name}" for name in tides]
    assert (parts["waves"]["sources"], manifest["shared"]) == (["topics/waves.md"], ["course.yaml"])
    listed = manifest["sources"].copy()
    for part in parts.values():
        listed |= part["artifacts"]
    assert listed == {
        name: hashlib.sha256(content).hexdigest()
        for name, content in tree(released.root).items()
        if content is not None and not name.startswith((".snakemake", "build/release"))
    }


def test_the_teachers_open_claim_fails_and_a_models_does_not(course):
    course.write("topics/waves.yaml", OPEN)
    course.write("topics/tides.yaml", "claims: [{text: Crabs like the ebb., drafted: openai/x}]")
    done = course.run("build", "release", "--json")
    assert done.code == 1 and not done.json["ok"] and "Gulls" in done.err
    assert failures(course) == ["claims waves"]
    assert "Open drafts of a model" in course.read(REPORT)


@pytest.mark.parametrize("name", ["course.yaml", "policies/teaching.yaml"])
def test_a_course_that_cannot_be_read_gets_a_report_and_exit_2(course, name):
    course.write(name, "minutes: [")
    done = course.run("release", "--json")
    assert done.code == 2 and name in done.json["error"]
    assert failures(course) == ["build the course"]


def test_nothing_is_written_where_there_is_no_course(tmp_path):
    folder = Folder(tmp_path, {})
    assert folder.run("release").code == 2 and not tree(folder.root)


def test_a_failed_job_a_lost_file_a_bad_task_and_a_bad_trace_each_fail_it(course):
    with session(course.root) as surveyed:
        assert gate.release(surveyed, failed=True).exit_code() == 1
    assert failures(course) == ["build jobs"]
    (course / "build/lessons/waves/plan.md").unlink()
    course.write("state/traces/x.jsonl", "{}\n")
    course.write("tasks/lost.yaml", {"goal": "Mend it.", "repo": "nowhere", "verify": ["true"]})
    with session(course.root) as surveyed:
        assert gate.release(surveyed).exit_code() == 1
    assert failures(course) == ["tasks lost", "artifacts waves", "traces state/traces/x.jsonl"]


@pytest.mark.parametrize(
    ("name", "content", "stands"),
    [
        ("state/note.txt", "No source.", True),
        ("topics/waves.md", WAVES + "\n", False),
        ("topics/reefs.md", TIDES, False),
        ("signoffs/tides.yaml", "signoffs: []", False),
        ("policies/baseline.json", "{}", False),
        ("course.yaml", "minutes: [", False),
    ],
)
def test_any_command_withdraws_a_release_whose_sources_changed(course, name, content, stands):
    course.write(name, content)
    course.run("outputs")
    assert [(course / one).exists() for one in (MANIFEST, REPORT, JUNIT)] == [stands] * 3


def test_the_reports_hold_any_text():
    text = "]]> <a b='&'> \x00\x1b[2J \ufffe ``` \n# é"
    case = Case(check="claims", subject=text, faults=(text,), notes=(text,))
    verdict = Verdict(title=text, cases=(case,)).replace(title="\ud800" + text)
    failure = ElementTree.fromstring(report.junit(verdict)).find("*/testcase/failure")
    assert failure.text.startswith("]]> <a b='&'>") and failure.text.endswith("# é")
    assert b"\x1b" not in report.markdown(verdict).encode()


def test_the_labs_files_are_targets(course):
    done = course.build("build/lab/fit/report.md", code=2)
    assert "No learner has an answer" in done.err
    assert "no topic 'reefs'" in course.build("build/lab/topics/reefs/bench.md", code=2).err


@pytest.mark.parametrize(
    ("overlay", "code"), [("weight: 1", 0), (OPEN, 1), (FALSE, 1), ("claims: [", 2)]
)
@pytest.mark.slow
def test_snakemake_writes_what_the_command_writes(course, overlay, code):
    course.write("topics/waves.yaml", overlay)
    assert bool(course.call("snakemake", *SNAKEMAKE).code) == bool(code)
    assert failures(course) == ["claims waves"] * bool(code)
    written = tree(course / "build/release")
    shutil.rmtree(course / "build")
    assert course.run("release").code == code
    assert tree(course / "build/release") == written


@pytest.mark.slow
def test_the_rule_audits_again_though_nothing_is_to_be_built(course):
    assert course.call("snakemake", *SNAKEMAKE).code == 0
    course.write("state/traces/x.jsonl", "{}\n")
    assert course.call("snakemake", *SNAKEMAKE).code == 1
    assert failures(course) == ["traces state/traces/x.jsonl"]


@pytest.mark.slow
def test_exports_are_brought_up_to_date_and_a_new_one_withdraws_the_release(course):
    course.build("build/lab/bench.md")
    course.build()
    assert (course / MANIFEST).exists()
    course.build("build/exports")
    assert not (course / MANIFEST).exists()
    course.write("topics/waves.md", WAVES.replace("water", "brine"))
    assert course.run("release").code == 0
    assert "brine" in course.read("build/exports/course.gift")
    assert json.loads(course.read(MANIFEST))["parts"][-1]["artifacts"].keys() > {*targets.exports()}


@pytest.mark.slow
def test_an_exercise_must_be_proven(course, program):
    program("bwrap")
    course.write("tasks/sum.yaml", EXERCISE)
    course.write("tasks/sum.py", "def add(a, b):\n    return a - b\n")
    assert course.run("release").code == 1 and failures(course) == ["tasks sum"]
    course.write("tasks/sum.py", "def add(a, b):\n    return a + b\n")
    assert course.run("release").code == 0
    assert "tasks/sum.py" in json.loads(course.read(MANIFEST))["parts"][0]["sources"]


@pytest.mark.slow
def test_a_code_task_must_complete_and_its_replay_gives_the_same_bytes(course, program):
    program("bwrap")
    task = {"goal": "Look.", "repo": "../calc", "write": ["*.py"], "budget": {"verifications": 1}}
    course.write("course.yaml", course.read("course.yaml") + "models: {coder: openai/x}")
    course.write("calc/calc.py", "x = 1\n")
    for check, failed in (("exit(1)", ["tasks look"]), ("pass", [])):
        course.write("tasks/look.yaml", task | {"verify": ["python", "-c", check]})
        with serving(["Done."]) as server:
            course.environment |= server.environment
            assert course.run("release").code == len(failed)
        assert failures(course) == failed
    written = tree(course / "build/release")
    shutil.rmtree(course / "build")
    assert course.run("release").code == 0 and tree(course / "build/release") == written


@pytest.mark.slow
def test_notes_outside_the_course_are_named_by_their_key(tmp_path):
    notes = Folder(tmp_path / "notes", {"tides.md": TIDES})
    course = Folder(tmp_path, {"course.yaml": {"topics": [str(notes.root)]}})
    assert course.run("release").code == 0 and not failures(course)
    assert "topics[0]/tides.md" in json.loads(course.read(MANIFEST))["sources"]
