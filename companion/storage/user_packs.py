"""The owner's own packs, each a folder under the data folder, and the one that is in use."""

import re
from pathlib import Path

from companion.engine import games
from companion.engine.errors import UserError, cannot_use
from companion.engine.packs import files as pack_files
from companion.engine.packs import storage
from companion.engine.packs.files import MANIFEST, PackFiles
from companion.engine.plugins import game_names
from companion.storage.file_browser import folders_in, unlike_a_device
from companion.storage.settings import Settings

BUILT_IN = ""
LONGEST_NAME = 40
_NOT_IN_A_NAME = r'[\\/:*?"<>|\x00-\x1f]|^[.~]|[. ]$'
"""What some system or other would not take for a folder's name, or would hide."""


class UserPacks:
    """The owner's packs for one game. One that is removed is put aside, and can be brought back."""

    def __init__(self, data_folder: Path, game: str) -> None:
        self.data_folder, self.game = data_folder, game
        self._own = data_folder / "packs"
        self._aside = data_folder / "removed packs"

    def names(self) -> list[str]:
        return self._packs_in(self._own)

    def removed(self) -> list[str]:
        return self._packs_in(self._aside)

    def folder(self, name: str) -> Path:
        return pack_files.built_in(self.game) if name == BUILT_IN else self._own / name

    def chosen(self, settings: Settings) -> str:
        """Name the pack that the settings choose for this game, or give `BUILT_IN`."""
        return settings.packs.get(self.game, BUILT_IN)

    def in_use(self, settings: Settings) -> PackFiles:
        """Read the files of the chosen pack.

        One that is gone or at fault is refused, since no other would be the game they meant.
        """
        if (name := self.chosen(settings)) == BUILT_IN:
            return games.find_pack(self.game)
        if name not in self.names():
            raise UserError("The pack '{name}' is gone. Choose another under Packs.", name=name)
        try:
            files = storage.read_pack_files(self.folder(name))
            games.game_of(files).read_pack(files)
        except UserError:
            raise UserError(
                "The pack '{name}' has faults. Mend them under Packs.", name=name
            ) from None
        return files

    def copy(self, original: str, name: str) -> None:
        self._add(name, storage.read_pack_files(self.folder(original)))

    def start_blank(self, name: str) -> None:
        self._add(name, games.blank_pack(self.game))

    def _add(self, name: str, files: PackFiles) -> None:
        if not name or re.search(_NOT_IN_A_NAME, name):
            raise UserError("Give it a name of letters, digits and spaces.")
        if name != unlike_a_device(name):
            raise UserError("Windows reserves the name '{name}'. Choose another.", name=name)
        if name != _free_name(self._own, name):
            raise UserError("There is already a pack called '{name}'.", name=name)
        storage.write_new_folder(self.folder(name), files)

    def unpack(self, path: Path) -> tuple[str, str]:
        """Add a zipped pack, and give the game that it is for and the name that it has here."""
        game = games.game_of(files := storage.read_pack_files(path)).name
        stem = re.sub(_NOT_IN_A_NAME, " ", path.stem[:LONGEST_NAME]).strip(" .~")
        name = _free_name(self._own, unlike_a_device(stem) or game)
        storage.write_new_folder(self.folder(name), files)
        return game, name

    def remove(self, name: str) -> None:
        _move(self._own / name, self._aside)

    def bring_back(self, name: str) -> None:
        _move(self._aside / name, self._own)

    def _packs_in(self, parent: Path) -> list[str]:
        return [folder.name for folder in folders_in(parent) if self._may_be_ours(folder)]

    def _may_be_ours(self, folder: Path) -> bool:
        """Whether a pack is for this game. One that cannot say is shown under every game."""
        try:
            game = pack_files.game_of({MANIFEST: storage.read_file(folder / MANIFEST)})
        except UserError:
            return True
        return game == self.game or game not in game_names()


def _free_name(parent: Path, name: str) -> str:
    """Give that name, with a number if a folder has it already.

    Case makes no difference, since packs travel to systems that ignore it.
    """
    taken = {folder.name.casefold() for folder in folders_in(parent)}
    names = [name, *(f"{name} {n}" for n in range(2, len(taken) + 2))]
    return next(each for each in names if each.casefold() not in taken)


def _move(folder: Path, parent: Path) -> None:
    try:
        parent.mkdir(parents=True, exist_ok=True)
        folder.rename(parent / _free_name(parent, folder.name))
    except OSError as error:
        raise cannot_use(folder, error) from None
