"""Play that waits for the disk."""

from typing import NamedTuple

from companion.rules.game import Command
from companion.trouble import Trouble

RETRY_SECONDS = 1.0


class Holdup(NamedTuple):
    """Why a step that no person asked for could not be saved, and when it was last tried.

    A bot will choose the same again, and a button can be pressed again. A piece has moved once and
    for all, so its `command` is kept, and all that is seen after it waits its turn.
    """

    trouble: Trouble
    tried_at: float
    command: Command | None
    amends: bool

    def is_due(self, now: float) -> bool:
        return now >= self.tried_at + RETRY_SECONDS
