"""What the player to move can do. Candidates are proposed here, and `objection` judges them."""

from collections.abc import Iterator
from functools import lru_cache

from companion.games.squad.rules import commands as do
from companion.games.squad.rules import (
    gear,
    objections,
    place_actions,
    ranges,
    routes,
    shelves,
    stats,
    story,
    turns,
)
from companion.games.squad.rules.content import HEADQUARTERS, SQUAD
from companion.games.squad.rules.effects import ATTRIBUTES
from companion.games.squad.rules.state import Figure
from companion.games.squad.rules.transaction import Transaction

_move = lru_cache(maxsize=2**15)(do.Move)  # most of a turn's choices, and the same again and again


def choices(tx: Transaction) -> tuple[do.SquadCommand, ...]:
    candidates = dict.fromkeys(_candidates(tx))
    allowed = [each for each in candidates if objections.objection(tx, each) is None]
    for figure in movers(tx):
        if turns.why_not_this_figure(tx, figure.id) is None:
            cells = routes.routes(tx, figure)
            allowed += [_move(figure.id, cell) for cell in cells if cell != figure.cell]
    return tuple(allowed)


def movers(tx: Transaction) -> list[Figure]:
    sides = tx.sides_of(tx.state.player)
    return [figure for figure in tx.state.figures if figure.side in sides and not figure.dead]


def shots(tx: Transaction, shooter: Figure) -> Iterator[do.Shoot]:
    """Yield a figure's shots: with a map, only at enemies in range of the weapon in hand."""
    enemies = [figure for figure in tx.living() if figure.side != shooter.side]
    if tx.city is None:
        yield from (do.Shoot(shooter.id, i, each.id) for i in shooter.items for each in enemies)
    elif item := gear.in_hand(tx.pack, shooter):
        city, weapon, start = tx.city, tx.pack.items[item].weapon, shooter.cell
        if weapon and start and turns.is_open(turns.doings(tx, shooter.id), "shoot"):
            for enemy in enemies:
                at = enemy.cell
                if at and city.line(start, at) and ranges.band_of(city, weapon, start, at):
                    yield do.Shoot(shooter.id, item, enemy.id)


def _candidates(tx: Transaction) -> Iterator[do.SquadCommand]:
    yield do.EndTurn()
    for figure in movers(tx):
        yield from shots(tx, figure)
        yield from throws(tx, figure)
        yield from _handling(tx, figure)
        if tx.city is None:
            yield do.MarkActed(figure.id, figure.id not in tx.state.acted)
        if figure.attributes:
            yield from _for_a_hero(tx, figure)
    is_squad = SQUAD in tx.sides_of(tx.state.player)
    if is_squad:
        yield do.HandIn()
    if is_squad and tx.city is None:
        yield do.Award(1)  # of any size: only the players see what is found on their own board
    for task in tx.state.tasks if is_squad or not tx.story.has_squad else ():
        if tx.city is None or tx.pack.tasks[task.id].goal is None:
            yield do.FinishTask(task.id)
    if tx.city is None:
        yield from (do.TellStory(card.id) for card in story.awaited(tx))


def throws(tx: Transaction, thrower: Figure) -> Iterator[do.Throw]:
    """Yield the throws that are worth offering.

    Any cell in range may be aimed at. Those offered are other cells, with an enemy near.
    """
    city, start = tx.city, thrower.cell
    if not (city and start and turns.is_open(turns.doings(tx, thrower.id), "shoot")):
        return
    for item in thrower.items:
        if (grenade := tx.pack.items[item].weapon) and grenade.fragments:
            enemies = (c for c, figure in tx.standing().items() if figure.side != thrower.side)
            cells = (city.step(cell, (-x, -y)) for cell in enemies for x, y in grenade.fragments)
            for cell in dict.fromkeys(cells):
                if cell and cell != start and ranges.band_of(city, grenade, start, cell):
                    yield do.Throw(thrower.id, item, cell)


def _handling(tx: Transaction, figure: Figure) -> Iterator[do.Extra]:
    if figure.magazines:
        yield do.Reload(figure.id)
    if tx.city and figure.cell in tx.city.map.hatches:
        yield do.Climb(figure.id)
    for item in figure.items:
        match tx.pack.items[item].kind:
            case "weapon" if item != gear.in_hand(tx.pack, figure):
                yield do.ChangeWeapon(figure.id, item)
            case "ammo":
                yield do.ChangeAmmo(figure.id, item)
            case "supply" | "call":
                yield do.UseItem(figure.id, item)
            case "implant" if item not in figure.installed:
                yield do.Install(figure.id, item)


def _for_a_hero(tx: Transaction, hero: Figure) -> Iterator[do.SquadCommand]:
    skills = stats.of(tx, hero).skills
    yield from (do.UseSkill(hero.id, skill) for skill in skills if skill not in hero.spent_skills)
    yield do.Open(hero.id)
    if place_actions.may_be_at(tx, hero, HEADQUARTERS):
        yield from (do.RaiseAttribute(hero.id, attribute) for attribute in ATTRIBUTES)
        yield from (do.Recharge(hero.id, skill) for skill in hero.spent_skills)
    for seller in tx.pack.sellers.values():
        if place_actions.may_be_at(tx, hero, seller.id):
            yield from (do.Buy(seller.id, item, hero.id) for item in shelves.goods(tx, seller.id))
    for other in tx.heroes():
        if other is not hero and place_actions.may_be_adjacent(tx, hero, other):
            yield from (do.Pass(hero.id, item, other.id) for item in hero.items)
