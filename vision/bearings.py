"""Keeping hold of the board from frame to frame, through hands and bumps."""

import math

from vision.anchors import Search, find_board, grow_board, look_at, read_anchors
from vision.layout import Anchor, Layout
from vision.marks import Mark
from vision.opencv import Image
from vision.view import View, size_of

ENOUGH_TO_KEEP = 2
# An anchor or the board is called missing only after this long, so that a passing hand is no news.
REMEMBERED_S = 3.5

# As a share of an anchor's side: less than a millimetre.
_NUDGE = 0.025
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.15, 1.0


class Bearings:
    def __init__(self, layout: Layout) -> None:
        self.view: View | None = None
        self._layout = layout
        self._resting: dict[Anchor, Mark] = {}
        self._seen_at: dict[int, float] = {}
        self._held_at = self._next_search_at = -math.inf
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
        marks = read_anchors(look_at(image, self.view, self._layout), self._layout)
        if self._unmoved(marks):
            self._seen_at |= {anchor.id: seconds for anchor in marks}
            self._held_at = seconds
            return
        outlines = [(anchor, self.view.to_pixels(mark.corners)) for anchor, mark in marks.items()]
        self._adopt(grow_board(image, self._layout, outlines), image, seconds)
        self._next_search_at = seconds + self._pause  # a board just lost is likely still moving

    def _unmoved(self, marks: dict[Anchor, Mark]) -> bool:
        """A finger can pull one anchor's fit aside. A bump, even a turn about one, moves more."""
        if marks.keys() - self._resting.keys():
            return False  # an anchor has been uncovered, and a better view can be had
        moved = sum(
            mark.distance_to(self._resting[anchor]) > _NUDGE * anchor.size_mm
            for anchor, mark in marks.items()
        )
        return moved <= 1 and len(marks) - moved >= min(ENOUGH_TO_KEEP, len(self._layout.anchors))

    def _search(self, image: Image, seconds: float) -> None:
        """Searching a whole frame is dear, so the pauses between failures grow."""
        self.view = None
        if seconds >= self._next_search_at:
            self._next_search_at = seconds + self._pause
            self._pause = min(2 * self._pause, _LONGEST_PAUSE_S)
            self._adopt(find_board(image, self._layout), image, seconds)

    def _adopt(self, search: Search, image: Image, seconds: float) -> None:
        self.view = search.view
        self._seen_at |= dict.fromkeys(search.anchors, seconds)
        if self.view:
            self._resting = read_anchors(look_at(image, self.view, self._layout), self._layout)
            self._held_at, self._pause = seconds, _FIRST_PAUSE_S
