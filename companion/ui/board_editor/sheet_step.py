"""The board editor's step that starts a new board: its size, and an empty sheet or a picture."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from kivy.uix.image import Image
from kivy.uix.widget import Widget

from companion.engine.packs.photo import Photo
from companion.media.drawing.new_board import draw_new_board
from companion.ui.board_editor.controls import PICTURE_SUFFIXES, aside
from companion.ui.board_editor.step import EditorContext, EditorStep
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button, Choice
from companion.ui.widgets.counter import counter
from companion.ui.widgets.pictures import texture_of
from companion.ui.widgets.text import caption
from companion.workshop.packs.new_boards import empty_sheet, picture_sheet
from vision import Grid


class SheetStep(EditorStep):
    """The step that asks how large the map is, and what it is to be painted on."""

    icon = "resize"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        work = context.work
        self._ruling = work.drafter.ruling
        self._area = self._ruling.area(*self._ruling.usual, self._ruling.cells_mm[0])
        if work.board:
            now = work.drafter.area_of(work.board.draft, work.board.photo)
            self._resize(now.columns, now.rows, round(now.cell_mm))
        self._keeps_map = work.board is not None
        self._previewed: Grid | None = None

    def title(self) -> str:
        return self.t("Size")

    def shown(self) -> object:
        return self._area, self._keeps_map, self.context.work.board is None

    def stage(self) -> Widget:
        t, self._preview, self._previewed = self.t, Image(fit_mode="contain"), None
        self.tick()
        choose = partial(
            self.context.host.choose_file, t("A picture of the map"), PICTURE_SUFFIXES, self._open
        )
        starts = Row(
            Button(t("On an empty sheet"), self._take_paper, look="main"),
            Button(t("Over a picture"), choose),
        )
        return Column(self._preview, starts, grow=True)

    def tick(self) -> None:
        if self._previewed != (area := self._area):
            self._previewed, layout = area, self._ruling.layout(area, self.context.work.markers)
            picture = draw_new_board(layout, area, is_ruled=self._ruling.has_cells)
            self._preview.texture = texture_of(picture)

    def panel(self) -> Sequence[Widget | None]:
        t, host, ruling, work = self.t, self.context.host, self._ruling, self.context.work
        columns, rows, cell = self._area.columns, self._area.rows, int(self._area.cell_mm)
        across, down = ruling.limits(cell)
        wide, high = t("Width, cm"), t("Height, cm")
        if ruling.has_cells:
            wide, high = t("Columns"), t("Rows")
        width, height = (round(mm) for mm in ruling.layout(self._area, work.markers).size_mm)
        starts = {False: t("An empty map"), True: t("The present map")}
        keep = Choice(starts, self._keeps_map, partial(setattr, self, "_keeps_map"), 100)
        return [
            counter(host, wide, columns, lambda n: self._resize(n, rows, cell), across),
            counter(host, high, rows, lambda n: self._resize(columns, n, cell), down),
            counter(
                host, t("A cell, mm"), cell, partial(self._resize, columns, rows), ruling.cells_mm
            )
            if ruling.has_cells
            else None,
            *((caption(t("Start from")), keep) if work.painted_before else ()),
            aside(t("The printed board is {width} by {height} mm.", width=width, height=height)),
            aside(t("A picture takes this width, and keeps its proportions.")),
        ]

    def _resize(self, columns: int, rows: int, cell_mm: int) -> None:
        self._area = self._ruling.area(columns, rows, cell_mm)

    def _take_paper(self) -> None:
        area, layout = self._area, self._ruling.layout(self._area, self.context.work.markers)
        self.context.run(lambda: (empty_sheet(layout), area), self._use)

    def _open(self, path: Path) -> None:
        lay = partial(picture_sheet, path, self._ruling, self._area, self.context.work.markers)
        self.context.run(lay, self._use)

    def _use(self, sheet: tuple[Photo, Grid]) -> None:
        photo, self._area = sheet
        self.context.work.take_sheet(photo, self._area, keep_map=self._keeps_map)
        self._keeps_map = True  # another size must not wipe what is painted from now on
        self.context.go_on()
