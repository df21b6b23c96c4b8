"""OpenCV's process-wide settings, and names for the arrays that it takes."""

import ctypes
import math
import os
import sys
from collections.abc import Sequence
from typing import Any

import cv2
from numpy.typing import NDArray

Image = NDArray[Any]
"""Rows of 8-bit pixels: blue, green and red, or grey."""

Array = NDArray[Any]

Rectangle = Sequence[int]
"""Left, top, width and height, in pixels."""

# Sampling in colour is dear: with this many pixels a sample or fewer, greying them all is cheaper.
_DENSE_SAMPLING = 13

# FFmpeg's complaints can quote a stream's password. OpenCV reads this level only once, when any
# part of the process first opens a video, so it is set on import.
_ffmpeg_level = os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
if sys.platform == "win32":
    # FFmpeg is a plug-in there, with a log of its own and the old C library's environment.
    for _setting in f"OPENCV_FFMPEG_LOGLEVEL={_ffmpeg_level}", "OPENCV_LOG_LEVEL=SILENT":
        ctypes.cdll.msvcrt._putenv(_setting.encode())
_logging: Any = getattr(cv2.utils, "logging", cv2)  # 4.12 has the function at the top
_logging.setLogLevel(0)
# Our pictures are too small to gain from a pool of threads, whose spinning would starve the screen.
cv2.setNumThreads(1)


def shrunk(image: Image, longest_side: int) -> Image:
    """Halve a picture until it fits."""
    while max(image.shape) > longest_side:
        image = cv2.pyrDown(image)
    return image


def grey(image: Image) -> Image:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def grey_at(image: Image, pixels: Array) -> Image:
    """Sample the brightness at rows of points.

    Beyond the picture's edge, it is that of the edge.
    """
    if math.prod(image.shape[:2]) <= _DENSE_SAMPLING * math.prod(pixels.shape[:2]):
        image = grey(image)
    return grey(cv2.remap(image, pixels, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))
