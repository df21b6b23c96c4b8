"""A save as a file: opening one, making one, and putting SQLite's errors into words.

Only SQLite may open a save. Closing any other descriptor of the file would drop this process's
lock on it, and let a second program in.
"""

import errno
import os
import sqlite3
import uuid
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from companion.engine.errors import UserError
from companion.engine.files import replace, sync_folder
from companion.engine.table import errors
from companion.engine.table.formats import LARGEST_ROW_MB, MB
from companion.engine.table.privacy import OWNER_ONLY, make_private

_BUSY = sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED
_GARBLED = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_TOOBIG,
    sqlite3.SQLITE_CONSTRAINT,
)


def address_of(path: PurePath) -> str:
    """Give an absolute path as a URI for SQLite.

    `Path.as_uri` makes a host of a Windows share's server, and SQLite refuses any host.
    """
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    """Open a database. Only its owner can read a new one, and SQLite's journal of it."""
    if create:
        path.touch(OWNER_ONLY)
    address = f"{address_of(path.resolve())}?mode=rw"
    file = sqlite3.connect(
        address, uri=True, timeout=0, isolation_level=None, check_same_thread=False
    )
    try:
        file.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_ROW_MB * MB)
        file.execute("PRAGMA locking_mode = EXCLUSIVE")
        file.execute("PRAGMA synchronous = FULL")
        file.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it
        file.execute("PRAGMA secure_delete = FAST")  # an old row's remains would pass its checksum
    except BaseException:
        file.close()
        raise
    return file


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """Create a database that appears whole or not at all, and never in place of another file."""
    if os.path.lexists(path):
        raise UserError("{path} already exists, and a new game never overwrites.", path=path)
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise UserError("There is no folder {path}.", path=path.parent)
    with scratch_beside(path) as unfinished, explained(path):
        with closing(connect(unfinished, create=True)) as file:
            yield file
        take_name(unfinished, path)


def take_name(finished: Path, path: Path) -> None:
    """Give a new save its name, or raise FileExistsError."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    _delete_rollback(path)
    _publish(finished, path)


def make_save_private(path: Path) -> None:
    """Shut others out of a save, and of any rollback journal that a crash has left."""
    make_private(path := Path(os.path.realpath(path)))
    make_private(_rollback_of(path))


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """Give a free, hidden name beside a path, and delete whatever has it afterwards."""
    scratch = path.with_name(f".{uuid.uuid4().hex}.new")
    try:
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()
        _delete_rollback(scratch)


def swap_in(new: Path, path: Path, aside: Path) -> None:
    """Put a new save at `path`. Whatever was there is kept under the name `aside`."""
    with explained(path):
        with suppress(FileNotFoundError):
            _publish(path, aside)
        _move_rollback(path, aside)
        make_save_private(aside)
        replace(new, path)
        sync_folder(path.parent)


def move(path: Path, to: Path) -> None:
    """Move a save to a free name, with any rollback journal that SQLite has yet to apply."""
    _delete_rollback(to)
    path.rename(to)
    _move_rollback(path, to)
    make_save_private(to)


def is_in_use(path: Path) -> bool:
    """Whether another program has the save open, even one that this program could not read."""
    try:
        with closing(connect(path)) as file:
            file.executescript("BEGIN EXCLUSIVE; COMMIT")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return code_of(error) in _BUSY
    return False


def is_being_played(path: Path) -> bool:
    """Whether another program holds the save for writing. Unlike `is_in_use`, this only reads."""
    try:
        if path.is_file():
            with closing(connect(path)) as file:
                file.execute("PRAGMA schema_version")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return code_of(error) in _BUSY
    return False


def code_of(error: Exception) -> int:
    """Give an error's primary SQLite result code, or 0 if it has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _rollback_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _delete_rollback(path: Path) -> None:
    """Delete the rollback journal that goes with a name.

    SQLite would play what a crash has left of one file into the next of the same name.
    """
    with suppress(OSError):
        _rollback_of(path).unlink()


def _move_rollback(path: Path, to: Path) -> None:
    with suppress(FileNotFoundError):
        _rollback_of(path).rename(_rollback_of(to))


def _publish(unfinished: Path, path: Path) -> None:
    try:
        os.link(unfinished, path)  # unlike a rename, it fails where the name was taken meanwhile
    except FileExistsError:
        raise
    except OSError:  # FAT and Android's storage have no links
        unfinished.rename(path)
    sync_folder(path.parent)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn an error of SQLite or the system into a `UserError` about this save."""
    try:
        yield
    except sqlite3.Error as error:
        raise _as_user_error(error, path) from None
    except UnicodeDecodeError:  # SQLite quotes a garbled schema in its message
        raise errors.damaged(path) from None
    except OSError as error:
        raise errors.cannot_write(path, error) from None


def _as_user_error(error: sqlite3.Error, path: Path) -> UserError:
    match code_of(error):
        case code if code in _BUSY:
            return errors.in_use(path)
        case code if code in _GARBLED:
            return errors.damaged(path)
        case 0 if isinstance(error, sqlite3.OperationalError):  # text that is not UTF-8
            return errors.damaged(path)
        case sqlite3.SQLITE_NOTADB:
            return errors.no_save(path)
        case sqlite3.SQLITE_FULL:
            return errors.disk_full(path)
        case sqlite3.SQLITE_IOERR:
            return errors.disk_failed(path)
        case sqlite3.SQLITE_READONLY:
            return errors.write_protected(path)
        case sqlite3.SQLITE_CANTOPEN if not os.access(path.parent, os.W_OK):
            return errors.write_protected(path)
    return UserError("Cannot use {path}: {why}.", path=path, why=error)


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Report the save as damaged if what was read from it cannot be decoded."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        raise errors.damaged(path) from None
