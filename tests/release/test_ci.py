import pytest
import yaml
from courses import Folder, tree

from coursemake.workflow.release.ci import FILE

COURSE = {"course.yaml": "title: Sea\n", "vendor/a: #b/pyproject.toml": ""}


def written(course, *more):
    done = course.run("init", "--ci", *more)
    assert done.code == 0, done.err
    return yaml.safe_load(course.read(FILE)), done.out


def test_the_site_is_published_only_after_a_pass_and_the_report_is_always_kept(tmp_path):
    course = Folder(tmp_path, {})
    workflow, told = written(course)
    assert (course / "course.yaml").exists() and "repository variable" in told
    assert workflow["env"]["COURSEMAKE_SOURCE"] == "${{ vars.COURSEMAKE_SOURCE }}"
    gate, publish = workflow["jobs"]["gate"], workflow["jobs"]["publish"]
    *_, release, report, site = gate["steps"]
    assert release["run"] == "coursemake release" and "!cancelled()" in report["if"]
    assert "if" not in site and publish["needs"] == "gate" and "default_branch" in publish["if"]
    assert workflow["permissions"] == {"contents": "read"} and "permissions" not in gate


@pytest.mark.parametrize(
    ("source", "installed"),
    [
        ("https://example.org/c.git@v1", "git+https://example.org/c.git@v1"),
        ("git@example.org:us/c.git", "git+ssh://git@example.org/us/c.git"),
        ("vendor/a: #b", "./vendor/a: #b"),
    ],
)
def test_a_course_gains_the_workflow_alone_and_keeps_it(tmp_path, source, installed):
    course = Folder(tmp_path, COURSE)
    before = tree(course.root)
    assert written(course, "--source", source)[0]["env"]["COURSEMAKE_SOURCE"] == installed
    after = tree(course.root)
    assert {name for name in after if after[name] != before.get(name)} == {FILE}
    assert "left as it is" in written(course)[1] and tree(course.root) == after


@pytest.mark.parametrize(
    "source", ["coursemake", "https://me:token@example.org/c", "https://example.org/${{x}}"]
)
def test_a_bad_source_changes_nothing(tmp_path, source):
    course = Folder(tmp_path, {})
    assert course.run("init", "--ci", "--source", source).code == 2 and not tree(course.root)


def test_it_says_what_github_would_not_find(tmp_path):
    notes = Folder(tmp_path / "notes", {})
    course = Folder(tmp_path / "repo", {"../.git/HEAD": ""})
    workflow, told = written(course, "--from", notes.root)
    assert workflow["env"]["COURSE"] == "sea" and f"move it to {tmp_path}/repo/{FILE}" in told
    assert f"won't have {notes.root}" in told
