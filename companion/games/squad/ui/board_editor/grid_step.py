"""The board editor's step in which the grid and the dial are dragged into place."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.packs.photo import Origin, moved
from companion.games.squad.packs.citymap import LONGEST_SIDE
from companion.games.squad.packs.draft import CityDraft, Dial
from companion.games.squad.packs.drafter import usual_dial
from companion.games.squad.ui.board_editor.overlay import draw_dial, draw_grid
from companion.media import theme
from companion.ui.board_editor.controls import aside
from companion.ui.board_editor.photo_view import GUIDE, Drag, PhotoView
from companion.ui.board_editor.step import DraftStep
from companion.ui.widgets.buttons import Choice
from companion.ui.widgets.counter import counter
from companion.ui.widgets.text import caption
from vision import Point

_HANDLE_DP = 13
_SIDES = range(1, LONGEST_SIDE + 1)


class GridStep(DraftStep[CityDraft]):
    """Fits the grid and the dial to the photograph. An empty sheet is made to fit them."""

    icon = "grid"

    @property
    def is_open(self) -> bool:
        return self.context.work.origin in (Origin.PHOTOGRAPH, Origin.PICTURE)

    def title(self) -> str:
        return self.t("Grid")

    def hint(self) -> str:
        return self.t("Drag the two handles to the corners of your grid, top left first.")

    def shown(self) -> object:
        grid, dial = self.draft.grid, self.draft.dial
        return grid.columns, grid.rows, grid.cell_mm, dial and dial.is_clockwise

    def panel(self) -> Sequence[Widget | None]:
        t, host, grid, dial = self.t, self.context.host, self.draft.grid, self.draft.dial
        ways = {True: t("Clockwise"), False: t("Anticlockwise"), None: t("No dial")}
        how = t("Drag it by its middle, then drag the red 0 to the piece's place at midnight.")
        return [
            counter(host, t("Columns"), grid.columns, lambda n: self._count(n, grid.rows), _SIDES),
            counter(host, t("Rows"), grid.rows, lambda n: self._count(grid.columns, n), _SIDES),
            aside(t("A cell is {n} mm.", n=f"{grid.cell_mm:.1f}")),
            caption(t("The dial")),
            aside(how) if dial else None,
            Choice(ways, dial and dial.is_clockwise, self._choose_dial, 125),
        ]

    def draw(self, view: PhotoView) -> None:
        draft = self.draft
        draw_grid(view, draft, GUIDE)
        view.pin(draft.point(0, 0), GUIDE, _HANDLE_DP, "cursor_move")
        view.pin(_far_corner(draft), GUIDE, _HANDLE_DP, "arrow_top_left_bottom_right_bold")
        if dial := draft.dial:
            draw_dial(view, dial)
            view.pin(dial.centre, theme.GOLD, _HANDLE_DP, "cursor_move")
            view.pin(dial.at(0), theme.ROSE, _HANDLE_DP, text="0")

    def drag(self, start: Point, reach: float) -> Drag | None:
        """Start dragging the nearest handle, at its distance, so that no finger hides it."""
        draft = self.draft
        handles: dict[Point, Callable[[Point], CityDraft]] = {
            draft.point(0, 0): partial(_with_origin, draft),
            _far_corner(draft): partial(_with_far_corner, draft),
        }
        if dial := draft.dial:
            handles[dial.centre] = lambda at: replace(draft, dial=replace(dial, centre=at))
            handles[dial.at(0)] = lambda at: replace(draft, dial=dial.with_midnight_at(at))
        held = min(handles, key=lambda handle: math.dist(handle, start))
        if math.dist(held, start) > reach:
            return None

        def follow(now: Point) -> None:
            self._put(handles[held](moved(held, (now[0] - start[0], now[1] - start[1]))), follow)

        return follow

    def _put(self, draft: CityDraft, gesture: object = None) -> None:
        self.change(draft.within(self.photo.layout.size_mm), gesture)

    def _count(self, columns: int, rows: int) -> None:
        self._put(replace(self.draft, grid=replace(self.draft.grid, columns=columns, rows=rows)))

    def _choose_dial(self, is_clockwise: bool | None) -> None:
        dial: Dial | None = None
        if is_clockwise is not None:
            dial = replace(self.draft.dial or usual_dial(self.photo), is_clockwise=is_clockwise)
        self._put(replace(self.draft, dial=dial))


def _far_corner(draft: CityDraft) -> Point:
    return draft.point(draft.grid.columns, draft.grid.rows)


def _with_origin(draft: CityDraft, at: Point) -> CityDraft:
    return replace(draft, grid=replace(draft.grid, origin_mm=at))


def _with_far_corner(draft: CityDraft, at: Point) -> CityDraft:
    """Resize the grid so that its far corner is as near a point as square cells allow."""
    grid = draft.grid
    across, down = at[0] - grid.origin_mm[0], at[1] - grid.origin_mm[1]
    cell = (across * grid.columns + down * grid.rows) / (grid.columns**2 + grid.rows**2)
    return replace(draft, grid=replace(grid, cell_mm=cell))
