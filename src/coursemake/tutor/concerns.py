"""The messages that the tutor could not deal with, and that a teacher should read."""

from datetime import datetime
from typing import Literal

from coursemake.core.contract import Contract
from coursemake.tutor.record import Learner, Record

# SQLite picks the turns, since to read them all here would take many times as long.
_QUERY = """
    SELECT conversation, number, at, message, json_extract(turn, '$.move') AS move,
        coalesce(json_extract(turn, '$.topic'), json_extract(subject, '$[1]'))
    FROM conversations JOIN turns ON conversation = id
    WHERE learner = ? AND move IN ('care', 'outside')
"""


class Concern(Contract):
    """A learner's message, and where it stands."""

    learner: str
    """Their id."""
    name: str
    conversation: str
    turn: int
    at: datetime
    message: str
    move: Literal["care", "outside"]
    topic: str


def of(record: Record, learner: Learner) -> list[Concern]:
    """One learner's, in no order."""

    def made(*row: object) -> Concern:
        return Concern.model_validate(
            dict(zip(Concern.model_fields, (*learner, *row), strict=True))
        )

    return record.database.rows(made, _QUERY, learner.id)
