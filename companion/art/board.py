"""A layout as a picture of its board, and the dial sheet as a PDF to print."""

import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PIL import Image

from companion.art import theme
from companion.art.pen import Pen, around
from companion.art.printed_dial import PrintedDial
from companion.art.skyline import draw_skyline
from companion.art.tokens import face_mm
from companion.trouble import Trouble
from vision import Grid, Layout

A4_MM = (297, 210)
_PRINT_PIXELS_PER_MM = 12
# Wide enough that nothing is lost when the A4 page is printed on Letter, which is 18 mm shorter.
_PAGE_MARGIN_MM = 24
_SMALLEST_SKYLINE_MM = 60

MapArt = Callable[[Pen, Grid], None]
"""Draws a game's map on a grid."""


def draw_board(layout: Layout, pixels_per_mm: float, map_art: MapArt | None = None) -> Image.Image:
    """A board with a grid is dark. One without is left white, to spare ink."""
    ground, ink = (theme.GROUND, theme.INK) if layout.grid else (theme.PAPER, theme.NIGHT)
    pen = Pen(layout.size_mm, pixels_per_mm, ground)
    dial = PrintedDial.of(layout)
    if layout.grid and map_art:
        map_art(pen, layout.grid)
    if layout.grid and dial:
        _fill_above(pen, dial, layout.grid)
    if dial:
        dial.draw(pen, ground, ink)
    for anchor in layout.anchors:
        pen.marker(layout, anchor.id, anchor.centre_mm, anchor.size_mm)
    return pen.picture()


def save_dial_sheet(layout: Layout, path: Path, notes: Sequence[str], caption: str) -> None:
    """Two A4 pages, true to size: the sheet, then its tokens, a line to measure, and the notes."""
    if any(side > room for side, room in zip(layout.size_mm, A4_MM, strict=True)):
        raise Trouble("This board is too large for one A4 sheet.")
    sheet = draw_board(layout, _PRINT_PIXELS_PER_MM)
    first = Pen(A4_MM, _PRINT_PIXELS_PER_MM, theme.PAPER).picture()
    first.paste(sheet, ((first.width - sheet.width) // 2, (first.height - sheet.height) // 2))
    pdf = io.BytesIO()
    first.save(
        pdf,
        "PDF",
        append_images=[_draw_cutting_page(layout, notes, caption)],
        save_all=True,
        resolution=_PRINT_PIXELS_PER_MM * 25.4,
        quality=92,
    )
    try:
        path.write_bytes(pdf.getvalue())
    except OSError as error:
        raise Trouble("The file {file} cannot be written.", file=str(path)) from error


def _fill_above(pen: Pen, dial: PrintedDial, grid: Grid) -> None:
    """A skyline, if the dial stands beside the grid with room over it."""
    (x, y), reach = dial.centre, dial.outer_radius - 4
    grid_left, top = grid.origin_mm
    bottom = y - reach - 14
    if x - reach > grid_left + grid.columns * grid.cell_mm and bottom - top > _SMALLEST_SKYLINE_MM:
        draw_skyline(pen, (x - reach, top - 2, x + reach, bottom))


def _draw_cutting_page(layout: Layout, notes: Sequence[str], caption: str) -> Image.Image:
    pen = Pen(A4_MM, _PRINT_PIXELS_PER_MM, theme.PAPER)
    left, right = _PAGE_MARGIN_MM, A4_MM[0] - _PAGE_MARGIN_MM
    x = y = bottom = float(_PAGE_MARGIN_MM)
    for token in layout.tokens:
        side = face_mm(token) + 1  # so that the line itself stays outside the margin
        if x + side > right:
            x, y = left, bottom + 4
        centre = x + side / 2, y + side / 2
        pen.marker(layout, token.id, centre, token.size_mm)
        pen.outline(around(centre, side / 2), theme.CUT_LINE, 0.2)
        x, bottom = x + side + 4, max(bottom, y + side)

    y = bottom + 16
    pen.line((left, y), (left + 100, y), theme.PRINT, 0.35)
    for mm in range(0, 101, 10):
        pen.line((left + mm, y), (left + mm, y - (2 if mm % 50 else 4)), theme.PRINT, 0.25)
    y += 7
    for paragraph, size in ((caption, 4.0), *((note, 4.8) for note in notes)):
        for line in _wrapped(pen, paragraph, size, right - left):
            pen.text((left, y), line, size, theme.PRINT, anchor="ls")
            y += size * 1.4
        y += 5
    return pen.picture()


def _wrapped(pen: Pen, text: str, size: float, width: float) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and pen.width_of(f"{line} {word}", size) > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line
