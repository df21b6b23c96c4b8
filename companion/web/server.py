"""The web server of a running table, on a thread of its own."""

import asyncio
import socket
import ssl
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import BaseRoute
from starlette.types import ASGIApp

from companion.engine.errors import UserError
from companion.session.session import Session
from companion.storage.invitations import Invitation, InvitationFile
from companion.web.connections import LOOPBACK, Connection, listen
from companion.web.door import Door, guarded
from companion.web.guests import Guest
from companion.web.links import CAMERA_ROLE, Links, Role
from companion.web.networks import address_for_links
from companion.web.pages import Pages
from companion.web.routes import Routes

USUAL_PORT = 8024

CertificateAndKey = tuple[Path, Path]
MoreRoutes = Callable[[Door], Sequence[BaseRoute]]
"""Gives a camera's routes. Its link is `/camera/{secret}`, and each begins with `door.admit`."""


class Server:
    """Serves a session's pages until it is stopped. Use it only on the session's thread.

    `host` is `LOOPBACK`, `EVERY_NETWORK` or one address. With no `port` it takes the usual one if
    that is free, and with 0 any; but first, in both cases, the one that this save had before.
    With a data `folder`, secrets and ports are kept there, so that links outlive a restart.
    Links name our address, or else the `link_host`, such as the name in a certificate.

    With a `certificate`, everything is HTTPS. Otherwise a `camera_certificate` opens a second port,
    which is HTTPS, for the camera's link. Whatever keeps it from starting raises `UserError`.
    """

    def __init__(
        self,
        session: Session,
        host: str = LOOPBACK,
        port: int | None = 0,
        *,
        folder: Path | None = None,
        link_host: str = "",
        certificate: CertificateAndKey | None = None,
        camera_certificate: CertificateAndKey | None = None,
        more_routes: MoreRoutes = lambda _: (),
    ) -> None:
        self._file = InvitationFile(folder, session.table) if folder else None
        kept = self._file.load() if self._file else Invitation()
        self._door = door = Door(session, Links(session.table.rules.players, kept.secrets))
        self.roles, self._address = door.links.roles, link_host or address_for_links(host)
        with ExitStack() as undo:
            self._pages = Pages(session)
            undo.callback(self._pages.close)
            web = Starlette(routes=[*more_routes(door), *Routes(door, self._pages).all()])
            web.router.redirect_slashes = False
            app = guarded(web)
            usual = [kept.port or USUAL_PORT] if port is None else [kept.port]
            main = undo.enter_context(listen(host, [port] if port else [*usual, 0]))
            self._main = self._camera = Listener(app, main, certificate)
            if camera_certificate and not certificate:
                ports = kept.camera_port or self._main.port + 1, 0
                second = undo.enter_context(listen(host, ports))
                self._camera = Listener(app, second, camera_certificate)
            camera_port = kept.camera_port if self._camera is self._main else self._camera.port
            self._keep(Invitation(door.links.secrets, host, self._main.port, camera_port))
            undo.pop_all()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve()), name="web", daemon=True
        )
        self._thread.start()

    def address_of(self, role: Role) -> str:
        """Give a role's link, as it is now."""
        at = self._camera if role == CAMERA_ROLE else self._main
        host = f"[{self._address}]" if ":" in self._address else self._address
        return f"{at.scheme}://{host}:{at.port}{self._door.links.path_of(role)}"

    def guests(self) -> list[Guest]:
        """List who is connected. This is cheap enough to ask every second."""
        return self._door.guests.present()

    def throw_out(self, guest: Guest) -> None:
        """Shut a device out, by renewing each link that it has open.

        The other pages that are connected by those links are sent the new ones.
        """
        roles = {guest.role, *(it.role for it in self.guests() if it.device == guest.device)}
        self._renew(roles, is_welcome=lambda other: other.device != guest.device)

    def renew(self) -> None:
        """Make every link anew. Everyone has to scan again."""
        self._renew(self.roles, is_welcome=lambda _: False)

    def stop(self, *, for_good: bool = False) -> None:
        """Stop listening. The links stay good for the next time.

        Unless it is `for_good`, the save's `Invitation` still has its `host`, by which the app
        knows to serve again when the save is next opened.
        """
        self._pages.close()
        for listener in {self._main, self._camera}:
            listener.stop()
        self._thread.join()
        if for_good:
            self._keep(replace(self._invitation, host=""))

    def _renew(self, roles: Collection[Role], is_welcome: Callable[[Guest], bool]) -> None:
        links = self._door.links.renewed(roles)
        self._keep(replace(self._invitation, secrets=links.secrets))
        self._door.links = links
        for role in roles:
            for stream in self._door.guests.remove(role):
                if is_welcome(stream.guest):
                    stream.end("link", link=links.path_of(role))
                else:
                    stream.end("gone")

    def _keep(self, invitation: Invitation) -> None:
        if self._file:
            self._file.save(invitation)
        self._invitation = invitation

    async def _serve(self) -> None:
        await asyncio.gather(*(it.serve() for it in {self._main, self._camera}))


class Listener:
    """uvicorn on one socket."""

    def __init__(
        self, app: ASGIApp, listening: socket.socket, certificate: CertificateAndKey | None
    ) -> None:
        self.scheme, self.port = "https" if certificate else "http", listening.getsockname()[1]
        config = uvicorn.Config(
            app,
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        config.load()
        config.ssl = tls_context(*certificate) if certificate else None
        self._socket, self._uvicorn = listening, uvicorn.Server(config)

    async def serve(self) -> None:
        await self._uvicorn.serve([self._socket])
        for connection in list(self._uvicorn.server_state.connections):
            connection.transport.abort()  # a stream never ends by itself
        await asyncio.sleep(0)

    def stop(self) -> None:
        self._uvicorn.should_exit = self._uvicorn.force_exit = True


def tls_context(certificate: Path, key: Path) -> ssl.SSLContext:
    """Load a certificate and its key, or raise `UserError`."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError:
        raise UserError(
            "{certificate} and {key} must be a certificate and its key, as PEM with no password.",
            certificate=certificate,
            key=key,
        ) from None
    return context
