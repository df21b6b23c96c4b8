"""Finds the small things that are loose on a table: new in the picture, and joined to no arm."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from vision.layout import Point
from vision.opencv import Array, Image, grey

_LONGEST_SIDE = 640
# What has not stirred for so long is part of the table.
_SETTLED_S = 0.6
_CALM_S = 0.3
_REMEMBERED_S, _REMEMBERED_EVERY_S = 1.5, 0.09
# In levels of the channel that differs most. A noisy picture needs a multiple of its noise.
_LEAST_CHANGE, _NOISES = 18, 4
_LEAST_AREA = 12
_LARGEST_SHARE = 0.45  # of the picture's shorter side
_MOST_THINGS = 24
# Where a thing has been taken away, the outline is this much sharper in the table as it was.
_GHOSTLY = 1.5
_CROWDED = 2.5  # in its own areas: so much has changed round a thing, itself included
_JOINING = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Patch:
    """A patch of a frame, in its pixels. `side` is that of a square of the same area."""

    centre: Point
    length: float
    side: float
    is_moving: bool

    def holds(self, point: Point) -> bool:
        return math.dist(point, self.centre) < 0.42 * self.length


@dataclass(frozen=True, eq=False)
class Scene:
    """A reduced frame, and the mask of all that had lain still in it for a while."""

    seconds: float
    picture: Image
    calm: Array


class Foreground:
    """Learns the table from the frames that it is given, and says what is loose on it."""

    def __init__(self, image: Image, seconds: float) -> None:
        self.shape = image.shape
        self.stirred_at = -math.inf
        self._scale = math.ceil(max(image.shape[:2]) / _LONGEST_SIDE)
        self._last = self._reduced(image)
        self._table = self._last.copy()
        self._began, self._level = seconds, float(_LEAST_CHANGE)
        self._moved_at = np.full(self._last.shape[:2], -_SETTLED_S, np.float32)
        self._scenes = deque([Scene(seconds, self._last, self._moved_at < 0)])

    def scene_at(self, seconds: float) -> Scene:
        """Give the scene as it was at a time, or the oldest that is remembered."""
        return next((it for it in reversed(self._scenes) if it.seconds <= seconds), self._scenes[0])

    def is_at_rest(self, seconds: float) -> bool:
        """Say whether all that has stirred is part of the table again."""
        return seconds - self.stirred_at > _SETTLED_S + _CALM_S

    def see(self, image: Image, seconds: float) -> list[Patch]:
        """Take in a frame, and list its loose things. A place that one has left is none."""
        picture, now = self._lit_like_the_table(self._reduced(image)), seconds - self._began
        change = _difference(picture, self._last)
        self._level = max(_LEAST_CHANGE, _NOISES * float(np.median(change[::8, ::8])))
        moving = change > self._level
        if np.count_nonzero(moving) >= _LEAST_AREA:
            self.stirred_at = seconds
        self._moved_at[moving] = now
        new = _difference(picture, self._table) > self._level
        cv2.copyTo(picture, (self._moved_at <= now - _SETTLED_S).view(np.uint8), self._table)
        self._last = picture
        if seconds - self._scenes[-1].seconds >= _REMEMBERED_EVERY_S:
            self._scenes.append(Scene(seconds, picture, self._moved_at <= now - _CALM_S))
        while len(self._scenes) > 1 and self._scenes[1].seconds <= seconds - _REMEMBERED_S:
            self._scenes.popleft()
        loose = []
        for outline in _small_parts(new):
            if _sharpness(self._table, outline) > _GHOSTLY * _sharpness(picture, outline):
                x, y, width, height = cv2.boundingRect(outline)
                box = np.s_[y - 1 : y + height + 1, x - 1 : x + width + 1]
                self._table[box] = picture[box]
            else:
                loose.append(self._patch(outline, moving & new))
        return loose

    def changed_since(self, scene: Scene) -> list[Patch]:
        """List the small places that lay still in a scene, and now show something else."""
        changed = _difference(self._last, scene.picture) > self._level
        patches = (self._patch(it, changed & ~scene.calm) for it in _small_parts(changed))
        return [patch for patch in patches if not patch.is_moving]

    def is_in_the_open(self, patch: Patch) -> bool:
        """Say whether the table round a patch is as it was, with not even a faint hand on it."""
        x, y, side = (length / self._scale for length in (*patch.centre, patch.side))
        around = (cut_out(it, (x, y), 3 * side) for it in (self._last, self._table))
        return bool(np.count_nonzero(_difference(*around) > self._level / 2) < _CROWDED * side**2)

    def is_unchanged(self, patch: Patch, scene: Scene) -> bool:
        """Say whether the place of a patch looks as it did in a scene."""
        x, y, side = (length / self._scale for length in (*patch.centre, patch.length))
        change = _difference(*(cut_out(it, (x, y), side) for it in (self._last, scene.picture)))
        return bool(np.count_nonzero(change > self._level) < change.size / 25)

    def is_bare_around(self, centre: Point, width: float, before: Sequence[Scene]) -> bool:
        """Say whether no rim, piece or print shows round a thing of this width.

        An edge counts if it is there now and was there before, as the thing's own shadow was not.
        """
        x, y, width = (length / self._scale for length in (*centre, width))
        now, *then = (
            _edges(cut_out(picture, (x, y), 2 * width)) > 1.5 * self._level
            for picture in (self._last, *(scene.picture for scene in before))
        )
        away = np.hypot(*(np.indices(now.shape) - len(now) // 2)) / width
        lasting = now & np.any(then, axis=0) & (away > 0.7) & (away < 1)
        return bool(np.count_nonzero(lasting) < width / 2)

    def has_lost_edges(self, way: Sequence[Patch], before: Sequence[Scene]) -> bool:
        """Say whether something with an outline lay still along a way, and no longer shows there.

        Unlike `changed_since`, it is not misled by a shadow, nor by what has landed on the place.
        """
        if not way:
            return False
        along = np.zeros(self._last.shape[:2], np.uint8)
        for patch in way:
            x, y, length = (round(it / self._scale) for it in (*patch.centre, patch.length))
            cv2.circle(along, (x, y), length // 2, 1, -1)
        plain = along.view(bool) & (_edges(self._last) <= self._level)
        lost = (plain & it.calm & (_edges(it.picture) > 2 * self._level) for it in before)
        return bool(max(map(np.count_nonzero, lost)) > way[-1].side / self._scale)

    def picture_of(self, patch: Patch, scene: Scene) -> Image:
        """Give a grey picture of a patch in a scene, at the frame's own scale."""
        x, y = (at / self._scale for at in patch.centre)
        small = grey(cut_out(scene.picture, (x, y), 1.3 * patch.length / self._scale))
        return cv2.resize(small, None, fx=self._scale, fy=self._scale)

    def _patch(self, outline: Array, moving: Array) -> Patch:
        x, y, width, height = cv2.boundingRect(outline)
        area, scale = _area(outline), self._scale
        return Patch(
            centre=((x + width / 2) * scale, (y + height / 2) * scale),
            length=max(width, height) * scale,
            side=math.sqrt(area) * scale,
            is_moving=bool(np.count_nonzero(moving[y : y + height, x : x + width]) > area / 25),
        )

    def _reduced(self, image: Image) -> Image:
        rows, columns = (max(side // self._scale, 1) for side in image.shape[:2])
        whole = image[: rows * self._scale, : columns * self._scale]
        return cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA)

    def _lit_like_the_table(self, picture: Image) -> Image:
        """Undo a change of exposure, such as a hand brings about."""
        some = np.s_[::12, ::12]
        gain = float(np.median((self._table[some] + 1.0) / (picture[some] + 1.0)))
        return picture if abs(gain - 1) < 0.02 else cv2.convertScaleAbs(picture, alpha=gain)


def cut_out(image: Image, centre: Point, side: float) -> Image:
    """Copy a square of a picture. Beyond the picture's edge, it repeats the edge."""
    return cv2.getRectSubPix(image, (round(side) | 1,) * 2, (round(centre[0]), round(centre[1])))


def _difference(picture: Image, other: Image) -> Array:
    """Give each pixel's largest difference in any channel."""
    return reduce(cv2.max, cv2.split(cv2.absdiff(picture, other)))


def _edges(picture: Image) -> Array:
    return _difference(cv2.dilate(picture, _JOINING), cv2.erode(picture, _JOINING))


def _small_parts(mask: Array) -> list[Array]:
    """Outline the largest parts of a mask that are small, and clear of the picture's edge."""
    if np.count_nonzero(mask) < _LEAST_AREA:
        return []
    joined = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _JOINING, iterations=2)
    rows, columns = mask.shape
    parts = []
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        is_inside = 0 < x < columns - width and 0 < y < rows - height
        is_small = max(width, height) <= _LARGEST_SHARE * min(rows, columns)
        if is_inside and is_small and _area(outline) >= _LEAST_AREA:
            parts.append(outline)
    return sorted(parts, key=_area, reverse=True)[:_MOST_THINGS]


def _area(outline: Array) -> float:
    return cv2.contourArea(cv2.convexHull(outline))


def _sharpness(picture: Image, outline: Array) -> float:
    """Measure how much a picture changes across an outline."""
    x, y = outline.reshape(-1, 2).T
    across = cv2.absdiff(picture[y, x - 1], picture[y, x + 1])
    return float(across.mean() + cv2.absdiff(picture[y - 1, x], picture[y + 1, x]).mean())
