"""Reads the dice in a picture."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import networks
from vision.dice.finding import Spot, find_spots
from vision.dice.kinds import FACES, Kind
from vision.dice.networks import CROP, NAMER_SIZE, cut, turning
from vision.opencv import Array, Image

SMALLEST_PX = 28
"""A die that is fewer pixels across is never read for certain."""
MOST_DICE = 60
"""No more places than this are looked at in one picture."""
CERTAIN = 0.8
"""The least tenth at which under 1 drawn die in 200 is misread: see packaging/dice/measure.py."""
LIKELY = 0.5

_GLANCE, _STARE = 3, 12
_WIDEST_SEARCH_PX = 2000


@dataclass(frozen=True)
class Die:
    kind: Kind
    face: int
    centre: tuple[float, float]
    size: float
    """Pixels across."""
    lean: tuple[float, float]
    """Which way the top faces in the picture. Its length is roughly the sine of the tilt."""
    is_certain: bool
    """If not, the face is only likely: fit to offer, but not to enter."""
    waver: float = 0
    """How far the turns of it differ about its lean, as they do of a die between two faces."""


@dataclass(frozen=True)
class Opinion:
    """What the namer makes of a spot, over several turns of it."""

    spot: Spot
    chances: Array
    """Of each of `FACES`. What is short of 1 is the chance of something else."""
    lean: Array
    waver: float

    @property
    def sureness(self) -> float:
        return float(self.chances.max())


def read_dice(picture: Image, sizes: tuple[float, float] | None = None) -> list[Die]:
    """Read the dice in a picture, from the top down.

    It is quicker if told the least and the most pixels across that they may be.
    """
    dice = [_as_die(it) for it in opinions(picture, sizes) if it.sureness >= LIKELY]
    return sorted(dice, key=lambda die: die.centre[::-1])


def opinions(picture: Image, sizes: tuple[float, float] | None = None) -> list[Opinion]:
    """Give an opinion of each thing that is probably a die, however unsure its face."""
    if picture.ndim == 2:
        picture = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    height, width = picture.shape[:2]
    least = SMALLEST_PX * max(1, math.sqrt(height * width) / _WIDEST_SEARCH_PX)
    smallest, largest = sizes or (least, max(least, min(height, width)))
    found = []
    for spot in find_spots(picture, smallest, largest)[:MOST_DICE]:
        glance = _look(picture, spot, _GLANCE)
        if glance.chances.sum() > 0.2:
            found.append(_look(picture, _look(picture, glance.spot, _GLANCE).spot, _STARE))
    kept: list[Opinion] = []
    for it in sorted(found, key=_claim, reverse=True):
        if it.chances.sum() >= LIKELY and not any(it.spot.overlaps(other.spot) for other in kept):
            kept.append(it)
    return kept


def _claim(opinion: Opinion) -> float:
    """Rank rivals for a place by how like a die they are, and near equals by their size."""
    return float(opinion.chances.sum()) + 0.02 * math.log(opinion.spot.size)


def _look(picture: Image, spot: Spot, count: int) -> Opinion:
    turns = [turning(math.tau * step / count) for step in range(count)]
    patch, centre, scale = _patch(picture, spot)
    rows = networks.name([cut(patch, centre, turn * scale, CROP) for turn in turns])
    logits, poses = np.split(rows, [len(FACES) + 1], axis=1)
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    offsets, leans = (np.einsum("ti,tij->tj", poses[:, at : at + 2], turns) for at in (0, 3))
    offset, lean = offsets.mean(axis=0), leans.mean(axis=0)
    waver = float(np.linalg.norm(leans - lean, axis=1).mean())
    better = Spot(spot.centre + offset * spot.size / 4, spot.size * math.exp(poses[:, 2].mean()))
    return Opinion(better, chances.mean(axis=0)[:-1], lean, waver)


def _patch(picture: Image, spot: Spot) -> tuple[Image, Array, float]:
    """Shrink a spot's surroundings smoothly. Give them, its centre there, and the scale left."""
    last = np.array(picture.shape[1::-1]) - 1
    left, top = np.clip(spot.centre - spot.size, 0, last).astype(int)
    right, bottom = np.clip(spot.centre + spot.size, 0, last).astype(int) + 1
    patch, scale = picture[top:bottom, left:right], min(1, 1.25 * NAMER_SIZE / spot.size)
    if min(patch.shape[:2]) * scale >= 1:
        patch = cv2.resize(patch, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    centre = (spot.centre - (left, top) + 0.5) * scale - 0.5
    return patch, centre, NAMER_SIZE / spot.size / scale


def _as_die(opinion: Opinion) -> Die:
    kind, face = FACES[int(opinion.chances.argmax())]
    spot, size = opinion.spot, float(opinion.spot.size)
    is_certain = opinion.sureness >= CERTAIN and size >= SMALLEST_PX
    (x, y), (lean_x, lean_y) = spot.centre.tolist(), opinion.lean.tolist()
    return Die(kind, face, (x, y), size, (lean_x, lean_y), is_certain, opinion.waver)
