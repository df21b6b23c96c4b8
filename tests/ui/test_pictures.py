import pytest

from companion.engine import games
from companion.engine.packs.storage import read_pack_files
from companion.engine.rules.pictures import Picture
from companion.engine.rules.protocol import Setup
from tests.pictures import bare, plain
from tests.ui.packs_tour import judged, label_of

pytestmark = pytest.mark.slow
LIME = (0, 255, 0)


def lime_pixels(tablet):
    return sum(n for n, colour in tablet.picture().getcolors(2**24) if colour[:3] == LIME)


@pytest.mark.parametrize("with_map", [False, True])
def test_a_hero_is_shown_by_her_picture_in_a_save_that_is_opened_again(tablet, with_map):
    pack = bare("squad") | {"pictures/katie.png": plain(LIME), "pictures/boris.png": b"damaged"}
    tablet.shell.start_game(pack, Setup(2, story="free-play", with_map=with_map))
    tablet.settle()
    tablet.tap("Ready-made squad")
    assert (shown := lime_pixels(tablet)) > 200
    tablet.restart()
    tablet.shell.continue_game()
    tablet.settle()
    assert lime_pixels(tablet) == shown


def test_a_chosen_picture_is_previewed_and_goes_into_the_pack_with_its_row(tablet):
    (tablet.folder / "Our Katie.PNG").write_bytes(plain(LIME))
    (tablet.folder / "notes.png").write_text("no picture")
    tablet.tap("Packs", "Make a copy", "Copy", label_of(tablet, "heroes"), "Katie")
    tablet.tap("Choose a picture", "notes.png")
    assert tablet.shows("notes.png is damaged")
    tablet.tap("icon:close", "Choose a picture", "Our Katie.PNG")
    judged(tablet)
    tablet.settle()
    assert lime_pixels(tablet) > 5000
    assert list(tablet.folder.rglob("our-katie-*")) == []
    tablet.tap("Save")
    (copied,) = tablet.folder.rglob("pictures/our-katie-*.png")
    files = read_pack_files(copied.parents[1])
    pictures = games.game_of(files).read_pack(files).pictures
    assert pictures.of("heroes", "katie") == Picture(plain(LIME))


def test_buttons_that_are_only_pictures_are_told_apart_and_have_them_in_the_middle(tablet):
    from companion.engine.rules.pictures import pictured
    from companion.ui.widgets.boxes import Row
    from companion.ui.widgets.buttons import Button

    red, blue = (Button("", print, pictured(Picture(plain(it)), "bomb")) for it in ("red", "blue"))
    tablet.shell.add_widget(Row(red, blue))
    tablet.settle()
    assert red.meaning != blue.meaning
    assert red.children[0].center_x == pytest.approx(red.center_x, abs=1)
