"""Which screen is showing, and the game that is open."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from companion import games
from companion.live import settings
from companion.live.loop import Live
from companion.live.shelf import Shelf
from companion.live.turn_timer import TurnTimer
from companion.packs.files import PackFiles
from companion.rules.game import Setup
from companion.ui.frame import Frame
from companion.ui.games import SCREENS
from companion.ui.home import home_screen
from companion.ui.host import Host, Screen
from companion.ui.kit.buttons import Action
from companion.ui.kit.chooser import FileChooser
from companion.ui.new_game import new_game_screen
from companion.ui.play import Onlooker, PlayScreen
from companion.ui.preferences import settings_sheet
from companion.ui.printing import offer_kit
from companion.ui.table_sensors import TableSensors

if TYPE_CHECKING:
    from companion.demo.director import Director

TICK_SECONDS = 1 / 30


class OpenGame(NamedTuple):
    sitting: games.Sitting
    live: Live
    onlooker: Onlooker
    timer: TurnTimer


class Shell(Frame):
    """`folder` holds the settings and the saves; `documents` is where things to print go."""

    game: OpenGame | None = ObjectProperty(None, allownone=True)

    def __init__(self, folder: Path, documents: Path, size: tuple[int, int]) -> None:
        super().__init__(folder, size)
        self.documents = documents
        self._fitting: Screen | None = None
        self._sensing: Screen | None = None
        self._ticking = Clock.schedule_interval(self._tick, TICK_SECONDS)
        self.go_home()

    @property
    def game_name(self) -> str:
        name = self.game.sitting.game.name if self.game else self.settings.game
        return name if name in SCREENS else next(iter(SCREENS))

    @property
    def table_sensors(self) -> TableSensors | None:
        """Those of the open game. A demo is at no table."""
        onlooker = self.game and self.game.onlooker
        return onlooker if isinstance(onlooker, TableSensors) else None

    def choose_game(self, name: str) -> None:
        self.settings = replace(self.settings, game=name)
        self.go_home()
        self.change_settings()

    def close(self) -> None:
        self._ticking.cancel()
        super().close()
        self._leave_fitting()
        self._leave_game()

    def go_home(self) -> None:
        self._leave_fitting()
        self._leave_game()
        self._show(partial(home_screen, self))

    def go_back(self) -> bool:
        """Closes whatever is in front. The home screen has nothing to close."""
        if self.close_front_page():
            return True
        if is_away := bool(self.game or self._fitting):
            self.go_home()
        return is_away

    def pause(self) -> None:
        """Lets go of cameras and boards, and leaves the screen as it is."""
        self._ticking.cancel()
        self.voice.hush()
        if self._fitting and self._fitting is self._sensing:
            self._fitting.close()  # it takes them up again at its next tick
        elif sensors := self.table_sensors:
            sensors.close()

    def resume(self) -> None:
        if not self._fitting and (sensors := self.table_sensors):
            sensors.connect()
        self._ticking()

    def go_to_setup(self) -> None:
        with self.reporting_trouble():
            pack = self._pack()
            game = games.game_of(pack)
            form = SCREENS[game.name].setup(game.read_pack(pack))
            self._show(partial(new_game_screen, self, pack, form))

    def go_to_camera(self) -> None:
        from companion.ui.camera_choice import CameraChoice  # OpenCV is slow to import

        self._open_fitting(CameraChoice)

    def go_to_sensors(self) -> None:
        from companion.ui.sensors.screen import SensorsScreen  # so are the boards' libraries

        self._open_fitting(SensorsScreen)

    def go_to_packs(self) -> None:
        from companion.ui.packs.shelf import ShelfScreen  # and so is what draws the cards

        self.open_screen(ShelfScreen(self))

    def go_to_saves(self) -> None:
        from companion.ui.saves.screen import SavesScreen

        self.open_screen(SavesScreen(self))

    def open_rulebook(self) -> None:
        from companion.ui.rulebook import RulebookSheet

        with self.reporting_trouble():
            if self.game:
                words = self.game.sitting.words(self.t)
            else:
                game = games.game_of(pack := self._pack())
                words = game.words(game.bind(game.read_pack(pack), Setup(None)), self.t)
            self.open_sheet(RulebookSheet(self, words).build)

    def open_settings(self) -> None:
        self.open_sheet(partial(settings_sheet, self))

    def open_screen(self, screen: Screen) -> None:
        self._leave_fitting()
        self._fitting = screen
        self._show(screen.build)

    def choose_file(
        self, title: str, suffixes: Collection[str], chosen: Callable[[Path], object]
    ) -> None:
        def choose(path: Path) -> None:
            self.close_dialog()
            with self.reporting_trouble():
                chosen(path)

        chooser = FileChooser(self.t, self.documents, suffixes, choose)
        self.open_dialog(title, chooser, icon="folder_open")

    def offer_kit(self) -> None:
        with self.reporting_trouble():
            offer_kit(self, self._pack())

    def start_game(self, pack: PackFiles, setup: Setup) -> None:
        with self.reporting_trouble():
            path = settings.new_save_path(self.folder, games.game_of(pack).name)
            self._begin(games.new_game(path, pack, setup))

    def continue_game(self) -> None:
        self.open_save(Path(self.settings.last_save))

    def open_save(self, path: Path) -> None:
        with self.reporting_trouble():
            self._begin(games.open_game(path))

    def start_demo(self, director: "Director | None" = None) -> None:
        from companion.demo.director import Director
        from companion.ui.demo_camera import DemoCamera

        with self.reporting_trouble():
            director = director or Director(self.t, self.game_name)
            camera = DemoCamera(self, director)
            self._play(OpenGame(director.sitting, director.live, camera, TurnTimer()))

    def _pack(self) -> PackFiles:
        if self.game:
            return self.game.sitting.pack
        return Shelf(self.folder, self.game_name).in_use(self.settings)

    def _begin(self, sitting: games.Sitting) -> None:
        self._leave_fitting()
        self._leave_game()
        live = Live(sitting.table, sitting.bot())
        self._play(OpenGame(sitting, live, TableSensors(self, sitting, live), TurnTimer()))
        if self.settings.last_save != (path := str(sitting.table.path)):
            self.change_settings(last_save=path, game=sitting.game.name)

    def _play(self, game: OpenGame) -> None:
        self.game = game
        Window.allow_screensaver = False
        self._show(partial(PlayScreen, self, *game, is_demo=not self.table_sensors))

    def _open_fitting(
        self, make: Callable[[Host, PackFiles, games.Sitting | None, Action], Screen]
    ) -> None:
        """It needs the camera or the ports to itself."""
        self._leave_fitting()
        if self.game:
            self.game.onlooker.close()
        with self.reporting_trouble():
            sitting = self.game.sitting if self.game else None
            self._sensing = make(self, self._pack(), sitting, self._back_from_fitting)
            self.open_screen(self._sensing)

    def _back_from_fitting(self) -> None:
        self._leave_fitting()
        if game := self.game:
            self._play(game._replace(onlooker=TableSensors(self, game.sitting, game.live)))
        else:
            self.go_home()

    def _leave_fitting(self) -> None:
        if self._fitting:
            self._fitting.close()
        self._fitting = None

    def _leave_game(self) -> None:
        if self.game:
            self.game.onlooker.close()
            self.game.live.close()
        self.game = None
        self.voice.hush()
        Window.allow_screensaver = True

    def _show(self, build: Callable[[], Widget]) -> None:
        self.show(build, SCREENS[self.game_name].palette)

    def _tick(self, seconds: float) -> None:
        if self._fitting:
            self._fitting.tick()
        elif self.game:
            with self.reporting_trouble():
                self.game.live.pump()
                self.game.onlooker.tick()
            self.screen.tick(seconds)
