"""A player's cyborg, car and pet, as a picture with a socket for each part.

An own part is a solid plate in the player's colour. A foreign one is a hollow hexagon, with its
printed owner's colour and emblem.
"""

import math
from collections.abc import Callable, Collection
from functools import partial

from kivy.clock import Clock
from kivy.graphics import Canvas, PopMatrix, PushMatrix, Translate
from kivy.uix.widget import Widget

from companion.engine.rules.pictures import icon_of
from companion.games.cyborg.art import style
from companion.games.cyborg.rules.view import Part
from companion.games.cyborg.ui.context import Context
from companion.games.cyborg.ui.mat_layout import Outline, Socket, mat_layout
from companion.media import theme
from companion.ui.widgets.brush import Brush
from companion.ui.widgets.buttons import Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.viewport import Point

_LEGIBLE_FROM_DP = 30


class Mat(Widget):
    """A player's mat, as large as its box allows. `lit` slots count in a contest."""

    def __init__(self, cx: Context, seat: int, *, wide: bool, lit: Collection[str] = ()) -> None:
        super().__init__()
        self._cx, self._sheet, self._colour = cx, cx.view.sheet(seat), cx.paint(seat)
        self._layout, self._lit = mat_layout(cx.pack, wide=wide), lit
        self.sockets: dict[str, Tile] = {}
        self._unit, self._is_legible = 0, False
        with self.canvas.before:
            PushMatrix()
            self._middle = Translate()
            self._drawing = Canvas()
            PopMatrix()
        self._brush = Brush(lambda: self._unit)
        self._changed = Clock.create_trigger(self._follow, -1)
        self.bind(pos=self._changed, size=self._changed)

    def sized(self, unit: float) -> "Mat":
        """Fix the mat's size at so many pixels to a socket."""
        self.size_hint, self.pos_hint = (None, None), {"center_x": 0.5, "center_y": 0.5}
        self.size = [math.ceil(length * unit) + 1 for length in self._layout.size]
        return self

    def answering(self, tap: Callable[[str], object], hold: Callable[[str], object]) -> "Mat":
        for slot in self._layout.sockets:
            self.sockets[slot] = Tile(
                tap=partial(tap, slot), hold=partial(hold, slot), fill=theme.CLEAR, width=0
            )
            self.add_widget(self.sockets[slot])
        return self

    def _at(self, point: Point) -> Point:
        """Give a point in pixels from the middle, so that a mat that moves need not be redrawn."""
        width, height = self._layout.size
        return (point[0] - width / 2) * self._unit, (height / 2 - point[1]) * self._unit

    def _follow(self, _: float) -> None:
        width, height = self._layout.size
        unit = max(1, int(min(self.width / width, self.height / height)))
        self._middle.xy = round(self.center_x), round(self.center_y)
        if unit != self._unit:
            self._unit, self._is_legible = unit, unit >= fit.dp(_LEGIBLE_FROM_DP)
            self._drawing.clear()
            with self._drawing:
                self._draw()
        for slot, tile in self.sockets.items():
            x, y = self._at(self._layout.sockets[slot].target)
            tile.size = unit, unit
            tile.center = self.center_x + x, self.center_y + y

    def _draw(self) -> None:
        layout, brush, steel = self._layout, self._brush, style.CONCRETE.mixed(self._colour, 0.15)
        steel = steel.mixed(skin.panel, 0.55) if skin.is_light else steel
        for centre, radius in layout.joints:
            brush.disc(self._at(centre), radius, steel.mixed(style.BONE, 0.15))
        for outline in layout.frame:
            brush.shape([self._at(corner) for corner in outline], steel)
        if layout.cabin and self._is_legible:
            brush.text(self._at(layout.cabin), f"×{self._sheet.multiplier}", 0.36, skin.ink)
        for slot, socket in layout.sockets.items():
            self._draw_socket(slot, socket, self._sheet.parts.get(slot))

    def _draw_socket(self, slot: str, socket: Socket, part: Part | None) -> None:
        pack, brush, middle = self._cx.pack, self._brush, self._at(socket.centre)
        face, icon = pack.slots[slot].face, style.icon_of_slot(pack, slot)
        outline, fill, edge, ink = _plate, skin.ground, skin.edge, skin.muted.faded(0.8)
        if part and part.is_own:
            fill, edge, ink = self._colour, skin.tone(self._colour), style.SOOT
            icon = style.icon_of_card(pack, part.card)
        elif part and (owner := pack.cards[part.card].owner):
            ink = edge = style.colour_of(pack, owner)
            outline, fill = _hexagon, style.SOOT.mixed(ink, 0.25 if self._is_legible else 0.45)
            icon = style.icon_of_character(pack, owner)
        if slot in self._lit:
            halo = socket._replace(size=(socket.size[0] + 0.2, socket.size[1] + 0.2))
            brush.shape([self._at(corner) for corner in outline(halo)], skin.ink)
        brush.shape([self._at(corner) for corner in outline(socket)], fill, edge)
        if not self._is_legible:
            return
        if face and not part:
            brush.text(middle, str(face), 0.42, ink)
        else:
            brush.icon(middle, icon if part else icon_of(icon), 0.44, ink)
        if part:
            self._draw_numbers(socket, face, part)

    def _draw_numbers(self, socket: Socket, face: int | None, part: Part) -> None:
        """Draw the die's face at one corner, and at the other what the part is worth."""
        (x, y), (width, height), brush = socket.centre, socket.size, self._brush
        if face:
            corner = self._at((x - width / 2 + 0.08, y - height / 2 + 0.08))
            brush.bar(corner, 0.3, 0.3, style.SOOT)
            brush.text(corner, str(face), 0.25, style.BONE)
        colour = str(self._cx.pack.cards[part.card].colour)
        x, y = x + width / 2 - 0.1, y + height / 2 - 0.08
        shape = style.PART_SHAPES[colour]
        middle = self._at((x, y - 0.06 * (shape == "triangle")))
        size = 0.52 if shape == "triangle" else 0.42
        brush.icon(middle, shape, size + 0.1, style.SOOT)
        brush.icon(middle, shape, size, style.PART_COLOURS[colour])
        brush.text(self._at((x, y)), str(part.worth), 0.25, style.SOOT)


def _plate(socket: Socket) -> Outline:
    (x, y), cut = socket.centre, 0.06
    across, down = socket.size[0] / 2, socket.size[1] / 2
    half = (
        (-across, cut - down),
        (cut - across, -down),
        (across - cut, -down),
        (across, cut - down),
    )
    return tuple((x + sign * dx, y + sign * dy) for sign in (1, -1) for dx, dy in half)


def _hexagon(socket: Socket) -> Outline:
    (x, y), across, down = socket.centre, socket.size[0] / 2 + 0.05, socket.size[1] / 2
    half = (-across, 0), (-across / 2, -down), (across / 2, -down)
    return tuple((x + sign * dx, y + sign * dy) for sign in (1, -1) for dx, dy in half)
