from dataclasses import replace

import numpy as np
import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.layouts import find_layout
from companion.engine.packs.photo import Origin
from companion.engine.packs.storage import read_pack_files, restore, write_new_folder
from companion.engine.text.language import Language
from companion.games.cyborg.packs.drafter import RoadDrafter
from companion.games.squad.packs.drafter import CityDrafter
from companion.media.drawing.board import draw_board
from companion.media.drawing.board_art import board_art
from companion.session.demo.drawn_table import DrawnTable
from companion.workshop.packs.anchor_room import covered_anchors
from companion.workshop.packs.board_editing import BoardEditing
from companion.workshop.packs.drafts import markers_of
from companion.workshop.packs.new_boards import LARGEST_BOARD_MM, empty_sheet, picture_sheet
from tests.pictures import bare
from tests.ui.workbench_tour import save_artwork
from vision import Anchor, Grid, read_picture

pytestmark = pytest.mark.slow

DRAFTERS = {"squad": CityDrafter, "cyborg": RoadDrafter}


def editing(folder, game):
    write_new_folder(folder, bare(game))
    return BoardEditing(folder, DRAFTERS[game])


def on_paper(work, *size, keep_map):
    area = work.drafter.ruling.area(*size)
    sheet = empty_sheet(work.drafter.ruling.layout(area, work.markers))
    work.take_sheet(sheet, area, keep_map=keep_map)


def seen_by_the_camera(files, pieces):
    layout, art = find_layout(files, "board"), board_art(files, Language("en"))
    return read_picture(DrawnTable(layout, pieces, map_art=art).read().image, layout).tokens


@pytest.mark.parametrize("game", DRAFTERS)
def test_the_largest_map_makes_a_board_that_can_be_printed(game):
    ruling, markers = DRAFTERS[game].ruling, markers_of(bare(game))
    for cell in ruling.cells_mm:
        size = ruling.layout(ruling.area(999, 999, cell), markers).size_mm
        assert all(LARGEST_BOARD_MM - cell < side <= LARGEST_BOARD_MM for side in size)


@pytest.mark.parametrize(("columns", "rows"), [(7, 6), (8, 14)])
def test_the_camera_follows_a_city_from_an_empty_grid(tmp_path, columns, rows):
    work = editing(tmp_path, "squad")
    on_paper(work, columns, rows, 30, keep_map=False)
    work.change(work.drafter.completed(work.board.draft))
    work.save()
    pieces = {"katie": "A1", "boris": f"G{rows}", "clock": "hour-7"}
    assert seen_by_the_camera(read_pack_files(tmp_path), pieces) == pieces
    assert BoardEditing(tmp_path, CityDrafter).board == work.board


def test_roads_shrink_onto_a_smaller_sheet_and_lose_nothing(tmp_path):
    work = editing(tmp_path, "cyborg")
    before = work.board.draft
    on_paper(work, 50, 30, 10, keep_map=True)
    work.save()
    after = work.board.draft
    assert (after.spots.keys(), len(after.links)) == (before.spots.keys(), len(before.links))
    assert all(48 <= x <= 548 and 48 <= y <= 348 for x, y in after.spots.values())


def test_a_picture_is_printed_with_anchors_and_a_dial_until_a_sheet_replaces_it(tmp_path):
    work, ruling = editing(folder := tmp_path / "pack", "squad"), CityDrafter.ruling
    save_artwork(path := tmp_path / "city.png")
    work.take_sheet(
        *picture_sheet(path, ruling, ruling.area(12, 4, 25), work.markers), keep_map=False
    )
    work.change(work.drafter.completed(work.board.draft))
    work.save()
    layout = find_layout(files := read_pack_files(folder), "board")
    board = np.asarray(draw_board(layout, 1, board_art(files, Language("en"))))
    assert (layout.grid.columns, layout.grid.rows) == (12, 8)
    assert np.median(board[50:140, 50:190], axis=(0, 1)) == pytest.approx((200, 30, 30), abs=12)
    x, y = map(round, layout.centre_of("hour-3"))
    assert board[y - 12 : y + 12, x - 12 : x + 12].min() < 128, "the dial is printed"
    pieces = {"katie": "L8", "clock": "hour-3"}
    assert seen_by_the_camera(files, pieces) == pieces

    on_paper(work, 12, 8, 25, keep_map=True)
    work.save()
    assert "board.jpg" not in read_pack_files(folder)
    restore(folder, 2)
    assert read_pack_files(folder) == files


def test_a_picture_that_cannot_be_a_board_is_refused(tmp_path):
    ruling, markers = CityDrafter.ruling, markers_of(bare("squad"))
    save_artwork(tmp_path / "tower.jpg", (100, 300))
    (tmp_path / "notes.png").write_text("no picture")
    for name, why in (("tower.jpg", "would be 1800 mm high"), ("notes.png", "is not a picture")):
        with pytest.raises(UserError, match=why):
            picture_sheet(tmp_path / name, ruling, ruling.area(24, 16, 25), markers)


def test_a_hero_who_joins_a_blank_pack_gets_a_cell_at_the_squads_own_entry(tmp_path):
    write_new_folder(tmp_path, blank := games.blank_pack("squad"))
    work = BoardEditing(tmp_path, CityDrafter)
    on_paper(work, 8, 6, 25, keep_map=False)
    work.change(work.drafter.completed(work.board.draft))
    work.save()
    second = blank["heroes.csv"].splitlines(keepends=True)[1].replace(b"first-hero", b"second")
    (tmp_path / "heroes.csv").write_bytes(blank["heroes.csv"] + second)
    work = BoardEditing(tmp_path, CityDrafter)
    entries = work.drafter.completed(work.board.draft).layer("entry")
    assert {side: len(cells) for side, cells in entries.items()} == {"squad": 2, "faction": 1}


def test_a_spot_on_an_anchor_of_a_board_to_print_is_not_saved(tmp_path):
    on_paper(work := editing(tmp_path, "cyborg"), 50, 30, 10, keep_map=True)
    draft, anchor = work.board.draft, work.board.photo.layout.anchors[0]
    work.change(replace(draft, spots={**draft.spots, "base": anchor.centre_mm}))
    with pytest.raises(UserError, match=rf"lies over these anchors: {anchor.id}\."):
        work.save()


@pytest.mark.parametrize(("corner", "found"), [(37, []), (36, [False])])
def test_a_grid_over_an_anchor_of_a_real_board_is_a_note(corner, found):
    layout = replace(
        find_layout(bare("squad"), "board"),
        anchors=(Anchor(0, (23, 23), 28),),
        grid=Grid(4, 4, 25, (corner, corner)),
        spots=(),
    )
    assert [it.is_fault for it in covered_anchors(layout, Origin.PHOTOGRAPH)] == found


def test_no_anchor_of_a_tall_board_lies_under_its_dial(tmp_path):
    work = editing(tmp_path, "squad")
    for rows in (11, 12, 13, 24):
        on_paper(work, 1, rows, 25, keep_map=False)
        spots = work.drafter.written(work.board.draft).spots
        assert spots
        assert not covered_anchors(replace(work.board.photo.layout, spots=spots), Origin.PAPER)
