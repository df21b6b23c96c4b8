"""Webcams, which OpenCV opens by their numbers."""

import math
import re
import sys

import cv2

from vision import permission
from vision.attached import AttachedCamera
from vision.errors import VisionError
from vision.live import read_sparingly
from vision.shots import Jpeg, Pixels, Shot

_NUMBERS_TRIED = range(6)
_MOST_SPOILT_FRAMES = 30


class Webcam:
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


def attached() -> list[AttachedCamera]:
    """List the first few numbers, since OpenCV cannot tell which are cameras."""
    return [AttachedCamera(f"camera:{number}") for number in _NUMBERS_TRIED]


def open_camera(name: str) -> Webcam | None:
    number = number_of(name)
    capture = cv2.VideoCapture(number)
    if not capture.isOpened() and permission.refusal():
        permission.wait_to_be_given()
        capture = cv2.VideoCapture(number)
    return Webcam(capture, name) if capture.isOpened() else None


def number_of(name: str) -> int:
    # OpenCV takes the hundreds of a camera's number for the name of a driver.
    if not (number := re.fullmatch("camera:([0-9]{1,2})", name)):
        raise VisionError(
            "A camera is named camera:0 to camera:99, or camera:pi, not {name}.", name=name
        )
    return int(number[1])
