"""The table's own camera, during a game."""

from typing import TYPE_CHECKING

from companion.live.loop import Live
from companion.packs.files import PackFiles
from companion.ui.camera_status import CameraStatus, camera_status, no_camera
from companion.ui.host import Host

if TYPE_CHECKING:
    from companion.live.cameras import Hookup
    from vision import Watch


class TableCamera:
    """The camera that the settings name, if they name one."""

    def __init__(self, host: Host, pack: PackFiles, live: Live) -> None:
        self._host, self._live = host, live
        self._hookup: Hookup[Watch] | None = None
        if host.settings.camera:
            from companion.live import cameras  # OpenCV is slow to import

            self._hookup = cameras.Hookup(host.settings, pack, live.watch)

    def status(self) -> CameraStatus:
        if self._hookup is None:
            return no_camera(self._host.t)
        health = next(iter(self._live.health.values()), None)
        return camera_status(self._host.t, health, self._hookup.trouble)

    def open(self) -> None:
        self._host.go_to_camera()

    def panel(self) -> None:
        return None

    def tick(self) -> None:
        if self._hookup:
            self._hookup.poll()

    def players_acted(self) -> None:
        pass

    def close(self) -> None:
        if self._hookup:
            self._hookup.close()
        self._live.stop_watching()
