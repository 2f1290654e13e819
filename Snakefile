# Coursemake's workflow: the course in the working directory, to lessons and a site.

from coursemake.core.files import digest
from coursemake.workflow import cluster, session, steps, targets
from coursemake.workflow.fingerprint import fingerprint
from coursemake.workflow.release import standing

LEDGER = session.for_snakefile(main=workflow.is_main_process, dry=workflow.output_settings.dryrun)
COURSE = LEDGER.course


report: "rules/report.rst"


wildcard_constraints:
    topic="[a-z0-9-]+",
    task="[a-z0-9-]+",
    lab="lab(?:/topics/[a-z0-9-]+)?",


rule all:
    """The lessons, the site and the tasks."""
    default_target: True
    input:
        LEDGER.wanted(),


include: "rules/lessons.smk"
include: "rules/tasks.smk"
include: "rules/site.smk"
include: "rules/exports.smk"
include: "rules/fit.smk"
include: "rules/lab.smk"
include: "rules/dialogues.smk"
include: "rules/prompts.smk"
include: "rules/finetune.smk"
include: "rules/release.smk"


cluster.place(workflow, COURSE)


onstart:
    due = list(workflow.dag.needrun_jobs())
    standing.withdraw_if_remade(COURSE.root, (path for job in due for path in job.output))
    if release_is_due():
        standing.clear(COURSE.root)
    steps.begin(COURSE, (job.wildcards.topic for job in due if job.rule.name == "draft"))


for own in COURSE.own_rules:

    include: own


onsuccess:
    LEDGER.seal()
    steps.conclude(COURSE)


onerror:
    LEDGER.undone = {job.wildcards.get("topic") for job in workflow.dag.needrun_jobs()}
    LEDGER.seal()
    steps.conclude(COURSE)
    if release_is_due():
        release_gate().stand_in(COURSE)
