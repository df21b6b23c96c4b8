"""The city, drawn from the pack's map: the same picture for the screen, the table and the demo."""

from collections.abc import Callable, Sequence
from functools import partial

from PIL import Image

from companion.engine.errors import UserError
from companion.engine.packs.photo import Photo
from companion.engine.text.language import Language
from companion.games.squad.art.map_geometry import MapGeometry
from companion.games.squad.art.signs import draw_signs
from companion.games.squad.art.skyline import draw_skyline
from companion.games.squad.art.streets import draw_ground
from companion.games.squad.art.tracing import trace_ground
from companion.games.squad.rules.content import Pack
from companion.media import theme
from companion.media.drawing.board import MapArt
from companion.media.drawing.pen import Box, Pen, grown, marker_box
from vision import Grid, Layout

MARGIN = 0.5
"""Round a picture of the map, in cells. It holds the cells' letters and numbers."""

# A photograph is dimmed on the screen, or pale marks and a figure's reach would be lost on it.
_DUSK = 0.4


def map_art(pack: Pack, t: Language) -> MapArt | None:
    def draw(ground: Callable[[MapGeometry], None], pen: Pen, layout: Layout) -> None:
        assert layout.grid
        anchors = [marker_box(each.centre_mm, each.size_mm) for each in layout.anchors]
        _draw(pen, layout.grid, pack, t, ground, anchors)

    def fits(layout: Layout) -> bool:
        return layout.grid is not None

    return (
        MapArt(fits, partial(draw, draw_ground), partial(draw, trace_ground), ornament=draw_skyline)
        if pack.map
        else None
    )


def draw_map(
    pack: Pack, t: Language, pixels_a_cell: int, photo: Photo | None = None
) -> Image.Image:
    plan, cell = pack.map, 25
    assert plan
    size = (plan.columns + 2 * MARGIN) * cell, (plan.rows + 2 * MARGIN) * cell
    pen = Pen(size, pixels_a_cell / cell, theme.GROUND)
    ground = draw_ground
    if photo and (real := photo.layout.grid):
        (left, top), side = real.origin_mm, real.cell_mm
        pen.cover(
            photo.part((left, top, left + plan.columns * side, top + plan.rows * side)),
            grown((0, 0, *size), -MARGIN * cell),
        )
        pen.box((0, 0, *size), theme.GROUND.faded(_DUSK))
        ground = trace_ground
    _draw(pen, Grid(plan.columns, plan.rows, cell, (MARGIN * cell, MARGIN * cell)), pack, t, ground)
    return pen.picture()


def _draw(
    pen: Pen,
    grid: Grid,
    pack: Pack,
    t: Language,
    ground: Callable[[MapGeometry], None],
    anchors: Sequence[Box] = (),
) -> None:
    assert pack.map
    if (grid.columns, grid.rows) != (pack.map.columns, pack.map.rows):
        raise UserError("The layout's grid and the map must have the same rows and columns.")
    geometry = MapGeometry(pen, grid, pack.map, anchors)
    ground(geometry)
    draw_signs(geometry, pack, t)
