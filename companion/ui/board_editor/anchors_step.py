"""The board editor's step for printing the anchors, with a sketch of where they go."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.files import Written
from companion.engine.text.files import kept_notice
from companion.ui.app.written_files import folder_button
from companion.ui.board_editor.controls import aside, sketch
from companion.ui.board_editor.step import EditorStep
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text


class AnchorsStep(EditorStep):
    """The step that prints the sheet of anchors."""

    icon = "printer"
    _sheet: Written | None = None

    def title(self) -> str:
        return self.t("Anchors")

    def shown(self) -> object:
        return self._sheet

    def stage(self) -> Widget:
        return sketch(self.context.work.markers)

    def panel(self) -> Sequence[Widget | None]:
        t, sheet = self.t, self._sheet
        return [
            Text(t("The camera finds a board by its anchors. Print them at 100%.")),
            Text(t("The sheet is saved as {path}.", path=sheet.path), "small", skin.accent)
            if sheet
            else None,
            aside(kept_notice(t, sheet)) if sheet and sheet.kept else None,
            folder_button(self.context.host, sheet.path.parent) if sheet else None,
            Button(t("Save for A4"), partial(self._print, "a4"), "printer"),
            Button(t("Save for Letter"), partial(self._print, "letter"), "printer"),
            Text(t("Stick them flat round the edge, any way up.")),
            aside(t("Four, one in each corner, will do. Six are better.")),
        ]

    def _print(self, paper: str) -> None:
        from companion.workshop.printing.kit import print_anchors  # slow to import

        host, files = self.context.host, self.context.work.files
        job = partial(
            print_anchors, files, host.documents / "Tableside", paper, host.t, host.folder
        )
        self.context.run(job, lambda sheet: setattr(self, "_sheet", sheet))
