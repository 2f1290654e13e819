"""The adapter against the real `task`."""

from datetime import datetime, timedelta

import pytest
from coaching import course, opened
from task_tools import taskwarrior

from coursemake.adapters.services.taskwarrior import Taskwarrior
from coursemake.coach.proposals import Draft
from coursemake.core.coaching import Action, ServiceError, Window

KEY = "20260310-0a1b2c3d"


@pytest.fixture
def tasks(program, tmp_path, monkeypatch):
    program("task")
    return taskwarrior(tmp_path, monkeypatch)


def read(*filter):
    now = datetime.now().astimezone()
    return Taskwarrior(filter).read(Window(now - timedelta(days=1), now))


def do(text="", target="", *, key=KEY, again=False, project=None):
    action = Action(effector="taskwarrior", text=text, target=target)
    return Taskwarrior(project=project).perform(action, key, again=again)


def stored(tasks):
    return {path: path.read_bytes() for path in tasks.rc.parent.rglob("*") if path.is_file()}


def hook(tasks, name, script):
    path = tasks.data / "hooks" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def test_it_reads_what_can_be_worked_on_the_most_urgent_first(tasks):
    first = tasks.add("Someday")
    late = tasks.add("Hand in the essay", "project:study", "due:today-60h")
    tasks.add("Read chapter 3", "due:today")
    tasks.add("Later", "wait:today+3d")
    tasks.add("After that", f"depends:{late}")
    tasks.run(tasks.add("Finished"), "done")
    tasks.run(tasks.add("Dropped"), "delete")
    signals = read()
    assert [(one.text, one.concern) for one in signals] == [
        ("The task “Hand in the essay” is open in study, and was due 3 days ago.", "overdue tasks"),
        ("The task “Read chapter 3” is open, and is due today.", ""),
        ("The task “Someday” is open.", ""),
    ]
    assert [signals[0].ref, signals[2].ref] == [late, first]
    assert signals[0].value > signals[1].value > signals[2].value


def test_a_filter_narrows_the_open_tasks(tasks):
    tasks.add("one", "project:study")
    tasks.add("two", "+exam")
    tasks.add("three", "project:Home repair")
    tasks.run(tasks.add("four", "+exam"), "done")
    assert {one.name for one in read("project:study", "or", "+exam")} == {"one", "two"}
    assert {one.name for one in read("project:study or +exam")} == {"one", "two"}
    assert [one.name for one in read("project:'Home repair'")] == ["three"]
    assert [one.name for one in read("-exam", "project.not:study")] == ["three"]
    assert read("project:none") == []
    with pytest.raises(ServiceError, match="could not be evaluated"):
        read("project:study", "or")


def test_reading_changes_nothing(tasks, tmp_path):
    tasks.add("Open")
    tasks.run(tasks.add("Finished, and not yet collected"), "done")
    for words in (["Daily", "recur:daily", "due:today-3d"], ["Expired", "until:yesterday"]):
        tasks.run("rc.gc=off", "rc.recurrence=off", "add", *words)
    hook(tasks, "on-launch", f"touch {tmp_path}/launched")
    before = stored(tasks)
    assert [one.name for one in read()] == ["Open"]
    assert stored(tasks) == before
    assert not (tmp_path / "launched").exists()
    tasks.export()
    assert stored(tasks) != before
    assert (tmp_path / "launched").exists()


@pytest.mark.parametrize("words", ["done", "modify +x", "execute touch ran", "rc.hooks=on", "gone"])
def test_a_filter_is_never_a_command_or_a_setting(tasks, words, monkeypatch):
    monkeypatch.chdir(tasks.data)
    tasks.rc.write_text("alias.gone=execute touch ran\n")
    tasks.add("Open")
    hook(tasks, "on-launch", "touch ran")
    before = stored(tasks)
    read(*words.split())
    assert stored(tasks) == before


def test_it_finds_the_list_that_the_taskrc_names_whatever_its_other_settings(tasks, monkeypatch):
    id = tasks.add("Open")
    monkeypatch.delenv("TASKDATA")
    monkeypatch.setenv("HOME", str(tasks.data.parent))
    tasks.rc.write_text(
        "data.location=~/data\njson.array=off\ncontext=work\n"
        "context.work.read=+work\ncontext.work.write=+work\n"
    )
    assert [one.ref for one in read()] == [id]
    do(target=id)
    assert read() == []


def test_a_missing_taskrc_is_told_and_not_written(tasks):
    tasks.rc.unlink()
    for use in (read, lambda: do("Walk")):
        with pytest.raises(ServiceError, match="run `task` once"):
            use()
    assert not tasks.rc.exists()


@pytest.mark.parametrize(
    "text",
    [
        "Ask about due:tomorrow +urgent project:x rc.gc=on", "-- -x", "done", "1",
        "\"a\" 'b' $(c) `d` /e/f/ [g] {h}", "C:\\new\\u0041 \\", "读第三章 é 🙂",
    ],
)  # fmt: skip
def test_words_stay_words(tasks, text):
    done = do(text, project="my studies +x")
    [task] = tasks.export()
    assert (task["description"], task["project"], task["uuid"]) == (text, "my studies +x", done.ref)
    assert not {"due", "tags"} & set(task)
    assert [one.name for one in read()] == [text]


@pytest.mark.parametrize(("command", "status"), [("done", "completed"), ("delete", "deleted")])
def test_a_retry_neither_adds_nor_resets_nor_reopens(tasks, command, status):
    id = do("Walk").ref
    tasks.run(id, "modify", "+outside")
    assert do("Walk", again=True) == ("Added “Walk” to Taskwarrior.", id)
    tasks.run(id, command)
    tasks.export()
    assert f"has been {status} since" in do("Walk", again=True).text
    assert [(one["status"], one["tags"]) for one in tasks.export()] == [(status, ["outside"])]
    assert do("Walk", key="20260311-0a1b2c3d").ref != id


def test_completing_acts_once_and_runs_the_hooks(tasks, tmp_path):
    id, other = tasks.add("Walk"), tasks.add("Read")
    hook(tasks, "on-modify", f'read old; read new; echo "$new"; echo x >> {tmp_path}/modified')
    assert (
        do(target=id) == do(target=id, again=True) == ("Marked “Walk” as done in Taskwarrior.", id)
    )
    assert "done already" in do(target=id).text
    assert (tmp_path / "modified").read_text() == "x\n"
    assert {t["uuid"]: t["status"] for t in tasks.export()} == {id: "completed", other: "pending"}


def test_a_task_in_a_chain_or_a_series_is_completed_with_no_question(tasks):
    middle = tasks.add("Middle", f"depends:{tasks.add('First')}")
    tasks.add("Last", f"depends:{middle}")
    tasks.add("Daily", "recur:daily", "due:yesterday")
    tasks.export()
    daily = next(one.ref for one in read() if one.name == "Daily")
    for id in (middle, daily):
        do(target=id)
    assert {one["uuid"] for one in tasks.export() if one["status"] == "completed"} == {
        middle,
        daily,
    }


def test_a_task_that_is_gone_is_said_to_be(tasks):
    tasks.run(id := tasks.add("Walk"), "delete")
    with pytest.raises(ServiceError, match="“Walk” was deleted"):
        do(target=id)
    assert [one["status"] for one in tasks.export()] == ["deleted"]
    with pytest.raises(ServiceError, match="no longer in Taskwarrior"):
        do(target="11111111-1111-4111-8111-111111111111")


def test_a_hook_that_refuses_gives_its_reason(tasks):
    hook(tasks, "on-add", "echo A task needs a project.; exit 1")
    with pytest.raises(ServiceError, match="A task needs a project"):
        do("Walk")
    assert tasks.export() == []


def test_what_can_not_work_is_refused_before_it_is_offered(tasks, monkeypatch):
    action = Action(effector="taskwarrior", text="Walk")
    told = Taskwarrior(project="health").describe(action)
    assert told == "Add the task “Walk” to Taskwarrior, in health."
    for target in ("1", "+PENDING"):
        with pytest.raises(ServiceError, match="not the UUID"):
            Taskwarrior().describe(action.replace(target=target))
    monkeypatch.setenv("PATH", str(tasks.data))
    with pytest.raises(ServiceError, match="not installed"):
        Taskwarrior().describe(action)


def test_a_confirmation_that_is_cut_off_after_filing_files_one_task(tasks, tmp_path, monkeypatch):
    root, perform = course(tmp_path / "course", effectors=["taskwarrior"]), Taskwarrior.perform
    draft = Draft(Action(effector="taskwarrior", text="Walk"), "It is sunny.", "words:1")
    [id], _ = opened(root).desk.offer([draft], "off_screen", "rules")

    def cut_off(*given, again):
        perform(*given, again=again)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Taskwarrior, "perform", cut_off)
        with pytest.raises(KeyboardInterrupt):
            opened(root).confirm(id)
    tasks.run("1", "done")
    assert opened(root).confirm(id).state == "taken"
    assert [(one["description"], one["status"]) for one in tasks.export()] == [
        ("Walk", "completed")
    ]
