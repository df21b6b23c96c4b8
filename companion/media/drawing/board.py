"""A layout as a picture of its board."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from companion.engine.packs.photo import Origin, Photo
from companion.media import theme
from companion.media.drawing.pen import Box, Pen
from companion.media.drawing.printed_dial import PrintedDial
from vision import Grid, Layout

_SMALLEST_ORNAMENT_MM = 60


class MapArt(NamedTuple):
    """A game's map, for the layouts that it `fits`. A pack may have others, such as a dial's.

    Where there is a `photo` of the real board, the map is only traced over it. An `ornament`
    fills the room above a dial.
    """

    fits: Callable[[Layout], bool]
    draw: Callable[[Pen, Layout], None]
    trace: Callable[[Pen, Layout], None]
    photo: Photo | None = None
    ornament: Callable[[Pen, Box], None] | None = None


def draw_board(
    layout: Layout, pixels_per_mm: float, map_art: MapArt | None = None, *, light: bool = False
) -> Image.Image:
    """Draw a layout's board: its map, its dial and its anchors.

    A board with a map or a grid is dark, unless it is to be `light`. Any other is left white, to
    spare ink. An owner's photograph is always shown as it is, with the real board's own dial.
    """
    art = map_art if map_art and map_art.fits(layout) else None
    origin = art.photo.origin if art and art.photo else None
    is_dark = bool(art or layout.grid) and not light and origin is not Origin.PICTURE
    ground, ink = (theme.GROUND, theme.INK) if is_dark else (theme.PAPER, theme.NIGHT)
    pen = Pen(layout.size_mm, pixels_per_mm, ground)
    pen.light = light and not (art and art.photo)
    dial = None if origin is Origin.PHOTOGRAPH else PrintedDial.of(layout)
    if art and art.photo:
        pen.cover(art.photo.picture())
        art.trace(pen, layout)
    elif art:
        art.draw(pen, layout)
    if layout.grid and dial and map_art and map_art.ornament and not origin:
        _fill_above(pen, dial, layout.grid, map_art.ornament)
    if dial:
        with pen.true_colours():
            dial.draw(pen, ground, ink)
    for anchor in layout.anchors:
        pen.marker(layout, anchor.id, anchor.centre_mm, anchor.size_mm)
    return pen.picture()


def _fill_above(
    pen: Pen, dial: PrintedDial, grid: Grid, ornament: Callable[[Pen, Box], None]
) -> None:
    """Draw the ornament, if the dial stands beside the grid with room over it."""
    (x, y), reach = dial.centre, dial.outer_radius - 4
    grid_left, top = grid.origin_mm
    bottom = y - reach - 14
    if x - reach > grid_left + grid.columns * grid.cell_mm and bottom - top > _SMALLEST_ORNAMENT_MM:
        ornament(pen, (x - reach, top - 2, x + reach, bottom))
