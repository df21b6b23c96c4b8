"""One card as a picture, drawn by the same code that prints it."""

from typing import Protocol

from PIL.Image import Image

from companion.engine.rules.pictures import Emblem, Picture, icon_of
from companion.media import theme
from companion.media.drawing.line_breaking import wrapped
from companion.media.drawing.pen import Box, Pen, around
from companion.media.pictures import picture_in
from companion.media.theme import Colour
from vision import Point

_PIXELS_TALL = 840
_ANCHORS = {"left": "lm", "centre": "mm", "right": "rm"}


class Surface(Protocol):
    """What a card is drawn on: paper, or a picture for the screen."""

    def box(self, box: Box, colour: Colour) -> None: ...

    def panel(self, box: Box, dark: Colour, tint: Colour) -> None: ...

    def on_panel(self, colour: Colour) -> Colour: ...

    def fill(self, colour: Colour) -> Colour: ...

    def frame(self, box: Box) -> None: ...

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None: ...

    def illustration(self, picture: Picture, box: Box) -> None: ...

    def icon(self, centre: Point, emblem: Emblem, size: float, colour: Colour) -> None: ...

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: Colour = ...,
        *,
        bold: bool = False,
        align: str = "left",
        room: float | None = None,
    ) -> None: ...

    def paragraph(
        self,
        top: Point,
        text: str,
        size: float,
        room: Point,
        colour: Colour = ...,
        *,
        bold: bool = False,
    ) -> None: ...

    def wrapped(self, text: str, size: float, width: float, *, bold: bool = False) -> list[str]: ...


class Proof:
    """A `Surface` that draws into a picture, for the screen."""

    def __init__(self, size_mm: Point) -> None:
        self._pen = Pen(size_mm, _PIXELS_TALL / size_mm[1], theme.PAPER)

    def picture(self) -> Image:
        return self._pen.picture()

    def box(self, box: Box, colour: Colour) -> None:
        self._pen.box(box, colour)

    def panel(self, box: Box, dark: Colour, tint: Colour) -> None:
        self._pen.box(box, dark)

    def on_panel(self, colour: Colour) -> Colour:
        return colour

    def fill(self, colour: Colour) -> Colour:
        return colour

    def frame(self, box: Box) -> None:
        self._pen.outline(box, theme.CUT_LINE, 0.4)

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        self._pen.line(start, end, colour, width)

    def illustration(self, picture: Picture, box: Box) -> None:
        self._pen.illustration(picture, box)

    def icon(self, centre: Point, emblem: Emblem, size: float, colour: Colour) -> None:
        if picture := picture_in(emblem):
            self.illustration(picture, around(centre, size / 2))
        else:
            self._pen.icon(centre, icon_of(emblem), size, colour)

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: Colour = theme.PRINT,
        *,
        bold: bool = False,
        align: str = "left",
        room: float | None = None,
    ) -> None:
        line, anchor = " ".join(text.split()), _ANCHORS[align]
        self._pen.text(at, line, size, colour, bold=bold, anchor=anchor, room=room)

    def paragraph(
        self,
        top: Point,
        text: str,
        size: float,
        room: Point,
        colour: Colour = theme.PRINT,
        *,
        bold: bool = False,
    ) -> None:
        self._pen.paragraph(top, text, size, colour, room, bold=bold)

    def wrapped(self, text: str, size: float, width: float, *, bold: bool = False) -> list[str]:
        return wrapped(text, width, lambda line: self._pen.width_of(line, size, bold=bold))
