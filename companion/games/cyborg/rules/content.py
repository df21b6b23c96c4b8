"""What a pack gives the rules: characters, slots, the deck and the roads (C2)."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, get_args

from companion.engine.rules.house_rules import HouseRule, Term
from companion.engine.rules.pictures import Pictures
from companion.engine.rules.record import Record, Text

Section = Literal["body", "car", "pet"]
Limb = Literal["arm", "leg"]
Colour = Literal["green", "red"]
Store = Literal["backpack", "trunk"]
Location = Literal["laboratory", "arena", "autodrome", "scrapyard", "armoury", "lair"]
Weapon = Literal["laser", "mine", "turret"]
Combat = Literal["handcuffs", "shackles", "virus", "cancel"]
Teleport = Literal["teleport", "teleport-arena", "teleport-autodrome"]
Kind = Literal["part", "repair", "police", Weapon, Combat, Teleport]

SECTIONS: tuple[Section, ...] = get_args(Section)
STORES: tuple[Store, ...] = get_args(Store)
LOCATIONS: tuple[Location, ...] = get_args(Location)
WEAPONS: tuple[Weapon, ...] = get_args(Weapon)
COMBAT: tuple[Combat, ...] = get_args(Combat)
TELEPORTS: tuple[Teleport, ...] = get_args(Teleport)
KINDS: tuple[Kind, ...] = get_args(Kind)

D6 = (1, 2, 3, 4, 5, 6)
BASE, ZONE = "base", "zone"
STARTS = tuple(f"start-{face}" for face in D6)


class Character(Record):
    id: str
    name: Text
    text: Text


class Slot(Record):
    """A place on the body, car or pet where one part is installed.

    A body slot has the `face` of the die that picks it in a fight (C16).
    """

    id: str
    section: Section
    name: Text
    face: int | None
    limb: Limb | None


class Card(Record):
    """One card of the deck.

    Only a part has a `slot` and a `colour`. A card with no `owner` is in every game's deck.
    """

    id: str
    kind: Kind
    owner: str | None
    slot: str | None
    colour: Colour | None
    name: Text
    text: Text


class Roads(Record):
    """The road map.

    `links` joins every spot to its neighbours. The rest is for drawing, in millimetres.
    """

    links: Mapping[str, tuple[str, ...]]
    centres: Mapping[str, tuple[float, float]]
    size: tuple[float, float]

    def is_cell(self, spot: str) -> bool:
        """Say whether a spot is a cell of road, where a pawn can stay."""
        return spot in self.links and spot not in (*LOCATIONS, BASE, ZONE)


class Pack(Record):
    """The content of a pack, as the rules take it.

    `characters` are in the order of their numbers (C4). `room` is each store's (C7).
    """

    name: Text
    characters: Mapping[str, Character]
    slots: Mapping[str, Slot]
    cards: Mapping[str, Card]
    room: Mapping[Store, int]
    first_hand: int
    roads: Roads | None
    pictures: Pictures
    written_rules: Mapping[str, HouseRule[Term]]

    @cached_property
    def house_rules(self) -> Mapping[str, HouseRule[Term]]:
        """The house rules that are switched on."""
        return {key: rule for key, rule in self.written_rules.items() if rule.is_active}
