"""Snakemake expects one workflow in a process, and would keep every one that it has run."""

import snakemake.api  # Imported alone, `snakemake.workflow` meets a cycle.
from snakemake.persistence.file import FilePersistence

_FRESH = dict(vars(snakemake.workflow))


def forget_workflows() -> None:
    """A Snakefile runs in that module's own globals, and cached methods hold on to its jobs."""
    names = vars(snakemake.workflow)
    for name in names.keys() - _FRESH.keys():
        del names[name]
    names.update(_FRESH)
    for kind in FilePersistence.__mro__:
        for member in vars(kind).values():
            method = member.fget if isinstance(member, property) else member
            getattr(method, "cache_clear", lambda: None)()
