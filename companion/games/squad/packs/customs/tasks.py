"""A designer's sheet of tasks, whose goals and rewards are in plain words.

Words may name a faction or an item that is still to be imported. They wait beside the task, and
each later import reads them again.
"""

import re
from contextlib import suppress

from companion.engine.errors import UserError
from companion.engine.packs.drafts import Cells, ListDraft, Surroundings, name_in, text_in
from companion.engine.packs.lists import MEMO
from companion.engine.packs.vocabulary import Vocabulary, language_of
from companion.games.squad.packs.customs.names import Names, is_a
from companion.games.squad.packs.customs.prose import goal_of, meaning_of
from companion.games.squad.packs.customs.wording import (
    TEXT,
    add_text,
    is_effect,
    tell_left,
    tell_understood,
)
from companion.games.squad.packs.goals import parse_limited_goal
from companion.games.squad.rules.goals import Condition

_GOAL, _REWARD = f"{MEMO}goal", f"{MEMO}reward"
_SORTS = {
    "main": "story, main quest, main task, primary, основное, главное, сюжетное",
    "repeatable": "repeating, repeats, recurring, повторяющееся, повторяемое, многоразовое",
    "once": "side, side quest, single, one-off, one-time, optional, одиночное, разовое, побочное",
}
_TICKS = ("y", "x", "✓", "✔", "д", "х")
_CONDITIONAL = re.compile(r"\b(?:or|if|unless|when|per|each|или|либо|если|когда|за)\b|/", re.I)


def complete_tasks(draft: ListDraft, pack: Surroundings) -> None:
    if "id" in draft.given:
        return
    names, rows = Names(pack), list(draft.written.values())
    for cells in rows:
        _read_sort(cells)
        goal, reward = text_in(cells, "goal"), text_in(cells, "reward")
        if goal and not _is_goal(pack, names, cells, goal):
            cells["goal"], cells[_GOAL] = "", goal
        if goal and (cells.get(_GOAL) or not any(map(cells.get, TEXT))):
            add_text(cells, goal)
        if not is_effect(reward, names, "task"):
            cells["reward"], cells[_REWARD] = "", reward
            add_text(cells, _reward_sentence(reward))
        _read_waiting(draft, pack, names, cells)
        for words in filter(None, (text_in(cells, _GOAL), text_in(cells, _REWARD))):
            tell_left(draft, cells, words)
    for number, cells in draft.written.items():
        _link(draft, pack, names, number, cells)
    for column in ("sort", "opens", "after"):
        draft.columns.pop(column, None)


def read_waiting_tasks(draft: ListDraft, pack: Surroundings) -> None:
    names = Names(pack)
    for cells in pack.lists["tasks"]:
        _read_waiting(draft, pack, names, cells)


def _read_sort(cells: Cells) -> None:
    words = Vocabulary(_SORTS)
    if sort := str(cells.pop("sort", "")):
        cells[f"{MEMO}sort"] = sort
    said = {words.find(part, _SORTS) for part in re.split(r"[,;/+]", sort)}
    for flag in ("main", "repeatable"):
        if flag in said or text_in(cells, flag).lower() in _TICKS:
            cells[flag] = "yes"
        elif text_in(cells, flag).lower() == "n":
            cells[flag] = "no"


def _is_goal(pack: Surroundings, names: Names, task: Cells, cell: str) -> bool:
    """Say whether a cell is in the form of our goals, and is one that this task can have."""
    with suppress(UserError):
        goal, _ = parse_limited_goal(cell, names.for_goals)
        return not (isinstance(goal, Condition) and is_a(pack, task, "repeatable", "yes"))
    return False


def _read_waiting(draft: ListDraft, pack: Surroundings, names: Names, cells: Cells) -> None:
    words = text_in(cells, _GOAL)
    if words and (goal := goal_of(words, names)) and _is_goal(pack, names, cells, goal):
        pack.put("tasks", cells, _GOAL, "")
        if not cells.get("goal"):
            cells["goal"] = goal
            tell_understood(draft, cells, words, goal)
    words, left = text_in(cells, _REWARD), []
    if not words or _CONDITIONAL.search(words):
        return
    for part in re.split(r"\s\+\s", words):
        meaning = meaning_of(part, "hero", names.items)
        if meaning and meaning.outright:
            _add_reward(cells, meaning.outright)
            tell_understood(draft, cells, part, meaning.outright)
        else:
            left.append(part)
    if (rest := " + ".join(left)) != words:
        pack.put("tasks", cells, _REWARD, rest)
        for column in (it for it in TEXT if cells.get(it)):
            text = text_in(cells, column)
            cells[column] = text.replace(_reward_sentence(words), _reward_sentence(rest)).strip()


def _reward_sentence(words: str) -> str:
    label = "Награда" if language_of(words) == "ru" else "Reward"
    return words and f"{label}: {words.rstrip('.')}."


def _add_reward(cells: Cells, effect: str) -> None:
    cells["reward"] = "; ".join(filter(None, (text_in(cells, "reward"), effect)))


def _link(draft: ListDraft, pack: Surroundings, names: Names, number: int, cells: Cells) -> None:
    """Have a task offer those that it opens, and be offered by the one that it comes after."""
    for column in ("opens", "after"):
        words = str(cells.pop(column, ""))
        parts = [words] if names.tasks.find(words) else re.split(r"[,;+\n]", words)
        others = [names.tasks.find(part) for part in parts if part.strip()]
        if not all(others) or (column == "after" and len(others) > 1):
            add_text(cells, f"{draft.columns[column]}: {words}.")
            tell_left(draft, cells, words)
            continue
        for other in (pack.ids("tasks")[str(it)] for it in others):
            first, second = (cells, other) if column == "opens" else (other, cells)
            if (offer := f"task {second['id']}") not in text_in(first, "reward").split("; "):
                _add_reward(first, offer)
                problem = UserError(
                    "'{first}' opens '{second}'.", first=name_in(first), second=name_in(second)
                )
                draft.note(problem, number)
