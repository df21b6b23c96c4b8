"""Which cells of a pack are put together by choosing, and what each one's row allows in it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import get_args

from companion.engine.errors import UserError
from companion.engine.packs import house_rules
from companion.engine.packs.phrases import Phrasebook
from companion.engine.packs.reading import Reading
from companion.engine.text.language import Language
from companion.games.squad.choosing.effects import EffectBook
from companion.games.squad.choosing.goals import GoalBook
from companion.games.squad.choosing.house_rules import effect_book, term_book
from companion.games.squad.choosing.scope import Scope
from companion.games.squad.packs.effects import parse_effects
from companion.games.squad.packs.goals import parse_limited_goal
from companion.games.squad.packs.row_checks import check_ammunition, check_repeatable, check_trophy
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.content import ItemKind
from companion.games.squad.rules.goals import Condition, Goal


def phrasebook(
    reading: Reading, list_name: str, column: str, cells: Mapping[str, str], t: Language
) -> Phrasebook | None:
    scope = Scope(reading, cells, t)
    if not scope.pack.storylines:  # without one, nothing has a name
        return None
    match list_name, column:
        case "events", "effect":
            return EffectBook(
                scope, "opener" if scope.word_in("target", ["opener"]) else "everyone"
            )
        case "trophies", "effect":
            return EffectBook(scope, "trophy", lambda _, it: check_trophy(scope.lists, it))
        case "items", "effect":
            return _item_book(scope)
        case "skills", "effect":
            return EffectBook(scope, "hero")
        case "story", "effect":
            return EffectBook(scope, "task")
        case "tasks", "reward":
            return EffectBook(scope, "task", _check_reward)
        case "tasks", "goal":
            return GoalBook(scope, _check_goal)
        case "story" | "endings", "when":
            return GoalBook(scope)
        case house_rules.LIST, "when" | "if":
            return term_book(scope, column)
        case house_rules.LIST, "do":
            return effect_book(scope)
    return None


def _item_book(scope: Scope) -> Phrasebook | None:
    match scope.word_in("kind", get_args(ItemKind)):
        case None | "weapon" | "grenade":
            return None
        case "supply" | "call" | "service":
            return EffectBook(scope, "hero")
        case "ammo":
            return EffectBook(scope, "worn", lambda _, it: check_ammunition(it))
    return EffectBook(scope, "worn")


def _check_reward(scope: Scope, reward: list[fx.Effect]) -> None:
    goal = None
    with suppress(UserError):
        goal, _ = parse_limited_goal(scope.cells["goal"], scope.lists.goal_names)
    if not isinstance(goal, Condition):
        _check_repeats(scope, goal, reward)


def _check_goal(scope: Scope, goal: Goal | None) -> None:
    reward: list[fx.Effect] = []
    with suppress(UserError):
        reward = fx.possible(parse_effects(scope.cells["reward"], scope.lists.names))
    _check_repeats(scope, goal, reward)


def _check_repeats(scope: Scope, goal: Goal | None, reward: list[fx.Effect]) -> None:
    if scope.word_in("repeatable", ["yes"]):
        check_repeatable(goal, reward)
