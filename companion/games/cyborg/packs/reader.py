"""Reads a pack's files into the content that the rules take."""

from collections.abc import Mapping
from functools import partial
from typing import get_args

from companion.engine.errors import UserError
from companion.engine.packs.files import MANIFEST
from companion.engine.packs.photo_review import review_photo
from companion.engine.packs.pictures import read_pictures
from companion.engine.packs.reading import Reading
from companion.engine.packs.rows import ListRow, read_each
from companion.engine.rules.protocol import OK
from companion.engine.text.language import LANGUAGES, Language
from companion.games.cyborg.packs.house_rules import read_rules
from companion.games.cyborg.packs.roads import read_roads
from companion.games.cyborg.rules.config import FEWEST_PLAYERS
from companion.games.cyborg.rules.content import (
    D6,
    KINDS,
    SECTIONS,
    STORES,
    WEAPONS,
    Card,
    Character,
    Colour,
    Limb,
    Pack,
    Slot,
)
from companion.games.cyborg.text.cards import namesakes
from companion.games.cyborg.text.names import PrintedNames

MOST_COPIES = 20
LARGEST_HAND = 12


def read(reading: Reading) -> Pack:
    characters = read_each(reading.by_id("characters"), _character)
    if not FEWEST_PLAYERS <= len(characters) <= len(D6):
        problem = UserError("characters.csv must list 2 to 6 characters, as a die picks them.")
        reading.of_list("characters", problem)
    slots = read_each(reading.by_id("slots"), _slot)
    if sorted(slot.face for slot in slots.values() if slot.face) != list(D6):
        problem = UserError("slots.csv must list six body slots, one for each face of a die.")
        reading.of_list("slots", problem)
    cards, roads = _deck(reading, characters, slots), read_roads(reading)
    manifest = reading.toml(MANIFEST)
    numbers = manifest.table("numbers")
    return Pack(
        name=manifest.table("pack").text("name"),
        characters=characters,
        slots=slots,
        cards=cards,
        room={store: numbers.number(store, 1, LARGEST_HAND) for store in STORES},
        first_hand=numbers.number("first_hand", 0, LARGEST_HAND),
        roads=roads,
        written_rules=read_rules(reading),
        pictures=read_pictures(reading),
    )


def _character(row: ListRow) -> Character:
    return Character(row.id(), row.text("name"), row.text("text", needed=False))


def _slot(row: ListRow) -> Slot:
    section = row.one_of("section", SECTIONS)
    face = row.number("face", 1, len(D6)) if section == "body" else None
    limb = row.maybe("limb", get_args(Limb)) if face else None
    return Slot(row.id(), section, row.text("name"), face, limb)


def _deck(
    reading: Reading, characters: Mapping[str, Character], slots: Mapping[str, Slot]
) -> dict[str, Card]:
    """Read the deck, and check that every character has a part for every slot.

    A card's second copy has `-2` after its id, which no id of its own can have.
    """

    def copies(row: ListRow) -> list[Card]:
        if row.id() in (*KINDS, *STORES, OK):
            row.fault(UserError("'{id}' already means something else.", id=row.id()))
        kind = row.one_of("kind", KINDS)
        if (said := row.cell("kind")) and not (reading.words.find(said, KINDS) or row.cell("slot")):
            return []  # what else the row needs depends on its kind
        is_part, is_owned = kind == "part", kind in ("part", "police") or row.cell("owner")
        owner = row.one_of("owner", characters) if is_owned else None
        slot = row.one_of("slot", slots) if is_part else None
        colour = row.one_of("colour", get_args(Colour)) if is_part else None
        name, text = row.text("name", needed=False), row.text("text", needed=False)
        count = row.number("copies", 1, 1 if is_part else MOST_COPIES, empty=1)
        ids = [row.id(), *(f"{row.id()}-{number}" for number in range(2, count + 1))]
        return [Card(each, kind, owner, slot, colour, name, text) for each in ids]

    listed = read_each(reading.by_id("deck"), copies).values()
    cards = {card.id: card for each in listed for card in each}
    printed = {(card.owner, card.slot) for card in cards.values()}
    for owner in characters:
        for slot in slots:
            if (owner, slot) not in printed:
                problem = UserError(
                    "deck.csv has no '{slot}' for '{owner}'.", slot=slot, owner=owner
                )
                reading.of_list("deck", problem)
    return cards


def review(reading: Reading, pack: Pack) -> None:
    """Review the photograph, and warn of namesakes and of a location with no card to play at it."""
    review_photo(reading)
    _note_namesakes(reading, pack)
    kinds = {card.kind for card in pack.cards.values()}
    for location, wanted in (("armoury", WEAPONS), ("lair", ("police",))):
        if not kinds.intersection(wanted):
            problem = UserError("deck.csv has no card to play at '{name}'.", name=location)
            reading.of_list("deck", problem, is_fault=False)


def row_name(pack: Pack, name: str, key: str, t: Language) -> str:
    """Name a card of the deck as the game does."""
    return PrintedNames(pack, t).plain_card(key) if name == "deck" and key in pack.cards else ""


def _note_namesakes(reading: Reading, pack: Pack) -> None:
    """Warn of different cards that share a name in any language, once for each group."""
    shared: dict[str, str] = {}
    for language in LANGUAGES:
        names = PrintedNames(pack, Language(language))
        for group in namesakes(names, name_of := partial(_name_in_the_list, names)):
            ids = ", ".join(copies[0].id for copies in group)
            shared.setdefault(ids, name_of(group[0][0].id))
    for ids, name in shared.items():
        problem = UserError("Different cards share the name '{name}': {ids}.", name=name, ids=ids)
        reading.of_list("deck", problem, is_fault=False)


def _name_in_the_list(names: PrintedNames, card: str) -> str:
    """Give the name that the pack wrote for a card, or else the one that the app makes for it."""
    return names.t.of(names.pack.cards[card].name) or names.plain_card(card)
