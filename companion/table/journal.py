"""One SQLite file a game: its name, its pack, its set-up, and a row for every step.

Steps form a tree. Each row points to its parent and, by `next`, to the child that redo would go
to; the cursor is the row that the game stands at. Nothing is ever deleted, so an undone branch
stays in the file. Every write is one transaction, synced before it returns.

The rollback journal is used and not WAL, so that the one file holds every finished step even
after a crash, and can be copied as it lies.
"""

import os
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.table.database import connect, damaged, explained, new_file, no_save
from companion.trouble import Trouble

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TBLS")
_STRIDE = 256 * 1024
_YEAR_3000 = 32_503_680_000

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (setup TEXT NOT NULL, cursor INTEGER, name TEXT NOT NULL, played REAL NOT NULL);
CREATE TABLE pack (name TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    parent INTEGER,
    next INTEGER,
    began INTEGER NOT NULL,
    source TEXT NOT NULL,
    overruled INTEGER NOT NULL,
    command TEXT,
    events TEXT NOT NULL,
    state BLOB NOT NULL
);
"""

_TRAIL = """
WITH RECURSIVE trail (id) AS (
    SELECT ? UNION SELECT parent FROM steps JOIN trail USING (id)
)
SELECT id, began, source, command, events FROM steps JOIN trail USING (id) ORDER BY id
"""
_STRAYS = """
SELECT count(*) FROM steps
WHERE parent >= id OR next <= id
   OR parent NOT IN (SELECT id FROM steps)
   OR next NOT IN (SELECT id FROM steps)
   OR began NOT IN (SELECT id FROM steps)
"""


class Draft(NamedTuple):
    """A step to be written. One that `begins` is a command; the others are its answers."""

    begins: bool
    source: str
    overruled: bool
    command: str | None
    events: str
    state: bytes


class Row(NamedTuple):
    """`began` is the id of the command that this step follows from, or its own."""

    id: int
    parent: int | None
    next: int | None
    began: int
    source: str
    overruled: bool
    command: str | None
    events: str
    state: bytes


_ROW = f"SELECT {', '.join(Row._fields)} FROM steps WHERE id = ?"


class Footprint(NamedTuple):
    """A row without its state, which is most of its weight."""

    id: int
    began: int
    source: str
    command: str | None
    events: str


class Label(NamedTuple):
    """`name` is empty until someone gives one. `played`: when the cursor last moved, Unix time."""

    name: str
    played: float


class Journal:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        """Open a save. Until it is closed nobody else can write it, nor read it if we may write."""
        self.path = path
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name too long
            raise Trouble("There is no save at {path}.", path=path)
        with explained(path):
            self._file = connect(path)
        try:
            with explained(path):
                self._check_format()
                # Unlike mode=ro, query_only still lets SQLite take back a half-written step.
                claim = "PRAGMA query_only = ON" if read_only else "BEGIN EXCLUSIVE; COMMIT"
                self._file.executescript(claim)
                self.setup, self.cursor = self._one("SELECT setup, cursor FROM game")
        except Trouble:
            self.close()
            raise

    @classmethod
    def create(
        cls, path: Path, setup: str, pack: Mapping[str, bytes], steps: Sequence[Draft]
    ) -> "Journal":
        with new_file(path) as file:
            file.executescript(f"BEGIN; {_SCHEMA}")
            file.execute("INSERT INTO game VALUES (?, NULL, '', 0)", (setup,))
            file.executemany("INSERT INTO pack VALUES (?, ?)", pack.items())
            _append(file, None, steps)
            file.execute("COMMIT")
        return cls(path)

    def copy_to(self, path: Path, name: str) -> None:
        """Undone branches and all."""
        with new_file(path) as file:
            self._file.backup(file)
            file.execute("UPDATE game SET name = ?", (name,))

    def close(self) -> None:
        self._file.close()

    def label(self) -> Label:
        with explained(self.path):
            name, played = self._one("SELECT name, played FROM game")
        if not (isinstance(name, str) and isinstance(played, float) and 0 <= played < _YEAR_3000):
            raise damaged(self.path)
        return Label(name, played)

    def rename(self, name: str) -> None:
        with self._writing():
            self._file.execute("UPDATE game SET name = ?", (name,))

    def check(self) -> None:
        """Reads the whole file, where play reads only the rows that it needs."""
        with explained(self.path):
            is_sound = self._one("PRAGMA quick_check")[0] == "ok" and not self._one(_STRAYS)[0]
        if not is_sound:
            raise damaged(self.path)

    def pack(self) -> dict[str, bytes]:
        with explained(self.path):
            return dict(self._file.execute("SELECT name, content FROM pack"))

    def row(self, step: int) -> Row:
        with explained(self.path):
            return Row._make(self._one(_ROW, step))

    def back_from(self, step: int | None) -> Iterator[Row]:
        """That step and all that led to it, newest first."""
        while step is not None:
            yield (row := self.row(step))
            step = row.parent

    def trail(self) -> list[Footprint]:
        """Every step that led to the cursor, oldest first."""
        with explained(self.path):
            return list(map(Footprint._make, self._file.execute(_TRAIL, (self.cursor,))))

    def append(self, steps: Sequence[Draft]) -> None:
        self._make_room()
        with self._writing():
            cursor = _append(self._file, self.cursor, steps)
        self.cursor = cursor

    def move_to(self, step: int, *, keep_redo: bool = True) -> None:
        with self._writing():
            _set_cursor(self._file, step)
            if not keep_redo:
                self._file.execute("UPDATE steps SET next = NULL WHERE id = ?", (step,))
        self.cursor = step

    def _make_room(self) -> None:
        """A sync that lengthens a file can take a hundred times longer than one that does not, so
        the file grows seldom and in strides. If it cannot, the step itself may still fit.
        """
        with suppress(sqlite3.Error):
            if self._one("PRAGMA freelist_count")[0] == 0:
                self._file.execute(f"CREATE TABLE IF NOT EXISTS room AS SELECT zeroblob({_STRIDE})")
                self._file.execute("DROP TABLE room")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with explained(self.path), self._file:
            self._file.execute("BEGIN")
            yield

    def _one(self, query: str, *values: object) -> sqlite3.Row:
        found: sqlite3.Row | None = self._file.execute(query, values).fetchone()
        if found is None:
            raise damaged(self.path)
        return found

    def _check_format(self) -> None:
        if self._one("PRAGMA application_id")[0] != APPLICATION_ID:
            raise no_save(self.path)
        if self._one("PRAGMA user_version")[0] > FORMAT:
            raise Trouble(
                "{path} was saved by a newer Tableside; update to open it.", path=self.path
            )


def _append(file: sqlite3.Connection, cursor: int | None, steps: Sequence[Draft]) -> int:
    (last,) = file.execute("SELECT coalesce(max(id), 0) FROM steps").fetchone()
    began = cursor and file.execute("SELECT began FROM steps WHERE id = ?", (cursor,)).fetchone()[0]
    for step, draft in enumerate(steps, last + 1):
        began = step if draft.begins else began
        file.execute(
            "INSERT INTO steps VALUES (?, ?, NULL, ?, ?, ?, ?, ?, ?)",
            (step, cursor, began, *draft[1:]),
        )
        file.execute("UPDATE steps SET next = ? WHERE id = ?", (step, cursor))
        cursor = step
    assert cursor is not None
    _set_cursor(file, cursor)
    return cursor


def _set_cursor(file: sqlite3.Connection, step: int) -> None:
    file.execute("UPDATE game SET cursor = ?, played = ?", (step, time.time()))
