"""The tutor on the command line, with no host."""

import json

from courses import FALSE, Folder


def turns(done):
    assert done.code == 0, done.err
    return [json.loads(line) for line in done.out.splitlines()]


def test_learn_builds_its_lesson_and_prints_a_turn_for_each_line(tmp_path):
    course = Folder(tmp_path)
    typed = "I get it\r\n\n" + "x" * 20_000 + "\nstop\nhello\n"
    said = turns(course.run("learn", "Tides", "--learner", "one", "--json", typed=typed))
    items = {
        one["id"]: one for one in json.loads(course.read("build/lessons/tides/quiz.json"))["items"]
    }
    assert [turn["move"] for turn in said] == ["probe", "apply", "retry", "retry", "close", "close"]
    assert said[0]["item"] in items and said[-1]["item"] is None
    assert "10,000 characters" in said[3]["say"]
    assert all(turn["say"] and turn["mastered"] is False for turn in said)

    first = turns(course.run("learn", "tides", "--learner", "two", "--json"))[0]
    item = items[first["item"]]
    key = item.get("answer") or next(one["text"] for one in item["options"] if one["correct"])
    answered = turns(course.run("learn", "tides", "--learner", "TWO", "--json", typed=key))
    assert answered[0] == first and answered[1]["verdict"] == "correct"
    resumed = course.run("learn", "tides", "--learner", "two")
    assert "Resuming" in resumed.err and answered[1]["lead"] in resumed.out

    assert turns(course.run("quiz", "tides", "--live", "--json"))[0]["item"] in items
    assert "Nothing is due" in course.run("review").out
    assert "“Waves”" in course.run("bridge", "tides", "waves").out


def test_only_a_lesson_that_passed_the_gate_is_taught(tmp_path):
    course = Folder(tmp_path)
    course.write("topics/tides.yaml", FALSE)
    done = course.run("learn", "tides", "--json")
    assert done.code == 1 and "not taught" in done.json["error"]
    done = course.run("learn", "wavs")
    assert done.code == 2 and "'waves'" in done.err
    assert not (course / "state").exists()
