"""What `coursemake watch` rebuilds, and in which order."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import authors
import psutil
import pytest
from courses import TIDES, WAVES, Folder, picture
from filelock import FileLock
from provider import serving
from watches import ADDED, watching


@pytest.mark.slow
def test_it_sees_all_that_a_build_reads_and_nothing_else(tmp_path):
    outside = Folder(tmp_path / "outside", {"waves.md": WAVES + "\n![A crest](crest.svg)\n"})
    settings = {"topics": [str(outside.root)]}
    course = Folder(tmp_path, {"topics/tides.md": TIDES, "course.yaml": settings})
    with watching(course) as watch:
        assert watch.line()["ok"]
        for name in ("topics/.tides.md.swp", "topics/tides.md~", "topics/4913", "log.txt",
                     "state/traces/a.jsonl", "replies/a.json", "build/notes.md"):  # fmt: skip
            course.write(name, "scratch")
        (course / "build/notes.md").unlink()
        watch.assert_quiet()
        with FileLock(course / ".snakemake/coursemake/lock", blocking=False):
            pass

        course.write("topics/tides.md.tmp", TIDES + ADDED)
        (course / "topics/tides.md.tmp").replace(course / "topics/tides.md")
        watch.until("/lessons/tides.html", ADDED.strip())
        outside.write("crest.svg", picture("crest"))
        watch.until("/lessons/waves.html", "../media/")
        course.write("topics/deep/down/reefs.md", "# Reefs\n\nA **reef** is a ridge of coral.\n")
        watch.until("/", "Reefs")
        shutil.rmtree(course / "topics/deep")
        course.write("topics/deep/down/reefs.md", "# Atolls\n\nAn **atoll** is a ring of coral.\n")
        watch.until("/", "Atolls")
        (course / "topics/deep/down/reefs.md").rename(course / "topics/deep/down/atolls.md")
        watch.until("/lessons/deep-down-atolls.html", "ring of coral")
        assert watch.get("/lessons/deep-down-reefs.html").status_code == 404

        for name in (
            "signoffs/tides.yaml",
            "policies/teaching.yaml",
            "tasks/a.yaml",
            "rules/a.smk",
        ):
            course.write(name, "rule [broken\n")
            while not any(name in failure for failure in watch.line()["failures"]):
                pass
            shutil.rmtree((course / name).parent)
            watch.until("/", "Tides")

        shutil.rmtree(course / "build")
        assert watch.get("/lessons/tides.html").is_success
        watch.until("/", "Tides")
        watch.assert_quiet()
    course.assert_equals_a_clean_build()


@pytest.mark.slow
def test_a_save_or_a_request_goes_ahead_of_a_long_rebuild(tmp_path):
    notes = {
        f"topics/sea-{number}.md": TIDES.replace("Tides", f"Sea {number}") for number in range(60)
    }
    course = Folder(tmp_path, notes)

    def made():
        return len(list(course.root.glob("build/site/lessons/*.html")))

    with watching(course) as watch:
        while not any(course.root.glob("build/lessons/*/quiz.json")):
            time.sleep(0.05)
        with ThreadPoolExecutor() as pool:
            pages = list(pool.map(watch.get, ["/lessons/sea-58.html", "/site.css"]))
        assert [page.status_code for page in pages] == [200, 200]
        course.write("topics/sea-7.md", notes["topics/sea-7.md"] + ADDED)
        while ADDED.strip() not in watch.get("/lessons/sea-7.html").text:
            time.sleep(0.05)
        assert made() < 50
        assert watch.line()["saved"] == ["topics/sea-7.md"]
        assert made() == 60
    course.assert_equals_a_clean_build()


@pytest.mark.slow
def test_a_save_asks_no_model_and_a_build_beside_it_does(tmp_path):
    exercise = {
        "topic": "air", "title": "Double", "statement": "Write `double(x)`.",
        "starter": "def double(x): ...\n",
        "tests": "from twice import double\n\ndef test_it():\n    assert double(2) == 4\n",
    }  # fmt: skip
    files = authors.course()
    files["course.yaml"]["models"]["coder"] = "openai/coder"
    course = Folder(tmp_path, files | {"tasks/double.yaml": exercise})
    with serving(authors.answer) as server:
        course.environment |= server.environment
        with watching(course) as watch:
            failures = watch.line()["failures"]
            assert [failure for failure in failures if "asks no model" in failure][1:], failures
            traces = set(course.root.glob("state/traces/*"))
            course.write("topics/air.md", authors.AIR + "\nCold air sinks.\n")
            assert not watch.line()["ok"]
            assert "Cold air sinks." in watch.get("/lessons/air.html").text
            assert (server.requests, set(course.root.glob("state/traces/*"))) == ([], traces)

            shutil.rmtree(course / "tasks")
            assert course.call("coursemake", "build").code == 0
            assert server.requests
            watch.until("/lessons/air.html", "Cold air sinks.")
            watch.assert_quiet()


@pytest.mark.slow
def test_memory_stays_level(tmp_path):
    course, sizes = Folder(tmp_path, {"topics/tides.md": TIDES}), []
    with watching(course) as watch:
        for day in range(31):
            assert watch.line()["ok"]
            sizes.append(psutil.Process(watch.process.pid).memory_info().rss)
            course.write("topics/tides.md", f"{TIDES}\nThe sea was high on day {day}.\n")
    assert sizes[30] - sizes[10] < 8_000_000  # A workflow that is kept takes 1.5 MB.


@pytest.mark.slow
def test_an_export_is_made_again_once_the_saves_pause(tmp_path):
    course = Folder(tmp_path, {"topics/tides.md": TIDES})
    assert course.run("export", "gift").code == 0
    with watching(course) as watch:
        watch.line()
        course.write("topics/tides.md", TIDES.replace("a coast", "a shore"))
        assert watch.line()["saved"] == ["topics/tides.md"]
        assert "shore" not in course.read("build/exports/course.gift")
        assert watch.line()["saved"] == []
        assert "shore" in course.read("build/exports/course.gift")
        watch.assert_quiet()
