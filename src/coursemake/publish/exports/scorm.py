"""SCORM 1.2: the site, inside one page that keeps the learner's score and place with the LMS."""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote

from coursemake.core import files
from coursemake.publish import grading, pages
from coursemake.publish.exports.package import Made, Package, Remark, Report, zipped
from coursemake.publish.exports.scorm_progress import MAX_QUESTIONS, Counted, levels

_TEMPLATES = files.resource("publish/templates/scorm")
_LONGEST_TITLE = 200
_UNGRADED = (
    "The browser can't grade this kind of question. Learners compare their answer with the "
    "solution, and it does not count towards the score."
)
_CODE = (
    "The browser can't run code. Learners download the starter and the tests and run them "
    "themselves, and it does not count towards the score."
)
_TOO_MANY = (
    f"An LMS can keep the answers to {MAX_QUESTIONS:,} questions, so this topic's later ones do "
    "not count towards the score. Split the course."
)
_NO_SCORE = (
    "No question can be graded in the browser, so there is no score. The course is completed when "
    "its last lesson is opened."
)


def export(package: Package) -> Made:
    """The package, with its manifest first."""
    counted, remarks = _counted(package)
    lessons = (re.fullmatch(r"lessons/(.+)\.html", path) for path in package.site)
    course = {
        "lessons": [found[1] for found in lessons if found],
        "last": package.topics[-1].lesson.id if package.topics else "",
        "questions": [(topic, item.id) for topic, item in counted],
        "levels": levels(package.id, counted),
    }
    say = pages.words(package.language)
    words = say["scorm"] | {key: say[key] for key in ("right", "wrong", "score")}
    content: dict[str, bytes | str] = {
        "index.html": _render(package, "launcher.html"),
        "launcher.css": _read("launcher.css"),
        "launcher.js": _script(("progress.js", "lms.js", "launcher.js"), course=course, say=words),
        "credits.txt": (package.credits.text() or package.title) + "\n",
        **{f"site/{path}": data for path, data in package.site.items()},
        "site/site.js": _script(("bridge.js",), say=words) + package.site.get("site.js", b""),
    }
    title = re.sub("[\x00-\x1f\ufffe\uffff]", " ", package.title)[:_LONGEST_TITLE]
    manifest = _render(
        package, "imsmanifest.xml", name=title, id=package.identifier, paths=map(quote, content)
    )
    counts = {"lesson": len(package.topics), "scored question": len(counted)}
    return Made(
        zipped({"imsmanifest.xml": manifest, **content}),
        Report(counts=counts, remarks=tuple(remarks)),
    )


def _counted(package: Package) -> tuple[list[Counted], list[Remark]]:
    graded, remarks = [], []
    for taught in package.topics:
        topic = taught.lesson.id
        for item in taught.quiz.items:
            if item.kind in grading.KINDS:
                graded.append(Counted(topic, item))
            else:
                why = _CODE if item.kind == "code" else _UNGRADED
                remarks.append(Remark(effect="changed", why=why, topic=topic, item=item.id))
    past = dict.fromkeys(topic for topic, _ in graded[MAX_QUESTIONS:])
    remarks += (Remark(effect="changed", why=_TOO_MANY, topic=topic) for topic in past)
    if not graded:
        remarks.append(Remark(effect="warning", why=_NO_SCORE))
    return graded[:MAX_QUESTIONS], remarks


def _script(names: Iterable[str], **values: object) -> bytes:
    """Scripts and their constants in a block of their own, so that no name meets the site's."""
    constants = (
        f"const {name} = {json.dumps(value, separators=(',', ':'))};"
        for name, value in values.items()
    )
    return "\n".join(('"use strict";\n{', *constants, *map(_read, names), "}\n")).encode()


def _read(name: str) -> str:
    return (_TEMPLATES / name).read_text("utf-8")


def _render(package: Package, template: str, **values: object) -> str:
    page = pages.environment(_TEMPLATES, package.language).get_template(template)
    return page.render(title=package.title, **pages.attributes(package.language), **values)
