"""`doctor`: try each thing that a build needs."""

import os
import shutil
from collections.abc import Callable

import typer

from coursemake.cli.context import Json, answer, options
from coursemake.core.errors import GateError, InputError
from coursemake.core.text import counted


def doctor(json: Json = False) -> None:
    """Try the checks, the maps, the course's files and the models' keys, and say what is wrong."""
    trials: dict[str, Callable[[], tuple[str, str]]] = {
        "algebra": _algebra, "code": _code, "sandbox": _sandbox, "maps": _maps, "course": _course,
        "git": _git, "extras": _extras, "speech": _speech, "models": _models,
    }  # fmt: skip
    results = []
    for name, trial in trials.items():
        try:
            status, detail = trial()
        except (InputError, GateError, ImportError, OSError) as error:
            status, detail = "failed", str(error)
        results.append({"name": name, "status": status, "detail": detail})
    ok = all(result["status"] != "failed" for result in results)
    lines = (f"{one['status']:8}{one['name']:9}{one['detail']}" for one in results)
    answer({"ok": ok, "checks": results}, "\n".join(lines))
    raise typer.Exit(0 if ok else 1)


def _algebra() -> tuple[str, str]:
    from coursemake.lessons.algebra.compare import compare

    found = [compare("diff(x**2, x)", right, seconds=30).status for right in ("2*x", "3*x")]
    if found != ["verified", "refuted"]:
        raise GateError(f"a right and a wrong derivative came out as {' and '.join(found)}")
    return "ok", "SymPy verifies a right derivative and refutes a wrong one"


def _code() -> tuple[str, str]:
    from coursemake.adapters.sandbox import run_python

    [ran] = run_python(["print(6 * 7)"], echo=False, seconds=30)
    if ran.output != "42\n":
        raise GateError(f"Python did not run: {ran.error or ran.undecided}")
    return "ok", "Python runs under its limits"


def _sandbox() -> tuple[str, str]:
    from coursemake.adapters.sandbox import confinement

    if reason := confinement():
        told = f"{reason}; the code in your claims can reach your files and the network"
        if os.environ.get("COURSEMAKE_NO_SANDBOX") == "1":
            return "warning", f"{told}, and with COURSEMAKE_NO_SANDBOX=1 so can a model's"
        return "warning", f"{told}, and code tasks are refused unless you give --no-sandbox"
    return "ok", "code runs in bubblewrap, with no network and none of your files"


def _maps() -> tuple[str, str]:
    from coursemake.publish.drawing import svg
    from coursemake.publish.graph import Graph, Node

    if "Trial" not in svg(
        Graph(title="", nodes=(Node(id="n1", label="Trial", kind="topic"),), edges=())
    ):
        raise GateError("Graphviz drew a map without its text")
    return "ok", "Graphviz draws"


def _course() -> tuple[str, str]:
    from coursemake.cli.builder import opened
    from coursemake.workflow.settings import is_course

    if not is_course(options.root):
        return "warning", f"{options.root} is not a course; `coursemake init` makes one"
    with opened() as course:
        errors = [*course.found.errors, *(e for one in course.topics.values() for e in one.errors)]
    if errors:
        raise InputError("\n".join(errors))
    told = f"{counted(len(course.topics), 'topic')} can be read"
    return ("warning" if course.found.warnings else "ok"), "\n".join([told, *course.found.warnings])


def _git() -> tuple[str, str]:
    if not shutil.which("git"):
        return "warning", "git is not installed; code tasks need it"
    return "ok", "git is installed"


def _extras() -> tuple[str, str]:
    from coursemake.adapters import nli
    from coursemake.adapters.local import store

    cures = {"local": store.missing_extra(), "verify": nli.missing_extra()}
    told = "; ".join(cure or f"the `{name}` extra is installed" for name, cure in cures.items())
    return "warning" if any(cures.values()) else "ok", told


def _speech() -> tuple[str, str]:
    from coursemake.adapters import speech

    if cure := speech.missing_extra():
        return "warning", cure
    if not (voices := speech.pulled()):
        return "warning", "piper has no voice: run `coursemake speak --pull`"
    try:
        return "ok", f"piper has {', '.join(voices)}, and {speech.player()[0]} is there to play"
    except InputError as error:
        return "warning", str(error)


def _models() -> tuple[str, str]:
    from coursemake.adapters.providers import offer
    from coursemake.workflow.judges import cast
    from coursemake.workflow.models import lack, readiness
    from coursemake.workflow.settings import is_nli

    root = options.root
    shown = cast(root)
    unready = {role: one.model for role, one in shown.items() if lack(one.model, root)}
    lines = [
        f"{role} is {shown[role]}: {readiness(shown[role].model, root)}."
        for role in sorted(shown, key=unready.__contains__)
    ]
    chat = {role: model for role, model in unready.items() if not is_nli(model)}
    # A course builds with no model, so neither of the defaults need be installed.
    failed = any(model != "local" for model in chat.values())
    status = "failed" if failed else "warning" if unready else "ok"
    return status, " ".join(lines) + (offer() if chat else "")
