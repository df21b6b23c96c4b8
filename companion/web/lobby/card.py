"""The lobby's link, which outlives games, restarts and changes of address."""

import shutil
import socket
from pathlib import Path

from companion.engine.errors import cannot_use
from companion.engine.rules.record import Record
from companion.storage import invitations
from companion.storage.settings import changing, write_whole
from companion.web.links import kept_or_new
from companion.web.networks import means_every_network, networks


class Card(Record):
    """Where the lobby listens, and the secret that admits to it."""

    host: str
    port: int
    secret: str

    def links(self) -> list[str]:
        """Give the link by this device's name, and by its address for phones that find no names."""
        hosts = [f"[{self.host}]" if ":" in self.host else self.host]
        if means_every_network(self.host):
            name = socket.gethostname().partition(".")[0]
            hosts = [f"{name}.local", *(network.address for network in networks()[:1])]
        return [f"http://{host}:{self.port}/{self.secret}" for host in hosts]


def card_secret(folder: Path, *, renew: bool = False) -> str:
    """Give the data folder's secret, which is made when it is first wanted.

    The old card led to every game's links, so to `renew` it forgets those too.
    """
    with changing(path := folder / "card-secret"):
        kept = ""
        try:
            if renew:
                shutil.rmtree(folder / invitations.FOLDER)
            else:
                kept = path.read_text("ascii", errors="replace").strip()
        except FileNotFoundError:
            pass
        except OSError as error:
            raise cannot_use(error.filename, error) from None
        if (secret := kept_or_new(kept)) != kept:
            write_whole(path, secret)
    return secret
