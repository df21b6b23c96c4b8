"""The cameras on Linux: a Pi's Camera Modules, and those video devices that are cameras."""

import re
from contextlib import suppress
from pathlib import Path

from vision import pi_cameras, webcams
from vision.attached import AttachedCamera
from vision.live import Capture

DEVICES = Path("/sys/class/video4linux")

_MODULES_PORT = re.compile("unicam|rp1-cfe")
_NOT_A_CAMERA = re.compile(
    r"bcm2835-(codec|isp)|pispbe|rpivid|rpi-hevc|(intel )?ipu\d"
    r"|.*[-_ ](codec|isp|dec|enc|decoder|encoder|metadata)$",
    re.IGNORECASE,
)
"""Codecs and image processors: a Pi's and Intel's by their names, and others' by their endings."""


def attached() -> list[AttachedCamera]:
    """List the cameras, with their models. A Pi has up to thirty video devices that are none."""
    found = [
        AttachedCamera(f"camera:{number}", _without_echo(label))
        for number, label in _labels().items()
        if not (_MODULES_PORT.match(label) or _NOT_A_CAMERA.match(label) or _is_metadata(number))
    ]
    return pi_cameras.attached() + found


def open_camera(name: str) -> Capture | None:
    """Open a camera. The number of a Camera Module's port stands for the module."""
    if name in pi_cameras.NAMES:
        return pi_cameras.open_camera(name)
    if _MODULES_PORT.match(_labels().get(webcams.number_of(name), "")) and pi_cameras.attached():
        return pi_cameras.open_camera(pi_cameras.NAMES[0])
    return webcams.open_camera(name)


def _labels() -> dict[int, str]:
    """Give what each video device calls itself, in the order of their numbers."""
    labels = {}
    for device in DEVICES.glob("video[0-9]*"):
        with suppress(OSError):  # it has just been unplugged
            label = (device / "name").read_text("utf-8", errors="replace")
            labels[int(device.name.removeprefix("video"))] = " ".join(label.split())
    return dict(sorted(labels.items()))


def _is_metadata(number: int) -> bool:
    """Say whether it is the twin that follows each stream of a USB camera, under the same label."""
    device = DEVICES / f"video{number}"
    with suppress(OSError):
        is_usb = (device / "device/driver").readlink().name == "uvcvideo"
        return is_usb and int((device / "index").read_text()) % 2 == 1
    return False


def _without_echo(label: str) -> str:
    """Shorten "Integrated Camera: Integrated C", which is one name twice, cut to 31 letters."""
    model, _, rest = label.partition(":")
    return model if model.startswith(rest.strip()) else label
