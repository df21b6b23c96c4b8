"""Goals and triggers in words. A task is described from its data, so the two cannot differ."""

from companion.engine.text.language import o_clock
from companion.engine.text.phrases import the
from companion.games.squad.rules import goals
from companion.games.squad.rules.content import FACTIONS, Task
from companion.games.squad.rules.effects import UNTIL_MIDNIGHT
from companion.games.squad.rules.outlook import Prospect
from companion.games.squad.rules.state import OpenTask, day_and_hour
from companion.games.squad.text.names import SquadNames


def describe_goal(names: SquadNames, goal: goals.Goal, progress: OpenTask | None = None) -> str:
    t, where = names.t, names.address
    match goal:
        case goals.Reach(place, None):
            return t("Reach {place}", place=names.mention(place))
        case goals.Reach(place, figure):
            return t(
                "{who} reaches {place}", who=names.figure(figure or ""), place=names.mention(place)
            )
        case goals.Fetch(_, end) if progress and progress.carrier:
            return describe_goal(names, goals.Reach(end, progress.carrier))
        case goals.Fetch(start, end):
            return t("Fetch: {start}, then {end}", start=where(start), end=where(end))
        case goals.Hold(place, hour):
            return t("Be there at {time}: {place}", time=o_clock(hour), place=where(place))
        case goals.Kills(count, side):
            whom = names.side(side) if side else t("Enemies")
            if not progress:
                return t("{whom}: kill {n}", whom=whom, n=count)
            return t("{whom}: {kills} of {n} killed", whom=whom, kills=progress.kills, n=count)
        case goals.Chests(count) if progress:
            return t("Chests opened: {opened} of {n}", opened=progress.chests, n=count)
        case goals.Chests(count):
            return t("Chests to open: {n}", n=count)
        case goals.Dead(figure):
            return t("{who} dies", who=names.figure(figure))
        case goals.Out(side) if side == FACTIONS:
            return t("Defeat every faction")
        case goals.Out(side):
            return t("Defeat {side}", side=the(t, names.side(side)))
        case goals.Hour(time):
            return names.time(time)
        case goals.Done(task):
            return t("Task done: {task}", task=names.task(task))
        case goals.Told(card):
            return names.story_card(card) if card in names.config.story.cards else card
        case goals.OneLeft():
            return t("One player is left")
        case goals.Players(count):
            return t("Players: {n} or more", n=count)


def describe_terms(names: SquadNames, task: Task, progress: OpenTask | None = None) -> str:
    """Word a task's goal and its time limit. Once the task is given, that is a day and an hour."""
    limit = goals.Hour(progress.expires) if progress and progress.expires else task.limit
    goal = describe_goal(names, task.goal, progress) if task.goal else ""
    return " · ".join(filter(None, [goal, describe_limit(names, limit) if limit else ""]))


def describe_limit(names: SquadNames, limit: goals.TimeLimit) -> str:
    t = names.t
    if isinstance(limit, goals.Hour):
        return t("Deadline: {time}", time=names.time(limit.time))
    if limit.hours == UNTIL_MIDNIGHT:
        return t("Deadline: the next midnight")
    return t("Time allowed: {n} h", n=limit.hours)


def describe_needs(names: SquadNames, prospect: Prospect) -> str:
    """Say what must yet happen for an ending, without naming a story card that is to come."""
    hidden = names.t("A turn of the story")
    needs = (
        hidden if isinstance(each, goals.Told) else describe_goal(names, each)
        for each in prospect.needs
    )
    return " + ".join(dict.fromkeys(needs))


def describe_way_to_win(names: SquadNames, prospect: Prospect) -> str:
    """Word an ending as the goal of a side that it would make the winner."""
    t, story = names.t, names.config.story
    is_by_strength = story.endings[prospect.ending].winner == "strongest"
    if prospect.is_last_day and is_by_strength:
        return t("Have the most hits left when day {day} ends", day=story.last_day)
    if prospect.is_last_day:
        return t("Hold out until day {day} ends", day=story.last_day)
    if is_by_strength and prospect.needs == (goals.OneLeft(),) and not prospect.due:
        return t("Be the last player left")
    way = describe_needs(names, prospect)
    if prospect.due:
        day, hour = day_and_hour(prospect.due)
        when = {"day": day, "time": o_clock(hour)}
        if way:
            way = t("{goal}, from {time} on day {day}", goal=way, **when)
        else:
            way = t("Hold out until {time} on day {day}", **when)
    return t("{goal}, with the most hits left", goal=way) if is_by_strength else way
