"""Rounded rectangles, stretched from one small picture of their corners.

Kivy's smooth shapes are worked out again at each move, and take five times as long to draw.
"""

import math
from functools import lru_cache

from kivy.graphics import BorderImage, Canvas, Color
from kivy.graphics.texture import Texture

from companion.art.theme import Colour


class Plate:
    """Solid, or only a `rim` of so many pixels."""

    def __init__(
        self, canvas: Canvas, colour: Colour, corner: float, rim: float = math.inf
    ) -> None:
        self.colour, self._shape = Color(*colour), BorderImage(size=(0, 0))
        self._corner, self._rim, self._radius = round(corner), rim, 0
        canvas.add(self.colour)
        canvas.add(self._shape)

    def cover(self, x: float, y: float, width: float, height: float) -> None:
        left, bottom, shape = round(x), round(y), self._shape
        size = round(x + width) - left, round(y + height) - bottom
        radius = max(1, min(self._corner, min(size) // 2))
        if radius != self._radius:
            self._radius = radius
            shape.texture, shape.border = _corners(radius, self._rim), (radius,) * 4
        shape.pos, shape.size = (left, bottom), size if min(size) > 1 else (0, 0)


@lru_cache(maxsize=64)
def _corners(radius: int, rim: float) -> Texture:
    """Four white quarters of a disc, with a cross two pixels thick between them to stretch."""

    def opacity(across: float, up: float) -> int:
        depth = radius - math.hypot(across, up)
        return round(255 * max(0, min(1, depth + 0.5, rim - depth + 0.5)))

    offsets = [max(0, abs(n - radius - 0.5) - 1) for n in range(2 * radius + 2)]
    pixels = b"".join(bytes((255, 255, 255, opacity(x, y))) for y in offsets for x in offsets)
    texture = Texture.create(size=(len(offsets), len(offsets)), colorfmt="rgba")
    texture.blit_buffer(pixels, colorfmt="rgba")
    texture.min_filter = texture.mag_filter = "nearest"
    return texture
