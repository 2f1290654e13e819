"""Which judge a course has, and the commands that show and change it."""

import pytest
from courses import Folder

from coursemake.cli import doctor
from coursemake.core.errors import InputError
from coursemake.workflow.course import Course
from coursemake.workflow.judges import judge_name
from coursemake.workflow.models import personal_settings
from coursemake.workflow.settings import course_settings


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return Folder(tmp_path)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("", ""),
        ("models: a/b", ""),
        ("models: {author: a/b}", "nli"),
        ("references: book\nmodels: a/b", "nli"),
        ("models: {author: a/b, judge: None}", ""),
        ("models: {judge: NLI/Owner/Model/}", "nli/Owner/Model"),
        ("models: {judge: nli/../my judges/é}", "nli/../my judges/é"),
        ("models: {judge: {Threshold: 0.95}}", "nli"),
        ("models: {judge: {model: a/b, effort: low}}", "a/b"),
    ],
)
def test_only_the_course_chooses(course, text, name):
    personal_settings().parent.mkdir(parents=True)
    personal_settings().write_text("models: {default: c/d, author: c/d, judge: c/d}")
    course.write("course.yaml", text)
    assert judge_name(course_settings(course.root)) == name
    roles = course.run("model", "list", "--json").json["roles"]
    assert roles["judge"]["model"] == (name or "none")
    assert roles["author"]["model"] == ("a/b" if "author" in text else "none")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("author: nli", "can only be the judge"),
        ("default: nli/a/b", "can only be the judge"),
        ("author: none", "leave this out"),
        ("coder: {model: a/b, threshold: 0.9}", "threshold"),
        ("judge: {model: a/b, threshold: 0.9}", "only for `nli`"),
        ("judge: {threshold: 90}", "threshold"),
        ("judge: nli/", "after nli/"),
        ("judge: nli/https://a.invalid/b", "after nli/"),
    ],
)
def test_a_wrong_entry_is_told_with_its_line(course, entry, words):
    course.write("course.yaml", f"models:\n  {entry}\n")
    with pytest.raises(InputError, match=f"^course.yaml:2: .*{words}"):
        course_settings(course.root)


def test_a_lesson_depends_on_what_changes_its_verdicts_and_no_more(course):
    def key(judge):
        course.write("course.yaml", f"models: {{judge: {judge}}}")
        return Course(course.root).inputs("tides").judge

    judges = ["none", "nli", "nli/a/b", "{threshold: 0.567}", "a/b", "{model: a/b, effort: low}"]
    keys = list(map(key, judges))
    assert keys[0] == "" and len(set(keys)) == len(keys)
    course.write("prompts/draft-system.md", "Be brief.")
    assert key("a/b") == keys[4]
    course.write("prompts/judge.md", "Be strict.")
    assert key("nli") == keys[1] and key("a/b") not in keys


def test_setup_turns_drafting_on_only_for_the_author_role(course, no_extra):
    no_extra()
    course.run("setup", "--yes", "--model", "a/b")
    personal = course.run("setup", "--yes", "--role", "author", "--model", "c/d", "--personal")
    settings = course_settings(course.root)
    assert (settings.models.author, judge_name(settings)) == (None, "")
    assert "only if the course's own" in personal.err
    done = course.run("setup", "--yes", "--role", "author")
    assert course_settings(course.root).models.author.model == "a/b"
    assert "now drafts with a/b" in done.err and "`verify` extra" in done.err


def test_setup_sets_the_judge_of_a_course_alone(course):
    def judge(*arguments):
        assert course.run("setup", "--yes", "--role", "judge", *arguments).code == 0
        given = course_settings(course.root).models.judge
        return given.model, given.threshold

    course.write("course.yaml", "models: a/b\n")
    assert judge() == ("nli", None)
    course.write("course.yaml", "models:\n  judge:\n    threshold: 0.95\n")
    assert judge() == ("nli", 0.95)
    assert judge("--model", "nli/a/b") == ("nli/a/b", None)
    assert judge("--provider", "openai", "--model", "x") == ("openai/x", None)
    assert judge("--model", "none") == ("none", None)
    assert course.run("setup", "--yes", "--role", "judge", "--personal").code == 2
    assert course.run("setup", "--yes", "--model", "nli").code == 2
    assert not personal_settings().exists()


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("models: {judge: nli}", 0, "judge is nli: a local judge needs the `verify` extra"),
        ("models: {judge: anthropic/x}", 1, "judge is anthropic/x: ANTHROPIC_API_KEY is not"),
        ("models: {author: anthropic/x}", 1, "author is anthropic/x: ANTHROPIC_API_KEY is not"),
        ("models: {default: anthropic/x, coder: a/b, tutor: a/b, coach: a/b}", 0, "author is none"),
    ],
)
def test_doctor_knows_the_author_and_the_judge(course, monkeypatch, no_extra, text, code, words):
    no_extra()
    for slow in ("_algebra", "_code", "_sandbox", "_maps", "_course"):
        monkeypatch.setattr(doctor, slow, lambda: ("ok", ""))
    course.write("course.yaml", text)
    done = course.run("doctor")
    assert done.code == code and words in done.out
