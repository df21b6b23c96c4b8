"""A game in progress, with all that outlives the widgets of its screen."""

from typing import TYPE_CHECKING

from companion.games import Sitting
from companion.live.loop import Live
from companion.live.turn_timer import TurnTimer
from companion.ui.host import Host
from companion.ui.play import Onlooker, PlayScreen
from companion.ui.table_sensors import TableSensors

if TYPE_CHECKING:
    from companion.demo.director import Director


class OpenGame:
    """`sensors` are the table's own. A demo is at no table, and has none."""

    def __init__(self, host: Host, sitting: Sitting, director: "Director | None" = None) -> None:
        self._host, self.sitting, self._timer = host, sitting, TurnTimer()
        self.sensors: TableSensors | None = None
        self.onlooker: Onlooker
        if director:
            from companion.ui.demo_camera import DemoCamera

            self.live, self.onlooker = director.live, DemoCamera(host, director)
        else:
            self.live = Live(sitting.table, sitting.bot())
            self.take_up_sensors()

    def take_up_sensors(self) -> None:
        self.onlooker = self.sensors = TableSensors(self._host, self.sitting, self.live)

    def screen(self) -> PlayScreen:
        parts = self.sitting, self.live, self.onlooker, self._timer
        return PlayScreen(self._host, *parts, is_demo=self.sensors is None)

    def close(self) -> None:
        self.onlooker.close()
        self.live.close()
