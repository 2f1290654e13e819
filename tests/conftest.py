import compileall
import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("quick")
gc.set_threshold(50_000)  # By default, much time goes on searching the libraries for garbage.


def pytest_addoption(parser):
    parser.addoption("--wide", action="store_true", help="run the sweeps in full")


def pytest_configure(config):
    """Where Python may write no bytecode, each program that a test starts would compile it all."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parent.parent / "src", quiet=2)


@pytest.fixture(scope="session")
def wide(pytestconfig):
    return pytestconfig.getoption("wide")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test meets the settings, models or traces of the person who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for kind in ("CONFIG", "DATA", "STATE"):
            patch.setenv(f"XDG_{kind}_HOME", str(tmp_path_factory.mktemp(kind.lower())))
        yield


@pytest.fixture(scope="session")
def program():
    """Finds a system program. A missing one skips the test, except in CI."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
        return found

    return find
