"""The coach's own ActivityWatch buckets, one for each kind of event."""

import socket
from collections.abc import Sequence

from coursemake.adapters.services.activitywatch_api import NAME, Api, stamp
from coursemake.core.coaching import Remembered, ServiceError

CLIENT, FORMAT = "coursemake", 1
_BATCH = 500
_MARGIN = 1.0
"""Seconds around a batch, since the server rounds both the events and the ends of a request."""


class Buckets:
    """The server adds whatever it is sent, so what it holds is always read first."""

    def __init__(self, url: str, course_key: str) -> None:
        self._api, self._key = Api(url), course_key

    def keep(self, events: Sequence[Remembered]) -> int:
        """Add those whose keys the buckets lack, and say how many. One caller at a time."""
        kinds: dict[str, list[Remembered]] = {}
        for one in sorted({one.key: one for one in events}.values(), key=lambda one: one.at):
            kinds.setdefault(one.kind, []).append(one)
        there, added = self._api.buckets() if kinds else {}, 0
        for kind, own in kinds.items():
            id, type = f"{CLIENT}-{kind}_{self._key}", f"{CLIENT}.coach.{kind}"
            if id not in there:
                made = {"client": CLIENT, "type": type, "hostname": socket.gethostname()}
                self._api.ask("POST", id, json=made)
            elif (there[id].client, there[id].type) != (CLIENT, type):
                raise ServiceError(f"{NAME}'s bucket {id} is another program's, and is left alone")
            added += sum(self._add(id, own[n : n + _BATCH]) for n in range(0, len(own), _BATCH))
        return added

    def _add(self, id: str, batch: Sequence[Remembered]) -> int:
        start, end = batch[0].at.timestamp() - _MARGIN, batch[-1].at.timestamp() + _MARGIN
        held: set[str] = set()
        for one in self._api.events(id, start, end, None):
            # A write that timed out may land after it was sent again.
            if (key := one.text("key")) and key in held:
                self._api.ask("DELETE", id, "events", str(one.id))
            held.add(key)
        # With an `id`, an event would take the place of one in any bucket.
        lacking = [
            {
                "timestamp": stamp(one.at.timestamp()), "duration": 0,
                "data": one.data | {"format": FORMAT, "kind": one.kind, "key": one.key},
            }
            for one in batch
            if one.key not in held
        ]  # fmt: skip
        if lacking:
            self._api.ask("POST", id, "events", json=lacking)
        return len(lacking)
