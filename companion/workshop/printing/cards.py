"""Cards, nine to a page."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from PIL.Image import Image

from companion.media import theme
from companion.media.pictures import can_show
from companion.workshop.printing.decks import print_deck
from companion.workshop.printing.paper import LEADING, Paper
from companion.workshop.printing.parts import Card
from companion.workshop.printing.proof import Proof, Surface

CARD_MM = (62, 84)
_HEAD_MM = 8
_PAD_MM = 4
_PICTURE_MM = (31, 26, 21)
"""The heights that a picture may have. It gives way to a long text."""
_LEAST_TYPE_MM = 2.7


class _TextLayout(NamedTuple):
    """A card's words, broken into lines at some size of type."""

    picture_mm: float
    size: float
    title: list[str]
    text: list[str]
    facts: list[str]

    @property
    def height(self) -> float:
        return self.size * LEADING * (1.4 * len(self.title) + len(self.text) + len(self.facts) + 2)


def cards(paper: Paper, deck: Iterable[Card]) -> None:
    """Print a deck, on as many pages as it needs."""
    print_deck(
        paper,
        list(paper.changed(deck)),
        CARD_MM,
        partial(_draw, paper),
        lambda card: card.back or card.kind,
    )


def card_picture(card: Card) -> Image:
    _draw(proof := Proof(CARD_MM), card, 0, 0)
    return proof.picture()


def _lay_out(paper: Surface, card: Card) -> _TextLayout:
    """Share a card between its words and the tallest picture that leaves them easy to read."""
    for picture_mm in _PICTURE_MM if can_show(card.picture) else (0,):
        if (layout := _under_a_picture(paper, card, picture_mm)).size >= _LEAST_TYPE_MM:
            break
    return layout


def _under_a_picture(paper: Surface, card: Card, picture_mm: float) -> _TextLayout:
    """Break a card's words into lines, in the largest type that fits."""
    width, size = CARD_MM[0] - 2 * _PAD_MM, 4.2
    while True:
        layout = _TextLayout(
            picture_mm,
            size,
            paper.wrapped(card.title, size * 1.4, width, bold=True),
            paper.wrapped(card.text, size, width),
            [
                line
                for fact in card.facts
                for line in paper.wrapped(fact, size * 0.9, width, bold=True)
            ],
        )
        if layout.height <= CARD_MM[1] - _HEAD_MM - picture_mm - _PAD_MM:
            return layout
        size *= 0.94


def _draw(paper: Surface, card: Card, left: float, top: float) -> None:
    right, bottom, x = left + CARD_MM[0], top + CARD_MM[1], left + _PAD_MM
    kind, width = card.kind, right - x - _PAD_MM
    picture_mm, size, title, text, facts = _lay_out(paper, card)
    ink = paper.on_panel(kind.colour)
    paper.panel((left, top, right, top + _HEAD_MM), theme.PANEL, kind.colour)
    paper.icon((x + 2.3, top + _HEAD_MM / 2), kind.icon, 4.6, ink)
    paper.text((x + 6, top + _HEAD_MM / 2), kind.name, 3, ink, bold=True, room=width - 6)
    if card.picture and picture_mm:
        paper.illustration(card.picture, (left, top + _HEAD_MM, right, top + _HEAD_MM + picture_mm))
    y, step = top + _HEAD_MM + picture_mm + 2.5, size * LEADING
    for line in title:
        paper.text((x, y + 0.7 * step), line, size * 1.4, bold=True, room=width)
        y += 1.4 * step
    for n, line in enumerate(text):
        paper.text((x, y + (n + 0.8) * step), line, size, room=width)
    if facts:
        y = bottom - 2.5 - len(facts) * step
        paper.box((left, y - 2, right, bottom), paper.fill(theme.PAPER.mixed(kind.colour, 0.25)))
        for n, line in enumerate(facts):
            paper.text((x, y + (n + 0.5) * step), line, size * 0.9, bold=True, room=width)
    paper.frame((left, top, right, bottom))
