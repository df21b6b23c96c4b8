"""The kit as a printer gets it: every check is made on the PDFs' own pixels and text."""

import json
import re
import shutil

import cv2
import numpy as np
import pytest

import vision
from companion.engine.packs.files import built_in
from companion.engine.text.language import Language
from companion.workshop.printing.kit import print_kit
from companion.workshop.printing.paper import MARGIN_MM
from tests.cli.terminal import companion
from tests.games.squad.fixtures import PACK_FILES, built_in_pack
from tests.media.markers import assert_anchors_true, markers_in
from tests.workshop.printing.printed import (
    DOTS_A_MM,
    Kit,
    assert_markers_true,
    assert_pages_fit,
    glued_together,
    needs_poppler,
    scanned_at_a_slant,
    sides_mm,
    text_of,
)

pytestmark = [pytest.mark.slow, needs_poppler]

ON_PLAIN_PAPER = [
    "board-tiles", "tokens", "caps", "anchors", "tray", "cards", "sheets", "goods", "rules",
    "rulers", "counters",
]  # fmt: skip
PACK = built_in_pack()


@pytest.fixture(
    scope="module",
    params=[("a4", "en"), pytest.param(("letter", "ru", "--ink", "light"), marks=pytest.mark.slow)],
)
def kit(request, tmp_path_factory):
    return Kit("squad", tmp_path_factory.mktemp("kit") / "набор", *request.param)


def test_the_board_is_one_page_of_the_layouts_size_with_its_anchors_in_place(kit):
    assert kit.sizes_mm("board") == pytest.approx(np.array([kit.layout.size_mm]), abs=0.01)
    assert_anchors_true(markers_in(kit.pages("board", 3)[0], 3), kit.layout)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("tokens", "tokens"), ("caps", "tokens"), ("anchors", "anchors"), ("board-tiles", "anchors")],
)
def test_every_marker_is_read_back_once_at_its_true_size(kit, name, kind):
    assert_markers_true(kit, name, getattr(kit.layout, kind))


def test_a_printed_task_keeps_no_count(kit):
    cards = " ".join(text_of(kit.pdf("cards")).split())
    assert re.search(r": (kill|убить) \d", cards)
    assert not re.search(r"\b0 (of|из) \d", cards)


def test_the_dial_sheet_has_its_own_anchors_and_the_clock_piece(kit):
    dial = vision.load_layout(kit.folder / "dial.layout.json")
    sheet, piece = (markers_in(page, DOTS_A_MM) for page in kit.pages("dial"))
    assert_anchors_true(sheet, dial, (np.array(kit.page_mm[::-1]) - dial.size_mm) / 2)
    assert sides_mm(piece[dial.tokens[0].id]) == pytest.approx([18] * 4, rel=0.02)


def test_cutting_a_token_out_on_its_line_keeps_the_white_margin(kit):
    page = kit.pages("tokens", 10)[0]
    for corners in markers_in(page, 10).values():
        left, top = np.rint(corners[0] * 10).astype(int)
        for outward in (page[top + 90, left - 2 :: -1], page[top - 2 :: -1, left + 90]):
            assert 22 <= np.argmax(outward < 200) <= 30


def test_a_token_fits_its_cell(kit):
    page = kit.pages("tokens", 10)[0][: 36 * 10] < 230
    *_, shapes, _ = cv2.connectedComponentsWithStats(page.view(np.uint8))
    width, height = shapes[1:, 2:4].max(axis=0) / 10
    assert 23 < width < height <= kit.layout.grid.cell_mm + 0.2  # with the cut line


@pytest.mark.parametrize("make", [glued_together, lambda kit: kit.pages("board", 2)[0]])
def test_a_slanted_picture_of_the_printed_board_with_cut_out_tokens_scans_right(kit, make):
    board, layout = make(kit), kit.layout
    streets = [cell for cell, tile in PACK.map.tiles.items() if tile.ground == "street"]
    places = dict(zip((t.name for t in layout.tokens), streets[::4], strict=False))
    places["clock"] = "hour-7"
    assert scanned_at_a_slant(kit, board, places) == places


@pytest.mark.parametrize("name", ON_PLAIN_PAPER)
def test_every_page_is_of_the_paper_with_a_100_mm_line_and_nothing_off_its_edge(kit, name):
    assert_pages_fit(kit, name)


def test_a_rulers_bands_end_at_whole_cells_of_the_board(kit):
    first_ruler = kit.pages("rulers")[0][round((MARGIN_MM + 5.7) * DOTS_A_MM)].astype(int)
    steps = np.flatnonzero(abs(np.diff(first_ruler)) > 4) / DOTS_A_MM - MARGIN_MM
    assert {round(mm / 25, 1) for mm in steps} == {0, 2, 4, 5, 6}


def test_everything_in_the_pack_is_somewhere_in_the_kit(kit):
    stories = PACK.storylines.values()
    wanted = {
        "cards": [
            each.text
            for deck in (PACK.events, PACK.tasks, *(story.cards for story in stories))
            for each in deck.values()
        ],
        "goods": [
            *(i.text for i in PACK.items.values()),
            *(i.name for i in PACK.items.values()),
            *(t.title for t in PACK.trophies.values()),
        ],
        "sheets": [
            each.name for part in (PACK.heroes, PACK.kinds, PACK.skills) for each in part.values()
        ],
        "rules": [ending.text for story in stories for ending in story.endings],
        "rulers": [item.name for item in PACK.items.values() if item.weapon],
    }
    for name, texts in wanted.items():
        printed = text_of(kit.pdf(name))
        assert [text for text in map(kit.t.of, texts) if text not in printed] == []


def test_a_long_card_and_typed_text_are_printed_whole_and_as_they_are(tmp_path):
    text = "**Туман** [b] =1+1 {0} " + "Очень длинная карта. " * 42 + "Конец."
    cards = f"number,title,text,target\n1,Длинная,{text},everyone\n".encode()
    pack = {**PACK_FILES, "events.csv": cards}
    written = print_kit(pack, tmp_path, "A4", Language("ru"), tmp_path / "data")
    assert text in text_of(next(path for path, _ in written if path.name == "cards.pdf"))


def test_what_cannot_be_printed_gets_one_sentence_and_writes_nothing(tmp_path):
    (tmp_path / "file").touch()
    pack = shutil.copytree(built_in("squad"), tmp_path / "pack")
    layout = json.loads((pack / "board.layout.json").read_text("utf-8"))
    (pack / "board.layout.json").write_text(json.dumps(layout | {"size_mm": [3000, 3000]}), "utf-8")
    for arguments, cause in [
        (["squad", "--out", "kit", "--paper", "a3"], "no paper 'a3'"),
        (["squad", "--out", "kit", "--ink", "pink"], "no ink 'pink'"),
        (["pack", "--out", "kit", "--since", "9"], "no version 9"),
        (["chess", "--out", "kit"], "no game 'chess'"),
        (["pack", "--out", "kit"], "up to 1500 mm"),
        (["squad", "--out", "file"], "file is a file; name a folder"),
    ]:
        done = companion("print", *arguments, cwd=tmp_path)
        (sentence,) = done.stderr.decode().splitlines()
        assert (done.returncode, cause in sentence) == (2, True)
    assert not (tmp_path / "kit").exists()
