"""Every version of a pack's folder, kept inside it, and changes that happen whole or not at all.

`.history/` holds each content that a file has had, under its hash, and `1.json`, `2.json` and so
on, which list each version's files. A change is decided at the moment when `next.json` is written.
The pack's own files are then replaced, and `next.json` takes its number. If the program is killed
in between, whoever next reads the pack finishes the change.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from companion.engine.errors import UserError, cannot_use
from companion.engine.files import digest_of, locked, replace, sync_folder, write_atomically
from companion.engine.packs.files import MANIFEST, PICTURES, PackFiles, is_content, paths_in

HISTORY = ".history"
_Digests = Mapping[str, str]


class Cause(StrEnum):
    """What made a version. The values are stored."""

    MADE = "made"
    FOUND = "found"
    CHANGED_OUTSIDE = "changed outside"
    IMPORTED = "imported"
    ROW_SAVED = "row saved"
    ROW_DELETED = "row deleted"
    BOARD_SAVED = "board saved"
    UNDONE = "undone"
    RESTORED = "restored"
    DAMAGED = "damaged"  # stands in for a record that cannot be read


@dataclass(frozen=True)
class Version:
    """One version of a pack.

    `subject` is the file, row or version that its cause concerned. `files` has each file's hash.
    """

    number: int
    when: datetime
    cause: Cause
    subject: str
    files: _Digests


class History:
    """The versions of one pack's folder. Hold it `opened` to change anything."""

    def __init__(self, pack: Path) -> None:
        self._pack, self._folder = pack, pack / HISTORY
        self._next = self._folder / "next.json"

    @property
    def is_unfinished(self) -> bool:
        """Whether a change was decided and then cut short."""
        return self._next.is_file()

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Keep other writers out, after finishing any change that was cut short."""
        if self._folder.is_symlink():
            raise self._leads_out(HISTORY)
        try:
            self._folder.mkdir(exist_ok=True)
            with locked(self._folder / "lock"):
                if self.is_unfinished:
                    self._finish()
                yield
        except OSError as error:
            raise cannot_use(error.filename2 or self._pack, error) from None

    def versions(self) -> list[Version]:
        """List the versions, oldest first. One whose record is damaged is listed as such."""
        return [self._version(number) or self._damaged(number) for number in self._numbers()]

    def files_of(self, version: Version) -> PackFiles:
        if version.cause is Cause.DAMAGED:
            raise self._part_missing()
        return {name: self._content(digest) for name, digest in version.files.items()}

    def record_present(self, files: PackFiles) -> None:
        """Keep what the folder now holds as a version, unless it is the last one."""
        if (digests := self._store(files)) != self._last_files():
            cause = Cause.CHANGED_OUTSIDE if self._numbers() else Cause.FOUND
            _write(self._path_of(self._next_number()), cause, "", digests)

    def commit(self, files: PackFiles, cause: Cause, subject: str = "") -> None:
        """Make these the folder's files, as a new version. Call `record_present` first."""
        _write(self._next, cause, subject, self._store(files))
        self._finish()

    def _finish(self) -> None:
        """Carry out the change that was decided. If a file will not be replaced, go back."""
        old, new = self._last_files(), _read(self._next, self._next_number())
        if new is None:
            self._next.unlink()
            return
        try:
            self._replace(old, new.files)
        except (OSError, UserError):
            self._replace(new.files, old)
            self._next.unlink()
            raise
        replace(self._next, self._path_of(new.number))

    def _replace(self, old: _Digests, new: _Digests) -> None:
        """Turn each file that is as `old` has it into what `new` has. Any other is someone's edit.

        All is prepared first, so that even another program hardly ever sees a mixture.
        """
        paths, drafts = paths_in(self._pack), {}
        for name in sorted({*old, *new}, key=lambda name: (name == MANIFEST, name)):
            path = paths.get(name, self._pack / name)
            present = digest_of(path.read_bytes()) if name in paths else None
            if present == old.get(name) != new.get(name):
                drafts[path] = self._draft(path, new[name]) if name in new else None
        for path, draft in drafts.items():
            if draft:
                path.parent.mkdir(exist_ok=True)
                replace(draft, path)
            else:
                path.unlink()
        for folder in {self._pack, *(path.parent for path in drafts)}:
            sync_folder(folder)

    def _draft(self, path: Path, digest: str) -> Path:
        if not path.parent.resolve().is_relative_to(self._pack.resolve()):
            raise self._leads_out(PICTURES)
        name = path.name if path.parent == self._pack else digest_of(os.fsencode(path.name))
        write_atomically(draft := self._folder / f"{name}.draft", self._content(digest))
        with suppress(OSError):
            shutil.copymode(path, draft)
        return draft

    def _store(self, files: PackFiles) -> _Digests:
        digests = {name: digest_of(content) for name, content in files.items()}
        for name, digest in digests.items():
            if not ((path := self._folder / digest).is_file() and path.read_bytes() == files[name]):
                write_atomically(path, files[name])
        return digests

    def _content(self, digest: str) -> bytes:
        path = self._folder / digest
        if path.is_file() and digest_of(content := path.read_bytes()) == digest:
            return content
        raise self._part_missing()

    def _leads_out(self, name: str) -> UserError:
        return UserError(
            "In {path}, '{name}' leads out of the pack's folder.", path=self._pack, name=name
        )

    def _part_missing(self) -> UserError:
        return UserError("Part of that version is missing from {path}.", path=self._folder)

    def _last_files(self) -> _Digests:
        last = self._version(self._next_number() - 1)
        return last.files if last else {}

    def _version(self, number: int) -> Version | None:
        return _read(self._path_of(number), number)

    def _damaged(self, number: int) -> Version:
        when = datetime.fromtimestamp(self._path_of(number).lstat().st_mtime)
        return Version(number, when, Cause.DAMAGED, "", {})

    def _numbers(self) -> list[int]:
        names = (re.fullmatch(r"([1-9][0-9]{0,8})\.json", it.name) for it in self._folder.glob("*"))
        return sorted(int(name[1]) for name in names if name)

    def _next_number(self) -> int:
        return max(self._numbers(), default=0) + 1

    def _path_of(self, number: int) -> Path:
        return self._folder / f"{number}.json"


def _write(path: Path, cause: Cause, subject: str, files: _Digests) -> None:
    when = datetime.now().isoformat(timespec="seconds")
    fields = {"when": when, "cause": cause, "subject": subject, "files": files}
    write_atomically(path, json.dumps(fields, indent=2).encode())


def _read(path: Path, number: int) -> Version | None:
    """Read a version's record. One that names anything but a pack's own files counts as damaged."""
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
        fields = json.loads(path.read_bytes())
        files = dict(fields["files"])
        if all(_is_entry(name, digest) for name, digest in files.items()):
            when = datetime.fromisoformat(fields["when"]).replace(tzinfo=None)
            return Version(number, when, Cause(fields["cause"]), str(fields["subject"]), files)
    return None


def _is_entry(name: str, digest: str) -> bool:
    file = name.removeprefix(f"{PICTURES}/")
    is_plain = "\0" not in name and Path(file).name == file and is_content(name)
    return is_plain and bool(re.fullmatch("[0-9a-f]{64}", digest))
