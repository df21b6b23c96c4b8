"""The page of tasks: the open ones, the storyline's tree, and ending the game by hand."""

from functools import partial

from kivy.uix.widget import Widget

from companion.games.squad.rules.commands import EndGame, FinishTask, TellStory
from companion.games.squad.rules.state import OpenTask
from companion.games.squad.rules.task_tree import Branch, task_tree
from companion.games.squad.screens.actions import trigger_label
from companion.games.squad.screens.countdowns import has_tasks, person_at_the_table
from companion.games.squad.screens.sections import MAIN_TASKS
from companion.games.squad.text.effects import describe_reward
from companion.games.squad.text.goals import describe_terms
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.media.pictures import can_show
from companion.ui.widgets.boxes import Card, Column, Row
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.pictures import Illustration
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption, emblem_of, one_line


def open_tasks(cx: Context) -> None:
    cx.play.open_page(partial(_tasks_page, cx))


def main_task(cx: Context) -> Widget | None:
    """Build the main task's line, to stand under the map, if the tasks are the mover's."""
    seat = person_at_the_table(cx.names, cx.view)
    for task in cx.items(MAIN_TASKS) if has_tasks(cx.names, seat) else ():
        flag, goal = emblem_of(task.icon, theme.GOLD), one_line(task.detail, colour=skin.muted)
        name = Text(task.label, bold=True, snug=True)
        return Tile(flag, name, goal, tap=partial(open_tasks, cx), fill=skin.panel)
    return None


def _tasks_page(cx: Context) -> Page:
    t, view, tree = cx.t, cx.view, task_tree(cx.names.config, cx.view)
    main_first = sorted(view.progress, key=lambda task: not cx.pack.tasks[task.id].is_main)
    elsewhere = {*view.tasks, *(branch.task for branch in tree)}
    done = [Branch(task, 0, "done") for task in view.finished_tasks if task not in elsewhere]
    return Page(
        t("Tasks"),
        *(_task(cx, task) for task in main_first),
        None if view.tasks else Text(t("There are no tasks for now."), colour=skin.muted),
        caption(t("Tap when it happens on the board")) if view.awaited else None,
        *(_awaited(cx, card) for card in view.awaited),
        caption(t.of(cx.story.name)),
        Text(t.of(cx.story.text), colour=skin.muted),
        Column(*(_branch(cx, branch) for branch in (*tree, *done)), spacing=fit.dp(6)),
        Button(t("End the game…"), partial(_name_result, cx), "flag_checkered"),
        icon="clipboard_check",
        close=cx.play.close_page,
    )


def _task(cx: Context, progress: OpenTask) -> Widget:
    t, task = cx.t, cx.pack.tasks[progress.id]
    done = Button(
        t("Done"), partial(cx.play.do, FinishTask(task.id)), "check", look="chosen", snug=True
    )
    kind = t("Main") if task.is_main else t("Repeats") if task.repeatable else t("Side task")
    terms = Column(
        Text(goal, bold=True) if (goal := describe_terms(cx.names, task, progress)) else None,
        Text(describe_reward(cx.names, task), "small", theme.GOLD, bold=True),
        spacing=0,
    )
    picture, height = cx.pack.pictures.of("tasks", task.id), fit.dp(44 if fit.compact else 64)
    return Card(
        Row(
            Illustration(picture, 2 * height, height) if picture and can_show(picture) else None,
            Text(t.of(task.title), "heading", bold=True),
            caption(kind, snug=True),
        ),
        Text(t.of(task.text), "small", skin.muted),
        Row(terms, done),
        fill=skin.raised,
        edge=skin.tone(theme.GOLD) if task.is_main else None,
        spacing=fit.dp(4),
    )


def _awaited(cx: Context, card: str) -> Widget:
    label = trigger_label(cx.names, card)
    return Button(label, partial(cx.play.do, TellStory(card)), "map_marker", colour=theme.EFFECT)


def _branch(cx: Context, branch: Branch) -> Widget:
    icon, colour = {
        "done": ("check_circle", theme.ACCENT),
        "open": ("flag_variant", theme.GOLD),
        "ahead": ("circle_outline", skin.muted),
        "passed-by": ("close_circle_outline", skin.muted),
    }[branch.status]
    name = Text(
        cx.names.task(branch.task),
        colour=theme.INK if branch.status in ("open", "done") else skin.muted,
        bold=branch.status == "open",
        strikethrough=branch.status == "passed-by",
    )
    elbow = Icon("subdirectory_arrow_right", skin.muted, 18) if branch.depth else None
    indent = fit.dp(28) * max(0, branch.depth - 1)
    return Row(elbow, Icon(icon, colour), name, padding=(indent, 0, 0, 0))


def _name_result(cx: Context) -> None:
    t, send = cx.t, cx.play.do
    camps = (Button(cx.names.camp(c), partial(send, EndGame(c))) for c in cx.names.config.camps)
    nobody = Button(t("No winner"), partial(send, EndGame()))
    cx.play.open_dialog(t("Who has won?"), *camps, nobody, icon="flag_checkered")
