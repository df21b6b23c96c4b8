"""Draws a rule's diagram, for the screen in either theme and for paper."""

import math
from typing import NamedTuple

from PIL import Image

from companion.engine.text.diagrams import Diagram, Shade, Spot, Square, Stroke
from companion.media import theme
from companion.media.drawing.pen import Pen, around
from companion.media.theme import Colour

_SIDE = 24
"""A square's side, in the pen's units."""
_DASH = 3.5
_TINTS: dict[Shade, Colour] = {
    "water": theme.GRADES["blue"],
    "reach": theme.ACCENT,
    "harm": theme.WARNING,
    "grey": theme.GRADES["grey"],
    "green": theme.GRADES["green"],
    "blue": theme.GRADES["blue"],
}
_ICONS: dict[Shade, str] = {"wall": "wall", "water": "waves"}


class Inks(NamedTuple):
    """The colour that a diagram lies on, and that of the text round it."""

    ground: Colour = theme.PAPER
    ink: Colour = theme.PRINT

    def fill(self, shade: Shade) -> Colour:
        if tint := _TINTS.get(shade):
            is_light = self.ground.contrast(theme.PAPER) < self.ink.contrast(theme.PAPER)
            return self.ground.mixed(tint, 0.7 if is_light else 0.4)
        return self.ground.mixed(self.ink, 0.62 if shade == "wall" else 0.07)


def draw_diagram(diagram: Diagram, square_pixels: int, inks: Inks) -> Image.Image:
    columns, rows = diagram.size
    pen = Pen((columns * _SIDE, rows * _SIDE), square_pixels / _SIDE, inks.ground)
    squares = diagram.squares()
    for spot, square in squares.items():
        pen.box(around(_centre(spot), _SIDE / 2 - 0.6), inks.fill(square.shade), 2)
    for stroke in sorted(diagram.strokes, key=lambda stroke: stroke.is_clear):
        _stroke(pen, stroke, inks)
    for spot, square in squares.items():
        _contents(pen, _centre(spot), square, inks)
    return pen.picture()


def _centre(spot: Spot) -> Spot:
    return (spot[0] + 0.5) * _SIDE, (spot[1] + 0.5) * _SIDE


def _stroke(pen: Pen, stroke: Stroke, inks: Inks) -> None:
    start, end = _centre(stroke.start), _centre(stroke.end)
    if stroke.is_clear:
        pen.line(start, end, inks.ink, 1.5)
        return
    parts = round(math.dist(start, end) / _DASH) | 1
    points = [
        (start[0] + (end[0] - start[0]) * n / parts, start[1] + (end[1] - start[1]) * n / parts)
        for n in range(parts + 1)
    ]
    for dash in zip(points[::2], points[1::2], strict=True):
        pen.line(*dash, theme.TRIANGLE, 1.5)


def _contents(pen: Pen, at: Spot, square: Square, inks: Inks) -> None:
    icon = square.icon or _ICONS.get(square.shade)
    ink = inks.ground if square.shade == "wall" else inks.ink
    if square.height:
        pen.outline(around(at, _SIDE / 2 - 1.3), inks.ink, 1.4, 1.5)
    if piece := square.piece:
        icon, ink = piece.icon, theme.GROUND
        pen.disc(at, 9.2, theme.ROSE if piece.is_enemy else theme.ACCENT)
        pen.ring(at, 9.2, theme.GROUND, 0.6)
    if square.label:
        pen.text(at, square.label, 11, ink, bold=True, room=17)
    elif icon:
        pen.icon(at, icon, 14, ink)
