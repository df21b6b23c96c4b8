"""The board on one sheet and in tiles, the dial sheet, and anchors to stick on another board."""

import math
import zlib
from itertools import pairwise, product

from PIL.Image import Image

from companion.media import theme
from companion.media.drawing.pen import Box, margin_of, marker_box
from companion.workshop.printing.paper import FAINT_INK, LEADING, Paper
from vision import Layout, Point

OVERLAP_MM = 8
_PIXELS_PER_MM = 8
_MOST_PIXELS = 72e6


def pixels_per_mm(layout: Layout) -> float:
    """Give the resolution at which a board is printed.

    A board of over a square metre is drawn more coarsely, or it would take gigabytes.
    """
    return min(_PIXELS_PER_MM, math.sqrt(_MOST_PIXELS / math.prod(layout.size_mm)))


def one_sheet(paper: Paper, layout: Layout, picture: Image) -> None:
    """Print the whole board on one page of its own size."""
    if not paper.is_changed(layout.size_mm, _digest(picture)):
        return
    paper.bare_page(layout.size_mm)
    _draw_part(paper, layout, picture, (0, 0, *layout.size_mm), (0, 0))


def tiles(paper: Paper, layout: Layout, picture: Image) -> None:
    """Print the board in tiles, one to a page.

    Each tile runs on under its neighbours to the right and below, for gluing.
    """
    left, top, right, bottom = paper.room(wide=True)
    across = seams(layout, 0, right - left - OVERLAP_MM)
    down = seams(layout, 1, bottom - top - OVERLAP_MM)
    how = paper.t(
        "Trim the top and left edges, and lay the tile on its neighbours, cross to cross."
    )
    for (row, (y0, y1)), (column, (x0, x1)) in product(
        *(enumerate(pairwise(s), 1) for s in (down, across))
    ):
        which = paper.t("Row {row}, tile {n}.", row=row, n=column)
        part = x0, y0, min(x1 + OVERLAP_MM, across[-1]), min(y1 + OVERLAP_MM, down[-1])
        if not paper.is_changed(part, _digest(_crop(layout, picture, part))):
            continue
        paper.page(f"{which} {how}", wide=True)
        _draw_part(paper, layout, picture, part, (left, top))
        for x, y in product((x0, x1), (y0, y1)):
            _cross(paper, left + x - x0, top + y - y0)


def seams(layout: Layout, axis: int, longest: float) -> list[float]:
    """List where to cut along one side: evenly, but not through an anchor if that can be helped."""
    length = layout.size_mm[axis]
    anchors = [
        (a.centre_mm[axis], a.size_mm / 2 + margin_of(a.size_mm) + 3) for a in layout.anchors
    ]
    cuts = [0.0]
    while (rest := length - cuts[-1]) > longest:
        even = cuts[-1] + rest / math.ceil(rest / longest)
        possible = range(int(cuts[-1] + longest / 2), int(cuts[-1] + longest) + 1)
        clear = (at for at in possible if all(abs(at - mid) >= half for mid, half in anchors))
        cuts.append(min(clear, key=lambda at: abs(at - even), default=even))
    return [*cuts, length]


def fits_a_page(layout: Layout, upright_mm: Point) -> bool:
    return all(side <= room for side, room in zip(layout.size_mm, upright_mm[::-1], strict=True))


def dial_sheet(paper: Paper, layout: Layout, picture: Image) -> None:
    """Print the dial sheet. It fills an A4 or Letter page, which leaves no room for a foot."""
    if not paper.is_changed(layout.size_mm, _digest(picture)):
        return
    page = paper.upright[::-1]
    paper.bare_page(page)
    corner = (page[0] - layout.size_mm[0]) / 2, (page[1] - layout.size_mm[1]) / 2
    _draw_part(paper, layout, picture, (0, 0, *layout.size_mm), corner)


def anchors(paper: Paper, layout: Layout, *, anywhere: bool = False) -> None:
    """Print the anchors to cut out, each with its position unless they may go `anywhere`."""
    t, biggest = paper.t, max(anchor.size_mm for anchor in layout.anchors)
    side = biggest + 2 * margin_of(biggest) + 1
    how = t("Stick each with its middle so far from the board's top left corner.")
    if anywhere:
        how = t("Cut on the grey lines. Stick them flat round the board's edge, any way up.")
    for anchor, (x, y) in zip(
        paper.changed(layout.anchors, lambda it: (it, layout.dictionary)),
        paper.places((side + 22, side + 24), how),
        strict=False,
    ):
        centre = x + side / 2 + 11, y + side / 2 + 7
        paper.marker(layout, anchor.id, centre, anchor.size_mm)
        paper.frame((x + 11, y, x + 11 + side, y + side + (14 if anywhere else 19)))
        paper.icon((centre[0], y + 4), "arrow_up_bold", 5, FAINT_INK)
        right, down = (f"{mm:g}" for mm in anchor.centre_mm)
        where = t("{n} mm to the right", n=right), t("{n} mm down", n=down)
        name = t("Anchor {name}", name=anchor.id)
        for line, text in enumerate([name] if anywhere else where):
            paper.text(
                (centre[0], y + side + 11 + line * 3.2 * LEADING),
                text,
                3.2,
                align="centre",
                room=side - 2,
            )


def _draw_part(paper: Paper, layout: Layout, picture: Image, part: Box, at: Point) -> None:
    """Draw a part of the board, and its anchors again as shapes, which print sharper."""
    left, top, right, bottom = part
    paper.picture(_crop(layout, picture, part), (*at, at[0] + right - left, at[1] + bottom - top))
    for anchor in layout.anchors:
        x0, y0, x1, y1 = marker_box(anchor.centre_mm, anchor.size_mm)
        if left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
            x, y = anchor.centre_mm
            paper.marker(layout, anchor.id, (at[0] + x - left, at[1] + y - top), anchor.size_mm)


def _crop(layout: Layout, picture: Image, part: Box) -> Image:
    left, top, right, bottom = (mm * pixels_per_mm(layout) for mm in part)
    return picture.crop((left, top, right, bottom))


def _digest(picture: Image) -> int:
    return zlib.crc32(picture.tobytes())


def _cross(paper: Paper, x: float, y: float) -> None:
    for colour, width in ((theme.PAPER, 0.6), (theme.PRINT, 0.2)):
        paper.line((x - 3, y), (x + 3, y), colour, width)
        paper.line((x, y - 3), (x, y + 3), colour, width)
