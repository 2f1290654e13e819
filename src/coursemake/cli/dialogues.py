"""`bench --dialogue`: the real tutor against difficult learners."""

from coursemake.cli.context import aligned, answer, from_here
from coursemake.core.text import counted

_MOST_FAILINGS = 3


def bench_dialogues(topic: str, seed: int, model: str, learner_model: str) -> None:
    """Run the dialogue benchmark on one topic, or on the course, and print its rates."""
    from coursemake.cli.builder import make, opened
    from coursemake.lab.dialogues import page
    from coursemake.lab.dialogues.results import Report
    from coursemake.workflow import dialogues, targets
    from coursemake.workflow.purse import dollars

    wanted = dialogues.setup({"seed": seed, "model": model, "learner_model": learner_model})
    with opened() as course:
        folder = targets.lab(course.inputs(topic).id if topic else "")
        make(course, [f"{folder}dialogues.md"], {"dialogues": wanted.model_dump()})
        company = dialogues.company_of(course, wanted)
        if company.errors:
            raise company.errors[0]
        report = Report.load(course.root / folder / "dialogues.json")
    path, bill = course.root / folder / "dialogues.md", company.purse.bill
    lines = [page.what_ran(report), *page.gaps(report), ""]
    if report.dialogues:
        lines += aligned(page.by_learner(report))
        lines += ["Each cell is a rate, its 95% interval, and the count over the occasions.", ""]
    for one in report.failings[:_MOST_FAILINGS]:
        lines.append(f"{page.advice(one)['title']}: {counted(one.count, 'time')}.")
    if wanted.model or wanted.learner_model:
        cost = f", for {dollars(bill.cost)}" if bill.cost else ""
        lines.append(f"This run made {counted(bill.calls, 'call')}{cost}.")
    lines += [report.caveat, f"The topics, the worst exchanges and advice: {from_here(path)}"]
    data = {"path": str(path), "calls": bill.calls} | report.model_dump(mode="json")
    answer(data, "\n".join(lines))
