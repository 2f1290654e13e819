from pathlib import Path

import pytest
from browsers import browser  # noqa: F401
from site_samples import write_site
from teaching import sample, teach  # noqa: F401


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"))


@pytest.fixture
def visit(browser, site):  # noqa: F811
    """Opens a page. Any script error, policy violation or network request fails the test."""
    contexts, faults = [], []

    def visit(name, width=1400, before=lambda page: None, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 900}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith("file://") or faults.append(sent.url))
        before(page)
        page.goto((site / name).as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def watch(visit, tmp_path):
    """Opens a page of an animation, with `probe` in it. It may ask for no other file.

    Given the `page` of an earlier one, it takes that one's place, which is cheaper.
    """
    path, sent = tmp_path / "animation.html", []

    def probe(page):
        page.on("request", lambda request: request.url == path.as_uri() or sent.append(request.url))
        page.add_init_script(path=Path(__file__).with_name("scene_probe.js"))

    def watch(html, page=None, **options):
        path.write_text(html, "utf-8")
        if page is None:
            return visit(path, before=probe, **options)
        page.goto(path.as_uri())
        return page

    yield watch
    assert sent == []
