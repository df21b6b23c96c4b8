"""What a pack gives the rules: every card, figure, price and place."""

import re
from collections.abc import Mapping
from typing import Literal

from companion.rules.record import Record, Text
from companion.rules.squad.effects import Clause

SQUAD = "squad"
HEADQUARTERS = "headquarters"
TRADER = "trader"

Grade = Literal["grey", "green", "blue", "red"]
ItemKind = Literal["weapon", "armour", "implant", "supply", "service"]


class Attributes(Record):
    strength: int
    speed: int
    intellect: int

    def of(self, attribute: str) -> int:
        value: int = getattr(self, attribute)
        return value


class Numbers(Record):
    """The amounts that the rules leave to the pack (K4, K17, K18)."""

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
    pieces_per_side: int


class Weapon(Record):
    accuracy: int
    damage: int
    strength: int


class Item(Record):
    """Armour and implants work while held, a supply when used, a service when bought."""

    id: str
    kind: ItemKind
    grade: Grade
    name: Text
    text: Text
    price: int
    clauses: tuple[Clause, ...]
    weapon: Weapon | None


class Hero(Record):
    """A hero, with the attributes and weapon of the ready-made squad (K4)."""

    id: str
    name: Text
    text: Text
    attributes: Attributes
    weapon: str


class Skill(Record):
    id: str
    name: Text
    clauses: tuple[Clause, ...]


class HeroClass(Record):
    id: str
    name: Text
    needs: Attributes
    skills: tuple[str, ...]


class FigureKind(Record):
    id: str
    side: str
    name: Text
    hits: int
    steps: int
    armour: int
    weapon: str
    worth: int


class Side(Record):
    """`recruits` is the reinforcement table, a row for each face of a d6."""

    id: str
    name: Text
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


class Task(Record):
    id: str
    title: Text
    text: Text
    reward: tuple[Clause, ...]
    repeatable: bool


class Storyline(Record):
    """`figures` are each faction's first ones, beside its leader (K2, K5)."""

    id: str
    name: Text
    text: Text
    fewest_players: int
    most_players: int
    figures: Mapping[str, tuple[str, ...]]
    weapons: tuple[str, ...]
    tasks: tuple[str, ...]
    events_left_out: tuple[int, ...]
    headquarters: Text  # empty, unless another place stands in for it (K16)


class Pack(Record):
    name: Text
    numbers: Numbers
    heroes: Mapping[str, Hero]
    classes: Mapping[str, HeroClass]
    skills: Mapping[str, Skill]
    sides: Mapping[str, Side]
    kinds: Mapping[str, FigureKind]
    items: Mapping[str, Item]
    sellers: Mapping[str, Seller]
    trader_places: Mapping[str, Text]
    events: Mapping[int, DailyEvent]
    tasks: Mapping[str, Task]
    storylines: Mapping[str, Storyline]


def split_figure_id(figure: str) -> tuple[str, int | None]:
    """`lookout-2` is the second lookout. Heroes and leaders have no number."""
    numbered = re.fullmatch(r"(.+)-([0-9]+)", figure)
    return (numbered[1], int(numbered[2])) if numbered else (figure, None)
