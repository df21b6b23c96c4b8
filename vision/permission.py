"""Whether macOS or Android lets this program use cameras.

On macOS, OpenCV has the system ask the user at the first opening of one, and fails without waiting.
On Android it asks nothing, so the question is put from here.
"""

import ctypes
import math
import os
import sys
import threading
import time
from collections.abc import Callable
from functools import cache

from vision.errors import VisionError

ANSWER_WAITS_S = 15.0
_LOOK_EVERY_S = 0.2
_AV_FOUNDATION = "/System/Library/Frameworks/AVFoundation.framework/AVFoundation"
_OBJECTIVE_C = "/usr/lib/libobjc.A.dylib"
_NOT_DETERMINED, _AUTHORIZED = 0, 3  # of AVAuthorizationStatus

_CAMERA = "android.permission.CAMERA"
_DIALOG_COMES_WITHIN_S = 3.0
_asking = threading.Lock()


def is_android() -> bool:
    return "ANDROID_ARGUMENT" in os.environ


def refusal() -> VisionError | None:
    """Say why no camera may be opened, if that is so."""
    if sys.platform == "darwin" and _status() != _AUTHORIZED:
        return VisionError(
            "macOS has not allowed the camera. In System Settings, under Privacy & Security, "
            "allow it for the terminal that starts Tableside."
        )
    if is_android() and not _android_allows():
        return VisionError(
            "Android has not allowed the camera. Allow it in Android's settings, under Apps, "
            "Tableside, Permissions. Or use a phone: in a game, open Camera and tap “A phone”."
        )
    return None


def wait_to_be_given() -> None:
    """Wait while the system's question is open, and raise `VisionError` unless it gets a yes."""
    if is_android():
        with _asking:
            _ask_android_once()
    else:
        _wait_while(lambda: _status() == _NOT_DETERMINED, ANSWER_WAITS_S)
    if error := refusal():
        raise error


def _wait_while(is_so: Callable[[], bool], at_most_s: float = math.inf) -> None:
    deadline = time.monotonic() + at_most_s
    while is_so() and time.monotonic() < deadline:
        time.sleep(_LOOK_EVERY_S)


def _android_allows() -> bool:
    from android import mActivity

    return bool(mActivity.checkCurrentPermission(_CAMERA))


@cache
def _ask_android_once() -> None:
    """Show Android's dialog, and wait until the app is in front again.

    The dialog pauses the app, which opens its camera afresh as it resumes: to ask each time would
    never end. The focus is watched in place of a callback, since on a thread that Python started
    Java cannot find the callback's class.
    """
    from android import mActivity

    mActivity.requestPermissions([_CAMERA])
    _wait_while(mActivity.hasWindowFocus, _DIALOG_COMES_WITHIN_S)
    _wait_while(lambda: not mActivity.hasWindowFocus())


def _status() -> int:
    """Call `[AVCaptureDevice authorizationStatusForMediaType:AVMediaTypeVideo]`."""
    pointer, runtime = ctypes.c_void_p, ctypes.CDLL(_OBJECTIVE_C)
    video = pointer.in_dll(ctypes.CDLL(_AV_FOUNDATION), "AVMediaTypeVideo")
    by_name = ctypes.CFUNCTYPE(pointer, ctypes.c_char_p)
    device = by_name(("objc_getClass", runtime))(b"AVCaptureDevice")
    question = by_name(("sel_registerName", runtime))(b"authorizationStatusForMediaType:")
    send = ctypes.CFUNCTYPE(ctypes.c_long, pointer, pointer, pointer)(("objc_msgSend", runtime))
    return int(send(device, question, video))
