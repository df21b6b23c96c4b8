"""One SQLite file a game: its name, its pack, its set-up, and a row for every step.

Steps form a tree. Each row points to its parent and, by `next`, to the child that redo would go
to; the cursor is the row that the game stands at. Nothing is ever deleted, so an undone branch
stays in the file. Every write is one transaction, synced before it returns.

The rollback journal is used and not WAL, so that the one file holds every finished step even
after a crash, and can be copied as it lies.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from companion.engine.errors import UserError
from companion.engine.table import formats
from companion.engine.table.database import decoding, explained, new_file
from companion.engine.table.errors import Damaged, damaged, not_put_back
from companion.engine.table.formats import insert, verified
from companion.engine.table.save_file import Change, SaveFile, size_of

_CACHED_ROWS = 256
_YEAR_3000 = 32_503_680_000

_BROKEN_LINKS = """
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


class StepRow(NamedTuple):
    """A step as it is stored.

    `began` is the id of the command that this step follows from, or its own.
    """

    id: int
    parent: int | None
    next: int | None
    began: int
    source: str
    overruled: int
    command: str | None
    events: str
    state: bytes


class Head(NamedTuple):
    """The one row that describes a save as a whole.

    `files` counts the pack's files. `name` is empty until someone gives one. `played` is when the
    cursor last moved, in Unix time.
    """

    setup: str
    files: int
    cursor: int
    name: str
    played: float


class Journal:
    """An open save, which reads and writes its steps.

    Once it has come upon `damage` it writes no more. Any thread may read it.
    """

    def __init__(self, path: Path, *, read_only: bool = False, old_copy: Path | None = None):
        """Open a save. Until it is closed nobody else can write it, nor read it if we may write."""
        self.damage: Damaged | None = None
        self._cache: dict[int, StepRow] = {}
        self._is_displaced = False
        self._save = SaveFile(path, self.check, read_only=read_only, old_copy=old_copy)
        try:
            with self.reading():
                self.head = head = Head._make(verified(self._one("SELECT * FROM game")))
                if not (isinstance(head.name, str) and 0 <= head.played < _YEAR_3000):
                    raise damaged(path)
        except UserError:
            self.close()
            raise

    @property
    def path(self) -> Path:
        return self._save.path

    @classmethod
    def create(
        cls, path: Path, setup: str, pack: Mapping[str, bytes], steps: Sequence[Draft]
    ) -> "Journal":
        with new_file(path) as file, file:
            file.execute("BEGIN")
            formats.create_tables(file)
            for each in pack.items():
                insert(file, "pack", each)
            _append(file, None, 1, steps)
            insert(file, "game", Head(setup, len(pack), len(steps), "", _now()))
        return cls(path)

    def copy_to(self, path: Path, name: str, pack: Mapping[str, bytes] | None = None) -> None:
        """Copy the save to a new file, with its undone branches, and give the copy a name.

        The copy may be given other files as its `pack`, such as the same with their pictures.
        """
        head = self.head._replace(name=name)
        with new_file(path) as file:
            self.copy_into(file)
            if pack is not None and pack != self.pack():
                _replace_pack(file, pack)
                head = head._replace(files=len(pack))
            _set_head(file, head)

    def copy_into(self, file: sqlite3.Connection, between: Callable[[], object] = tuple) -> None:
        """Copy the save into a database, a few pages at a time.

        What another thread writes in `between` gets into the copy too.
        """
        self._save.copy_into(file, between)

    def look_after(self) -> None:
        """Put the game back under its name if another program has deleted or replaced the file.

        What was done, or could not be, is left for `take_file_notices`.
        """
        if self.damage:
            return
        try:
            self._save.look_after()
        except Damaged as damage:
            self.damage = damage
        except UserError as error:
            if not self._is_displaced:
                self._save.news.append(not_put_back(self.path, error))
            self._is_displaced = True
        else:
            self._is_displaced = False

    def suspect_file(self) -> None:
        """Have the next `look_after` compare every row. Any thread may call this."""
        self._save.is_suspect = True

    def take_file_notices(self) -> list[UserError]:
        """Give, once, the notices of what has happened to the file."""
        news, self._save.news = self._save.news, []
        return news

    def last_look(self) -> None:
        """Compare every row of a save that has been played, and restore it, before closing."""
        if self._save.is_guarded:
            self.suspect_file()
            self.look_after()

    def close(self) -> None:
        self._save.close()

    def rename(self, name: str) -> None:
        self._write(self.head._replace(name=name))

    def check(self, between: Callable[[], object] = tuple) -> None:
        """Read the whole file, and raise `Damaged` at any fault. Play reads only what it needs."""
        with self.reading():
            if self._one("PRAGMA quick_check")[0] != "ok" or self._one(_BROKEN_LINKS)[0]:
                raise damaged(self.path)
        self.pack()
        for step in range(1, max(self.length(), self.head.cursor) + 1):
            between()
            self._read(step)

    def length(self) -> int:
        """Count the steps, the undone ones too."""
        with self.reading():
            return int(self._one("SELECT coalesce(max(id), 0) FROM steps")[0])

    def size(self) -> int:
        """Give the save's size in bytes."""
        with self.reading():
            return size_of(self._save.reader)

    def pack(self) -> dict[str, bytes]:
        with self.reading():
            rows = map(verified, self._save.reader.execute("SELECT * FROM pack").fetchall())
            files = {row[0]: row[1] for row in rows}
            if len(files) != self.head.files:
                raise damaged(self.path)
        return files

    def row(self, step: int) -> StepRow:
        """Read one step.

        The first rows read after a write are cached, so that the screen can still be drawn if the
        next write fails. A disk may be too full even to roll back, and until then SQLite reads
        nothing.
        """
        row = self._cache.get(step) or self._read(step)
        if len(self._cache) < _CACHED_ROWS:
            self._cache[step] = row
        return row

    def back_from(self, step: int | None) -> Iterator[StepRow]:
        """Yield that step and all that led to it, newest first."""
        while step is not None:
            yield (row := self.row(step))
            step = row.parent

    def trail(self) -> list[StepRow]:
        """List every step that led to the cursor, oldest first, without the bulky states."""
        return [row._replace(state=b"") for row in self.back_from(self.head.cursor)][::-1]

    def append(self, steps: Sequence[Draft], after: int) -> None:
        """Write steps that follow the one named, and stand at the last of them."""
        here, first = self.row(after), self.length() + 1
        head = self._standing_at(first + len(steps) - 1)
        self._write(head, lambda file: _append(file, here, first, steps), grows=True)

    def move_to(self, row: StepRow, *, keep_redo: bool = True) -> None:
        """Put the cursor on a step. Without `keep_redo`, redo leads nowhere from it."""

        def end_redo(file: sqlite3.Connection) -> None:
            insert(file, "steps", row._replace(next=None))

        self._write(self._standing_at(row.id), None if keep_redo else end_redo)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Hold the save for reading. Whatever cannot be decoded inside counts as damage."""
        try:
            with self._save.lock, decoding(self.path), explained(self.path):
                yield
        except Damaged as damage:
            self.damage = damage
            raise

    def _write(self, head: Head, rows: Change | None = None, *, grows: bool = False) -> None:
        def change(file: sqlite3.Connection) -> None:
            if rows:
                rows(file)
            _set_head(file, head)

        if self.damage:
            raise self.damage
        try:
            self._save.write(change, grows=grows)
        except Damaged as damage:
            self.damage = damage
            raise
        self.head = head
        self._cache.clear()

    def _read(self, step: int) -> StepRow:
        try:
            with self._save.lock:
                row = StepRow._make(verified(self._one("SELECT * FROM steps WHERE id = ?", step)))
            if row.id != step or (row.parent or 0) >= step or (row.next or step + 1) <= step:
                raise damaged(self.path)
        except Exception:
            with self.reading():  # entered for every row, it would cost as much as the row
                raise
        return row

    def _standing_at(self, step: int) -> Head:
        return self.head._replace(cursor=step, played=_now())

    def _one(self, query: str, *values: object) -> Any:
        return self._save.reader.execute(query, values).fetchone()


def _now() -> float:
    """Give the Unix time, clamped so that a wrong clock is not later taken for damage."""
    return min(max(time.time(), 0.0), _YEAR_3000 - 1.0)


def _append(
    file: sqlite3.Connection, here: StepRow | None, first: int, steps: Sequence[Draft]
) -> None:
    last, parent, began = first + len(steps) - 1, None, first
    if here:
        insert(file, "steps", here._replace(next=first))
        parent, began = here.id, here.began
    for step, (begins, source, overruled, *told) in enumerate(steps, first):
        began, following = step if begins else began, step + 1 if step < last else None
        insert(file, "steps", (step, parent, following, began, source, int(overruled), *told))
        parent = step


def _replace_pack(file: sqlite3.Connection, pack: Mapping[str, bytes]) -> None:
    with file:
        file.execute("BEGIN")
        file.execute("DELETE FROM pack")
        for each in pack.items():
            insert(file, "pack", each)
        file.execute("UPDATE game SET files = ?", (len(pack),))
    file.execute("VACUUM")


def _set_head(file: sqlite3.Connection, head: Head) -> None:
    file.execute(
        "UPDATE game SET seal = ?, cursor = ?, name = ?, played = ?",
        (formats.checksum(head), head.cursor, head.name, head.played),
    )
