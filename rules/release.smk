# The release gate.


def release_gate():
    """The rule's body, which an ordinary build never loads."""
    from coursemake.workflow.release import gate

    return gate


def release_is_due():
    """Whether this run was asked for the release, and has not passed it."""
    return any(job.rule.name == "release" for job in workflow.dag.needrun_jobs())


# It declares no output, so it runs every time and its reports outlive its failure.
rule release:
    """Check every claim, task, artifact and trace, and the benchmark against its baseline."""
    input:
        lambda _: LEDGER.wanted(),
    run:
        release_gate().enforce(COURSE)
