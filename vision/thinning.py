"""Picks the few frames of a live source that a tracker needs, by their thumbnails.

A tracker learns nothing from a table at rest, and little from a hand on its way. It needs two
frames when something has changed and come to rest, and any that it asks for itself.
"""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.feed import STEP_S, Arrival, Feed
from vision.frames import Frame
from vision.opencv import Array, Image
from vision.shots import THUMBNAIL_SCALE
from vision.tracker import Tracker

# Five looks a second, at any usual frame rate. The frame from a step before is still there to be
# decoded, so a move that is over between two looks is told at the second.
_AT_REST_EVERY_S = 0.18
_ASTIR_EVERY_S = STEP_S / 2
# A tracker that asks for another frame this soon is in the middle of something.
_UNDER_WAY_S = 0.2
# After so long a rest with nothing amiss, its routine checks get a frame only this often.
_LONG_REST_S = 2.8
# A shaky stand or a hovering hand's shadow can hide from thumbnails that a piece has come to rest.
# The tracker sees through those, so it is given every frame of a longer stir.
_LONGEST_STIR_S = 1.5
_RESTLESS_EVERY_S = 0.5
# A block has changed when it is off by a share of the picture's brightness, within these levels.
_CHANGE_SHARE, _LEAST_CHANGE, _MOST_CHANGE = 0.1, 4, 12
# The smallest token that can be read covers six blocks. Fewer than half as many are noise.
_LEAST_BLOCKS = 3
# Changes this near to each other, in blocks, are one thing.
_TOUCHING = np.ones((3, 3), np.uint8)


class Thinning:
    """Give it a feed's recent pictures whenever there is a new one.

    It is `resting` while the board is as the tracker last saw it. `looked_at` is the time of the
    last picture that it found whole.
    """

    def __init__(self, tracker: Tracker) -> None:
        self.resting = True
        self.looked_at = self._given_at = self._stirring_since = self._stirred_at = -math.inf
        self._tracker = tracker
        self._frozen = False
        # The thumbnail of what the tracker last saw, and the blocks that were moving as it did.
        self._known: Image = np.empty(0)
        self._unsteady: Array | None = None

    def pick(self, recent: Sequence[Arrival]) -> Iterator[Frame]:
        """Yield the frames that the tracker needs. It must see each before the next is taken."""
        earlier, newest = recent[0], recent[-1]
        since = newest.seconds - self.looked_at
        pause = _AT_REST_EVERY_S if self.resting else _ASTIR_EVERY_S
        if not self.resting and newest.seconds - self._stirring_since > _LONGEST_STIR_S:
            if since >= _RESTLESS_EVERY_S:
                self._look_for_rest(earlier, newest)
            self._stirred_at = newest.seconds
            yield from self._give(newest)
        elif since >= pause or self._is_urgent(newest):
            yield from self._look(earlier, newest)

    def _is_urgent(self, arrival: Arrival) -> bool:
        """Say whether the tracker needs this frame to finish what it has begun."""
        if self._is_long_at_rest(arrival) and not self._tracker.is_busy:
            return False
        return self._tracker.due_at <= min(arrival.seconds, self._given_at + _UNDER_WAY_S)

    def _is_routine(self, arrival: Arrival) -> bool:
        """Say whether the tracker's checks are due. They wait for a stir to end."""
        is_long_at_rest = self._is_long_at_rest(arrival)
        due_at = self._given_at + _LONG_REST_S if is_long_at_rest else self._tracker.due_at
        return self.resting and (arrival.seconds >= due_at or arrival.frozen != self._frozen)

    def _is_long_at_rest(self, arrival: Arrival) -> bool:
        is_all_well = self._tracker.watched is not None and not self._tracker.unused
        return is_all_well and arrival.seconds - self._stirred_at > _LONG_REST_S

    def _look_for_rest(self, earlier: Arrival, newest: Arrival) -> None:
        """Compare with two older pictures, since a flicker may well be the same in one."""
        if (seen := newest.shot.thumbnail) is None:
            return
        if not _is_something(self._differing(seen, self._known)):
            before = earlier.shot.thumbnail
            self.resting = before is not None and not _is_something(self._differing(seen, before))
        self._known, self._unsteady, self.looked_at = seen, None, newest.seconds

    def _look(self, earlier: Arrival, newest: Arrival) -> Iterator[Frame]:
        """Yield the earlier frame if something has come to rest, and the newest if it is wanted."""
        if (seen := newest.shot.thumbnail) is None:
            return
        was_silent = newest.seconds - self.looked_at > Feed.SILENT_AFTER_S
        self.looked_at, moving = newest.seconds, None
        changed = self._differing(seen, self._known)
        if self._unsteady is not None and self._unsteady.shape == changed.shape:
            changed |= self._unsteady
        if self.resting:
            self._stirring_since = newest.seconds
        self.resting = not _is_something(changed)
        if not self.resting:
            moving, self._stirred_at = changed, newest.seconds
            is_of_use = self._given_at <= earlier.seconds <= newest.seconds - STEP_S
            if is_of_use and (before := earlier.shot.thumbnail) is not None:
                moving = self._differing(seen, before)
                self.resting = not _is_something(moving)
                if self.resting or _is_something(changed & ~_joined(moving, changed)):
                    self._known, self._unsteady = before, None
                    yield from self._give(earlier, steady=True)
        if was_silent or self._is_urgent(newest) or self._is_routine(newest):
            self._known, self._unsteady = seen, moving
            yield from self._give(newest)

    def _give(self, arrival: Arrival, steady: bool = False) -> Iterator[Frame]:
        if frame := arrival.frame(steady):
            self._given_at, self._frozen = frame.seconds, frame.frozen
            yield frame

    def _differing(self, thumbnail: Image, other: Image) -> Array:
        """Give the mask of the board's blocks that differ. With no board, any block may."""
        if thumbnail.shape != other.shape:
            return np.ones(thumbnail.shape, bool)
        levels = min(max(_CHANGE_SHARE * cv2.mean(thumbnail)[0], _LEAST_CHANGE), _MOST_CHANGE)
        mask = cv2.absdiff(thumbnail, _lit_like(thumbnail, other)) > int(levels)
        if board := self._tracker.watched:
            left, top, width, height = (length // THUMBNAIL_SCALE for length in board)
            mask[:top] = mask[top + height + 2 :] = False
            mask[:, :left] = mask[:, left + width + 2 :] = False
        return mask


def _lit_like(model: Image, thumbnail: Image) -> Image:
    """Undo a change of exposure, and the bands that a flickering lamp draws across a picture.

    Those lie along the sensor's rows, which are the picture's longer side.
    """
    if thumbnail.shape[0] > thumbnail.shape[1]:
        return _lit_like(model.T, thumbnail.T).T
    gains = np.sort((model[:, ::8] + np.float32(1)) / (thumbnail[:, ::8] + np.float32(1)))
    return cv2.convertScaleAbs(thumbnail * gains[:, gains.shape[1] // 2, None])


def _is_something(blocks: Array) -> bool:
    return bool(np.count_nonzero(blocks) >= _LEAST_BLOCKS)


def _joined(moving: Array, changed: Array) -> Array:
    """Give the mask of all that hangs together with a movement, such as an arm's smooth middle."""
    patches = cv2.dilate((moving | changed).view(np.uint8), _TOUCHING)
    count, labels = cv2.connectedComponents(patches)
    things = labels.astype(np.intp)
    is_moving = np.bincount(things[moving], minlength=count) >= _LEAST_BLOCKS
    return np.asarray(is_moving.take(things))
