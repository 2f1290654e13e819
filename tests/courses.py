"""A course in a temporary folder, and the command line run on it."""

import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
import yaml

from coursemake.cli.main import main
from coursemake.workflow.run import LOG

CHECKOUT = Path(__file__).parent.parent
PROGRAMS = Path(sys.executable).parent
REVISING = "This lesson is being revised"
TIDES = """\
# Tides

A **tide** is the regular rise and fall of the sea along a coast.

A **spring tide** is a tide with the widest range of the month.

A **neap tide** is a tide with the narrowest range of the month.
"""
WAVES = """\
# Waves

A **wave** is a disturbance that carries energy through water.

A **crest** is the highest point of a wave.
"""
FALSE = "claims:\n  - text: Doubling changes nothing.\n    equal: [2*x, x]\n"
NOTES = {"topics/tides.md": TIDES, "topics/waves.md": WAVES}


class Done(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Folder:
    """A course at `parent/sea`. The name is fixed, since it is the course's default title."""

    def __init__(self, parent, files=NOTES):
        self.root = Path(parent).resolve() / "sea"
        self.root.mkdir(parents=True, exist_ok=True)
        self.environment = {"XDG_CACHE_HOME": str(self.root.parent / "cache"), "LOGNAME": "ada"}
        for name, content in files.items():
            self.write(name, content)

    def __truediv__(self, name):
        return self.root / name

    def write(self, name, content):
        """Write bytes, text, or anything else as YAML."""
        if not isinstance(content, str | bytes):
            content = yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=500)
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def run(self, *arguments, typed=""):
        """Run `coursemake` in this process."""
        out, err = io.StringIO(), io.StringIO()
        handler = signal.getsignal(signal.SIGTERM)
        with (
            mock.patch.object(sys, "argv", ["", "-C", str(self.root), *map(str, arguments)]),
            mock.patch.object(sys, "stdin", io.StringIO(typed)),
            mock.patch.dict(os.environ, self.environment),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as stop,
        ):
            main()
        signal.signal(signal.SIGTERM, handler)  # Snakemake leaves its own.
        assert "Traceback" not in err.getvalue()
        return Done(stop.value.code, out.getvalue(), err.getvalue())

    def build(self, *targets, code=0):
        done = self.run("build", *targets, "--json")
        assert done.code == code, done.err
        return done

    def start(self, program, *arguments, **environment):
        """Start a program of this environment in the course's folder."""
        return subprocess.Popen(
            [PROGRAMS / program, *map(str, arguments)],
            cwd=self.root,
            env=os.environ | self.environment | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def call(self, program, *arguments, **environment):
        return finish(self.start(program, *arguments, **environment))

    def ran(self):
        """The rule and topic of each job of the last `coursemake` command."""
        jobs = re.findall(r"^(?:local)?rule (\w+):\n((?: .*\n)+)", self.read(LOG), re.MULTILINE)
        return {
            (rule, "".join(re.findall(r"wildcards: topic=(\S+)", details)))
            for rule, details in jobs
            if rule != "all"
        }

    def claims(self, topic):
        return json.loads(self.read(f"build/lessons/{topic}/checklist.json"))["claims"]

    def page(self, topic):
        return self.read(f"build/site/lessons/{topic}.html")

    def for_learners(self):
        """The content of every file that a learner may get."""
        names = ("quiz.json", "cards.json", "map.mmd", "map.svg")
        return {
            name: content.decode(errors="replace")
            for name, content in tree(self.root / "build").items()
            if content and (name.startswith("site/") or name.endswith(names))
        }

    def showing(self, words):
        """The learners' files that hold these words."""
        return [name for name, text in self.for_learners().items() if words.lower() in text.lower()]

    def assert_equals_a_clean_build(self):
        """Returns how the clean build went."""
        with tempfile.TemporaryDirectory() as scratch:
            clean = Folder(scratch, {})
            ignore = shutil.ignore_patterns("build", ".snakemake")
            shutil.copytree(self.root, clean.root, ignore=ignore, dirs_exist_ok=True)
            done = clean.run("build", "--json")
            ours, theirs = tree(self.root / "build"), tree(clean.root / "build")
        assert "site/index.html" in theirs, done.err
        assert ours.keys() == theirs.keys()
        assert [name for name in ours if ours[name] != theirs[name]] == []
        return done


def finish(process):
    try:
        out, err = process.communicate(timeout=120)
    finally:
        process.kill()
    return Done(process.returncode, out, err)


def tree(root):
    """The bytes of each file under a folder, and None for each folder."""
    return {
        path.relative_to(root).as_posix(): path.read_bytes() if path.is_file() else None
        for path in sorted(root.rglob("*"))
    }


def picture(label):
    return f'<svg xmlns="http://www.w3.org/2000/svg"><text>{label}</text></svg>'
