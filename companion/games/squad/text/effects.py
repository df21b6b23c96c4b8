"""Effects in words. Cards and items are described from their data, so the two cannot differ."""

from collections.abc import Iterable
from dataclasses import replace

from companion.engine.text.language import capitalised, signed
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.content import Item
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
        "enemy": t("One enemy") if cause and not cause.figure else t("One enemy in sight"),
    }
    return groups.get(who) or names.figure(who)


def describe(names: SquadNames, effect: fx.Effect, cause: fx.Cause | None = None) -> str:
    gist = without_hours(names, effect, cause)
    if isinstance(effect, fx.Timed) and effect.hours:
        return names.t("{effect} for {n} h", effect=gist, n=effect.hours)
    return gist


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
            others = groups.setdefault("", {})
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


def describe_all(names: SquadNames, clauses: Iterable[fx.Clause]) -> str:
    return " · ".join(describe(names, clause.effect) for clause in clauses)


def describe_item(names: SquadNames, item: Item) -> str:
    if (weapon := item.weapon) is None:
        return describe_all(names, item.clauses)
    t, bands = names.t, dict.fromkeys((weapon.grey, weapon.green, weapon.blue))
    parts = [
        t("Accuracy {accuracy} · damage {damage}", accuracy=weapon.accuracy, damage=weapon.damage),
        t("range {bands}", bands="/".join(map(str, bands))),
        t.plural("hits {n} cell", "hits {n} cells", len(weapon.fragments))
        if weapon.fragments
        else t.plural("{n} round", "{n} rounds", weapon.magazine),
        t("spread {n}°", n=weapon.spread) if weapon.spread else "",
        f"{names.stat('strength')} {weapon.strength}+" if weapon.strength else "",
    ]
    return " · ".join(filter(None, parts))
