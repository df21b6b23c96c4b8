"""Which screen is showing, and the game that is open.

Each screen is imported as it is opened, so that a launch loads little but the home screen.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.plugins import DEFAULT_GAME, game_names
from companion.engine.table.errors import Damaged, without_folder
from companion.engine.table.privacy import make_data_private
from companion.storage import last_game, settings
from companion.ui.app.frame import Frame
from companion.ui.app.game_parts import COVER
from companion.ui.app.host import Host, Screen
from companion.ui.home.preferences import settings_sheet
from companion.ui.home.screen import home_screen
from companion.ui.packs.job_screen import JobScreen
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.text import Text

if TYPE_CHECKING:
    from companion.engine.game import OpenSave
    from companion.engine.packs.files import PackFiles
    from companion.engine.rules.protocol import Setup
    from companion.session.demo.director import Director
    from companion.ui.phones.hosting import Hosting
    from companion.ui.play.open_game import OpenGame

TICK_SECONDS = 1 / 30
RETRY_SECONDS = 2

log = logging.getLogger(__name__)


class Shell(Frame):
    """The app's root widget, which moves between screens and holds the open game.

    `folder` holds the settings and the saves; `documents` is where things to print go. Phones, once
    they are invited, are served on the `network`: an address, or by default the local network.
    If it `has_desktop`, other programs can show the files that it writes.
    """

    game: "OpenGame | None" = ObjectProperty(None, allownone=True)

    def __init__(
        self,
        folder: Path,
        documents: Path,
        size: tuple[int, int],
        network: str = "",
        *,
        has_desktop: bool = False,
    ) -> None:
        super().__init__(folder, size)
        self.documents, self.network, self.has_desktop = documents, network, has_desktop
        self._open_screen: Screen | None = None
        self._on_pause: Callable[[], object] | None = None
        self._lasting_error = ""
        self._news_of_save: list[UserError] = []
        make_data_private(folder)
        self._ticking = Clock.schedule_interval(self._tick, TICK_SECONDS)
        self._saving_soon = Clock.create_trigger(self._save_settings_again, RETRY_SECONDS)
        self.go_home()
        with self.reporting_errors():
            settings.check(folder)

    @property
    def game_name(self) -> str:
        name = self.game.open_save.game.name if self.game else self.settings.game
        return name if name in game_names() else DEFAULT_GAME

    @property
    def is_at_table(self) -> bool:
        return bool(self.game and self.game.sensors)

    @property
    def phones(self) -> "Hosting | None":
        return self.game.phones if self.game else None

    def choose_game(self, name: str) -> None:
        self.settings = replace(self.settings, game=name)
        self.go_home()
        self.change_settings()

    def change_settings(self, **changes: Any) -> None:
        """Change settings, and save them.

        A change that cannot be saved holds all the same, and is saved once there is room.
        """
        super().change_settings(**changes)
        if self._last_saved != self.settings:
            self._saving_soon()

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        with super().reporting_errors():
            try:
                yield
            except Damaged as damage:
                is_left_to_tick = self.game and self.game.session.table.damage
                if not (is_left_to_tick or self._offer_backup(damage)):
                    raise without_folder(damage) from None
            except UserError as error:
                raise (without_folder(error) if self._is_about_a_save(error) else error) from None

    def close(self) -> None:
        self._ticking.cancel()
        self._close_screen()
        was_in_game = self.game is not None
        self._leave_game()
        if self._saving_soon.is_triggered:
            self._save_settings_again(0)
            self._saving_soon.cancel()
        if was_in_game and self.settings.last_save:  # for the next launch to find ready
            last_game.standing(self.folder, Path(self.settings.last_save), self.t)
        super().close()

    def go_home(self) -> None:
        self._close_screen()
        self._leave_game()
        self._show(partial(home_screen, self))

    def go_back(self) -> bool:
        """Close whatever is in front, and say whether there was anything to close.

        A screen stays while its job runs, or nobody would hear that the job failed.
        """
        if self.close_front_page():
            return True
        if isinstance(self._open_screen, JobScreen) and self._open_screen.is_busy:
            return True
        if is_away := bool(self.game or self._open_screen):
            self.go_home()
        return is_away

    def pause(self) -> None:
        """Let go of cameras and boards, and leave the screen as it is."""
        self._ticking.cancel()
        self.voice.hush()
        if self._on_pause:
            self._on_pause()
        elif self.game and self.game.sensors:
            self.game.sensors.close()

    def call_at_pause(self, let_go: Callable[[], object]) -> None:
        self._on_pause = let_go

    def resume(self) -> None:
        if not self._on_pause and self.game and self.game.sensors:
            self.game.sensors.connect()
        self._ticking()

    def go_to_setup(self, *, afresh: bool = False) -> None:
        from companion.ui.home.new_game import new_game_screen

        with self.reporting_errors():
            self._show(new_game_screen(self, self._pack(), afresh=afresh))

    def play_again(self) -> None:
        self.choose_game(self.game_name)
        self.go_to_setup()

    def go_to_camera(self) -> None:
        from companion.ui.camera.screen import CameraScreen

        self._open_device_screen(CameraScreen)

    def go_to_sensors(self) -> None:
        from companion.ui.sensors.screen import SensorsScreen

        self._open_device_screen(SensorsScreen)

    def go_to_phones(self, *, for_camera: bool = False) -> None:
        from companion.ui.phones.screen import InviteScreen

        if self.game and self.game.phones:
            self._close_screen()
            self.game.take_up_sensors()
            self.game.drop_screen()
            back = self._back_from_device_screen
            self.open_screen(InviteScreen(self, self.game.phones, back, for_camera=for_camera))

    def go_to_packs(self) -> None:
        from companion.ui.packs.pack_list import PackListScreen

        self.open_screen(PackListScreen(self))

    def go_to_saves(self) -> None:
        from companion.ui.saves.screen import SavesScreen

        self.open_screen(SavesScreen(self))

    def open_rulebook(self) -> None:
        from companion.engine import games
        from companion.ui.home.rulebook import RulebookSheet

        with self.reporting_errors():
            game = self.game
            words = (
                game.open_save.words(self.t) if game else games.usual_words(self._pack(), self.t)
            )
            self.open_sheet(RulebookSheet(self, words).build)

    def open_settings(self) -> None:
        self.open_sheet(partial(settings_sheet, self), tall=False)

    def open_table_sheet(self) -> None:
        from companion.ui.play.table_sheet import TableSheet

        if self.game:
            self.open_sheet(TableSheet(self, self.game.session).build)

    def open_screen(self, screen: Screen) -> None:
        self._close_screen()
        self._open_screen = screen
        self._show(screen.build)

    def choose_file(
        self, title: str, suffixes: Collection[str], chosen: Callable[[Path], object]
    ) -> None:
        from companion.ui.widgets.chooser import FileChooser

        def choose(path: Path) -> None:
            self.close_dialog()
            with self.reporting_errors():
                chosen(path)

        chooser = FileChooser(self.t, self.documents, suffixes, choose)
        self.open_dialog(title, chooser, icon="folder_open")

    def offer_kit(self) -> None:
        from companion.ui.home.printing import offer_kit

        with self.reporting_errors():
            chosen = self.settings.packs.get(self.game_name, "")
            offer_kit(
                self, self._pack(), self.game.open_save.table.path.stem if self.game else chosen
            )

    def start_game(self, pack: "PackFiles", setup: "Setup") -> None:
        from companion.engine import games
        from companion.engine.table.backups import Backups

        with self.reporting_errors():
            path = settings.new_save_path(self.folder, games.game_of(pack).name)
            self._enter_game(games.new_game(path, pack, setup, backups=Backups(self.folder, path)))

    def continue_game(self) -> None:
        self.open_save(Path(self.settings.last_save))

    def open_save(self, path: Path) -> None:
        from companion.engine import games
        from companion.engine.table.backups import Backups

        with self.reporting_errors():
            self._enter_game(games.open_game(path, backups=Backups(self.folder, path)))

    def start_demo(self, director: "Director | None" = None) -> None:
        from companion.session.demo.director import Director

        with self.reporting_errors():
            director = director or Director(self.t, self.game_name, self.folder)
            self._enter_game(director.open_save, director)

    def _pack(self) -> "PackFiles":
        from companion.storage.user_packs import UserPacks

        if self.game:
            return self.game.open_save.pack
        return UserPacks(self.folder, self.game_name).in_use(self.settings)

    def _enter_game(self, open_save: "OpenSave", director: "Director | None" = None) -> None:
        from companion.ui.play.open_game import OpenGame

        self._close_screen()
        self._leave_game()
        self.game = OpenGame(self, open_save, director)
        Window.allow_screensaver = False
        if self.settings.loudness:
            self.voice.prepare()
        self._show(self.game.screen)
        if not director:
            self._note_last_game(open_save)

    def _note_last_game(self, open_save: "OpenSave") -> None:
        """Record a save in the settings as the one to continue.

        Another copy of the app may have opened a game since this one last did.
        """
        path, stored = str(open_save.table.path), settings.load(self.folder).last_save
        if not path == stored == self.settings.last_save:
            self._last_saved = replace(self._last_saved, last_save=stored)
            self.change_settings(last_save=path, game=open_save.game.name)

    def _gather_news_of_save(self, game: "OpenGame") -> None:
        news = game.session.table.take_file_notices()
        for each in news:
            log.warning("%s", each)
        self._news_of_save += map(without_folder, news)
        if news and game.sensors:  # the game may have had to take another name
            self._note_last_game(game.open_save)

    def _tell_news_of_save(self) -> None:
        t, news, self._news_of_save = self.t, self._news_of_save, []
        self.open_dialog(
            t("Another program changed the save"),
            *map(Text, dict.fromkeys(map(t.explain, news))),
            Button(t("OK"), self.close_dialog, look="main"),
            icon="content_save_alert",
        )

    def _open_device_screen(
        self, make: Callable[[Host, "PackFiles", "OpenSave | None", Action], Screen]
    ) -> None:
        """Open a camera's or a board's screen, releasing the game's sensors for it."""
        self._close_screen()
        if self.game:
            self.game.step_aside()
        with self.reporting_errors():
            open_save = self.game.open_save if self.game else None
            self.open_screen(
                screen := make(self, self._pack(), open_save, self._back_from_device_screen)
            )
            self.call_at_pause(screen.close)

    def _back_from_device_screen(self) -> None:
        self._close_screen()
        if self.game:
            self.game.take_up_sensors()
            self._show(self.game.screen)
        else:
            self.go_home()

    def _close_screen(self) -> None:
        if self._open_screen:
            self._open_screen.close()
        self._open_screen = self._on_pause = None

    def _leave_game(self) -> None:
        if self.game:
            self.game.close()
            self._gather_news_of_save(self.game)
        self.game = None
        self.voice.hush()
        Window.allow_screensaver = True

    def _show(self, build: Callable[[], Widget]) -> None:
        self.show(build, COVER.of(self.game_name).palette)

    def _offer_backup(self, damage: Damaged) -> bool:
        from companion.ui.saves.recovery import offer_backup

        return offer_backup(self, damage)

    def _is_about_a_save(self, error: UserError) -> bool:
        path = error.values.get("path")
        return isinstance(path, Path) and path.parent == self.folder / "saves"

    def _save_settings_again(self, _: float) -> None:
        try:
            self._save_settings()
        except UserError:
            self._saving_soon()

    def _tick(self, seconds: float) -> None:
        if self.game:
            self._gather_news_of_save(self.game)
        if self._news_of_save and not self._dialog:
            self._tell_news_of_save()
        if self.game and (damage := self.game.session.table.damage):
            self.go_home()
            with self.reporting_errors():
                raise damage
        if self._open_screen:
            self._open_screen.tick()
        if self.game:
            self._tick_game(self.game, seconds)

    def _tick_game(self, game: "OpenGame", seconds: float) -> None:
        """Tick the open game. An error that comes back at every tick is shown once."""
        told, self._lasting_error = self._lasting_error, ""
        with self.reporting_errors():
            try:
                game.tick(seconds)
            except UserError as error:
                self._lasting_error = error.sentence
                if error.sentence != told:
                    raise
