"""Builds that draft, through litellm, with an author and a judge on loopback."""

import json
import re
import shutil
import signal
import threading
from collections import Counter

import authors
import pytest
from authors import AIR, HEAT, PRICED, answer, authored, is_judged
from courses import CHECKOUT, NOTES, Folder, finish, tree
from provider import Hang, Says, failure, serving

from coursemake.adapters import nli
from coursemake.core.typed import load
from coursemake.lessons.overlay import Overlay

NO_KEY = dict.fromkeys(("OPENAI_API_KEY", "OPENAI_API_BASE", "OPENAI_BASE_URL"), "")


def small(**settings):
    files = authors.course(**settings)
    del files["topics/heat.md"]
    return files


def traces(course):
    return sorted(path for path in course.root.glob("state/traces/*") if "-judge-" not in path.name)


def situations(course, topic):
    items = json.loads(course.read(f"build/lessons/{topic}/quiz.json"))["items"]
    return [item for item in items if "candle" in item["prompt"]]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """A first build. No author's call is answered until ten wait together."""
    course = Folder(tmp_path_factory.mktemp("first"), authors.course(at_once=10))
    lock, together, waiting, peak = threading.Lock(), threading.Event(), [], []

    def gathering(asked):
        with lock:
            waiting.append(asked)
            peak.append(len(waiting))
            if len(waiting) == 10:
                threading.Timer(0.2, together.set).start()
        together.wait(20)
        with lock:
            waiting.remove(asked)
        return answer(asked)

    with serving(gathering) as server:
        course.environment |= server.environment
        done = course.build()
    course.environment |= NO_KEY
    return course, server, done, max(peak)


@pytest.fixture
def built(first, tmp_path):
    course = Folder(tmp_path, {})
    shutil.copytree(first[0].root, course.root, dirs_exist_ok=True)
    course.environment |= NO_KEY
    return course


def test_a_first_build_tells_its_calls_and_runs_them_together_across_topics(first):
    course, server, done, peak = first
    assert peak == 10
    pieces = len(traces(course))
    assert f"{pieces} calls, up to {2 * pieces} if pieces fail. Its price is not known" in done.err
    told = done.json["models"]
    assert (told["model"], told["judge"]) == (authors.AUTHOR, authors.JUDGE)
    assert (told["calls"], told["replayed"], told["cost"]) == (len(server.requests), 0, None)
    assert len(authored(server)) == pieces + told["dropped"] > pieces
    [question] = situations(course, "air")
    assert [one["text"] for one in question["options"] if one["correct"]] == ["The air rises."]
    assert "quickly conduct" in course.page("heat")
    assert told["waiting"] and not course.showing("like a crowd")
    listed = course.run("trace", "air", "--json").json["traces"]
    assert {one["state"] for one in listed} == {"completed", "verification_failed"}
    assert "Warm air" in course.run("trace", "show", listed[0]["path"]).out


def test_a_clone_builds_the_same_bytes_with_no_key_and_limits_rerun_nothing(built):
    before, left = tree(built / "build"), tree(built / "state")
    built.write("course.yaml", authors.course(cap=0, calls=0)["course.yaml"])
    built.write("prompts/code-system.md", "Be brief.")
    assert built.build().json["jobs"] == 0
    for folder in ("build", ".snakemake"):
        shutil.rmtree(built / folder)
    done = built.build()
    assert done.json["models"]["calls"] == 0 < done.json["models"]["replayed"]
    assert "Drafting with" not in done.err
    assert tree(built / "build") == before
    assert tree(built / "state") == left


def test_an_edit_redrafts_only_its_paragraph(built):
    built.write("topics/heat.md", HEAT.replace("vibrate more", "vibrate further"))
    with serving(answer) as server:
        built.environment |= server.environment
        built.build("heat")
    assert authored(server)
    assert all("vibrate further" in one and "Metals" not in one for one in authored(server))


def test_opting_out_or_removing_the_author_removes_drafts(built):
    built.write("topics/air.yaml", "draft: false\n")
    built.build()
    assert [path.parent.name for path in built.root.glob("build/lessons/*/draft.json")] == ["heat"]
    assert not situations(built, "air")
    built.write("course.yaml", "")
    assert built.build().json["models"] is None
    built.assert_equals_a_clean_build()


def test_the_cap_holds_and_the_next_builds_pay_for_nothing_twice(tmp_path):
    def dear(asked):
        return Says(answer(asked), tokens=(0, 0) if is_judged(asked) else (300, 4000))

    course = Folder(tmp_path, authors.course(PRICED, cap=0.07, at_once=8))
    with serving(dear) as server:
        course.environment |= server.environment
        done = course.build(code=1)
        assert 0.07 / 2 < done.json["models"]["cost"] <= 0.07
        assert done.err.count("`drafting.cap`") == 1 and not done.json["ok"]
        assert "Warm air rises" in course.page("air")
        assert not (course / "build/summary.json").exists()
        assert len(traces(course)) <= len(authored(server))
        course.write("course.yaml", authors.course(PRICED)["course.yaml"])
        course.build()
    asked = [json.dumps(one["messages"]) for one in server.requests if not is_judged(one)]
    assert len(asked) == len(set(asked))
    assert situations(course, "air")
    course.environment |= NO_KEY
    course.assert_equals_a_clean_build()


def test_spare_passages_are_tried_only_until_the_topic_has_gained_enough(tmp_path):
    def failing_once(asked):
        return "No." if not is_judged(asked) and "room 1." in str(asked) else answer(asked)

    rooms = (
        f"## Part {n}\n\n{AIR.splitlines()[2].replace('a room', f'room {n}')}\n"
        for n in range(1, 8)
    )
    files = small(passages=1, spares=5, repairs=0) | {"topics/air.md": "\n".join(["# Air", *rooms])}
    course = Folder(tmp_path, files)
    with serving(failing_once) as server:
        course.environment |= server.environment
        assert "4 calls, up to 14 if pieces fail" in course.build().err
    rooms = Counter(re.search(r"room (\d)", passage)[1] for passage in authored(server))
    assert rooms == {"1": 4, "2": 2, "3": 2, "4": 1}
    course.environment |= NO_KEY
    assert "holds all 9 pieces" in course.run("draft", "air", "--dry-run").out
    course.assert_equals_a_clean_build()


def test_a_refused_key_stops_the_calls_and_a_missing_one_starts_none(tmp_path):
    course = Folder(tmp_path, authors.course(at_once=1))
    course.environment |= NO_KEY
    assert course.build(code=1).err.count("OPENAI_API_KEY is not set") == 1
    assert not (course / "state").exists()
    with serving(lambda _: failure(401, "no such key")) as server:
        course.environment |= server.environment
        done = course.build(code=1)
    assert len(server.requests) == 1 == done.err.count("Check OPENAI_API_KEY")
    assert "Metals conduct" in course.page("heat")


def test_a_judge_that_is_not_installed_is_told_first_and_fails_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(nli, "missing_extra", lambda: "it needs the extra")
    course = Folder(tmp_path, small(judge="nli"))
    with serving(answer) as server:
        course.environment |= server.environment
        done = course.build()
        calls = len(server.requests)
        again = course.build()
    assert done.err.index("it needs the extra") < done.err.index("calls made")
    assert done.err.count("it needs the extra") == 1 == again.err.count("it needs the extra")
    assert done.json["models"]["waiting"] and not situations(course, "air")
    assert ("lesson", "air") in course.ran() and len(server.requests) == calls


@pytest.mark.slow
def test_control_c_ends_plain_snakemake_and_the_answers_are_kept(tmp_path):
    course, hanging = Folder(tmp_path, small(at_once=1)), threading.Event()

    def twice(asked):
        if len(authored(server)) <= 2:
            return answer(asked)
        hanging.set()
        return Hang()

    with serving(twice) as server:
        process = course.start("snakemake", "-s", CHECKOUT / "Snakefile", **server.environment)
        assert hanging.wait(100), finish(process).err
        process.send_signal(signal.SIGINT)
        process.wait(20)
        assert "4 calls, up to 8" in finish(process).err
    assert "2 calls, up to 4" in course.run("draft", "air", "--dry-run").out
    states = [one["state"] for one in course.run("trace", "air", "--json").json["traces"]]
    assert states == ["completed", "completed", "aborted"]


def test_an_adopted_draft_gives_the_same_questions_and_calls_nothing(built):
    before, own = situations(built, "air"), "# Mine.\ntitle:   Air  # as it was\n"
    built.write("topics/air.yaml", own)
    printed = built.run("draft", "air")
    assert "# verified by entailment" in printed.out and "# Dropped: relations" in printed.out
    assert load(Overlay, printed.out, "printed").value.situations
    assert built.run("draft", "air", "--adopt", "--json").json["adopted"] == 4
    adopted = built.read("topics/air.yaml")
    assert adopted.startswith(own)
    assert built.run("draft", "air", "--adopt").code == 0
    assert built.read("topics/air.yaml") == adopted
    built.build()
    after = situations(built, "air")
    assert [(one["id"], one["options"]) for one in after] == [
        (before[0]["id"], before[0]["options"])
    ]


def test_draft_needs_no_author_and_writes_nothing_beside_notes_outside(built, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/air.md").write_text(AIR)
    shutil.rmtree(built / "topics")
    built.write("course.yaml", {"topics": ["../notes"], "models": {"judge": authors.JUDGE}})
    assert "Did you mean" in built.run("draft", "aire").err
    done = built.run("draft", "air", "--model", authors.AUTHOR)
    assert done.code == 0 and f"write `author: {authors.AUTHOR}`" in done.err
    assert built.run("draft", "air", "--model", "openai/other", "--adopt").code == 1
    assert not (built / "topics").exists()
    assert built.run("draft", "air", "--model", authors.AUTHOR, "--adopt").code == 0
    assert list(tree(tmp_path / "notes")) == ["air.md"]
    built.build("air")
    assert situations(built, "air")
    (built / "topics/air.yaml").unlink()
    (tmp_path / "notes/air.yaml").write_text("title: Air\n")
    assert built.run("draft", "air", "--model", authors.AUTHOR, "--adopt").code == 2
    assert (tmp_path / "notes/air.yaml").read_text() == "title: Air\n"


def test_a_topic_that_waits_for_its_judge_keeps_its_page_and_later_gets_its_claim(tmp_path):
    quote = "A wave is a disturbance that carries energy through water."
    claim = {
        "text": "A wave carries energy through water.",
        "cite": {"source": "waves.md", "quote": quote},
    }
    given = {
        "course.yaml": {"models": {"judge": "openai/judge"}},
        "topics/waves.yaml": {"claims": [claim]},
    }
    course = Folder(tmp_path, NOTES | given)
    with serving(lambda _: failure(400, "down")) as server:
        course.environment |= server.environment
        course.run("build")
        course.run("verify", "tides")
    assert "crest" in course.page("waves") and not course.showing(claim["text"])
    with serving(lambda _: '{"reason": "I read it.", "verdict": "supported"}') as server:
        course.environment |= server.environment
        course.run("verify", "waves")
        course.build()
    assert "site/lessons/waves.html" in course.showing(claim["text"])
    course.assert_equals_a_clean_build()
