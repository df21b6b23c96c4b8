"""Keeps a lookout for rolls while a die is wanted, and decodes no more than that needs."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice.leans import Leans
from vision.dice.rolls import Roll, Wanted
from vision.dice.throws import Throws
from vision.feed import STEP_S, Arrival
from vision.frames import Frame
from vision.motion_check import MotionCheck
from vision.opencv import Image

# The smallest die that can be read covers nine blocks of a thumbnail.
_LEAST_BLOCKS, _LEAST_CHANGE = 3, 12
_PIXELS_APART = 8


class Lookout:
    """Give `see` a film's every frame, or `look` a feed's recent pictures at each new one.

    It does nothing with them while no die is wanted. It is `resting` while nothing stirs.
    Its `leans` outlast every wish.
    """

    def __init__(self) -> None:
        self.resting = True
        self._wanted: Wanted | None = None
        self._throws: Throws | None = None
        self.leans = Leans()
        self._motion = MotionCheck(np.empty(0))
        self._looked_at = -math.inf
        self._known: Image = np.empty(0)

    def want(self, wanted: Wanted | None) -> None:
        """Say what is wanted from now on. All is forgotten unless it is the same kind of die."""
        if not (wanted and self._wanted and wanted.sides == self._wanted.sides):
            self._throws, self.resting = None, True
        self._wanted = wanted

    def see(self, frame: Frame) -> list[Roll]:
        """Take in a frame, and give the roll that it completes, if any."""
        if self._wanted is None:
            return []
        if self._throws is None or not self._throws.fits(frame):
            self._throws = Throws(frame, self.leans)
            self._motion = MotionCheck(_scatter(frame.image))
        elif self._motion.is_news(frame.image, frame.seconds) or not self.resting:
            roll = self._throws.see(frame, self._wanted)
            self.resting = self._throws.is_at_rest(frame.seconds)
            return [roll] if roll else []
        return []

    def look(self, recent: Sequence[Arrival]) -> list[Roll]:
        """Decode the pictures that are new, if something stirs, and give the rolls in them."""
        if self._wanted is None:
            return []
        if self._throws is None:
            recent = recent[-1:]
        elif self.resting and not self._stirs(recent[-1]):
            return []
        rolls = []
        for arrival in recent:
            if arrival.seconds > self._looked_at and (frame := arrival.frame()):
                self._looked_at = arrival.seconds
                rolls += self.see(frame)
        if self.resting and (thumbnail := recent[-1].shot.thumbnail) is not None:
            self._known = thumbnail
        return rolls

    def _stirs(self, arrival: Arrival) -> bool:
        """Say whether a thumbnail differs from the last one at rest. It looks once a step."""
        if arrival.seconds - self._looked_at < STEP_S or (seen := arrival.shot.thumbnail) is None:
            return False
        if seen.shape != self._known.shape:
            return True
        if np.count_nonzero(cv2.absdiff(seen, self._known) > _LEAST_CHANGE) >= _LEAST_BLOCKS:
            return True
        self._looked_at = arrival.seconds
        return False


def _scatter(image: Image) -> Image:
    """List pixels all over a picture, several to the smallest die."""
    return np.dstack(np.meshgrid(*(range(0, side, _PIXELS_APART) for side in image.shape[1::-1])))
