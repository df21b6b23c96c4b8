"""Entering a number, and the face of a die."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text

_LONGEST_NUMBER = 6


class NumberPad(Column):
    """Keys for typing a number. It shows the present one until the first key replaces it."""

    def __init__(self, present: int, confirm: str, take: Callable[[int], object]) -> None:
        self._present, self._typed = present, ""
        self._display = Text(str(present), "title", skin.muted, bold=True, align="center")
        tall = fit.sizes.touch * (1 if fit.compact else 1.25)
        keys = [
            Button(digit, partial(self._type, digit), size="heading", repeats=True, least=tall)
            for digit in "1234567890"
        ]
        erase = Button("", partial(self._type, ""), "backspace_outline", repeats=True)
        done = Button(confirm, lambda: take(self._number()), look="main", least=tall)
        super().__init__(Row(self._display, erase), Grid(keys, 48, most=5), done)

    def _number(self) -> int:
        return int(self._typed) if self._typed else self._present

    def _type(self, digit: str) -> None:
        self._typed = (self._typed + digit)[:_LONGEST_NUMBER] if digit else self._typed[:-1]
        self._display.text = str(self._number())
        self._display.color = skin.ink if self._typed else skin.muted


class DiePad(Grid):
    """A key for each face of a die."""

    def __init__(self, keys: Mapping[int, Tile], least: float, most: int) -> None:
        super().__init__(keys.values(), least, most)
        self.keys = keys


def die_faces(faces: Sequence[int], take: Callable[[int], object], *, low: bool = False) -> Widget:
    """Make a key for each face: pips for a d6, else numbers. A `low` pad leaves room for a map."""
    tall = fit.dp(76 if fit.compact else 110) * (0.65 if low else 1)
    if len(faces) != 6:
        keys = {
            n: Button(str(n), partial(take, n), size="title", least=tall, padding=0) for n in faces
        }
        return DiePad(keys, 48, most=min(len(faces), 10 if low and not fit.portrait else 5))
    pips = {
        n: Tile(
            Icon(f"dice_{n}", skin.ink, tall * 0.8 / fit.scale),
            tap=partial(take, n),
            least=tall,
            orientation="vertical",
            padding=(0, (tall - round(tall * 0.8)) / 2),
        )
        for n in faces
    }
    return DiePad(pips, 60, most=6 if low else 3)
