"""Finding a game and its pack, and starting or opening a save of it."""

import os
from pathlib import Path
from typing import Any

from companion.engine.game import GAME, Game, OpenSave
from companion.engine.packs import files as pack_files
from companion.engine.packs.files import PackFiles
from companion.engine.packs.storage import read_pack_files
from companion.engine.plugins import game_names, no_such_game
from companion.engine.rules.protocol import Setup
from companion.engine.table.backups import Backups
from companion.engine.table.journal import Journal
from companion.engine.table.picture_store import PictureStore, for_a_save, without_index
from companion.engine.table.table import Table, begin_journal
from companion.engine.text.language import Language
from companion.engine.text.words import Words


def find_pack(name: str) -> PackFiles:
    """Read a pack, given a built-in game's name or the path of a folder or a zip."""
    if name in game_names():
        return read_pack_files(pack_files.built_in(name))
    if not os.path.lexists(name):
        raise no_such_game(name)
    return read_pack_files(Path(name))


def blank_pack(game: str) -> PackFiles:
    """Give the least pack of a game that can be played, to be filled with a designer's lists."""
    return read_pack_files(pack_files.config_folder() / "blank" / game)


def game_named(name: str) -> Game:
    return GAME.of(name)


def game_of(pack: PackFiles) -> Game:
    return game_named(pack_files.game_of(pack))


def new_game(
    path: Path, pack: PackFiles, setup: Setup, *, auto: bool = False, backups: Backups | None = None
) -> OpenSave:
    """Create a save at the path, and open it. Its pictures go into the backups' data folder."""
    game = game_of(pack)
    setups = game.setups(pack)
    journal = begin_journal(path, for_a_save(pack), setup, setups.rules(setup), auto=auto)
    table = Table[Any](journal, setups, game.stored, auto=auto)
    if backups:
        PictureStore(backups.data_folder).keep_if_able(pack)
        backups.forget()
        table.keep(backups)
    return OpenSave(game, pack, table)


def open_game(
    path: Path,
    *,
    auto: bool = False,
    read_only: bool = False,
    backups: Backups | None = None,
    data_folder: Path | None = None,
) -> OpenSave:
    """Open a save.

    The pack comes from the save, whatever has become of its folder. Its pictures come from the
    `data_folder`, or that of the backups; with neither, it has only those that it holds itself.
    """
    journal = Journal(path, read_only=read_only, old_copy=backups.next_path() if backups else None)
    try:
        pack: PackFiles = journal.pack()
        if data_folder := backups.data_folder if backups else data_folder:
            with journal.reading():
                pack = PictureStore(data_folder).added_to(pack)
        pack = without_index(pack)
        game = game_of(pack)
        table = Table[Any](journal, game.setups(pack), game.stored, auto=auto)
        with journal.reading():
            table.view()
    except BaseException:
        journal.close()
        raise
    if backups:
        table.keep(backups)
    return OpenSave(game, pack, table)


def usual_words(pack: PackFiles, t: Language) -> Words:
    """Give a pack's words, as at a table that has changed none of the options."""
    game = game_of(pack)
    return game.words(game.bind(game.read_pack(pack), Setup(players=None)), t)
