import shutil

import pytest
import yaml
from courses import FALSE, NOTES, TIDES, Folder

OPEN = {"gulls": "Gulls follow the ebb.", "crabs": "Crabs walk forwards.", "eels": "Eels can fly."}
SOURCE = ("--source", "Atlas")


@pytest.fixture
def course(tmp_path):
    claims = [{"id": name, "text": text} for name, text in OPEN.items()]
    return Folder(tmp_path, NOTES | {"topics/tides.yaml": {"claims": claims}})


def recorded(course, *fields):
    if not (course / "signoffs").exists():
        return []
    signoffs = yaml.safe_load(course.read("signoffs/tides.yaml"))["signoffs"]
    return [tuple(one.get(field) for field in ("claim", "verdict", *fields)) for one in signoffs]


def shown(course, *texts):
    course.build()
    return [text for text in (*OPEN.values(), *texts) if course.showing(text)]


def test_each_verdict_takes_effect_and_stays_when_the_checks_run_again(course):
    right = "Crabs walk sideways."
    assert shown(course) == []
    assert course.run("signoff", "tides", "gulls", "--confirm", *SOURCE, "--by", "Grace").code == 0
    assert course.run("signoff", "tides", "crabs", "--correct", right, *SOURCE).code == 0
    [made] = course.run("signoff", "tides", "eels", "--reject", "--json").json["signoffs"]
    assert (made["text"], made["verdict"]) == (OPEN["eels"], "rejected")
    assert recorded(course, "by") == [
        ("gulls", "confirmed", "Grace"), ("crabs", "corrected", "ada"), ("eels", "rejected", "ada"),
    ]  # fmt: skip
    assert shown(course, right) == [OPEN["gulls"], right]
    kept = course.read("signoffs/tides.yaml")
    for folder in ("build", ".snakemake"):
        shutil.rmtree(course / folder)
    course.write("topics/tides.md", TIDES + "\nThe sea is salt.\n")
    assert shown(course, right) == [OPEN["gulls"], right]
    assert course.read("signoffs/tides.yaml") == kept


def test_a_signoff_lapses_with_a_warning_when_its_claim_changes(course):
    course.run("signoff", "tides", "gulls", "--confirm", *SOURCE)
    course.write("topics/tides.yaml", course.read("topics/tides.yaml").replace("ebb", "plough"))
    assert "lapsed when gulls changed" in course.build().err
    assert not course.showing("plough")


def test_confirming_a_corrected_claim_confirms_the_words_that_are_shown(course):
    right = "Crabs walk sideways."
    course.run("signoff", "tides", "crabs", "--correct", right, *SOURCE)
    assert right in course.run("signoff", "tides", "crabs", typed="c\nField guide\n").err
    assert shown(course, right) == [right]


def test_a_refuted_claim_can_be_rejected_but_not_confirmed(course):
    course.write("topics/tides.yaml", FALSE + "    id: double\n")
    done = course.run("signoff", "tides", "double", "--confirm", *SOURCE)
    assert done.code == 2 and "refuted" in done.err and recorded(course) == []
    course.run("signoff", "tides", "double", "--reject")
    assert shown(course, "Doubling", "neap tide") == ["neap tide"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "c\nAtlas\ne\n\nCrabs walk sideways.\n\nr\n",
            [
                ("gulls", "confirmed", "Atlas"),
                ("crabs", "corrected", "Atlas"),
                ("eels", "rejected", None),
            ],
        ),
        ("\nwhat?\ncorrect\nskip\nReject\n", [("eels", "rejected", None)]),
        ("r\nq\nr\n", [("gulls", "rejected", None)]),
        ("r\nc\n", [("gulls", "rejected", None)]),
        ("", []),
    ],
)  # fmt: skip
def test_the_walk_keeps_each_whole_answer_even_if_the_input_ends(course, typed, expected):
    done = course.run("signoff", "--json", typed=typed)
    assert done.code == 0 and done.out.startswith("{") and OPEN["gulls"] in done.err
    assert recorded(course, "source") == expected
    assert len(done.json["signoffs"]) == len(expected)


def test_a_topic_is_confirmed_at_once_after_its_claims_are_shown(course):
    course.run("signoff", "tides", "eels", "--reject")
    course.write(
        "signoffs/tides.yaml", "# Checked on the pier.\n" + course.read("signoffs/tides.yaml")
    )
    for typed in ("n\n", "\n", ""):
        assert "Nothing was" in course.run("signoff", "tides", "--all", *SOURCE, typed=typed).out
    done = course.run("signoff", "tides", "--all", *SOURCE, typed="y\n")
    assert all(text in done.err for text in OPEN.values())
    assert recorded(course, "scope") == [
        ("eels", "rejected", "claim"),
        ("gulls", "confirmed", "topic"),
        ("crabs", "confirmed", "topic"),
    ]
    assert course.read("signoffs/tides.yaml").startswith("# Checked on the pier.")
    assert shown(course) == [OPEN["gulls"], OPEN["crabs"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tides", "gulls", "--confirm"], "--source"),
        (["tides", "gulls", "--confirm", "--reject", *SOURCE], "one of"),
        (["tides", "--reject"], "name a topic and a claim"),
        (["tides", "gulls", "--correct", " ", *SOURCE], "the right words"),
        (["tides", "gull", "--reject"], "Did you mean 'gulls'"),
        (["--all", *SOURCE], "one topic"),
        (["tides", "--all", "--reject"], "one topic"),
    ],
)
def test_wrong_usage_records_nothing(course, arguments, message):
    done = course.run("signoff", *arguments, "--json")
    assert done.code == 2 and message in done.json["error"] and recorded(course) == []


def test_a_broken_file_of_signoffs_is_not_overwritten(course):
    course.write("signoffs/tides.yaml", "signoffs: [")
    done = course.run("signoff", "tides", "gulls", "--reject")
    assert done.code == 2 and "signoffs/tides.yaml:" in done.err
    assert course.read("signoffs/tides.yaml") == "signoffs: ["


def test_signoffs_follow_a_renamed_topic_and_are_pointed_out(course):
    course.run("signoff", "tides", "eels", "--reject")
    for suffix in ("md", "yaml"):
        (course / f"topics/tides.{suffix}").rename(course / f"topics/ebb.{suffix}")
    assert "signoffs/tides.yaml: no topic has this id" in course.build().err
    [eels] = [claim for claim in course.claims("ebb") if claim["id"] == "eels"]
    assert eels["evidence"]["signoff"]["verdict"] == "rejected"
