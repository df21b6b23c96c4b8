"""A PDF in millimetres, with the app's type and icons, and a line to check the printer by."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar, cast

from fpdf import FPDF, ViewerPreferences
from fpdf.fonts import TTFFont
from PIL.Image import Image

from companion.engine.rules.pictures import Emblem, Picture, icon_of
from companion.engine.text.language import Language
from companion.media import pictures, theme
from companion.media.drawing.fonts import ICON_FILE, glyph, lacking, roboto_file, runs, symbols_file
from companion.media.drawing.light_ink import on_white
from companion.media.drawing.line_breaking import fitted, wrapped
from companion.media.drawing.pen import Box, around, marker_box
from companion.media.theme import Colour
from vision import Layout, Point, marker_cells

SIZES_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN_MM = 10
LEADING = 1.3
FAINT_INK = theme.EDGE

_FOOT_MM = 17
_DOTS_A_MM = 12
_POINTS_A_MM = 72 / 25.4

_Thing = TypeVar("_Thing")


class Manner(NamedTuple):
    """How a kit is printed: in `light` ink, on a white ground, and with its cards' `backs`."""

    light: bool = False
    backs: bool = False


AS_DRAWN = Manner()


class Paper:
    """A PDF that is being drawn, in millimetres from the top left of its page.

    Text is placed by the middle of its line, and its size is in millimetres too.
    `contents` counts the things that were offered to `changed`, and `lacking` gathers the letters
    that no font had. Given the contents of an `earlier` printing, it leaves those things out.
    """

    def __init__(
        self,
        size_mm: Point,
        title: str,
        t: Language,
        manner: Manner = AS_DRAWN,
        earlier: Iterable[str] = (),
    ) -> None:
        self.light, self.backs = manner
        self.contents: Counter[str] = Counter()
        self.lacking: set[str] = set()
        self._earlier = Counter(earlier)
        self.t, self.title, self.upright = t, title, size_mm
        self._pdf = pdf = FPDF()
        pdf.set_title(title)
        pdf.set_lang(t.code)
        pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        pdf.add_font("text", "", roboto_file())
        pdf.add_font("text", "B", roboto_file(bold=True))
        pdf.add_font("icons", "", ICON_FILE)

    @property
    def is_blank(self) -> bool:
        return not self._pdf.page_no()

    def changed(
        self, things: Iterable[_Thing], looks: Callable[[_Thing], object] = lambda thing: thing
    ) -> Iterator[_Thing]:
        """Yield the things that the earlier printing did not have, or had fewer of.

        `looks` gives the plain data that decide how a thing is drawn.
        """
        for thing in things:
            self.contents[key := repr(looks(thing))] += 1
            if self.contents[key] > self._earlier[key]:
                yield thing

    def is_changed(self, *looks: object) -> bool:
        """Whether the earlier printing lacked the one thing that is drawn from these data."""
        return any(self.changed([looks]))

    def bare_page(self, size_mm: Point) -> None:
        """Start a page of any size, with no foot."""
        self._pdf.add_page(format=size_mm)

    def room(self, *, wide: bool = False) -> Box:
        """Give the box that a page leaves for its content."""
        width, height = self.upright[::-1] if wide else self.upright
        return MARGIN_MM, MARGIN_MM, width - MARGIN_MM, height - _FOOT_MM

    def page(self, note: str = "", *, wide: bool = False) -> Box:
        """Start a page with its foot, and give the box that is left for content."""
        self.bare_page(self.upright[::-1] if wide else self.upright)
        left, _, right, bottom = room = self.room(wide=wide)
        y = bottom + 5
        self.line((left, y), (left + 100, y), theme.PRINT, 0.35)
        for mm in range(0, 101, 10):
            self.line((left + mm, y), (left + mm, y - (1.5 if mm % 50 else 2.5)), theme.PRINT, 0.2)
        self.text(
            (left, y + 2.4), self.t("This line is 100 mm long. Print at 100%."), 2.6, FAINT_INK
        )
        label = f"{self.title} · {self._pdf.page_no()}"
        self.text((right, y - 1.2), label, 2.6, FAINT_INK, align="right", room=right - left - 104)
        self.text((right, y + 2.4), note, 2.6, FAINT_INK, align="right", room=right - left - 70)
        return room

    def places(self, size: Point, note: str = "", gap: float = 0) -> Iterator[Point]:
        """Yield top left corners for things of one size, in rows, starting pages as needed."""
        while True:
            self.page(note)
            yield from self.corners(size, gap)

    def corners(self, size: Point, gap: float = 0) -> list[Point]:
        """List the top left corners of as many things of one size as a page holds."""
        left, top, right, bottom = self.room()
        across = max(1, int((right - left + gap) // (size[0] + gap)))
        down = max(1, int((bottom - top + gap) // (size[1] + gap)))
        left += (right - left + gap - across * (size[0] + gap)) / 2
        return [
            (left + column * (size[0] + gap), top + row * (size[1] + gap))
            for row in range(down)
            for column in range(across)
        ]

    def box(self, box: Box, colour: Colour) -> None:
        self._pdf.set_fill_color(colour.bytes[:3])
        self._pdf.rect(box[0], box[1], box[2] - box[0], box[3] - box[1], "F")

    def panel(self, box: Box, dark: Colour, tint: Colour) -> None:
        """Fill a box with a dark colour, or in light ink with a trace of the tint."""
        self.box(box, theme.PAPER.mixed(tint, 0.16) if self.light else dark)

    def on_panel(self, colour: Colour) -> Colour:
        """Give the colour in which to write on a panel."""
        return on_white(colour) if self.light else colour

    def fill(self, colour: Colour) -> Colour:
        """Give the colour for a bright area that bears dark words. Light ink thins it."""
        return colour.mixed(theme.PAPER, 0.5) if self.light else colour

    def outline(self, points: Sequence[Point], colour: Colour = theme.CUT_LINE) -> None:
        self._pdf.set_draw_color(colour.bytes[:3])
        self._pdf.set_line_width(0.2)
        self._pdf.polygon(points)

    def frame(self, box: Box, colour: Colour = theme.CUT_LINE) -> None:
        left, top, right, bottom = box
        self.outline([(left, top), (right, top), (right, bottom), (left, bottom)], colour)

    def line(self, start: Point, end: Point, colour: Colour, width: float, dash: float = 0) -> None:
        self._pdf.set_draw_color(colour.bytes[:3])
        self._pdf.set_line_width(width)
        self._pdf.set_dash_pattern(dash, dash)
        self._pdf.line(*start, *end)
        self._pdf.set_dash_pattern()

    def picture(self, image: Image, box: Box) -> None:
        packed = io.BytesIO()
        image.save(packed, "JPEG", quality=90, subsampling=0)
        self._pdf.image(packed, box[0], box[1], box[2] - box[0], box[3] - box[1])

    def marker(self, layout: Layout, marker_id: int, centre: Point, size_mm: float) -> None:
        """Draw a marker in its white margin.

        White is drawn over black, in runs that overlap: no viewer then shows hairlines.
        """
        self.box(marker_box(centre, size_mm), theme.PAPER)
        left, top, _, _ = square = around(centre, size_mm / 2)
        self.box(square, theme.PRINT)
        cells = marker_cells(layout, marker_id)
        side = size_mm / len(cells)
        for is_down, lines in ((False, cells), (True, cells.T)):
            for n, line in enumerate(lines):
                for is_white, run in groupby(enumerate(line), key=lambda cell: cell[1] > 0):
                    steps = [at for at, _ in run]
                    ends = (steps[0], n), (steps[-1] + 1, n + 1)
                    (x0, y0), (x1, y1) = (end[::-1] if is_down else end for end in ends)
                    if is_white:
                        box = left + x0 * side, top + y0 * side, left + x1 * side, top + y1 * side
                        self.box(box, theme.PAPER)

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
        """Draw one line of text. If it is wider than `room`, it is set smaller."""
        if room and (width := self.width_of(text, size, bold=bold)) > room:
            size *= room / width
        shift = self.width_of(text, size, bold=bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._pdf.set_text_color(colour.bytes[:3])
        self.lacking |= lacking(text)
        x = at[0] - shift
        for run in self._runs(text, size, bold):
            self._pdf.text(x, at[1] + size * 0.35, run)
            x += self._pdf.get_string_width(run)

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
        """Draw centred lines in the room under a point, set smaller until they fit."""
        for line in fitted(self, text, size, room, bold=bold):
            at = top[0], top[1] + line.middle
            self.text(at, line.text, line.size, colour, bold=bold, align="centre", room=room[0])

    def illustration(self, picture: Picture, box: Box) -> None:
        """Fit one of a pack's pictures into a box."""
        width, height = box[2] - box[0], box[3] - box[1]
        file = _printable(picture, (round(width * _DOTS_A_MM), round(height * _DOTS_A_MM)))
        self._pdf.image(io.BytesIO(file), box[0], box[1], width, height)

    def icon(self, centre: Point, emblem: Emblem, size: float, colour: Colour) -> None:
        if picture := pictures.picture_in(emblem):
            self.illustration(picture, around(centre, size / 2))
            return
        name = icon_of(emblem)
        _mend_bearing(cast(TTFFont, self._pdf.fonts["icons"]), glyph(name))
        self._pdf.set_font("icons", size=size * _POINTS_A_MM)
        self._pdf.set_text_color(colour.bytes[:3])
        self._pdf.text(centre[0] - size / 2, centre[1] + size * 0.375, glyph(name))

    def width_of(self, text: str, size: float, *, bold: bool = False) -> float:
        return sum(map(self._pdf.get_string_width, self._runs(text, size, bold)))

    def wrapped(self, text: str, size: float, width: float, *, bold: bool = False) -> list[str]:
        return wrapped(text, width, lambda line: self.width_of(line, size, bold=bold))

    def turned(self, degrees: float, round_point: Point) -> AbstractContextManager[None]:
        """Rotate whatever is drawn inside the block round a point."""
        return self._pdf.rotation(degrees, *round_point)

    def finished(self) -> bytes:
        """Give the PDF's bytes."""
        return bytes(self._pdf.output())

    def _runs(self, text: str, size: float, bold: bool) -> Iterator[str]:
        """Yield a line's runs, each while its font is the current one."""
        for run, is_symbol in runs(text):
            if is_symbol and "symbols" not in self._pdf.fonts:
                self._pdf.add_font("symbols", "", symbols_file())
            family, style = ("symbols", "") if is_symbol else ("text", "B" if bold else "")
            self._pdf.set_font(family, style, size * _POINTS_A_MM)
            yield run


@lru_cache(maxsize=32)
def _printable(picture: Picture, pixels: tuple[int, int]) -> bytes:
    """Give a picture as a file. A PDF holds equal files once, such as a deck's backs."""
    return pictures.packed(pictures.fitted(picture, pixels))[0]


def _mend_bearing(font: TTFFont, character: str) -> None:
    """Set an icon's left bearing from its outline.

    The icons' font gives each a left bearing of 0, which in a PDF slides it off centre.
    """
    name, outlines, metrics = font.cmap[ord(character)], font.ttfont["glyf"], font.ttfont["hmtx"]
    outlines[name].recalcBounds(outlines)
    metrics[name] = metrics[name][0], outlines[name].xMin
