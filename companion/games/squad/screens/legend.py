"""What stands on a cell of the map, and what it means for play."""

from collections.abc import Iterator

from companion.games.squad.art.emblems import item_emblem, portrait_or
from companion.games.squad.art.icons import chest_icon
from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import HEADQUARTERS, TRADER
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.tasks import next_place
from companion.games.squad.rules.view import View
from companion.games.squad.screens import targets
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Item, Section

LEGEND = "legend"
"""The kind of the section that says what is on a cell."""

STREET = "street"
"""The key of that section's last item, the ground, if there is nothing special about it."""


def legend(names: SquadNames, view: View, cell: Cell | None) -> list[Section]:
    """Say what is on a cell, from the top down. The title is its address."""
    city = names.config.city
    if city is None or cell is None or cell not in city.tiles:
        return []
    sheet = targets.figure_at(view, cell)
    items = (
        *([_figure(names, sheet)] if sheet else []),
        *_loot(names, view, cell),
        *_places(names, city, view, cell),
        *_ways(names, city, cell),
        _ground(names, city, cell),
    )
    district = names.t.of(city.map.districts[city.tiles[cell].district].name)
    return [Section(LEGEND, f"{cell} · {district}", items)]


def _figure(names: SquadNames, sheet: Sheet) -> Item:
    t = names.t
    lives = t("Lives {lives}/{full}", lives=sheet.lives, full=sheet.full_lives)
    parts = (
        names.side(sheet.side),
        "" if names.config.options.lives == "no" else lives,
        t("Steps {steps} · armour {armour}", steps=sheet.steps, armour=sheet.armour),
        names.item(sheet.in_hand.weapon) if sheet.in_hand else "",
    )
    icon = portrait_or(names.pack, sheet.id, "crown" if sheet.is_leader else "account")
    return Item(names.figure(sheet.id), " · ".join(filter(None, parts)), icon, sheet.id)


def _loot(names: SquadNames, view: View, cell: Cell) -> Iterator[Item]:
    t = names.t
    unused = "" if names.config.story.has_squad else t("Nobody can take it in this storyline.")
    if (intellect := view.chests.get(cell)) is not None:
        if cell in view.opened:
            detail = t("It has been opened, and is empty.")
        elif intellect:
            detail = t("A hero on it or beside it needs intellect {n} to open it.", n=intellect)
        else:
            detail = t("A hero on it or beside it can open it for a trophy.")
        label = t("Locked chest") if intellect else t("Chest")
        yield Item(label, unused or detail, chest_icon(intellect))
    if item := view.pickups.get(cell):
        is_gone = cell in view.picked_up
        detail = t("It has been taken.") if is_gone else t("A hero who stops here picks it up.")
        yield Item(names.item(item), unused or detail, item_emblem(names.pack, item))


def _places(names: SquadNames, city: City, view: View, cell: Cell) -> Iterator[Item]:
    t, pack, story = names.t, names.pack, names.config.story
    if view.trader and view.trader.cell == cell:
        detail = t("He sells rare goods to a hero on his cell or beside it.")
        yield Item(names.place(TRADER), detail, "incognito", TRADER)
    for place in (place for place, cells in city.map.places.items() if cell in cells):
        name = t.of(pack.places.get(place) or pack.sellers[place].name)
        if place == story.stand_in(HEADQUARTERS):
            yield Item(name, t("Heroes hand in experience, train and buy here."), "police_badge")
        elif place in pack.sellers and place == story.stand_in(place):
            yield Item(name, t("A hero who stands here can buy."), "storefront")
        else:
            yield Item(name, t("A task or the trader may lead here."), "map_marker")
        for task in view.progress:
            goal = next_place(pack.tasks[task.id].goal, task)
            if goal and story.stand_in(goal) == place:
                yield Item(names.task(task.id), t("This task leads here."), "flag_variant")


def _ways(names: SquadNames, city: City, cell: Cell) -> Iterator[Item]:
    t, plan = names.t, city.map
    if far_end := plan.hatches.get(cell):
        district = t.of(plan.districts[city.tiles[far_end].district].name)
        where = f"{far_end} ({district})"
        yield Item(t("Hatch"), t("Climbing it leads to {where}.", where=where), "stairs")
    for line in (line for line in plan.lines if cell in line):
        stops = ", ".join(stop for stop in line if stop != cell)
        detail = t("A figure that gets here can ride on to {stops}.", stops=stops)
        yield Item(t("Transport stop"), detail, "tram")
    if cell in plan.pads:
        detail = t("Heroes fly from here to another tier. The flight is bought at headquarters.")
        yield Item(t("Cruiser pad"), detail, "helicopter")
    if any(cell in cells for cells in plan.entries.values()):
        yield Item(t("Way in"), t("New figures come onto the map by the arrows."), "arrow_up_bold")


def _ground(names: SquadNames, city: City, cell: Cell) -> Item:
    t, height = names.t, city.heights[cell]
    match city.tiles[cell].ground:
        case "building":
            words = t("Building"), t("It stops figures and shots."), "office_building"
        case "cover":
            words = t("Cover"), t("It stops figures and shots."), "wall"
        case "water":
            words = t("Water"), t("It stops figures, but not shots."), "waves"
        case _ if height:
            detail = t(
                "From here the blue band reaches lower targets. Shots from below lose {n} accuracy "
                "for each level.",
                n=names.pack.numbers.cover_per_level,
            )
            words = t("Height {n}", n=height), detail, "stairs_up"
        case _:
            return Item(
                t("Open street"), t("Figures and shots pass freely."), "road_variant", STREET
            )
    return Item(*words)
