"""The coach is one person's private state."""

from fastapi import HTTPException

from coursemake.host.access import Caller, Viewer
from coursemake.host.hosted import Host, Hosted


def is_person(host: Host, caller: Caller) -> bool:
    """Whether this is the teacher, or the host's own learner."""
    is_own = caller.learner is not None and caller.learner == host.roll.named(host.owner)
    return caller.role == "teacher" or is_own


async def person(host: Hosted, caller: Viewer) -> Caller:
    """The person whom the coach is for."""
    if not is_person(host, caller):
        raise HTTPException(403, "The coach is private to the person who started this host.")
    return caller
