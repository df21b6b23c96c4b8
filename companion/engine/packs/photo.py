"""An owner's own board, as a straightened photograph that covers exactly its layout's size."""

from __future__ import annotations

import io
import math
from dataclasses import replace
from enum import Enum

from PIL import Image

from companion.engine.errors import UserError
from companion.engine.packs.files import BOARD_LAYOUT, PHOTO, PackFiles
from companion.engine.rules.record import Record
from vision import Layout, Point, VisionError, parse_layout

MOST_MEGAPIXELS = 40

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom, in millimetres."""


class Origin(Enum):
    """What a board's picture is of. The value is stored as the JPEG's comment."""

    PHOTOGRAPH = b""
    """A real board, which has its anchors and its dial already."""
    PICTURE = b"Tableside: a digital picture"
    """A designer's artwork, on a board that is yet to be printed."""
    PAPER = b"Tableside: an empty sheet"
    """Nothing. It is only shown in the editor, and the game draws the map."""


class Photo(Record):
    """A photograph of a board, with the layout that it covers."""

    jpeg: bytes
    layout: Layout

    @classmethod
    def of(cls, picture: Image.Image, layout: Layout, origin: Origin = Origin.PHOTOGRAPH) -> Photo:
        packed = io.BytesIO()
        picture.save(packed, "JPEG", quality=88, comment=origin.value)
        return cls(packed.getvalue(), layout)

    @property
    def origin(self) -> Origin:
        comment = Image.open(io.BytesIO(self.jpeg), formats=["JPEG"]).info.get("comment")
        return next((it for it in Origin if it.value == comment), Origin.PHOTOGRAPH)

    def picture(self) -> Image.Image:
        """Decode the photograph. Raises UserError if it is damaged or too large."""
        try:
            picture = Image.open(io.BytesIO(self.jpeg), formats=["JPEG"])
            if picture.width * picture.height <= MOST_MEGAPIXELS * 1e6:
                return picture.convert("RGB")
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            pass
        raise UserError(
            "{file} is not a JPEG picture of up to {most} megapixels, so the map is drawn instead.",
            file=PHOTO,
            most=MOST_MEGAPIXELS,
        )

    def part(self, bounds: Bounds) -> Image.Image:
        """Crop the picture to these bounds. Whatever lies past its edge is black."""
        picture, (width, height) = self.picture(), self.layout.size_mm
        across, down = picture.width / width, picture.height / height
        left, top, right, bottom = bounds
        return picture.crop((left * across, top * down, right * across, bottom * down))

    def among_anchors(self) -> Bounds:
        """Give the smallest bounds that hold the centre of every anchor."""
        xs, ys = zip(*(anchor.centre_mm for anchor in self.layout.anchors), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def trimmed(self, corners: list[Point]) -> tuple[Photo, Point]:
        """Crop the photograph to these corners and its anchors.

        Also give how far that moves whatever is on it. A board made in the app is left whole.
        """
        if self.origin is not Origin.PHOTOGRAPH:
            return self, (0, 0)
        left, top, right, bottom = self.among_anchors()
        rim = 0.8 * max(anchor.size_mm for anchor in self.layout.anchors)
        xs, ys = zip(*corners, (left - rim, top - rim), (right + rim, bottom + rim), strict=True)
        width, height = self.layout.size_mm
        left, top = max(0, math.floor(min(xs))), max(0, math.floor(min(ys)))
        right, bottom = min(width, math.ceil(max(xs))), min(height, math.ceil(max(ys)))
        if (right - left, bottom - top) == (width, height):
            return self, (0, 0)
        by = -left, -top
        anchors = tuple(replace(a, centre_mm=moved(a.centre_mm, by)) for a in self.layout.anchors)
        layout = replace(self.layout, size_mm=(right - left, bottom - top), anchors=anchors)
        return Photo.of(self.part((left, top, right, bottom)), layout), by


def moved(point: Point, by: Point) -> Point:
    return round(point[0] + by[0], 2), round(point[1] + by[1], 2)


def photo_of(files: PackFiles) -> Photo | None:
    """Give the pack's photograph, or None if it has no usable one. The pack's check says why."""
    try:
        return read_photo(files)
    except UserError:
        return None


def read_photo(files: PackFiles) -> Photo | None:
    """Read the pack's photograph, if it has one and a layout. A bad picture raises UserError."""
    if PHOTO not in files:
        return None
    try:
        photo = Photo(files[PHOTO], parse_layout(files[BOARD_LAYOUT], BOARD_LAYOUT))
    except (KeyError, VisionError):
        return None
    photo.picture()
    return photo
