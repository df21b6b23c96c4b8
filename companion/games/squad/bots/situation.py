"""The table as a bot takes it in: its seat's view, and the printed game."""

import zlib
from collections.abc import Mapping
from functools import cached_property

from companion.games.squad.bots.distances import distances
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import Weapon
from companion.games.squad.rules.effects import Close
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.view import View

FAR = 99


class Situation:
    """Answers a bot's questions about the position: who is a foe, and how far away things are."""

    def __init__(self, config: Config, view: View, seed: int = 0) -> None:
        assert config.city, "a table without a map seats no bot"
        self.config, self.pack, self.city, self.view = config, config.pack, config.city, view
        self._seed = seed
        self.standing = {sheet.cell: sheet for sheet in view.figures() if sheet.cell}
        self.cells = {sheet.id: cell for cell, sheet in self.standing.items()}
        self.sides = config.seats[view.player - 1]
        self.own = [sheet for sheet in self.standing.values() if sheet.side in self.sides]
        self.heroes = [sheet for sheet in self.standing.values() if sheet.hero]

    @cached_property
    def hatches_open(self) -> bool:
        effects = (each.effect for each in self.view.countdowns)
        return not any(isinstance(each, Close) and each.what == "hatches" for each in effects)

    def lot(self, about: object) -> int:
        """Make a random number that is the same all through a turn, and differs between games."""
        return zlib.crc32(f"{about}/{self._seed}/{self.view.time}".encode())

    def turns_in(self, hours: int) -> int:
        """Count the turns that a seat has in so many hours, this one included."""
        seats = {side.player for side in self.view.sides if not side.is_out}
        return -(-hours // len(seats))

    def is_foe(self, figure: Sheet, other: Sheet) -> bool:
        """Say whether two figures are enemies.

        Factions win together against a squad, and leave each other alone.
        """
        if self.config.story.has_squad:
            squad = self.config.seats[0]
            return (figure.side in squad) != (other.side in squad)
        return not any({figure.side, other.side} <= set(seat) for seat in self.config.seats)

    def foes(self, figure: Sheet) -> list[Sheet]:
        return [other for other in self.standing.values() if self.is_foe(figure, other)]

    def foes_in_tier(self, figure: Sheet) -> list[Sheet]:
        return [foe for foe in self.foes(figure) if self.tier(foe) == self.tier(figure)]

    def friends_in_tier(self, figure: Sheet) -> list[Sheet]:
        near = (each for each in self.standing.values() if self.tier(each) == self.tier(figure))
        return [each for each in near if each is not figure and not self.is_foe(figure, each)]

    def nearest_foe(self, figure: Sheet) -> int:
        return min((self.between(figure, foe) for foe in self.foes(figure)), default=FAR)

    def tier(self, figure: Sheet) -> str:
        return self.city.tier(self.cells[figure.id])

    def place(self, name: str) -> tuple[Cell, ...]:
        return self.city.map.places[self.config.story.stand_in(name)]

    def way_to(self, goal: tuple[Cell, ...]) -> Mapping[Cell, int]:
        return distances(self.city, goal, by_hatch=self.hatches_open)

    def distance(self, figure: Sheet, goal: tuple[Cell, ...]) -> int:
        return self.way_to(goal).get(self.cells[figure.id], FAR)

    def between(self, figure: Sheet, other: Sheet) -> int:
        return self.distance(figure, (self.cells[other.id],))

    def gun(self, figure: Sheet) -> Weapon | None:
        return self.pack.items[figure.in_hand.weapon].weapon if figure.in_hand else None
