"""Where the last game stands. The line is remembered, so that a launch need not load the game."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.storage.settings import cache_folder, write_whole


class Standing(NamedTuple):
    """Where a save stands: its `line` says how far it has come, or why it cannot be opened."""

    line: str
    is_over: bool = False


def standing(folder: Path, save: Path, t: Language) -> Standing:
    """Say where a save stands, from the cache if the save is untouched since the last call."""
    note, stamp = cache_folder(folder) / "last-game.json", _stamp(save, t)
    with suppress(OSError, ValueError, LookupError, TypeError):
        line, is_over = json.loads(note.read_bytes())[stamp]
        return Standing(str(line), bool(is_over))
    try:
        found = _look(save, t)
    except UserError as error:
        return Standing(t.explain(error))
    with suppress(UserError):
        write_whole(note, json.dumps({stamp: found}))
    return found


def _stamp(save: Path, t: Language) -> str:
    try:
        found = save.stat()
    except (OSError, ValueError):
        return ""
    return f"{t.code} {found.st_mtime_ns} {found.st_size} {save}"


def _look(save: Path, t: Language) -> Standing:
    from companion.storage import saves

    with saves.opened(save) as open_save:
        table, words = open_save.table, open_save.words(t)
        parts = table.label.name or words.title(), words.storyline(), words.moment(table.view())
        line = " · ".join(filter(None, parts))
        return Standing(line, is_over=table.rules.result(table.state) is not None)
