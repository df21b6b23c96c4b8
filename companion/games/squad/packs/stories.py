"""Storylines, with their tasks, story cards and endings."""

import re
from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from companion.engine.errors import UserError
from companion.engine.packs.rows import ListRow, read_each
from companion.games.squad.packs.goals import parse_conditions, parse_limited_goal
from companion.games.squad.packs.lists import ALL, Lists, list_with
from companion.games.squad.packs.row_checks import check_repeatable
from companion.games.squad.rules import content, goals
from companion.games.squad.rules.citymap import CityMap
from companion.games.squad.rules.content import HEADQUARTERS, SQUAD
from companion.games.squad.rules.effects import OfferTask, possible

MOST_PLAYERS = 6
_WINNERS: tuple[Literal["squad", "factions", "strongest"], ...] = ("squad", "factions", "strongest")

_Entries = Mapping[str, tuple[str, ...]]


def read_task(lists: Lists, row: ListRow) -> content.Task:
    goal, limit = None, None
    with row.noting():
        goal, limit = parse_limited_goal(row.cell("goal"), lists.goal_names)
    reward, repeats = lists.effects(row, "reward", "task"), row.flag("repeatable")
    if repeats:
        with row.noting():
            check_repeatable(goal, possible(reward))
    title, text = row.text("title"), row.text("text", needed=False)
    return content.Task(row.id(), title, text, goal, reward, row.flag("main"), repeats, limit)


def read_storylines(
    lists: Lists, events: Mapping[int, ListRow], pack: content.Pack
) -> dict[str, content.Storyline]:
    """Read the storylines, each with its story cards and endings.

    A daily event says which storylines leave it out, so that the mark goes with the card.
    """
    stories = lists.ids["storylines"]
    cards: dict[str, dict[str, ListRow]] = {}
    endings: dict[str, list[ListRow]] = {}
    left_out: dict[str, list[int]] = {}
    for name, row in lists.ids["story"].items():
        cards.setdefault(row.one_of("storyline", stories), {})[name] = row
    for row in lists.reading.rows("endings"):
        endings.setdefault(row.one_of("storyline", stories), []).append(row)
    for number, row in events.items():
        for story in row.list_of("left_out_of", stories):
            left_out.setdefault(story, []).append(number)

    def read(row: ListRow) -> content.Storyline:
        name = row.id()
        own = cards.get(name, {}), endings.get(name, []), tuple(left_out.get(name, ()))
        return _storyline(lists, row, pack, *own)

    return read_each(stories, read)


def _storyline(
    lists: Lists,
    row: ListRow,
    pack: content.Pack,
    cards: Mapping[str, ListRow],
    endings: list[ListRow],
    left_out: tuple[int, ...],
) -> content.Storyline:
    first, has_squad = _first_figures(lists, row), row.flag("squad", empty=True)
    weapons = row.list_of("weapons", lists.grey_weapons) or lists.first_weapons * has_squad
    plan, told = pack.map, _cards(lists, cards)
    if (most := min(MOST_PLAYERS, len(first) + has_squad)) < 2:
        raise UserError(
            "'figures' needs more factions, written like 'jackals: lookout biker; helix:'."
        )
    fewest = row.number("fewest_players", 2, most, empty=2)
    most = min(most, row.number("most_players", fewest, empty=most))
    last_day, places = row.number("last_day", 1, empty=0) or None, lists.ids["places"]
    if bool(last_day) != any(not ending.cell("when") for ending in endings):
        problem = UserError(
            "In endings.csv, '{id}' needs one ending with no 'when' if it has a last day, "
            "and none if not.",
            id=row.id(),
        )
        lists.reading.of_list("endings", problem)
    headquarters = row.maybe("headquarters", lists.goal_names.places) or HEADQUARTERS
    entries, posts = _entries_and_posts(lists, row, [SQUAD] * has_squad + list(first), plan)
    return content.Storyline(
        id=row.id(),
        name=row.text("name"),
        text=row.text("text", needed=False),
        fewest_players=fewest,
        usual_players=row.number("usual_players", fewest, most, empty=fewest),
        most_players=most,
        fewest_factions=row.number("fewest_factions", 0, len(first), empty=0),
        has_squad=has_squad,
        figures=first,
        recruits={
            side: lists.recruits(row, text, side)
            for side, text in _by_side(row, "recruits", first).items()
        },
        entries=entries,
        posts=posts,
        weapons=weapons,
        tasks=list_with(row, "tasks", lists.ids["tasks"], ALL, _never_offered(pack, told)),
        cards=told,
        events_left_out=left_out,
        goods_left_out=row.list_of("goods_left_out", lists.ids["items"]),
        trader_places=row.list_of("trader_places", places) or tuple(places) or (headquarters,),
        headquarters=headquarters,
        last_day=last_day,
        endings=tuple(_ending(lists, ending, has_squad=has_squad) for ending in endings),
    )


def _first_figures(lists: Lists, row: ListRow) -> dict[str, tuple[str, ...]]:
    """Read each faction's first figures. Left empty, every faction plays with one of each."""
    factions = [side for side in lists.ids["sides"] if side != SQUAD]
    if written := _by_side(row, "figures", factions):
        return {side: row.picks(text, lists.rank_and_file(side)) for side, text in written.items()}
    manned = (side for side in factions if lists.having("figures", "side", side))
    return {side: tuple(lists.rank_and_file(side)) for side in manned}


def _never_offered(pack: content.Pack, cards: Mapping[str, content.StoryCard]) -> list[str]:
    """List the tasks that no card, item, skill or other task's reward brings into play."""
    lists = (pack.events, pack.trophies, pack.items, pack.skills, cards)
    clauses = [clause for each in lists for it in each.values() for clause in it.clauses]
    offered = {it.task for it in possible(clauses) if isinstance(it, OfferTask)}
    for task in pack.tasks.values():
        offered |= {it.task for it in possible(task.reward) if isinstance(it, OfferTask)} - {
            task.id
        }
    return [task for task in pack.tasks if task not in offered]


def _by_side(row: ListRow, column: str, sides: Collection[str]) -> dict[str, str]:
    """Split a cell such as `jackals: lookout biker; helix:` into its text for each side."""
    return {row.pick(side, sides): text for side, text in _headed_parts(row, column)}


def _headed_parts(row: ListRow, column: str) -> list[tuple[str, str]]:
    parts = (part.partition(":") for part in re.split(r"[;\n]", row.cell(column)) if part.strip())
    return [(head.strip(), text) for head, _, text in parts]


def _entries_and_posts(
    lists: Lists, row: ListRow, sides: list[str], plan: CityMap | None
) -> tuple[_Entries, _Entries]:
    """Read a cell such as `helix: north; director: sky`: entries by side, and by kind of figure."""
    if plan is None:
        return {}, {}
    find, by_side, posts = lists.reading.words.find, {}, {}
    for head, text in _headed_parts(row, "entries"):
        if not find(head, lists.ids["sides"]) and (kind := find(head, lists.ids["figures"])):
            posts[kind] = row.picks(text, plan.entries)
            if not any(plan.entries.get(name) for name in posts[kind]):
                row.fault(UserError("'{id}' needs {n} or more entry cells.", id=kind, n=1))
        else:
            by_side[row.pick(head, lists.ids["sides"])] = text
    return _entries(lists, row, sides, by_side, plan), posts


def _entries(
    lists: Lists, row: ListRow, sides: list[str], written: Mapping[str, str], plan: CityMap
) -> _Entries:
    """Read the entries by which each side comes in.

    Each side has its own (K6), and the squad's hold all its heroes. A side that is given none takes
    the entry of its own name, or else the next free ones, and shares them all if those run out.
    """
    entries = {side: row.picks(written.get(side, ""), plan.entries) for side in sides}
    entries = {side: own or (side,) * (side in plan.entries) for side, own in entries.items()}
    free = [name for name in plan.entries if not any(name in own for own in entries.values())]

    def room(side: str) -> int:
        return len({cell for name in entries[side] for cell in plan.entries.get(name, ())})

    for side in sides:
        needed = len(lists.ids["heroes"]) if side == SQUAD else 1
        while not written.get(side, "").strip() and room(side) < needed:
            if not free:
                entries[side] = tuple(dict.fromkeys([*entries[side], *plan.entries]))
                break
            entries[side] += (free.pop(0),)
        if room(side) < needed:
            row.fault(UserError("'{id}' needs {n} or more entry cells.", id=side, n=needed))
    return entries


def _when(lists: Lists, row: ListRow) -> tuple[goals.Condition, ...]:
    with row.noting():
        return parse_conditions(row.cell("when"), lists.goal_names)
    return ()


def _cards(lists: Lists, rows: Mapping[str, ListRow]) -> dict[str, content.StoryCard]:
    cards = {
        name: content.StoryCard(
            id=name,
            title=row.text("title"),
            text=row.text("text"),
            when=_when(lists, row),
            clauses=lists.effects(row, "effect", "task"),
            choices=row.list_of("choices", rows),
            reader=row.maybe("reader", lists.ids["sides"]),
        )
        for name, row in rows.items()
    }
    try:
        TopologicalSorter({name: card.choices for name, card in cards.items()}).prepare()
    except CycleError as error:
        rows[error.args[1][0]].fault(UserError("its choices lead back to it."))
    return cards


def _ending(lists: Lists, row: ListRow, *, has_squad: bool) -> content.Ending:
    winner = row.one_of("winner", _WINNERS if has_squad else _WINNERS[-1:])
    title = row.text("title", needed=False)
    return content.Ending(_when(lists, row), winner, row.text("text"), title)
