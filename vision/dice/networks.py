"""The three networks, and the form of what goes in and comes out. packaging/dice trains them."""

import math
import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.opencv import Array, Image

CELL = 8
"""The finder answers for each square of this many pixels."""
FINDER_SIZE = 20
"""The finder knows dice from two thirds of this many pixels across to one and a half times it."""
CROP = 40
"""The side of the namer's pictures."""
NAMER_SIZE = 44
"""How many pixels across a die is in them."""
TOP = 24
"""The side of the speller's pictures, which show the top of a ten-sided die."""
SPELLER_SIZE = 46
"""How many pixels across the whole die would be in them."""

_one_at_a_time = threading.Lock()


def find(picture: Image) -> Array:
    """Give four maps: the log odds of a die's centre, its x and y in cells, and its log size."""
    return np.asarray(_run("finder", for_finder(picture)[None])[0])


def name(crops: list[Image]) -> Array:
    """Give a row for each crop.

    It has the logits of `FACES` and of no die, then the centre's x and y in quarters of the die,
    its log size, the x and y of its lean, and those of the way that a ten-sided die's top points.
    """
    return _run("namer", for_namer(np.stack(crops)))


def spell(tops: list[Image]) -> Array:
    """Give the logits of `NUMERALS` for each top, which must point up the picture."""
    return _run("speller", for_namer(np.stack(tops)))


def for_finder(picture: Image) -> Array:
    """Even out a picture's brightness and contrast from place to place, and put channels first."""
    values = picture.astype(np.float32)
    values -= cv2.blur(values, (31, 31))
    spread = np.sqrt(abs(cv2.blur(cv2.transform(values * values, np.ones((1, 3)) / 3), (31, 31))))
    return np.asarray(values.transpose(2, 0, 1) / (spread + 6))


def for_namer(crops: Array) -> Array:
    """Even out crops by the brightness and contrast of their middles, and put channels first."""
    values = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    rim = crops.shape[1] // 5
    middles = values[..., rim:-rim, rim:-rim]
    values -= middles.mean(axis=(2, 3), keepdims=True)
    values /= np.sqrt((middles * middles).mean(axis=(1, 2, 3), keepdims=True)) + 3
    return values


def turning(radians: float) -> Array:
    cos, sin = math.cos(radians), math.sin(radians)
    return np.array([[cos, -sin], [sin, cos]])


def top_of(centre: Array, size: float, lean: Array) -> Array:
    """Give the middle of a ten-sided die's top, which is a little over a third of its size up."""
    return centre + lean * size * 0.36


def righting(up: Array) -> float:
    """Give the turn, in radians, that makes a direction point up the picture."""
    return -math.pi / 2 - math.atan2(up[1], up[0])


def cut(picture: Image, centre: Array, change: Array, side: int) -> Image:
    """Cut out a square about a point, turned and scaled by a 2 x 2 matrix."""
    matrix = np.column_stack([change, (side - 1) / 2 - change @ centre])
    return cv2.warpAffine(picture, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)


def _run(network: str, batch: Array) -> Array:
    with _one_at_a_time:
        net = _loaded(network)
        net.setInput(np.ascontiguousarray(batch, np.float32))
        return np.array(net.forward(), np.float32)


@cache
def _loaded(network: str) -> cv2.dnn.Net:
    # By its bytes, as OpenCV cannot open every path on Windows.
    weights = np.fromfile(Path(__file__).with_name(f"{network}.onnx"), np.uint8)
    return cv2.dnn.readNetFromONNX(weights)
