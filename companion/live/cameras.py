"""Opening a camera and its layout, with the camera's faults told like any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import vision
from companion.packs.files import PackFiles
from companion.trouble import Trouble

_SUFFIX = ".layout.json"


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except vision.VisionError as error:
        raise Trouble(error.sentence, **error.values) from None


def open_camera(name: str) -> vision.Source:
    with explained():
        return vision.open_source(name)


def find_layout(pack: PackFiles, name: str) -> vision.Layout:
    """One of the pack's by its name, such as `dial`, or else a file."""
    with explained():
        if (file := name + _SUFFIX) in pack:
            return vision.parse_layout(pack[file], file)
        return vision.load_layout(Path(name))
