"""What lies beside the board: price lists, the trophies, the rules and each storyline's set-up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from companion.engine.text.language import capitalised
from companion.games.squad.art.emblems import item_emblem
from companion.games.squad.art.sides import side_look
from companion.games.squad.printing.sheets import about_item, reinforcements
from companion.games.squad.rules.citymap import CityMap
from companion.games.squad.rules.config import Options
from companion.games.squad.rules.content import HEADQUARTERS, SQUAD, TRADER, Ending, Item, Pack
from companion.games.squad.rules.goals import Players
from companion.games.squad.text.contents import table_rulebook
from companion.games.squad.text.dice import how_to_roll, rolls, span, table_in_a_line
from companion.games.squad.text.effects import describe_all
from companion.games.squad.text.goals import describe_goal
from companion.games.squad.text.names import SquadNames
from companion.media import theme
from companion.workshop.printing.listings import listings
from companion.workshop.printing.paper import Paper
from companion.workshop.printing.parts import Face, Listing, PrintedLine
from companion.workshop.printing.rulebook import print_rulebook


def goods(names: SquadNames) -> Iterator[Listing]:
    t, pack, numbers = names.t, names.pack, names.pack.numbers
    for seller in pack.sellers.values():
        icon = {HEADQUARTERS: "police_badge", TRADER: "incognito"}.get(seller.id, "storefront")
        notes = {
            HEADQUARTERS: t(
                "An attribute costs its new level times {n}, and recharging a skill {price}.",
                n=numbers.price_per_level,
                price=numbers.recharge_price,
            ),
            TRADER: t("He stays for 24 hours, and sells each item once."),
        }
        if 0 < (stock := numbers.trader_stock) < len(seller.goods):
            notes[TRADER] += " " + t("The app draws {n} of these for each visit.", n=stock)
        lines = tuple(_item(names, pack.items[item], priced=True) for item in seller.goods)
        if lines or seller.id == HEADQUARTERS:
            heading = Face(t.of(seller.name), icon, theme.GOLD)
            yield Listing(heading, notes.get(seller.id, ""), lines)
    sold = {item for seller in pack.sellers.values() for item in seller.goods}
    unsold = tuple(_item(names, item) for item in pack.items.values() if item.id not in sold)
    if unsold:
        yield Listing(Face(t("Not for sale"), "cancel", theme.MUTED), "", unsold)
    if count := len(pack.trophies):
        prizes = tuple(
            PrintedLine(t.of(each.title), describe_all(names, each.clauses), roll)
            for roll, each in zip(rolls(count), pack.trophies.values(), strict=True)
        )
        heading = Face(t("Trophies"), "treasure_chest", theme.GOLD)
        yield Listing(heading, how_to_roll(t, count), prizes)


def _item(names: SquadNames, item: Item, *, priced: bool = False) -> PrintedLine:
    price, colour = str(item.price) if priced else "", theme.GRADES[item.grade]
    return PrintedLine(
        names.item(item.id),
        about_item(names, item),
        price,
        item_emblem(names.pack, item.id),
        colour,
    )


def rules(paper: Paper, stories: Sequence[SquadNames]) -> None:
    """Print the rulebook, and after it the tables that it calls for."""
    print_rulebook(paper, table_rulebook(paper.t, stories[0].pack, Options()), theme.ACCENT)
    listings(paper, _appendix(stories))


def _appendix(stories: Sequence[SquadNames]) -> Iterator[Listing]:
    t, pack = stories[0].t, stories[0].pack
    costs = (
        PrintedLine(capitalised(stories[0].action(a)), number=str(pack.costs[a]))
        for a in sorted(pack.costs, key=pack.costs.__getitem__)
    )
    cover = t(
        "Each level that a target stands higher costs {n} accuracy.", n=pack.numbers.cover_per_level
    )
    yield Listing(Face(t("Extra actions"), "dice_multiple", theme.ACCENT), cover, tuple(costs))
    if pack.map and (pack.map.chests or pack.map.pickups):
        heading = Face(t("Counters on the map"), "treasure_chest", theme.GOLD)
        yield Listing(heading, "", tuple(_loot(stories[0], pack.map)))
    for names in stories:
        heading = Face(t.of(names.config.story.name), "book_open_page_variant", theme.EFFECT)
        yield Listing(heading, t.of(names.config.story.text), tuple(set_up(names)))


def _loot(names: SquadNames, plan: CityMap) -> Iterator[PrintedLine]:
    t, cells = names.t, defaultdict(list)
    for cell, intellect in plan.chests.items():
        cells[t("Lock {n}", n=intellect) if intellect else t("Chest")].append(cell)
    for cell, item in plan.pickups.items():
        cells[names.item(item)].append(cell)
    yield from (
        PrintedLine(name, " ".join(where), icon="map_marker") for name, where in cells.items()
    )


def set_up(names: SquadNames) -> Iterator[PrintedLine]:
    t, pack, story = names.t, names.pack, names.config.story
    yield PrintedLine(t("Players"), span(story.fewest_players, story.most_players))
    for players, side in enumerate([SQUAD] * story.has_squad + list(story.figures), 1):
        leader, (colour, shape) = pack.sides[side].leader, side_look(pack, side)
        first = Counter([leader] if leader and not story.brings(leader) else [])
        first.update(story.figures.get(side, ()))
        figures = ", ".join(
            names.figure(kind) + (f" ×{n}" if n > 1 else "") for kind, n in first.items()
        )
        cells = _entry_cells(pack, story.entries.get(side, ()))
        posts = (
            f"{names.figure(kind)}: {_entry_cells(pack, entries)}"
            for kind, entries in story.posts.items()
            if pack.kinds[kind].side == side
        )
        about = " · ".join(filter(None, [figures if side != SQUAD else t("Heroes"), cells, *posts]))
        if players > story.factions_needed(story.fewest_players) + story.has_squad:
            about = f"{describe_goal(names, Players(players))} · {about}"
        if side in story.recruits:
            about = f"{about} · {reinforcements(names, story.recruits[side])}"
        yield PrintedLine(names.side(side), about, icon=shape, colour=colour)
    places = table_in_a_line(t, [names.address(place) for place in story.trader_places])
    facts = {
        t("Weapons"): ", ".join(map(names.item, story.weapons)),
        t("Headquarters"): names.address(HEADQUARTERS) if story.has_squad else "",
        t("Tasks"): ", ".join(map(names.task, story.tasks)),
        t("The trader's place"): places if story.has_squad else "",
        t("Daily events left out"): ", ".join(map(str, story.events_left_out)),
        t("Not for sale"): ", ".join(map(names.item, story.goods_left_out)),
    }
    yield from (PrintedLine(name, about) for name, about in facts.items() if about)
    yield from (ending_line(names, ending) for ending in story.endings)


def _entry_cells(pack: Pack, entries: tuple[str, ...]) -> str:
    return " ".join(cell for entry in entries if pack.map for cell in pack.map.entries[entry])


def ending_line(names: SquadNames, ending: Ending) -> PrintedLine:
    t = names.t
    winners = {"squad": t("The squad wins."), "factions": t("The factions win.")}
    when = "; ".join(describe_goal(names, each) for each in ending.when)
    winner = winners.get(ending.winner) or t("The player with the most hits left wins.")
    last = t("The end of day {day}", day=names.config.story.last_day)
    return PrintedLine(when or last, f"{winner} {t.of(ending.text)}", icon="flag_checkered")
