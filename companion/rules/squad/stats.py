"""What a figure's attributes, items and the effects in force add up to (K12, K18)."""

from companion.rules.squad.content import SQUAD, Attributes, FigureKind, HeroClass, split_figure_id
from companion.rules.squad.effects import ATTRIBUTES, Cause, Modify, Stat
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure


def is_meant(play: Play, who: str, cause: Cause, figure: Figure) -> bool:
    """Whether an effect's `who` takes in this figure."""
    match who:
        case "all":
            return True
        case "heroes" | "hero":
            return figure.attributes is not None
        case "factions":
            return figure.side != SQUAD
        case "leaders":
            return figure.id == play.pack.sides[figure.side].leader
        case "own":
            return figure.side in cause.sides
        case "enemies" | "enemy":
            return figure.side not in cause.sides
        case "self":
            return figure.id == cause.figure
        case _:
            return who in (figure.id, figure.side)


def kind_of(play: Play, figure: Figure) -> FigureKind:
    return play.pack.kinds[split_figure_id(figure.id)[0]]


def bonus(play: Play, figure: Figure, stat: Stat) -> int:
    """Implants add up, but only the best armour is worn."""
    worn, other = [0], 0
    for item in (play.pack.items[item] for item in figure.items):
        amount = sum(
            clause.effect.amount
            for clause in item.clauses
            if isinstance(clause.effect, Modify) and clause.effect.stat == stat
        )
        if item.kind == "armour":
            worn.append(amount)
        elif item.kind == "implant":
            other += amount
    for timer in play.state.timers:
        effect = timer.effect
        if isinstance(effect, Modify) and effect.stat == stat:
            other += effect.amount if is_meant(play, effect.who, timer.cause, figure) else 0
    return max(worn) + other


def attributes(play: Play, figure: Figure) -> Attributes | None:
    """A hero's attributes, implants included."""
    if (own := figure.attributes) is None:
        return None
    return Attributes(*(own.of(name) + bonus(play, figure, name) for name in ATTRIBUTES))


def full_lives(play: Play, figure: Figure) -> int:
    """Heroes have lives and other figures have hits (K33). Strength gives lives (K18)."""
    if hero := attributes(play, figure):
        numbers = play.pack.numbers
        return max(1, numbers.base_lives + hero.strength * numbers.lives_per_strength)
    return kind_of(play, figure).hits


def lives(play: Play, figure: Figure) -> int:
    """Only a wound kills: losing strength leaves a hero at least one life."""
    return 0 if figure.dead else max(1, full_lives(play, figure) - figure.wounds)


def steps(play: Play, figure: Figure) -> int:
    if hero := attributes(play, figure):
        own = play.pack.numbers.base_steps + hero.speed * play.pack.numbers.steps_per_speed
    else:
        own = kind_of(play, figure).steps
    return max(0, own + bonus(play, figure, "steps"))


def armour(play: Play, figure: Figure) -> int:
    own = 0 if figure.attributes else kind_of(play, figure).armour
    return max(0, own + bonus(play, figure, "armour"))


def aim(play: Play, figure: Figure) -> int:
    """What intellect adds to a weapon's accuracy (K18)."""
    hero = attributes(play, figure)
    return hero.intellect * play.pack.numbers.accuracy_per_intellect if hero else 0


def classes(play: Play, figure: Figure) -> list[HeroClass]:
    """High enough attributes give a hero a class (K18)."""
    hero = attributes(play, figure)
    return [
        each
        for each in play.pack.classes.values()
        if hero and all(hero.of(name) >= each.needs.of(name) for name in ATTRIBUTES)
    ]


def skills(play: Play, figure: Figure) -> list[str]:
    return [skill for each in classes(play, figure) for skill in each.skills]
