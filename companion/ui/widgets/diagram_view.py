"""A rule's diagram on the screen, with its legend."""

from functools import lru_cache

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.engine.text.diagrams import Diagram, Key
from companion.media import theme
from companion.media.drawing.diagram import Inks, draw_diagram
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.layout import Arrangement
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pictures import texture_of
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text

_LARGEST_SQUARE = 44
_SAMPLE = 26
_drawn = lru_cache(maxsize=32)(draw_diagram)


def with_legend(diagram: Diagram) -> Widget:
    """Build a diagram with its legend beside it, or under it where there is no room."""
    legend = Column(*map(_key, diagram.legend), spacing=fit.dp(3))
    return Grid((DiagramView(diagram), legend), 300, most=2)


def _key(key: Key) -> Widget:
    sample = DiagramView(key.sample, size_hint_x=None, width=fit.dp(_SAMPLE))
    return Row(sample, Text(key.meaning, "small"))


class DiagramView(Arrangement):
    """A diagram, drawn afresh for the width that it is given, so that it is always sharp."""

    def __init__(self, diagram: Diagram, **more: object) -> None:
        super().__init__(size_hint_y=None, pos_hint={"center_y": 0.5}, **more)
        self.diagram = diagram
        self._square = self._drawn_square = 0
        with self.canvas:
            Color(*theme.PAPER)
            self._picture = Rectangle(size=(0, 0))

    def measure_children(self) -> None:
        columns, rows = self.diagram.size
        self._square = max(1, min(fit.dp(_LARGEST_SQUARE), int(self.width // columns)))
        self.height = rows * self._square

    def place_children(self) -> None:
        if self._square != self._drawn_square:
            drawing = _drawn(self.diagram, self._square, Inks(skin.panel, skin.ink))
            self._picture.texture, self._picture.size = texture_of(drawing), drawing.size
            self._drawn_square = self._square
        self._picture.pos = round(self.x), round(self.y)
