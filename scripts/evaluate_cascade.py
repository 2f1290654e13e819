"""Measure the cascades of docs/figures.md, with real litellm and a scripted server on loopback."""

import argparse
import json
import os
import re
import shutil
import signal
import sys
import tempfile
from itertools import count
from pathlib import Path

from coursemake.adapters.litellm_runtime import library
from coursemake.core.governance import governance
from coursemake.workflow import cascades

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import provider
from cascading import THREE_GENERATIONS, VERIFY, delegate, made, outcome, read, repo, served, write

GENERATIONS = 20
MODEL = "openai/x"


def drive(folder: Path, script: object, last: int = 0) -> tuple[bool, list[dict]]:
    """Run a cascade in a process of its own, which is killed after its event number `last`.

    Returns whether it was killed, and otherwise the requests that the server got.
    """
    log = folder.with_suffix(".requests")
    if not (child := os.fork()):
        try:
            with provider.serving(served(script)) as server:
                os.environ.update(server.environment)
                with cascades.opened(folder.parent, folder) as driver:
                    events = count(1)
                    driver.ledger.watchers.append(
                        lambda *_: next(events) == last and os.kill(os.getpid(), signal.SIGKILL)
                    )
                    driver.run()
                log.write_text(json.dumps(server.requests))
        finally:
            os._exit(0)
    killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
    return killed, [] if killed else json.loads(log.read_text())


def kills(scratch: Path) -> None:
    """Kill the run of three generations after each event in turn, and resume it."""
    fresh = made(scratch, model=MODEL, verify=VERIFY)
    whole = shutil.copytree(fresh, scratch / "whole")
    drive(whole, THREE_GENERATIONS)
    expected, same = outcome(whole), 0
    print(f"Unbroken: {expected[0]}, with {len(expected[4])} traces", flush=True)
    for last in count(1):
        folder = shutil.copytree(fresh, scratch / str(last))
        if not drive(folder, THREE_GENERATIONS, last)[0]:
            break
        drive(folder, THREE_GENERATIONS)
        same += outcome(folder) == expected
    print(f"Killed after each of {last - 1} events: {same} gave the same patch, heads and commits")
    if same != last - 1:
        sys.exit(1)


def level(scratch: Path) -> None:
    """Twenty modules are each read and rewritten: by a cascade, and by one conversation."""
    body = "".join(f"def f{n}(x):\n    return x + {n}\n\n\n" for n in range(100))
    names = [f"m{number:02}.py" for number in range(1, GENERATIONS + 1)]
    repo(scratch, dict.fromkeys(names, body))

    def work(name: str) -> list[object]:
        return [[read(name)], [write(name, body.replace("+", "-").strip())]]

    def handing(who: str) -> list[object]:
        number = int(found[0]) if (found := re.search(r"\d+", who)) else 1
        if who.startswith("worker"):
            return [*work(names[number - 1]), f"{names[number - 1]} now subtracts."]
        if number > GENERATIONS:
            return ["All subtract."]
        return [[delegate(f"Make {names[number - 1]} subtract.")], f"{number - 1} are done."]

    alone = {"root": [*(step for name in names for step in work(name)), "All subtract."]}
    roomy, digests = governance("budget: {turns: 100, context_tokens: 1000000}"), set()
    for label, script in (("A cascade", handing), ("One conversation", alone)):
        folder = made(scratch, model=MODEL, policy=roomy, goal="Make every module subtract.")
        sizes = [len(json.dumps([r["messages"], r["tools"]])) for r in drive(folder, script)[1]]
        each = len(sizes) // GENERATIONS
        largest = [max(sizes[each * (n - 1) : each * n + 1]) for n in (1, 5, 10, GENERATIONS)]
        state, _, digest, *_ = outcome(folder)
        digests.add(digest)
        print(f"{label}: {state}; the largest prompt at modules 1, 5, 10 and 20: {largest} bytes")
        print(f"  {len(sizes)} calls, and {sum(sizes):,} bytes in all")
    print(f"The same files came of both: {len(digests) == 1}")


if __name__ == "__main__":
    known = {one.__name__: one for one in (level, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=known, default=list(known))
    wanted = parser.parse_args().only
    library()  # Each fork then has litellm loaded.
    with tempfile.TemporaryDirectory() as own:
        tempfile.tempdir = own  # What a killed process leaves goes with it.
        for name in wanted:
            known[name](Path(own, name))
