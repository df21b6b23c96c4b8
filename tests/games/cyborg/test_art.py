from dataclasses import replace

import numpy as np
import pytest

from companion.engine.packs.layouts import find_layout
from companion.engine.rules.pictures import Pictures
from companion.engine.text.language import Language
from companion.games.cyborg.art import style
from companion.games.cyborg.art.free_space import FreeSpace, between
from companion.games.cyborg.art.map import draw_map, map_art
from companion.games.cyborg.art.sites import claim_scrap
from companion.media import theme
from companion.media.drawing.board import draw_board
from companion.media.drawing.pen import around, overlap
from companion.media.drawing.tokens import draw_token
from tests.drawing import packed_layout
from tests.games.cyborg.fixtures import PACK_FILES, built_in_pack
from vision import read_picture

PACK, LAYOUT, T = built_in_pack(), find_layout(PACK_FILES, "board"), Language("ru")


def redrawn(move, size):
    centres = {spot: move(*centre) for spot, centre in PACK.roads.centres.items()}
    return replace(PACK, roads=replace(PACK.roads, centres=centres, size=size))


def test_a_pawn_is_read_on_every_spot_and_the_art_adds_none():
    bare, spots = draw_board(LAYOUT, 2, map_art(PACK, T)), list(PACK.roads.links)
    assert read_picture(np.asarray(bare), LAYOUT).tokens == {}
    for first in range(0, len(spots), len(LAYOUT.tokens)):
        picture, places = bare.copy(), {}
        for token, spot in zip(LAYOUT.tokens, spots[first:], strict=False):
            face, (x, y) = draw_token(LAYOUT, token, 2), LAYOUT.centre_of(spot)
            picture.paste(face, (round(2 * x - face.width / 2), round(2 * y - face.height / 2)))
            places[token.name] = spot
        assert read_picture(np.asarray(picture), LAYOUT).tokens == places


def test_an_owners_own_map_has_its_cells_where_the_pack_puts_them():
    pack = redrawn(lambda x, y: (y / 2, x / 2), (240, 390))
    picture = draw_map(pack, T, 2)
    assert picture.size == (480, 780)
    for cell, (x, y) in pack.roads.centres.items():
        if cell.startswith("road"):
            assert picture.getpixel((round(2 * x), round(2 * y) + 11)) == style.CONCRETE.bytes[:3]


@pytest.mark.slow
def test_a_map_with_its_spots_in_a_heap_is_still_drawn():
    assert draw_map(redrawn(lambda x, y: (30, 30), (60, 60)), T, 2).size == (120, 120)


def test_open_ground_is_off_the_roads_and_is_given_out_once():
    survey, near = FreeSpace(PACK.roads), PACK.roads.centres["road-20"]
    first, second = survey.claim((60, 60), near), survey.claim((60, 60), near)
    assert max(abs(first[0] - second[0]), abs(first[1] - second[1])) >= 60
    for x, y in (between(*map(survey.centres.get, way), 0.5) for way in survey.ways):
        assert not (first[0] - 15 < x < first[2] + 15 and first[1] - 15 < y < first[3] + 15)
    assert survey.claim((400, 400), near) is None


def test_a_layout_that_is_not_the_maps_is_left_white():
    picture = draw_board(packed_layout("dial"), 1, map_art(PACK, T))
    assert picture.getpixel((0, picture.height // 2)) == theme.PAPER.bytes[:3]


def test_a_character_with_no_picture_or_icon_is_a_robot():
    bare = replace(PACK, pictures=Pictures(icons={("characters", "anvil"): "anvil"}))
    assert [style.icon_of_character(bare, it) for it in ("anvil", "moth")] == ["anvil", "robot"]


def test_the_built_in_board_has_room_for_pawns_anchors_and_the_scrap():
    space = FreeSpace(PACK.roads)
    assert space.unit >= 1
    assert claim_scrap(space)
    for anchor in LAYOUT.anchors:
        clear = around(anchor.centre_mm, 0.7 * anchor.size_mm)
        assert not any(overlap(clear, around(space.centres[it], 20)) for it in space.cells)
        assert not any(overlap(clear, around(space.centres[it], 42)) for it in space.sites)
