import pytest
from axe_playwright_python.sync_playwright import Axe
from draft_samples import CHECKLIST

from coursemake.publish.checklist_page import checklist_page


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 320)])
def test_the_page_fits_passes_axe_and_prints_what_is_folded(visit, tmp_path, scheme, width):
    path = tmp_path / "checklist.html"
    path.write_text(checklist_page(CHECKLIST), "utf-8")
    page = visit(path, width, color_scheme=scheme)
    claim, passage = (side.bounding_box() for side in page.locator("#disputed .sides > *").all())
    assert (claim["y"] == passage["y"]) == (width > 320)
    quoted = page.locator("#quoted .line")
    assert not quoted.is_visible()
    page.emulate_media(media="print")
    assert quoted.is_visible()
    page.emulate_media(media="screen")
    for summary in page.locator("summary").all():
        summary.click()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert Axe().run(page, options={"preload": False}).response["violations"] == []
