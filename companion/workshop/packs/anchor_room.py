"""Keeping a board's places off its anchors, which a piece would hide from the camera."""

import math

from companion.engine.errors import UserError
from companion.engine.packs.files import BOARD_LAYOUT
from companion.engine.packs.findings import Finding
from companion.engine.packs.photo import Origin
from vision import Anchor, Layout, Point

_PIECE_REACH_MM = 10
"""Round a spot's centre, where its piece stands. The rest only catches a piece that is astray."""


def covered_anchors(layout: Layout, origin: Origin) -> list[Finding]:
    """Find the anchors that lie under the grid or a spot.

    It is a fault on a board that is to be printed, where the anchor would blot the place out.
    A real board is as its owner made it, and gets a note.
    """
    covered = [str(anchor.id) for anchor in layout.anchors if _is_covered(anchor, layout)]
    if not covered:
        return []
    problem = UserError(
        "The map lies over these anchors: {ids}. Move it clear, or pieces will hide them.",
        ids=", ".join(covered),
    )
    return [Finding(BOARD_LAYOUT, None, problem, is_fault=origin is not Origin.PHOTOGRAPH)]


def _is_covered(anchor: Anchor, layout: Layout) -> bool:
    def gaps(centre: Point, size: Point = (0, 0)) -> list[float]:
        """Measure from the anchor's square to a box, along each axis. An overlap is negative."""
        axes = zip(anchor.centre_mm, centre, size, strict=True)
        return [abs(own - other) - (anchor.size_mm + side) / 2 for own, other, side in axes]

    if grid := layout.grid:
        (left, top), cell = grid.origin_mm, grid.cell_mm
        width, height = grid.columns * cell, grid.rows * cell
        if max(gaps((left + width / 2, top + height / 2), (width, height))) < 0:
            return True
    return any(
        math.hypot(*(max(gap, 0) for gap in gaps(spot.centre_mm)))
        < min(spot.radius_mm, _PIECE_REACH_MM)
        for spot in layout.spots
    )
