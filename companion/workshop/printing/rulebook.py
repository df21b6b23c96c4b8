"""The printed rules: chapter by chapter, each rule with its example and its diagram."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from companion.engine.rules.house_rules import HouseRule
from companion.engine.text.diagrams import Diagram
from companion.engine.text.language import Language
from companion.engine.text.words import Rulebook, RuleText
from companion.media import theme
from companion.media.drawing.diagram import Inks, draw_diagram
from companion.media.theme import Colour
from companion.workshop.printing.paper import FAINT_INK, LEADING, Paper
from companion.workshop.printing.parts import Card, Face

_TYPE_MM = 3.2
_STEP_MM = _TYPE_MM * LEADING
_INDENT_MM = 13
_HEAD_MM = 9
_SQUARE_MM = 8.5
_SAMPLE_MM = 5
_PIXELS_PER_MM = 12


class _Strip(NamedTuple):
    """Something that no page break may cut. `draw` is given its top."""

    height: float
    draw: Callable[[float], object] = lambda _: None


def print_rulebook(paper: Paper, book: Rulebook, colour: Colour) -> None:
    """Print a rulebook. A rule is kept on one page, unless it is longer than one."""
    if not paper.is_changed(book):
        return
    _, top, _, bottom = paper.page()
    y = top
    for block in _Typesetter(paper, colour).blocks(book):
        height = sum(strip.height for strip in block)
        if y + height > bottom >= top + height:
            y = paper.page()[1]
        for strip in block:
            if y + strip.height > bottom:
                y = paper.page()[1]
            strip.draw(y)
            y += strip.height
        y += 3


def rule_card(t: Language, rule: HouseRule[Any], statement: str) -> Card:
    """Set a house rule out as a card, for its editor to show."""
    kind = Face(t("House rule") if rule.is_active else t("Switched off"), "home_edit", theme.ACCENT)
    return Card(kind, t.of(rule.name), t.of(rule.text), (statement,))


class _Typesetter:
    """Cuts a rulebook into strips as wide as the page."""

    def __init__(self, paper: Paper, colour: Colour) -> None:
        self._paper, self._colour, self._t = paper, colour, paper.t
        self._left, _, self._right, _ = paper.room()
        self._inset = self._left + _INDENT_MM

    def blocks(self, book: Rulebook) -> Iterator[list[_Strip]]:
        """Yield the strips that belong together: the opening, and then each rule's."""
        note = self._t("What follows a star is our reading, where the author is silent.")
        yield [
            self._heading(self._t("The rules"), "book_open_variant"),
            *(line for text in book.opening for line in self._lines(text)),
            *self._lines(note, FAINT_INK),
        ]
        for chapter in book.chapters:
            for nth, number in enumerate(chapter.rules):
                heading = [] if nth else [self._heading(chapter.title, chapter.icon)]
                yield [*heading, *self._rule(number, book.rules[number])]

    def _heading(self, title: str, icon: str) -> _Strip:
        def draw(top: float) -> None:
            paper, middle = self._paper, top + _HEAD_MM / 2
            ink = paper.on_panel(self._colour)
            paper.panel((self._left, top, self._right, top + _HEAD_MM), theme.PANEL, self._colour)
            paper.icon((self._left + 6, middle), icon, 6, ink)
            paper.text((self._inset, middle), title, 4.6, ink, bold=True)

        return _Strip(_HEAD_MM + 2.5, draw)

    def _rule(self, number: str, rule: RuleText) -> Iterator[_Strip]:
        def title(top: float) -> None:
            for x, text in ((self._left + 2, number), (self._inset, rule.title)):
                self._paper.text((x, top + 2.4), text, 3.7, bold=True)

        yield _Strip(5.2, title)
        stated = f"{rule.author} {rule.reading and '* ' + rule.reading}".strip()
        for text in filter(None, (stated, rule.house)):
            yield from self._lines(text)
        if rule.example:
            yield _Strip(1)
            mark = self._t("Example")
            yield from self._lines(f"{mark}. {rule.example}", FAINT_INK, is_quoted=True)
        for entry in rule.entries:
            yield _Strip(1.5)
            yield from self._lines(f"{entry.name} · {entry.about}", bold=True)
            yield from (line for text in entry.lines for line in self._lines(text))
        if rule.diagram:
            yield _Strip(2)
            yield self._diagram(rule.diagram)

    def _lines(
        self, text: str, ink: Colour = theme.PRINT, *, bold: bool = False, is_quoted: bool = False
    ) -> Iterator[_Strip]:
        paper, x = self._paper, self._inset + (2.5 if is_quoted else 0)

        def draw(line: str, top: float) -> None:
            if is_quoted:
                paper.box((self._inset, top, self._inset + 0.7, top + _STEP_MM), self._colour)
            paper.text((x, top + _STEP_MM / 2), line, _TYPE_MM, ink, bold=bold)

        lines = paper.wrapped(text, _TYPE_MM, self._right - x - 2, bold=bold)
        return (_Strip(_STEP_MM, partial(draw, line)) for line in lines)

    def _diagram(self, diagram: Diagram) -> _Strip:
        """Set a diagram with its legend on its right."""
        columns, rows = diagram.size
        legend_at = self._inset + columns * _SQUARE_MM + 5
        words_at = legend_at + _SAMPLE_MM + 2
        wrap = partial(self._paper.wrapped, size=_TYPE_MM, width=self._right - words_at)
        keys = [(key.sample, wrap(key.meaning)) for key in diagram.legend]

        def height_of(lines: Sequence[str]) -> float:
            return len(lines) * _STEP_MM + 1.8

        def draw(top: float) -> None:
            self._picture(diagram, self._inset, top, _SQUARE_MM)
            for sample, lines in keys:
                self._picture(sample, legend_at, top, _SAMPLE_MM)
                for n, line in enumerate(lines):
                    at = words_at, top + _SAMPLE_MM / 2 + n * _STEP_MM
                    self._paper.text(at, line, _TYPE_MM)
                top += height_of(lines)

        return _Strip(max(rows * _SQUARE_MM, sum(height_of(lines) for _, lines in keys)), draw)

    def _picture(self, diagram: Diagram, left: float, top: float, square_mm: float) -> None:
        columns, rows = diagram.size
        picture = draw_diagram(diagram, round(square_mm * _PIXELS_PER_MM), Inks())
        box = left, top, left + columns * square_mm, top + rows * square_mm
        self._paper.picture(picture, box)
