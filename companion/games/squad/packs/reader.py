"""Reads a pack's files into the content that the rules take."""

from collections.abc import Collection
from dataclasses import MISSING, fields, replace
from functools import partial
from typing import Literal, get_args

from companion.engine.errors import UserError
from companion.engine.packs.files import MANIFEST
from companion.engine.packs.pictures import read_pictures
from companion.engine.packs.reading import Reading
from companion.engine.packs.rows import ListRow, read_each
from companion.engine.rules.record import Text
from companion.games.squad.packs.citymap import read_map
from companion.games.squad.packs.house_rules import read_rules
from companion.games.squad.packs.items import read_item, read_trophies
from companion.games.squad.packs.lists import ALL, ANY_WEAPON, Lists, list_with
from companion.games.squad.packs.stories import read_storylines, read_task
from companion.games.squad.rules import content
from companion.games.squad.rules.content import HEADQUARTERS, TRADER, Pack
from companion.games.squad.rules.effects import ATTRIBUTES

_TARGETS: tuple[Literal["everyone", "opener"], ...] = ("everyone", "opener")
_HIGHEST_FACE = 6
_MOST_PIECES = 99
_LONGEST_RED_BAND = 20
MOST_STOCK = 20


def read(reading: Reading) -> Pack:
    lists, events = Lists(reading), reading.by_number("events")
    rows, plan = lists.ids, read_map(reading, lists.goal_names.places, lists.names.items)
    if plan:
        districts = {key: district.name for key, district in plan.districts.items()}
        lists.names = replace(lists.names, districts=districts)
    manifest = reading.toml(MANIFEST)
    costs = manifest.table("costs")
    pack = Pack(
        name=manifest.table("pack").text("name"),
        numbers=_numbers(manifest.table("numbers")),
        costs={each: costs.number(each, 1, _HIGHEST_FACE) for each in get_args(content.Action)},
        heroes=read_each(rows["heroes"], partial(_hero, lists)),
        classes=read_each(rows["classes"], partial(_hero_class, lists)),
        skills=read_each(rows["skills"], partial(_skill, lists)),
        sides=read_each(rows["sides"], partial(_side, lists)),
        kinds=read_each(rows["figures"], partial(_kind, lists)),
        items=read_each(rows["items"], partial(read_item, lists)),
        sellers=read_each(rows["sellers"], partial(_seller, lists)),
        places=read_each(rows["places"], lambda row: row.text("name")),
        events=read_each(events, partial(_event, lists)),
        trophies=read_trophies(lists),
        tasks=read_each(rows["tasks"], partial(read_task, lists)),
        storylines={},
        map=plan,
        written_rules=read_rules(lists),
        pictures=read_pictures(reading),
    )
    return replace(pack, storylines=read_storylines(lists, events, pack))


def _hero(lists: Lists, row: ListRow) -> content.Hero:
    """Read a hero. One whose lives or steps are given outright needs no attributes."""
    weapon = row.maybe("weapon", lists.weapons) or next(iter(lists.first_weapons), "")
    if not weapon:
        row.fault(UserError("a hero needs a weapon, and items.csv has none."))
    lives = row.number("lives", 1) if row.cell("lives") else None
    steps = row.number("steps") if row.cell("steps") else None
    unsaid = None if lives is None and steps is None else 1
    attributes = content.Attributes(*(row.number(name, 1, empty=unsaid) for name in ATTRIBUTES))
    name, story = row.text("name"), row.text("text", needed=False)
    return content.Hero(row.id(), name, story, attributes, weapon, lives, steps)


def _hero_class(lists: Lists, row: ListRow) -> content.HeroClass:
    needs = content.Attributes(*(row.number(name, empty=0) for name in ATTRIBUTES))
    skills = row.list_of("skills", lists.ids["skills"])
    return content.HeroClass(row.id(), row.text("name"), needs, skills)


def _skill(lists: Lists, row: ListRow) -> content.Skill:
    phase = row.one_of("phase", get_args(content.Phase))
    return content.Skill(row.id(), row.text("name"), phase, lists.effects(row, "effect", "hero"))


def _side(lists: Lists, row: ListRow) -> content.Side:
    leader, recruits = (
        lists.leaders.get(row.id()),
        lists.recruits(row, row.cell("recruits"), row.id()),
    )
    name, short = row.text("name"), row.text("short", needed=False)
    return content.Side(row.id(), name, name if short == Text() else short, leader, recruits)


def _kind(lists: Lists, row: ListRow) -> content.FigureKind:
    return content.FigureKind(
        id=row.id(),
        side=row.one_of("side", lists.ids["sides"]),
        name=row.text("name"),
        hits=row.number("hits", 1),
        steps=row.number("steps"),
        armour=row.number("armour", empty=0),
        items=list_with(row, "items", lists.names.items, ANY_WEAPON, lists.first_weapons[:1]),
        worth=row.number("worth", empty=0),
    )


def _seller(lists: Lists, row: ListRow) -> content.Seller:
    """Read a seller, and check its goods.

    The trader sells blue and red goods (K14), and shops sell weapons (K17). `all` is whatever has a
    price and suits the seller, with the rare goods left to the trader.
    """
    kinds, grades = (partial(lists.having, "items", column) for column in ("kind", "grade"))
    allowed: Collection[str] = kinds("weapon") | kinds("grenade") | kinds("ammo")
    rare = grades("blue") | grades("red")
    if row.id() == TRADER:
        allowed = rare
    elif row.id() == HEADQUARTERS:
        allowed = lists.ids["items"]
    usual = [
        key
        for key, item in lists.ids["items"].items()
        if key in allowed and (key in rare) == (row.id() == TRADER) and item.cell("price")
    ]
    return content.Seller(row.id(), row.text("name"), list_with(row, "goods", allowed, ALL, usual))


def _event(lists: Lists, row: ListRow) -> content.DailyEvent:
    target = row.one_of("target", _TARGETS)
    clauses = lists.effects(row, "effect", target)
    title, text = row.text("title"), row.text("text", needed=False)
    return content.DailyEvent(row.exact_number("number"), title, text, target, clauses)


def _numbers(row: ListRow) -> content.Numbers:
    needed = (row.number(it.name) for it in fields(content.Numbers) if it.default is MISSING)
    numbers = content.Numbers(*needed)
    if not 3 <= numbers.attribute_budget <= 3 * numbers.highest_at_start:
        row.fault(UserError("'attribute_budget' cannot be shared among three attributes."))
    row.number("pieces_per_side", 1, _MOST_PIECES)
    return replace(
        numbers,
        red_band=row.number("red_band", 0, _LONGEST_RED_BAND, empty=1),
        trader_stock=row.number("trader_stock", 0, MOST_STOCK, empty=0),
    )
