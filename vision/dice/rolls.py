"""What is asked of the dice on the table, and what they answer."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum, auto

from vision.layout import Point


@dataclass(frozen=True)
class Wanted:
    """A wish for a die of 6 or 10 sides. `asking` is the caller's own, to tell wishes apart."""

    sides: int
    asking: Hashable = None


class Doubt(StrEnum):
    """Why a die is not a sure roll."""

    FACE = auto()
    """Its face is only likely, or another die of its throw was not read at all."""
    SLID = auto()
    """It may have shown the same face all the way."""
    KNOCKED = auto()
    """It may have met a die that lay there."""
    COCKED = auto()
    """It may be leaning on something."""


@dataclass(frozen=True)
class RolledDie:
    """A die that was thrown and has come to rest, with its centre in the frame's pixels.

    A d10's faces are 0 to 9, and a tens die that shows 70 has the face 7. One that is not sure may
    be misread, or may not have been thrown.
    """

    face: int
    is_tens: bool
    is_sure: bool
    centre: Point


@dataclass(frozen=True)
class Roll:
    """The dice of one throw, what was wanted as it began, and when it was known."""

    wanted: Wanted
    dice: tuple[RolledDie, ...]
    seconds: float
    doubts: frozenset[Doubt] = frozenset()

    @property
    def is_sure(self) -> bool:
        return all(die.is_sure for die in self.dice)
