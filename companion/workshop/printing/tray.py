"""A tray to roll dice in, folded from one page."""

from companion.media import theme
from companion.media.theme import Colour
from companion.workshop.printing.paper import Paper

_WALL_MM = 25.0
_FLOOR = Colour.of("#7d9a8a")
"""Plain, and between white and black, so that dice of either stand out from it."""


def tray(paper: Paper) -> None:
    """Print a floor with nothing on it to be taken for a face, and four walls to fold up."""
    t = paper.t
    if not paper.is_changed("tray"):
        return
    left, top, right, bottom = edge = paper.page()
    x0, y0, x1, y1 = floor = left + _WALL_MM, top + _WALL_MM, right - _WALL_MM, bottom - _WALL_MM
    paper.box(floor, paper.fill(_FLOOR))
    paper.frame(edge)
    for y in (y0, y1):
        paper.line((left, y), (right, y), theme.PRINT, 0.3, dash=2)
    for x, corner_x in ((x0, (left + x0) / 2), (x1, (x1 + right) / 2)):
        paper.line((x, y0), (x, y1), theme.PRINT, 0.3, dash=2)
        for y, end in ((y0, top), (y1, bottom)):
            paper.line((x, y), (x, end), theme.CUT_LINE, 0.2)
            at, room = (corner_x, (y + end) / 2), _WALL_MM - 4
            paper.text(at, t("Glue"), 3.5, theme.CUT_LINE, align="centre", room=room)
    where = t("Dice tray. Put it where a camera looks straight down into it.")
    how = t("Cut along the solid lines, fold up along the dashed ones, and glue the corners.")
    for words, y in ((where, (top + y0) / 2), (how, (y1 + bottom) / 2)):
        at = (left + right) / 2, y
        paper.text(at, words, 4, theme.CUT_LINE, align="centre", room=x1 - x0 - 10)
