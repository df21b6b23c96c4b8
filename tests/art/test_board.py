import shutil
import subprocess

import cv2
import numpy as np
import PIL.PdfParser
import pytest

from companion.art import theme
from companion.art.board import draw_board, save_dial_sheet
from companion.art.squad.city import map_art
from companion.art.tokens import draw_token
from companion.text.language import Language
from companion.trouble import Trouble
from tests.drawing import packed_layout
from tests.tabletop import built_in_pack
from vision import read_picture

BOARD, DIAL = packed_layout("board"), packed_layout("dial")
NOTES = ["Print at 100%.", "Вырежьте фишку по серой линии. " * 12]


def markers_in(image, pixels_per_mm):
    """Each marker's corners in millimetres, by OpenCV's own detector."""
    book = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_100)
    quads, ids, _ = cv2.aruco.ArucoDetector(book).detectMarkers(np.asarray(image))
    return {
        int(number): (quad[0] + 0.5) / pixels_per_mm
        for number, quad in zip(np.ravel(ids), quads, strict=True)
    }


def assert_anchors_true(found, layout, offset=(0, 0)):
    assert set(found) == {anchor.id for anchor in layout.anchors}
    for anchor in layout.anchors:
        upright = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * anchor.size_mm / 2
        assert found[anchor.id] == pytest.approx(upright + anchor.centre_mm + offset, abs=0.4)


@pytest.mark.parametrize("layout", [BOARD, DIAL], ids=["board", "dial"])
def test_anchors_are_drawn_upright_where_the_layout_says(layout):
    picture = draw_board(layout, 3)
    assert picture.size == tuple(3 * side for side in layout.size_mm)
    assert_anchors_true(markers_in(picture, 3), layout)


def test_every_token_laid_on_the_board_is_read_and_the_art_adds_none():
    picture = draw_board(BOARD, 2, map_art(built_in_pack(), Language("ru")))
    assert read_picture(np.asarray(picture), BOARD).tokens == {}
    places = dict(
        zip((t.name for t in BOARD.tokens), list(built_in_pack().map.tiles)[::5], strict=False)
    )
    places["clock"] = "hour-13"
    for token in BOARD.tokens:
        face, (x, y) = draw_token(BOARD, token, 2), BOARD.centre_of(places[token.name])
        picture.paste(face, (round(2 * x - face.width / 2), round(2 * y - face.height / 2)))
    assert read_picture(np.asarray(picture), BOARD).tokens == places


def test_the_two_boards_share_the_clock_piece_and_are_never_taken_for_each_other():
    assert DIAL.tokens[0] in BOARD.tokens
    assert not read_picture(np.asarray(draw_board(BOARD, 1.2)), DIAL).board
    assert not read_picture(np.asarray(draw_board(DIAL, 2)), BOARD).board


def test_the_dial_has_the_skys_tints_and_the_red_triangle_over_hour_0():
    picture = draw_board(DIAL, 2)

    def colour(place, down=0):
        x, y = DIAL.centre_of(place)
        return picture.getpixel((round(2 * x), round(2 * (y + down))))

    assert [colour("hour-6"), colour("hour-12")] == [theme.sky(h).bytes[:3] for h in (6, 12)]
    assert colour("hour-0", down=-18) == theme.TRIANGLE.bytes[:3]


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("paper") / "циферблат.pdf"
    save_dial_sheet(DIAL, path, NOTES, "This line is 100 mm long.")
    return path


def test_the_dial_sheet_is_two_a4_pages_and_fits_letter_too(sheet):
    with PIL.PdfParser.PdfParser(str(sheet)) as pdf:
        boxes = [pdf.read_indirect(page)[b"MediaBox"] for page in pdf.pages]
    assert np.array(boxes) * 25.4 / 72 == pytest.approx(np.array([[0, 0, 297, 210]] * 2), abs=0.1)
    assert DIAL.size_mm[0] <= 279.4 - 20
    assert DIAL.size_mm[1] <= 210 - 20


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="rasterising a PDF needs pdftoppm")
def test_the_printed_markers_and_the_line_are_true_to_size(sheet):
    subprocess.run(["pdftoppm", "-r", "127", "-gray", sheet, sheet.parent / "page"], check=True)
    first, second = (np.asarray(PIL.Image.open(sheet.parent / f"page-{n}.pgm")) for n in (1, 2))
    assert_anchors_true(markers_in(first, 5), DIAL, (np.array([297, 210]) - DIAL.size_mm) / 2)

    (clock,) = DIAL.tokens
    corners = markers_in(second, 5)[clock.id]
    assert corners[2] - corners[0] == pytest.approx([clock.size_mm] * 2, rel=0.02)
    left, top = np.rint(corners[0] * 5).astype(int)
    assert second[top + 20, left - 12 : left - 2].min() > 230, "the margin is not white"
    assert second[top + 20, left - 20 : left - 12].min() < 220, "there is no cut line"
    stats = cv2.connectedComponentsWithStats((second < 128).view(np.uint8))[2]
    assert stats[1:, cv2.CC_STAT_WIDTH].max() / 5 == pytest.approx(100, abs=0.6)


def test_a_sheet_that_cannot_be_made_says_why(tmp_path):
    with pytest.raises(Trouble, match="too large for one A4 sheet"):
        save_dial_sheet(BOARD, tmp_path / "board.pdf", [], "")
    with pytest.raises(Trouble, match="cannot be written"):
        save_dial_sheet(DIAL, tmp_path / "no folder" / "dial.pdf", [], "")
    assert not list(tmp_path.iterdir())
