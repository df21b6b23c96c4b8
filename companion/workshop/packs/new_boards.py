"""A board that is made in the app: an empty sheet or a digital picture, with anchors round it."""

import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from companion.engine.errors import UserError
from companion.engine.packs.layouts import explained
from companion.engine.packs.photo import Origin, Photo
from companion.media.drawing.board import draw_board
from vision import Anchor, Grid, Layout, load_picture

LARGEST_BOARD_MM = 1500
"""The longest side that can be printed."""
RIM_MM = 48
"""Round the map. It holds the anchors."""

_ANCHOR_MM, _ANCHOR_INSET_MM = 28, 23
_PAPER_PIXELS_PER_MM = 1
_PICTURE_PIXELS_PER_MM = 2, 8
_MOST_PIXELS = 16e6


class Ruling(NamedTuple):
    """How a game measures its map, and the room that its board needs `beside` the map.

    A game with no grid has no choice of `cells_mm`, and counts in centimetres.
    """

    usual: tuple[int, int]
    fewest: int
    cells_mm: range = range(10, 11)
    beside_mm: tuple[int, int] = (0, 0)

    @property
    def has_cells(self) -> bool:
        return len(self.cells_mm) > 1

    def limits(self, cell_mm: int) -> tuple[range, range]:
        """Give the columns and the rows that a printable board can have."""
        room = LARGEST_BOARD_MM - 2 * RIM_MM
        across, down = (room - self.beside_mm[0]) // cell_mm, room // cell_mm
        return range(self.fewest, across + 1), range(self.fewest, down + 1)

    def area(self, columns: int, rows: int, cell_mm: int) -> Grid:
        """Give the map's place on a new board, as near to this size as the limits allow."""
        cell_mm = _within(cell_mm, self.cells_mm)
        across, down = self.limits(cell_mm)
        return Grid(_within(columns, across), _within(rows, down), cell_mm, (RIM_MM, RIM_MM))

    def layout(self, area: Grid, markers: Layout) -> Layout:
        """Lay out a board round the map: four anchors in its corners, and two on its long sides.

        They take the short sides if what stands beside the map would lie on one of them.
        """
        width = area.columns * area.cell_mm + self.beside_mm[0] + 2 * RIM_MM
        height = max(area.rows * area.cell_mm, self.beside_mm[1]) + 2 * RIM_MM
        near, right, bottom = _ANCHOR_INSET_MM, width - _ANCHOR_INSET_MM, height - _ANCHOR_INSET_MM
        centres: list[tuple[float, float]] = [
            (near, near),
            (right, bottom),
            (right, near),
            (near, bottom),
        ]
        is_side_taken = height / 2 + _ANCHOR_MM > height - RIM_MM - self.beside_mm[1]
        if width >= height or is_side_taken:
            centres += [(width / 2, near), (width / 2, bottom)]
        else:
            centres += [(near, height / 2), (right, height / 2)]
        anchors = tuple(
            Anchor(anchor.id, centre, _ANCHOR_MM)
            for anchor, centre in zip(markers.anchors, centres, strict=False)
        )
        return replace(markers, size_mm=(width, height), anchors=anchors, spots=(), grid=None)


def empty_sheet(layout: Layout) -> Photo:
    """Make white paper with a layout's anchors on it, to paint on."""
    bare = replace(layout, spots=(), grid=None)
    return Photo.of(draw_board(bare, _PAPER_PIXELS_PER_MM), layout, Origin.PAPER)


def picture_sheet(path: Path, ruling: Ruling, wanted: Grid, markers: Layout) -> tuple[Photo, Grid]:
    """Lay a picture on a new board, as wide as the `wanted` area and in its own proportions.

    Also give the area that it takes.
    """
    with explained():
        if (pixels := load_picture(path)) is None:
            raise UserError("{file} is not a picture.", file=path.name)
    picture, width = Image.fromarray(pixels[..., ::-1]), wanted.columns * wanted.cell_mm
    height = width * picture.height / picture.width
    area = replace(wanted, rows=round(height / wanted.cell_mm))
    if area.rows not in (rows := ruling.limits(int(area.cell_mm))[1]):
        raise UserError(
            "At that width {file} would be {n} mm high. It must be from {least} to {most} mm.",
            file=path.name,
            n=round(height),
            least=round(rows[0] * area.cell_mm),
            most=round(rows[-1] * area.cell_mm),
        )
    # Rounding may have cut a part of a row off the area, and the board still needs room for it.
    whole = replace(area, rows=min(math.ceil(round(height / area.cell_mm, 1)), rows[-1]))
    layout, (coarsest, finest) = ruling.layout(whole, markers), _PICTURE_PIXELS_PER_MM
    affordable = math.sqrt(_MOST_PIXELS / math.prod(layout.size_mm))
    scale = min(max(picture.width / width, coarsest), finest, affordable)
    sheet, corner = draw_board(layout, scale), round(RIM_MM * scale)
    size = round(width * scale), round(min(height, whole.rows * area.cell_mm) * scale)
    sheet.paste(picture.resize(size, Image.Resampling.LANCZOS), (corner, corner))
    return Photo.of(sheet, layout, Origin.PICTURE), area


def _within(number: int, limits: range) -> int:
    return min(max(number, limits[0]), limits[-1])
