"""Time `coursemake watch` from a save to the reloaded page, in Chromium.

It runs on a course that is already built, and puts the notes back when it is done.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from coursemake.workflow.session import session

PATIENCE_MS = 600_000
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@contextmanager
def browser_page(url: str) -> Iterator[Page]:
    """A page of the system's Chromium."""
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)
        yield page


def save_to_page(page: Page, notes: Path, sentence: str) -> float:
    """Append a sentence to the notes. Returns the seconds until the page has loaded with it."""
    began = time.perf_counter()
    with page.expect_event("load"), notes.open("a", encoding="utf-8") as file:
        file.write(f"\n\n{sentence}\n")
    while sentence not in page.text_content("body"):
        page.wait_for_event("load")
    return time.perf_counter() - began


def usual_topic(root: Path) -> tuple[str, Path]:
    """The id and the file of the Markdown topic of median length."""
    with session(root) as course:
        named = [course.references.topic(topic) for topic in course.topics]
    whole = [(one.id, one.document.path) for one in named if one.part and not one.part["part"]]
    found = sorted((path.stat().st_size, id, path) for id, path in whole if path.suffix == ".md")
    return found[len(found) // 2][1:]


def watch_seconds(root: Path, saves: int = 5, *, settle: bool = True) -> list[float]:
    """The seconds from each save of one topic until its reloaded page shows the new sentence.

    With `settle`, a save waits for the whole of the last rebuild. Without, it comes a second
    after the reload, when the rest of the course is being made.
    """
    root = root.resolve()
    topic, notes = usual_topic(root)
    original, seconds = notes.read_bytes(), []
    command = [sys.executable, "-m", "coursemake.cli", "-C", root, "watch", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watch:
        try:
            url = json.loads(watch.stdout.readline())["url"]
            with browser_page(f"{url}/lessons/{topic}.html") as page:
                for number in range(saves):
                    page.wait_for_timeout(1000)
                    sentence = f"This sentence was added in save number {number + 1}."
                    seconds.append(save_to_page(page, notes, sentence))
                    if settle:
                        watch.stdout.readline()
        finally:
            watch.terminate()
            watch.wait()
            notes.write_bytes(original)
    return seconds


def main() -> None:
    """Print each time, and the median."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", type=Path)
    parser.add_argument("--saves", type=int, default=5)
    parser.add_argument("--hurried", action="store_true", help="save during the last rebuild")
    given = parser.parse_args()
    seconds = watch_seconds(given.course, given.saves, settle=not given.hurried)
    print(*(f"{one:.2f}" for one in seconds), f"median {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
