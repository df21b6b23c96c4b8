"""A mat for each character, with a space for every card that its player can hold."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from companion.games.cyborg.art import style
from companion.games.cyborg.printing.deck import WORTH
from companion.games.cyborg.printing.faces import CARD_MM, deep, draw_band, face_of, pale
from companion.games.cyborg.rules.content import SECTIONS, STORES, Slot, Store
from companion.games.cyborg.text.names import PrintedNames
from companion.workshop.printing.paper import FAINT_INK, Paper
from companion.workshop.printing.parts import Face
from companion.workshop.printing.proof import Surface

_COLUMNS, _ROWS = 6, 3
_WIDTH, _HEIGHT = CARD_MM
_HEAD_MM = 6
_GAP_MM = 2
_ACROSS_MM, _DOWN_MM = _WIDTH + _GAP_MM, _HEAD_MM + _HEIGHT + 1.4
_ROOM_MM = _WIDTH - 5


class _Space(NamedTuple):
    """The space for one card on a mat.

    Neighbours with the same heading share it.
    """

    heading: Face
    draw: Callable[[float, float], None]


def draw(paper: Paper, names: PrintedNames) -> None:
    pack = names.pack

    def looks(character: str) -> object:
        number = list(pack.characters).index(character)
        emblems = [style.icon_of_slot(pack, slot) for slot in pack.slots]
        face = face_of(names, character)
        return number, pack.characters[character], face, pack.slots, emblems, pack.room

    for character in paper.changed(pack.characters, looks):
        spaces = list(Mat(paper, names, character).spaces())
        rows = [spaces[n : n + _COLUMNS] for n in range(0, len(spaces), _COLUMNS)]
        for first in range(0, len(rows), _ROWS):
            left, top, right, _ = paper.page(names.character(character), wide=True)
            left = (left + right + _GAP_MM - _COLUMNS * _ACROSS_MM) / 2
            for n, row in enumerate(rows[first : first + _ROWS]):
                _draw_row(paper, row, left, top - 1 + n * _DOWN_MM)


def _draw_row(paper: Paper, row: list[_Space], x: float, y: float) -> None:
    top = y + _HEAD_MM
    for heading, together in groupby(row, key=lambda space: space.heading):
        spaces = list(together)
        draw_band(paper, (x, y), (len(spaces) * _ACROSS_MM - _GAP_MM, _HEAD_MM), heading)
        for space in spaces:
            space.draw(x, top)
            paper.frame((x, top, x + _WIDTH, top + _HEIGHT))
            x += _ACROSS_MM


class Mat:
    """Draws the spaces of one character's mat."""

    def __init__(self, paper: Surface, names: PrintedNames, character: str) -> None:
        self._paper, self._names, self._pack = paper, names, names.pack
        self._character, self._face = names.pack.characters[character], face_of(names, character)

    def spaces(self) -> Iterator[_Space]:
        for section in SECTIONS:
            slots = (slot for slot in self._pack.slots.values() if slot.section == section)
            for slot in sorted(slots, key=lambda slot: slot.face or 0):
                yield _Space(self._heading(section), partial(self.draw_slot, slot))
        yield _Space(self._face, self.draw_portrait)
        yield _Space(self._face, self._draw_reminder)
        for store in STORES:
            space = _Space(self._heading(store), partial(self._draw_store, store))
            yield from [space] * self._pack.room[store]

    def _heading(self, section: str) -> Face:
        colour = style.BONE if section in STORES else self._face.colour
        return Face(self._names.section(section), style.SECTION_ICONS[section], colour)

    def draw_slot(self, slot: Slot, x: float, y: float) -> None:
        paper, middle, colour = self._paper, x + _WIDTH / 2, self._face.colour
        paper.box((x, y, x + _WIDTH, y + _HEIGHT), paper.fill(pale(colour)))
        paper.icon((middle, y + 17), style.icon_of_slot(self._pack, slot.id), 21, deep(colour))
        paper.paragraph((middle, y + 29), self._names.slot(slot.id), 4.6, (_ROOM_MM, 9), bold=True)
        if slot.face:
            paper.icon((middle, y + 45), f"dice_{slot.face}", 13, style.SOOT)
        else:
            t = self._names.t
            use = (
                t("Counts in every fight.")
                if slot.section == "pet"
                else t("Counts in races, and speeds up every move.")
            )
            paper.paragraph((middle, y + 39), use, 3, (_ROOM_MM, 12), FAINT_INK)

    def _draw_store(self, store: Store, x: float, y: float) -> None:
        paper, middle, t = self._paper, x + _WIDTH / 2, self._names.t
        paper.icon((middle, y + 21), style.SECTION_ICONS[store], 21, pale(style.RUST))
        risk = t("Can be lost in a fight.") if store == "backpack" else t("Can be lost in a race.")
        paper.paragraph((middle, y + 39), risk, 3, (_ROOM_MM, 12), FAINT_INK)

    def draw_portrait(self, x: float, y: float) -> None:
        paper, middle, face = self._paper, x + _WIDTH / 2, self._face
        number = list(self._pack.characters).index(self._character.id) + 1
        ink = paper.on_panel(face.colour)
        paper.panel((x, y, x + _WIDTH, y + _HEIGHT), style.EARTH, face.colour)
        paper.text((x + 2.5, y + 4.5), str(number), 5, ink, bold=True)
        paper.icon((middle, y + 16), face.icon, 24, ink)
        paper.paragraph((middle, y + 29), face.name.upper(), 6.5, (_ROOM_MM, 8), ink, bold=True)
        text = self._names.t.of(self._character.text)
        paper.paragraph((middle, y + 37), text, 3, (_ROOM_MM, 15.5), paper.on_panel(style.BONE))

    def _draw_reminder(self, x: float, y: float) -> None:
        paper, t, columns = self._paper, self._names.t, (x + 16.5, x + 31.5)
        for column, label in zip(columns, (t("as own"), t("as foreign")), strict=True):
            paper.text((column, y + 3.5), label, 2.7, FAINT_INK, align="centre", room=14)
        for row, (colour, worth) in enumerate(WORTH.items()):
            middle = y + 8.5 + 5.5 * row
            paper.icon(
                (x + 5, middle), style.PART_SHAPES[colour], 4.5, deep(style.PART_COLOURS[colour])
            )
            for column, points in zip(columns, worth, strict=True):
                paper.text((column, middle), str(points), 4.4, bold=True, align="centre")
        sums = (
            t("Move: die × (1, +2 for each own car part, +1 for each foreign)."),
            t("Fight: die + the body part that it shows + pet."),
            t("Race: die + car."),
        )
        y += 18
        for text, height in zip(sums, (15, 12, 7.5), strict=True):
            paper.line((x + 2, y), (x + _WIDTH - 2, y), pale(FAINT_INK), 0.2)
            paper.paragraph((x + _WIDTH / 2, y + 0.7), text, 3, (_ROOM_MM, height - 1.4))
            y += height
