"""Colonel Bake's tasks, ticked off by the table (K37, K39)."""

from companion.rules.squad import heroes
from companion.rules.squad.content import SQUAD
from companion.rules.squad.effects import Cause
from companion.rules.squad.events import TaskFinished, TaskOffered
from companion.rules.squad.play import Play


def offer(play: Play, task: str) -> None:
    """A one-off task is not offered again."""
    if task not in play.state.tasks and task not in play.state.finished_tasks:
        play.change(tasks=(*play.state.tasks, task))
        play.tell(TaskOffered(task))


def finish(play: Play, task_id: str) -> None:
    task = play.pack.tasks[task_id]
    if not task.repeatable:
        play.change(
            tasks=tuple(each for each in play.state.tasks if each != task_id),
            finished_tasks=tuple(dict.fromkeys((*play.state.finished_tasks, task_id))),
        )
    play.tell(TaskFinished(task_id))
    heroes.set_off(play, task.reward, Cause("task", task_id, (SQUAD,)))
