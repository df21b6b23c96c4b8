"""The cheapest look at a frame: has anything on the board stirred at all?"""

import math

import cv2
import numpy as np

from vision.opencv import Array, Image, grey

# A faint change can slip past a glance, so no frame stands for others for longer than this.
_TRUSTED_FOR_S = 0.5
_LEAST_PIXELS = 2


class Glance:
    """Compares a scatter of pixels, a few to each token, with the last frame that was news."""

    def __init__(self, pixels: Array) -> None:
        self._pixels = np.ascontiguousarray(pixels)
        self._known = np.zeros(pixels.shape[:2], np.uint8)
        self._known_at = -math.inf
        self._noise = 0

    def is_news(self, image: Image, seconds: float) -> bool:
        seen = grey(cv2.remap(image, self._pixels, None, cv2.INTER_NEAREST))
        stirred = np.count_nonzero(cv2.absdiff(seen, self._known) > self._noise)
        if stirred < _LEAST_PIXELS and seconds - self._known_at < _TRUSTED_FOR_S:
            return False
        self._known, self._known_at = seen, seconds
        self._noise = round(6 + cv2.mean(seen)[0] / 5)
        return True
