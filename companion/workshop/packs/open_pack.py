"""A pack that its owner is working on, with a way back from each change."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.files import write_users_file
from companion.engine.packs import storage
from companion.engine.packs.files import PackFiles
from companion.engine.packs.findings import Finding
from companion.engine.packs.history import Cause, Version
from companion.engine.packs.reading import Reading
from companion.storage.file_browser import unused
from companion.storage.user_packs import BUILT_IN, UserPacks
from companion.workshop.packs import operations


class PackReview(NamedTuple):
    """What a check found, and the number of rows in each list."""

    findings: list[Finding]
    rows: Mapping[str, int]


class PackChange(NamedTuple):
    cause: Cause
    subject: str
    before: PackFiles
    after: PackFiles


class OpenPack:
    """A pack that is open for editing, with the changes that can be undone.

    It is read anew for each job, as its files may be changed in a spreadsheet meanwhile.
    """

    def __init__(self, user_packs: UserPacks, name: str) -> None:
        self.user_packs, self.name, self.folder = user_packs, name, user_packs.folder(name)
        self.game = games.game_named(user_packs.game)
        self.format = self.game.packs
        self.steps: list[PackChange] = []

    @property
    def is_own(self) -> bool:
        return self.name != BUILT_IN

    def files(self) -> PackFiles:
        games.game_of(files := storage.read_pack_files(self.folder))
        return files

    def survey(self) -> PackReview:
        try:
            files = self.files()
        except UserError as problem:
            return PackReview([Finding("", None, problem)], {})
        reading = Reading(self.format, files)
        rows = {name: len(reading.rows(name)) for name in self.format.forms}
        return PackReview(operations.check(self.format, files), rows)

    def export(self, list_name: str, suffix: str, documents: Path, language: str = "en") -> Path:
        path = self._new_path(documents, list_name, suffix)
        content = operations.exported(self.format, self.files(), list_name, path, language)
        return write_users_file(path, content, self.user_packs.data_folder).path

    def save_zip(self, documents: Path) -> Path:
        path = self._new_path(documents, operations.ALL, ".zip")
        return write_users_file(
            path, storage.zipped(self.files()), self.user_packs.data_folder
        ).path

    def change(self, seen: PackFiles, changed: PackFiles, cause: Cause, subject: str) -> None:
        """Replace some files. `seen` is the pack as it was when the change was worked out."""
        storage.change_folder(self.folder, seen, changed, cause, subject)
        before = {name: seen[name] for name in changed if name in seen}
        self.steps.append(PackChange(cause, subject, before, changed))

    def undo(self) -> None:
        step = self.steps[-1]
        storage.change_folder(self.folder, step.after, step.before, Cause.UNDONE, step.subject)
        self.steps.pop()

    def versions(self) -> list[Version]:
        return storage.versions_of(self.folder)

    def restore(self, number: int) -> Version:
        version = storage.restore(self.folder, number)
        self.steps.clear()
        return version

    def _new_path(self, documents: Path, list_name: str, suffix: str) -> Path:
        part = "" if list_name == operations.ALL else f" {list_name}"
        return unused(documents / f"{self.folder.name}{part}{suffix}")
