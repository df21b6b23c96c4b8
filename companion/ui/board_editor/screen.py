"""The board editor's screen: tabs for its steps, the board, and the present step's panel."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.engine import games
from companion.engine.packs.photo import Origin
from companion.engine.packs.storage import read_pack_files
from companion.ui.app.host import Host
from companion.ui.board_editor.anchors_step import AnchorsStep
from companion.ui.board_editor.controls import aside, tab
from companion.ui.board_editor.measure_step import MeasureStep
from companion.ui.board_editor.photo_view import PhotoView
from companion.ui.board_editor.picture_step import PictureStep
from companion.ui.board_editor.save_step import SaveStep
from companion.ui.board_editor.sheet_step import SheetStep
from companion.ui.board_editor.step import BOARD_EDITOR, DraftStep, EditorStep
from companion.ui.packs.job_screen import JobScreen
from companion.ui.widgets.boxes import Card, Column, Row, Scroll, Slot
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.viewport import zoom_buttons
from companion.workshop.packs.board_editing import BoardEditing

_PANEL_DP, _COMPACT_PANEL_DP = 360, 290


class BoardScreen(JobScreen):
    """The screen that leads through the steps of making a board.

    `folder` is a pack that can be edited. The board `is_new` if it is made here to be printed, and
    is otherwise photographed. Work of that kind that is under way opens at its painting.
    """

    def __init__(self, host: Host, folder: Path, back: Action, *, is_new: bool = False) -> None:
        super().__init__(host)
        editor = BOARD_EDITOR.of(games.game_of(read_pack_files(folder)).name)
        self.work, self._back = BoardEditing(folder, editor.drafter), back
        self._is_new = is_new
        first, own = self._first_steps(), editor.steps(self)
        self._steps: list[EditorStep] = [*first, *own, SaveStep(self, own[-1], back)]
        if is_new:
            is_under_way = self.work.origin is not Origin.PHOTOGRAPH and not self.work.is_saved
        else:
            is_under_way = self.work.origin is Origin.PHOTOGRAPH
        self._step: EditorStep = own[-1] if is_under_way else first[0]
        self.view: PhotoView | None = None
        self._drawn: object = None

    def page(self) -> Widget:
        self._tabs, self._tools, self._heading, self._panel = Slot(), Slot(), Slot(), Slot()
        stage = self._step.stage()
        self.view = stage if isinstance(stage, PhotoView) else None
        self._scroll = Scroll(self._panel)
        panel = Card(self._heading, self._scroll, self._next_button(), grow=True)
        board = Column(stage, self._tools, grow=True)
        if not fit.portrait:
            panel.size_hint_x, panel.width = (
                None,
                fit.dp(_COMPACT_PANEL_DP if fit.compact else _PANEL_DP),
            )
        self._show()
        body = (Column if fit.portrait else Row)(board, panel, grow=True)
        return Column(self._tabs, body, grow=True)

    def tick(self) -> None:
        super().tick()
        if self.is_busy or (self.view and self.view.is_touched):
            return
        if not self._is_open(self._step):  # its photograph was undone
            self._go_to(next(it for it in self._steps if isinstance(it, PictureStep | SheetStep)))
        elif self._is_stale():
            self.redraw()
        self._step.tick()
        if not self.is_busy:
            self._show()
            with self.host.reporting_errors():
                self.work.keep()

    def close(self) -> None:
        super().close()
        self._step.leave()

    def go_on(self) -> None:
        later = self._steps[self._steps.index(self._step) + 1 :]
        self._go_to(next(step for step in later if self._is_open(step)))

    def come_back(self) -> None:
        self.host.open_screen(self)

    def _first_steps(self) -> list[EditorStep]:
        if self._is_new:
            return [SheetStep(self)]
        measure = MeasureStep(self)
        return [AnchorsStep(self), PictureStep(self, measure.begin), measure]

    def _is_open(self, step: EditorStep) -> bool:
        """Whether a step can be gone to. A board to be photographed is not painted on paper."""
        lacks_photo = not self._is_new and self.work.origin is Origin.PAPER
        return step.is_open and not (lacks_photo and isinstance(step, DraftStep))

    def _go_to(self, step: EditorStep) -> None:
        self._step.leave()
        self._step = step
        self.redraw()

    def _is_stale(self) -> bool:
        step, view = self._step, self.view
        return isinstance(step, DraftStep) and view is not None and view.photo is not step.photo

    def _show(self) -> None:
        step, view, shown = self._step, self.view, self._step.shown()
        self._tabs.show((self.work.can_undo, [*map(self._is_open, self._steps)]), self._tab_row)
        self._tools.show((step.hint(), view and view.is_panning), self._tool_row)
        self._heading.show(shown, step.heading)
        self._panel.show(shown, lambda: Column(*step.panel()))
        if step.swatches:
            step.swatches.show()
        if self._panel.height <= self._scroll.height:
            self._scroll.scroll_y = 1
        if view and self._drawn != (drawn := (step.drawing_state(), self.work.board)):
            self._drawn = drawn
            view.redraw()

    def _tab_row(self) -> Widget:
        is_narrow = fit.compact and fit.portrait
        tabs = (
            tab(
                "" if is_narrow else step.title(),
                step.icon,
                partial(self._go_to, step) if self._is_open(step) else None,
                is_chosen=step is self._step,
            )
            for step in self._steps
        )
        undo = Button("", self._undo if self.work.can_undo else None, "undo", repeats=True)
        return Row(*tabs, undo, Button("", self._back, "close"))

    def _undo(self) -> None:
        if self.work.can_undo:
            self.work.undo()

    def _tool_row(self) -> Widget | None:
        if (view := self.view) is None:
            return None
        toggle = partial(setattr, view, "is_panning", not view.is_panning)
        hand = Button("", toggle, "hand_back_right", look="chosen" if view.is_panning else "plain")
        hint = self.host.t("Drag to move the picture.") if view.is_panning else self._step.hint()
        return Row(aside(hint), hand, *zoom_buttons(view))

    def _next_button(self) -> Widget | None:
        """Build the button to the next step, where nothing else leads on and there is room.

        The tabs do the same.
        """
        step = self._step
        is_painting = isinstance(step, DraftStep) and not isinstance(step, SaveStep)
        if isinstance(step, AnchorsStep) or (is_painting and not fit.compact):
            return Button(self.host.t("Next step"), self.go_on, look="main")
        return None
