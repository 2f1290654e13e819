"""The built site, as the host serves it. A page is the same for everyone, so it can be kept."""

import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from coursemake.core import files
from coursemake.host.headers import POLICY
from coursemake.host.web import assets
from coursemake.publish import pages
from coursemake.tutor import posing
from coursemake.tutor.catalogue import Catalogue, UnavailableError
from coursemake.tutor.record import UnknownError

MOST_MEDIA = 50_000_000
"""The bytes of pictures that a device keeps."""
_LANGUAGE = re.compile(r'<html lang="([^"]*)"')


@lru_cache(maxsize=20_000)
def _digest(path: Path, *_stat: int) -> str:
    return files.digest(path.read_bytes())


def _hosted(policy: re.Match[str]) -> str:
    return policy[0].replace(" file:", "") + "; connect-src 'self'; manifest-src 'self'"


class Site:
    """It reads `build/site` for each request, so it follows a rebuild."""

    PAGES = ("review", "progress")
    """The app's own pages for learners."""

    def __init__(self, root: Path) -> None:
        self.folder, self.catalogue = (root / "build/site").resolve(), Catalogue(root)

    def _files(self) -> list[Path]:
        found = (path for path in self.folder.rglob("*") if not path.name.startswith("."))
        return sorted(path for path in found if path.is_file() and not path.is_symlink())

    def find(self, name: str) -> Path:
        """A file of the site, and never one outside it."""
        if not (self.folder / "index.html").is_file():
            raise UnavailableError("the site is not built; run `coursemake build`")
        try:
            path = (self.folder / name).resolve()
            if path.is_relative_to(self.folder) and path.is_file():
                return path
        except (OSError, ValueError):  # A name that no file can have.
            pass
        raise UnknownError("there is no such page")

    def is_framed(self, path: Path) -> bool:
        """Whether a file is a page with the site's bar. An animation's player is not."""
        return path.suffix == ".html" and path.parent in (self.folder, self.folder / "lessons")

    def stamp(self) -> str:
        """It changes with the app's own pages."""
        outline = self.catalogue.outline
        return files.digest(assets.version(), outline.title, outline.language)[:20]

    def version(self, path: Path) -> str:
        """It changes with what is served for a file."""
        stat = path.stat()
        content = _digest(path, stat.st_ino, stat.st_mtime_ns, stat.st_size)
        return files.digest(content, assets.version() if self.is_framed(path) else "")[:20]

    def offline(self) -> dict[str, str]:
        """The address and version of all that a device keeps, the most needed first."""
        kept = dict.fromkeys(("/app/app.js", "/app/app.css"), assets.version())
        kept |= {f"/app/{name}": self.stamp() for name in self.PAGES}
        media, room = self.folder / "media", MOST_MEDIA
        order = {self.folder: 0, self.folder / "lessons": 1, media: 3}
        for path in sorted(self._files(), key=lambda path: order.get(path.parent, 2)):
            size = path.stat().st_size if path.is_relative_to(media) else 0
            if size <= room:
                room -= size
                kept["/" + quote(path.relative_to(self.folder).as_posix())] = self.version(path)
        return kept

    def questions(self, topic: str) -> dict[str, list[str]]:
        """A digest of each version of each question, by which a changed one is known."""
        material = self.catalogue.material(topic)
        return {id: list(map(posing.digest, material.versions(id))) for id in material.items}

    def page(self, path: Path) -> str:
        """A page of the site, with the app added."""
        page = path.read_text("utf-8")
        if path.parent != self.folder and self.catalogue.ready(path.stem):
            return self._with_app(page, "lesson", path.stem)
        return self._with_app(page, "site")

    def own_page(self, name: str) -> str:
        """One of the app's own pages, in the site's frame."""
        outline = self.catalogue.outline
        page = assets.template("page.html", outline.language).render(
            **pages.attributes(outline.language), root="/", course=outline.title, view=name
        )
        return self._with_app(page, name)

    def _with_app(self, page: str, view: str, topic: str = "") -> str:
        language = found[1] if (found := _LANGUAGE.search(page)) else "en"
        questions = self.questions(topic) if topic else {}
        added = assets.template("head.html", language).render(
            view=view, topic=topic, questions=questions
        )
        return POLICY.sub(_hosted, page, count=1).replace("</head>", added + "</head>", 1)
