"""What the player to move can do. Candidates are proposed here, and `objection` judges them."""

from collections.abc import Iterator
from functools import lru_cache

from companion.rules.squad import commands as do
from companion.rules.squad import errands, gear, objections, ranges, routes, stats, story, turns
from companion.rules.squad.content import HEADQUARTERS, SQUAD
from companion.rules.squad.effects import ATTRIBUTES
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure

_move = lru_cache(maxsize=2**15)(do.Move)  # most of a turn's choices, and the same again and again


def choices(play: Play) -> tuple[do.SquadCommand, ...]:
    candidates = dict.fromkeys(_candidates(play))
    allowed = [each for each in candidates if objections.objection(play, each) is None]
    for figure in movers(play):
        if turns.why_not_this_figure(play, figure.id) is None:
            cells = routes.routes(play, figure)
            allowed += [_move(figure.id, cell) for cell in cells if cell != figure.cell]
    return tuple(allowed)


def movers(play: Play) -> list[Figure]:
    sides = play.sides_of(play.state.player)
    return [figure for figure in play.state.figures if figure.side in sides and not figure.dead]


def shots(play: Play, shooter: Figure) -> Iterator[do.Shoot]:
    """With a map, at those within the range of the weapon in hand."""
    enemies = [figure for figure in play.living() if figure.side != shooter.side]
    if play.city is None:
        yield from (do.Shoot(shooter.id, i, each.id) for i in shooter.items for each in enemies)
    elif item := gear.in_hand(play.pack, shooter):
        city, weapon, start = play.city, play.pack.items[item].weapon, shooter.cell
        if weapon and start and turns.is_open(turns.doings(play, shooter.id), "shoot"):
            for enemy in enemies:
                at = enemy.cell
                if at and city.line(start, at) and ranges.band_of(city, weapon, start, at):
                    yield do.Shoot(shooter.id, item, enemy.id)


def _candidates(play: Play) -> Iterator[do.SquadCommand]:
    yield do.EndTurn()
    for figure in movers(play):
        yield from shots(play, figure)
        yield from _throws(play, figure)
        yield from _handling(play, figure)
        if figure.attributes:
            yield from _for_a_hero(play, figure)
    is_squad = SQUAD in play.sides_of(play.state.player)
    if is_squad:
        yield do.HandIn()
    for task in play.state.tasks if is_squad or not play.story.has_squad else ():
        if play.city is None or play.pack.tasks[task.id].goal is None:
            yield do.FinishTask(task.id)
    if play.city is None:
        yield from (do.TellStory(card.id) for card in story.awaited(play))


def _throws(play: Play, thrower: Figure) -> Iterator[do.Throw]:
    """Any cell in range may be aimed at. Those offered are other cells, with an enemy near."""
    city, start = play.city, thrower.cell
    if not (city and start and turns.is_open(turns.doings(play, thrower.id), "shoot")):
        return
    for item in thrower.items:
        if (grenade := play.pack.items[item].weapon) and grenade.fragments:
            enemies = (c for c, figure in play.standing().items() if figure.side != thrower.side)
            cells = (city.step(cell, (-x, -y)) for cell in enemies for x, y in grenade.fragments)
            for cell in dict.fromkeys(cells):
                if cell and cell != start and ranges.band_of(city, grenade, start, cell):
                    yield do.Throw(thrower.id, item, cell)


def _handling(play: Play, figure: Figure) -> Iterator[do.Extra]:
    if figure.magazines:
        yield do.Reload(figure.id)
    if play.city and figure.cell in play.city.map.hatches:
        yield do.Climb(figure.id)
    for item in figure.items:
        match play.pack.items[item].kind:
            case "weapon" if item != gear.in_hand(play.pack, figure):
                yield do.ChangeWeapon(figure.id, item)
            case "ammo":
                yield do.ChangeAmmo(figure.id, item)
            case "supply" | "call":
                yield do.UseItem(figure.id, item)
            case "implant" if item not in figure.installed:
                yield do.Install(figure.id, item)


def _for_a_hero(play: Play, hero: Figure) -> Iterator[do.SquadCommand]:
    skills = stats.of(play, hero).skills
    yield from (do.UseSkill(hero.id, skill) for skill in skills if skill not in hero.spent_skills)
    yield do.Open(hero.id)
    if errands.may_be_at(play, hero, HEADQUARTERS):
        yield from (do.RaiseAttribute(hero.id, attribute) for attribute in ATTRIBUTES)
        yield from (do.Recharge(hero.id, skill) for skill in hero.spent_skills)
    for seller in play.pack.sellers.values():
        if errands.may_be_at(play, hero, seller.id):
            yield from (do.Buy(seller.id, item, hero.id) for item in errands.goods(play, seller.id))
    for other in play.heroes():
        if other is not hero and errands.may_be_adjacent(play, hero, other):
            yield from (do.Pass(hero.id, item, other.id) for item in hero.items)
