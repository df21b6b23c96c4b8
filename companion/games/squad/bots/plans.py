"""Where a figure may want to be, whatever the bot's strength: a task, a chest or another tier."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.games.squad.bots.situation import Situation
from companion.games.squad.rules import goals
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import HEADQUARTERS
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.tasks import next_place

CONTACT = 7
"""Within so many steps of an enemy, a figure drops its errands."""
WORTH_HANDING_IN = 6

Wish = tuple[float, tuple[Cell, ...]]
"""Somewhere to be, and how many steps it is worth."""


class Plan(NamedTuple):
    """Where a figure is heading this turn, and how carefully.

    `pull` is what a step toward the goal is worth, and `caution` scales the fear of being hit.

    With `fly_to`, the figure flies to that tier if it can.
    """

    goal: tuple[Cell, ...]
    caution: float
    fly_to: str | None = None
    pull: float = 1


class WayOut(NamedTuple):
    """Where a figure can get away, and from what time."""

    cells: tuple[Cell, ...]
    opens: int


def next_tier(situation: Situation, hero: Sheet) -> str | None:
    """Find a tier that has enemies, once the hero's own has none and none is to come."""
    if situation.foes_in_tier(hero) or any(
        not s.is_out and not s.figures for s in situation.view.sides
    ):
        return None
    tiers = [situation.tier(foe) for foe in situation.foes(hero)]
    joined = (situation.tier(other) for other in situation.heroes if situation.tier(other) in tiers)
    return next(joined, None) or next(iter(tiers), None)


def flight(
    situation: Situation,
    hero: Sheet,
    tier: str,
    caution: float,
    is_shopping: Callable[[Sheet], bool],
) -> Plan:
    """Plan a flight to a tier: home first if there is shopping to do, and then all together."""
    assert hero.hero
    headquarters, pads = situation.place(HEADQUARTERS), situation.city.map.pads
    home, others = situation.city.tier(headquarters[0]), [h for h in situation.heroes if h != hero]
    is_needed = any(situation.tier(other) == tier for other in others)
    is_rich = situation.view.carried + situation.view.spendable >= 2 * WORTH_HANDING_IN
    if situation.tier(hero) != home and (not hero.hero.tickets or (is_rich and not is_needed)):
        return Plan(pads, caution, fly_to=home)
    if not hero.hero.tickets and tier != home:
        return Plan(headquarters, caution)
    are_ready = all(situation.distance(other, pads) <= other.steps for other in others)
    is_time = are_ready and not any(map(is_shopping, others))
    return Plan(pads, caution, fly_to=tier if is_needed or is_time else None)


def way_out(situation: Situation, figure: Sheet) -> WayOut | None:
    """Find where the story lets a figure get away, if it does."""
    for card in situation.config.story.cards.values():
        for reach in card.when:
            if isinstance(reach, goals.Reach) and reach.by == figure.id:
                opens = max((h.time for h in card.when if isinstance(h, goals.Hour)), default=0)
                return WayOut(situation.place(reach.place), opens)
    return None


def is_time_for(situation: Situation, figure: Sheet, way: WayOut, spare_turns: int = 0) -> bool:
    """Say whether a figure must set out now, to be at a way out when it opens."""
    turns = situation.distance(figure, way.cells) / max(1, figure.steps) + spare_turns
    return situation.view.time + turns * len(situation.config.seats) >= way.opens


def escape(situation: Situation, figure: Sheet) -> Plan | None:
    """Plan for a figure that the story lets get away, or return None for any other.

    It keeps out of reach, and runs when its hour is near.
    """
    if (way := way_out(situation, figure)) is None:
        return None
    if is_time_for(situation, figure, way):
        return Plan(way.cells, 0.3, pull=10)
    return Plan(tuple(situation.city.map.hatches), 2, pull=0.5)


def tasks(situation: Situation, figure: Sheet) -> Iterator[Wish]:
    """Yield the places where tasks want this figure, each with its worth.

    The squad takes a main task together. Any other is for whoever is nearest.
    """
    if situation.config.story.has_squad and not figure.hero:
        return
    doers = situation.heroes or [each for each in situation.own if not each.is_leader]
    for progress in situation.view.progress:
        task = situation.pack.tasks[progress.id]
        is_early = progress.due - situation.view.time > 4 * len(situation.config.seats)
        if is_early or (place := next_place(task.goal, progress)) is None:
            continue
        cells = situation.place(place)
        if progress.carrier:
            if progress.carrier == figure.id:
                yield 30, cells
            continue
        is_nearest = figure == min(doers, key=lambda each: situation.distance(each, cells))
        if is_nearest or (task.is_main and figure.hero):
            yield (26 if task.is_main else 6 if task.repeatable else 14), cells


def finds(situation: Situation, hero: Sheet) -> Iterator[Wish]:
    """Yield the chests that a hero could open, and the tokens that lie about."""
    assert hero.hero
    view = situation.view
    for cell, intellect in view.chests.items():
        if cell not in view.opened and hero.hero.attributes.intellect >= intellect:
            yield 7, situation.city.on_or_beside(cell)
    for cell in view.pickups:
        if cell not in view.picked_up and cell not in situation.standing:
            yield 5, (cell,)
