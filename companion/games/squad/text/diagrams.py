"""The examples that have a diagram: moving, bands, lines of fire, height, spread and fragments.

Each sets figures on a made-up street, asks the rules, and draws their answer. The weapon is one of
the pack's that shows the rule well on so small a street, or else a made-up one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from companion.engine.rules.record import Text
from companion.engine.text.diagrams import (
    Diagram,
    Key,
    Piece,
    Shade,
    Square,
    Stroke,
    square_key,
    stroke_key,
)
from companion.engine.text.language import Language, signed
from companion.engine.text.words import Example
from companion.games.squad.rules import aiming, ranges, routes, stats
from companion.games.squad.rules.citymap import Cell, cell_name
from companion.games.squad.rules.commands import Shoot, Shot, Throw
from companion.games.squad.rules.content import FACTIONS, SQUAD, Band, Item, ItemKind, Pack, Weapon
from companion.games.squad.rules.state import Figure
from companion.games.squad.rules.transaction import Transaction
from companion.games.squad.text.streets import HERO, Street

_WALK = """
    . . # . . . . . .
    . . # . . # # # .
    . . E . H F . . .
    . . # . . # # # .
    . . . . . ~ . . .
"""
_ROOF = """
    .  . . . . . . . .
    .  . . . . . . . .
    H^ . . . . . . . .
    .  . . . . . . . .
    .  . . . . . . . .
"""
_LINES = """
    . . . . # E . . .
    . # . . . . . . .
    E # . H . . E . E
    . . ~ ~ . # . . .
    . E ~ ~ # E . . .
"""
_TERRACE = """
    . .^ .^ .^ .^ .^ .^ .^ .^
    H .  .  .  .  .  .  .  .
    . .  .  .  .  .  .  .  .
"""
_CROWD = """
    . . . . . . E . .
    . . . . . . . . .
    H . . . . T . E .
    . . . . F . . . .
    . . E . . . . . .
"""
_YARD = """
    . . . E . .  . E .
    . . . . . .  # . .
    . H F . . *  E . .
    . . . . F E^ . . .
    . . . . . .  . . .
"""
_PATTERN = tuple((x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) != 3)
_GUN = Weapon(60, 3, 0, grey=3, green=5, blue=7, magazine=1)
_SPRAYER = Weapon(60, 3, 0, grey=4, green=7, blue=9, magazine=1, spread=45)
_GRENADE = Weapon(60, 3, 0, grey=3, green=5, blue=7, magazine=1, fragments=_PATTERN)
_YOU, _FRIEND, _ENEMY = Piece("account"), Piece("shield"), Piece("skull", is_enemy=True)
_SHADES: dict[str, Shade] = {"building": "wall", "water": "water"}


def drawn_examples(t: Language, pack: Pack) -> dict[str, Example]:
    return {
        "K21": _moving(t, pack),
        "K27": _bands(t, pack),
        "K28": _lines_of_fire(t, pack),
        "K29": _height(t, pack),
        "K30": _spread(t, pack),
        "K31": _fragments(t, pack),
    }


def _moving(t: Language, pack: Pack) -> Example:
    street = Street(pack, _WALK)
    steps, reached = stats.of(street, street.hero).steps, routes.routes(street, street.hero)
    enemies = frozenset(cell for cell, it in street.standing().items() if it.side != SQUAD)
    counts = street.plan.walk(street.cell("H"), steps, enemies)
    labels = {cell: str(counts[cell]) for cell in reached if counts[cell]}
    text = t.plural(
        "Speed {speed} gives your hero {n} step. A friend in the alley lets you by, though you "
        "cannot stop on that cell. The enemy in the doorway does not.",
        "Speed {speed} gives your hero {n} steps. A friend in the alley lets you by, though you "
        "cannot stop on that cell. The enemy in the doorway does not.",
        steps,
        speed=street.attributes.speed,
    )
    key = square_key(Square("reach", "1"), t("You can stop here, after so many steps"))
    return Example(text, _diagram(t, street, dict.fromkeys(labels, "reach"), labels, [key]))


def _bands(t: Language, pack: Pack) -> Example:
    item, gun = _gun(t, pack)
    street = Street(pack, _ROOF, item)
    aim = _aim_at(street, item, "B3")
    text = t(
        "{weapon}: accuracy {accuracy}, and your intellect adds {bonus}. From the roof you need "
        "{grey} or less in the grey band, and {half} in the green or the blue.",
        weapon=t.of(item.name),
        accuracy=gun.accuracy,
        bonus=aim.intellect,
        grey=aim.needed("grey"),
        half=aim.needed("green"),
    )
    return Example(text, _needs(t, street, item, gun))


def _height(t: Language, pack: Pack) -> Example:
    item, gun = _gun(t, pack)
    street = Street(pack, _TERRACE, item)
    level, above = _aim_at(street, item, "B2"), _aim_at(street, item, "B1")
    text = t(
        "{weapon}: from the street you need {level} in the grey band. An enemy a level up has "
        "cover worth {cover}, so you need {above}, or {half} in the green band. You have no blue "
        "band down here.",
        weapon=t.of(item.name),
        level=level.needed("grey"),
        cover=above.cover,
        above=above.needed("grey"),
        half=above.needed("green"),
    )
    return Example(text, _needs(t, street, item, gun))


def _needs(t: Language, street: Street, item: Item, gun: Weapon) -> Diagram:
    """Draw each cell in its band, with the roll that a shot at it needs."""
    bands = ranges.bands(street.plan, gun, street.cell("H"), street.standing())
    labels = {cell: str(_aim_at(street, item, cell).needed(band)) for cell, band in bands.items()}
    meanings: dict[Band, str] = {
        "grey": t("Grey band, out to {n}", n=gun.grey),
        "green": t("Green band, out to {n}", n=gun.green),
        "blue": t("Blue band, out to {n}", n=gun.blue),
    }
    keys = [square_key(Square(it), words) for it, words in meanings.items() if it in bands.values()]
    sample = Square(label=next(iter(labels.values())))
    keys.append(square_key(sample, t("The highest roll that hits")))
    return _diagram(t, street, bands, labels, keys)


def _aim_at(street: Street, item: Item, cell: Cell) -> aiming.Aim:
    """Work out the hero's shot at an enemy who stood on a cell."""
    target = Figure(cell, FACTIONS, (), cell, attributes=street.attributes)
    supposed = Transaction(street.config, replace(street.state, figures=(street.hero, target)))
    return aiming.aim(supposed, Shoot(shooter=HERO, weapon=item.id, target=cell))


def _lines_of_fire(t: Language, pack: Pack) -> Example:
    street = Street(pack, _LINES)
    start, standing = street.cell("H"), street.standing()
    lines = {it: ranges.sees(street.plan, start, it, standing) for it in standing if it != start}
    labels = {cell: str(number) for number, cell in enumerate(lines, 1)}
    text = t(
        "You can shoot at enemy 1 past a corner, at 3 down the street and at 5 across the water. "
        "Enemy 2 is behind a wall, 4 is behind 3, and 6 is behind two corners that meet."
    )
    keys = [
        stroke_key(t("The line is clear"), is_clear=True),
        stroke_key(t("The line is blocked"), is_clear=False),
    ]
    return Example(text, _diagram(t, street, {}, labels, keys, lines))


def _spread(t: Language, pack: Pack) -> Example:
    def fire(item: Item) -> tuple[Street, Shoot]:
        street = Street(pack, _CROWD, item)
        return street, Shoot(shooter=HERO, weapon=item.id, target=street.cell("T"))

    def catches_another(item: Item, gun: Weapon) -> bool:
        if not gun.spread:
            return False
        street, shot = fire(item)
        aim = aiming.aim(street, shot)
        return aim.band != "blue" and len(aim.victims) > 1

    made_up = t("A made-up gun")
    item, gun = _choose(pack, "weapon", catches_another, made_up, _SPRAYER)
    street, shot = fire(item)
    target, other, *_ = aiming.aim(street, shot).victims
    text = t(
        "{weapon}: a spread of {degrees}°, and you hit. Before armour, your target takes {full}, "
        "and any other enemy in the cone takes {half}. The one behind the target is safe, and so "
        "is your friend.",
        weapon=t.of(item.name),
        degrees=gun.spread,
        full=target.damage,
        half=other.damage,
    )
    return Example(text, _harm(t, street, shot, shot.target, t("The spread reaches here")))


def _fragments(t: Language, pack: Pack) -> Example:
    def fills_the_yard(_: Item, grenade: Weapon) -> bool:
        radius = max(abs(way) for offset in grenade.fragments for way in offset)
        return radius == 2 and grenade.green >= 4

    item, grenade = _choose(pack, "grenade", fills_the_yard, t("A made-up grenade"), _GRENADE)
    street = Street(pack, _YARD, item)
    throw = Throw(shooter=HERO, weapon=item.id, at=street.cell("*"))
    text = t(
        "{weapon}: you throw over a friend's head, and hit. Before armour, each enemy whom the "
        "fragments reach takes {damage}. They miss the one behind the wall and the one a level "
        "up, and never hurt your own.",
        weapon=t.of(item.name),
        damage=grenade.damage,
    )
    return Example(text, _harm(t, street, throw, throw.at, t("Fragments reach here")))


def _harm(t: Language, street: Street, shot: Shot, at: Cell, meaning: str) -> Diagram:
    """Draw the cells that a hit covers, and the damage to each victim."""
    aim = aiming.aim(street, shot)
    shades: dict[Cell, Shade] = dict.fromkeys(aiming.covered(street, shot, aim.band), "harm")
    labels = {victim.figure: signed(-victim.damage) for victim in aim.victims}
    keys = [square_key(Square("harm"), meaning)]
    for label in list(labels.values())[:1]:
        keys.append(square_key(Square(label=label, piece=_ENEMY), t("Damage taken")))
    keys.append(stroke_key(t("Your aim"), is_clear=True))
    return _diagram(t, street, shades, labels, keys, {at: True})


def _gun(t: Language, pack: Pack) -> tuple[Item, Weapon]:
    def shows_every_band(_: Item, gun: Weapon) -> bool:
        return 3 <= gun.grey < gun.green < gun.blue <= 8

    return _choose(pack, "weapon", shows_every_band, t("A made-up gun"), _GUN)


def _choose(
    pack: Pack, kind: ItemKind, suits: Callable[[Item, Weapon], bool], name: str, made_up: Weapon
) -> tuple[Item, Weapon]:
    """Take the pack's first weapon that suits a diagram, or else make one up under that name."""
    for item in pack.items.values():
        if item.kind == kind and item.weapon and suits(item, item.weapon):
            return item, item.weapon
    return Item("made-up", kind, "grey", Text(name), Text(), 0, (), made_up), made_up


def _diagram(
    t: Language,
    street: Street,
    shades: Mapping[Cell, Shade],
    labels: Mapping[Cell, str],
    keys: Iterable[Key],
    lines: Mapping[Cell, bool] | None = None,
) -> Diagram:
    """Draw a street. `lines` run from the hero to cells, and say whether each is clear."""
    tiles, standing = street.plan.tiles, street.standing()

    def square(cell: Cell, sign: str) -> Square:
        tile, piece = tiles[cell], None
        if figure := standing.get(cell):
            piece = _YOU if figure.id == HERO else _FRIEND if figure.side == SQUAD else _ENEMY
        shade = shades.get(cell) or _SHADES.get(tile.ground, "plain")
        return Square(shade, labels.get(cell, ""), piece, "bomb" * (sign == "*"), tile.height)

    rows = tuple(
        tuple(square(cell_name(x, y), sign) for x, sign in enumerate(row))
        for y, row in enumerate(street.rows)
    )
    start = tiles[street.cell("H")]
    strokes = tuple(
        Stroke((start.x, start.y), (tiles[cell].x, tiles[cell].y), is_clear)
        for cell, is_clear in (lines or {}).items()
    )
    return Diagram(rows, strokes, (*keys, *_scenery(t, [it for row in rows for it in row])))


def _scenery(t: Language, squares: list[Square]) -> Iterator[Key]:
    """Yield the keys to the kinds of figure and of ground that are on a street."""
    pieces = {_YOU: t("Your hero"), _FRIEND: t("A friend"), _ENEMY: t("An enemy")}
    grounds: dict[Shade, str] = {"wall": t("A wall"), "water": t("Open water")}
    for piece, meaning in pieces.items():
        if any(square.piece == piece for square in squares):
            yield square_key(Square(piece=piece), meaning)
    for shade, meaning in grounds.items():
        if any(square.shade == shade for square in squares):
            yield square_key(Square(shade), meaning)
    if any(square.height for square in squares):
        yield square_key(Square(height=1), t("A level higher"))
