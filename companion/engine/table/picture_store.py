"""The pictures of every save, kept once in the data folder under their hashes.

Among its pack's files a save has only an index of them. One that is exported holds them too.
"""

import json
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.engine.files import digest_of, write_atomically
from companion.engine.packs.files import PackFiles, is_picture

_INDEX = "pictures.index"

log = logging.getLogger(__name__)


def for_a_save(pack: PackFiles) -> PackFiles:
    """Give a pack's files with an index in place of its pictures."""
    index = {name: digest_of(content) for name, content in pack.items() if is_picture(name)}
    return {**without_pictures(pack), **({_INDEX: json.dumps(index).encode()} if index else {})}


def without_pictures(files: PackFiles) -> PackFiles:
    return {name: content for name, content in files.items() if not is_picture(name)}


def without_index(saved: PackFiles) -> PackFiles:
    return {name: content for name, content in saved.items() if name != _INDEX}


class PictureStore:
    """The folder of pictures in a data folder."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "pictures"

    def keep(
        self, files: PackFiles, write: Callable[[Path, bytes], object] = write_atomically
    ) -> None:
        """Store those of these files that are pictures, and are not stored yet. Raises OSError."""
        for content in (content for name, content in files.items() if is_picture(name)):
            if self._read(digest := digest_of(content)) is None:
                self.folder.mkdir(parents=True, exist_ok=True)
                write(self.folder / digest, content)

    def keep_if_able(self, files: PackFiles) -> None:
        """Store pictures for a game that should start even if they cannot be stored.

        The game does not wait for the disk. A file that a power cut tears fails its hash, and is
        stored again by the pack's next game.
        """
        try:
            self.keep(files, Path.write_bytes)
        except OSError as error:
            log.warning("The pack's pictures could not be stored: %s", error)

    def added_to(self, saved: PackFiles) -> PackFiles:
        """Give a save's files with the pictures of its index, but for any that is lost."""
        stored = ((name, self._read(it)) for name, it in _index(saved).items() if name not in saved)
        return {**saved, **{name: content for name, content in stored if content is not None}}

    def _read(self, digest: str) -> bytes | None:
        with suppress(OSError):
            if digest_of(content := (self.folder / digest).read_bytes()) == digest:
                return content
        return None


def _index(saved: PackFiles) -> dict[str, str]:
    """Read a save's index. Raises what `decoding` takes for damage if it is not one of ours."""
    index: dict[str, str] = json.loads(saved.get(_INDEX, b"{}"))
    if not all(is_picture(name) and re.fullmatch("[0-9a-f]{64}", it) for name, it in index.items()):
        raise ValueError("the index of pictures names something else")
    return index
