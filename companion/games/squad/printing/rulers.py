"""Range rulers to the board's scale, wedges for spreads, and grenades' patterns (K27 to K31)."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from companion.games.squad.rules.content import Weapon
from companion.games.squad.text.names import SquadNames
from companion.media import theme
from companion.media.drawing.pen import around
from companion.workshop.printing.paper import FAINT_INK, Paper

_WIDTH_MM = 12
_GAP_MM = 2.5
_TAB_MM = 10
_WEDGE_MM = 75
_CAPTION_MM = 7


def draw(paper: Paper, names: SquadNames, cell_mm: float) -> None:
    weapons = {names.item(i.id): i.weapon for i in names.pack.items.values() if i.weapon}
    red = names.pack.numbers.red_band
    shapes = [(name, _bands(it, red), it.spread, it.fragments) for name, it in weapons.items()]
    if paper.is_changed(shapes, cell_mm):
        _rulers(paper, weapons, red, cell_mm)
        _wedges(paper, weapons)
        _patterns(paper, weapons, cell_mm)


def _bands(weapon: Weapon, red: int) -> tuple[int, int, int, int]:
    """Give the far end of each band. `red` is the length of a red one that is not given."""
    return weapon.grey, weapon.green, weapon.blue, weapon.red or weapon.blue + red


def _rulers(paper: Paper, weapons: dict[str, Weapon], red: int, cell_mm: float) -> None:
    """Draw the range rulers.

    Weapons with the same bands share one. A ruler too long for the page is cut in parts to glue.
    """
    t, sharing = paper.t, defaultdict(list)
    for name, weapon in weapons.items():
        sharing[_bands(weapon, red)].append(name)
    left, _, right, bottom = paper.room(wide=True)
    most, y = max(1, int((right - left - _TAB_MM) // cell_mm)), bottom
    for (grey, green, blue, last), owners in sorted(sharing.items()):
        grades = ["grey"] * grey + ["green"] * (green - grey) + ["blue"] * (blue - green)
        grades += ["red"] * (last - blue)
        for first in range(0, len(grades), most):
            if y + _WIDTH_MM > bottom:
                y = paper.page(t("Measure from the middle of the shooter's cell."), wide=True)[1]
            part = grades[first : first + most]
            for n, grade in enumerate(part):
                x = left + n * cell_mm
                paper.box((x, y, x + cell_mm, y + _WIDTH_MM), theme.GRADES[grade])
                paper.line((x + cell_mm, y), (x + cell_mm, y + 5), theme.PRINT, 0.3)
                paper.text(
                    (x + cell_mm - 1.2, y + 2.8), str(first + n + 1), 3.2, bold=True, align="right"
                )
            end = left + len(part) * cell_mm
            paper.text((left + 2, y + 8.6), " · ".join(owners), 3.6, bold=True, room=end - left - 4)
            if grades[first + most :]:
                paper.text((end + _TAB_MM / 2, y + 6), t("glue"), 2.6, FAINT_INK, align="centre")
                end += _TAB_MM
            paper.frame((left, y, end, y + _WIDTH_MM))
            y += _WIDTH_MM + _GAP_MM


def _wedges(paper: Paper, weapons: dict[str, Weapon]) -> None:
    t, spreads = paper.t, defaultdict(list)
    for name, weapon in weapons.items():
        spreads[weapon.spread].append(name)
    note = t("Lay a wedge's point on the shooter, and its middle line on the target.")
    places = paper.places((_WEDGE_MM + 15, _WEDGE_MM + 7), note)
    for degrees in sorted(spreads.keys() - {0}):
        (left, top), half = next(places), math.radians(degrees / 2)
        reach = min(_WEDGE_MM, (_WEDGE_MM / 2) / math.sin(half))
        x, y = left + _WEDGE_MM / 2 + 7, top + reach
        turns = [half * (step / 6 - 1) for step in range(13)]
        paper.outline(
            [(x, y), *((x + reach * math.sin(a), y - reach * math.cos(a)) for a in turns)]
        )
        paper.line((x, y), (x, y - reach * 0.55), FAINT_INK, 0.25, dash=1.5)
        for n, text in enumerate([t("spread {n}°", n=degrees), *spreads[degrees]]):
            room = 1.4 * reach * math.sin(half)
            paper.text((x, top + 6 + 4.5 * n), text, 3.2, bold=not n, align="centre", room=room)


def _patterns(paper: Paper, weapons: dict[str, Weapon], cell_mm: float) -> None:
    """Draw each grenade's pattern at the board's scale, in parts if it is larger than a page."""
    note = paper.t("Lay the bomb on the cell where the grenade lands.")
    left, top, right, bottom = paper.room()
    across = max(1, int((right - left) // cell_mm))
    down = max(1, int((bottom - top - _CAPTION_MM) // cell_mm))
    x, y, foot = right, bottom, bottom
    for name, weapon in weapons.items():
        for columns, rows in _parts(weapon, across, down):
            width, height = len(columns) * cell_mm, len(rows) * cell_mm + _CAPTION_MM
            if x + width > right:
                x, y = left, foot + _GAP_MM
            if y + height > bottom:
                x, y, _, _ = paper.page(note)
                foot = y
            paper.text((x, y + _CAPTION_MM / 2), name, 3.6, bold=True, room=width)
            for (i, dx), (j, dy) in product(enumerate(columns), enumerate(rows)):
                centre = x + (i + 0.5) * cell_mm, y + _CAPTION_MM + (j + 0.5) * cell_mm
                if (dx, dy) in weapon.fragments:
                    hit = paper.fill(theme.PAPER.mixed(theme.ROSE, 0.5))
                    paper.box(around(centre, cell_mm / 2), hit)
                if dx == dy == 0:
                    paper.icon(centre, "bomb", cell_mm * 0.6, theme.PRINT)
                paper.frame(around(centre, cell_mm / 2))
            x, foot = x + width + 2 * _GAP_MM, max(foot, y + height)


def _parts(weapon: Weapon, across: int, down: int) -> Iterator[tuple[range, range]]:
    """Cut a pattern into blocks of at most so many cells, as their columns and rows."""
    if weapon.fragments:
        xs, ys = (range(min(0, *it), max(0, *it) + 1) for it in zip(*weapon.fragments, strict=True))
        for row, column in product(range(0, len(ys), down), range(0, len(xs), across)):
            yield xs[column : column + across], ys[row : row + down]
