"""OpenCV's process-wide settings, and names for the arrays that it takes."""

import os
from typing import Any

import cv2
from numpy.typing import NDArray

Image = NDArray[Any]
"""Rows of 8-bit pixels: blue, green and red, or grey."""

Array = NDArray[Any]

_FFMPEG_QUIET = "-8"


def tame() -> None:
    """Keep OpenCV and FFmpeg off standard error, and OpenCV on its caller's thread.

    Their complaints can quote a stream's password. Our pictures are too small to gain from a
    pool of threads, whose idle spinning takes the processor from the screen.
    """
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _FFMPEG_QUIET)
    opencv: Any = cv2
    logging = getattr(opencv.utils, "logging", opencv)  # 4.12 has the function at the top
    logging.setLogLevel(0)
    cv2.setNumThreads(1)


def grey(image: Image) -> Image:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
