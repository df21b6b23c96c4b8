"""A window on a flat world, which a finger drags and two fingers or a wheel zoom."""

import math
from collections.abc import Callable
from functools import partial
from typing import Protocol

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.uix.stencilview import StencilView

from companion.ui.widgets.buttons import LONG_PRESS_SECONDS, Button
from companion.ui.widgets.layout import lay_out
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.strays import strays

Point = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, right and bottom, in the world's units."""

_DRAG_DP = 10
_CLOSEST_DP = 110
_WHEEL_STEP = 1.2
_BUTTON_STEP = 1.5


class Carrier(Protocol):
    """Has things in the world that one finger can drag about. Points are in the world's units."""

    def lift(self, at: Point) -> bool:
        """Pick up what is there, and say whether anything was."""

    def carry(self, to: Point) -> None: ...

    def drop(self, at: Point | None) -> None:
        """Put it down, or with None, back where it was."""


class Viewport(StencilView):
    """A view of a world that can be dragged and zoomed.

    The world's y runs down. `zoom` is the pixels to one of its units, and `draw` is called inside
    the canvas whenever it has moved. A drag that begins on one of the `carrier`'s things moves that
    thing and not the view, until a second finger makes it a pinch.
    """

    meaning = "map"

    def __init__(
        self,
        world: Area,
        draw: Callable[[], None],
        tap: Callable[[Point], None],
        hold: Callable[[Point], None] | None = None,
        carrier: Carrier | None = None,
    ) -> None:
        super().__init__()
        self._carrier = carrier
        self._carrying: Carrier | None = None
        self._world, self._draw, self._tap = world, draw, tap
        self.zoom, self._corner, self.is_whole = 1.0, world[:2], True
        self._fingers: dict[int, Point] = {}
        self._pressed_at: Point | None = None
        self._wanted: tuple[Area, float] | None = None
        self._holding = Clock.create_trigger(lambda _: self._press_ends(hold), LONG_PRESS_SECONDS)
        self.redraw = Clock.create_trigger(self._redraw, -1)
        self.bind(pos=self.redraw, size=self.redraw)

    @property
    def is_touched(self) -> bool:
        return bool(self._fingers)

    def to_screen(self, x: float, y: float) -> Point:
        left, top = self._corner
        return self.x + (x - left) * self.zoom, self.top - (y - top) * self.zoom

    def to_world(self, x: float, y: float) -> Point:
        left, top = self._corner
        return left + (x - self.x) / self.zoom, top + (self.top - y) / self.zoom

    def show_whole(self) -> None:
        self.is_whole, self._wanted = True, None
        self.redraw()

    def bring_into_view(self, area: Area, zoom: float) -> None:
        """Show an area, at that zoom or closer if it fits, until a finger moves the view."""
        self._wanted = area, zoom
        self.redraw()

    def zoom_by(self, factor: float, round_point: Point | None = None) -> None:
        point = round_point or self.center
        x, y = self.to_world(*point)
        self.zoom = max(self._whole_zoom(), min(self.zoom * factor, fit.dp(_CLOSEST_DP)))
        self._corner = x - (point[0] - self.x) / self.zoom, y - (self.top - point[1]) / self.zoom
        self.is_whole, self._wanted = self.zoom <= self._whole_zoom(), None
        self.redraw()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if touch.is_mouse_scrolling:
            self.zoom_by(_WHEEL_STEP ** (1 if touch.button == "scrolldown" else -1), touch.pos)
            return True
        touch.grab(self)
        self._drop(None)
        is_alone = not self._fingers and not strays.is_stray(self, touch)
        self._fingers[touch.uid] = touch.pos
        self._pressed_at = touch.pos if is_alone else None
        self._holding()
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        if self._pressed_at and math.dist(self._pressed_at, touch.pos) < fit.dp(_DRAG_DP):
            return True
        if (
            self._pressed_at
            and self._carrier
            and self._carrier.lift(self.to_world(*self._pressed_at))
        ):
            self._carrying = self._carrier
        before, self._pressed_at, self._wanted = self._fingers[touch.uid], None, None
        self._fingers[touch.uid] = touch.pos
        if self._carrying:
            self._carrying.carry(self.to_world(*touch.pos))
        elif other := next((at for uid, at in self._fingers.items() if uid != touch.uid), None):
            spread = math.dist(other, touch.pos) / max(1, math.dist(other, before))
            self.zoom_by(spread, _midway(other, before))
            self._pan(_midway(other, before), _midway(other, touch.pos))
        else:
            self._slide(before, touch.pos)
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        del self._fingers[touch.uid]
        self._holding.cancel()
        is_inside = self.collide_point(*touch.pos) and self.get_root_window()
        self._drop(self.to_world(*touch.pos) if is_inside else None)
        self._press_ends(self._tap)
        return True

    def _drop(self, at: Point | None) -> None:
        carrying, self._carrying = self._carrying, None
        if carrying:
            carrying.drop(at)

    def _slide(self, before: Point, now: Point) -> None:
        """Follow one finger that has moved."""
        self._pan(before, now)

    def _pan(self, before: Point, now: Point) -> None:
        (left, top), (x, y) = self._corner, now
        self._corner = left - (x - before[0]) / self.zoom, top + (y - before[1]) / self.zoom
        self.redraw()

    def _press_ends(self, act: Callable[[Point], None] | None) -> None:
        """Act on a long press. With nothing to do, the press goes on, to end as a tap or a drag."""
        if act is None:
            return
        at, self._pressed_at = self._pressed_at, None
        if at and self.get_root_window():  # another finger may have closed its screen
            act(self.to_world(*at))

    def _whole_zoom(self) -> float:
        return self._zoom_to_hold(self._world)

    def _zoom_to_hold(self, area: Area) -> float:
        left, top, right, bottom = area
        return float(max(1, min(self.width / (right - left), self.height / (bottom - top))))

    def _redraw(self, _: float) -> None:
        lay_out()  # or it would be drawn once more, at its new size
        self.redraw.cancel()
        left, top = self._corner
        self.zoom = self._whole_zoom() if self.is_whole else max(self.zoom, self._whole_zoom())
        if self._wanted:
            area, zoom = self._wanted
            self.zoom = max(self._whole_zoom(), min(max(zoom, self.zoom), self._zoom_to_hold(area)))
            self.is_whole = self.zoom <= self._whole_zoom()
            left = min(max(left, area[2] - self.width / self.zoom), area[0])
            top = min(max(top, area[3] - self.height / self.zoom), area[1])
        spare_x = self._world[2] - self._world[0] - self.width / self.zoom
        spare_y = self._world[3] - self._world[1] - self.height / self.zoom
        self._corner = (
            self._world[0]
            + (min(max(left - self._world[0], 0), spare_x) if spare_x > 0 else spare_x / 2),
            self._world[1] + min(max(top - self._world[1], 0), max(spare_y, 0)),
        )
        self.canvas.clear()
        with self.canvas:
            self._draw()


def _midway(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def zoom_buttons(viewport: Viewport) -> tuple[Button, Button]:
    """Make the buttons that zoom in, and that show the whole world."""
    return (
        Button("", partial(viewport.zoom_by, _BUTTON_STEP), "magnify_plus", repeats=True),
        Button("", viewport.show_whole, "fit_to_screen", colour=skin.muted),
    )
