"""Sheets that a designer wrote without reading the reference."""

import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from companion.engine import games
from companion.workshop.packs import operations
from companion.workshop.packs.importing import differences_between
from tests.engine.packs.test_spreadsheets import CLEAN, SQUAD, as_xlsx
from tests.games.squad.fixtures import PACK_FILES

GUNS = """Weapon;Type;Damage;Accuracy, %;Range;;;Rounds;Cost (points)
;;;;Grey;Green;Blue;;
Light arms
Mk 2 "Wren";pistol;1;65%;3;5;—;6;1 200
Cleaver;blade;2;90;1;-;-;-;2
"""
GANG = """Gang,Fighter,HP,Move,Carries,Die
Moths,Flit,1,5,Zip gun,1-4
,Dust,3,3,Дробовик,5–6
"""


def imported(name, saved, files=PACK_FILES, **flags):
    data = saved.encode() if isinstance(saved, str) else saved
    change = operations.imported(SQUAD, files, name, "mine", data, **flags)
    assert [str(fault.as_error()) for fault in change.faults] == []
    return change


def said(change):
    return " ".join(str(note.as_error()) for note in change.notes)


def rewritten(book, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(book)) as source,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return saved.getvalue()


def test_weapons_are_read_as_people_write_them_and_merge_with_the_rest():
    change = imported("items", GUNS, merge=True)
    items = SQUAD.load(PACK_FILES | change.files).items
    wren = items["mk2-wren"]
    assert (wren.price, wren.weapon.accuracy, wren.weapon.blue) == (1200, 65, 5)
    assert list(items) == [*SQUAD.load(PACK_FILES).items, "mk2-wren", "cleaver"]
    assert change.differences["items"] == (['Mk 2 "Wren"', "Cleaver"], [], [])
    assert "'Light arms' is taken for a heading" in said(change)


def test_a_merge_changes_only_the_cells_that_the_sheet_has():
    change = imported("items", "Название;Цена\nДробовик;9", merge=True)
    gun = SQUAD.load(PACK_FILES | change.files).items["shotgun"]
    assert (gun.price, gun.name.en, gun.weapon.damage) == (9, "Shotgun", 3)
    assert change.differences["items"] == ([], ["Shotgun"], [])


@pytest.mark.parametrize("merge", [False, True])
def test_a_built_in_picture_does_not_go_with_its_cards_number(merge):
    files = games.find_pack("squad")
    change = imported(
        "events", "Number,Title,Text\n1,Curfew,Home.\n2,Mist,Grey.", files, merge=merge
    )
    shown = SQUAD.load(files | change.files).pictures.files
    assert [("events", number) in shown for number in "12"] == [True, False]


def test_a_new_card_that_takes_an_old_ones_number_in_a_merge_keeps_nothing_of_it():
    old = SQUAD.load(PACK_FILES).events
    sheet = f"№;Название;Текст\n2;Туман;Ничего не видно.\n3;Мгла;{old[3].text.say('ru')}"
    change = imported("events", sheet, merge=True)
    new = SQUAD.load(PACK_FILES | change.files).events
    assert all(old[number].clauses for number in (2, 3))
    assert (new[2].title.say("en"), new[2].text.say("en")) == ("Туман", "Ничего не видно.")
    assert not new[2].clauses
    assert (new[3].title.say("ru"), new[3].clauses) == ("Мгла", old[3].clauses), "only renamed"
    rows = differences_between(SQUAD, PACK_FILES, change.files, "ru")["events"]
    assert rows == (["Туман"], ["Мгла"], [old[2].title.say("ru")])


def test_a_new_side_is_made_and_its_fighters_keep_their_weapons():
    pack = SQUAD.load(PACK_FILES | imported("figures", GANG, merge=True).files)
    assert pack.sides["moths"].recruits == ("flit",) * 4 + ("dust",) * 2
    assert (pack.kinds["dust"].side, pack.kinds["dust"].items) == ("moths", ("shotgun",))


def test_a_fighter_may_come_before_its_weapon():
    sheet = "Side,Name,Hits,Steps,Weapon\nMoths,Flit,1,5,Cleaver"
    change = imported("figures", sheet, merge=True)
    files = PACK_FILES | change.files
    assert ["cleaver" in str(fault.problem) for fault in change.to_mend] == [True]
    files |= imported("items", GUNS, files, merge=True).files
    assert SQUAD.load(files).kinds["flit"].items == ("cleaver",)


def test_cards_get_numbers_and_copies_and_keep_their_text():
    sheet = "Card,Blurb,Qty,Drawn\nHail,Ice falls on us.,2,TRUE\nCalm,All is still.,,\n,,,FALSE"
    cards = SQUAD.load(PACK_FILES | imported("events", sheet).files).events
    assert {n: card.title.en for n, card in cards.items()} == {1: "Hail", 2: "Calm", 3: "Hail"}
    assert cards[3].text.en == "Ice falls on us."


def test_two_columns_that_could_be_the_text_are_refused():
    sheet = b"Card,Who,Front,Back\nHail,all,Ice falls.,Run home."
    (fault,) = operations.imported(SQUAD, PACK_FILES, "events", "mine", sheet).faults
    assert "which column is the text: Front, Back?" in str(fault.problem)


def test_hidden_rows_struck_rows_and_a_second_sheet_are_mentioned():
    book = load_workbook(io.BytesIO(as_xlsx(events=CLEAN, Newer=CLEAN, Cover=[["Ours"]])))
    book.active.row_dimensions[2].hidden = True
    book.active["B4"].font = Font(strike=True)
    book.save(saved := io.BytesIO())
    told = said(imported("events", saved.getvalue()))
    assert "row 2: this row is hidden" in told
    assert "row 4: this row has struck-out" in told
    assert told.endswith("were left: Newer.")


def test_a_strict_workbook_with_a_formula_that_gives_no_text_opens():
    book = as_xlsx(A=[CLEAN[0], [1, "Hail", '=""', "opener"]])
    book = rewritten(book, b'<c r="C2"', b'<c r="C2" t="str"')
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    book = rewritten(book, usual, b"purl.oclc.org/ooxml/spreadsheetml/main")
    assert imported("events", book).sheets["events"].table()[1][:3] == [1, "Hail", ""]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["squad", "cyborg"])
def test_a_russian_export_reads_back_the_same(game):
    it, files = games.game_named(game).packs, games.find_pack(game)
    data = operations.exported(it, files, "all", Path("a.xlsx"), "ru")
    for sheet in load_workbook(io.BytesIO(data)):
        assert not any(text.isascii() for text in (sheet.title, *next(sheet.values)))
    change = operations.imported(it, files, "all", "a.xlsx", data)
    assert (change.faults, change.to_mend, change.notes) == ([], [], [])
    assert it.load(files | change.files) == it.load(files)
