"""The one parser of goals and triggers: `day 3 08:00; reach docks by shade` (K37, K38)."""

import re
from collections.abc import Collection
from dataclasses import field

from companion.engine.errors import UserError
from companion.engine.packs.vocabulary import Vocabulary
from companion.engine.rules.record import Record
from companion.games.squad.packs.effects import (
    LONGEST_CELL,
    take_duration,
    unreadable,
    whole_number,
)
from companion.games.squad.packs.forms import RUSSIAN
from companion.games.squad.rules import goals
from companion.games.squad.rules.content import FACTIONS
from companion.games.squad.rules.state import DAY

_JOINERS = ("by", "left", "from", "to", "until")
_EXAMPLES = {
    "day": "day 2 06:00",
    "reach": "reach docks",
    "dead": "dead katie",
    "out": "out factions",
    "done": "done witness",
    "card": "card ambush",
    "one": "one left",
    "players": "players 3",
    "kill": "kill 3",
    "open": "open 2 chests",
    "fetch": "fetch from docks to headquarters",
    "hold": "hold docks until 18:00",
}


class GoalNames(Record):
    """What the pack holds for a goal to speak of. `figures` are the heroes and leaders."""

    places: Collection[str] = ()
    figures: Collection[str] = ()
    sides: Collection[str] = ()
    tasks: Collection[str] = ()
    cards: Collection[str] = ()
    words: Vocabulary = field(default_factory=lambda: Vocabulary(RUSSIAN))


def parse_limited_goal(
    cell: str, names: GoalNames
) -> tuple[goals.Goal | None, goals.TimeLimit | None]:
    """Read a task's goal, and the time limit that may end it: `open 2 chests within a day`."""
    _check_length(cell)
    text = " " + " ".join(cell.lower().replace("\n", ";").split()).rstrip(";")
    if found := re.search(r" (?:(?:by|before) day|до дня) ([0-9]+)(?:,? (\S+))?$", text):
        time = (whole_number(found[1], least=1) - 1) * DAY + _hour(found[2] or "0")
        return parse_goal(text[: found.start()], names), goals.Hour(time)
    if found := re.search(r" (?:within|за) (.+)$| (?:(?:by|before) midnight|до полуночи)$", text):
        rest, hours = take_duration(f" for {found[1]}" if found[1] else " until midnight")
        if rest or hours is None:
            raise unreadable(text.strip(), "open 2 chests within 12h")
        return parse_goal(text[: found.start()], names), goals.Allowance(hours)
    return parse_goal(cell, names), None


def parse_goal(cell: str, names: GoalNames) -> goals.Goal | None:
    found = _parse(cell, names)
    if len(found) > 1:
        raise UserError("a task has one goal; write a second task for the other.")
    return next(iter(found), None)


def parse_conditions(cell: str, names: GoalNames) -> tuple[goals.Condition, ...]:
    found = _parse(cell, names)
    conditions = tuple(each for each in found if isinstance(each, goals.Condition))
    if any(isinstance(each, goals.Chests) for each in found):
        raise UserError("'open' is for tasks; wait for the task with 'done'.")
    if len(conditions) < len(found):
        raise UserError("'kill', 'fetch' and 'hold' are for tasks; wait for the task with 'done'.")
    return conditions


def _check_length(cell: str) -> None:
    if len(cell) > LONGEST_CELL:
        raise UserError("a goal can have {most} letters at most.", most=LONGEST_CELL)


def _parse(cell: str, names: GoalNames) -> list[goals.Goal]:
    _check_length(cell)
    parts = (part.replace(",", " ").split() for part in re.split(r"[;\n]", cell.lower()))
    return [_goal(words, names) for words in parts if words]


def _goal(words: list[str], names: GoalNames) -> goals.Goal:
    pick = names.words.pick

    def place(word: str) -> str:
        return pick(word, names.places)

    verb = pick(words[0], _EXAMPLES)
    match verb, *(names.words.find(word, _JOINERS) or word for word in words[1:]):
        case "day", day:
            return goals.Hour((whole_number(day, least=1) - 1) * DAY)
        case "day", day, time:
            return goals.Hour((whole_number(day, least=1) - 1) * DAY + _hour(time))
        case "reach", where:
            return goals.Reach(place(where))
        case "reach", where, "by", figure:
            return goals.Reach(place(where), pick(figure, names.figures))
        case "dead", figure:
            return goals.Dead(pick(figure, names.figures))
        case "out", side:
            return goals.Out(pick(side, (FACTIONS, *names.sides)))
        case "done", task:
            return goals.Done(pick(task, names.tasks))
        case "card", card:
            return goals.Told(pick(card, names.cards))
        case "one", "left":
            return goals.OneLeft()
        case "players", count:
            return goals.Players(whole_number(count, least=1))
        case "kill", count:
            return goals.Kills(whole_number(count, least=1))
        case "kill", count, side:
            return goals.Kills(whole_number(count, least=1), pick(side, names.sides))
        case "open", count:
            return goals.Chests(whole_number(count, least=1))
        case "open", count, what if names.words.find(what, ("chests",)):
            return goals.Chests(whole_number(count, least=1))
        case "open", what, count if names.words.find(what, ("chests",)):
            return goals.Chests(whole_number(count, least=1))
        case "fetch", "from", source, "to", destination:
            return goals.Fetch(place(source), place(destination))
        case "hold", where, "until", time:
            return goals.Hold(place(where), _hour(time))
    raise unreadable(" ".join(words), _EXAMPLES[verb])


def _hour(word: str) -> int:
    if (time := re.fullmatch(r"([0-9]{1,2})(?:[:.]00)?", word)) and int(time[1]) < DAY:
        return int(time[1])
    raise UserError("'{word}' must be a whole hour from 00:00 to 23:00.", word=word)
