"""Small made-up streets, on which the rulebook's examples are played by the real rules."""

from dataclasses import replace

from companion.engine.rules.protocol import Setup
from companion.engine.rules.record import Text
from companion.games.squad.rules import setup
from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell, CityMap, District, Ground, Tile, cell_name
from companion.games.squad.rules.config import configure
from companion.games.squad.rules.content import FACTIONS, SQUAD, Attributes, Item, Pack
from companion.games.squad.rules.state import Figure, State
from companion.games.squad.rules.transaction import Transaction

HERO = "hero"
_GROUND: dict[str, Ground] = {"#": "building", "~": "water"}
_SIDES = {"H": SQUAD, "F": SQUAD, "E": FACTIONS, "T": FACTIONS}
_DISTRICT = District("street", Text(), "street")


class Street(Transaction):
    """A game with the pack's numbers and the usual options, on a street drawn in signs.

    `H` is the hero, who holds `weapon`, `F` a friend, `E` an enemy and `T` the target. `*` is where
    a grenade is thrown, `#` a wall and `~` water. A `^` after a sign raises its cell by a level.
    Nobody wears armour, and every figure but the hero goes by the name of its cell.
    """

    def __init__(self, pack: Pack, drawing: str = "H", weapon: Item | None = None) -> None:
        self.rows = [line.split() for line in drawing.strip().splitlines()]
        self._signs, tiles = {}, {}
        for y, row in enumerate(self.rows):
            for x, sign in enumerate(row):
                cell, ground = cell_name(x, y), _GROUND.get(sign[0], "street")
                self._signs[cell] = sign[0]
                tiles[cell] = Tile(x, y, ground, _DISTRICT.id, sign.count("^"))
        columns, districts = len(self.rows[0]), {_DISTRICT.id: _DISTRICT}
        plan = CityMap(columns, len(self.rows), tiles, districts, {}, {}, (), (), {}, {}, {})
        held = {weapon.id: weapon} if weapon else {}
        usual = configure(replace(pack, items={**pack.items, **held}), Setup(None, with_map=False))
        self.plan = City(plan)
        super().__init__(replace(usual, city=self.plan), State())
        self.attributes = _even_attributes(self)
        figures = (
            Figure(HERO if sign == "H" else cell, side, (*held,), cell, attributes=self.attributes)
            for cell, sign in self._signs.items()
            if (side := _SIDES.get(sign))
        )
        self.change(figures=tuple(figures))

    @property
    def hero(self) -> Figure:
        return self.figure(HERO)

    def cell(self, sign: str) -> Cell:
        """Find the first cell that is drawn with a sign."""
        return next(cell for cell, drawn in self._signs.items() if drawn == sign)


def _even_attributes(tx: Transaction) -> Attributes:
    """Share a new hero's budget out, taking the middle one of each choice (K4)."""
    strengths = setup.strengths(tx)
    strength = strengths[len(strengths) // 2]
    speeds = setup.speeds(tx, strength)
    speed = speeds[len(speeds) // 2]
    return Attributes(strength, speed, tx.pack.numbers.attribute_budget - strength - speed)
