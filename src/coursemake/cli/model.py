"""`model`: list the models, and fetch a local one."""

import typer

from coursemake.cli.context import Json, answer, options
from coursemake.cli.pull import pull

app = typer.Typer(no_args_is_help=True, help="List the models, or fetch a local one.")


@app.command("list")
def list_(json: Json = False) -> None:
    """Show the providers and which are ready, the pulled models, and the model of each role."""
    from coursemake.adapters.local.store import pulled
    from coursemake.adapters.providers import PROVIDERS
    from coursemake.workflow.judges import cast
    from coursemake.workflow.models import lack, readiness

    providers = [
        {"name": one.name, "models": one.models} | _state(one.models[0])
        for one in PROVIDERS.values()
    ]
    local, choices = pulled(), cast(options.root)
    lines = ["Providers"]
    for one in PROVIDERS.values():
        name = one.models[0]
        lines.append(f"  {one.name:12}{'not ready' if lack(name) else 'ready':11}{readiness(name)}")
    lines += ["", "Pulled models"]
    lines += [f"  {one.name} ({one.size / 1e9:.2f} GB)" for one in local] or ["  none"]
    lines += ["", "Roles"]
    for role, choice in choices.items():
        note = ""
        if role == "judge" and choice.model != "none":
            note = f"; {readiness(choice.model, options.root)}"
        lines.append(f"  {role:12}{choice} ({choice.source or 'the default'}{note})")
    roles = {role: choice._asdict() | _state(choice.model) for role, choice in choices.items()}
    data = {"providers": providers, "pulled": [one.model_dump() for one in local], "roles": roles}
    answer(data, "\n".join(lines))


app.command()(pull)


def _state(name: str) -> dict[str, object]:
    from coursemake.workflow.models import lack, readiness

    return {"ready": not lack(name, options.root), "detail": readiness(name, options.root)}
