"""Puts the collector of a person's own log together from its settings."""

import os
from pathlib import Path

from coursemake.adapters.services.logs import Diary
from coursemake.adapters.services.logs_rows import Layout, Source
from coursemake.adapters.services.logs_sources import Address, Database, Lines
from coursemake.coach.log_settings import Log
from coursemake.core.coaching import Collector, ServiceError
from coursemake.core.secret_files import is_secret


def collector(root: Path, name: str, log: Log) -> Collector:
    """A relative path starts at the course."""
    layout = Layout(
        name, log.time, log.value, log.text,
        day_first=log.dates == "day_first" if log.dates else None, is_utc=log.zone == "utc",
        needs_value=log.sum or log.low is not None or log.high is not None,
    )  # fmt: skip
    return Diary(_source(root, name, log), layout, log.low, log.high, is_summed=log.sum)


def _source(root: Path, name: str, log: Log) -> Source:
    if log.url:
        # The course file can't name the variable, and so can't have another key sent.
        return Address(log.url, f"COURSEMAKE_LOG_{name.upper()}_TOKEN", log.rows, log.header)
    written = log.sqlite or log.jsonl or ""
    path = Path(os.path.realpath(root / os.path.expanduser(written.replace("\0", ""))))  # noqa: PTH111
    if is_secret(path.as_posix()):
        raise ServiceError(f"{written} is a place for keys, and is not read")
    if not path.is_file():
        raise ServiceError(f"there is no file {written}")
    return Database(path, written, log.query) if log.query else Lines(path, written)
