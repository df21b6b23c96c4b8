"""Set-up: the heroes' weapons and attributes, and the factions' first figures (K4, K5)."""

from companion.rules.squad import forces, heroes, midnight, tasks
from companion.rules.squad.content import SQUAD
from companion.rules.squad.events import FigureEntered, GameBegan, ItemGained
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure
from companion.rules.squad.steps import (
    ChooseSquad,
    ChooseStrength,
    ChooseWeapon,
    ReadChecklist,
    Recruit,
    Step,
)

READY_MADE, CUSTOM = "ready-made", "custom"


def begin(play: Play) -> None:
    """On a map, the table is told which token to put where (K6)."""
    play.change(tasks=tuple(tasks.afresh(play, task) for task in play.story.tasks))
    play.tell(GameBegan(play.story.id))
    if play.city:
        midnight.open_checklist(play)
    rolls: list[Step] = []
    for side in play.sides():
        if side == SQUAD:
            _enter_heroes(play)
            continue
        if (leader := play.pack.sides[side].leader) and not play.story.brings(leader):
            forces.enter(play, leader)
        for kind in play.story.figures[side]:
            if play.options.starting_figures == "rolled":
                rolls.append(Recruit(side, on_the_table=True))
            else:
                forces.enter(play, kind)
    play.next(*rolls, ReadChecklist(is_midnight=False))
    if play.story.has_squad:
        play.next(ChooseSquad())


def _enter_heroes(play: Play) -> None:
    for hero in play.pack.heroes.values():
        cell = forces.free_entry(play, SQUAD)
        figure = Figure(
            hero.id, SQUAD, (hero.weapon,), cell, attributes=hero.attributes, has_token=True
        )
        play.change(figures=(*play.state.figures, figure))
        play.tell(FigureEntered(hero.id, cell))


def choose_squad(play: Play, choice: str) -> None:
    """This question has already shown where the first figures stand."""
    play.change(chores=play.state.chores and ())
    if choice == CUSTOM:
        _build_own_squad(play)


def _build_own_squad(play: Play) -> None:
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
