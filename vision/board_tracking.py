"""Keeping hold of the board from frame to frame, through hands and bumps."""

import math

import cv2
import numpy as np

from vision.anchors import Search, UnusedAnchor, find_board, grow_board, look_at, read_anchors
from vision.camera_model import CameraModel, size_of
from vision.layout import Anchor, Layout
from vision.marker_match import Look, Mark
from vision.opencv import Array, Image, grey
from vision.outlines import Outline

ENOUGH_TO_KEEP = 2
# An anchor or the board is called missing only after this long, so that a passing hand is no news.
REMEMBERED_S = 3.5

# As a share of an anchor's side: less than a millimetre.
_NUDGE = 0.025
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.15, 1.0

# Two anchors that have not stirred pin the board down. The third is for safety.
_ENOUGH_UNSTIRRED = 3
_READ_EVERY_S = 0.9


class _Snapshot:
    """Remembers how some anchors look, to tell cheaply whether they have moved.

    Comparing pictures costs a tenth of fitting the markers again.
    """

    def __init__(self, look: Look, marks: dict[Anchor, Mark]) -> None:
        self._ids = np.array([anchor.id for anchor in marks])
        poses = np.array([mark.pose for mark in marks.values()], np.float32)
        plane = look.patterns.points @ poses.transpose(0, 2, 1)
        self._pixels = look.view.to_pixels(plane)
        self._patches = self._sample(look.image, self._pixels)
        # As alike as the same picture would be, had the anchor slipped by less than a nudge.
        slips = poses[:, None, :, :2].transpose(3, 0, 1, 2) * (0.7 * _NUDGE)
        slipped = [look.view.to_pixels(plane + slip) for slip in slips]
        self._least = np.max([self._likeness(look.image, pixels) for pixels in slipped], axis=0)

    def unstirred(self, image: Image) -> list[int]:
        ids: list[int] = self._ids[self._likeness(image, self._pixels) > self._least].tolist()
        return ids

    def _likeness(self, image: Image, pixels: Array) -> Array:
        return np.asarray((self._sample(image, pixels) * self._patches).sum(axis=1))

    @staticmethod
    def _sample(image: Image, pixels: Array) -> Array:
        rows = grey(cv2.remap(image, pixels, None, cv2.INTER_LINEAR)).astype(np.float32)
        rows -= rows.mean(axis=1, keepdims=True)
        return np.asarray(rows / np.sqrt((rows * rows).sum(axis=1, keepdims=True) + 1))


class BoardTracker:
    """Keeps a view of the board true from frame to frame, and searches when it is lost.

    `unused` are the anchors that the last search read and did not use.
    """

    def __init__(self, layout: Layout) -> None:
        self.view: CameraModel | None = None
        self.unused: tuple[UnusedAnchor, ...] = ()
        self._layout = layout
        self._resting: dict[Anchor, Mark] = {}
        self._snapshot: _Snapshot | None = None
        self._read_at = -math.inf
        self._seen_at: dict[int, float] = {}
        self._held_at = self.next_search_at = -math.inf
        self._pause = _FIRST_PAUSE_S

    def board_found(self, seconds: float) -> bool:
        return self.view is not None or seconds - self._held_at < REMEMBERED_S

    def anchors_seen(self, seconds: float) -> int:
        return sum(seconds - seen < REMEMBERED_S for seen in self._seen_at.values())

    def check(self, image: Image, seconds: float) -> None:
        """Make `view` true of this frame, or None. It stays the same object if nothing moved."""
        if self.view is None or self.view.frame_size != size_of(image):
            self._search(image, seconds)
            return
        unstirred = self._snapshot.unstirred(image) if self._snapshot else []
        # Only a reading finds an anchor that has been uncovered, or that looks different.
        reading_due = seconds - self._read_at >= _READ_EVERY_S
        if len(unstirred) >= (len(self._layout.anchors) if reading_due else _ENOUGH_UNSTIRRED):
            self._hold(unstirred, seconds)
            return
        self._read_at = seconds
        marks = read_anchors(look_at(image, self.view, self._layout), self._layout, self._resting)
        if self._unmoved(marks):
            self._hold([anchor.id for anchor in marks], seconds)
            return
        # A bump seldom takes the anchors far, so they are first sought round their old places.
        seed = [
            Outline(anchor, self.view.to_pixels(mark.corners)) for anchor, mark in marks.items()
        ]
        self._adopt(grow_board(image, self._layout, self.view, seed), image, seconds)
        self.next_search_at = seconds + self._pause  # a board just lost is likely still moving

    def _hold(self, anchor_ids: list[int], seconds: float) -> None:
        self._seen_at |= dict.fromkeys(anchor_ids, seconds)
        self._held_at = seconds

    def _unmoved(self, marks: dict[Anchor, Mark]) -> bool:
        """Say whether the board is still where the view has it.

        A finger can pull one anchor's fit aside. A bump, even a turn about one, moves more.
        """
        if marks.keys() - self._resting.keys():
            return False  # an anchor has been uncovered, and a better view can be had
        moved = sum(
            mark.distance_to(self._resting[anchor]) > _NUDGE * anchor.size_mm
            for anchor, mark in marks.items()
        )
        return moved <= 1 and len(marks) - moved >= min(ENOUGH_TO_KEEP, len(self._layout.anchors))

    def _search(self, image: Image, seconds: float) -> None:
        """Search the whole frame for the board, if a search is due.

        Searching a whole frame is dear, so the pauses between failures grow.
        """
        self.view = None
        if seconds >= self.next_search_at:
            self.next_search_at = seconds + self._pause
            self._pause = min(2 * self._pause, _LONGEST_PAUSE_S)
            self._adopt(find_board(image, self._layout), image, seconds)

    def _adopt(self, search: Search, image: Image, seconds: float) -> None:
        self.view, self.unused = search.view, search.unused
        self._seen_at |= dict.fromkeys(search.anchors, seconds)
        if self.view:
            look = look_at(image, self.view, self._layout)
            self._resting = read_anchors(look, self._layout, search.marks)
            self._snapshot = _Snapshot(look, self._resting) if self._resting else None
            self._held_at, self._pause = seconds, _FIRST_PAUSE_S
