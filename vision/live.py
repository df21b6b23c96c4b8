"""A camera or stream that always gives its newest frame, and comes back by itself."""

import logging
import math
import threading
import time
from collections.abc import Callable
from typing import Protocol

import cv2

from vision.errors import VisionError
from vision.feed import STEP_S, Feed
from vision.opencv import Image
from vision.shots import Shot

# A real sensor's noise changes every frame. Some drivers repeat the last one after an unplug,
# but so does a compressed stream of a still table: such frames are marked, and still passed on.
FROZEN_AFTER_S = 2.6
REOPEN_FROZEN_AFTER_S, LONGEST_PATIENCE_S = 3.0, 48.0
RETRY_EVERY_S = 0.5
CLOSE_WAITS_S = 1.0

log = logging.getLogger(__name__)


class Capture(Protocol):
    """One opening of a camera or a stream."""

    def read(self, not_before: float = -math.inf) -> Shot | None:
        """Wait for the next picture. None means that it has to be opened again.

        Where that saves work, it passes over those that come before a time on the monotonic clock.
        """

    def close(self) -> None: ...


class LiveSource(Feed):
    """Drains a capture on its own thread, since a capture queues the frames that nobody reads.

    While it cannot be opened again, `trouble` says why, if that is known.
    """

    def __init__(
        self, capture: Capture, reopen: Callable[[], Capture | None], first: Shot | None = None
    ) -> None:
        super().__init__()
        self.trouble: VisionError | None = None
        self._reopen = reopen
        self._changed_at = time.monotonic()
        self._last: Shot | None = None
        self._patience = REOPEN_FROZEN_AFTER_S
        self._closed = threading.Event()
        if first is not None:
            self._pass_on(first)
        self._thread = threading.Thread(
            target=self._keep_open, args=(capture,), name="camera", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        """Stop the thread, and wait briefly for it.

        The thread lets go of the capture itself: releasing one in mid-read can crash.
        """
        self._closed.set()
        self._thread.join(CLOSE_WAITS_S)
        super().close()

    def _keep_open(self, capture: Capture | None) -> None:
        while True:
            next_try_at = time.monotonic() + RETRY_EVERY_S
            try:
                if (capture := capture or self._reopen()) is not None:
                    try:
                        self._drain(capture)
                    finally:
                        capture.close()
            except VisionError as error:
                self.trouble = error
            except cv2.error:
                log.warning("A frame could not be read.", exc_info=True)
            except Exception:
                log.exception("The camera's reader failed.")
            capture = None
            if self._closed.wait(max(next_try_at - time.monotonic(), 0)):
                return

    def _drain(self, capture: Capture) -> None:
        """Pass frames on until the capture fails or has been frozen for too long.

        Nothing is seen while it is opened again, so that is done less often if it did not help.
        """
        opened_at, not_before = time.monotonic(), -math.inf
        while not self._closed.is_set() and (shot := capture.read(not_before)) is not None:
            self._pass_on(shot)
            not_before = time.monotonic() + STEP_S if self.resting else -math.inf
            if time.monotonic() - max(self._changed_at, opened_at) > self._patience:
                if self._changed_at - opened_at < FROZEN_AFTER_S:
                    self._patience = min(2 * self._patience, LONGEST_PATIENCE_S)
                return

    def _pass_on(self, shot: Shot) -> None:
        now = time.monotonic()
        if self._last is None or not shot.repeats(self._last):
            self._last, self._changed_at = shot, now
        self._add(shot, frozen=now - self._changed_at > FROZEN_AFTER_S)
        self.trouble = None


def read_sparingly(capture: cv2.VideoCapture, not_before: float) -> Image | None:
    """Give OpenCV's next picture from a time on. Those before it are never turned into pixels."""
    if time.monotonic() >= not_before:
        is_read, image = capture.read()
        return image if is_read else None
    while capture.grab():
        if time.monotonic() >= not_before:
            is_read, image = capture.retrieve()
            return image if is_read else None
    return None
