"""A live source to which another thread hands JPEGs, as a phone's browser posts them."""

import io
import threading
import time

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from vision.errors import VisionError
from vision.frames import Frame, refuse_vast_frames
from vision.live import READ_WAITS_S


class PostedFrames:
    """Holds the newest JPEG that was posted, and decodes it on the thread that reads.

    A sender may slow to a frame a second while the table rests, and may send the same picture
    again. So no frame is `frozen`, and only `SILENT_AFTER_S` with none means that it has gone.
    """

    live = True
    MOST_BYTES = 4 << 20
    SILENT_AFTER_S = 3.0

    def __init__(self, name: str = "phone") -> None:
        self._name = name
        self._began = time.monotonic()
        self._count = 0
        self._newest: tuple[bytes, int, float] | None = None
        self._arrival = threading.Condition()

    def post(self, jpeg: bytes) -> None:
        """Take a frame in place of any that is unread, or refuse it by its length and headers."""
        if len(jpeg) > self.MOST_BYTES:
            raise VisionError("A frame is over {most} MB.", most=self.MOST_BYTES >> 20)
        try:
            size = JpegImageFile(io.BytesIO(jpeg)).size
        except (OSError, SyntaxError, ValueError):
            raise VisionError("A frame is not a JPEG.") from None
        refuse_vast_frames(self._name, *size)
        with self._arrival:
            self._newest = jpeg, self._count, time.monotonic() - self._began
            self._count += 1
            self._arrival.notify()

    def read(self) -> Frame | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, READ_WAITS_S)
            newest, self._newest = self._newest, None
        if newest is None:
            return None
        jpeg, index, seconds = newest
        image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        return None if image is None else Frame(image, index, seconds)

    def close(self) -> None:
        """Drop the unread frame. Nothing else is held, so another watch may read it later."""
        with self._arrival:
            self._newest = None
