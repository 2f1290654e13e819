"""The SQLite file of the learner record: its tables, its migrations, and the checks on opening."""

import os
import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from coursemake.core.errors import InputError

APPLICATION = 0x436F4D61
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


class RecordError(InputError):
    """The learner record can't be used."""


class Database:
    """One connection, which threads take in turn. Other processes may use the file too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._told():
            if not path.exists():
                _create(path)
            if not path.stat().st_size:  # SQLite would take it for a new file.
                raise sqlite3.DatabaseError("it is empty")
            self._link = _connect(path)
            try:
                self._check()
            except BaseException:
                self._link.close()
                raise

    def _check(self) -> None:
        def pragma(text: str) -> object:
            return self._link.execute(f"PRAGMA {text}").fetchone()[0]

        if pragma("application_id") != APPLICATION:
            raise sqlite3.DatabaseError("it is not a learner record")
        if (fault := str(pragma("quick_check(1)"))) != "ok":
            raise sqlite3.DatabaseError(fault.splitlines()[-1])
        version = int(str(pragma("user_version")))
        if version > len(MIGRATIONS):
            raise RecordError(
                f"{self.path}: a newer Coursemake wrote this record; upgrade to read it"
            )
        self._link.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        if version < len(MIGRATIONS):
            with self.writing() as link:
                _migrate(link)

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

    def close(self) -> None:
        """Let go of the file."""
        with self._lock:
            self._link.close()

    @contextmanager
    def _told(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise RecordError(f"{self.path}: the learner record can't be used: {error}") from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise RecordError(
                f"{self.path}: the learner record is damaged ({error}). It was left as it is. "
                "Restore it from a backup, or move it away to start an empty one."
            ) from None


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)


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
