"""Follows loose things from frame to frame, and says whether one moved as a thrown die does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import cv2
import numpy as np

from vision.dice.foreground import Foreground, Patch, Scene, cut_out
from vision.dice.rolls import Wanted
from vision.frames import Frame
from vision.layout import Point
from vision.opencv import Image, grey

# A die can hang on an edge for a moment, so it has to be still for this long.
_REST_S = 0.19
_LOST_S = 0.25
_MOST_SIDES_A_SECOND = 75
_MOST_GLIMPSES = 90
# A thrown die is seen on the move, clear of the hand, so often and over so many of its own widths.
_LEAST_GLIMPSES, _LEAST_WAY = 3, 1.5
# The lengths of a patch that is a die, in its widths. A shadow, blur or a second die adds to it.
_SHORTEST, _LONGEST = 0.6, 3.2
_LIKE = 1.4  # how much larger one die may look than another
_JOINED = 1.25  # two dice have 1.41 times the side of one
# A die that slides shows the same face all the way, however it turns.
_SAME_FACE = 0.9
_FACE_PIXELS, _FACE_SHARE, _TURNS = 14, 0.62, 30


@dataclass(frozen=True, eq=False)
class Glimpse:
    """A loose thing in one frame, with a grey picture of it."""

    seconds: float
    patch: Patch
    picture: Image
    is_in_the_open: bool

    @classmethod
    def of(cls, patch: Patch, frame: Frame, foreground: Foreground) -> "Glimpse":
        picture = grey(cut_out(frame.image, patch.centre, 1.3 * patch.length))
        return cls(frame.seconds, patch, picture, foreground.is_in_the_open(patch))


@dataclass(eq=False)
class Flight:
    """One loose thing's way, with what was wanted as it began and two scenes from before."""

    wanted: Wanted
    just_before: Scene
    well_before: Scene
    glimpses: list[Glimpse]
    shared: Sequence[Glimpse] = ()
    """The part of its way on which it was one patch with another thing."""
    began: float = field(init=False)
    seen_at: float = field(init=False)

    def __post_init__(self) -> None:
        self.began, self.seen_at = self.glimpses[0].seconds, self.last.seconds

    @property
    def last(self) -> Glimpse:
        """The last glimpse in which it had moved."""
        return self.glimpses[-1]

    @property
    def before(self) -> tuple[Scene, Scene]:
        return self.just_before, self.well_before

    @property
    def is_at_rest(self) -> bool:
        return self.seen_at - self.last.seconds >= _REST_S

    @property
    def has_travelled(self) -> bool:
        return _way(self.glimpses) >= self.last.patch.side / 2

    @property
    def may_be_a_throw(self) -> bool:
        """Whether it is worth reading, before a die's own width is known."""
        return len(self.glimpses) >= _LEAST_GLIMPSES and _way(self.glimpses) >= self.last.patch.side

    def is_lost(self, seconds: float) -> bool:
        return seconds - self.seen_at > _LOST_S

    def misfit(self, patch: Patch, seconds: float) -> float:
        """Say how unlikely a patch is to be this thing. It is infinite if it cannot be."""
        known = self.last.patch
        sides = math.dist(known.centre, patch.centre) / max(known.side, patch.side)
        is_under_way = patch.is_moving and self.seen_at == self.last.seconds
        reach = _MOST_SIDES_A_SECOND * min(seconds - self.seen_at, 0.1) if is_under_way else 1
        growth = abs(math.log2(patch.side / known.side))
        return sides + 3 * growth if sides <= reach and growth <= 1 else math.inf

    def go_on(self, glimpse: Glimpse) -> None:
        self.seen_at = glimpse.seconds
        if glimpse.patch.is_moving:
            self.glimpses = [*self.glimpses[-_MOST_GLIMPSES:], glimpse]

    def lies_within(self, patch: Patch) -> bool:
        """Say whether it is part of a larger patch, as when a shadow joins it to another die."""
        own = self.last.patch
        return patch.holds(own.centre) and patch.side > _JOINED * own.side

    def parts_from(self, glimpse: Glimpse) -> bool:
        """Say whether a new thing is this one's like, and was one patch with it a frame ago."""
        if len(self.glimpses) < 2 or self.last.seconds != glimpse.seconds:
            return False
        both, one, other = self.glimpses[-2].patch, self.last.patch, glimpse.patch
        return math.dist(one.centre, other.centre) < 1.2 * both.length and max(
            one.side, other.side
        ) < min(both.side, _LIKE * one.side, _LIKE * other.side)

    def fork(self, glimpse: Glimpse) -> "Flight":
        """Give the flight of a thing that has come this way until now."""
        self.shared = self.glimpses[:-1]
        return replace(self, glimpses=[*self.shared, glimpse])

    def went_far(self, width: float) -> bool:
        """Say whether a die of this width went far by itself, as a nudged one does not."""
        free = self._of_a_die(width)
        return len(free) >= _LEAST_GLIMPSES and _way(free) >= _LEAST_WAY * width

    def tumbled(self, face: "Face") -> bool:
        """Say whether a die that now shows this face showed others on its way.

        Against wood of its own colour a hand falls to pieces, and a die that it holds seems loose.
        """
        free = (it for it in self._of_a_die(face.width) if it.is_in_the_open)
        others = (it for it in free if not face.is_in(it.picture))
        return len(list(islice(others, 2))) == 2

    def passed(self, point: Point, within: float) -> bool:
        return any(math.dist(each.patch.centre, point) <= within for each in self.glimpses)

    def _of_a_die(self, width: float) -> list[Glimpse]:
        return [it for it in self.glimpses if _SHORTEST <= it.patch.length / width <= _LONGEST]


class Face:
    """The top of a die that lies in a frame, to be known again however it is turned."""

    def __init__(self, image: Image, centre: Point, width: float) -> None:
        self.width, self._zoom = width, _FACE_PIXELS / (_FACE_SHARE * width)
        die = _zoomed(grey(cut_out(image, centre, 1.5 * width)), self._zoom)
        self._turned = [_middle(die, 360 * turn / _TURNS) for turn in range(_TURNS)]

    def is_in(self, picture: Image, likeness: float = _SAME_FACE) -> bool:
        seen = _zoomed(picture, self._zoom)
        fits = (cv2.matchTemplate(seen, face, cv2.TM_CCOEFF_NORMED) for face in self._turned)
        return any(fit.max() >= likeness for fit in fits)


def _way(glimpses: list[Glimpse]) -> float:
    """Measure how far from its end a way has been."""
    return max(math.dist(each.patch.centre, glimpses[-1].patch.centre) for each in glimpses)


def _zoomed(picture: Image, zoom: float) -> Image:
    side = max(round(len(picture) * zoom), _FACE_PIXELS)
    reduced = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(reduced, (0, 0), 0.7)


def _middle(picture: Image, degrees: float) -> Image:
    """Give the middle of a square picture, turned."""
    middle = (len(picture) - 1) / 2
    turn = np.asarray(cv2.getRotationMatrix2D((middle, middle), degrees, 1), float)
    turn[:, 2] -= middle - (_FACE_PIXELS - 1) / 2
    return cv2.warpAffine(picture, turn, (_FACE_PIXELS, _FACE_PIXELS))
