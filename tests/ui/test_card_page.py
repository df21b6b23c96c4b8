"""A card's picture takes the room that its words leave, and no more."""

import pytest

from companion.engine.rules.protocol import Setup
from companion.games.squad.rules.commands import ShiftClock
from tests.games.squad.fixtures import PACK_FILES
from tests.pictures import plain
from tests.sessions import send

pytestmark = pytest.mark.slow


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
    from companion.games.squad.ui.card_page import CardPage
    from companion.ui.widgets.pictures import Illustration

    text = "It rains again. " * sentences
    cards = f"number,title,text,target,effect\n1,Rain,{text},everyone,steps all -1 for 2h\n"
    files = {"events.csv": cards.encode(), "pictures/events-1.png": plain("blue", (200, 100))}
    tablet = switch_on(size=size)
    tablet.shell.start_game(PACK_FILES | files, Setup(2, story="free-play"))
    tablet.settle()
    tablet.tap("Ready-made squad")
    send(tablet.session, ShiftClock(24))
    tablet.settle()
    (page,), (picture,) = tablet.all(CardPage), tablet.all(Illustration)
    assert picture.width in widths
    assert (page.scroll.column.height > page.scroll.height) == scrolls
    assert tablet.misfits() == []
