"""A real Taskwarrior with a list of its own."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Tasks:
    rc: Path
    data: Path

    def run(self, *words):
        command = ["task", "rc.confirmation=off", "rc.verbose=nothing", *words]
        ran = subprocess.run(command, input="", capture_output=True, text=True, check=True)
        return ran.stdout

    def add(self, *words):
        """Add a task as a person would, and give its UUID."""
        self.run("add", *words)
        return self.run("+LATEST", "_uuids").strip()

    def export(self):
        """Every task, whatever its status."""
        return json.loads(self.run("export"))


def taskwarrior(tmp_path, monkeypatch):
    """An empty list, which `task` uses for the rest of the test."""
    folder = tmp_path / "taskwarrior"
    tasks = Tasks(folder / "taskrc", folder / "data")
    tasks.data.mkdir(parents=True)
    tasks.rc.touch()
    monkeypatch.setenv("TASKRC", str(tasks.rc))
    monkeypatch.setenv("TASKDATA", str(tasks.data))
    return tasks
