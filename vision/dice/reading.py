"""Reads the dice in a picture."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.dice import networks
from vision.dice.finding import Spot, find_spots
from vision.dice.kinds import FACES, NUMERALS, Kind
from vision.dice.networks import CROP, NAMER_SIZE, SPELLER_SIZE, TOP, cut, righting, turning
from vision.opencv import Array, Image

SMALLEST_PX = 28
"""A die that is fewer pixels across is never read for certain."""
MOST_DICE = 60
"""No more places than this are looked at in one picture."""
CERTAIN = {Kind.D6: 0.8, Kind.D10: 0.8, Kind.TENS: 0.9}
"""The least tenth at which under 1 drawn die in 200 is misread: see packaging/dice/measure.py."""
LIKELY = 0.5

_GLANCE, _STARE = 3, 12
_WORTH_A_LOOK = 0.2
_SQUINTS = [(turn, zoom) for turn in (-0.12, 0, 0.12) for zoom in (0.93, 1.07)]
# Powers of each network's chances. They add up to 1, so that two alike are no surer than one.
_SPELLERS_SAY, _NAMERS_SAY = 0.7, 0.3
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
    """What the networks make of a spot, over several turns of it."""

    spot: Spot
    chances: Array
    """Of each of `FACES`. What is short of 1 is the chance of something else."""
    lean: Array
    waver: float
    up: Array
    """The way that a ten-sided die's top points."""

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
        if glance.chances.sum() > _WORTH_A_LOOK:
            stare = _look(picture, _look(picture, glance.spot, _GLANCE).spot, _STARE)
            found.append(_spelt(picture, stare))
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
    patch, centre, size = _patch(picture, spot)
    rows = networks.name([cut(patch, centre, turn * NAMER_SIZE / size, CROP) for turn in turns])
    logits, poses = np.split(rows, [len(FACES) + 1], axis=1)
    offsets, leans, ups = (np.einsum("ti,tij->tj", poses[:, i : i + 2], turns) for i in (0, 3, 5))
    offset, lean = offsets.mean(axis=0), leans.mean(axis=0)
    waver = float(np.linalg.norm(leans - lean, axis=1).mean())
    better = Spot(spot.centre + offset * spot.size / 4, spot.size * math.exp(poses[:, 2].mean()))
    return Opinion(better, _mean_chances(logits)[:-1], lean, waver, ups.mean(axis=0))


def _spelt(picture: Image, opinion: Opinion) -> Opinion:
    """Weigh a ten-sided die's numerals anew, by what the speller makes of its top set upright."""
    others, numerals = np.split(opinion.chances, [-len(NUMERALS)])
    if numerals.sum() < _WORTH_A_LOOK:
        return opinion
    patch, centre, size = _patch(picture, opinion.spot)
    top, upright = networks.top_of(centre, size, opinion.lean), righting(opinion.up)
    changes = [turning(upright + turn) * zoom * SPELLER_SIZE / size for turn, zoom in _SQUINTS]
    spelt = _mean_chances(networks.spell([cut(patch, top, it, TOP) for it in changes]))
    weights = spelt**_SPELLERS_SAY * numerals**_NAMERS_SAY
    return replace(opinion, chances=np.append(others, weights / weights.sum() * numerals.sum()))


def _mean_chances(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray((odds / odds.sum(axis=1, keepdims=True)).mean(axis=0))


def _patch(picture: Image, spot: Spot) -> tuple[Image, Array, float]:
    """Shrink a spot's surroundings smoothly. Give them, and its centre and size there."""
    last = np.array(picture.shape[1::-1]) - 1
    left, top = np.clip(spot.centre - spot.size, 0, last).astype(int)
    right, bottom = np.clip(spot.centre + spot.size, 0, last).astype(int) + 1
    patch, scale = picture[top:bottom, left:right], min(1, 1.25 * NAMER_SIZE / spot.size)
    if min(patch.shape[:2]) * scale >= 1:
        patch = cv2.resize(patch, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    centre = (spot.centre - (left, top) + 0.5) * scale - 0.5
    return patch, centre, spot.size * scale


def _as_die(opinion: Opinion) -> Die:
    kind, face = FACES[int(opinion.chances.argmax())]
    spot, size = opinion.spot, float(opinion.spot.size)
    is_certain = opinion.sureness >= CERTAIN[kind] and size >= SMALLEST_PX
    (x, y), (lean_x, lean_y) = spot.centre.tolist(), opinion.lean.tolist()
    return Die(kind, face, (x, y), size, (lean_x, lean_y), is_certain, opinion.waver)
