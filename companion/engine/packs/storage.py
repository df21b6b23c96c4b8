"""Packs on disk: a folder, or one zip file. Nothing outside it is ever read or written."""

import io
import json
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from companion.engine.errors import UserError, cannot_use
from companion.engine.files import replace
from companion.engine.packs.files import (
    LAYOUT_SUFFIX,
    MANIFEST,
    MAP,
    PHOTO,
    UNREAD_PICTURES,
    PackFiles,
    is_content,
    is_picture,
    name_in_pack,
    paths_in,
)
from companion.engine.packs.history import HISTORY, Cause, History, Version

LARGEST_PACK_MB = 200
LARGEST_FILE_MB = 20
MOST_FILES = 1000
MOST_PICTURES = 600
_NAME_IS_UTF8 = 0x800


def read_pack_files(path: Path) -> PackFiles:
    """Read the files of a pack's folder or zip, after finishing any change that was cut short."""
    try:
        if (history := History(path)).is_unfinished:
            with history.opened():
                pass
        files = _read_folder(path) if path.is_dir() else _read_zip(path)
    except OSError as error:
        raise UserError("Cannot read {path}: {why}.", path=path, why=error.strerror) from None
    if MANIFEST not in files:
        raise _no_pack(path)
    return files


def read_file(path: Path) -> bytes:
    """Read a file that a user named, such as a spreadsheet. One that is too large is refused."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE_MB * 2**20 + 1)
    except OSError as error:
        raise UserError("Cannot read {path}: {why}.", path=path, why=error.strerror) from None
    _check_sizes(path, {path.name: len(data)})
    return data


@contextmanager
def opened_zip(source: Path | io.BytesIO, name: object) -> Iterator[zipfile.ZipFile]:
    """Open a zip, and refuse one that is damaged or unpacks to too much.

    No member can be read past the size that it declares, so those sizes can be trusted.
    """
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_PACK_MB * 2**20:
                raise UserError(
                    "{path} unpacks to over {most} MB.", path=name, most=LARGEST_PACK_MB
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise UserError("{path} is damaged, or locked with a password.", path=name) from None


def zipped(files: PackFiles) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _to_write(files).items():
            archive.writestr(name, content)
    return packed.getvalue()


def write_new_folder(folder: Path, files: PackFiles) -> None:
    """Make a pack's folder, whole or not at all. It may exist already, if it is empty."""
    try:
        if folder.exists():
            _fill(folder, files)
            return
        shutil.rmtree(draft := folder.with_name(f".{folder.name}.unfinished"), ignore_errors=True)
        draft.mkdir(parents=True)
        _fill(draft, files)
        replace(draft, folder)
    except OSError as error:
        raise cannot_use(folder, error) from None


def change_folder(
    folder: Path,
    seen: PackFiles,
    changed: PackFiles,
    cause: Cause,
    subject: str = "",
    *,
    removed: Collection[str] = (),
) -> None:
    """Replace some of a pack's files and remove others, all or none, as a new version.

    `seen` is the pack as it was when the change was worked out.
    """
    changed = _to_write(changed)
    with _history_of(folder) as (history, present):
        for name in changed:
            if present.get(name) != seen.get(name):
                raise UserError(
                    "{file} was changed elsewhere meanwhile, so it is left as it is.", file=name
                )
        kept = {name: content for name, content in present.items() if name not in removed}
        if (files := {**kept, **changed}) != present:
            sizes = {name: len(content) for name, content in files.items()}
            if any(is_picture(name) and name not in present for name in changed):
                _check_sizes(folder, sizes)
            else:  # pictures that fill the pack give way to its lists
                _within_limits(folder, sizes)
            history.commit(files, cause, subject)


def versions_of(folder: Path) -> list[Version]:
    """List a pack's versions, oldest first. The last is the pack as it now is.

    A pack that cannot be written to has only the versions that are on record.
    """
    if folder.is_dir() and not os.access(folder, os.W_OK):
        read_pack_files(folder)  # refuses a folder that is no pack
        return History(folder).versions()
    with _history_of(folder) as (history, _):
        return history.versions()


def restore(folder: Path, number: int) -> Version:
    """Make a pack what it was at an earlier version, and give the new version that this is.

    A file that its owner has since put in the folder stays, unless it is part of the board.
    """
    with _history_of(folder) as (history, present):
        versions = {version.number: version for version in history.versions()}
        if number not in versions:
            raise UserError(
                "The pack has no version {n}; its last is {last}.",
                n=number,
                last=max(versions, default=0),
            )
        first_causes = {name: it.cause for it in reversed(versions.values()) for name in it.files}
        theirs = {
            name: content
            for name, content in present.items()
            if first_causes.get(name) is Cause.CHANGED_OUTSIDE and not _is_of_the_board(name)
        }
        history.commit(
            {**theirs, **history.files_of(versions[number])}, Cause.RESTORED, str(number)
        )
        return history.versions()[-1]


def _is_of_the_board(name: str) -> bool:
    return name in (MAP, PHOTO) or name.endswith(LAYOUT_SUFFIX)


@contextmanager
def _history_of(folder: Path) -> Iterator[tuple[History, PackFiles]]:
    """Give the opened history and the present files, which it now has as its last version."""
    if not os.path.lexists(folder):
        raise _no_pack(folder)
    if not os.path.isdir(folder):  # noqa: PTH112
        raise UserError("{path} is not a folder: unpack it with 'companion pack new'.", path=folder)
    if not os.path.lexists(folder / HISTORY):
        read_pack_files(folder)  # so as to leave nothing in a folder that is no pack
    with (history := History(folder)).opened():
        history.record_present(present := _to_write(_read_folder(folder)))
        yield history, present


def _fill(folder: Path, files: PackFiles) -> None:
    history, files = History(folder), _to_write(files)
    was_cut_short = history.is_unfinished
    if was_cut_short or (folder.is_dir() and {*os.listdir(folder)} <= {HISTORY}):  # noqa: PTH208
        with history.opened():
            if not (present := _to_write(_read_folder(folder))):
                history.record_present(present)
                history.commit(files, Cause.MADE)
                return
            if present == files:
                return
    raise UserError("{path} already exists, and a new pack never overwrites.", path=folder)


def _read_folder(folder: Path) -> PackFiles:
    paths, home = paths_in(folder), folder.resolve()
    sizes = {}
    for name, path in paths.items():
        is_inside = path.resolve().is_relative_to(home)
        if not is_inside and not is_picture(name):
            raise _outside_the_pack(folder, path.name)
        if not is_picture(name) or (is_inside and os.access(path, os.R_OK)):
            sizes[name] = path.stat().st_size
    files = {name: paths[name].read_bytes() for name in _within_limits(folder, sizes)}
    return _noting_unread(files, paths)


def _read_zip(path: Path) -> PackFiles:
    """Read a zipped pack's files.

    The pack may lie in a folder inside it, as when a folder is zipped whole.
    """
    if not path.is_file() or not zipfile.is_zipfile(path):
        raise _no_pack(path)
    with opened_zip(path, path) as archive:
        members = {}
        for member in archive.infolist():
            inner = PurePosixPath(_name_of(member).replace("\\", "/"))
            if ".." in inner.parts or re.match(r"/|[a-zA-Z]:", str(inner)) or ":" in inner.name:
                raise _outside_the_pack(path, member.filename)
            if not member.is_dir():
                members[inner] = member
        homes = [inner.parent for inner in members if inner.name.lower() == MANIFEST]
        if len(homes) > 1:
            raise UserError("{path} holds more than one pack.", path=path)
        named = {
            name_in_pack(str(inner.relative_to(home))): member
            for home in homes
            for inner, member in members.items()
            if home in inner.parents
        }
        wanted = {name: member for name, member in named.items() if is_content(name)}
        sizes = {name: member.file_size for name, member in sorted(wanted.items())}
        files = {name: archive.read(wanted[name]) for name in _within_limits(path, sizes)}
        return _noting_unread(files, wanted)


def _within_limits(path: Path, sizes: Mapping[str, int]) -> list[str]:
    """Name the files to read: a pack's own, or it is refused, and the pictures that have room."""
    taken = {name: size for name, size in sizes.items() if not is_picture(name)}
    _check_sizes(path, taken)
    room = LARGEST_PACK_MB * 2**20 - sum(taken.values())
    most = min(len(taken) + MOST_PICTURES, MOST_FILES)
    for name in sorted(sizes.keys() - taken.keys()):
        if len(taken) < most and sizes[name] <= min(room, LARGEST_FILE_MB * 2**20):
            taken[name] = sizes[name]
            room -= sizes[name]
    return [name for name in sizes if name in taken]


def _noting_unread(files: PackFiles, found: Collection[str]) -> PackFiles:
    unread = sorted(name for name in found if name not in files)
    return {**files, UNREAD_PICTURES: json.dumps(unread).encode()} if unread else files


def _to_write(files: PackFiles) -> PackFiles:
    return {name: content for name, content in files.items() if name != UNREAD_PICTURES}


def _name_of(member: zipfile.ZipInfo) -> str:
    """Give a member's name. Windows and macOS write Russian ones without naming the encoding."""
    with suppress(UnicodeError):
        if not member.flag_bits & _NAME_IS_UTF8:
            as_written = member.filename.encode("cp437")
            with suppress(UnicodeError):
                return as_written.decode()
            return as_written.decode("cp866")
    return member.filename


def _check_sizes(path: Path, sizes: Mapping[str, int]) -> None:
    if sum(map(is_picture, sizes)) > MOST_PICTURES:
        raise UserError("The pack {path} has over {most} pictures.", path=path, most=MOST_PICTURES)
    for name, size in sizes.items():
        if size > LARGEST_FILE_MB * 2**20:
            raise UserError("{file} is over {most} MB.", file=name, most=LARGEST_FILE_MB)
    if len(sizes) > MOST_FILES or sum(sizes.values()) > LARGEST_PACK_MB * 2**20:
        raise UserError(
            "The pack {path} is over {most} MB or {n} files.",
            path=path,
            most=LARGEST_PACK_MB,
            n=MOST_FILES,
        )


def _outside_the_pack(pack: Path, name: str) -> UserError:
    return UserError(
        "In {path}, '{name}' leads out of the pack's folder.", path=pack, name=name[:80]
    )


def _no_pack(path: Path) -> UserError:
    return UserError("{path} is not a pack: it has no pack.toml.", path=path)
