"""Which game the demo plays, from config/demo.toml."""

import tomllib

from cattrs import structure

from companion.packs.files import config_folder
from companion.rules.record import Record


class Script(Record):
    game: str
    story: str
    seed: int
    layout: str
    turn_piece: str
    picture_after: int
    terminal_turns: int


def read_script() -> Script:
    return structure(tomllib.loads((config_folder() / "demo.toml").read_text("utf-8")), Script)
