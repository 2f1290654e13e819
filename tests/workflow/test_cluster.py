"""What a build on a cluster rests on. `nox -s slurm` runs one."""

import re

import pytest
from courses import NOTES, TIDES, WAVES, Folder, tree

from coursemake.core.errors import InputError
from coursemake.workflow import cluster, survey
from coursemake.workflow.course import Course
from coursemake.workflow.library import STORE
from coursemake.workflow.run import LOG
from coursemake.workflow.session import for_snakefile

JUDGED = {"course.yaml": "references: [book]\n", "book/waves.md": WAVES}


def test_a_job_works_from_the_main_survey_and_writes_nothing(tmp_path, monkeypatch):
    folder = Folder(tmp_path, NOTES | JUDGED)
    main = Course(folder.root)
    main.tasks.tell = lambda _: None
    assert main.drafter
    survey.keep(main)
    folder.write("topics/tides.md", TIDES.replace("neap", "slack"))
    (folder / "topics/waves.md").unlink()
    stored = tree(folder / STORE)
    monkeypatch.chdir(folder.root)
    job = for_snakefile(main=False, dry=False).course
    assert [job.key(one) for one in ("tides", "waves")] == [main.key(one) for one in main.topics]
    assert "neap" in job.library.document(job.inputs("tides").document).model_dump_json()
    assert job.excerpts("tides") is not None
    assert tree(folder / STORE) == stored


def test_a_job_without_the_survey_says_what_it_needs(tmp_path):
    with pytest.raises(InputError, match="shared file system"):
        survey.kept(tmp_path)


@pytest.mark.parametrize(("more", "lesson"), [({}, {"lesson"}), (JUDGED, set())])
def test_no_group_holds_a_verdict_or_a_models_work(tmp_path, more, lesson):
    dry = {"profiles/dry/config.yaml": {"jobs": 4, "dry-run": True}}
    folder = Folder(tmp_path, {"topics/tides.md": TIDES} | dry | more)
    folder.run("build", "--profile", "dry")
    grouped = re.findall(r"^ +(?:local)?rule (\w+):", folder.read(LOG), re.MULTILINE)
    assert {*grouped} == {"checklist", "questions", "map", "animation", "page"} | lesson


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("slrum", "there is no profiles/slrum/config.yaml. The profiles are .*slurm"),
        ("slurm", r"pip install .\.\[slurm\]"),
        ("unknown", "profiles/unknown/config.yaml: .*--nodes-please"),
        ("broken", "profiles/broken/config.yaml: .*parse"),
    ],
)
def test_a_profile_that_cannot_be_used_is_refused(tmp_path, monkeypatch, name, told):
    own = {"unknown": "nodes-please: 4\n", "broken": "jobs: [\n"}
    folder = Folder(tmp_path, {f"profiles/{one}/config.yaml": own[one] for one in own})
    monkeypatch.setenv("COURSEMAKE_PROFILE", name)
    monkeypatch.setattr(cluster, "find_spec", lambda _: None)
    with pytest.raises(InputError, match=told):
        cluster.arguments(folder.root)
