"""Whole games as the terminal tells them. `python -m tests.playthroughs.recording` tells them anew.

`GAME.commands` has what the players type. Delete it to have bots choose another game.
"""

import json
import tempfile
from contextlib import closing
from pathlib import Path

from companion.engine import games
from companion.engine.bots.harness import play_out
from companion.engine.rules.protocol import Setup
from companion.engine.table import codec
from companion.engine.text.language import LANGUAGES
from tests.cli.terminal import companion

FOLDER = Path(__file__).parent
SETUPS = {
    "squad": Setup(2, 4, "catch-the-deserter"),
    "cyborg": Setup(3, 10, options={"tracking": "full"}),
}


def told(game, language, folder):
    setup = SETUPS[game]
    flags = ["--new", game, "--players", setup.players, "--seed", setup.seed, "--lang", language]
    flags += ["--story", setup.story] if setup.story else []
    flags += [f"--option={key}={value}" for key, value in setup.options.items()]
    lines = (FOLDER / f"{game}.commands").read_bytes().splitlines()
    done = companion("play", folder / f"{game}.{language}.save", *flags, lines=lines)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def chosen_by_bots(game, folder):
    """The app draws lots by itself, so nobody types their answers."""
    save = games.new_game(folder / f"{game}.save", games.find_pack(game), SETUPS[game])
    with closing(save.table) as table:
        state = table.rules.start().state
        for command, outcome in play_out(table.rules, save.bot(), table.setup.seed):
            asked, state = table.rules.question(state), outcome.state
            if not (asked and asked.form == "lot"):
                yield json.dumps(codec.to_data(command))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for game in SETUPS:
            if not (path := FOLDER / f"{game}.commands").exists():
                path.write_text("\n".join(chosen_by_bots(game, Path(scratch))) + "\n", "utf-8")
            for language in LANGUAGES:
                text = told(game, language, Path(scratch))
                (FOLDER / f"{game}.{language}.txt").write_text(text, "utf-8")
