"""The dice that a camera has read, as a terminal shows them."""

from collections.abc import Sequence

from companion.engine.text.language import Language
from companion.session.seat_screen import ReadDie

_NUMERALS = (
    " _     _  _     _  _  _  _  _ ",
    "| |  | _| _||_||_ |_   ||_||_|",
    "|_|  ||_  _|  | _||_|  ||_| _|",
)
_WIDTH = 3


def read_lines(t: Language, dice: Sequence[ReadDie]) -> list[str]:
    """Draw the faces large, and say how each is corrected."""
    labels = [die.label(die.face) for die in dice]
    large = ("   ".join(_row_of(label, row) for label in labels) for row in _NUMERALS)
    return [
        *(f"  {row}".rstrip() for row in large),
        t("The camera read {faces}. If that is wrong:", faces=" + ".join(labels)),
        *(f"  > misread FACE{f' {nth}' if dice[1:] else ''}" for nth in range(1, len(dice) + 1)),
    ]


def _row_of(number: str, row: str) -> str:
    return "".join(row[int(digit) * _WIDTH :][:_WIDTH] for digit in number)
