"""The phrasebook of a task's goal, and of the conditions of a story card or an ending."""

from collections.abc import Callable
from dataclasses import astuple
from functools import cached_property
from typing import Any, NamedTuple

from companion.engine.packs.phrases import Blank, Phrase, Script, Value, Wording
from companion.engine.text.language import o_clock
from companion.games.squad.choosing.scope import COUNTS, Options, Scope, named
from companion.games.squad.packs.goals import parse_conditions, parse_limited_goal
from companion.games.squad.rules import goals
from companion.games.squad.rules.content import FACTIONS
from companion.games.squad.rules.effects import UNTIL_MIDNIGHT
from companion.games.squad.rules.state import DAY
from companion.games.squad.text.goals import describe_goal, describe_limit


class _Form(NamedTuple):
    """How a goal is written: a piece for each blank, in the order of the record's fields.

    Each piece is the blank's key, and its words in English and in Russian.
    """

    record: type[Any]
    pieces: tuple[tuple[str, str, str], ...]


def _form(record: type[Any], *pieces: tuple[str, str, str]) -> _Form:
    return _Form(record, pieces)


_HOUR = "hour", "{}", "{}"
_FORMS = {
    "reach": _form(goals.Reach, ("place", "reach {}", "дойти {}"), ("by", "by {}", "кто {}")),
    "kill": _form(goals.Kills, ("count", "kill {}", "убить {}"), ("victims", "{}", "{}")),
    "open": _form(goals.Chests, ("count", "open chests {}", "открыть ящики {}")),
    "fetch": _form(
        goals.Fetch, ("from", "fetch from {}", "доставить из {}"), ("to", "to {}", "в {}")
    ),
    "hold": _form(goals.Hold, ("place", "hold {}", "удержать {}"), ("hour", "until {}", "до {}")),
    "dead": _form(goals.Dead, ("figure", "dead {}", "убит {}")),
    "out": _form(goals.Out, ("side", "out {}", "выбыли {}")),
    "done": _form(goals.Done, ("task", "done {}", "выполнено {}")),
    "card": _form(goals.Told, ("card", "card {}", "карта {}")),
    "day": _form(goals.Hour, ("day", "day {}", "день {}"), _HOUR),
    "one": _form(goals.OneLeft),
    "players": _form(goals.Players, ("count", "players {}", "игроков {}")),
    "within": _form(goals.Allowance, ("hours", "within {}", "за {}")),
    "by day": _form(goals.Hour, ("day", "by day {}", "до дня {}"), _HOUR),
}
_LIMITS = ("within", "by day")


class GoalBook:
    """What can be said in a cell of goals. A task has one, and perhaps a time limit after it."""

    def __init__(
        self, scope: Scope, check_task: Callable[[Scope, goals.Goal | None], None] | None = None
    ) -> None:
        self._scope, self._check_task = scope, check_task

    @cached_property
    def verbs(self) -> dict[str, Wording]:
        t = self._scope.t
        titles = {
            "reach": t("Reach a place"),
            "kill": t("Kill enemies"),
            "open": t("Open chests"),
            "fetch": t("Fetch and deliver"),
            "hold": t("Hold a place"),
            "dead": t("Someone dies"),
            "out": t("A side is defeated"),
            "done": t("A task is done"),
            "card": t("A story card is told"),
            "day": t("A time comes"),
            "one": t("The last player"),
            "players": t("A large table"),
            "within": t("Time allowed"),
            "by day": t("Deadline"),
        }
        return {
            verb: Wording(titles[verb], {key: self._blanks[key] for key, *_ in form.pieces})
            for verb, form in _FORMS.items()
        }

    def read(self, cell: str) -> Script:
        names = self._scope.lists.goal_names
        if not self._check_task:
            return tuple(map(_phrase, parse_conditions(cell, names)))
        goal, limit = parse_limited_goal(cell, names)
        return (*([_phrase(goal)] if goal else ()), *([_phrase(limit, _LIMITS)] if limit else ()))

    def write(self, script: Script) -> str:
        written = [self._scope.spelt(it, self._plain, self.read) for it in script]
        marks = [" " if it.verb in _LIMITS else "; " for it in script]
        return "".join(map(str.__add__, marks, written)).lstrip("; ")

    def check(self, cell: str) -> None:
        script = self.read(cell)
        if self._check_task:
            aims = (_record(it) for it in script if it.verb not in _LIMITS)
            self._check_task(self._scope, next(aims, None))

    def say(self, phrase: Phrase) -> str:
        if phrase.verb == "card" and (
            title := self._blanks["card"].options.get(phrase.values["card"])
        ):
            return title  # it may be of any storyline
        describe = describe_limit if phrase.verb in _LIMITS else describe_goal
        try:
            return describe(self._scope.names, _record(phrase))
        except KeyError:  # it names something that a fault has kept out of the pack's content
            return self.write((phrase,))

    @cached_property
    def _blanks(self) -> dict[str, Blank]:
        scope = self._scope
        t, names, known = scope.t, scope.names, scope.lists.goal_names
        places, sides = named(known.places, names.place), named(known.sides, names.side)
        figures = named(known.figures, names.figure)
        stories = (
            [names.config.story] if "storyline" in scope.cells else names.pack.storylines.values()
        )
        cards: Options = {
            key: t.of(it.title) for story in stories for key, it in story.cards.items()
        }
        return {
            "place": Blank(t("Where"), places),
            "from": Blank(t("From where"), places),
            "to": Blank(t("To where"), places),
            "by": Blank(t("Who"), {None: t("Anyone")} | figures, is_asked=False),
            "figure": Blank(t("Who"), figures),
            "victims": Blank(t("Whom"), {None: t("Enemies")} | sides, is_asked=False),
            "side": Blank(t("Who"), {FACTIONS: t("Factions")} | sides),
            "task": Blank(t("Which task"), named(known.tasks, names.task)),
            "card": Blank(t("Which card"), cards),
            "count": scope.count(t("How many")),
            "day": Blank(t("On which day"), {n: str(n) for n in range(1, 13)}, numbers=COUNTS),
            "hour": Blank(t("At what time"), {hour: o_clock(hour) for hour in range(DAY)}),
            "hours": scope.hours(t("For how long")),
        }

    def _plain(self, phrase: Phrase, by_name: bool) -> str:
        either, values = self._scope.either, phrase.values
        if phrase.verb == "one":
            return either("one left", "один остался")
        if values.get("hours") == UNTIL_MIDNIGHT:
            return either("by midnight", "до полуночи")
        return " ".join(
            either(*words).format(self._word(key, values[key], by_name=by_name))
            for key, *words in _FORMS[phrase.verb].pieces
            if key in values
        )

    def _word(self, key: str, value: Value, *, by_name: bool) -> str:
        if isinstance(value, int):
            return {"hour": o_clock, "hours": self._scope.span}.get(key, str)(value)
        return self._scope.as_word(value, self._blanks[key].options) if by_name else value


def _phrase(record: goals.Goal | goals.TimeLimit, verbs: tuple[str, ...] = (*_FORMS,)) -> Phrase:
    verb = next(it for it in verbs if isinstance(record, _FORMS[it].record))
    fields = astuple(record)
    if isinstance(record, goals.Hour):
        fields = record.time // DAY + 1, record.time % DAY
    pieces = zip(_FORMS[verb].pieces, fields, strict=True)
    return Phrase(verb, {key: value for (key, *_), value in pieces if value is not None})


def _record(phrase: Phrase) -> Any:
    form, values = _FORMS[phrase.verb], phrase.values
    if form.record is goals.Hour:
        return goals.Hour((int(values["day"]) - 1) * DAY + int(values["hour"]))
    return form.record(*(values.get(key) for key, *_ in form.pieces))
