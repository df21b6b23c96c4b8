"""The demo's script, from config/demo.toml."""

import tomllib
from collections.abc import Mapping
from typing import Any

from cattrs import structure

from companion.packs.files import config_folder
from companion.rules.record import Record


class Beat(Record):
    do: dict[str, Any] | None = None
    move: str = ""
    to: str = ""
    steps: int = 0
    picture: bool = False


class Script(Record):
    game: str
    players: int
    seed: int
    layout: str
    turn_piece: str
    opening: tuple[dict[str, Any], ...]
    beats: tuple[Beat, ...]
    pieces: Mapping[str, str]


def read_script() -> Script:
    return structure(tomllib.loads((config_folder() / "demo.toml").read_text("utf-8")), Script)
