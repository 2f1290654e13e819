"""The teacher's page: each claim beside its passage, the doubtful ones first."""

from markupsafe import Markup

from coursemake.lessons.checklist import Checklist
from coursemake.publish.report import checklist_markdown


def checklist_page(checklist: Checklist) -> str:
    """checklist.html"""
    return Markup("<!doctype html><pre>{}</pre>").format(checklist_markdown(checklist))
