"""Each command's answer, exit code and JSON."""

import json

import pytest
from courses import FALSE, NOTES, TIDES, Folder, tree

from coursemake import __version__
from coursemake.adapters import sandbox
from coursemake.core.ports import Ran
from coursemake.publish import drawing

FILES = {
    "plan": "plan.json", "map": "map.json", "verify": "checklist.json", "quiz": "quiz.json",
    "cards": "cards.json",
}  # fmt: skip


@pytest.fixture
def course(tmp_path):
    return Folder(tmp_path)


@pytest.mark.parametrize("command", FILES)
def test_a_topic_command_makes_and_prints_its_file_alone(course, command):
    done = course.run(command, "Tides")
    assert done.code == 0 and ("neap tide" if command == "map" else "rise and fall") in done.out
    assert not (course / "build/lessons/waves").exists()
    course.write("topics/tides.md", TIDES.replace("tide", "surge"))
    data = course.run("--json", command, "topics/tides.md").json
    assert data == json.loads(course.read(f"build/lessons/tides/{FILES[command]}"))
    assert "surge" in json.dumps(data) and "neap tide" not in json.dumps(data)
    course.write("topics/tides.yaml", FALSE)
    done = course.run(command, "tides", "--json")
    assert done.code == 1 and "tides.yaml:2: refuted" in done.err
    if command == "verify":
        assert done.json["claims"][-1]["status"] == "refuted"
    else:
        assert done.json == {"error": done.err.strip()}


@pytest.mark.parametrize(
    "arguments",
    [
        *([command, "tidse"] for command in (*FILES, "build", "signoff")),
        ["build", "build/lessons/tidse/plan.md"],
        ["build", "build/site/lessons/tidse.html"],
    ],
)
def test_a_misspelt_topic_gets_near_matches_and_no_lesson(course, arguments):
    done = course.run(*arguments, "--json")
    assert done.code == 2 and "Did you mean 'tides'?" in done.json["error"]
    assert not (course / "build").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--json", "biuld"], "No such command"),
        (["build", "--fast", "--json"], "No such option"),
        (["plan", "--json"], "Missing argument"),
        (["build", "build/lessons/tides/plan.txt", "--json"], "build/lessons/tides/plan.md"),
    ],
)
def test_wrong_usage_is_json_too(course, arguments, message):
    done = course.run(*arguments)
    assert done.code == 2 and message in done.json["error"] and message in done.err


@pytest.mark.parametrize("arguments", [["build"], ["outputs"], ["signoff"], ["quiz", "tides"]])
def test_a_folder_that_is_no_course_is_left_alone(tmp_path, arguments):
    folder = Folder(tmp_path, {"tides.md": TIDES})
    done = folder.run(*arguments, "--json")
    assert done.code == 2 and "coursemake init" in done.json["error"]
    assert list(tree(folder.root)) == ["tides.md"]


def test_the_summary_counts_what_was_built(course):
    course.write("topics/tides.yaml", "claims: [Gulls follow the ebb.]")
    told = course.run("build").out

    def total(name, key):
        return sum(
            len(json.loads(p.read_bytes())[key]) for p in course.root.glob(f"build/*/*/{name}")
        )

    claims, items = total("checklist.json", "claims") - 1, total("quiz.json", "items")
    cards = total("cards.json", "cards")
    assert f"2 topics: {claims} verified claims, {items} questions, {cards} cards." in told
    assert f"Ran {len(course.ran())} jobs." in told and "1 open claim" in told
    assert "Up to date." in course.run("build").out


def test_a_target_answers_for_the_topics_that_it_covers_as_they_are_now(course):
    course.write("topics/waves.yaml", FALSE)
    course.build("tides")
    course.build("build/lessons/waves/plan.md", code=1)
    (course / "topics/waves.yaml").unlink()
    course.build("build/map.svg")


def test_outputs_lists_exactly_what_a_build_makes(course):
    assert not any(one["built"] for one in course.run("outputs", "--json").json["outputs"])
    course.build()
    listed = [
        one["path"] for one in course.run("outputs", "--json").json["outputs"] if one["built"]
    ]
    made = [f"build/{name}" for name, content in tree(course / "build").items() if content]
    assert sorted(listed) == sorted(made)
    assert all(path in course.run("outputs").out for path in made)


def test_a_fault_in_a_step_is_a_message(course, monkeypatch):
    monkeypatch.setattr(drawing, "svg", lambda graph: {}["ink"])
    error = course.build(code=1).json["error"]
    assert "KeyError" in error and "build.log" in error
    monkeypatch.undo()
    course.build()
    course.assert_equals_a_clean_build()


def test_doctor_finds_what_is_wrong(course, monkeypatch):
    def failed():
        done = course.run("doctor", "--json")
        names = [check["name"] for check in done.json["checks"] if check["status"] == "failed"]
        assert (done.code, done.json["ok"]) == (int(bool(names)), not names)
        return names

    assert failed() == []
    course.write("topics/tides.yaml", "clams: []")
    monkeypatch.setattr(sandbox, "run_python", lambda *_, **__: [Ran("", undecided="no Python")])
    assert failed() == ["code", "course"]
    assert "tides.yaml:1: unknown key" in course.run("doctor").out


def test_output_is_utf_8_and_free_of_control_codes_in_any_locale(tmp_path):
    course = Folder(tmp_path, NOTES | {"topics/tides.yaml": 'title: "潮汐\\e[2J"'})
    assert course.run("outputs").out.count("潮汐[2J") == 1
    done = course.call("coursemake", "outputs", "--json", PYTHONIOENCODING="ascii")
    assert done.json["topics"][0]["title"].startswith("潮汐")


def test_version(course):
    assert course.run("--version")[:2] == (0, f"coursemake {__version__}\n")
