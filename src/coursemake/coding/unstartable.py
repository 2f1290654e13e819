"""Why a `verify` command could never start, whatever the model wrote."""

import posixpath
import re
from collections.abc import Callable

from coursemake.coding.pytest_run import Tested
from coursemake.coding.verify_command import Command

_OTHER_PYTHON = "give `python` an interpreter that has it"
_USAGE_ERROR = 4


def unstartable(command: Command, first: Tested, refusal: Callable[[str], str]) -> str:
    """The cause and its cure, from the first run. Nothing if a permitted change might mend it."""
    target, (code, output) = command.target, first.finished[:2]
    raised = first.said("raised").get("", "")

    def closed(*files: str) -> bool:
        return all(refusal(posixpath.normpath(file)) for file in files)

    if (
        command.kind == "other"
        and code == 127
        and re.match(rf"sh:.* {re.escape(target)}: ", output)
    ):
        if re.match(r"\w+=", target):
            return f"there is no shell to set {target}; put `env` before it, or use a script"
        if "/" not in target or closed(target):
            return f"the sandbox has no program {target}; mend the name, or install it system-wide"
    lost = rf"FileNotFoundError: .*/{re.escape(posixpath.basename(target))}'$"
    if command.kind == "script" and re.match(lost, raised) and closed(target):
        return f"there is no script {target}; give its path from the top of the repository"
    if command.kind == "module":
        stem = target.replace(".", "/")
        homes = [f"{root}{stem}{end}" for root in ("", "src/") for end in (".py", "/__main__.py")]
        lacking = re.match(r"ImportError: .*No module named '?([\w.]+)", raised) or (
            not first.said("began") and re.search(r"No module named '(pytest)'", output)
        )
        if lacking and f"{target}.".startswith(f"{lacking[1]}.") and closed(*homes):
            return f"there is no module {target}; mend the name, or {_OTHER_PYTHON}"
    if command.framework == "pytest" and code == _USAGE_ERROR:
        if found := re.search(r"error: (unrecognized arguments: .*|argument \S+: .*)", output):
            return (
                f"pytest says: {found[1]}. Mend the option; if it is a plugin's, load that with "
                f"-p, or {_OTHER_PYTHON}"
            )
        found = re.search(r"ERROR: file or directory not found: ([^:\n]+)", output)
        if found and closed(found[1], f"{found[1]}/test_new.py"):
            return f"there is no {found[1]}; give its path from the top of the repository"
    return ""
