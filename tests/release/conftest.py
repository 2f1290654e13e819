import shutil

import pytest
from courses import TIDES, WAVES, Folder, picture

from coursemake.workflow.course import Course

QUOTE = "The Moon pulls the sea towards it."
FILES = {
    "course.yaml": {"title": "Sea <&>", "exclude": ["atlas.md"]},
    "topics/tides.md": TIDES + "\n![A chart](chart.svg)\n\nSee [waves](waves.md).\n",
    "topics/tides.yaml": {
        "claims": [{"text": QUOTE, "cite": {"source": "atlas.md", "quote": QUOTE}}]
    },
    "topics/atlas.md": f"# Atlas\n\n{QUOTE}\n",
    "topics/chart.svg": picture("chart"),
    "topics/waves.md": WAVES,
}


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    made = Folder(tmp_path_factory.mktemp("released"), FILES)
    done = made.run("release")
    assert done.code == 0, done.err
    return made


@pytest.fixture(scope="session")
def bench(released, tmp_path_factory):
    """A copy to damage, and its survey. With no build between, the gate meets the damage."""
    copy = Folder(tmp_path_factory.mktemp("bench"), {})
    shutil.copytree(released.root, copy.root, dirs_exist_ok=True)
    return copy, Course(copy.root)


@pytest.fixture
def course(released, tmp_path):
    copy = Folder(tmp_path, {})
    shutil.copytree(released.root, copy.root, dirs_exist_ok=True)
    return copy
