"""The open game's server and its phone camera, which outlive every screen."""

import math
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.engine.errors import UserError
from companion.session.session import Session
from companion.storage.invitations import InvitationFile

if TYPE_CHECKING:
    import vision
    from companion.session.cameras.phone import PhoneCamera
    from companion.ui.app.host import Host
    from companion.web.camera import CameraServer
    from companion.web.guests import Guest
    from companion.web.networks import Network
    from companion.web.server import CertificateAndKey

LOOK_AT_NETWORK_SECONDS = 5
AWAY_SECONDS = 20
"""A seat still has its phone for this long after losing it, so that a reload changes nothing."""


class Hosting:
    """Serves a game to phones once they are invited, until that is stopped.

    It goes on where it left off with a game that had phones, waits for a network if there is none,
    and follows the device to a new address. The server's libraries are not imported unasked.
    """

    def __init__(self, host: "Host", session: Session) -> None:
        self._host, self.session = host, session
        self.server: CameraServer | None = None
        self.camera: PhoneCamera | None = None
        self.trouble: UserError | None = None
        self.guests: list[Guest] = []
        self.networks: list[Network] = []
        self._invitation = InvitationFile(host.folder, session.table)
        self._is_wanted = _was_shared(self._invitation.load().host, host.network)
        self._served: tuple[str, CertificateAndKey | None] | None = None
        self._looked_at = -math.inf
        self._seen_at: dict[int, float] = {}
        self._is_layout_chosen = False

    @property
    def address(self) -> str:
        """Where the game is being served, if it is."""
        return self._served[0] if self._served else ""

    @property
    def is_watched(self) -> bool:
        """Whether anyone follows the game in a browser."""
        return any(guest.role.kind != "camera" for guest in self.guests)

    @property
    def layout_name(self) -> str:
        """What the phone looks at: whatever was chosen, or else what the game is played on."""
        from companion.engine.packs.layouts import layout_in_use, usual_layout

        name = self._host.settings.layout
        if name == "board" and not self._is_layout_chosen:
            name = usual_layout(self.session.table.setup)
        return layout_in_use(self.session.save.pack, name)

    def follow_chosen_layout(self) -> None:
        self._is_layout_chosen = True
        if self.camera:
            self.camera.look_again()

    def start(self) -> None:
        """Serve, on the network and with the certificate that there are now. A failure is kept."""
        self._is_wanted, self._looked_at = True, self.session.clock()
        try:
            self._serve()
            self.trouble = None
        except UserError as error:
            self.trouble = error

    def tick(self) -> None:
        now = self.session.clock()
        if self._is_wanted and now - self._looked_at >= LOOK_AT_NETWORK_SECONDS:
            self.start()
        self.guests = self.server.guests() if self.server else []
        self._seen_at |= {guest.role.seat: now for guest in self.guests if guest.role.seat}
        self.session.devices.seats_with_phones = frozenset(
            seat for seat, at in self._seen_at.items() if now - at < AWAY_SECONDS
        )

    def throw_out(self, guest: "Guest") -> None:
        if self.server:
            self.server.throw_out(guest)
        if self.camera and guest.role.kind == "camera":
            self.camera.forget()
        self._seen_at.clear()
        self.tick()

    def dismiss_camera(self) -> None:
        """Do without the phone that has been the camera."""
        for guest in self.guests:
            if guest.role.kind == "camera":
                self.throw_out(guest)
        if self.camera:
            self.camera.forget()

    def renew(self) -> None:
        """Make every code anew."""
        if self.server:
            self.server.renew()
        self._forget_guests()

    def stop(self) -> None:
        """Stop serving, until phones are invited again."""
        self._is_wanted, self.trouble = False, None
        self.close()
        self._forget_guests()
        self._invitation.save(replace(self._invitation.load(), host=""))

    def close(self) -> None:
        """Stop serving, until the game is opened again."""
        self._stop_server()
        if self.camera:
            self.camera.close()
        self.camera = None

    def _serve(self) -> None:
        from companion.session.cameras.phone import PhoneCamera
        from companion.web.camera import CameraServer
        from companion.web.certificate import host_for
        from companion.web.networks import address_for_links, networks

        settings, folder = self._host.settings, self._host.folder
        own = (Path(settings.certificate), Path(settings.certificate_key))
        certificate = own if settings.certificate else None
        self.networks = [] if self._host.network else networks()
        address = address_for_links(self._host.network, settings.adapter)
        if self._served == (address, certificate):
            return
        self._stop_server()
        self.camera = self.camera or PhoneCamera(self.session, self._layout, folder)
        name = host_for(certificate, address) if certificate else address
        port = 0 if self._host.network else None
        self.server = CameraServer(
            self.session, self.camera, name, port, folder=folder, certificate=certificate
        )
        self._served = address, certificate

    def _stop_server(self) -> None:
        if self.server:
            self.server.stop()
        self.server = self._served = None

    def _forget_guests(self) -> None:
        if self.camera:
            self.camera.forget()
        self._seen_at.clear()
        self.tick()

    def _layout(self) -> "vision.Layout":
        from companion.engine.packs.layouts import find_layout
        from companion.session.cameras.opening import with_heights

        layout = find_layout(self.session.save.pack, self.layout_name)
        return with_heights(layout, self._host.settings.heights)


def _was_shared(served_on: str, network: str) -> bool:
    """Whether a game was left being served on our network.

    One that `companion serve` kept to its own machine was not.
    """
    is_private = served_on.startswith("127.") or served_on.lower() in ("localhost", "::1")
    return bool(served_on) and (served_on == network or not is_private)
