"""There is one loop, one trace and one gate. A second of any would get round the budgets."""

import ast
import re

import pytest

from coursemake.core.files import PACKAGE

SOURCES = {
    path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")
}


def makers(module, name):
    """The files that call a class of the core, under whatever name they import it."""
    found = set()
    for file, source in SOURCES.items():
        if name not in source or module not in source + file:
            continue
        nodes = list(ast.walk(ast.parse(source)))
        spelt = {f"{module}.{name}", *[name] * (file == f"core/{module}.py")}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.module == f"coursemake.core.{module}":
                spelt |= {one.asname or name for one in node.names if one.name == name}
        if any(isinstance(one, ast.Call) and ast.unparse(one.func) in spelt for one in nodes):
            found.add(file)
    return found


def holding(pattern):
    return {file for file, source in SOURCES.items() if re.search(pattern, source)}


def test_only_the_loop_puts_a_request_to_a_model():
    # The tutor warms the local model's cache with one token, which nobody reads.
    assert makers("model", "Request") == {"core/loop.py", "workflow/tutoring.py"}


def test_only_the_adapters_can_reach_a_provider():
    reaching = holding(r"(?:import|from) (?:litellm|openai|xllamacpp)\b|chat/completions")
    assert {file.partition("/")[0] for file in reaching} == {"adapters"}


@pytest.mark.parametrize("event", ["Replied", "Ruled"])
def test_only_the_loop_records_a_reply_or_a_ruling(event):
    assert makers("events", event) == {"core/loop.py"}


def test_only_the_trace_chains_lines():
    assert holding(r"digest\((?:self\.)?_?(?:seal|head|previous)\b") == {"core/trace.py"}


def test_every_gate_answers_with_the_cores_decision():
    assert holding(r'Literal\[[^\]]*"deny"') == {"core/events.py"}
    assert holding(r'"deny"') & holding(r"class \w*Decision\b") == {"core/brief.py"}
    assert not holding(r'(?:return |(?<!\bDecision)\()"deny"')
