"""An Android device's own cameras, which OpenCV opens through the NDK."""

import math

import cv2

from vision import permission
from vision.attached import AttachedCamera
from vision.errors import VisionError
from vision.live import read_sparingly
from vision.shots import Pixels, Shot
from vision.webcams import number_of

# OpenCV takes the nearest size. Unless it is told BGR3, it gives raw YUV planes.
_MODE = (
    *(cv2.CAP_PROP_FRAME_WIDTH, 1920),
    *(cv2.CAP_PROP_FRAME_HEIGHT, 1080),
    *(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"BGR3")),
)
_FIRST_FRAME_TRIES = 2  # each waits two seconds, which a waking camera may overrun


class AndroidCamera:
    """A capture from one of the device's cameras."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture

    def read(self, not_before: float = -math.inf) -> Shot | None:
        image = read_sparingly(self._capture, not_before)
        return None if image is None else Pixels(image)

    def close(self) -> None:
        self._capture.release()


def attached() -> list[AttachedCamera]:
    """List the cameras, which Android allows without asking."""
    return [AttachedCamera(f"camera:{number}") for number in range(_count())]


def open_camera(name: str) -> AndroidCamera | None:
    """Open a camera that is seen to give a picture, asking for the permission if need be.

    OpenCV knows only two of the ways in which a camera may lay out its pixels. With any other it
    opens the camera, and then fails at every frame.
    """
    if (number := number_of(name)) >= _count():
        return None
    if permission.refusal():
        permission.wait_to_be_given()
    capture = cv2.VideoCapture(number, cv2.CAP_ANDROID, _MODE)
    if any(capture.grab() for _ in range(_FIRST_FRAME_TRIES)):
        return AndroidCamera(capture)
    capture.release()
    raise VisionError(
        "Tableside gets no picture from this device's camera. Close any app that is using it. "
        "Or use a phone: in a game, open Camera and tap “A phone”."
    )


def _count() -> int:
    from android import mActivity
    from jnius import JavaException, cast

    manager = cast("android.hardware.camera2.CameraManager", mActivity.getSystemService("camera"))
    try:
        return len(manager.getCameraIdList())
    except JavaException:  # the cameras' service is down, or a policy has switched them off
        return 0
