"""Colonel Bake's tasks. The app sees what it can, and the table ticks the rest (K37, K39).

Where there is no squad, a task is for whichever faction does it first.
"""

from dataclasses import replace

from companion.games.squad.rules import conditions, goals, heroes
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.effects import UNTIL_MIDNIGHT, Cause
from companion.games.squad.rules.events import Fetched, TaskExpired, TaskFinished, TaskOffered
from companion.games.squad.rules.state import DAY, Figure, OpenTask, next_time
from companion.games.squad.rules.transaction import Transaction


def is_open(tx: Transaction, task: str) -> bool:
    return any(each.id == task for each in tx.state.tasks)


def offer(tx: Transaction, task: str) -> None:
    """Open a task, unless it is open or finished already."""
    if not is_open(tx, task) and task not in tx.state.finished_tasks:
        tx.change(tasks=(*tx.state.tasks, afresh(tx, task)))
        tx.tell(TaskOffered(task))


def afresh(tx: Transaction, task: str) -> OpenTask:
    goal = tx.pack.tasks[task].goal
    due = next_time(goal.hour, tx.state.time) if isinstance(goal, goals.Hold) else 0
    return OpenTask(task, due=due, expires=_expiry(tx, tx.pack.tasks[task].limit))


def _expiry(tx: Transaction, limit: goals.TimeLimit | None) -> int | None:
    match limit:
        case goals.Allowance(hours) if hours == UNTIL_MIDNIGHT:
            return (tx.state.midnights + 1) * DAY
        case goals.Allowance(hours):
            return tx.state.time + hours
        case goals.Hour(time):
            return time
    return None


def next_place(goal: goals.Goal | None, task: OpenTask) -> str | None:
    """Return the place where someone must go for the task to move on, if it is that kind."""
    match goal:
        case goals.Fetch(source, destination):
            return destination if task.carrier else source
        case goals.Reach(place) | goals.Hold(place):
            return place
    return None


def finish(tx: Transaction, task_id: str, by: Figure | None = None) -> None:
    task = tx.pack.tasks[task_id]
    if task.repeatable:
        _update(tx, afresh(tx, task_id))
    else:
        tx.change(tasks=tuple(each for each in tx.state.tasks if each.id != task_id))
    tx.change(finished_tasks=tuple(dict.fromkeys((*tx.state.finished_tasks, task_id))))
    tx.tell(TaskFinished(task_id))
    sides = (SQUAD,) if tx.story.has_squad else tx.sides_of(tx.state.player)[:1]
    heroes.set_off(tx, task.reward, Cause("task", task_id, (by.side,) if by else sides))


def count_kill(tx: Transaction, side: str) -> None:
    for task in tx.state.tasks:
        goal = tx.pack.tasks[task.id].goal
        if isinstance(goal, goals.Kills) and goal.side in (None, side):
            _update(tx, replace(task, kills=task.kills + 1))


def count_chest(tx: Transaction) -> None:
    for task in tx.state.tasks:
        if isinstance(tx.pack.tasks[task.id].goal, goals.Chests):
            _update(tx, replace(task, chests=task.chests + 1))


def drop_cargo(tx: Transaction) -> None:
    """Drop whatever a dead figure was carrying for a task, so that it must be fetched again."""
    for task in tx.state.tasks:
        if task.carrier and all(figure.id != task.carrier for figure in tx.living()):
            _update(tx, replace(task, carrier=None))


def review(tx: Transaction) -> bool:
    """Take one task one step on, if any can be. One that is done on its last hour is in time."""
    now = tx.state.time
    return any(
        _expire(tx, task, now - 1) or _advance(tx, task) or _expire(tx, task, now)
        for task in tx.state.tasks
    )


def _expire(tx: Transaction, task: OpenTask, time: int) -> bool:
    if task.expires is None or task.expires > time:
        return False
    tx.change(tasks=tuple(each for each in tx.state.tasks if each.id != task.id))
    tx.tell(TaskExpired(task.id))
    return True


def _advance(tx: Transaction, task: OpenTask) -> bool:
    doers: list[Figure] = []
    match goal := tx.pack.tasks[task.id].goal:
        case None:
            return False
        case goals.Reach(place, by):
            doers = conditions.visitors(tx, place, by)
        case goals.Fetch(_, place) if task.carrier:
            doers = conditions.visitors(tx, place, task.carrier)
        case goals.Fetch(place, end):
            for carrier in conditions.visitors(tx, place):
                if carrier.cell not in tx.cells_of(end):  # or it would be done for ever
                    _update(tx, replace(task, carrier=carrier.id))
                    tx.tell(Fetched(carrier.id, task.id))
                    return True
        case goals.Hold(place):
            if tx.state.time >= task.due and not (doers := conditions.visitors(tx, place)):
                _update(tx, replace(afresh(tx, task.id), expires=task.expires))
        case goals.Kills(count):
            if task.kills >= count:
                finish(tx, task.id)
                if tx.pack.tasks[task.id].repeatable:
                    _update(tx, replace(afresh(tx, task.id), kills=task.kills - count))
                return True
        case goals.Chests(count):
            if task.chests >= count:
                finish(tx, task.id)
                return True
        case _:
            if conditions.holds(tx, goal):
                finish(tx, task.id)
                return True
    if doers:
        finish(tx, task.id, doers[0])
    return bool(doers)


def _update(tx: Transaction, task: OpenTask) -> None:
    tx.change(tasks=tuple(task if each.id == task.id else each for each in tx.state.tasks))
