import csv
import io
import re
from dataclasses import fields, is_dataclass

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.rules.record import Text
from companion.games.squad.packs import read_pack
from tests.games.squad.fixtures import PACK_FILES, Tabletop, built_in_pack

EVENTS = PACK_FILES["events.csv"].decode()


def texts(thing):
    if isinstance(thing, Text):
        yield thing
    elif is_dataclass(thing):
        for slot in fields(thing):
            yield from texts(getattr(thing, slot.name))
    elif isinstance(thing, dict | tuple):
        for each in thing.values() if isinstance(thing, dict) else thing:
            yield from texts(each)


def test_the_built_in_pack_has_36_different_cards():
    cards = built_in_pack().events
    assert list(cards) == list(range(1, 37))
    for part in ("title", "text", "clauses"):
        assert len({getattr(card, part) for card in cards.values()}) == 36


def test_every_built_in_text_is_in_both_languages():
    for text in texts(built_in_pack()):
        if text != Text():
            assert re.search("[a-z]", text.en), text
            assert re.search("[а-я]", text.ru), text


def resaved(delimiter=",", ending="\n", encoding="utf-8", change=lambda rows: rows):
    text = io.StringIO()
    rows = change(list(csv.reader(io.StringIO(EVENTS))))
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(resaved(ending="\r\n", encoding="utf-8-sig"), id="Excel UTF-8"),
        pytest.param(resaved(";", "\r\n", "cp1251"), id="Russian Excel"),
        pytest.param(resaved("\t", "\r\n", "utf-16"), id="Unicode text"),
        pytest.param(resaved(change=lambda r: [["Our cards"], [], *r, [""] * 7]), id="title"),
        pytest.param(resaved(change=lambda r: [row[::-1] for row in r]), id="columns reversed"),
        pytest.param(resaved(change=lambda r: [r[0], *r[:0:-1]]), id="rows reversed"),
        pytest.param(
            resaved(change=lambda r: [[f" {c.upper()} " for c in r[0]], *r[1:]]), id="untidy header"
        ),
    ],
)
def test_a_list_as_people_save_it_reads_like_a_clean_one(saved):
    assert read_pack({**PACK_FILES, "events.csv": saved}) == built_in_pack()


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (
            "events.csv",
            "close shops for 6h",
            "close shop",
            "events.csv, row 2: cannot read 'close shop'",
        ),
        ("events.csv", "2,everyone", "1,everyone", "row 3: '1' is listed twice"),
        ("events.csv", "2,everyone", "2,nobody", "'nobody' is not one of: everyone, opener"),
        ("events.csv", "clock +3", "clock +24", "less than a day"),
        ("events.csv", "clock +3", "heal self", "'self' means nothing here"),
        ("events.csv", "clock +3", "steps all +1", "say how long"),
        ("events.csv", "clock +3", "if squad: trader", "card for the opener"),
        ("events.csv", "clock +3", "clock, +3", "row 5: a cell has no column"),
        ("events.csv", "number,", "position,", "no header row with a 'number' column"),
        ("items.csv", "armour self +1", "heal self 1", "can only change their wearer"),
        ("items.csv", "grey,1,", "grey,cheap,", "'price' must be a whole number"),
        (
            "heroes.csv",
            "shotgun",
            "shotgn",
            "heroes.csv, row 3: no weapon 'shotgn'; did you mean 'shotgun'",
        ),
        ("sellers.csv", "combat-stim", "medkit", "'medkit' is not one of"),
        ("sellers.csv", "trader,", "dealer,", "must list 'trader'"),
        ("places.csv", "docks,", "pier-9,", "'pier-9' is no id"),
        ("storylines.csv", "shotgun", "whisper", "row 2: 'whisper' is not one of"),
        ("pack.toml", "attribute_budget = 7", "attribute_budget = 70", "cannot be shared"),
        ("pack.toml", "reload = 1", "reload = 7", "from 1 to 6, not '7'"),
        ("items.csv", ".x./xxx/.x.", "xx/xx", "rows round a middle cell"),
        ("trophies.csv", "give self whisper", "give self sunlance", "'sunlance' is red"),
        ("items.csv", ",,Carbine,", ",accuracy self +30,Carbine,", "a weapon has no effect"),
        ("items.csv", "accuracy self +15", "steps self +1", "only accuracy and damage"),
        ("tasks.csv", "reach casino", "reach casnio", "did you mean 'casino'"),
        ("tasks.csv", "kill 4", "reach docks", "repeat for ever"),
        ("tasks.csv", "kill 4", "kill 4; kill 5", "one goal"),
        ("tasks.csv", "until 06:00", "until 06:30", "whole hour"),
        ("tasks.csv", "reach casino", "reach", "write it like 'reach docks'"),
        ("story.csv", "day 1 14:00", "kill 3", "are for tasks"),
        ("story.csv", "task his-locker,", "task his-locker,the-noodle-seller", "lead back"),
        ("endings.csv", "deserter,,", "deserter,day 9,", "needs one ending with no 'when'"),
        ("map.toml", " 2 | . . .", " 2 | . .", "row 2 of 'ground' has 23 cells, and row 1 has 24"),
        ("map.toml", " 2 | . . .", " 2 | . x .", "'x' at B2 is not one of"),
        ("map.toml", '"F10 T7"', '"F10 A1"', "'F10 A1' crosses a tier line"),
        ("map.toml", '"F10 T7"', '"F10"', "two ends of its own"),
        ("map.toml", '"F1 G1"', '"E1"', "E1 is not a street cell"),
        ("map.toml", "clinic =", "clinik =", "did you mean 'clinic'"),
        ("map.toml", 'under = "l"', 'under = "m"', "'m' is not one of"),
        ("pack.toml", "[numbers]", "[numbers", "not valid TOML"),
    ],
)
def test_a_fault_names_its_file_its_row_and_its_cause(file, old, new, cause):
    broken = PACK_FILES[file].decode().replace(old, new, 1).encode()
    with pytest.raises(UserError, match=cause):
        read_pack({**PACK_FILES, file: broken})


def test_a_map_may_be_typed_without_spaces_and_with_a_russian_keyboards_cells():
    typed = PACK_FILES["map.toml"].decode().replace(" .", ".").replace('"A14 B14', '"а14, В14')
    saved = typed.replace("\n", "\r\n").encode("cp1251")
    assert read_pack({**PACK_FILES, "map.toml": saved}) == built_in_pack()


def test_a_pack_with_no_map_is_played_without_one():
    pack = read_pack({name: data for name, data in PACK_FILES.items() if name != "map.toml"})
    assert Tabletop(pack=pack, with_map=True).cell("katie") is None


def test_a_card_in_one_language_and_with_no_effect_is_shown_as_it_is():
    own = "number,title,text,target\n1,Туман,Ничего не видно.,everyone\n"
    card = read_pack({**PACK_FILES, "events.csv": own.encode()}).events[1]
    assert (card.title.say("en"), card.clauses) == ("Туман", ())


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(UserError, match="over 5000 rows"):
        read_pack({**PACK_FILES, "places.csv": b"id,name\n" + b"a,b\n" * 6000})


def test_a_pack_of_a_later_format_or_another_game_is_refused():
    with pytest.raises(UserError, match="newer Tableside"):
        games.game_of({"pack.toml": b'format = 2\ngame = "squad"'})
    with pytest.raises(UserError, match="no game 'chess'"):
        games.game_of({"pack.toml": b'format = 1\ngame = "chess"'})
