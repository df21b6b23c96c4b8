"""A neon city at night: roofs and streets under the grid, and a skyline beside it."""

from itertools import product
from random import Random

from companion.art import theme
from companion.art.pen import Box, Pen, grown
from companion.art.theme import Colour
from vision import Grid

_BLOCK_WIDTHS = (3, 4, 4, 5)
_BLOCK_DEPTHS = (3, 3, 4)
_PARK_SHARE = 0.16


def draw_city(pen: Pen, grid: Grid) -> None:
    """The same grid always gets the same city."""
    dice = Random(grid.columns * grid.rows)
    across = _blocks(grid.columns, _BLOCK_WIDTHS, dice)
    down = _blocks(grid.rows, _BLOCK_DEPTHS, dice)
    whole = _cells(grid, range(grid.columns), range(grid.rows))
    pen.box(whole, theme.PANEL)
    _draw_lanes(pen, grid, across, down)
    for columns, rows in product(across, down):
        district = theme.NEONS[columns.start * len(theme.NEONS) // grid.columns]
        if dice.random() < _PARK_SHARE:
            _draw_park(pen, grown(_cells(grid, columns, rows), -2), dice)
            continue
        cut = dice.randrange(2, len(columns) - 1) if len(columns) > 3 else len(columns)
        for part in filter(None, (columns[:cut], columns[cut:])):
            _draw_roof(pen, grown(_cells(grid, part, rows), -3), district, dice)
    for column, row in product(range(grid.columns), range(grid.rows)):
        cell = _cells(grid, range(column, column + 1), range(row, row + 1))
        pen.outline(cell, theme.MUTED.faded(0.12), 0.4)
    pen.neon(grown(whole, 2), theme.ACCENT, 2)


def draw_skyline(pen: Pen, box: Box) -> None:
    """Towers against a setting sun."""
    left, top, right, bottom = box
    width, height, dice = right - left, bottom - top, Random(7)
    bands = 60
    for band in range(bands):
        strip = left, top + height * band / bands, right, top + height * (band + 1) / bands
        pen.box(strip, theme.sky(9 * band / bands))
    for _ in range(40):
        star = dice.uniform(left + 2, right - 2), top + 2 + dice.random() ** 2 * height * 0.4
        pen.disc(star, dice.uniform(0.3, 0.7), theme.INK.faded(0.8))
    for spread, alpha in ((0.36, 0.08), (0.31, 0.12), (0.26, 1)):
        sun = left + width * 0.55, top + height * 0.52
        pen.disc(sun, min(width, height) * spread, theme.DAY.faded(alpha))
    for tallest, wall in ((0.62, theme.NIGHT.mixed(theme.TWILIGHT, 0.35)), (0.44, theme.GROUND)):
        x = left
        while x < right:
            end = min(x + dice.uniform(12, 22), right)
            roof = bottom - height * tallest * dice.uniform(0.45, 1)
            _draw_tower(pen, (x, roof, end, bottom), wall, dice)
            x = end
    pen.neon(box, theme.NEONS[1], 2)


def _blocks(cells: int, lengths: tuple[int, ...], dice: Random) -> list[range]:
    """Runs of cells, with a street one cell wide after each."""
    blocks, start = [], 0
    while start < cells:
        end = start + dice.choice(lengths)
        blocks.append(range(start, cells if cells - end < 3 else end))
        start = blocks[-1].stop + 1
    return blocks


def _cells(grid: Grid, columns: range, rows: range) -> Box:
    (x, y), side = grid.origin_mm, grid.cell_mm
    left, right = x + columns.start * side, x + columns.stop * side
    return left, y + rows.start * side, right, y + rows.stop * side


def _draw_lanes(pen: Pen, grid: Grid, across: list[range], down: list[range]) -> None:
    (left, top), side, paint = grid.origin_mm, grid.cell_mm, theme.TRADER.faded(0.55)
    for street, row in product(across[:-1], (row for rows in down for row in rows)):
        x, y = left + (street.stop + 0.5) * side, top + (row + 0.5) * side
        pen.line((x, y - side / 5), (x, y + side / 5), paint, 0.8)
    for street, column in product(down[:-1], (column for columns in across for column in columns)):
        x, y = left + (column + 0.5) * side, top + (street.stop + 0.5) * side
        pen.line((x - side / 5, y), (x + side / 5, y), paint, 0.8)


def _draw_roof(pen: Pen, box: Box, neon: Colour, dice: Random) -> None:
    wall = theme.RAISED.mixed(neon, dice.uniform(0.04, 0.2))
    pen.box(box, wall, 2)
    pen.neon(box, neon.mixed(wall, dice.uniform(0, 0.4)), 2)
    left, top, right, bottom = inner = grown(box, -6)
    if min(right - left, bottom - top) < 24:
        return
    pen.box(inner, wall.mixed(theme.GROUND, 0.35), 1)
    x, y = dice.uniform(left + 12, right - 12), dice.uniform(top + 12, (top + bottom) / 2)
    if dice.random() < 0.4:
        pen.ring((x, y), 9, neon.faded(0.7), 0.8)
        pen.disc((x, y), 2, neon)
    else:
        for pane in range(4):
            glass = x - 10, y - 9 + pane * 4.5, x + 10, y - 6 + pane * 4.5
            pen.box(glass, neon.faded(dice.uniform(0.15, 0.55)))
    for vent in range(int((right - left - 4) // 9)):
        if dice.random() < 0.6:
            pen.disc((left + 6 + vent * 9, bottom - 6), 2.6, theme.EDGE.mixed(neon, 0.15))


def _draw_park(pen: Pen, box: Box, dice: Random) -> None:
    leaf = theme.GRADES["green"].mixed(theme.ACCENT, 0.4)
    pen.box(box, theme.PANEL.mixed(leaf, 0.1), 5)
    left, top, right, bottom = grown(box, -9)
    for _ in range(int(max(right - left, 0) * max(bottom - top, 0) / 170)):
        x, y, size = dice.uniform(left, right), dice.uniform(top, bottom), dice.uniform(3.5, 7)
        pen.disc((x, y), size, theme.PANEL.mixed(leaf, dice.uniform(0.18, 0.32)))
        pen.disc((x - size / 4, y - size / 4), size / 2, leaf.faded(0.15))


def _draw_tower(pen: Pen, box: Box, wall: Colour, dice: Random) -> None:
    left, top, right, bottom = box
    pen.box(box, wall)
    light = dice.choice((*theme.NEONS, theme.TRADER))
    pen.line((left, top), (right, top), light, 0.7)
    for column, row in product(range(int((right - left - 2) // 4)), range(int(bottom - top) // 5)):
        if row and dice.random() < 0.4:
            x, y = left + 2 + column * 4, top + row * 5
            pen.box((x, y, x + 2, y + 2.2), light.faded(dice.uniform(0.3, 0.9)))
