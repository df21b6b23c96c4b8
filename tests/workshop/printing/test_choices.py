"""What a designer may ask of the kit: light ink, backs, symbols, and only what has changed."""

import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from companion.engine import games
from companion.engine.packs.history import Cause
from companion.engine.packs.layouts import find_layout
from companion.engine.packs.storage import change_folder, write_new_folder
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.squad.printing import rulers
from companion.games.squad.rules.config import configure
from companion.games.squad.text.names import SquadNames
from companion.media import theme
from companion.media.drawing.board import draw_board
from companion.media.drawing.board_art import board_art
from companion.media.drawing.pen import Pen, marker_box
from companion.media.drawing.tokens import draw_token
from companion.workshop.printing.cards import CARD_MM, cards
from companion.workshop.printing.paper import SIZES_MM, Manner, Paper
from companion.workshop.printing.parts import Card, Face
from tests.cli.terminal import companion
from tests.games.squad.fixtures import built_in_pack as squad_pack
from tests.workshop.printing.printed import needs_poppler, text_of
from vision import read_picture

pytestmark = needs_poppler

T = Language("en")
KIND = Face("Event", "weather_night", theme.ROSE)


def saved(paper, folder):
    (path := folder / "paper.pdf").write_bytes(paper.finished())
    return path


def middles_mm(path, word):
    """List the middle of each printing of a word, page by page."""
    pages = subprocess.check_output(["pdftotext", "-bbox", path, "-"], encoding="utf-8").split(
        "<page"
    )[1:]
    pattern = rf'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">{word}<'
    boxes = (np.array(re.findall(pattern, page), float).reshape(-1, 2, 2) for page in pages)
    return [each.mean(axis=1) * 25.4 / 72 for each in boxes]


@pytest.mark.parametrize("game", ["squad", "cyborg"])
def test_a_light_board_takes_little_ink_and_the_camera_reads_every_token_on_it(game):
    pack = games.find_pack(game)
    layout = find_layout(pack, "board")
    board = draw_board(layout, 2, board_art(pack, T), light=True)
    assert 1 - np.asarray(board.convert("L")).mean() / 255 < 0.15
    spots = [spot.name for spot in layout.spots[::3]]
    cells = [f"{column}{row}" for column in "ADGJMPSV" for row in range(1, 17, 2)]
    places = dict(zip(layout.tokens, spots + cells, strict=False))
    for token, place in places.items():
        face = draw_token(layout, token, 2)
        board.paste(face, [round(2 * mm - face.width / 2) for mm in layout.centre_of(place)])
    seen = read_picture(np.asarray(board), layout).tokens
    assert seen == {token.name: places[token] for token in layout.tokens}


def test_no_anchor_covers_a_label():
    pack = games.find_pack("squad")
    layout = find_layout(pack, "board")
    pen = Pen(layout.size_mm, 4, theme.GROUND)
    board_art(pack, T).draw(pen, layout)
    picture = pen.picture().convert("L")
    for anchor in layout.anchors:
        under = picture.crop([4 * mm for mm in marker_box(anchor.centre_mm, anchor.size_mm)])
        assert under.getextrema()[1] < 40


@pytest.mark.parametrize("size", SIZES_MM.values())
def test_each_back_lies_behind_its_own_card(size, tmp_path):
    deck = [Card(KIND, f"Front{n}", "", (), replace(KIND, name=f"Back{n}")) for n in range(11)]
    cards(paper := Paper(size, "", T, Manner(backs=True)), deck)
    path = saved(paper, tmp_path)
    for n in (0, 5, 10):
        page = 2 * (n // 9)
        ((x, y),) = middles_mm(path, f"Back{n}")[page + 1]
        left, top = paper.corners(CARD_MM)[n % 9]
        ((front_x, front_y),) = middles_mm(path, f"Front{n}")[page]
        assert size[0] - x == pytest.approx(left + CARD_MM[0] / 2, abs=0.2)
        assert left < front_x < left + CARD_MM[0]
        assert top < front_y < y < top + CARD_MM[1]


def test_symbols_are_printed_and_a_letter_that_no_font_has_is_noted(tmp_path):
    card = Card(KIND, "雨", "Lose ♥ ← win ⭐ or ❤\ufe0f и\u0306", ())
    cards(paper := Paper(SIZES_MM["a4"], "", T), [card])
    assert "□Lose♥←win★or❤й" in text_of(saved(paper, tmp_path)).replace(" ", "")
    assert paper.lacking == {"雨"}


def test_a_picture_draws_symbols_too():
    def drawn(text):
        (pen := Pen((30, 10), 4, theme.PAPER)).text((15, 5), text, 6, theme.PRINT)
        return pen.picture()

    assert len({drawn(f"1 {sign}").tobytes() for sign in "♥★→雨"}) == 4
    assert drawn("1 ♥雨").info["lacking"] == {"雨"}


def test_a_pattern_is_at_the_boards_scale_and_runs_on_when_it_is_wider_than_a_page(tmp_path):
    pack = squad_pack()
    grenade = next(it for it in pack.items.values() if it.weapon and it.weapon.fragments)
    line = replace(grenade.weapon, fragments=tuple((x, 0) for x in range(-4, 5)))
    pack = replace(pack, items={grenade.id: replace(grenade, weapon=line)})
    paper = Paper(SIZES_MM["a4"], "", T)
    rulers.draw(paper, SquadNames(replace(configure(squad_pack(), Setup(None)), pack=pack), T), 30)
    subprocess.run(
        ["pdftoppm", "-r", "50.8", "-f", "2", saved(paper, tmp_path), tmp_path / "p"], check=True
    )
    pages = np.array([Image.open(path) for path in tmp_path.glob("p-*.ppm")], int)
    pink_mm2 = (pages[..., 0] - pages[..., 1] > 40).sum() / 4
    assert pink_mm2 == pytest.approx(9 * 30 * 30, rel=0.08)


@pytest.mark.slow
def test_only_what_changed_since_a_version_is_printed(tmp_path):
    files = games.find_pack("squad")
    write_new_folder(tmp_path / "pack", files)
    title = T.of(squad_pack().events[2].title)
    events = files["events.csv"].replace(title.encode(), "Rain 雨".encode(), 1)
    change_folder(tmp_path / "pack", files, {"events.csv": events}, Cause.ROW_SAVED)
    done = companion("print", "pack", "--out", "kit", "--since", "1", cwd=tmp_path)
    assert done.stderr.decode().strip().endswith("empty boxes: 雨")
    (path,) = (tmp_path / "kit").iterdir()
    assert path.name == "cards-since-1.pdf"
    assert re.findall(r"Daily event \d+ \w+", text_of(path)) == ["Daily event 2 Rain"]
