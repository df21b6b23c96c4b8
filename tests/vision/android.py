"""Stand-ins for an Android device's activity, and for the camera of its OpenCV 4.12."""

import sys
import threading
import time
from itertools import cycle
from types import SimpleNamespace

import cv2
import numpy as np

from vision import permission

CAMERA = "android.permission.CAMERA"


class JavaException(Exception):
    pass


class Activity:
    """Its dialog takes the focus until it is answered. With a `ready_answer`, none is shown.

    Each of the `cameras` is the picture that it sees, or None if OpenCV does not know its layout.
    """

    def __init__(self, cameras, ready_answer):
        self.cameras, self._ready_answer = cameras, ready_answer
        self.is_allowed, self.requests, self.open_captures = False, 0, set()
        self.dialog = threading.Event()

    def answer(self, *, is_allowed):
        self.is_allowed = is_allowed
        self.dialog.clear()

    def request(self, names):
        assert names == [CAMERA]
        self.requests += 1
        if self._ready_answer is None:
            self.dialog.set()
        else:
            self.is_allowed = self._ready_answer

    def ids(self):
        if self.cameras is None:
            raise JavaException("CAMERA_DISABLED")
        return [str(number) for number, _ in enumerate(self.cameras)]

    def in_java(self):
        return SimpleNamespace(
            checkCurrentPermission=lambda name: name == CAMERA and self.is_allowed,
            requestPermissions=self.request,
            hasWindowFocus=lambda: not self.dialog.is_set(),
            getSystemService={"camera": SimpleNamespace(getCameraIdList=self.ids)}.get,
        )


class NdkCapture:
    """It gives colour only if asked for BGR3, and 640 by 480 unless asked for a size."""

    def __init__(self, activity, number, backend, settings):
        assert backend == cv2.CAP_ANDROID
        self._activity, self._picture, self._noise = activity, None, cycle(range(256))
        self._settings = dict(zip(settings[::2], settings[1::2], strict=True))
        if activity.is_allowed:
            self._picture = activity.cameras[number]
            activity.open_captures.add(self)

    def grab(self):
        time.sleep(0.01)
        return self._picture is not None

    def retrieve(self):
        asked = self._settings.get
        size = asked(cv2.CAP_PROP_FRAME_WIDTH, 640), asked(cv2.CAP_PROP_FRAME_HEIGHT, 480)
        picture = cv2.resize(self._picture, size, interpolation=cv2.INTER_NEAREST)
        picture[-1, -1] = next(self._noise)
        if asked(cv2.CAP_PROP_FOURCC) != cv2.VideoWriter.fourcc(*"BGR3"):
            picture = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_YV12)
        return True, picture

    def read(self):
        return self.retrieve() if self.grab() else (False, None)

    def release(self):
        self._activity.open_captures.discard(self)


def plain(colour):
    return np.full((9, 16, 3), colour, np.uint8)


def be_an_android(monkeypatch, cameras, ready_answer=None):
    activity = Activity(cameras, ready_answer)
    java = SimpleNamespace(JavaException=JavaException, cast=lambda _, it: it)
    monkeypatch.setitem(sys.modules, "android", SimpleNamespace(mActivity=activity.in_java()))
    monkeypatch.setitem(sys.modules, "jnius", java)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *how: NdkCapture(activity, *how))
    monkeypatch.setattr(permission, "os", SimpleNamespace(environ={"ANDROID_ARGUMENT": "."}))
    monkeypatch.setattr(permission, "_LOOK_EVERY_S", 0.005)
    monkeypatch.setattr(permission, "_DIALOG_COMES_WITHIN_S", 0.02)
    permission._ask_android_once.cache_clear()
    return activity
