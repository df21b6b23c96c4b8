"""Which cell to stand on, and what to shoot at from it."""

from collections.abc import Iterable, Sequence

from companion.games.squad.bots.plans import Plan
from companion.games.squad.bots.situation import FAR, Situation
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import ranges
from companion.games.squad.rules.aiming import Aim
from companion.games.squad.rules.arms import through_armour
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.sheets import Sheet

_SHOT = 5.0
"""A point of damage to expect is worth so many steps toward the goal."""
_GRENADE = 1.2
"""Less than this is not worth a grenade."""


def best_cell(situation: Situation, figure: Sheet, plan: Plan, reach: Iterable[Cell]) -> Cell:
    """Choose the cell to end a move on, weighing the goal, the shot from there and the danger.

    Staying put is always among the cells.
    """
    city, here = situation.city, situation.cells[figure.id]
    reach = list(reach)
    landings = [cell for cell in reach if city.tier(cell) == plan.fly_to != city.tier(here)]
    cells = landings or [here, *(cell for cell in reach if city.tier(cell) == city.tier(here))]
    way = situation.way_to(plan.goal) if plan.goal and not landings else {}
    scores = {cell: -plan.pull * float(way.get(cell, FAR)) for cell in cells}
    others = situation.standing.keys() - {here}
    prospects = dict.fromkeys(cells, 0.0)
    gun = situation.gun(figure) if figure.in_hand and figure.in_hand.rounds else None
    for foe in situation.foes(figure):
        at, theirs = situation.cells[foe.id], situation.gun(foe)
        district, walk = city.tiles[at].district, situation.way_to((at,))
        threat = (
            theirs.accuracy / 100 * through_armour(theirs.damage, figure.armour) if theirs else 0
        )
        strike = foe.steps + (theirs.grey if theirs else 0)
        gain = gun.accuracy / 100 * _harm(foe, through_armour(gun.damage, foe.armour)) if gun else 0
        for cell in cells:
            danger = max(0.0, 1.5 - walk.get(cell, FAR) / max(1, strike))
            if city.tiles[cell].district != district:
                danger /= 2
            elif gun and (band := ranges.band_of(city, gun, cell, at)):
                is_ready = city.tiles[here].district == district  # a climb leaves no shot
                if is_ready and ranges.sees(city, cell, at, others):
                    prospects[cell] = max(prospects[cell], gain if band == "grey" else gain / 2)
            scores[cell] -= _SHOT * plan.caution * threat * danger
    return max(cells, key=lambda c: scores[c] + _SHOT * prospects[c] + city.heights[c] / 5)


def best_shot(situation: Situation, figure: Sheet, throws: Sequence[do.Throw]) -> do.Shot | None:
    shots: list[tuple[float, do.Shot]] = [
        (_shot_worth(situation, figure, aim), aim.shot)
        for aim in situation.view.aims
        if aim.shot.shooter == figure.id
    ]
    shots += [(_throw_worth(situation, figure, throw) - _GRENADE, throw) for throw in throws]
    worth, shot = max(shots, key=lambda each: each[0], default=(0, None))
    return shot if worth > 0 else None


def _shot_worth(situation: Situation, shooter: Sheet, aim: Aim) -> float:
    victims = (
        (situation.standing[situation.cells[each.figure]], each.damage) for each in aim.victims
    )
    return (aim.needed(aim.band or "grey") + 1) / 100 * _toll(situation, shooter, victims)


def _throw_worth(situation: Situation, thrower: Sheet, throw: do.Throw) -> float:
    """Estimate what a throw is worth.

    A miss lands two cells off, so only a hit is counted on.
    """
    grenade = situation.pack.items[throw.weapon].weapon
    assert grenade
    cells = ranges.blast(situation.city, grenade, throw.at)
    caught = (situation.standing[cell] for cell in cells if cell in situation.standing)
    spares_own = situation.config.options.friendly_fire == "no"
    victims = (f for f in caught if not (spares_own and f.side == thrower.side))
    hurt = ((figure, through_armour(grenade.damage, figure.armour)) for figure in victims)
    return (grenade.accuracy + 1) / 100 * _toll(situation, thrower, hurt)


def _toll(situation: Situation, shooter: Sheet, victims: Iterable[tuple[Sheet, int]]) -> float:
    return sum(
        _harm(f, damage) * (1 if situation.is_foe(shooter, f) else -2) for f, damage in victims
    )


def _harm(victim: Sheet, damage: int) -> float:
    """Estimate what so much damage to a figure is worth.

    A death is worth more than a wound, and a leader or a hero more than the rest.
    """
    harm = min(damage, victim.lives) * (1 + damage / max(damage, victim.lives))
    return harm * (0.9 if victim.is_leader or victim.hero else 0.6)
