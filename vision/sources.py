"""Opens a source of frames by its name: a file, `camera:N`, `camera:pi` or a stream's address."""

import logging
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from vision import android_cameras, linux_cameras, permission, webcams
from vision.addresses import is_address, parse_address
from vision.attached import AttachedCamera, Cameras
from vision.errors import VisionError
from vision.files import load_picture
from vision.films import open_film, still_film
from vision.frames import Source
from vision.live import LiveSource
from vision.opencv import Image
from vision.streams import open_stream

# A camera's first frames are dark, until its exposure settles.
_WARM_UP_FRAMES = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class FoundCamera(AttachedCamera):
    """A camera that answered a search, with a picture from it."""

    preview: Image = field(kw_only=True)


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


def attached_cameras() -> list[AttachedCamera]:
    """List this device's cameras, or the names worth trying, without opening any."""
    return _cameras().attached()


def find_cameras(on_trouble: Callable[[VisionError], object] = lambda _: None) -> list[FoundCamera]:
    """List the attached cameras that give a picture. It can take seconds.

    `on_trouble` is told why one gives none, where that is known.
    """
    found = []
    for camera in attached_cameras():
        try:
            pictures = _first_pictures(camera.name)
        except VisionError as error:
            on_trouble(error)
            if permission.refusal():  # no camera is allowed, and each would wait to be
                break
        except Exception:
            log.exception("%s failed as it was tried.", camera.name)
        else:
            found += [
                FoundCamera(camera.name, camera.model, preview=last) for last in pictures[-1:]
            ]
    return found


def _cameras() -> Cameras:
    if permission.is_android():
        return android_cameras
    if sys.platform == "linux":
        return linux_cameras
    return webcams


def _first_pictures(name: str) -> list[Image]:
    if not (capture := _cameras().open_camera(name)):
        return []
    with closing(capture):
        shots = [capture.read() for _ in range(_WARM_UP_FRAMES)]
    return [shot.image for shot in shots if shot and shot.image is not None]


def _camera(name: str) -> LiveSource:
    reopen = partial(_cameras().open_camera, name)
    if (capture := reopen()) is None:
        raise VisionError("There is no {name}, or another program is using it.", name=name)
    return LiveSource(capture, reopen)
