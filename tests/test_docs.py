import re
import runpy
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def inline(page):
    tokens = MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))
    return [(tokens[at - 1], one) for at, one in enumerate(tokens) if one.type == "inline"]


def links(page):
    found = (one.attrs for _, line in inline(page) for one in line.children)
    written = (one.get("href") or one.get("src") or "" for one in found)
    for path, _, anchor in (one.partition("#") for one in written if one and ":" not in one):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    titles = (line.content for before, line in inline(page) if before.type == "heading_open")
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_every_page_is_linked_from_another():
    linked = {path for page in PAGES for path, _ in links(page) if path != page}
    assert set(PAGES[1:]) - linked == set()


def test_the_command_reference_is_current():
    page = runpy.run_path(str(ROOT / "scripts/write_commands.py"))["page"]()
    assert (ROOT / "docs/commands.md").read_text("utf-8") == page, "run `nox -s schemas`"
