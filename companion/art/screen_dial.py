"""The ring of the dial on the play screen. The hand and the countdowns are drawn over it."""

import math

from PIL import Image

from companion.art import theme
from companion.art.pen import Pen
from vision import Point

HOURS = 24
RING_INNER, RING_OUTER = 0.66, 0.86
"""As shares of the dial's radius."""

_RADIUS = 50


def draw_ring(pixels: int) -> Image.Image:
    pen = Pen((2 * _RADIUS, 2 * _RADIUS), pixels / _RADIUS, theme.PANEL)
    middle = (RING_INNER + RING_OUTER) / 2
    pen.ring((_RADIUS, _RADIUS), _RADIUS * 0.915, theme.RAISED, 2)
    for hour in range(HOURS):
        tint = theme.sky(hour)
        edge = [hour - 0.46 + 0.92 * step / 6 for step in range(7)]
        pen.polygon(
            [*(_at(h, RING_OUTER) for h in edge), *(_at(h, RING_INNER) for h in edge[::-1])], tint
        )
        ink = theme.GROUND if 8 <= hour <= 16 else theme.INK
        pen.text(_at(hour, middle), str(hour), 5, ink, bold=True)
    pen.polygon([_at(-0.4, 1), _at(0.4, 1), _at(0, RING_OUTER - 0.01)], theme.TRIANGLE)
    return pen.picture().resize((pixels, pixels), Image.Resampling.LANCZOS)


def _at(hour: float, reach: float) -> Point:
    angle = hour / HOURS * math.tau
    return _RADIUS * (1 + reach * math.sin(angle)), _RADIUS * (1 - reach * math.cos(angle))
