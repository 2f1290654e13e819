"""The teacher's page: each claim beside its passage, the doubtful ones first."""

from functools import cache

from jinja2 import Template
from markupsafe import Markup

from coursemake.core import files
from coursemake.core.errors import InputError
from coursemake.lessons.algebra.expression import read
from coursemake.lessons.algebra.notation import latex
from coursemake.lessons.checklist import Checklist
from coursemake.publish import markup, pages, review
from coursemake.publish.differences import Differences, differences, marked

_TEMPLATES = files.resource("publish/templates/checklist")


def checklist_page(checklist: Checklist) -> str:
    """checklist.html: one file, with no script."""
    return _template().render(checklist=checklist, groups=review.grouped(checklist))


def _equation(sides: tuple[str, ...]) -> Markup:
    """The sides as a formula, with `E` and `I` as typed. Nothing if they can't be read."""
    try:
        return markup.formula(" = ".join(map(latex, read(sides, ("E", "I")))))
    except InputError:
        return Markup()


@cache
def _template() -> Template:
    environment = pages.environment(_TEMPLATES, "en")
    environment.globals.update(
        review=review,
        differences=differences,
        alike=Differences(),
        style=Markup((_TEMPLATES / "page.css").read_text("utf-8")),
    )
    environment.filters.update(marked=marked, code=markup.code, equation=_equation)
    return environment.get_template("page.html")
