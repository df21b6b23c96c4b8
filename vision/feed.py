"""What every live source has: its last few pictures, as they came, for another thread to read."""

import threading
import time
from dataclasses import dataclass

from vision.frames import Frame
from vision.shots import Shot

READ_WAITS_S = 0.2
# What is the same in two pictures this far apart has come to rest. It is a little under a tenth of
# a second, so that frames which come a little early still count.
STEP_S = 0.09

_MOST_KEPT = 16


@dataclass(frozen=True, eq=False)
class Arrival:
    """A picture that is not decoded yet, with all else that its `Frame` will have."""

    shot: Shot
    index: int
    seconds: float
    frozen: bool = False

    def frame(self, steady: bool = False) -> Frame | None:
        if (image := self.shot.image) is None:
            return None
        return Frame(image, self.index, self.seconds, self.frozen, steady)


class Feed:
    """Keeps the newest picture, and those back to a step before it. Its reader decodes them.

    While a reader sets `resting`, one picture a step is enough for it.
    """

    live = True
    SILENT_AFTER_S = 1.4

    def __init__(self) -> None:
        self.resting = False
        self._began = time.monotonic()
        self._count = 0
        self._recent: list[Arrival] = []
        self._is_unread = False
        self._arrival = threading.Condition()

    def read(self) -> Frame | None:
        self.resting = False
        return recent[-1].frame() if (recent := self.recent()) else None

    def recent(self) -> list[Arrival]:
        """Wait briefly for a new picture, and give all that are kept, or none if none comes."""
        with self._arrival:
            if not self._arrival.wait_for(lambda: self._is_unread, READ_WAITS_S):
                return []
            self._is_unread = False
            return self._recent

    def close(self) -> None:
        with self._arrival:
            self._recent, self._is_unread = [], False

    def _add(self, shot: Shot, frozen: bool = False) -> None:
        with self._arrival:
            now = time.monotonic() - self._began
            old = sum(now - each.seconds >= STEP_S for each in self._recent)
            kept = self._recent[max(old - 1, 0) :][: _MOST_KEPT - 1]
            self._recent, self._is_unread = [*kept, Arrival(shot, self._count, now, frozen)], True
            self._count += 1
            self._arrival.notify()
