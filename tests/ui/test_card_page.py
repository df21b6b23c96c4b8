"""A card's picture takes the room that its words leave, and no more."""

import pytest
from PIL import Image

from companion.engine.rules.protocol import Setup
from companion.games.squad.rules.commands import ShiftClock
from tests.games.squad.fixtures import PACK_FILES
from tests.pictures import file_of, plain
from tests.sessions import send

pytestmark = pytest.mark.slow


def open_card(tablet, text, effect, picture):
    """Play to a midnight whose only card is this one. Give its page and its picture's widget."""
    from companion.games.squad.ui.card_page import CardPage
    from companion.ui.widgets.pictures import Illustration

    cards = f'number,title,text,target,effect\n1,Rain,{text},everyone,"{effect}"\n'
    files = {"events.csv": cards.encode(), "pictures/events-1.png": picture}
    others = {name: it for name, it in PACK_FILES.items() if not name.startswith("pictures/")}
    tablet.shell.start_game(others | files, Setup(2, story="free-play"))
    tablet.settle()
    tablet.tap(tablet.shell.t("Ready-made squad"))
    send(tablet.session, ShiftClock(24))
    tablet.settle()
    (page,), (shown,) = tablet.all(CardPage), tablet.all(Illustration)
    return page, shown


@pytest.mark.parametrize(
    ("size", "sentences", "widths", "scrolls"),
    [
        ((1280, 800), 2, range(500, 800), False),
        ((800, 480), 8, range(180, 300), False),
        ((800, 480), 40, range(80, 120), True),
    ],
    ids=["over the words", "beside the effects", "in the heading"],
)
def test_a_picture_is_as_large_as_the_words_allow(switch_on, size, sentences, widths, scrolls):
    tablet, text = switch_on(size=size), "It rains again. " * sentences
    page, picture = open_card(tablet, text, "steps all -1 for 2h", plain("blue", (200, 100)))
    assert picture.width in widths
    assert (page.scroll.column.height > page.scroll.height) == scrolls
    assert tablet.misfits() == []


def test_long_effects_need_no_scrolling_on_a_small_screen(switch_on):
    tablet = switch_on(size=(800, 480), language="ru")
    effect = "trader; nothing or (roll: 1-2 wound heroes 1, 3-6 give hero plasma-charge)"
    page, picture = open_card(tablet, "It rains again. " * 10, effect, plain("blue", (200, 100)))
    assert page.scroll.column.height <= page.scroll.height
    assert picture.width >= 120


def test_a_large_picture_comes_to_be_sharp(switch_on):
    stripes = Image.new("L", (1000, 500))
    for x in range(0, 1000, 8):
        stripes.paste(255, (x, 0, x + 4, 500))
    tablet = switch_on(size=(1280, 800))
    _, picture = open_card(tablet, "Rain.", "steps all -1 for 2h", file_of(stripes))
    x, y = map(round, picture.to_window(*picture.center))
    middle = tablet.picture().convert("L").crop((x - 20, 800 - y - 5, x + 20, 800 - y + 5))
    darkest, lightest = middle.getextrema()
    assert lightest - darkest > 200
