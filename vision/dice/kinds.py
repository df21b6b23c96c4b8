"""The kinds of dice that are read."""

from enum import StrEnum


class Kind(StrEnum):
    D6 = "d6"
    """Six sides, with pips."""
    D10 = "d10"
    """Ten sides, marked 0 to 9."""
    TENS = "tens"
    """Ten sides, marked 00 to 90."""

    @property
    def faces(self) -> range:
        return {Kind.D6: range(1, 7), Kind.D10: range(10), Kind.TENS: range(0, 100, 10)}[self]


FACES = tuple((kind, face) for kind in Kind for face in kind.faces)
"""Every face of every kind, in the order of the network's answers."""
FIRST_NUMERAL = FACES.index((Kind.D10, 0))
NUMERALS = FACES[FIRST_NUMERAL:]
"""The faces of ten-sided dice."""
