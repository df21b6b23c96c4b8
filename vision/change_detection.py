"""A thumbnail of the board from above: what has changed, what is moving, and where hands are.

The thumbnail is in the board's own coordinates, so what it remembers outlives a bump.
"""

import math
from functools import cache

import cv2
import numpy as np

from vision.camera_model import Box, CameraModel, lattice
from vision.finding import extent
from vision.layout import Layout
from vision.motion_check import MotionCheck
from vision.opencv import Array, Image, grey

STILL_FOR_S = 0.06
# Something warm that lies dead still for this long is a card or a pool of lamplight.
HAND_RESTS_S = 6.0

_CELLS_A_TOKEN = 4
_MOST_CELLS_A_SIDE = 320
# Brightness is kept as a logarithm, this many levels to a factor of e, so that light only adds.
_LEVELS = 64
# Noise changes lone cells, so each of these is so many levels in so many cells of a token's square.
# A marker's black and white can all but cancel in a cell, so it takes little to count as a change.
_MOVEMENT = 14, 4
_CHANGE = 9, 6
# Haze takes contrast from the anchors as from the tokens, and less then counts as a change.
_CONTRAST_A_LEVEL, _LEAST_CHANGE = 8, 5
_TREMOR_PARTS = 3
# What it costs to begin searching a box, in cells searched.
_BOX_COST = 400
_WARMER_THAN_PAPER = 7
_WARMTH_CHANGE = 5
_SMALLEST_HAND_MM2 = 1200
_FINGER_GAP_CELLS = 6
_BACKGROUND_FOLLOWS_S = 3.0


class ChangeDetector:
    """Finds where the board has changed, where it is moving, and where hands are.

    Masks are arrays of booleans, with one for each cell of the thumbnail.

    `box` is the part of the plane that it covers, and `light` its mean brightness. `in_picture`
    is the rectangle of a frame that shows that part.
    """

    def __init__(self, layout: Layout, view: CameraModel, image: Image, seconds: float) -> None:
        self.box = self._low, high = extent(layout, view)
        sizes = [token.size_mm for token in layout.tokens] or [layout.anchors[0].size_mm]
        self._pitch = max(min(sizes) / _CELLS_A_TOKEN, max(high - self._low) / _MOST_CELLS_A_SIDE)
        self._columns, self._rows = np.ceil((high - self._low) / self._pitch).astype(int).tolist()
        self._token_radius = math.ceil(max(sizes) / 2 / self._pitch)
        self._smallest_hand = max(_SMALLEST_HAND_MM2, 3 * max(sizes) ** 2) / self._pitch**2
        # A few cells of each anchor and its white margin, a row for each.
        spread = lattice(np.full(2, -0.6), 0.15, 9, 9).reshape(-1, 2)
        anchors = np.array([it.centre_mm + spread * it.size_mm for it in layout.anchors])
        self._anchors = np.ravel_multi_index(self.cells_of(anchors), self.shape).T

        self._aim(view)
        self._seconds = self._background_at = seconds
        self._take(image)
        brightest = cv2.blur(grey(self._colour), (2, 2)).take(self._anchors).argmax(axis=1)
        self._paper = self._anchors[np.arange(len(brightest)), brightest]
        self._examined = self._detail.copy()
        self._settled = self._detail.copy()
        self._changed = np.zeros(self.shape, bool)
        self._moved_at = np.full(self._detail.shape, -math.inf)
        self._last_moved_at = -math.inf
        self._hand_since = np.full(self.shape, math.inf)
        self._background = self._warmth()
        self._hands: Array | None = None
        self._reach: Array | None = None
        self._calm: Array | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return self._rows, self._columns

    def covers(self, box: Box) -> bool:
        """Say whether a part of the plane lies within this one, or all but."""
        slack = 2 * self._token_radius * self._pitch
        return bool((box[0] > self.box[0] - slack).all() and (box[1] < self.box[1] + slack).all())

    def follow(self, view: CameraModel, image: Image) -> None:
        """Take the same frame again through a new view, which is not a movement."""
        self._aim(view)
        self._take(image)
        self._compare()

    def watch(self, image: Image, seconds: float) -> bool:
        """Take in a frame, and say whether it was any news."""
        self._seconds, self._calm = seconds, None
        if not self._motion_check.is_news(image, seconds):
            return False
        before = self._detail
        self._take(image)
        movement = cv2.absdiff(self._detail, before) - self._tremor(before)
        if (moved := _crowded(movement, *_MOVEMENT)).any():
            self._moved_at[moved] = self._last_moved_at = seconds
        self._compare()
        return True

    def take_as_still(self) -> None:
        """Count all movement as over, as it is when the last frame is known to be steady."""
        over_at = self._seconds - STILL_FOR_S
        np.minimum(self._moved_at, over_at, out=self._moved_at)
        self._last_moved_at, self._calm = min(self._last_moved_at, over_at), None

    def still(self) -> bool:
        """Say whether all has come to rest, so that the masks stay as they are until news comes."""
        return self._last_moved_at <= self._seconds - STILL_FOR_S

    def changed(self) -> Array:
        """Return the mask of cells that differ from when they were last examined."""
        return self._changed

    def examined(self, cells: Array) -> None:
        self._examined[cells] = self._detail[cells]
        self._changed = self._changed & ~cells

    def settle(self) -> Array:
        """Return the mask of cells that are calm, and differ from when this was last called.

        A passing arm leaves nothing.
        """
        cells = self._differing(self._settled)
        if cells.any():
            cells &= self.calm()
            np.copyto(self._settled, self._detail, where=self.widened(cells) & self.calm())
        return cells

    def calm(self) -> Array:
        """Return the mask of cells where a token would be at rest, with no hand on it."""
        if self._calm is None:
            self._calm = ~self.within_reach()
            if not self.still():
                self._calm &= ~self.widened(self._moved_at > self._seconds - STILL_FOR_S)
        return self._calm

    def within_reach(self) -> Array:
        """Return the mask of cells where a token would be touched by a hand."""
        if self._reach is None:
            self._reach = self.widened(self.hands(), 2)
        return self._reach

    def hands(self) -> Array:
        """Return the mask of hands: large patches that have newly turned the colour of skin.

        Skin of every tone is redder than paper. A shadow only darkens, and so holds nothing up.
        """
        if self._hands is None:
            warmth = self._warmth()
            new = cv2.absdiff(warmth, self._background) > _WARMTH_CHANGE
            skin = new & (warmth > _WARMER_THAN_PAPER)
            # Where the board is itself the colour of skin, fingers seem cut off from their hand.
            hands = skin & self.widened(self._large(skin), _FINGER_GAP_CELLS)
            self._learn_background(warmth, hands)
            self._hand_since[~hands] = math.inf
            np.minimum(self._hand_since, self._seconds, out=self._hand_since, where=hands)
            self._hands = self._without_motionless(warmth, hands) if hands.any() else hands
        return self._hands

    def widened(self, cells: Array, more: int = 0) -> Array:
        """Grow a mask by half a token, and so many cells more."""
        return cv2.dilate(cells.view(np.uint8), _block(self._token_radius + more)).view(bool)

    def boxes(self, cells: Array) -> list[Box]:
        """Put a box round each patch of a mask, or one round them all if that is less work."""
        mask = cells.view(np.uint8)
        outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        each, whole = [cv2.boundingRect(outline) for outline in outlines], [cv2.boundingRect(mask)]
        cheaper = min(each, whole, key=lambda rects: sum(w * h + _BOX_COST for *_, w, h in rects))
        corners = self._low + self._pitch * np.reshape(cheaper, (-1, 2, 2)).cumsum(axis=1)
        return [(low, high) for low, high in corners]

    def cells_of(self, plane: Array) -> tuple[Array, Array]:
        """Convert points of the plane to an index into a mask."""
        x, y = np.maximum((plane - self._low) // self._pitch, 0).astype(int).T
        return np.minimum(y, self._rows - 1), np.minimum(x, self._columns - 1)

    def cell_of(self, point: Array) -> tuple[int, int]:
        """Convert one point of the plane to an index into a mask."""
        x, y = (int(max(along // self._pitch, 0)) for along in (point - self._low).tolist())
        return min(y, self._rows - 1), min(x, self._columns - 1)

    def _aim(self, view: CameraModel) -> None:
        """Choose the pixels of a frame that the thumbnail is made from.

        There are four for each cell: enough to calm noise, and far fewer than a frame's.
        """
        fine = self._pitch / 2
        points = lattice(self._low + fine / 2, fine, 2 * self._columns, 2 * self._rows)
        self._pixels = np.rint(view.to_pixels(points)).clip(-1, 32000).astype(np.int16)
        self.in_picture = cv2.boundingRect(self._pixels.reshape(-1, 2).clip(0).astype(np.int32))
        self._motion_check = MotionCheck(self._pixels[::3, ::3])

    def _compare(self) -> None:
        self._changed = self._differing(self._examined)
        self._hands = self._reach = self._calm = None

    def _differing(self, before: Array) -> Array:
        return _crowded(cv2.absdiff(self._detail, before), *self._change)

    def _take(self, image: Image) -> None:
        fine = cv2.remap(image, self._pixels, None, cv2.INTER_NEAREST)
        self._colour = cv2.resize(fine, (self._columns, self._rows), interpolation=cv2.INTER_AREA)
        brightness = grey(self._colour)
        self.light = max(cv2.mean(brightness)[0], 1)
        self._log = _logarithms(round(self.light))
        levels = cv2.LUT(brightness, self._log)
        self._detail = levels - cv2.blur(levels, (5, 5))
        anchors = self._detail.take(self._anchors)
        contrast = max((anchors.max(axis=1) - anchors.min(axis=1)).tolist())
        self._change = (
            min(max(contrast // _CONTRAST_A_LEVEL, _LEAST_CHANGE), _CHANGE[0]),
            _CHANGE[1],
        )

    def _tremor(self, before: Array) -> Array:
        """Estimate what camera shake can do to a cell: a share of the lasting contrast round it."""
        lasting = np.minimum(np.abs(self._detail), np.abs(before))
        return np.asarray(cv2.dilate(lasting, _block(1)) // _TREMOR_PARTS)

    def _warmth(self) -> Array:
        """Measure how much redder than the anchors' paper each cell is, under any lamp."""
        if self._colour.ndim == 2:
            return np.zeros(self.shape, np.float32)
        blue, green, red = cv2.split(cv2.LUT(self._colour, self._log))
        warmth = cv2.blur((2 * red - green - blue).astype(np.float32), (2, 2)) / 2
        paper = np.sort(warmth.take(self._paper))
        return np.asarray(warmth - paper[(len(paper) - 1) // 2])

    def _large(self, cells: Array) -> Array:
        large = np.zeros(self.shape, np.uint8)
        outlines, _ = cv2.findContours(
            cells.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        for outline in outlines:
            if len(outline) > 3 and cv2.contourArea(outline) >= self._smallest_hand:
                cv2.drawContours(large, [outline], 0, (1,), cv2.FILLED)
        return large.view(bool)

    def _learn_background(self, warmth: Array, hands: Array) -> None:
        share = min((self._seconds - self._background_at) / _BACKGROUND_FOLLOWS_S, 0.2)
        self._background_at = self._seconds
        if not hands.any():  # a sleeve is no hand, and must not be taken for the board
            cv2.accumulateWeighted(warmth, self._background, share)

    def _without_motionless(self, warmth: Array, hands: Array) -> Array:
        """Drop from the hands whatever has long lain dead still, and add it to the background.

        A smooth hand can come over bare paper without seeming to move, so its age counts too.
        """
        long_ago = self._seconds - HAND_RESTS_S
        stirring = self.widened(self._moved_at > long_ago, _FINGER_GAP_CELLS)
        motionless = (self._hand_since <= long_ago) & ~stirring
        np.copyto(self._background, warmth, where=motionless)
        return np.asarray(hands & ~motionless)


@cache
def _block(radius: int) -> Array:
    return np.ones((2 * radius + 1,) * 2, np.uint8)


@cache
def _logarithms(light: int) -> Array:
    """Make a table of each brightness's level, above a floor that discounts noise in the dark."""
    floor = 6 + light / 4
    return np.asarray(_LEVELS * np.log1p(np.arange(256) / floor), np.int16)


def _crowded(differences: Array, levels: int, least_cells: int) -> Array:
    """Find the cells that differ by more than `levels`, where enough of their neighbours do too."""
    cells = differences > levels
    if np.count_nonzero(cells) < least_cells:
        return np.zeros(cells.shape, bool)
    crowd = cv2.boxFilter(cells.view(np.uint8), -1, (_CELLS_A_TOKEN + 1,) * 2, normalize=False)
    return np.asarray(cells & (crowd >= least_cells))
