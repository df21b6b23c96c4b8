"""Picking one row of a table of any length, fairly, with a d6 and a d10 (K10, K35)."""

from companion.engine.rules.record import Record

MOST_FOR_ONE_DIE = 10
MOST_FOR_TWO_DICE = MOST_FOR_ONE_DIE**2
_D6 = 6


class Die(Record):
    """One die that picks among up to ten `outcomes`.

    Each has as many faces as the next, and a face that is left over is rolled again. A d10's 0
    counts as ten.
    """

    outcomes: int

    @property
    def sides(self) -> int:
        return _D6 if self.outcomes <= _D6 else MOST_FOR_ONE_DIE

    @property
    def share(self) -> int:
        """How many faces each outcome has."""
        return self.sides // self.outcomes

    @property
    def highest(self) -> int:
        """The highest roll that counts."""
        return self.share * self.outcomes

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces that count, as they are printed on the die."""
        return tuple(sorted(roll % MOST_FOR_ONE_DIE for roll in range(1, self.highest + 1)))

    def index(self, face: int) -> int:
        """Give the outcome that a face picks, counting from 0."""
        return ((face or MOST_FOR_ONE_DIE) - 1) // self.share


def dice_for(rows: int) -> tuple[Die, ...]:
    """Choose the dice for a table. One with no choice in it, or over a hundred rows, has none.

    Of two dice, the first picks one of some equal groups of rows, and the second a row in it. The
    last group may run past the table's end, and a roll that lands there starts again.
    """
    if not 1 < rows <= MOST_FOR_TWO_DICE:
        return ()
    groups = -(-rows // MOST_FOR_ONE_DIE)
    return (Die(rows),) if groups == 1 else (Die(groups), Die(-(-rows // groups)))
