"""A live source to which another thread hands JPEGs, as a phone's browser posts them."""

from vision.errors import VisionError
from vision.feed import Feed
from vision.shots import Jpeg


class PostedFrames(Feed):
    """Gives the newest JPEG that was posted, decoded on the thread that reads.

    A sender may slow to a frame a second while the table rests, and may send the same picture
    again. So no frame is `frozen`, and only `SILENT_AFTER_S` with none means that it has gone.
    Closing it only drops its frames, so another watch may read it later.
    """

    MOST_BYTES = 4 << 20
    SILENT_AFTER_S = 3.0

    def __init__(self, name: str = "phone") -> None:
        super().__init__()
        self._name = name

    def post(self, jpeg: bytes) -> None:
        """Take a frame in place of any that is unread, or refuse it by its length and headers."""
        if len(jpeg) > self.MOST_BYTES:
            raise VisionError("A frame is over {most} MB.", most=self.MOST_BYTES >> 20)
        if (shot := Jpeg.parse(jpeg, self._name)) is None:
            raise VisionError("A frame is not a JPEG.")
        self._add(shot)
