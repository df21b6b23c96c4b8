"""The colours and icons of Cyborg War, which are the same on screen and on paper."""

import re
from collections.abc import Mapping

from companion.engine.rules.pictures import Emblem
from companion.games.cyborg.rules.content import BASE, STARTS, ZONE, Pack
from companion.media.theme import Colour, Palette

SOOT = Colour.of("#17100d")
EARTH = Colour.of("#2c1912")
RUST = Colour.of("#74381d")
SAND = Colour.of("#b98248")
BONE = Colour.of("#f4e6c8")
ASPHALT = Colour.of("#232226")
CONCRETE = Colour.of("#45434a")
HAZARD = Colour.of("#f5b82e")
REACTOR = Colour.of("#4fe3cf")

PALETTE = Palette(
    ground=SOOT,
    panel=SOOT.mixed(EARTH, 0.6),
    raised=EARTH.mixed(RUST, 0.2),
    edge=RUST,
    muted=SAND.mixed(BONE, 0.5),
    accent=HAZARD,
)

PART_COLOURS: Mapping[str, Colour] = {"green": Colour.of("#5fdc84"), "red": Colour.of("#ff6b61")}
PART_SHAPES: Mapping[str, str] = {"green": "triangle", "red": "circle"}
"""For those who cannot tell green from red, and for printers with only black."""

SECTION_ICONS: Mapping[str, str] = {
    "body": "human",
    "car": "car_pickup",
    "pet": "dog_side",
    "backpack": "bag_personal",
    "trunk": "package_variant_closed",
}

# Neither green nor red, which belong to the parts.
_CHARACTERS = tuple(
    map(Colour.of, ("#ff9d4d", "#ffe45c", "#ff8ad8", "#7fd8ff", "#bb9cff", "#b4bcc8"))
)
_KINDS = {
    "part": "cog",
    "repair": "wrench",
    "police": "police_badge",
    "laser": "laser_pointer",
    "mine": "mine",
    "turret": "target",
    "handcuffs": "handcuffs",
    "shackles": "link_lock",
    "virus": "virus",
    "cancel": "cancel",
    "teleport": "creation",
    "teleport-arena": "sword_cross",
    "teleport-autodrome": "flag_checkered",
}
_PLACES = {
    "laboratory": ("flask", Colour.of("#9be564")),
    "arena": ("sword_cross", Colour.of("#ff7059")),
    "autodrome": ("flag_checkered", Colour.of("#ffd23f")),
    "scrapyard": ("recycle", Colour.of("#ffa05c")),
    "armoury": ("ammunition", Colour.of("#7fb8ff")),
    "lair": ("police_badge", Colour.of("#cf9bff")),
    BASE: ("home_variant", BONE),
    ZONE: ("radioactive", REACTOR),
    **{start: (f"dice_{face}", REACTOR) for face, start in enumerate(STARTS, 1)},
}
_ROAD = "road_variant", SAND


def colour_of(pack: Pack, character: str) -> Colour:
    return _CHARACTERS[list(pack.characters).index(character) % len(_CHARACTERS)]


def icon_of_character(pack: Pack, character: str) -> Emblem:
    return pack.pictures.emblem("characters", character, "robot")


def icon_of_slot(pack: Pack, slot: str) -> Emblem:
    return pack.pictures.emblem("slots", slot, _KINDS["part"])


def icon_of_card(pack: Pack, card: str) -> Emblem:
    """Give a card's own picture, which its copies share, or else its slot's or its kind's."""
    it = pack.cards[card]
    usual = icon_of_slot(pack, it.slot) if it.slot else icon_of_kind(it.kind)
    return pack.pictures.emblem("deck", re.sub(r"-\d+$", "", card), usual)


def icon_of_kind(kind: str) -> str:
    return _KINDS[kind]


def look_of_card(pack: Pack, card: str, plain: Colour) -> tuple[Emblem, Colour]:
    """Give an icon for what a card is, and the colour of its printed owner if it has one."""
    it = pack.cards[card]
    return icon_of_card(pack, card), colour_of(pack, it.owner) if it.owner else plain


def icon_of_place(place: str) -> str:
    return _PLACES.get(place, _ROAD)[0]


def colour_of_place(place: str) -> Colour:
    return _PLACES.get(place, _ROAD)[1]
