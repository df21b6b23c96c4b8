"""A row of any list as a card: its own if it has one, or else what the sheets say of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.engine.rules.pictures import icon_of
from companion.engine.text.language import capitalised
from companion.games.squad.art.emblems import item_emblem, printed_emblem
from companion.games.squad.art.sides import side_look
from companion.games.squad.printing import decks, sheets, tables
from companion.games.squad.rules.effects import ATTRIBUTES
from companion.games.squad.text.effects import describe_all, describe_item
from companion.games.squad.text.house_rules import statement
from companion.games.squad.text.names import SquadNames
from companion.media import theme
from companion.workshop.printing.parts import Card, Face, ListingEntry, PrintedLine
from companion.workshop.printing.rulebook import rule_card


def card_of(stories: Sequence[SquadNames], entry: ListingEntry) -> Card:
    names, key = stories[0], entry.key
    by_story = {each.config.story.id: each for each in stories}
    match entry.list_name:
        case "events":
            return decks.event_card(names, names.pack.events[int(key)])
        case "tasks":
            return decks.task_card(stories, names.pack.tasks[key])
        case "story":
            teller = {card: each for each in stories for card in each.config.story.cards}[key]
            return decks.story_card(teller, teller.config.story.cards[key])
        case "house_rules":
            rule = names.pack.written_rules[key]
            return rule_card(names.t, rule, statement(names, rule))
        case "storylines":
            return _storyline(by_story[key])
        case "endings":
            return _ending(by_story[key], entry.nth)
    card = _FROM_SHEETS[entry.list_name](names, key)
    kind = replace(card.kind, icon=icon_of(card.kind.icon))
    return replace(card, kind=kind, picture=names.pack.pictures.of(entry.list_name, key))


def _storyline(names: SquadNames) -> Card:
    t, story = names.t, names.config.story
    kind = Face(t("Storyline"), "book_open_page_variant", theme.EFFECT)
    set_up = list(tables.set_up(names))[: -len(story.endings) or None]
    return Card(kind, t.of(story.name), t.of(story.text), _facts(set_up))


def _ending(names: SquadNames, nth: int) -> Card:
    line = tables.ending_line(names, names.config.story.endings[nth])
    kind = Face(names.t.of(names.config.story.name), line.icon, theme.EFFECT)
    return Card(kind, capitalised(line.name), line.about, ())


def _trophy(names: SquadNames, number: str) -> Card:
    t, trophy = names.t, names.pack.trophies[int(number)]
    kind = Face(t("Trophy {number}", number=number), "treasure_chest", theme.GOLD)
    return Card(kind, t.of(trophy.title), "", (describe_all(names, trophy.clauses),))


def _item(names: SquadNames, key: str) -> Card:
    t, item = names.t, names.pack.items[key]
    kind = Face(
        t("Price: {n}", n=item.price), item_emblem(names.pack, key), theme.GRADES[item.grade]
    )
    return Card(kind, t.of(item.name), t.of(item.text), (describe_item(names, item),))


def _seller(names: SquadNames, key: str) -> Card:
    t, seller = names.t, names.pack.sellers[key]
    goods = (f"{names.item(item)}: {names.pack.items[item].price}" for item in seller.goods)
    return Card(Face(t("Goods"), "storefront", theme.GOLD), t.of(seller.name), "", tuple(goods))


def _hero(names: SquadNames, key: str) -> Card:
    t, hero = names.t, names.pack.heroes[key]
    face = sheets.hero_sheet(names, hero).heading
    levels = (f"{capitalised(names.stat(it))} {hero.attributes.of(it)}" for it in ATTRIBUTES)
    kind = Face(names.side_of(key), face.icon, face.colour)
    return Card(kind, face.name, t.of(hero.text), (*levels, names.item(hero.weapon)))


def _hero_class(names: SquadNames, key: str) -> Card:
    needs, *skills = sheets.class_lines(names, names.pack.classes[key])
    kind = Face(names.t("Classes and skills"), needs.icon, theme.ACCENT)
    return Card(kind, names.hero_class(key), needs.about, _facts(skills))


def _skill(names: SquadNames, key: str) -> Card:
    t, skill = names.t, names.pack.skills[key]
    kind = Face(t("phase: {phase}", phase=names.phase(skill.phase)), "battery", theme.ACCENT)
    return Card(kind, t.of(skill.name), "", (describe_all(names, skill.clauses),))


def _side(names: SquadNames, key: str) -> Card:
    side = names.pack.sides[key]
    sheet, face = sheets.side_sheet(names, side), side_look(names.pack, key)
    kind = Face(names.t.of(side.short_name), face[1], face[0])
    leader = (names.figure(side.leader),) if side.leader else ()
    return Card(kind, sheet.heading.name, sheet.note, leader)


def _figure(names: SquadNames, key: str) -> Card:
    figure = names.pack.kinds[key]
    colour, shape = side_look(names.pack, figure.side)
    kind = Face(names.side(figure.side), printed_emblem(names.pack, key, shape), colour)
    numbers = sheets.figure_numbers(names, figure).split(" · ")
    return Card(kind, names.figure(key), "", tuple(map(capitalised, numbers)))


def _place(names: SquadNames, key: str) -> Card:
    kind = Face(names.t("Place"), "map_marker", theme.ACCENT)
    return Card(kind, names.t.of(names.pack.places[key]), "", (names.address(key),))


def _facts(lines: Iterable[PrintedLine]) -> tuple[str, ...]:
    return tuple(f"{line.name}: {line.about}" for line in lines)


_FROM_SHEETS = {
    "trophies": _trophy,
    "items": _item,
    "sellers": _seller,
    "heroes": _hero,
    "classes": _hero_class,
    "skills": _skill,
    "sides": _side,
    "figures": _figure,
    "places": _place,
}
