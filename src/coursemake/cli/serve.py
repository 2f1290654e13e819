"""`serve`: the host of the tutor, the shell and the web app."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, ModelName, answer, options, tell
from coursemake.cli.learn import learner_name
from coursemake.core.errors import GateError, InputError

if TYPE_CHECKING:
    import socket

    from coursemake.host.hosted import Host
    from coursemake.host.tokens import Tokens
    from coursemake.tutor.answers import RunTests
    from coursemake.tutor.record import Learner

FIRST_PORT = 8642


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: the last one. 0 is any free one.")
    ] = None,
    model: ModelName = "",
    learner: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Print a link for them. Default: your login name."),
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A name on each line, or a CSV file.")
    ] = None,
    is_class: Annotated[bool, typer.Option("--class", help="Serve on the network.")] = False,
    bind: Annotated[str, typer.Option(metavar="ADDR", help="With --class. Default: all.")] = "",
    url: Annotated[str, typer.Option(help="With --class, the address in the links.")] = "",
    cert: Annotated[Path | None, typer.Option(metavar="FILE", help="Serve https with it.")] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's key.")] = None,
    new_link: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Replace a learner's leaked link.")
    ] = None,
    new_links: Annotated[
        bool, typer.Option("--new-links", help="Replace every link, the teacher's too.")
    ] = False,
    grade_code: Annotated[
        bool, typer.Option("--grade-code", help="Test learners' programs, in the sandbox.")
    ] = False,
    host: Annotated[bool, typer.Option("--host", help="Run your code on this machine.")] = False,
    root: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --host. Default: state/workspace.")
    ] = None,
    remote: Annotated[str | None, typer.Option(metavar="URL", help="Run code there.")] = None,
    cloud: Annotated[str | None, typer.Option(metavar="URL", help="Or on a hosted one.")] = None,
    no_build: Annotated[bool, typer.Option("--no-build", help="Serve the last build.")] = False,
    json: Json = False,
) -> None:
    """Build the course, and serve it with its tutor until Ctrl-C."""
    from coursemake.host import address, place, server
    from coursemake.host.app import create
    from coursemake.host.roster import names
    from coursemake.host.runtime.modes import choose
    from coursemake.host.tokens import Tokens
    from coursemake.workflow.settings import is_course

    course, bind = options.root, bind or ("0.0.0.0" if is_class else place.LOOPBACK)
    if not is_class and (url or cert or not place.address(bind).is_loopback):
        raise InputError("--bind, --url and --cert serve others on a network, so they need --class")
    if root and not host:
        raise InputError("--root is the folder in which --host runs code, so it needs --host")
    if cert and key:
        server.check_certificate(cert, key)
    elif cert or key:
        raise InputError("--cert and --key go together")
    if not (is_course(course) or (course / "build/outline.json").is_file()):
        raise InputError(f"{course} is not a course. Make one with `coursemake init`.")
    named = [*(learner or ()), *(names(roster) if roster else ())]
    if host and named[1:]:
        raise InputError("--host has one folder for all who run code, so it takes one learner")
    named = named or ([] if is_class else [learner_name("")])
    runtime = choose(
        host=host, root=root or course / "state/workspace", remote=remote, cloud=cloud,
        loopback=not is_class, state=course / "state",
    )  # fmt: skip
    run_tests = _marker(course) if grade_code else None
    with address.claimed(course):
        tokens = Tokens(course, renew=new_links)
        listener = _listener(bind, port, tokens, strict=is_class)
        port = listener.getsockname()[1]
        where = place.placed(bind, port, url=url, tls=bool(cert), is_class=is_class)
        app = create(
            course, place=where, tokens=tokens, model=model, runtime=runtime, run_tests=run_tests,
            owner=named[0] if host else "" if is_class else _coached(course),
        )  # fmt: skip
        held: Host = app.state.host
        learners = _enrolled(held, named, new_link or [])
        if not no_build:
            _build()
        tokens.remember(port, is_class=is_class)
        _warn(held, shares=is_class and runtime.config.runs_code)
        crowd = is_class or len(learners) > 1
        server.run(app, listener, lambda: _announce(held, learners), cert, key, crowd=crowd)


def _coached(course: Path) -> str:
    """The learner whose record the coach reads. In a class, a namesake is someone else."""
    from coursemake.workflow.coach_settings import coaching

    with suppress(InputError, KeyError, OSError):  # A container may have no login name.
        return learner_name(coaching(course).learner or "")
    return ""


def _marker(course: Path) -> "RunTests":
    """The opt-out of the sandbox is for one's own code, so it does not count here."""
    from coursemake.adapters.sandbox import confinement
    from coursemake.workflow.exercises import marker

    if lack := confinement():
        raise InputError(
            f"--grade-code has no sandbox to run code in: {lack}. Install bubblewrap 0.7 or later"
        )
    return marker(course)


def _listener(bind: str, port: int | None, tokens: "Tokens", *, strict: bool) -> "socket.socket":
    """A class's links are in others' hands, so it never moves to another port unasked."""
    from coursemake.host.place import listener

    last = tokens.keys.port
    try:
        return listener(bind, (last or FIRST_PORT) if port is None else port)
    except InputError:
        if port is not None or (last and strict):
            raise
    found = listener(bind, 0)
    if last:
        tell(f"warning: port {last} is in use, so the links have changed")
    return found


def _enrolled(host: "Host", named: list[str], leaked: list[str]) -> "list[Learner]":
    """Those whose links are printed. For a class with no names given, that is everyone."""
    record = host.tutor.record
    with record.database.writing():
        learners = [record.learner(name) for name in named] or record.learners()
    for name in leaked:
        if not (found := record.named(name)):
            raise InputError(f"--new-link: there is no learner {name!r}")
        host.tokens.replace(found.id)
        learners.append(found)
    return list(dict.fromkeys(learners))


def _build() -> None:
    """What fails is told, and the rest is served."""
    from coursemake.cli.builder import make, opened
    from coursemake.workflow.summary import summarise

    with opened() as course:
        try:
            make(course, [])
            failures = summarise(course.root, course.topics, course.found.errors, []).failures()
        except GateError as error:
            failures = [str(error)]
    for failure in failures:
        tell(f"warning: {failure}")


def _warn(host: "Host", *, shares: bool) -> None:
    if host.place.is_class and host.place.url.startswith("http:"):
        tell(
            "warning: this is plain http, so anyone on the network can read the links' tokens, "
            "and phones can't install the app or use it offline. "
            "Give --cert and --key, or --url with the address of an https proxy."
        )
    if shares:
        tell("warning: all learners run code as one user of the other server, and share its files.")


def _announce(host: "Host", learners: "list[Learner]") -> None:
    from coursemake.host import address
    from coursemake.host.coach.routes import PAGE
    from coursemake.host.teaching import linked
    from coursemake.host.tokens import CLIENT, TEACHER

    place, token, model = host.place, host.tokens.of(TEACHER), host.remarks.name
    here = address.Address(url=place.near, pid=os.getpid(), token=token)
    address.save_secret(here, host.root / address.FILE)
    links = [linked(host, one) for one in learners]
    rows = [*((one.name, one.link) for one in links), ("The teacher", place.link(token))]
    own = host.roll.named(host.owner)  # With a learner's link, the tutor works there too.
    person = host.tokens.of(own.id) if own else token
    coach = {"link": place.link(person, PAGE)} if host.watcher.is_running else None
    rows += [("The coach", coach["link"])] if coach else []
    width, title = max(len(name) for name, _ in rows), host.tutor.catalogue.outline.title
    lines = [f"Serving {title} at {place.url}, with {model or 'no model'}. Ctrl-C ends it.", ""]
    lines += [f"{name:{width}}  {link}" for name, link in rows]
    if not learners:
        lines += ["", "There are no learners yet. Name them with --learner or --roster."]
    data = {
        "url": place.url, "pid": here.pid, "model": model,
        "teacher": {"token": token, "link": place.link(token)},
        "client": {"token": host.tokens.of(CLIENT)},
        "learners": [one.model_dump() for one in links], "coach": coach,
    }  # fmt: skip
    answer(data, "\n".join(lines))
    sys.stdout.flush()
