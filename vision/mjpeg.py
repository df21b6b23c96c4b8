"""MJPEG, which phones and small cameras send: one JPEG after another, each of its own size."""

import io
import math
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException

from vision.shots import JPEG_BEGINS, PADDING, START_OF_SCAN, Jpeg

LONGEST_PART = 16 << 20

_PICTURE_WAITS_S = 8.0
_STATED_LENGTH = re.compile(rb"content-length: *([0-9]{1,7})\s", re.IGNORECASE)
_LONGEST_PREAMBLE = 256
_END = b"\xff\xd9"
_START_OR_END = re.compile(b"\xff[\xd8\xd9]")


class Mjpeg:
    """Reads the pictures of an MJPEG stream.

    It finds them by JPEG's own markers, as cameras get boundaries and lengths wrong. A stated
    length spares it that search for as long as each proves true. FFmpeg would decode every picture,
    and keep the first one's size when a phone is turned.
    """

    def __init__(self, stream: io.BufferedIOBase, name: str) -> None:
        self._stream, self._name = stream, name
        self._unread = bytearray()
        self._lengths_are_true = False
        self._deadline = 0.0

    def read(self, not_before: float = -math.inf) -> Jpeg | None:
        """Give the next picture undecoded, however soon it comes, or None if no more do."""
        return next(self._pictures(), None)

    def read_whole(self) -> Jpeg | None:
        """Give the next picture that can be decoded, or None if no more come."""
        return next((jpeg for jpeg in self._pictures() if jpeg.image is not None), None)

    def close(self) -> None:
        self._stream.close()

    def _pictures(self) -> Iterator[Jpeg]:
        self._deadline = time.monotonic() + _PICTURE_WAITS_S
        with suppress(EOFError, OSError, HTTPException):
            while True:
                if jpeg := Jpeg.parse(self._next_jpeg(), self._name):
                    yield jpeg

    def _next_jpeg(self) -> bytes:
        while (start := self._unread.find(JPEG_BEGINS)) < 0:
            del self._unread[:-_LONGEST_PREAMBLE]
            self._take_in()
        stated = _STATED_LENGTH.search(self._unread[:start])
        length = int(stated[1]) if stated else 0
        del self._unread[:start]
        end = length if self._lengths_are_true and self._ends_at(length) else self._find_end()
        self._lengths_are_true = end == length
        jpeg = bytes(memoryview(self._unread)[:end])
        del self._unread[:end]
        return jpeg

    def _ends_at(self, length: int) -> bool:
        with suppress(EOFError):
            while len(self._unread) < length:
                self._take_in()
        return length > 2 and self._unread[length - 2 : length] == _END

    def _find_end(self) -> int:
        searched = self._past_headers()
        while not (marker := _START_OR_END.search(self._unread, searched)):
            searched = max(searched, len(self._unread) - 1)
            self._take_in()
        return marker.end() if marker[0] == _END else marker.start()

    def _past_headers(self) -> int:
        """Step over the headers by their lengths, since one may hold a thumbnail with its end."""
        at = 2
        while True:
            while len(self._unread) < at + 4:
                self._take_in()
            lead, kind, high, low = self._unread[at : at + 4]
            if lead != PADDING:
                return 2  # spoilt, and the lengths may have led into the next picture
            if kind == START_OF_SCAN:
                return at
            at += 1 if kind == PADDING else 2 + (high << 8 | low)

    def _take_in(self) -> None:
        is_hopeless = len(self._unread) > LONGEST_PART or time.monotonic() > self._deadline
        if is_hopeless or not (more := self._stream.read1(1 << 18)):
            raise EOFError
        self._unread += more
