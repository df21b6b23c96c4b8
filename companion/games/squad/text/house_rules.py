"""House rules in words. A rule is described from its data, so the two cannot differ."""

from companion.engine.rules.house_rules import HouseRule, Term
from companion.engine.text import house_rules
from companion.engine.text.language import o_clock
from companion.engine.text.phrases import quoted
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.content import FACTIONS
from companion.games.squad.rules.events import RuleApplied
from companion.games.squad.rules.state import DAYLIGHT
from companion.games.squad.text.effects import describe_outcome
from companion.games.squad.text.names import SquadNames


def statement(names: SquadNames, rule: HouseRule[fx.Effect]) -> str:
    conditions = [describe_condition(names, each) for each in rule.conditions]
    effects = _effects(names, rule.effects, None)
    return house_rules.statement(names.t, describe_event(names, rule.when), conditions, effects)


def applied(names: SquadNames, event: RuleApplied) -> str:
    t, rule = names.t, names.pack.house_rules[event.cause.id]
    heading = t("Third line:") if rule.when.word == "midnight" else ""
    return house_rules.applied(t, rule, _effects(names, event.effects, event.cause), heading)


def _effects(names: SquadNames, effects: fx.Outcome, cause: fx.Cause | None) -> str:
    return describe_outcome(names, effects, cause).removesuffix(".") if effects else ""


def describe_value(names: SquadNames, value: str | int) -> str:
    """Name a figure, a rank, a side or a task that a rule speaks of."""
    t, pack, key = names.t, names.pack, str(value)
    if key in pack.sides:
        return names.side(key)
    if key in pack.heroes or key in pack.kinds:
        return names.figure(key)
    groups = {
        "hero": t("a hero"),
        "fighter": t("a faction's fighter"),
        "leader": t("a leader"),
        FACTIONS: t("Factions"),
    }
    return groups.get(key) or (names.task(key) if key in pack.tasks else key)


def describe_event(names: SquadNames, event: Term) -> str:
    """Word an event as the clause that follows "when"."""
    t, value = names.t, next(iter(event.values), None)
    who = describe_value(names, value) if value else t("a figure")
    if value in names.pack.sides:
        who = t("a figure of the side {side}", side=quoted(t, who))
    match event.word, value:
        case "turn", str(side):
            return t("the turn goes to {side}", side=_side(names, side))
        case "out", str(side) if side != FACTIONS:
            return t("the side {side} goes out", side=quoted(t, names.side(side)))
        case "out", str():
            return t("a faction goes out")
        case "done", str(task):
            return t("the task {task} is done", task=quoted(t, names.task(task)))
    return {
        "midnight": t("midnight comes"),
        "start": t("the game begins"),
        "turn": t("a turn begins"),
        "killed": t("{who} is killed", who=who),
        "wounded": t("{who} is wounded", who=who),
        "healed": t("{who} is healed", who=who),
        "clinical death": t("{who} goes through clinical death", who=who),
        "enters": t("{who} enters the game", who=who),
        "fires": t("{who} shoots or throws", who=who),
        "trophy": t("{who} finds a trophy", who=who),
        "skill": t("{who} uses a skill", who=who),
        "done": t("a task is done"),
        "hand in": t("the squad hands in experience"),
        "trader": t("the black trader comes"),
        "out": t("a side goes out"),
        "clock shifts": t("the clock is shifted"),
    }[event.word]


def _side(names: SquadNames, side: str) -> str:
    t = names.t
    if side == FACTIONS:
        return t("a faction")
    return t("the side {side}", side=quoted(t, names.side(side)))


def describe_condition(names: SquadNames, condition: Term) -> str:
    """Word a condition as the clause that follows "if"."""
    return _so_and_not_so(names, condition)[condition.is_negated]


def _so_and_not_so(names: SquadNames, condition: Term) -> tuple[str, str]:
    t = names.t
    dawn, dusk = o_clock(DAYLIGHT.start), o_clock(DAYLIGHT.stop)
    day = t("it is day ({start}–{end})", start=dawn, end=dusk)
    night = t("it is night ({start}–{end})", start=dusk, end=dawn)
    match condition.word, *condition.values:
        case ["night"]:
            return night, day
        case ["daytime"]:
            return day, night
        case "hour", int(hour):
            time = o_clock(hour)
            return t("it is {time}", time=time), t("it is not {time}", time=time)
        case "from day", int(n):
            return t("it is day {n} or later", n=n), t("day {n} has not come", n=n)
        case "turn", str(side):
            side = _side(names, side)
            return t("{side} is to move", side=side), t("{side} is not to move", side=side)
        case ["trader"]:
            return t("the black trader is here"), t("the black trader is away")
        case "carried", int(n):
            return (
                t("the squad carries {n} experience or more", n=n),
                t("the squad carries less than {n} experience", n=n),
            )
        case "figures", str(side), int(n):
            side = describe_value(names, side)
            return (
                t("the figures ({side}) number {n} or more", side=side, n=n),
                t("the figures ({side}) number fewer than {n}", side=side, n=n),
            )
        case "dead", str(figure):
            who = names.figure(figure)
            return t("{who} is dead", who=who), t("{who} is not dead", who=who)
        case "out", str(side) if side == FACTIONS:
            return t("every faction is out"), t("a faction is still in the game")
        case "out", str(side):
            side = quoted(t, names.side(side))
            return (
                t("the side {side} is out", side=side),
                t("the side {side} is not out", side=side),
            )
        case "done", str(task):
            task = quoted(t, names.task(task))
            return (
                t("the task {task} is done", task=task),
                t("the task {task} is not done", task=task),
            )
        case "players", int(n):
            return (
                t("the players number {n} or more", n=n),
                t("the players number fewer than {n}", n=n),
            )
    raise AssertionError(f"the table of conditions has no {condition}")
