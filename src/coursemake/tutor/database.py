"""The SQLite file of the learner record: its tables, its migrations, and the checks on opening."""

import errno
import os
import sqlite3
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from coursemake.core.errors import InputError

APPLICATION = 0x436F4D61
PATIENCE = 30.0
"""The seconds to wait for another process."""
_OWNED = "learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE"
MIGRATIONS = (
    (
        "CREATE TABLE learners (id TEXT PRIMARY KEY, name TEXT NOT NULL,"
        " folded TEXT NOT NULL UNIQUE, joined TEXT NOT NULL)",
        f"CREATE TABLE conversations (id TEXT PRIMARY KEY, {_OWNED}, subject TEXT NOT NULL,"
        " turns INTEGER NOT NULL, updated TEXT NOT NULL,"
        " state TEXT NOT NULL)",
        "CREATE INDEX conversations_of ON conversations (learner, updated)",
        "CREATE TABLE turns (conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,"
        " number INTEGER NOT NULL, key TEXT, at TEXT NOT NULL, message TEXT NOT NULL,"
        " turn TEXT NOT NULL, PRIMARY KEY (conversation, number), UNIQUE (conversation, key))",
        f"CREATE TABLE responses (id INTEGER PRIMARY KEY, {_OWNED}, key TEXT, at TEXT NOT NULL,"
        " topic TEXT NOT NULL, entry TEXT NOT NULL, response TEXT NOT NULL, UNIQUE (learner, key))",
        "CREATE INDEX responses_of ON responses (learner, topic, entry)",
        f"CREATE TABLE schedule ({_OWNED}, topic TEXT NOT NULL, entry TEXT NOT NULL,"
        " card INTEGER NOT NULL, due TEXT NOT NULL, stability REAL NOT NULL,"
        " difficulty REAL NOT NULL, PRIMARY KEY (learner, topic, entry, card))",
        f"CREATE TABLE feedback (id INTEGER PRIMARY KEY, {_OWNED}, at TEXT NOT NULL,"
        " signal TEXT NOT NULL, topic TEXT NOT NULL, item TEXT NOT NULL, note TEXT NOT NULL)",
        "CREATE INDEX feedback_of ON feedback (learner)",
    ),
)
"""The statements of each format version. Never edit a released one: add the next."""
_JSON = {"conversations": "state", "turns": "turn", "responses": "response"}
Made = TypeVar("Made")


class RecordError(InputError):
    """The learner record can't be used."""


class Database:
    """One connection, which threads take in turn. Other processes may use the file too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        try:
            with self._told():
                self._open()
        except OSError as error:
            raise self._unusable(error.strerror) from None
        except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
            raise self._damaged("its tables can't be read") from None

    def _open(self) -> None:
        if not exists(self.path):
            _create(self.path)
        _check_file(self.path)
        # A connection that may write would, on closing, copy the log into a damaged file.
        with closing(_connect(self.path, "ro")) as link:
            version = _check_content(link, self.path)
        self._link = _connect(self.path)
        try:
            self._link.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
            if version < len(MIGRATIONS):
                with self.writing() as link:
                    _migrate(link)
        except BaseException:
            self._link.close()
            raise

    def rows(self, make: Callable[..., Made], query: str, *values: object) -> list[Made]:
        """What `make` gives for the columns of each row. A row that it refuses is damage."""
        with self.reading() as link:
            rows = link.execute(query, values).fetchall()
        try:
            return [make(*row) for row in rows]
        except (ValueError, TypeError):
            raise self._damaged("a row can't be read") from None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The connection."""
        with self._lock, self._told():
            yield self._link

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """The connection in a transaction, which is on the disk when the block has ended."""
        with self.reading() as link:
            if link.in_transaction:
                yield link
                return
            with link:
                link.execute("BEGIN IMMEDIATE")
                yield link

    def purge(self) -> bool:
        """Leave no byte of what was deleted. False if another connection's reading prevents it."""
        with self.reading() as link:
            link.execute("VACUUM")
            end = time.monotonic() + PATIENCE
            # SQLite waits for readers and writers, but not for another's checkpoint.
            while link.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if time.monotonic() > end:
                    return False
                time.sleep(0.05)
        return True

    def close(self) -> None:
        """Let go of the file."""
        with self._lock:
            self._link.close()

    @contextmanager
    def _told(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError:
            raise InputError("this is not UTF-8 text") from None
        except sqlite3.OperationalError as error:
            if not hasattr(error, "sqlite_errorcode"):  # Python's own, which quotes the row.
                raise self._damaged("a row is not UTF-8 text") from None
            raise self._unusable(error) from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise self._damaged(error) from None

    def _unusable(self, cause: object) -> RecordError:
        return RecordError(f"{self.path}: the learner record can't be used: {cause}")

    def _damaged(self, cause: object) -> RecordError:
        return RecordError(
            f"{self.path}: the learner record is damaged ({cause}). It was left as it is. Restore "
            "it from a backup, or move it and its -wal file away to start an empty one."
        )


def exists(path: Path) -> bool:
    """Whether there is a record, or what is left of one."""
    with suppress(FileNotFoundError, NotADirectoryError):
        if path.with_name(f"{path.name}-wal").stat().st_size:
            return True
    return os.path.lexists(path)


def _check_file(path: Path) -> None:
    """SQLite would start most of these afresh. Opening the file here would drop its locks."""
    if not path.exists():
        left = "it links to nothing" if path.is_symlink() else "only its -wal file is there"
        raise sqlite3.DatabaseError(left)
    if not path.is_file():
        raise sqlite3.DatabaseError("it is not a file")
    if not (found := path.stat()).st_size:
        raise sqlite3.DatabaseError("it is empty")
    if not (found.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")


def _check_content(link: sqlite3.Connection, path: Path) -> int:
    """The format version of a sound record."""

    def value(query: str) -> Any:
        return link.execute(query).fetchone()[0]

    link.execute("BEGIN")
    version: int = value("PRAGMA user_version")
    if value("PRAGMA application_id") != APPLICATION or version < 1:
        raise sqlite3.DatabaseError("it is not a learner record")
    if version > len(MIGRATIONS):
        raise RecordError(f"{path}: a newer Coursemake wrote this record; upgrade to read it")
    if path.stat().st_size % value("PRAGMA page_size"):
        raise sqlite3.DatabaseError("it is cut short")
    if (fault := value("PRAGMA integrity_check(1)")) != "ok":
        raise sqlite3.DatabaseError(fault.splitlines()[-1])
    for table, column in _JSON.items():
        if row := value(f"SELECT min(rowid) FROM {table} WHERE NOT json_valid({column})"):
            raise sqlite3.DatabaseError(f"row {row} of {table} is not JSON")
    return version


def _connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}", uri=True, timeout=PATIENCE,
        isolation_level=None, check_same_thread=False,
    )  # fmt: skip


def _migrate(link: sqlite3.Connection) -> None:
    version = link.execute("PRAGMA user_version").fetchone()[0]
    for statements in MIGRATIONS[version:]:
        for statement in statements:
            link.execute(statement)
    link.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _create(path: Path) -> None:
    """The file appears whole or not at all, and of two processes one wins."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.touch(mode=0o600)
        with closing(_connect(partial)) as link:
            link.execute(f"PRAGMA application_id = {APPLICATION}")
            _migrate(link)
            link.execute("PRAGMA journal_mode = WAL")
        with suppress(FileExistsError):
            os.link(partial, path)
    finally:
        partial.unlink(missing_ok=True)
