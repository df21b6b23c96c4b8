"""The game that a host with no screen has open: its session, its server and its sensors."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path

import vision
from companion.engine.errors import UserError
from companion.engine.game import OpenSave
from companion.engine.packs.layouts import find_layout, layout_in_use, usual_layout
from companion.engine.text.language import Language
from companion.session.boards.sources import JoinedBoards
from companion.session.cameras.opening import CameraOpener, with_heights
from companion.session.cameras.phone import PhoneCamera
from companion.session.cameras.watching import watch
from companion.session.session import Session
from companion.storage.settings import Settings
from companion.web.camera import CameraServer
from companion.web.networks import address_for_links

LOOK_AT_NETWORK_SECONDS = 5


class HostedGame:
    """Plays an open save with the settings' sensors, and serves it whenever there is a network.

    While there is no `server`, `trouble` says why.
    """

    def __init__(self, save: OpenSave, host: str, folder: Path, settings: Settings) -> None:
        self.session = session = Session(save)
        self.server: CameraServer | None = None
        self.trouble: UserError | None = None
        self.camera: CameraOpener[vision.Watch] | None = None
        self._host, self._folder, self._address = host, folder, ""
        self._looked_at, self._ticked_at = -math.inf, session.clock()
        chosen = usual_layout(save.table.setup) if settings.layout == "board" else settings.layout
        self._settings = replace(settings, layout=layout_in_use(save.pack, chosen))
        self._phone = PhoneCamera(session, self.layout, folder)
        session.dice.turn(on=settings.read_dice)
        self.use_camera(settings.camera)
        if settings.boards:
            JoinedBoards(settings.boards, folder, session, Language(settings.language))
        self._follow_network()

    def layout(self) -> vision.Layout:
        """Give what a camera looks at."""
        found = find_layout(self.session.save.pack, self._settings.layout)
        return with_heights(found, self._settings.heights)

    def use_camera(self, name: str) -> None:
        """Open a camera afresh, as soon as it is there. An empty name is none."""
        self._release_camera()
        if name:
            start = partial(watch, self.session, folder=self._folder)
            settings = replace(self._settings, camera=name)
            self.camera = CameraOpener(settings, self.session.save.pack, start)

    def tick(self, wait: float) -> None:
        before, self._ticked_at = self._ticked_at, self.session.clock()
        if self._ticked_at - self._looked_at >= LOOK_AT_NETWORK_SECONDS:
            self._follow_network()
        if self.camera:
            self.camera.poll()
        self.session.tick(self._ticked_at - before, wait=wait)

    def close(self) -> None:
        self._stop_serving()
        self._release_camera()
        self._phone.close()
        self.session.close()

    def _follow_network(self) -> None:
        """Serve once there is an address, and again at each new one. A gap stops nothing."""
        self._looked_at = self.session.clock()
        try:
            if (address := address_for_links(self._host)) != self._address:
                self._stop_serving()
                self.server = CameraServer(
                    self.session, self._phone, self._host, None, folder=self._folder
                )
                self._address, self.trouble = address, None
        except UserError as error:
            self.trouble = None if self.server else error

    def _stop_serving(self) -> None:
        if self.server:
            self.server.stop()
        self.server, self._address = None, ""

    def _release_camera(self) -> None:
        if self.camera:
            if self.camera.watch:
                self.session.devices.detach(self.camera.watch)
            self.camera.close()
        self.camera = None
