"""A kit as a printer gets it, and the checks that hold for any game's."""

import re
import shutil
import subprocess

import cv2
import numpy as np
import pytest
from PIL import Image

import vision
from companion.engine.text.language import Language
from companion.workshop.printing.board import OVERLAP_MM, seams
from companion.workshop.printing.paper import MARGIN_MM, SIZES_MM
from tests.cli.terminal import companion
from tests.media.markers import markers_in

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")

DOTS_A_MM = 5


class Kit:
    def __init__(self, game, folder, paper, language, *flags):
        done = companion(
            "print", game, "--out", folder, "--paper", paper, "--lang", language, *flags
        )
        assert (done.returncode, done.stderr) == (0, b"")
        self.folder, self.page_mm, self.t = folder, SIZES_MM[paper], Language(language)
        self.layout = vision.load_layout(folder / "layout.json")

    def pages(self, name, dots_a_mm=DOTS_A_MM):
        stem = self.folder / f"{name}-{dots_a_mm}-page"
        command = ["pdftoppm", "-r", str(dots_a_mm * 25.4), "-gray", self.pdf(name), stem]
        subprocess.run(command, check=True)
        return [np.array(Image.open(p)) for p in sorted(self.folder.glob(f"{stem.name}-*.pgm"))]

    def sizes_mm(self, name):
        info = subprocess.check_output(["pdfinfo", "-l", "99", self.pdf(name)], encoding="utf-8")
        return np.array(re.findall(r"size: +([\d.]+) x ([\d.]+)", info), float) * 25.4 / 72

    def pdf(self, name):
        return self.folder / f"{name}.pdf"


def text_of(path):
    return " ".join(subprocess.check_output(["pdftotext", "-raw", path, "-"]).decode().split())


def sides_mm(corners):
    return np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)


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


def scanned_at_a_slant(kit, board, places):
    """With tokens cut out of their page and laid on the board, at two dots a millimetre."""
    names = {token.id: token.name for token in kit.layout.tokens}
    tall = 49 if kit.layout.grid else 55
    for page in kit.pages("tokens", 6):
        for number, corners in markers_in(page, 6).items():
            x, y = np.rint(corners.mean(axis=0) * 6).astype(int)
            cut_out = cv2.resize(
                page[y - 69 : y - 69 + 3 * tall, x - 69 : x + 69], (46, tall), None, 0, 0, 3
            )
            x, y = (round(2 * mm) for mm in kit.layout.centre_of(places[names[number]]))
            board[y - 23 : y - 23 + tall, x - 23 : x + 23] = cut_out
    height, width = board.shape
    flat = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    slant = cv2.getPerspectiveTransform(
        flat, np.float32([(260, 150), (1660, 150), (1800, 960), (120, 960)])
    )
    picture = cv2.GaussianBlur(cv2.warpPerspective(board, slant, (1920, 1080)), (0, 0), 0.8)
    return vision.read_picture(picture, kit.layout).tokens


def assert_markers_true(kit, name, markers):
    found = [each for page in kit.pages(name) for each in markers_in(page, DOTS_A_MM).items()]
    wanted = {marker.id: marker.size_mm for marker in markers}
    assert sorted(number for number, _ in found) == sorted(wanted)
    for number, corners in found:
        assert sides_mm(corners) == pytest.approx([wanted[number]] * 4, rel=0.02)


def assert_pages_fit(kit, name):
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
