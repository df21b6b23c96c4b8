"""A picture that was chosen for a row. It waits among the row's cells, and is saved with them."""

import base64
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from companion.engine.files import digest_of
from companion.engine.packs.files import PICTURES, PackFiles, name_in_pack
from companion.engine.packs.picture_files import decode
from companion.engine.packs.pictures import COLUMN
from companion.engine.packs.storage import read_file
from companion.media.pictures import SMALL_PIXELS

_NAME, _CONTENT = "@picture's name", "@picture's content"
_LONGEST_STEM = 40


def cells_for(path: Path) -> dict[str, str]:
    """Give the cells that make this file a row's picture. Raises UserError if it is refused.

    Part of its hash goes into its name, so that it never replaces another row's picture.
    """
    decode(content := read_file(path), path.name, SMALL_PIXELS)
    stem = "-".join(re.findall(r"\w+", name_in_pack(path.stem)))[:_LONGEST_STEM] or COLUMN
    name = f"{stem}-{digest_of(content)[:6]}{path.suffix.lower()}"
    return {COLUMN: name, _NAME: name, _CONTENT: base64.b64encode(content).decode()}


def chosen_files(rows: Iterable[Mapping[str, str]]) -> PackFiles:
    """Give the files to add to the pack, for the pictures that these rows still name."""
    return {
        f"{PICTURES}/{row[_NAME]}": base64.b64decode(row[_CONTENT])
        for row in rows
        if _NAME in row and row[_NAME] == row[COLUMN].strip()
    }
