"""A designer's evening: from a blank pack and their own sheets to a printed kit and a midnight."""

import pytest

from tests.workshop.printing.printed import text_of

SHEETS = {
    "Characters": """\
Hero;Lives;Steps;Strength;Speed;Intellect
Wren;6;4;2;3;3
Oakum;8;3;4;1;1
Pilot;5;5;1;4;2
""",
    "Weapons": """\
Tide War, draft 3

Weapon;Type;Colour;Damage;Accuracy, %;Range (grey);Range (green);Range (blue);Clip;Price;Special
Flare gun;pistol;grey;1;65%;4;5;7;6;3;
Boat hook;melee;grey;2;90%;1;;;—;2;never reloads
Harpoon;rifle;blue;4;80%;7;9;12;1;15;pins its target to the deck
""",
    "Factions": """\
Faction;Fighter;HP;Move;Weapon;XP;Roll
Wreckers;Lookout;1;5;Flare gun;1;1-4
;Breaker;3;3;Boat hook;3;5-6
Excise;Tidewaiter;2;4;Flare gun;2;1-5
;Collector;4;3;Harpoon;5;6
""",
    "Events": """\
No;Card;Card text;Who;Copies
1;Spring tide;The low streets flood.;everyone;2
2;Sea fret;Nobody sees past the quay.;everyone;1
3;Lucky net;You haul in something heavy.;player;1
""",
    "Loot": """\
Roll;Trophy;Notes
1;Flare gun;
2;Harpoon;rare
3;Old boot;
""",
    "Trader": """\
Goods;Colour;Price
Harpoon;blue;12
""",
    "Quests": """\
Quest;Objective;Reward
Clear the quay;Kill 2 Wreckers;4 points
Salvage;Open 3 chests;2 points
""",
}


@pytest.mark.slow
def test_seven_sheets_become_a_printed_kit_and_a_played_midnight(tablet):
    (theirs := tablet.folder / "Tide War").mkdir()
    for name, sheet in SHEETS.items():
        (theirs / f"{name}.csv").write_text(sheet, "cp1252")
    tablet.tap("Packs", "New blank pack", "Create")
    tablet.tap("Import", "Tide War", "All the files here (7)", "Import it")
    assert tablet.shows("The pack has no faults.")
    assert tablet.taps == 7

    tablet.tap("Play with it", "icon:close", "icon:close", "Print", "Save for A4")
    tablet.wait_for(lambda: tablet.shows("The kit is saved"), seconds=120)
    kit = tablet.folder / "Tableside" / "Our game"
    assert "The low streets flood." in text_of(kit / "cards.pdf")
    assert [it for it in ("Wren", "Tidewaiter") if it not in text_of(kit / "sheets.pdf")] == []
    assert "pins its target to the deck" in " ".join(map(text_of, kit.glob("*.pdf")))

    tablet.tap("icon:close", "New game", "Start", "Ready-made squad")
    assert (tablet.shows("Oakum"), tablet.shows("Breaker"), tablet.taps) == (True, True, 16)
    tablet.tap(*["END TURN"] * 24)
    assert sum(map(tablet.shows, ("streets flood.", "past the quay.", "something heavy."))) == 1
    tablet.tap("Next", "Done")
    assert (tablet.view.day, tablet.session.table.question, tablet.taps) == (2, None, 42)
