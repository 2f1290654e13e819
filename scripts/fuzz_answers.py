"""What must hold for any typed answer, any key and any expression."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fuzz_inputs import ROOT, Fields, vectors
from pydantic import ValidationError

from coursemake.core.errors import InputError
from coursemake.core.text import pieces
from coursemake.lessons.algebra import numeric
from coursemake.lessons.algebra.expression import Node, read
from coursemake.lessons.algebra.notation import latex
from coursemake.lessons.grading.algebra_trees import written
from coursemake.lessons.grading.grade import grade, reasons
from coursemake.lessons.grading.key import Gradable
from coursemake.lessons.grading.reading import rewrite
from coursemake.lessons.grading.typed_maths import plain
from coursemake.publish.grading import for_browser, script
from coursemake.publish.maths import tree

VERDICTS = ("correct", "incorrect", "unsure", "invalid")
_IN_NODE = """
for (const [data, response, reasons] of CASES) {
  try { console.log(grade(data, response, reasons).verdict); } catch { console.log("threw"); }
}"""


def seeds(*kinds: str) -> Iterator[Fields]:
    """An item as JSON, and then its prompt, its key and a response."""
    for group in json.loads((ROOT / "tests/grading/vectors.json").read_text("utf-8")):
        item = group.pop("item")
        if item["kind"] in kinds:
            right = [one["text"] for one in item.get("options", ()) if one["correct"]]
            key = (*right, item.get("answer", ""))[0]
            for response in (one for responses in group.values() for one in responses):
                yield [json.dumps(item), item["prompt"], key, response]


def algebra_seeds(_: Path | None) -> Iterator[Fields]:
    """The same, from the table of what students type."""
    for line in (ROOT / "tests/grading/algebra_answers.txt").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            key, _, setting = line.partition(" | ")
            name, _, domain = setting.partition(" ")
            fields = {"assume": {name: domain}} if domain else {"form": name or None}
        for response in line.strip().split("  ")[1:]:
            yield [json.dumps({"kind": "algebra", **fields}), "Work it out.", key, response]


def expression_seeds(_: Path | None) -> Iterator[Fields]:
    """Each side of the claims that the algebra check is tested with."""
    for text in vectors("checks/test_algebra.py"):
        yield from ([side] for line in text.splitlines() for side in line.split(" = "))


def _item(settings: str, prompt: str, key: str) -> Gradable:
    item = json.loads(settings) | {"prompt": prompt}
    if right := [one for one in item.get("options", ()) if one["correct"]]:
        right[0]["text"] = key
    else:
        item["answer"] = key
    return Gradable.model_validate(item)


def _can_be_typed(item: Gradable, key: str) -> bool:
    """Not a key that is still to be rounded, nor an option that only its letter tells apart."""
    others = [one.text for one in item.options if not one.correct]
    alike = {_bare(text) for text in ("", *others)} if len(others) < len(item.options) else ()
    return not (item.figures or item.notation or item.decimals is not None or _bare(key) in alike)


def _check_plain_key(item: Gradable) -> None:
    """A build refuses a key that the grader won't take. A short, plain one must be taken."""
    try:
        node = plain(item.answer, item.assume)
    except InputError:
        return
    if len(key := written(node)) < 60 and all(len(one.text) < 2 for one in _named(node)):
        own = grade(item.replace(answer=key), key)
        assert own.verdict == "correct", f"a plain key is {own.verdict}: {own.reason[:30]}"


def _named(node: Node) -> Iterator[Node]:
    return (one for one in node.walk() if one.head not in ("number", "constant"))


def _bare(text: str) -> str:
    return rewrite("even", "".join(piece.text for piece in pieces(text.strip())))


def check_answer(settings: str, prompt: str, key: str, response: str) -> None:
    """A key is refused whatever the response, or else is itself correct and gives a verdict."""
    try:
        item = _item(settings, prompt, key)
        own = grade(item, key)
    except (InputError, ValidationError):
        return
    if item.kind == "algebra":
        _check_plain_key(item)
    elif _can_be_typed(item, key):
        assert own.verdict == "correct", f"the {item.kind} key is {own.verdict}: {own.reason[:30]}"
    found = grade(item, response)
    assert found.verdict in VERDICTS, "it is no verdict"
    assert found.reason or found.verdict != "invalid", "an invalid answer has no reason"


def unlike_in_browser(corpus: Sequence[Fields]) -> Iterator[Fields]:
    """The inputs to which the site's script, run by Node, gives another verdict."""
    cases, ours = [], []
    for fields in corpus:
        with suppress(InputError, ValidationError):
            item, response = _item(*fields[:3]), fields[3]
            cases.append([for_browser(item), response, reasons(item.language)])
            ours.append((fields, grade(item, response).verdict))
    program = f"{script()}const CASES = JSON.parse({json.dumps(json.dumps(cases))});{_IN_NODE}"
    ran = subprocess.run(["node"], input=program, text=True, capture_output=True, check=True)
    for (fields, verdict), theirs in zip(ours, ran.stdout.split(), strict=True):
        if verdict != theirs:
            yield fields


def check_expression(text: str) -> None:
    """What is read can be shown, and can be worked out or is refused."""
    with suppress(InputError):
        numeric.number(text)
    with suppress(InputError):
        [node] = read([text])
        assert tree(latex(node)) is not None, "its LaTeX can't be drawn"
        value = numeric.formula(node)(dict.fromkeys(numeric.variables(node), 2.5))
        assert isinstance(value, float), "its value is no float"
