"""Pausing, the back button, and starting again after a crash."""

import threading

import pytest
import serial

from companion.storage import settings
from companion.ui.app.resume import OFFERS, RESUMES, ResumeMarker


@pytest.fixture
def launch(tablet):
    """Each launch but the first follows a crash."""
    from companion.ui.app.lifecycle import Tableside

    apps = []

    def launch(resume=True):
        if apps:
            apps.pop().close()
            tablet.restart()
        bookmark = ResumeMarker(tablet.folder)
        bookmark.note_start()
        apps.append(Tableside(tablet.shell, bookmark, resume=resume))
        tablet.settle()
        return apps[0]

    yield launch
    apps.pop().close()


def press_back(tablet):
    """Whether the app took the press. Android has those that it does not."""
    from kivy.core.window import Window

    taken = Window.dispatch("on_keyboard", 27, 0, None, [])
    tablet.settle()
    return bool(taken)


def test_back_closes_a_dialog_then_a_page_then_the_game_and_only_then_leaves(
    tablet, launch, play_with
):
    launch()
    play_with()
    play = tablet.shell.screen
    play.open_page(play._log)
    tablet.shell.open_dialog("A word", icon="alert")
    assert press_back(tablet)
    assert (tablet.front(), play._page) == (play, play._log)
    assert press_back(tablet)
    assert (tablet.front(), play._page) == (play, None)
    assert press_back(tablet)
    assert tablet.shows("Continue")
    assert not press_back(tablet)


def test_a_pause_frees_the_port_and_keeps_the_screen(tablet, launch, play_with, cable):
    app = launch()
    play_with(cable.source)
    cable.wait_for_sync()
    tablet.shell.open_dialog("A word", icon="alert")
    assert app.dispatch("on_pause")
    tablet.settle()
    serial.Serial(str(cable.path), exclusive=True).close()

    app.dispatch("on_resume")
    cable.wait_for_sync()
    assert tablet.shows("A word")
    press_back(tablet)
    cable.say("all hour-1")
    tablet.wait_to_see("on 01:00, but the game has it on 00:00")
    assert tablet.view.hour == 0


@pytest.mark.slow
def test_the_sensors_screen_lets_go_of_its_port_for_a_pause(tablet, launch, cable):
    app = launch()
    tablet.shell.change_settings(boards=(cable.source,))
    tablet.tap("Sensors")
    cable.wait_for_sync()
    app.dispatch("on_pause")
    serial.Serial(str(cable.path), exclusive=True).close()
    app.dispatch("on_resume")
    tablet.wait_for(lambda: tablet.shell._open_screen._monitor.sources)
    cable.wait_for_sync()


@pytest.mark.slow
def test_the_board_editor_lets_go_of_its_camera_for_a_pause(tablet, launch):
    from tests.drawing import save_picture
    from tests.ui.board_tour import CITY, Owner

    def is_filming():
        return any(thread.name == "survey" for thread in threading.enumerate())

    app, owner = launch(), Owner(tablet, CITY)
    camera = save_picture(tablet.folder / "camera.png", CITY.photograph())
    tablet.shell.change_settings(camera=str(camera))
    owner.copy_the_pack()
    owner.tap("Your own board")
    for label in ("Next step", "Choose a camera", "icon:close"):
        owner.tap(label)
        tablet.wait_for(is_filming)
        app.dispatch("on_pause")
        tablet.wait_for(lambda: not is_filming())
        app.dispatch("on_resume")
        tablet.wait_for(is_filming)
    tablet.wait_to_see("Take the picture")


@pytest.mark.slow
def test_a_game_is_resumed_unless_it_was_left(tablet, launch, play_with):
    launch()
    play_with()
    tablet.tap("END TURN")
    launch()
    assert tablet.view.hour == 1
    tablet.shell.go_home()
    launch()
    assert tablet.shows("Continue")


@pytest.mark.slow
def test_a_save_that_cannot_open_is_reported_once(tablet, launch, play_with):
    launch()
    play_with()
    tablet.shell.change_settings(last_save=str(tablet.folder / "settings.json"))
    launch()
    assert tablet.shows("That did not work")
    launch()
    assert tablet.shows("New game")


def start(folder):
    bookmark = ResumeMarker(folder)
    bookmark.note_start()
    return bookmark


def test_a_game_that_keeps_crashing_the_app_is_first_left_and_then_not_offered(tmp_path):
    settings.save(tmp_path, settings.Settings(last_save="poison.save", language="ru"))
    ResumeMarker(tmp_path).note_game(is_open=True)
    resumed = [start(tmp_path).in_game for _ in range(RESUMES + OFFERS)]
    assert resumed == [True] * RESUMES + [False] * OFFERS
    assert settings.load(tmp_path).last_save == "poison.save"
    start(tmp_path)
    assert settings.load(tmp_path) == settings.Settings(language="ru")


def test_crashes_far_apart_are_all_resumed(tmp_path):
    ResumeMarker(tmp_path).note_game(is_open=True)
    for _ in range(2 * RESUMES):
        start(tmp_path).note_all_is_well()
    assert start(tmp_path).in_game


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"in_game": true, "starts": null}'])
def test_a_spoilt_bookmark_opens_the_home_screen(tmp_path, text):
    (tmp_path / "bookmark.json").write_text(text, "utf-8")
    assert not start(tmp_path).in_game
