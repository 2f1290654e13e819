"""What every page and export says of a coding exercise."""

from base64 import b64encode

from coursemake.core import text
from coursemake.core.exercise import Program
from coursemake.publish import pages

RUN = "python -m pytest"
INSTALL = "python -m pip install pytest"


def tests_file(program: Program) -> str:
    """A name under which pytest finds the tests."""
    return f"test_{program.file}"


def instructions(program: Program, language: str) -> str:
    """How a learner runs the tests, as lesson text."""
    names = (program.file, tests_file(program), RUN, INSTALL)
    return str(pages.words(language)["coding"]["run"]).format(*map(text.code, names))


def download(source: str) -> str:
    """An address that holds a file, so that a page offers it with no request."""
    return f"data:text/x-python;base64,{b64encode(source.encode()).decode()}"
