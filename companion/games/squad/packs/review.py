"""Finds what would spoil play in a pack that reads well: what is out of reach, or cannot happen."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from companion.engine.errors import UserError
from companion.engine.packs.files import BOARD_LAYOUT, MAP
from companion.engine.packs.findings import Finding
from companion.engine.packs.markers import grid_of
from companion.engine.packs.photo_review import review_photo
from companion.engine.packs.reading import Reading
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules import goals
from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell, CityMap
from companion.games.squad.rules.content import (
    FACTIONS,
    SQUAD,
    DailyEvent,
    Item,
    Pack,
    Skill,
    Storyline,
    Trophy,
)
from companion.games.squad.rules.state import DAY

PRINTED_DECK = 36


def review(reading: Reading, pack: Pack) -> None:
    review_photo(reading)
    if len(pack.events) not in (0, PRINTED_DECK):
        problem = UserError(
            "events.csv has {n} cards, where the author's game has {usual}. Any number will do.",
            n=len(pack.events),
            usual=PRINTED_DECK,
        )
        reading.of_list("events", problem, is_fault=False)
    _review_events(reading, pack)
    regions = _Regions(pack.map) if pack.map else None
    stories = [_Story(pack, story, regions) for story in pack.storylines.values()]
    if pack.map and regions:
        _review_map(reading, pack.map, regions, stories)
    rows, tasks = reading.by_id("storylines"), reading.by_id("tasks")
    for story in stories:
        for problem in story.sides_that_cannot_meet():
            rows[story.id].fault(problem)
        for task, why in story.hopeless_tasks():
            problem = UserError(
                "it cannot be finished in '{story}': {why}", story=story.id, why=why
            )
            tasks[task].fault(problem)
    offered = {task for story in stories for task in story.offered}
    for task, row in tasks.items():
        if task not in offered:
            problem = UserError("no storyline, card or reward offers this task.")
            reading.findings.add(Finding(row.file, row.where, problem, is_fault=False))


def _review_events(reading: Reading, pack: Pack) -> None:
    for number, card in pack.events.items():
        if any(isinstance(effect, fx.ReturnToken) for effect in fx.possible(card.clauses)):
            problem = UserError(
                "card {number}: 'token' does nothing, since only the story gives the token back.",
                number=number,
            )
            reading.of_list("events", problem, is_fault=False)


class _Regions:
    """The parts of the map that a figure cannot leave on foot, by hatch or by transport."""

    def __init__(self, plan: CityMap) -> None:
        ways = {cell: list(near) for cell, near in City(plan).neighbours.items()}
        for cells in (*plan.lines, *plan.hatches.items()):
            for cell in cells:
                ways[cell] += cells
        self._plan, self._region = plan, dict[Cell, Cell]()
        for start in ways:
            edge = [start]
            while edge:
                if (cell := edge.pop()) not in self._region:
                    self._region[cell] = start
                    edge += ways[cell]

    def of(self, cells: Iterable[Cell]) -> set[Cell]:
        return {self._region[cell] for cell in cells}

    def from_entries(self, entries: Iterable[str], *, flies: bool) -> set[Cell]:
        home = self.of(cell for name in entries for cell in self._plan.entries.get(name, ()))
        pads = self.of(self._plan.pads)
        return home | pads if flies and home & pads else home


def _review_map(
    reading: Reading, plan: CityMap, regions: _Regions, stories: list["_Story"]
) -> None:
    reached = {region for story in stories for each in story.reach.values() for region in each}
    for place, cells in plan.places.items():
        if cells and not regions.of(cells) & reached:
            problem = UserError("nobody can reach '{name}' at {cell}.", name=place, cell=cells[0])
            reading.findings.add(Finding(MAP, "places", problem))
    if grid_of(reading.files) not in (None, (plan.columns, plan.rows)):
        problem = UserError("The layout's grid and the map must have the same rows and columns.")
        reading.findings.add(Finding(BOARD_LAYOUT, None, problem))


class _Story:
    """Everything that could come up in one storyline."""

    def __init__(self, pack: Pack, story: Storyline, regions: _Regions | None) -> None:
        self.id, self._pack, self._story, self._regions = story.id, pack, story, regions
        self._sides = [SQUAD] * story.has_squad + list(story.figures)
        no_events, no_goods = set(story.events_left_out), set(story.goods_left_out)
        cards = [card for number, card in pack.events.items() if number not in no_events]
        items = [item for name, item in pack.items.items() if name not in no_goods]
        others: tuple[DailyEvent | Item | Trophy | Skill, ...]
        others = (*cards, *items, *pack.trophies.values(), *pack.skills.values())
        effects = [*story.effects(), *fx.possible(each for it in others for each in it.clauses)]
        self.offered = dict.fromkeys(task for task in story.tasks if task in pack.tasks)
        effects += fx.possible(each for task in self.offered for each in pack.tasks[task].reward)
        for effect in effects:  # it grows as it goes
            if isinstance(effect, fx.OfferTask) and effect.task not in self.offered:
                self.offered[effect.task] = None
                effects += fx.possible(pack.tasks[effect.task].reward)
        flies = fx.Cruiser() in effects
        self.reach = {
            side: regions.from_entries(entries, flies=flies and side == SQUAD)
            for side, entries in story.entries.items()
            if regions
        }
        for kind, entries in story.posts.items():
            if regions and kind in pack.kinds and (side := pack.kinds[kind].side) in self.reach:
                self.reach[side] |= regions.from_entries(entries, flies=False)

    def sides_that_cannot_meet(self) -> Iterator[UserError]:
        """Yield an error for each pair of sides that must meet and cannot.

        With a squad, every faction must be able to meet it; with none, each other.
        """
        for one, other in combinations(self.reach, 2):
            must_meet = one == SQUAD or not self._story.has_squad
            if must_meet and not self.reach[one] & self.reach[other]:
                yield UserError("'{one}' and '{other}' can never meet.", one=one, other=other)

    def hopeless_tasks(self) -> Iterator[tuple[str, UserError]]:
        for task in self.offered:
            if why := next(self._obstacles(task), None):
                yield task, why

    def _obstacles(self, task: str) -> Iterator[UserError]:
        story, pack = self._story, self._pack
        match pack.tasks[task].goal:
            case goals.Reach(place, by):
                yield from self._out_of_reach(place, by)
            case goals.Hold(place):
                yield from self._out_of_reach(place)
            case goals.Fetch(source, destination):
                yield from self._out_of_reach(source)
                yield from self._out_of_reach(destination)
            case goals.Dead(name) if self._pack.side_of(name) not in self._sides:
                yield _absent(name)
            case goals.Out(name) | goals.Kills(_, name) if name not in (
                None,
                FACTIONS,
                *self._sides,
            ):
                yield _absent(str(name))
            case goals.Told(name) if name not in story.cards:
                yield _absent(name)
            case goals.Done(name) if name not in self.offered:
                yield _absent(name)
            case goals.Done() if self._waits_for_itself(task):
                yield UserError("it waits for itself.")
            case goals.Hour(time) if story.last_day and time >= story.last_day * DAY:
                yield UserError("that hour is after the last day.")

    def _out_of_reach(self, place: str, by: str | None = None) -> Iterator[UserError]:
        plan, sides = self._pack.map, [SQUAD] if self._story.has_squad else self._sides
        if by and self._pack.side_of(by) not in self._sides:
            yield _absent(by)
        elif plan and self._regions:
            there = self._regions.of(plan.places.get(self._story.stand_in(place), ()))
            doers = [self._pack.side_of(by)] if by else sides
            if there and not any(there & self.reach[side] for side in doers):
                yield UserError("'{name}' is out of reach.", name=place)

    def _waits_for_itself(self, task: str) -> bool:
        seen, tasks = {task}, self._pack.tasks
        goal = tasks[task].goal
        while isinstance(goal, goals.Done) and goal.task not in seen:
            seen.add(goal.task)
            goal = tasks[goal.task].goal
        return goal == goals.Done(task)


def _absent(name: str) -> UserError:
    return UserError("'{name}' never comes into play.", name=name)
