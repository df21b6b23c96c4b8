"""A game in progress in the app, with all that outlives the widgets of its screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kivy.clock import Clock

from companion.engine.game import OpenSave
from companion.engine.table.table import Reply
from companion.session.session import Session
from companion.storage.last_table import remember_table
from companion.ui.app.host import Host
from companion.ui.phones.hosting import Hosting
from companion.ui.play.screen import PlayScreen, SensorFeed
from companion.ui.play.table_sensors import TableSensors

if TYPE_CHECKING:
    from companion.session.demo.director import Director


class OpenGame:
    """A session and its screen, with `sensors` and `phones` unless it is the demo.

    The screen is made from the names, bots and options, and so is built again when they change.
    """

    def __init__(self, host: Host, open_save: OpenSave, director: "Director | None" = None) -> None:
        self._host, self.open_save = host, open_save
        self._screen: PlayScreen | None = None
        self._unsubscribe: Callable[[], object] = lambda: None
        self._rules = open_save.table.rules
        self._rebuild_soon = Clock.create_trigger(lambda _: host.rebuild_screen(), -1)
        self.sensors: TableSensors | None = None
        self.phones: Hosting | None = None
        self.sensor_feed: SensorFeed
        self._is_aside = not director
        if director:
            from companion.ui.play.demo_camera import DemoCamera

            self.session, self.sensor_feed = director.session, DemoCamera(host, director)
        else:
            self.session = Session(open_save)
            self.phones = Hosting(host, self.session)
            self.take_up_sensors()
            self._remember_table()

    def take_up_sensors(self) -> None:
        if self._is_aside:
            self.sensor_feed = self.sensors = TableSensors(self._host, self.session)
        self._is_aside = False

    def step_aside(self) -> None:
        """Let another screen have the window, the camera and the ports. Only bots wait for it."""
        self.drop_screen()
        self._is_aside = True
        if self.sensors:
            self.sensors.release()

    def drop_screen(self) -> None:
        self._unsubscribe()
        self._rebuild_soon.cancel()
        self._screen = None

    def screen(self) -> PlayScreen:
        """Build the play screen afresh, in place of the last."""
        self.drop_screen()
        if self._rules is not self.open_save.table.rules:
            self._rules = self.open_save.table.rules
            self._remember_table()
        is_demo = self.sensors is None
        self._screen = PlayScreen(self._host, self.session, self.sensor_feed, is_demo=is_demo)
        self._unsubscribe = self.session.subscribe(self._hear, reraise=True)
        return self._screen

    def tick(self, seconds: float) -> None:
        is_timed = self._screen and self.sensors
        self.session.timer.minutes = self._host.settings.turn_minutes if is_timed else 0
        self.session.dice.turn(on=self._host.settings.read_dice or not self.sensors)
        is_watched = self._screen is not None and not self._host.is_covered
        if self.phones:
            self.phones.tick()
            is_watched |= self.phones.is_watched
            if self.phones.camera:
                self.phones.camera.hold(self._is_aside)
        self.session.bots.is_held = not is_watched
        self.session.tick(seconds)
        if self._screen:
            self.sensor_feed.tick()
            self._screen.tick()

    def close(self) -> None:
        self.drop_screen()
        if self.phones:
            self.phones.close()
        self.sensor_feed.close()
        self.session.close()

    def _hear(self, reply: Reply) -> None:
        if self._rules is not self.open_save.table.rules:
            self.drop_screen()
            self._rebuild_soon()  # once, however many changes come together
        elif self._screen:
            self._screen.hear(reply)

    def _remember_table(self) -> None:
        remember_table(self._host.folder, self.open_save.game.name, self.open_save.table.full_setup)
