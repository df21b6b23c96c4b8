"""Chooses where a figure wants to be: at a task, a shop, a landing pad or an enemy."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.squad.bots import shopping
from companion.games.squad.bots.situation import FAR, Situation
from companion.games.squad.rules import goals
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import HEADQUARTERS, SQUAD, TRADER
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.tasks import next_place

_CONTACT = 7
"""Within so many steps of an enemy, a figure drops its errands."""
_WORTH_HANDING_IN = 6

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


def plan(situation: Situation, figure: Sheet) -> Plan:
    if escape := _escape(situation, figure):
        return escape
    foes = sorted(situation.foes_in_tier(figure), key=lambda foe: situation.between(figure, foe))
    weakness = 1 - figure.lives / figure.full_lives
    if figure.is_leader:
        guards = tuple(
            situation.cells[e.id] for e in situation.own if e.side == figure.side and e != figure
        )
        goal = guards or tuple(situation.cells[foe.id] for foe in foes[:1])
        return Plan(goal, caution=0.5 + 2 * weakness)
    caution = 0.1 + weakness * (0.6 if figure.hero else 0.1)
    wishes: list[Wish] = [(18 if f.is_leader else 13, (situation.cells[f.id],)) for f in foes]
    is_in_contact = bool(foes) and situation.between(figure, foes[0]) <= _CONTACT
    if figure.hero and not any(foe.is_leader for foe in foes):
        wishes = wishes[:1] if is_in_contact else []
    errands = [
        *_tasks(situation, figure),
        *(_hero_errands(situation, figure) if figure.hero else ()),
    ]
    wishes += [(worth * (0.5 if is_in_contact else 1), cells) for worth, cells in errands]
    scored = [(worth - situation.distance(figure, cells), cells) for worth, cells in wishes]
    score, goal = max(scored, default=(-FAR, ()))
    if figure.hero and score < 0 and (tier := next_tier(situation, figure)):
        return _flight(situation, figure, tier, caution)
    if score < -FAR / 2:
        home = situation.place(HEADQUARTERS) if figure.side == SQUAD else ()
        goal = home or tuple(situation.cells[foe.id] for foe in foes[:1])
    return Plan(goal, caution)


def next_tier(situation: Situation, hero: Sheet) -> str | None:
    """Find a tier that has enemies, once the hero's own has none and none is to come."""
    if situation.foes_in_tier(hero) or any(
        not s.is_out and not s.figures for s in situation.view.sides
    ):
        return None
    tiers = [situation.tier(foe) for foe in situation.foes(hero)]
    joined = (situation.tier(other) for other in situation.heroes if situation.tier(other) in tiers)
    return next(joined, None) or next(iter(tiers), None)


def _flight(situation: Situation, hero: Sheet, tier: str, caution: float) -> Plan:
    """Plan a flight to a tier: home first if there is shopping to do, and then all together."""
    assert hero.hero
    headquarters, pads = situation.place(HEADQUARTERS), situation.city.map.pads
    home, others = situation.city.tier(headquarters[0]), [h for h in situation.heroes if h != hero]
    is_needed = any(situation.tier(other) == tier for other in others)
    is_rich = situation.view.carried + situation.view.spendable >= 2 * _WORTH_HANDING_IN
    if situation.tier(hero) != home and (not hero.hero.tickets or (is_rich and not is_needed)):
        return Plan(pads, caution, fly_to=home)
    if not hero.hero.tickets and tier != home:
        return Plan(headquarters, caution)
    are_ready = all(situation.distance(other, pads) <= other.steps for other in others)
    is_time = are_ready and not any(
        _wants_to_shop(situation, other, HEADQUARTERS) for other in others
    )
    return Plan(pads, caution, fly_to=tier if is_needed or is_time else None)


def _escape(situation: Situation, figure: Sheet) -> Plan | None:
    """Plan for a figure that the story lets get away, or return None for any other.

    It keeps out of reach, and runs when its hour is near.
    """
    for card in situation.config.story.cards.values():
        for reach in card.when:
            if isinstance(reach, goals.Reach) and reach.by == figure.id:
                opens = max((h.time for h in card.when if isinstance(h, goals.Hour)), default=0)
                goal = situation.place(reach.place)
                turns = situation.distance(figure, goal) / max(1, figure.steps)
                is_time = situation.view.time + turns * len(situation.config.seats) >= opens
                hatches = tuple(situation.city.map.hatches)
                return Plan(goal, 0.3, pull=10) if is_time else Plan(hatches, 2, pull=0.5)
    return None


def _tasks(situation: Situation, figure: Sheet) -> Iterator[Wish]:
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


def _hero_errands(situation: Situation, hero: Sheet) -> Iterator[Wish]:
    assert hero.hero
    view = situation.view
    for cell, intellect in view.chests.items():
        if cell not in view.opened and hero.hero.attributes.intellect >= intellect:
            yield 7, situation.city.on_or_beside(cell)
    for cell in view.pickups:
        if cell not in view.picked_up and cell not in situation.standing:
            yield 5, (cell,)
    if view.carried >= _WORTH_HANDING_IN or _wants_to_shop(situation, hero, HEADQUARTERS):
        yield 6 + min(30, 1.5 * (view.carried + view.spendable)), situation.place(HEADQUARTERS)
    if view.trader and view.trader.cell and _wants_to_shop(situation, hero, TRADER):
        yield 8 + view.spendable, situation.city.on_or_beside(view.trader.cell)
    for seller in (each for each in situation.pack.sellers if each not in (HEADQUARTERS, TRADER)):
        if situation.distance(hero, situation.place(seller)) < _CONTACT and _wants_to_shop(
            situation, hero, seller
        ):
            yield _CONTACT, situation.place(seller)


def _wants_to_shop(situation: Situation, hero: Sheet, seller: str) -> bool:
    points, flies = situation.view.spendable, next_tier(situation, hero) is not None
    return bool(points and shopping.wish(situation, hero, seller, points, flies=flies))
