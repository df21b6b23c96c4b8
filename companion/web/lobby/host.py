"""A host with no screen, which keeps one game open at a time, and reopens it at each start."""

import logging
import queue
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.game import OpenSave
from companion.engine.packs.files import PackFiles
from companion.engine.rules.protocol import Setup
from companion.engine.table.backups import Backups
from companion.engine.table.errors import Damaged
from companion.engine.text.language import Language
from companion.storage import settings
from companion.storage.last_table import remember_table
from companion.storage.recovery import BackupOffer, best_backup, restore
from companion.web.lobby.hosted_game import HostedGame

_TICK_SECONDS = 0.1

log = logging.getLogger(__name__)


class Host:
    """Has the open `game`, or the `trouble` that keeps the last one from being open.

    It and its game belong to the thread that calls `run`, to which any other may `post`. It shares
    the app's saves and settings. What is asked of it and cannot be done raises `UserError`, and
    leaves the open game as it was.
    """

    def __init__(self, folder: Path, address: str) -> None:
        self.folder, self._address = folder, address
        self.settings = settings.load(folder)
        self.game: HostedGame | None = None
        self.trouble: UserError | None = None
        self._jobs = queue.SimpleQueue[Callable[[], object]]()

    def post(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)

    def run(self) -> NoReturn:
        """Reopen the last game, and serve for ever. No fault of a game's takes the lobby away."""
        step = self._reopen
        while True:
            try:
                step()
            except Exception:
                log.exception("A step of the game failed.")
                time.sleep(_TICK_SECONDS)
            step = self._tick

    def begin(self, pack: PackFiles, setup: Setup) -> None:
        game = games.game_of(pack).name
        path = settings.new_save_path(self.folder, game)
        self._enter(games.new_game(path, pack, setup, backups=Backups(self.folder, path)))
        remember_table(self.folder, game, setup)

    def resume(self, path: Path) -> None:
        if not (self.game and self.game.session.table.path == path):
            self._enter(games.open_game(path, backups=Backups(self.folder, path)))

    def backup(self, t: Language) -> BackupOffer | None:
        """Find what the last game could go on from, if it is damaged."""
        if isinstance(self.trouble, Damaged):
            return best_backup(Backups(self.folder, self.trouble.save), t)
        return None

    def go_on_from_backup(self, t: Language) -> None:
        if isinstance(damage := self.trouble, Damaged) and (offer := self.backup(t)):
            restore(Backups(self.folder, damage.save), offer)
            self.resume(damage.save)

    def choose_camera(self, name: str) -> None:
        self._remember(replace(self.settings, camera=name))
        if self.game:
            self.game.use_camera(name)

    def close_game(self) -> None:
        game, self.game = self.game, None
        if game:
            game.close()

    def _reopen(self) -> None:
        try:
            if self.settings.last_save:
                self.resume(Path(self.settings.last_save))
        except UserError as error:
            self.trouble = error

    def _tick(self) -> None:
        with suppress(queue.Empty):
            self._jobs.get(timeout=0 if self.game else 1)()
        if game := self.game:
            with suppress(Damaged):
                game.tick(wait=_TICK_SECONDS)
            if damage := game.session.table.damage:
                self.trouble = damage
                self.close_game()

    def _enter(self, save: OpenSave) -> None:
        self.close_game()
        self.game, self.trouble = HostedGame(save, self._address, self.folder, self.settings), None
        self._remember(replace(self.settings, last_save=str(save.table.path), game=save.game.name))

    def _remember(self, changed: settings.Settings) -> None:
        """Change the settings. On a full disk they hold until the next start, and that is said."""
        before, self.settings = self.settings, changed
        try:
            if changed != before:
                settings.save(self.folder, changed, since=before)
        except UserError as error:
            self.trouble = error
