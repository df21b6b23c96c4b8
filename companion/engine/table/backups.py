"""A save's automatic backups, and the worker that makes them while it is played.

They are filed in the data folder by where the save lies, since a damaged save cannot say which
game it was. A copy counts as a backup, and pushes out an older one, only once it has been read
through.
"""

import hashlib
import logging
import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from companion.engine.errors import UserError
from companion.engine.files import replace
from companion.engine.table.database import connect, explained
from companion.engine.table.errors import Damaged, disk_full
from companion.engine.table.formats import MB, checksum
from companion.engine.table.journal import Journal
from companion.engine.table.privacy import make_data_private

KEPT = 3
ALL_TOGETHER_MB = 1000
LEFT_FOR_PLAY_MB = 20
EVERY_STEPS = 25
"""Steps between backups.

A hundredth of the game's length is added, so that a long game is not copied all the time.
"""
_THREAD = "backup"

log = logging.getLogger(__name__)


class Backups:
    """The backups of one save.

    Each is named by its number, which rises whatever the clock does, and by its head's checksum.
    """

    def __init__(self, data_folder: Path, save: Path) -> None:
        home, self.save = Path(os.path.realpath(data_folder)), Path(os.path.realpath(save))
        place = self.save.relative_to(home) if self.save.is_relative_to(home) else self.save
        key = hashlib.sha256(os.fsencode(place.as_posix())).hexdigest()[:12]
        self.data_folder = data_folder
        self.folder = data_folder / "backups" / f"{self.save.stem[:40]}-{key}"

    def newest_first(self) -> list[Path]:
        """List the backups, newest first.

        Waits for any that is still being written.
        """
        for thread in threading.enumerate():
            if thread.name == _THREAD:
                thread.join()
        return self._numbered(".save")

    def next_path(self, suffix: str = ".save") -> Path:
        last = max((int(path.name[:8]) for path in self._numbered("")), default=0)
        return self.folder / f"{last + 1:08d}{suffix}"

    def exist(self) -> bool:
        return bool(self._numbered(""))

    def is_up_to_date_with(self, journal: Journal) -> bool:
        """Whether the newest backup holds the game as it now stands."""
        return any(path.name.endswith(_suffix_for(journal)) for path in self._numbered(".save")[:1])

    def admit(self, copy: Path, between: Callable[[], object]) -> None:
        """Check a finished copy, make it the newest backup, and delete those that it replaces.

        `between` is called before each step is read, and may raise to stop the check.
        """
        with closing(Journal(copy, read_only=True)) as journal:
            journal.check(between)
        with copy.open("rb+") as file:
            os.fsync(file.fileno())
        twins = self._numbered(_suffix_for(journal))
        replace(copy, backup := copy.with_name(copy.stem + _suffix_for(journal)))
        unfinished = [path for path in self._numbered(".new") if path < backup]
        for path in [*twins, *unfinished]:
            path.unlink(missing_ok=True)
        for path in self._numbered(".save")[KEPT:]:
            path.unlink(missing_ok=True)
        self._prune(backup)

    def forget(self) -> None:
        """Set these backups aside, because another game has taken the save's path.

        They may be all that is left of the last game, so they are renamed if that is possible.
        """
        self.newest_first()
        names = (self.folder.with_name(f"{self.folder.name} ({n})") for n in count(1))
        try:
            self.folder.rename(next(name for name in names if not os.path.lexists(name)))
        except OSError:
            shutil.rmtree(self.folder, ignore_errors=True)

    def hand_to(self, other: "Backups") -> None:
        """Move these backups to where `other` keeps its own, because the save has moved."""
        other.forget()
        with suppress(OSError):
            self.folder.rename(other.folder)

    def _numbered(self, ending: str) -> list[Path]:
        with suppress(OSError):
            return sorted(self.folder.glob(f"{'[0-9]' * 8}*{ending}"), reverse=True)
        return []

    def _prune(self, spared: Path) -> None:
        """Delete backups of any game until they all fit in `ALL_TOGETHER_MB`.

        The oldest go first, but no game's newest while any game has one to spare.
        """
        others = {path: path.stat() for path in self.folder.parent.glob("*/*") if path != spared}
        room = ALL_TOGETHER_MB * MB - spared.stat().st_size
        finished = sorted(path for path in [*others, spared] if path.suffix == ".save")
        newest = set({path.parent: path for path in finished}.values())
        for path in sorted(others, key=lambda it: (it not in newest, -others[it].st_mtime_ns)):
            if (room := room - others[path].st_size) < 0:
                path.unlink()
                with suppress(OSError):
                    path.parent.rmdir()


class _Cancelled(Exception):
    """A backup was abandoned because the save is being closed."""


class BackupWorker:
    """Backs a save up as it is opened, every so often and as it is closed, on a thread of its own.

    A backup that fails costs only itself. One that shows the save to be damaged tells the journal.
    """

    def __init__(self, journal: Journal, backups: Backups) -> None:
        self._journal, self._backups, self._path = journal, backups, journal.path
        self._is_closing = False
        make_data_private(backups.data_folder)
        self._begin()

    def follow(self) -> None:
        """Start a backup if one is due. Call it after each step is written."""
        if self._journal.head.cursor >= self._due and not self._thread.is_alive():
            self._begin()

    def close(self) -> None:
        """Stop any running backup, and make a last one if the game has changed.

        Only the copying is waited for, since that needs the save.
        """
        if self._is_closing:
            return
        self._is_closing = True
        self._thread.join()
        self._follow_save()
        if not (self._journal.damage or self._backups.is_up_to_date_with(self._journal)):
            copy = self._backups.next_path(".new")
            with _attempt(copy):
                self._copy(copy, tuple)
                _in_background(partial(self._admit_last, copy))

    def _follow_save(self) -> None:
        """Switch to another folder of backups if the save has had to take another name."""
        if self._path != self._journal.path:
            self._path = self._journal.path
            self._backups = Backups(self._backups.data_folder, self._path)

    def _begin(self) -> None:
        self._follow_save()
        step = self._journal.head.cursor
        self._due = step + EVERY_STEPS + step // 100
        self._thread = _in_background(self._back_up)

    def _back_up(self) -> None:
        with _attempt(copy := self._backups.next_path(".new")):
            try:
                self._copy(copy, partial(self._checkpoint, 0.001))
                self._backups.admit(copy, self._checkpoint)
            except Damaged:
                self._journal.check(self._checkpoint)  # the fault may be the copy's alone
                self._journal.suspect_file()
                raise

    def _admit_last(self, copy: Path) -> None:
        with _attempt(copy):
            self._backups.admit(copy, tuple)

    def _copy(self, path: Path, between: Callable[[], object]) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        left = shutil.disk_usage(path.parent).free - self._journal.size()
        if left < LEFT_FOR_PLAY_MB * MB:
            raise disk_full(path)
        with explained(path), closing(connect(path, create=True)) as file:
            # A sync here would hold the save up. It is made when the copy is admitted.
            file.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
            self._journal.copy_into(file, between)

    def _checkpoint(self, seconds: float = 0) -> None:
        if self._is_closing:
            raise _Cancelled
        if seconds:
            time.sleep(seconds)


def _suffix_for(journal: Journal) -> str:
    return f"-{checksum(journal.head):08x}.save"


def _in_background(job: Callable[[], None]) -> threading.Thread:
    (thread := threading.Thread(target=job, name=_THREAD)).start()
    return thread


@contextmanager
def _attempt(copy: Path) -> Iterator[None]:
    try:
        yield
    except (UserError, OSError, _Cancelled) as fault:
        if not isinstance(fault, _Cancelled):
            log.info("No backup was made: %s", fault)
        with suppress(OSError):
            copy.unlink()
