"""A map laid on a grid of millimetres, ready to be drawn."""

from collections.abc import Iterable, Iterator, Sequence

from companion.games.squad.art import colours
from companion.games.squad.rules.citymap import Cell, CityMap, Tile, cell_name
from companion.media.drawing.pen import Box, Pen, overlap
from companion.media.theme import Colour
from vision import Grid, Point


class MapGeometry:
    """Turns the cells of a map into points and boxes for a pen.

    `unit` is a twenty-fifth of a cell, which is a millimetre on the built-in board.
    """

    def __init__(self, pen: Pen, grid: Grid, plan: CityMap, anchors: Sequence[Box] = ()) -> None:
        self._anchors = anchors
        self.pen, self.plan = pen, plan
        self._origin, self._side = grid.origin_mm, grid.cell_mm
        self.unit = grid.cell_mm / 25
        self._tiers = list(dict.fromkeys(each.tier for each in plan.districts.values()))

    def point(self, x: float, y: float) -> Point:
        return self._origin[0] + x * self._side, self._origin[1] + y * self._side

    def centre(self, cell: Cell) -> Point:
        tile = self.plan.tiles[cell]
        return self.point(tile.x + 0.5, tile.y + 0.5)

    def box(self, cells: Iterable[Cell], inset: float = 0) -> Box:
        tiles, by = [self.plan.tiles[cell] for cell in cells], inset / 25
        left, top = self.point(min(t.x for t in tiles) + by, min(t.y for t in tiles) + by)
        right, bottom = self.point(
            max(t.x for t in tiles) + 1 - by, max(t.y for t in tiles) + 1 - by
        )
        return left, top, right, bottom

    def is_clear(self, at: Point, half_width: float, half_height: float) -> bool:
        """Whether no anchor would cover something of that size."""
        box = at[0] - half_width, at[1] - half_height, at[0] + half_width, at[1] + half_height
        return not any(overlap(box, anchor) for anchor in self._anchors)

    def beside(self, tile: Tile, right: int, down: int) -> Tile | None:
        x, y = tile.x + right, tile.y + down
        return self.plan.tiles.get(cell_name(x, y)) if x >= 0 else None

    def is_underground(self, district: str) -> bool:
        return self.plan.districts[district].tier != district

    def neon(self, district: str) -> Colour:
        if self.is_underground(district):
            return colours.UNDERGROUND
        return colours.TIERS[self._tiers.index(district) % len(colours.TIERS)]

    def blocks(self, cells: Iterable[Cell]) -> Iterator[list[Cell]]:
        """Split cells into rectangles, each as wide and then as deep as its district allows."""
        tiles = self.plan.tiles
        left = sorted(cells, key=lambda cell: (tiles[cell].y, tiles[cell].x))
        while left:
            first = tiles[left[0]]
            free = {cell for cell in left if tiles[cell].district == first.district}
            width = depth = 1
            while cell_name(first.x + width, first.y) in free:
                width += 1
            while all(cell_name(first.x + x, first.y + depth) in free for x in range(width)):
                depth += 1
            block = [
                cell_name(first.x + x, first.y + y) for y in range(depth) for x in range(width)
            ]
            left = [cell for cell in left if cell not in block]
            yield block
