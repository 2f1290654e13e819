"""The file in which a teacher sets a coding exercise."""

import re
from pathlib import Path

from pydantic import ConfigDict

from coursemake.coding.idle import check_tests
from coursemake.coding.listing import Listing, check_names, handed_in
from coursemake.core.contract import Contract
from coursemake.core.exercise import ATTEMPT_SECONDS, LONGEST_CODE, Program
from coursemake.core.files import decode
from coursemake.core.governance import Budget
from coursemake.core.typed import Loaded, Text, Texts, Typed, TypedFile, load, suggest

_CODE_FILE = re.compile(r"[^\n#=():'\"]+\.(?:py|txt|ipynb)|[\w/\\-]{5,}", re.IGNORECASE)
_TEXT_FILE = re.compile(r"\S+\.(?:md|markdown|txt)", re.IGNORECASE)


class ExerciseFile(TypedFile):
    """A coding exercise. Code is given in place, or as the name of a file beside this one."""

    topic: Text
    """The topic whose lesson shows it."""
    title: Text | None = None
    """The default is made from this file's name."""
    statement: Text | None = None
    """What the learner is asked to do, in Markdown."""
    goal: Text | None = None
    """Another name for `statement`."""
    starter: str
    tests: str
    """A pytest file that imports the learner's."""
    solution: str | None = None
    """Without one, a model is asked for it."""
    show_solution: bool = True
    """Whether learners get your solution. They never get a model's."""
    hints: Texts = ()
    file: Text | None = None
    """The name of the learner's file. The default is told from what the tests import."""
    equivalent: Texts = ()
    """The marks of surviving mutants that no test could tell from the solution."""
    budget: Budget = Budget()
    """It can only tighten the governance policy. `command_seconds` also bounds an attempt."""


class Exercise(Contract):
    """An exercise with all its code read. Its proof depends on no other file."""

    source: str
    topic: str
    where_topic: str
    """As `file:line`."""
    title: str
    statement: str
    hints: tuple[str, ...] = ()
    file: str
    starter: str
    tests: str
    solution: str | None = None
    show_solution: bool = True
    equivalent: tuple[str, ...] = ()
    budget: dict[str, int | float]
    """The fields that the file sets."""
    beside: tuple[str, ...] = ()
    """The files that its statement and its code were read from."""

    @property
    def program(self) -> Program:
        """What a learner is given, before the solution has shown which tests to expect."""
        seconds = self.budget.get("command_seconds", ATTEMPT_SECONDS)
        return Program(file=self.file, starter=self.starter, tests=self.tests, seconds=seconds)


class _Keys(Typed):
    model_config = ConfigDict(extra="allow")


def is_exercise(text: str, name: str) -> bool:
    """Whether a file has more keys of an exercise than of a code task."""
    keys = set(load(_Keys, text, name).value.model_extra or ())
    ours = keys & {"statement", "starter", "tests", "solution", "hints"}
    return len(ours) > len(keys & {"repo", "verify", "write", "commands"})


def read_exercise(text: str, name: str, folder: Path) -> Exercise:
    """Read and check an exercise, without running it. `folder` is the one that holds its file."""
    loaded = load(ExerciseFile, text, name)
    given = loaded.value
    if given.statement and given.goal:
        raise loaded.error(("goal",), "this is another name for statement; keep one of the two")
    if not (statement := given.statement or given.goal):
        raise loaded.error(("statement",), "it is missing; say what the learner is to write")
    key = "statement" if given.statement else "goal"
    code = (one.strip() for one in (given.starter, given.tests, given.solution or ""))
    beside = [one for one in code if _CODE_FILE.fullmatch(one)]
    if _TEXT_FILE.fullmatch(statement):
        beside.append(statement)
        if not (statement := _beside(loaded, key, statement, folder).strip()):
            raise loaded.error((key,), "that file is empty")
    elif statement[-1] not in ".?!" and f": {statement} #" in text:
        raise loaded.error(
            (key,), "YAML drops all from the # on; put single quotes around the text"
        )
    starter, tests = (_listing(loaded, key, text, folder) for key in ("starter", "tests"))
    solution = _listing(loaded, "solution", text, folder) if given.solution else None
    file = handed_in(tests, starter, given.file, loaded.where("file"))
    check_tests(tests)
    if solution:
        check_names(tests, solution, file)
    words = re.sub(r"[-_]+", " ", Path(name).stem)
    return Exercise(
        source=name,
        topic=given.topic,
        where_topic=loaded.where("topic"),
        title=given.title or words[:1].upper() + words[1:],
        statement=statement,
        hints=given.hints,
        file=file,
        starter=starter.text,
        tests=tests.text,
        solution=solution.text if solution else None,
        show_solution=given.show_solution,
        equivalent=tuple(mark.strip("[]").lower() for mark in given.equivalent),
        budget=given.budget.model_dump(exclude_unset=True),
        beside=tuple(one.replace("\\", "/") for one in beside),
    )


def _listing(loaded: Loaded[ExerciseFile], key: str, text: str, folder: Path) -> Listing:
    value: str = getattr(loaded.value, key)
    if _CODE_FILE.fullmatch(value.strip()):
        file = value.strip().replace("\\", "/")
        if file.lower().endswith(".ipynb"):
            raise loaded.error((key,), "a notebook can't be used; put the code in a .py file")
        shown = (Path(loaded.name).parent / file).as_posix()
        return Listing.read(key, _beside(loaded, key, file, folder), shown)
    if len(value) > LONGEST_CODE:
        raise loaded.error((key,), f"it may have {LONGEST_CODE:,} characters at most")
    line = loaded.lines[(key,)]
    is_block = re.search(r":\s*\|[-+\d]*\s*(#.*)?$", text.split("\n")[line - 1])
    return Listing.read(key, value, loaded.name, line, is_block=bool(is_block))


def _beside(loaded: Loaded[ExerciseFile], key: str, file: str, folder: Path) -> str:
    file = file.replace("\\", "/")
    path, home = folder / file, Path(loaded.name).parent
    if len(file) > 200 or "\0" in file:
        raise loaded.error((key,), "this is neither code nor the name of a file")
    if not path.parent.resolve().is_relative_to(folder.resolve()):
        raise loaded.error((key,), f"{file} should lie in {home.as_posix()}/ or a folder within it")
    if not path.is_file():
        near = (str(Path(file).parent / one.name) for one in sorted(path.parent.glob("*.*")))
        hint = suggest(file, (one for one in near if not one.endswith((".yaml", ".yml"))))
        raise loaded.error((key,), f"there is no file {(home / file).as_posix()}.{hint}")
    if path.stat().st_size > LONGEST_CODE:
        raise loaded.error((key,), f"{file} may have {LONGEST_CODE:,} bytes at most")
    return decode(path.read_bytes(), (home / file).as_posix())
