"""What a pack gives the rules: every card, figure, price and place."""

import re
from collections.abc import Mapping
from dataclasses import field
from functools import cache, cached_property
from typing import Literal

from companion.engine.rules.house_rules import HouseRule
from companion.engine.rules.pictures import Pictures
from companion.engine.rules.record import Record, Text
from companion.games.squad.rules.citymap import CityMap
from companion.games.squad.rules.effects import Add, Clause, Effect, OfferTask, possible
from companion.games.squad.rules.goals import Condition, Goal, TimeLimit

SQUAD = "squad"
FACTIONS = "factions"
HEADQUARTERS = "headquarters"
TRADER = "trader"
JOINED = "@"
"""Stands before the new side in the id of a figure that has changed sides."""

Grade = Literal["grey", "green", "blue", "red"]
Band = Literal["grey", "green", "blue"]
ItemKind = Literal["weapon", "grenade", "ammo", "armour", "implant", "supply", "call", "service"]
Phase = Literal["move", "ride", "shoot", "extra"]
Action = Literal["reload", "heal", "ammo", "weapon", "climb", "open", "buy", "install", "call"]
"""The extra actions (K25)."""


class Attributes(Record):
    strength: int
    speed: int
    intellect: int

    def of(self, attribute: str) -> int:
        value: int = getattr(self, attribute)
        return value


class Numbers(Record):
    """The amounts that the rules leave to the pack (K4, K17, K18, K29).

    `trader_stock` is how many of his goods the trader brings to a visit. With 0, he brings all.
    """

    attribute_budget: int
    highest_at_start: int
    highest_attribute: int
    price_per_level: int
    recharge_price: int
    base_lives: int
    lives_per_strength: int
    base_steps: int
    steps_per_speed: int
    accuracy_per_intellect: int
    cover_per_level: int
    pieces_per_side: int
    red_band: int = 1
    trader_stock: int = 0

    def lives(self, strength: int, hero: "Hero | None") -> int:
        """Count a hero's lives at this strength: from their own, if those are given outright."""
        if hero is None or hero.lives is None:
            return self.base_lives + strength * self.lives_per_strength
        return hero.lives + (strength - hero.attributes.strength) * self.lives_per_strength

    def steps(self, speed: int, hero: "Hero | None") -> int:
        """Count a hero's steps at this speed: from their own, if those are given outright."""
        if hero is None or hero.steps is None:
            return self.base_steps + speed * self.steps_per_speed
        return hero.steps + (speed - hero.attributes.speed) * self.steps_per_speed

    def price_of_raising(self, level: int) -> int:
        return (level + 1) * self.price_per_level


class Weapon(Record):
    """The numbers of a gun or a grenade.

    Each band is given by its far end, in cells, and `spread` by the cone's width in degrees.
    No shot reaches the `red` band, which only its ruler has. With 0, the pack's `red_band` is used.

    A gun whose `magazine` is 0 has none, and never reloads.

    Only a grenade has `fragments`: the cells that it hits, as offsets from where it lands.
    """

    accuracy: int
    damage: int
    strength: int
    grey: int
    green: int
    blue: int
    magazine: int
    spread: int = 0
    fragments: tuple[tuple[int, int], ...] = ()
    red: int = 0

    def is_too_heavy_for(self, hero: Attributes) -> bool:
        """Say whether a hero lacks the strength for this weapon (K18)."""
        return hero.strength < self.strength

    def reach(self, band: Band) -> int:
        return {"grey": self.grey, "green": self.green, "blue": self.blue}[band]


class Item(Record):
    """Something that a figure can hold or buy.

    Armour works while held, an implant once installed and ammunition while loaded.

    A supply or a call works when used, and a service when bought.
    """

    id: str
    kind: ItemKind
    grade: Grade
    name: Text
    text: Text
    price: int
    clauses: tuple[Clause, ...]
    weapon: Weapon | None


class Hero(Record):
    """A hero, with the attributes and weapon of the ready-made squad (K4).

    `lives` and `steps`, if given, are theirs with these attributes, in place of the usual sums.
    """

    id: str
    name: Text
    text: Text
    attributes: Attributes
    weapon: str
    lives: int | None = None
    steps: int | None = None

    @property
    def has_own_numbers(self) -> bool:
        return self.lives is not None or self.steps is not None


class Skill(Record):
    id: str
    name: Text
    phase: Phase
    clauses: tuple[Clause, ...]


class HeroClass(Record):
    """A class, whose skills a hero has once their attributes meet its `needs`."""

    id: str
    name: Text
    needs: Attributes
    skills: tuple[str, ...]


class FigureKind(Record):
    """The card of a figure that is not a hero. `worth` is the experience for killing one."""

    id: str
    side: str
    name: Text
    hits: int
    steps: int
    armour: int
    items: tuple[str, ...]
    worth: int


class Side(Record):
    """The squad or a faction.

    `recruits` is the reinforcement table, whose rows are equally likely.
    """

    id: str
    name: Text
    short_name: Text
    leader: str | None
    recruits: tuple[str, ...]


class Seller(Record):
    id: str
    name: Text
    goods: tuple[str, ...]


class DailyEvent(Record):
    number: int
    title: Text
    text: Text
    target: Literal["everyone", "opener"]
    clauses: tuple[Clause, ...]


class Trophy(Record):
    number: int
    title: Text
    clauses: tuple[Clause, ...]


class Task(Record):
    """A task, with its goal and its reward.

    One with no `goal` can only be ticked by hand (K37).
    """

    id: str
    title: Text
    text: Text
    goal: Goal | None
    reward: tuple[Clause, ...]
    is_main: bool
    repeatable: bool
    limit: TimeLimit | None = None


class StoryCard(Record):
    """A card of a storyline.

    It is told once: when all of `when` holds, or when it is chosen from another's `choices` (K38).
    """

    id: str
    title: Text
    text: Text
    when: tuple[Condition, ...]
    clauses: tuple[Clause, ...]
    choices: tuple[str, ...]
    reader: str | None


class Ending(Record):
    """One way for a storyline to end.

    One with no conditions is the last day's. The strongest player has the most hits left.
    The `title` names the countdown to an ending that waits for the clock.
    """

    when: tuple[Condition, ...]
    winner: Literal["squad", "factions", "strongest"]
    text: Text
    title: Text = field(default_factory=Text)


class Storyline(Record):
    """A scenario: who plays, what they start with, and its tasks, cards and endings.

    `figures` are each faction's first ones, beside its leader (K2, K5).

    `headquarters` is the place that stands in for it, or itself (K16).

    `posts` are the entries of those kinds of figure that do not come in with the rest of their
    side. They let a faction fight in several tiers, although no figure can cross a line (K22).
    """

    id: str
    name: Text
    text: Text
    fewest_players: int
    usual_players: int
    most_players: int
    fewest_factions: int
    has_squad: bool
    figures: Mapping[str, tuple[str, ...]]
    recruits: Mapping[str, tuple[str, ...]]
    entries: Mapping[str, tuple[str, ...]]
    weapons: tuple[str, ...]
    tasks: tuple[str, ...]
    cards: Mapping[str, StoryCard]
    events_left_out: tuple[int, ...]
    goods_left_out: tuple[str, ...]
    trader_places: tuple[str, ...]
    headquarters: str
    last_day: int | None
    endings: tuple[Ending, ...]
    posts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def entries_for(self, side: str, figure: str) -> tuple[str, ...]:
        """List the entries by which a figure of this side comes in, given its id or its kind."""
        return self.posts.get(split_figure_id(figure)[0]) or self.entries[side]

    def factions_needed(self, players: int) -> int:
        return max(players - self.has_squad, self.fewest_factions)

    def effects(self) -> list[Effect]:
        return possible(clause for card in self.cards.values() for clause in card.clauses)

    def brings(self, leader: str) -> bool:
        """Say whether a story card brings this leader, who is then not there at the start."""
        return any(isinstance(each, Add) and each.kind == leader for each in self.effects())

    def offers(self, task: str) -> bool:
        return task in self.tasks or OfferTask(task) in self.effects()

    def stand_in(self, place: str) -> str:
        return self.headquarters if place == HEADQUARTERS else place


class Pack(Record):
    """The content of a pack, as the rules take it."""

    name: Text
    numbers: Numbers
    costs: Mapping[Action, int]
    heroes: Mapping[str, Hero]
    classes: Mapping[str, HeroClass]
    skills: Mapping[str, Skill]
    sides: Mapping[str, Side]
    kinds: Mapping[str, FigureKind]
    items: Mapping[str, Item]
    sellers: Mapping[str, Seller]
    places: Mapping[str, Text]
    events: Mapping[int, DailyEvent]
    trophies: Mapping[int, Trophy]
    tasks: Mapping[str, Task]
    storylines: Mapping[str, Storyline]
    map: CityMap | None
    pictures: Pictures
    written_rules: Mapping[str, HouseRule[Effect]]

    @cached_property
    def house_rules(self) -> Mapping[str, HouseRule[Effect]]:
        """The house rules that are switched on."""
        return {key: rule for key, rule in self.written_rules.items() if rule.is_active}

    def sides_in_use(self) -> list[Side]:
        """List the squad, and each faction that has any figures."""
        manned = {SQUAD, *(kind.side for kind in self.kinds.values())}
        return [side for side in self.sides.values() if side.id in manned]

    def side_of(self, figure: str) -> str:
        """Return a figure's side.

        It goes by the id alone, so it holds for the fallen and for those yet to come.
        """
        if joined := figure.partition(JOINED)[2]:
            return joined
        kind = self.kinds.get(split_figure_id(figure)[0])
        return kind.side if kind else SQUAD


@cache
def split_figure_id(figure: str) -> tuple[str, int | None]:
    """Split a figure's id into its kind and its token's number.

    `lookout-2` is a lookout, on its side's second token. Heroes and leaders have no number.
    `lookout-3@squad` is one that has gone over to the squad, and stands on its third token.
    """
    numbered = re.fullmatch(r"(.+)-([0-9]+)", figure.partition(JOINED)[0])
    return (numbered[1], int(numbered[2])) if numbered else (figure, None)


def token_of(figure: str, side: str) -> str:
    """Return the token that stands for a figure on the board.

    Heroes and leaders have tokens of their own. A side's others share its numbered ones.
    """
    number = split_figure_id(figure)[1]
    return figure if number is None else f"{side}-{number}"


def tokens_of(pack: Pack) -> list[str]:
    tokens = list(pack.heroes)
    for side in pack.sides_in_use():
        tokens += [side.leader] if side.leader else []
        tokens += [f"{side.id}-{n}" for n in range(1, pack.numbers.pieces_per_side + 1)]
    return tokens
