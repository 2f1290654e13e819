"""A verdict as Markdown, and as JUnit XML."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from coursemake.core.story import named, quoted
from coursemake.core.text import counted
from coursemake.workflow.release.verdict import CHECKS, Case, Verdict

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def markdown(verdict: Verdict) -> str:
    """The verdict, a line for each check, and then whatever there is to say."""
    faults = counted(len(list(verdict.faults())), "fault")
    ending = "passed the release gate" if verdict.passed else f"is not released: {faults}"
    rows = (f"| {check} | {rule} | {verdict.status(check)} |" for check, rule in CHECKS.items())
    blocks = [
        f"# {named(verdict.title)} {ending}",
        "\n".join(["| Check | Requires | Result |", "| --- | --- | --- |", *rows]),
    ]
    for heading, texts in (
        ("What fails it", [case.faults for case in verdict.cases]),
        ("Not checked", [(case.skipped,) * bool(case.skipped) for case in verdict.cases]),
        ("Worth knowing", [case.notes for case in verdict.cases]),
    ):
        blocks += [f"## {heading}"] * any(texts)
        for case, lines in zip(verdict.cases, texts, strict=True):
            if lines:
                blocks += [f"### {case.check}: {named(case.subject)}", quoted(*lines, whole=True)]
    return _legal("\n\n".join(blocks) + "\n")


def junit(verdict: Verdict) -> bytes:
    """A suite for each check."""
    suites = ElementTree.Element("testsuites", _counts(verdict.title, verdict.cases))
    for check in CHECKS:
        suite = ElementTree.SubElement(suites, "testsuite", _counts(check, verdict.of(check)))
        for case in verdict.of(check):
            test = _add(suite, "testcase", classname=f"release.{check}", name=case.subject)
            if case.faults:
                _add(test, "failure", *case.faults, message=case.faults[0].partition("\n")[0][:300])
            elif case.skipped:
                _add(test, "skipped", message=case.skipped)
            if case.notes:
                _add(test, "system-out", *case.notes)
    ElementTree.indent(suites)
    written: bytes = ElementTree.tostring(suites, "utf-8", xml_declaration=True)
    return written + b"\n"


def _counts(name: str, cases: Sequence[Case]) -> dict[str, str]:
    return {
        "name": _legal(name),
        "tests": str(len(cases)),
        "failures": str(sum(bool(case.faults) for case in cases)),
        "errors": "0",
        "skipped": str(sum(bool(case.skipped) and not case.faults for case in cases)),
    }


def _add(parent: ElementTree.Element, tag: str, *lines: str, **given: str) -> ElementTree.Element:
    added = ElementTree.SubElement(parent, tag, {key: _legal(one) for key, one in given.items()})
    added.text = _legal("\n".join(lines))
    return added


def _legal(text: str) -> str:
    """XML has no way to write most control codes, or half a surrogate pair."""
    return _NOT_XML.sub("\ufffd", text)
