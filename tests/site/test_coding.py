"""A coding exercise on a lesson's page."""

import subprocess
import sys
from string import Formatter

from exercise_samples import SECRET, SOLUTION, STARTER, TESTS, exercise
from playwright.sync_api import expect
from site_samples import ITEMS, SLOPE, page

from coursemake.lessons.questions.coding import coded
from coursemake.publish.pages import words


def test_the_downloads_run_as_the_page_says(visit, tmp_path):
    shown = visit("lessons/slope.html")
    expect(shown.locator("#coding")).to_contain_text("python -m pytest")
    for link in shown.locator("#coding a[download]").all():
        with shown.expect_download() as got:
            link.click()
        got.value.save_as(tmp_path / got.value.suggested_filename)
    saved = {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()}
    assert saved == {"leap.py": STARTER, "test_leap.py": TESTS}
    (tmp_path / "leap.py").write_text(SOLUTION, "utf-8")
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload"]
    assert b"2 passed" in subprocess.check_output(command, cwd=tmp_path)


def test_hints_come_one_at_a_time_and_then_the_solution_with_no_script(visit):
    coding = visit("lessons/slope.html", java_script_enabled=False).locator("#coding")
    assert coding.locator(".listing").nth(1).inner_text() == STARTER.strip()
    expect(coding.get_by_role("cell")).to_have_text(["1900", "False", "2000", "True"])
    for count, name in enumerate(("Hint 1/2", "Hint 2/2", "Solution"), 1):
        assert SECRET not in coding.inner_text()
        expect(coding.locator(".help > summary:visible")).to_have_count(count)
        coding.get_by_text(name, exact=True).click()
    assert SECRET in coding.inner_text()
    expect(coding.get_by_text("This solution was run")).to_be_visible()


def test_the_quiz_neither_asks_nor_counts_it():
    assert page(SLOPE, [*ITEMS, coded(exercise())]) == page(SLOPE, ITEMS)
    assert 'id="quiz"' not in page(SLOPE, [coded(exercise())])


def test_a_models_solution_is_not_on_the_page():
    shown = page(SLOPE.replace(exercises=[exercise(solved_by="granite-2b")]))
    assert "year % 400" not in shown and "This solution was run" not in shown


def test_every_language_fills_the_same_places():
    def places(language):
        said = words(language)["coding"]
        return {key: {part[1] for part in Formatter().parse(said[key])} - {None} for key in said}

    for language in ("de", "es", "fr", "pt", "ru", "zh"):
        assert places(language) == places("en")
        assert words(language)["coding"]["run"] != words("en")["coding"]["run"]
