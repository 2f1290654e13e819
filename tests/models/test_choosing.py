"""`models:` in the settings, and the commands that show and change it."""

import os
import pty
import select
import subprocess

import pytest
from courses import PROGRAMS, Folder, tree

from coursemake.adapters import sandbox
from coursemake.cli import doctor
from coursemake.core.errors import InputError
from coursemake.workflow.models import Choice, choose, chosen, personal_settings

SECRET = "sk-Abcdefghijklmnopqrstuvwxyz0123"


@pytest.fixture
def course(tmp_path):
    return Folder(tmp_path)


def set_personal(text):
    personal_settings().parent.mkdir(parents=True)
    personal_settings().write_text(text)


def test_the_course_comes_before_the_user_and_a_role_before_the_default(course):
    assert chosen(course.root, "coder") == Choice("local")
    assert not chosen(course.root, "coder").configured
    set_personal("models: {default: a/own, coder: a/own-coder}")
    assert [chosen(course / "none", role).model for role in ("coder", "tutor")] == [
        "a/own-coder", "a/own",
    ]  # fmt: skip
    course.write("course.yaml", "models: a/default")
    assert chosen(course.root, "coder") == Choice("a/default", source="course.yaml")
    course.write("course.yaml", "Models:\r\n  Coder: {Model: A/b, Effort: High}\r\n")
    assert chosen(course.root, "coder")[:2] == ("a/b", "high")
    assert chosen(course.root, "tutor").model == "a/own"


@pytest.mark.parametrize("name", ["openai/x", "claude-cli", "codex-cli/x", "local", "local/a/b"])
def test_settings_reach_the_model_that_they_name_and_no_other(course, name):
    role = {"model": name, "tools": "local" in name, "window": 2000, "effort": "low"}
    course.write("course.yaml", {"models": {"coder": role}})
    for model in (choose(course.root, "coder"), choose(course.root, "coder", name)):
        assert (model.name, model.effort, *model.traits[:2]) == (name, "low", role["tools"], 2000)
    other = choose(course.root, "coder", "claude-cli/other")
    assert (other.effort, other.traits.window) == ("", None)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("coder: {model: a/b, api_base: 'http://a.invalid'}", "go in the environment"),
        (f"coder: {{model: a/b, API-Key: {SECRET}}}", "go in the environment"),
        ("coder: huggingface/https://a.invalid", "go in the environment"),
        (f"coder: {SECRET}", "go in the environment"),
        ("coder: claude-cli/--help", "just a model's name"),
        ("coder: local.", "just a model's name"),
        ("coder: {model: a/b, effort: hihg}", "Did you mean 'high'"),
        ("coder: {effort: low}", "model is missing"),
        ("codr: a/b", "Did you mean 'coder'"),
    ],
)
def test_a_wrong_entry_is_told_with_its_line(course, entry, words):
    course.write("course.yaml", f"models:\n  {entry}\n")
    with pytest.raises(InputError, match=f"^course.yaml:2: .*{words}") as raised:
        chosen(course.root, "coder")
    assert SECRET not in str(raised.value)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Mine", "# Mine\nmodels:\n  coder: a/b\n"),
        ("title: 潮汐 🌊 # é\n\n# End\n", "title: 潮汐 🌊 # é\nmodels:\n  coder: a/b\n\n# End\n"),
        ("title: |\n  A\nid: a\n...\n", "title: |\n  A\nid: a\nmodels:\n  coder: a/b\n...\n"),
        ("title: |\n  A\n", "title: |\n  A\nmodels:\n  coder: a/b\n"),
        ("exclude:\n- a # x\n", "exclude:\n- a # x\nmodels:\n  coder: a/b\n"),
        ("models:\nid: a\n", "models: {coder: a/b}\nid: a\n"),
        ("models: local # x\n", "models: {default: local, coder: a/b} # x\n"),
        ("Models:\n    Tutor: c/d # x\n", "Models:\n    Tutor: c/d # x\n    coder: a/b\n"),
        ("models:\n  # x\n  coder: 'c/d' # y\n", "models:\n  # x\n  coder: a/b # y\n"),
        ("models: {coder: {model: c/d, effort: low}}\n", "models: {coder: a/b}\n"),
        (
            "models:\n  coder:\n    effort: low\n    model: c/d # x\n    tools: no # y\nid: a\n",
            "models:\n  coder:\n    model: a/b # x\n     # y\nid: a\n",
        ),
        ('{"id": "a"}\n', '{models: {coder: a/b}, "id": "a"}\n'),
    ],
)
@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_setup_changes_nothing_but_the_model(course, before, after, mark, end):
    if "\n" not in before:
        end = "\n"
    course.write("course.yaml", mark + before.replace("\n", end))
    done = course.run("setup", "--yes", "--role", "coder", "--model", "a/b")
    assert done.code == 0, done.err
    assert (course / "course.yaml").read_bytes().decode() == mark + after.replace("\n", end)


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        ("models: {coder: &m c/d, tutor: *m}", "--yes --model a/b", "write `coder: a/b`"),
        ("models: [", "--yes", "course.yaml:"),
        ("", "--provider openai", "--yes"),
        ("", "--yes --provider opnai", "one of local, anthropic, openai"),
        ("", "--yes --role cook", "--role"),
        ("", "--yes --effort high", "a local model"),
        ("", "--yes --model http://a.invalid", "environment"),
    ],
)
def test_setup_refuses_and_writes_nothing(course, text, arguments, words):
    course.write("course.yaml", text)
    before = tree(course.root.parent)
    done = course.run("setup", *arguments.split())
    assert done.code == 2 and words in done.err
    assert tree(course.root.parent) == before


def test_setup_keeps_what_it_is_not_told_to_change(course):
    course.write("course.yaml", "models: {coder: {model: ollama/q, window: 4096}}")
    course.run("setup", "--yes", "--provider", "ollama", "--effort", "low")
    assert chosen(course.root, "coder")[:4] == ("ollama/q", "low", None, 4096)
    course.run("setup", "--yes", "--provider", "groq", "--model", "openai/gpt-oss-20b")
    assert chosen(course.root, "coder")[:4] == ("groq/openai/gpt-oss-20b", "", None, None)


def test_outside_a_course_setup_is_the_users_and_offers_a_key_without_taking_it(tmp_path):
    folder = Folder(tmp_path, {})
    folder.environment["GEMINI_API_KEY"] = SECRET
    done = folder.run("setup", "--yes", "--provider", "Anthropic", "--json")
    assert (done.code, done.json["ready"], tree(folder.root)) == (0, False, {})
    assert chosen(tmp_path, "coder").model.startswith("anthropic/")
    assert "ANTHROPIC_API_KEY is not set" in done.err and "--provider gemini" in done.err


@pytest.mark.slow
def test_setup_is_driven_by_the_arrow_keys(course):
    down = "\x1b[B"
    steps = [("Provider", down), ("is not set (", down), ("Model", down), ("effort", down * 3)]
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [PROGRAMS / "coursemake", "-C", course.root, "setup"],
        stdin=theirs, stdout=theirs, stderr=theirs,
        env=os.environ | {"MISTRAL_API_KEY": SECRET, "TERM": "xterm"},
    ) as process:  # fmt: skip
        try:
            for question, keys in [*steps, ("saved", None)]:
                shown = b""
                while question.encode() not in shown:
                    assert select.select([ours], [], [], 60)[0], shown
                    shown += os.read(ours, 65536)
                if keys:
                    os.write(ours, f"{keys}\r".encode())
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert chosen(course.root, "coder")[:2] == ("mistral/mistral-small-latest", "high")


def test_the_list_says_what_is_ready_and_runs_no_program(course, programs):
    (programs / "codex").write_text(f"#!/bin/sh\n: > '{programs}/ran'\n")
    (programs / "codex").chmod(0o755)
    course.environment["GROQ_API_KEY"] = SECRET
    course.write("course.yaml", "models: {coder: codex-cli}")
    done = course.run("model", "list", "--json")
    ready = {one["name"] for one in done.json["providers"] if one["ready"]}
    assert ready == {"groq", "codex-cli", "ollama"}
    assert [done.json["roles"][role]["ready"] for role in ("coder", "coach")] == [True, False]
    assert done.json["roles"]["tutor"]["model"] == "none"
    shown = course.run("model", "list").out
    assert "coursemake model pull" in shown and SECRET not in shown + done.out
    assert not (programs / "ran").exists()


def test_doctor_fails_only_for_a_chosen_model_that_cannot_answer(course, monkeypatch):
    for slow in ("_algebra", "_code", "_maps", "_course"):
        monkeypatch.setattr(doctor, slow, lambda: ("ok", ""))
    monkeypatch.setattr(sandbox, "confinement", lambda: "no bubblewrap")

    def checks():
        done = course.run("doctor", "--json")
        assert SECRET not in done.out + done.err
        return done.code, {c["name"]: f"{c['status']} {c['detail']}" for c in done.json["checks"]}

    code, found = checks()
    assert code == 0 and "coursemake model pull" in found["models"]
    assert found["git"].startswith("warning") and "code tasks are refused" in found["sandbox"]
    course.write("course.yaml", "models: anthropic/x")
    course.environment["OPENAI_API_KEY"] = SECRET
    code, found = checks()
    assert code == 1 and "ANTHROPIC_API_KEY is not set. OPENAI_API_KEY is set" in found["models"]
    course.environment["ANTHROPIC_API_KEY"] = SECRET
    assert checks()[1]["models"].startswith("ok")
