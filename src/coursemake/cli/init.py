"""`init`: start a course."""

import json as jsonlib
import os
import shlex
import uuid
from pathlib import Path
from typing import Annotated

import typer

from coursemake.cli.context import Json, answer, from_here, options
from coursemake.core.errors import InputError

_ADDED = "Wrote {}. In the repository's Settings, set Pages > Source to GitHub Actions."
_KEPT = "{} is there already, and was left as it is."


def init(
    directory: Annotated[
        Path, typer.Argument(metavar="DIR", help="The new course's folder.")
    ] = Path(),
    notes: Annotated[
        Path | None,
        typer.Option("--from", metavar="NOTES", help="A folder of notes, which is only ever read."),
    ] = None,
    references: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="BOOK", help="A folder or a file to check the notes against. Repeat for more."
        ),
    ] = None,
    ci: Annotated[
        bool,
        typer.Option("--ci", help="Add a GitHub workflow that gates and publishes the course."),
    ] = False,
    source: Annotated[
        str, typer.Option(metavar="URL", help="With --ci, Coursemake's git URL or path.")
    ] = "",
    json: Json = False,
) -> None:
    """Start a course, on notes that stay where they are."""
    import yaml
    from slugify import slugify

    from coursemake.core.contract import schema
    from coursemake.core.files import shipped, write
    from coursemake.lessons.overlay import Overlay
    from coursemake.workflow.course import POLICY
    from coursemake.workflow.discovery import notes_folder, reference_path
    from coursemake.workflow.naming import readable
    from coursemake.workflow.settings import Settings

    root = (options.root / directory).resolve()
    if source and not ci:
        raise InputError("--source goes with --ci")
    if ci and (root / "course.yaml").exists() and not (notes or references):
        _add_ci(root, source)
        return
    folder = notes_folder(root, options.root, str(notes), "--from") if notes else None
    books = [
        reference_path(root, options.root, str(one), "--references") for one in references or ()
    ]
    if folder and root.is_relative_to(folder):
        raise InputError(
            f"{directory} is inside the notes, which are never written to; choose another"
        )
    if root.is_file() or (root / "course.yaml").exists():
        raise InputError(f"{directory} is already {'a file' if root.is_file() else 'a course'}")
    name = (folder if folder and folder.name.lower() != "notes" else root).name
    settings: dict[str, object] = {
        "format": 1,
        "id": f"{slugify(name) or 'course'}-{uuid.uuid4().hex[:6]}",
    }
    settings |= {"title": readable(name), "minutes": Settings().minutes}
    if folder:
        settings["topics"] = [_from(root, folder)]
    if books:
        settings["references"] = [_from(root, book) for book in books]
    editor = {"schemas/overlay.schema.json": ["topics/**/*.yaml"]}
    contents = {
        "course.yaml": "# yaml-language-server: $schema=schemas/course.schema.json\n"
        + yaml.safe_dump(settings, sort_keys=False, allow_unicode=True),
        POLICY: shipped(POLICY).read_text("utf-8"),
        "schemas/course.schema.json": jsonlib.dumps(schema(Settings), indent=1),
        "schemas/overlay.schema.json": jsonlib.dumps(schema(Overlay), indent=1),
        ".vscode/settings.json": jsonlib.dumps({"yaml.schemas": editor}, indent=1),
        ".gitignore": "build/\nstate/\n.snakemake/\n",
    }
    advice: list[str] = []
    if ci:
        from coursemake.workflow.release.ci import FILE, workflow

        needed = filter(None, (folder, *books))
        contents[FILE], advice = workflow(root, options.root, source, needed)
        advice = [_KEPT.format(FILE)] if (root / FILE).exists() else [_ADDED.format(FILE), *advice]
    (root / "topics").mkdir(parents=True, exist_ok=True)
    made = [path for path in contents if not (root / path).exists()]
    # A folder counts as a course once it has course.yaml, so a full disk must not stop the rest.
    for path in sorted(made, key=lambda name: name == "course.yaml"):
        write(root / path, contents[path])
    first = (
        f"It reads the notes in {folder}." if folder else f"Put your notes in {root / 'topics'}."
    )
    command = shlex.join(["coursemake", "-C", from_here(root), "build"])
    told = f"Made a course in {root}. {first}\nBuild it with: {command}"
    answer({"course": str(root), "files": made, "advice": advice}, "\n".join([told, *advice]))


def _add_ci(root: Path, source: str) -> None:
    from coursemake.core.files import write
    from coursemake.core.typed import load
    from coursemake.workflow.discovery import reference_path
    from coursemake.workflow.release.ci import FILE, workflow
    from coursemake.workflow.settings import Settings, typed_text

    settings = load(Settings, typed_text(root / "course.yaml", "course.yaml"), "course.yaml").value
    named = (*settings.topics, *settings.references)
    needed = (reference_path(root, root, one, "course.yaml") for one in named)
    text, advice = workflow(root, options.root, source, needed)
    if os.path.lexists(root / FILE):
        made, advice = [], [_KEPT.format(FILE)]
    else:
        write(root / FILE, text)
        made, advice = [FILE], [_ADDED.format(FILE), *advice]
    answer({"course": str(root), "files": made, "advice": advice}, "\n".join(advice))


def _from(root: Path, path: Path) -> str:
    """A relative path, unless the two share no folder."""
    near = len(Path(os.path.commonpath([root, path])).parts) > 1
    return os.path.relpath(path, root) if near else str(path)
