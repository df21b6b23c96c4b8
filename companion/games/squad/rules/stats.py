"""What a figure's attributes, items and the effects in force add up to (K12, K18)."""

from collections import Counter
from functools import lru_cache

from companion.engine.rules.record import Record
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import (
    SQUAD,
    Attributes,
    FigureKind,
    Item,
    Pack,
    split_figure_id,
)
from companion.games.squad.rules.effects import (
    ALLY,
    ATTRIBUTES,
    FIGHTER,
    Cause,
    Modify,
    Stat,
    Suspend,
)
from companion.games.squad.rules.state import Figure, Timer
from companion.games.squad.rules.transaction import Transaction


class Stats(Record):
    """A figure's numbers, with its gear and the effects in force counted in.

    `aim` is what intellect adds to a weapon's accuracy; `accuracy` and `damage` are what gear and
    effects add. Only a hero has attributes, and these include implants.
    """

    full_lives: int
    steps: int
    armour: int
    accuracy: int
    damage: int
    aim: int = 0
    attributes: Attributes | None = None
    classes: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()


def of(tx: Transaction, figure: Figure) -> Stats:
    return work_out(tx.config, figure, tx.state.timers)


@lru_cache(maxsize=256)
def work_out(config: Config, figure: Figure, timers: tuple[Timer, ...]) -> Stats:
    pack, numbers = config.pack, config.pack.numbers
    bonus = _bonuses(pack, figure, timers)
    if (own := figure.attributes) is None:
        kind = kind_of(pack, figure)
        steps, armour = kind.steps + bonus["steps"], kind.armour + bonus["armour"]
        hits = kind.hits + figure.extra_lives
        return Stats(hits, max(0, steps), max(0, armour), bonus["accuracy"], bonus["damage"])
    hero = Attributes(*(own.of(name) + bonus[name] for name in ATTRIBUTES))
    classes = [
        each
        for each in pack.classes.values()
        if all(hero.of(name) >= each.needs.of(name) for name in ATTRIBUTES)
    ]
    card = pack.heroes.get(figure.id)
    return Stats(
        full_lives=max(1, numbers.lives(hero.strength, card)) + figure.extra_lives,
        steps=max(0, numbers.steps(hero.speed, card) + bonus["steps"]),
        armour=max(0, bonus["armour"]),
        accuracy=bonus["accuracy"],
        damage=bonus["damage"],
        aim=hero.intellect * numbers.accuracy_per_intellect,
        attributes=hero,
        classes=tuple(each.id for each in classes),
        skills=tuple(skill for each in classes for skill in each.skills),
    )


def lives_left(figure: Figure, stats: Stats) -> int:
    """Count a figure's remaining lives.

    Only a wound kills: losing strength leaves a hero at least one life.
    """
    return 0 if figure.dead else max(1, stats.full_lives - figure.wounds)


def kind_of(pack: Pack, figure: Figure) -> FigureKind:
    return pack.kinds[split_figure_id(figure.id)[0]]


def changes(item: Item) -> Counter[Stat]:
    """Add up what armour, an implant or ammunition changes while it works."""
    amounts: Counter[Stat] = Counter()
    for clause in item.clauses:
        if isinstance(clause.effect, Modify):
            amounts[clause.effect.stat] += clause.effect.amount
    return amounts


def is_meant(pack: Pack, who: str, cause: Cause, figure: Figure) -> bool:
    """Say whether an effect's `who` takes in this figure."""
    match who:
        case "heroes" | "hero":
            return figure.attributes is not None
        case "leaders":
            return figure.id == pack.sides[figure.side].leader
        case "self":
            return figure.id == cause.figure
        case _ if who == ALLY:
            return figure.side in cause.sides
        case _ if who == FIGHTER:
            return figure.side != SQUAD and figure.id != pack.sides[figure.side].leader
        case _:
            return who == figure.id or is_side_meant(who, cause, figure.side)


def is_side_meant(who: str, cause: Cause, side: str) -> bool:
    match who:
        case "factions":
            return side != SQUAD
        case "own":
            return side in cause.sides
        case "enemies" | "enemy":
            return side not in cause.sides
        case _:
            return who in ("all", side)


def _bonuses(pack: Pack, figure: Figure, timers: tuple[Timer, ...]) -> Counter[Stat]:
    """Add up what a figure's gear, the timed effects and the table's corrections change.

    Implants add up, but only the best armour is worn.
    """
    held = (pack.items[item] for item in figure.items)
    suits = [changes(item) for item in held if item.kind == "armour"]
    bonus = max(suits, key=lambda suit: (suit["armour"], suit.total()), default=Counter[Stat]())
    bonus.update(dict(figure.adjustments))
    is_suspended = any(
        isinstance(timer.effect, Suspend) and is_meant(pack, timer.effect.who, timer.cause, figure)
        for timer in timers
    )
    for implant in () if is_suspended else figure.installed:
        bonus.update(changes(pack.items[implant]))
    for timer in timers:
        effect = timer.effect
        if isinstance(effect, Modify) and is_meant(pack, effect.who, timer.cause, figure):
            bonus[effect.stat] += effect.amount
    return bonus
