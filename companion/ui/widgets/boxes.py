"""Boxes that are as tall as what they hold, unless told to `grow`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from kivy.effects.scroll import ScrollEffect
from kivy.graphics import (
    Color,
    InstructionGroup,
    Rectangle,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
)
from kivy.properties import NumericProperty
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.media import theme
from companion.media.theme import Colour
from companion.ui.widgets.layout import Arrangement, Padding, Unstyled, measure, share_out, sides
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.rounded_rects import Plate
from companion.ui.widgets.skin import skin

_CENTRED = {"center_y": 0.5}


class Box(Arrangement):
    """A row or a column. It heeds `size_hint` and `pos_hint` as Kivy's BoxLayout does.

    A `snug` one is as wide as what it holds. `least` is its least height, and width if snug.
    """

    minimum_height: float = NumericProperty(0)

    def __init__(
        self,
        *children: Widget | None,
        fill: Colour | None = None,
        edge: Colour | None = None,
        grow: bool = False,
        snug: bool = False,
        least: float = 0,
        orientation: str = "horizontal",
        padding: Padding = 0,
        spacing: float | None = None,
        **more: Any,
    ) -> None:
        self._is_growing, self._is_snug, self._least_length = grow, snug, least
        self.orientation, self.spacing = orientation, fit.sizes.gap if spacing is None else spacing
        self._padding = sides(padding)
        more.setdefault("pos_hint", _CENTRED)
        if snug or "width" in more:
            more["size_hint_x"] = None
        super().__init__(size_hint_y=1 if grow else None, **more)
        self._plates: list[Plate] = []
        if fill or edge:
            self._plates.append(Plate(self.canvas.before, fill or theme.CLEAR, fit.sizes.corner))
            self.ground = self._plates[0].colour
        if edge and edge.alpha:
            self._plates.append(Plate(self.canvas.before, edge, fit.sizes.corner, fit.scale * 1.2))
        self.hold(*children)

    @property
    def padding(self) -> Padding:
        return self._padding

    @padding.setter
    def padding(self, padding: Padding) -> None:
        self._padding = sides(padding)
        self.unsettle()

    def measure_children(self) -> None:
        left, top, right, bottom = self._padding
        children, is_row = self.children, self.orientation == "horizontal"
        gaps = self.spacing * max(0, len(children) - 1)
        elastic, widths = _measure_fixed(children)
        taken = left + right + (sum(widths) + gaps if is_row else max(widths, default=0))
        if self._is_snug:
            self.width = max(self._least_length, taken)
        if is_row:
            weights = [child.size_hint_x for child in elastic]
            bounds = [(child.size_hint_min_x, child.size_hint_max_x) for child in elastic]
            widths = share_out(self.width - taken, weights, bounds)
        else:
            widths = [max(0, self.width - left - right) * child.size_hint_x for child in elastic]
        for child, width in zip(elastic, widths, strict=True):
            measure(child, width)
        heights = [_least_height(child) for child in children]
        needed = top + bottom + (max(heights, default=0) if is_row else sum(heights) + gaps)
        if not self._is_growing:
            self.height = max(self._least_length, needed)
        self.minimum_height = needed

    def place_children(self) -> None:
        left, top, right, bottom = self._padding
        x, y, width, height = self.x, self.y, self.width, self.height
        for plate in self._plates:
            plate.cover(x, y, width, height)
        if self.orientation == "horizontal":
            self._place_across(x + left, y + bottom, height - top - bottom)
        else:
            self._stretch(height - top - bottom)
            self._place_upwards(x + left, y + bottom, width - left - right)

    def _place_across(self, x: float, y: float, height: float) -> None:
        for child in self.children[::-1]:
            if child.size_hint_y is not None:
                child.size = child.width, max(0, height * child.size_hint_y)
            up = _offset(child.pos_hint, ("y", "center_y", "top"), child.height, height)
            child.pos = x, y + up
            x += child.width + self.spacing

    def _place_upwards(self, x: float, y: float, width: float) -> None:
        for child in self.children:
            across = _offset(child.pos_hint, ("x", "center_x", "right"), child.width, width)
            child.pos = x + across, y
            y += child.height + self.spacing

    def _stretch(self, height: float) -> None:
        if elastic := [child for child in self.children if child.size_hint_y is not None]:
            taken = sum(child.height for child in self.children if child.size_hint_y is None)
            room = height - taken - self.spacing * (len(self.children) - 1)
            weights = [child.size_hint_y for child in elastic]
            bounds = [(child.size_hint_min_y, child.size_hint_max_y) for child in elastic]
            for child, share in zip(elastic, share_out(room, weights, bounds), strict=True):
                child.size = child.width, share


def _measure_fixed(children: list[Widget]) -> tuple[list[Widget], list[float]]:
    """Gives those that are still to be told their width, and the widths of the others."""
    fixed = [child for child in children if child.size_hint_x is None]
    for child in fixed:
        measure(child)
    return [it for it in children if it.size_hint_x is not None], [it.width for it in fixed]


def _least_height(child: Widget) -> float:
    return float(child.height if child.size_hint_y is None else child.size_hint_min_y or 0)


def _offset(hint: dict[str, float], keys: Sequence[str], length: float, room: float) -> float:
    """Work out a child's offset. `keys` name its near side, its middle and its far side."""
    for halves, key in enumerate(keys):
        if key in hint:
            return hint[key] * room - length * halves / 2
    return 0


class Row(Box):
    pass


class Column(Box):
    def __init__(self, *children: Widget | None, **more: Any) -> None:
        super().__init__(*children, orientation="vertical", **more)


class Card(Column):
    def __init__(self, *children: Widget | None, **more: Any) -> None:
        super().__init__(*children, **{"fill": skin.panel, "padding": fit.sizes.margin} | more)


class Grid(Column):
    """A grid of as many equal columns as fit, given the least width of one in dp."""

    def __init__(self, cells: Iterable[Widget], least: float, most: int = 12) -> None:
        super().__init__(*cells)
        self._narrowest, self._most = fit.dp(least), most
        self._rows: list[list[Widget]] = []

    def measure_children(self) -> None:
        cells, gap = self.children[::-1], self.spacing
        columns = max(1, min(int((self.width + gap) // (self._narrowest + gap)), self._most))
        self._rows = [cells[at : at + columns] for at in range(0, len(cells), columns)]
        for row in self._rows:
            elastic, fixed = _measure_fixed(row)
            room = self.width - gap * (columns - 1) - sum(fixed)
            weight = sum(cell.size_hint_x for cell in elastic) + columns - len(row)
            for cell in elastic:
                measure(cell, max(0, room) * cell.size_hint_x / weight)
        self.height = self.minimum_height = _height_of(self._rows, gap)

    def place_children(self) -> None:
        _place_rows(self, self._rows, self.spacing)


def filling_its_row(box: Box) -> Box:
    """Make a box that can `grow` as tall as its row of a grid, and never shorter than it needs."""

    def keep_room(_: Box, needed: float) -> None:
        box.size_hint_min_y = max(needed, fit.sizes.touch)

    box.bind(minimum_height=keep_room)
    return box


class Flow(Arrangement):
    """Snug things in rows, as words are set in a paragraph."""

    def __init__(self, things: Iterable[Widget]) -> None:
        super().__init__(size_hint_y=None)
        self._gap = fit.dp(5)
        self._rows: list[list[Widget]] = []
        self.hold(*things)

    def measure_children(self) -> None:
        self._rows, room = [], 0.0
        for thing in self.children[::-1]:
            measure(thing, thing.size_hint_x and thing.size_hint_x * self.width)
            if thing.width > room or not self._rows:
                self._rows.append([])
                room = self.width
            self._rows[-1].append(thing)
            room -= thing.width + self._gap
        self.height = _height_of(self._rows, self._gap)

    def place_children(self) -> None:
        _place_rows(self, self._rows, self._gap)


def _height_of(rows: list[list[Widget]], gap: float) -> float:
    return max(0, sum(max(map(_least_height, row)) + gap for row in rows) - gap)


def _place_rows(holder: Widget, rows: list[list[Widget]], gap: float) -> None:
    top = holder.y + holder.height
    for row in rows:
        x, height = holder.x, max(map(_least_height, row))
        for thing in row:
            if thing.size_hint_y is not None:
                thing.size = thing.width, height
            thing.pos = x, top - thing.height
            x += thing.width + gap
        top -= height + gap


class Scroll(Unstyled, ScrollView):
    """A scrolling view. Short content stands at the top, or with `centred` in the middle."""

    def __init__(self, *children: Widget | None, centred: bool = False) -> None:
        super().__init__(
            do_scroll_x=False,
            effect_cls=ScrollEffect,
            always_overscroll=False,
            scroll_wheel_distance=fit.sizes.touch,
        )
        self._centred, self._clipping, self._finish = (
            centred,
            InstructionGroup(),
            InstructionGroup(),
        )
        self.canvas.before.add(self._clipping)
        self.canvas.after.add(self._finish)
        self.column = Column(*children)
        self.add_widget(self.column)

    def on_width(self, _: object, width: float) -> None:
        self.column.width = width

    def update_from_scroll(self, *_: object) -> None:
        spare = self.height - self.column.height
        self._clipping.clear()
        self._finish.clear()
        if spare < 0:
            self.g_translate.xy = round(self.x), round(self.y + self.scroll_y * spare)
            self._clip()
        else:
            above = spare // 2 if self._centred else 0
            self.g_translate.xy = round(self.x), round(self.y + spare - above)

    def _clip(self) -> None:
        """Clip the content only if it overflows, since a stencil is slow without a GPU."""
        frame, (start, share) = {"pos": self.pos, "size": self.size}, self.vbar
        bar = Rectangle(
            pos=(self.right + fit.dp(3), self.y + self.height * start),
            size=(fit.dp(3), self.height * share),
        )
        for step in (StencilPush(), Rectangle(**frame), StencilUse()):
            self._clipping.add(step)
        for step in (StencilUnUse(), Rectangle(**frame), StencilPop()):
            self._finish.add(step)
        self._finish.add(Color(*skin.muted.faded(0.5)))
        self._finish.add(bar)


class Slot(Column):
    """Builds its content again only when what that content shows has changed."""

    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        self._shown: object = object()

    def show(self, shown: object, build: Callable[[], Widget | None]) -> None:
        if shown != self._shown:
            self._shown = shown
            self.hold(build())
