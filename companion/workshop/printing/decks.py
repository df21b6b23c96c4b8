"""Laying a deck out on pages, with its backs behind them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from companion.media import theme
from companion.media.drawing.pen import grown
from companion.media.pictures import picture_in
from companion.workshop.printing.paper import Paper
from companion.workshop.printing.parts import Face
from vision import Point

_BORDER_MM = 3
"""The white round a back, which hides a printer's slip between the two sides."""
_Card = TypeVar("_Card")


def print_deck(
    paper: Paper,
    deck: Sequence[_Card],
    size: Point,
    draw: Callable[[_Card, float, float], None],
    back_of: Callable[[_Card], Face],
    note: str = "",
) -> None:
    """Print cards of one size.

    If backs are wanted, each page is followed by its mirror image in backs.
    """
    corners = paper.corners(size)
    for first in range(0, len(deck), len(corners)):
        placed = list(zip(deck[first:], corners, strict=False))
        paper.page(note)
        for card, (x, y) in placed:
            draw(card, x, y)
        if paper.backs:
            paper.page(paper.t("Print on both sides, flipping on the long edge."))
            for card, (x, y) in placed:
                _draw_back(paper, back_of(card), (paper.upright[0] - x - size[0], y), size)


def _draw_back(paper: Paper, back: Face, corner: Point, size: Point) -> None:
    (left, top), (width, height) = corner, size
    box = grown((left, top, left + width, top + height), -_BORDER_MM)
    if picture := picture_in(back.icon):
        paper.illustration(picture, box)
        return
    x, ink = left + width / 2, paper.on_panel(back.colour)
    paper.panel(box, theme.PANEL, back.colour)
    paper.frame(grown(box, -1.5), ink)
    paper.icon((x, top + height * 0.4), back.icon, width * 0.42, ink)
    room = width - 4 * _BORDER_MM, height * 0.26
    paper.paragraph((x, top + height * 0.6), back.name, width / 10, room, ink, bold=True)
