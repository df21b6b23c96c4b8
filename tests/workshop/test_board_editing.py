import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.files import is_picture
from companion.engine.packs.layouts import find_layout
from companion.engine.packs.photo import Photo, moved
from companion.engine.packs.storage import read_pack_files, write_new_folder
from companion.engine.text.language import Language
from companion.games.cyborg.packs.draft import RoadDraft
from companion.games.cyborg.packs.drafter import RoadDrafter
from companion.games.squad.packs.draft import Paint
from companion.games.squad.packs.drafter import CityDrafter
from companion.media.drawing.board import draw_board
from companion.media.drawing.board_art import board_art
from companion.session.boards.place_map import place_map_of
from companion.session.demo.drawn_table import DrawnTable
from companion.workshop.packs import operations
from companion.workshop.packs.board_editing import BoardEditing
from companion.workshop.packs.drafts import markers_of
from tests.cli.terminal import companion
from tests.pictures import bare
from vision import read_picture

pytestmark = pytest.mark.slow

GREEN = (20, 160, 60)
WALL, DOCKS = Paint("wall", "building"), Paint("place", "docks")


def photographed(folder, game="squad", *, keep_map=False, anchors=slice(None)):
    """A green board, with the pack's anchors where it has them and some table round it."""
    write_new_folder(folder, bare(game))
    work = BoardEditing(folder, CityDrafter if game == "squad" else RoadDrafter)
    stuck = [replace(a, centre_mm=moved(a.centre_mm, (70, 50))) for a in work.markers.anchors]
    layout = replace(
        work.markers, size_mm=(1000, 600), anchors=tuple(stuck[anchors]), grid=None, spots=()
    )
    work.take_photo(Photo.of(Image.new("RGB", (500, 300), GREEN), layout), keep_map=keep_map)
    return work


def content_of(files):
    return games.game_of(files).read_pack(files)


def test_the_built_in_city_goes_through_a_draft_unchanged(tmp_path):
    photographed(tmp_path, keep_map=True).save()
    before, after = bare("squad"), read_pack_files(tmp_path)
    assert content_of(after).map == content_of(before).map
    old, new = find_layout(before, "board"), find_layout(after, "board")
    assert new.tokens == old.tokens
    assert new.size_mm == pytest.approx(old.size_mm, abs=2)
    for place in ("X16", "hour-0", "hour-7"):
        assert new.centre_of(place) == pytest.approx(old.centre_of(place), abs=1)


def test_the_built_in_roads_go_through_a_draft_unchanged(tmp_path):
    photographed(tmp_path, "cyborg", keep_map=True).keep()
    BoardEditing(tmp_path, RoadDrafter).save()
    before, after = (content_of(it).roads for it in (bare("cyborg"), read_pack_files(tmp_path)))
    assert {a: set(b) for a, b in after.links.items()} == {
        a: set(b) for a, b in before.links.items()
    }


def test_a_map_that_cannot_be_played_is_not_saved_but_is_kept(tmp_path):
    work = photographed(tmp_path, anchors=slice(4))
    walled_in = work.board.draft.painted(DOCKS, [(0, 0)]).painted(WALL, [(0, 1), (1, 0)])
    work.change(work.drafter.completed(walled_in))
    with pytest.raises(UserError, match="nobody can reach 'docks' at A1"):
        work.save()
    work.keep()
    assert read_pack_files(tmp_path) == bare("squad")

    again = BoardEditing(tmp_path, CityDrafter)
    assert again.board == work.board
    again.change(again.board.draft.erased([(0, 1)]))
    again.save()
    assert not list(tmp_path.glob(".board-draft.*"))
    assert (len(again.board.photo.layout.anchors), len(markers_of(again.files).anchors)) == (4, 6)


def test_a_new_city_keeps_the_districts_that_cards_may_name(tmp_path):
    work = photographed(tmp_path)
    work.change(work.drafter.completed(work.board.draft))
    work.save()
    before, after = content_of(bare("squad")), content_of(read_pack_files(tmp_path))
    assert (after.map.districts, after.events) == (before.map.districts, before.events)
    assert {tile.district for tile in after.map.tiles.values()} == {"l"}


def test_damaged_work_and_a_damaged_photograph_stop_nothing(tmp_path):
    photographed(tmp_path, "cyborg", keep_map=True).save()
    (tmp_path / "board.jpg").write_bytes(b"\xff\xd8 no more")
    (tmp_path / ".board-draft.json").write_text('{"layout": []}')
    files = read_pack_files(tmp_path)
    assert BoardEditing(tmp_path, RoadDrafter).board is None
    assert board_art(files, Language("en")).photo is None
    pictures = {name: it for name, it in games.find_pack("cyborg").items() if is_picture(name)}
    (note,) = operations.check(games.game_of(files).packs, {**files, **pictures})
    assert (note.file, note.is_fault) == ("board.jpg", False)


def test_a_start_that_is_moved_leaves_its_road_whole():
    road = RoadDraft({"road-1": (0, 0), "road-2": (50, 0), "road-3": (100, 0)})
    road = road.joined("road-1", "road-2").joined("road-2", "road-3")
    road = road.with_site("start-1", (52, 3), 20).with_site("start-1", (99, 0), 20)
    assert road.links == (("road-1", "road-2"), ("road-2", "start-1"))
    assert road.without_link(road.links[0]).cut_off() == ["road-1"]


@pytest.mark.parametrize(
    ("game", "token", "place"), [("squad", "katie", "C4"), ("cyborg", "rook", "road-9")]
)
def test_the_photograph_is_the_board_wherever_it_is_shown(tmp_path, game, token, place):
    photographed(tmp_path, game, keep_map=True).save()
    files, t = read_pack_files(tmp_path), Language("en")
    layout, art = find_layout(files, "board"), board_art(files, t)
    for picture in (draw_board(layout, 1, art), place_map_of(files, [place], t).picture):
        assert np.median(picture, axis=(0, 1)) == pytest.approx(GREEN, abs=6)
    frame = DrawnTable(layout, {token: place}, map_art=art).read().image
    assert np.median(frame[300:420, 500:780], axis=(0, 1))[::-1] == pytest.approx(GREEN, abs=25)
    assert read_picture(frame, layout).tokens == {token: place}


@pytest.mark.parametrize(
    "story", ["catch-the-deserter", "betrayal", "full-force", "protect-the-commander"]
)
def test_bots_finish_each_storyline_on_a_map_with_nothing_painted_by_hand(tmp_path, story):
    work = photographed(tmp_path / "pack")
    work.change(work.drafter.completed(work.board.draft))
    work.save()
    done = companion("simulate", tmp_path / "pack", "--story", story, "--games", 2, "--json")
    assert json.loads(done.stdout)["finished"] == 2
