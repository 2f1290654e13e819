"""The witness's view of `os._exit` and `os.exec*`. It runs inside the sandbox; see `witness.py`."""

from __future__ import annotations

import linecache
import os
import re
import sys
import traceback
from types import SimpleNamespace
from typing import Any


def attach(witness: Any, job: dict[str, Any]) -> None:
    """Report that the program `left`, where that is its own doing, and if it `stayed` after all."""
    tainted = []

    def audit(event: str, arguments: Any) -> None:
        file = getattr(arguments[0], "co_filename", "") if event == "exec" else ""
        if file and witness.relative(file) in witness.suspects:
            tainted.append(file)

    def is_own(caller: Any) -> bool:
        places: list[tuple[str, int]] = []
        for frame, line in traceback.walk_stack(caller):
            file = frame.f_code.co_filename
            if (file, frame.f_code.co_name) == ("<witness>", "_run"):
                # The code under test could have put an exit in place of one of its functions.
                text = linecache.getline(*places[0]) if places else ""
                return not tainted or bool(re.search(r"\b(_exit|exec[lv]p?e?)\(", text))
            if frame.f_globals is not vars(os) and not file.startswith("<frozen "):
                given = witness.trusted(SimpleNamespace(__code__=frame.f_code))
                if not given or witness.relative(file) in witness.suspects:
                    return False
                places.append((file, line))
        return False  # It is another thread, or the program is already over.

    def watched(original: Any) -> Any:
        def leave(*arguments: Any, **named: Any) -> Any:
            if is_own(sys._getframe(1)):
                witness.compare()
                witness.say("left")
            try:
                return original(*arguments, **named)
            finally:
                witness.say("stayed")

        return leave

    sys.addaudithook(audit)
    for name in ("_exit", "execv", "execve"):
        setattr(os, name, watched(getattr(os, name)))
