"""A row's picture in the card editor: its name to type, and a button to choose a file."""

from collections.abc import Callable
from pathlib import Path

from companion.engine.packs.files import PICTURE_SUFFIXES
from companion.engine.packs.pictures import COLUMN
from companion.engine.packs.rows import LONGEST_TEXT
from companion.ui.app.host import Host
from companion.ui.widgets.boxes import Column
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.text import GrowingField
from companion.workshop.packs.chosen_pictures import cells_for


class PictureField(Column):
    """Edits the `picture` of some cells. A chosen file is copied into the pack with the row."""

    def __init__(self, host: Host, cells: dict[str, str], typed: Callable[[], None]) -> None:
        self._host, self._cells, self._typed, t = host, cells, typed, host.t
        self._name = GrowingField(cells[COLUMN], t("A file's name, or an icon's"), LONGEST_TEXT)
        self._name.bind(text=self._take_name)
        super().__init__(Button(t("Choose a picture"), self._browse, "image_plus"), self._name)

    def _browse(self) -> None:
        self._host.choose_file(self._host.t("Choose a picture"), PICTURE_SUFFIXES, self._take_file)

    def _take_file(self, path: Path) -> None:
        self._cells.update(cells_for(path))
        self._name.text = self._cells[COLUMN]

    def _take_name(self, _: object, name: str) -> None:
        self._cells[COLUMN] = name
        self._typed()
