"""Pictures as a camera sends them, which are decoded only if someone looks, and only as far."""

import io
import struct
import threading
from contextlib import suppress
from functools import cached_property

import cv2
import numpy as np
import PIL.Image
from PIL.JpegImagePlugin import JpegImageFile

from vision.frames import refuse_vast_frames
from vision.opencv import Image

THUMBNAIL_SCALE = 8  # the most that JPEG offers

JPEG_BEGINS = b"\xff\xd8\xff"
PADDING, START_OF_SCAN = 0xFF, 0xDA

_STARTS_OF_FRAME = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_HEADERS = 1000
_SPOILT = OSError, SyntaxError, ValueError

_kept = threading.local()


class Jpeg:
    """A JPEG whose headers are sound. Its `image` and `thumbnail` are None if the rest is spoilt.

    Pillow decodes it, since OpenCV prints a complaint for each frame of many a webcam.
    """

    def __init__(self, data: bytes, size: tuple[int, int], scan_at: int) -> None:
        self._data, self._size, self._scan = data, size, memoryview(data)[scan_at:]

    @classmethod
    def parse(cls, data: bytes, source_name: str) -> "Jpeg | None":
        """Read the headers, or give None if they are not a JPEG's. A vast one is refused.

        Most frames get no further than this, for which Pillow takes several times as long.
        """
        at, width, height = 2, 0, 0
        with suppress(struct.error):
            for _ in range(_MOST_HEADERS if data.startswith(JPEG_BEGINS) else 0):
                lead, kind, length = struct.unpack_from(">BBH", data, at)
                if lead != PADDING:  # a camera's stray bytes, which decoders pass over
                    at += 1
                    continue
                if kind == START_OF_SCAN:
                    return cls(data, (width, height), at) if width and height else None
                if kind in _STARTS_OF_FRAME:
                    height, width = struct.unpack_from(">HH", data, at + 5)
                    refuse_vast_frames(source_name, width, height)
                at += 1 if kind == PADDING else 2 + length
        return None

    @cached_property
    def image(self) -> Image | None:
        """Decoded onto a canvas that each thread keeps, which costs a quarter less."""
        shape = *self._size[::-1], 4
        if not hasattr(_kept, "canvas") or _kept.canvas.shape != shape:
            _kept.canvas = np.empty(shape, np.uint8)
        with suppress(*_SPOILT):
            canvas = PIL.Image.frombuffer("RGBX", self._size, _kept.canvas, "raw", "RGBX", 0, 1)
            canvas.frombytes(self._data, "jpeg", "RGB", "")
            return np.asarray(cv2.cvtColor(_kept.canvas, cv2.COLOR_RGBA2BGR))
        return None

    @cached_property
    def thumbnail(self) -> Image | None:
        """The brightness of each block of pixels, for a third of the cost of `image`."""
        with suppress(*_SPOILT):
            picture = JpegImageFile(io.BytesIO(self._data))
            picture.draft("L", (1, 1))
            picture.decodermaxblock = len(self._data)  # libjpeg is quicker when given it all
            return np.asarray(picture) if picture.mode == "L" else None
        return None

    def repeats(self, other: "Shot") -> bool:
        """Say whether it is exactly the same picture. The headers may hold the time."""
        return isinstance(other, Jpeg) and self._data.endswith(other._scan)


class Pixels:
    """A picture that came already decoded."""

    def __init__(self, image: Image) -> None:
        self.image = image

    @cached_property
    def thumbnail(self) -> Image:
        """The green of each block of pixels, from a quarter of them."""
        green = np.atleast_3d(self.image)[::2, ::2, min(self.image.ndim - 2, 1)]
        rows, columns = (max(side // THUMBNAIL_SCALE, 1) for side in self.image.shape[:2])
        return cv2.resize(green, (columns, rows), interpolation=cv2.INTER_AREA)

    def repeats(self, other: "Shot") -> bool:
        """Say whether it is exactly the same picture. A few rows tell nearly all apart."""
        return (
            isinstance(other, Pixels)
            and np.array_equal(self.image[::64], other.image[::64])
            and np.array_equal(self.image, other.image)
        )


Shot = Jpeg | Pixels
