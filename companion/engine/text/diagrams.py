"""A rule's diagram as data: a few squares of board, what stands on them, and a legend."""

from __future__ import annotations

from typing import Literal

from companion.engine.rules.record import Record

Shade = Literal["plain", "wall", "water", "reach", "harm", "grey", "green", "blue"]
Spot = tuple[float, float]
"""A square's column and row, from 0 at the top left."""


class Piece(Record):
    """A figure or a pawn. It shows its square's label, or else its icon."""

    icon: str
    is_enemy: bool = False


class Square(Record):
    """One cell. `height` is in levels above the street."""

    shade: Shade = "plain"
    label: str = ""
    piece: Piece | None = None
    icon: str = ""
    height: int = 0


class Stroke(Record):
    """A line between the centres of two squares, which is dashed if it is blocked."""

    start: Spot
    end: Spot
    is_clear: bool = True


class Key(Record):
    """A line of a legend: a sample, and what it means."""

    sample: Diagram
    meaning: str


class Diagram(Record):
    """Rows of squares, with None where there is no board."""

    rows: tuple[tuple[Square | None, ...], ...]
    strokes: tuple[Stroke, ...] = ()
    legend: tuple[Key, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        """Its columns and its rows."""
        return max(map(len, self.rows)), len(self.rows)

    def squares(self) -> dict[tuple[int, int], Square]:
        rows = enumerate(self.rows)
        return {(x, y): square for y, row in rows for x, square in enumerate(row) if square}


def square_key(square: Square, meaning: str) -> Key:
    return Key(Diagram(((square,),)), meaning)


def stroke_key(meaning: str, *, is_clear: bool) -> Key:
    return Key(Diagram(((Square(),),), (Stroke((-0.4, 0), (0.4, 0), is_clear),)), meaning)
