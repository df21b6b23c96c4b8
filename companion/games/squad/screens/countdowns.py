"""What is coming, and what each side is after: the countdowns and the main tasks."""

from collections.abc import Iterator

from companion.games.squad.rules.view import View
from companion.games.squad.text.effects import without_hours
from companion.games.squad.text.goals import describe_goal
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Item

_MOST_REMINDERS = 3
"""How many reminders are counted down. The others are a tap away, in their list."""


def main_tasks(names: SquadNames, view: View) -> tuple[Item, ...]:
    """List the open main tasks, each with its goal as the detail."""
    return tuple(
        Item(names.task(task.id), describe_goal(names, task.goal, it), "flag_variant", task.id)
        for it in view.progress
        if (task := names.pack.tasks[it.id]).is_main and task.goal
    )


def countdowns(names: SquadNames, view: View) -> Iterator[Item]:
    """List what is coming. A detail's first line is the time left, and any second one a note.

    The key of a timed effect is "effect" and its number in the view, as in "effect 0".
    """
    t = names.t

    def countdown(key: str, icon: str, title: str, hours: int, note: str = "") -> Item:
        return Item(title, "\n".join(filter(None, [t.hours(hours), note])), icon, key)

    yield countdown("midnight", "triangle_down", t("Midnight"), view.midnight_in)
    if visit := view.trader:
        place = names.address(visit.place)
        yield countdown("trader", "incognito", t("Trader"), visit.hours_left, place)
    for reminder in view.reminders[:_MOST_REMINDERS]:
        when = names.due(reminder.due, reminder.is_daily)
        title, note = (reminder.text, when) if reminder.text else (when, "")
        yield countdown("reminder", "bell", title, reminder.due - view.time, note)
    for number, each in enumerate(view.countdowns):
        name, gist = names.source(each.cause), without_hours(names, each.effect, each.cause)
        yield countdown(f"effect {number}", "timer_sand", name, each.hours_left, gist)
    if hours := view.last_day_ends_in:
        yield countdown("end", "flag_checkered", t("The last day ends"), hours)
