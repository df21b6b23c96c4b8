"""The last table of each game: its people, bots, options, storyline and map."""

import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.table import codec
from companion.storage.settings import LARGEST_KB, write_whole

log = logging.getLogger(__name__)


def last_table(folder: Path, game: str) -> Setup | None:
    """Give the set-up that the game was last played with, if there is one that can be read."""
    faults = OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError
    with suppress(*faults, RecursionError), _path(folder, game).open("rb") as file:
        setup: Setup = codec.from_json(file.read(LARGEST_KB * 1024), Setup)
        return setup
    return None


def remember_table(folder: Path, game: str, setup: Setup) -> None:
    """Keep a set-up without its seed, from which every card could be worked out.

    A full disk costs the next game its filled-in form, and this game nothing.
    """
    if (setup := replace(setup, seed=0)) != last_table(folder, game):
        try:
            write_whole(_path(folder, game), codec.to_json(setup))
        except UserError as error:
            log.warning("%s", error)


def _path(folder: Path, game: str) -> Path:
    return folder / f"last-table-{game}.json"
