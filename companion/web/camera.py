"""The page that makes a phone the table's camera, and a server that has it.

`GET LINK` gives the page. Where the camera needs HTTPS, the same path over plain HTTP gives a page
that explains the browser's warning, and leads on.

`POST LINK/frame?sender=NAME&lang=CODE`, as `image/jpeg`, takes a frame. `still` says that nothing
has stirred of late, and `insists` that this phone is to take another's place. With `tray`
it is over the dice tray, and a second camera beside the board's. The answer is
`{"state": "fine", "lines": ["…"]}`, where the state is one of:

    starting   no picture has been surveyed yet
    fine       all is well
    amiss      the lines say what to do; with status 400, the frame was refused
    other      another phone is the camera, with status 409
"""

from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.session.cameras.phone import MOST_FRAME_BYTES, PhoneCamera
from companion.session.session import Session
from companion.web.certificate import host_for, self_signed
from companion.web.connections import LOOPBACK
from companion.web.door import Door, language_of
from companion.web.limits import Rate
from companion.web.links import CAMERA_ROLE, TABLE_ROLE, Kind, Role
from companion.web.networks import address_for_links
from companion.web.rendering import templates
from companion.web.server import CertificateAndKey, Server

FRAMES = Rate(30, 60)
_LONGEST_NAME = 64


class CameraServer(Server):
    """A server whose camera's link works. Stopping it leaves the `camera` to its owner to close.

    Unless it is on loopback or has the user's `certificate`, it uses the data folder's own.
    """

    def __init__(
        self,
        session: Session,
        camera: PhoneCamera,
        host: str = LOOPBACK,
        port: int | None = 0,
        *,
        folder: Path,
        certificate: CertificateAndKey | None = None,
    ) -> None:
        address = address_for_links(host)
        is_trusted = certificate or is_loopback(address)
        super().__init__(
            session,
            host,
            port,
            folder=folder,
            link_host=host_for(certificate, address) if certificate and address != host else "",
            certificate=certificate,
            camera_certificate=None if is_trusted else self_signed(folder, address),
            more_routes=lambda door: _CameraRoutes(door, camera, self.address_of).all(),
        )

    def code_of(self, role: Role) -> str:
        """Give what a role's QR code should hold: its link, or the page that comes before it."""
        table = urlsplit(self.address_of(TABLE_ROLE))
        return f"{table.scheme}://{table.netloc}{urlsplit(self.address_of(role)).path}"


def is_loopback(address: str) -> bool:
    """Whether browsers trust an address with no certificate."""
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


class _CameraRoutes:
    """The addresses under the camera's link. They run on the server's thread."""

    def __init__(self, door: Door, camera: PhoneCamera, address_of: Callable[[Role], str]) -> None:
        self._door, self._camera, self._address_of = door, camera, address_of

    def all(self) -> list[Route]:
        return [
            Route("/camera/{secret}", self._open),
            Route("/camera/{secret}/frame", self._frame, methods=["POST"]),
        ]

    async def _open(self, request: Request) -> Response:
        self._door.admit(request, Kind.CAMERA)
        link = self._address_of(CAMERA_ROLE)
        is_there = request.url.scheme == urlsplit(link).scheme
        page = templates(self._door.session.save.game.name).get_template("camera.html")
        return HTMLResponse(
            page.render(
                t=Language(language_of(request)),
                link=urlsplit(link).path,
                secure_link=None if is_there else link,
            )
        )

    async def _frame(self, request: Request) -> Response:
        self._door.admit(request, Kind.CAMERA, rate=FRAMES)
        query, language = request.query_params, language_of(request)
        if not 0 < len(sender := query.get("sender", "")) <= _LONGEST_NAME:
            raise HTTPException(400)
        jpeg = await self._door.body(request, "image/jpeg", MOST_FRAME_BYTES)
        phone = self._camera.phone_for(sender, is_over_tray="tray" in query)
        if not phone.admits(sender, insists="insists" in query):
            return JSONResponse({"state": "other", "lines": []}, 409)
        try:
            phone.take(jpeg, language, is_still="still" in query)
        except UserError as error:
            why = Language(language).explain(error)
            return JSONResponse({"state": "amiss", "lines": [why]}, 400)
        lines, is_fine = phone.verdict()
        state = "fine" if is_fine else "amiss" if lines else "starting"
        return JSONResponse({"state": state, "lines": lines})
