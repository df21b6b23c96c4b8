"""Choosing a file with a finger."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import platformdirs
from kivy.uix.widget import Widget
from kivy.utils import platform

from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.media import theme
from companion.storage.file_browser import FolderEntry, drives, entries, is_folder
from companion.ui.widgets.boxes import Column, Flow
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, one_line


class FileChooser(Column):
    """A list of folders and files to choose from. `suffixes` are in lower case, with their dots.

    With `chosen_folder`, all the files of a folder can be chosen at once.
    """

    def __init__(
        self,
        t: Language,
        documents: Path,
        suffixes: Collection[str],
        chosen: Callable[[Path], object],
        chosen_folder: Callable[[Path], object] | None = None,
    ) -> None:
        super().__init__()
        self._chosen_folder = chosen_folder
        self._t, self._documents, self._suffixes, self._chosen = t, documents, suffixes, chosen
        self._open(documents if is_folder(documents) else Path.home())

    def _open(self, folder: Path) -> None:
        t = self._t
        up = partial(self._open, folder.parent) if folder.parent != folder else None
        places = [
            (t("Documents"), "file_document_multiple", self._documents),
            *self._on_a_computer(),
            (t("Home folder"), "home", Path.home()),
            *((drive.name or drive.drive, "harddisk", drive) for drive in drives()),
        ]
        ways = [Button(name, partial(self._open, to), icon, snug=True) for name, icon, to in places]
        where = Text(str(folder), "small", skin.muted, shorten=True, shorten_from="left")
        self.hold(Flow([Button("", up, "arrow_up"), *ways]), where, self._contents(folder))

    def _on_a_computer(self) -> list[tuple[str, str, Path]]:
        """List the other folders where people leave files. Android lets no app read them."""
        if platform == "android":
            return []
        places = [
            (self._t("Downloads"), "download", platformdirs.user_downloads_path()),
            (self._t("Desktop"), "monitor", platformdirs.user_desktop_path()),
        ]
        return [(name, icon, folder) for name, icon, folder in places if is_folder(folder)]

    def _contents(self, folder: Path) -> Widget:
        t, kinds = self._t, ", ".join(self._suffixes)
        try:
            found = entries(folder, self._suffixes)
        except UserError as error:
            return Text(t.explain(error), colour=theme.WARNING)
        if not found:
            return Text(t("No files of these kinds here: {kinds}.", kinds=kinds))
        listed = Paged(found, self._entry, each=10, most=1)
        files = sum(not it.is_folder for it in found)
        if self._chosen_folder is None or files < 2:
            return listed
        words = t("All the files here ({n})", n=files)
        whole = Button(words, partial(self._chosen_folder, folder), "file_multiple", look="main")
        return Column(whole, listed)

    def _entry(self, entry: FolderEntry) -> Widget:
        icon = Icon("folder", skin.muted) if entry.is_folder else Icon("file", skin.accent)
        choose = self._open if entry.is_folder else self._chosen
        return Tile(icon, one_line(entry.path.name), tap=partial(choose, entry.path))
