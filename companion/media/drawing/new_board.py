"""A sketch of a board that is yet to be painted, to show its shape."""

from PIL import Image

from companion.media import theme
from companion.media.drawing.pen import Pen
from vision import Grid, Layout

_PIXELS = 700


def draw_new_board(layout: Layout, area: Grid, *, is_ruled: bool) -> Image.Image:
    """Draw a layout's anchors round the area of its map, with that area's cells if it is ruled."""
    pen = Pen(layout.size_mm, _PIXELS / max(layout.size_mm), theme.PAPER)
    (left, top), cell, hair = area.origin_mm, area.cell_mm, max(layout.size_mm) / _PIXELS
    right, bottom = left + area.columns * cell, top + area.rows * cell
    for column in range(0, area.columns + 1, 1 if is_ruled else area.columns):
        pen.line((left + column * cell, top), (left + column * cell, bottom), theme.EDGE, hair)
    for row in range(0, area.rows + 1, 1 if is_ruled else area.rows):
        pen.line((left, top + row * cell), (right, top + row * cell), theme.EDGE, hair)
    for anchor in layout.anchors:
        pen.marker(layout, anchor.id, anchor.centre_mm, anchor.size_mm)
    return pen.picture()
