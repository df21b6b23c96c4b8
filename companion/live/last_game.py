"""Where the last game stands. The line is remembered, so that a launch need not load the game."""

import json
from contextlib import closing, suppress
from pathlib import Path

from companion.live.settings import cache_folder, write_whole
from companion.text.language import Language
from companion.trouble import Trouble


def standing(folder: Path, save: Path, t: Language) -> str:
    """Or why it cannot be opened. What is remembered holds only while the save is untouched."""
    note, stamp = cache_folder(folder) / "last-game.json", _stamp(save, t)
    with suppress(OSError, ValueError, LookupError, TypeError):
        return str(json.loads(note.read_bytes())[stamp])
    try:
        line = _look(save, t)
    except Trouble as trouble:
        return t.trouble(trouble)
    with suppress(Trouble):
        write_whole(note, json.dumps({stamp: line}))
    return line


def _stamp(save: Path, t: Language) -> str:
    try:
        found = save.stat()
    except (OSError, ValueError):
        return ""
    return f"{t.code} {found.st_mtime_ns} {found.st_size} {save}"


def _look(save: Path, t: Language) -> str:
    from companion import games

    sitting = games.open_game(save, read_only=True)
    with closing(sitting.table) as table:
        words = sitting.words(t)
        return f"{table.label.name or words.title()} · {words.moment(table.view())}"
