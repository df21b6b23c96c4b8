"""A Raspberry Pi's Camera Modules, `camera:pi` and `camera:pi2`, read through `rpicam-vid`.

Their Video4Linux devices carry the sensor's raw data, of which only libcamera makes pictures.
"""

import math
import re
import socket
import subprocess
import time
import weakref
from typing import NamedTuple

from vision.attached import AttachedCamera
from vision.errors import VisionError
from vision.mjpeg import Mjpeg
from vision.shots import Jpeg

NAMES = "camera:pi", "camera:pi2"
PROGRAM = "rpicam-vid"
STARTS_WITHIN_S, SILENT_AFTER_S = 8.0, 3.0
BUSY_WAITS_S = 1.5
"""Whoever lists the cameras holds each for a moment."""

_FRAMES_A_SECOND = 15
_ENOUGH_PIXELS, _MOST_PIXELS = 1_900_000, 1920 * 1080
_OPTIONS = (
    "--timeout=0",
    "--nopreview",
    "--verbose=0",
    "--codec=mjpeg",
    "--quality=80",
    f"--framerate={_FRAMES_A_SECOND}",
    "--autofocus-mode=auto",  # once, as it starts: by default it would hunt after every hand
    "--flush",
    "--output=-",
)
_MODELS = {
    "ov5647": "Camera Module 1",
    "imx219": "Camera Module 2",
    "imx708": "Camera Module 3",
    "imx477": "High Quality Camera",
    "imx296": "Global Shutter Camera",
    "imx500": "AI Camera",
}
_CAMERA = re.compile(r"^\d+ : (\S+) \[", re.MULTILINE)
_MODE = re.compile(r"(\d+)x(\d+) \[([\d.]+) fps - \(\d+, \d+\)/(\d+)x(\d+) crop\]")
_COMPLAINT = re.compile(r"^ERROR: [* ]*(.*?)[* ]*$", re.MULTILINE)


class _Mode(NamedTuple):
    """A size at which a sensor can be read, how often, and how much of the sensor that covers."""

    width: int
    height: int
    fps: float
    covered: int

    def merit(self) -> tuple[int, ...]:
        """Prefer the whole view, which a sensor's own 1080p can cut to a quarter of its area."""
        pixels = self.width * self.height
        return self.fps >= _FRAMES_A_SECOND, self.covered, min(pixels, _ENOUGH_PIXELS), -pixels

    def options(self) -> list[str]:
        """Ask for this mode, scaled to about as many pixels as 1080p has, at most."""
        scale = min(math.sqrt(_MOST_PIXELS / (self.width * self.height)), 1)
        width, height = (2 * round(side * scale / 2) for side in (self.width, self.height))
        return [f"--mode={self.width}:{self.height}", f"--width={width}", f"--height={height}"]


class _Module(NamedTuple):
    """A camera in the program's list."""

    sensor: str
    modes: list[_Mode]


class _Busy(Exception):
    """Another program has the camera."""


class ModuleCapture:
    """A running `rpicam-vid` that has given a picture. It is ended with this program at the latest.

    Its output is a pair of sockets, since a pipe's read cannot time out. With its ribbon loose,
    the program neither ends nor writes.
    """

    def __init__(self, name: str, options: list[str]) -> None:
        self._name = name
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = subprocess.Popen(
                [PROGRAM, *options], stdin=subprocess.DEVNULL, stdout=theirs, stderr=subprocess.PIPE
            )
            self._kill = weakref.finalize(self, self._process.kill)
            theirs.close()
            self._pictures = Mjpeg(ours.makefile("rb"), name)
            ours.settimeout(STARTS_WITHIN_S)
            self._first = self._pictures.read()
            ours.settimeout(SILENT_AFTER_S)
        if self._first is None:
            raise self._failure()

    def read(self, not_before: float = -math.inf) -> Jpeg | None:
        first, self._first = self._first, None
        return first or self._pictures.read()

    def close(self) -> None:
        self._end()

    def _end(self) -> str:
        """End the program, and give what it has complained of."""
        self._pictures.close()
        self._kill()
        return self._process.communicate()[1].decode(errors="replace")

    def _failure(self) -> Exception:
        said = self._end()
        if "failed to acquire camera" in said:
            return _Busy()
        if "Device timeout" in said or not (complaints := _COMPLAINT.findall(said)):
            return _unplugged(self._name)
        return VisionError("{name} does not start: {why}.", name=self._name, why=complaints[-1])


def attached() -> list[AttachedCamera]:
    """List the Camera Modules. A system without `rpicam-vid` has none."""
    try:
        sensors = [module.sensor for module in _modules()]
    except VisionError:
        return []
    return [
        AttachedCamera(name, _MODELS.get(sensor.partition("_")[0], sensor))
        for name, sensor in zip(NAMES, sensors, strict=False)
    ]


def open_camera(name: str) -> ModuleCapture:
    number, deadline = NAMES.index(name), time.monotonic() + BUSY_WAITS_S
    while True:
        if number >= len(modules := _modules()):  # each time, as a busy one's modes are nonsense
            raise _unplugged(name)
        mode = max(modules[number].modes, key=_Mode.merit, default=None)
        size = mode.options() if mode else ["--width=1920", "--height=1080"]
        try:
            return ModuleCapture(name, [f"--camera={number}", *size, *_OPTIONS])
        except _Busy:
            if time.monotonic() > deadline:
                raise VisionError("Another program is using {name}.", name=name) from None
            time.sleep(BUSY_WAITS_S / 3)


def _modules() -> list[_Module]:
    try:
        listing = subprocess.run(
            [PROGRAM, "--list-cameras"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=STARTS_WITHIN_S,
        ).stdout
    except OSError:
        raise VisionError(
            "A Camera Module needs Raspberry Pi OS, with its package rpicam-apps."
        ) from None
    except subprocess.TimeoutExpired:
        return []
    _, *parts = _CAMERA.split(listing)
    return list(map(_Module, parts[::2], map(_modes_in, parts[1::2])))


def _modes_in(listing: str) -> list[_Mode]:
    return [
        _Mode(int(width), int(height), float(fps), int(across) * int(down))
        for width, height, fps, across, down in _MODE.findall(listing)
    ]


def _unplugged(name: str) -> VisionError:
    return VisionError(
        "No picture comes from {name}. Switch the Pi off, and check both ends of the ribbon.",
        name=name,
    )
