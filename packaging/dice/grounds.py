"""Made-up tables, cloths and boards for drawn dice to lie on."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice.solids import Colour
from vision.opencv import Array, Image


def any_colour(rng: Generator, darkest: float = 0, lightest: float = 255) -> Colour:
    """Pick a colour whose strongest channel is within bounds, as often dull as vivid."""
    mix = rng.random(3)
    mix = 1 - (mix - mix.min()) / np.ptp(mix) * rng.random() ** 1.5
    blue, green, red = (mix * rng.uniform(darkest, lightest)).tolist()
    return blue, green, red


def clouds(rng: Generator, side: int, across: int, down: int) -> Array:
    """Make smooth noise, mostly between -1 and 1, with so many bumps each way."""
    bumps = rng.standard_normal((down, across), np.float32) / 2
    return cv2.resize(bumps, (side, side), interpolation=cv2.INTER_CUBIC)


def ground(rng: Generator, side: int) -> Image:
    """Draw a square of some surface."""
    picture: Image = np.full((side, side, 3), any_colour(rng, 10), np.uint8)
    for _ in range(rng.integers(4)):
        cover = _pattern(rng, side).clip(0, 1).astype(np.float32) * rng.uniform(0.1, 1)
        paint = np.full((side, side, 3), any_colour(rng), np.uint8)
        picture = cv2.blendLinear(paint, picture, cover, 1 - cover)
    if rng.random() < 0.4:
        for _ in range(rng.integers(1, 14)):
            _scribble(rng, picture)
    return picture


def _pattern(rng: Generator, side: int) -> Array:
    fine, coarse = int(rng.integers(20, side)), int(rng.integers(2, 14))
    match int(rng.integers(6)):
        case 0:  # wood
            return 0.4 + clouds(rng, side, fine, coarse) / 2
        case 1:  # felt
            return 0.4 + clouds(rng, side, fine, fine) / 2
        case 2:  # speckled stone
            return (clouds(rng, side, fine, fine) - rng.uniform(0.3, 1)) * 5
        case 3:  # blotches
            rough = clouds(rng, side, coarse, coarse) + clouds(rng, side, fine, fine) / 4
            return rough * rng.uniform(0.5, 8)
    y, x = np.indices((side, side), np.float32) + clouds(rng, side, coarse, coarse) * rng.random()
    warp, weft = np.sin(x * rng.uniform(0.1, 1.3)), np.sin(y * rng.uniform(0.1, 1.3))
    weave = [warp * weft, np.maximum(warp, weft), (warp + weft) / 2, warp][rng.integers(4)]
    return np.asarray((weave - rng.uniform(-0.3, 0.8)) * rng.uniform(1, 6))


def _scribble(rng: Generator, picture: Image) -> None:
    x, y = rng.integers(len(picture), size=2).tolist()
    width, height = rng.integers(-60, 60, 2).tolist()
    colour, line = any_colour(rng), int(rng.integers(1, 4))
    match int(rng.integers(5)):
        case 0:
            cv2.line(picture, (x, y), (x + 4 * width, y + 4 * height), colour, line, cv2.LINE_AA)
        case 1:
            cv2.rectangle(picture, (x, y), (x + width, y + height), colour, line if x % 2 else -1)
        case 2:
            cv2.circle(picture, (x, y), abs(width) // 3, colour, line if x % 2 else -1, cv2.LINE_AA)
        case 3:
            text = str(rng.integers(10 ** int(rng.integers(1, 4))))
            cv2.putText(picture, text, (x, y), 0, rng.uniform(0.4, 1.2), colour, line, cv2.LINE_AA)
        case 4:
            corners = rng.integers(-70, 70, (5, 2)) + np.array([x, y])
            cv2.fillPoly(picture, [corners.astype(np.int32)], colour, cv2.LINE_AA)
