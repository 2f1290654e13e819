"""A class on a real host with no model: its answer times, and what survives `kill -9`.

It serves a copy of the sample course. Every learner is a thread with a connection of its own.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from coursemake.tutor.service import Tutor

CHECKOUT = Path(__file__).parent.parent
RIGHT, ON_THE_PAGE, LOOKS = 0.7, 0.15, 0.03
"""The shares of right answers, of answers on a lesson's page, and of looks at one's progress."""
IDLE = ("I get it", "can I have a hint?", "I don't know", "why is that so?")


@contextmanager
def host(root, *flags):
    """A `serve` process, and what it printed."""
    command = [sys.executable, "-m", "coursemake.cli", "-C", root, "serve", "--json"]
    with subprocess.Popen([*command, "--model", "none", *flags], stdout=subprocess.PIPE) as process:
        try:
            lines = []
            while not lines or lines[-1] != b"}\n":
                lines.append(process.stdout.readline() or sys.exit("the host did not start"))
            yield process, json.loads(b"".join(lines))
        finally:
            process.terminate()


def attempt(item, dice):
    """A right or a wrong answer, typed as a learner might."""
    if dice.random() < RIGHT:
        key = item.key if item.kind == "choice" else item.answer
        if item.kind == "explain":
            return "As I see it, " + " ".join(reversed(key.split()))
        # The key as it stands would be accepted with no algebra done.
        return f"2*({key})/2" if item.kind == "algebra" and "=" not in key else key
    if foreseen := [one.text for one in (*item.options, *item.traps) if not one.correct]:
        return dice.choice(foreseen)
    number = dice.randrange(900, 999)
    return {
        "numeric": f"{number} {item.unit}",
        "algebra": f"{number}*({item.answer.rpartition('=')[2]})",
        "order": ", ".join(reversed(item.answer.split(", "))),
    }.get(item.kind, "It only depends on how large the thing is at the start")


class Pupil:
    """Takes one lesson after another, and notes all that the host acknowledged."""

    def __init__(self, link, url, materials):
        self.link, self.materials, self.dice = link, materials, random.Random(link["name"])
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
        self.conversation, self.turn, self.unanswered, self.count = "", None, None, 0
        self.times, self.graded = [], Counter()
        self.turns, self.answers = {}, {}

    def call(self, path, body=None):
        """One request, which must succeed."""
        headers = {"Authorization": f"Bearer {self.link['token']}"}
        headers["Content-Type"] = "application/json"
        began, data = time.perf_counter(), body and json.dumps(body).encode()
        self.connection.request("POST" if body else "GET", f"/api/learners/me{path}", data, headers)
        response = self.connection.getresponse()
        read = response.read()
        self.times.append(time.perf_counter() - began)
        if response.status != 200:
            raise SystemExit(f"{path}: {response.status} {read.decode()}")
        return json.loads(read)

    def send(self, path, body, kind):
        """Send an answer, which stays `unanswered` until it is acknowledged."""
        self.unanswered = path, body, kind
        got = self.call(path, body)
        self.unanswered = None
        if "turn" in got:
            self.turn = got["turn"]
            self.turns[self.conversation, self.turn["number"]] = body["text"], self.turn
        elif got["verdict"] != "invalid":
            self.answers[body["key"]] = body["response"]
        self.graded[kind, got.get("turn", got)["verdict"]] += 1

    def step(self):
        """Do the next thing."""
        dice, turn, self.count = self.dice, self.turn, self.count + 1
        key, roll = f"key-{self.count}", dice.random()
        if not turn or turn["done"]:
            workflow, topic = (
                dice.choice(("learn", "learn", "quiz")),
                dice.choice([*self.materials]),
            )
            got = self.call("/conversations", {"workflow": workflow, "topic": topic})
            self.conversation, self.turn = got["id"], got["exchanges"][-1]["turn"]
            return
        material = self.materials[turn["topic"]]
        if roll < LOOKS:
            self.call("/progress")
        elif roll < LOOKS + ON_THE_PAGE:
            item = dice.choice([one for one in material.items.values() if one.kind != "code"])
            body = {"key": key, "topic": material.id, "item": item.id}
            self.send("/answers", body | {"response": attempt(item, dice)}, item.kind)
        else:
            body = {"key": key, "after": turn["number"], "text": self.words(material)}
            path = f"/conversations/{self.conversation}/messages"
            self.send(path, body, turn["question"]["kind"])

    def words(self, material):
        """A reply to the tutor's last turn."""
        turn, dice = self.turn, self.dice
        if turn["question"]["kind"] == "pick":
            return dice.choice(turn["question"]["replies"])
        if dice.random() < 0.1:
            return dice.choice(IDLE)
        if turn["item"]:
            return attempt(material.versions(turn["item"])[turn["variant"]], dice)
        return f"I would say that {material.title} is about how one thing depends on the others"

    def learn(self, think, stop):
        """Go on until told to stop. False if the connection broke."""
        try:
            while not stop.wait(self.dice.uniform(0.5, 1.5) * think):
                self.step()
        except (OSError, HTTPException):
            self.connection.close()
            return False
        return True


def lesson(pupils, think, seconds, then=None):
    """All learn at once. Returns how many lost their connection, and the times of the requests."""
    stop = threading.Event()
    for pupil in pupils:
        pupil.times = []
    with ThreadPoolExecutor(len(pupils)) as pool:
        going = [pool.submit(pupil.learn, think, stop) for pupil in pupils]
        time.sleep(seconds)
        if then:
            then()
        stop.set()
    return sum(not one.result() for one in going), [t for pupil in pupils for t in pupil.times]


def measure(pupils, think, seconds):
    """Print the times of one spell of work."""
    broken, times = lesson(pupils, think, seconds)
    if broken:
        sys.exit(f"{broken} learners lost their connection")
    cuts = [1000 * cut for cut in statistics.quantiles(times, n=100)]
    print(
        f"think {think:g} s: {len(times):,} requests, {len(times) / seconds:.0f} a second; "
        f"p50 {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, max {1000 * max(times):.0f} ms; "
        f"load average {os.getloadavg()[0]:.1f}",
        flush=True,
    )


def faults(tutor, pupil):
    """Where the record differs from what was acknowledged to a learner."""
    learner = tutor.record.by_id(pupil.link["id"])
    stored = {
        (conversation.id, one.turn.number): one
        for conversation in tutor.transcripts.of(learner)
        for one in tutor.transcripts.exchanges(conversation, 1)
    }
    responses = tutor.record.responses(learner)
    kept = Counter((one.at, one.text, one.verdict) for one in responses)
    for place, (text, turn) in pupil.turns.items():
        found = stored.get(place)
        if not found or (found.message, found.turn.say) != (text.strip(), turn["say"]):
            yield f"the turn {place} is lost or changed"
        elif turn["verdict"] in ("correct", "incorrect"):
            count = kept[found.at, found.message, turn["verdict"]]
            if count != 1:
                yield f"the answer in {place} is recorded {count} times"
    for key, text in pupil.answers.items():
        if not (found := tutor.record.keyed(learner, key)) or found.text != text:
            yield f"the answer {key} is lost or changed"
    if not pupil.unanswered:
        of_turns = {one.at for one in stored.values()}
        extra = sum(one.at not in of_turns for one in responses) - len(pupil.answers)
        if extra or stored.keys() != pupil.turns.keys():
            yield "the record holds an answer or a turn twice, or one that was never sent"


def resume(pupil):
    """Send again what got no answer, as a client does, and find the conversation where it was."""
    pupil.connection.close()
    if pupil.unanswered:
        pupil.send(*pupil.unanswered)
    found = pupil.call(f"/conversations/{pupil.conversation}")
    if found["exchanges"][-1]["turn"] != pupil.turn:
        yield f"the conversation {pupil.conversation} does not resume at its last turn"
    pupil.step()


def main():
    """Exit with 1 if an answer is lost or doubled, or a conversation does not resume."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=30, help="for each think time")
    parser.add_argument(
        "--course", type=Path, help="a built course to copy, in place of the sample"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder) / "course"
        if given.course:
            shutil.copytree(given.course / "build", root / "build")
        else:
            for name in ("topics", "tasks"):
                shutil.copytree(CHECKOUT / name, root / name)
            shutil.copy(CHECKOUT / "course.yaml", root)
        flags = [f"--learner=learner {number}" for number in range(given.learners)]
        flags += ["--no-build"] * bool(given.course)
        with host(root, "--port=0", *flags) as (process, told):
            tutor = Tutor(root)
            ready = (tutor.catalogue.ready(one.id) for one in tutor.catalogue.outline.topics)
            materials = {one.id: one for one in ready if one and one.closed}
            tutor.record.database.close()  # Or the next host would not have to recover the file.
            pupils = [Pupil(link, told["url"], materials) for link in told["learners"]]
            print(f"{len(pupils)} learners, {len(materials)} topics, {os.cpu_count()} cores")
            for think in (1, 0):
                measure(pupils, think, given.seconds)
            lesson(pupils, 0, 3, process.kill)
        cut = sum(bool(pupil.unanswered) for pupil in pupils)
        acknowledged = sum(len(pupil.turns) + len(pupil.answers) for pupil in pupils)
        with host(root, "--no-build"):
            tutor = Tutor(root)
            found = [fault for pupil in pupils for fault in faults(tutor, pupil)]
            found += [fault for pupil in pupils for fault in resume(pupil)]
            found += [fault for pupil in pupils for fault in faults(tutor, pupil)]
    graded = sum((pupil.graded for pupil in pupils), Counter())
    for kind in sorted({kind for kind, verdict in graded if verdict}):
        counts = (f"{n} {v}" for (k, v), n in sorted(graded.items(), key=str) if k == kind and v)
        print(f"{kind}: {', '.join(counts)}")
    print(
        f"kill -9: {acknowledged:,} messages and answers were acknowledged, {cut} were under way "
        f"and sent again, and {len(pupils)} conversations were taken up; {len(found)} faults"
    )
    print(*found[:20], sep="\n", end="\n" * bool(found))
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
