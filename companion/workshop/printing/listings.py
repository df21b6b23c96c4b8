"""Sheets, price lists and tables: a heading and its lines, down the page."""

from collections.abc import Iterable

from companion.media import theme
from companion.media.pictures import picture_in
from companion.workshop.printing.paper import FAINT_INK, LEADING, Paper
from companion.workshop.printing.parts import Listing, PrintedLine

_HEAD_MM = 11
_GAP_MM = 6
_TYPE_MM = 3.2
_NAME_MM = 52
_BOX_MM = 4.4
_PORTRAIT_MM, _EMBLEM_MM = 26, 10
_STEP_MM = _TYPE_MM * LEADING


def listings(paper: Paper, every: Iterable[Listing]) -> None:
    """Print listings one under another.

    Each starts a new page unless it fits whole on this one. One longer than a page runs on.
    """
    left, top, right, bottom = paper.room()
    y = bottom
    for listing in paper.changed(every):
        face = listing.heading
        portrait = picture_in(face.icon)
        start = left + (_PORTRAIT_MM if portrait else 0)
        note = paper.wrapped(listing.note, _TYPE_MM, right - start - 6)
        rows = [_Row(paper, line, left, right) for line in listing.lines]
        head = _HEAD_MM + (len(note) * _STEP_MM + 3 if note else 0)
        head = max(head, start - left)
        if y + head + sum(row.height for row in rows) > bottom:
            y = paper.page()[1]
        ink = paper.on_panel(face.colour)
        paper.panel((start, y, right, y + _HEAD_MM), theme.PANEL, face.colour)
        if portrait:
            paper.illustration(portrait, (left, y, start, y + _PORTRAIT_MM))
        else:
            paper.icon((left + 6.5, y + _HEAD_MM / 2), face.icon, 7, ink)
        at = start + (3 if portrait else 12.5), y + _HEAD_MM / 2
        paper.text(at, face.name, 5.2, ink, bold=True, room=right - start - 15)
        for n, text in enumerate(note):
            paper.text(
                (start + 3, y + _HEAD_MM + 1.5 + (n + 0.5) * _STEP_MM), text, _TYPE_MM, FAINT_INK
            )
        y += head
        for row in rows:
            if y + row.height > bottom and y > top:
                y = paper.page()[1]
            row.draw(y)
            y += row.height
        y += _GAP_MM


class _Row:
    """One line of a listing, wrapped and measured for its page."""

    def __init__(self, paper: Paper, line: PrintedLine, left: float, right: float) -> None:
        self._paper, self._line, self._left, self._right = paper, line, left, right
        self._box = min(_BOX_MM + 1, 90 / max(1, line.boxes))
        self._emblem = _EMBLEM_MM if picture_in(line.icon) else 4.6
        self._name_at = left + (self._emblem + 4.4 if line.icon else 3)
        self._about_at = left + (_NAME_MM if len(line.name) > 4 or line.icon else 16) + 3
        end = right - 5 - max(line.boxes * self._box, paper.width_of(line.number, 4, bold=True))
        self._name = paper.wrapped(
            line.name, _TYPE_MM, self._about_at - self._name_at - 2, bold=True
        )
        self._about = paper.wrapped(line.about, _TYPE_MM, end - self._about_at)
        self.height = max(
            max(len(self._name), len(self._about), 1) * _STEP_MM + 2.8, self._emblem + 1
        )

    def draw(self, top: float) -> None:
        paper, line, middle = self._paper, self._line, top + self.height / 2
        if line.icon:
            paper.icon(
                (self._left + 2.7 + self._emblem / 2, middle),
                line.icon,
                self._emblem,
                line.colour.mixed(theme.PRINT, 0.25),
            )
        for x, lines, bold in (
            (self._name_at, self._name, True),
            (self._about_at, self._about, False),
        ):
            for n, text in enumerate(lines):
                paper.text(
                    (x, middle + (n - (len(lines) - 1) / 2) * _STEP_MM), text, _TYPE_MM, bold=bold
                )
        paper.text((self._right - 3, middle), line.number, 4, bold=True, align="right")
        for n in range(line.boxes):
            x = self._right - 2 - (line.boxes - n) * self._box
            paper.frame(
                (x, middle - _BOX_MM / 2, x + self._box - 1, middle + _BOX_MM / 2), FAINT_INK
            )
        foot = top + self.height
        paper.line((self._left, foot), (self._right, foot), theme.PAPER.mixed(FAINT_INK, 0.3), 0.15)
