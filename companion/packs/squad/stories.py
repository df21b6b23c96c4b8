"""Storylines, with their tasks, story cards and endings."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from companion.packs.files import read_toml
from companion.packs.rows import Row, pick, table
from companion.packs.squad.goals import parse_conditions, parse_goal
from companion.packs.squad.lists import Lists
from companion.rules.squad import content, goals
from companion.rules.squad.citymap import CityMap
from companion.rules.squad.content import HEADQUARTERS, SQUAD
from companion.rules.squad.effects import Shift
from companion.trouble import Trouble

FILE = "storylines.toml"
MOST_PLAYERS = 6
_WINNERS: tuple[Literal["squad", "factions", "strongest"], ...] = ("squad", "factions", "strongest")


def read_task(lists: Lists, row: Row) -> content.Task:
    with row.blamed():
        goal = parse_goal(row.cell("goal"), lists.cast)
    reward, repeats = lists.effects(row, "reward", "task"), row.flag("repeatable")
    shifts = any(isinstance(clause.effect, Shift) for clause in reward)
    if repeats and (isinstance(goal, goals.Condition) or (goal and shifts)):
        problem = Trouble(
            "this would repeat for ever: use 'kill', 'fetch' or 'hold', and no shift."
        )
        raise row.fault(problem)
    title, text = row.text("title"), row.text("text")
    return content.Task(row.id(), title, text, goal, reward, row.flag("main"), repeats)


def read_storylines(lists: Lists, plan: CityMap | None) -> dict[str, content.Storyline]:
    tables = Row(FILE, "", read_toml(lists.files, FILE)).tables()
    if not tables:
        raise Trouble("{file} lists nothing.", file=FILE)
    for row in lists.rows["story"]:
        row.one_of("storyline", tables)
    return {name: _storyline(lists, name, row, plan) for name, row in tables.items()}


def _storyline(lists: Lists, name: str, row: Row, plan: CityMap | None) -> content.Storyline:
    first, own = row.table("figures"), table(FILE, row.cells, "recruits", name, needed=False)
    factions = [side for side in lists.ids["sides"] if side != SQUAD]
    with first.blamed():
        sides = [pick(side, factions) for side in first.cells]
    has_squad = row.flag("squad", empty=True)
    grey = [each for each in lists.weapons if each in lists.having("items", "grade", "grey")]
    if not (weapons := row.list_of("weapons", grey)) and has_squad:
        raise row.fault(Trouble("'{column}' is empty.", column="weapons"))
    most = min(MOST_PLAYERS, len(sides) + has_squad)
    fewest = row.number("fewest_players", 2, most)
    most = min(most, row.number("most_players", fewest))
    last_day = row.number("last_day", 1, empty=0) or None
    places = lists.ids["places"]
    return content.Storyline(
        id=name,
        name=row.text("name"),
        text=row.text("text"),
        fewest_players=fewest,
        usual_players=row.number("usual_players", fewest, most, empty=fewest),
        most_players=most,
        fewest_factions=row.number("fewest_factions", 0, len(sides), empty=0),
        has_squad=has_squad,
        figures={side: first.list_of(side, lists.rank_and_file(side)) for side in sides},
        recruits={side: lists.recruits(own, side, side) for side in sides if side in own.cells},
        entries=_entries(lists, row, [SQUAD] * has_squad + sides, plan) if plan else {},
        weapons=weapons,
        tasks=row.list_of("tasks", lists.ids["tasks"]),
        cards=_cards(lists, name),
        events_left_out=row.numbers("events_left_out"),  # a shorter deck may lack some
        goods_left_out=row.list_of("goods_left_out", lists.ids["items"]),
        trader_places=row.list_of("trader_places", places) or tuple(places),
        headquarters=next(iter(row.list_of("headquarters", lists.cast.places)), HEADQUARTERS),
        last_day=last_day,
        endings=_endings(lists, row, has_last_day=bool(last_day), has_squad=has_squad),
    )


def _entries(
    lists: Lists, story: Row, sides: list[str], plan: CityMap
) -> Mapping[str, tuple[str, ...]]:
    """Each side has its own (K6), and the squad's hold all its heroes."""
    row = story.table("entries")
    entries = {side: row.list_of(side, plan.entries) for side in sides}
    for side, names in entries.items():
        needed = len(lists.ids["heroes"]) if side == SQUAD else 1
        if len({cell for name in names for cell in plan.entries[name]}) < needed:
            raise row.fault(Trouble("'{id}' needs {n} or more entry cells.", id=side, n=needed))
    return entries


def _cards(lists: Lists, story: str) -> dict[str, content.StoryCard]:
    own, cards = lists.having("story", "storyline", story), {}
    for name in own:
        row = lists.ids["story"][name]
        with row.blamed():
            when = parse_conditions(row.cell("when"), lists.cast)
        cards[name] = content.StoryCard(
            id=name,
            title=row.text("title"),
            text=row.text("text"),
            when=when,
            clauses=lists.effects(row, "effect", "task"),
            choices=row.list_of("choices", own),
            reader=next(iter(row.list_of("reader", lists.ids["sides"])), None),
        )
    try:
        TopologicalSorter({name: card.choices for name, card in cards.items()}).prepare()
    except CycleError as error:
        row = lists.ids["story"][error.args[1][0]]
        raise row.fault(Trouble("its choices lead back to it.")) from None
    return cards


def _endings(
    lists: Lists, story: Row, *, has_last_day: bool, has_squad: bool
) -> tuple[content.Ending, ...]:
    endings = []
    for row in story.array("endings"):
        with row.blamed():
            when = parse_conditions(row.cell("when"), lists.cast)
        winner = row.one_of("winner", _WINNERS if has_squad else _WINNERS[-1:])
        endings.append(content.Ending(when, winner, row.text("text")))
    if has_last_day != any(not ending.when for ending in endings):
        problem = Trouble("'last_day' and an ending with no 'when' must come together.")
        raise story.fault(problem)
    return tuple(endings)
