"""Files into a pack and out of it, and undoing a change, from whichever screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.engine.text.history import describe_change
from companion.ui.app.written_files import tell_saved
from companion.ui.packs.import_screen import ImportScreen
from companion.ui.packs.job_screen import JobScreen
from companion.ui.packs.labels import brief
from companion.ui.widgets.boxes import Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.chooser import FileChooser
from companion.workshop.packs.import_plan import ImportPlan
from companion.workshop.packs.open_pack import OpenPack
from companion.workshop.packs.operations import ALL
from companion.workshop.packs.sources import SUFFIXES


class Transfers:
    """Imports, exports and undoes for a screen, and shows the outcome.

    `changed` is called once the pack's files are no longer what the screen shows.
    """

    def __init__(self, room: JobScreen, pack: OpenPack, changed: Callable[[], None]) -> None:
        self._room, self._host, self._pack, self._changed = room, room.host, pack, changed

    def take_in(self, list_name: str) -> None:
        """Ask for a sheet or a workbook, or for a folder if `ALL` the lists are wanted."""
        host, t = self._host, self._host.t
        plan = partial(self._plan, list_name)
        whole = plan if list_name == ALL else None
        chooser = FileChooser(t, host.documents, SUFFIXES, plan, whole)
        note = t("Your own sheets will do. You will see what changes first.")
        host.open_dialog(t("Import"), chooser, icon="folder_open", note=note)

    def offer_export(self, list_name: str) -> None:
        t = self._host.t
        workbook = Button(t("A workbook (xlsx)"), partial(self.export, list_name, ".xlsx"))
        plain = Button(t("Plain text (CSV)"), partial(self.export, list_name, ".csv"))
        self._host.open_dialog(t("Export"), Row(workbook, plain), icon="file_export")

    def export(self, list_name: str, suffix: str) -> None:
        self._host.close_dialog()
        work = partial(
            self._pack.export, list_name, suffix, self._host.documents, self._host.t.code
        )
        self._room.run(work, partial(tell_saved, self._host))

    def save_zip(self) -> None:
        self._room.run(
            partial(self._pack.save_zip, self._host.documents), partial(tell_saved, self._host)
        )

    def undo_button(self) -> Widget | None:
        if not self._pack.steps:
            return None
        t, step = self._host.t, self._pack.steps[-1]
        words = t("Undo: {what}", what=describe_change(t, step.cause, brief(step.subject)))
        undo = partial(self._room.run, self._pack.undo, lambda _: self._changed())
        return Button(words, undo, "undo")

    def _plan(self, list_name: str, path: Path) -> None:
        def back() -> None:
            self._host.open_screen(self._room)
            self._changed()

        def look_over(plan: ImportPlan) -> None:
            self._host.open_screen(ImportScreen(self._host, plan, back))

        self._host.close_dialog()
        work = partial(ImportPlan, self._pack, path, list_name, self._host.t.code)
        self._room.run(work, look_over)
