"""The tablet's own camera. Android's question about it pauses the app."""

from contextlib import closing

import pytest

from companion.ui.app.resume import ResumeMarker
from tests.ui.android_tour import dial_at
from tests.vision.android import be_an_android


@pytest.fixture
def android(monkeypatch):
    return be_an_android(monkeypatch, [dial_at(2)])


@pytest.fixture
def answer(tablet, android):
    from companion.ui.app.lifecycle import Tableside

    def answer(*, is_allowed):
        tablet.wait_for(android.dialog.is_set)
        app.dispatch("on_pause")
        android.answer(is_allowed=is_allowed)
        app.dispatch("on_resume")

    with closing(Tableside(tablet.shell, ResumeMarker(tablet.folder), resume=False)) as app:
        yield answer


def test_the_search_that_asked_goes_on_after_the_pause(tablet, play_with, android, answer):
    play_with()
    assert android.requests == 0
    tablet.tap("No camera")
    answer(is_allowed=True)
    tablet.wait_to_see("Camera 0")
    tablet.tap("Camera 0", "The dial sheet", "icon:close")
    tablet.wait_to_see("on 02:00, but the game has it on 00:00")
    assert android.requests == 1

    tablet.shell.pause()
    tablet.wait_for(lambda: not android.open_captures)


@pytest.mark.slow
def test_a_game_whose_camera_is_refused_asks_once_and_offers_a_phone(
    tablet, play_with, android, answer
):
    play_with(camera="camera:0")
    answer(is_allowed=False)
    tablet.wait_to_see("No picture")
    tablet.tap("No picture")
    tablet.wait_to_see("Look again")
    assert tablet.shows("Android has not allowed the camera")
    assert tablet.tile("A phone")
    assert android.requests == 1
