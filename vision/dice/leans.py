"""Learns at what slant a camera sees a die that lies flat, to tell one that is cocked."""

import math
from collections import deque

import numpy as np

from vision.dice.kinds import Kind
from vision.dice.reading import Die
from vision.layout import Point

_KEPT, _LEAST = 24, 3
# Sines of a top face's tilt. The reader's estimate is rough, so the limit is tight only where a
# die has something to lean on, and tightest for ten sides, whose faces are only 53 degrees apart.
_COCKED_IN_THE_OPEN, _COCKED_D6, _COCKED = 0.4, 0.14, 0.12
_WAVERING = 0.06  # 95 in 100 flat d10 waver by less
# What the lean gains for each width of a die outwards, from a far camera to one at 20 cm.
_SPREADS = np.linspace(0, 0.08, 17)


class Leans:
    """How the top faces of the last dice leant in one camera's picture.

    A flat die seems to lean away from the point beneath the camera, the more the farther it is.
    One that is propped on a tray's wall leans inwards, and so may seem to face the camera squarely.
    """

    def __init__(self) -> None:
        self._seen: deque[tuple[Point, Point, bool]] = deque(maxlen=_KEPT)

    def lies_flat(self, die: Die, *, is_clear: bool) -> bool:
        """Judge a die, and remember it. It `is_clear` if it has nothing to lean on.

        Any other is in doubt until the slant is known, from one clear die or from a few others.
        """
        lean, flat = die.lean, self._flat_at(die.centre, die.size)
        self._seen.append((die.centre, lean, is_clear))
        if is_clear:
            return min(math.hypot(*lean), math.dist(lean, flat or (0, 0))) <= _COCKED_IN_THE_OPEN
        off = math.dist(lean, flat) if flat else math.inf
        if die.kind is Kind.D6:
            return off <= _COCKED_D6
        return off <= _COCKED and die.waver <= _WAVERING

    def _flat_at(self, centre: Point, width: float) -> Point | None:
        """Give the lean of a flat die at a place, by the least spread that most dice agree with."""
        if len(self._seen) < _LEAST and not any(is_clear for *_, is_clear in self._seen):
            return None
        places, leans, _ = map(np.array, zip(*self._seen, strict=True))
        moved_here = leans + _SPREADS[:, None, None] * (centre - places) / width
        flats = np.median(moved_here, axis=1)
        misfits = np.linalg.norm(moved_here - flats[:, None], axis=2).clip(max=_COCKED)
        x, y = flats[np.argmin(misfits.sum(axis=1) + _SPREADS)].tolist()
        return x, y
