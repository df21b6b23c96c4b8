"""What the app remembers between runs, and where it keeps its games."""

import json
import locale
import os
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, field, fields
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import platformdirs

from companion.engine.errors import UserError
from companion.engine.files import locked, write_atomically
from companion.engine.rules.record import Record
from companion.engine.table.errors import cannot_write
from companion.engine.table.privacy import OWNER_ONLY
from companion.engine.text.language import LANGUAGES
from companion.media.theme import TEXT_SIZES
from companion.storage.file_browser import unused

FORMAT = 1
LARGEST_KB = 256
LOCK_FILE = ".lock"
VOLUMES = (25, 50, 75, 100)
TURN_MINUTES = (0, 1, 2, 3, 5)
_ALLOWED: Mapping[str, Container[object]] = {
    "language": LANGUAGES,
    "text_size": TEXT_SIZES,
    "theme": ("dark", "light"),
    "volume": range(1, 101),
    "turn_minutes": range(61),
}


class Settings(Record):
    """Everything that the user has chosen in the app.

    An empty `camera` is none. `layout` is a pack's layout by name, or a file's path. `heights` are
    in millimetres, by token: the camera's first guess, in place of the layout's. `boards` are the
    sources of sensor boards, each as `companion listen` takes it.

    `game` is the last that was chosen. `packs` has, by game, the name of the owner's pack that is
    used in place of the built-in one. `taught` are the games whose guided first turn is over. No
    `turn_minutes` is no timer. `certificate` and its key are the paths of the user's own. `adapter`
    names the network that phones are invited to, and with none the likeliest is taken.
    """

    language: str = "en"
    game: str = ""
    last_save: str = ""
    camera: str = ""
    layout: str = "board"
    heights: Mapping[str, int] = field(default_factory=dict)
    read_dice: bool = True
    boards: tuple[str, ...] = ()
    packs: Mapping[str, str] = field(default_factory=dict)
    text_size: str = "normal"
    theme: str = "dark"
    flipped: bool = False
    motion: bool = True
    volume: int = 75
    muted: bool = False
    read_aloud: bool = False
    turn_minutes: int = 0
    taught: tuple[str, ...] = ()
    certificate: str = ""
    certificate_key: str = ""
    adapter: str = ""

    @property
    def loudness(self) -> int:
        """The volume, or 0 while the sound is muted."""
        return 0 if self.muted else self.volume

    def taught_after(self, game: str, *, is_taught: bool) -> tuple[str, ...]:
        """Give `taught` with that game added or taken out."""
        return tuple(sorted({*self.taught, game} if is_taught else {*self.taught} - {game}))


def data_folder() -> Path:
    chosen = os.environ.get("TABLESIDE_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("tableside", appauthor=False)


def cache_folder(folder: Path) -> Path:
    """Give the folder, inside the data folder, for what can be made again."""
    return folder / "cache"


def system_language() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return name[:2].lower() if name[:2].lower() in LANGUAGES else "en"


def load(folder: Path) -> Settings:
    """Read the settings.

    Whatever cannot be read takes its default: settings never keep the app from starting.
    """
    return _settings_in(_stored(folder) or {})


def check(folder: Path) -> None:
    """Raise UserError if there is a settings file that cannot be read."""
    if _stored(folder) is None:
        raise UserError(
            "The file {path} cannot be read, so the usual settings are in use. It is kept.",
            path=folder / "settings.json",
        )


def save(folder: Path, settings: Settings, *, since: Settings | None = None) -> None:
    """Write the settings, or only what has changed in them `since` they were last read or saved.

    In that case, what another copy of the app has saved meanwhile stays. Keys that this version
    does not know are always kept. A source's address may hold a password.
    """
    with changing(path := folder / "settings.json"):
        if (stored := _stored(folder)) is None:  # someone's editing, with one comma too many
            with suppress(OSError):
                path.replace(unused(path.with_stem("settings.unreadable")))
        values = asdict(settings)
        if stored and since:
            values = _merged(asdict(since), values, asdict(_settings_in(values | stored)))
        write_whole(path, json.dumps({"format": FORMAT} | (stored or {}) | values, indent=2))


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Keep other threads and copies of the app waiting, while a file is read, changed and written.

    One lock serves every file of the folder, so these cannot be nested.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = path.with_name(LOCK_FILE)
        with suppress(FileExistsError):
            lock.touch(OWNER_ONLY, exist_ok=False)
        with locked(lock):
            yield
    except OSError as error:
        raise cannot_write(Path(path.name), error) from None


def write_whole(path: Path, text: str) -> None:
    """Write a file that only its owner can read. A crash leaves the old one or the new."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode(), private=True)
    except OSError as error:
        raise cannot_write(Path(path.name), error) from None


def new_save_path(folder: Path, game: str) -> Path:
    """Give a free path for a new save of a game, named by today's date."""
    saves = folder / "saves"
    try:
        saves.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(saves, error) from None
    paths = (saves / f"{game}-{datetime.now():%Y-%m-%d}-{n}.save" for n in count(1))
    return first_vacant(folder, paths)


def first_vacant(folder: Path, paths: Iterable[Path]) -> Path:
    """Give the first of these paths that has neither a file nor backups.

    A save that has been lost holds its place for as long as it has backups.
    """
    from companion.engine.table.backups import Backups  # the home screen starts without it

    return next(it for it in paths if not (os.path.lexists(it) or Backups(folder, it).exist()))


def _settings_in(stored: Mapping[str, Any]) -> Settings:
    plain: dict[str, Any] = {"language": system_language()}
    plain |= {
        slot.name: value
        for slot in fields(Settings)
        if type(value := stored.get(slot.name)) is slot.type
        and value in _ALLOWED.get(slot.name, [value])
    }
    return Settings(
        **plain,
        heights=_table_of(int, stored.get("heights")),
        packs=_table_of(str, stored.get("packs")),
        boards=_names(stored.get("boards")),
        taught=_names(stored.get("taught")),
    )


def _merged(before: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Make in `theirs` the changes that led from `before` to `ours`, entry by entry.

    What we have removed or emptied stays, if they have since put something else there.
    """
    merged = dict(theirs)
    for key in before.keys() - ours.keys():
        if theirs.get(key) == before[key]:
            del merged[key]
    for key, new in ours.items():
        if new == (old := before.get(key)):
            continue
        if isinstance(new, dict):
            merged[key] = _merged(before[key], new, theirs[key])
        elif isinstance(new, tuple):
            kept = [it for it in theirs[key] if it in new or it not in before[key]]
            merged[key] = (*kept, *(it for it in new if it not in (*before[key], *kept)))
        elif new != "" or theirs.get(key) == old:
            merged[key] = new
    return merged


def _names(stored: object) -> tuple[str, ...]:
    names = stored if isinstance(stored, list | tuple) else ()
    return tuple(it for it in names if isinstance(it, str))


def _table_of(kind: type, stored: object) -> dict[str, Any]:
    pairs = stored.items() if isinstance(stored, dict) else ()
    return {key: value for key, value in pairs if type(value) is kind}


def _stored(folder: Path) -> dict[str, Any] | None:
    """Read the settings file. Give None if it is there and cannot be read or makes no sense."""
    try:
        with (folder / "settings.json").open("rb") as file:
            text = file.read(LARGEST_KB * 1024 + 1)
        stored = json.loads(text) if len(text) <= LARGEST_KB * 1024 else None
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, RecursionError):
        return None
    return stored if isinstance(stored, dict) else None
