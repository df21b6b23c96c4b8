"""Opening a stream: MJPEG with our own reader, and every other kind with FFmpeg."""

import math
import socket
from collections.abc import Iterator

import cv2
import numpy as np

from vision import stream_errors
from vision.addresses import Address
from vision.errors import VisionError
from vision.frames import refuse_vast_frames
from vision.live import Capture, LiveSource, read_sparingly
from vision.mjpeg import Mjpeg
from vision.opencv import Array, Image
from vision.shots import Pixels
from vision.web import WAITS_S, Content, content_of, find_video

_PATIENCE = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 8000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 2000)
_THUMBNAIL_SIDE = 48
_MORE_THAN_AN_ARM = 0.4  # of the picture, from one frame to the next
# In grey levels: a cell of the thumbnail that shows something else, and a picture's noise.
_CHANGED, _NOISE = 16, 2


def open_stream(address: Address) -> LiveSource:
    """Follow the video at an address, once it has given a picture."""
    found, capture = _connect(address)
    try:
        first = capture.read_whole() if isinstance(capture, Mjpeg) else capture.read()
        if first is None:
            raise stream_errors.no_video(address)
    except VisionError:
        capture.close()
        raise
    return LiveSource(capture, lambda: _connect(found)[1], first)


def _connect(address: Address) -> tuple[Address, Capture]:
    if address.scheme == "rtsp":
        return address, _Ffmpeg(address)
    found, response = find_video(address)
    if content_of(response) is not Content.OTHER_VIDEO:
        return found, Mjpeg(response, str(address))
    response.close()
    return found, _Ffmpeg(found)


class _Ffmpeg:
    """A capture that reads a stream with FFmpeg.

    It ends when the picture is turned or replaced, so that the stream is opened again. OpenCV
    forces every frame into the first one's size, and gives no sign that it has changed.
    """

    def __init__(self, address: Address) -> None:
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):  # as on Android
            raise stream_errors.only_mjpeg(address)
        self._name = str(address)
        self._thumbnail: Array | None = None
        self._capture = cv2.VideoCapture(address.url_with_login, cv2.CAP_FFMPEG, _PATIENCE)
        if not self._capture.isOpened():
            is_rtsp = address.scheme == "rtsp"
            raise _rtsp_refusal(address) if is_rtsp else stream_errors.no_video(address)

    def read(self, not_before: float = -math.inf) -> Pixels | None:
        get = self._capture.get
        size = get(cv2.CAP_PROP_FRAME_WIDTH), get(cv2.CAP_PROP_FRAME_HEIGHT)
        refuse_vast_frames(self._name, *size)
        if (image := read_sparingly(self._capture, not_before)) is None:
            return None
        before, self._thumbnail = self._thumbnail, _thumbnail(image)
        return None if before is not None and _is_cut(before, self._thumbnail) else Pixels(image)

    def close(self) -> None:
        self._capture.release()


def _thumbnail(image: Image) -> Array:
    """Shrink to a small grey picture of a set brightness, so that a lamp makes no difference."""
    height, width = (max(_THUMBNAIL_SIDE * side // max(image.shape), 1) for side in image.shape[:2])
    small = cv2.resize(image[::8, ::8, 1], (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(small * (128 / max(float(small.mean()), 32)))


def _is_cut(before: Array, after: Array) -> bool:
    """Say whether much of the picture is new, or it is more like the last one turned."""
    if before.shape != after.shape:
        return True
    change = np.abs(after - before)
    if_turned = min(np.abs(after - turned).mean() for turned in _turned(before))
    return bool(
        (change > _CHANGED).mean() > _MORE_THAN_AN_ARM or if_turned + _NOISE < change.mean()
    )


def _turned(picture: Array) -> Iterator[Array]:
    """Give a picture as OpenCV would after a turn: 5 stretches it, and 4 pastes it over the old."""
    square = np.s_[: min(picture.shape), : min(picture.shape)]
    for turned in (np.rot90(picture, 1), np.rot90(picture, -1)):
        yield cv2.resize(turned, picture.shape[::-1])
        pasted = picture.copy()
        pasted[square] = turned[square]
        yield pasted


def _rtsp_refusal(address: Address) -> VisionError:
    """Ask the camera why, since OpenCV does not pass on FFmpeg's reason."""
    try:
        with socket.create_connection((address.host.strip("[]"), address.port), WAITS_S) as camera:
            camera.sendall(f"DESCRIBE {address.url} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
            answer = camera.recv(64)
    except OSError as error:
        return stream_errors.unreachable(address, error)
    if not answer.startswith(b"RTSP/1.0 401"):
        return stream_errors.no_video(address)
    if address.has_login:
        return stream_errors.login_or_path_refused(address)
    return stream_errors.login_refused(address)
