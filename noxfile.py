"""The project's checks. Run them as `scripts/run nox`, which supplies the locked environment."""

import os
import shutil
from pathlib import Path

import nox

nox.options.default_venv_backend = "none"


@nox.session
def lint(session: nox.Session) -> None:
    """Style, the workflow's format, and the direction of imports."""
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("snakefmt", "--check", "Snakefile", "rules")
    session.run("lint-imports")


@nox.session
def types(session: nox.Session) -> None:
    """Strict mypy on the source."""
    session.run("mypy")


@nox.session
def tests(session: nox.Session) -> None:
    """The tests, which need no data, key or network."""
    session.run(
        "pytest", "-q", "-n", "auto", "--maxprocesses", "4", "-m", "not slow", *session.posargs
    )


@nox.session(default=False)
def slow(session: nox.Session) -> None:
    """The tests that the default run leaves out, since they start many processes."""
    session.run("pytest", "-q", "-n", "auto", "--maxprocesses", "4", "-m", "slow", *session.posargs)


@nox.session(default=False)
def wide(session: nox.Session) -> None:
    """The tests, with more orders of edits, more mixes of errors, and every scene filmed."""
    session.notify("tests", ["--wide", "-m", "", *session.posargs])


@nox.session(default=False)
def schemas(session: nox.Session) -> None:
    """Write schemas/ and docs/commands.md again, after a contract or a command has changed."""
    session.run("python", "scripts/write_schemas.py")
    session.run("python", "scripts/write_commands.py")


@nox.session(default=False)
def notes(session: nox.Session) -> None:
    """Build real notes and print each set's figures: `nox -s notes -- FOLDER`."""
    session.run("python", "scripts/evaluate_notes.py", *_folder(session))


@nox.session(default=False)
def benchmark(session: nox.Session) -> None:
    """Time builds beside a loop, an empty workflow and mkdocs: `nox -s benchmark -- FOLDER`."""
    folder = Path(session.create_tmp()).absolute()
    session.run("python", "-m", "venv", folder)
    session.run(folder / "bin/python", "-m", "pip", "install", "-q", "mkdocs==1.6.1")
    peer = ("--mkdocs", folder / "bin/mkdocs")
    session.run("python", "scripts/benchmark_build.py", *_folder(session), *peer)


@nox.session(default=False)
def record(session: nox.Session) -> None:
    """Time the learner record's check and the class's overview, as the record grows."""
    session.run("coursemake", "build")
    session.run("python", "scripts/benchmark_record.py", ".")


@nox.session(default=False)
def schedule(session: nox.Session) -> None:
    """Print how well the schedule predicts real recall: `nox -s schedule -- LOG.csv`."""
    session.run("python", "scripts/evaluate_schedule.py", *session.posargs)


@nox.session(default=False)
def hyperframes(session: nox.Session) -> None:
    """Lint the sample course's scenes with Hyperframes' own linter. It needs Node 22 and npm."""
    session.run("coursemake", "build")
    folder = _npm(session, "@hyperframes/lint@0.8.155")
    script = shutil.copy("scripts/lint_scenes.mjs", folder)
    session.run("node", script, *(session.posargs or ["build"]))


@nox.session(default=False)
def exports(session: nox.Session) -> None:
    """Have outside schemas and programs read the exports: `nox -s exports -- DATA [PYTEST…]`."""
    if not session.posargs:
        session.error("name the folder that holds formats/ and notes/, after `--`")
    data, *more = session.posargs
    folder = _npm(session, "gift-pegjs@1.0.2", "scorm-again@3.4.3")
    env = {"COURSEMAKE_DATA": data, "COURSEMAKE_NODE_MODULES": f"{folder}/node_modules"}
    session.run("pytest", "-q", *(more or ["tests/outside"]), env=env)


@nox.session(default=False)
def explanations(session: nox.Session) -> None:
    """Grade students' short answers and print the figures: `nox -s explanations -- FOLDER`."""
    session.run("python", "scripts/evaluate_explanations.py", *session.posargs)


@nox.session(default=False)
def judge(session: nox.Session) -> None:
    """Print the entailment check's error rates, with the verify extra: `nox -s judge -- DATA`."""
    session.run("python", "scripts/evaluate_judge.py", *session.posargs)


@nox.session(default=False)
def model(session: nox.Session) -> None:
    """Have a small real model mend a bug, and keep its trace: `nox -s model [-- HUB_NAME]`."""
    name = (*session.posargs, "HuggingFaceTB/SmolLM2-1.7B-Instruct")[0]
    session.run("coursemake", "model", "pull", name)
    kept = {"XDG_STATE_HOME": str(Path("state/evaluation").absolute())}
    named = name if name == "local" else f"local/{name}"
    session.run("coursemake", "self-check", "--model", named, env=kept)


@nox.session(default=False)
def tasks(session: nox.Session) -> None:
    """Have the local model solve exercises, and print the figures: `nox -s tasks -- FOLDER`."""
    session.run("coursemake", "model", "pull")
    session.run("python", "scripts/evaluate_tasks.py", *session.posargs)


@nox.session(default=False)
def mini(session: nox.Session) -> None:
    """The same for mini-swe-agent: `nox -s mini -- FOLDER PROBLEM…`."""
    folder = Path(session.create_tmp()).absolute()
    session.run("python", "-m", "venv", folder)
    session.run(folder / "bin/python", "-m", "pip", "install", "-q", "mini-swe-agent==2.4.6")
    session.run("coursemake", "model", "pull")
    peer = ("--mini", folder / "bin/python")
    session.run("python", "scripts/evaluate_tasks.py", *session.posargs, *peer)


@nox.session(default=False)
def drafts(session: nox.Session) -> None:
    """Have the local model draft depth, and list what passed: `nox -s drafts -- DOCUMENT…`."""
    session.run("coursemake", "model", "pull")
    session.run("python", "scripts/evaluate_drafts.py", *session.posargs)


@nox.session(default=False)
def guard(session: nox.Session) -> None:
    """Print how many of MRBench's leaks the tutor's guard stops: `nox -s guard -- FILE`."""
    session.run("python", "scripts/evaluate_guard.py", *session.posargs)


@nox.session(default=False)
def speech(session: nox.Session) -> None:
    """Have piper say a real lesson, with the speech extra: `nox -s speech [-- COURSE TOPIC]`."""
    if not session.posargs:
        session.run("coursemake", "build")
    session.run("python", "scripts/evaluate_speech.py", *(session.posargs or [".", "derivative"]))


@nox.session(default=False)
def learners(session: nox.Session) -> None:
    """Play scripted learners on the sample and on real notes: `nox -s learners -- FOLDER`."""
    sets = sorted(path for path in Path(_folder(session)[0]).iterdir() if path.is_dir())
    session.run("python", "scripts/evaluate_learners.py", "topics", *sets)


@nox.session(default=False)
def tutor(session: nox.Session) -> None:
    """Play a lesson with the local model, and time it: `nox -s tutor [-- BUILT_COURSE]`."""
    session.run("coursemake", "model", "pull")
    if not session.posargs:
        session.run("coursemake", "build")
    session.run("python", "scripts/evaluate_tutor.py", *session.posargs)


@nox.session(default=False)
def host(session: nox.Session) -> None:
    """Time a class of 100 on a real host, kill it, and check the record: `nox -s host`."""
    session.run("python", "scripts/benchmark_host.py", *session.posargs)


@nox.session(default=False)
def fit(session: nox.Session) -> None:
    """Print the learner model's figures on ASSISTments: `nox -s fit -- FOLDER`."""
    session.run("python", "scripts/evaluate_fit.py", *session.posargs)


@nox.session(default=False)
def lab(session: nox.Session) -> None:
    """Test the benchmark and the evolution as instruments: `nox -s lab [-- BUILT_COURSE]`."""
    if not session.posargs:
        session.run("coursemake", "build")
    session.run("python", "scripts/evaluate_lab.py", *(session.posargs or ["."]))


@nox.session(default=False)
def cascade(session: nox.Session) -> None:
    """Kill a cascade after each of its events, and measure its prompts over 20 generations."""
    session.run("python", "scripts/evaluate_cascade.py", *session.posargs)


@nox.session(default=False)
def prompts(session: nox.Session) -> None:
    """Print how the scorer of prompts agrees with labels: `nox -s prompts [-- MRBENCH]`."""
    session.run("python", "scripts/evaluate_prompts.py", *session.posargs)


@nox.session(default=False)
def coach(session: nox.Session) -> None:
    """Test the coach against real ActivityWatch, Taskwarrior and X11: `nox -s coach`."""
    session.run("pytest", "-q", *(session.posargs or ["tests/services"]), env=_aw_server(session))


@nox.session(default=False)
def brief(session: nox.Session) -> None:
    """Compare the coach's brief over a year of ActivityWatch with a week's: `nox -s brief`."""
    env = _aw_server(session) | {"PYTHONPATH": "tests"}
    session.run("python", "scripts/benchmark_coach.py", env=env)


@nox.session(default=False)
def privacy(session: nox.Session) -> None:
    """Print what the coach's privacy boundary misses: `nox -s privacy [-- FOLDER]`."""
    session.run("python", "scripts/evaluate_privacy.py", *session.posargs)


@nox.session(default=False)
def install(session: nox.Session) -> None:
    """Install into clean venvs, and use each: `nox -s install [-- pip-wheel uv-git …]`."""
    ways = ("pip-wheel", "pip-git", "uv-wheel", "uv-git")
    if set(session.posargs) - set(ways):
        session.error(f"the ways are {', '.join(ways)}")
    chosen = " or ".join(("test_packed", *(session.posargs or ways)))
    session.run("pytest", "-q", "tests/installed", "-k", chosen)


@nox.session(default=False)
def slurm(session: nox.Session) -> None:
    """Build through Debian's Slurm on loopback, and compare with a local build: `nox -s slurm`."""
    # The plugin calls Slurm at every start of Snakemake, so it has a venv of its own.
    folder = Path(".nox/slurm").absolute()
    sync = ("sync", "-q", "--frozen", "--no-dev", "--extra", "slurm", "--compile-bytecode")
    session.run(os.environ.get("UV", "uv"), *sync, env={"UV_PROJECT_ENVIRONMENT": str(folder)})
    session.run(folder / "bin/python", "scripts/evaluate_slurm.py", env={"PYTHONPATH": "tests"})


@nox.session(default=False)
def release(session: nox.Session) -> None:
    """The self-check, and the release gate on the sample: `nox -s release [-- COURSE]`."""
    session.run("coursemake", "self-check")
    session.run("coursemake", "-C", *(session.posargs or ["."]), "release")


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Make the benchmark's and the evolution's reports twice from nothing, and compare them."""
    session.run("python", "scripts/regenerate_lab.py", *session.posargs)


@nox.session(default=False)
def hardening(session: nox.Session) -> None:
    """Kill builds, fill a disk, and read bombs under a cap. It needs bubblewrap."""
    disk = str(session.cache_dir.absolute() / "disk")
    Path(disk).mkdir(exist_ok=True)
    mounted = ("bwrap", "--dev-bind", "/", "/", "--size", "32000000", "--tmpfs", disk)
    trials = ("pytest", "-q", "tests/hardening", *session.posargs)
    session.run(*mounted, *trials, env={"COURSEMAKE_DISK": disk}, external=True)


@nox.session(default=False)
def fuzz(session: nox.Session) -> None:
    """Fuzz the parsers, with Atheris and Node: `nox -s fuzz [-- TARGET SECONDS --data FOLDER]`."""
    folder = Path(".nox/atheris").absolute()
    if not (library := folder / "library").exists():
        session.run("python", "-m", "venv", folder)
        install = ("-m", "pip", "install", "-q", "--target", library, "atheris==3.0.0")
        session.run(folder / "bin/python", *install)
    session.run("python", "scripts/fuzz.py", *session.posargs, env={"PYTHONPATH": str(library)})


def _aw_server(session: nox.Session) -> dict[str, str]:
    """ActivityWatch's server needs old libraries, so it has a venv of its own."""
    folder = Path(".nox/activitywatch").absolute()
    if not (server := folder / "bin/aw-server").exists():
        session.run("python", "-m", "venv", folder)
        pinned = ("aw-server==0.12.0", "aw-core==0.5.18", "peewee<4", "flask<2.3")
        session.run(folder / "bin/python", "-m", "pip", "install", "-q", *pinned)
    return {"COURSEMAKE_AW_SERVER": str(server)}


def _npm(session: nox.Session, *packages: str) -> str:
    folder = session.create_tmp()
    install = ("install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund")
    session.run("npm", *install, *packages)
    return folder


def _folder(session: nox.Session) -> list[str]:
    given = session.posargs or [os.environ.get("COURSEMAKE_NOTES", "")]
    if not given[0]:
        session.error("name a folder of sets of notes, after `--` or in COURSEMAKE_NOTES")
    return given
