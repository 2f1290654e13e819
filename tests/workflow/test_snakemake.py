"""Plain Snakemake in a checkout, and a course's own rules."""

import re
import shutil

import pytest
from courses import CHECKOUT, FALSE, NOTES, REVISING, TIDES, Folder

OWN = """
rule fronts:
    input:
        expand("build/lessons/{topic}/cards.json", topic=COURSE.topics),
    output:
        "build/fronts.txt",
    shell:
        "echo chatter; grep -h front {input} > {output}"
"""


@pytest.fixture
def checkout(tmp_path):
    """A course that is also a copy of the workflow, as the repository is."""
    course = Folder(tmp_path)
    shutil.copytree(CHECKOUT / "src", course / "src")
    for name in ("rules", "profiles", "policies", "domains"):
        shutil.copytree(CHECKOUT / name, course / name)
    shutil.copy(CHECKOUT / "Snakefile", course.root)
    course.environment["PYTHONPATH"] = str(course / "src")
    return course


@pytest.mark.slow
def test_plain_snakemake_does_what_the_command_does(checkout):
    def snakemake(*arguments):
        done = checkout.call("snakemake", *arguments)
        assert done.code == 0, done.err
        return done.out

    assert re.search(r"^plan +2$", snakemake("-n"), re.MULTILINE)
    assert re.findall(r'"lesson\\ntopic: (\w+)', snakemake("--dag")) in (
        ["tides", "waves"],
        ["waves", "tides"],
    )
    assert not (checkout / "build").exists()
    snakemake("build/lessons/tides/plan.md")
    assert "neap tide" in checkout.read("build/lessons/tides/plan.md")
    assert not (checkout / "build/lessons/waves").exists()
    snakemake()
    assert checkout.call("coursemake", "build", "--json").json["jobs"] == 0
    checkout.write("topics/tides.md", TIDES + "\nThe sea is salt.\n")
    assert checkout.call("coursemake", "build", "--json").json["jobs"] > 0
    assert "Nothing to be done" in snakemake("-n")
    snakemake("--report", "report.html")
    assert all(name in checkout.read("report.html") for name in ("Checklists", "plan.md", "waves"))
    checkout.write("topics/waves.yaml", FALSE)
    failed = checkout.call("snakemake")
    assert failed.code == 1 and "waves.yaml:2: refuted" in failed.err
    assert REVISING in checkout.page("waves") and "salt" in checkout.page("tides")


def test_a_course_adds_rules_of_its_own(tmp_path):
    course = Folder(tmp_path, NOTES | {"rules/fronts.smk": OWN})
    done = course.call("coursemake", "build", "fronts", "--json", SNAKEMAKE_PROFILE="no-such")
    assert done.code == 0 and done.json["ok"]
    assert "neap tide" in course.read("build/fronts.txt")
    course.write("topics/tides.md", TIDES.replace("neap", "slack"))
    course.build()
    course.build("build/fronts.txt")
    assert "slack tide" in course.read("build/fronts.txt")
    assert course.build("Waves").json["topics"][0]["id"] == "waves"
    assert "'tides'" in course.build("tidse", code=2).err


@pytest.mark.parametrize(
    ("rule", "code", "message"),
    [
        ('rule own:\n    outptu: "a"\n', 2, r"own\.smk:2: .*outptu"),
        ("\nown = nothing\n", 2, r"own\.smk\", line 2:\nname 'nothing'"),
        (
            'rule own:\n    output: "a"\n    run: 1 / 0\n',
            1,
            r"own\.smk\", line 3:\ndivision by zero",
        ),
    ],
)
def test_a_faulty_rule_is_named(tmp_path, rule, code, message):
    course = Folder(tmp_path, NOTES | {"rules/own.smk": rule})
    assert re.search(message, course.build("own", code=code).json["error"])
