"""A save as a file: opening one, making one, and putting SQLite's errors into words."""

import os
import sqlite3
import uuid
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.trouble import Trouble, cannot_use

_BUSY = sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED


def damaged(path: Path) -> Trouble:
    return Trouble("The save {path} is damaged.", path=path)


def in_use(path: Path) -> Trouble:
    return Trouble("{path} is open in another program.", path=path)


def no_save(path: Path) -> Trouble:
    return Trouble("{path} is not a Tableside save.", path=path)


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
    file = sqlite3.connect(address, uri=True, timeout=0, isolation_level=None)
    try:
        file.execute("PRAGMA locking_mode = EXCLUSIVE")
        file.execute("PRAGMA synchronous = FULL")
        file.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it
    except sqlite3.Error:
        file.close()
        raise
    return file


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """What is written appears whole or not at all, and never in place of another file."""
    if os.path.lexists(path):
        raise Trouble("{path} already exists, and a new game never overwrites.", path=path)
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise Trouble("There is no folder {path}.", path=path.parent)
    unfinished = path.with_name(f".{uuid.uuid4().hex}.new")
    try:
        with explained(path):
            with closing(connect(unfinished, create=True)) as file:
                yield file
            _publish(unfinished, path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def is_in_use(path: Path) -> bool:
    """By another program, whether or not this one could read it."""
    try:
        with closing(connect(path)) as file:
            file.executescript("BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.Error as error:
        return _code(error) in _BUSY
    return False


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _publish(unfinished: Path, path: Path) -> None:
    try:
        os.link(unfinished, path)  # unlike a rename, it fails where the name was taken meanwhile
    except FileExistsError:
        raise
    except OSError:  # FAT and Android's storage have no links
        unfinished.rename(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        match _code(error):
            case code if code in _BUSY:
                raise in_use(path) from None
            case sqlite3.SQLITE_NOTADB:
                raise no_save(path) from None
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR:
                raise damaged(path) from None
            case sqlite3.SQLITE_FULL:
                raise Trouble("The disk is full, so {path} was not changed.", path=path) from None
            case 0 if isinstance(error, sqlite3.OperationalError):  # text that is not UTF-8
                raise damaged(path) from None
        raise Trouble("Cannot use {path}: {why}.", path=path, why=error) from None
    except UnicodeDecodeError:  # SQLite quotes a garbled schema in its message
        raise damaged(path) from None
    except OSError as error:
        raise cannot_use(path, error) from None


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """For making sense of what was read."""
    try:
        yield
    except (ValueError, LookupError, TypeError, zlib.error):
        raise damaged(path) from None
