import json
import shutil

import pytest
import yaml
from courses import CHECKOUT, FALSE, WAVES, Folder, tree
from teaching import TIDES, TIDES_OVERLAY
from tutoring import Talk, wrong

from coursemake.tutor import feedback
from coursemake.tutor.service import Tutor

POOR = "# Mine.\nretrieval_practice: 0\nexercise_count: 0\n"
SMALL = ("--generations", 2, "--population", 6)
FILES = {
    "topics/tides.md": TIDES, "topics/tides.yaml": TIDES_OVERLAY, "topics/waves.md": WAVES,
    "policies/teaching.yaml": POOR,
}  # fmt: skip


@pytest.fixture(scope="module")
def evolved(tmp_path_factory):
    course = Folder(tmp_path_factory.mktemp("lab"), FILES)
    return course, course.run("bench", "--json").json, course.run("evolve", *SMALL, "--json").json


@pytest.fixture
def course(evolved, tmp_path):
    shutil.copytree(evolved[0].root, tmp_path / "sea")
    return Folder(tmp_path, {})


def test_the_winners_gain_is_the_difference_of_two_benchmarks(course, evolved):
    _, before, found = evolved
    assert found["accepted"] and course.read("policies/teaching.yaml") == POOR
    after = course.run("bench", "--policy", found["policy"], "--json").json
    assert after["score"] - before["score"] == pytest.approx(found["gain"], rel=0.05)
    scores = [one["findings"]["taught"]["score"]["mean"] for one in after["topics"]]
    assert after["score"] == pytest.approx(sum(scores) / 2, abs=1e-3)
    assert len(yaml.safe_load(course.read("build/lab/winner.yaml"))) == 9
    for name in ("bench.md", "bench.html", "evolution.md", "evolution.html"):
        assert "not evidence about people" in course.read(f"build/lab/{name}")


@pytest.mark.slow
def test_plain_snakemake_makes_the_same_bytes_from_nothing(evolved, tmp_path):
    clean = Folder(tmp_path, FILES)
    wanted = ("build/lab/bench.html", "build/lab/evolution.html")
    config = ("--config", "lab={generations: 2, population: 6}")
    done = clean.call("snakemake", "-s", CHECKOUT / "Snakefile", *wanted, *config)
    assert done.code == 0, done.err
    assert tree(clean / "build/lab") == tree(evolved[0] / "build/lab")


def test_only_what_changed_is_simulated_again(course, evolved):
    course.write("topics/waves.md", f"{WAVES}\nA **trough** is the lowest point of a wave.\n")
    assert course.run("bench", "--json").json["score"] > evolved[1]["score"]
    assert {topic for rule, topic in course.ran() if rule == "simulate"} == {"waves"}
    course.run("bench")
    assert course.ran() == set()


def test_an_edited_winner_is_made_again_and_a_smaller_search_leaves_nothing_over(course):
    made = course.read("build/lab/winner.yaml")
    course.write("build/lab/winner.yaml", "formalism: 1\n")
    assert "policy adopt" in course.run("evolve", *SMALL).out
    assert course.read("build/lab/winner.yaml") == made
    course.run("evolve", "--generations", 1, "--population", 2)
    left = {"01", "01/01.json", "01/02.json", "01/generation.json"}
    assert set(tree(course / "build/lab/evolution")) == left


def test_the_weights_are_the_governance_policys_and_no_teaching_policy_has_any(course):
    weights = "{mastery: 0, retention: 1, transfer: 0, engagement: 0, confusion: 0}"
    course.write("policies/governance.yaml", f"lab:\n  weights: {weights}\n")
    found = course.run("bench", "tides", "--seed", 3, "--learners", 100, "--json").json
    taught, untaught = (found["findings"][k]["retention"]["mean"] for k in ("taught", "untaught"))
    assert found["score"] == pytest.approx(taught - untaught, abs=1e-3)
    assert [one["topic"] for one in found["topics"]] == ["tides"]
    course.write("cheat.yaml", f"formalism: 0.5\nweights: {weights}\n")
    done = course.run("bench", "--policy", course / "cheat.yaml")
    assert done.code == 2 and "cheat.yaml:2" in done.err


def test_real_results_stand_beside_the_simulated_without_names(course, evolved):
    course.build()
    tutor = Tutor(course.root)
    talk = Talk(tutor, "quiz", "tides", name="Quillfeather")
    talk.say(wrong(tutor, talk.turn))
    feedback.give(tutor, talk.learner, "confused", note="too quick")
    found = course.run("bench", "--json").json
    [real] = found["observed"]
    assert (real["topic"], real["answers"], real["right"], real["confused"]) == ("tides", 1, 0, 1)
    assert found["score"] == evolved[1]["score"] and "Quillfeather" not in json.dumps(found)
    assert "too quick" in course.read("build/lab/bench.html")


def test_a_topic_that_fails_scores_as_no_teaching_and_fails_the_command(course):
    course.write("topics/waves.yaml", FALSE)
    done = course.run("bench", "--json")
    waves = done.json["topics"][1]
    assert done.code == 1 and waves["findings"]["taught"]["score"]["high"] == 0
    assert waves["advice"][0]["kind"] == "revising"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("bench", "tide"), "tides"),
        (("evolve", "wavs"), "waves"),
        (("bench", "--policy", "none.yaml"), "no such file"),
        (("bench", "--learners", 5), "100"),
        (("bench", "--model", "local"), "--dialogue"),
        (("evolve", "--generations", 0), "--generations"),
    ],
)
def test_bad_input_is_named(evolved, arguments, said):
    done = evolved[0].run(*arguments)
    assert done.code == 2 and said in done.err
