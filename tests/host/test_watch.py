"""`coursemake watch`, as a process, with a browser on it."""

import signal
import socket

import pytest
from browsers import browser  # noqa: F401
from courses import FALSE, NOTES, REVISING, TIDES, Folder
from playwright.sync_api import expect
from watches import ADDED, SECONDS, watching

LONG = TIDES + "".join(f"\nThe sea was high on day {day}.\n" for day in range(80))
MS = {"timeout": SECONDS * 1000}


def opened(browser, watch, address):  # noqa: F811
    page = browser.new_page()
    page.set_default_timeout(SECONDS * 1000)
    page.goto(watch.url + address)
    return page


def settle(page):
    page.wait_for_load_state()
    page.wait_for_selector("iframe[style]", state="attached")  # The player has told its height.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def scroll(page, top):
    settle(page)
    page.evaluate(f"scrollTo(0, {top})")


def assert_at(page, top):
    settle(page)
    assert page.evaluate("scrollY") == top


def test_a_save_reloads_the_page_and_a_failure_shows_on_it(tmp_path, browser):  # noqa: F811
    course = Folder(tmp_path, {"topics/tides.md": LONG})
    with watching(course) as watch:
        page = opened(browser, watch, "/lessons/tides.html")  # It waits for the first build.
        expect(page.locator("h1")).to_have_text("Tides")
        scroll(page, 900)
        with page.expect_event("load"):
            course.write("topics/tides.md", LONG + ADDED)
        assert ADDED.strip() in page.text_content("main")
        assert_at(page, 900)
        assert "watch.js" not in course.page("tides")

        course.write("course.yaml", "<b>minutes</b>: 20\n")
        expect(page.locator("#watch-failures")).to_contain_text("course.yaml:1", **MS)
        expect(page.locator("#watch-failures")).to_contain_text("<b>minutes</b>")
        (course / "course.yaml").unlink()
        expect(page.locator("#watch-failures")).to_be_hidden(**MS)

        assert watch.get("/", headers={"Host": "example.test"}).status_code == 403
        (course / "build/site/link.html").symlink_to(course / "topics/tides.md")
        for address in ("/%2e%2e/outline.json", "/teacher/tides/lesson.json", "/link.html", "/%00"):
            assert watch.get(address).status_code == 404, address
        watch.process.send_signal(signal.SIGINT)
        assert watch.process.wait(SECONDS) == 0


def test_a_port_in_use_and_a_folder_that_is_no_course_are_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = Folder(tmp_path).run("watch", "--port", taken.getsockname()[1])
    assert (done.code, "is in use" in done.err) == (2, True)
    done = Folder(tmp_path / "empty", {}).run("watch", "--port", 0)
    assert (done.code, "is not a course" in done.err) == (2, True)


@pytest.mark.slow
def test_a_gate_fails_on_the_page_and_no_other_page_reloads(tmp_path, browser):  # noqa: F811
    course = Folder(tmp_path, NOTES | {"topics/tides.md": LONG})
    with watching(course) as watch:
        assert watch.line() | {"seconds": 0, "jobs": 0} == {
            "event": "ready", "url": watch.url, "ok": True, "saved": [], "jobs": 0, "seconds": 0,
            "failures": [],
        }  # fmt: skip
        tides, waves, checklist, plan = (
            opened(browser, watch, address)
            for address in (
                "/lessons/tides.html", "/lessons/waves.html", "/teacher/tides/checklist.html",
                "/teacher/tides/plan.md",
            )
        )  # fmt: skip
        scroll(tides, 900)
        waves.evaluate("window.kept = true")

        course.write("topics/tides.yaml", FALSE)
        told = watch.line()
        assert (told["ok"], told["saved"]) == (False, ["topics/tides.yaml"])
        expect(tides.locator("main")).to_contain_text(REVISING, **MS)
        for page in (tides, waves, checklist, plan):
            expect(page.locator("#watch-failures")).to_contain_text(told["failures"][0], **MS)
        assert "Doubling changes nothing" in told["failures"][0]

        course.write("topics/tides.yaml", "weight: 1\nclames: []\n")
        expect(tides.locator("#watch-failures")).to_contain_text("tides.yaml:2", **MS)
        assert not watch.line()["ok"]

        (course / "topics/tides.yaml").unlink()
        assert watch.line()["ok"]
        expect(tides.locator("main")).to_contain_text("day 79", **MS)
        expect(waves.locator("#watch-failures")).to_be_hidden(**MS)
        expect(plan.locator("pre")).to_contain_text("Tides", **MS)
        assert_at(tides, 900)
        assert waves.evaluate("window.kept")
