import subprocess

import numpy as np
import pytest
from PIL import Image

from companion.engine import games
from companion.engine.text.language import Language
from companion.workshop.printing.paper import SIZES_MM, Manner, Paper
from companion.workshop.printing.parts import KIT, ListingEntry
from tests.pictures import bare, plain

LIME, PLUM, T = (0, 255, 0), (255, 0, 255), Language("en")


def kit_of(game, **pictures):
    files = bare(game) | {f"pictures/{name}.png": it for name, it in pictures.items()}
    return KIT.of(game)(games.game_of(files).read_pack(files), T, 25)


def printed(kit, document, earlier=()):
    kit.documents[document](paper := Paper(SIZES_MM["a4"], "", T, Manner(backs=True), earlier))
    return paper


def area_of(colour, image):
    return (abs(np.asarray(image.convert("RGB"), int) - colour).max(axis=2) < 12).sum()


def square_mm(colour, paper, page, folder):
    (pdf := folder / "it.pdf").write_bytes(paper.finished())
    pages = ["-f", str(page), "-l", str(page), "-singlefile"]
    subprocess.run(["pdftoppm", "-r", "127", *pages, pdf, folder / "page"], check=True)
    with Image.open(folder / "page.ppm") as image:
        return area_of(colour, image) / 25


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "document", "name", "size", "page", "area"),
    [
        ("squad", "cards", "curfew", (80, 40), 1, 62 * 31),
        ("squad", "cards", "back-events", (56, 78), 2, 9 * 56 * 78),
        ("squad", "sheets", "katie", (40, 40), 1, 26 * 26),
        ("cyborg", "cards", "anvil-head", (40, 40), 1, 16 * 16),
        ("cyborg", "cards", "back", (35, 48), 2, 20 * 35 * 48),
    ],
)
def test_a_picture_is_printed_at_its_stated_size(tmp_path, game, document, name, size, page, area):
    paper = printed(kit_of(game, **{name: plain(LIME, size)}), document)
    assert square_mm(LIME, paper, page, tmp_path) == pytest.approx(area, rel=0.06)


@pytest.mark.slow
def test_only_the_card_whose_picture_changed_is_printed_again():
    before = printed(kit_of("squad", curfew=plain(LIME), bounty=plain(LIME)), "cards")
    after = printed(kit_of("squad", curfew=plain(PLUM), bounty=plain(LIME)), "cards")
    (changed,) = after.contents - before.contents
    assert "Curfew" in changed


def test_a_card_with_a_damaged_picture_is_drawn_as_if_it_had_none():
    entry = ListingEntry("events", "1")
    assert kit_of("squad", curfew=b"?").preview(entry) == kit_of("squad").preview(entry)
    assert area_of(LIME, kit_of("squad", curfew=plain(LIME)).preview(entry)) > 50_000
