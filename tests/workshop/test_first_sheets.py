"""A prototype's first sheets, imported into a blank pack."""

import subprocess
import sys

import pytest

from companion.engine import games
from companion.engine.packs.files import BOARD_LAYOUT
from companion.engine.packs.storage import read_pack_files, write_new_folder
from companion.workshop.packs import operations
from tests.workshop.printing.printed import text_of

CHARACTERS = "Name,Ability\nRustjaw,Bites\nNeon Nun,Prays\nBig Socket,Hums\n"
DOUBTFUL = "Faction,Unit,HP,Move,Kit bag\nWreckers,Lookout,3,5,Sling\n"


def change_of(files, name, sheet):
    return operations.imported(games.game_of(files).packs, files, name, "mine.csv", sheet.encode())


def with_sheet(files, name, sheet):
    change = change_of(files, name, sheet)
    assert (change.faults, change.to_mend) == ([], [])
    return {**files, **change.files}


def content(files):
    return games.game_of(files).packs.load(files)


def run(*words):
    command = [sys.executable, "-m", "companion", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_characters_may_come_before_their_deck():
    files = with_sheet(games.blank_pack("cyborg"), "characters", CHARACTERS)
    owners = [card.owner for card in content(files).cards.values() if card.owner]
    assert sorted(owners) == sorted(["rustjaw", "neon-nun", "big-socket"] * 9)

    deck = "Name,Type,Character,Slot\nIron grin,Part,Rustjaw,Head\nZap,Laser,,\n"
    cards = content(with_sheet(files, "deck", deck)).cards
    assert (cards["iron-grin"].owner, cards["iron-grin"].slot) == ("rustjaw", "head")
    assert len(cards) == 3 * 8 + 1


def test_a_named_card_outlives_its_character():
    files = with_sheet(games.blank_pack("cyborg"), "characters", CHARACTERS)
    files = with_sheet(files, "deck", "Name,Type,Character,Slot\nIron grin,Part,Rustjaw,Head\n")
    change = change_of(files, "characters", CHARACTERS.replace("Rustjaw,Bites\n", ""))
    assert b"Iron grin" in change.files["deck.csv"]
    assert [each.file for each in change.to_mend] == ["deck.csv"]


def test_a_card_of_an_unknown_kind_has_that_one_fault():
    change = change_of(games.blank_pack("cyborg"), "deck", "Name,Type,Copies\nZap,Action,4\n")
    assert ["'Action'" in str(each.problem) for each in change.faults] == [True]


def test_weapons_with_no_column_for_accuracy_always_hit():
    change = change_of(games.blank_pack("squad"), "items", "Weapon,Dmg,Range,Cost\nSling,1,4,50\n")
    assert [row.cell("accuracy") for row in change.sheets["items"].rows] == ["100"]
    assert any("'100' for: Sling" in str(note.problem) for note in change.notes)


def test_an_unknown_column_of_percentages_is_the_accuracy():
    sheet = "Weapon,Dmg,Range,Cost,Aim\nSling,1,4,50,70%\n"
    (row,) = change_of(games.blank_pack("squad"), "items", sheet).sheets["items"].rows
    assert row.cell("accuracy") == "70"


def test_a_merge_replaces_all_the_bands_of_a_range():
    sheet = "Weapon,Dmg,Range,Cost\nSling,1,{},50\n"
    files = with_sheet(games.blank_pack("squad"), "items", sheet.format("2/4/6/8"))
    it, newer = games.game_of(files).packs, sheet.format("5/7/9").encode()
    change = operations.imported(it, files, "items", "mine.csv", newer, merge=True)
    (row,) = change.sheets["items"].rows
    assert [row.cell(band) for band in ("grey", "green", "blue", "red")] == ["5", "7", "9", ""]


def test_an_import_tells_of_the_layout_faults_that_a_check_finds():
    files = {**games.blank_pack("squad"), BOARD_LAYOUT.replace("board", "dial"): b"{}"}
    change = change_of(files, "events", "Card,Text\nFog,Nobody sees.\n")
    found = operations.check(games.game_of(files).packs, {**files, **change.files})
    faults = [(it.file, str(it.problem)) for it in found if it.is_fault]
    assert [(it.file, str(it.problem)) for it in change.to_mend] == faults != []


@pytest.mark.slow
def test_the_command_holds_a_sheet_whose_weapons_may_be_lost(tmp_path):
    write_new_folder(pack := tmp_path / "pack", games.blank_pack("squad"))
    (sheet := tmp_path / "gangs.csv").write_text(DOUBTFUL)
    held = run("pack", "import", pack, "figures", sheet)
    assert held.returncode
    assert "'Kit bag'" in held.stderr
    assert b"Lookout" not in read_pack_files(pack)["figures.csv"]
    assert run("pack", "import", pack, "figures", sheet, "--as-is").returncode == 0
    assert b"Lookout" in read_pack_files(pack)["figures.csv"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("headings", "cells", "last"),
    [("Range", "2/4/6/17", 17), ("Short,Medium,Long,Red range", "2,4,6,7", 7)],
)
def test_a_ruler_ends_where_its_weapons_red_band_does(headings, cells, last, tmp_path):
    sheet = f"Weapon,Dmg,Acc,Cost,{headings}\nHarpoon,2,60%,50,{cells}\n"
    write_new_folder(tmp_path / "pack", with_sheet(games.blank_pack("squad"), "items", sheet))
    assert run("print", tmp_path / "pack", "--out", tmp_path / "kit").returncode == 0
    pages = [page for it in (tmp_path / "kit").glob("*.pdf") for page in text_of(it).split("\f")]
    (ruler,) = (page for page in pages if "Measure from the middle" in page)
    assert {*range(1, last + 2)} & {int(it) for it in ruler.split() if it.isdigit()} == {
        *range(1, last + 1)
    }
