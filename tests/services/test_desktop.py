"""Focus periods under Xvfb, with openbox and xterm windows."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import pytest
from activity import aw_server
from coaching import Clock, course, opened

from coursemake.adapters.services import x11
from coursemake.coach.board import STATUS
from coursemake.publish.outline import Outline
from coursemake.workflow.coach_focus import focus
from coursemake.workflow.coaching import local_now

ACTION, SUCCESS = "Solve the limits exercises", "Three are right"
CATS = 'Zanzibar "cats" 猫 - YouTube'


@contextmanager
def running(*command, **more):
    with subprocess.Popen(command, **{"stderr": subprocess.DEVNULL} | more) as process:
        try:
            yield process
        finally:
            process.terminate()


def said(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=10).stdout.strip()


def until(look):
    deadline = time.monotonic() + 20
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@contextmanager
def display(program):
    """A server on a number that it picks."""
    given = ("-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x600x24")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SESSION_MANAGER"):
            patch.delenv(name, raising=False)
        patch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        with running(program("Xvfb"), *given, stdout=subprocess.PIPE) as server:
            patch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            yield


@pytest.fixture(scope="module")
def desktop(program, tmp_path_factory):
    program("xdotool"), program("xprop")
    home = tmp_path_factory.mktemp("openbox")
    given = (program("openbox"), "--startup", f"touch {home}/ready")
    with display(program), running(*given, env=os.environ | {"XDG_CACHE_HOME": str(home)}):
        until((home / "ready").exists)
        yield


class Window:
    def __init__(self, process, told):
        """Asking X before the xterm has connected could take the ids that it would get."""
        self.process, self.id = process, until(lambda: told.read_text().strip())
        until(lambda: "Normal" in said("xprop", "-id", self.id, "WM_STATE"))
        self.raise_()

    def raise_(self):
        said("xdotool", "windowactivate", "--sync", self.id)

    def retitle(self, title):
        said("xprop", "-id", self.id, "-f", "_NET_WM_NAME", "8u", "-set", "_NET_WM_NAME", title)

    def close(self):
        self.process.terminate()
        self.process.wait(10)
        until(lambda: "XTerm" not in said("xprop", "-id", self.id, "WM_CLASS"))

    @property
    def state(self):
        return said("xprop", "-id", self.id, "WM_STATE").split("window state: ")[1].split()[0]


@pytest.fixture
def window(desktop, program, monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    told = tmp_path / "window-id"
    shell = ("sh", "-c", 'echo $WINDOWID > "$0"; exec sleep 600', told)

    def open_(title):
        told.write_text("")
        xterm = running(program("xterm"), "-T", title, "-e", *shell)
        return Window(stack.enter_context(xterm), told)

    with ExitStack() as stack:
        yield open_


def started(root, gate):
    """A coach in a period, and a way to let time pass under its eye."""
    clock = Clock()
    coach = opened(course(root, effectors={"minimise": gate}), clock)
    focus(coach).start(ACTION, SUCCESS)

    def watch(seconds):
        for step in (0, *[30] * (seconds // 30)):
            clock.pass_(seconds=step)
            one = focus(coach).tick()
        return one

    return coach, watch


@pytest.mark.parametrize("gate", ["off", "confirm", "auto"])
def test_drift_is_nudged_and_its_window_is_minimised_only_if_allowed(tmp_path, window, gate):
    work, cats = window("main.py"), window(CATS)
    coach, watch = started(tmp_path, gate)
    assert watch(60).nudge == f"YouTube since 14:00. Back to: {ACTION}"
    assert cats.state == "Normal"
    watch(30)
    assert cats.state == ("Iconic" if gate == "auto" else "Normal")
    cards = coach.board().proposals
    assert len(cards) == (gate == "confirm")
    for card in cards:
        assert coach.confirm(card.id).state == "taken"
        assert cats.state == "Iconic"
    work.raise_()
    assert (watch(120).nudge, work.state) == ("", "Normal")
    assert (tmp_path / STATUS).read_text() == f"Focus until 14:25: {ACTION}\n"
    assert not any(b"Zanzibar" in one.read_bytes() for one in tmp_path.rglob("*") if one.is_file())


@pytest.mark.parametrize("title", ["Limits, lecture 2 - YouTube", "Coach · Selling on TikTok"])
def test_a_window_about_the_action_and_the_coachs_page_are_left_alone(tmp_path, window, title):
    Outline(title="Selling on TikTok", language="en", topics=()).save(
        tmp_path / "build/outline.json"
    )
    work = window(title)
    one = started(tmp_path, "auto")[1](150)
    assert (one.unwatched, one.drifts, work.state) == ("", 0, "Normal")


def test_a_card_spares_a_window_that_changed_and_one_that_took_its_id(tmp_path, window):
    first = window(CATS)
    coach, watch = started(tmp_path, "confirm")
    watch(90)
    [card] = coach.board().proposals
    first.retitle("main.py")
    assert "no longer shows YouTube" in coach.confirm(card.id).result
    assert first.state == "Normal"
    first.close()
    assert "is closed" in coach.confirm(card.id).result
    second = window(CATS)
    assert second.id == first.id
    assert "is closed" in coach.confirm(card.id).result
    assert second.state == "Normal"


def test_a_title_is_read_as_it_is_in_any_locale(window, monkeypatch):
    one, title = window("main.py"), f"{CATS}\n_NET_WM_PID 1"
    one.retitle(title)
    monkeypatch.setenv("LC_ALL", "C")
    assert x11.Desktop().active() == ("XTerm", title, f"{one.id}:{one.process.pid}", False)


def test_a_display_with_no_window_manager_is_said_to_be_unwatched(tmp_path, program):
    with display(program):
        assert "no window manager" in started(tmp_path, "auto")[1](0).unwatched


def test_the_command_watches_in_real_time_until_the_period_is_ended(tmp_path, window, monkeypatch):
    quick = {"grace_seconds": 0, "minimise_seconds": 1}
    course(tmp_path, effectors={"minimise": "auto"}, focus=quick)
    notifier = tmp_path / "notify-send"
    notifier.write_text('#!/bin/sh\necho "$2" >> "$0.log"\n')
    notifier.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    cats = window(CATS)
    command = (sys.executable, "-m", "coursemake.cli", "-C", tmp_path, "coach", "focus")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with running(*command, "start", ACTION, "-s", SUCCESS, "--watch", "--json", **pipes) as watcher:
        until(lambda: cats.state == "Iconic")
        focus(opened(tmp_path, local_now)).end()
        out, told = watcher.communicate(timeout=20)
    assert told.count(f"Back to: {ACTION}") == 1
    assert (tmp_path / "notify-send.log").read_text().count(f"Back to: {ACTION}") == 1
    assert (json.loads(out)["phase"], json.loads(out)["drifts"]) == ("review", 1)


def test_with_no_display_activitywatch_shows_drift_and_nothing_is_minimised(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    clock, quick = Clock(local_now()), {"grace_seconds": 0, "minimise_seconds": 0}
    with aw_server() as server:
        server.seed_windows([(clock() - timedelta(minutes=1), 60, "firefox", CATS)])
        tools = {"activitywatch": {"url": server.url}}
        course(tmp_path, collectors=tools, effectors={"minimise": "auto"}, focus=quick)
        coach = opened(tmp_path, clock)
        focus(coach).start(ACTION, SUCCESS)
        assert focus(coach).tick().nudge.startswith("YouTube since")
        assert coach.desk.every() == {}
        assert "focus" in str(server.coach_events())
    clock.pass_(seconds=31)
    assert "ActivityWatch" in focus(coach).tick().unwatched
