"""Where in a picture there may be dice."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import networks
from vision.dice.networks import CELL, FINDER_SIZE
from vision.opencv import Array, Image

_LEAST_LOG_ODDS = -1.0
_STEP = 1.7


@dataclass(frozen=True)
class Spot:
    centre: Array
    size: float

    def overlaps(self, other: "Spot") -> bool:
        return math.dist(self.centre, other.centre) < 0.45 * max(self.size, other.size)

    def repeats(self, other: "Spot") -> bool:
        return self.overlaps(other) and abs(math.log(self.size / other.size)) < 0.4


def find_spots(picture: Image, smallest: float, largest: float) -> list[Spot]:
    """Find things like dice, of about so many pixels across, with the likeliest first."""
    levels = max(1, math.ceil(math.log(largest / smallest, _STEP)))
    bounds = np.geomspace(smallest, largest, levels + 1)
    found = [hit for size in np.sqrt(bounds[:-1] * bounds[1:]) for hit in _of_size(picture, size)]
    spots: list[Spot] = []
    for _, spot in sorted(found, key=lambda hit: -hit[0]):
        if not any(spot.repeats(other) for other in spots):
            spots.append(spot)
    return spots


def _of_size(picture: Image, size: float) -> list[tuple[float, Spot]]:
    scale = FINDER_SIZE / size
    if min(picture.shape[:2]) * scale < CELL:
        return []
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    down, across = (-side % CELL + CELL for side in small.shape[:2])
    padded = cv2.copyMakeBorder(small, CELL, down, CELL, across, cv2.BORDER_REPLICATE)
    odds, x, y, growth = networks.find(padded)
    is_near = (odds > _LEAST_LOG_ODDS) & (np.maximum(abs(x), abs(y)) < 0.7)
    hits = []
    for row, column in np.argwhere(is_near):
        cells = np.array([column + x[row, column], row + y[row, column]]) - 0.5
        spot = Spot(cells * CELL / scale - 0.5, size * math.exp(growth[row, column]))
        hits.append((float(odds[row, column]), spot))
    return hits
