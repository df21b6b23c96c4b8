"""A sheet for each hero and each side, with boxes for a pencil."""

from collections.abc import Iterator, Sequence

from companion.engine.text.language import capitalised
from companion.games.squad.art.emblems import printed_emblem
from companion.games.squad.art.sides import side_look
from companion.games.squad.rules.content import SQUAD, FigureKind, Hero, HeroClass, Item, Side
from companion.games.squad.rules.effects import ATTRIBUTES
from companion.games.squad.text.dice import table_in_a_line
from companion.games.squad.text.effects import describe_all, describe_item
from companion.games.squad.text.names import SquadNames
from companion.media import theme
from companion.workshop.printing.parts import Face, Listing, PrintedLine

_GEAR_LINES = 5


def every_sheet(names: SquadNames) -> Iterator[Listing]:
    pack = names.pack
    yield from (hero_sheet(names, hero) for hero in pack.heroes.values())
    lines = (line for each in pack.classes.values() for line in class_lines(names, each))
    if pack.classes:
        yield Listing(
            Face(names.t("Classes and skills"), "battery", theme.ACCENT), "", tuple(lines)
        )
    yield from (side_sheet(names, side) for side in pack.sides_in_use())


def hero_sheet(names: SquadNames, hero: Hero) -> Listing:
    t, numbers, weapon = names.t, names.pack.numbers, names.pack.items[hero.weapon]
    top, rounds = numbers.highest_attribute, weapon.weapon.magazine if weapon.weapon else 0
    gives = {
        "strength": t(
            "Lives: {base} + {n} for each.", base=numbers.base_lives, n=numbers.lives_per_strength
        ),
        "speed": t(
            "Steps: {base} + {n} for each.", base=numbers.base_steps, n=numbers.steps_per_speed
        ),
        "intellect": t("Accuracy: +{n} for each.", n=numbers.accuracy_per_intellect),
    }
    if hero.lives is not None:
        gives["strength"] = t(
            "Lives: {base}, and +{n} for each level gained.",
            base=hero.lives,
            n=numbers.lives_per_strength,
        )
    if hero.steps is not None:
        gives["speed"] = t(
            "Steps: {base}, and +{n} for each level gained.",
            base=hero.steps,
            n=numbers.steps_per_speed,
        )
    attributes = (
        PrintedLine(
            f"{capitalised(names.stat(name))} ({hero.attributes.of(name)})", gives[name], boxes=top
        )
        for name in ATTRIBUTES
    )
    lines = (
        *attributes,
        PrintedLine(t("Wounds"), boxes=numbers.lives(top + 2, hero)),
        PrintedLine(t("Clinical-death token"), boxes=1),
        PrintedLine(t.of(weapon.name), about_item(names, weapon), boxes=rounds),
        PrintedLine(t("Gear")),
        *[PrintedLine("")] * _GEAR_LINES,
    )
    budget = t("Strength, speed and intellect add up to {n}.", n=numbers.attribute_budget)
    emblem = printed_emblem(names.pack, hero.id)
    heading = Face(t.of(hero.name), emblem, side_look(names.pack, SQUAD)[0])
    is_on_budget = sum(map(hero.attributes.of, ATTRIBUTES)) == numbers.attribute_budget
    return Listing(heading, f"{t.of(hero.text)} {budget * is_on_budget}".strip(), lines)


def about_item(names: SquadNames, item: Item) -> str:
    """Say what an item does, and then what its pack says of it."""
    return " — ".join(filter(None, [describe_item(names, item), names.t.of(item.text)]))


def class_lines(names: SquadNames, hero_class: HeroClass) -> Iterator[PrintedLine]:
    t, needs = names.t, hero_class.needs
    levels = ", ".join(
        f"{names.stat(name)} {needs.of(name)}+" for name in ATTRIBUTES if needs.of(name)
    )
    yield PrintedLine(t.of(hero_class.name).upper(), levels, icon="star_four_points")
    for skill in map(names.pack.skills.__getitem__, hero_class.skills):
        phase = t("phase: {phase}", phase=names.phase(skill.phase))
        yield PrintedLine(
            t.of(skill.name), f"{describe_all(names, skill.clauses)} · {phase}", icon="battery"
        )


def side_sheet(names: SquadNames, side: Side) -> Listing:
    t, pack, (colour, shape) = names.t, names.pack, side_look(names.pack, side.id)
    kinds = [kind for kind in pack.kinds.values() if kind.side == side.id]
    others = max((kind.hits for kind in kinds if kind.id != side.leader), default=0)
    lines = [
        PrintedLine(
            t.of(kind.name),
            figure_numbers(names, kind),
            icon=printed_emblem(pack, kind.id, shape),
            colour=colour,
        )
        for kind in kinds
    ]
    if side.leader:
        lines.append(
            PrintedLine(names.figure(side.leader), boxes=pack.kinds[side.leader].hits, icon="crown")
        )
    for number in range(1, pack.numbers.pieces_per_side + 1) if others else ():
        lines.append(PrintedLine(t("Token {n}", n=number), boxes=others, icon=shape, colour=colour))
    if side.id == SQUAD:
        lines += [
            PrintedLine(t("Carried"), icon="star_four_points"),
            PrintedLine(t("Banked"), icon="star_four_points"),
        ]
    note = reinforcements(names, side.recruits)
    return Listing(Face(t.of(side.name), shape, colour), note, tuple(lines))


def reinforcements(names: SquadNames, recruits: Sequence[str]) -> str:
    if not recruits:
        return names.t("No reinforcements.")
    table = table_in_a_line(names.t, [names.figure(kind) for kind in recruits])
    return names.t("Reinforcements: {table}", table=table)


def figure_numbers(names: SquadNames, kind: FigureKind) -> str:
    sums = names.t(
        "Hits {hits} · steps {steps} · armour {armour} · experience {worth}",
        hits=kind.hits,
        steps=kind.steps,
        armour=kind.armour,
        worth=kind.worth,
    )
    return " · ".join(filter(None, [sums, ", ".join(map(names.item, kind.items))]))
