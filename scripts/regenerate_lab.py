"""Make a course's benchmark and evolution reports from nothing, twice, and compare their bytes."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCES = ("topics", "tasks", "policies", "domains", "prompts", "signoffs", "replies")
REPORTS = [f"{kind}.{end}" for kind in ("bench", "evolution") for end in ("json", "md", "html")]


def regenerated(course: Path, copy: Path, hash_seed: int) -> dict[str, bytes]:
    """Every file of the lab, made in a copy of the course's sources."""
    copy.mkdir(parents=True)
    shutil.copy(course / "course.yaml", copy)
    for name in SOURCES:
        if (course / name).is_dir():
            shutil.copytree(course / name, copy / name)
    env = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    for command in ("bench", "evolve"):
        program = [Path(sys.executable).with_name("coursemake"), "-C", copy, command]
        if subprocess.run(program, env=env, stdout=subprocess.DEVNULL).returncode:
            sys.exit(f"coursemake {command} failed")
    lab = copy / "build/lab"
    return {str(one.relative_to(lab)): one.read_bytes() for one in lab.rglob("*") if one.is_file()}


def main() -> None:
    """The two copies differ in their path, their time and the order of their sets."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", type=Path, nargs="?", default=Path())
    course = parser.parse_args().course.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        first, second = (
            regenerated(course, Path(scratch, place, course.name), seed)
            for seed, place in enumerate(("first", "second/deeper"), 1)
        )
    names = sorted({*first, *second, *REPORTS})
    if differing := [one for one in names if one not in first or first[one] != second.get(one)]:
        sys.exit("\n  ".join(["These are missing or differ between two runs:", *differing]))
    print(f"All {len(names)} files of build/lab are the same, byte for byte.")


if __name__ == "__main__":
    main()
