"""How large things can be drawn on a road map, and where its open ground is."""

import math
from collections.abc import Iterable
from itertools import combinations, product

from companion.games.cyborg.rules.content import ZONE, Roads
from companion.media.drawing.pen import Box, around, grown, overlap
from vision import Point

ROAD_HALF_WIDTH, CELL_RADIUS, SITE_RADIUS = 20, 17, 38
"""In units."""

_SPACING = 53
_EDGE = 9
_SEARCH_STEPS = 100


class FreeSpace:
    """Measures a road map for drawing, and hands out patches of its open ground.

    `unit` follows the closest pair of spots. On the built-in board it is about a millimetre.
    """

    def __init__(self, roads: Roads, taken: Iterable[Box] = ()) -> None:
        self.roads = roads
        self.centres = {spot: roads.centres[spot] for spot in roads.links}
        self.cells = [spot for spot in roads.links if roads.is_cell(spot)]
        self.sites = [spot for spot in roads.links if not roads.is_cell(spot)]
        self.ways = [
            (one, other)
            for one, joined in roads.links.items()
            for other in joined
            if one < other and ZONE not in (one, other)
        ]
        closest = min(math.dist(*pair) for pair in combinations(self.centres.values(), 2))
        self.unit = max(closest, max(roads.size) / 100) / _SPACING
        self._taken = list(taken)
        self._built = [
            *((self.centres[site], self.radius_of(site)) for site in self.sites),
            *((at, ROAD_HALF_WIDTH * self.unit) for way in self.ways for at in self._along(*way)),
        ]

    def radius_of(self, site: str) -> float:
        """Return a site's radius, which is as large as its neighbours allow."""
        gaps = (
            (math.dist(self.centres[site], centre), spot)
            for spot, centre in self.centres.items()
            if spot != site
        )
        beside_cell = (CELL_RADIUS + 4) * self.unit
        room = min(gap / 2 if spot in self.sites else gap - beside_cell for gap, spot in gaps)
        return max(min(room, SITE_RADIUS * self.unit), CELL_RADIUS * self.unit)

    def claim(self, size: Point, near: Point) -> Box | None:
        """Take the nearest patch of open ground of that size, if there is one."""
        step = max(self.roads.size) / _SEARCH_STEPS
        across, down = (range(int(side / step)) for side in self.roads.size)
        centres = ((x * step, y * step) for x, y in product(across, down))
        for x, y in sorted(centres, key=lambda centre: math.dist(centre, near)):
            if self._take(
                box := (x - size[0] / 2, y - size[1] / 2, x + size[0] / 2, y + size[1] / 2)
            ):
                return box
        return None

    def claim_at(self, centre: Point, radius: float) -> bool:
        return self._take(around(centre, radius))

    def _take(self, box: Box) -> bool:
        left, top, right, bottom = grown((0, 0, *self.roads.size), -_EDGE * self.unit)
        is_open = (
            (left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom)
            and not any(overlap(box, other) for other in self._taken)
            and all(_distance(box, at) > radius + 4 * self.unit for at, radius in self._built)
        )
        if is_open:
            self._taken.append(grown(box, 3 * self.unit))
        return is_open

    def _along(self, one: str, other: str) -> list[Point]:
        start, end = self.centres[one], self.centres[other]
        steps = max(math.ceil(math.dist(start, end) / (ROAD_HALF_WIDTH * self.unit)), 1)
        return [between(start, end, step / steps) for step in range(steps + 1)]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def towards(centre: Point, angle: float, reach: float) -> Point:
    return centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle)


def _distance(box: Box, point: Point) -> float:
    (left, top, right, bottom), (x, y) = box, point
    return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))
