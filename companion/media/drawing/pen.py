"""Drawing in millimetres, with smooth edges."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PIL import Image, ImageDraw, ImageFont

from companion.engine.rules.pictures import Picture
from companion.media import pictures, theme
from companion.media.drawing.fonts import glyph, icons, lacking, roboto, runs, symbols
from companion.media.drawing.light_ink import on_white
from companion.media.drawing.line_breaking import fitted
from companion.media.theme import Colour
from vision import Layout, Point, marker_cells

Box = tuple[float, float, float, float]
"""A rectangle's left, top, right and bottom."""

# Pillow's shapes have hard edges, so they are drawn at least this finely and then reduced.
_FINE_PIXELS_PER_MM = 4


class Pen:
    """A picture that is being drawn. Every position and size is in millimetres.

    While it is `light`, every colour is turned for a white ground. Markers and pictures never are.
    """

    def __init__(self, size_mm: Point, pixels_per_mm: float, ground: Colour) -> None:
        self.light = False
        self._lacking: set[str] = set()
        self._reduction = math.ceil(_FINE_PIXELS_PER_MM / pixels_per_mm)
        self._scale = pixels_per_mm * self._reduction
        width, height = (round(side * pixels_per_mm) * self._reduction for side in size_mm)
        self._image = Image.new("RGB", (width, height), ground.bytes[:3])
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def picture(self) -> Image.Image:
        """Give the picture. Its `info["lacking"]` holds the letters that no font had."""
        picture = self._image.reduce(self._reduction)
        picture.info["lacking"] = self._lacking
        return picture

    def cover(self, image: Image.Image, box: Box | None = None) -> None:
        """Stretch a picture over a box, or over everything."""
        left, top, right, bottom = map(self._length, box) if box else (0, 0, *self._image.size)
        size = right - left, bottom - top
        self._image.paste(image.resize(size, Image.Resampling.BILINEAR), (left, top))

    def illustration(self, picture: Picture, box: Box) -> None:
        """Fit one of a pack's pictures into a box."""
        left, top, right, bottom = map(self._length, box)
        image = pictures.fitted(picture, (right - left, bottom - top))
        self._image.paste(image, (left, top), image)

    def box(self, box: Box, colour: Colour, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._pixels(box), self._length(radius), self._ink(colour))

    def outline(self, box: Box, colour: Colour, width: float, radius: float = 0) -> None:
        """Draw a frame whose middle runs along the box's edge."""
        edge = self._pixels(grown(box, width / 2))
        rounding = self._length(radius + width / 2) if radius else 0
        self._draw.rounded_rectangle(
            edge, rounding, None, self._ink(colour), self._length(width) or 1
        )

    def neon(self, box: Box, colour: Colour, radius: float) -> None:
        """Draw a frame that glows."""
        for width in (7, 5, 3.4, 2):
            self.outline(box, colour.faded(0.08), width, radius)
        self.outline(box, colour, 0.8, radius)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._draw.ellipse(self._pixels(around(centre, radius)), self._ink(colour))

    def ring(self, centre: Point, radius: float, colour: Colour, width: float) -> None:
        edge = self._pixels(around(centre, radius + width / 2))
        self._draw.ellipse(edge, None, self._ink(colour), self._length(width) or 1)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon([self._point(point) for point in points], self._ink(colour))

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        ends = [self._point(start), self._point(end)]
        self._draw.line(ends, self._ink(colour), self._length(width) or 1)

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: Colour,
        *,
        bold: bool = False,
        anchor: str = "mm",
        room: float | None = None,
    ) -> None:
        """Draw one line of text. If it is wider than `room`, it is set smaller."""
        if room and (width := self.width_of(text, size, bold=bold)) > room:
            size *= room / width
        self._lacking |= lacking(text)
        parts, (x, y) = self._runs(text, size, bold), self._point(at)
        if len(parts) == 1:
            self._draw.text((x, y), parts[0][0], self._ink(colour), parts[0][1], anchor)
            return
        left = x - self.width_of(text, size, bold=bold) * self._scale * "lmr".index(anchor[0]) / 2
        for run, font in parts:
            self._draw.text((left, y), run, self._ink(colour), font, f"l{anchor[1]}")
            left += font.getlength(run)

    def paragraph(
        self, top: Point, text: str, size: float, colour: Colour, room: Point, *, bold: bool = False
    ) -> None:
        """Draw centred lines in the room under a point, set smaller until they fit."""
        for line in fitted(self, text, size, room, bold=bold):
            at = top[0], top[1] + line.middle
            self.text(at, line.text, line.size, colour, bold=bold, room=room[0])

    def icon(self, at: Point, name: str, size: float, colour: Colour) -> None:
        self._draw.text(
            self._point(at), glyph(name), self._ink(colour), icons(self._length(size)), "mm"
        )

    def width_of(self, text: str, size: float, *, bold: bool = False) -> float:
        return sum(font.getlength(run) for run, font in self._runs(text, size, bold)) / self._scale

    def marker(self, layout: Layout, marker_id: int, centre: Point, size_mm: float) -> None:
        """Draw a marker, in the white margin that the camera needs round it."""
        with self.true_colours():
            self.box(marker_box(centre, size_mm), theme.PAPER, size_mm / 16)
        left, top, right, bottom = self._pixels(around(centre, size_mm / 2))
        cells = Image.fromarray(marker_cells(layout, marker_id))
        size = right + 1 - left, bottom + 1 - top
        self._image.paste(cells.resize(size, Image.Resampling.NEAREST), (left, top))

    @contextmanager
    def true_colours(self) -> Iterator[None]:
        """Leave the colours of whatever is drawn inside the block as they are given."""
        was_light, self.light = self.light, False
        try:
            yield
        finally:
            self.light = was_light

    def _runs(self, text: str, size: float, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
        pixels = self._length(size)
        return [
            (run, symbols(pixels) if is_symbol else roboto(pixels, bold=bold))
            for run, is_symbol in runs(text)
        ]

    def _ink(self, colour: Colour) -> tuple[int, int, int, int]:
        return (on_white(colour) if self.light else colour).bytes

    def _length(self, mm: float) -> int:
        return round(mm * self._scale)

    def _point(self, point: Point) -> tuple[int, int]:
        return self._length(point[0]), self._length(point[1])

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        """Convert a box to Pillow's pixels, which include the last row and column."""
        left, top, right, bottom = map(self._length, box)
        return left, top, max(left, right - 1), max(top, bottom - 1)


def margin_of(marker_mm: float) -> float:
    """Give the width of the white round a marker: one cell of a 5 x 5 marker and its border."""
    return marker_mm / 7


def marker_box(centre: Point, size_mm: float) -> Box:
    """Give the square that a marker covers, with its white margin."""
    return around(centre, size_mm / 2 + margin_of(size_mm))


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def around(centre: Point, half_side: float) -> Box:
    """Give the square with this centre."""
    x, y = centre
    return x - half_side, y - half_side, x + half_side, y + half_side


def grown(box: Box, by: float) -> Box:
    """Give the box with each side moved outwards."""
    left, top, right, bottom = box
    return left - by, top - by, right + by, bottom + by
