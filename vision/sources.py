"""Opens a source of frames by its name: a file, `camera:N`, or a stream's address."""

import logging
import math
import re
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2

from vision import permission
from vision.addresses import is_address, parse_address
from vision.errors import VisionError
from vision.files import load_picture
from vision.films import open_film, still_film
from vision.frames import Source
from vision.live import LiveSource, read_sparingly
from vision.opencv import Image
from vision.shots import Jpeg, Pixels, Shot
from vision.streams import open_stream

CAMERAS_TRIED = tuple(f"camera:{number}" for number in range(6))

# A webcam's first frames are dark, until its exposure settles.
_WARM_UP_FRAMES = 5
_MOST_SPOILT_FRAMES = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class FoundCamera:
    """A camera that answered a search, with a picture from it."""

    name: str
    preview: Image


def is_live(name: str) -> bool:
    """Say whether a source's name means a camera or a stream, and not a file."""
    return is_address(name) or name.startswith("camera:")


def shown_name(name: str) -> str:
    """Give a source's name with no password in it. Of a stream's address, that leaves the host."""
    try:
        return str(parse_address(name)) if is_address(name) else name
    except VisionError:
        return "…"


def open_source(name: str) -> Source:
    """Open a source that works now. A live one that fails later keeps trying to come back."""
    if is_address(name):
        return open_stream(parse_address(name))
    if name.startswith("camera:"):
        return _camera(name)
    picture = load_picture(Path(name))
    return open_film(Path(name)) if picture is None else still_film(picture)


def find_cameras() -> list[FoundCamera]:
    """List those of `CAMERAS_TRIED` that give a picture. It can take seconds."""
    found = []
    for name in CAMERAS_TRIED:
        try:
            found += [FoundCamera(name, image) for image in _first_pictures(name)[-1:]]
        except VisionError:  # no camera is allowed
            break
        except Exception:
            log.exception("%s failed as it was tried.", name)
    return found


class _Webcam:
    """A capture from a camera that is attached to this machine."""

    def __init__(self, capture: cv2.VideoCapture, name: str) -> None:
        self._capture, self._name = capture, name
        # USB 2 carries 1080p only as MJPG. A camera may ignore all this: each frame's size is used.
        mjpg = cv2.VideoWriter.fourcc(*"MJPG")
        codec = [(cv2.CAP_PROP_FOURCC, mjpg)]
        mode = [
            (cv2.CAP_PROP_FRAME_WIDTH, 1920),
            (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
            (cv2.CAP_PROP_FPS, 15),
        ]
        # DirectShow forgets the codec at each change of mode. Elsewhere it decides the modes.
        settings = mode + codec if sys.platform == "win32" else codec + mode
        is_taken = {setting: capture.set(setting, value) for setting, value in settings}
        # Video4Linux can hand over the camera's own JPEGs, each as one row of bytes.
        self._gives_jpegs = (
            is_taken[cv2.CAP_PROP_FOURCC]
            and capture.get(cv2.CAP_PROP_BACKEND) == cv2.CAP_V4L2
            and capture.get(cv2.CAP_PROP_FOURCC) == mjpg
            and capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        )

    def read(self, not_before: float = -math.inf) -> Shot | None:
        if not self._gives_jpegs:
            image = read_sparingly(self._capture, not_before)
            return None if image is None else Pixels(image)
        for _ in range(_MOST_SPOILT_FRAMES):
            is_read, row = self._capture.read()
            if not is_read:
                break
            if jpeg := Jpeg.parse(row.tobytes(), self._name):
                return jpeg
        return None

    def close(self) -> None:
        self._capture.release()


def _first_pictures(name: str) -> list[Image]:
    if not (webcam := _open_webcam(_camera_number(name))):
        return []
    with closing(webcam):
        shots = [webcam.read() for _ in range(_WARM_UP_FRAMES)]
    return [shot.image for shot in shots if shot and shot.image is not None]


def _camera(name: str) -> LiveSource:
    reopen = partial(_open_webcam, _camera_number(name))
    if (webcam := reopen()) is None:
        raise VisionError("There is no {name}, or another program is using it.", name=name)
    return LiveSource(webcam, reopen)


def _camera_number(name: str) -> int:
    # OpenCV takes the hundreds of a camera's number for the name of a driver.
    if not (number := re.fullmatch("camera:([0-9]{1,2})", name)):
        raise VisionError("A camera is named camera:0 to camera:99, not {name}.", name=name)
    return int(number[1])


def _open_webcam(number: int) -> _Webcam | None:
    capture = cv2.VideoCapture(number)
    if not capture.isOpened() and permission.refusal():
        permission.wait_to_be_given()
        capture = cv2.VideoCapture(number)
    return _Webcam(capture, f"camera:{number}") if capture.isOpened() else None
