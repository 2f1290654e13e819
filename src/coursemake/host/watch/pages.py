"""The built files as a browser gets them. Nothing is added to them on the disk."""

import html
import re
from pathlib import Path

from coursemake.core import files
from coursemake.host.headers import POLICY
from coursemake.workflow import targets

_TEACHERS = re.compile(r"teacher/([a-z0-9-]+/(?:plan\.md|checklist\.html))")
_LESSON = re.compile(r"build/site/lessons/([a-z0-9-]+)\.html")
_PLAIN = (
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Coursemake</title>'
    '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
    "style-src 'unsafe-inline'; img-src data:\">"
    '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"></head>'
    '<body><pre style="white-space: pre-wrap; max-width: 100ch; margin: 2em auto">{}</pre>'
)
MISSING = "There is no such page. If a save makes one, it appears here."


def target(address: str) -> str:
    """The file at an address: one of the site, or a plan or a checklist."""
    name = address.removeprefix("/") or "index.html"
    found = _TEACHERS.fullmatch(name)
    return f"build/lessons/{found[1]}" if found else f"build/site/{name}"


def is_page(name: str) -> bool:
    """Whether it gets the script. A player is reloaded with the page that frames it."""
    return name.endswith((".html", "/plan.md")) and not name.startswith("build/site/animations/")


def read(root: Path, name: str) -> bytes | None:
    """A file's content. No hidden file has any, and no name with `..` or a link in it."""
    try:
        path = (root / "build").resolve() / name.removeprefix("build/")
        return path.read_bytes() if "/." not in name and path.resolve() == path else None
    except (OSError, ValueError, RuntimeError):  # A name that no file can have.
        return None


def used(root: Path, name: str, content: bytes | None) -> list[bytes | None]:
    """A page and the files that it loads. An image's name changes with its content."""
    if content is None or not name.startswith("build/site/"):
        return [content]
    names = ["build/site/site.css", "build/site/site.js"]
    if (lesson := _LESSON.fullmatch(name)) and b"<iframe" in content:
        names.append(targets.player(lesson[1]))
    return [content, *(read(root, one) for one in names)]


def version(contents: list[bytes | None]) -> str:
    """It changes when a page must be loaded again."""
    return files.digest(*contents)


def live(root: Path, name: str, content: bytes | None) -> str:
    """A page with the script that reloads it."""
    page = MISSING if content is None else content.decode(errors="replace")
    if content is None or name.endswith(".md"):
        page = _PLAIN.format(html.escape(page))
    topic = lesson[1] if (lesson := _LESSON.fullmatch(name)) else ""
    stamp = version(used(root, name, content))
    added = f'<script src="/watch.js" data-version="{stamp}" data-topic="{topic}" defer></script>'
    return POLICY.sub(_widened, page, count=1).replace("</head>", added + "</head>", 1)


def _widened(policy: re.Match[str]) -> str:
    scripts = "" if "script-src" in policy[0] else "; script-src 'self'"
    return f"{policy[0]}{scripts}; connect-src 'self'"
