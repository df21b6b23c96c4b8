"""Which of a pack's pictures belongs to which row, and what is wrong with them.

A row's `picture` cell names a file in `pictures/`, or an icon. If it names no file, the row takes
one that is called like it. A deck's back is `back-LIST`, or else `back`.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from fonticon_mdi7 import MDI7

from companion.engine.errors import UserError
from companion.engine.packs.files import (
    PICTURES,
    UNREAD_PICTURES,
    PackFiles,
    is_picture,
    name_in_pack,
)
from companion.engine.packs.findings import Finding
from companion.engine.packs.picture_files import decode
from companion.engine.packs.rows import ListRow
from companion.engine.packs.storage import LARGEST_FILE_MB, LARGEST_PACK_MB, MOST_PICTURES
from companion.engine.rules.pictures import BACKS, Picture, Pictures

if TYPE_CHECKING:
    from companion.engine.packs.reading import Reading

COLUMN = "picture"
_BACK = "back"
_CHECKED_PIXELS = 16
_FAULTS_KEPT = 1024


class _Folder:
    """A pack's pictures, found by their names as people write them."""

    def __init__(self, files: PackFiles) -> None:
        self.pictures = {name: Picture(it) for name, it in files.items() if is_picture(name)}
        self._by_stem = {_loosely(name): name for name in sorted(self.pictures, reverse=True)}

    def named(self, written: str) -> str | None:
        """Find a file by its name, with or without its folder and its suffix."""
        name = name_in_pack(PICTURES + "/" + re.split(r"[/\\]", written)[-1])
        return name if name in self.pictures else self._by_stem.get(_loosely(name))

    def first_of(self, *names: str) -> str | None:
        return next(filter(None, map(self.named, filter(None, names))), None)

    def of_row(self, list_name: str, key: str, row: ListRow) -> str | None:
        if not self.pictures:
            return None
        titles = (it for column, it in row.cells.items() if column.startswith(("name", "title")))
        return self.first_of(row.cell(COLUMN), f"{list_name}-{key}", key, *map(str, titles))

    def of_back(self, list_name: str) -> str | None:
        return self.first_of(f"{_BACK}-{list_name}", _BACK)


def read_pictures(reading: "Reading") -> Pictures:
    """Find the picture and the icon of every row that may have one, and each deck's back."""
    folder, files, icons = _Folder(reading.files), {}, {}
    for list_name, key, row in _rows(reading):
        if icon := _icon_named(row.cell(COLUMN)):
            icons[list_name, key] = icon
        if name := folder.of_row(list_name, key, row):
            files[list_name, key] = folder.pictures[name]
    for list_name in reading.sheets:
        if name := folder.of_back(list_name):
            files[BACKS, list_name] = folder.pictures[name]
    return Pictures(files, icons)


def review_pictures(reading: "Reading") -> None:
    """Find the pictures that are refused, those that are missing, and those that nothing shows."""
    folder, add = _Folder(reading.files), reading.findings.add
    used = set(map(folder.of_back, reading.sheets))
    for list_name, key, row in _rows(reading):
        used.add(folder.of_row(list_name, key, row))
        if (cell := row.cell(COLUMN)) and not (folder.named(cell) or _icon_named(cell)):
            missing = UserError(
                "'{name}' is no icon, and no PNG, JPEG or WebP file in the folder 'pictures'.",
                name=cell[:60],
            )
            add(Finding(row.file, row.where, missing, is_fault=False))
    for name, picture in folder.pictures.items():
        if name in used and (refusal := _refusal(name, picture)):
            add(Finding(name, None, refusal))
    if unread := json.loads(reading.files.get(UNREAD_PICTURES, b"[]")):
        left = UserError(
            "These pictures are not read: {names}. A pack takes {n} readable files from its own "
            "folder, of up to {each} MB each and {most} MB in all.",
            names=_first_few(unread),
            n=MOST_PICTURES,
            each=LARGEST_FILE_MB,
            most=LARGEST_PACK_MB,
        )
        add(Finding(PICTURES, None, left, is_fault=False))
    if unused := sorted(folder.pictures.keys() - used):
        spare = UserError("Nothing shows these pictures: {names}.", names=_first_few(unused))
        add(Finding(PICTURES, None, spare, is_fault=False))


def _first_few(names: list[str]) -> str:
    return ", ".join(name.partition("/")[2] for name in names[:8]) + ", …" * (len(names) > 8)


def _rows(reading: "Reading") -> Iterator[tuple[str, str, ListRow]]:
    """Yield each row that may have a picture, with its list and its key as that was read."""
    for name, form in reading.format.forms.items():
        for row in reading.rows(name) if COLUMN in form.columns else ():
            yield name, str(row.understood.get(form.key, "")), row


def _loosely(name: str) -> str:
    """Reduce a picture's name to its words, so that `Riot gun.PNG` is `riot-gun`."""
    stem = name.rpartition(".")[0] if is_picture(name) else name
    words = re.findall(r"[^\W_]+", stem.replace("ё", "е"))
    return " ".join(word.lstrip("0") or "0" for word in words)


def _icon_named(cell: str) -> str | None:
    name = cell.lower().replace("-", "_")
    return name if name[:1].isalnum() and isinstance(getattr(MDI7, name, None), str) else None


@lru_cache(_FAULTS_KEPT)
def _verdicts(_name: str, _digest: str) -> list[UserError | None]:
    """Give the list that holds a picture's verdict, so that its bytes need not be kept."""
    return []


def _refusal(name: str, picture: Picture) -> UserError | None:
    if not (verdict := _verdicts(name, picture.digest)):
        try:
            decode(picture.content, name, _CHECKED_PIXELS)
            verdict.append(None)
        except UserError as refusal:
            verdict.append(UserError(refusal.sentence, **refusal.values))
    return verdict[0]
