import pytest
from courses import Folder
from tutoring import tutor_in


@pytest.fixture
def tutor(tmp_path):
    """It stays open, as a host's does."""
    return tutor_in(tmp_path)


@pytest.fixture
def course(tutor, tmp_path):
    """The command line, on the tutor's course."""
    folder = Folder(tmp_path, {})
    folder.root = tutor.root
    return folder
