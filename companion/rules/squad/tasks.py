"""Colonel Bake's tasks. The app sees what it can, and the table ticks the rest (K37, K39).

Where there is no squad, a task is for whichever faction does it first.
"""

from dataclasses import replace

from companion.rules.squad import conditions, goals, heroes
from companion.rules.squad.content import SQUAD
from companion.rules.squad.effects import Cause
from companion.rules.squad.events import Fetched, TaskFinished, TaskOffered
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure, OpenTask, next_time


def is_open(play: Play, task: str) -> bool:
    return any(each.id == task for each in play.state.tasks)


def offer(play: Play, task: str) -> None:
    """A task is not offered twice."""
    if not is_open(play, task) and task not in play.state.finished_tasks:
        play.change(tasks=(*play.state.tasks, afresh(play, task)))
        play.tell(TaskOffered(task))


def afresh(play: Play, task: str) -> OpenTask:
    if isinstance(goal := play.pack.tasks[task].goal, goals.Hold):
        return OpenTask(task, due=next_time(goal.hour, play.state.time))
    return OpenTask(task)


def next_place(goal: goals.Goal | None, task: OpenTask) -> str | None:
    """Where someone must go for the task to move on, if it is that kind."""
    match goal:
        case goals.Fetch(source, destination):
            return destination if task.carrier else source
        case goals.Reach(place) | goals.Hold(place):
            return place
    return None


def finish(play: Play, task_id: str, by: Figure | None = None) -> None:
    task = play.pack.tasks[task_id]
    if task.repeatable:
        _update(play, afresh(play, task_id))
    else:
        play.change(tasks=tuple(each for each in play.state.tasks if each.id != task_id))
    play.change(finished_tasks=tuple(dict.fromkeys((*play.state.finished_tasks, task_id))))
    play.tell(TaskFinished(task_id))
    sides = (SQUAD,) if play.story.has_squad else play.sides_of(play.state.player)[:1]
    heroes.set_off(play, task.reward, Cause("task", task_id, (by.side,) if by else sides))


def count_kill(play: Play, side: str) -> None:
    for task in play.state.tasks:
        goal = play.pack.tasks[task.id].goal
        if isinstance(goal, goals.Kills) and goal.side in (None, side):
            _update(play, replace(task, kills=task.kills + 1))


def drop_cargo(play: Play) -> None:
    """What a dead figure was carrying must be fetched again."""
    for task in play.state.tasks:
        if task.carrier and all(figure.id != task.carrier for figure in play.living()):
            _update(play, replace(task, carrier=None))


def review(play: Play) -> bool:
    """Take one task one step on, if any can be."""
    return any(_advance(play, task) for task in play.state.tasks)


def _advance(play: Play, task: OpenTask) -> bool:
    doers: list[Figure] = []
    match goal := play.pack.tasks[task.id].goal:
        case None:
            return False
        case goals.Reach(place, by):
            doers = conditions.visitors(play, place, by)
        case goals.Fetch(_, place) if task.carrier:
            doers = conditions.visitors(play, place, task.carrier)
        case goals.Fetch(place, end):
            for carrier in conditions.visitors(play, place):
                if carrier.cell not in play.cells_of(end):  # or it would be done for ever
                    _update(play, replace(task, carrier=carrier.id))
                    play.tell(Fetched(carrier.id, task.id))
                    return True
        case goals.Hold(place):
            if play.state.time >= task.due and not (doers := conditions.visitors(play, place)):
                _update(play, afresh(play, task.id))
        case goals.Kills(count):
            if task.kills >= count:
                finish(play, task.id)
                if play.pack.tasks[task.id].repeatable:
                    _update(play, replace(task, kills=task.kills - count))
                return True
        case _:
            if conditions.holds(play, goal):
                finish(play, task.id)
                return True
    if doers:
        finish(play, task.id, doers[0])
    return bool(doers)


def _update(play: Play, task: OpenTask) -> None:
    play.change(tasks=tuple(task if each.id == task.id else each for each in play.state.tasks))
