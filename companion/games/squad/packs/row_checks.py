"""What a row's other cells forbid in its effects. The readers and the chooser both ask here."""

from collections.abc import Iterable

from companion.engine.errors import UserError
from companion.games.squad.packs.lists import Lists
from companion.games.squad.rules.effects import Effect, Give, Modify, Shift
from companion.games.squad.rules.goals import Condition, Goal


def check_ammunition(effects: Iterable[Effect]) -> None:
    if any(isinstance(it, Modify) and it.stat not in ("accuracy", "damage") for it in effects):
        raise UserError("ammunition can change only accuracy and damage.")


def check_trophy(lists: Lists, effects: Iterable[Effect]) -> None:
    """Refuse a trophy that gives a red item (K35)."""
    for effect in effects:
        if isinstance(effect, Give) and effect.item in lists.having("items", "grade", "red"):
            raise UserError("'{id}' is red, and no trophy may be.", id=effect.item)


def check_repeatable(goal: Goal | None, reward: Iterable[Effect]) -> None:
    """Refuse a repeatable task that would be done again as soon as it was rewarded."""
    if isinstance(goal, Condition) or (goal and any(isinstance(it, Shift) for it in reward)):
        raise UserError("this would repeat for ever: use 'kill', 'fetch' or 'hold', and no shift.")
