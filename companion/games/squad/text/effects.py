"""Effects in words. Cards and items are described from their data, so the two cannot differ."""

from collections.abc import Iterable
from dataclasses import replace

from companion.engine.text.language import capitalised, signed
from companion.engine.text.phrases import quoted
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.content import Item, Task
from companion.games.squad.text.names import SquadNames


def whom(names: SquadNames, who: str, cause: fx.Cause | None) -> str:
    """Name those whom an effect is for.

    The name is empty for `self` on an item or skill that nobody is using yet.
    """
    t = names.t
    if who == "self":
        return names.figure(cause.figure) if cause and cause.figure else ""
    if who == "own" and cause and cause.sides:
        return ", ".join(map(names.side, cause.sides))
    if who in names.pack.sides:
        return names.side(who)
    groups = {
        "all": t("Everyone"),
        "heroes": t("Heroes"),
        "factions": t("Factions"),
        "leaders": t("Leaders"),
        "own": t("Your side"),
        "enemies": t("Enemies"),
        "hero": t("One hero"),
        fx.ALLY: t("One of your figures"),
        fx.FIGHTER: t("One fighter of a faction"),
        "enemy": t("One enemy") if cause and not cause.figure else t("One enemy in sight"),
    }
    return groups.get(who) or names.figure(who)


def describe(names: SquadNames, effect: fx.Effect, cause: fx.Cause | None = None) -> str:
    t = names.t
    match effect:
        case fx.Roll():
            return t("Roll a d6. {branches}", branches=" ".join(branches(names, effect, cause)))
        case fx.Choice(ways):
            first, *others = (describe_outcome(names, way, cause, is_inner=True) for way in ways)
            rest = (t("— or — {way}", way=way) for way in others)
            return " ".join([t("Choose. {way}", way=first), *rest])
        case fx.Within(where, inner):
            who = f"{whom(names, inner.who, cause)} ({area(names, where)})".strip()
            return _with_hours(names, f"{who}: {_what(names, inner)}", inner)
    return _with_hours(names, without_hours(names, effect, cause), effect)


def describe_outcome(
    names: SquadNames, effects: fx.Outcome, cause: fx.Cause | None, *, is_inner: bool = False
) -> str:
    """Word a branch or a way. In another's sentence, a die or a choice stands in brackets."""
    parts = (
        f"({describe(names, it, cause)})"
        if is_inner and isinstance(it, fx.Roll | fx.Choice)
        else describe(names, it, cause)
        for it in effects
    )
    return " · ".join(parts) or names.t("Nothing happens")


def branches(names: SquadNames, roll: fx.Roll, cause: fx.Cause | None) -> list[str]:
    """Word each branch of a die, after its faces."""
    return [
        (f"{it.low}–{it.high}" if it.low < it.high else f"{it.low}")
        + f" — {describe_outcome(names, it.effects, cause, is_inner=True)}."
        for it in roll.branches
    ]


def area(names: SquadNames, where: str) -> str:
    """Name a part of the city."""
    t, plan = names.t, names.pack.map
    if plan and where in plan.districts:
        return t.of(plan.districts[where].name)
    return {fx.INDOORS: t("indoors"), fx.OUTDOORS: t("outdoors")}.get(where, where)


def loot(names: SquadNames, effect: fx.Scatter) -> str:
    """Say what is to be put on the board, and where."""
    t, n = names.t, effect.count
    if effect.item:
        what = t("put on the board: {item} × {n}", item=names.item(effect.item), n=n)
    else:
        what = t.plural("put {n} new chest on the board", "put {n} new chests on the board", n)
    return f"{what} ({area(names, effect.where)})" if effect.where else what


def _with_hours(names: SquadNames, gist: str, effect: fx.Effect) -> str:
    if not isinstance(effect, fx.Timed) or effect.hours is None:
        return gist
    if effect.hours == fx.UNTIL_MIDNIGHT:
        return names.t("{effect} until midnight", effect=gist)
    return names.t("{effect} for {n} h", effect=gist, n=effect.hours)


def without_hours(names: SquadNames, effect: fx.Effect, cause: fx.Cause | None) -> str:
    what = _what(names, effect)
    who = whom(names, effect.who, cause) if isinstance(effect, fx.Targeted) else ""
    return f"{who}: {what}" if who else capitalised(what)


def describe_together(names: SquadNames, timed: Iterable[tuple[fx.Timed, fx.Cause]]) -> str:
    """Word effects that are all in force, as in "Heroes: steps +2, damage +1".

    Each group of figures is named once, and changes to one of its numbers are added up.
    """
    groups: dict[str, dict[object, fx.Timed]] = {}
    for effect, cause in timed:
        if isinstance(effect, fx.Modify):
            group = groups.setdefault(whom(names, effect.who, cause), {})
            earlier = group.get(effect.stat)
            so_far = earlier.amount if isinstance(earlier, fx.Modify) else 0
            group[effect.stat] = replace(effect, amount=so_far + effect.amount)
        else:
            who = whom(names, effect.who, cause) if isinstance(effect, fx.Suspend) else ""
            others = groups.setdefault(who, {})
            others[len(others)] = effect
    gists = {who: ", ".join(_what(names, it) for it in of.values()) for who, of in groups.items()}
    return " · ".join(f"{who}: {what}" if who else capitalised(what) for who, what in gists.items())


def _what(names: SquadNames, effect: fx.Effect) -> str:
    t = names.t
    match effect:
        case fx.Shift(hours) if hours < 0:
            return t("the clock goes back {n} h", n=-hours)
        case fx.Shift(hours):
            return t("the clock goes forward {n} h", n=hours)
        case fx.BringTrader():
            return t("the black trader comes")
        case fx.Experience(points):
            return t("{points} experience", points=signed(points))
        case fx.OfferTask(task):
            return t("new task: {task}", task=names.task(task))
        case fx.Cruiser():
            return t("a cruiser flight for each hero, and the way back")
        case fx.Prices(percent):
            return t("prices {percent}%", percent=signed(percent))
        case fx.Close(what):
            return {
                "hatches": t("hatches are shut"),
                "transport": t("transport is stopped"),
                "shops": t("shops are closed"),
            }[what]
        case fx.Give(item=item):
            return t("take {item}", item=names.item(item))
        case fx.Take(item=item):
            return t("discard {item}", item=names.item(item))
        case fx.Heal(lives=int(lives)):
            return t.plural("heal {n} life", "heal {n} lives", lives)
        case fx.Heal():
            return t("heal fully")
        case fx.Hurt(lives=lives):
            return t.plural("{n} wound", "{n} wounds", lives)
        case fx.Charge():
            return t("recharge all skills")
        case fx.ReturnToken():
            return t("take back the clinical-death token")
        case fx.Add(count=count, kind=str(kind)):
            return t.plural("+{n} {figure}", "+{n} {figure}", count, figure=names.figure(kind))
        case fx.Add(count=count):
            return t.plural("+{n} figure", "+{n} figures", count)
        case fx.Modify(stat=stat, amount=amount):
            return f"{names.stat(stat)} {signed(amount)}"
        case fx.Discard():
            return t("discard an item of your choice")
        case fx.Drain():
            return t("all skills are spent")
        case fx.Suspend():
            return t("implants are off")
        case fx.DrawTrophy():
            return t("draw a trophy")
        case fx.Defect(side="own"):
            return t("goes over to your side")
        case fx.Defect(side=side):
            return t("goes over to the side {side}", side=quoted(t, names.side(side)))
        case fx.MissTurn():
            return t("miss the next turn")
        case fx.Scatter():
            return loot(names, effect)
        case fx.Roll() | fx.Choice() | fx.Within():
            return describe(names, effect)


def describe_all(
    names: SquadNames, clauses: Iterable[fx.Clause], cause: fx.Cause | None = None
) -> str:
    """Word clauses. With no cause, they are those of a thing that a figure uses."""
    return " · ".join(describe(names, clause.effect, cause) for clause in clauses)


def describe_reward(names: SquadNames, task: Task) -> str:
    return describe_all(names, task.reward, fx.Cause("task"))


def describe_item(names: SquadNames, item: Item) -> str:
    if (weapon := item.weapon) is None:
        return describe_all(names, item.clauses)
    t, bands = names.t, dict.fromkeys((weapon.grey, weapon.green, weapon.blue))
    parts = [
        t("Accuracy {accuracy} · damage {damage}", accuracy=weapon.accuracy, damage=weapon.damage),
        t("range {bands}", bands="/".join(map(str, bands))),
        t.plural("hits {n} cell", "hits {n} cells", len(weapon.fragments))
        if weapon.fragments
        else t.plural("{n} round", "{n} rounds", weapon.magazine)
        if weapon.magazine
        else t("never reloads"),
        t("spread {n}°", n=weapon.spread) if weapon.spread else "",
        f"{names.stat('strength')} {weapon.strength}+" if weapon.strength else "",
    ]
    return " · ".join(filter(None, parts))
