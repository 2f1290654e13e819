"""Processes that create and write one record at once, and are each killed in a transaction."""

import os
import signal
import sys
from datetime import UTC, datetime
from pathlib import Path

from coursemake.tutor.record import Record
from coursemake.tutor.response import Response


def write(root, writer, answers):
    record, now = Record(root), datetime.now(UTC)
    learner = record.learner("learner one")
    one = Response(at=now, topic="slope", kind="cloze", verdict="correct")
    for number in range(answers):
        for key in (f"{writer}-{number}", f"shared-{number}"):
            if record.add(learner, one.replace(entry=key), key):
                os.write(1, f"{key}\n".encode())
    with record.database.writing() as link:
        link.execute("PRAGMA cache_size = 1")  # So that the unfinished write reaches the disk.
        record.add(learner, one.replace(entry="unfinished", text="x" * 200_000))
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    root, writers, answers = Path(sys.argv[1]), *map(int, sys.argv[2:])
    wait, go = os.pipe()
    for writer in range(writers):
        if not os.fork():
            os.close(go)
            os.read(wait, 1)
            write(root, writer, answers)
    os.close(go)
    sys.exit(any(os.wait()[1] != signal.SIGKILL for _ in range(writers)))
