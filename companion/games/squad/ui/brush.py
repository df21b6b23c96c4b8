"""Draws on the map in cells, wherever the viewport has put them."""

from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell
from companion.media.theme import Colour
from companion.ui.widgets.brush import Brush
from companion.ui.widgets.viewport import Point, Viewport


class CityBrush(Brush):
    """A brush for the map. Sizes and offsets are in cells, and an offset's y runs down."""

    def __init__(self, viewport: Viewport, city: City) -> None:
        super().__init__(lambda: viewport.zoom)
        self._viewport, self._tiles = viewport, city.tiles

    def at(self, cell: Cell, offset: Point = (0, 0)) -> Point:
        tile = self._tiles[cell]
        return self._viewport.to_screen(tile.x + 0.5 + offset[0], tile.y + 0.5 + offset[1])

    def wash(self, cell: Cell, colour: Colour) -> None:
        self.bar(self.at(cell), 0.92, 0.92, colour)

    def frame(self, cell: Cell, colour: Colour) -> None:
        for side in (-0.5, 0.5):
            self.bar(self.at(cell, (0, side)), 1.1, 0.1, colour)
            self.bar(self.at(cell, (side, 0)), 0.1, 1.1, colour)
