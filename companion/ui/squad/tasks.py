"""Colonel Bake's tasks."""

from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.rules.squad.commands import FinishTask
from companion.text.squad.effects import describe_all
from companion.ui.kit.boxes import Card, Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.pages import Page
from companion.ui.kit.text import Icon, Text
from companion.ui.squad.context import Context


def open_tasks(cx: Context) -> None:
    cx.desk.open_page(partial(_tasks_page, cx))


def _tasks_page(cx: Context) -> Page:
    t, view = cx.t, cx.view
    return Page(
        t("Tasks"),
        *(_task(cx, task) for task in view.tasks),
        None if view.tasks else Text(t("Colonel Bake has nothing for you."), colour=theme.MUTED),
        *(
            Row(Icon("check", theme.MUTED), Text(cx.names.task(task), colour=theme.MUTED))
            for task in view.finished_tasks
        ),
        icon="clipboard_check",
        close=cx.desk.close_page,
    )


def _task(cx: Context, task_id: str) -> Widget:
    t, task = cx.t, cx.pack.tasks[task_id]
    done = Button(
        t("Done"), partial(cx.desk.do, FinishTask(task_id)), "check", look="chosen", snug=True
    )
    return Card(
        Text(t.of(task.title), "heading", bold=True),
        Text(t.of(task.text), colour=theme.MUTED),
        Text(t("It can be done again and again."), "small", theme.MUTED)
        if task.repeatable
        else None,
        Row(Text(describe_all(cx.names, task.reward), colour=theme.TRADER, bold=True), done),
        fill=theme.RAISED,
    )
