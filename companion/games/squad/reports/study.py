"""What the balance report watches in Katie's Squad."""

from collections.abc import Collection, Iterator, Mapping

from companion.engine.packs.files import PackFiles
from companion.engine.rules.protocol import Answer, Command, Event
from companion.engine.text.language import Language
from companion.games.squad.reports.liveliness import Liveliness
from companion.games.squad.rules import conditions
from companion.games.squad.rules import events as ev
from companion.games.squad.rules.commands import UseItem
from companion.games.squad.rules.content import FACTIONS, SQUAD
from companion.games.squad.rules.effects import Cause
from companion.games.squad.rules.goals import Hold, Told
from companion.games.squad.rules.rules import SquadRules
from companion.games.squad.rules.state import State
from companion.games.squad.rules.transaction import Transaction
from companion.games.squad.text.names import SquadNames
from companion.workshop.reports.findings import few
from companion.workshop.reports.study import (
    Camp,
    Course,
    Heat,
    HeatBoard,
    Legend,
    MakeStudy,
    Measure,
    Notes,
    Playthrough,
    Spot,
    Topic,
    Use,
    Users,
)

_PIXELS_A_CELL = 48
_MIDNIGHT = "midnight"


class SquadStudy:
    """Takes notes on simulated games, and names what the balance report shows of them."""

    def __init__(self, rules: SquadRules) -> None:
        self._rules, self._config, self._pack = rules, rules.config, rules.config.pack
        self._has_squad = rules.config.story.has_squad
        self._seats = {side: n for n, sides in enumerate(rules.config.seats, 1) for side in sides}
        self._liveliness = Liveliness(rules.config, self._seats)

    def watch(self, game: Playthrough[State]) -> Notes:
        notes, cells, earned, mover, deed = Notes(), {}, 0, 1, None
        for command, outcome in game:
            notes.counts.update(self._liveliness.signs(command, outcome, turn=len(notes.course)))
            state, deed = outcome.state, deed if isinstance(command, Answer) else command
            for event in outcome.events:
                match event:
                    case ev.FigureEntered(figure, str(cell)) | ev.Moved(figure, cell):
                        cells[figure] = cell
                    case ev.Defected(figure, becomes):
                        cells[becomes] = cells[figure]
                    case ev.Died(figure):
                        notes.places["deaths", cells[figure]] += 1
                        if figure in self._pack.heroes:
                            notes.places["heroes", cells[figure]] += 1
                    case ev.ExperienceChanged(carried, banked):
                        earned += max(carried + banked, 0)
                    case ev.TurnPassed(player):
                        mover = player
                    case ev.Midnight():
                        notes.reached.add(_MIDNIGHT)
                if use := self._use(event, deed, mover, state):
                    notes.uses[use] += 1
            while len(notes.course) <= state.turns:
                held = state.carried + state.banked
                notes.course.append((earned, held) if self._has_squad else (len(state.figures),))
        notes.result = self._rules.result(state)
        return notes

    def _use(self, event: Event, deed: Command | None, mover: int, state: State) -> Use | None:
        items = self._pack.items
        match event:
            case ev.Fired(figure, weapon) | ev.Thrown(figure, weapon):
                return Use("weapons", weapon, self._camp_of(figure))
            case ev.Installed(figure, item) | ev.Loaded(figure, _, str(item)):
                return Use("gear", item, self._camp_of(figure))
            case ev.ItemGained(figure, item) if items[item].kind == "armour":
                return Use("gear", item, self._camp_of(figure))
            case ev.ItemLost(figure, item) if deed == UseItem(figure, item):
                return Use("gear", item, self._camp_of(figure))
            case ev.ExperienceChanged(cause=Cause("item", item)) if items[item].kind == "service":
                return Use("gear", item, SQUAD)
            case ev.SkillUsed(_, skill):
                return Use("skills", skill, SQUAD)
            case ev.TrophyWon(_, trophy):
                return Use("trophies", str(trophy), SQUAD)
            case ev.CardDrawn(card, opener):
                return Use("events", str(card), self._squad_or(opener))
            case ev.TaskFinished(task):
                return Use("tasks", task, self._squad_or(self._holder(task, state) or mover))
            case ev.StoryTold(card):
                return Use("story", card, self._squad_or(mover))
        return None

    def _holder(self, task: str, state: State) -> int | None:
        """Find the seat that holds a task's place, if the task is to hold one.

        A place is held until an hour strikes, which may be on another player's turn.
        """
        goal, tx = self._pack.tasks[task].goal, Transaction(self._config, state)
        holders = conditions.visitors(tx, goal.place) if isinstance(goal, Hold) else []
        return self._seats[holders[0].side] if holders else None

    def _camp_of(self, figure: str) -> str:
        side = self._pack.side_of(figure)
        if self._has_squad:
            return SQUAD if side == SQUAD else FACTIONS
        return str(self._seats[side])

    def _squad_or(self, seat: int) -> str:
        return SQUAD if self._has_squad else str(seat)

    def legend(self, t: Language, files: PackFiles) -> Legend:
        names = SquadNames(self._config, t)
        experience = t("Earned so far"), t("Not yet spent or lost")
        return Legend(
            title=t.of(self._pack.name),
            storyline=t.of(self._config.story.name),
            camps_title=t("Wins by side and seat"),
            camps=self._camps(names),
            roles=(),
            course=Course(t("Experience over time"), t("Experience points"), experience)
            if self._has_squad
            else Course(t("Figures over time"), t("Number of figures"), (t("On the map"),)),
            board=self._board(t, files),
            topics=tuple(self._topics(names)),
        )

    def measures(self, t: Language) -> Iterator[Measure]:
        return self._liveliness.measures(SquadNames(self._config, t))

    def cautions(self, t: Language, reached: Collection[str]) -> Iterator[str]:
        if _MIDNIGHT not in reached:
            yield t("No game reached midnight, so daily events and recruits were hardly tried.")
        for title, idle in self._without_effect(SquadNames(self._config, t)).items():
            if idle:
                yield t(
                    "{topic} with no effect, which bots play as blanks: {names}.",
                    topic=title,
                    names=few(t, idle),
                )

    def storylines(self, t: Language) -> Mapping[str, str]:
        return {key: t.of(it.name) for key, it in self._pack.storylines.items() if it.last_day}

    def _without_effect(self, names: SquadNames) -> dict[str, list[str]]:
        """Name the cards in play that do nothing, by topic. A story card may be only a story."""
        t, pack, left_out = names.t, self._pack, self._config.story.events_left_out
        events = [n for n, it in pack.events.items() if not it.clauses and n not in left_out]
        gear = [key for key, it in pack.items.items() if not (it.weapon or it.clauses)]
        idle = {
            t("Daily events"): [names.card(number) for number in events],
            t("Other equipment"): [
                names.item(it) for it in gear if it not in self._items_left_out()
            ],
        }
        if self._has_squad:
            idle[t("Trophies")] = [
                names.trophy(n) for n, it in pack.trophies.items() if not it.clauses
            ]
            idle[t("Skills")] = [
                names.skill(key) for key, it in pack.skills.items() if not it.clauses
            ]
        return idle

    def _camps(self, names: SquadNames) -> dict[str, Camp]:
        def seats(*numbers: int) -> str:
            return ", ".join(names.t("seat {n}", n=number) for number in numbers)

        every = range(1, self._rules.players + 1)
        if not self._has_squad:
            return {str(seat): Camp(names.sides(seat), seats(seat)) for seat in every}
        return {
            SQUAD: Camp(names.camp(SQUAD), seats(1)),
            FACTIONS: Camp(names.camp(FACTIONS), seats(*every[1:])),
        }

    def _board(self, t: Language, files: PackFiles) -> HeatBoard:
        from companion.engine.packs.photo import photo_of
        from companion.games.squad.art.map import MARGIN, draw_map  # watching a game draws nothing

        plan = self._pack.map
        assert plan, "bots play only on a map"
        spots = {
            cell: Spot(
                f"{cell} ({t.of(plan.districts[tile.district].name)})",
                x=(tile.x + MARGIN + 0.5) * _PIXELS_A_CELL,
                y=(tile.y + MARGIN + 0.5) * _PIXELS_A_CELL,
                radius=0.6 * _PIXELS_A_CELL,
            )
            for cell, tile in plan.tiles.items()
        }
        heats = [Heat("deaths", t("Where figures die"))]
        if self._has_squad:
            heats.append(Heat("heroes", t("Where heroes die")))
        return HeatBoard(
            draw_map(self._pack, t, _PIXELS_A_CELL, photo_of(files)), spots, tuple(heats)
        )

    def _topics(self, names: SquadNames) -> Iterator[Topic]:
        t, pack, story, camps = names.t, self._pack, self._config.story, self._rules.camps
        users: tuple[Users, ...]
        if self._has_squad:
            users = (
                Users(t("Used by the squad, and how often the squad wins."), (SQUAD,)),
                Users(t("Used by the factions, and how often the factions win."), (FACTIONS,)),
            )
            met = (Users(t("How often the squad wins when this happens."), (SQUAD,)),)
            done = (Users(t("How often the squad wins when it finishes the task."), (SQUAD,)),)
        else:
            users = (Users(t("How often a player who uses it wins."), camps),)
            met = (Users(t("How often the player who draws or sets it off wins."), camps),)
            done = (Users(t("How often the player who finishes it wins."), camps),)
        weapons = {key: names.item(key) for key, item in pack.items.items() if item.weapon}
        gear = {key: names.item(key) for key in pack.items if key not in weapons}
        tasks = {key: names.task(key) for key in pack.tasks}
        events = _numbered({number: names.card(number) for number in pack.events})
        items_left_out = self._items_left_out()
        yield Topic("weapons", t("Weapons"), weapons, users, items_left_out)
        yield Topic("gear", t("Other equipment"), gear, users, items_left_out)
        yield Topic("tasks", t("Tasks"), tasks, done, self._tasks_left_out())
        yield Topic(
            "events", t("Daily events"), events, met, frozenset(map(str, story.events_left_out))
        )
        yield Topic("story", t("Story cards"), self._story_cards(names), met)
        if self._has_squad:
            trophies = _numbered({number: names.trophy(number) for number in pack.trophies})
            yield Topic("skills", t("Skills"), {it: names.skill(it) for it in pack.skills}, users)
            yield Topic("trophies", t("Trophies"), trophies, met)

    def _story_cards(self, names: SquadNames) -> dict[str, str]:
        """Name the story cards, but for those that end the game.

        That those go with its result is no news.
        """
        story = self._config.story
        last = {ending.when for ending in story.endings}
        return {it: names.story_card(it) for it in story.cards if (Told(it),) not in last}

    def _items_left_out(self) -> frozenset[str]:
        """List the items that this game leaves out.

        They are what only absent sides carry and, where there is no squad, all that heroes would
        buy.
        """
        pack, story = self._pack, self._config.story
        here = {it for kind in pack.kinds.values() if kind.side in self._seats for it in kind.items}
        if not self._has_squad:
            return frozenset(pack.items.keys() - here)
        carried = {item for kind in pack.kinds.values() for item in kind.items}
        sold = {item for seller in pack.sellers.values() for item in seller.goods}
        return frozenset((carried - here - sold) | set(story.goods_left_out))

    def _tasks_left_out(self) -> frozenset[str]:
        """List the tasks that this game leaves out, which are those of other storylines.

        One that belongs to none may come from a card, to a squad.
        """
        stories = self._pack.storylines.values()
        return frozenset(
            task
            for task in self._pack.tasks
            if not self._config.story.offers(task)
            and (not self._has_squad or any(story.offers(task) for story in stories))
        )


def _numbered(titles: Mapping[int, str]) -> dict[str, str]:
    return {str(number): f"{title} #{number}" for number, title in titles.items()}


make_study: MakeStudy = SquadStudy
