"""What lets browsers come back to a save after its host has been restarted.

It holds the links' secrets, so it is kept apart from the save, which people pass round.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import field
from pathlib import Path
from typing import Any

from companion.engine.files import digest_of
from companion.engine.rules.record import Record
from companion.engine.table import codec
from companion.engine.table.table import Table
from companion.storage.settings import write_whole

FOLDER = "invitations"


class Invitation(Record):
    """The secrets, by role, and where they were last served.

    `host` is the address that was listened on. It is empty once someone has stopped the server.
    """

    secrets: Mapping[str, str] = field(default_factory=dict)
    host: str = ""
    port: int = 0
    camera_port: int = 0


class InvitationFile:
    """A save's invitation in the data folder, which only its owner can read."""

    def __init__(self, folder: Path, table: Table[Any]) -> None:
        game = os.fsencode(os.path.realpath(table.path)) + table.label.setup.encode()
        self._path = folder / FOLDER / f"{digest_of(game)[:32]}.json"

    def load(self) -> Invitation:
        """Read it. If there is none, or it makes no sense, give an empty one."""
        with suppress(OSError, ValueError, TypeError, KeyError, ExceptionGroup):
            kept: Invitation = codec.from_data(json.loads(self._path.read_bytes()), Invitation)
            return kept
        return Invitation()

    def save(self, invitation: Invitation) -> None:
        write_whole(self._path, json.dumps(codec.to_data(invitation)))

    def forget(self) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            self._path.unlink()
