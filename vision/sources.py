"""A source's name to its frames: a file, `camera:N`, or a stream's URL."""

import logging
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2

from vision.errors import VisionError
from vision.files import Film, Still, load_picture
from vision.frames import Source, refuse_vast_frames
from vision.live import Capture, Live
from vision.mjpeg import open_mjpeg
from vision.opencv import Image

CAMERAS_TRIED = tuple(f"camera:{number}" for number in range(6))

_STREAM_SCHEMES = ("http", "https", "rtsp")
# A mistyped address must not pass for a missing file, whose name would be quoted, password and all.
_LIKE_AN_ADDRESS = re.compile(r"\s*([\w+.-]{2,}://|(https?|rtsp):|[^/\\]{2,}:.*@)", re.IGNORECASE)
# The host and port alone: cameras take passwords before it, in the path and in the query. With an
# at sign further on, a password may hold a slash, and nothing is safe to show.
_HOST = re.compile(r"(?:[^/?#]*@)?((?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::[0-9]+)?)(?:[/?#][^@]*)?")
_STREAM_PATIENCE = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 8000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 2000)
# A webcam's first frames are dark, until its exposure settles.
_WARM_UP_FRAMES = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class FoundCamera:
    name: str
    preview: Image


def is_live(name: str) -> bool:
    """Whether a source's name means a camera or a stream, and not a file."""
    return name.startswith("camera:") or _LIKE_AN_ADDRESS.match(name) is not None


def shown_name(name: str) -> str:
    """A source's name with no password in it. Of a stream's address, that leaves the host."""
    if name.startswith("camera:") or not is_live(name):
        return name
    scheme, _, rest = name.strip().partition("://")
    if scheme.lower() not in _STREAM_SCHEMES:
        return "…"
    return f"{scheme.lower()}://{host[1] if (host := _HOST.fullmatch(rest)) else '…'}"


def open_source(name: str) -> Source:
    """A source that works now. A live one that fails later keeps trying to come back."""
    if is_live(name):
        return _camera(name) if name.startswith("camera:") else _stream(name)
    picture = load_picture(Path(name))
    return Film(Path(name)) if picture is None else Still(picture)


def find_cameras() -> list[FoundCamera]:
    """Those of `CAMERAS_TRIED` that give a picture. It can take seconds."""
    found = []
    for name in CAMERAS_TRIED:
        try:
            found += [FoundCamera(name, image) for image in _first_pictures(name)[-1:]]
        except Exception:
            log.exception("%s failed as it was tried.", name)
    return found


def _first_pictures(name: str) -> list[Image]:
    if not (capture := _open_camera(_camera_number(name))):
        return []
    try:
        frames = [capture.read() for _ in range(_WARM_UP_FRAMES)]
    finally:
        capture.release()
    return [image for read, image in frames if read]


def _camera(name: str) -> Live:
    reopen = partial(_open_camera, _camera_number(name))
    if (capture := reopen()) is None:
        raise VisionError("There is no {name}, or another program is using it.", name=name)
    return Live(capture, reopen)


def _camera_number(name: str) -> int:
    # OpenCV takes the hundreds of a camera's number for the name of a driver.
    if not (number := re.fullmatch("camera:([0-9]{1,2})", name)):
        raise VisionError("A camera is named camera:0 to camera:99, not {name}.", name=name)
    return int(number[1])


def _open_camera(number: int) -> cv2.VideoCapture | None:
    capture = cv2.VideoCapture(number)
    if not capture.isOpened():
        return None
    # USB 2 carries 1080p only as MJPG. A camera may ignore all this: each frame's size is used.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    capture.set(cv2.CAP_PROP_FPS, 15)
    return capture


def _stream(name: str) -> Live:
    scheme, _, rest = name.strip().partition("://")
    scheme = scheme.lower()
    if scheme not in _STREAM_SCHEMES:
        raise VisionError("A stream's address starts with http://, https:// or rtsp://.")
    reopen = partial(_open_stream, f"{scheme}://{rest}")
    if not rest.isprintable() or (capture := reopen()) is None:
        raise VisionError("No video comes from {address}.", address=shown_name(name))
    return Live(capture, reopen)


def _open_stream(url: str) -> Capture | None:
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):  # as on Android
        return open_mjpeg(url)
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, _STREAM_PATIENCE)
    if not capture.isOpened():
        return None
    size = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    try:
        refuse_vast_frames(shown_name(url), *size)
    except VisionError:
        capture.release()
        raise
    return capture
