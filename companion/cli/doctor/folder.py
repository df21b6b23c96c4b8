"""The checks of the data folder."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from companion.cli.doctor.finding import Finding, note, ok, problem
from companion.engine.errors import UserError, cannot_use
from companion.engine.files import try_writing_in
from companion.engine.table.database import address_of
from companion.engine.text.language import Language
from companion.session.boards.wiring_file import own_wiring
from companion.storage import settings
from companion.storage.fault_log import LOG_FILE

LEAST_FREE_MB = 50


def room(t: Language, folder: Path) -> Iterator[Finding]:
    """Check that the data folder can be written, and has free space.

    A folder that is yet to be made is judged by the one that it would be made in.
    """
    places = [folder, *([folder / "saves"] if _exists(folder / "saves") else [])]
    nearest = [next(filter(_exists, [it, *it.absolute().parents])) for it in places]
    for place in nearest:
        try:
            try_writing_in(place)
        except OSError as error:
            advice = t(
                "No game can be saved. Make room there and allow yourself to write, "
                "or name another folder in TABLESIDE_HOME."
            )
            yield problem(t.explain(cannot_use(place, error)), advice)
            return
    free = shutil.disk_usage(nearest[-1]).free // 10**6
    text = t("{path} can be written, and has {free} MB free.", path=folder, free=free)
    if free < LEAST_FREE_MB:
        yield problem(text, t("The disk is nearly full. Delete some files that you do not need."))
    else:
        yield ok(text)


def settings_files(t: Language, folder: Path) -> Iterator[Finding]:
    """Check that the settings and the wiring file can be read."""
    if not _exists(path := folder / "settings.json"):
        yield ok(t("Nothing has been changed yet."))
    elif _holds_settings(path):
        yield ok(str(path))
    else:
        advice = t("The app uses its usual settings instead. Delete the file, and choose again.")
        yield problem(t("{path} cannot be read.", path=path), advice)
    try:
        if _exists(folder):
            own_wiring(folder)
    except UserError as error:
        advice = t("Boards cannot play until that file is mended or removed.")
        yield problem(t.explain(error), advice)


def saves(t: Language, folder: Path) -> Iterator[Finding]:
    """Count the saves, and check each one that is not open for damage."""
    paths = sorted((folder / "saves").glob("*.save")) if _exists(folder / "saves") else []
    yield ok(t("Saved games: {count}.", count=len(paths)))
    for path in paths:
        if any(_exists(Path(f"{path}-{beside}")) for beside in ("wal", "journal")):
            yield note(t("{path} is open, or was not closed, so it was not checked.", path=path))
        elif not _is_sound(path):
            advice = t("Open it in the app, which offers a backup if there is one.")
            yield problem(t("The save {path} is damaged.", path=path), advice)


def log(t: Language, folder: Path) -> Iterator[Finding]:
    """Say where the fault log is, and whether it holds anything."""
    if not _exists(path := folder / LOG_FILE) or not path.stat().st_size:
        yield ok(t("It is empty. Any fault will be written to {path}.", path=path))
        return
    when = f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
    advice = t("If you report a fault, send this file too. Passwords are kept out of it.")
    yield note(t("{path}, last written {when}.", path=path, when=when), advice)


def _holds_settings(path: Path) -> bool:
    try:
        settings.check(path.parent)
    except UserError:
        return False
    return True


def _is_sound(save: Path) -> bool:
    """Whether a save passes SQLite's quick check. As `immutable`, it is not locked or changed."""
    address = f"{address_of(save.resolve())}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as file:
            has_tables = file.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
            return has_tables and file.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.Error:
        return False


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # inside a folder that may not be entered
        return False
