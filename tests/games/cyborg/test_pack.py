import re

import pytest

from companion.engine.errors import UserError
from companion.engine.packs.reading import Reading
from companion.engine.rules.record import Text
from companion.engine.text.language import LANGUAGES, Language
from companion.games.cyborg.packs import FORMAT, read_pack
from companion.games.cyborg.rules.commands import Roll
from companion.games.cyborg.rules.content import BASE, KINDS, LOCATIONS, STARTS
from companion.games.cyborg.rules.roads import rings
from companion.games.cyborg.text.cards import namesakes
from companion.games.cyborg.text.names import PrintedNames
from tests.games.cyborg.fixtures import PACK_FILES, built_in_pack, midgame
from tests.games.squad.packs.test_reader import texts


def test_any_two_characters_bring_every_kind_of_card_and_each_is_as_strong():
    pack = built_in_pack()
    cards = pack.cards.values()
    assert {card.kind for card in cards if not card.owner} == set(KINDS) - {"part", "police"}
    for owner in pack.characters:
        own = [card for card in cards if card.owner == owner]
        assert [card.kind for card in own].count("police") == 1
        assert [card.colour for card in own].count("green") == 5


def test_every_text_is_in_both_languages():
    for text in set(texts(built_in_pack())) - {Text()}:
        assert re.search("[a-z]", text.en), text
        assert re.search("[а-я]", text.ru), text


def test_c1_no_location_is_further_from_the_zone_than_base():
    roads = built_in_pack().roads
    *_, furthest = rings(roads, STARTS[2])
    assert roads.links[BASE][0] in furthest


@pytest.mark.parametrize("start", STARTS)
def test_one_car_part_and_a_six_light_neither_the_scrapyard_nor_most_cells(start):
    pack = built_in_pack()
    table = midgame(2, pack=pack).give(2, at="road-44").give(1, "anvil-engine", at=start)
    table.do(Roll(6))
    reach = table.rules.view(table.state, 1).reach
    assert set(LOCATIONS) - set(reach.locations) == {"scrapyard"}
    assert len(reach.cells) <= sum(map(pack.roads.is_cell, pack.roads.links)) / 2


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("deck.csv", "anvil-head,part,anvil", "anvil-head,part,anvyl", "row 2: no owner 'anvyl'"),
        ("deck.csv", "part,anvil,head", "part,anvil,torso", "no 'head' for 'anvil'"),
        ("deck.csv", "spare-laser,", "laser,", "'laser' already means"),
        ("slots.csv", "head,body,1", "head,body,2", "one for each face"),
        ("map.toml", " lair", "", "no road leads to 'lair'"),
        ("map.toml", " lair", " lair den", "'den' is not a spot"),
        ("board.layout.json", '"spots"', '"dots"', "size and its spots"),
    ],
)
def test_a_fault_is_named(file, old, new, fault):
    spoilt = PACK_FILES[file].decode().replace(old, new).encode()
    with pytest.raises(UserError, match=fault):
        read_pack({**PACK_FILES, file: spoilt})


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_different_cards_share_a_name_on_paper_or_on_screen(language):
    names = PrintedNames(built_in_pack(), Language(language))
    assert [*namesakes(names, names.title), *namesakes(names, names.plain_card)] == []


@pytest.mark.parametrize(
    ("rows", "language", "on_screen"),
    [
        ("a,mine,,,,,Boom,Бум\nb,laser,,,,,boom,Вжух", "en", ["Boom · Mine", "boom · Laser"]),
        ("a,mine,,,,,Boom,Бум\nb,laser,,,,,Zap,Бум", "ru", ["Бум · Мина", "Бум · Лазер"]),
        (
            "a,part,anvil,head,red,,Cap,Кепка\nb,part,anvil,head,green,,Cap,Кепка",
            "en",
            ["Head (Anvil) · 2", "Head (Anvil) · 3"],
        ),
    ],
)
def test_namesakes_are_noted_and_told_apart(rows, language, on_screen):
    files = {**PACK_FILES, "deck.csv": PACK_FILES["deck.csv"] + rows.encode()}
    reading = Reading(FORMAT, files)
    reading.review()
    (note,) = reading.told()
    assert not note.is_fault
    assert str(note.problem).endswith(": a, b.")
    names = PrintedNames(read_pack(files), Language(language))
    assert [names.card("a"), names.card("b")] == on_screen


def test_c28_a_pack_needs_no_map():
    assert read_pack({k: v for k, v in PACK_FILES.items() if k != "map.toml"}).roads is None
