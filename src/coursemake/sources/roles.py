"""The names that authoring tools give to boxes, and the role of each."""

import re
from collections.abc import Iterable

from coursemake.sources.document import Role

_NAMES: dict[Role, str] = {
    "teacher": "instructor instructors instructor-note instructor-notes teacher teacher-note "
    "teacher-notes os-teacher speaker-notes",
    "solution": "solution solutions answer answers sol",
    "exercise": "exercise challenge problem discussion task activity exr",
    "objectives": "objectives objective learning-objectives learning-outcomes goals",
    "questions": "questions",
    "prerequisites": "prereq prereqs prerequisites prerequisite",
    "summary": "summary keypoints key-points key-concepts key-takeaways takeaways abstract tldr "
    "section-summary",
    "glossary": "glossary key-terms",
    "example": "example worked-example exm",
    "definition": "definition def",
    "references": "references reference bibliography",
    "credits": "credits license licence copyright attribution",
    "warning": "warning caution danger attention error failure bug",
    "quote": "quote cite epigraph testimonial pull-quote",
    "note": "note callout admonition tip hint info important notice alert aside margin seealso "
    "spoiler checklist remark theorem lemma corollary proposition proof rule question faq help "
    "success todo dropdown details expand footnotes column-margin",
}
"""In order of precedence, for a box that has several classes."""

_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_PREFIX = re.compile(r"^(?:callout-|admonition-|alert-|markdown-alert-|notice--|prf:|rmd)")


def role(names: Iterable[str]) -> Role | None:
    """The role that a box's classes give it."""
    found = {_ROLES.get(_PREFIX.sub("", name.lower())) for name in names}
    return next((role for role in _NAMES if role in found), None)
