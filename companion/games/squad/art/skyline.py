"""The city's skyline, for the board's corner and the home screen."""

from itertools import product
from random import Random

from companion.media import theme
from companion.media.drawing.pen import Box, Pen
from companion.media.theme import Colour


def draw_skyline(pen: Pen, box: Box) -> None:
    """Draw towers against a setting sun. In light ink the sky is left white."""
    left, top, right, bottom = box
    width, height, rng = right - left, bottom - top, Random(7)
    bands = 60
    for band in range(0 if pen.light else bands):
        strip = left, top + height * band / bands, right, top + height * (band + 1) / bands
        pen.box(strip, theme.sky(9 * band / bands))
    for _ in range(40):
        star = rng.uniform(left + 2, right - 2), top + 2 + rng.random() ** 2 * height * 0.4
        pen.disc(star, rng.uniform(0.3, 0.7), theme.INK.faded(0.8))
    for spread, alpha in ((0.36, 0.08), (0.31, 0.12), (0.26, 1)):
        sun = left + width * 0.55, top + height * 0.52
        with pen.true_colours():
            pen.disc(sun, min(width, height) * spread, theme.DAY.faded(alpha))
    for tallest, wall in ((0.62, theme.NIGHT.mixed(theme.TWILIGHT, 0.35)), (0.44, theme.GROUND)):
        x = left
        while x < right:
            end = min(x + rng.uniform(12, 22), right)
            roof = bottom - height * tallest * rng.uniform(0.45, 1)
            _draw_tower(pen, (x, roof, end, bottom), wall, rng)
            x = end
    pen.neon(box, theme.NEONS[1], 2)


def _draw_tower(pen: Pen, box: Box, wall: Colour, rng: Random) -> None:
    left, top, right, bottom = box
    pen.box(box, wall)
    light = rng.choice((*theme.NEONS, theme.GOLD))
    if pen.light:
        pen.outline(box, theme.MUTED.faded(0.5), 0.3)
    pen.line((left, top), (right, top), light, 0.7)
    for column, row in product(range(int((right - left - 2) // 4)), range(int(bottom - top) // 5)):
        if row and rng.random() < 0.4:
            x, y = left + 2 + column * 4, top + row * 5
            pen.box((x, y, x + 2, y + 2.2), light.faded(rng.uniform(0.3, 0.9)))
