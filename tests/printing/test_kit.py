"""The kit as a printer gets it: every check is made on the PDFs' own pixels and text."""

import json
import re
import shutil
import subprocess

import cv2
import numpy as np
import pytest
from PIL import Image

import vision
from companion.live.kit import print_kit
from companion.packs.files import built_in
from companion.printing.board import OVERLAP_MM, seams
from companion.printing.paper import MARGIN_MM, SIZES_MM
from companion.text.language import Language
from tests.art.markers import assert_anchors_true, markers_in
from tests.cli.terminal import companion
from tests.tabletop import PACK_FILES, built_in_pack

pytestmark = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")

DOTS_A_MM = 5
ON_PLAIN_PAPER = [
    "board-tiles", "tokens", "caps", "anchors", "cards", "sheets", "goods", "rules", "rulers",
    "counters",
]  # fmt: skip
PACK = built_in_pack()


class Kit:
    def __init__(self, folder, paper, language):
        done = companion("print", "squad", "--out", folder, "--paper", paper, "--lang", language)
        assert (done.returncode, done.stderr) == (0, b"")
        self.folder, self.page_mm, self.t = folder, SIZES_MM[paper], Language(language)
        self.layout = vision.load_layout(folder / "layout.json")

    def pages(self, name, dots_a_mm=DOTS_A_MM):
        stem = self.folder / f"{name}-{dots_a_mm}-page"
        command = ["pdftoppm", "-r", str(dots_a_mm * 25.4), "-gray", self.pdf(name), stem]
        subprocess.run(command, check=True)
        return [np.array(Image.open(p)) for p in sorted(self.folder.glob(f"{stem.name}-*.pgm"))]

    def sizes_mm(self, name):
        info = subprocess.check_output(["pdfinfo", "-l", "99", self.pdf(name)], text=True)
        return np.array(re.findall(r"size: +([\d.]+) x ([\d.]+)", info), float) * 25.4 / 72

    def pdf(self, name):
        return self.folder / f"{name}.pdf"


def text_of(path):
    return " ".join(subprocess.check_output(["pdftotext", "-raw", path, "-"]).decode().split())


@pytest.fixture(
    scope="module", params=[("a4", "en"), pytest.param(("letter", "ru"), marks=pytest.mark.slow)]
)
def kit(request, tmp_path_factory):
    return Kit(tmp_path_factory.mktemp("kit") / "набор", *request.param)


def sides_mm(corners):
    return np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)


def test_the_board_is_one_page_of_the_layouts_size_with_its_anchors_in_place(kit):
    assert kit.sizes_mm("board") == pytest.approx(np.array([kit.layout.size_mm]), abs=0.01)
    assert_anchors_true(markers_in(kit.pages("board", 3)[0], 3), kit.layout)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("tokens", "tokens"), ("caps", "tokens"), ("anchors", "anchors"), ("board-tiles", "anchors")],
)
def test_every_marker_is_read_back_once_at_its_true_size(kit, name, kind):
    found = [each for page in kit.pages(name) for each in markers_in(page, DOTS_A_MM).items()]
    wanted = {marker.id: marker.size_mm for marker in getattr(kit.layout, kind)}
    assert sorted(number for number, _ in found) == sorted(wanted)
    for number, corners in found:
        assert sides_mm(corners) == pytest.approx([wanted[number]] * 4, rel=0.02)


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


def glued_together(kit):
    """As the tiles say: trim the top and left, and lay each on its neighbours."""
    room = np.array(kit.page_mm[::-1]) - (2 * MARGIN_MM, MARGIN_MM + 17) - OVERLAP_MM
    across, down = ([round(mm * 2) for mm in seams(kit.layout, n, room[n])] for n in (0, 1))
    board, tiles = np.zeros((down[-1], across[-1]), np.uint8), iter(kit.pages("board-tiles", 2))
    for y in down[:-1]:
        for x in across[:-1]:
            tile = next(tiles)[2 * MARGIN_MM :, 2 * MARGIN_MM :][: down[-1] - y, : across[-1] - x]
            board[y : y + tile.shape[0], x : x + tile.shape[1]] = tile
    return board


@pytest.mark.parametrize("make", [glued_together, lambda kit: kit.pages("board", 2)[0]])
def test_a_slanted_picture_of_the_printed_board_with_cut_out_tokens_scans_right(kit, make):
    board, layout = make(kit), kit.layout
    streets = [cell for cell, tile in PACK.map.tiles.items() if tile.ground == "street"]
    places = dict(zip((t.name for t in layout.tokens), streets[::4], strict=False))
    places["clock"] = "hour-7"
    names = {token.id: token.name for token in layout.tokens}
    for page in kit.pages("tokens", 6):
        for number, corners in markers_in(page, 6).items():
            x, y = np.rint(corners.mean(axis=0) * 6).astype(int)
            cut_out = cv2.resize(page[y - 69 : y + 96, x - 69 : x + 69], (46, 55), None, 0, 0, 3)
            x, y = (round(2 * mm) for mm in layout.centre_of(places[names[number]]))
            board[y - 23 : y + 32, x - 23 : x + 23] = cut_out
    height, width = board.shape
    flat = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    slant = cv2.getPerspectiveTransform(
        flat, np.float32([(260, 150), (1660, 150), (1800, 960), (120, 960)])
    )
    picture = cv2.GaussianBlur(cv2.warpPerspective(board, slant, (1920, 1080)), (0, 0), 0.8)
    assert vision.read_picture(picture, layout).tokens == places


@pytest.mark.parametrize("name", ON_PLAIN_PAPER)
def test_every_page_is_of_the_paper_with_a_100_mm_line_and_nothing_off_its_edge(kit, name):
    assert np.sort(kit.sizes_mm(name)) == pytest.approx(
        np.array([kit.page_mm] * len(kit.sizes_mm(name))), abs=0.1
    )
    for page in kit.pages(name, 3):
        foot = (page[-14 * 3 : -11 * 3] < 160).view(np.uint8)
        assert cv2.connectedComponentsWithStats(foot)[2][1:, 2].max() / 3 == pytest.approx(
            100, abs=1
        )
        page[18:-18, 18:-18] = 255
        assert page.min() > 250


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
    written = print_kit({**PACK_FILES, "events.csv": cards}, tmp_path, "A4", Language("ru"))
    assert text in text_of(next(path for path in written if path.name == "cards.pdf"))


def test_what_cannot_be_printed_gets_one_sentence_and_writes_nothing(tmp_path):
    (tmp_path / "file").touch()
    pack = shutil.copytree(built_in("squad"), tmp_path / "pack")
    layout = json.loads((pack / "board.layout.json").read_text())
    (pack / "board.layout.json").write_text(json.dumps(layout | {"size_mm": [3000, 3000]}))
    for arguments, cause in [
        (["squad", "--out", "kit", "--paper", "a3"], "no paper 'a3'"),
        (["chess", "--out", "kit"], "no game 'chess'"),
        (["pack", "--out", "kit"], "up to 1500 mm"),
        (["squad", "--out", "file"], "Cannot use file"),
    ]:
        done = companion("print", *arguments, cwd=tmp_path)
        (sentence,) = done.stderr.decode().splitlines()
        assert (done.returncode, cause in sentence) == (2, True)
    assert not (tmp_path / "kit").exists()
