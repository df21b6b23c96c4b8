"""Set-up: the heroes' weapons and attributes, and the factions' first figures (K4, K5)."""

from companion.games.squad.rules import forces, heroes, midnight, tasks
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.events import FigureEntered, GameBegan, ItemGained
from companion.games.squad.rules.state import Figure
from companion.games.squad.rules.steps import (
    ChooseSquad,
    ChooseStrength,
    ChooseWeapon,
    ReadChecklist,
    Recruit,
    Step,
)
from companion.games.squad.rules.transaction import Transaction

READY_MADE, CUSTOM = "ready-made", "custom"


def begin(tx: Transaction) -> None:
    """Bring in each side's first figures, and put the set-up's questions on the agenda.

    On a map, the table is told which token to put where (K6).
    """
    tx.change(tasks=tuple(tasks.afresh(tx, task) for task in tx.story.tasks))
    tx.tell(GameBegan(tx.story.id))
    if tx.city:
        midnight.open_checklist(tx)
    rolls: list[Step] = []
    for side in tx.sides():
        if side == SQUAD:
            _enter_heroes(tx)
            continue
        if (leader := tx.pack.sides[side].leader) and not tx.story.brings(leader):
            forces.enter(tx, leader)
        for kind in tx.story.figures[side]:
            if tx.options.starting_figures == "rolled":
                rolls.append(Recruit(side, on_the_table=True))
            else:
                forces.enter(tx, kind)
    tx.next(*rolls, ReadChecklist(is_midnight=False))
    if tx.story.has_squad:
        tx.next(ChooseSquad())


def _enter_heroes(tx: Transaction) -> None:
    for hero in tx.pack.heroes.values():
        cell = forces.free_entry(tx, SQUAD, hero.id)
        figure = Figure(
            hero.id, SQUAD, (hero.weapon,), cell, attributes=hero.attributes, has_token=True
        )
        tx.change(figures=(*tx.state.figures, figure))
        tx.tell(FigureEntered(hero.id, cell))


def choose_squad(tx: Transaction, choice: str) -> None:
    """Take the choice between the ready-made squad and one's own.

    The question has already shown where the first figures stand, so the checklist drops them.
    """
    tx.change(chores=tx.state.chores and ())
    if choice == CUSTOM:
        _build_own_squad(tx)


def _build_own_squad(tx: Transaction) -> None:
    """Ask for each hero's weapon, and then for strength, speed and intellect (K4)."""
    for hero in reversed(list(tx.pack.heroes)):
        tx.next(ChooseWeapon(hero), ChooseStrength(hero))


def arm(tx: Transaction, hero: str, weapon: str) -> None:
    tx.alter(hero, items=(weapon,))
    tx.tell(ItemGained(hero, weapon))


def speeds(tx: Transaction, strength: int) -> tuple[int, ...]:
    """List the speeds that leave intellect a possible share of the budget."""
    numbers = tx.pack.numbers
    levels = range(1, numbers.highest_at_start + 1)
    return tuple(n for n in levels if numbers.attribute_budget - strength - n in levels)


def strengths(tx: Transaction) -> tuple[int, ...]:
    return tuple(n for n in range(1, tx.pack.numbers.highest_at_start + 1) if speeds(tx, n))


def train(tx: Transaction, hero: str, strength: int, speed: int) -> None:
    intellect = tx.pack.numbers.attribute_budget - strength - speed
    heroes.set_attribute(tx, hero, "strength", strength)
    heroes.set_attribute(tx, hero, "speed", speed)
    heroes.set_attribute(tx, hero, "intellect", intellect)
