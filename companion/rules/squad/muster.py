"""Set-up: the heroes' weapons and attributes, and the factions' first figures (K4, K5)."""

from companion.rules.squad import forces, heroes
from companion.rules.squad.content import SQUAD
from companion.rules.squad.events import GameBegan, ItemGained
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure
from companion.rules.squad.steps import ChooseSquad, ChooseStrength, ChooseWeapon, Recruit, Step

READY_MADE, CUSTOM = "ready-made", "custom"


def begin(play: Play) -> None:
    squad = (
        Figure(hero.id, SQUAD, (hero.weapon,), attributes=hero.attributes, has_token=True)
        for hero in play.pack.heroes.values()
    )
    play.change(figures=tuple(squad), tasks=play.story.tasks)
    play.tell(GameBegan(play.story.id))
    rolls: list[Step] = []
    for side in (side for seat in play.seats for side in seat if side != SQUAD):
        if leader := play.pack.sides[side].leader:
            forces.enter(play, leader)
        for kind in play.story.figures[side]:
            if play.options.starting_figures == "rolled":
                rolls.append(Recruit(side, on_the_table=True))
            else:
                forces.enter(play, kind)
    play.next(ChooseSquad(), *rolls)


def build_own_squad(play: Play) -> None:
    """Each hero takes a weapon, then sets strength, speed and intellect (K4)."""
    for hero in reversed(list(play.pack.heroes)):
        play.next(ChooseWeapon(hero), ChooseStrength(hero))


def arm(play: Play, hero: str, weapon: str) -> None:
    play.alter(hero, items=(weapon,))
    play.tell(ItemGained(hero, weapon))


def speeds(play: Play, strength: int) -> tuple[int, ...]:
    """Those that leave intellect a possible share of the budget."""
    numbers = play.pack.numbers
    levels = range(1, numbers.highest_at_start + 1)
    return tuple(n for n in levels if numbers.attribute_budget - strength - n in levels)


def strengths(play: Play) -> tuple[int, ...]:
    return tuple(n for n in range(1, play.pack.numbers.highest_at_start + 1) if speeds(play, n))


def train(play: Play, hero: str, strength: int, speed: int) -> None:
    intellect = play.pack.numbers.attribute_budget - strength - speed
    heroes.set_attribute(play, hero, "strength", strength)
    heroes.set_attribute(play, hero, "speed", speed)
    heroes.set_attribute(play, hero, "intellect", intellect)
