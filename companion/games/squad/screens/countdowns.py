"""What is coming, and what each side is after: the countdowns, the goals and the main tasks."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.squad.rules.content import FACTIONS, SQUAD
from companion.games.squad.rules.outlook import Deadline, Prospect
from companion.games.squad.rules.state import DAY
from companion.games.squad.rules.view import View
from companion.games.squad.text.effects import describe_together
from companion.games.squad.text.goals import describe_goal, describe_needs, describe_way_to_win
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Item, Section

GOAL = "goal"
"""The kind of the section that says how a seat can win."""

_MOST_REMINDERS = 3
"""How many reminders are counted down. The others are a tap away, in their list."""


class _Coming(NamedTuple):
    hours: int
    key: str
    icon: str
    title: str
    note: str = ""


def main_tasks(names: SquadNames, view: View) -> tuple[Item, ...]:
    """List the open main tasks, each with its goal as the detail. An ended game has none."""
    if view.ended:
        return ()
    return tuple(
        Item(names.task(task.id), describe_goal(names, task.goal, it), "flag_variant", task.id)
        for it in view.progress
        if (task := names.pack.tasks[it.id]).is_main and task.goal
    )


def has_tasks(names: SquadNames, seat: int) -> bool:
    """Say whether the tasks are for this seat: they are the squad's, or else anyone's (K37)."""
    return SQUAD in names.config.seats[seat - 1] or not names.config.story.has_squad


def person_at_the_table(names: SquadNames, view: View) -> int:
    """Give the mover, or while bots play, the person who moved before them."""
    seats = len(names.config.seats)
    backwards = ((view.player - back - 1) % seats + 1 for back in range(seats))
    return next((seat for seat in backwards if seat not in names.config.bots), view.player)


def goal_sections(names: SquadNames, view: View, seat: int | None) -> tuple[Section, ...]:
    """Make the section of a seat's goal, if it has one. The table sees that of its person."""
    ways = ways_to_win(names, view, seat or person_at_the_table(names, view))
    return (Section(GOAL, names.t("To win"), ways),) if ways else ()


def ways_to_win(names: SquadNames, view: View, seat: int) -> tuple[Item, ...]:
    """List the ways in which a seat can still win. Any one of them is enough."""
    camp = SQUAD if SQUAD in names.config.seats[seat - 1] else FACTIONS
    endings = names.config.story.endings
    own = (it for it in view.prospects if endings[it.ending].winner in (camp, "strongest"))
    ways = dict.fromkeys(describe_way_to_win(names, each) for each in own)
    return tuple(Item(way, icon="trophy") for way in ways if way)


def countdowns(names: SquadNames, view: View) -> Iterator[Item]:
    """List what is coming, soonest first.

    A detail's first line is the time left, and any second one a note. A key's first word is the
    kind of countdown. That of timed effects goes on with their numbers in the view: "effect 0 2".
    """
    if view.ended:
        return
    coming = [*_of_story(names, view), *_of_table(names, view), *_of_effects(names, view)]
    for hours, key, icon, title, note in sorted(coming, key=lambda each: each.hours):
        yield Item(title, "\n".join(filter(None, [names.t.hours(hours), note])), icon, key)


def _of_story(names: SquadNames, view: View) -> Iterator[_Coming]:
    """Yield the endings and the deadlines. An ending speaks for a story card of the same hour."""
    for prospect in view.prospects:
        if prospect.due:
            yield _ending(names, prospect, prospect.due - view.time)
    endings = {prospect.due for prospect in view.prospects}
    for deadline in view.deadlines:
        if deadline.kind != "story" or deadline.due not in endings:
            yield _deadline(names, deadline, deadline.due - view.time)


def _ending(names: SquadNames, prospect: Prospect, hours: int) -> _Coming:
    t = names.t
    title = t.of(names.config.story.endings[prospect.ending].title)
    if prospect.is_last_day:
        note = t("The last day ends")
        return _Coming(hours, "end", "flag_checkered", title or note, note if title else "")
    if not prospect.needs:
        return _Coming(hours, "end", "flag_checkered", title or t("The game ends"))
    note = t("From then on, the game can end. {what}", what=describe_needs(names, prospect))
    return _Coming(hours, "ending", "alert_decagram", title or t("The decisive hour"), note)


def _deadline(names: SquadNames, deadline: Deadline, hours: int) -> _Coming:
    t = names.t
    if deadline.kind == "wave":
        sides = ", ".join(map(names.side, deadline.sides))
        return _Coming(hours, "wave", "account_multiple_plus", t("Next wave"), sides)
    if deadline.kind == "story":
        return _Coming(hours, "story", "book_open_variant", t("Story card"))
    goal = names.pack.tasks[deadline.task].goal
    note = describe_goal(names, goal) if goal else ""
    return _Coming(hours, "task", "flag_variant", names.task(deadline.task), note)


def _of_table(names: SquadNames, view: View) -> Iterator[_Coming]:
    """Yield midnight, the trader's leaving and the first reminders."""
    t = names.t
    yield _Coming(view.midnight_in, "midnight", "triangle_down", t("Midnight"))
    if visit := view.trader:
        place = names.address(visit.place)
        yield _Coming(visit.hours_left, "trader", "incognito", t("Trader"), place)
    for reminder in view.reminders[:_MOST_REMINDERS]:
        when = names.due(reminder.due, reminder.is_daily)
        title, note = (reminder.text, when) if reminder.text else (when, "")
        yield _Coming(reminder.due - view.time, "reminder", "bell", title, note)


def _of_effects(names: SquadNames, view: View) -> Iterator[_Coming]:
    """Yield the timed effects. Those of one source that end together share a row.

    So do all that have more than a day left, and their row counts down to the first end.
    """
    rows: dict[object, list[int]] = {}
    for number, each in enumerate(view.countdowns):
        row = None if each.hours_left > DAY else (each.cause, each.hours_left)
        rows.setdefault(row, []).append(number)
    for numbers in rows.values():
        timers = [view.countdowns[number] for number in numbers]
        source, *others = dict.fromkeys(names.source(each.cause) for each in timers)
        yield _Coming(
            min(each.hours_left for each in timers),
            " ".join(["effect", *map(str, numbers)]),
            "timer_sand",
            names.t("Lasting effects") if others else source,
            describe_together(names, [(each.effect, each.cause) for each in timers]),
        )
