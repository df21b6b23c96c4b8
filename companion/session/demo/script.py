"""What the demo of each game plays, from config/demo.toml."""

import tomllib
from dataclasses import field

from cattrs import structure

from companion.engine.errors import UserError
from companion.engine.packs.files import config_folder
from companion.engine.rules.protocol import Setup
from companion.engine.rules.record import Record, Text


class Script(Record):
    """The set-up and the pace of one game's demo.

    A game whose turns end with a move has no `turn_piece`. `captions` are by an event's tag.
    """

    game: str
    seed: int
    layout: str
    picture_after: int
    terminal_turns: int
    reading_seconds: float
    players: int | None = None
    story: str | None = None
    options: dict[str, str] = field(default_factory=dict)
    turn_piece: str | None = None
    captions: dict[str, Text] = field(default_factory=dict)

    @property
    def setup(self) -> Setup:
        return Setup(self.players, self.seed, self.story, self.options)


def read_script(game: str | None = None) -> Script:
    """Read a game's script, or with no game named the first in the file."""
    listed = tomllib.loads((config_folder() / "demo.toml").read_text("utf-8"))["demo"]
    scripts = structure(listed, list[Script])
    for script in scripts:
        if game in (None, script.game):
            return script
    known = ", ".join(script.game for script in scripts)
    raise UserError("There is no demo of '{name}'; there are: {known}.", name=game, known=known)
