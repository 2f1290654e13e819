"""The web app's scripts, styles, templates and words."""

import tomllib
from functools import cache, lru_cache
from typing import Any

from jinja2 import FileSystemLoader, Template

from coursemake.core import files
from coursemake.core.text import primary
from coursemake.publish import pages

_FOLDER = files.resource("host/web")
_SITE = files.resource("publish/templates/site")
BUNDLES = {
    "app.js": (
        "dom.js", "store.js", "api.js", "outbox.js", "bar.js", "voice.js", "turns.js",
        "feedback.js", "conversation.js", "panel.js", "marking.js", "coding.js", "rating.js",
        "charts.js", "review.js", "progress.js", "learner.js", "teacher.js", "terms.js",
        "graph.js", "inspector.js", "cascade.js", "cascades.js", "proposal.js", "focus.js",
        "gates.js", "coach.js", "main.js",
    ),
    "app.css": ("app.css", "tutor.css", "views.css", "cascade.css", "coach.css"),
    "worker.js": ("store.js", "worker.js"),
}  # fmt: skip
_SHARED = ("check", "reveal", "close", "right", "wrong", "answer", "belief")
"""The words of the site that the app uses too."""


@cache
def bundle(name: str) -> str:
    """A script or a style sheet. A script has a scope of its own, apart from the site's."""
    joined = "\n".join((_FOLDER / "static" / part).read_text("utf-8") for part in BUNDLES[name])
    return f'"use strict";\n{{\n{joined}}}\n' if name.endswith(".js") else joined


@cache
def version() -> str:
    """It changes with anything that the app adds to a page."""
    kinds = (".py", ".js", ".css", ".html", ".toml")
    found = sorted(path for path in _FOLDER.rglob("*") if path.suffix in kinds)
    return files.digest([path.read_text("utf-8") for path in (*found, _SITE / "frame.html")])[:20]


def words(language: str) -> dict[str, Any]:
    """The app's words for a language code. They are English if the language has none."""
    known = {path.stem: path for path in (_FOLDER / "words").glob("*.toml")}
    own = tomllib.loads(known.get(primary(language), known["en"]).read_text("utf-8"))
    return own | {name: pages.words(language)[name] for name in _SHARED}


@lru_cache(maxsize=64)
def template(name: str, language: str) -> Template:
    """A template that may extend the site's, with the app's words as `app`."""
    loader = FileSystemLoader([_FOLDER / "templates", _SITE])
    environment = pages.environment(_SITE, language).overlay(loader=loader, cache_size=0)
    return environment.get_template(name, globals={"app": words(language)})
