"""The web server of `companion serve`, and the links that it prints."""

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import segno

from companion.cli.camera_notes import CameraNotes
from companion.cli.output import print_json
from companion.cli.play.consoles import Console, JsonConsole
from companion.engine.errors import UserError
from companion.engine.packs.layouts import find_layout, usual_layout
from companion.session.cameras.phone import PhoneCamera
from companion.storage.invitations import InvitationFile
from companion.storage.settings import data_folder
from companion.web.camera import CameraServer, is_loopback
from companion.web.connections import listen
from companion.web.links import CAMERA_ROLE, TABLE_ROLE, WATCH_ROLE
from companion.web.networks import address_for_links, means_every_network, networks
from companion.web.server import CertificateAndKey, tls_context


class Listening(NamedTuple):
    """Where and how to listen."""

    host: str
    port: int | None
    certificate: CertificateAndKey | None

    @classmethod
    def checked(
        cls, host: str, port: int | None, certificate: Path | None, key: Path | None
    ) -> "Listening":
        """Try the flags out, so that a wrong one is refused before a save is made or changed."""
        if key and not certificate:
            raise UserError("--key goes with --certificate.")
        files = (certificate, key or certificate) if certificate else None
        if files:
            tls_context(*files)
        listen(host, [port or 0]).close()
        address_for_links(host)
        return cls(host, port, files)


@contextmanager
def serving(
    console: Console, listening: Listening, layout: str | None, *, new_links: bool
) -> Iterator[None]:
    """Serve the console's game to browsers, having printed its links."""
    session, folder, (host, port, certificate) = console.session, data_folder(), listening
    if new_links:
        InvitationFile(folder, session.table).forget()
    with ExitStack() as opened:
        camera = PhoneCamera(
            session,
            lambda: find_layout(session.save.pack, layout or usual_layout(session.table.setup)),
            folder,
            CameraNotes(console.t, is_in_a_game=True).report,
        )
        opened.callback(camera.close)
        server = CameraServer(session, camera, host, port, folder=folder, certificate=certificate)
        opened.callback(server.stop, for_good=True)
        if isinstance(console, JsonConsole):
            print_json(_links(server))
        else:
            _print_codes(server, console)
            _print_reach(host, console)
        gc.freeze()  # or each full collection goes through every library, in the midst of a tap
        yield


def _links(server: CameraServer) -> dict[str, object]:
    return {
        "table": server.address_of(TABLE_ROLE),
        "seats": [server.address_of(role) for role in server.roles if role.seat],
        "camera": server.address_of(CAMERA_ROLE),
        "watch": server.address_of(WATCH_ROLE),
    }


def _print_codes(server: CameraServer, console: Console) -> None:
    """Print each link, with its QR code. A bot's seat needs none."""
    t, players = console.t, console.session.save.players(console.t)
    titles = {TABLE_ROLE: t("The table"), WATCH_ROLE: t("Watchers"), CAMERA_ROLE: t("Camera")}
    for role in server.roles:
        link = server.code_of(role)
        print(f"{players[role.seat - 1] if role.seat else titles[role]}: {link}")
        if role.seat not in console.table.setup.bots:
            print_code(link)
    sys.stdout.flush()


def print_code(link: str) -> None:
    has_blocks = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(link).terminal(sys.stdout, compact=has_blocks)


def _print_reach(host: str, console: Console) -> None:
    """Say how to let phones in, if the links may not be for their network."""
    if is_loopback(host):
        print(console.t("Only this device can open these. For phones, add --host 0.0.0.0."))
    elif means_every_network(host) and (others := networks()[1:]):
        advice = console.t(
            "If the phones are on another network, give its address to --host: {addresses}.",
            addresses=", ".join(map(str, others)),
        )
        print(advice)
