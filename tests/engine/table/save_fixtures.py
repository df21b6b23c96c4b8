"""Saves of every format, kept for ever. This adds those of the present one, and replaces none:

.venv/bin/python -m tests.engine.table.save_fixtures
"""

import json
import lzma
import tempfile
from contextlib import closing
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

from companion.engine import games
from companion.engine.plugins import game_names
from companion.engine.rules.protocol import Answer, Setup
from companion.engine.table import codec, formats
from companion.games.squad.rules.commands import Remind, RemindDaily
from tests.file_faults import next_step
from tests.saved_games import played

FOLDER = Path(__file__).with_name("fixtures")
EXTRAS = {"squad": [Remind(2, 23, "Выпустить пленного"), RemindDaily(7, "[b]Patrol")]}


def stored_names(game):
    """Every tag, field and fixed word that a save can hold, and whether it may be left out."""
    stored = game.stored
    roots = {
        "setup": Setup,
        "state": stored.state,
        "do": stored.any_command,
        "event": stored.any_events,
    }
    return dict(name for root, kind in roots.items() for name in _names(kind, root, ()))


def _names(kind, place, within):
    if get_origin(kind) is Literal:
        yield from ((f"{place}={word}", True) for word in get_args(kind))
    elif isinstance(kind, type) and issubclass(kind, Enum):
        yield from ((f"{place}={each.value}", True) for each in kind)
    elif not is_dataclass(kind):
        for inner in get_args(kind):
            yield from _names(inner, place, within)
    elif kind not in within:
        if kind.tag:
            yield (place := f"{place}:{kind.tag}"), True
        for slot in fields(kind):
            has_default = (slot.default, slot.default_factory) != (MISSING, MISSING)
            yield f"{place}.{slot.name}", has_default
            inner = get_type_hints(kind)[slot.name]
            yield from _names(inner, f"{place}.{slot.name}", (*within, kind))


def standing(open_save):
    table = open_save.table
    return {
        "step": table.step,
        "status": open_save.game.status(table.view()),
        "places": dict(table.rules.places(table.state)),
        "question": table.question and codec.to_data(table.question.about),
        "reminders": [each["text"] for each in codec.to_data(table.state).get("reminders", ())],
    }


def _make(game, folder):
    open_save = games.open_game(save := played(folder, game, 60))
    with closing(open_save.table) as table:
        while table.question:
            table.do(Answer())
        for command in EXTRAS.get(game, ()):
            assert not table.do(command).refusal
        table.do(next_step(open_save))
        table.undo()
        while not table.question:
            table.do(next_step(open_save))
        expected = {"now": standing(open_save)}
        table.undo()
        expected["undone"] = standing(open_save)
        table.redo()
    names = sorted(stored_names(open_save.game))
    kept = FOLDER / f"{game}-{formats.FORMAT}"
    with kept.with_suffix(".xz").open("xb") as file:
        file.write(lzma.compress(save.read_bytes()))
    text = json.dumps(expected | {"names": names}, indent=1, ensure_ascii=False)
    kept.with_suffix(".json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in game_names():
            _make(name, Path(scratch))
