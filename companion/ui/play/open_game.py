"""A game in progress in the app, with all that outlives the widgets of its screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kivy.clock import Clock

from companion.engine.game import OpenSave
from companion.engine.table.table import Reply
from companion.session.session import Session
from companion.storage.last_table import remember_table
from companion.ui.app.host import Host
from companion.ui.play.screen import PlayScreen, SensorFeed
from companion.ui.play.table_sensors import TableSensors

if TYPE_CHECKING:
    from companion.session.demo.director import Director


class OpenGame:
    """A session, its sensors and its screen. A demo is at no table, and has no `sensors`.

    The screen is made from the names, bots and options, and so is built again when they change.
    """

    def __init__(self, host: Host, open_save: OpenSave, director: "Director | None" = None) -> None:
        self._host, self.open_save = host, open_save
        self._screen: PlayScreen | None = None
        self._unsubscribe: Callable[[], object] = lambda: None
        self._rules = open_save.table.rules
        self._rebuild_soon = Clock.create_trigger(lambda _: host.rebuild_screen(), -1)
        self.sensors: TableSensors | None = None
        self.sensor_feed: SensorFeed
        if director:
            from companion.ui.play.demo_camera import DemoCamera

            self.session, self.sensor_feed = director.session, DemoCamera(host, director)
        else:
            self.session = Session(open_save)
            self.take_up_sensors()
            self._remember_table()

    def take_up_sensors(self) -> None:
        self.sensor_feed = self.sensors = TableSensors(self._host, self.session)

    def step_aside(self) -> None:
        """Let another screen have the window, the camera and the ports. Only bots wait for it."""
        self._drop_screen()
        if self.sensors:
            self.sensors.release()

    def screen(self) -> PlayScreen:
        """Build the play screen afresh, in place of the last."""
        self._drop_screen()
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
        self.session.bots.is_held = self._screen is None or self._host.is_covered
        self.session.tick(seconds)
        if self._screen:
            self.sensor_feed.tick()
            self._screen.tick()

    def close(self) -> None:
        self._drop_screen()
        self.sensor_feed.close()
        self.session.close()

    def _hear(self, reply: Reply) -> None:
        if self._rules is not self.open_save.table.rules:
            self._drop_screen()
            self._rebuild_soon()  # once, however many changes come together
        elif self._screen:
            self._screen.hear(reply)

    def _drop_screen(self) -> None:
        self._unsubscribe()
        self._rebuild_soon.cancel()
        self._screen = None

    def _remember_table(self) -> None:
        remember_table(self._host.folder, self.open_save.game.name, self.open_save.table.full_setup)
