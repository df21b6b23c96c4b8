"""A designer's work at the pack's screen, by touch."""

import math

import pytest

from companion.engine import games
from companion.engine.packs.storage import read_pack_files, versions_of
from companion.games.cyborg.packs.draft import SITES
from tests.ui.workbench_tour import copy_the_pack, count, save_artwork


def content_of(folder):
    return games.game_of(files := read_pack_files(folder)).read_pack(files)


def test_numbers_and_the_name_are_saved_as_one_version_and_undone(tablet):
    folder = copy_the_pack(tablet)
    before = read_pack_files(folder)
    tablet.tap("Name and numbers")
    tablet.retype("Katie's Squad", 'Our "city"')
    count(tablet, "Points for a new hero", 13)
    tablet.tap("Save")
    assert tablet.shows("cannot be shared among three")
    assert read_pack_files(folder) == before
    tablet.tap("icon:close")
    count(tablet, "Points for a new hero", 9)
    count(tablet, "Tokens for each side", 8)
    tablet.tap("Save")
    pack = content_of(folder)
    assert (pack.name.en, pack.name.ru) == ('Our "city"', "Отряд Кэти")
    assert (pack.numbers.attribute_budget, len(versions_of(folder))) == (9, 2)
    assert tablet.shows("The pack has no faults.")
    tablet.tap("Undo: edit Name and numbers")
    assert read_pack_files(folder) == before


@pytest.mark.slow
def test_a_blank_pack_gets_a_city_on_an_empty_grid_and_is_played_on_it(tablet):
    tablet.tap("Packs", "New blank pack")
    tablet.type("Ours")
    tablet.tap("Create", "Draw a map")
    count(tablet, "Columns", 9)
    count(tablet, "Rows", 7)
    tablet.tap("On an empty sheet", "icon:content_save", "Place the rest for me", "Save the board")
    tablet.tap("Done", "Play with it", "icon:close", "icon:close", "New game", "Start")
    tablet.tap("Ready-made squad")
    plan = content_of(tablet.folder / "packs" / "Ours").map
    assert (plan.columns, plan.rows) == (9, 7)
    assert tablet.view.sheet("first-hero").cell in plan.tiles


@pytest.mark.slow
def test_roads_are_tapped_out_over_a_picture(tablet):
    folder = copy_the_pack(tablet, "cyborg")
    save_artwork(tablet.folder / "desert.webp")
    tablet.tap("Draw a map", "An empty map", "Over a picture", "desert.webp")
    turns = [n * math.tau / 14 for n in range(14)]
    ring = [(380 + 170 * math.cos(it), 270 + 130 * math.sin(it)) for it in turns]
    beside = [(380 + 260 * math.cos(it), 270 + 200 * math.sin(it)) for it in turns[6:]]

    def touch(*points):
        for point in points:
            tablet.tap_at(tablet.shell._open_screen.view.at(point))

    touch(*ring, ring[0])
    tablet.tap("Places")
    touch((380, 270), *ring[:6], *beside[:7])
    tablet.tap("icon:content_save", "Save the board")
    roads = content_of(folder).roads
    assert set(roads.centres) == {*SITES, *(f"road-{n}" for n in range(7, 15))}
    assert roads.centres["start-1"] == pytest.approx(ring[0], abs=2)


@pytest.mark.slow
def test_a_balance_report_is_saved_unless_it_is_cancelled(tablet):
    copy_the_pack(tablet, "cyborg")
    tablet.tap("Balance", "400", "Let the bots play")
    cancelled = tablet.shell._open_screen._under_way
    tablet.wait_for(lambda: cancelled.played)
    assert tablet.shows("of 400")
    tablet.tap("Cancel")
    tablet.wait_for(cancelled.outcome.cancelled)
    tablet.tap("10", "Let the bots play")
    tablet.wait_for(lambda: tablet.shows("Ours balance.html"), 120)
    (report,) = tablet.folder.glob("*.html")
    assert "10 games between bots" in report.read_text("utf-8")
    assert tablet.shows("A typical game takes")


@pytest.mark.campaign
def test_only_what_changed_is_printed(tablet):
    copy_the_pack(tablet, "cyborg")
    tablet.tap("Name and numbers")
    count(tablet, "Room in the trunk", 5)
    tablet.tap("Save", "Print", "Only what changed", "icon:history", "Save for A4")
    tablet.wait_for(lambda: tablet.shows("The kit is saved"), 240)
    printed = {path.name for path in (tablet.folder / "Tableside" / "Ours").iterdir()}
    assert "mats-since-1.pdf" in printed
    assert printed <= {"mats-since-1.pdf", "rules-since-1.pdf"}
