"""The table's own camera and boards, during a game."""

import math
import time
from functools import partial
from typing import TYPE_CHECKING

from companion.media import theme
from companion.session.session import Session
from companion.ui.app.host import Host
from companion.ui.camera.status import camera_status, no_camera, phone_status, tray_status
from companion.ui.widgets.status import Status, worst

if TYPE_CHECKING:
    from companion.session.boards.sources import JoinedBoards
    from companion.session.cameras.opening import CameraOpener
    from vision import Watch

FAULT_SHOWS_SECONDS = 15
ADVICE_SHOWS_SECONDS = 30


class TableSensors:
    """Connects the camera and the boards that the settings name, and reports how they are.

    Their libraries are slow to import, and wait to be needed.
    """

    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._session = host, session
        self._fault_at = -math.inf
        self._advised: set[tuple[str, str]] = set()
        self._has_named_unknown = False
        self.connect()

    def connect(self) -> None:
        host, session = self._host, self._session
        session.devices.stop_outputs()  # the settings may now name other brokers
        self._camera_opener: CameraOpener[Watch] | None = None
        self._boards: JoinedBoards | None = None
        self._advice, self._advice_at = "", -math.inf
        if host.settings.camera:
            from companion.session.cameras import opening, watching

            start = partial(watching.watch, session, folder=host.folder)
            self._camera_opener = opening.CameraOpener(host.settings, session.save.pack, start)
        if names := host.settings.boards:
            from companion.session.boards import sources

            self._boards = sources.JoinedBoards(names, host.folder, session, host.t)

    def status(self) -> Status:
        troubles = *self._fault_status(), *self._phones_status()
        return worst(*troubles, *self._boards_status(), self._camera_status())

    def note_fault(self) -> None:
        """Note a fault of the app's own, which a sensor or an output has survived."""
        self._fault_at = time.monotonic()

    def open(self) -> None:
        """Open the screen of the phones, the boards or the camera: whichever the bar speaks of."""
        camera = self._camera_status()
        if self._phones_status():
            self._host.go_to_phones()
        elif any(boards.gravity >= camera.gravity for boards in self._boards_status()):
            self._host.go_to_sensors()
        else:
            self._host.go_to_camera()

    def panel(self) -> None:
        return None

    def caption(self) -> str:
        return ""

    def tick(self) -> None:
        if self._camera_opener:
            self._camera_opener.poll()
        if self._boards and time.monotonic() > self._advice_at + ADVICE_SHOWS_SECONDS:
            self._advice = self._take_next_advice(self._boards)
            if self._advice:
                self._advice_at = time.monotonic()

    def players_acted(self) -> None:
        pass

    def close(self) -> None:
        self.release()
        self._session.devices.stop_outputs()

    def release(self) -> None:
        """Let go of the camera and the boards. Lamps and the like are still told of the game."""
        if self._camera_opener:
            self._camera_opener.close()
        self._session.stop_watching()

    def _take_next_advice(self, boards: "JoinedBoards") -> str:
        """Return the next piece of advice that has not been shown yet, if there is one.

        Each cause is shown once, for a while, so that a board's lamp cannot nag all evening.
        """
        from companion.session.boards.connection import advice_in_words, unknown_in_words

        for advice in (each for source in boards.sources for each in source.health().advice):
            if (cause := (advice.board, advice.why.sentence)) not in self._advised:
                self._advised.add(cause)
                return advice_in_words(self._host.t, advice)
        if self._session.referee.unknown_names and not self._has_named_unknown:
            self._has_named_unknown = True
            return unknown_in_words(self._host.t, self._session.referee.unknown_names[0])
        return ""

    def _fault_status(self) -> list[Status]:
        if time.monotonic() > self._fault_at + FAULT_SHOWS_SECONDS:
            return []
        t = self._host.t
        advice = t("A sensor may have missed a move. If this stays, go home and tap Continue.")
        return [Status("alert", theme.WARNING, t("Sensor fault"), advice)]

    def _camera_status(self) -> Status:
        t, health, statuses = self._host.t, self._session.devices.health, []
        if opener := self._camera_opener:
            own = health.get(opener.watch) if opener.watch else None
            statuses.append(camera_status(t, own, opener.trouble))
        if (phones := self._host.phones) and (phone := phones.camera) and phone.has_sent:
            statuses.append(
                phone_status(t, phone, health.get(phone.watch) if phone.watch else None)
            )
        if phones and phones.camera and phones.camera.tray.has_sent:
            statuses.append(tray_status(t, phones.camera.tray))
        return worst(*statuses) if statuses else no_camera(t)

    def _phones_status(self) -> list[Status]:
        t, phones = self._host.t, self._host.phones
        if not (phones and phones.trouble):
            return []
        return [Status("wifi_off", theme.WARNING, t("No phones"), t.explain(phones.trouble))]

    def _boards_status(self) -> list[Status]:
        if self._boards is None:
            return []
        from companion.ui.sensors.health import advice_status, source_status, wiring_status

        t, fault = self._host.t, self._boards.fault
        if fault:
            return [wiring_status(t, fault)]
        statuses = [source_status(t, source) for source in self._boards.sources]
        return [worst(*statuses, *([advice_status(t, self._advice)] if self._advice else []))]
