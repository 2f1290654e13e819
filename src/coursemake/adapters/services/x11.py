"""An X11 desktop: xprop reads its windows, and xdotool minimises one."""

import re
import shutil
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

from coursemake.core.coaching import Action, Done, ServiceError
from coursemake.core.text import words

_SECONDS, _SETTLING = 5, 2
_TEXTS = ("WM_CLASS", "_NET_WM_NAME", "WM_NAME")
_ICONIC = 3


class Shown(NamedTuple):
    """A window."""

    app: str
    title: str
    window: str
    """`ID:PID`. X gives a closed window's id to the next program, so the id alone won't do."""
    is_minimised: bool


class Desktop:
    """The display that $DISPLAY names. As the effector `minimise`, its target is `ID:PID:WORDS`."""

    def active(self) -> Shown | None:
        """The window that has the focus, if one has. Raises ServiceError."""
        told = _run("xprop", "-root", "_NET_ACTIVE_WINDOW")
        if not (found := re.search(r"# (0x[0-9a-f]+)", told)):
            raise ServiceError("no window manager tells which X11 window is active")
        return _shown(window) if (window := int(found[1], 16)) else None

    def describe(self, action: Action) -> str:
        """Which window would go."""
        return f"Minimise the window, if it still shows {_target(action)[2]}. Nothing is closed."

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """Minimise the window, if it is the same one and still has the words."""
        id, pid, what = _target(action)
        one = _shown(id)
        if not one or one.window != f"{id}:{pid}":
            raise ServiceError("that window is closed, so nothing was minimised")
        if not any(_spaced(what) in _spaced(text) for text in (one.app, one.title)):
            raise ServiceError(f"that window no longer shows {what}, so it was left alone")
        _run("xdotool", "windowminimize", str(id))
        deadline = time.monotonic() + _SETTLING
        while (one := _shown(id)) and not one.is_minimised:
            if time.monotonic() > deadline:
                raise ServiceError("the window manager did not minimise the window")
            time.sleep(0.05)
        return Done(f"Minimised the window with {what}.", str(id))


def notify(text: str) -> None:
    """Show a desktop notification, where there is notify-send. A summary is plain text."""
    if shutil.which("notify-send"):
        with suppress(ServiceError):
            _run("notify-send", "--", " ".join(text.split()))


def _target(action: Action) -> tuple[int, int, str]:
    found = re.fullmatch(r"([1-9][0-9]{2,9}):([0-9]{1,10}):(.+)", action.target, re.DOTALL)
    if not found:
        raise ServiceError("only a window that drifted can be minimised")
    return int(found[1]), int(found[2]), found[3]


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


def _shown(id: int) -> Shown | None:
    """Properties are read as numbers, so no title can pass for another, in any locale."""
    formats = dict.fromkeys(_TEXTS, "8c") | {"_NET_WM_PID": "32c", "WM_STATE": "32c"}
    asked = [part for name, form in formats.items() for part in (form, " $0+\\n", name)]
    told = _run("xprop", "-notype", "-len", "1000", "-id", str(id), *asked, may_be_gone=True)
    lines = re.findall(r"^(\w+) (\d[\d, ]*)$", told, re.MULTILINE)
    given = {name: [int(one) for one in re.findall(r"\d+", rest)] for name, rest in lines}
    if not given:
        return None
    app, title, old_title = (bytes(given.get(name, [])) for name in _TEXTS)
    return Shown(
        app.decode(errors="replace").strip("\0").rpartition("\0")[2],
        title.decode(errors="replace") or old_title.decode("latin-1"),
        f"{id}:{given.get('_NET_WM_PID', [0])[0]}", given.get("WM_STATE", [0])[0] == _ICONIC,
    )  # fmt: skip


def _run(*command: str, may_be_gone: bool = False) -> str:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS,
            encoding="utf-8", errors="replace",
        )  # fmt: skip
    except FileNotFoundError:
        raise ServiceError(f"{command[0]} is not installed") from None
    except subprocess.TimeoutExpired:
        raise ServiceError(f"{command[0]} gave no answer in {_SECONDS} seconds") from None
    if may_be_gone and "BadWindow" in done.stderr:
        return ""
    if done.returncode:
        cause = " ".join(done.stderr.strip().partition("\n")[0].split())
        raise ServiceError(f"{command[0]} failed: {cause.removeprefix(f'{command[0]}: ')}")
    return done.stdout
