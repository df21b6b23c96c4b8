"""Writing files so that a crash, or a second copy of the program, loses nothing."""

import hashlib
import json
import os
import secrets
import shutil
import sqlite3
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from companion.engine.errors import UserError, cannot_use

_OWNER_ONLY, _AS_THE_UMASK_ALLOWS = 0o600, 0o666
_LOCK_TIMEOUT_S = 20
_PAUSES_FOR_READERS_S = [0.001 * 2**n for n in range(10)]
_SQLITE = b"SQLite format 3\0"


class Written(NamedTuple):
    """A file that was written for the user, and where the one that it replaced is `kept`."""

    path: Path
    kept: Path | None


class _Record(NamedTuple):
    """The hash of what we last wrote at a path, and the number of the last file kept from it."""

    digest: str = ""
    last_kept: int = 0


def write_users_file(
    path: Path, content: bytes, data_folder: Path, *, private: bool = False
) -> Written:
    """Write a file that the user named, atomically, and keep any work of theirs that was there.

    It is kept as `NAME.bak`, then `NAME.2.bak` and so on. Only a file that is just as we wrote it
    is replaced outright; the data folder remembers which those are.
    """
    check_writable(path)
    target, kept = Path(os.path.realpath(path)), None
    note = data_folder / "written" / digest_of(os.fsencode(target))
    ours, last_kept = _read_record(note)
    try:
        with _replacing(target, private=private) as file:
            file.write(content)
            file.flush()
            if target.exists() and _digest_at(target) not in (ours, digest_of(content)):
                last_kept, kept = _keep(target, last_kept + 1)
    except OSError as error:
        raise cannot_use(path, error) from None
    with suppress(OSError):  # without the record, one file too many is kept
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(json.dumps(_Record(digest_of(content), last_kept)), "ascii")
    return Written(path, kept)


def check_writable(path: Path) -> None:
    """Refuse a path that `write_users_file` would, before the work that is to fill it."""
    try:
        if path.exists():
            if not path.is_file():
                raise UserError("{path} is a folder or a device; name a file.", path=path)
            with path.open("r+b") as file:
                if file.read(len(_SQLITE)) == _SQLITE:
                    raise UserError(
                        "{path} looks like a saved game, and is never overwritten.", path=path
                    )
        try_writing_in(Path(os.path.realpath(path)).parent)
    except OSError as error:
        raise cannot_use(path, error) from None


def try_writing_in(folder: Path) -> None:
    """Write a byte in a folder and leave no trace, or raise OSError."""
    if sys.platform == "win32":  # where `tempfile` tries two billion names in a protected folder
        flags = os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY
        with os.fdopen(os.open(_draft_in(folder), flags), "wb", buffering=0) as file:
            file.write(b"?")
    else:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"?")


def replace(draft: Path, path: Path) -> None:
    """Give a file another's place, once any brief reader has let go of them. Raises OSError.

    Windows moves no file that is open, as it may be in a virus scanner or another copy of ours.
    """
    for pause in _PAUSES_FOR_READERS_S:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Write one of our own files, so that a crash leaves the old one or the new.

    Only its owner can read a `private` file. Raises OSError.
    """
    with _replacing(path, private=private) as file:
        file.write(content)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock file against every other thread and process. A killed holder lets go.

    SQLite does the locking, since it knows how on every system. Raises OSError.
    """
    try:
        lock = sqlite3.connect(path, timeout=_LOCK_TIMEOUT_S, isolation_level=None)
    except sqlite3.Error as error:
        raise OSError(None, str(error), str(path)) from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OSError(None, str(error), str(path)) from None
        yield


def sync_folder(folder: Path) -> None:
    """Put a folder's names on the disk. Windows and some shares do not offer it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def _replacing(path: Path, *, private: bool, like: Path | None = None) -> Iterator[BinaryIO]:
    """Give a new file that takes the path's place once it is whole and on the disk.

    It is open to nobody whom the file that it is `like`, by default the old one, shut out.
    """
    mode = _OWNER_ONLY if private else _AS_THE_UMASK_ALLOWS
    with suppress(FileNotFoundError):
        mode &= stat.S_IMODE((like or path).stat().st_mode) | _OWNER_ONLY
    draft = _draft_in(path.parent)
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def _draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(8)}.new"


def _keep(path: Path, first: int) -> tuple[int, Path]:
    """Copy a file to the first free name from this number on. Give the number and the name."""
    for number in count(first):
        kept = path.with_name(f"{path.name}.bak" if number == 1 else f"{path.name}.{number}.bak")
        with suppress(FileExistsError):
            kept.touch(_OWNER_ONLY, exist_ok=False)
            break
    try:
        with path.open("rb") as old, _replacing(kept, private=False, like=path) as copy:
            shutil.copyfileobj(old, copy)
    except BaseException:
        kept.unlink()
        raise
    return number, kept


def _digest_at(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_record(path: Path) -> _Record:
    try:
        digest, last_kept = json.loads(path.read_bytes())
        return _Record(str(digest), int(last_kept))
    except (OSError, ValueError, TypeError):
        return _Record()
