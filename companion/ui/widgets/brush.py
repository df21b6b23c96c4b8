"""Drawing on the open canvas, at whatever scale the picture has now."""

import math
from collections.abc import Callable, Sequence

from fonticon_mdi7 import MDI7
from kivy.graphics import (
    Color,
    Mesh,
    Rectangle,
    SmoothEllipse,
    SmoothLine,
    SmoothRoundedRectangle,
)
from kivy.graphics.texture import Texture

from companion.engine.rules.pictures import Emblem, Picture, icon_of
from companion.media.drawing.fonts import glyph
from companion.media.pictures import SMALL_PIXELS, picture_in
from companion.media.theme import Colour
from companion.ui.widgets import shape_textures
from companion.ui.widgets.pictures import illustration, lettering
from companion.ui.widgets.skin import skin
from companion.ui.widgets.viewport import Point

_PICTURE_TO_ICON = 1.42


class Brush:
    """Draws on a canvas. Points are on the screen; sizes are in units of `zoom()` pixels."""

    def __init__(self, zoom: Callable[[], float]) -> None:
        self._zoom = zoom

    def bar(self, at: Point, width: float, height: float, colour: Colour) -> None:
        zoom = self._zoom()
        Color(*colour)
        size = round(width * zoom), round(height * zoom)
        Rectangle(pos=(round(at[0] - size[0] / 2), round(at[1] - size[1] / 2)), size=size)

    def disc(self, at: Point, radius: float, colour: Colour) -> None:
        radius *= self._zoom()
        Color(*colour)
        if 2 * radius > shape_textures.LARGEST:
            SmoothEllipse(pos=(at[0] - radius, at[1] - radius), size=(2 * radius, 2 * radius))
        else:
            shape_textures.disc(at, radius)

    def line(self, start: Point, end: Point, colour: Colour) -> None:
        Color(*colour)
        SmoothLine(points=[*start, *end], width=max(1.1, self._zoom() / 28))

    def shape(self, corners: Sequence[Point], fill: Colour, edge: Colour | None = None) -> None:
        """Draw a convex shape. Even with no `edge` it is outlined, as only lines are smoothed."""
        width = max(1.01, self._zoom() / 40)
        if all(
            max(axis) - min(axis) <= shape_textures.LARGEST for axis in zip(*corners, strict=True)
        ):
            shape_textures.shape(corners, fill, edge or fill, 2 * width - 0.8)
            return
        Color(*fill)
        vertices = [each for x, y in corners for each in (x, y, 0, 0)]
        Mesh(vertices=vertices, indices=list(range(len(corners))), mode="triangle_fan")
        Color(*edge or fill)
        points = [each for corner in corners for each in corner]
        SmoothLine(points=points, close=True, width=width)

    def icon(self, at: Point, emblem: Emblem, size: float, colour: Colour) -> None:
        if picture := picture_in(emblem):
            self.illustration(at, picture, size * _PICTURE_TO_ICON)
        else:
            letter = lettering(glyph(icon_of(emblem)), self._pixels(size), MDI7.__font_file__)
            self._stamp(at, letter, colour)

    def illustration(self, at: Point, picture: Picture, across: float) -> None:
        """Draw one of a pack's pictures in a circle. A zoom stretches it between a few sizes."""
        side = self._pixels(across)
        held = min(2 ** math.ceil(math.log2(side)), SMALL_PIXELS)
        Color(1, 1, 1, 1)
        Rectangle(
            texture=illustration(picture, (held, held), is_round=True),
            pos=(round(at[0] - side / 2), round(at[1] - side / 2)),
            size=(side, side),
        )

    def text(self, at: Point, text: str, size: float, colour: Colour) -> None:
        self._stamp(at, lettering(text, self._pixels(size), "Roboto"), colour)

    def badge(self, foot: Point, text: str, colour: Colour) -> None:
        texture = lettering(text, max(12, self._pixels(0.3)), "Roboto")
        width, height = texture.width + texture.height * 0.5, texture.height
        Color(*colour)
        corner = foot[0] - width / 2, foot[1]
        SmoothRoundedRectangle(pos=corner, size=(width, height), radius=[height / 2.5])
        self._stamp((foot[0], foot[1] + height / 2), texture, skin.ground)

    def _pixels(self, size: float) -> int:
        return max(4, round(size * self._zoom()))

    def _stamp(self, at: Point, texture: Texture, colour: Colour) -> None:
        Color(*colour)
        corner = round(at[0] - texture.width / 2), round(at[1] - texture.height / 2)
        Rectangle(texture=texture, pos=corner, size=texture.size)
