"""Looking for a file: what a folder holds, and the drives that are plugged in."""

import os
import re
import string
from collections.abc import Collection
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import UserError

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


class FolderEntry(NamedTuple):
    """A file or a folder inside the folder that is being browsed."""

    path: Path
    is_folder: bool


def entries(folder: Path, suffixes: Collection[str]) -> list[FolderEntry]:
    """List a folder's folders and then its files of the kinds wanted.

    Hidden ones and lock files are left out.
    """
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]
    except OSError as error:
        raise UserError("Cannot read {path}: {why}.", path=folder, why=error.strerror) from None
    found = [FolderEntry(path, is_folder(path)) for path in paths]
    wanted = [each for each in found if each.is_folder or each.path.suffix.lower() in suffixes]
    return sorted(wanted, key=lambda each: (not each.is_folder, each.path.name.casefold()))


def is_folder(path: Path) -> bool:
    """Whether the path is a folder. One that may not even be looked at is not."""
    try:
        return path.is_dir()
    except OSError:
        return False


def drives() -> list[Path]:
    """List the drives, from wherever Windows, Linux, macOS or Android puts a memory stick."""
    if os.name == "nt":
        letters = (Path(f"{letter}:/") for letter in string.ascii_uppercase)
        return [drive for drive in letters if is_folder(drive)]
    user = Path.home().name
    parents = f"/media/{user}", f"/run/media/{user}", "/media", "/mnt", "/Volumes", "/storage"
    inside = (path for parent in parents for path in folders_in(Path(parent)))
    return [path for path in inside if os.path.ismount(path)]


def unused(path: Path) -> Path:
    """Give that path, or else the first like `cards (2).csv` that would overwrite nothing."""
    others = (path.with_stem(f"{path.stem} ({n})") for n in count(2))
    return next(each for each in chain([path], others) if not os.path.lexists(each))


def unlike_a_device(name: str) -> str:
    """Give that name, changed if Windows would take it for a device, as it does `con.save`."""
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def folders_in(parent: Path) -> list[Path]:
    """List the folders in a folder. There are none if it is missing or cannot be read."""
    try:
        return [entry.path for entry in entries(parent, ())]
    except UserError:
        return []
