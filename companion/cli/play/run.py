"""Opening everything that a game in the terminal needs, and closing it again."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.cli.play.consoles import JsonConsole, PlainConsole
from companion.cli.play.recovery import naming_a_backup, restore_save
from companion.cli.play.sensors import Sensors
from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.rules.protocol import Answer, Setup
from companion.engine.table.backups import Backups
from companion.engine.text.language import Language
from companion.session.session import TABLE, Session
from companion.storage.settings import data_folder


class NewGame(NamedTuple):
    """The game or pack to create a save of, and its set-up."""

    game: str
    setup: Setup


@contextmanager
def sitting_down(
    save: Path,
    new: NewGame | None,
    sensors: Sensors,
    *,
    restore: bool,
    auto: bool,
    language: str,
    as_json: bool,
    bot_pause: float = 0,
) -> Iterator[JsonConsole | PlainConsole]:
    """Open or create a save, open its sensors, and give the console once it is a person's go.

    Whatever can be refused is tried before a save is created or changed.
    """
    if new and restore:
        raise UserError("--restore is for a saved game, and does not go with --new.")
    t, backups = Language(language), Backups(data_folder(), save)
    with t.speaking(), naming_a_backup(t), ExitStack() as after_closing, ExitStack() as opened:
        if restore:
            restore_save(save, t)
        if new:
            pack = games.find_pack(new.game)
            sensors.open(opened, pack, new.setup)
            open_save = games.new_game(save, pack, new.setup, auto=auto, backups=backups)
            session = Session(open_save, bot_pause=bot_pause)
            opened.callback(session.close)
        else:
            open_save = games.open_game(save, auto=auto, backups=backups)
            session = Session(open_save, bot_pause=bot_pause)
            opened.callback(session.close)
            sensors.open(opened, open_save.pack, open_save.table.setup)
        console = (JsonConsole if as_json else PlainConsole)(session, t)
        after_closing.callback(console.tell_of_save)  # closing takes one more look at the save
        if auto and open_save.table.question:
            session.submit(TABLE, None, Answer())
        session.play_bots()
        yield console
