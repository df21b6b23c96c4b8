"""The saved games in the data folder.

A save's name is kept inside it, so it may be any text, and travels with the file. The file's own
name never changes while the save is kept.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.files import write_users_file
from companion.engine.game import OpenSave
from companion.engine.packs.files import PackFiles
from companion.engine.table.backups import Backups
from companion.engine.table.database import decoding, explained, is_in_use, move, scratch_beside
from companion.engine.table.errors import cannot_write, in_use, without_folder
from companion.engine.table.journal import Journal
from companion.engine.table.picture_store import PictureStore, without_pictures
from companion.engine.text.language import Language
from companion.storage.file_browser import entries, is_folder, unused
from companion.storage.settings import first_vacant, new_save_path

SUFFIX = ".save"
LONGEST_NAME = 40
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


class Save(NamedTuple):
    """A save in the list, with what can be known without reading its pack.

    `played` is in Unix time.
    """

    path: Path
    name: str
    played: float


class SaveSummary(NamedTuple):
    """What a save's game and storyline are, who plays it, and how far it has come."""

    game: str
    title: str
    players: tuple[str, ...]
    moment: str
    is_finished: bool
    storyline: str


class Saves:
    """The data folder's saves, to list, rename, copy, export, import and delete.

    One that is deleted is only put aside, and can be brought back.
    """

    def __init__(self, data_folder: Path) -> None:
        self._data, self._pictures = data_folder, PictureStore(data_folder)
        self._kept, self._aside = data_folder / "saves", data_folder / "deleted saves"

    def kept(self) -> list[Save]:
        """List the saves that have not been deleted, the last played first."""
        return _newest_first(self._kept)

    def deleted(self) -> list[Save]:
        return _newest_first(self._aside)

    def count_deleted(self) -> int:
        return len(_files_in(self._aside))

    def rename(self, path: Path, name: str) -> None:
        """Give a save a name. With an empty one, it goes by its game's."""
        if len(name := _one_line(name)) > LONGEST_NAME:
            raise UserError("A name can have at most {most} characters.", most=LONGEST_NAME)
        old_copy = Backups(self._data, path).next_path()
        with _by_file_name(), closing(Journal(path, old_copy=old_copy)) as journal:
            journal.check()
            journal.rename(name)

    def copy(self, path: Path, t: Language) -> Path:
        with opened(path) as open_save:
            game, name = open_save.game.name, _name_of(open_save, t)
        return self._add(path, game, self._numbered(name))

    def export(self, path: Path, folder: Path, t: Language) -> Path:
        """Write a save to that folder with its pictures, under its own name or a numbered one."""
        with opened(path) as open_save:
            stem = _file_stem(_name_of(open_save, t)) or open_save.game.name
        _make(folder)
        target = unused(folder / f"{stem}{SUFFIX}")
        with scratch_beside(target) as copy:
            try:
                _copy(path, copy, self._pictures.added_to)
            except UserError as error:
                if error.values.get("path") != copy.name:
                    raise
                raise UserError(error.sentence, **error.values | {"path": target.name}) from None
            with explained(target):
                content = copy.read_bytes()
        with _by_file_name():
            return write_users_file(target, content, self._data, private=True).path

    def take_in(self, path: Path) -> Path:
        """Import a save from elsewhere: check it all, and copy it into the data folder."""
        with opened(path) as open_save:
            open_save.table.check()
            game, name = open_save.game.name, _as_shown(open_save.table.label.name)
        return self._add(path, game, name and self._numbered(name, unless_free=True))

    def delete(self, path: Path) -> Path:
        return self._move(path, self._aside)

    def bring_back(self, path: Path) -> Path:
        """Restore a deleted save, and give its new path."""
        return self._move(path, self._kept)

    def supersedes(self, path: Path, last_save: str) -> bool:
        """Whether this save, and not `last_save`, is the game to go on with."""
        try:
            with opened(path) as open_save:
                played = open_save.table.label.played
        except UserError:
            return False
        return not last_save or played > _save_at(Path(last_save)).played

    def _add(self, original: Path, game: str, name: str) -> Path:
        _copy(original, copy := new_save_path(self._data, game), self._store_pictures, name)
        return copy

    def _store_pictures(self, files: PackFiles) -> PackFiles:
        """Move the pictures that a save holds into the data folder, and give its other files."""
        try:
            self._pictures.keep(files)
        except OSError as error:
            raise cannot_write(self._pictures.folder, error) from None
        return without_pictures(files)

    def _move(self, path: Path, folder: Path) -> Path:
        if is_in_use(path):
            raise in_use(Path(path.name))
        _make(folder)
        backups = Backups(self._data, path)
        others = (folder / f"{path.stem} ({n}){path.suffix}" for n in count(2))
        moved = first_vacant(self._data, chain([folder / path.name], others))
        try:
            move(path, moved)
        except OSError as error:
            raise cannot_write(Path(path.name), error) from None
        if not moved.is_symlink():
            backups.hand_to(Backups(self._data, moved))
        return moved

    def _numbered(self, name: str, *, unless_free: bool = False) -> str:
        taken = {save.name for save in self.kept()}
        if unless_free and name not in taken:
            return name
        stem, endings = re.sub(r" \(\d+\)$", "", name), (f" ({n})" for n in count(2))
        names = (stem[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
        return next(each for each in names if each not in taken)


@contextmanager
def opened(path: Path) -> Iterator[OpenSave]:
    """Open a save for reading only. An error names its file without the folder."""
    with _by_file_name():
        open_save = games.open_game(path, read_only=True)
        with closing(open_save.table):
            yield open_save


def summary_of(path: Path, t: Language) -> SaveSummary:
    """Open a save, and sum it up."""
    with opened(path) as open_save, decoding(path):
        return summed_up(open_save, t)


def summed_up(open_save: OpenSave, t: Language) -> SaveSummary:
    table, words = open_save.table, open_save.words(t)
    return SaveSummary(
        game=open_save.game.name,
        title=words.title(),
        players=open_save.players(t),
        moment=words.moment(table.view()),
        is_finished=table.rules.result(table.state) is not None,
        storyline=words.storyline(),
    )


def _files_in(folder: Path) -> list[Path]:
    found = entries(folder, [SUFFIX]) if is_folder(folder) else []
    return [entry.path for entry in found if not entry.is_folder]


def _newest_first(folder: Path) -> list[Save]:
    return sorted(map(_save_at, _files_in(folder)), key=lambda save: (-save.played, save.name))


def _save_at(path: Path) -> Save:
    """Read a save's name and time. One that cannot be read goes by its file's date."""
    with suppress(UserError), closing(Journal(path, read_only=True)) as journal:
        label = journal.head
        return Save(path, _as_shown(label.name), label.played)
    with suppress(OSError):
        return Save(path, "", path.stat().st_mtime)
    return Save(path, "", 0)


def _name_of(open_save: OpenSave, t: Language) -> str:
    return _as_shown(open_save.table.label.name or open_save.words(t).title())


def _one_line(name: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", name).split())


def _as_shown(name: str) -> str:
    return _one_line(name)[:LONGEST_NAME]


def _file_stem(name: str) -> str:
    """Make a name into a file's name that every system takes, and none hides."""
    stem = _one_line(_NOT_IN_A_FILE_NAME.sub(" ", name)).strip(" .~")
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def _copy(
    original: Path, copy: Path, repack: Callable[[PackFiles], PackFiles], name: str | None = None
) -> None:
    with _by_file_name(), closing(Journal(original, read_only=True)) as journal:
        journal.check()
        with journal.reading():
            pack = repack(journal.pack())
        journal.copy_to(copy, journal.head.name if name is None else name, pack)


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None


@contextmanager
def _by_file_name() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        without_folder(error)
        raise
