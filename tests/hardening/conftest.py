from collections import defaultdict

import pytest

_FIGURES = defaultdict(list)


@pytest.fixture
def figures(request):
    """The lines that are printed for this file's trials, after all have run."""
    return _FIGURES[request.path.stem]


def pytest_terminal_summary(terminalreporter):
    for name, lines in _FIGURES.items():
        terminalreporter.section(name)
        terminalreporter.line("\n".join(sorted(lines)))
