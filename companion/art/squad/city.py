"""The city, drawn from the pack's map: the same picture for the screen, the table and the demo."""

from PIL import Image

from companion.art import theme
from companion.art.board import MapArt
from companion.art.pen import Pen
from companion.art.squad.easel import Easel
from companion.art.squad.signs import draw_signs
from companion.art.squad.streets import draw_ground
from companion.rules.squad.content import Pack
from companion.text.language import Language
from companion.trouble import Trouble
from vision import Grid

MARGIN = 0.5
"""Round a picture of the map, in cells. It holds the cells' letters and numbers."""


def map_art(pack: Pack, t: Language) -> MapArt | None:
    if (plan := pack.map) is None:
        return None

    def draw(pen: Pen, grid: Grid) -> None:
        if (grid.columns, grid.rows) != (plan.columns, plan.rows):
            raise Trouble("The layout's grid and the map must have the same rows and columns.")
        easel = Easel(pen, grid, plan)
        draw_ground(easel)
        draw_signs(easel, pack, t)

    return draw


def draw_map(pack: Pack, t: Language, pixels_a_cell: int) -> Image.Image:
    plan, draw, cell = pack.map, map_art(pack, t), 25
    assert plan
    assert draw
    size = (plan.columns + 2 * MARGIN) * cell, (plan.rows + 2 * MARGIN) * cell
    pen = Pen(size, pixels_a_cell / cell, theme.GROUND)
    draw(pen, Grid(plan.columns, plan.rows, cell, (MARGIN * cell, MARGIN * cell)))
    return pen.picture()
