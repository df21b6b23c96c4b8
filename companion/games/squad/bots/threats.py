"""Where a figure could be hit on its foes' next turn, and how a fight would come out."""

from collections.abc import Mapping
from functools import lru_cache

from companion.games.squad.bots.situation import FAR, Situation
from companion.games.squad.bots.targets import Targets, chance
from companion.games.squad.rules import ranges
from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import Band, Weapon
from companion.games.squad.rules.sheets import Sheet

_NEAR = 4
"""A figure so many steps further off than another is still in the same fight."""

Shot = tuple[bool, int]
"""Whether a shot's accuracy is halved, and the levels of cover against it. Less is better."""


@lru_cache(maxsize=4096)
def _field(city: City, gun: Weapon, start: Cell) -> Mapping[Cell, Shot]:
    """Map each cell that a gun covers from one cell to the shot at it."""
    return {
        cell: (band != "grey", max(0, city.heights[cell] - city.heights[start]))
        for cell, band in ranges.bands(city, gun, start, ()).items()
    }


@lru_cache(maxsize=2048)
def _zone(city: City, gun: Weapon, start: Cell, steps: int) -> Mapping[Cell, Shot]:
    """Map each cell that a gun covers after a move to the best shot at it."""
    walk = [*city.walk(start, steps, frozenset())]
    stops = [stop for line in city.map.lines if {*line} & {*walk} for stop in line]
    zone: dict[Cell, Shot] = {}
    for origin in (*walk, *stops):
        for cell, shot in _field(city, gun, origin).items():
            if cell not in zone or shot < zone[cell]:
                zone[cell] = shot
    return zone


class Threat:
    """What one figure could do on its next turn, by moving and then firing the gun in its hand.

    Walls, cover and heights are counted, and figures that stand in the way are not.
    """

    def __init__(self, situation: Situation, figure: Sheet) -> None:
        self._arm, gun = figure.arm(), situation.gun(figure)
        self._cover = situation.pack.numbers.cover_per_level
        cell = situation.cells[figure.id]
        self._zone = _zone(situation.city, gun, cell, figure.steps) if gun else {}

    def to(self, victim: Sheet, cell: Cell) -> float:
        """Give the wounds that a figure should expect on a cell, if it is the one shot at."""
        if self._arm is None or cell not in self._zone:
            return 0
        is_halved, levels = self._zone[cell]
        band: Band = "green" if is_halved else "grey"
        damage = self._arm.damage_to(victim.armour, is_target=True)
        return chance(self._arm, band, levels * self._cover) * damage


def wounds_on(
    situation: Situation, targets: Targets, figure: Sheet, cells: list[Cell]
) -> dict[Cell, float]:
    """Map each cell to the wounds that a figure should expect there.

    A foe has one shot for all who are in its reach, and is likeliest to take the most tempting.
    """

    def lure(victim: Sheet, wounds: float) -> float:
        return (targets.worth(victim) * min(1, wounds / victim.lives)) ** 2

    expected, friends = dict.fromkeys(cells, 0.0), situation.friends_in_tier(figure)
    for threat in (Threat(situation, foe) for foe in situation.foes_in_tier(figure)):
        others = sum(lure(it, threat.to(it, situation.cells[it.id])) for it in friends)
        for cell in cells:
            if wounds := threat.to(figure, cell):
                own = lure(figure, wounds)
                expected[cell] += wounds * own / (own + others)
    return expected


def odds(situation: Situation, figure: Sheet) -> float:
    """Compare the two forces that could be in a figure's fight within a turn or two."""
    between, foes = situation.between, situation.foes_in_tier(figure)
    if not foes:
        return FAR
    first = min(foes, key=lambda foe: between(figure, foe))
    gap, friends = between(figure, first), situation.friends_in_tier(figure)
    ours = [it for it in friends if between(it, first) <= max(gap, it.steps + _NEAR) + _NEAR]
    theirs = [foe for foe in foes if between(figure, foe) <= gap + 2 * _NEAR]
    return _might([figure, *ours], theirs) / max(0.1, _might(theirs, [figure, *ours]))


def _might(force: list[Sheet], against: list[Sheet]) -> float:
    """Rate a force as its fire times its lives. A clinical-death token is half a life more."""
    fire = sum(
        chance(arm, "grey") * arm.damage_to(foe.armour, is_target=True)
        for figure in force
        if (arm := figure.arm())
        for foe in against
    )
    tokens = sum(it.full_lives / 2 for it in force if it.hero and it.hero.has_token)
    return fire / len(against) * (tokens + sum(figure.lives for figure in force))
