"""The demo's drawn camera, shown beside the game."""

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.session.cameras.watching import watch
from companion.session.demo.director import Director
from companion.ui.app.host import Host
from companion.ui.camera.status import camera_status
from companion.ui.widgets.boxes import Column, Slot
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pictures import CameraView
from companion.ui.widgets.status import Status
from companion.ui.widgets.text import Text


class DemoCamera:
    """Drives the demo in place of the table's sensors, and shows its picture and its controls."""

    def __init__(self, host: Host, director: Director) -> None:
        self._host, self._director = host, director
        self._watch = watch(director.session, director.table, director.layout)
        self._close_up: CameraView | None = None

    def status(self) -> Status:
        return camera_status(
            self._host.t, self._director.session.devices.health.get(self._watch), None
        )

    def open(self) -> None:
        t = self._host.t
        about = t(
            "Bots play; the table and hand are drawn. The picture goes through the same detector, "
            "referee and rules as a real camera's. Make any move to take over."
        )
        self._close_up = CameraView()
        self._host.open_dialog(t("Demo"), self._close_up, Text(about), icon="movie_open_play")

    def panel(self) -> Widget:
        self._view, self._controls = CameraView(), Slot()
        self._show()
        return Column(Tile(self._view, tap=self.open, padding=0), self._controls, spacing=fit.dp(4))

    def caption(self) -> str:
        return self._director.caption(self._host.t)

    def tick(self) -> None:
        self._director.advance(Clock.get_time())
        self._show()

    def players_acted(self) -> None:
        self._director.hand_over()

    def close(self) -> None:
        self._director.close()

    def _show(self) -> None:
        t, director = self._host.t, self._director
        if self._watch.latest:
            self._view.show(self._watch.latest.image)
            if self._close_up and self._close_up.get_parent_window():
                self._close_up.show(self._watch.latest.image)

        def control() -> Widget:
            if director.is_playing:
                return Button(t("Take over"), director.hand_over, "gesture_tap", look="chosen")
            buttons = [Button(t("Let the bots play"), director.take_back, size="small")]
            if director.offered_move():
                has_clock = director.script.turn_piece is not None
                move = t("Move the clock piece") if has_clock else t("Move the pawn")
                buttons.insert(0, Button(move, director.step_piece, size="small"))
            return Column(*buttons, spacing=fit.dp(4))

        self._controls.show(() if director.is_playing else (director.session.table.step,), control)
